"""Time is Key: waiting, the spell zone, lasting spells, and counters."""

import pytest

from tests.domain.games.time_is_key.races import (
    cast,
    damage,
    fight,
    hurt,
    lasting,
    pass_turns,
    race,
    spell,
    times,
    unit,
    waiting,
)


def omen(wait=2):
    return spell("Omen", "Gain 5 time.", wait=wait)


def test_tk4_a_unit_loses_1_as_each_of_its_players_turns_starts_and_may_attack_on_entering():
    game = race({"hand": [unit("Ox", 4, 4, wait=2)]}).do("Place Ox")
    assert game.marks("Ox") == {"waiting": 2}
    assert pass_turns(game).marks("Ox") == {"waiting": 2}
    assert pass_turns(game).marks("Ox") == {"waiting": 1}
    assert (pass_turns(game, 2).cards("p1", "battlefield"), game.marks("Ox")) == (["Ox"], {})
    assert times(fight(game, ("Ox", "p2"))) == (18, 14)


def test_tk4_the_countdown_comes_before_the_draw():
    game = race({"spell": [waiting(spell("Purge", "Discard your hand."), 1)], "hand": [unit("Ox")]})
    assert game.cards("p1", "hand") == ["Pebble"]


def test_tk4_a_wait_of_0_takes_effect_at_once():
    game = race({"hand": [unit("Flea", 2, wait=0), omen(0)]}).do("Place Flea").do("Place Omen")
    assert times(fight(game, ("Flea", "p2"))) == (25, 18)


def test_tk4_a_spells_targets_are_chosen_when_it_resolves_and_then_it_goes_to_the_graveyard():
    bolt = spell("Bolt", "Deal 2 damage to target enemy unit.", wait=1)
    game = race({"hand": [bolt]}, {"battlefield": [unit("Ox")], "waiting": [waiting(unit("Elk", 1, 5), 1)]})
    pass_turns(game.do("Place Bolt"), 2).do("Elk")
    assert (damage(game, "Elk"), game.cards("p1", "spell"), game.cards("p1", "graveyard")) == (
        2,
        [],
        ["Bolt"],
    )


def test_a_waiting_card_has_no_abilities_and_neither_attacks_nor_is_attacked():
    text = "Friendly units get +5 Atk.\nActivate: Gain 1 time.\nWhen your turn starts, gain 1 time."
    side = {"waiting": [waiting(unit("Chief", text=text), 5)], "spell": [waiting(lasting("Age", text), 5)]}
    game = race({**side, "battlefield": [unit("Ox")]}, side)
    assert game.offers == ["Place Pebble (wait 9)", "Go to battle"]
    assert game.do("Go to battle").offers == ["Attack with Ox (1/1)", "Do not attack"]
    assert times(game.do("Attack with Ox")) == (20, 19)


def test_tk5_the_spell_zone_holds_one_spell_and_each_player_has_their_own():
    game = race({"hand": [omen(), omen(0), lasting("Age", "Activate: Gain 1 time.")]}, {"hand": [omen()]})
    assert game.do("Place Omen (wait 2)").offers == ["Place Pebble (wait 9)", "Go to battle"]
    assert pass_turns(game).do("Place Omen").cards("p2", "spell") == ["Omen"]


def test_tk5_the_zone_is_free_again_once_its_spell_has_resolved():
    game = race({"spell": [waiting(omen(), 1)], "hand": [omen(0), omen(0)]})
    assert times(game.do("Place Omen").do("Place Omen")) == (35, 20)


def test_tk5_tk11_a_lasting_spell_works_and_blocks_the_zone_until_it_is_over():
    age = lasting("Age", "Friendly units get +2 Atk.", wait=1, lasts=2)
    game = race({"hand": [age, omen()], "battlefield": [unit("Ox")]}).do("Place Age")
    assert game.marks("Ox") == {}
    for turns_left in (2, 1):
        pass_turns(game, 2)
        assert (game.marks("Age"), game.marks("Ox")) == ({"lasting": turns_left}, {"atk": 3})
        assert "Place Omen (wait 2)" not in game.offers
    pass_turns(game, 2)
    assert (game.cards("p1", "graveyard"), game.marks("Ox")) == (["Age"], {})
    assert "Place Omen (wait 2)" in game.offers


def test_tk11_a_spell_that_waited_and_lasts_3_sees_three_of_its_players_turns_start():
    age = lasting("Age", "When your turn starts, deal 1 damage to your opponent.", lasts=3)
    game = pass_turns(race({"spell": [waiting(age, 1)]}), 10)
    assert game.log().count("Age deals 1 damage to p2.") == 3


def test_tk11_a_lasting_spell_takes_effect_is_activated_and_ends():
    text = """When this spell takes effect, gain 1 time.
        Activate: Gain 10 time.
        When this spell ends, gain 100 time."""
    game = race({"hand": [lasting("Age", text, lasts=1)]}).do("Place Age")
    assert times(game) == (21, 20)
    assert times(game.do("Use Age")) == (31, 20)
    assert times(pass_turns(game, 2)) == (130, 19)


def test_tk11_a_lasting_spell_also_ends_when_an_effect_removes_it():
    age = lasting("Age", "When this spell ends, gain 4 time.")
    game = cast("Destroy target active spell.", p2={"spell": [(age, {"lasting": 2})]})
    assert (game.cards("p2", "graveyard"), times(game)) == (["Age"], (20, 24))


def test_tk5_a_countered_spell_goes_to_the_graveyard_and_does_nothing():
    game = cast("Counter target spell.", p2={"spell": [waiting(omen(), 1)]})
    assert (pass_turns(game).cards("p2", "graveyard"), times(game)) == (["Omen"], (19, 20))


def test_tk5_a_delayed_spell_resolves_later():
    game = cast("Delay target enemy spell by 1.", p2={"spell": [waiting(omen(), 1)]})
    assert times(pass_turns(game)) == (19, 20)
    assert times(pass_turns(game, 2)) == (18, 24)


@pytest.mark.parametrize("text", ["Counter target spell.", "Delay each spell by 1.", "Counter each card."])
def test_tk5_only_a_waiting_spell_can_be_countered(text):
    age = lasting("Age", "Activate: Gain 1 time.")
    game = cast(text, p2={"spell": [(age, {"lasting": 2})], "waiting": [waiting(unit("Ox"), 2)]})
    assert (game.marks("Age"), game.marks("Ox")) == ({"lasting": 2}, {"waiting": 2})


def test_tk5_a_spell_with_no_wait_leaves_no_time_to_counter_it():
    warden = unit("Warden", text="Whenever your opponent places a spell, counter it.")
    game = race({"hand": [omen(0), spell("Slow", "Gain 1 time.", wait=1)]}, {"battlefield": [warden]})
    game.do("Place Omen").do("Place Slow")
    assert (times(game), game.cards("p1", "graveyard")) == ((25, 20), ["Omen", "Slow"])


def test_tk10_units_at_0_enter_together_then_the_spell_resolves_then_what_has_triggered():
    herald = unit("Herald", text="Whenever another unit enters the battlefield, gain time equal to its Atk.")
    game = race(
        {
            "spell": [waiting(spell("Rally", "Friendly units get +2 Atk until end of turn."), 1)],
            "waiting": [waiting(unit("Ox", 4), 1), waiting(herald, 1)],
        }
    )
    assert times(game) == (26, 20)


def test_tk10_a_card_hastened_to_0_takes_effect_once_that_effect_is_done():
    text = "Hasten target unit by 3. Gain 1 time for each friendly unit."
    game = cast(text, {"waiting": [waiting(unit("Ox"), 3)]})
    assert (game.cards("p1", "battlefield"), times(game)) == (["Ox"], (20, 20))


def test_tk10_it_does_not_wait_for_other_triggered_abilities():
    winder = unit("Winder", text="When your turn starts, hasten each friendly unit by 1.")
    clerk = unit("Clerk", text="When your turn starts, gain 1 time for each friendly unit.")
    game = race({"battlefield": [winder, clerk], "waiting": [waiting(unit("Ox"), 2)]})
    assert times(game.do("Winder")) == (23, 20)


def test_tk10_an_enemy_spell_hastened_to_0_resolves_for_its_own_player():
    game = cast("Hasten target enemy spell by 2.", p2={"spell": [waiting(omen(), 2)]})
    assert (times(game), game.asking) == ((20, 25), ("p1", "placement"))


def test_tk10_a_unit_that_is_kept_from_entering_tries_again_at_the_next_countdown():
    gate = unit("Gate", text="If an enemy unit would enter the battlefield, gain 1 time instead.")
    game = race({"waiting": [waiting(unit("Ox"), 1)]}, {"battlefield": [gate]})
    assert (game.marks("Ox"), times(game)) == ({"waiting": 1}, (20, 21))


def test_tk13_a_unit_put_back_into_the_waiting_zone_waits_afresh_and_unhurt():
    ox = hurt(unit("Ox", 1, 5, wait=3), 4)
    game = cast("Put target enemy unit into its owner's waiting zone.", p2={"battlefield": [ox]})
    assert (game.cards("p2", "waiting"), game.marks("Ox")) == (["Ox"], {"waiting": 3})


@pytest.mark.parametrize(
    ("zone", "arrivals"), [("waiting zone", ["Ox"]), ("spell zone", ["Omen"]), ("battlefield", ["Ox"])]
)
def test_tk13_a_card_goes_only_where_its_sort_belongs_and_has_room(zone, arrivals):
    digger = unit("Digger", text=f"Activate: Put each card in your graveyard into your {zone}.")
    graveyard = [omen(), unit("Ox"), spell("Second", "Gain 1 time.", wait=1)]
    game = race({"battlefield": [digger], "graveyard": graveyard}).do("Use Digger")
    assert [name for name in game.cards("p1", zone.split()[0]) if name != "Digger"] == arrivals
    assert game.count("p1", "graveyard") == 2


def test_a_card_in_the_graveyard_does_nothing_until_an_ability_brings_it_back():
    chief = unit("Chief", text="Activate: Gain 1 time.\nWhen your turn starts, gain 1 time.")
    assert times(game := race({"graveyard": [chief]})) == (20, 20)
    assert game.offers == ["Place Pebble (wait 9)", "Go to battle"]
    game = cast("Return a unit from your graveyard to the battlefield.", {"graveyard": [chief]})
    assert times(game.do("Use Chief")) == (21, 20)


def test_tk16_a_waiting_unit_takes_no_damage_and_keeps_no_boost():
    text = "Deal 5 damage to target waiting unit. It gets +3 Atk."
    game = pass_turns(cast(text, p2={"waiting": [waiting(unit("Ox"), 1)]}))
    assert (game.cards("p2", "battlefield"), game.marks("Ox")) == (["Ox"], {})


def test_tk16_a_waiting_unit_can_be_destroyed_but_does_not_die():
    bell = unit("Bell", text="Whenever another unit dies, gain 1 time.")
    game = cast(
        "Destroy target waiting unit.", {"battlefield": [bell]}, {"waiting": [waiting(unit("Ox"), 1)]}
    )
    assert (game.cards("p2", "graveyard"), times(game)) == (["Ox"], (20, 20))


@pytest.mark.slow
def test_all5_a_unit_that_enters_and_leaves_for_ever_draws_the_game():
    text = "When this unit enters the battlefield, put it into your waiting zone."
    game = race({"hand": [unit("Loop", text=text, wait=0)]}).do("Place Loop")
    assert game.result["winner"] is None


def test_tk17_a_resolving_spell_is_no_target_for_itself():
    game = cast("Return target spell to its owner's hand.")
    assert game.cards("p1", "graveyard") == ["Trick"]
