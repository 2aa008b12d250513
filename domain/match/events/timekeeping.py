"""The server's own events: a flag falls or another time limit is reached, or an outage is given back."""

from domain.match.clocks import duration
from domain.match.context import RefereeContext
from domain.match.events.base import Event
from domain.match.fields import EVERY_VIEWER, field
from domain.match.outcome import Outcome, Result
from domain.match.reasons import INACTIVE, NEITHER_JOINED, NO_SHOW, OUT_OF_TIME
from domain.match.refusal import IllegalError
from domain.match.results import loss, match_over
from domain.table.seats import OPPONENT, Names, with_names


class TimedOut(Event):
    kind = "timed_out"
    sent_by = "server"
    banner = "TIME: "
    intervention = "timeout"

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        state = referee.state
        limit = state.clocks.limit(state.status, state.decider, final=True)
        if limit is None or time < limit.at:
            raise IllegalError("time_left", "No time limit has been reached.")
        if state.decider is not None:
            return match_over(state, loss(state.decider, OUT_OF_TIME if limit.kind == "clock" else INACTIVE))
        present = next(iter(state.names), None)
        result = loss(OPPONENT[present], NO_SHOW) if present else Result(None, (NEITHER_JOINED,))
        return match_over(state, result)

    def headline(self, actor: str, names: Names) -> str:
        return "A time limit is reached."

    def audit_text(self, actor: str, names: Names, facts: list[str]) -> str:
        if self.then.result is None:
            raise KeyError("result")
        return f"a time limit ended the match: {with_names(self.then.result.reason, names)}."


class Outage(Event):
    kind = "outage"
    sent_by = "server"
    banner = "TIME: "
    intervention = "time"
    lost: int = field(EVERY_VIEWER)
    """The milliseconds for which the server was down."""

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        state, lost = referee.state, self.lost
        if type(lost) is not int or not 0 < lost <= time - state.clocks.time or state.deadline is None:
            raise IllegalError("no_outage", "Only time that a clock was running for can be given back.")
        return Outcome()

    def downtime(self) -> int:
        return self.lost

    def headline(self, actor: str, names: Names) -> str:
        return f"The server was down for {self.lost / 1000:g} seconds, which are given back."

    def audit_text(self, actor: str, names: Names, facts: list[str]) -> str:
        return f"the server says that it was down for {duration(self.lost / 1000)}, and gave that time back."
