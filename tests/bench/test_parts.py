"""A tiny run of each part, with real servers and commands. No figure is held to a speed."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from contextlib import closing, nullcontext

import psutil
import pytest
from typer.testing import CliRunner

from bench import (
    crowd,
    full_store,
    heavy,
    live,
    long_match,
    rules,
    signed,
    spectators,
    tournament,
    tournament_audit,
)
from bench.__main__ import app
from bench.harness.processes import ROOT
from bench.harness.servers import already_serving, serving
from bench.harness.table import Table, Tally, starter_decks
from bench.report import holds
from faults.waiting import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")


def bench(*words):
    return CliRunner().invoke(app, list(map(str, words)))


@pytest.fixture(scope="module")
def server():
    with serving() as started:
        yield started


def test_a_table_plays_a_whole_match_and_begins_another(server):
    async def play(tally):
        with closing(Table(server, await starter_decks(server), tally, 1)) as table:
            while not tally.finished:
                await table.act()
            await table.end()

    asyncio.run(play(tally := Tally()))
    # Each of the two matches was created and joined twice.
    assert (tally.events, tally.streamed) == (len(tally.latencies) + 6, 2 * tally.events)


def test_live_runs_against_a_server_that_is_up(server, monkeypatch):
    monkeypatch.setattr(live, "serving", None)
    found = already_serving(server.port, server.token)
    section = live.measure(runs=1, seconds=0.2, warm_up=0, matches=2, only_ours=True, server=found)
    figures = section.medians(live.OURS)
    assert found.family.members() == server.family.members()
    assert figures["p99_ms"] >= figures["p50_ms"] > 0
    assert min(figures["redis_bytes_per_event"], figures["disk_bytes_per_event"]) > 100
    assert holds([section]) is None


def test_a_tournament_is_played_exported_and_verified(server, monkeypatch):
    monkeypatch.setattr(tournament, "serving", lambda workers: nullcontext(server))
    [[figures]] = tournament.measure(players=5, rounds=2).runs.values()
    [[audited]] = tournament_audit.measure(players=5, rounds=2).runs.values()
    assert audited["matches"] == 4 and min(figures["moves"], figures["round_s"], audited["audit_s"]) > 0


def test_signed_play_is_measured_beside_unsigned(server, monkeypatch):
    monkeypatch.setattr(signed, "serving", lambda workers: nullcontext(server))
    section = signed.measure(runs=1, seconds=0.2, warm_up=0, matches=2)
    [check] = section.checks
    assert check.measured == section.ratio("actions_per_s", signed.SIGNED, signed.UNSIGNED) > 0


def test_a_crowd_keeps_its_streams(server, monkeypatch):
    monkeypatch.setattr(crowd, "serving", lambda workers: nullcontext(server))
    figures = crowd.measure(matches=4, depth=5, pace=0.05, seconds=0.2).medians("Judgecall")
    assert figures["events_streamed"] == 2 * figures["events"] > 2 * 4 * 3
    assert figures["peak_mb"] >= figures["server_mb"] + figures["redis_mb"] > figures["redis_mb"] > 0


def test_our_stack_answers_with_no_rules():
    figures = live.without_rules(matches=2, warm_up=0, seconds=0.2, workers=None)
    assert min(figures["actions"], figures["redis_mb"], figures["server_mb"]) > 0


def test_a_small_audience_sees_every_event_through_a_note_and_a_rewind():
    section = spectators.measure(runs=1, spectators=5, events=40, moves=2, only_ours=True)
    figures = section.medians(spectators.OURS)
    assert (figures["moves"], figures["refused"], figures["missed"]) == (7, 0, 0)


def test_each_kind_of_heavy_work_is_done_beside_the_moves():
    figures = heavy.measure(runs=1, seconds=0.1, events=30).medians(heavy.BURDENED)
    assert min(figures[kind] for kind in ("moves", "replay", "chain", "export", "why", "archive")) > 0


def test_rules_runs_the_real_commands():
    section = rules.measure(runs=1, seconds=0.02, only_ours=True, games=["kaijudo"], starts=1)
    figures = section.medians("kaijudo")
    assert figures["verify_per_s"] > 0 < figures["selfplay_per_s"]
    assert [check.what for check in section.checks] == ["`verify` on one match over importing Flask"]


def test_long_matches_have_their_lengths_and_verify():
    section = long_match.measure(runs=1, sizes=(30, 60), repeats=1)
    assert [section.medians(column)["events"] for column in section.runs] == [30, 60]
    assert [check.bound for check in section.checks if check.measured > 0] == [1.5, 1.5, 2, 2, 2, 12]


def test_two_stores_are_filled_and_compared():
    section = full_store.measure(runs=1, sizes=(2, 6), times=10)
    assert list(section.runs) == ["2 finished", "6 finished"]
    assert [check.bound for check in section.checks if check.measured > 0] == [1.2] * 5


def test_a_refused_run_exits_with_1_and_says_why(server, tmp_path):
    url = f"http://127.0.0.1:{server.port}"
    ran = bench("live", "--only-ours", "--server", url, "--token", "wrong", "--json", tmp_path / "j")
    saved = json.loads((tmp_path / "j").read_text())
    assert (ran.exit_code, ran.stdout.splitlines()[-1]) == (1, "live: **could not be measured**.")
    assert "401" in saved["parts"]["live"]["failure"]
    assert saved["machine"]["python"].startswith("3.")


@pytest.mark.parametrize(
    "words",
    [
        ["nothing"],
        ["live", "--runs", "0"],
        ["live", "--server", "ftp://127.0.0.1:1", "--token", "t"],
        ["crowd", "--server", "http://127.0.0.1:1", "--token", "t"],
    ],
)
def test_wrong_usage_exits_with_2(words):
    assert bench(*words).exit_code == 2


def test_ctrl_c_leaves_no_process_and_no_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("t")
    command = [sys.executable, "-m", "bench", "live", "--only-ours"]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env={**os.environ, "TMPDIR": str(folder)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        try:
            until(
                lambda: any("serving at" in out.read_text() for out in folder.glob("*/data/../stdout")), "it"
            )
            started = psutil.Process(running.pid).children(recursive=True)
        finally:
            running.send_signal(signal.SIGINT)
    until(lambda: not any(map(is_alive, started)), "the server's processes to end")
    assert (running.returncode, len(started) >= 2, list(folder.iterdir())) == (130, True, [])


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
