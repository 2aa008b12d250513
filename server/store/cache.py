"""A worker's cache of matches, each with its lock. It is bounded in bytes, and lets quiet matches rest."""

import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from gevent.event import Event
from gevent.lock import Semaphore

from domain.match.match import Match
from domain.match.refusal import RefusedError
from domain.views.cache import forget_perspectives, has_perspectives
from server.offload.turnstile import give_way
from server.store.loading import BusyError

_LOCK_TIMEOUT = 10
"""Seconds that a request waits for its turn at a match."""
QUIET = 120
"""Seconds without an event after which a match rests: it keeps its events, but no game and no perspective."""
# Bytes, as tracemalloc finds them for Kaijudo.
_RESTING, _AWAKE, _EVENT = 8_000, 90_000, 700


class Entry:
    """A cached match and its lock. The match never has an event that is not saved."""

    __slots__ = (
        "archived",
        "confirmed_at",
        "delayed",
        "lock",
        "match",
        "spectator",
        "users",
        "version",
        "weight",
    )

    def __init__(self) -> None:
        self.lock = Semaphore()
        self.match: Match | None = None
        self.delayed: Match | None = None
        """The match as far as delayed spectators have it."""
        self.archived = False
        self.confirmed_at = -inf
        """When the store was last asked for newer events, by `time.perf_counter`."""
        self.spectator: Event | None = None
        """Is set when the one spectator who holds the lock, or waits for it, is done."""
        self.users = 0
        self.version = self.weight = 0
        """As of when it was last weighed."""


class MatchCache:
    def __init__(self, most_matches: float, most_bytes: float) -> None:
        self._most_matches, self._most_bytes = most_matches, most_bytes
        self._entries: OrderedDict[str, Entry] = OrderedDict()
        self._awake: OrderedDict[str, float] = OrderedDict()
        """When each match that is not resting last changed or was woken, the earliest first."""
        self._rest_at = 0.0
        self.followed: Callable[[], int] = lambda: 0
        """How many matches have a stream. Each will be wanted again, and raises the limit by one."""
        self.weight = 0
        """An estimate, in bytes."""

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, id: str) -> Entry | None:
        return self._entries.get(id)

    @contextmanager
    def held(self, id: str, *, spectator: bool = False) -> Iterator[Entry]:
        """Spectators queue among themselves, so that a move waits for one of them at most."""
        entries = self._entries
        entry = entries.get(id) or entries.setdefault(id, Entry())
        entries.move_to_end(id)
        entry.users += 1
        done = None
        try:
            if spectator:
                while entry.spectator is not None:
                    entry.spectator.wait()
                    give_way()
                done = entry.spectator = Event()
            if not entry.lock.acquire(timeout=_LOCK_TIMEOUT):
                raise BusyError
            try:
                yield entry
            except RefusedError:
                raise
            except BaseException:
                entry.match, entry.version = None, 0
                raise
            finally:
                entry.lock.release()
        finally:
            if done is not None:
                entry.spectator = None
                done.set()
            entry.users -= 1
            self._put_back(id, entry)

    def _put_back(self, id: str, entry: Entry) -> None:
        now = time.monotonic()
        if (match := entry.match) is not None:
            if match.version != entry.version or (id not in self._awake and has_perspectives(match)):
                entry.version, self._awake[id] = match.version, now
                self._awake.move_to_end(id)
                self._weigh(entry, match, _AWAKE)
        elif not entry.users:
            self._drop(id)
        if now >= self._rest_at:
            self._let_rest(now)
        while len(self._entries) > self._most_matches + self.followed() or self.weight > self._most_bytes:
            if (idle := next((key for key, each in self._entries.items() if not each.users), None)) is None:
                break
            self._drop(idle)

    def _let_rest(self, now: float) -> None:
        """A few at a time, since a whole round may fall quiet at once."""
        for _ in range(min(4, len(self._awake))):
            id, since = next(iter(self._awake.items()))
            if now < since + QUIET:
                self._rest_at = since + QUIET
                return
            del self._awake[id]
            entry = self._entries[id]
            if (match := entry.match) is not None and not entry.users:
                match.referee.forget_game()
                forget_perspectives(match)
                self._weigh(entry, match, 0)

    def _weigh(self, entry: Entry, match: Match, more: int) -> None:
        weight = _RESTING + more + match.referee.size + _EVENT * match.version
        self.weight, entry.weight = self.weight + weight - entry.weight, weight

    def _drop(self, id: str) -> None:
        self.weight -= self._entries.pop(id).weight
        self._awake.pop(id, None)
