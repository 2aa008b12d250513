"""Checkpoints of long matches in Redis: the match, and each viewer's perspective every so many events.

They are only a cache, and any that is missing or unsound is passed over. They are pickles, so each has a MAC
that covers the code that wrote it: nothing is unpickled that this server, at this version, did not write.
"""

import hashlib
import hmac
import io
import pickle
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, cast

import domain
from domain.games import ruleset
from domain.match.match import BrokenChainError, Match
from domain.match.proof import Salts
from domain.match.record import NO_EVENT, Record, digest
from domain.table.face import Face
from domain.table.layout import Layout
from domain.table.seats import OFFICIAL, VIEWERS
from domain.views.perspective import Perspective
from server.redis.client import RedisClient
from server.store.recorder import StreamRecorder

SPACING = 128
FIRST = 512
"""A match with fewer events has no checkpoint. Most never reach it, and so cost Redis nothing more."""
SUFFIX = ":checkpoints"
_KEPT = 7 * 24 * 3600
"""Seconds after the last was written."""
_LARGEST = 100_000
"""Bytes of a perspective. Real ones are a twentieth of that, and larger ones could outgrow their events."""
_MAC_BYTES = 32
# KEYS: the match's stream, and its checkpoints. ARGV: the seconds to keep them, and then fields and values.
_WRITE = """
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.call('HSET', KEYS[2], unpack(ARGV, 2))
redis.call('EXPIRE', KEYS[2], ARGV[1])
"""

Fetch = Callable[[int], list[Record]]
"""Gives the `SPACING` events that follow a number."""


class LazyRecords:
    """Stands in for the list of a match's events. Those before a checkpoint are fetched when first read."""

    def __init__(self, heads: Sequence[bytes], last: Record, fetch: Fetch) -> None:
        """`heads` are the hashes at every `SPACING` events, which tie each page to this very match."""
        self.heads, self._fetch = heads, fetch
        self._records: list[Record | None] = [None] * (len(heads) * SPACING)
        self._records[-1] = last
        self.append = self._records.append

    def __len__(self) -> int:
        return len(self._records)

    def __iter__(self) -> Iterator[Record]:
        return map(self._record, range(len(self)))

    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        found = range(len(self))[index]
        return self._record(found) if isinstance(found, int) else list(map(self._record, found))

    def _record(self, index: int) -> Record:
        if self._records[index] is None:
            number = index // SPACING
            page, head = self._fetch(number * SPACING), self.heads[number - 1] if number else NO_EVENT
            for record in page:
                sound = (
                    record.header.previous == head and digest(record.packed_body) == record.header.body_hash
                )
                head = record.hash if sound else b""
            if head != self.heads[number]:
                raise BrokenChainError(f"the events after {number * SPACING} are not those that were stored")
            self._records[number * SPACING : (number + 1) * SPACING] = page
        return cast(Record, self._records[index])


def is_whole(match: Match) -> bool:
    """Whether it has all its events without asking Redis."""
    return isinstance(match.records, list)


def _hash_at(records: Sequence[Record], version: int) -> bytes:
    """By the next event, which is wanted anyway, while the event itself may have to be fetched."""
    return records[version].header.previous if version < len(records) else records[version - 1].hash


class _Pickler(pickle.Pickler):
    """Leaves out what is cheaper to get again than to store, or cannot be pickled."""

    match: Match

    def persistent_id(self, value: object) -> str | None:
        return "records" if value is self.match.records else None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Layout):
            return _layout, (self.match.state.game,)
        if isinstance(value, Face):
            return Face.read, (value.name, value.pinned())
        return (Salts, (self.match.referee.seed,)) if isinstance(value, Salts) else NotImplemented


def _layout(game: str) -> Layout:
    return ruleset(game).layout


class _Unpickler(pickle.Unpickler):
    records: Sequence[Record]

    def persistent_load(self, name: str) -> Sequence[Record]:
        return self.records


@cache
def _code() -> bytes:
    files = (*sorted(Path(domain.__file__).parent.rglob("*.py")), Path(__file__))
    return hashlib.sha256(b"".join([sys.version.encode(), *(file.read_bytes() for file in files)])).digest()


class Checkpoints:
    def __init__(self, store: RedisClient, recorder: StreamRecorder, secret: bytes) -> None:
        self._store, self._recorder = store, recorder
        self._secret = hmac.digest(secret, _code(), "sha256")
        self._write = store.script(_WRITE)

    def key(self, id: str) -> str:
        return self._recorder.key(id) + SUFFIX

    def match(self, id: str, fetch: Fetch) -> Match | None:
        """As of its latest checkpoint. The caller must see that the store has that event."""
        if (unpickler := self._read(id, "match", b"")) is None:
            return None
        heads, last = unpickler.load()
        unpickler.records = cast(Sequence[Record], LazyRecords(heads, last, fetch))
        return cast(Match, unpickler.load())

    def perspective(self, records: Sequence[Record], viewer: str, at: int) -> Perspective:
        """A late one of the viewer's at or before that event, or else one that has seen nothing."""
        latest, back = at - at % SPACING if len(records) >= FIRST else 0, 0
        while (version := latest - back) > 0:
            id, head = records[-1].header.match, _hash_at(records, version)
            if unpickler := self._read(id, f"{viewer} {version}", head):
                unpickler.records = records
                return cast(Perspective, unpickler.load())
            # The writer may be behind, by any amount.
            back = 2 * back or SPACING
        return Perspective(viewer)

    def write(self, match: Match) -> None:
        """All that are missing, up to the match's last event, whose number is a multiple of `SPACING`."""
        records = match.records
        for viewer in (*VIEWERS, OFFICIAL):
            seen = self.perspective(records, viewer, match.version)
            for record in records[seen.version :]:
                seen.witness(record)
                if seen.version % SPACING == 0:
                    if len(data := _packed(match, seen.resumable(records))) > _LARGEST:
                        break
                    self._put(match.id, f"{viewer} {seen.version}", record.hash, data)
        known = () if is_whole(match) else cast(LazyRecords, records).heads
        heads = (*known, *(each.hash for each in records[(len(known) + 1) * SPACING - 1 :: SPACING]))
        self._put(match.id, "match", b"", _packed(match, (heads, records[-1]), match))

    def _put(self, id: str, field: str, head: bytes, data: bytes) -> None:
        keys = (self._recorder.key(id), self.key(id))
        self._write(keys, (_KEPT, field, self._mac(id, field, head, data) + data))

    def _read(self, id: str, field: str, head: bytes) -> _Unpickler | None:
        stored = self._store.ask("HGET", self.key(id), field) or b""
        mac, data = stored[:_MAC_BYTES], stored[_MAC_BYTES:]
        if not hmac.compare_digest(mac, self._mac(id, field, head, data)):
            return None
        return _Unpickler(io.BytesIO(zlib.decompress(data)))

    def _mac(self, id: str, field: str, head: bytes, data: bytes) -> bytes:
        return hmac.digest(self._secret, f"{id} {field} {head.hex()}\n".encode() + data, "sha256")


def _packed(match: Match, *values: object) -> bytes:
    pickler = _Pickler(file := io.BytesIO())
    pickler.match = match
    for value in values:
        pickler.dump(value)
    return zlib.compress(file.getvalue())
