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
    over: bool = False
    sent: list[Sent] = field(default_factory=list)
    views: list[Viewed] = field(default_factory=list)
    streams: dict[str, list[Streamed]] = field(default_factory=dict)


class Ledger:
    def __init__(self) -> None:
        self.matches: list[Played] = []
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
