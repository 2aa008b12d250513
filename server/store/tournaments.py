"""Tournaments, each on a stream of its own, with a list of them and the notes of work that is owed.

Nothing is atomic across streams. So whoever is about to write an event that another stream must follow
first leaves a note, and the note is removed only when that has been done.
"""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from eventsourcing.persistence import EventStore, IntegrityError
from gevent.lock import Semaphore

from domain.match.match import Match, MatchEvent
from domain.match.record import Record
from domain.tournament.events import Published
from domain.tournament.tables import tournament_of
from domain.tournament.tournament import Tournament, TournamentRecord
from domain.views.to_json import Json, iso
from server.redis.client import RedisClient
from server.store.factory import MatchMapper, MsgpackTranscoder
from server.store.loading import BusyError, Loader
from server.store.recorder import StreamRecorder

_NOTES, _LISTED = (f"judgecall:{{tournaments}}:{name}" for name in ("notes", "listed"))
_LOCK_TIMEOUT = 30
"""Seconds. Whoever holds a tournament may be creating hundreds of matches."""
_MOST_CACHED = 32
_END_OF_TIME = 10**13


class NoSuchTournamentError(Exception):
    pass


class Note(NamedTuple):
    """Says that a stream is about to reach a version, which the tournament must then follow up."""

    tournament: str
    stream: str
    """The id of one of its matches, or its own."""
    version: int
    time: int

    def __str__(self) -> str:
        return " ".join(map(str, self))


class _CacheEntry:
    def __init__(self) -> None:
        self.lock = Semaphore()
        self.tournament: Tournament | None = None
        self.settled = False
        """Its last holder did not fail, and so has done what its notes ask."""
        self.users = 0


class Tournaments:
    def __init__(self, store: RedisClient) -> None:
        self._store = store
        self._recorder = StreamRecorder(store, "tournament")
        self.channel = self._recorder.channel
        self._events: EventStore[str] = EventStore(MatchMapper(MsgpackTranscoder()), self._recorder)
        self._loader = Loader(self._recorder)
        self._cache: OrderedDict[str, _CacheEntry] = OrderedDict()

    def add(self, tournament: Tournament) -> bool:
        """False if its id is taken."""
        # Listed first: an id with no stream is passed over, but a tournament must never go unlisted.
        self.list_one(tournament)
        return self._put(tournament.records[0])

    def append(self, tournament: Tournament, record: Record) -> bool:
        """Saves the record and applies it. If another worker wrote first, it catches up, and gives False."""
        if self._put(record):
            tournament.apply(record)
            return True
        if not self.catch_up(tournament):
            raise BusyError
        return False

    def _put(self, record: Record) -> bool:
        try:
            self._events.put([TournamentRecord(record)])
        except IntegrityError:
            return False
        return True

    @contextmanager
    def hold(self, id: str, version: int | None = None) -> Iterator[tuple[Tournament, list[Note]]]:
        """The tournament as it is now, and its notes, for one request of this worker at a time.

        A crowd of streams asks only for a `version`, which costs all but the first no round trip.
        """
        entry = self._cache.setdefault(id, _CacheEntry())
        self._cache.move_to_end(id)
        entry.users += 1
        try:
            if not entry.lock.acquire(timeout=_LOCK_TIMEOUT):
                raise BusyError
            try:
                known, settled, entry.settled = entry.tournament, entry.settled, False
                is_enough = settled and known and version and known.version >= version
                yield (known, []) if known and is_enough else self._current(entry, id)
                entry.settled = True
            finally:
                entry.lock.release()
        finally:
            entry.users -= 1
            if entry.tournament is None and not entry.users:
                del self._cache[id]
            idle = [key for key, each in self._cache.items() if not each.users]
            for key in idle[: max(0, len(self._cache) - _MOST_CACHED)]:
                del self._cache[key]

    def _current(self, entry: _CacheEntry, id: str) -> tuple[Tournament, list[Note]]:
        while True:
            # The notes come first: if one is gone by now, the stream already has what followed from it.
            notes, tournament = self.notes(id), entry.tournament
            tables = len(tournament.state.tables) if tournament else 0
            if tournament is None or not self.catch_up(tournament):
                entry.tournament = tournament = None
                for record in self._loader.after(id, 0):
                    tournament = TournamentRecord(record).mutate(tournament)
                if tournament is None:
                    self.forget(notes)
                    raise NoSuchTournamentError
                entry.tournament = tournament
            # A round that was paired in between has a note that must be read too.
            if len(tournament.state.tables) == tables:
                return tournament, notes

    def catch_up(self, tournament: Tournament) -> bool:
        return self._loader.catch_up(tournament)

    def note(self, note: Note) -> Note:
        self._store.ask("ZADD", _NOTES, 0, str(note))
        return note

    def note_match(self, match: Match, now: int) -> None:
        """Call it before a match's new events are saved. Only its end, or going back on one, needs a note."""
        state, saved = match.state, match.version - len(match.pending_events)
        if (id := tournament_of(state)) and max(state.finished_at, *state.rewinds, 0) > saved:
            self.note(Note(id, match.id, match.version, now))

    def notes(self, id: str = "") -> list[Note]:
        """Of one tournament, or of all."""
        found = self._store.ask("ZRANGE", _NOTES, f"[{id}", f"({id}~", "BYLEX")
        words = (each.decode().split() for each in found)
        return [
            Note(tournament, stream, int(version), int(time)) for tournament, stream, version, time in words
        ]

    def forget(self, notes: Sequence[Note]) -> None:
        if notes:
            self._store.ask("ZREM", _NOTES, *map(str, notes))

    def lease(self, id: str, milliseconds: int, *, renewing: bool = False) -> bool:
        """Keeps the other workers' sweepers from doing the same work. Nothing goes wrong if they do."""
        unless_taken = () if renewing else ("NX",)
        key = f"{self._recorder.key(id)}:lease"
        return bool(self._store.ask("SET", key, "", "PX", milliseconds, *unless_taken))

    def ids(self) -> Iterator[str]:
        return self._recorder.ids()

    def list_one(self, tournament: Tournament) -> None:
        created = tournament.records[0].header.time
        self._store.ask("ZADD", _LISTED, 0, f"{_END_OF_TIME - created:013}.{tournament.id}")

    def page(self, after: str, most: int) -> tuple[list[Json], str | None]:
        """Newest first, and where the next page begins."""
        found = self._store.ask("ZRANGE", _LISTED, f"({after}", "+", "BYLEX", "LIMIT", 0, most + 1)
        places = [each.decode() for each in found]
        rows = filter(None, map(self._row, places[:most]))
        return list(rows), places[most - 1] if len(places) > most else None

    def _row(self, place: str) -> Json | None:
        order, _, id = place.partition(".")
        first = next(self._events.get(id, limit=1), None)
        # A retried creation lists its id again, under a later time.
        if not isinstance(first, MatchEvent) or first.record.header.time != _END_OF_TIME - int(order):
            return None
        body, last = first.record.body(), self._recorder.select_events(id, desc=True, limit=1)[0]
        return {
            "id": id,
            "name": body["name"],
            "game": body["terms"]["game"],
            "created": iso(first.record.header.time),
            "published": last.topic == Published.kind,
        }
