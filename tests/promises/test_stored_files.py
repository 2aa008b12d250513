"""Card files, deck lists, match files and receipts give today what they gave under a release."""

import json

import pytest

from tests.promises.comparison import differences
from tests.promises.installation import TODAY


@pytest.mark.parametrize("kind", ["cards", "decks", "matches"])
def test_files_are_read_as_the_release_read_them(release, kind, tmp_path):
    readings = release.read("files")[kind]
    today = TODAY.commands([reading["command"] for reading in readings], release.unpack("files", tmp_path))
    changed = []
    for old, new in zip(readings, today, strict=True):
        command = " ".join(old["command"])
        if new["status"] != old["status"]:
            changed.append(f"{command} ended with {old['status']}, and now: {new}")
        else:
            changed += differences(old["output"], json.loads(new["output"]), command)
    assert not changed, "\n".join(changed)
