"""Heavy work runs elsewhere, within its limits, in processes that are replaced and never left behind."""

import operator
import os
import signal
import subprocess
import sys
import time

import gevent
import psutil
import pytest

from domain.match.refusal import IllegalError
from domain.match.terms import settle_clock
from server.offload.processes import BULK, QUICK, STAFF, Offload, OffloadError
from server.offload.turnstile import paced
from tests.server.hosting import eventually


@pytest.fixture
def offload():
    yield (offload := Offload())
    offload.close()


def ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def code_of(run):
    with pytest.raises(OffloadError) as raised:
        run()
    return raised.value.code


def test_a_job_runs_in_one_other_process_at_a_lower_priority_and_its_result_or_refusal_comes_back(offload):
    assert offload.run(os.getpid, lane=QUICK) == offload.run(os.getpid, lane=QUICK) != os.getpid()
    assert offload.run(os.nice, 0, lane=QUICK) == min(19, os.nice(0) + 10)
    assert offload.run(operator.mul, b"ab", 2**20, lane=QUICK) == b"ab" * 2**20
    with pytest.raises(IllegalError, match="clock's seconds") as refused:
        offload.run(settle_clock, {"seconds": 0}, lane=QUICK)
    assert refused.value.code == "illegal_options"


def test_a_job_past_its_limit_is_stopped_with_its_process(offload):
    pid = offload.run(os.getpid, lane=BULK)
    assert code_of(lambda: offload.run(time.sleep, 600, lane=BULK, seconds=0.05)) == "too_slow"
    eventually(lambda: ended(pid))
    assert offload.run(abs, -1, lane=BULK) == 1


def test_a_process_that_dies_is_replaced_and_only_its_own_job_is_lost(offload, caplog):
    os.kill(idle := offload.run(os.getpid, lane=BULK), signal.SIGKILL)
    eventually(lambda: ended(idle) and psutil.Process(idle).num_threads() == 1)
    busy = offload.run(os.getpid, lane=BULK)
    assert busy != idle
    lost = gevent.spawn(code_of, lambda: offload.run(os.kill, busy, signal.SIGKILL, lane=BULK))
    queued = gevent.spawn(offload.run, abs, -1, lane=BULK)
    assert (lost.get(), queued.get()) == ("work_lost", 1)
    assert f"process {idle} for heavy work has died" in caplog.text and "work lost its process" in caplog.text


def test_a_process_ends_only_when_it_has_been_idle_for_the_whole_time(offload, monkeypatch):
    pid = offload.run(os.getpid, lane=BULK)
    monkeypatch.setattr("server.offload.processes._IDLE", 0.2)
    assert offload.run(os.getpid, lane=BULK) == pid
    began = time.monotonic()
    offload.run(time.sleep, 0.3, lane=BULK)
    while not ended(pid):
        assert time.monotonic() < began + 60
        gevent.sleep(0.01)
    assert time.monotonic() - began > 0.45
    assert offload.run(os.getpid, lane=BULK) != pid


def test_a_full_queue_refuses_at_once_and_holds_up_no_other_lane(offload, monkeypatch):
    monkeypatch.setattr("server.offload.processes.MOST_QUEUED", 2)
    jobs = [gevent.spawn(offload.run, time.sleep, 600, lane=BULK) for _ in range(3)]
    gevent.sleep(0)
    monkeypatch.setattr("server.offload.processes.LONGEST_WAIT", 600)
    assert code_of(lambda: offload.run(abs, -1, lane=BULK)) == "overloaded"
    assert offload.run(abs, -1, lane=STAFF) == 1
    jobs.pop().kill()
    monkeypatch.setattr("server.offload.processes.LONGEST_WAIT", 0.01)
    assert code_of(lambda: offload.run(abs, -1, lane=BULK)) == "overloaded"
    gevent.killall(jobs[::-1])
    assert offload.run(abs, -2, lane=BULK) == 2


def test_a_busy_process_ends_when_its_worker_is_killed():
    endless = "import os; print(os.getpid(), flush=True)\nwhile True: pass"
    program = f"from server.offload.processes import *; Offload().run(exec, {endless!r}, lane=BULK)"
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as worker:
        pid = int(worker.stdout.readline())
        worker.kill()
    eventually(lambda: ended(pid))


def test_a_paced_loop_lets_a_socket_be_served_before_it_ends():
    ours, theirs = gevent.socket.socketpair()
    with ours, theirs:
        served = gevent.spawn(ours.recv, 1)
        gevent.sleep(0)
        theirs.send(b"m")
        assert any(served.ready() for _ in paced(range(10**7)))


def test_those_who_go_first_take_turns_and_all_go_before_a_reader(monkeypatch):
    monkeypatch.setattr("server.offload.turnstile._SHARE", 0)
    steps = []

    def work(name, first):
        for _ in paced(range(4), first=first):
            steps.append(name)
            # It uses up the slice.
            time.sleep(0.02)

    gevent.joinall([gevent.spawn(work, name, name != "r") for name in "rabc"], raise_error=True)
    firsts = "".join(steps).replace("r", "")
    assert firsts == "abc" * 4
    assert "r" not in "".join(steps).strip("r")
