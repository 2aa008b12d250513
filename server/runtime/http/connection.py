"""One client's connection: each request is read, given to the application, and answered in one write."""

import json
import socket
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from email.utils import formatdate
from functools import lru_cache
from http import HTTPStatus
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

import gevent

from server.api.problems import PROBLEM, ProblemError
from server.diagnostics.logs import log
from server.offload.turnstile import paced
from server.runtime.http.reading import LAST, Reader, Refusal

IDLE = 75
"""Seconds that a client may keep a connection while it sends or takes nothing, or take to send a request."""
_LINGER = 5
_BUFFER = 16_384
_PIECE = 2**17
"""Bytes of a large reply that go out at a time. A client has `IDLE` seconds to take each piece."""


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


class Connection:
    def __init__(
        self,
        client: socket.socket,
        app: WSGIApplication,
        *,
        may_stay: Callable[[], bool],
        refused: Callable[[int, WSGIEnvironment], Mapping[str, str]],
    ) -> None:
        """`refused` is told of each refusal that the application never saw, and gives headers for it."""
        self._client, self._app, self._may_stay, self._refused = client, app, may_stay, refused
        self._reader = Reader(client)
        self._readable = gevent.get_hub().loop.io(client.fileno(), 1)
        self._status, self._headers = "", list[tuple[str, str]]()
        self.answered = 0

    @property
    def busy(self) -> bool:
        return bool(self._reader.ready) or self._reader.begun

    def run(self) -> None:
        """Until the connection is to be closed."""
        self._client.settimeout(IDLE)
        ready, stays = self._reader.ready, True
        with self._readable, suppress(OSError):
            while stays and (ready or self._await_request()):
                stays = self._refuse(*ready[0]) if isinstance(ready[0], Refusal) else self._answer(ready[0])
                refused = isinstance(ready.pop(0), Refusal)
                self.answered += 1
            if not stays and (ready or self._reader.begun or refused):
                self._linger()

    def _await_request(self) -> bool:
        reader, deadline = self._reader, None
        while data := self._receive():
            reader.feed(data)
            if reader.ready:
                return True
            if time.monotonic() > (deadline := deadline or time.monotonic() + IDLE):
                return False
            if reader.expects_continue():
                self._send(b"HTTP/1.1 100 Continue\r\n\r\n")
        if reader.begun:
            reader.break_off(ProblemError(400, "malformed", "The request broke off."))
        return reader.begun

    def _receive(self) -> bytes:
        """Waits until there is data. gevent's `recv` would fail first, and then set up a costlier timeout."""
        hub = gevent.get_hub()
        with hub.loop.timer(IDLE) as timer:
            timer.start(gevent.getcurrent().throw, TimeoutError)
            hub.wait(self._readable)
        return self._client.recv(_BUFFER)

    def _start_response(self, status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        self._status, self._headers = status, headers

    def _answer(self, request: WSGIEnvironment) -> bool:
        """Whether the connection stays open."""
        try:
            body = self._app(request, self._start_response)
        except Exception:
            log.exception("a request failed")
            return self._refuse(ProblemError.unforeseen(), request)
        try:
            stays = not request[LAST] and self._may_stay()
            has_no_body = request["REQUEST_METHOD"] == "HEAD" or self._status.startswith(("204", "304"))
            if has_no_body or "Content-Length" in dict(self._headers):
                self._send_whole([self._head(stays), *body])
            else:
                self._stream(body, stays, in_chunks=request["SERVER_PROTOCOL"] == "HTTP/1.1")
        except OSError:
            raise
        except Exception:
            # Too late for a status. A client can tell a cut connection from a reply's end.
            log.exception("a reply failed")
            return False
        finally:
            if close := getattr(body, "close", None):
                close()
        return stays

    def _stream(self, body: Iterable[bytes], stays: bool, *, in_chunks: bool) -> None:
        head = self._head(stays, "Transfer-Encoding: chunked\r\n" if in_chunks else "")
        for part in filter(None, body):
            self._send(b"%s%x\r\n%s\r\n" % (head, len(part), part) if in_chunks else head + part)
            head = b""
        self._send(head + b"0\r\n\r\n" if in_chunks else head)

    def _refuse(self, problem: ProblemError, request: WSGIEnvironment) -> bool:
        body = json.dumps(problem.document()).encode()
        self._status = f"{problem.status} {HTTPStatus(problem.status).phrase}"
        self._headers = [("Content-Type", PROBLEM), ("Content-Length", str(len(body)))]
        self._headers += self._refused(problem.status, request).items()
        self._send(self._head(stays=False) + (b"" if request.get("REQUEST_METHOD") == "HEAD" else body))
        return False

    def _head(self, stays: bool, more: str = "") -> bytes:
        """Werkzeug has refused any header with a line break in it."""
        headers = "".join([f"{name}: {value}\r\n" for name, value in self._headers])
        return (
            f"HTTP/1.1 {self._status}\r\nDate: {_date(int(time.time()))}\r\n"
            f"Connection: {'keep-alive' if stays else 'close'}\r\n{headers}{more}\r\n"
        ).encode("latin-1")

    def _send_whole(self, parts: list[bytes]) -> None:
        if len(parts[-1]) <= _PIECE:
            self._send(b"".join(parts))
            return
        # A large body may be shared with other readers, so it is never copied.
        for part in parts:
            for start in paced(range(0, len(part), _PIECE)):
                self._client.sendall(memoryview(part)[start : start + _PIECE])

    def _send(self, data: bytes) -> None:
        # Lets the other ready requests work out their replies first: writes in a row wake a proxy only once.
        gevent.sleep(0)
        sent = self._client.send(data)
        while sent < len(data):
            sent += self._client.send(memoryview(data)[sent:])

    def _linger(self) -> None:
        """To close with bytes unread would reset the connection, and the client might lose the refusal."""
        self._client.shutdown(socket.SHUT_WR)
        with gevent.Timeout(_LINGER, False):
            while self._receive():
                pass
