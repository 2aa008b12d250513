"""What a tournament's events do to its matches. Each step may be taken twice, and by any worker."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from gevent.pool import Pool

from domain.match.match import Match, Stamp
from domain.match.proof import Signer
from domain.match.record import Record, digest
from domain.match.refusal import RefusedError, StaleError
from domain.tournament import events
from domain.tournament.events.base import JUDGE
from domain.tournament.state import RoundTable, TournamentState
from domain.tournament.tables import table_match
from server.diagnostics.logs import log
from server.offload.turnstile import give_way
from server.store.archive import ArchiveError
from server.store.matches import Matches, NoSuchMatchError

ORGANISER = "organiser", "Organiser"
"""The judge's id and name on a ruling that follows from what the admin did."""
_AT_ONCE = 16
"""Matches that are written side by side, so that they share a sync of the disk."""
_POSTED_AT_ONCE = 64

Result = TypeVar("Result")


def for_each(tables: Iterable[RoundTable], work: Callable[[RoundTable], Result]) -> list[Result]:
    """Several at a time, each giving way to moves. It raises the first failure once all have ended."""
    failures: list[Exception] = []

    def attempt(table: RoundTable) -> Any:
        give_way()
        try:
            return None if failures else work(table)
        except Exception as error:
            failures.append(error)

    results: list[Result] = Pool(_AT_ONCE).map(attempt, tables)
    if failures:
        raise failures[0]
    return results


class Tables:
    def __init__(self, matches: Matches, signer: Signer) -> None:
        self._matches, self._signer = matches, signer

    def follow(self, state: TournamentState, record: Record, event: events.TournamentEvent) -> None:
        match event:
            case events.Paired():
                tables = [table for table in state.tables.values() if table.round == event.round]
                self._seat(state, tables)
                for_each([table for table in tables if table.withdrawn], self._void)
            case events.Entered():
                table, outcome = state.tables[event.match], event.result.outcome

                def still_open(match: Match) -> bool:
                    return (
                        _is_unfinished(match)
                        and table.entered_at == event.version
                        and table.entry_stands(match.state)
                    )

                winner = outcome if table.winner else None
                self._rule_for(record, event, table, still_open, "award", winner=winner)
            case events.Disqualified():
                for table in state.tables_of(event.player):
                    if not table.finished:
                        seat = table.seat_of(event.player)
                        self._rule_for(record, event, table, _is_unfinished, "match_loss", seat=seat)
            case events.LinkReplaced():
                # The old link gave out a token for each of these seats, and each shows some of the deck.
                for table in state.tables_of(event.player):
                    seat = table.seat_of(event.player)
                    self._rule_for(record, event, table, _is_undisclosed, "new_token", seat=seat)
                    has_key = partial(_plays_with_key, seat)
                    self._rule_for(record, event, table, has_key, "new_key", seat=seat, key=None)

    def disclose(self, table: RoundTable) -> None:
        """Unless it is unfinished."""
        if table.withdrawn:
            self._void(table)
        self._rule(table, _is_undisclosed, (*ORGANISER, "disclose", "The tournament is published."))

    def _seat(self, state: TournamentState, tables: list[RoundTable]) -> None:
        matches = self._matches

        def create(table: RoundTable) -> Any:
            matches.add_unlisted(table_match(state, table))
            return matches.posting(table.match)

        postings = for_each(tables, create)
        for start in range(0, len(postings), _POSTED_AT_ONCE):
            matches.floor.post(postings[start : start + _POSTED_AT_ONCE], matches.clock.now())

    def _void(self, table: RoundTable) -> None:
        self._rule(table, _is_unfinished, (*ORGANISER, "void", "The round was paired again."))

    def _rule_for(
        self,
        record: Record,
        event: events.TournamentEvent,
        table: RoundTable,
        needed: Callable[[Match], bool],
        kind: str,
        **details: Any,
    ) -> None:
        """In the name of whoever sent the tournament's event, and at most once for that event."""
        role, _, id = record.header.actor.partition(":")
        judge = (id, event.by) if role == JUDGE else ORGANISER
        ruling = (*judge, kind, event.reason or "The player has a new link.")
        self._rule(table, needed, ruling, (digest(record.hash + kind.encode())[:12], b""), **details)

    def _rule(
        self,
        table: RoundTable,
        needed: Callable[[Match], bool],
        ruling: tuple[str, str, str, str],
        once: tuple[bytes, bytes] | None = None,
        **details: Any,
    ) -> None:
        """`ruling` is the judge's id and name, its kind, and the reason."""

        def require_needed(match: Match) -> None:
            if not needed(match):
                raise StaleError("not_needed", "")

        def rule(match: Match, stamp: Stamp) -> Record:
            return match.rule(*ruling, stamp, **details)

        def attempt() -> None:
            with self._matches.command(table.match, f"judge:{ruling[0]}", once, rule, require_needed):
                pass

        try:
            self._with_restored(table.match, attempt)
        except (ArchiveError, NoSuchMatchError) as error:
            # One lost match must not keep the whole tournament from answering.
            log.error("match %s: the tournament's %s cannot be ruled: %r", table.match, ruling[2], error)
        except RefusedError as refusal:
            if refusal.code != "not_needed":
                log.warning("match %s: the tournament's %s was refused: %s", table.match, ruling[2], refusal)

    def _with_restored(self, id: str, attempt: Callable[[], None]) -> None:
        """If the match is archived, it is brought back for a second attempt, and archived again."""
        try:
            attempt()
        except RefusedError as refusal:
            if refusal.code != "match_archived":
                raise
            self._matches.restore(id)
            with suppress(RefusedError):
                attempt()
            with suppress(RefusedError):
                self._matches.archive(id, self._signer)


def _is_unfinished(match: Match) -> bool:
    return match.state.result is None


def _plays_with_key(seat: str, match: Match) -> bool:
    return _is_unfinished(match) and match.state.keys.get(seat) is not None


def _is_undisclosed(match: Match) -> bool:
    return not match.state.disclosed
