"""The Match aggregate: each command checks with the referee, and seals one event onto the chain."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self

from eventsourcing.domain import BaseAggregate, CanMutateAggregate

from domain.engine.settings import FORMAT, settle_options
from domain.games import UnknownGameError, ruleset
from domain.match import events, proof
from domain.match.outcome import Outcome
from domain.match.record import NO_EVENT, Body, Record
from domain.match.referee import Referee, RulesCrashError
from domain.match.refusal import IllegalError, MalformedError, StaleError
from domain.match.rewinds import preview
from domain.match.state import DrawOffer, MatchState
from domain.match.terms import BEST_OF, ORGANISED_DEFAULTS, checked_text, settle_clock, settle_organised_event
from domain.table.face import Deck
from domain.table.seats import JUDGE, OFFICIAL, OPPONENT, PUBLIC


class Stamp(NamedTuple):
    """What the domain cannot know by itself."""

    time: int
    """Milliseconds since 1970, UTC."""
    request: tuple[bytes, bytes] | None = None
    """Short hashes of the Idempotency-Key and of the request that it came with."""


class BrokenChainError(Exception):
    """An event does not follow the one before it, or is not the one that its header names."""


class MatchEvent(CanMutateAggregate[str]):
    """A record, as `eventsourcing` handles it. Its topic in the store is the header's kind."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.originator_id, self.originator_version = record.header.match, record.header.seq

    @property
    def timestamp(self) -> datetime:  # type: ignore[override]
        return self.record.header.moment

    def mutate(self, aggregate: Any) -> Any:
        if aggregate is None:
            return Match.opened_by(self.record)
        aggregate.apply(self.record)
        return aggregate


class Match(BaseAggregate[str]):
    """Not safe to share: one command at a time, and drop it if its event could not be saved."""

    records: list[Record]
    head: bytes
    state: MatchState
    referee: Referee
    _salts: proof.Salts
    _requests: dict[bytes, int]
    """The event that each request made, by the hash of its key and its actor. Every move adds one."""

    @classmethod
    def create(
        cls,
        id: str,
        game: str,
        seed: bytes,
        stamp: Stamp,
        options: Mapping[str, Any] | None = None,
        best_of: int = 1,
        clock: Mapping[str, Any] | None = None,
        event: Mapping[str, Any] | None = None,
        revision: int | None = None,
    ) -> Self:
        """`event` is the organised event that the match is part of.

        `revision` is that of the game's rules, by default the newest. To ask for revision 1 is to ask for
        a match as the first release made it, in format 1.
        """
        match_format = 1 if revision == 1 else FORMAT
        try:
            rules = ruleset(game)
            revision = rules.revision if revision is None else revision
            if not 1 <= revision <= rules.revision:
                raise ValueError(f"the revisions of {rules.title} run from 1 to {rules.revision}")
            given = {**(ORGANISED_DEFAULTS if event else {}), **(options or {})}
            settled = settle_options(rules.settings_of(revision, match_format), given)
        except UnknownGameError as error:
            raise IllegalError("unknown_game", _sentence(error)) from None
        except ValueError as error:
            raise IllegalError("illegal_options", _sentence(error)) from None
        if best_of not in BEST_OF:
            raise IllegalError("illegal_options", "A match is the best of 1, 3 or 5 games.")
        created = events.Created(
            format=match_format,
            game=game,
            revision=revision,
            options=settled,
            best_of=best_of,
            clock=settle_clock(clock),
            event=settle_organised_event(event),
            seed=seed,
            commitment=proof.commitment(id, seed),
        )
        created.complete(proof.Salts(seed).of("event", 1), Outcome(), stamp.request)
        record = Record.seal(id, 1, stamp.time, "admin", created.kind, NO_EVENT, created.stored)
        match = cls.opened_by(record)
        match.pending_events.append(MatchEvent(record))
        return match

    @classmethod
    def opened_by(cls, created: Record) -> Self:
        """The match as it was after its first event. Feed it the others with `apply`."""
        header = created.header
        if header.seq != 1:
            raise BrokenChainError(f"event {header.seq} of match {header.match} is not its first")
        event = events.Created.read(_checked_body(created))
        match = cls.__new__(cls)
        match.__base_init__(header.match, 0, header.moment)
        match.state = event.first_state(header)
        match.referee = Referee(match.state, event.seed)
        match.records, match.head = match.referee.records, NO_EVENT
        match._salts = proof.Salts(event.seed)
        match._requests = {}
        match.apply(created, event)
        return match

    def apply(self, record: Record, event: events.Event | None = None) -> None:
        """`event` is the record's body, if the caller has read and checked it already."""
        header = record.header
        if header.seq != self._version + 1 or header.previous != self.head or header.match != self._id:
            raise BrokenChainError(
                f"event {header.seq} does not follow event {self.version} of match {self.id}"
            )
        if event is None:
            event = events.read_event(header.kind, _checked_body(record))
        self.head, self._version = record.hash, header.seq
        event.apply(self.state, header)
        self.referee.record(record, event)
        if (fingerprint := event.request) is not None:
            key, _ = fingerprint
            self._requests[key + header.actor.encode()] = header.seq

    @property  # type: ignore[misc]
    def modified_on(self) -> datetime:
        """Worked out when asked for, since making a datetime for every event would slow each fold."""
        return self.records[-1].header.moment

    def repeated(self, actor: str, request: tuple[bytes, bytes]) -> Record | None:
        """The event that this request has already made. Ask before any command."""
        key, content = request
        if (seq := self._requests.get(key + actor.encode())) is None:
            return None
        if (record := self.records[seq - 1]).body()["request"] != (key, content):
            raise IllegalError("idempotency_key_reused", "That Idempotency-Key was used for another request.")
        return record

    def join(
        self,
        seat: str,
        name: str,
        deck: Deck,
        entropy: str,
        stamp: Stamp,
        *,
        key: str | None = None,
        bot: bool = False,
    ) -> Record:
        """With a `key`, the seat takes only what that key signs. `bot` says that the server plays it."""
        faces = sorted(deck, key=lambda face: face.name)
        listed = tuple((face.name, deck[face]) for face in faces)
        deck_salt = self._salts.of("deck", self.version + 1).hex()
        joined = events.Joined(
            name=checked_text("name", name),
            entropy=entropy and checked_text("entropy", entropy),
            deck=listed,
            deck_salt=deck_salt,
            deck_hash=proof.deck_hash(deck_salt, listed),
            cards={face.name: face.pinned() for face in faces},
        )
        if key is not None:
            joined.stored["key"] = key
        if bot and self.state.format > 1:
            joined.stored["bot"] = True
        return self.submit(seat, joined, stamp)

    def act(
        self, seat: str, decision: str, choose: Sequence[str], stamp: Stamp, signature: bytes | None = None
    ) -> Record:
        """If the rules crash, the event is of kind "crashed", and the action was not taken."""
        return self.submit(
            seat, _signed(events.Acted(decision=decision, choose=tuple(choose)), signature), stamp
        )

    def concede(
        self, seat: str, stamp: Stamp, scope: str = "match", signature: bytes | None = None
    ) -> Record:
        return self.submit(seat, _signed(events.Conceded(scope=scope), signature), stamp)

    def draw(self, seat: str, stamp: Stamp, scope: str = "match", signature: bytes | None = None) -> Record:
        """Accepts the opponent's offer of this draw, or else makes one."""
        agreed = self.state.draw_offer == DrawOffer(OPPONENT.get(seat, ""), scope)
        draw = events.DrawAgreed(scope=scope) if agreed else events.DrawOffered(scope=scope)
        return self.submit(seat, _signed(draw, signature), stamp)

    def call(self, seat: str, message: str, stamp: Stamp, salt: bytes = b"") -> Record:
        """`salt` is random, and keeps the message from being guessed once the match is disclosed."""
        called = events.Called(message=checked_text("message", message))
        if self.state.format > 1:
            called.stored["message_salt"] = salt
        return self.submit(seat, called, stamp)

    def withdraw_call(self, seat: str, stamp: Stamp) -> Record:
        return self.submit(seat, events.CallWithdrawn(), stamp)

    def keep_time(self, now: int, outages: Iterable[tuple[int, int]] = ()) -> None:
        """Gives back the time that the server was down, then applies any limit. Call it before any command.

        `outages` are (from, to), and do not overlap. It may add no event, or several.
        """
        if self.state.deadline is None:
            return
        since = self.records[-1].header.time
        if (lost := sum(max(0, min(end, now) - max(start, since)) for start, end in outages)) > 0:
            self.submit("server", events.Outage(lost=lost), Stamp(now))
        state = self.state
        while (limit := state.clocks.limit(state.status, state.decider)) and now >= limit.at:
            reached = events.TimeCalled.now(self.referee) if limit.kind == "round" else events.TimedOut()
            self.submit("server", reached, Stamp(now))

    def rule(
        self,
        judge: str,
        name: str,
        ruling: str,
        reason: str,
        stamp: Stamp,
        version: int | None = None,
        **details: Any,
    ) -> Record:
        """`judge` is the judge's id. The kinds and their details are in events/rulings.py and scoring.py.

        `version` is the last event that the judge has seen, or that their preview was of.
        """
        if unknown := [detail for detail in details if detail not in events.DETAILS]:
            raise MalformedError("malformed", f"No ruling takes {ascii(unknown[0])[:60]}.")
        name, reason = checked_text("name", name), checked_text("reason", reason)
        ruled = events.Ruled.read({"ruling": ruling, "name": name, "reason": reason, **details})
        if version is not None:
            self._require_unchanged_since(version, ruled)
        return self.submit(f"judge:{judge}", ruled, stamp)

    def _require_unchanged_since(self, version: int, ruled: events.Ruled) -> None:
        """A pause or a look in between changes nothing that the judge went by, and so does not count."""
        if version > self.version:
            raise IllegalError("no_such_event", f"The events run from 1 to {self.version}.")
        closed = self.state.calls if ruled.closes_calls else []
        if (last := max([self.state.last_play, *(call.seq for call in closed)])) > version:
            text = f"The match has moved on from event {version} to event {last}."
            raise StaleError(
                "match_moved_on", f"{text} Look again, and pause it first if it is being played."
            )

    def submit(self, actor: str, event: events.Event, stamp: Stamp) -> Record:
        """Has the referee decide on an event of any kind, and seals it onto the chain."""
        # The log's times never run backwards, even if the clock is set back.
        time = max(stamp.time, self.records[-1].header.time)
        try:
            record = self._seal(actor, event, time, stamp)
        except RulesCrashError as crash:
            event = events.Crashed.instead_of(event, crash)
            record = self._seal(actor, event, time, stamp)
        self.apply(record, event)
        self._pending_events.append(MatchEvent(record))
        if event.kind == "acted":
            events.share_move(record, event)
        return record

    def _seal(self, actor: str, event: events.Event, time: int, stamp: Stamp) -> Record:
        seq = self._version + 1
        then = self.referee.decide(event, actor, time)
        event.complete(self._salts.of("event", seq), then, stamp.request)
        try:
            record = Record.seal(self._id, seq, time, actor, event.kind, self.head, event.stored)
        except Exception:
            self.referee.require_storable(then.stored)
            raise
        return record.with_annex() if "message_salt" in event.stored else record

    def viewer(self, actor: str) -> str:
        """The viewer that an actor reads as. A judge sees no hidden card until they have looked."""
        if actor.startswith("judge:"):
            return JUDGE if actor in self.state.looked or self.state.disclosed else OFFICIAL
        return actor if actor in OPPONENT else PUBLIC

    def delayed(self, now: int) -> int:
        """The last event that spectators may have by now. They always have the first."""
        latest = now - self.state.options["spectator_delay"] * 1000
        if latest == now:
            return self.version
        return max(1, bisect_right(self.records, latest, key=lambda record: record.header.time))

    def until(self, version: int) -> "Match":
        """The match as it was after that event, to read from."""
        return self if version == self.version else self.copy(version)

    def copy(self, version: int | None = None) -> "Match":
        match = Match.opened_by(self.records[0])
        for record in self.records[1:version]:
            match.apply(record)
        return match

    def preview(self, to: int, viewer: str) -> dict[str, Any]:
        """What a rewind to that event would undo, and what each player has seen since."""
        return preview(self.referee, to, named=viewer == JUDGE)

    def bot_choice(self, luck: int) -> tuple[str, str, list[str]]:
        """The seat that must decide, the decision's id, and what the game's bot would choose."""
        state = self.state
        assert state.decider is not None
        indexes = [0] if state.between_games else ruleset(state.game).bot(self.referee.game(), luck).answer()
        return state.decider, state.decision_id, list(map(events.option_id, indexes))


def _signed(event: events.Signed, signature: bytes | None) -> events.Signed:
    if signature is not None:
        event.stored["signature"] = signature
    return event


def _checked_body(record: Record) -> Body:
    header = record.header
    if not record.fits_header():
        raise BrokenChainError(f"event {header.seq} of match {header.match} does not match its hash")
    return record.body()


def _sentence(error: Exception) -> str:
    text = str(error)
    return f"{text[:1].upper()}{text[1:]}."
