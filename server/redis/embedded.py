"""The Redis that the server runs for itself, in its data folder, on a unix socket."""

import fcntl
import os
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from redis import RedisError

from server.diagnostics.failures import Failure
from server.diagnostics.logs import log
from server.diagnostics.start_errors import StartError
from server.redis.batched_connection import TIMEOUT
from server.redis.client import DURABLE
from server.redis.location import read_url
from server.redis.postmortem import LOG, check_disk, last_complaints, why_stopped
from server.redis.program import redis_program
from server.redis.topology import execute

_SOCKET = "redis.sock"
_LONGEST_SOCKET_PATH = 100
_STEADY = 10
"""Seconds that a Redis must run before its next stop is news."""
_SETTINGS = {
    **DURABLE,
    "port": "0",
    "unixsocket": _SOCKET,
    "unixsocketperm": "600",
    "pidfile": "redis.pid",
    "save": "",
    # Plain commands load in Redis and in Valkey alike. Their snapshot formats have parted ways.
    "aof-use-rdb-preamble": "no",
}


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """A terminal signals the whole process group, but Redis must outlast the requests in hand."""
    # Blocked, not ignored: Redis installs a handler of its own, but inherits the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _environment() -> dict[str, str]:
    """Redis does not start with a locale that is not installed, and has no use for our secrets."""
    return {**{name: value for name, value in os.environ.items() if "JUDGECALL" not in name}, "LC_ALL": "C"}


class EmbeddedRedis:
    """Two locks guard the folder: the server holds one, and Redis, which may outlive it, the other."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._folder = data / "redis"
        self._process: subprocess.Popen[bytes] | None = None
        self._claim: IO[str] | None = None
        self._started = 0.0
        self._told: Failure | None = None
        self.url = f"unix://{quote(os.fsencode(self._folder / _SOCKET))}"

    def start(self) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._claim_folder()
        self._program = redis_program()
        if failure := check_disk(self._folder):
            raise StartError(str(failure))
        if len(os.fsencode(self._folder / _SOCKET)) > _LONGEST_SOCKET_PATH:
            # The system limits the length of a socket's path, but allows a relative one.
            os.chdir(self._folder)
            self.url = f"unix://?path={_SOCKET}"
        if not self._spawned():
            self._replace_orphan()
        self._await_answer()
        if "AOF" in (complaints := last_complaints(self._folder)):
            log.warning("the embedded Redis found its file cut short: %s", complaints)

    def why_stopped(self) -> Failure:
        return why_stopped(self._folder, self._program)

    def revive(self) -> None:
        """Starts Redis again if it has died, at most once a second. Does not wait for it."""
        if self._process is None or time.monotonic() < self._started + 1:
            return
        if self._process.poll() is None:
            if time.monotonic() > self._started + _STEADY:
                self._told = None
            return
        failure = self.why_stopped()
        if is_news := failure != self._told:
            log.error("%s", failure)
        self._told = failure
        try:
            if not check_disk(self._folder) and self._spawned() and is_news:
                log.warning("the embedded Redis had stopped, and is started again")
        except OSError as error:
            log.error("the embedded Redis has stopped, and cannot be started: %s", error)

    def stop(self) -> None:
        if self._process is not None:
            self._process.terminate()
            try:
                self._process.wait(10)
            except subprocess.TimeoutExpired:
                # Safe: all that it acknowledged is on disk.
                self._process.kill()
                self._process.wait()
            self._process = None
        if self._claim is not None:
            self._claim.close()

    def _claim_folder(self) -> None:
        self._claim = (self._folder / "server.lock").open("a")
        try:
            # Unlike flock, this lock does not pass to the workers, so it ends with the server itself.
            fcntl.lockf(self._claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise StartError(
                f"The data folder {self._data} is in use by another judgecall server. "
                "Stop that one, or name another folder with --data."
            ) from None

    def _spawned(self) -> bool:
        """False while another Redis has the files: two that append to one log would ruin it."""
        with (self._folder / "redis.lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
            self._started = time.monotonic()
            settings = [word for name, value in _SETTINGS.items() for word in (f"--{name}", value)]
            with (self._folder / LOG).open("ab") as output, _sigint_blocked():
                self._process = subprocess.Popen(
                    [self._program, *settings],
                    cwd=self._folder,
                    env=_environment(),
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[lock.fileno()],
                    umask=0o077,
                    # Python ignores SIGXFSZ. With that kept, Redis lives to log a file that may not grow.
                    restore_signals=False,
                )
        return True

    def _replace_orphan(self) -> None:
        log.warning("stopping the Redis that a killed server left in %s", self._folder)
        deadline = time.monotonic() + 30
        while not self._spawned():
            if time.monotonic() > deadline:
                raise StartError(
                    f"An earlier Redis still holds {self._folder} and does not stop. "
                    "End it (its process id is in redis.pid there), and start again."
                )
            self._accepts("SHUTDOWN")
            time.sleep(0.05)

    def _await_answer(self) -> None:
        assert self._process is not None
        while self._process.poll() is None:
            if self._accepts("PING"):
                return
            time.sleep(0.02)
        failure = self.why_stopped()
        raise StartError(f"The embedded Redis did not start. {failure}")

    def _accepts(self, command: str) -> bool:
        location = read_url(self.url)
        with suppress(RedisError):
            return bool(execute(location.dial(location.seeds[0], TIMEOUT), command))
        return False
