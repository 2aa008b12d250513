"""`selfplay --report`, as a designer runs it."""

import html
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from domain.cards.pool import load_pool
from domain.games import GAMES, ruleset
from replay.selfplay import matches
from tests.replay.balance.planting import GAME, IDLE, PLANTED, planted
from tests.replay.samples import pool, run
from tests.server.card_set import picture

SELFPLAY = [str(Path(sys.executable).with_name("judgecall")), "selfplay"]


@pytest.mark.slow
def test_a_planted_card_comes_first_and_equal_decks_are_not_told_apart(tmp_path):
    done = run("selfplay", *planted(tmp_path), "--games", 150, "--jobs", 1, "--report", tmp_path / "r.html")
    assert done.exit_code == 0, done.output
    assert f"The strongest card is {PLANTED}:" in done.stdout
    assert "No clear difference between the decks." in done.stdout
    assert "It stands apart from the rest" in done.stdout
    assert "32 of 150 games" in done.stderr and "75 of 150 games" in done.stderr
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert f"1. <b><bdi>{html.escape(PLANTED)}</bdi>" in page
    assert page.count('<span class="tag">stands apart</span>') == 1
    never_played = page.partition('id="unplayed"')[2].partition("</section>")[0]
    assert f"{IDLE}</bdi></b>: drawn in" in never_played and "Left Out" in never_played
    assert [text for text in ("<b>Giant", "<i>one", "<script>alert", "http:", "https:") if text in page] == []


@pytest.mark.slow
def test_the_cores_and_the_report_change_no_result(tmp_path):
    flags = ["--game", GAME, "--games", "20", "--seed", "3", "--json"]
    several = [*SELFPLAY, *flags, "--jobs", "3", "--report", "3.html", "--out", "3"]
    runs = [
        subprocess.run(several, cwd=tmp_path, capture_output=True, check=True).stdout,
        run("selfplay", *flags, "--jobs", 1, "--report", tmp_path / "1.html").stdout,
        run("selfplay", *flags, "--out", tmp_path / "1").stdout,
    ]
    totals = [{**json.loads(each), "seconds": 0, "files": []} for each in runs]
    assert totals[0] == totals[1] == totals[2]
    assert (tmp_path / "1.html").read_bytes() == (tmp_path / "3.html").read_bytes()
    saved = [[file.read_bytes() for file in sorted((tmp_path / each).iterdir())] for each in "13"]
    assert saved[0] == saved[1]


def test_the_score_is_told_by_deck_and_by_who_began():
    states = [match.state for match, _ in matches(GAME, pool(GAME).starter_decks, 1, 7)]
    decks = [
        {
            "name": name,
            "games": sum(f"Bot with {name}" in state.names.values() for state in states),
            "wins": sum(state.names[state.result.winner] == f"Bot with {name}" for state in states),
        }
        for name in pool(GAME).starter_decks
    ]
    totals = json.loads(run("selfplay", "--game", GAME, "--games", 7, "--json").stdout)
    assert totals["decks"] == decks
    assert totals["first_player_wins"] == sum(state.first == state.result.winner for state in states)
    told = run("selfplay", "--game", GAME, "--games", 7).stdout
    assert "{name} won {wins} of {games}".format(**decks[1]) in told


def test_a_sheets_deck_is_in_every_match_and_plays_itself_in_half(tmp_path):
    (tmp_path / "mine.csv").write_text("Name,Type,Time,Atk,Health,Art\nImp,Unit,1,2,2,imp.png\n")
    (tmp_path / "imp.png").write_bytes(picture("red"))
    flags = ["--game", GAME, "--cards", tmp_path / "mine.csv", "--games", 12]
    decks = json.loads(run("selfplay", *flags, "--json").stdout)["decks"]
    assert [(deck["name"], deck["games"]) for deck in decks] == [
        ("mine", 6 + 2 * 6),
        *((name, 2) for name in pool(GAME).starter_decks),
    ]
    told = run("selfplay", *flags, "--jobs", 1, "--report", tmp_path / "r.html").stdout
    assert re.search(r"mine won \d of 6;", told) and "p1" not in told
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert page.count("</b> against <bdi>") == 3
    mine = load_pool(ruleset(GAME), [tmp_path / "mine.csv"]).starter_decks["mine"]
    assert page.count('<li class="row card') == len(mine)
    [row] = [each for each in page.split('<li class="row card') if '<img alt="" src="data:image/webp' in each]
    assert re.search(r'(?s)<bdi>Imp</bdi>.*class="stats">Unit · .*<details', row)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_one_deck_and_one_game_give_a_report_that_claims_nothing(game, tmp_path):
    deck = min((ruleset(game).folder / "starter" / "decks").iterdir())
    done = run("selfplay", "--game", game, "--deck", deck, "--games", 1, "--report", tmp_path / "r.html")
    assert (done.exit_code, "No card can be rated" in done.stdout) == (0, True), done.output
    assert "played itself" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_games_that_crash_are_named_in_the_report(tmp_path, monkeypatch):
    monkeypatch.setattr(ruleset(GAME).game, "answer", lambda *_: 1 / 0)
    done = run("selfplay", "--game", GAME, "--games", 2, "--report", tmp_path / "r.html")
    assert (done.exit_code, "No game finished" in done.stdout) == (1, True), done.output
    assert "game 1: the rules crashed" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_report_that_cannot_be_written_is_refused_before_any_game(tmp_path):
    (tmp_path / "cards.csv").write_text("kept")
    (tmp_path / "folder.html").mkdir()
    for name, words in [
        ("cards.csv", "such as cards.html"),
        ("cards.csv/r.html", "cannot be written"),
        ("folder.html", "cannot be written"),
    ]:
        done = run("selfplay", "--game", GAME, "--games", 10**6, "--report", tmp_path / name)
        assert (done.exit_code, words in done.stderr) == (2, True), done.output
    assert (tmp_path / "cards.csv").read_text() == "kept"


@pytest.mark.slow
@pytest.mark.parametrize("how", ["Ctrl-C", "the command is killed", "a worker is killed"])
def test_a_run_that_is_cut_short_leaves_no_process_and_the_old_report(how, tmp_path):
    (report := tmp_path / "r.html").write_text("old")
    flags = ["--game", GAME, "--games", "20000", "--jobs", "2", "--report", report, "--out", tmp_path / "out"]
    command = psutil.Popen(
        [*SELFPLAY, *flags],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell starts its background jobs with the signal ignored, and that is inherited.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while not (tmp_path / "out").exists():
            assert not psutil.wait_procs([command], timeout=0.02)[0]
        workers = command.children(recursive=True)
        if how == "Ctrl-C":
            os.killpg(command.pid, signal.SIGINT)
        else:
            (command if how == "the command is killed" else workers[-1]).kill()
        # The workers hold this pipe too, so it ends only when the last of them has.
        errors = command.communicate(timeout=60)[1]
    except BaseException:
        os.killpg(command.pid, signal.SIGKILL)
        raise
    assert (len(workers) >= 2, command.returncode != 0, "Traceback" in errors) == (True, True, False), errors
    assert ("Try fewer --jobs" in errors) == (how == "a worker is killed")
    stopped = re.search(r"Stopped after \d+ of 20,000 games. No report was written.", errors)
    assert bool(stopped) == (how == "Ctrl-C")
    assert errors.startswith("Bots are playing 20,000 games.")
    assert report.read_text() == "old"
