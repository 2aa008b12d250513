"""Reads all of a tournament's matches in another process, a few at a time: for its file, and for conduct."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from domain.match.match import Match
from domain.match.proof import Signer
from domain.table.seats import PUBLIC
from domain.tournament.conduct import conduct_in, conduct_report
from domain.tournament.tournament import Tournament
from domain.views.to_json import Json
from replay.export import export
from replay.tournament import file
from server.offload.processes import BULK, Offload, OffloadError
from server.offload.turnstile import paced
from server.store.loading import Source, opened

Result = TypeVar("Result")
_AT_ONCE = 16
_TRIES = 5


class MatchReader:
    def __init__(self, source: Source, offload: Offload) -> None:
        self._source, self._offload = source, offload

    def file(self, tournament: Tournament, signer: Signer) -> Iterator[bytes]:
        """Of a published tournament, which no longer changes and so need not be held."""
        matches = self._each(list(tournament.state.tables), export, PUBLIC, signer)
        return file.write(paced(tournament.records), matches, signer)

    def conduct(self, tournament: Tournament, ids: Sequence[str]) -> Json:
        """`ids` are of the matches that existed when the tournament was last held."""
        found = dict(zip(ids, self._each(ids, conduct_in), strict=True))
        return self._offload.run(conduct_report, tournament.state, found, lane=BULK)

    def _each(self, ids: Sequence[str], function: Callable[..., Result], *arguments: Any) -> Iterator[Result]:
        for start in range(0, len(ids), _AT_ONCE):
            job = (_about_each, self._source, ids[start : start + _AT_ONCE], function, arguments)
            # Once a file has begun, no error can be sent, so a full queue is waited out.
            for tries_left in reversed(range(_TRIES)):
                try:
                    results = self._offload.run(*job, lane=BULK)
                    break
                except OffloadError:
                    if not tries_left:
                        raise
                    time.sleep(1)
            yield from results


def _about_each(
    source: Source, ids: Sequence[str], function: Callable[..., Result], arguments: Sequence[Any]
) -> list[Result]:
    matches: Iterator[Match] = map(opened(source).latest, ids)
    return [function(match, *arguments) for match in matches]
