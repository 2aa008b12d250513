"""Redis's clock, which all workers share, and the times when no server was there to take a move."""

import time
from typing import Any

from redis import Redis, RedisError

BEAT = 1.0
"""Seconds between a worker's heartbeats."""
SILENCE = 3_000
"""Milliseconds with no heartbeat from any worker that count as an outage."""
_TRUSTED = 2.0
"""Seconds that a reading is counted on from. Under `SILENCE`, so that no outage can have gone by unseen."""
_KEYS = ("judgecall:{time}:beat", "judgecall:{time}:outages")

# The heartbeat is a write, so a Redis that is down, frozen or full misses it just as it would a move.
_BEAT = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local last = tonumber(redis.call('GET', KEYS[1])) or now
local written = redis.pcall('SET', KEYS[1], math.max(now, last))
if written.err then return {now, false} end
if now - last > tonumber(ARGV[1]) then
  redis.call('RPUSH', KEYS[2], string.format('%d %d', last, now))
  redis.call('LTRIM', KEYS[2], -1000, -1)
end
if (redis.call('LINDEX', KEYS[2], -1) or '') == ARGV[2] then return {now} end
return {now, redis.call('LRANGE', KEYS[2], 0, -1)}
"""


class RefusesWritesError(RedisError):
    """Redis answers, but is full or read-only."""


class StoreClock:
    """Counts on from its last heartbeat, so that telling the time costs a move no round trip."""

    def __init__(self, redis: Redis) -> None:
        self._beat = redis.register_script(_BEAT)
        self._reading = 0
        self._read_at = -float("inf")
        self._outages: list[tuple[int, int]] = []

    def beat(self) -> int:
        """Says that a server is up, and gives the time in milliseconds since 1970."""
        now, heard = self._ask()
        if not heard:
            raise RefusesWritesError("Redis takes no writes")
        return now

    def _ask(self) -> tuple[int, bool]:
        known = "{} {}".format(*self._outages[-1]) if self._outages else ""
        reply: Any = self._beat(_KEYS, (SILENCE, known))
        if reply[1:] == [None]:
            return reply[0], False
        if len(reply) > 1:
            self._outages = [(int(start), int(end)) for start, end in map(bytes.split, reply[1])]
        self._reading, self._read_at = int(reply[0]), time.monotonic()
        return self._reading, True

    def now(self) -> int:
        since = time.monotonic() - self._read_at
        return self._ask()[0] if since > _TRUSTED else self._reading + int(since * 1000)

    def outages(self, since: int) -> list[tuple[int, int]]:
        """From and to, of those that ended after that time. Ask for the time first."""
        if not self._outages or self._outages[-1][1] <= since:
            return []
        return [outage for outage in self._outages if outage[1] > since]
