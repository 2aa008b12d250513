"""One real Redis process, which can be killed, frozen and started again on the same port and files."""

import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from faults.rig.ports import HOST, Port
from faults.waiting import StuckError, until
from server.redis.program import redis_program

PLAIN: dict[str, Any] = {"socket_timeout": 30, "protocol": 2, "retry": Retry(NoBackoff(), 0)}


class Node:
    def __init__(self, folder: Path, password: str | None = None, *, sentinel: bool = False) -> None:
        self._port = Port()
        self.port = self._port.number
        self.folder = folder.absolute() / f"{'sentinel' if sentinel else 'redis'}-{self.port}"
        self.folder.mkdir(parents=True)
        self.frozen = False
        self._password = password
        self._flags = ["--sentinel"] if sentinel else []
        self._process: subprocess.Popen[bytes] | None = None
        self._client = self.client(decode_responses=True)

    def __repr__(self) -> str:
        return self.folder.name

    def configure(self, *lines: str) -> None:
        """In a file, since Sentinel has each node write its new role there."""
        (self.folder / "redis.conf").write_text("\n".join([f"bind {HOST}", f"port {self.port}", *lines, ""]))

    def client(self, **options: Any) -> Redis:
        return Redis(HOST, self.port, password=self._password, **{**PLAIN, **options})

    def ask(self, *command: str | int) -> Any:
        """The answer as text. A command of two words is given as one, for redis-py to parse its answer."""
        return self._client.execute_command(*command)  # type: ignore[no-untyped-call]

    @property
    def up(self) -> bool:
        return self._process is not None and self._process.poll() is None and not self.frozen

    def spawn(self) -> None:
        assert self._process is None, f"{self} is running"
        with (self.folder / "redis.log").open("ab") as output:
            self._process = subprocess.Popen(
                [redis_program(), self.folder / "redis.conf", *self._flags],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def await_answer(self) -> None:
        until(self._answers, f"{self} to answer")

    def start(self) -> None:
        self.spawn()
        self.await_answer()

    def kill(self) -> None:
        if self._process is None:
            return
        # A child that rewrites the log would outlive it. Frozen, it can start no other.
        self.freeze()
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(self._process.pid).children():
                with suppress(psutil.NoSuchProcess):
                    child.kill()
        self._process.kill()
        self._process.wait()
        self._process, self.frozen = None, False
        self._client.close()

    def freeze(self) -> None:
        assert self._process is not None, f"{self} is dead"
        self._process.send_signal(signal.SIGSTOP)
        self.frozen = True

    def thaw(self) -> None:
        assert self._process is not None, f"{self} is dead"
        self._process.send_signal(signal.SIGCONT)
        self.frozen = False

    def close(self) -> None:
        self.kill()
        self._port.release()

    def _answers(self) -> bool:
        if not self.up:
            last_words = " ".join((self.folder / "redis.log").read_text(errors="replace").splitlines()[-3:])
            raise StuckError(f"{self} did not start: {last_words}")
        with suppress(RedisError):
            return bool(self._client.ping())
        return False
