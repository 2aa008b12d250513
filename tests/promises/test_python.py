"""Python that was written from a release's manual runs unchanged."""

import re

import pytest

from tests.promises.checks import changed_signatures
from tests.promises.installation import TODAY
from tests.promises.selfplay import final_hashes


def test_every_name_in_the_manual_is_there_and_takes_the_same_arguments(release):
    broken = changed_signatures(release.read("python"))
    assert not broken, "\n".join(broken)


def test_the_python_pages_example_prints_what_it_shows(release, tmp_path):
    (tmp_path / "python.md").write_text(release.read("pages")["python.md"], "utf-8")
    printed = TODAY.run_python("-m", "doctest", "-v", "python.md", cwd=tmp_path)
    assert re.search(r"^[1-9]\d+ passed", printed, re.MULTILINE)


@pytest.mark.parametrize("game", ["hourglass", "skirmish"])
def test_a_game_written_by_the_manual_plays_the_same_matches(release, game, tmp_path):
    """Hourglass is the release's Time is Key under another id. Skirmish is the page's own example."""
    games = release.unpack("games", tmp_path)
    assert final_hashes(TODAY, game, tmp_path, games=games) == release.read("games")[game]
