"""Programs and folders that do not outlive the benchmark."""

import ctypes
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

from bench.harness.failure import BenchError

ROOT = Path(__file__).resolve().parents[2]
JUDGECALL = Path(sys.executable).with_name("judgecall")
TIMEOUT = 120
"""Seconds. It only turns a hang into a failure."""
_STOPS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None)

T = TypeVar("T")
Words = Sequence[str | Path | int | float]


@contextmanager
def _undisturbed() -> Iterator[None]:
    """A Ctrl-C waits until this is done."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def scratch() -> Iterator[Path]:
    folder = tempfile.TemporaryDirectory(prefix="judgecall-bench-")
    try:
        yield Path(folder.name)
    finally:
        with _undisturbed():
            folder.cleanup()


class Program(NamedTuple):
    name: str
    process: subprocess.Popen[bytes]
    folder: Path

    def output(self, of: str = "stdout") -> str:
        return (self.folder / of).read_text(errors="replace")

    def failure(self, how: str) -> BenchError:
        last_words = (self.output("stderr") or self.output()).strip().splitlines()[-5:]
        return BenchError(f"{self.name} {how}. It last said: {' | '.join(last_words)[-800:] or 'nothing'}")

    def until(self, ready: Callable[[], T | None]) -> T:
        deadline = time.monotonic() + TIMEOUT
        while not (value := ready()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise self.failure("did not start")
            time.sleep(0.02)
        return value


@contextmanager
def running(
    name: str,
    command: Words,
    *,
    cwd: Path | None = None,
    core: int | None = None,
    env: Mapping[str, str] | None = None,
    pass_fds: Sequence[int] = (),
) -> Iterator[Program]:
    """In a process group and a temporary folder of its own, so that all that it makes can be removed."""

    def prepare() -> None:
        # For when the benchmark is killed, and can stop nothing.
        _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
        if core is not None:
            os.sched_setaffinity(0, {core})

    # The caller's own settings would replace the defaults, or lead to a Redis that is not the benchmark's.
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("JUDGECALL_", "REDIS_"))}
    with scratch() as folder, (folder / "stdout").open("wb") as out, (folder / "stderr").open("wb") as err:
        try:
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=cwd or folder,
                env={**inherited, "TMPDIR": str(folder), **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                pass_fds=pass_fds,
                start_new_session=True,
                preexec_fn=prepare,
            )
        except OSError as error:
            raise BenchError(f"{name} needs {command[0]}, which cannot be run: {error.strerror}.") from None
        try:
            yield Program(name, process, folder)
        finally:
            with _undisturbed():
                _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Both its process group, which has the orphans, and its descendants, which may have left the group."""
    descendants = psutil.Process(process.pid).children(recursive=True) if process.returncode is None else []
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    for each in descendants:
        with suppress(psutil.NoSuchProcess):
            each.kill()
    process.wait()


class Ran(NamedTuple):
    output: str
    seconds: float
    """From its start to its exit."""


def run(
    name: str, command: Words, *, cwd: Path | None = None, core: int | None = None, seconds: float = 0
) -> Ran:
    """Runs a program to its end, which must be a success. `seconds` is how long it is meant to take."""
    with running(name, command, cwd=cwd, core=core) as program:
        started = time.perf_counter()
        if not _ends(program.process, seconds + TIMEOUT):
            raise program.failure("did not end")
        took = time.perf_counter() - started
        if status := program.process.wait():
            raise program.failure(f"exited with {status}")
        return Ran(program.output(), took)


def _ends(process: subprocess.Popen[bytes], seconds: float) -> bool:
    """`Popen.wait` with a timeout polls, and would round a short run up by as much as 50 ms."""
    handle = os.pidfd_open(process.pid)
    try:
        return bool(select.select([handle], [], [], seconds)[0])
    finally:
        os.close(handle)
