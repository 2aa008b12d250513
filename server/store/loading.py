"""Reads a match from the store a page at a time, in a worker or in a process for heavy work."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from eventsourcing.persistence import EventStore

from domain.match.match import Match, MatchEvent
from domain.match.record import Record
from domain.tournament.tournament import Tournament
from server.offload.turnstile import give_way
from server.redis.client import RedisClient
from server.store.archive import Archive
from server.store.factory import MatchMapper, MsgpackTranscoder
from server.store.recorder import StreamRecorder

PAGE = 128
"""Events. Redis answers one command at a time, so a longer read would hold up every match."""
_MOST_LOADED = 4
"""Matches that a process for heavy work keeps."""


class BusyError(Exception):
    """Other requests kept the match to themselves for too long, or changed it meanwhile."""


class Loader:
    def __init__(self, recorder: StreamRecorder) -> None:
        self._events: EventStore[str] = EventStore(MatchMapper(MsgpackTranscoder()), recorder)

    def load(self, id: str) -> Match | None:
        """None if Redis has no events of it."""
        return folded(self.after(id, 0))

    def catch_up(self, match: Match | Tournament) -> bool:
        """False if the store no longer has the match's last event, as after a failover or a restore."""
        records = self.after(match.id, match.version - 1)
        if (known := next(records, None)) is None or known.hash != match.head:
            return False
        for record in records:
            match.apply(record)
        return True

    def after(self, id: str, version: int) -> Iterator[Record]:
        """Past the first page, it gives way to other requests."""
        first = version
        while True:
            asked_after = version
            for event in self._events.get(id, gt=version, limit=PAGE):
                assert isinstance(event, MatchEvent)
                if asked_after > first:
                    give_way()
                yield event.record
                version = event.originator_version
            if version - asked_after < PAGE:
                return


def folded(records: Iterable[Record]) -> Match | None:
    match = None
    for record in records:
        if match is None:
            match = Match.opened_by(record)
        else:
            match.apply(record)
    return match


class Source(NamedTuple):
    """What another process needs to read the same store."""

    redis_url: str
    archive: Path | None


class MatchReference(NamedTuple):
    """A match as of one event. It is cheap to send to another process, which reads the store for itself."""

    source: Source
    id: str
    version: int
    head: bytes

    def load(self) -> Match:
        """For a job of heavy work only. The match is shared with later jobs, so do not change it."""
        return opened(self.source).match(self)


class OpenedStore:
    """The store, in a process for heavy work."""

    def __init__(self, source: Source) -> None:
        # The worker has waited for the replicas to have any event that it refers to.
        store = RedisClient(source.redis_url, waits=False, batches=False)
        self._recorder = StreamRecorder(store, "match")
        self._loader = Loader(self._recorder)
        self._loaded: OrderedDict[str, Match] = OrderedDict()
        self.archive = Archive(store, source.archive)

    def latest(self, id: str) -> Match:
        match = self._loader.load(id)
        if match is None and (marker := self.archive.marker(self._recorder.key(id))):
            match = self.archive.read(id, marker)
        if match is None:
            raise BusyError
        return match

    def match(self, wanted: MatchReference) -> Match:
        match = self._loaded.pop(wanted.id, None)
        if match is not None and match.version < wanted.version and not self._loader.catch_up(match):
            match = None
        if match is None or not _leads_through(match, wanted):
            match = self.latest(wanted.id)
        if not _leads_through(match, wanted):
            raise BusyError
        self._loaded[wanted.id] = match
        if len(self._loaded) > _MOST_LOADED:
            self._loaded.popitem(last=False)
        return match.until(wanted.version)


opened = cache(OpenedStore)


def _leads_through(match: Match, wanted: MatchReference) -> bool:
    return match.version >= wanted.version and match.records[wanted.version - 1].hash == wanted.head
