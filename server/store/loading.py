"""Reads a match from the store a page at a time, in a worker or in a process for heavy work."""

import sys
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, cast

from eventsourcing.persistence import EventStore

from domain.match.match import Match, MatchEvent
from domain.match.record import Record
from domain.tournament.tournament import Tournament
from server.offload.turnstile import give_way
from server.redis.client import RedisClient
from server.store.archive import Archive
from server.store.checkpoints import SPACING, Checkpoints, is_whole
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

    def catch_up(self, match: Match | Tournament, upto: int = sys.maxsize) -> bool:
        """False if the store no longer has the match's last event, as after a failover or a restore."""
        records = self.after(match.id, match.version - 1)
        if (known := next(records, None)) is None or known.hash != match.head:
            return False
        for record in islice(records, upto - match.version):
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
                    give_way(first=True)
                yield event.record
                version = event.originator_version
            if version - asked_after < PAGE:
                return


class MatchLoader(Loader):
    """Starts from a match's checkpoint, if it has a sound one."""

    def __init__(self, store: RedisClient, recorder: StreamRecorder, secret: bytes) -> None:
        super().__init__(recorder)
        self.checkpoints = Checkpoints(store, recorder, secret)

    def load(self, id: str, upto: int = sys.maxsize) -> Match | None:
        """None if Redis has no events of it. It stops at event `upto`."""
        match = self.checkpoints.match(id, partial(self._page, id))
        if match is not None and match.version <= upto and self.catch_up(match, upto):
            return match
        return folded(islice(self.after(id, 0), upto))

    def can_read(self, match: Match) -> bool:
        """False for one that came from a checkpoint, if it has since been archived."""
        return (
            is_whole(match)
            or self._events.recorder.select_events(match.id, gt=match.version - 1, limit=1) != []
        )

    def _page(self, id: str, after: int) -> list[Record]:
        page = [cast(MatchEvent, event).record for event in self._events.get(id, gt=after, limit=SPACING)]
        if len(page) < SPACING:
            # It has been archived since it was loaded.
            raise BusyError
        return page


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
    secret: bytes
    """What the checkpoints' MACs are made with."""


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
        self._loader = MatchLoader(store, self._recorder, source.secret)
        self.checkpoints = self._loader.checkpoints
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
        if match is not None and match.version < wanted.version:
            self._loader.catch_up(match, wanted.version)
        if match is None or match.head != wanted.head or not self._loader.can_read(match):
            match = self._loader.load(wanted.id, wanted.version)
        if match is None and (marker := self.archive.marker(self._recorder.key(wanted.id))):
            match = self.archive.read(wanted.id, marker).until(wanted.version)
        if match is None or match.head != wanted.head:
            raise BusyError
        self._loaded[wanted.id] = match
        if len(self._loaded) > _MOST_LOADED:
            self._loaded.popitem(last=False)
        return match


opened = cache(OpenedStore)
