"""The floor's rows of archived matches, in a SQLite file in the archive folder.

Redis holds the file's name and the last change that it took. So a file that is missing, older or another
store's is noticed, and a floor that is built again begins a new one.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple, Self

import gevent

from server.diagnostics.failures import Failure
from server.store.archive import ArchiveError, sync_folder

_SCHEMA = """
CREATE TABLE IF NOT EXISTS rows (
  id TEXT PRIMARY KEY, version INT, place TEXT, event TEXT, round INT, row BLOB
);
CREATE INDEX IF NOT EXISTS by_version ON rows (version);
CREATE INDEX IF NOT EXISTS by_place ON rows (place);
CREATE INDEX IF NOT EXISTS by_event ON rows (event, place);
"""
_ADD = """
INSERT INTO rows VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET version = excluded.version, row = excluded.row WHERE excluded.version > version
"""


class UnusableIndexError(ArchiveError):
    @property
    def failure(self) -> Failure:
        return Failure(
            "archive_index_unusable",
            f"Archived matches are left off the floor, and results are refused: {self}.",
            "Give every server the same --archive, with room on its disk. If the file is lost or damaged, "
            "delete the keys judgecall:{floor}:* to have it built again.",
        )


class IndexState(NamedTuple):
    """What Redis says of the index."""

    name: str
    version: int
    """0 until a row has left Redis."""

    @classmethod
    def read(cls, stored: Sequence[bytes | None]) -> Self:
        name, version = stored
        return cls((name or b"").decode(), int(version or 0))


class IndexedRow(NamedTuple):
    id: str
    version: int
    """Of the floor, when the row last changed."""
    place: str
    """What the floor is sorted by."""
    event: str | None
    round: int | None
    row: bytes


class ArchiveIndex:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self.has_folder = folder is not None

    def add(self, state: IndexState, rows: Sequence[IndexedRow]) -> None:
        """Returns once they are on disk."""

        def write(database: sqlite3.Connection) -> None:
            # A commit is the journal's removal, which only EXTRA syncs.
            database.executescript(f"PRAGMA synchronous = EXTRA; {_SCHEMA}")
            with database:
                database.executemany(_ADD, rows)

        self._use(state, write)

    def page(
        self, state: IndexState, event: str | None, round: int | None, after: str, most: int
    ) -> list[IndexedRow]:
        wanted = {name: value for name, value in (("event", event), ("round", round)) if value}
        where = "".join(f"{name} = ? AND " for name in wanted)
        return self._select(state, f"{where}place > ? ORDER BY place", *wanted.values(), after, most)

    def changes(self, state: IndexState, since: int, most: int) -> list[IndexedRow]:
        return self._select(state, "version > ? ORDER BY version", since, most)

    def _select(self, state: IndexState, where: str, *values: object) -> list[IndexedRow]:
        query = f"SELECT * FROM rows WHERE {where} LIMIT ?"
        found = self._use(state, lambda database: database.execute(query, values).fetchall())
        return list(map(IndexedRow._make, found))

    def _use(self, state: IndexState, work: Callable[[sqlite3.Connection], Any]) -> Any:
        """In a thread, since the disk or another worker's lock may take its time."""
        if self._folder is None:
            raise UnusableIndexError("matches are archived, and this server was started without --archive")
        file = self._folder / f"floor-{state.name}.sqlite"

        def attempt() -> Any:
            # The error is returned, since gevent would print one that leaves a thread.
            try:
                with closing(_open(file, state.version)) as database:
                    return work(database)
            except (sqlite3.Error, OSError, LookupError) as error:
                return UnusableIndexError(f"{file}: {getattr(error, 'strerror', None) or error}")

        if isinstance(outcome := gevent.get_hub().threadpool.apply(attempt), UnusableIndexError):
            raise outcome
        return outcome


def _open(file: Path, version: int) -> sqlite3.Connection:
    if not version and not file.exists():
        file.touch(0o600)
        sync_folder(file.parent)
    database = sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", uri=True)
    try:
        if version and (database.execute("SELECT max(version) FROM rows").fetchone()[0] or 0) < version:
            raise LookupError("it is older than the store")
    except Exception:
        database.close()
        raise
    return database
