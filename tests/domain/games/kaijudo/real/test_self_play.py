"""Every playable card, played again and again in random decks."""

import random
from collections import Counter

import pytest

from tests.domain.games.kaijudo.real.exercise import idle_lines
from tests.domain.games.kaijudo.real.positions import Positions
from tests.domain.games.kaijudo.real.random_decks import bot_games, logged_plays, random_deck, self_play
from tests.domain.games.kaijudo.table import creature
from tests.domain.playing import assert_cards_conserved, without_dependencies
from tests.domain.swapping import swap_shows_nothing

MOST_MATCHES = 600


@pytest.fixture(scope="module")
def faces(pool):
    return [card.face for card in pool.from_files if card.face]


@pytest.mark.slow
def test_every_playable_card_is_played_several_times_with_no_error_and_no_card_lost(faces, bulk):
    plays, whim = Counter(), random.Random(0)
    for seed in range(MOST_MATCHES):
        decks = [random_deck(faces, plays, whim) for _ in range(2)]
        match = self_play(seed, decks, plays, folly=0.05)
        assert match.state.status == "finished"
        assert "ALL-5" not in match.state.result.reason
        assert_cards_conserved(match, decks)
        plays.update(logged_plays(match))
        if not (rare := [face.name for face in faces if plays[face.name] < bulk(5)]):
            break
    assert rare == []


def test_matches_of_random_decks_are_the_same_without_declared_dependencies(faces):
    continuous = [
        face for face in faces if any(ability.kind == "static" for _, ability in face.typed_abilities)
    ]
    dealt, whim = Counter(), random.Random(2)
    for seed in range(5):
        decks = [random_deck(continuous, dealt, whim) for _ in range(2)]
        dealt.update(face.name for deck in decks for face in deck)
        with without_dependencies("kaijudo"):
            plain = self_play(seed, decks, dealt, folly=0.05)
        assert self_play(seed, decks, dealt, folly=0.05).head == plain.head


@pytest.mark.slow
def test_swapping_unseen_cards_shows_nothing_in_decks_that_between_them_hold_every_card(faces):
    dealt, whim = Counter(), random.Random(1)
    followed = seed = 0
    while len(dealt) < len(faces):
        decks = [random_deck(faces, dealt, whim) for _ in range(2)]
        dealt.update(face.name for deck in decks for face in deck)
        viewer = ("p1", "p2", "public")[seed % 3]
        followed += swap_shows_nothing("kaijudo", seed, viewer, decks, faces, 120)[0]
        seed += 1
    assert followed > 40 * seed


@pytest.mark.slow
def test_bot_games_with_random_decks_verify(faces):
    assert list(bot_games(faces, 10))[-1] == 10


@pytest.mark.slow
def test_every_line_of_a_sample_of_the_cards_acts(faces):
    positions, sample = Positions(faces), random.Random(3).sample(sorted(faces, key=lambda f: f.name), 40)
    assert {face.name: idle for face in sample if (idle := idle_lines(face, positions))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "While you have 99 or more shields, this creature gets +1000 power.",
        "Whenever this creature attacks, you may banish target creature that is level 99.",
        "Each of your creatures can't be blocked by creatures that are level 99.",
    ],
)
@pytest.mark.slow
def test_a_line_that_can_never_act_is_reported(faces, line):
    hero = creature("Hero", f"Double Breaker\n{line}")
    assert idle_lines(hero, Positions(faces), most=25) == [1]
