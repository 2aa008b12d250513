"""A data folder that a release left opens whole under today's server."""

import json

import pytest

from tests.promises.checks import changed_answers, changed_retries
from tests.promises.installation import TODAY


@pytest.fixture(scope="module")
def stored(release):
    return release.read("data")


def served(release, folder):
    release.unpack("data", folder)
    return TODAY.serve(folder)


@pytest.fixture(scope="module")
def api(release, tmp_path_factory):
    """For the tests that change nothing."""
    with served(release, tmp_path_factory.mktemp("unchanged")) as api:
        yield api


@pytest.fixture(scope="module")
def other_api(release, tmp_path_factory):
    """For those that do: one changes only the archived match, and one only the rest."""
    with served(release, tmp_path_factory.mktemp("changed")) as api:
        yield api


def test_every_token_is_told_what_the_release_told_it(api, stored):
    changed = changed_answers(api, stored)
    assert not changed, "\n".join(changed)


def test_each_result_on_the_floor_is_put_into_words(api):
    results = [row["result"] for row in api.call("/v1/matches", api.admin)["matches"] if row["result"]]
    assert results and all(result["text"].endswith(".") for result in results)


def test_a_retry_gets_its_first_reply_and_changes_nothing(api, stored):
    def versions():
        ids = [line["id"] for line in api.call("/v1/matches", api.admin)["matches"]]
        # An outage may add an event to the match with a clock at any moment.
        ids.remove(stored["matches"]["live-clock"]["id"])
        return {id: api.call(f"/v1/matches/{id}", stored["judge"])["version"] for id in ids}

    before = versions()
    changed = changed_retries(api, stored)
    assert not changed, "\n".join(changed)
    assert versions() == before


def test_every_match_plays_on_to_its_end_and_verifies_with_its_old_receipts(
    other_api, stored, release, tmp_path
):
    api, files, matches = other_api, release.unpack("files", tmp_path), stored["matches"]
    waiting = matches["waiting"]
    joining = {"name": "Late", "starter_deck": "wildfire"}
    api.call(f"/v1/matches/{waiting['id']}/join", waiting["tokens"]["p2"], joining)

    commands = []
    for name, match in matches.items():
        path, tokens = f"/v1/matches/{match['id']}", match["tokens"]
        for seat, action in api.moves(match):
            api.call(f"{path}/actions", tokens[seat], action)
        if not api.call(path, tokens["p1"])["disclosed"]:
            api.call(f"{path}/rulings", stored["judge"], {"kind": "disclose", "reason": "It is over."})
        (files / f"{name}.match").write_bytes(api.download(f"{path}/export", tokens["p1"]))
        receipts = ["--receipts", f"matches/{name}.jsonl"]
        commands.append(["verify", f"{name}.match", "--key", stored["key"], *receipts, "--json"])

    done = dict(zip(matches, TODAY.commands(commands, files), strict=True))
    found = {name: (each["status"], json.loads(each["output"])[0]["verdict"]) for name, each in done.items()}
    assert found == dict.fromkeys(matches, (0, "intact"))


def test_the_archived_match_can_be_restored(other_api, stored):
    api, match = other_api, stored["matches"]["archived"]
    path, token = f"/v1/matches/{match['id']}", match["tokens"]["p1"]
    archived = api.call(f"{path}/events", token)
    assert api.call(f"{path}/restore", api.admin, {})["archived"] is False
    assert api.call(f"{path}/events", token) == archived
