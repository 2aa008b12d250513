"""Plays a series on one core or several, and gives the same results in the same order either way."""

import json
import os
import signal
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from domain.match.match import Match
from domain.table.seats import JUDGE, SEATS
from replay.balance.observing import Observation, observe
from replay.selfplay import Series, signer_for

_BATCH = 8
"""Matches that a process plays between two messages."""


class WorkerLostError(Exception):
    """One of the processes was ended from outside."""


class Played(NamedTuple):
    number: int
    decks: Mapping[str, str]
    """Each seat's, by name."""
    first: str | None
    winner: str | None
    actions: int
    trouble: str | None
    """Why it did not finish."""
    observed: Observation | None


Files = dict[str, bytes]
"""By the ending of their names."""


@dataclass(frozen=True)
class Task:
    series: Series
    observed: bool = False
    saved: bool = False
    receipts: bool = False

    def __call__(self, number: int) -> tuple[Played, Files]:
        match, trouble = self.series.play(number)
        result = match.state.result
        played = Played(
            number,
            dict(zip(SEATS, self.series.pairing(number), strict=True)),
            match.state.first,
            result.winner if result else None,
            sum(record.header.kind == "acted" for record in match.records),
            trouble,
            observe(match) if self.observed and trouble is None else None,
        )
        return played, self._files(match) if self.saved else {}

    def _files(self, match: Match) -> Files:
        from replay.export import export

        signer = signer_for(self.series.seed)
        files = {".match": export(match, JUDGE, signer)}
        for seat in SEATS if self.receipts else ():
            own = (signer.receipt(r, match.state) for r in match.records if r.header.actor == seat)
            files[f".{seat}.jsonl"] = "".join(json.dumps(each) + "\n" for each in own).encode()
        return files


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def results(task: Task, count: int, jobs: int) -> Generator[tuple[Played, Files]]:
    """Close it, so that the processes end at once if it is not read to its end."""
    numbers, jobs = range(1, count + 1), min(jobs, -(-count // _BATCH))
    if jobs == 1:
        yield from map(task, numbers)
        return
    # These take longer to import than a short run takes to play.
    from multiprocessing import Pipe, Process
    from multiprocessing.connection import wait

    # Not a pool: its workers share one pipe, and one that is killed in mid-message hangs the reader for good.
    batches = [numbers[at : at + _BATCH] for at in range(0, count, _BATCH)]
    workers: list[Process] = []
    owed: dict[Any, list[range]] = {}
    arrived: dict[range, list[tuple[Played, Files]]] = {}
    try:
        for job in range(jobs):
            reader, writer = Pipe(duplex=False)
            with writer:
                worker = Process(target=_work, args=(task, batches[job::jobs], writer.send), daemon=True)
                worker.start()
            workers.append(worker)
            owed[reader] = batches[job::jobs][::-1]
        for batch in batches:
            while batch not in arrived:
                for ready in wait([reader for reader in owed if owed[reader]]):
                    arrived[owed[ready].pop()] = _received(ready)
            yield from arrived.pop(batch)
    finally:
        # A worker may be deep in a match that never ends, so it is not left to finish.
        for worker in workers:
            worker.kill()
            worker.join()
        for reader in owed:
            reader.close()


def _received(reader: Any) -> list[tuple[Played, Files]]:
    try:
        return list(reader.recv())
    except (EOFError, OSError):
        raise WorkerLostError from None


def _work(task: Task, batches: Sequence[range], send: Callable[[object], None]) -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if (parent := parent_process()) is not None:
            parent.join()
            os._exit(1)

    # Ctrl-C reaches the whole group of processes, and it is for the parent to end them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
    for batch in batches:
        send(list(map(task, batch)))
