"""What the audit of a tournament found, beyond what any report holds."""

from dataclasses import dataclass, field
from typing import Any

from replay.checks.report import Report, gravest

MOST_LISTED = 10
"""Failures of one check. One changed result can make every later pairing wrong."""


@dataclass(frozen=True)
class ByHand:
    """Something that the organiser or a judge did."""

    match: str | None
    """The match whose log has it, or None for the tournament's own."""
    event: int
    kind: str
    actor: str
    text: str


@dataclass
class TournamentReport(Report):
    tournament: str | None = None
    matches: int = 0
    winner: dict[str, str] | None = None
    standings: list[dict[str, Any]] = field(default_factory=list)
    by_hand: list[ByHand] = field(default_factory=list)
    failures: dict[str, int] = field(default_factory=dict)
    """How often each check failed, whether or not every failure is listed."""

    def fails(self, name: str, text: str, verdict: str, event: int | None = None) -> None:
        self.failures[name] = self.failures.get(name, 0) + 1
        if self.failures[name] <= MOST_LISTED:
            return super().fails(name, text, verdict, event)
        self.verdict = gravest([self.verdict, verdict])
        return None

    def concludes(self, name: str, text: str) -> None:
        """`text` is what holds if that check never failed."""
        if name not in self.failures:
            self.holds(name, text)
        elif (unlisted := self.failures[name] - MOST_LISTED) > 0:
            self.notes(name, f"It failed {unlisted:,} more times.")
