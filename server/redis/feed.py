"""Wakes a worker's live streams when their matches move on, through one pub/sub connection."""

from collections.abc import Iterator
from contextlib import contextmanager

import gevent
from gevent.event import Event
from redis import RedisError, exceptions

from server.redis.client import RedisClient

_ANY_KEY = ""
_QUIET = 1
"""Seconds of silence after which the connection is asked for a sign of life."""


class Watch:
    """A wake-up is only a hint, and may be lost. The watcher reads the match from its own last event."""

    def __init__(self) -> None:
        self._woken = Event()
        self._version: int | None = None

    def wake(self, version: int | None) -> None:
        if self._woken.is_set() and version is not None:
            version = None if self._version is None else max(version, self._version)
        self._version = version
        self._woken.set()

    def wait(self, seconds: float) -> int | None:
        """The version that the match has reached, or None if only the store can tell."""
        # The event loop's timer is much cheaper than `Event.wait(timeout)`.
        with gevent.get_hub().loop.timer(seconds) as timer:
            timer.start(self._woken.set)
            self._woken.wait()
        version, self._version = self._version, None
        self._woken.clear()
        return version


class Feed:
    def __init__(self, store: RedisClient, *channels: str) -> None:
        self.closed = False
        self._store = store
        self._channels = channels
        self._watches: dict[str, set[Watch]] = {}
        self._listener: gevent.Greenlet | None = None

    @contextmanager
    def watch(self, *ids: str) -> Iterator[Watch]:
        """`ids` are a match's or the floor's, and a judge's, so that revoking them wakes their streams."""
        if self._listener is None or self._listener.dead:
            self._listener = gevent.spawn(self._listen)
        watch = Watch()
        for id in ids:
            self._watches.setdefault(id, set()).add(watch)
        try:
            yield watch
        finally:
            for id in ids:
                self._watches[id].remove(watch)
                if not self._watches[id]:
                    del self._watches[id]

    def close(self) -> None:
        """Tells every stream to end."""
        self.closed = True
        self._wake_all()

    def _wake_all(self) -> None:
        for watches in self._watches.values():
            for watch in watches:
                watch.wake(None)

    def _listen(self) -> None:
        while not self.closed:
            try:
                self._relay()
            except RedisError:
                gevent.sleep(0.25)

    def _relay(self) -> None:
        """Returns if its node is no primary any more. Any node of a Cluster hears the hints of all."""
        topology = self._store.topology
        address = topology.primary(_ANY_KEY)
        hints = topology.location.dial(address, _QUIET)
        try:
            hints.send_command("SUBSCRIBE", *self._channels)  # type: ignore[no-untyped-call]
            pinged = False
            while address == topology.primary(_ANY_KEY):
                try:
                    kind, *rest = hints.read_response(disconnect_on_error=pinged)
                except exceptions.TimeoutError:
                    if pinged:
                        raise
                    hints.send_command("PING")  # type: ignore[no-untyped-call]
                    pinged = True
                    continue
                pinged = False
                if kind == b"message":
                    # On the loop's next pass, when the request that made the event has unlocked its match.
                    gevent.get_hub().loop.run_callback(self._wake, rest[1])
                elif kind == b"subscribe":
                    # What was appended before now, or while the connection was down, went unannounced.
                    self._wake_all()
        finally:
            hints.disconnect()  # type: ignore[no-untyped-call]

    def _wake(self, hint: bytes) -> None:
        id, _, version = hint.decode(errors="replace").partition(" ")
        for watch in self._watches.get(id, ()):
            watch.wake(int(version) if version.isdecimal() else None)
