"""What a player may send beside moves: concessions, draws, and calls for a judge."""

from collections.abc import Sequence
from typing import ClassVar

from domain.match import signing
from domain.match.context import RefereeContext
from domain.match.events.base import Event
from domain.match.events.signed import Signed
from domain.match.fields import ACTOR_AND_ALL_JUDGES, EVERY_VIEWER, field
from domain.match.outcome import Outcome, Result
from domain.match.reasons import AGREED, CONCEDED
from domain.match.record import Header, Record
from domain.match.refusal import IllegalError, MalformedError, StaleError
from domain.match.results import game_over, loss, match_over
from domain.match.state import Call, DrawOffer, MatchState
from domain.match.terms import MOST_ASKED, SCOPES
from domain.table.seats import OPPONENT, Names


class _Scoped(Signed):
    verb: ClassVar[str] = "draw"
    """What its signature calls it. To offer a draw and to accept one are the same request."""
    scope: str = field(EVERY_VIEWER, in_receipt=True)
    """Whether it is about the "match" or its current "game"."""

    def statement(self, state: MatchState, records: Sequence[Record], seat: str) -> bytes:
        anchor = records[state.anchors[seat].seq - 1].hash
        return signing.statement(self.verb, state.id, seat, anchor, (self.scope,))

    def _check(self, referee: RefereeContext, actor: str) -> None:
        if self.scope not in SCOPES:
            raise MalformedError("unknown_scope", 'The scope is "match" or "game".')
        if self.scope == "game":
            referee.state.require_game()
        self.require_signature(referee.state, referee.records, actor)

    def _end(self, referee: RefereeContext, actor: str, result: Result) -> Outcome:
        self._check(referee, actor)
        state = referee.state
        return game_over(state, result) if self.scope == "game" else match_over(state, result)


class Conceded(_Scoped):
    kind = "conceded"
    verb = "concede"

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        referee.state.require_unfinished()
        return self._end(referee, actor, loss(actor, CONCEDED))

    def allowed_when_full(self, state: MatchState, actor: str) -> bool:
        return self.scope == "match"

    def headline(self, actor: str, names: Names) -> str:
        return f"{names[actor]} concedes the {self.scope}."


class DrawOffered(_Scoped):
    kind = "draw_offered"

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        state = referee.state
        state.require_unfinished()
        state.require_begun()
        if state.draw_offer == DrawOffer(actor, self.scope):
            raise StaleError("already_offered", "Your offer of a draw still stands.")
        self._check(referee, actor)
        if state.asked_for[actor, self.kind] >= MOST_ASKED:
            raise IllegalError("too_many", f"A player may offer a draw {MOST_ASKED} times in a match.")
        return Outcome()

    def change(self, state: MatchState, header: Header) -> None:
        state.draw_offer = DrawOffer(header.actor, self.scope)
        state.asked_for[header.actor, self.kind] += 1

    def headline(self, actor: str, names: Names) -> str:
        return f"{names[actor]} offers to draw the {self.scope}."


class DrawAgreed(_Scoped):
    kind = "draw_agreed"

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        referee.state.require_unfinished()
        if referee.state.draw_offer != DrawOffer(OPPONENT[actor], self.scope):
            raise StaleError("no_offer", "No such draw is on offer.")
        return self._end(referee, actor, Result(None, (AGREED,)))

    def headline(self, actor: str, names: Names) -> str:
        return f"{names[actor]} agrees to draw the {self.scope}."


class Called(Event):
    kind = "called"
    banner = "CALL: "
    intervention = "call"
    fits_full_match = after_the_end = True
    message: str | None = field(ACTOR_AND_ALL_JUDGES, in_receipt=True, default=None)
    """It may name a hidden card. From format 2 on it lies in the record's annex, and is never disclosed."""
    message_salt: bytes = field(default=b"")
    """Random, and not from the seed, so that nobody can test guesses against the annex's hash."""

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        """Allowed after the end too, since a result can be disputed while the match can be reopened."""
        state = referee.state
        if state.disclosed:
            text = "The match is over and disclosed, so no ruling could change it."
            raise StaleError("match_finished", text)
        if any(call.by == actor for call in state.calls):
            raise StaleError("already_called", "Your call is still open.")
        if state.asked_for[actor, self.kind] >= MOST_ASKED:
            text = f"A player may call {MOST_ASKED} times in a match. A judge can still rule without a call."
            raise IllegalError("too_many", text)
        return Outcome()

    def change(self, state: MatchState, header: Header) -> None:
        state.calls.append(Call(header.seq, header.actor, self.message, header.time))
        state.asked_for[header.actor, self.kind] += 1

    def headline(self, actor: str, names: Names) -> str:
        return f"{names[actor]} calls a judge" + ("." if self.message is None else f": {self.message}")

    def audit_text(self, actor: str, names: Names, facts: list[str]) -> str:
        return f"{names[actor]} called a judge" + ("." if self.message is None else f": {self.message}")


class CallWithdrawn(Event):
    kind = "call_withdrawn"
    intervention = "call"
    fits_full_match = after_the_end = True

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        if not any(call.by == actor for call in referee.state.calls):
            raise StaleError("no_call", "You have no open call.")
        return Outcome()

    def change(self, state: MatchState, header: Header) -> None:
        state.calls = [call for call in state.calls if call.by != header.actor]

    def headline(self, actor: str, names: Names) -> str:
        return f"{names[actor]} withdraws the call."

    def audit_text(self, actor: str, names: Names, facts: list[str]) -> str:
        return f"{names[actor]} withdrew the call."
