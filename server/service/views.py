"""Views and events that take long to work out: from a checkpoint, with no lock held, and behind any move."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from gevent.lock import Semaphore

from domain.match.match import Match
from domain.match.record import Record
from domain.match.state import MatchState
from domain.views import cache
from domain.views.perspective import Perspective
from domain.views.to_json import Json, hindsight
from server.offload.turnstile import give_way, paced
from server.store.checkpoints import SPACING, Checkpoints

Made = TypeVar("Made")
Encode = Callable[[Json], bytes]
Message = tuple[int, bytes]
"""An event's number, and its JSON."""

_MOST_BYTES = 64 * 2**20
"""Of all backlogs."""
_PERSPECTIVE_BYTES = 60_000
_EVENT_BYTES = 1_500
"""What a backlog holds on to for an event, beside its JSON."""


class Reading(NamedTuple):
    """A match as one viewer may have it. Unlike the match itself, it is safe to use without the lock."""

    viewer: str
    records: Sequence[Record]
    """Only the first `version` are sure to be saved."""
    version: int
    head: bytes
    marks: Mapping[int, Json]
    """What later rulings have made of earlier events."""
    state: MatchState
    """Only to find the match's cached perspectives by: it moves on."""


class _Backlog:
    """A stretch of one viewer's events, encoded once for all who catch up."""

    def __init__(self) -> None:
        self.lock = Semaphore()
        self.seen: Perspective | None = None
        self.records: Sequence[Record] = ()
        self.after = 0
        self.events: list[bytes] = []
        self.weight = 0

    def leads_to(self, reading: Reading, after: int) -> bool:
        """Whether it is of this very match, and begins early enough, but not needlessly early."""
        if self.seen is None or not self.after <= after <= self.seen.version + 1_000:
            return False
        shared = min(self.seen.version, reading.version) - 1
        return self.records is reading.records or self.records[shared].hash == reading.records[shared].hash


class Views:
    def __init__(self, checkpoints: Checkpoints) -> None:
        self._checkpoints = checkpoints
        self._made: WeakKeyDictionary[MatchState, tuple[int, dict[Hashable, Any]]] = WeakKeyDictionary()
        self._marks: WeakKeyDictionary[MatchState, tuple[int, Mapping[int, Json]]] = WeakKeyDictionary()
        self._backlogs: OrderedDict[tuple[str, str], _Backlog] = OrderedDict()
        self._weight = 0
        self._catching_up: set[tuple[MatchState, str]] = set()

    def once(self, match: Match, key: Hashable, make: Callable[[], Made]) -> Made:
        """What `make` gave for that key since the match's last event. It must be small, and must not wait."""
        version, made = self._made.get(match.state) or (0, {})
        if version != match.version or len(made) > 16:
            self._made[match.state] = (match.version, made := {})
        if key not in made:
            made[key] = make()
        found: Made = made[key]
        return found

    def reading(self, match: Match, viewer: str) -> Reading:
        state = match.state
        rulings, marks = self._marks.get(state) or (0, {})
        if rulings != len(state.rulings):
            self._marks[state] = (len(state.rulings), marks := hindsight(state))
        return Reading(viewer, match.records, match.version, match.head, marks, state)

    def perspective(self, reading: Reading, at: int, *, first: bool = False) -> Perspective:
        """It is valid until this greenlet next waits. `first` puts it ahead of other reads."""
        seen = self._checkpoints.perspective(reading.records, reading.viewer, at)
        for index in paced(range(seen.version, at), first=first):
            seen.witness(reading.records[index])
        if at == reading.version:
            cache.keep_perspective(reading.state, seen)
        return seen

    def latest(self, match: Match, viewer: str) -> Perspective:
        """For one who holds the match's lock, and must keep it."""
        if not cache.is_near(match, viewer, match.version):
            if (folded := cache.folded(match, viewer)) < match.version - 2 * SPACING:
                self.resume(self.reading(match, viewer), match.version - 1)
            else:
                for at in paced(range(folded + 1, match.version), first=True):
                    cache.perspective_of(match, viewer, max(at, cache.folded(match, viewer)))
                cache.narrate_from_now(match, viewer)
        return cache.perspective_of(match, viewer)

    def resume(self, reading: Reading, after: int) -> list[Json]:
        """The last few events, for a player whose match has rested. It goes before all other reads.

        The perspective is cached, so that their next event is folded only once.
        """
        seen, events = self.perspective(reading, after, first=True), []
        seen.narrates = True
        for index in paced(range(after, reading.version), first=True):
            seen.witness(reading.records[index])
            events.append(seen.narrated[-1] | reading.marks.get(index + 1, {}))
        cache.keep_perspective(reading.state, seen)
        return events

    def catch_up(self, reading: Reading) -> None:
        """Brings the viewer's cached perspective up to date, unless somebody is doing that already."""
        if (key := (reading.state, reading.viewer)) not in self._catching_up:
            self._catching_up.add(key)
            try:
                self.perspective(reading, reading.version)
            finally:
                self._catching_up.remove(key)

    def messages(self, reading: Reading, after: int, most: int, encode: Encode) -> list[Message]:
        """The events that follow number `after`."""
        key, last = (reading.state.id, reading.viewer), min(reading.version, after + most)
        backlog = self._backlogs.get(key) or self._backlogs.setdefault(key, _Backlog())
        self._backlogs.move_to_end(key)
        while backlog.lock.locked():
            # All who wait would otherwise go on in one burst.
            backlog.lock.wait()
            give_way()
        with backlog.lock:
            before = backlog.weight
            try:
                self._extend(backlog, reading, after, last, encode)
            finally:
                if self._backlogs.get(key) is backlog:
                    self._weight += backlog.weight - before
            events = backlog.events[after - backlog.after : last - backlog.after]
        while self._weight > _MOST_BYTES and len(self._backlogs) > 1:
            if (oldest := next(iter(self._backlogs.values()))).lock.locked():
                break
            self._backlogs.popitem(last=False)
            self._weight -= oldest.weight
        marks = reading.marks
        return [
            (seq, b"%s,%s" % (event[:-1], encode(marks[seq])[1:]) if seq in marks else event)
            for seq, event in enumerate(events, after + 1)
        ]

    def _extend(self, backlog: _Backlog, reading: Reading, after: int, last: int, encode: Encode) -> None:
        seen = backlog.seen if backlog.leads_to(reading, after) else None
        # A failure half way must leave nothing to go on from.
        backlog.seen = None
        if seen is None:
            seen = self._checkpoints.perspective(reading.records, reading.viewer, after)
            seen.narrates = True
            backlog.after, backlog.events, backlog.weight = seen.version, [], _PERSPECTIVE_BYTES
        for index in paced(range(seen.version, last)):
            seen.witness(reading.records[index])
            backlog.events.append(event := encode(seen.narrated.pop()))
            backlog.weight += len(event) + _EVENT_BYTES
        if last >= seen.version:
            backlog.records = reading.records
        backlog.seen = seen
