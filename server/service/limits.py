"""What one token may ask of a worker. Each worker counts for itself, so no limit costs a round trip."""

import time
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from server.service.tokens import ADMIN, JUDGE, SPECTATOR, Caller

MOST_CONNECTIONS = 25_000
BURST = 10
"""Seconds' worth of requests that an idle token may send at once."""
MOST_TOKENS = 50_000
"""In each of the rate limit's two tables."""
_SHARES = {SPECTATOR: 10, JUDGE: 10, ADMIN: 10}
"""Multiples of a seat's limits. Spectators share one token, and the staff work on many matches."""
_STREAM_PAUSE = 5

RATE, TOKEN_STREAMS, WORKER_STREAMS = CODES = ("rate_limited", "too_many_streams", "streams_full")


class Limits(NamedTuple):
    rate: int = 2_000
    """Requests a second, for a seat's token."""
    streams: int = 200
    """Open at once, for a seat's token."""
    cached: int = 2_000
    cache_megabytes: int = 1_024
    connections: int = MOST_CONNECTIONS


class LimitError(Exception):
    def __init__(self, status: int, code: str, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.status, self.code, self.retry_after = status, code, retry_after


class RateLimit:
    """A leaky bucket for each token, kept as the time at which it will be empty."""

    def __init__(self, rate: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._recent: dict[Caller, float] = {}
        self._earlier: dict[Caller, float] = {}
        self._turn_at = clock() + BURST

    def __len__(self) -> int:
        return len(self._recent) + len(self._earlier)

    def spend(self, caller: Caller) -> None:
        """Counts a request, unless it refuses it."""
        now = self._clock()
        if now >= self._turn_at or len(self._recent) >= MOST_TOKENS:
            # A bucket that was unused for BURST seconds is empty, so the older table can be dropped.
            self._earlier, self._recent, self._turn_at = self._recent, {}, now + BURST
        rate = self._rate * _SHARES.get(caller.role, 1)
        empty_at = max(self._recent.get(caller) or self._earlier.get(caller, now), now) + 1 / rate
        if (wait := empty_at - (now + BURST)) > 0:
            detail = f"This token is over its limit of {rate:,} requests a second. Wait, and send it again."
            raise LimitError(429, RATE, detail, ceil(wait))
        self._recent[caller] = empty_at


class StreamLimit:
    def __init__(self, limits: Limits) -> None:
        self._for_a_seat = limits.streams
        # The rest are for moves and reads. Idle ones among those are closed when room runs short.
        self._for_all = limits.connections * 3 // 5
        self._held: dict[Caller, int] = {}
        self.open = 0

    def take(self, caller: Caller) -> None:
        held, most = self._held.get(caller, 0), self._for_a_seat * _SHARES.get(caller.role, 1)
        if held >= most:
            detail = (
                f"This token is at its limit of {most:,} open streams. Close one, or ask without a stream."
            )
            raise LimitError(429, TOKEN_STREAMS, detail, _STREAM_PAUSE)
        # A crowd must leave room for the players and the judges.
        if self.open >= (self._for_all * 3 // 4 if caller.role == SPECTATOR else self._for_all):
            detail = "The server has no room for another stream. Try again, or ask without a stream."
            raise LimitError(503, WORKER_STREAMS, detail, _STREAM_PAUSE)
        self._held[caller] = held + 1
        self.open += 1

    def free(self, caller: Caller) -> None:
        self.open -= 1
        if held := self._held.pop(caller) - 1:
            self._held[caller] = held
