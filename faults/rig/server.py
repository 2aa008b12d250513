"""One real `judgecall serve`, which can be killed and started again on the same port."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil

from faults.rig.ports import HOST, Port
from faults.waiting import StuckError, until

JUDGECALL = Path(sys.executable).with_name("judgecall")
WORKERS = 2


class Server:
    def __init__(self, log: Path, variables: Mapping[str, str], flags: Sequence[str] = ()) -> None:
        self._port = Port()
        self.port = self._port.number
        self._log = log
        self._flags = [f"--host={HOST}", f"--port={self.port}", f"--workers={WORKERS}", *flags]
        # The caller's own settings could name a store or an archive that is in use.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("JUDGECALL_")}
        self._environment = {**inherited, **variables}
        self._process: subprocess.Popen[bytes] | None = None
        self._orphans: list[psutil.Process] = []

    def __repr__(self) -> str:
        return self._log.stem

    def spawn(self) -> None:
        assert self._process is None, f"{self} is running"
        with self._log.open("ab") as output:
            self._process = subprocess.Popen(
                [JUDGECALL, "serve", *self._flags],
                cwd=self._log.parent,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def await_workers(self) -> None:
        until(lambda: len(self._workers()) == WORKERS and self._answers(), f"the workers of {self}")

    def worker_with(self, client_port: int) -> psutil.Process:
        """The one that has accepted the connection from that port."""

        def find() -> psutil.Process | None:
            for worker in self._workers():
                if any(
                    each.raddr and each.raddr.port == client_port for each in worker.net_connections("tcp4")
                ):
                    return worker
            return None

        return until(find, f"a worker of {self} to accept a connection")

    def kill(self, *, alone: bool = False) -> None:
        """With its whole process group, unless `alone`."""
        if self._process is not None:
            with suppress(ProcessLookupError, psutil.NoSuchProcess):
                if alone:
                    self._orphans += psutil.Process(self._process.pid).children(recursive=True)
                (os.kill if alone else os.killpg)(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None

    def close(self) -> None:
        self.kill()
        for orphan in self._orphans:
            with suppress(psutil.NoSuchProcess):
                orphan.kill()
        self._port.release()

    def _workers(self) -> list[psutil.Process]:
        assert self._process is not None, f"{self} is dead"
        if self._process.poll() is not None:
            last_words = " ".join(self._log.read_text(errors="replace").splitlines()[-3:])
            raise StuckError(f"{self} has ended by itself: {last_words}")
        return [child for child in psutil.Process(self._process.pid).children() if _is_worker(child)]

    def _answers(self) -> bool:
        with suppress(OSError, HTTPException), closing(HTTPConnection(HOST, self.port, timeout=5)) as http:
            http.request("GET", "/v1/key")
            return http.getresponse().status == 200
        return False


def _is_worker(child: psutil.Process) -> bool:
    """The other child that a server may have is its Redis."""
    with suppress(psutil.NoSuchProcess):
        return is_alive(child) and "serve" in child.cmdline()
    return False


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False
