"""Why not: what every game must do. Each game's own reasons are tested in its folder."""

from collections import Counter

import pytest

from tests.domain.inquiring import ACTIONS, ask_about_everything
from tests.domain.playing import play, played, seated


@pytest.mark.slow
@pytest.mark.parametrize("game", ACTIONS)
def test_every_card_in_sight_has_an_option_or_a_reason_and_asking_changes_nothing(game):
    tally = Counter()
    for seed in range(2):
        match = seated(game, seed)
        for _ in play(match, seed, folly=0.3, actions=120):
            if match.state.in_game:
                ask_about_everything(match, tally)
        assert match.head == played(game, seed, folly=0.3, actions=120).head
    assert len(tally) >= 6, tally
