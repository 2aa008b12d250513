"""What the clients sent and were told, kept apart from the servers so that their log can be held to it."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, NamedTuple

Json = dict[str, Any]


class Finding(NamedTuple):
    kind: str
    match: str | None
    text: str


@dataclass
class Sent:
    """One request under one Idempotency-Key, however often it was tried."""

    match: str
    """Or the tournament."""
    actor: str
    kind: str
    """Of the event that it asks for."""
    body: Json
    key: str
    receipts: list[Json] = field(default_factory=list)


class Viewed(NamedTuple):
    actor: str
    version: int
    digest: str
    acknowledged: int
    """The last event that was acknowledged before this view was asked for, or along with it."""


class Streamed(NamedTuple):
    id: int
    digest: str


@dataclass
class Played:
    id: str
    finished: bool = False
    over: bool = False
    """Once it has had its last event. A tournament's match is disclosed long after it has finished."""
    has_call: bool = False
    """From the server, as after an endless chain. It keeps the match out of the archive."""
    archived: bool = False
    moves: int = 0
    """Into the archive and out of it."""
    sent: list[Sent] = field(default_factory=list)
    views: list[Viewed] = field(default_factory=list)
    streams: dict[str, list[Streamed]] = field(default_factory=dict)
    """By viewer. Those of a crowd are "spectator" and a number."""

    @property
    def path(self) -> str:
        return f"/v1/matches/{self.id}"


@dataclass
class Organised:
    """A tournament."""

    id: str
    sent: list[Sent] = field(default_factory=list)
    rounds: list[Json] = field(default_factory=list)
    standings: list[Json] = field(default_factory=list)

    @property
    def path(self) -> str:
        return f"/v1/tournaments/{self.id}"


class Ledger:
    def __init__(self) -> None:
        self.matches: list[Played] = []
        self.tournaments: list[Organised] = []
        self.unanswered: dict[str, Sent] = {}
        """By Idempotency-Key."""
        self.findings: list[Finding] = []
        """Those that need no log, such as a legal move that was refused."""
        self._setbacks: Counter[str] = Counter()
        self._lock = Lock()

    def count(self, setback: str) -> None:
        with self._lock:
            self._setbacks[setback] += 1

    def setbacks(self) -> Counter[str]:
        with self._lock:
            return self._setbacks.copy()


def digest(shown: Json) -> str:
    """Stands for a view or an event, of which a run sees too many to keep."""
    return hashlib.sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()[:24]


def event_digest(event: Json) -> str:
    """Without the marks of later rulings, which depend on when the event was read."""
    return digest(
        {name: value for name, value in event.items() if name not in ("abandoned", "superseded_by")}
    )
