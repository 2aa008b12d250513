"""Every phrase of health.lark at work, with Time is Key as the table."""

import re
from pathlib import Path
from unittest.mock import patch

import pytest

from domain.cards.compiler import meaning
from domain.cards.compiler.abilities import Compiler
from domain.cards.printed import Printed
from domain.games import ruleset
from tests.domain.games.time_is_key.races import (
    GAME,
    cast,
    damage,
    fight,
    hurt,
    pass_turns,
    race,
    spell,
    times,
    unit,
)

SAID = []
NOTHING_TO_USE = ["Place Pebble (wait 9)", "Go to battle"]


def saying(type, *texts):
    """Runs a scenario for each wording, and records it for the last test."""
    SAID.extend((type, text) for text in texts)
    return pytest.mark.parametrize("text", texts)


def field(*units):
    return {"battlefield": list(units)}


def ox(text=""):
    return unit("Ox", 3, 9, text)


def elk():
    return unit("Elk", 2, 9)


# Prices


@saying("unit", "Activate: Gain 3 time.")
def test_an_ability_may_be_free_and_is_used_once_a_turn(text):
    game = race(field(ox(text))).do("Use Ox")
    assert (times(game), game.offers) == ((23, 20), NOTHING_TO_USE)


@saying("unit", "Discard a spell: Gain 3 time.")
def test_a_discard_is_a_price_that_needs_the_card(text):
    assert race(field(ox(text))).offers == NOTHING_TO_USE
    game = race({**field(ox(text)), "hand": [spell("Omen", "Draw a card.")]}).do("Use Ox").do("Omen")
    assert (times(game), game.cards("p1", "graveyard")) == ((23, 20), ["Omen"])


@saying("unit", "Sacrifice another unit: Gain 3 time.")
def test_a_sacrifice_is_a_price_that_needs_a_unit_of_ones_own(text):
    assert race(field(ox(text)), field(elk())).offers == NOTHING_TO_USE
    game = race(field(ox(text), elk()), field(elk())).do("Use Ox")
    assert (times(game), game.cards("p1", "graveyard"), game.count("p2", "graveyard")) == (
        (23, 20),
        ["Elk"],
        0,
    )


@saying("unit", "Sacrifice this unit: Deal damage equal to its Atk to your opponent.")
def test_a_sacrificed_unit_counts_as_it_last_stood(text):
    game = race(field(ox(text), unit("Chief", text="Friendly units get +2 Atk."))).do("Use Ox")
    assert (times(game), game.cards("p1", "graveyard")) == ((20, 15), ["Ox"])


@saying("unit", "Sacrifice another unit: Gain 3 time.")
def test_a_unit_that_cannot_be_destroyed_pays_no_price(text):
    rock = unit("Rock", text="This unit can't be destroyed.")
    assert race(field(ox(text), rock)).offers == NOTHING_TO_USE
    assert race(field(ox(text), rock, elk())).do("Use Ox").cards("p1", "graveyard") == ["Elk"]


@saying("unit", "Pay 2 time and discard a card: Draw 2 cards.", "Discard a card, pay 2 time: Draw 2 cards.")
def test_every_price_must_be_payable_and_all_are_paid(text):
    assert race(field(ox(text)), time=(1, 20)).offers == NOTHING_TO_USE
    game = race(field(ox(text))).do("Use Ox")
    assert (times(game), game.count("p1", "graveyard"), game.count("p1", "hand")) == ((18, 20), 1, 2)


# Damage and healing


@saying(
    "spell",
    "Deal 3 damage to target enemy unit.",
    "Deal 3 direct damage to each enemy unit.",
    "Deal damage equal to the number of cards in your graveyard to target enemy unit.",
    "This spell deals 3 damage to an enemy unit.",
    "Target enemy unit takes 3 damage.",
    "Deal 1 damage to target enemy unit for each card in your graveyard.",
)
def test_damage_to_a_unit_stays(text):
    game = pass_turns(cast(text, {**field(ox()), "graveyard": ["Pebble"] * 3}, field(elk())), 2)
    assert (damage(game, "Elk"), damage(game, "Ox")) == (3, 0)


@saying("spell", "Deal 3 damage to your opponent.", "Your opponent takes 3 damage.")
def test_damage_to_a_player_comes_off_their_counter(text):
    assert times(cast(text)) == (20, 17)


@saying("spell", "Deal 3 damage to a player.", "Deal 3 damage to target player.")
def test_damage_to_a_player_of_ones_choice_hits_one(text):
    assert times(cast(text).do("p2")) == (20, 17)


@saying("spell", "Deal 9 damage to each unit.")
def test_units_with_no_health_left_are_destroyed(text):
    game = cast(text, field(ox(), unit("Wall", 0, 10)), field(elk()))
    assert (game.cards("p1", "battlefield"), game.cards("p2", "graveyard")) == (["Wall"], ["Elk"])


@saying("spell", "Choose a friendly unit. It deals 2 damage to target enemy unit.")
def test_another_card_can_be_the_one_that_deals_it(text):
    assert "Ox deals 2 damage to Elk." in cast(text, field(ox()), field(elk())).log()


@saying("spell", "Heal target unit by 3.", "Heal each friendly unit for 3.", "Target unit recovers 3 health.")
def test_healing_takes_damage_off_and_stops_at_none(text):
    assert damage(cast(text, field(hurt(ox(), 5))), "Ox") == 2
    assert cast(text, field(hurt(ox(), 1))).marks("Ox") == {}


@saying("spell", "Fully heal target damaged unit.")
def test_full_healing_and_which_units_are_damaged(text):
    game = cast(text, field(hurt(ox(), 8), unit("Rat")), field(hurt(elk(), 1)))
    assert game.offers == ["Ox (p1's battlefield)", "Elk (p2's battlefield)"]
    assert (damage(game.do("Ox"), "Ox"), damage(game, "Elk")) == (0, 1)


@saying("spell", "Your opponent sacrifices a unit.")
def test_a_player_picks_their_own_sacrifice(text):
    game = cast(text, field(ox()), field(elk(), unit("Rat")))
    assert (game.asking[0], len(game.offers)) == ("p2", 2)
    assert game.do("Rat").cards("p2", "graveyard") == ["Rat"]


# Counters


@saying("spell", "Gain 2 time.", "You gain time equal to the number of enemy units.")
def test_gaining(text):
    assert times(cast(text, p2=field(ox(), elk()))) == (22, 20)


@saying(
    "spell", "Your opponent loses 2 time.", "Your opponent loses time equal to the number of enemy units."
)
def test_losing_is_not_damage(text):
    watcher = ox("Whenever you take damage, gain 9 time.")
    assert times(cast(text, p2=field(watcher, elk()))) == (20, 18)


@saying("spell", "Gain time equal to your opponent's time.")
def test_a_counter_is_an_amount(text):
    assert times(cast(text, time=(5, 7))) == (12, 7)


@saying(
    "spell",
    "If you have 5 or less time, draw a card.",
    "If you have less time than your opponent, draw a card.",
)
def test_a_counter_is_a_condition(text):
    assert [cast(text, time=(ours, 6)).count("p1", "hand") for ours in (5, 6)] == [2, 1]


# Protections


@saying("unit", "This unit takes 2 less damage.")
def test_armour_comes_off_each_blow_and_never_heals(text):
    game = cast("Deal 3 damage to each unit. Deal 1 damage to each unit.", field(ox(text)))
    assert damage(game, "Ox") == 1


@saying("spell", "Target unit takes 1 less damage this turn.")
def test_armour_for_a_turn(text):
    game = fight(cast(text, field(ox()), field(elk())).do("Ox"), ("Ox", "Elk"))
    assert damage(game, "Ox") == 1
    assert damage(fight(pass_turns(game), ("Elk", "Ox")), "Ox") == 3


@saying("unit", "You take 1 less damage.")
def test_armour_on_a_player(text):
    assert times(cast("Deal 3 damage to each player.", p2=field(ox(text)))) == (17, 18)


@saying("unit", "This unit can't be damaged.")
def test_a_unit_that_cannot_be_damaged(text):
    game = fight(race(field(ox(text)), field(elk())), ("Ox", "Elk"))
    assert (damage(game, "Ox"), damage(game, "Elk")) == (0, 3)


@saying("unit", "Enemy units can't be healed.")
def test_a_unit_that_cannot_be_healed(text):
    game = cast("Fully heal each unit.", field(hurt(ox(text), 2)), field(hurt(elk(), 2)))
    assert (damage(game, "Ox"), damage(game, "Elk")) == (0, 2)


# Events


@saying("unit", "Whenever this unit deals damage, gain that much time.")
def test_dealing_damage_tells_how_much(text):
    assert times(fight(race(field(ox(text)), field(elk())), ("Ox", "Elk"))) == (23, 20)


@saying("unit", "Whenever this unit deals damage to your opponent, gain 1 time.")
def test_dealing_damage_to_one_party_and_not_another(text):
    games = [fight(race(field(ox(text)), field(elk())), ("Ox", target)) for target in ("p2", "Elk")]
    assert list(map(times, games)) == [(21, 17), (20, 20)]


@saying(
    "unit",
    "Whenever this unit is damaged, gain that much time.",
    "Whenever this unit takes damage, gain that much time.",
)
def test_taking_damage(text):
    assert times(cast("Deal 4 damage to each unit.", field(ox(text), elk()))) == (24, 20)


@saying(
    "unit",
    "Whenever this unit is damaged by a unit, destroy that unit.",
    "Whenever this unit takes damage from a unit, destroy that unit.",
)
def test_taking_damage_from_one_source_and_not_another(text):
    game = cast("Deal 1 damage to each enemy unit.", field(elk()), field(ox(text)))
    assert not any(" triggers: " in line for line in game.log())
    assert fight(game, ("Elk", "Ox")).cards("p1", "graveyard") == ["Trick", "Elk"]


@saying(
    "unit",
    "Whenever you are damaged by a unit, deal that much damage to it.",
    "Whenever you take damage from a unit, deal that much damage to that unit.",
)
def test_a_player_taking_damage(text):
    game = cast("Deal 1 damage to your opponent.", field(elk()), field(ox(text)))
    assert damage(fight(game, ("Elk", "p2")), "Elk") == 2


@saying("unit", "Whenever this unit is healed, gain that much time.")
def test_being_healed_counts_only_the_damage_taken_off(text):
    games = [cast("Heal each unit by 5.", field(each)) for each in (hurt(ox(text), 2), ox(text))]
    assert list(map(times, games)) == [(22, 20), (20, 20)]


@saying("unit", "When this unit dies, put it into your hand.")
def test_dying(text):
    assert cast("Deal 9 damage to each unit.", field(ox(text))).cards("p1", "hand") == ["Pebble", "Ox"]


def test_every_phrase_of_the_file_has_a_scenario_here():
    grammar = Path(meaning.__file__).parent.with_name("health.lark").read_text()
    compiler = Compiler(ruleset(GAME), [])
    with patch.object(meaning, "_mean", wraps=meaning._mean) as mean:
        for type, text in SAID:
            assert compiler.compile(Printed("Example", type, {}, text)).face
    assert set(re.findall(r"-> (\w+)", grammar)) - {call.args[0] for call in mean.call_args_list} == set()
