"""The organiser's and the judge's commands, against a running server."""

import csv
import json
import re
import shlex
import signal
import socket
import subprocess

import pytest
import typer
from typer.testing import CliRunner

from domain.match.events import RULINGS
from server.cli import app
from tests.server.hosting import JUDGECALL, ROOT, environment
from tests.server.judging_page import PAGE, steady, with_output

ORGANISERS = (ROOT / "docs" / "events.md").read_text("utf-8")
TOURNAMENTS = (ROOT / "docs" / "tournaments.md").read_text("utf-8")


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(line, status=0, **more):
        env = {"JUDGECALL_SERVER": server.address, "JUDGECALL_ADMIN_TOKEN": server.client.admin}
        done = CliRunner().invoke(app, shlex.split(line), env={**env, "JUDGECALL_TOKEN": None, **more})
        assert done.exit_code == status and isinstance(done.exception, SystemExit | None), done.output
        return done

    return command


def test_the_judges_guide_shows_what_its_commands_print_for_every_kind_of_ruling(
    server, store, tmp_path, run
):
    page = PAGE.read_text("utf-8")
    ran = with_output(page, server, store, tmp_path)
    assert steady(ran) == steady(page), "if that is meant: python -m tests.server.judging_page"
    assert set(re.findall(r"\$ judgecall rule \$MATCH (\w+)", page)) == set(RULINGS)
    assert [kind for kind in RULINGS if kind not in run("rule --help").stdout] == []
    assert json.loads(run("verify . --json").stdout)[0]["verdict"] == "signer_unchecked"


def test_the_organisers_guide_runs_as_it_is_written(run, client, event, tmp_path):
    [pairings] = re.findall(r"```csv\n(.*?)```", ORGANISERS, re.DOTALL)
    (tmp_path / "round1.csv").write_bytes(pairings.encode("utf-16"))
    script = re.search(r"```sh\n(.*?)```", ORGANISERS, re.DOTALL)[1].replace("Spring Open", event)
    appoint, create, floor, *reports, archive = (
        script.replace("\\\n", "").replace("judgecall ", "").splitlines()
    )
    judge = run(appoint).stdout.split()[-1]
    assert run(create).stdout == run(create).stdout and "Bye: Ed Wood" in run(create).stdout
    links = list(csv.DictReader((tmp_path / "links1.csv").read_text("utf-8-sig").splitlines()))
    assert (tmp_path / "links1.csv").stat().st_mode & 0o077 == 0
    bo = next(row for row in links if row["player"] == "O'Neil, Bo")
    id, token = re.fullmatch(r"http://127.0.0.1:\d+/play#match=(\w+)&token=(\S+)", bo["link"]).groups()
    view = client.get(f"/v1/matches/{id}", token).ok
    assert (view["you"], view["best_of"], view["clocks"]["p2"], view["options"]["no_show"]) == (
        "p2",
        3,
        1500,
        600,
    )
    assert f"O'Neil, Bo: {bo['link']}" in run(f"round show --event {event} --round 1").stdout
    run(f"rule {id} match-loss --seat p2 --reason Late.", JUDGECALL_TOKEN=judge)
    ended = "Ann Lee v O'Neil, Bo\n    Ann Lee wins the match: a match loss for O'Neil, Bo"
    assert ended in run(floor).stdout
    for line in reports:
        run(line)
    assert (tmp_path / "results.csv").read_bytes() == run(f"results --event {event}").stdout_bytes
    assert (tmp_path / "results.csv").read_text("utf-8-sig").splitlines()[1:] == [
        f'{event},1,1,Ann Lee,"O\'Neil, Bo",p1,Ann Lee,0,0,0,"a match loss for O\'Neil, Bo",{id}',
        f"{event},1,2,Cy Young,Di Marco,unfinished,,0,0,0,,{links[-1]['match']}",
        f"{event},1,,Ed Wood,,bye,Ed Wood,,,,,",
    ]
    assert '"O\'Neil, Bo",1,1,match_loss,Jo March,Late.' in (tmp_path / "penalties.csv").read_text("utf-8")
    assert [run(archive).stdout for _ in range(2)] == ["1 archived.\n", "0 archived.\n"]
    assert json.loads(run(f"restore --event {event} --json").stdout) == {"restored": [id], "left": []}
    both = json.loads(run(f"archive {links[-1]['match']} {id} --json", 1).stdout)
    assert (both["archived"], both["left"][0]["code"]) == ([id], "match_not_finished")
    run("officials revoke 'jo march'")
    assert "revoked  Jo March" in run("officials list").stdout
    assert "revoked" in run("floor", 2, JUDGECALL_TOKEN=judge).stderr


def test_the_tournament_guides_commands_lead_to_a_file_that_verifies(run, client):
    script = re.search(r"```sh\n(.*?)```", TOURNAMENTS, re.DOTALL)[1].replace("judgecall ", "")
    script = script.replace("$JUDGE", client.judge()).replace("$KEY", client.get("/v1/key").ok["key"])
    create, *others, verify = script.splitlines()
    id = json.loads(run(f"{create} --json").stdout)["id"]
    for line in others:
        run(line.replace("$ID", id))
    [report] = json.loads(run(f"{verify} --json").stdout)
    assert report["verdict"] == "intact"


def test_each_flag_in_the_tournament_guide_is_taken(run, client):
    flags = " ".join(re.findall(r"`(--[^`]*)` \|$", TOURNAMENTS, re.MULTILINE))
    id = json.loads(run(f"tournament create All --game kaijudo {flags} --json").stdout)["id"]
    settings = client.get(f"/v1/tournaments/{id}").ok["settings"]
    assert (settings["options"]["extra_turns"], settings["late_entry"], settings["auto_rounds"]) == (
        3,
        False,
        120,
    )


def test_each_option_in_the_organisers_guide_is_taken(run, event, tmp_path):
    (tmp_path / "r.csv").write_text("Ann,Bo")
    flags = " ".join(re.findall(r"\| `(--(?:option|best|clock)[^`]*)`", ORGANISERS))
    paired = json.loads(
        run(f"round create r.csv --event {event} --round 1 --game kaijudo {flags} --json").stdout
    )
    [table] = paired["tables"]
    options = json.loads(run(f"show {table['id']} --json --token {table['tokens']['p1']}").stdout)["view"][
        "options"
    ]
    assert [options[name] for name in ("banned", "judged", "disclose")] == [["Reef Sentry"], False, "at_end"]


def test_users_text_cannot_steer_the_terminal(run, client, event):
    text = "\x1b[2J\r\x9b\u202eEve"
    match, judge = (
        client.begin(event={"name": event, "players": {"p1": text, "p2": "Bo"}}),
        client.judge(text),
    )
    match.post("p1", "calls", {"message": text})
    match.post("p1", "actions", {"decision": text, "choose": []})
    lines = [
        f"floor --event {event}",
        f"show {match.id}",
        f"evidence {match.id}",
        f"rule {match.id} note --reason x",
    ]
    for printed in (
        *(run(line, JUDGECALL_TOKEN=judge).stdout for line in lines),
        run("officials list").stdout,
    ):
        assert "Eve" in printed and printed.replace("\n", "").isprintable()
    results = run(f"results --event {event}").stdout.removeprefix("\ufeff")
    assert "Eve" in results and "".join(results.splitlines()).isprintable()


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        (
            "round create slips.csv --event E --round 1 --game kaijudo",
            1,
            'line 3: "Bo" is already on line 1\n',
        ),
        ("round create absent.csv --event E --round 1 --game kaijudo", 2, "absent.csv cannot be opened"),
        ("round create huge.csv --event E --round 1 --game kaijudo", 2, "over 45,000 bytes"),
        ("round create slips.csv --event E --round 1 --game kaijudo --option judged", 2, "NAME=VALUE"),
        ("round show --event Nonesuch --round 1", 2, "no round 1"),
        ("results --event Nonesuch", 2, "No match belongs"),
        ("archive --event Nonesuch", 2, "No match belongs"),
        ("floor --status over", 2, "'finished'"),
        ("floor --server ftp://127.0.0.1", 2, "--server takes"),
        ("floor --token é", 2, "Copy it again"),
        ("officials revoke Nobody", 2, "no judge has"),
        ("show ../officials", 2, "No such route"),
        ("restore", 2, "name the matches"),
    ],
)
def test_wrong_usage_is_refused_in_words(run, tmp_path, line, status, words):
    (tmp_path / "slips.csv").write_text("Ann,Bo\nann,Cy\nBo,Di\n")
    (tmp_path / "huge.csv").write_text("x" * 45_001)
    done = run(f"{line} --json", status)
    assert words in done.stderr and done.stdout == ""


def test_no_token_and_no_server_are_named(run, monkeypatch):
    monkeypatch.setattr("server.cli.remote.time.sleep", lambda seconds: None)
    assert "no token" in run("floor", 2, JUDGECALL_ADMIN_TOKEN=None).stderr
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        refused = run(f"floor --server 127.0.0.1:{deaf.getsockname()[1]}", 1)
    assert "does not answer (Connection refused)" in refused.stderr


def test_following_the_floor_prints_a_call_and_its_end(server, client, event):
    match, judge = client.begin(event={"name": event}), client.judge()
    match.post("p1", "calls", {"message": "Help."})
    command = [JUDGECALL, "floor", "--event", event, "--calls", "--follow", "--json"]
    env = environment(JUDGECALL_SERVER=server.address, JUDGECALL_TOKEN=judge)
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as following:
        try:
            assert json.loads(following.stdout.readline())["calls"][0]["message"] == "Help."
            client.create(event={"name": event})
            match.rule(judge, "answer")
            assert json.loads(following.stdout.readline())["status"] == "playing"
        finally:
            following.send_signal(signal.SIGTERM)
        assert following.stderr.read() == b""


def test_every_command_has_an_example():
    def without_one(command):
        within = [name for each in getattr(command, "commands", {}).values() for name in without_one(each)]
        return within + [command.name] * ("Example" not in command.help)

    assert [
        name for each in typer.main.get_command(app).commands.values() for name in without_one(each)
    ] == []
