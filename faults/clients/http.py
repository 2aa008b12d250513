"""Talks HTTP to either server, and retries with the same Idempotency-Key until it is answered."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from random import Random
from threading import Event
from typing import Any

from faults.ledger import Finding, Json, Ledger
from faults.rig.ports import HOST
from faults.waiting import PATIENCE, StuckError

_FIRST_TIMEOUT, _LAST_TIMEOUT = 2, 15
"""Seconds. The first is short, so that a retry can meet its own first try still in a worker's hands."""
_SILENCE = 40
"""Seconds after which a stream, which has heartbeats, is taken for dead."""
_PAUSE = 0.1


class StoppedError(Exception):
    """The run is over."""


class RefusedError(Exception):
    """A 4xx, which no retry would mend."""

    def __init__(self, request: str, status: int, document: bytes) -> None:
        super().__init__(f"{request} got {status}: {document.decode(errors='replace'):.300}")
        self.status = status


class Client:
    def __init__(self, ports: Sequence[int], ledger: Ledger, luck: Random, stopped: Event) -> None:
        self.was_retried = False
        """Whether the last request needed more than one try."""
        self._ports, self._ledger, self._luck, self._stopped = ports, ledger, luck, stopped

    def pause(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise StoppedError

    def get(self, path: str, token: str = "") -> Any:
        return json.loads(self.fetch(path, token))

    def post(self, path: str, token: str, body: Json, key: str) -> Any:
        return json.loads(self.fetch(path, token, body, key))

    def fetch(self, path: str, token: str, body: Json | None = None, key: str = "") -> bytes:
        headers = {"Idempotency-Key": key, "Content-Type": "application/json"} if key else {}
        tries, timeout, deadline = 0, _FIRST_TIMEOUT, time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            self.was_retried = tries > 0
            try:
                with self._open(path, token, body, headers, timeout) as reply:
                    if self._is_good(path, reply):
                        return reply.read()
            except TimeoutError:
                timeout = min(2 * timeout, _LAST_TIMEOUT)
                self._ledger.count("timeouts")
            except (OSError, HTTPException):
                self._ledger.count("broken")
            if not tries:
                self._ledger.count("retried")
            tries += 1
            self.pause(_PAUSE)
        raise StuckError(f"{path} was not served in {PATIENCE} s.")

    def stream(self, path: str, token: str, after: int) -> Iterator[tuple[int, Json]]:
        """Each whole message with its id, until this one connection ends."""
        headers = {"Accept": "text/event-stream", "Last-Event-ID": str(after)}
        try:
            with self._open(path, token, None, headers, _SILENCE) as reply:
                fields: dict[bytes, bytes] = {}
                for line in reply if self._is_good(path, reply) else ():
                    name, _, fields[name] = line.partition(b": ")
                    if line == b"\n":
                        if b"data" in fields:
                            yield int(fields[b"id"]), json.loads(fields[b"data"])
                        fields = {}
        except (OSError, HTTPException):
            return

    @contextmanager
    def _open(
        self, path: str, token: str, body: Json | None, headers: dict[str, str], timeout: float
    ) -> Iterator[HTTPResponse]:
        """A new connection each time, so that a match keeps moving between all the workers."""
        headers = {**headers, "Authorization": f"Bearer {token}"} if token else headers
        with closing(HTTPConnection(HOST, self._luck.choice(self._ports), timeout=timeout)) as http:
            if body is None:
                http.request("GET", path, headers=headers)
            else:
                http.request("POST", path, json.dumps(body), headers)
            with http.getresponse() as reply:
                yield reply

    def _is_good(self, path: str, reply: HTTPResponse) -> bool:
        if reply.status < 300:
            return True
        error = RefusedError(path, reply.status, reply.read())
        if reply.status == 503:
            self._ledger.count("unavailable")
        elif reply.status == 429:
            self.pause(float(reply.headers.get("Retry-After", 1)))
        elif reply.status >= 500:
            self._ledger.findings.append(Finding("server_error", None, str(error)))
        else:
            raise error
        return False
