"""Commands on a tournament, and all that follows from them. Whoever meets a note does its work first."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from domain.match.match import Stamp
from domain.match.proof import Signer
from domain.match.record import Record
from domain.match.refusal import RefusedError, StaleError
from domain.tournament import events, pairing
from domain.tournament.events.base import ADMIN, SERVER
from domain.tournament.planning import Plan, basis, plan
from domain.tournament.state import Pairing, RoundTable, TournamentState
from domain.tournament.tournament import Tournament
from server.diagnostics.logs import log
from server.offload.processes import STAFF, Offload
from server.store.archive import ArchiveError
from server.store.loading import BusyError
from server.store.matches import Fingerprint, Matches
from server.store.tournaments import Note, Tournaments
from server.tournaments.tables import Tables, for_each

Command = Callable[[Tournament, Stamp], Record]
Admit = Callable[[Tournament], None]
"""A check of the caller that needs the tournament itself, such as whether their link has been replaced."""

_TRIES = 64
"""Each failure is another worker's success, and a crowd signs up or finishes all at once."""
_GIVEN_UP = 60_000
"""Milliseconds after which whoever left a note can no longer be about to write."""
_LEASE = 3_000
_DISCLOSED_AT_ONCE = 64


class RoundRequest(NamedTuple):
    given: Sequence[Pairing] | None = None
    again: bool = False
    expected: int | None = None
    """The round's number, if the caller named one."""
    reason: str = ""


class _NotMatchedError(Exception):
    """The matching for these entrants has yet to be found, while the tournament is not held."""

    def __init__(self, entrants: list[pairing.Entrant]) -> None:
        self.entrants = entrants


class Director:
    def __init__(self, store: Tournaments, matches: Matches, offload: Offload, signer: Signer) -> None:
        self.store, self._matches, self._offload = store, matches, offload
        self._tables = Tables(matches, signer)
        matches.before_saving.append(store.note_match)

    def create(
        self,
        id: str,
        fingerprint: Fingerprint,
        name: str,
        terms: Mapping[str, Any],
        settings: Mapping[str, Any],
        *,
        check_in: bool,
    ) -> None:
        """A retry comes with the same id, and finds its tournament there."""
        stamp, seed = self._stamp(fingerprint), secrets.token_bytes(32)
        if self.store.add(Tournament.create(id, seed, stamp, name, terms, settings, check_in=check_in)):
            return log.info("tournament %s: created, %s", id, terms["game"])
        with self.read(id) as tournament:
            if tournament.repeated(ADMIN, fingerprint) is None:
                raise BusyError
        return None

    @contextmanager
    def read(self, id: str, version: int | None = None) -> Iterator[Tournament]:
        """Its rounds' matches all exist, and it has the result of each that has ended. Wait for no client."""
        with self.store.hold(id, version) as (tournament, notes):
            self._settle(tournament, notes)
            yield tournament

    @contextmanager
    def command(
        self, id: str, actor: str, fingerprint: Fingerprint, command: Command, admit: Admit = lambda _: None
    ) -> Iterator[tuple[Tournament, Record]]:
        """Gives the saved event, once all that follows from it is done. A retry gets its first try's."""
        for _ in range(_TRIES):
            with self.read(id) as tournament:
                admit(tournament)
                if (record := tournament.repeated(actor, fingerprint)) is None:
                    record = command(tournament, self._stamp(fingerprint or _nonce()))
                    if not self._append(tournament, record):
                        continue
                yield tournament, record
                return
        raise BusyError

    def pair(
        self, id: str, actor: str, fingerprint: Fingerprint, asked: RoundRequest
    ) -> tuple[Tournament, Record]:
        def attempt(planner: Callable[[TournamentState], Plan]) -> tuple[Tournament, Record]:
            def command(tournament: Tournament, stamp: Stamp) -> Record:
                planned = planner(tournament.state)
                return tournament.pair(actor, planned, stamp, again=asked.again, reason=asked.reason)

            with self.command(id, actor, fingerprint, command) as done:
                return done

        return self._with_matching(asked, attempt)

    def preview(self, id: str, asked: RoundRequest) -> tuple[Tournament, Record]:
        """The event that `pair` would log."""

        def attempt(planner: Callable[[TournamentState], Plan]) -> tuple[Tournament, Record]:
            with self.read(id) as tournament:
                planned = planner(tournament.state)
                return tournament, tournament.pair(ADMIN, planned, self._stamp(), again=asked.again)

        return self._with_matching(asked, attempt)

    def _with_matching(
        self,
        asked: RoundRequest,
        attempt: Callable[[Callable[[TournamentState], Plan]], tuple[Tournament, Record]],
    ) -> tuple[Tournament, Record]:
        """If someone drops or enters while the matching is being found, it is found again."""
        matched: dict[tuple[pairing.Entrant, ...], tuple[Pairing, ...]] = {}

        def matching(entrants: list[pairing.Entrant]) -> tuple[Pairing, ...]:
            if (found := matched.get(tuple(entrants))) is None:
                raise _NotMatchedError(entrants)
            return found

        def planner(state: TournamentState) -> Plan:
            before = basis(state, again=asked.again)
            if asked.expected not in (None, due := len(before.rounds) + 1):
                raise StaleError("wrong_round", f"That would pair round {due}, not round {asked.expected}.")
            if asked.again:
                for_each(state.rounds[-1].tables, self._require_no_move)
            return plan(before, asked.given, matching)

        for _ in range(_TRIES):
            try:
                return attempt(planner)
            except _NotMatchedError as missing:
                entrants = missing.entrants
            matched[tuple(entrants)] = self._offload.run(pairing.pair, entrants, lane=STAFF)
        raise BusyError

    def _require_no_move(self, table: RoundTable) -> None:
        with self._matches.read(table.match) as match:
            if not match.state.void and any(record.header.kind == "acted" for record in match.records):
                text = f"Play has begun at {table.label}. To pair again, a judge must void that match."
                raise StaleError("round_begun", text)

    def publish(self, id: str, fingerprint: Fingerprint, closing: events.Closed) -> None:
        try:
            with self.command(id, ADMIN, fingerprint, lambda t, stamp: t.seal(ADMIN, closing, stamp)):
                pass
        except StaleError as refusal:
            if refusal.code != "tournament_published":
                raise
        self._disclose_and_publish(id)

    def _disclose_and_publish(self, id: str) -> None:
        """It can take minutes, so the tournament is not held. Being closed, it gets no new table."""
        with self.read(id) as tournament:
            if tournament.state.published:
                return
            tournament.state.require_finished_tables()
            tables = list(tournament.state.tables.values())

        def disclose(table: RoundTable) -> tuple[bool, bool]:
            self._tables.disclose(table)
            with self._matches.read(table.match) as match:
                return match.state.disclosed, table.agrees_with(match.state)

        found = []
        for start in range(0, len(tables), _DISCLOSED_AT_ONCE):
            self.store.lease(id, _LEASE, renewing=True)
            found += for_each(tables[start : start + _DISCLOSED_AT_ONCE], disclose)
        with self.read(id) as tournament:
            for table, (_, agrees) in zip(tables, found, strict=True):
                if not agrees:
                    self._report(tournament, table.match)
            tournament.state.require_finished_tables()
            if not all(disclosed for disclosed, _ in found):
                raise BusyError
            while not tournament.state.published:
                published = events.Published.of(tournament.state)
                self._append(tournament, tournament.seal(SERVER, published, self._stamp()))

    def sweep(self, id: str) -> None:
        """Does what no request has: a dead worker's work, a round that starts by itself, publishing."""
        with self.read(id) as tournament:
            state = tournament.state
            publishing = state.closed and not state.published and not any(state.unfinished())
            starts_at, round = state.next_round_at, len(state.rounds) + 1
        due = starts_at is not None and self._matches.clock.now() >= starts_at
        if (publishing or due) and self.store.lease(id, _LEASE):
            # A judge or the admin may get there first.
            with suppress(RefusedError):
                if publishing:
                    self._disclose_and_publish(id)
                else:
                    self.pair(id, SERVER, None, RoundRequest(expected=round))

    def rebuild(self, id: str) -> None:
        """Lists the tournament again, and does without its notes what they would have asked for."""
        with self.read(id) as tournament:
            self.store.list_one(tournament)
            state, now = tournament.state, self._matches.clock.now()
            if state.published:
                return
            if state.rounds:
                self._follow_up(tournament, state.rounds[-1].seq)
            for match in list(state.tables):
                self._report(tournament, match)
            self.store.note(Note(id, id, tournament.version, now))

    def _stamp(self, fingerprint: Fingerprint = None) -> Stamp:
        return Stamp(self._matches.clock.now(), fingerprint)

    def _append(self, tournament: Tournament, record: Record) -> bool:
        header = record.header
        note = self.store.note(Note(tournament.id, tournament.id, header.seq, header.time))
        if not self.store.append(tournament, record):
            return False
        log.info("tournament %s, event %d: %s %s", tournament.id, header.seq, header.actor, header.kind)
        self._follow_up(tournament, header.seq)
        if not _awaits_sweeper(tournament.state):
            self.store.forget([note])
        return True

    def _settle(self, tournament: Tournament, notes: list[Note]) -> None:
        own = sorted((note for note in notes if note.stream == tournament.id), key=lambda note: note.version)
        done = [note for note in own if note.version <= tournament.version]
        for seq in dict.fromkeys(note.version for note in done):
            self._follow_up(tournament, seq)
        kept = done[-1:] if _awaits_sweeper(tournament.state) else []
        for note in notes:
            if (
                note.stream in tournament.state.tables
                and self._report(tournament, note.stream) >= note.version
            ):
                done.append(note)
        given_up = self._matches.clock.now() - _GIVEN_UP
        self.store.forget([n for n in notes if n not in kept and (n in done or n.time < given_up)])

    def _follow_up(self, tournament: Tournament, seq: int) -> None:
        state, event = tournament.state, tournament.event(seq)
        self._tables.follow(state, tournament.records[seq - 1], event)
        if isinstance(event, events.Reported | events.Entered):
            # The match may have been reopened since it was read, and that note been seen to already.
            self._report(tournament, event.match)
        elif isinstance(event, events.Disqualified):
            for table in [table for table in state.unfinished() if event.player in table.players]:
                self._report(tournament, table.match)
        while state.to_drop and not state.closed:
            dropped = events.Dropped(player=min(state.to_drop), reason="Did not come to their table.")
            self._append(tournament, tournament.seal(SERVER, dropped, self._stamp()))

    def _report(self, tournament: Tournament, id: str) -> int:
        """Catches up with a match, and gives its version, or 0 if its archived file is lost."""
        while True:
            try:
                with self._matches.read(id) as match:
                    record, version = tournament.report(match, self._stamp()), match.version
            except ArchiveError as error:
                # One lost match must not keep the whole tournament from answering. Publishing names it.
                log.error("tournament %s: match %s cannot be read: %s", tournament.id, id, error)
                return 0
            if record is None or self._append(tournament, record):
                return version


def _awaits_sweeper(state: TournamentState) -> bool:
    """If so, the last note is kept, which brings the sweeper back."""
    return state.next_round_at is not None or (state.closed and not state.published)


def _nonce() -> Fingerprint:
    """For a request with no Idempotency-Key. Two that ask the same of two workers in one millisecond would
    otherwise make the very same event, and the store would take the second for a retry of the first."""
    return secrets.token_bytes(12), secrets.token_bytes(8)
