"""Signed moves and private calls over HTTP."""

import re
import subprocess
import sys

import pytest

from tests.server.hosting import ROOT, environment
from tests.server.playthrough import judgecall


def test_the_manuals_client_signs_a_match_that_verifies_with_its_key(server, client, tmp_path):
    page = (ROOT / "docs" / "signing.md").read_text()
    (tmp_path / "signer.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    match = client.create("zeitgeist")
    assert match.post("admin", "bots", {"seat": "p2", "pace": 0}).ok
    command = [sys.executable, "signer.py", server.address, match.id, match.tokens["p1"], "my.key"]
    flags = subprocess.check_output(
        command, cwd=tmp_path, env=environment(no_proxy="*"), text=True, timeout=300
    )
    assert [event.get("bot") for event in match.events()[1:3]] == [True, None]
    (file := tmp_path / "played.match").write_bytes(match.get("p1", "/export").data)
    [report] = judgecall("verify", file, "--key", client.get("/v1/key").ok["key"], *flags.split())
    assert (report["verdict"], [each["all_signed"] for each in report["signing"].values()]) == (
        "intact",
        [True, False],
    )
    assert {"player key", "commitment"} <= {
        each["name"] for each in report["checks"] if each["result"] == "ok"
    }


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("join", {"name": "Ann", "starter_deck": "wildfire", "key": "00" * 32}),
        ("join", {"name": "Ann", "starter_deck": "wildfire", "key": "my key"}),
        ("concede", {"signature": "not base64"}),
        ("concede", {"signature": "A" * 86 + "==\n"}),
    ],
)
def test_a_key_or_a_signature_that_cannot_be_one_is_malformed(client, route, body):
    match = client.create()
    assert match.post("p1", route, body).problem == (400, "malformed")
    assert match.view()["version"] == 1


def test_after_disclosure_no_route_gives_a_calls_message_to_the_opponent_or_a_spectator(client):
    match, judge = client.begin(), client.judge()
    match.post("p1", "calls", {"message": "A private word"}, key="call-1")
    match.rule(judge, "answer")
    match.post("p1", "concede")

    def reads_it(who):
        return any(b"A private word" in match.get(who, rest).data for rest in ("/events", "/replay?as=judge"))

    assert [reads_it(who) for who in ("p1", judge, "p2", "spectator")] == [True, True, False, False]
    assert match.post("admin", "archive").ok
    assert [reads_it(who) for who in ("p1", judge, "p2", "spectator")] == [True, True, False, False]
    assert match.post("p1", "calls", {"message": "A private word"}, key="call-1").ok["receipt"]["seq"] == 4
