"""Card files, deck lists, match files and receipts give today what they gave under a release."""

import pytest

from tests.promises.checks import changed_readings


@pytest.mark.parametrize("kind", ["cards", "decks", "matches"])
def test_files_are_read_as_the_release_read_them(release, kind, tmp_path):
    changed = changed_readings(release.read("files")[kind], release.unpack("files", tmp_path))
    assert not changed, "\n".join(changed)
