"""Python that was written from a release's manual runs unchanged."""

import re

import pytest

from tests.promises.installation import TODAY
from tests.promises.selfplay import final_hashes

POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def takes_every_old_call(old, new):
    def positions(parameters):
        return [each["name"] for each in parameters if each["kind"] in POSITIONAL]

    def required(parameters):
        return {each["name"] for each in parameters if each["required"] and "VAR" not in each["kind"]}

    return (
        positions(new)[: len(positions(old))] == positions(old)
        and {each["name"] for each in old} <= {each["name"] for each in new}
        and required(new) <= required(old)
    )


def spelt(parameters):
    return ", ".join(each["name"] + ("" if each["required"] else "=...") for each in parameters)


def test_every_name_in_the_manual_is_there_and_takes_the_same_arguments(release):
    promised = release.read("python")
    today, broken = TODAY.probe("signatures", list(promised)), []
    for name, old in promised.items():
        if name not in today:
            broken.append(f"{name} is gone")
        elif old is not None and not takes_every_old_call(old, today[name] or []):
            broken.append(f"{name} took ({spelt(old)}), and takes ({spelt(today[name] or [])})")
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
