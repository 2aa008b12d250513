"""Card files, deck lists, match files and receipts give today what they gave under a release."""

import pytest

from replay.checks.readings import RELEASED_FORMAT
from replay.matchfile import load
from tests.promises.checks import changed_readings
from tests.promises.release import releases


@pytest.mark.parametrize("kind", ["cards", "decks", "matches"])
def test_files_are_read_as_the_release_read_them(release, kind, tmp_path):
    changed = changed_readings(release.read("files")[kind], release.unpack("files", tmp_path))
    assert not changed, "\n".join(changed)


def test_verify_knows_which_formats_an_earlier_compiler_may_have_written(tmp_path):
    """Otherwise a change to the compiler would make a released match `rules_differ` under `--cards`."""
    folders = [release.unpack("files", tmp_path / release.commit) for release in releases()]
    newest = max(load(path).body(1)["format"] for each in folders for path in each.glob("matches/*.match"))
    assert newest == RELEASED_FORMAT, f"Set RELEASED_FORMAT to {newest}, and say so in docs/disputes.md."
