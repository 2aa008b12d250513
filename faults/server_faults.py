"""Faults of the servers, and of the way to them. Each mends what it broke, and says whether it struck."""

import json
from contextlib import closing
from http.client import HTTPResponse
from random import Random
from typing import Any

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
    with stage.in_flight(luck, lambda held: held.server.kill) as held:
        struck = not held.exchange.is_answered(RESUMES_WITHIN)
    # The other server must carry all the play by itself.
    stage.play.await_moves()
    held.server.spawn()
    held.server.await_workers()
    return struck


def cut_reply(stage: Stage, luck: Random) -> bool:
    """The receipt that the client never got is recorded too, so that its retry's is held to it."""
    with stage.held() as held:
        held.exchange.send()
        if not held.exchange.is_answered(RESUMES_WITHIN):
            return False
        with closing(HTTPResponse(held.exchange.cut())) as reply:
            reply.begin()
            if reply.status != 200:
                return False
            held.sent.receipts.append(json.load(reply)["receipt"])
    return True
