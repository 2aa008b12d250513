"""For the same seed, the bots play the same matches as under a release."""

import pytest

from tests.promises.installation import TODAY
from tests.promises.release import releases
from tests.promises.selfplay import final_hashes

# `selfplay` plays a game's newest revision. When a game gets a new one, give here the flags that choose
# the revision that a release played, by the release's commit and the game's id.
OLD_REVISION_FLAGS: dict[tuple[str, str], list[str]] = {
    ("e46e6a5", game): ["--revision", "1"] for game in ("kaijudo", "time-is-key", "zumbi", "zeitgeist")
}

CASES = [(release.commit, *each) for release in releases() for each in release.read("selfplay").items()]


@pytest.mark.parametrize(("commit", "game", "hashes"), CASES, ids=[f"{case[0]}-{case[1]}" for case in CASES])
def test_selfplay_ends_on_the_releases_hashes(commit, game, hashes, tmp_path):
    assert final_hashes(TODAY, game, tmp_path, OLD_REVISION_FLAGS.get((commit, game), ())) == hashes
