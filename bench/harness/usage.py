"""What a server's processes use: CPU time, memory, and room in Redis."""

import ctypes
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from redis import Redis

from bench.harness.failure import BenchError

MB = 2**20


class Use(NamedTuple):
    workers: float
    """All that is not Redis, so the arbiter too."""
    redis: float

    def since(self, earlier: "Use") -> "Use":
        return Use(self.workers - earlier.workers, self.redis - earlier.redis)


class Stored(NamedTuple):
    memory: int
    disk: int


def _is_redis(process: psutil.Process) -> bool:
    try:
        return bool(process.name().startswith(("redis", "valkey")))
    except psutil.NoSuchProcess:
        return False


def socket_of(redis: int) -> str:
    """By its process id, since the folder's own path may be too long for a socket."""
    return f"/proc/{redis}/cwd/redis.sock"


class Family:
    """Some processes and all their descendants, one of which is a Redis."""

    def __init__(self, pids: Sequence[int]) -> None:
        self._roots = [psutil.Process(pid) for pid in pids]

    def members(self) -> list[psutil.Process]:
        try:
            return [each for root in self._roots for each in (root, *root.children(recursive=True))]
        except psutil.NoSuchProcess:
            raise BenchError("The server has stopped.") from None

    def cpu(self) -> Use:
        """Seconds, user and system, with those of children that have ended, such as a rewrite of the log."""
        return self._sum(lambda process: sum(process.cpu_times()[:4]))

    def cpu_clock(self) -> Callable[[], float]:
        """Reads the present members' CPU seconds. `cpu` counts hundredths, too coarse for a few requests."""
        clocks = []
        for process in self.members():
            clock = ctypes.c_int()
            if ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock)) == 0:
                clocks.append(clock.value)

        def read() -> float:
            try:
                return sum(map(time.clock_gettime, clocks))
            except OSError:
                raise BenchError("A process of the server ended while it was being timed.") from None

        return read

    def memory(self) -> Use:
        """Resident bytes. A page that two processes share counts twice."""
        return self._sum(lambda process: process.memory_info().rss)

    def peak_memory(self) -> Use:
        """The sum of each process's own peak, which the kernel keeps."""

        def peak(process: psutil.Process) -> float:
            found = re.search(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
            return int(found[1]) * 1024 if found else 0

        return self._sum(peak)

    def _sum(self, of: Callable[[psutil.Process], float]) -> Use:
        sums = [0.0, 0.0]
        for process in self.members():
            with suppress(psutil.NoSuchProcess, FileNotFoundError, ProcessLookupError):
                sums[_is_redis(process)] += of(process)
        return Use(*sums)

    def has_redis(self) -> bool:
        return any(map(_is_redis, self.members()))

    def is_rewriting(self) -> bool:
        """Redis forks to rewrite its log."""
        return sum(map(_is_redis, self.members())) > 1

    def stored(self) -> Stored:
        """Bytes of all keys, indexes and evidence too, and of the append-only file."""
        with Redis(unix_socket_path=socket_of(next(filter(_is_redis, self.members())).pid)) as redis:
            sizes = redis.pipeline(transaction=False)
            for key in set(redis.scan_iter(count=1000)):
                sizes.memory_usage(key, samples=0)
            persistence: Any = redis.info("persistence")
            return Stored(sum(size or 0 for size in sizes.execute()), persistence["aof_current_size"])
