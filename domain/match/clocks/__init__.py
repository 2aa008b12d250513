"""A match's chess clocks and its other time limits, folded from the times in the headers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from domain.match.clocks.round import DECISION_LIMIT, RoundClock
from domain.table.seats import SEATS


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds < 60 else f"{seconds // 60:.0f} min {seconds % 60 // 1:.0f} s"


class Limit(NamedTuple):
    at: int
    kind: str
    """One of "clock", "inactivity" and "no_show", which end the match, or "round", which calls time."""


class Clocks:
    """All in milliseconds. Nothing here reads a real clock: each event says what time it is."""

    def __init__(self, clock: Mapping[str, int] | None, options: Mapping[str, Any], time: int) -> None:
        self.left = None if clock is None else dict.fromkeys(SEATS, clock["seconds"] * 1000)
        self.increment = 0 if clock is None else clock["increment"] * 1000
        self._inactivity: int = options["inactivity"] * 1000
        self.no_show: int = options["no_show"] * 1000
        self.round = RoundClock(options["round_time"]) if options.get("round_time") else None
        self.limited = bool(self.left or self._inactivity or self.no_show or self.round)
        self.time = time
        """The time of the last event. The clocks have been run up to it."""
        self.waited = 0
        """How long the open decision has waited, or before the first one, the wait for the players."""

    @property
    def inactivity(self) -> int:
        """How long one decision may take. 0 is no limit."""
        return self._inactivity or (DECISION_LIMIT if self.round and self.round.call else 0)

    def run(self, time: int, lost: int, status: str, decider: str | None) -> None:
        """Charges the time since the last event, less what was `lost` to an outage."""
        elapsed, self.time = time - self.time - lost, time
        if status in ("playing", "waiting"):
            self.waited += elapsed
            if self.round is not None:
                self.round.left = max(0, self.round.left - elapsed)
        if status == "playing" and self.left is not None and decider is not None:
            self.left[decider] = max(0, self.left[decider] - elapsed)

    def add(self, seat: str, milliseconds: int) -> None:
        if self.left is not None:
            self.left[seat] += milliseconds

    def limit(self, status: str, decider: str | None, *, final: bool = False) -> Limit | None:
        """The next time limit, if nothing happens. At that time `Match.keep_time` lets the flag fall.

        `final` leaves out the call of time, which nobody loses by.
        """
        limits = []
        if self.round is not None and self.round.call is None:
            if status == "waiting":
                limits.append((self.round.left, "no_show"))
            elif status == "playing" and not final:
                limits.append((self.round.left, "round"))
        if status == "waiting" and self.no_show:
            limits.append((self.no_show - self.waited, "no_show"))
        if status == "playing" and decider is not None:
            if self.left is not None:
                limits.append((self.left[decider], "clock"))
            if self.inactivity:
                limits.append((self.inactivity - self.waited, "inactivity"))
        if not limits:
            return None
        wait, which = min(limits)
        return Limit(self.time + wait, which)

    @property
    def flagged(self) -> list[str]:
        return [seat for seat, left in (self.left or {}).items() if left <= 0]
