"""What all the clients of a run share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from threading import Event, Thread

from faults.clients.http import Client
from faults.ledger import Json, Ledger, Sent


@dataclass
class Venue:
    ledger: Ledger
    client: Callable[[Random], Client]
    spawn: Callable[[Callable[[], None]], Thread]
    admin: str
    judge: Json
    turns: int
    """After which a game is drawn by its rules. Play at random can go on for hundreds."""
    closing: Event = field(default_factory=Event)
    """Once it is set, the matches in hand are played out with no pauses, and no other is begun."""

    @contextmanager
    def sending(self, sent: Sent) -> Iterator[None]:
        """A fault may take aim at the request meanwhile."""
        self.ledger.unanswered[sent.key] = sent
        try:
            yield
        finally:
            del self.ledger.unanswered[sent.key]
