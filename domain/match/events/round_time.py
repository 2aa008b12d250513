"""The events of a round's time limit: the server calls time, and a judge extends it at one table."""

from typing import Self

from domain.games import ruleset
from domain.match.clocks.round import TimeCall
from domain.match.context import RefereeContext
from domain.match.events.base import Event
from domain.match.events.ruled import Ruled
from domain.match.fields import EVERY_VIEWER, field
from domain.match.outcome import Outcome
from domain.match.record import Header
from domain.match.refusal import IllegalError
from domain.match.results import time_up_between_games
from domain.match.state import MatchState
from domain.table.seats import Names


class TimeCalled(Event):
    kind = "time_called"
    sent_by = "server"
    banner = "TIME: "
    intervention = "time"
    last_turn: int | None = field(EVERY_VIEWER)
    """The turn after which the game in play is decided. None between games."""

    @classmethod
    def now(cls, referee: RefereeContext) -> Self:
        state = referee.state
        if not state.in_game:
            return cls(last_turn=None)
        last = max(1, _turn(referee) + state.options["extra_turns"])
        return cls(last_turn=last + last % 2 if ruleset(state.game).tiebreak.equal_turns else last)

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        state = referee.state
        limit = state.clocks.limit(state.status, state.decider)
        if limit is None or limit.kind != "round" or time < limit.at:
            raise IllegalError("time_left", "The round's time limit has not been reached.")
        if self.last_turn != self.now(referee).last_turn:
            raise IllegalError("wrong_last_turn", "That is not the last of the extra turns.")
        return Outcome() if state.in_game else time_up_between_games(state)

    def change(self, state: MatchState, header: Header) -> None:
        clocks = state.clocks
        assert clocks.round is not None
        if not clocks.inactivity:
            # A decision has had no limit until now, so the time that it has taken does not count.
            clocks.waited = 0
        clocks.round.call = TimeCall(header.seq, state.game_number, self.last_turn)

    def headline(self, actor: str, names: Names) -> str:
        if self.last_turn is None:
            return "The round's time is up."
        return f"The round's time is up. Turn {self.last_turn} is the last of this game."


def _turn(referee: RefereeContext) -> int:
    """From the stored facts, so that time can be called on a match whose rules fail."""
    state = referee.state
    for seq in reversed(state.timeline(state.version)):
        then = Outcome.read(referee.records[seq - 1].body()["then"])
        for fact in reversed(then.facts):
            if fact.kind == "count" and fact.counter == "turn":
                return int(fact.value)
        if then.game is not None:
            break
    return 0


class Extend(Ruled):
    called = "extend"
    intervention = "time"
    seconds: int

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        referee.state.require_unfinished()
        if referee.state.clocks.round is None:
            raise IllegalError("no_round_time", "This match's round has no time limit.")
        return Outcome()

    def enact(self, state: MatchState, header: Header) -> None:
        assert state.clocks.round is not None
        state.clocks.round.extend(self.seconds * 1000)

    def title(self, names: Names) -> str:
        return f"extend the round at this table ({self.seconds} seconds)"
