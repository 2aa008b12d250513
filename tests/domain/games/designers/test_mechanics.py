"""Mechanics that designers' cards ask for, each with its outcome in play."""

import pytest

from domain.cards.compiler.readback import read_back
from domain.games import ruleset
from tests.domain.games.designers.test_zeitgeist_sheet import ZEAL, duel, holding
from tests.domain.games.time_is_key import races
from tests.domain.games.time_is_key.races import cast, fight, pass_turns, race, times, waiting
from tests.domain.games.zeitgeist import boards
from tests.domain.games.zeitgeist.boards import FRIEND, PAWN, being, hazard, position
from tests.domain.games.zumbi.arena import arena, facing, hurt, item, spell, unit

OX, COG = races.unit("Ox", 2, 9), races.unit("Cog", 1, 9)
BITER, WALL, MEDIC = unit("Biter", atk=3), unit("Wall"), unit("Medic")
TWO_ABREAST = """
    . . . . . . .
    x y . . . . .
    -------------
    A . . . . . .
    . . . . . . .
"""
ONE_BEHIND = """
    y . . . . . .
    x . . . . . .
    -------------
    A . . . . . .
    . . . . . . .
"""

# Redirecting


@pytest.mark.parametrize(
    "text",
    [
        "Damage that would be dealt to adjacent allies is dealt to this card instead.",
        "If an adjacent ally would take damage, this card takes it instead.",
        "When an adjacent ally is attacked, this card takes the damage instead.",
        "When an adjacent ally is attacked, redirect the attack to this card.",
        "Takes all attacks aimed at adjacent allies.",
    ],
)
def test_a_guard_takes_the_hit_that_was_meant_for_its_neighbour(text):
    game = arena(TWO_ABREAST, A=BITER, x=WALL, y=unit("Guard", text)).attack("Biter", "Wall")
    assert game.damaged("p2") == {"F2": 3}


def test_two_guards_do_not_pass_damage_to_and_fro_and_acid_follows_the_damage():
    text = "Damage dealt to adjacent allies is dealt to this card instead."
    game = arena(TWO_ABREAST, A=unit("Biter", "Acid Burn 1"), x=unit("Wall", text), y=unit("Guard", text))
    game.attack("Biter", "Wall")
    assert (game.damaged("p2"), "burning" in game.marks("Guard")) == ({"F2": 2}, True)


def test_a_guard_that_steps_in_once_a_round_does_so_for_one_hit():
    guard = unit(
        "Guard", "Once per round, if an adjacent ally would take damage, this card takes it instead."
    )
    game = arena(TWO_ABREAST, A=unit("Biter", "Can attack twice each turn."), x=WALL, y=guard)
    assert game.attack("Biter", "Wall").attack("Biter", "Wall").damaged("p2") == {"F1": 2, "F2": 2}


def test_an_attack_on_a_player_is_redirected_and_the_guard_hits_back():
    guard = races.unit("Guard", 1, 9, "When your opponent attacks you, redirect the attack to this card.")
    game = fight(race({"battlefield": [OX]}, {"battlefield": [guard]}), ("Ox", "p2"))
    assert (times(game), races.damage(game, "Guard"), races.damage(game, "Ox")) == ((20, 20), 2, 1)


# Slots


def test_a_unit_is_returned_to_the_row_that_the_text_names():
    text = "Return a unit from your trash to an empty slot in your Backline."
    game = facing(BITER, WALL, hand=[spell("Dig", text)], trash=[MEDIC]).play("Dig")
    assert game.slots == {f"B{column}" for column in range(1, 8)}


def test_a_unit_comes_back_to_its_own_slot():
    ghost = unit(
        "Ghost", "The first time this card is destroyed, it returns to the same slot with 1 HP.", hp=3
    )
    game = facing(BITER, ghost).attack("Biter")
    assert (game.board("p2"), game.damage("Ghost")) == ({"F1": "Ghost"}, 2)


def test_a_being_is_summoned_next_to_another():
    text = "Pay 1 Zeal: Summon a being from your graveyard in an empty slot adjacent to this being."
    game = duel(being("Caller", text), p1={"zeal": [boards.FIRE], "graveyard": [FRIEND]})
    game.go(
        next(offer for offer in game.offers if "Caller" in offer and offer.startswith(("Use", "Activate")))
    )
    assert {option["slot"] for option in game.decision["options"]} == {"d3", "f3", "e2"}


@pytest.mark.parametrize(
    ("where", "slot", "damage"),
    [
        ("in the eight slots surrounding it", "d3", (1, 1)),
        ("adjacent to that slot", "d3", (1, 0)),
        ("in or adjacent to that slot", "e4", (1, 1)),
        ("in that slot", "e4", (0, 1)),
    ],
)
def test_a_slot_is_chosen(where, slot, damage):
    blast = boards.spell("Blast", f"Choose a slot. Deal 1 damage to each being {where}.")
    game = holding(blast).go("Play Blast", slot)
    assert (game.damage("Pawn"), game.damage("Foe")) == damage


def test_a_token_is_made_in_the_chosen_slot_with_the_kinds_in_its_bracket():
    game = holding(boards.spell("Build", "Choose an empty slot. Create a 0/3 Wall token there."))
    assert game.go("Play Build", "a4").at("0/3 Wall token") == "a4"


def test_a_being_widens_the_summoning_zone():
    gate = being("Gate", "Empty slots adjacent to this being count as part of your Summoning Zone.")
    assert holding(FRIEND, A=gate).go("Summon Friend", "d3").at("Friend") == "d3"


def test_a_move_straight_forward_goes_no_other_way_and_stops_at_a_being():
    dash = boards.spell("Dash", "Move target being you control up to 4 slots forward in a straight line.")
    game = holding(dash, "6  . . . . x . . . .\n3  . . . . A . . . .").go("Play Dash")
    assert {option["slot"] for option in game.decision["options"]} == {"e3", "e4", "e5"}


def test_a_push_of_up_to_so_many_slots_is_as_long_as_its_player_says():
    gust = boards.spell("Gust", "Push target enemy being up to 2 slots away from your Paramount.")
    assert holding(gust).go("Play Gust", "1").at("Foe") == "e5"


# Damage and healing


@pytest.mark.parametrize(
    ("text", "behind"),
    [
        ("Excess damage carries over to the unit behind the target.", 4),
        ("When this attacks, the unit behind the target takes half that damage.", 3),
        ("Attacks on a Frontline unit also deal half damage to the unit behind it.", 3),
        ("Its attacks hit every enemy in the target's column.", 6),
    ],
)
def test_an_attack_reaches_the_unit_behind(text, behind):
    game = arena(ONE_BEHIND, A=unit("Biter", text, atk=6), x=unit("Wall", hp=2), y=unit("Medic", hp=9))
    assert game.attack("Biter").damaged("p2") == {"B1": behind}


def test_another_enemy_is_not_the_one_that_was_attacked():
    biter = unit("Biter", "After this card attacks, deal 1 damage to each other enemy.")
    assert arena(TWO_ABREAST, A=biter, x=WALL, y=MEDIC).attack("Biter", "Wall").damaged("p2") == {
        "F1": 2,
        "F2": 1,
    }


@pytest.mark.parametrize(("atk", "taken"), [(1, 1), (2, 1), (4, 2)])
def test_armour_keeps_to_its_minimum(atk, taken):
    game = facing(unit("Biter", atk=atk), unit("Wall", "Takes 2 less damage, to a minimum of 1.")).attack(
        "Biter"
    )
    assert game.damage("Wall") == taken


def test_healing_goes_beyond_full_health_if_the_card_says_so():
    feast = spell("Feast", "Heal a friendly unit for 3 HP. This can exceed its maximum HP.")
    assert facing(hurt(BITER, 1), WALL, hand=[feast]).play("Feast").counter("p1.score") == 7


def test_a_unit_that_spells_cannot_heal_is_not_healed():
    corpse = unit("Corpse", "Can't be healed by spells.")
    game = facing(hurt(corpse, 2), WALL, hand=[spell("Mend", "Heal all your units for 2 HP.")])
    assert game.play("Mend").damage("Corpse") == 2


def test_a_card_that_cannot_be_targeted_is_not_chosen_by_text_without_that_word():
    ghost = races.unit("Ghost", 1, 9, "This card can't be targeted by your opponent's spells or abilities.")
    game = cast("Deal 2 damage to an enemy card.", p2={"battlefield": [ghost, OX]})
    assert (races.damage(game, "Ghost"), races.damage(game, "Ox")) == (0, 2)


def test_two_cards_fight():
    game = cast("One of your cards battles an enemy card.", {"battlefield": [OX]}, {"battlefield": [COG]})
    assert (races.damage(game, "Ox"), races.damage(game, "Cog")) == (1, 2)


def test_a_bonus_is_for_the_attack_in_that_place():
    brute = being("Brute", "Its second attack deals +2 damage.")
    assert [duel(brute, p1=ZEAL).strike(words).damage("Foe") for words in ("1 Scratch", "2 Punch")] == [1, 4]


def test_a_defence_is_made_to_block_nothing():
    text = "Activate when an enemy being declares a defense. That defense blocks 0 damage."
    game = duel(p1={"zeal": [boards.face_down(hazard("Feint", text))]}).attack().let_pass()
    assert game.do(game.offers[0]).go("Activate Feint").damage("Foe") == 1


def test_the_damage_of_an_attack_on_a_player_is_reduced():
    ward = hazard("Ward", "Activate when your Paramount Zone is attacked. Reduce that damage by 2.")
    game = position("6  . . . . A . . . .", A=PAWN, p2={"zeal": [boards.face_down(ward)]})
    assert game.attack().go("Activate Ward").life() == (10, 10)


def test_the_price_of_defending_is_asked_of_the_defender():
    bully = being("Bully", "Monomyth: The attacked being can't defend unless its controller pays 1 life.")
    assert duel(bully).attack().asking == ("p2", "may")


# Zumbi's own rules, bent


def test_a_defensive_unit_keeps_its_ability_in_the_backline_by_its_text_or_its_item():
    drawing = ". . . . . . .\n. . . . . . .\n. . . . . . .\nA B . . . . ."
    own = unit("Own", "Gets +1 HP. This card keeps its ability in the Backline.", role="Defensive")
    worn, nose = (
        unit("Worn", "Gets +2 HP.", role="Defensive"),
        item("Nose", "It keeps its ability in the Backline."),
    )
    game = arena(drawing, A=own, B=worn, hand=[nose])
    assert game.counter("p1.score") == 6 + 5
    assert game.play("Nose", "Attach it to Worn").counter("p1.score") == 6 + 7


def test_a_sacrifice_sets_off_what_waits_for_one_and_a_death_in_battle_does_not():
    text = "When you discard this card from the Arena, deal 1 damage to each enemy."
    game = facing(unit("Bomb", text), WALL, hand=[spell("Axe", "Sacrifice a unit.")])
    assert game.play("Axe").damage("Wall") == 1
    assert facing(BITER, unit("Bomb", text, hp=1)).attack("Biter").damage("Biter") == 0


def test_an_ability_takes_the_place_of_the_attack():
    nurse = unit("Nurse", "Instead of attacking, this card may heal a friendly unit for 2 HP.")
    game = facing(hurt(nurse, 3), WALL)
    game.do(next(offer for offer in game.offers if offer.startswith(("Use", "Activate"))))
    assert (game.damage("Nurse"), game.can("Attack with")) == (1, False)


def test_a_unit_finds_its_next_stage_and_evolves_at_once():
    text = "When played, search your deck for its next stage and put it into your hand."
    text += "\nCan evolve the turn it is played."
    deck = [WALL, unit("Cat", line="Cat", stage=2), unit("Big Rat", line="Rat", stage=2)]
    game = facing(BITER, WALL, hand=[unit("Rat", text, line="Rat")], deck=deck).play("Rat", "Put it at F2")
    if game.asking[1] != "act":
        game.do("Big Rat")
    assert game.play("Big Rat").board("p1")["F2"] == "Big Rat"


def test_no_item_goes_on_a_unit_that_forbids_it():
    game = facing(unit("Eel", "Items cannot be attached to this card."), WALL, hand=[item("Hat", "+1 ATK")])
    assert not game.can("Play Hat")


def test_a_unit_is_taken_from_the_cards_looked_at_and_not_from_the_arena():
    dig = spell("Dig", "Look at the top 2 cards of your deck. Put each unit into your hand.")
    game = facing(BITER, WALL, hand=[dig], deck=[WALL, MEDIC]).play("Dig")
    assert (game.board("p1"), "Medic" in game.cards("p1", "hand")) == ({"F1": "Biter"}, True)


# Time is Key's


def test_tk11_a_spell_lasts_for_as_long_as_its_text_says():
    game = cast(
        "This spell stays in your spell zone for 2 turns after it activates. Your cards get +1 Atk.",
        {"battlefield": [OX]},
    )
    assert [pass_turns(game, turns).marks("Ox").get("atk") for turns in (0, 2, 2)] == [3, 3, None]


def test_two_cards_and_no_more_may_attack_the_opponent():
    chief = races.unit("Chief", 1, 9, "You can choose two cards to target the opponent instead of one.")
    game = (
        race({"battlefield": [chief, OX, COG]}).do("Go to battle").do("Attack with Ox").do("Attack with Cog")
    )
    assert times(game) == (20, 17)


def test_a_wait_is_shortened_to_its_minimum_and_no_further():
    text = "Every card in your waiting zone waits 2 less turns, to a minimum of 1."
    game = cast(text, {"waiting": [waiting(OX, 3), waiting(COG, 6)]})
    assert (game.marks("Ox")["waiting"], game.marks("Cog")["waiting"]) == (1, 3)


def test_a_card_shortens_its_own_wait_as_it_is_placed():
    clipper = races.unit("Clipper", text="When you place this card, this card waits 2 less turns.", wait=3)
    assert race({"hand": [clipper]}).do("Place Clipper").marks("Clipper")["waiting"] == 1


def test_tk8_a_card_is_read_before_it_is_exiled():
    game = cast("Exile an enemy card. Its owner gains 3 time.", p2={"battlefield": [OX]})
    assert (times(game), game.cards("p2", "exile")) == ((20, 23), ["Ox"])


def test_cards_that_were_hurried_into_play_are_still_those_cards():
    text = "Every card in your waiting zone enters the battlefield. When your turn ends, exile those cards."
    assert pass_turns(cast(text, {"waiting": [waiting(OX, 5)]})).cards("p1", "exile") == ["Ox"]


def test_only_a_card_in_your_own_graveyard_sets_off_a_trigger_on_it():
    mourner = races.unit("Mourner", 1, 9, "Whenever a card is sent to your graveyard, gain 1 time.")
    game = cast(
        "Destroy each card with 2 or more Atk.", {"battlefield": [mourner, OX]}, {"battlefield": [OX]}
    )
    assert times(game) == (21, 20)


def test_a_card_enters_with_a_boost():
    wright = races.unit("Wright", 1, 9, "Your other cards enter the battlefield with +2 Atk.")
    assert race({"battlefield": [wright], "waiting": [waiting(OX, 1)]}).marks("Ox")["atk"] == 4


def test_a_chosen_card_is_bound_for_as_long_as_this_one_stays():
    text = "When this enters play, choose an enemy. That card gets -1 Atk while this card is in play."
    game = race({"waiting": [waiting(races.unit("Jailer", 1, 1, text), 1)]}, {"battlefield": [OX]})
    assert game.marks("Ox")["atk"] == 1
    assert "atk" not in fight(game, ("Jailer", "Ox")).marks("Ox")


def test_one_row_of_a_die_table_happens():
    game = cast("Roll a D20. 1-10: you lose 2 time. 11-20: your opponent loses 4 time.")
    assert times(game) in ((18, 20), (20, 16))


def test_the_card_that_goes_into_the_zeal_zone_is_the_one_that_is_rotated():
    ramp = boards.spell("Ramp", "Put the top card of your deck into your Zeal Zone rotated.")
    game = holding(ramp).go("Play Ramp")
    assert (game.go(game.offers[0]) if game.asking[1] != "act" else game).rotated_zeal() == ["Blank"]


# Who, and for how long


@pytest.mark.parametrize("when", ["next turn", "on their next turn"])
def test_what_the_opponent_loses_later_is_lost_by_the_opponent_in_their_turn(when):
    game = facing(BITER, WALL, hand=[spell("Strike", f"Your opponent has 2 less CP {when}.")])
    game.play("Strike").end()
    assert game.counter("p2.cp") == 3
    assert game.end().counter("p1.cp") == 6


def test_what_the_opponent_loses_each_turn_is_lost_by_the_opponent():
    game = cast("Your opponent loses 3 time at the start of each of your next 2 turns.")
    assert times(pass_turns(game, 6)) == (17, 11)


def test_a_duration_at_the_end_of_a_sentence_is_for_all_of_it():
    game = cast(
        "Your cards get +1 Atk and enemy cards get -1 Atk this turn.",
        {"battlefield": [COG]},
        {"battlefield": [OX]},
    )
    assert [game.marks(name).get("atk") for name in ("Cog", "Ox")] == [2, 1]
    assert [pass_turns(game).marks(name).get("atk") for name in ("Cog", "Ox")] == [None, None]


def test_time_left_is_read_before_the_card_stops_waiting():
    text = "Destroy a card in your opponent's waiting zone. Gain time equal to its remaining time."
    assert times(cast(text, p2={"waiting": [waiting(OX, 4)]})) == (24, 20)


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("Blocks the first 2 damage from each attack.", 2),
        ("Prevent the first 4 damage dealt to this card each turn.", 2),
        ("The first attack against this card each round deals no damage.", 3),
        ("The first time this card takes damage each round, reduce it by 2.", 4),
    ],
)
def test_the_first_damage_is_prevented(text, taken):
    game = facing(unit("Biter", "Can attack twice each turn.", atk=3), unit("Wall", text, hp=9))
    assert game.attack("Biter").attack("Biter").damage("Wall") == taken


def test_blocking_more_in_a_battle_is_for_that_battle():
    brace = hazard("Brace", "Activate when a being you control defends. It blocks 2 more damage.")
    assert "end of the battle" in read_back(brace, ruleset("zeitgeist"))[-1]


def test_an_item_in_the_arena_is_one_that_a_unit_wears():
    game = facing(BITER, WALL, hand=[item("Hat", "+1 HP"), spell("Rust", "Destroy all items in the arena.")])
    assert sorted(game.play("Hat").play("Rust").cards("p1", "trash")) == ["Hat", "Rust"]


def test_a_unit_gains_the_health_of_the_one_that_it_ate():
    glutton = unit("Glutton", "When played, sacrifice another unit. It gains that unit's remaining HP.")
    game = facing(hurt(BITER, 2), WALL, hand=[glutton]).play("Glutton", "Put it at F2")
    assert game.counter("p1.score") == 5 + 3


def test_healing_and_the_score_are_boosted():
    saint = unit("Saint", "Your healing effects restore 1 extra HP. This card is worth 4 extra points.")
    game = facing(hurt(saint, 4), WALL, hand=[spell("Mend", "Heal a friendly unit for 2 HP.")]).play("Mend")
    assert (game.damage("Saint"), game.counter("p1.score")) == (1, 4 + 4)


def test_it_is_the_card_that_the_condition_has_named():
    hunter = races.unit(
        "Hunter", 0, 20, "When this attacks, if the target has less Health than this, destroy it."
    )
    game = fight(race({"battlefield": [hunter]}, {"battlefield": [OX]}), ("Hunter", "Ox"))
    assert (game.cards("p1", "battlefield"), game.cards("p2", "graveyard")) == (["Hunter"], ["Ox"])


def test_its_owner_is_the_owner_of_the_card_that_was_destroyed():
    hunter = races.unit("Hunter", 9, 9, "When this card destroys a card, its owner loses 2 time.")
    assert times(fight(race({"battlefield": [hunter]}, {"battlefield": [OX]}), ("Hunter", "Ox"))) == (20, 18)


@pytest.mark.parametrize(("type", "time"), [("unit", 22), ("spell", 20)])
def test_it_is_the_card_that_was_drawn(type, time):
    assert times(cast(f"Draw a card and reveal it. If it is a {type}, gain 2 time.")) == (time, 20)


def test_an_order_after_the_opponents_deed_is_for_you():
    assert times(cast("Your opponent loses 1 time, then gain 3 time.")) == (23, 19)


def test_you_are_still_you_in_a_choice_that_the_opponent_makes():
    game = cast("Your opponent chooses: they lose 3 time or you gain 2 time.")
    assert game.asking[0] == "p2"
    assert times(game.do(game.offers[1])) == (22, 20)


def test_damage_reaches_the_chosen_unit_and_those_next_to_it():
    blast = spell("Blast", "Deal 1 damage to an enemy unit and all units adjacent to it.")
    game = arena(TWO_ABREAST, A=BITER, x=WALL, y=MEDIC, hand=[blast]).play("Blast")
    assert game.do(game.offers[0]).damaged("p2") == {"F1": 1, "F2": 1}


@pytest.mark.parametrize("guard", ["Takes 2 less damage.", "Takes half damage from attacks.", ""])
def test_an_attack_ignores_damage_reduction(guard):
    game = facing(unit("Biter", "Its attacks ignore damage reduction.", atk=4), unit("Wall", guard))
    assert game.attack("Biter").damage("Wall") == 4


@pytest.mark.parametrize(("answer", "zone"), [("Yes", "waiting"), ("No", "hand")])
def test_what_may_be_done_instead_leaves_the_usual_thing_if_it_is_declined(answer, zone):
    text = "Return a card from your graveyard to your hand."
    text += " If it is a unit, you may put it in your waiting zone instead."
    assert "Ox" in cast(text, {"graveyard": [OX]}).do(answer).cards("p1", zone)


def test_the_cards_that_damage_has_destroyed_are_counted():
    text = "Deal 2 damage to each enemy. Gain 3 time for each card destroyed. Your opponent loses 1."
    assert times(cast(text, p2={"battlefield": [OX, races.unit("Rat"), races.unit("Bat")]})) == (26, 19)


def test_an_item_that_is_attached_boosts_the_unit_and_not_itself():
    game = facing(
        unit("Smith", "Whenever you attach an item to this card, it gains 2 HP."),
        WALL,
        hand=[item("Hat", "")],
    )
    assert game.play("Hat").counter("p1.score") == 7


def test_a_being_cannot_defend_against_one_type_of_attack():
    fool = being("Fool", "This being can't defend against Punch attacks.")
    asked = [
        duel(theirs=fool, p1=ZEAL).attack(words).let_pass().asking[1] for words in ("1 Scratch", "2 Punch")
    ]
    assert asked == ["defend", "act"]
