"""Asks for replays, exports, whys and archives without a pause. It prints each one's name and status."""

import json
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial
from itertools import cycle

import httpx

from bench.harness.wire import HOST


def _burden(port: int, admin: str, judge: str, long: str, finished: str, chain: str, whys: list[str]) -> None:
    client = httpx.Client(base_url=f"http://{HOST}:{port}", timeout=400, trust_env=False)

    def send(name: str, method: str, path: str, token: str, **body: str) -> None:
        headers = {"Authorization": f"Bearer {token}"}
        with client.stream(method, path, headers=headers, json=body if method == "POST" else None) as reply:
            for _ in reply.iter_raw():
                pass
        sys.stdout.write(f"{name} {reply.status_code}\n")
        sys.stdout.flush()
        if reply.status_code == 503:
            time.sleep(0.2)
        else:
            reply.raise_for_status()

    def read(name: str, match: str, rest: str) -> None:
        # A new event each time, so that the server cannot answer with a reply that it made before.
        send("note", "POST", f"{match}/rulings", judge, kind="note", reason="Again.")
        send(name, "GET", match + rest, judge)

    def archive() -> None:
        send("archive", "POST", f"{finished}/archive", admin)
        send("restore", "POST", f"{finished}/restore", admin)

    def keep(work: Callable[[], None]) -> None:
        while True:
            work()

    questions = cycle(whys)
    works: list[Callable[[], None]] = [
        partial(read, "replay", long, "/replay"),
        partial(read, "export", long, "/export"),
        partial(read, "chain", chain, "/replay"),
        lambda: read("why", long, next(questions)),
        archive,
    ]
    threads = ThreadPoolExecutor(len(works))
    failed, _ = wait([threads.submit(keep, work) for work in works], return_when=FIRST_EXCEPTION)
    print(failed.pop().exception(), file=sys.stderr, flush=True)
    os._exit(1)


if __name__ == "__main__":
    # It stands for other machines, so it must not take the cores from the server or the players.
    os.nice(10)
    _burden(**json.loads(os.environ["BURDEN"]))
