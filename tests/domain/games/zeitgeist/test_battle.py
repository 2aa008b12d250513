"""Ranges, defences, the two formats, and the damage."""

import pytest

from tests.domain.games.zeitgeist.boards import FIRE, FOE, FRIEND, NEIGHBOURS, PAWN, being, position, spell
from tests.domain.playing import facts_of

SURROUNDED = """
    6  . . x x x x x . .
    5  . . x x x x x . .
    4  . x x x A x x x .
    3  . . x x x x x . .
    2  . . x x x x x . .
"""
SHORT, LONG = {"d4", "e3", "e5", "f4"}, {"c4", "e2", "e6", "g4"}
GANG = """
    4  . . . B x C . . .
    3  . . . . A . . . .
"""


def test_zg4_a_dragons_scratch_reaches_its_neighbours_and_its_elemental_attacks_one_slot_further():
    dragon = being("Dragon", attacks=("0/1 Scratch", "1/2 Elemental", "2/3 Elemental"))
    game = position(SURROUNDED, A=dragon, x=FOE, p1={"zeal": [FIRE] * 2})
    assert game.targets("1 Scratch") == SHORT
    assert game.targets("2 Elemental") == game.targets("3 Elemental") == LONG


@pytest.mark.parametrize(
    ("type", "slots"),
    [(type, SHORT) for type in ("Scratch", "Sword", "Punch")]
    + [(type, LONG) for type in ("Arrow", "Magic", "Elemental", "Psychic")],
)
def test_zg4_each_of_the_seven_types_has_its_range(type, slots):
    game = position(SURROUNDED, A=being("Fighter", attacks=(f"0/1 {type}",) * 3), x=FOE)
    assert game.targets(type) == slots
    assert len(game.offered("Attack")) == 4


def test_neither_a_friend_nor_a_zeal_nor_ones_own_paramount_is_a_target():
    game = position("6  A . . . . . . . .\n2  . . . B A . . . .", A=PAWN, B=FRIEND, p2={"zeal": [FIRE]})
    assert game.offered("Attack") == []


def test_an_attack_is_offered_only_if_it_can_be_paid_for():
    assert position(NEIGHBOURS, A=PAWN, x=FOE).offered("Attack") == [
        "Attack Foe at e4 with Pawn at e3: 1 Scratch, for 0 Zeal"
    ]
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p1={"zeal": [FIRE] * 2}).strike("2 Punch")
    assert (game.damage("Foe"), game.rotated_zeal()) == (2, ["Ember"])


@pytest.mark.parametrize(
    ("defence", "resistance", "weakness", "damage"),
    [
        (None, (), (), 3),
        ("1st", (), (), 2),
        ("2nd", (), (), 1),
        ("3rd", (), (), 0),
        (None, (), ("Magic",), 4),
        (None, ("Magic",), (), 2),
        ("1st", ("Magic",), (), 1),
        ("3rd", (), ("Magic",), 1),
        ("2nd", ("Magic",), ("Magic",), 1),
        (None, ("Sword",), ("Arrow",), 3),
    ],
)
def test_damage_is_attack_minus_defence_minus_resistance_plus_weakness(defence, resistance, weakness, damage):
    foe = being("Foe", resistance=resistance, weakness=weakness)
    zeal = {"zeal": [FIRE] * 2}
    game = position("5  . . . . x . . . .\n3  . . . . A . . . .", A=PAWN, x=foe, p1=zeal, p2=zeal)
    assert game.strike("3 Magic", defence=defence).damage("Foe") == damage


def test_zg5_damage_is_never_below_0_and_the_log_shows_the_sum():
    foe = being("Foe", resistance=("Scratch",)), {"damage": 2}
    game = position(NEIGHBOURS, A=PAWN, x=foe, p2={"zeal": [FIRE]}).strike(defence="2nd")
    assert (game.damage("Foe"), game.rotated_zeal("p2")) == (2, ["Ember"])
    assert "Damage is 0: attack 1 - defence 2 - resistance 1 + weakness 0." in game.log()


def test_zg5_the_paramount_is_attacked_at_the_same_ranges_and_has_no_defence():
    game = position(
        """
        6  . . . C A . . . .
        5  . . . . B . . . .
        """,
        A=PAWN,
        B=FRIEND,
        C=being("Aslant"),
        p1={"zeal": [FIRE] * 2},
    )
    assert game.offered("Attack") == [
        "Attack p2's Paramount with Pawn at e6: 1 Scratch, for 0 Zeal",
        "Attack p2's Paramount with Pawn at e6: 2 Punch, for 1 Zeal",
        "Attack p2's Paramount with Friend at e5: 3 Magic, for 2 Zeal",
    ]
    game.attack("3 Magic").let_pass()
    assert (game.asking, game.life()) == (("p1", "act"), (10, 7))


def test_damage_stays_from_turn_to_turn_and_kills_when_it_reaches_the_hp():
    game = position(NEIGHBOURS, A=PAWN, x=being("Foe", hp=2)).strike().next_round()
    assert (game.damage("Foe"), game.damage("Pawn")) == (1, 0)
    assert game.strike().cards("p2", "graveyard") == ["Foe"]


def test_zg6_in_monoshield_a_being_defends_once_a_turn_and_rotates_135_degrees():
    game = position(GANG, A=PAWN, B=PAWN, C=PAWN, x=FOE, p2={"zeal": [FIRE] * 3})
    assert game.view()["options"]["format"] == "monoshield"
    assert "rotated" not in game.strike().marks("Foe")
    assert game.strike(defence="1st").marks("Foe")["rotated"] == 135
    assert game.attack().let_pass().asking == ("p1", "act")
    assert game.damage("Foe") == 2


def test_zg6_in_polishield_a_being_defends_once_a_turn_with_each_defence():
    game = position(
        GANG, A=PAWN, B=PAWN, C=PAWN, x=FOE, p2={"zeal": [FIRE] * 3}, options={"format": "polishield"}
    )
    for left in (["1st", "2nd", "3rd"], ["2nd", "3rd"], ["3rd"]):
        assert [label[:3] for label in game.attack().let_pass().offers] == left
        game.go(left[0])
    assert game.damage("Foe") == 0
    assert len(game.next_round().attack().let_pass().offers) == 3


@pytest.mark.parametrize("rotated", [45, 90])
def test_zg6_a_being_that_moved_or_attacked_can_still_defend(rotated):
    game = position(NEIGHBOURS, A=PAWN, x=(FOE, {"rotated": rotated})).strike(defence="1st")
    assert game.marks("Foe") == {"slot": "e4", "rotated": 135}


@pytest.mark.parametrize(
    "attacker",
    [being("Even", attacks=("0/2 neutral Sword",) * 3), being("Even", "This being deals neutral damage.")],
    ids=["by its attack", "by its text"],
)
@pytest.mark.parametrize("affinity", ["weakness", "resistance"])
def test_neutral_damage_ignores_weakness_and_resistance_but_is_blocked(attacker, affinity):
    foe = being("Foe", **{affinity: ("Sword", "Punch")})
    game = position(NEIGHBOURS, A=attacker, x=foe, p1={"zeal": [FIRE]})
    assert game.strike(": 2 ", defence="1st").damage("Foe") == 1


def test_zg19_inevitable_damage_meets_no_defence_and_no_lessening_but_still_a_resistance():
    foe = being("Foe", "This being takes 2 less damage.", resistance=("Sword",))
    game = position(NEIGHBOURS, A=being("Doom", attacks=("0/3 inevitable Sword",) * 3), x=foe)
    assert game.attack("3 inevitable Sword").let_pass().asking == ("p1", "act")
    assert game.damage("Foe") == 2


def test_zg19_damage_that_becomes_inevitable_after_the_defence_is_not_blocked():
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p1={"hand": ["Second Spark"], "zeal": [FIRE]})
    game.attack().do("1st defence").go("Play Second Spark")
    assert game.damage("Foe") == 2


@pytest.mark.parametrize(
    ("kind", "damage"),
    [("", 1), ("neutral", 1), ("Magic", 2), ("Sword", 0), ("inevitable", 2), ("inevitable Magic", 3)],
)
def test_zg19_an_effects_damage_is_neutral_unless_it_names_a_type_and_is_never_defended(kind, damage):
    foe = being("Foe", "This being takes 1 less damage.", weakness=("Magic",), resistance=("Sword",))
    bolt = spell("Bolt", f"Deal 2 {kind} damage to target being.")
    game = position("4  x . . . . . . . .", x=foe, p1={"hand": [bolt]}).go("Play Bolt")
    assert (game.damage("Foe"), game.asking) == (damage, ("p1", "act"))


def test_zg19_not_even_inevitable_damage_hurts_what_cannot_be_damaged():
    ghost = being("Ghost", "This being can't be damaged.")
    game = position(NEIGHBOURS, A=being("Doom", attacks=("0/3 inevitable Sword",) * 3), x=ghost)
    assert game.strike("Sword").damage("Ghost") == 0


def test_zg20_a_being_that_an_effect_unrotates_may_move_and_attack_again():
    game = position(
        NEIGHBOURS, A=PAWN, x=FOE, p1={"hand": [spell("Again", "Unrotate target friendly being.")]}
    )
    assert game.strike().go("Play Again").offered("Move") == ["Move Pawn at e3"]
    assert game.strike().damage("Foe") == 2


def test_zg20_a_being_that_an_effect_rotates_neither_moves_nor_attacks():
    trip = spell("Trip", "Trick\nRotate target enemy being.")
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p2={"hand": [trip]}, pause=True).go("Play Trip")
    assert (game.marks("Pawn")["rotated"], game.offered("Move"), game.offered("Attack")) == (90, [], [])


def test_the_log_names_each_bonus_defence_and_weakness_that_went_into_a_hit():
    brute = being("Brute", "This being gets +2 attack.")
    wall = being(
        "Wall", "This being gets +1 defence.\nThis being takes 1 less damage.", weakness=("Scratch",)
    )
    game = position(NEIGHBOURS, A=brute, x=wall).strike(defence="1st")
    [told] = [fact.detail for fact in facts_of(game.match.records) if getattr(fact, "verb", "") == "reckoned"]
    assert told == (
        (1, "printed", None),
        (2, "boost", ("Brute", 0)),
        (-1, "defence", None),
        (-1, "boost", ("Wall", 0)),
        (1, "weakness", "Scratch"),
        (-1, "armour", ("Wall", 1)),
    )
    assert game.damage("Wall") == 1
