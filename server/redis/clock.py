"""Redis's clock, which all workers share, and the times when no server was there to take a move."""

import time

from redis import RedisError

from server.redis.client import RedisClient

BEAT = 0.25
"""Seconds between a worker's heartbeats."""
SILENCE = 3_000
"""Milliseconds without a heartbeat after which a worker is not ready."""
SLOW = 500
"""Milliseconds. A longer delay of ours is given back. A shorter one is like the network's."""
_GAP = int(BEAT * 1000) + SLOW
"""Milliseconds with no heartbeat from any worker that count as an outage."""
_HEARTBEAT_VALID = 0.7
"""Seconds for which a heartbeat rules out an outage. Under `_GAP`, or one could go unseen."""
_KEYS = ("judgecall:{time}:beat", "judgecall:{time}:outages")

_TIME = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
"""
_BEAT = """
local last = tonumber(redis.call('GET', KEYS[1])) or now
redis.call('SET', KEYS[1], math.max(now, last))
if now - last > tonumber(ARGV[1]) then
  redis.call('RPUSH', KEYS[2], string.format('%d %d', last, now))
  redis.call('LTRIM', KEYS[2], -1000, -1)
end
if (redis.call('LINDEX', KEYS[2], -1) or '') == ARGV[2] then return {now} end
return {now, redis.call('LRANGE', KEYS[2], 0, -1)}
"""


class RefusesWritesError(RedisError):
    """Redis, or a shard of it, is full, down, or without its replicas. It may still be read."""


class StoreClock:
    """Counts on from its last reading, so that telling the time costs a move no round trip."""

    def __init__(self, store: RedisClient) -> None:
        self._store = store
        self._time, self._beat = store.script(_TIME + "return now"), store.script(_TIME + _BEAT)
        self._reading = self._own_beat = 0
        self._stall = (0, 0)
        """The last time that this worker missed its heartbeats, though others may have made theirs."""
        self._read_at = self._beaten_at = -float("inf")
        self._outages: list[tuple[int, int]] = []

    def beat(self) -> int:
        """Says that a server could take any move, and gives the time in milliseconds since 1970."""
        try:
            # First, since the heartbeat would be written even if no replica then had it.
            self._store.try_shards()
        except RedisError as error:
            raise RefusesWritesError(f"it takes no writes: {error}") from error
        known = "{} {}".format(*self._outages[-1]) if self._outages else ""
        # A heartbeat is as old as its sending: the worker may be frozen before it reads the answer.
        sent = time.monotonic()
        now, *news = self._beat(_KEYS, (_GAP, known))
        if 0 < self._own_beat < now - _GAP:
            self._stall = (self._own_beat, now)
        self._reading = self._own_beat = int(now)
        self._read_at, self._beaten_at = time.monotonic(), sent
        if news:
            self._outages = [(int(start), int(end)) for start, end in map(bytes.split, news[0])]
        return self._reading

    def now(self) -> int:
        if not self._reading:
            self._reading = int(self._time(_KEYS[:1], ()))
            self._read_at = time.monotonic()
        return self._reading + int((time.monotonic() - self._read_at) * 1000)

    def may_have_missed_an_outage(self) -> bool:
        return time.monotonic() - self._beaten_at > _HEARTBEAT_VALID

    def outages(self, since: int) -> list[tuple[int, int]]:
        """The start and end of each outage that ended after that time, as of the last heartbeat."""
        if not self._outages or self._outages[-1][1] <= since:
            return []
        return [outage for outage in self._outages if outage[1] > since]

    def lost(self, since: int, arrived: int | None) -> list[tuple[int, int]]:
        """The outages, and how long we kept a command waiting that we began on at `arrived`. None overlap."""
        outages = self.outages(since)
        if arrived is None:
            return outages
        # A command that is read straight after a stall of this worker may have lain there all through it.
        began = min(arrived, self._stall[0]) if arrived - self._stall[1] < SLOW / 5 else arrived
        if (now := self.now()) - began <= SLOW:
            return outages
        return [*((start, min(end, began)) for start, end in outages if start < began), (began, now)]
