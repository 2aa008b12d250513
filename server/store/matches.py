"""The `eventsourcing` application: matches, cached, held by one request at a time, and saved."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from typing import Any

from eventsourcing.application import AggregateNotFoundError, Application, project_aggregate
from eventsourcing.persistence import IntegrityError
from eventsourcing.utils import Environment, EnvType
from gevent.lock import Semaphore
from redis import RedisError
from redis.exceptions import OutOfMemoryError

from domain.match.match import Match, MatchEvent, Stamp
from domain.match.proof import Signer
from domain.match.record import Record
from domain.match.refusal import RefusedError, StaleError
from server.diagnostics.logs import log
from server.redis.client import RedisClient
from server.redis.clock import RefusesWritesError, StoreClock
from server.store.archive import MARKER, Archive, marker_of
from server.store.evidence import Evidence
from server.store.factory import MatchMapper, RedisFactory
from server.store.floor import Floor, Reminder
from server.store.recorder import StreamRecorder

_PATIENCE = 10
"""Seconds that a request waits for its turn at a match."""
_TRIES = 8

Fingerprint = tuple[bytes, bytes] | None
"""Short hashes of an Idempotency-Key and of the request that it came with."""
Command = Callable[[Match, Stamp], Record]
Admit = Callable[[Match], None]
"""Refuses a caller whom only the match can tell from one who may act."""


class NoSuchMatchError(Exception):
    pass


class BusyError(Exception):
    """Other requests kept the match to themselves for too long."""


class _Place:
    """A match's place in the cache. The match in it never has an event that is not saved."""

    __slots__ = ("archived", "behind", "lock", "match", "users")

    def __init__(self) -> None:
        self.lock = Semaphore()
        self.match: Match | None = None
        self.behind: Match | None = None
        """The match as far as delayed spectators have it."""
        self.archived = False
        self.users = 0


class Matches(Application[str]):
    """The library's own cache is off: it either copies a match for each command or keeps a failed move."""

    recorder: StreamRecorder  # type: ignore[assignment]
    mapper: MatchMapper

    def __init__(self, store: RedisClient, most_cached: float = inf, archive: Path | None = None) -> None:
        self._store = store
        self._most_cached = most_cached
        self._places: OrderedDict[str, _Place] = OrderedDict()
        super().__init__()
        self.clock = StoreClock(store)
        self.floor = Floor(store, self.recorder.channel)
        self.evidence = Evidence(store, self.recorder, self.clock)
        self._archive = Archive(store, archive)

    def __len__(self) -> int:
        """How many are cached."""
        return len(self._places)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Empty, so that no stray variable of the process changes how matches are stored."""
        return Environment(name, {})

    def construct_factory(self, env: Environment) -> RedisFactory:
        return RedisFactory(env, self._store)

    def construct_mapper(self) -> MatchMapper:
        return MatchMapper(self.construct_transcoder())

    def construct_recorder(self) -> Any:
        return self.factory.aggregate_recorder("match")

    def save(self, match: Match) -> None:  # type: ignore[override]
        """The library's own also looks for snapshots and notifications, which costs more than the rest."""
        self.events.put(match.collect_events())

    def exists(self, id: str) -> bool:
        key = self.recorder.key(id)
        return bool(self._store.ask("EXISTS", key, key + MARKER))

    def create(
        self,
        id: str,
        game: str,
        options: Mapping[str, Any],
        best_of: int,
        fingerprint: Fingerprint,
        **terms: Any,
    ) -> None:
        """`terms` are `clock` and `event`. A retry comes with the same id, and finds its match there."""
        with self._held(id) as place:
            if fingerprint is None or not self.exists(id):
                stamp = Stamp(self.clock.now(), fingerprint)
                if self._saved(place, new_match(id, game, stamp, options=options, best_of=best_of, **terms)):
                    return
            if fingerprint is None or self._catch_up(place, id).repeated("admin", fingerprint) is None:
                raise BusyError

    def add_unlisted(self, match: Match) -> None:
        """Stores a new match unless its id is taken. Showing it on the floor is left to the caller."""
        with self._held(match.id) as place:
            if not self.exists(match.id):
                self._saved(place, match, posted=False)

    def at_hand(self, id: str, version: int) -> Match | None:
        """The match, if it is cached that far and no request holds it. Use it before waiting for anything."""
        place = self._places.get(id)
        if place is None or place.match is None or place.lock.locked() or place.match.version < version:
            return None
        return place.match

    @contextmanager
    def read(self, id: str, *, version: int | None = None) -> Iterator[Match]:
        """The match as it is now, or at least as far as `version`. Wait for no client while holding it."""
        with self._held(id) as place:
            yield self._current(place, id, version)

    @contextmanager
    def read_delayed(self, id: str, *, version: int | None = None) -> Iterator[tuple[Match, float | None]]:
        """The match as spectators may have it, and the seconds until they may have its next event."""
        with self._held(id) as place:
            match = self._current(place, id, version)
            if not (delay := match.state.options["spectator_delay"]):
                yield match, None
                return
            now, behind = self.clock.now(), place.behind
            if behind is None or match.records[behind.version - 1 : behind.version] != behind.records[-1:]:
                behind = place.behind = Match.opened_by(match.records[0])
            for record in match.records[behind.version : match.delayed(now)]:
                behind.apply(record)
            coming = match.records[behind.version : behind.version + 1]
            yield behind, delay - (now - coming[0].header.time) / 1000 if coming else None

    @contextmanager
    def command(
        self,
        id: str,
        actor: str,
        fingerprint: Fingerprint,
        command: Command,
        admit: Admit = lambda match: None,
    ) -> Iterator[tuple[Match, Record]]:
        """The match, and the event that this request has made, now or before. It is on disk by then."""
        with self._held(id) as place:
            yield self._carry_out(place, id, actor, fingerprint, command, admit)

    def posting(self, id: str) -> tuple[Any, ...]:
        """What the floor should have of the match, once any flag has fallen."""
        with self._held(id) as place:
            return self.floor.posting(self._current(place, id), self.clock.now(), archived=place.archived)

    def evidence_of(self, id: str) -> list[list[bytes]]:
        with self._held(id) as place:
            match = self._catch_up(place, id)
            return self._archive.books(match) if place.archived else self.evidence.books(id)

    def archive(self, id: str, signer: Signer) -> str:
        """Moves a finished match out of Redis, and gives the name of its file."""

        def move_out(match: Match) -> bool:
            if match.state.result is None:
                raise StaleError("match_not_finished", "Only a finished match can be archived.")
            if match.state.calls:
                raise StaleError("call_open", "A call is open. A judge must answer it first.")
            self._archive.write(match, self.evidence.books(id), signer)
            return self._archive.remove(match, self.recorder.key(id), self.evidence.keys(id))

        return self._archive.file(id, self._move(id, move_out, archived=True)).name

    def restore(self, id: str) -> None:
        def move_in(match: Match) -> bool:
            events = [self.mapper.to_stored_event(MatchEvent.of(record)) for record in match.records]
            return self._archive.put_back(match, events, self.recorder.key(id), self.evidence.keys(id))

        self._move(id, move_in, archived=False)

    def _move(self, id: str, move: Callable[[Match], bool], *, archived: bool) -> int:
        with self._held(id) as place:
            match = self._current(place, id)
            reminder = None
            # To archive is how room is made, so a full Redis must not stand in its way.
            with suppress(OutOfMemoryError):
                reminder = self.floor.remind("match", id, self.clock.now())
            if place.archived != archived:
                if not move(match):
                    raise BusyError
                log.info("match %s: %s", id, "archived" if archived else "restored")
            place.match = None
            self._post(match, reminder, archived=archived)
            return match.version

    def _carry_out(
        self, place: _Place, id: str, actor: str, fingerprint: Fingerprint, command: Command, admit: Admit
    ) -> tuple[Match, Record]:
        # The first try trusts the cache, which makes an action one round trip: the append refuses an event
        # made from a stale match. Any other answer from a match that may be stale is asked for again.
        for attempt in range(_TRIES):
            cached = None if attempt else place.match
            match = cached or self._catch_up(place, id)
            if (now := self._keep_time(place, match)) is None:
                continue
            before = _beyond_plain_play(match)
            try:
                admit(match)
                if fingerprint and (first := match.repeated(actor, fingerprint)):
                    if cached:
                        continue
                    return match, first
                if place.archived:
                    raise StaleError("match_archived", "The match is archived. The admin can restore it.")
                record = command(match, Stamp(now, fingerprint))
            except RefusedError:
                if cached:
                    continue
                raise
            plain = record.header.kind == "acted" and before == _beyond_plain_play(match)
            if self._saved(place, match, posted=not plain):
                return match, record
        raise BusyError

    def _current(self, place: _Place, id: str, version: int | None = None) -> Match:
        for _ in range(_TRIES):
            match = place.match
            if match is None or version is None or match.version < version:
                match = self._catch_up(place, id)
            try:
                if match.state.deadline is None or self._keep_time(place, match) is not None:
                    return match
            except (OutOfMemoryError, RefusesWritesError):
                # A full Redis can still be read. No flag falls meanwhile, and the time is given back.
                return self._catch_up(place, id)
        raise BusyError

    def _keep_time(self, place: _Place, match: Match) -> int | None:
        """The time, once outages are given back and any flag has fallen. None if another event came first."""
        now = self.clock.now()
        if (deadline := match.state.deadline) is None:
            return now
        if now >= deadline or self.clock.may_have_missed_an_outage():
            # No flag falls on a guess: Redis may have been out of reach since the last heartbeat.
            now = self.clock.beat()
        match.keep_time(now, self.clock.outages(match.records[-1].header.time))
        return None if match.pending_events and not self._saved(place, match) else now

    def _saved(self, place: _Place, match: Match, *, posted: bool = True) -> bool:
        place.match = None
        reminder = self.floor.remind("match", match.id, self.clock.now()) if posted else None
        try:
            self.save(match)
        except IntegrityError:
            return False
        place.match = match
        _log_last_event(match)
        if reminder:
            self._post(match, reminder)
        return True

    def _post(self, match: Match, reminder: Reminder | None, *, archived: bool = False) -> None:
        # What was asked for is on disk, so it must not be reported as failed. The reminder stays.
        with suppress(RedisError):
            now = self.clock.now()
            self.floor.post([self.floor.posting(match, now, archived=archived)], now, reminder)

    def _catch_up(self, place: _Place, id: str) -> Match:
        place.archived = False
        if (match := place.match) is not None:
            # Read from the last known event on: a store that was restored may not have it any more.
            events = self.events.get(id, gt=match.version - 1)
            known = next(events, None)
            if isinstance(known, MatchEvent) and known.record.hash == match.head:
                project_aggregate(match, events)
                return match
            if (marker := self._archive.marker(self.recorder.key(id))) == marker_of(match):
                place.archived = True
                return match
            if marker is None:
                log.warning("match %s: the store no longer has event %d as it was", id, match.version)
            place.match = None
        try:
            loaded: Match = self.repository.get(id)
        except AggregateNotFoundError:
            if (marker := self._archive.marker(self.recorder.key(id))) is None:
                # It may have been restored between the two questions.
                raise (BusyError if self.exists(id) else NoSuchMatchError) from None
            loaded, place.archived = self._archive.read(id, marker), True
        place.match = loaded
        return loaded

    @contextmanager
    def _held(self, id: str) -> Iterator[_Place]:
        places = self._places
        place = places.get(id) or places.setdefault(id, _Place())
        places.move_to_end(id)
        place.users += 1
        try:
            if not place.lock.acquire(timeout=_PATIENCE):
                raise BusyError
            try:
                yield place
            except RefusedError:
                raise
            except BaseException:
                place.match = None
                raise
            finally:
                place.lock.release()
        finally:
            place.users -= 1
            if place.match is None and not place.users:
                del places[id]
            while len(places) > self._most_cached:
                if (idle := next((key for key, each in places.items() if not each.users), None)) is None:
                    break
                del places[idle]


def new_match(id: str, game: str, stamp: Stamp, **terms: Any) -> Match:
    return Match.create(id, game, secrets.token_bytes(32), stamp, **terms)


def _beyond_plain_play(match: Match) -> tuple[int, ...]:
    """All that an action can change of what the floor shows."""
    state = match.state
    return state.game_number, len(state.games), len(state.calls)


def _log_last_event(match: Match) -> None:
    """Only what a spectator may know. Plain actions are too many to be of note."""
    record, state = match.records[-1], match.state
    _, seq, _, actor, kind, *_ = record.header
    if kind == "created":
        log.info("match %s: created, %s", match.id, state.game)
    elif kind != "acted":
        what = f"ruled {record.body()['ruling']}" if kind == "ruled" else kind.replace("_", " ")
        log.info("match %s, event %d: %s %s", match.id, seq, actor, what)
    if state.calls and (call := state.calls[-1]).seq == seq and call.by == "server":
        log.warning("match %s, event %d: a judge is needed: %s", match.id, seq, call.message)
    if state.result is not None and "result" in record.body()["then"]:
        winner, reason = state.result
        outcome = f"{winner} wins" if winner else "void" if state.void else "drawn"
        log.info("match %s, event %d: %s: %s", match.id, seq, outcome, reason)
