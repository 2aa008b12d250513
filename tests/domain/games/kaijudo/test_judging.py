"""A judge's corrections on a Kaijudo table."""

import pytest

from tests.domain.correcting import meddle, put, refused
from tests.domain.games.kaijudo.table import creature, duel


@pytest.mark.parametrize(
    ("zone", "marks", "why"),
    [
        ("casting", {}, "can be moved to: deck, hand, shields, mana, battle, discard."),
        ("battle", {"attacking": True}, "are: tapped, new."),
        ("shields", {"tapped": True}, "are: none."),
    ],
)
def test_a_card_cannot_be_put_where_the_rules_would_lose_it(zone, marks, why):
    game = duel(creature("Bear"), p1={"discard": ["Bear"]})
    assert why in refused(put, game, "Bear", zone, marks)


def test_a_creature_that_a_judge_marks_new_waits_a_turn():
    game = duel(creature("Bear"), creature("Ox"), p1={"discard": ["Bear", "Ox"]})
    put(put(game, "Bear", "battle", {"new": True}), "Ox", "battle", {})
    assert game.offers == ["Attack p2 with Ox", "End the turn"]


def test_play_goes_on_through_any_corrections():
    assert sum(meddle("kaijudo", seed) for seed in range(10)) > 60
