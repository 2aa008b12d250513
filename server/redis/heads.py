"""The last event that Redis acknowledged on each stream. Kept outside Redis, it shows what Redis has lost."""

import fcntl
import os
import struct
import tempfile
import time
from collections import OrderedDict
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

MOST_STREAMS = 10_000
"""For each worker. The one that it wrote to longest ago is forgotten first."""
HASH_BYTES = 8
# 128 bytes, so that no slot lies across two sectors of a disk.
_SLOT = struct.Struct(f"<IQ{HASH_BYTES}s108s")
_SUFFIX = ".heads"


class Head(NamedTuple):
    key: str
    version: int
    hash: bytes
    """Its first bytes. Zeros on a stream that has no chain."""


class Heads:
    """The file is never synced. After a power cut it may know too little, but never too much."""

    def __init__(self) -> None:
        self._heads: OrderedDict[str, tuple[int, int, bytes]] = OrderedDict()
        """By key: the slot in the file, the version and the hash."""
        self._file: int | None = None
        self.overwritten: list[Head] = []
        """Heads whose version Redis has given to another event since."""

    def note(self, key: str, version: int, hash: bytes) -> None:
        heads, hash = self._heads, hash[:HASH_BYTES].ljust(HASH_BYTES, b"\0")
        if known := heads.get(key):
            slot, known_version, known_hash = known
            if version < known_version or (version == known_version and hash != known_hash):
                self.overwritten.append(Head(key, known_version, known_hash))
            heads.move_to_end(key)
        else:
            slot = len(heads) if len(heads) < MOST_STREAMS else heads.popitem(last=False)[1][0]
        heads[key] = slot, version, hash
        self._write(slot, int(time.time()), version, hash, key)

    def all(self) -> list[Head]:
        """The most recent first."""
        return [
            Head(key, version, hash) for key, (_, version, hash) in reversed(self._heads.items()) if version
        ]

    def forget(self, head: Head) -> None:
        """Unless the stream has had another event since."""
        if (known := self._heads.get(head.key)) and known[1:] == head[1:]:
            self._heads[head.key] = known[0], 0, b""
            self._write(known[0], 0, 0, b"", "")

    def keep_in(self, folder: Path) -> None:
        """Takes over the files of workers that have ended, and keeps one of its own. Call it first."""
        folder.mkdir(mode=0o700, exist_ok=True)
        self._file, draft = tempfile.mkstemp(dir=folder)
        # The lock says that a worker still has the file, so only a locked one gets the suffix.
        fcntl.flock(self._file, fcntl.LOCK_EX)
        os.rename(draft, draft + _SUFFIX)
        slots: list[tuple[int, int, bytes, bytes]] = []
        left = []
        with ExitStack() as locks:
            for path in folder.glob(f"*{_SUFFIX}"):
                with suppress(BlockingIOError, FileNotFoundError):
                    file = locks.enter_context(path.open("rb"))
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    data = file.read()
                    slots += _SLOT.iter_unpack(data[: len(data) - len(data) % _SLOT.size])
                    left.append(path)
            for _, version, hash, padded in sorted(slots):
                key = padded.rstrip(b"\0").decode(errors="replace")
                if version > self._heads.get(key, (0, 0))[1]:
                    self.note(key, version, hash)
            if left:
                os.fsync(self._file)
            for path in left:
                path.unlink(missing_ok=True)

    def _write(self, slot: int, second: int, version: int, hash: bytes, key: str) -> None:
        if self._file is None:
            return
        try:
            os.pwrite(self._file, _SLOT.pack(second, version, hash, key.encode()), slot * _SLOT.size)
        except OSError:
            # The event is stored. A full disk here must not fail the move.
            return
