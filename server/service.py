"""What a worker serves from. It holds nothing that the streams do not, so any worker serves any match."""

import hmac
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from domain.cards.pool import Pool
from domain.match.proof import Signer
from domain.table.seats import SEATS
from server.store.connection import connect
from server.store.feed import Feed
from server.store.keys import KeyHistory
from server.store.matches import Matches, Request
from server.store.officials import Officials
from server.tokens import SPECTATOR, Caller, Tokens

ID_DIGITS = 20


@dataclass(frozen=True)
class Setup:
    """Settled once, before the workers are forked."""

    redis_url: str = field(repr=False)
    signer: Signer
    keys: KeyHistory
    tokens: Tokens
    pools: Mapping[str, Pool]
    origins: frozenset[str]


class Service:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.redis = connect(setup.redis_url)
        self.matches = Matches(self.redis)
        self.officials = Officials(self.redis)
        self.feed = Feed(self.redis, self.matches.recorder.channel)

    def new_id(self, kind: str, request: Request) -> str:
        """The same for the same Idempotency-Key, so that a retry meets its first try on any worker."""
        source = secrets.token_bytes(16) if request is None else request[0]
        return hmac.digest(self.setup.keys.store, kind.encode() + source, "sha256").hex()[:ID_DIGITS]

    def match_tokens(self, id: str) -> dict[str, str]:
        return {role: self.setup.tokens.issue(Caller(role, id)) for role in (*SEATS, SPECTATOR)}
