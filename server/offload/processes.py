"""Runs a worker's heavy work in other processes, with a bounded queue and a limit on time.

`concurrent.futures` cannot end one job, breaks for good when a process dies, and outlives `kill -9`.
"""

import io
import os
import pickle
import signal
import socket
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import gevent
import gevent.socket
from gevent.lock import Semaphore

from server.diagnostics.logs import log
from server.offload import child
from server.offload.turnstile import give_way

Result = TypeVar("Result")

QUICK, BULK, STAFF = LANES = ("quick", "bulk", "staff")
"""Each has one process and one queue. QUICK is for questions, BULK for whole matches that anyone may ask
for, and STAFF for what the event is waiting on, which no crowd can then hold up."""
MOST_QUEUED = 32
LONGEST_WAIT = 20
"""Seconds in a queue."""
LONGEST_JOB = 60
"""Seconds, unless the caller names another limit."""
RETRY_AFTER = 5
_IDLE = 300
"""Seconds after which a process with no work is ended, to give its memory back."""
_PIECE = 2**17
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class OffloadError(Exception):
    """The work was not done, and may be asked for again. The message is for the client."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


class _Process(io.RawIOBase):
    """Read as a file, it gives the outcomes of its jobs."""

    def __init__(self, modules: Sequence[str]) -> None:
        self._socket, theirs = gevent.socket.socketpair()
        with theirs:
            # Not a fork, which would stall a large worker, and hold its clients' connections open.
            self.pid = os.posix_spawn(
                sys.executable,
                [sys.executable, "-P", "-m", child.__name__, *modules],
                {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                file_actions=[(os.POSIX_SPAWN_DUP2, theirs.fileno(), 0)],
                # Ctrl-C signals the whole group, but the worker first finishes its requests.
                setsigmask=_STOP_SIGNALS,
            )

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        give_way()
        return int(self._socket.recv_into(buffer, min(len(buffer), _PIECE)))

    def send(self, job: bytes) -> None:
        self._socket.sendall(len(job).to_bytes(child.LENGTH_BYTES) + job)

    def is_alive(self) -> bool:
        with suppress(ChildProcessError):
            return os.waitpid(self.pid, os.WNOHANG)[0] == 0
        return False

    def end(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
        if self.is_alive():
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
            gevent.spawn(self._reap)

    def _reap(self) -> None:
        while self.is_alive():
            gevent.sleep(0.1)


class _Lane:
    def __init__(self, modules: Sequence[str]) -> None:
        self._modules = modules
        self._turn = Semaphore()
        self._jobs = 0
        self._outcomes: io.BufferedReader[_Process] | None = None
        self._idle = gevent.get_hub().loop.timer(_IDLE, ref=False)

    def run(self, job: bytes, seconds: float) -> Any:
        self._jobs += 1
        try:
            if self._jobs > 1 + MOST_QUEUED or not self._turn.acquire(timeout=LONGEST_WAIT):
                raise OffloadError("overloaded", "The server has too much heavy work queued. Ask again.")
            self._idle.stop()
            try:
                return self._exchange(job, seconds)
            finally:
                # A timer that is started again keeps only the time that it had left, so we make a new one.
                self._idle.close()
                self._idle = gevent.get_hub().loop.timer(_IDLE, ref=False)
                self._idle.start(self.end, update=True)
                self._turn.release()
        finally:
            self._jobs -= 1

    def _exchange(self, job: bytes, seconds: float) -> Any:
        if self._outcomes is not None and not self._outcomes.raw.is_alive():
            log.warning("process %d for heavy work has died, and is replaced", self._outcomes.raw.pid)
            self.end()
        too_long = OffloadError("too_slow", f"That took more than the limit of {seconds:g} seconds.")
        try:
            with gevent.Timeout(seconds, too_long):
                self._outcomes = self._outcomes or io.BufferedReader(_Process(self._modules))
                self._outcomes.raw.send(job)
                return pickle.load(self._outcomes)
        except BaseException as error:
            # Whatever went wrong, the process may yet send this job's outcome, which the next must not get.
            self.end()
            if error is too_long:
                log.warning("heavy work was stopped after %g seconds. Is the host short of CPU?", seconds)
            elif isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                log.warning("heavy work lost its process, which is replaced. Is the host short of memory?")
                raise OffloadError("work_lost", "The process that did this work died. Ask again.") from None
            raise

    def end(self) -> None:
        outcomes, self._outcomes = self._outcomes, None
        if outcomes is not None:
            outcomes.raw.end()


class Offload:
    def __init__(self, modules: Mapping[str, Sequence[str]] | None = None) -> None:
        """`modules` are what most jobs need, by lane. A lane's process is started by its first job."""
        self._lanes = {lane: _Lane((modules or {}).get(lane, ())) for lane in LANES}

    def run(
        self, function: Callable[..., Result], *arguments: Any, lane: str, seconds: float = LONGEST_JOB
    ) -> Result:
        """Gives `function(*arguments)`, or raises what it raised. All of these must be fit for pickle.

        Only the calling greenlet waits, so it must hold no match's lock.
        """
        job = pickle.dumps((function, arguments))
        result: Result
        result, raised = self._lanes[lane].run(job, seconds)
        if raised is None:
            return result
        kind, said, attributes = raised
        error = kind.__new__(kind)
        error.args = said
        vars(error).update(attributes)
        raise error

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.end()
