"""`judgecall tournament`, from creating one to verifying its file."""

import json
import os
import re
import shlex
import subprocess

from typer.testing import CliRunner

from server.api.routes import tournaments
from server.cli import app
from tests.server.hosting import JUDGECALL, ROOT, environment


def test_a_tournament_from_the_terminal(server, head_judge, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, token=server.client.admin, status=0):
        env = {"JUDGECALL_SERVER": server.address, "JUDGECALL_TOKEN": token, "JUDGECALL_ADMIN_TOKEN": None}
        done = CliRunner().invoke(app, shlex.split(line), env=env)
        assert done.exit_code == status and isinstance(done.exception, SystemExit | None), done.output
        return done.output

    created = run('tournament create "Autumn Open" --game kaijudo --best-of 3 --top-cut 2 --check-in')
    id, signup = re.search(r"/signup#id=(\w+)&token=(\S+)", created).groups()

    def command(name, rest="", **how):
        return run(f"tournament {name} {id} {rest}", **how)

    deck, other = server.client.get("/v1/decks?game=kaijudo").ok["decks"][:2]
    (tmp_path / "deck.txt").write_text(
        "\r\n".join(f"{n}x {name}" for name, n in deck["cards"].items()), "utf-16"
    )
    (tmp_path / "bad.txt").write_text("3 Nonesuch\n")
    assert "bad.txt, line 1: no card named" in command("signup", "Ann --deck bad.txt", token=signup, status=1)
    ann = re.search(r"/player#id=\w+&token=(\S+)", command("signup", "Ann --deck deck.txt", token=signup))[1]
    for name in ("Bo", "Zo\u00eb", "Di"):
        command("signup", f'{name} --starter-deck "{other["name"]}"')
        command("check-in", name)
    command("check-in", "ann", token=ann)
    command("change-deck", "Bo --deck deck.txt")
    looked = command("look", "Bo --reason Check", token=head_judge).splitlines()
    assert looked == ["# Bo", *(f"{n} {name}" for name, n in sorted(deck["cards"].items()))]
    assert command("decks", "Ann", token=ann).startswith("# Ann\n")
    assert "no player has the name" in command("drop", "Anne", status=2)
    command("drop", "Di")
    command("reinstate", "Di")
    command("set", "rounds=1")
    assert "nothing was created" in command("round", "--preview")
    command("round")
    assert re.search(rf"{id}  \S+  running  ", run("tournament list"))
    (tmp_path / "round.csv").write_text("Player 1,Player 2\nAnn,Bo\nZo\u00eb,Di\n", "utf-8")
    assert ": Zo\u00eb against Di" in command("round", "--replace --pairings round.csv")
    assert "Your seat, at table 1: " in command("show", token=ann)
    assert "A result is still missing for round 1, table 1" in command("round", status=1)
    assert "Ann 2-1 Bo" in command("result", "2-1 --round 1 --table 1 --reason Paper", token=head_judge)
    command("disqualify", "Di --reason Rude", token=head_judge)
    assert "match loss by Head of the tournaments. Rude" in command("penalties", "Di")
    assert "Di, round 1, table 2: match loss" in command("conduct")
    assert "(the cut)" in command("round")
    command("result", "0-2 --round 2 --table 1 --reason Paper", token=head_judge)
    assert "/player#" in command("link", "Bo") and signup not in command("signup-link")
    assert "not yet published" in command("export", token=None, status=1)
    assert command("publish") == "Autumn Open is published. Ann wins.\n"
    assert f"{id}  " in run("tournament list") and "Ann wins." in command("show", "--follow", token=None)
    assert command("standings", token=None).splitlines()[1].endswith("Ann")
    assert len(json.loads(command("decks", "--json", token=None))["decks"]) == 4
    assert command("export", token=None) == f"{id}.tournament\n"
    verified = run(f"verify . --key {server.client.get('/v1/key').ok['key']}")
    assert "Autumn Open: 4 players, 2 rounds. Ann wins." in verified
    assert "Verdict: intact. This is the tournament" in verified
    assert "The organiser paired round 1 again by hand." in verified


def test_the_manuals_tournament_over_http_runs_as_it_is_written(server, head_judge, tmp_path):
    page = (ROOT / "docs" / "tournament-http.md").read_text("utf-8")
    script = re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1]
    tokens = {"ADMIN": server.client.admin, "JUDGE": head_judge, "SERVER": server.address}
    env = environment(**tokens, PATH=f"{JUDGECALL.parent}:{os.environ['PATH']}", no_proxy="127.0.0.1")
    printed = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=env, text=True)
    assert "'opponent': 'Bo'" in printed and "Verdict: intact" in printed
    labels = (
        r.label.replace("/v1/tournaments/{id}", "T").replace("T/players/{player}", "P")
        for r in tournaments.route
    )
    assert [label for label in labels if f"`{label}`" not in page] == []
