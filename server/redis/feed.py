"""Wakes a worker's live streams when their matches move on, through one pub/sub connection."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

import gevent
from gevent.event import Event
from gevent.hub import Waiter
from redis import RedisError, exceptions

from server.redis.client import RedisClient

Resume = Callable[[Waiter], None]

_ANY_KEY = ""
_QUIET = 1
"""Seconds of silence after which the connection is asked for a sign of life."""
_HINTS = "judgecall:hint:"


def channel_of(id: str) -> str:
    """It gets "ID VERSION" after each append. Only the workers that have a watch on that id listen to it."""
    return _HINTS + id


class Watch:
    """A wake-up is only a hint, and may be lost. The watcher reads the match from its own last event."""

    def __init__(self, resume: Resume | None = None) -> None:
        """`resume` takes the sleeper's `Waiter`. By default it goes on as soon as the loop is free."""
        self._resume = resume
        self._waiter: Waiter | None = None
        self._woken = False
        self._version: int | None = None
        self.woken_at = 0.0
        """By `time.perf_counter`. Whatever was read from the store after that is new enough."""

    def wake(self, version: int | None) -> None:
        if self._woken and version is not None:
            version = None if self._version is None else max(version, self._version)
        self._version, self._woken, self.woken_at = version, True, perf_counter()
        if (waiter := self._waiter) is not None:
            self._waiter = None
            if self._resume:
                self._resume(waiter)
            else:
                waiter.hub.loop.run_callback(waiter.switch, None)

    def wait(self, seconds: float) -> int | None:
        """The version that the match has reached, or None if only the store can tell."""
        if not self._woken:
            waiter = self._waiter = Waiter()
            with waiter.hub.loop.timer(seconds) as timer:
                timer.start(self.wake, None)
                waiter.get()
        version, self._version, self._woken = self._version, None, False
        return version


class Feed:
    def __init__(self, store: RedisClient, *channels: str) -> None:
        """`channels` are always listened to: the first release's workers send all their hints there."""
        self.closed = False
        self._store = store
        self._channels = channels
        self._watches: dict[str, set[Watch]] = {}
        self._changed: set[str] = set()
        """The ids that got their first watch, or lost their last, since Redis was last told."""
        self._has_orders = Event()
        self._listener: gevent.Greenlet | None = None

    @contextmanager
    def watch(self, *ids: str, resume: Resume | None = None) -> Iterator[Watch]:
        """`ids` are a match's or the floor's, and a judge's, so that revoking them wakes their streams."""
        if self._listener is None or self._listener.dead:
            self._listener = gevent.spawn(self._listen)
        watch = Watch(resume)
        for id in ids:
            if id not in self._watches:
                self._watches[id] = set()
                self._note_change(id)
            self._watches[id].add(watch)
        try:
            yield watch
        finally:
            for id in ids:
                self._watches[id].remove(watch)
                if not self._watches[id]:
                    del self._watches[id]
                    self._note_change(id)

    def followed(self) -> int:
        """How many ids have a watch."""
        return len(self._watches)

    def close(self) -> None:
        """Tells every stream to end."""
        self.closed = True
        for id in self._watches:
            self._wake(id, None)

    def _note_change(self, id: str) -> None:
        self._changed.add(id)
        self._has_orders.set()

    def _listen(self) -> None:
        while not self.closed:
            try:
                self._relay()
            except RedisError:
                gevent.sleep(0.25)

    def _relay(self) -> None:
        """Returns if its node is no primary any more. Any node of a Cluster hears the hints of all."""
        topology, loop = self._store.topology, gevent.get_hub().loop
        address = topology.primary(_ANY_KEY)
        hints: Any = topology.location.dial(address, _QUIET)
        self._changed = set(self._watches)
        orders = gevent.Greenlet(self._give_orders, hints)
        try:
            hints.connect()
            self._has_orders.set()
            orders.start()
            pinged = False
            while address == topology.primary(_ANY_KEY) and not orders.dead:
                try:
                    kind, *rest = hints.read_response(disconnect_on_error=pinged)
                except exceptions.TimeoutError:
                    if pinged:
                        raise
                    self._has_orders.set()
                    pinged = True
                    continue
                pinged = False
                if kind == b"message":
                    id, _, version = rest[1].decode(errors="replace").partition(" ")
                    # On the loop's next pass, when the request that made the event has unlocked its match.
                    loop.run_callback(self._wake, id, int(version) if version.isdecimal() else None)
                elif kind == b"subscribe":
                    # What was appended before now, or while the connection was down, went unannounced.
                    self._wake(rest[0].decode().removeprefix(_HINTS), None)
        finally:
            orders.kill()
            hints.disconnect()

    def _give_orders(self, hints: Any) -> None:
        """The only writer on the connection. With nothing to change, it asks for a sign of life."""
        try:
            hints.send_command("SUBSCRIBE", channel_of(_ANY_KEY), *self._channels)
            while self._has_orders.wait():
                self._has_orders.clear()
                changed, self._changed = self._changed, set()
                orders: list[tuple[str, ...]] = [
                    ("SUBSCRIBE" if id in self._watches else "UNSUBSCRIBE", channel_of(id)) for id in changed
                ]
                hints.send_packed_command(hints.pack_commands(orders or [("PING",)]))
        except RedisError:
            return

    def _wake(self, id: str, version: int | None) -> None:
        for watch in self._watches.get(id, ()):
            watch.wake(version)
