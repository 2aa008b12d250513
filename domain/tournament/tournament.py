"""The Tournament aggregate: each command has its event checked, and seals it onto the chain."""

import base64
from collections.abc import Mapping
from typing import Any, Self

from eventsourcing.domain import BaseAggregate

from domain.match import proof
from domain.match.match import BrokenChainError, Match, MatchEvent, Stamp
from domain.match.record import NO_EVENT, Body, Record, digest, pack, unpack
from domain.match.refusal import IllegalError, StaleError
from domain.match.terms import checked_text
from domain.table.face import Deck
from domain.tournament import events
from domain.tournament.events.base import ADMIN, SERVER
from domain.tournament.events.players import next_player_id
from domain.tournament.names import player_name
from domain.tournament.planning import Plan, basis, notes
from domain.tournament.results import no_shows, result_of, was_played_out
from domain.tournament.settings import SPECTATOR_DELAY, Settings
from domain.tournament.state import TournamentState
from domain.tournament.tables import deck_list

FORMAT = 1
RECEIPT = b"judgecall tournament receipt\n"


class TournamentRecord(MatchEvent):
    """A record, as `eventsourcing` handles it. A header has the tournament's id in place of a match's."""

    def mutate(self, aggregate: Any) -> Any:
        if aggregate is None:
            return Tournament.opened_by(self.record)
        aggregate.apply(self.record)
        return aggregate


class Tournament(BaseAggregate[str]):
    """A command only gives a record. Save that, and then `apply` it.

    Workers often race to log one result, and the loser need not load thousands of events again.
    """

    records: list[Record]
    head: bytes
    state: TournamentState
    _requests: dict[tuple[str, bytes], tuple[bytes, int]]

    @classmethod
    def create(
        cls,
        id: str,
        seed: bytes,
        stamp: Stamp,
        name: str,
        terms: Mapping[str, Any],
        settings: Mapping[str, Any],
        *,
        check_in: bool = False,
    ) -> Self:
        """`terms` are its matches' game, and perhaps their options, best_of and clock."""
        name = checked_text("name", name).strip()
        options = {"spectator_delay": SPECTATOR_DELAY, **(terms.get("options") or {})}
        # A match refuses bad terms, and fills in every default.
        sample = Match.create(
            id, seed=seed, stamp=stamp, event={"name": name}, **{**terms, "options": options}
        )
        settled = sample.records[0].body()
        if settled["options"]["disclose"] != "by_judge":
            text = "A tournament's decks stay secret until it is published, so disclose cannot be at_end."
            raise IllegalError("illegal_options", text)
        created = events.Created(
            format=FORMAT,
            name=name,
            terms={key: settled[key] for key in ("game", "options", "best_of", "clock")},
            check_in=check_in,
            settings=Settings().changed(settings)._asdict(),
            seed=seed,
            commitment=proof.commitment(id, seed),
        )
        body = _completed(created, seed, 1, stamp)
        return cls.opened_by(Record.seal(id, 1, stamp.time, ADMIN, created.kind, NO_EVENT, body))

    @classmethod
    def opened_by(cls, created: Record) -> Self:
        """The tournament as it was after its first event. Feed it the others with `apply`."""
        tournament = cls.__new__(cls)
        tournament.__base_init__(created.header.match, 0, created.header.moment)
        tournament.state = events.Created.read(created.body()).first_state(created.header)
        tournament.records, tournament.head, tournament._requests = [], NO_EVENT, {}
        tournament.apply(created)
        return tournament

    def require_next(self, record: Record) -> None:
        header = record.header
        follows = (header.match, header.seq, header.previous) == (self.id, self.version + 1, self.head)
        in_time = not self.records or header.time >= self.records[-1].header.time
        if not (follows and in_time) or digest(record.packed_body) != header.body_hash:
            raise BrokenChainError(f"event {self.version + 1} of tournament {self.id} does not fit its chain")

    def apply(self, record: Record) -> None:
        self.require_next(record)
        header = record.header
        event = events.read_event(header.kind, record.body())
        event.change(self.state, header)
        self.records.append(record)
        self.head, self._version, self._modified_on = record.hash, header.seq, header.moment
        if event.request is not None:
            self._requests[header.actor, event.request[0]] = (event.request[1], header.seq)

    def event(self, seq: int) -> events.TournamentEvent:
        record = self.records[seq - 1]
        return events.read_event(record.header.kind, record.body())

    def repeated(self, actor: str, request: tuple[bytes, bytes] | None) -> Record | None:
        """The event that this request has already made. Ask before any command."""
        if request is None or (earlier := self._requests.get((actor, request[0]))) is None:
            return None
        if earlier[0] != request[1]:
            raise IllegalError("idempotency_key_reused", "That Idempotency-Key was used for another request.")
        return self.records[earlier[1] - 1]

    def seal(self, actor: str, event: events.TournamentEvent, stamp: Stamp) -> Record:
        """An event of any kind as the chain's next record, or else a RefusedError."""
        if event.reason:
            checked_text("reason", event.reason)
        event.admit(self.state, actor)
        seq, time = self.version + 1, max(stamp.time, self.records[-1].header.time)
        body = _completed(event, self.state.seed, seq, stamp)
        return Record.seal(self.id, seq, time, actor, event.kind, self.head, body)

    def sign_up(self, actor: str, name: str, deck: Deck, stamp: Stamp, key: str | None = None) -> Record:
        player, signing = next_player_id(self.state), Body({"key": key} if key else {})
        signed_up = events.SignedUp(
            player=player, name=player_name(name), **self._registering(deck), **signing
        )
        return self.seal(actor, signed_up, stamp)

    def change_deck(self, actor: str, player: str, deck: Deck, stamp: Stamp) -> Record:
        return self.seal(actor, events.DeckChanged(player=player, **self._registering(deck)), stamp)

    def _registering(self, deck: Deck) -> Body:
        listed = deck_list(deck)
        salt = proof.Salts(self.state.seed).of("deck", self.version + 1).hex()
        new = {face.name: face.pinned() for face in deck if face.name not in self.state.cards}
        cards = unpack(pack(dict(sorted(new.items()))))
        return {"deck": listed, "deck_salt": salt, "deck_hash": proof.deck_hash(salt, listed), "cards": cards}

    def pair(
        self, actor: str, planned: Plan, stamp: Stamp, *, again: bool = False, reason: str = ""
    ) -> Record:
        paired = events.Paired(
            round=planned.round,
            stage=planned.stage,
            pairings=planned.pairings,
            seeds=planned.seeds,
            given=planned.by_hand,
            again=again,
            notes=notes(basis(self.state, again=again), planned),
            reason=reason,
        )
        return self.seal(actor, paired, stamp)

    def enter_result(
        self, actor: str, by: str, match: Match, games: tuple[int, int, int], reason: str, stamp: Stamp
    ) -> Record:
        table = self.state.tables[match.id]
        if was_played_out(match.state) and not table.entry_stands(match.state):
            text = f"The match of {table.label} was played to its end here. To overrule it, reopen it first."
            raise StaleError("match_played", text)
        at = {"match": match.id, "version": match.version, "head": match.head}
        return self.seal(
            actor, events.Entered.read({**at, "games": games, "by": by, "reason": reason}), stamp
        )

    def report(self, match: Match, stamp: Stamp) -> Record | None:
        """Catches up with a table's match. None if its result is as the tournament has it."""
        table = self.state.tables[match.id]
        if self.state.published or table.agrees_with(match.state):
            return None
        at = {"match": match.id, "version": match.version, "head": match.head}
        found = {"result": result_of(match.state), "no_shows": no_shows(match.state)}
        return self.seal(SERVER, events.Reported.read({**at, **found}), stamp)

    def receipt_claim(self, record: Record) -> dict[str, Any]:
        """What a receipt for one of its events must say."""
        header = record.header
        return {
            "format": FORMAT,
            "tournament": self.id,
            "seq": header.seq,
            "head": record.hash.hex(),
            "actor": header.actor,
            "kind": header.kind,
            "commitment": self.state.commitment,
            **self.event(header.seq).receipt_fields(),
        }

    def receipt(self, record: Record, signer: proof.Signer) -> dict[str, Any]:
        claim = {**self.receipt_claim(record), "key_id": signer.key_id}
        return {
            **claim,
            "signature": base64.b64encode(signer.sign(RECEIPT + proof.canonical(claim))).decode(),
        }


def _completed(event: events.TournamentEvent, seed: bytes, seq: int, stamp: Stamp) -> Body:
    """With the fields that any stored event has."""
    request = {"request": stamp.request} if stamp.request else {}
    return {"salt": proof.Salts(seed).of("event", seq), **event.stored, **request}
