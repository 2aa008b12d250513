"""What the live streams share: messages, heartbeats, outages, and ending when the caller may have no more."""

import socket
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import gevent
from flask import Response
from redis import RedisError

from domain.table.seats import SEATS
from server.api import wire
from server.api.problems import DeadTokenError, ProblemError
from server.api.route import ASKED_AT, Json, Request
from server.api.schemas.queries import LAST_ID
from server.offload.turnstile import give_way, line_up, paced
from server.redis.feed import Watch
from server.service.tokens import JUDGE
from server.store.matches import BusyError

STREAM = "text/event-stream"
SOCKET = "judgecall.socket"
"""The key of the client's connection in a request's WSGI environment."""
HEARTBEAT = 15
"""Seconds."""
_TCP_TIMEOUT = 75
"""Seconds that sent data may go unacknowledged before the connection is dropped."""
_PIECE = 2**16
"""Bytes that go to a reader at a time, and the size of its socket's buffer. No more is copied for it."""
_MESSAGE = b"id: %d\ndata: %s\n\n"


class Batch(NamedTuple):
    messages: Sequence[tuple[int, Json | bytes]]
    """Each with its id. Bytes are JSON already."""
    more: bool = False
    final: bool = False
    wait: float | None = None
    """Seconds until a delayed event is due. The feed does not announce those."""


Source = Callable[[int, int | None], Batch]
"""Gives the messages after an id. Its second argument is the version that the feed announced, if any."""


def is_wanted(request: Request) -> bool:
    return wire.asks_for(request.environ, STREAM)


def resumes_after(request: Request, after: int) -> int:
    last = request.environ.get("HTTP_LAST_EVENT_ID") or str(after)
    if not (last.isascii() and last.isdigit() and len(last) <= len(str(LAST_ID))):
        raise ProblemError(400, "malformed", "Last-Event-ID must be the id of a message of this stream.")
    return int(last)


def stream(request: Request, topic: str, after: int, source: Source) -> Response:
    after = resumes_after(request, after)
    connection = request.environ.get(SOCKET)
    messages = _messages(request, topic, after, source, connection and connection.fileno())
    if connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _PIECE)
    if connection and hasattr(socket, "TCP_USER_TIMEOUT"):
        # A phone that loses its signal closes nothing, and Linux would keep its place for a quarter hour.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _TCP_TIMEOUT * 1000)
    response = Response(messages, mimetype=STREAM, headers={"X-Accel-Buffering": "no"})
    request.service.streams.take(request.caller)
    # Not in the generator, which for a HEAD request never starts.
    response.call_on_close(partial(request.service.streams.free, request.caller))
    return response


def _messages(request: Request, topic: str, after: int, source: Source, file: int | None) -> Iterator[bytes]:
    service, caller = request.service, request.caller
    judge = [caller.subject] if caller.role == JUDGE else []
    # A player's own stream tells them that it is their turn, so it waits for nobody.
    watching = service.feed.watch(topic, *judge, resume=None if caller.role in SEATS else line_up)
    with watching as watch, _noting_presence(request), _hang_up(file, watch) as gone:
        request.environ[ASKED_AT] = time.perf_counter()
        yield b"retry: 1000\n\n"
        if caller.role not in SEATS:
            give_way()
        hint, quiet_until = None, time.monotonic() + HEARTBEAT
        while not (service.feed.closed or gone):
            try:
                batch = source(after, hint)
                if judge and service.officials.name(caller.subject) is None:
                    return
            except DeadTokenError:
                return
            except (RedisError, BusyError):
                # The stream survives the outage. The feed will not repeat its hint, so poll in a second.
                batch = Batch([], wait=1)
            # Timed from what was last sent, so that a heartbeat tells nothing of events that are held back.
            if batch.messages or time.monotonic() >= quiet_until:
                yield from _pieces(batch.messages) if batch.messages else (b": heartbeat\n\n",)
                after = batch.messages[-1][0] if batch.messages else after
                quiet_until = time.monotonic() + HEARTBEAT
            if batch.more:
                give_way()
                continue
            if batch.final:
                return
            pause = max(0.001, min(quiet_until - time.monotonic(), batch.wait or HEARTBEAT))
            # Thousands of streams sleep here, and none may keep what it has sent.
            del batch
            hint = watch.wait(pause)
            request.environ[ASKED_AT] = watch.woken_at


def _pieces(messages: Sequence[tuple[int, Json | bytes]]) -> Iterator[bytes]:
    piece = b""
    for id, data in messages:
        encoded = data if isinstance(data, bytes) else wire.as_json(data)
        if len(piece) + len(encoded) > _PIECE:
            yield b"%sid: %d\ndata: " % (piece, id)
            for start in paced(range(0, len(encoded), _PIECE)):
                yield encoded[start : start + _PIECE]
            piece = b"\n\n"
        else:
            piece += _MESSAGE % (id, encoded)
    yield piece


@contextmanager
def _noting_presence(request: Request) -> Iterator[None]:
    """Puts a seat's coming and going into the evidence."""
    if request.caller.role not in SEATS:
        yield
        return
    evidence = request.service.matches.evidence
    evidence.note(request.path_id, request.caller.role, "connected")
    try:
        yield
    finally:
        evidence.note(request.path_id, request.caller.role, "disconnected")


@contextmanager
def _hang_up(file: int | None, watch: Watch) -> Iterator[list[bool]]:
    """A list that fills when the client closes its end. A write would find that out only much later."""
    gone: list[bool] = []
    if file is None:
        yield gone
        return

    def notice() -> None:
        readable.stop()
        gone.append(True)
        watch.wake(None)

    readable = gevent.get_hub().loop.io(file, 1)
    readable.start(notice)
    try:
        yield gone
    finally:
        readable.close()
