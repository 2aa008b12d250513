"""Matches recorded under earlier cards, rules and code still verify, and replay as they were."""

import json

import pytest

from domain.games import GAMES
from replay.matchfile import load
from tests.replay.record import FOLDER, record, views_digest
from tests.replay.samples import GAME, run, save_receipts

RECORDINGS = sorted(FOLDER.glob("*.json"))


def hold(recording, scratch):
    expected = json.loads(recording.read_text())
    whole, own = recording.with_suffix(".match"), recording.with_suffix(".p1.match")
    receipts = save_receipts(scratch, expected["receipts"])
    result = run("verify", whole, own, "--key", expected["key"], "--receipts", receipts, "--json")
    found = [(report["verdict"], report["events"]) for report in json.loads(result.stdout)]
    assert found == [("intact", expected["events"]), ("partial", expected["events"])], result.stdout
    listed = json.loads(result.stdout)[0]["interventions"]
    assert [[each["event"], each["kind"]] for each in listed] == expected["interventions"]
    assert {viewer: views_digest(load(whole), viewer) for viewer in expected["views"]} == expected["views"]
    assert views_digest(load(own), "p1") == expected["views"]["p1"]
    assert "The match is over." in run("replay", whole).stdout


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_a_recording(game):
    recorded = {json.loads(path.read_text())["game"] for path in RECORDINGS}
    assert game in recorded and list(FOLDER.glob(f"{game}-judged-*.json")), (
        f"add one: python -m tests.replay.record {game}"
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted({path.name.partition(".")[0] for path in FOLDER.glob("*.match")}))
def test_a_recording_verifies_and_replays_as_it_was(tmp_path, name):
    hold(FOLDER / f"{name}.json", tmp_path)


def test_recording_adds_a_match_and_overwrites_nothing(tmp_path):
    taken = tmp_path / f"{GAME}-1.match"
    taken.write_bytes(b"earlier")
    added = record(GAME, tmp_path)
    assert (added.name, taken.read_bytes()) == (f"{GAME}-2.json", b"earlier")
    hold(added, tmp_path)


def test_a_judged_match_can_be_recorded(tmp_path):
    added = record(GAME, tmp_path, judged=True)
    kinds = {kind for _, kind in json.loads(added.read_text())["interventions"]}
    assert kinds == {"call", "ruling", "rewind", "correction", "time", "timeout", "reopening"}
    hold(added, tmp_path)
