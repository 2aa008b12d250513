"""A copy for a seat does not show where in a hand or a deck a card lay, whichever way it was taken."""

import random

import pytest

from domain.cards.pool import load_pool
from domain.engine.game import Setup
from domain.engine.settings import settle_options
from domain.games import ruleset
from domain.table.seats import SEATS
from replay.play import Position
from replay.play.course import Course, Opening
from tests.replay.play.test_redeal import assert_alike, move, reachable

GAME = "time-is-key"
TEXTS = [
    "Draw 2 cards, then discard a card.",
    "Your opponent discards a card at random. Draw a card.",
    "Look at your opponent's hand. Draw a card.",
    "Draw 2 cards, then put a card from your hand on top of your deck.",
    "Search your deck for a card and put it into your hand.",
    "Search your deck for a spell, reveal it, and put it on top of your deck.",
    "Look at the top 3 cards of your deck. Put one into your hand and the rest on the bottom in any order.",
    "Reveal the top 3 cards of your deck. Put them on the bottom of your deck in a random order.",
    "Look at the top 3 cards of your deck and put them back in any order.",
    "Put a random card from your deck into your hand.",
    "Discard your hand, then draw 3 cards.",
    "Your opponent reveals their hand. Your opponent discards their hand, then draws 3 cards.",
    "Reveal a card from your hand. Draw a card.",
    "Return a card from your graveyard to your hand.",
]


@pytest.fixture(scope="module")
def spells(tmp_path_factory):
    path = tmp_path_factory.mktemp("places") / "cards.csv"
    path.write_text("Name,Type,Time,Text\n" + "".join(f'S{n},Spell,0,"{t}"\n' for n, t in enumerate(TEXTS)))
    pool = load_pool(ruleset(GAME), [path])
    assert not pool.unsupported, [card.why for card in pool.unsupported.values()]
    return [card.face for card in pool.from_files]


def dealt(deck, key):
    rules = ruleset(GAME)
    setup = Setup(
        dict.fromkeys(SEATS, deck), bytes([key]), settle_options(rules.settings, {}), rules.revision
    )
    return Position._of(Course(Opening(GAME, setup), SEATS))


@pytest.mark.parametrize("number", range(len(TEXTS)), ids=TEXTS)
def test_games_that_differ_only_in_hidden_places_give_the_same_copy(spells, number):
    """With one card throughout, nobody sees the shuffle, nor which of the opponent's copies was chosen."""
    games = [each for key in range(9) if (each := dealt({spells[number]: 24}, key)).decision.seat == "p1"][:2]
    # A player does see which card of their own hand chance takes.
    for seat in ("p1",) if "discards" in TEXTS[number] else SEATS:
        pair = [each.copy() for each in games]
        for position, from_the_end in zip(pair, (False, seat == "p2"), strict=True):
            for _ in range(5):
                decision = position.decision
                alike = [each for each in decision.options if each.kind == decision.options[0].kind]
                position.choose(alike[:: -1 if from_the_end else 1][: max(1, decision.min)])
        copies = [position.copy_for(seat, 1) for position in pair]
        assert pair[0].view(seat) == pair[1].view(seat)
        assert pair[0]._course.witnesses[seat].memory() == pair[1]._course.witnesses[seat].memory()
        assert_alike(pair[0], copies[0], seat)
        assert copies[0].view("judge") == copies[1].view("judge")
        assert reachable(copies[0]) == reachable(copies[1])


@pytest.mark.parametrize("seed", range(3))
def test_a_copy_agrees_with_what_its_seat_saw_of_cards_that_move_hidden_ones(spells, seed):
    whim, position = random.Random(seed), dealt(dict.fromkeys(spells, 3), seed)
    for step in range(1, 41):
        if position.decision:
            move(position, whim)
        if step % 5 == 0:
            seat = SEATS[step % 2]
            assert_alike(position, position.copy_for(seat, step), seat)
