"""A judge's corrections on a Zeitgeist board."""

import pytest

from domain.views.cache import events_for
from tests.domain.correcting import mark, meddle, put, refused
from tests.domain.games.zeitgeist.boards import (
    BLANK,
    FOE,
    FRIEND,
    NEIGHBOURS,
    PAWN,
    being,
    face_down,
    hazard,
    position,
)

TRAP = hazard("Trap", "Gain 1 life.")


@pytest.mark.parametrize(
    ("zone", "marks", "why"),
    [
        ("pending", {}, "can be moved to: deck, hand, field, zeal, graveyard."),
        ("field", {"slot": "e7"}, "is a Paramount"),
        ("field", {"slot": "e4"}, "is taken"),
        ("field", {"slot": "a3", "hp": 9}, "worked out"),
        ("field", {"slot": "a3", "damge": 1}, "that can be set there are: damage, rotated"),
        ("field", {"slot": "a3", "rotated": True}, '"rotated" is 45, 90, 135 or null'),
        ("field", {"slot": "a3", "defences used": 1}, "can only be cleared"),
        ("zeal", {"slot": "a7"}, "one of a1, b1, c1, g1, h1, i1"),
        ("zeal", {"slot": "a1", "face down": True}, "Only a Hazard lies face down"),
    ],
)
def test_a_card_goes_only_where_the_rules_could_have_put_it(zone, marks, why):
    assert why in refused(put, position(NEIGHBOURS, A=PAWN, x=FOE), "Pawn", zone, marks)


def test_a_hazard_that_a_judge_sets_is_read_by_its_owner_alone_and_can_be_activated():
    game = put(position(p1={"hand": [TRAP]}), "Trap", "zeal", {"slot": "b1", "face down": True})
    assert [game.cards("p1", "zeal", viewer) for viewer in ("p1", "p2")] == [["Trap"], [None]]
    assert "Trap" not in str(events_for(game.match, "p2", 0, 100))
    assert game.go("Activate Trap").life() == (11, 10)


def test_a_judge_turns_a_hazard_over_where_it_lies():
    game = mark(position(p1={"zeal": [face_down(TRAP)]}), "Trap", "rotated", 90)
    assert put(game, "Trap", "zeal", {"slot": "c1"}).cards("p1", "zeal", "p2") == [None]
    assert mark(game, "Trap", "face down", None).cards("p1", "zeal", "p2") == ["Trap"]
    assert game.marks("Trap") == {"slot": "c1", "rotated": 90}
    assert mark(game, "Trap", "face down", True).cards("p1", "zeal", "p2") == [None]


def test_a_hazard_that_is_turned_down_again_before_it_resolves_does_nothing():
    game = position(p1={"zeal": [face_down(TRAP)]}, p2={"hand": [BLANK]}).do("Activate Trap")
    assert mark(game, "Trap", "face down", True).let_pass().life() == (10, 10)
    assert game.go("Activate Trap").life() == (11, 10)


def pair():
    game = position("3  . . . B A . . . .", A=being("Steed", "Mount"), B=FRIEND)
    return game.go("Mount Steed")


def test_a_pair_goes_where_its_being_with_mount_is_put():
    game = put(pair(), "Steed", "field", {"slot": "a5"})
    assert game.at("Friend") == "a5" and "under" in game.marks("Friend")


@pytest.mark.parametrize(
    ("name", "zone", "marks", "slot"),
    [("Friend", "field", {"slot": "a5"}, "a5"), ("Steed", "graveyard", {}, "e3")],
)
def test_a_pair_that_a_judge_parts_is_a_pair_no_more(name, zone, marks, slot):
    game = put(pair(), name, zone, marks)
    assert game.marks("Friend") == {"slot": slot} and game.offered("Move Friend")


def test_play_goes_on_through_any_corrections():
    assert sum(meddle("zeitgeist", seed) for seed in range(6)) > 60
