"""Faults of the servers, and of the way to them. Each mends what it broke, and says whether it struck."""

import json
import signal
import time
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPResponse
from random import Random
from typing import Any

import psutil

from faults.rig.server import is_alive
from faults.stage import Held, Stage
from faults.waiting import RESUMES_WITHIN, until


def kill_worker(stage: Stage, luck: Random) -> bool:
    workers = []

    def aim(held: Held) -> Any:
        workers.append(held.server.worker_with(held.exchange.from_port))
        return workers[-1].kill

    with stage.in_flight(luck, aim) as held:
        struck = not held.exchange.is_answered(RESUMES_WITHIN)
    until(lambda: not is_alive(workers[-1]), "a worker to die")
    held.server.await_workers()
    return struck


def kill_server(stage: Stage, luck: Random) -> bool:
    """Half the time only its first process, which leaves an embedded Redis behind."""
    alone = luck.random() < 0.5
    with stage.in_flight(luck, lambda held: partial(held.server.kill, alone=alone)) as held:
        struck = not held.exchange.is_answered(RESUMES_WITHIN)
    if len(stage.servers) > 1:
        # The other server must carry all the play by itself.
        stage.play.await_moves()
    held.server.spawn()
    held.server.await_workers()
    return struck


def kill_offload(stage: Stage, luck: Random) -> bool:
    """The processes that do a worker's heavy work, while one of them archives a match."""
    with stage.held("archive") as held, suppress(psutil.NoSuchProcess):
        worker = held.server.worker_with(held.exchange.from_port)
        # Frozen until it has the job, which would otherwise be done before a signal came.
        _signal(worker.children(), signal.SIGSTOP)
        held.exchange.send()
        time.sleep(0.3)
        _signal(worker.children(), signal.SIGCONT)
        time.sleep(luck.uniform(0, 0.01))

        def is_ended() -> bool:
            """If the job had not reached a process yet, it goes to a new one, which is killed in turn."""
            _signal(worker.children(), signal.SIGKILL)
            return held.exchange.ends_within(0.5)

        until(is_ended, "the reply to a job whose process was killed", RESUMES_WITHIN)
        return b"work_lost" in held.exchange.peek()
    return False


def _signal(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def cut_reply(stage: Stage, luck: Random) -> bool:
    """The receipt that the client never got is recorded too, so that its retry's is held to it."""
    with stage.held("joined", "acted", "ruled", "conceded", "signed_up", "paired", "entered") as held:
        held.exchange.send()
        if not held.exchange.is_answered(RESUMES_WITHIN):
            return False
        with closing(HTTPResponse(held.exchange.cut())) as reply:
            reply.begin()
            if reply.status >= 300:
                return False
            held.sent.receipts.append(json.load(reply)["receipt"])
    return True
