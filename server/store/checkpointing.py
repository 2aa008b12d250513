"""Has a process for heavy work write the checkpoints of the long matches that a worker serves."""

import gevent
from redis import RedisError

from domain.match.match import Match
from server.diagnostics.logs import log
from server.offload.processes import BULK, Offload, OffloadError
from server.store.checkpoints import FIRST, SPACING
from server.store.loading import BusyError, MatchReference, Source, opened

_MOST_DUE = 1_000


class CheckpointWriter:
    """Nobody waits for it, and a checkpoint that is not written now is written with the next."""

    def __init__(self, source: Source, offload: Offload) -> None:
        self._source, self._offload = source, offload
        self._due: dict[str, MatchReference] = {}
        self._writer: gevent.Greenlet | None = None

    def note(self, match: Match, since: int) -> None:
        """Call it when a match whose events are all saved has come that far from event `since`."""
        version = match.version - match.version % SPACING
        if version < FIRST or version <= since or len(self._due) >= _MOST_DUE:
            return
        self._due[match.id] = MatchReference(self._source, match.id, version, match.records[version - 1].hash)
        if self._writer is None or self._writer.dead:
            self._writer = gevent.spawn(self._write_all)

    def _write_all(self) -> None:
        while self._due:
            match = self._due.pop(next(iter(self._due)))
            try:
                self._offload.run(_write, match, lane=BULK)
            except (OffloadError, RedisError, BusyError):
                continue
            except Exception:
                log.exception("match %s: its checkpoints could not be written", match.id)


def _write(match: MatchReference) -> None:
    opened(match.source).checkpoints.write(match.load())
