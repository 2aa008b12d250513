"""A judge's corrections in a Zumbi arena."""

import pytest

from tests.domain.correcting import mark, meddle, put, refused
from tests.domain.games.zumbi.arena import arena, facing, item, spell, unit

CONE = item("Cone", "The attached unit gets +2 HP.")


@pytest.mark.parametrize(
    ("name", "zone", "marks", "why"),
    [
        ("Rat", "casting", {}, "can be moved to: deck, hand, arena, trash."),
        ("Rat", "arena", {}, 'needs the mark "slot"'),
        ("Rat", "arena", {"slot": "F1"}, "is taken"),
        ("Rat", "arena", {"slot": "F2", "atk": 9}, "worked out"),
        ("Cone", "arena", {"slot": "F2"}, '"slot" of the unit that it goes on'),
    ],
)
def test_a_card_goes_only_where_the_rules_can_use_it(name, zone, marks, why):
    game = facing(unit("Biter"), unit("Wall"), trash=[unit("Rat"), CONE])
    assert why in refused(put, game, name, zone, marks)


def test_an_item_goes_onto_the_unit_in_the_slot_that_the_judge_names():
    game = facing(unit("Biter"), unit("Wall"), trash=[unit("Rat"), CONE])
    put(put(game, "Rat", "arena", {"slot": "B2"}), "Cone", "arena", {"slot": "F1"})
    assert (game.marks("Biter")["hp"], game.counter("p1.score")) == (7, 12)
    put(game, "Cone", "arena", {"slot": "B2"})
    assert "hp" not in game.marks("Biter") and game.marks("Rat")["hp"] == 7


def test_the_score_follows_from_the_units_and_cannot_be_set():
    game = facing(unit("Biter"), unit("Wall"))
    assert "for either player, are: cp." in refused(mark, game, None, "p1.score", 50)
    assert mark(game, "Biter", "damage", 2).counter("p1.score") == 3


def test_a_card_whose_last_place_is_taken_while_it_is_asked_for_goes_back():
    call = spell("Call", "Put a unit from your hand into the arena.")
    game = arena(hand=[call, unit("Boss", rarity="Mythical")], trash=[unit("Rival", rarity="Mythical")])
    put(game.play("Call", "Boss"), "Rival", "arena", {"slot": "F4"}).do()
    assert game.cards("p1", "casting") == [] and "Boss" in game.cards("p1", "hand")


@pytest.mark.slow
def test_play_goes_on_through_any_corrections():
    assert sum(meddle("zumbi", seed) for seed in range(6)) > 60
