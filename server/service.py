"""What a worker serves from. It holds nothing that the streams do not, so any worker serves any match."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from domain.cards.pool import Pool
from domain.match.proof import Signer
from domain.table.seats import SEATS
from server.api.limits import Limits, RateLimit, StreamLimit
from server.redis.client import Store
from server.runtime.readiness import Readiness
from server.store.feed import Feed
from server.store.keys import KeyHistory, derived_id
from server.store.matches import Matches, Request
from server.store.officials import Officials
from server.store.rounds import Rounds
from server.tokens import FIRST_GENERATION, SPECTATOR, Caller, Tokens


@dataclass(frozen=True)
class Setup:
    """Settled once, before the workers are forked."""

    redis_url: str = field(repr=False)
    signer: Signer
    keys: KeyHistory
    tokens: Tokens
    pools: Mapping[str, Pool]
    origins: frozenset[str]
    archive: Path | None = None
    limits: Limits = field(default_factory=Limits)
    accept_data_loss: bool = False


class Service:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.store = Store(setup.redis_url, waits=not setup.accept_data_loss)
        self.matches = Matches(self.store, most_cached=setup.limits.cached, archive=setup.archive)
        self.officials = Officials(self.store)
        self.rounds = Rounds(self.store, self.matches, setup.keys.store)
        self.feed = Feed(self.store, self.matches.recorder.channel, self.officials.channel)
        self.readiness = Readiness(self.matches.clock)
        self.rate, self.streams = RateLimit(setup.limits.rate), StreamLimit(setup.limits)

    def new_id(self, kind: str, request: Request) -> str:
        """The same for the same Idempotency-Key, so that a retry meets its first try on any worker."""
        source = secrets.token_bytes(16) if request is None else request[0]
        return derived_id(self.setup.keys.store, kind, source)

    def match_tokens(self, id: str, replaced: Mapping[str, int] | None = None) -> dict[str, str]:
        """`replaced` is how often a judge has replaced each seat's."""
        return {
            role: self.setup.tokens.issue(Caller(role, id, FIRST_GENERATION + (replaced or {}).get(role, 0)))
            for role in (*SEATS, SPECTATOR)
        }
