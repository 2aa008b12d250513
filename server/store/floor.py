"""The floor: an index with a public row for each match, sorted for every filter, and each one's deadline.

All of it follows from the streams. It lies in another slot of a cluster than they do, so it cannot be
written in one step with an event. A reminder is left first, and if the worker dies the sweeper finds it.

The row of an archived match moves on to the archive's index, so that Redis does not grow with the archive.
While a match has a row in both, the one in Redis counts.
"""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

import msgpack

from domain.match.match import Match
from domain.match.record import digest, pack
from domain.table.seats import SEATS
from domain.views.announcements import match_result
from domain.views.to_json import Json, calls_json, iso
from server.organising.names import same_name
from server.redis.client import RedisClient
from server.store.archive import ArchiveError
from server.store.archive_index import ArchiveIndex, IndexedRow, IndexState

TOPIC = "floor"
"""What the feed announces when the floor changes. For a match it announces the id."""
_ROWS, _FILED, _SORTED, _CHANGED, _DUE, _BUILT = (
    f"judgecall:{{floor}}:{name}" for name in ("lines", "filed", "sorted", "changed", "due", "built")
)
_LEAVING, _INDEX, _SIFTED = (f"judgecall:{{floor}}:{name}" for name in ("leaving", "index", "sifted"))
_KEYS = (_ROWS, _FILED, _SORTED, _CHANGED, _DUE, _LEAVING, _INDEX)
_PREFIX = 16
"""Characters of a sort key that stand for its filter."""
_GRACE = 2_000
"""Milliseconds that a worker has to clear its own reminder."""
_LEASE = 5_000
"""Milliseconds that a sweeper has to itself for what it has claimed."""
_END_OF_TIME = 10**13

# KEYS: the rows; each match's version and sort keys; the sorted keys; the changes; what is due;
# the archived matches whose rows are yet to leave; the name and the version of the archive's index.
# ARGV: the channel, the time, a reminder to clear, and then the fields of each Posting.
_POST = """#!lua flags=allow-oom
local indexed = redis.call('HGET', KEYS[7], 'version')
local last = redis.call('ZRANGE', KEYS[4], -1, -1, 'WITHSCORES')[2]
local change = math.max(tonumber(ARGV[2]), last or 0, indexed or 0)
local changed = false
for i = 4, #ARGV, 6 do
  local id, version, row, sort_keys, due, archived = unpack(ARGV, i, i + 5)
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
    if archived == '1' then
      redis.call('SADD', KEYS[6], id)
    elseif redis.call('SREM', KEYS[6], id) == 1 or (indexed and old_version == '0' and version ~= '1') then
      -- Archiving and restoring add no event, and a row that has left for the index took its version along.
      -- So nothing tells which of two such postings is the newer, and a reminder has the sweeper look again.
      redis.call('ZADD', KEYS[5], ARGV[2], 'match ' .. id .. ' ' .. ARGV[2] .. ' restored')
    end
    if due == '' then redis.call('ZREM', KEYS[5], id) else redis.call('ZADD', KEYS[5], due, id) end
  end
end
redis.call('ZREM', KEYS[5], ARGV[3])
if changed then redis.pcall('PUBLISH', ARGV[1], 'floor') end
"""
_PAGE = """
local found = {}
for _, key in ipairs(redis.call('ZRANGE', KEYS[3], ARGV[1], ARGV[2], 'BYLEX', 'LIMIT', 0, ARGV[3])) do
  found[#found + 1] = {key, redis.call('HGET', KEYS[1], string.match(key, '[^.]*$'))}
end
local last = redis.call('ZRANGE', KEYS[4], -1, -1, 'WITHSCORES')[2] or '0'
return {found, last, redis.call('HMGET', KEYS[7], 'name', 'version')}
"""
_CHANGES = """
local found = {}
local changed = redis.call('ZRANGE', KEYS[4], ARGV[1], '+inf', 'BYSCORE', 'LIMIT', 0, ARGV[2], 'WITHSCORES')
for i = 1, #changed, 2 do found[#found + 1] = {changed[i + 1], redis.call('HGET', KEYS[1], changed[i])} end
return {found, redis.call('HMGET', KEYS[7], 'name', 'version')}
"""
# ARGV: a name for the index, in case it has none yet.
_NEXT_TO_LEAVE = """#!lua flags=allow-oom
local found = {}
for _, id in ipairs(redis.call('SRANDMEMBER', KEYS[6], 100)) do
  local row, filed = redis.call('HGET', KEYS[1], id), redis.call('HGET', KEYS[2], id)
  if row and filed then
    found[#found + 1] = {id, redis.call('ZSCORE', KEYS[4], id) or '0', filed, row}
  else
    redis.call('SREM', KEYS[6], id)
  end
end
if #found > 0 then redis.call('HSETNX', KEYS[7], 'name', ARGV[1]) end
return {found, redis.call('HMGET', KEYS[7], 'name', 'version')}
"""
# ARGV: the index's name and version, and then the id and the last change of each row that it has taken.
_LEAVE = """#!lua flags=allow-oom
local index = redis.call('HMGET', KEYS[7], 'name', 'version')
if index[1] ~= ARGV[1] then return end
if tonumber(ARGV[2]) > tonumber(index[2] or 0) then redis.call('HSET', KEYS[7], 'version', ARGV[2]) end
for i = 3, #ARGV, 2 do
  local id = ARGV[i]
  if (redis.call('ZSCORE', KEYS[4], id) or '0') == ARGV[i + 1] then
    local sort_keys = string.match(redis.call('HGET', KEYS[2], id) or '0 ', '%d+ (.*)')
    for key in string.gmatch(sort_keys, '%S+') do redis.call('ZREM', KEYS[3], key .. id) end
    redis.call('HDEL', KEYS[1], id)
    redis.call('HDEL', KEYS[2], id)
    redis.call('ZREM', KEYS[4], id)
    redis.call('SREM', KEYS[6], id)
  end
end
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
    archived: int
    """1 or 0."""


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
        "calls": calls_json(state),
        "penalties": [penalty._asdict() for penalty in state.penalties],
        "result": match_result(state),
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
    return min([state.deadline, *(now + wait for wait in waits)])


def _indexed(id: bytes, version: bytes, filed: bytes, row: bytes) -> IndexedRow:
    """An archived match has no open call, so all its sort keys end in the same place."""
    event = msgpack.unpackb(row)["event"] or {}
    place = (filed.split()[1][_PREFIX:] + id).decode()
    name = same_name(event["name"]) if event else None
    return IndexedRow(id.decode(), int(version), place, name, event.get("round"), row)


class Floor:
    def __init__(self, store: RedisClient, channel: str, archive: Path | None = None) -> None:
        self._store = store
        self._channel = channel
        self._post, self._page, self._claim = map(store.script, (_POST, _PAGE, _CLAIM))
        self._changes, self._next_to_leave, self._leave = map(
            store.script, (_CHANGES, _NEXT_TO_LEAVE, _LEAVE)
        )
        self.index = ArchiveIndex(archive)

    def remind(self, kind: str, id: str, now: int) -> Reminder:
        reminder = Reminder(kind, id, now, secrets.token_hex(4))
        self._store.ask("ZADD", _DUE, now + _GRACE, str(reminder))
        return reminder

    def forget(self, due: Reminder | str) -> None:
        self._store.ask("ZREM", _DUE, str(due))

    def posting(self, match: Match, now: int, *, archived: bool = False) -> Posting:
        row = pack(row_of(match, archived=archived))
        return Posting(match.id, match.version, row, _sort_keys(match), _due(match, now) or "", int(archived))

    def post(self, postings: Iterable[Posting], now: int, done: Reminder | None = None) -> None:
        """All at once. A posting is passed over if a later version of its match is there."""
        parts = chain.from_iterable(postings)
        self._post(_KEYS, [self._channel, now, str(done or ""), *parts])

    def claim_due(self, now: int) -> list[Reminder | str]:
        """Reminders that nobody cleared, and the ids of matches whose flag may have fallen."""
        claimed = self._claim((_DUE,), (now, now + _LEASE))
        words = [each.decode().split() for each in claimed]
        return [Reminder(w[0], w[1], int(w[2]), w[3]) if len(w) > 1 else w[0] for w in words]

    def page(self, wanted: Filter, after: str, most: int, *, whole: bool = False) -> Page:
        """The matches of an index that cannot be read are left out. With `whole`, that is an error."""
        prefix = wanted.prefix
        # Redis first: a row that moves on meanwhile is then met twice, and not missed.
        listed, last, index = self._page(_KEYS, (f"({prefix}{after}", f"({prefix}~", most + 1))
        found, state = (
            {key[_PREFIX:].decode(): msgpack.unpackb(row) for key, row in listed},
            IndexState.read(index),
        )
        if state.version and not wanted.call and wanted.status in (None, "finished"):
            try:
                found = self._archived(state, wanted, after, most + 1) | found
            except ArchiveError:
                if whole:
                    raise
        places = sorted(found)
        following = places[most - 1] if len(places) > most else None
        return Page([found[place] for place in places[:most]], following, max(int(last), state.version))

    def all(self, wanted: Filter) -> list[Json]:
        rows: list[Json] = []
        after: str | None = ""
        while after is not None:
            page, after, _ = self.page(wanted, after, 500, whole=True)
            rows += page
        return rows

    def changes(self, since: int, most: int) -> list[tuple[int, Json]]:
        """The matches that have changed since that version of the floor, each as it is now."""
        listed, index = self._changes(_KEYS, (f"({since}", most))
        found = {int(version): msgpack.unpackb(row) for version, row in listed if row}
        if (state := IndexState.read(index)).version > since:
            with suppress(ArchiveError):
                # A row that is back in Redis comes again later, as it is there.
                for each in self.index.changes(state, since, most):
                    # One that is newer than Redis's answer would make the reader skip what lies between.
                    if each.version <= state.version:
                        found[each.version] = msgpack.unpackb(each.row)
        return sorted(found.items())[:most]

    def move_archived_rows(self) -> bool:
        """Moves some to the archive's index. They leave Redis once they are on disk. False if none waited."""
        if not self.index.has_folder:
            return False
        leaving, index = self._next_to_leave(_KEYS, (secrets.token_hex(4),))
        if not leaving:
            return False
        rows, state = [_indexed(*each) for each in leaving], IndexState.read(index)
        self.index.add(state, rows)
        taken = chain.from_iterable((id, version) for id, version, *_ in leaving)
        self._leave(_KEYS, (state.name, max(row.version for row in rows), *taken))
        return True

    def check_index(self) -> None:
        """Raises if the archive's index lacks rows that have left Redis."""
        if (state := IndexState.read(self._store.ask("HMGET", _INDEX, "name", "version"))).version:
            self.index.changes(state, state.version, 1)

    def find_archived_rows(self) -> bool:
        """The first release kept them in Redis, with nothing to tell them by. False once it is done."""
        ask, cursor = self._store.ask, None
        if ask("EXISTS", _SIFTED):
            return False
        while cursor != b"0":
            cursor, flat = ask("HSCAN", _ROWS, cursor or 0, "COUNT", 200)
            for row in map(msgpack.unpackb, flat[1::2]):
                if row["archived"]:
                    ask("SADD", _LEAVING, row["id"])
        ask("SET", _SIFTED, 1)
        return True

    def _archived(self, state: IndexState, wanted: Filter, after: str, most: int) -> dict[str, Json]:
        """By place. A match that has been restored since is as Redis has it, and may no longer be wanted."""
        found: dict[str, Json] = {}
        event = wanted.event and same_name(wanted.event)
        while indexed := self.index.page(state, event, wanted.round, after, most):
            newer = self._store.ask("HMGET", _ROWS, *(each.id for each in indexed))
            for each, row in zip(indexed, newer, strict=True):
                if wanted.status in (None, (read := msgpack.unpackb(row or each.row))["status"]):
                    found[each.place] = read
            if len(found) >= most or len(indexed) < most:
                break
            after = indexed[-1].place
        return found

    def is_built(self) -> bool:
        return bool(self._store.ask("EXISTS", _BUILT))

    def mark_built(self) -> None:
        self._store.ask("SET", _BUILT, 1)
