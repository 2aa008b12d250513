"""The Judgecall server to measure: one that is started with its defaults, or one that already runs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from bench.harness.failure import BenchError
from bench.harness.processes import JUDGECALL, Words, running
from bench.harness.usage import Family
from bench.harness.wire import HOST


class Server(NamedTuple):
    port: int
    token: str
    family: Family


@contextmanager
def serving(
    workers: int | None = None, data: Path | None = None, *, program: Words = (JUDGECALL,), flags: Words = ()
) -> Iterator[Server]:
    command: list[str | Path | float] = [
        *program,
        "serve",
        "--port",
        "0",
        *flags,
        *(["--workers", str(workers)] if workers else []),
    ]
    command += ["--data", data] if data else []
    with running("judgecall serve", command) as started:
        address = started.until(lambda: re.search(r"serving at http://[\d.]+:(\d+)\n", started.output()))
        token = ((data or started.folder / "data") / "admin-token").read_text().strip()
        try:
            yield Server(int(address[1]), token, Family([started.process.pid]))
        except BenchError as error:
            trouble = [line for line in started.output("stderr").splitlines() if " INFO " not in line]
            if not trouble:
                raise
            raise BenchError(f"{error} The server last logged: {' | '.join(trouble[-5:])[-800:]}") from None


def port_of(url: str) -> int:
    """Raises ValueError for any but a server on loopback: the load must reach no other machine."""
    parts = urlsplit(url)
    if parts.scheme != "http" or parts.hostname not in (HOST, "localhost") or not parts.port:
        raise ValueError(f"it must be like http://{HOST}:8000")
    return parts.port


def already_serving(port: int, token: str) -> Server:
    listeners = [
        each.pid
        for each in psutil.net_connections("tcp4")
        if each.status == psutil.CONN_LISTEN and each.laddr.port == port and each.pid
    ]
    if not listeners:
        raise BenchError(f"No process of yours listens on port {port}.")
    arbiter = psutil.Process(listeners[0])
    while (parent := arbiter.parent()) and parent.cmdline() == arbiter.cmdline():
        arbiter = parent
    return Server(port, token, Family([arbiter.pid]))
