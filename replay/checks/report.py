"""What an audit found: its checks, each in a sentence, and the verdict that follows from them."""

from dataclasses import asdict, dataclass, field
from typing import Any

from domain.table.seats import seat_names

INTACT = "intact"
SIGNER_UNCHECKED = "signer_unchecked"
PARTIAL = "partial"
ALTERED = "altered"
UNREADABLE = "unreadable"
NEWER = "newer"
RULES_DIFFER = "rules_differ"
CARDS_UNPROVED = "cards_unproved"

EXIT_STATUS = {
    ALTERED: 1,
    RULES_DIFFER: 3,
    UNREADABLE: 2,
    NEWER: 2,
    CARDS_UNPROVED: 2,
    PARTIAL: 0,
    SIGNER_UNCHECKED: 0,
    INTACT: 0,
}
"""The gravest first."""
_GRAVITY = list(EXIT_STATUS).index

HOLDS = "ok"
FAILS = "failed"
NOT_CHECKED = "unchecked"
NOTICE = "note"


@dataclass(frozen=True)
class Check:
    name: str
    result: str
    text: str


@dataclass(frozen=True)
class Intervention:
    """An event that was not ordinary play."""

    event: int
    kind: str
    """Its `Event.intervention`, such as "ruling", "rewind" or "timeout"."""
    actor: str
    ruling: str | None
    text: str
    abandoned: bool
    superseded_by: int | None


@dataclass(frozen=True)
class Signing:
    """How one seat signed its moves, concessions and draws."""

    keys: list[str | None]
    """In the order that it had them. None is a time with no key."""
    moves: int
    all_signed: bool | None
    """None if the file does not hold this seat's signatures."""


@dataclass
class Report:
    file: str
    verdict: str = INTACT
    events: int | None = None
    first_bad_event: int | None = None
    match: str | None = None
    signer: str | None = None
    redacted_for: str | None = None
    over: bool | None = None
    summary: str = ""
    players: dict[str, str] = field(default_factory=lambda: seat_names({}))
    """What the checks call each seat."""
    checks: list[Check] = field(default_factory=list)
    interventions: list[Intervention] = field(default_factory=list)
    signing: dict[str, Signing] = field(default_factory=dict)
    outcomes: dict[str, list[str]] | None = None
    """Where the rules differ: what is "logged" and what the "rules" give, from where they part."""

    def holds(self, name: str, text: str) -> None:
        self.checks.append(Check(name, HOLDS, text))

    def notes(self, name: str, text: str) -> None:
        self.checks.append(Check(name, NOTICE, text))

    def skips(self, name: str, text: str, verdict: str = INTACT) -> None:
        self.checks.append(Check(name, NOT_CHECKED, text))
        self.verdict = gravest([self.verdict, verdict])

    def fails(self, name: str, text: str, verdict: str, event: int | None = None) -> None:
        self.checks.append(Check(name, FAILS, text))
        self.verdict = gravest([self.verdict, verdict])
        if event is not None:
            self.first_bad_event = min(event, self.first_bad_event or event)

    def json(self) -> dict[str, Any]:
        return asdict(self)


def gravest(verdicts: list[str]) -> str:
    return min(verdicts, key=_GRAVITY)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
