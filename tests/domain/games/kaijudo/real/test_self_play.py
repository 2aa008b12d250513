"""Every playable card, played again and again in random decks."""

import random
from collections import Counter

import pytest

from tests.domain.games.kaijudo.real.random_decks import logged_plays, random_deck, self_play
from tests.domain.playing import assert_cards_conserved, without_dependencies
from tests.domain.swapping import swap_shows_nothing

MOST_MATCHES = 600


@pytest.fixture(scope="module")
def faces(pool):
    return [card.face for card in pool.from_files if card.face]


@pytest.mark.slow
def test_every_playable_card_is_played_five_times_with_no_error_and_no_card_lost(faces):
    plays, whim = Counter(), random.Random(0)
    for seed in range(MOST_MATCHES):
        decks = [random_deck(faces, plays, whim) for _ in range(2)]
        match = self_play(seed, decks, plays, folly=0.05)
        assert match.state.status == "finished"
        assert "ALL-5" not in match.state.result.reason
        assert_cards_conserved(match, decks)
        plays.update(logged_plays(match))
        if not (rare := [face.name for face in faces if plays[face.name] < 5]):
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
