"""Finds events that Redis acknowledged and has no more, and keeps the list of them for a day."""

import secrets
from collections.abc import Sequence

import gevent
from gevent.pool import Group

from domain.match.record import unpack
from server.diagnostics.failures import Failure
from server.diagnostics.logs import log
from server.redis.client import RedisClient
from server.redis.heads import HASH_BYTES, Head
from server.store.archive import MARKER
from server.store.recorder import entry_id

_LOST, _EMPTIED = "judgecall:{lost}:streams", "judgecall:{lost}:emptied"
_DAY = 24 * 3600
_AT_ONCE = 25
_MOST_NAMED = 20

# KEYS: the stream, and the marker that takes its place in the archive. ARGV: an entry's id.
_LOOK = """#!lua flags=no-writes
local entry = redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1])[1]
local last = entry or redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
return {entry and entry[2][6] or false, last and last[1] or false, redis.call('GET', KEYS[2])}
"""
_LIST = """#!lua flags=allow-oom
redis.call('ZADD', KEYS[1], 0, ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
"""
_REMEDY = (
    "Restore a newer backup if you have one. If not, tell the players, whose receipts prove what was lost, "
    "and have a judge rule on each match that is left. Create again any match or judge that is wholly gone. "
    "An archived match still has its file in the archive folder, which `verify` and `replay` read."
)
_CLEARS = "This warning ends in a day, or when you give Redis the command: DEL {}"


class Losses:
    """The list is in Redis, so that every worker of every server can tell of it."""

    def __init__(self, store: RedisClient) -> None:
        self._store = store
        self._look, self._list = store.script(_LOOK), store.script(_LIST)

    def search(self, heads: Sequence[Head]) -> None:
        """A few at a time, so that no move waits behind them."""
        for start in range(0, len(heads), _AT_ONCE):
            for outcome in Group().map(self._try, heads[start : start + _AT_ONCE]):
                if outcome is not None:
                    raise outcome
            gevent.sleep(0.01)

    def note_emptied(self) -> None:
        self._store.ask("SET", _EMPTIED, secrets.token_hex(4), "EX", _DAY)

    def known(self) -> tuple[bytes | None, int]:
        """It changes whenever any worker finds a loss: that the store was emptied, and how many streams."""
        return self._store.ask("GET", _EMPTIED), self._store.ask("ZCARD", _LOST)

    def failures(self) -> list[Failure]:
        (emptied, number), found = self.known(), []
        if emptied:
            detail = (
                "Redis lost all its data under a running server: it was flushed, or came back without its "
                "files. The store's id is written again, so new matches are safe."
            )
            remedy = f"Find out why, and restore a backup to get the rest back. {_CLEARS.format(_EMPTIED)}"
            found.append(Failure("store_emptied", detail, remedy))
        if number:
            named = [each.decode() for each in self._store.ask("ZRANGE", _LOST, 0, _MOST_NAMED - 1)]
            more = f", and {number - len(named):,} more that the log names" if number > len(named) else ""
            detail = f"The store has lost acknowledged events of {', '.join(named)}{more}."
            found.append(Failure("events_lost", detail, f"{_REMEDY} {_CLEARS.format(_LOST)}"))
        return found

    def _try(self, head: Head) -> Exception | None:
        """gevent would print an error that leaves a greenlet."""
        try:
            self._check(head)
        except Exception as error:
            return error
        return None

    def _check(self, head: Head) -> None:
        hash, last, marker = self._look((head.key, head.key + MARKER), (entry_id(head.version),))
        if hash is not None and hash[:HASH_BYTES].ljust(HASH_BYTES, b"\0") == head.hash:
            return
        version = unpack(marker)[0] if marker else int(last.partition(b"-")[0]) if last else 0
        if (marker and version >= head.version) or version == head.reported:
            return
        _, kind, id = head.key.split(":", 2)
        name = f"{kind} {id.strip('{}')}"
        now = (
            "another has its number"
            if hash is not None
            else f"it ends at {version}"
            if version
            else "all are gone"
        )
        log.error("events_lost: %s: event %d was acknowledged, and %s", name, head.version, now)
        self._list((_LOST,), (name, _DAY))
        if hash is None:
            self._store.heads.note_reported(head, version)
        else:
            self._store.heads.forget(head)
