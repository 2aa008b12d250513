"""The floor: an index with a public row for each match, sorted for every filter, and each one's deadline.

All of it follows from the streams. It lies in another slot of a cluster than they do, so it cannot be
written in one step with an event. A reminder is left first, and if the worker dies the sweeper finds it.
"""

import secrets
from collections.abc import Iterable
from itertools import chain, product
from typing import NamedTuple

import msgpack

from domain.match.match import Match
from domain.match.record import digest, pack
from domain.table.seats import SEATS
from domain.views.to_json import Json, iso, result_json
from server.organising.names import same_name
from server.redis.client import RedisClient

TOPIC = "floor"
"""What the feed announces when the floor changes. For a match it announces the id."""
_ROWS, _FILED, _SORTED, _CHANGED, _DUE, _BUILT = (
    f"judgecall:{{floor}}:{name}" for name in ("lines", "filed", "sorted", "changed", "due", "built")
)
_GRACE = 2_000
"""Milliseconds that a worker has to clear its own reminder."""
_LEASE = 5_000
"""Milliseconds that a sweeper has to itself for what it has claimed."""
_END_OF_TIME = 10**13

# KEYS: the rows; each match's version and sort keys; the sorted keys; the changes; what is due.
# ARGV: the channel, the time, a reminder to clear, and then the fields of each Posting.
_POST = """#!lua flags=allow-oom
local change = math.max(tonumber(ARGV[2]), redis.call('ZRANGE', KEYS[4], -1, -1, 'WITHSCORES')[2] or 0)
local changed = false
for i = 4, #ARGV, 5 do
  local id, version, row, sort_keys, due = unpack(ARGV, i, i + 4)
  local old_version, old_keys = string.match(redis.call('HGET', KEYS[2], id) or '0 ', '(%d+) (.*)')
  if tonumber(old_version) <= tonumber(version) then
    redis.call('HSET', KEYS[2], id, version .. ' ' .. sort_keys)
    if redis.call('HGET', KEYS[1], id) ~= row then
      change, changed = change + 1, true
      redis.call('HSET', KEYS[1], id, row)
      redis.call('ZADD', KEYS[4], change, id)
    end
    if old_keys ~= sort_keys then
      for key in string.gmatch(old_keys, '%S+') do redis.call('ZREM', KEYS[3], key .. id) end
      for key in string.gmatch(sort_keys, '%S+') do redis.call('ZADD', KEYS[3], 0, key .. id) end
    end
    if due == '' then redis.call('ZREM', KEYS[5], id) else redis.call('ZADD', KEYS[5], due, id) end
  end
end
redis.call('ZREM', KEYS[5], ARGV[3])
if changed then redis.pcall('PUBLISH', ARGV[1], 'floor') end
"""
_PAGE = """
local found = {redis.call('ZRANGE', KEYS[3], -1, -1, 'WITHSCORES')[2] or '0'}
for _, key in ipairs(redis.call('ZRANGE', KEYS[2], ARGV[1], ARGV[2], 'BYLEX', 'LIMIT', 0, ARGV[3])) do
  found[#found + 1] = {key, redis.call('HGET', KEYS[1], string.match(key, '[^.]*$'))}
end
return found
"""
_CLAIM = """
local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, 100)
for _, each in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], each) end
return due
"""


class Filter(NamedTuple):
    event: str | None = None
    round: int | None = None
    status: str | None = None
    call: bool = False

    @property
    def prefix(self) -> str:
        return digest(pack((self.event and same_name(self.event), *self[1:])))[:8].hex()

    def is_of(self, event: Json | None) -> bool:
        """Whether a match with that place in an event passes `event` and `round`."""
        name, round = (event["name"], event["round"]) if event else ("", None)
        return self.round in (None, round) and (not self.event or same_name(self.event) == same_name(name))


class Page(NamedTuple):
    rows: list[Json]
    next: str | None
    version: int


class Posting(NamedTuple):
    """One match's update for the floor."""

    id: str
    version: int
    row: bytes
    sort_keys: str
    due: int | str


class Reminder(NamedTuple):
    """A note, left before a write, that a match or a round may be newer than the floor's rows."""

    kind: str
    id: str
    time: int
    nonce: str = ""

    def __str__(self) -> str:
        return " ".join(map(str, self))


def row_of(match: Match, *, archived: bool = False) -> Json:
    """It holds nothing that an ordinary move changes, so such a move costs the floor no write."""
    state = match.state
    return {
        "id": match.id,
        "game": state.game,
        "created": iso(match.records[0].header.time),
        "event": state.organised_event,
        "players": {seat: state.names.get(seat) for seat in SEATS},
        "status": state.status,
        "best_of": state.best_of,
        "game_number": state.game_number,
        "score": state.score,
        "drawn_games": sum(game.winner is None for game in state.games),
        "calls": [{**call._asdict(), "time": iso(call.time)} for call in state.calls],
        "penalties": [penalty._asdict() for penalty in state.penalties],
        "result": result_json(state.result),
        "void": state.void,
        "disclosed": state.disclosed,
        "archived": archived,
    }


def _sort_keys(match: Match) -> str:
    """One for each filter that the match passes. They sort newest first, or by the oldest open call."""
    state, event = match.state, match.state.organised_event or {}
    orders = {False: f"{_END_OF_TIME - match.records[0].header.time:013}{event.get('table') or 0:06}"}
    if state.calls:
        orders[True] = f"{state.calls[0].time:013}"
    passed = product({None, event.get("name")}, {None, event.get("round")}, (None, state.status), orders)
    return " ".join(sorted(f"{Filter(*each).prefix}{orders[each[-1]]}." for each in passed))


def _due(match: Match, now: int) -> int | None:
    """The earliest that a flag could fall, whatever plain moves are made from now on."""
    state, clocks = match.state, match.state.clocks
    if state.deadline is None or state.status != "playing":
        return state.deadline
    waits = [*(clocks.left or {}).values(), *([clocks.inactivity] if clocks.inactivity else [])]
    return min(state.deadline, now + min(waits))


class Floor:
    def __init__(self, store: RedisClient, channel: str) -> None:
        self._store = store
        self._channel = channel
        self._post, self._page, self._claim = map(store.script, (_POST, _PAGE, _CLAIM))

    def remind(self, kind: str, id: str, now: int) -> Reminder:
        reminder = Reminder(kind, id, now, secrets.token_hex(4))
        self._store.ask("ZADD", _DUE, now + _GRACE, str(reminder))
        return reminder

    def forget(self, due: Reminder | str) -> None:
        self._store.ask("ZREM", _DUE, str(due))

    def posting(self, match: Match, now: int, *, archived: bool = False) -> Posting:
        row = pack(row_of(match, archived=archived))
        return Posting(match.id, match.version, row, _sort_keys(match), _due(match, now) or "")

    def post(self, postings: Iterable[Posting], now: int, done: Reminder | None = None) -> None:
        """All at once. A posting is passed over if a later version of its match is there."""
        parts = chain.from_iterable(postings)
        self._post((_ROWS, _FILED, _SORTED, _CHANGED, _DUE), [self._channel, now, str(done or ""), *parts])

    def claim_due(self, now: int) -> list[Reminder | str]:
        """Reminders that nobody cleared, and the ids of matches whose flag may have fallen."""
        claimed = self._claim((_DUE,), (now, now + _LEASE))
        words = [each.decode().split() for each in claimed]
        return [Reminder(w[0], w[1], int(w[2]), w[3]) if len(w) > 1 else w[0] for w in words]

    def page(self, wanted: Filter, after: str, most: int) -> Page:
        prefix = wanted.prefix
        reply = self._page((_ROWS, _SORTED, _CHANGED), (f"({prefix}{after}", f"({prefix}~", most + 1))
        version, found = int(reply[0]), reply[1:]
        following = found[most - 1][0].decode().removeprefix(prefix) if len(found) > most else None
        return Page([msgpack.unpackb(row) for _, row in found[:most]], following, version)

    def all(self, wanted: Filter) -> list[Json]:
        rows: list[Json] = []
        after: str | None = ""
        while after is not None:
            page, after, _ = self.page(wanted, after, 500)
            rows += page
        return rows

    def changes(self, since: int, most: int) -> list[tuple[int, Json]]:
        """The matches that have changed since that version of the floor, each as it is now."""
        ask = self._store.ask
        found = ask("ZRANGE", _CHANGED, f"({since}", "+inf", "BYSCORE", "LIMIT", 0, most, "WITHSCORES")
        rows = ask("HMGET", _ROWS, *found[::2]) if found else []
        return [(int(at), msgpack.unpackb(row)) for at, row in zip(found[1::2], rows, strict=True) if row]

    def is_built(self) -> bool:
        return bool(self._store.ask("EXISTS", _BUILT))

    def mark_built(self) -> None:
        self._store.ask("SET", _BUILT, 1)
