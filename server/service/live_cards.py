"""The cards that the server plays with now. When one worker loads the files again, all the others follow.

The workers share a version number in memory and two nameless files, all made before they are forked. A new
set is written to the file that is not in use, and then the number is raised. So a worker that dies half way
spoils nothing, and one that is started later finds the set that the others have, whatever the card files
hold by then.
"""

import fcntl
import io
import mmap
import os
import pickle
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import gevent
from gevent.lock import Semaphore

from domain.cards.files.fields import quoted
from domain.cards.pool import CardFileError, Pool
from domain.match.refusal import IllegalError, StaleError
from server.diagnostics.logs import log
from server.offload.processes import STAFF, Offload
from server.offload.turnstile import give_way
from server.service.card_sets import CardSet, Digests, Json, pickled, read_set
from server.store.matches import Fingerprint

LONGEST_LOAD = 600
"""Seconds."""
_PIECE = 2**16
_REMEMBERED = 20
"""Requests, so that a retry of one does not load the files a second time."""


class _SupersededError(Exception):
    """A newer set came while this one was being read."""


class _Reader(io.RawIOBase):
    """One version's file, a piece at a time, so that moves go on while it is unpickled."""

    def __init__(self, file: int, shared: memoryview, version: int) -> None:
        self._file, self._shared, self._version, self._at = file, shared, version, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        give_way()
        piece = os.pread(self._file, min(len(buffer), _PIECE), self._at)
        if self._shared[0] != self._version:
            raise _SupersededError
        buffer[: len(piece)] = piece
        self._at += len(piece)
        return len(piece)


class LiveCards(Mapping[str, Pool]):
    """Each game's pool. Just after a load, asking for one may wait a moment."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        """Raises CardFileError."""
        self._set = read_set(paths)
        # The embedded Redis may need another working directory.
        self._paths = [path.absolute() for path in paths]
        self._version = 1
        self._requests: list[Fingerprint] = []
        self._shared = memoryview(mmap.mmap(-1, 8)).cast("Q")
        self._shared[0] = self._version
        self._following, self._loading = Semaphore(), Semaphore()
        try:
            self._files = [tempfile.TemporaryFile() for _ in range(2 if paths else 0)]  # noqa: SIM115
        except OSError:
            self._files = []

    def __getitem__(self, game: str) -> Pool:
        return self.now().pools[game]

    def __iter__(self) -> Iterator[str]:
        return iter(self._set.pools)

    def __len__(self) -> int:
        return len(self._set.pools)

    def now(self) -> CardSet:
        while self._shared[0] != self._version:
            with self._following, suppress(_SupersededError):
                if (version := self._shared[0]) != self._version:
                    reader = _Reader(self._files[version % 2].fileno(), self._shared, version)
                    self._set, self._requests = pickle.load(io.BufferedReader(reader))
                    self._version = version
        return self._set

    def report(self) -> Json:
        return {**self.now().report, "version": self._version}

    def reload(self, request: Fingerprint, *, force: bool) -> Json:
        """It is refused, and nothing changes, if a file cannot be read or a card would be lost to a fault."""
        if not self._files:
            why = "has no temporary folder to write in" if self._paths else "was started without --cards"
            raise StaleError("no_card_files", f"This server {why}, so it cannot load cards again.")
        with self._only_loader():
            before = self.now().digests
            if request is None or request not in self._requests:
                requests = [*self._requests, request][-_REMEMBERED:]
                job = (_read_again, self._paths, before, requests, force)
                self._publish(self._offload.run(*job, lane=STAFF, seconds=LONGEST_LOAD))
                log.info("the card files were loaded again")
            return self.report()

    @cached_property
    def _offload(self) -> Offload:
        """A process of its own, since a large set would keep a round's pairing waiting."""
        return Offload()

    @contextmanager
    def _only_loader(self) -> Iterator[None]:
        """Among all the workers. The system frees this lock if its holder dies."""
        with self._loading:
            while True:
                try:
                    fcntl.lockf(self._files[0], fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except (BlockingIOError, PermissionError):
                    gevent.sleep(0.05)
            try:
                yield
            finally:
                fcntl.lockf(self._files[0], fcntl.LOCK_UN)

    def _publish(self, data: bytes) -> None:
        file, at = self._files[(self._version + 1) % 2].fileno(), 0
        try:
            os.ftruncate(file, 0)
            while at < len(data):
                give_way()
                at += os.pwrite(file, data[at : at + _PIECE], at)
        except OSError as error:
            detail = f"The new cards cannot be written to {tempfile.gettempdir()}: {error.strerror}."
            raise StaleError("no_room_for_cards", f"{detail} The old ones are kept.") from None
        self._shared[0] = self._version + 1


def _read_again(
    paths: Sequence[Path], before: Digests, requests: Sequence[Fingerprint], force: bool
) -> bytes:
    try:
        cards = read_set(paths, before)
    except CardFileError as error:
        raise IllegalError("unreadable_cards", f"The old cards are kept. {error}", [str(error)]) from None
    broken = [
        f"{quoted(card.name)} ({card.source}) cannot be played: {'; '.join((card.why, *card.warnings))}"
        for game, pool in cards.pools.items()
        for name in before[game]
        if (card := pool.cards.get(pool.rules.card_key(name))) and not card.face
    ]
    if broken and not force:
        detail = "The old cards are kept, because these files break some that can be played now."
        raise IllegalError("broken_cards", f"{detail} {broken[0]}", broken)
    return pickled((cards, requests))
