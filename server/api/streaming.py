"""What the live streams share: messages, heartbeats, outages, and ending when the caller may have no more."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import gevent
from flask import Response
from redis import RedisError

from domain.table.seats import SEATS
from server.api import wire
from server.api.problems import DeadTokenError, ProblemError
from server.api.route import Call, Json
from server.store.feed import Watch
from server.store.matches import BusyError
from server.tokens import JUDGE

STREAM = "text/event-stream"
SOCKET = "judgecall.socket"
"""The key of the client's connection in a request's WSGI environment."""
HEARTBEAT = 15
"""Seconds."""
_UNHEARD = 75
"""Seconds that what was sent may go unacknowledged."""
_MESSAGE = b"id: %d\ndata: %s\n\n"
LAST_ID = 999_999_999_999_999


class Batch(NamedTuple):
    messages: list[tuple[int, Json]]
    """Each with its id."""
    more: bool = False
    final: bool = False
    wait: float | None = None
    """Seconds after which there will be more, though no hint will say so."""


Source = Callable[[int, int | None], Batch]
"""What follows an id. It is also given the version that was hinted at, if any."""


def is_wanted(call: Call) -> bool:
    return STREAM in call.request.get("HTTP_ACCEPT", "")


def stream(call: Call, topic: str, after: int, source: Source) -> Response:
    last = call.request.get("HTTP_LAST_EVENT_ID") or str(after)
    if not (last.isascii() and last.isdigit() and len(last) <= len(str(LAST_ID))):
        raise ProblemError(400, "malformed", "Last-Event-ID must be the id of a message of this stream.")
    connection = call.request.get(SOCKET)
    messages = _messages(call, topic, int(last), source, connection and connection.fileno())
    if connection and hasattr(socket, "TCP_USER_TIMEOUT"):
        # A phone that loses its signal closes nothing, and Linux would keep its place for a quarter hour.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNHEARD * 1000)
    response = Response(messages, mimetype=STREAM, headers={"X-Accel-Buffering": "no"})
    call.service.streams.take(call.caller)
    # Not in the generator, which for a HEAD request never starts.
    response.call_on_close(partial(call.service.streams.free, call.caller))
    return response


def _messages(call: Call, topic: str, after: int, source: Source, file: int | None) -> Iterator[bytes]:
    service, caller = call.service, call.caller
    judge = [caller.subject] if caller.role == JUDGE else []
    with service.feed.watch(topic, *judge) as watch, _attending(call), _hang_up(file, watch) as gone:
        yield b"retry: 1000\n\n"
        hint, quiet_until = None, time.monotonic() + HEARTBEAT
        while not (service.feed.closed or gone):
            try:
                batch = source(after, hint)
                if judge and service.officials.name(caller.subject) is None:
                    return
            except DeadTokenError:
                return
            except (RedisError, BusyError):
                # The stream outlasts the outage. The hint is spent, so it must ask again by itself.
                batch = Batch([], wait=1)
            # Timed from what was last sent, so that a heartbeat tells nothing of events that are held back.
            if batch.messages or time.monotonic() >= quiet_until:
                sent = b"".join([_MESSAGE % (n, wire.as_json(data)) for n, data in batch.messages])
                yield sent or b": heartbeat\n\n"
                after = batch.messages[-1][0] if batch.messages else after
                quiet_until = time.monotonic() + HEARTBEAT
            if batch.more:
                continue
            if batch.final:
                return
            hint = watch.wait(max(0.001, min(quiet_until - time.monotonic(), batch.wait or HEARTBEAT)))


@contextmanager
def _attending(call: Call) -> Iterator[None]:
    """Puts a seat's coming and going into the evidence."""
    if call.caller.role not in SEATS:
        yield
        return
    evidence = call.service.matches.evidence
    evidence.note(call.match, call.caller.role, "connected")
    try:
        yield
    finally:
        evidence.note(call.match, call.caller.role, "disconnected")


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
