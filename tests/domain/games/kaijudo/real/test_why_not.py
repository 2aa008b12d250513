"""Why not, over random decks of the real cards."""

import random
from collections import Counter

import pytest

from tests.domain.games.kaijudo.real.random_decks import random_deck, self_play
from tests.domain.inquiring import ask_about_everything


@pytest.mark.slow
def test_every_real_card_in_sight_has_an_option_or_a_reason(pool):
    plays, tally, whim = Counter(), Counter(), random.Random(15)
    for seed in range(3):
        decks = [random_deck(pool.faces.values(), plays, whim) for _ in range(2)]
        whole = self_play(seed, decks, plays, folly=0.2)
        match = whole.until(3)
        for record in whole.records[3:]:
            ask_about_everything(match, tally)
            # The referee compares the facts that the rules now give with those logged without the asking.
            match.apply(record)
    assert tally["a card's line"] > 100, tally
