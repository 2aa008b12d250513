"""A player's answer to the open decision, and the record of one that crashed the rules."""

import re
from collections.abc import Sequence

from domain.match import signing
from domain.match.context import RefereeContext
from domain.match.events.base import Event
from domain.match.events.signed import Signed
from domain.match.fields import ACTOR_AND_JUDGE, EVERY_VIEWER, JUDGE_ONLY, field
from domain.match.outcome import Outcome
from domain.match.record import Header, Record
from domain.match.refusal import IllegalError, StaleError
from domain.match.state import MatchState
from domain.table.seats import OPPONENT, Names

RULES_FAILED = "The rules failed, and the action was not taken."
"""It is stored in the log, and an audit compares it byte for byte."""
_OPTION_ID = re.compile(r"o[1-9][0-9]{0,5}").fullmatch


def option_id(index: int) -> str:
    return f"o{index + 1}"


_FIRST_INDEXES = {option_id(index): index for index in range(64)}


def _index(text: str) -> int:
    if text in _FIRST_INDEXES:
        return _FIRST_INDEXES[text]
    return int(text[1:]) - 1 if _OPTION_ID(text) else -1


class Acted(Signed):
    kind = "acted"
    decision: str = field(EVERY_VIEWER, in_receipt=True, in_json=False)
    choose: Sequence[str] = field(ACTOR_AND_JUDGE, in_receipt=True, in_json=False)

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        state = referee.state
        if state.status != "playing":
            state.require_unfinished()
            if state.paused:
                raise StaleError("match_paused", "The match is paused until a judge resumes it.")
            state.require_begun()
        asked = state.asked
        assert asked and asked.options is not None and asked.least is not None and asked.most is not None
        if self.decision != state.decision_id:
            raise StaleError("decision_closed", "That decision is not open: the match has moved on.")
        if actor != asked.seat:
            text = f"That decision is {state.seat_names()[asked.seat]}'s to make."
            raise IllegalError("not_your_decision", text)
        indexes = self.indexes()
        if indexes and (indexes[0] < 0 or indexes[-1] >= len(asked.options)):
            raise IllegalError("unknown_option", "That is not one of this decision's options.")
        if len(indexes) > 1 and len(set(indexes)) < len(indexes):
            raise IllegalError("repeated_option", "An option can be chosen only once.")
        if not asked.least <= len(indexes) <= asked.most:
            wanted = asked.least if asked.least == asked.most else f"{asked.least} to {asked.most}"
            raise IllegalError("wrong_count", f"Choose {wanted} of the options, not {len(indexes)}.")
        self.require_signature(state, referee.records, actor)
        return referee.begin_game(self.starter(actor)) if state.between_games else referee.answer(indexes)

    def statement(self, state: MatchState, records: Sequence[Record], seat: str) -> bytes:
        asked_in = records[state.asked_at - 1].hash
        return signing.statement("move", state.id, seat, asked_in, (self.decision, *self.choose))

    def indexes(self) -> list[int]:
        """An answer is a set, so its order is dropped. Text that is not an option's id becomes -1."""
        return sorted(map(_index, self.choose))

    def starter(self, actor: str) -> str:
        """Who starts the next game, if this answers `results.who_starts`."""
        return actor if self.choose[0] == option_id(0) else OPPONENT[actor]

    def change(self, state: MatchState, header: Header) -> None:
        if state.clocks.increment and not self.then.no_increment:
            state.clocks.add(header.actor, state.clocks.increment)
        # Playing on declines the opponent's offer of a draw.
        if state.draw_offer and state.draw_offer.by != header.actor:
            state.draw_offer = None

    def headline(self, actor: str, names: Names) -> str:
        """For those who do not see the choice. `Narrator.choice` words it for those who do."""
        return f"{names[actor]} decides."


class Crashed(Signed):
    """Stands in for a request that the rules failed on, and keeps its decision, choice and signature."""

    kind = "crashed"
    intervention = "crash"
    banner = "CRASH: "
    decision: str | None = field(EVERY_VIEWER, in_receipt=True, in_json=False, default=None)
    choose: Sequence[str] = field(ACTOR_AND_JUDGE, in_receipt=True, in_json=False, default=())
    error: str = field(JUDGE_ONLY, default="")
    """It may name a hidden card."""

    @classmethod
    def instead_of(cls, event: Event, error: Exception) -> "Crashed":
        sent = {name: event.stored[name] for name in ("decision", "choose", "signature") if event.has(name)}
        return cls.read({**sent, "error": ascii(str(error))[1:-1][:500]})

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        referee.state.require_unfinished()
        if self.decision is not None and actor in OPPONENT:
            self.require_signature(referee.state, referee.records, actor)
        return Outcome(paused=True, call=RULES_FAILED)

    def statement(self, state: MatchState, records: Sequence[Record], seat: str) -> bytes:
        return Acted.read(self.stored).statement(state, records, seat)

    def headline(self, actor: str, names: Names) -> str:
        return f"The rules fail on {names[actor]}'s action. It is not taken, and the match is paused."

    def audit_text(self, actor: str, names: Names, facts: list[str]) -> str:
        failed = f"the server says that its rules failed on {names[actor]}'s action, which was not taken."
        return f"{failed} {self.error}".rstrip()
