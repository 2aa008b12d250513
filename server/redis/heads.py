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
_SLOT = struct.Struct(f"<IQ{HASH_BYTES}si104s")
_SUFFIX = ".heads"
UNREPORTED = -1


class Head(NamedTuple):
    key: str
    version: int
    hash: bytes
    """Its first bytes. Zeros on a stream that has no chain."""
    reported: int = UNREPORTED
    """Where the stream ended when its loss was last reported."""


class Heads:
    """The file is never synced. After a power cut it may know too little, but never too much."""

    def __init__(self) -> None:
        self._heads: OrderedDict[str, tuple[int, int, bytes, int]] = OrderedDict()
        """By key: the slot in the file, and the rest of the `Head`."""
        self._file: int | None = None
        self.overwritten: list[Head] = []
        """Heads whose version Redis has given to another event since."""

    def note(self, key: str, version: int, hash: bytes, reported: int = UNREPORTED) -> None:
        heads, hash = self._heads, hash[:HASH_BYTES].ljust(HASH_BYTES, b"\0")
        if known := heads.get(key):
            slot, known_version, known_hash, known_reported = known
            replaced = version < known_version or (version == known_version and hash != known_hash)
            if replaced and known_reported == UNREPORTED:
                self.overwritten.append(Head(key, known_version, known_hash))
            heads.move_to_end(key)
        else:
            slot = len(heads) if len(heads) < MOST_STREAMS else heads.popitem(last=False)[1][0]
        heads[key] = slot, version, hash, reported
        self._write(slot, int(time.time()), version, hash, reported, key)

    def all(self) -> list[Head]:
        """The most recent first."""
        heads = (Head(key, *known[1:]) for key, known in reversed(self._heads.items()))
        return [head for head in heads if head.version]

    def note_reported(self, head: Head, ends_at: int) -> None:
        """The head is kept, since a backup may yet bring back only a part of what was lost."""
        self._replace(head, head._replace(reported=ends_at))

    def forget(self, head: Head) -> None:
        self._replace(head, Head("", 0, b""))

    def _replace(self, head: Head, new: Head) -> None:
        """Unless the stream has had another event since."""
        if (known := self._heads.get(head.key)) and known[1:] == head[1:]:
            self._heads[head.key] = known[0], new.version, new.hash, new.reported
            self._write(known[0], int(time.time()), new.version, new.hash, new.reported, new.key)

    def keep_in(self, folder: Path) -> None:
        """Takes over the files of workers that have ended, and keeps one of its own. Call it first."""
        folder.mkdir(mode=0o700, exist_ok=True)
        self._file, draft = tempfile.mkstemp(dir=folder)
        # The lock says that a worker still has the file, so only a locked one gets the suffix.
        fcntl.flock(self._file, fcntl.LOCK_EX)
        os.rename(draft, draft + _SUFFIX)
        slots: list[tuple[int, int, bytes, int, bytes]] = []
        left = []
        with ExitStack() as locks:
            for path in folder.glob(f"*{_SUFFIX}"):
                with suppress(BlockingIOError, FileNotFoundError):
                    file = locks.enter_context(path.open("rb"))
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    data = file.read()
                    slots += _SLOT.iter_unpack(data[: len(data) - len(data) % _SLOT.size])
                    left.append(path)
            for _, version, hash, reported, padded in sorted(slots):
                key = padded.rstrip(b"\0").decode(errors="replace")
                if version > self._heads.get(key, (0, 0))[1]:
                    self.note(key, version, hash, reported)
            if left:
                os.fsync(self._file)
            for path in left:
                path.unlink(missing_ok=True)

    def _write(self, slot: int, second: int, version: int, hash: bytes, reported: int, key: str) -> None:
        if self._file is None:
            return
        try:
            os.pwrite(
                self._file, _SLOT.pack(second, version, hash, reported, key.encode()), slot * _SLOT.size
            )
        except OSError:
            # The event is stored. A full disk here must not fail the move.
            return
