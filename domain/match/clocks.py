"""A match's chess clocks and its other time limits, folded from the times in the headers."""

from collections.abc import Mapping
from typing import Any

from domain.table.seats import SEATS


class Clocks:
    """All in milliseconds. Nothing here reads a real clock: each event says what time it is."""

    def __init__(self, clock: Mapping[str, int] | None, options: Mapping[str, Any], time: int) -> None:
        self.left = None if clock is None else dict.fromkeys(SEATS, clock["seconds"] * 1000)
        self.increment = 0 if clock is None else clock["increment"] * 1000
        self.inactivity: int = options["inactivity"] * 1000
        self.no_show: int = options["no_show"] * 1000
        self.limited = bool(self.left or self.inactivity or self.no_show)
        self.time = time
        """Of the last event, up to which all is charged."""
        self.waited = 0
        """For the open decision, or before the first one for the players to join."""

    def run(self, time: int, lost: int, status: str, decider: str | None) -> None:
        """Charges the time since the last event, but for what was `lost` to an outage."""
        elapsed, self.time = time - self.time - lost, time
        if status in ("playing", "waiting"):
            self.waited += elapsed
        if status == "playing" and self.left is not None and decider is not None:
            self.left[decider] = max(0, self.left[decider] - elapsed)

    def add(self, seat: str, milliseconds: int) -> None:
        if self.left is not None:
            self.left[seat] += milliseconds

    def limit(self, status: str, decider: str | None) -> tuple[int, str] | None:
        """When the next time limit is reached if nothing happens, and which."""
        limits = []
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
        return self.time + wait, which

    @property
    def flagged(self) -> list[str]:
        return [seat for seat, left in (self.left or {}).items() if left <= 0]
