"""What each seat tried that did not count, and when it was connected. Outside the chain, and capped."""

import secrets
from contextlib import suppress
from typing import Any

import msgpack
from redis import RedisError

from domain.match.record import pack
from domain.table.seats import SEATS
from domain.views.to_json import Json
from server.redis.client import RedisClient
from server.redis.clock import StoreClock
from server.store.recorder import StreamRecorder

MOST_KEPT = 500
_BOOKS = tuple(f"{seat}{part}" for part in ("", "-replaced", "-connections") for seat in SEATS)
"""A book is one capped list. They are apart so that no opponent, old token or reconnecting stream can push
a seat's refused moves out. An archive holds them in this order, so a new one goes last."""

# KEYS: the match's stream, and the book. An archived match leaves nothing to grow in Redis.
_NOTE = """
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('LPOS', KEYS[2], ARGV[1]) then return end
redis.call('RPUSH', KEYS[2], ARGV[1])
redis.call('LTRIM', KEYS[2], -ARGV[2], -1)
"""


class Evidence:
    def __init__(self, store: RedisClient, recorder: StreamRecorder, clock: StoreClock) -> None:
        self._store, self._recorder, self._clock = store, recorder, clock
        self._note = store.script(_NOTE)

    def keys(self, id: str) -> list[str]:
        return [f"{self._recorder.key(id)}:evidence:{book}" for book in _BOOKS]

    def note(self, id: str, seat: str, kind: str, **details: Any) -> None:
        """Never fails the request that it is about."""
        book = f"{seat}-replaced" if details.get("code") == "bad_token" else seat
        book = book if kind == "refused" else f"{seat}-connections"
        with suppress(RedisError):
            # The nonce tells a retried Redis command from a second, identical attempt.
            noted = {"time": self._clock.now(), "seat": seat, "kind": kind, **details}
            entry = pack({**noted, "nonce": secrets.token_bytes(4)})
            self._note((self._recorder.key(id), self.keys(id)[_BOOKS.index(book)]), (entry, MOST_KEPT))

    def books(self, id: str) -> list[list[bytes]]:
        return [self._store.ask("LRANGE", key, 0, -1) for key in self.keys(id)]


def entries(books: list[list[bytes]]) -> list[Json]:
    found = [msgpack.unpackb(entry) for book in books for entry in book]
    for entry in found:
        entry.pop("nonce", None)
    return sorted(found, key=lambda entry: entry["time"])
