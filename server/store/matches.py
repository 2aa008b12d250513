"""The `eventsourcing` application: matches, cached, held by one request at a time, and saved."""

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from eventsourcing.application import AggregateNotFoundError, Application, project_aggregate
from eventsourcing.persistence import IntegrityError
from eventsourcing.utils import Environment, EnvType
from gevent.lock import Semaphore
from redis import Redis

from domain.match.event import Record
from domain.match.match import Match, MatchEvent, Stamp
from domain.match.refusal import RefusedError
from server.logs import log
from server.store.factory import MatchMapper, RedisFactory
from server.store.recorder import StreamRecorder

MOST_CACHED = 2_000
_PATIENCE = 10
"""Seconds that a request waits for its turn at a match."""
_TRIES = 8

Request = tuple[bytes, bytes] | None
"""Short hashes of an Idempotency-Key and of the request that it came with."""
Command = Callable[[Match, Stamp], Record]


class NoSuchMatchError(Exception):
    pass


class BusyError(Exception):
    """Other requests kept the match to themselves for too long."""


class _Place:
    """A match's place in the cache. The match in it never has an event that is not saved."""

    __slots__ = ("lock", "match", "users")

    def __init__(self) -> None:
        self.lock = Semaphore()
        self.match: Match | None = None
        self.users = 0


class Matches(Application[str]):
    """The library's own cache is off: it either copies a match for each command or keeps a failed move."""

    recorder: StreamRecorder  # type: ignore[assignment]

    def __init__(self, redis: Redis, most_cached: int = MOST_CACHED) -> None:
        self._redis = redis
        self._most_cached = most_cached
        self._places: OrderedDict[str, _Place] = OrderedDict()
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Empty, so that no stray variable of the process changes how matches are stored."""
        return Environment(name, {})

    def construct_factory(self, env: Environment) -> RedisFactory:
        return RedisFactory(env, self._redis)

    def construct_mapper(self) -> MatchMapper:
        return MatchMapper(self.construct_transcoder())

    def construct_recorder(self) -> Any:
        return self.factory.aggregate_recorder("match")

    def exists(self, id: str) -> bool:
        return bool(self._redis.exists(self.recorder.key(id)))

    def create(self, id: str, game: str, options: Mapping[str, Any], best_of: int, request: Request) -> None:
        """A retry comes with the same id, and finds its match there."""
        with self._held(id) as place:
            if request is None or not self.exists(id):
                match = Match.create(id, game, secrets.token_bytes(32), _stamp(request), options, best_of)
                if self._saved(place, match):
                    return
            if request is None or self._catch_up(place, id).repeated("admin", request) is None:
                raise BusyError

    @contextmanager
    def read(self, id: str, *, version: int | None = None) -> Iterator[Match]:
        """The match as it is now, or at least as far as `version`. Wait for no client while holding it."""
        with self._held(id) as place:
            if place.match is not None and version is not None and place.match.version >= version:
                yield place.match
            else:
                yield self._catch_up(place, id)

    @contextmanager
    def command(
        self, id: str, actor: str, request: Request, command: Command
    ) -> Iterator[tuple[Match, Record]]:
        """The match, and the event that this request has made, now or before. It is on disk by then."""
        with self._held(id) as place:
            yield self._carry_out(place, id, actor, request, command)

    def _carry_out(
        self, place: _Place, id: str, actor: str, request: Request, command: Command
    ) -> tuple[Match, Record]:
        # The first try trusts the cache, which makes an action one round trip: the append refuses an event
        # made from a stale match. Any other answer from a match that may be stale is asked for again.
        for attempt in range(_TRIES):
            cached = None if attempt else place.match
            match = cached or self._catch_up(place, id)
            try:
                if request and (first := match.repeated(actor, request)):
                    if cached:
                        continue
                    return match, first
                record = command(match, _stamp(request))
            except RefusedError:
                if cached:
                    continue
                raise
            if self._saved(place, match):
                return match, record
        raise BusyError

    def _saved(self, place: _Place, match: Match) -> bool:
        place.match = None
        try:
            self.save(match)
        except IntegrityError:
            return False
        place.match = match
        _log_last_event(match)
        return True

    def _catch_up(self, place: _Place, id: str) -> Match:
        if (match := place.match) is not None:
            # Read from the last known event on: a store that was restored may not have it any more.
            events = self.events.get(id, gt=match.version - 1)
            known = next(events, None)
            if isinstance(known, MatchEvent) and known.record.hash == match.head:
                project_aggregate(match, events)
                return match
            log.warning("match %s: the store no longer has event %d as it was", id, match.version)
            place.match = None
        try:
            loaded: Match = self.repository.get(id)
        except AggregateNotFoundError:
            raise NoSuchMatchError from None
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


def _stamp(request: Request) -> Stamp:
    return Stamp(time.time_ns() // 1_000_000, request)


def _log_last_event(match: Match) -> None:
    """Only what a spectator may know. Plain actions are too many to be of note."""
    record, standing = match.records[-1], match.standing
    _, seq, _, actor, kind, *_ = record.header
    if kind == "created":
        log.info("match %s: created, %s", match.id, standing.game)
    elif kind != "acted":
        what = f"ruled {record.body()['ruling']}" if kind == "ruled" else kind.replace("_", " ")
        log.info("match %s, event %d: %s %s", match.id, seq, actor, what)
    if standing.calls and standing.calls[-1][0] == seq:
        log.warning("match %s, event %d: a judge is needed: %s", match.id, seq, standing.calls[-1][2])
    if standing.result is not None and "result" in record.body()["then"]:
        winner, reason = standing.result
        log.info("match %s, event %d: %s: %s", match.id, seq, f"{winner} wins" if winner else "drawn", reason)
