"""The short form of `make faults`, with real servers and real Redis."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from faults.__main__ import app
from faults.kinds import KINDS, STORES
from faults.report import as_markdown
from faults.rig.server import is_alive
from faults.run import run
from faults.waiting import until

ROOT = Path(__file__).resolve().parents[2]
SHORT = {
    "embedded": ["kill-server", "kill-redis", "kill-offload"],
    "single": ["kill-worker", "cut-reply", "cut-append", "fill-memory"],
    "sentinel": ["fail-over", "kill-primary", "cut-replicas", "kill-sentinel"],
    "cluster": ["cut-append", "kill-replica", "freeze-primary", "freeze-replicas", "migrate-slot"],
}
"""A fault takes seconds, so the stores share the kinds out."""


def test_the_short_form_has_every_kind():
    assert {kind for kinds in SHORT.values() for kind in kinds} == set(KINDS)


@pytest.mark.parametrize("store", STORES)
def test_nothing_is_lost_to_one_fault_of_each_kind(store, tmp_path):
    kinds = SHORT[store]
    outcome = run(store, kinds, len(kinds), 1, tmp_path / store, turns=2, crowd=2, pace=0.1)
    assert outcome.findings == [], f"{as_markdown([outcome])}\nThe logs are in {tmp_path}"
    assert {kind: tally.faults for kind, tally in outcome.tallies.items()} == dict.fromkeys(kinds, 1)
    assert outcome.checked["matches"] > outcome.checked["whole"] >= 4
    assert outcome.checked["receipts"] > outcome.checked["acknowledged"]
    assert outcome.checked["streamed"] > 3 * outcome.checked["events"]
    assert outcome.checked["tournaments"] and outcome.checked["rewinds"] and outcome.checked["archivings"]


def test_a_redis_that_is_set_to_lose_data_is_caught_and_its_logs_are_kept(tmp_path):
    command = [
        sys.executable,
        "-m",
        "faults",
        "--control",
        "--store=single",
        "--count=1",
        "--crowd=0",
        f"--json={tmp_path / 'run.json'}",
    ]
    done = subprocess.run(
        command, cwd=ROOT, env={**os.environ, "TMPDIR": str(tmp_path)}, capture_output=True, text=True
    )
    [outcome] = json.loads((tmp_path / "run.json").read_text())
    [kept] = tmp_path.glob("judgecall-faults-*")
    assert done.returncode == 1
    assert "lost" in {finding["kind"] for finding in outcome["findings"]}
    assert "single, `lost`" in done.stdout
    assert str(kept) in done.stderr
    assert "could lose moves" in (kept / "single" / "server-1.log").read_text()


def test_ctrl_c_leaves_no_process_behind(tmp_path):
    command = [sys.executable, "-m", "faults", "--store=single", "--only=cut-reply"]
    with psutil.Popen(
        command,
        cwd=ROOT,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background has Ctrl-C ignored, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert b"1/175" in process.stderr.readline()
            started = process.children(recursive=True)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        assert process.wait(120) == 128 + signal.SIGINT
    assert len(started) >= 7
    until(lambda: not any(map(is_alive, started)), "its processes to end")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--store postgres", "'postgres'"),
        ("--only flood", "'flood'"),
        ("--store single --only fail-over", "applies"),
        ("--store embedded --control", "cannot be set"),
        ("--count 0", "--count"),
        ("--json no/such/run.json", "folder"),
    ],
)
def test_wrong_usage_names_its_cause(arguments, cause):
    done = CliRunner().invoke(app, arguments.split())
    assert (done.exit_code, cause in done.output) == (2, True)
