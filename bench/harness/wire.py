"""Just enough HTTP for a load generator that costs far less than the server: requests, and event streams."""

import asyncio
import json
import re
import secrets
from collections.abc import Coroutine, Iterable
from itertools import count
from typing import Any, TypeVar, cast

from bench.harness.failure import BenchError

HOST = "127.0.0.1"
TIMEOUT = 60.0
"""Seconds that a reply or an event may take."""
_PATIENCE = 600.0
_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)
_MESSAGE = re.compile(rb"^id: (\d+)\ndata: (.*)", re.MULTILINE)
_RUN = secrets.token_hex(8)
_KEYS = count()
_INBOX = memoryview(bytearray(2**16))
"""Shared by all links. A plain protocol would allocate 256 KB for each read."""

T = TypeVar("T")
Json = dict[str, Any]


async def together(jobs: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    """The first failure ends them all."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job) for job in jobs]
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [task.result() for task in tasks]


class _Link(asyncio.BufferedProtocol):
    """A connection on which one task at a time waits. Once it has failed, every wait does."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._transport: asyncio.Transport | None = None
        self._buffer = b""
        self._timeout = TIMEOUT
        self._waiter: asyncio.Future[Any] | None = None
        self._failure: str | None = None
        self._asked = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _INBOX

    def buffer_updated(self, nbytes: int) -> None:
        self.data_received(bytes(_INBOX[:nbytes]))

    def data_received(self, data: bytes) -> None:
        raise NotImplementedError

    def close(self) -> None:
        if self._transport is not None:
            self._transport.abort()
            self._transport = None

    async def _send(self, request: str) -> None:
        if self._transport is None:
            try:
                await asyncio.get_running_loop().create_connection(lambda: self, HOST, self._port)
            except OSError as error:
                raise BenchError(f"Cannot connect to port {self._port}: {error}.") from None
        assert self._transport is not None
        self._transport.write(request.encode())

    async def _wait(self, what: str) -> Any:
        self._check()
        loop = asyncio.get_running_loop()
        self._waiter = loop.create_future()
        timer = loop.call_later(self._timeout, self._fail, f"{what} did not come in {self._timeout:g} s")
        try:
            value = await self._waiter
        finally:
            self._waiter = None
            timer.cancel()
        self._check()
        return value

    def _wake(self, value: Any = None) -> None:
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(value)

    def _fail(self, why: str) -> None:
        self._failure = self._failure or why
        self._wake()

    def _check(self) -> None:
        if self._failure:
            raise BenchError(f"{self._asked}: {self._failure}.")


class Connection(_Link):
    """Kept alive, with one request at a time. Any reply but a 2xx is a failure, and nothing is retried."""

    async def get(self, path: str, token: str) -> bytes:
        self._asked = f"GET {path}"
        await self._send(f"{self._asked} HTTP/1.1\r\nHost: {HOST}\r\nAuthorization: Bearer {token}\r\n\r\n")
        return cast(bytes, await self._wait("the reply"))

    async def post(self, path: str, token: str, body: Json) -> bytes:
        self._asked, text = f"POST {path}", json.dumps(body)
        await self._send(
            f"{self._asked} HTTP/1.1\r\nHost: {HOST}\r\nAuthorization: Bearer {token}\r\n"
            f"Idempotency-Key: {_RUN}-{next(_KEYS)}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(text)}\r\n\r\n{text}"
        )
        return cast(bytes, await self._wait("the reply"))

    def data_received(self, data: bytes) -> None:
        data = self._buffer = self._buffer + data
        if (end := data.find(b"\r\n\r\n")) < 0:
            return
        if (length := _LENGTH.search(data, 0, end)) is None:
            self._fail(f"the reply has no length: {data[:200]!r}")
        elif len(data) >= end + 4 + int(length[1]):
            self._buffer, body = b"", data[end + 4 :]
            if data.startswith(b"HTTP/1.1 2"):
                self._wake(body)
            else:
                self._refused(data[9:12].decode(), body)

    def _refused(self, status: str, body: bytes) -> None:
        self._fail(f"answered {status} {body[:300].decode(errors='replace').strip()}")

    def connection_lost(self, exc: Exception | None) -> None:
        """The server may close one that is idle. The next request then opens another."""
        self._transport = None
        if self._waiter is not None and not self._waiter.done():
            self._fail("the connection closed before the reply")


class PatientConnection(Connection):
    """Waits long for a reply, and sends a request again a second after a 503, as the pages do."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self._timeout = _PATIENCE
        self.refused = 0

    async def get(self, path: str, token: str) -> bytes:
        while not (body := await super().get(path, token)):
            await asyncio.sleep(1)
        return body

    async def post(self, path: str, token: str, body: Json) -> bytes:
        while not (reply := await super().post(path, token, body)):
            await asyncio.sleep(1)
        return reply

    def _refused(self, status: str, body: bytes) -> None:
        if status != "503":
            super()._refused(status, body)
        self.refused += 1
        self._wake(b"")


class Stream(_Link):
    """A match's live stream from its first event. It fails at any id but the next."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.last = 0
        self._data = b""
        self._begun = self._ended = False
        self._text = b""
        self._wanted = 0

    async def open(self, path: str, token: str, after: int = 0) -> None:
        self._asked, self.last = f"The stream {path}", after
        await self._send(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nAuthorization: Bearer {token}\r\n"
            f"Last-Event-ID: {after}\r\nAccept: text/event-stream\r\n\r\n"
        )

    async def begin(self) -> None:
        """Waits, for as long as it takes, until the server has accepted it."""
        self._timeout = _PATIENCE
        if not self._begun:
            await self._wait("the stream")
        self._check()

    async def pass_by(self, seq: int) -> bool:
        """Waits for an event after that one. False if the stream ends without one."""
        self._wanted = seq + 1
        if self.last <= seq and not self._ended:
            await self._wait(f"event {seq + 1}")
        self._check()
        return self.last > seq

    async def reach(self, seq: int) -> Json:
        """Waits for that event, which must be the match's last so far, and gives it."""
        self._wanted = seq
        if self.last < seq and not self._ended:
            await self._wait(f"event {seq}")
        if self.last != seq:
            self._fail(f"it {'ended' if self._ended else 'is'} at event {self.last}, and the match at {seq}")
        self._check()
        return cast(Json, json.loads(self._data))

    def check_open(self) -> None:
        if self._ended:
            self._fail(f"it ended at event {self.last}, before the match did")
        self._check()

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        if not self._begun:
            head, blank, rest = data.partition(b"\r\n\r\n")
            if not blank:
                self._buffer = data
                return
            if not head.startswith(b"HTTP/1.1 200") or b"chunked" not in head:
                self._fail(f"answered {head[9:12].decode()} {rest[:300].decode(errors='replace').strip()}")
            self._begun, data = True, rest
        if self._failure:
            return
        whole, _, self._text = (self._text + self._unchunked(data)).rpartition(b"\n\n")
        for number, self._data in _MESSAGE.findall(whole):
            if int(number) != self.last + 1:
                self._fail(f"event {int(number)} came after event {self.last}")
                return
            self.last += 1
        if self.last >= self._wanted or self._ended:
            self._wake()

    def _unchunked(self, data: bytes) -> bytes:
        text, at = b"", 0
        while (line := data.find(b"\r\n", at)) >= 0:
            size = int(data[at:line], 16)
            if len(data) < line + size + 4:
                break
            text, at = text + data[line + 2 : line + 2 + size], line + size + 4
            self._ended = size == 0
        self._buffer = data[at:]
        return text

    def connection_lost(self, exc: Exception | None) -> None:
        self._ended = True
        self._wake()
