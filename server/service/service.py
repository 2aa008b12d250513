"""What a worker serves from. All of its state is in Redis, so any worker can serve any match."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from redis import RedisError

from domain.match.proof import Signer
from domain.table.seats import SEATS
from server.diagnostics.failures import Failure
from server.offload.processes import BULK, QUICK, STAFF, Offload
from server.redis.client import RedisClient
from server.redis.diagnosis import UNREACHABLE, diagnose
from server.redis.feed import Feed
from server.service.decks import DeckReader
from server.service.limits import Limits, RateLimit, StreamLimit
from server.service.live_cards import LiveCards
from server.service.readiness import Readiness
from server.service.shared_replies import SharedReplies
from server.service.tokens import FIRST_GENERATION, SPECTATOR, Caller, Tokens
from server.service.views import Views
from server.store.keys import KeyHistory, derived_id, restore_history
from server.store.losses import Losses
from server.store.matches import Fingerprint, Matches
from server.store.officials import Officials
from server.store.rounds import Rounds
from server.store.tournaments import Tournaments
from server.tournaments.director import Director
from server.tournaments.reading import MatchReader

_FOR_JOBS = {QUICK: ["server.api.app"], BULK: ["server.api.app"], STAFF: ["server.store.matches"]}
"""What each lane's process imports as it starts. The staff's jobs need none of the API."""


@dataclass(frozen=True)
class Config:
    """Settled once, before the workers are forked."""

    redis_url: str = field(repr=False)
    signer: Signer
    keys: KeyHistory
    tokens: Tokens
    pools: LiveCards
    origins: frozenset[str]
    archive: Path | None = None
    limits: Limits = field(default_factory=Limits)
    accept_data_loss: bool = False
    data: Path | None = None
    """The data folder, if the server has one."""
    why_stopped: Callable[[], Failure] | None = None
    """Asked when the embedded Redis cannot be reached."""


class Service:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.store = RedisClient(config.redis_url, waits=not config.accept_data_loss)
        self.offload = Offload(_FOR_JOBS)
        self.replies = SharedReplies()
        self.decks = DeckReader(config.pools, self.offload)
        self.matches = Matches(
            self.store,
            config.limits.cached,
            config.archive,
            self.offload,
            most_bytes=config.limits.cache_megabytes * 2**20,
            secret=config.tokens.derive("checkpoints"),
        )
        self.views = Views(self.matches.checkpoints)
        self.officials = Officials(self.store)
        self.rounds = Rounds(self.store, self.matches, config.keys.store)
        self.tournaments = Director(Tournaments(self.store), self.matches, self.offload, config.signer)
        self.match_reader = MatchReader(self.matches.source, self.offload)
        channels = self.matches.recorder.channel, self.officials.channel, self.tournaments.store.channel
        self.feed = Feed(self.store, *channels)
        self.matches.cache.followed = self.feed.followed
        self.readiness = Readiness(self.matches.clock, self._diagnose)
        self.losses = Losses(self.store)
        self.rate, self.streams = RateLimit(config.limits.rate), StreamLimit(config.limits)

    def keep_store_id(self) -> None:
        """Ids and tokens follow from it, so it must be in Redis before anything is created."""
        if restore_history(self.store, self.config.keys):
            self.losses.note_emptied()

    def _diagnose(self, error: RedisError) -> Failure:
        failure, why_stopped = diagnose(error, self.store.topology), self.config.why_stopped
        return why_stopped() if why_stopped and failure.cause == UNREACHABLE else failure

    def new_id(self, kind: str, fingerprint: Fingerprint) -> str:
        """The same for the same Idempotency-Key, so that a retry meets its first try on any worker."""
        source = secrets.token_bytes(16) if fingerprint is None else fingerprint[0]
        return derived_id(self.config.keys.store, kind, source)

    def match_tokens(self, id: str, replaced: Mapping[str, int] | None = None) -> dict[str, str]:
        """`replaced` is how often a judge has replaced each seat's."""
        return {
            role: self.config.tokens.issue(Caller(role, id, FIRST_GENERATION + (replaced or {}).get(role, 0)))
            for role in (*SEATS, SPECTATOR)
        }
