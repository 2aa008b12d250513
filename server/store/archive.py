"""The archive folder: finished matches as whole `.match` files, each with a marker left in Redis."""

import os
import secrets
import tempfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import msgpack

from domain.match.match import Match
from domain.match.proof import Signer
from domain.match.record import pack, unpack
from domain.match.refusal import StaleError
from replay import matchfile
from replay.audit import audit
from replay.checks.report import INTACT
from server.diagnostics.failures import Failure
from server.redis.client import RedisClient
from server.store.recorder import ChainedEvent, entry_id

# KEYS: the stream, the marker, the books of evidence. ARGV: the head that the file has, and the marker.
_REMOVE = """#!lua flags=allow-oom
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if not last or last[2][6] ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[2], ARGV[2])
redis.call('DEL', KEYS[1], unpack(KEYS, 3))
return 1
"""
# KEYS: a stream that nobody reads yet. ARGV: id, topic, state and hash of each event.
_STAGE = """
if #redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1]) > 0 then return end
for i = 1, #ARGV, 4 do
  redis.call('XADD', KEYS[1], ARGV[i], 'topic', ARGV[i + 1], 'state', ARGV[i + 2], 'hash', ARGV[i + 3])
end
redis.call('EXPIRE', KEYS[1], 60)
"""
# KEYS: the stream, the marker, the staged stream, the books. ARGV: the marker, the books, the version.
_PUT_BACK = """
if redis.call('GET', KEYS[2]) ~= ARGV[1] or redis.call('XLEN', KEYS[3]) ~= tonumber(ARGV[3]) then return 0 end
redis.call('RENAME', KEYS[3], KEYS[1])
redis.call('PERSIST', KEYS[1])
for n, book in ipairs(cmsgpack.unpack(ARGV[2])) do
  for _, entry in ipairs(book) do redis.call('RPUSH', KEYS[n + 3], entry) end
end
redis.call('DEL', KEYS[2])
return 1
"""
_STAGED_AT_ONCE = 128
MARKER = ":archived"
_EVIDENCE = ".evidence"


class ArchiveError(Exception):
    """The folder cannot be written or read. The message is for the operator, and names no card."""

    @property
    def failure(self) -> Failure:
        remedy = "Give all servers one --archive, with room on its disk. Restore a lost file from a backup."
        return Failure("archive_unusable", f"The archive cannot be used: {self}.", remedy)


def marker_of(match: Match) -> bytes:
    return pack((match.version, match.head))


class Archive:
    """A file's name holds its match's version, and none is ever removed: no race can lose the last copy."""

    def __init__(self, store: RedisClient, folder: Path | None) -> None:
        self._store = store
        self._folder = folder
        self._remove, self._stage, self._put_back = map(store.script, (_REMOVE, _STAGE, _PUT_BACK))

    def marker(self, stream: str) -> bytes | None:
        marker: bytes | None = self._store.ask("GET", stream + MARKER)
        return marker

    def file(self, id: str, version: int) -> Path:
        if self._folder is None:
            raise StaleError("no_archive", "This server has no archive folder. Start it with --archive DIR.")
        return self._folder / f"{id}-{version}{matchfile.SUFFIX}"

    def write(self, match: Match, books: list[list[bytes]], signer: Signer) -> None:
        """Returns only once the file is on disk, has been read back, and has passed the whole audit."""
        file = self.file(match.id, match.version)
        try:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_durably(file.with_suffix(_EVIDENCE), pack(books))
            write_durably(file, matchfile.write(match.records, None, True, signer))
            for folder in (file.parent, file.parent.parent):
                sync_folder(folder)
        except OSError as error:
            raise ArchiveError(f"{file} cannot be written: {error.strerror}") from None
        self.read(match.id, marker_of(match))
        if (verdict := audit(file, [signer.key]).verdict) != INTACT:
            text = f"The match stays in Redis: `judgecall verify` finds {file.name} to be {verdict}."
            raise StaleError("does_not_verify", text)

    def read(self, id: str, marker: bytes) -> Match:
        version, head = unpack(marker)
        if self._folder is None:
            raise ArchiveError(f"match {id} is archived, and this server was started without --archive")
        file = self.file(id, version)
        try:
            first, *rest = matchfile.load(file).records
        except (matchfile.UnreadableError, ValueError) as error:
            raise ArchiveError(f"{file} {error}".removesuffix(".")) from None
        match = Match.opened_by(first)
        for record in rest:
            match.apply(record)
        if match.head != head:
            raise ArchiveError(f"{file} is not the file that was archived")
        return match

    def books(self, match: Match) -> list[list[bytes]]:
        file = self.file(match.id, match.version).with_suffix(_EVIDENCE)
        try:
            return [list(book) for book in unpack(file.read_bytes())]
        except FileNotFoundError:
            return []
        except (OSError, ValueError, TypeError):
            raise ArchiveError(f"{file} cannot be read") from None

    def remove(self, match: Match, stream: str, books: Sequence[str]) -> bool:
        """From Redis, unless the match has moved on since its file was written."""
        return bool(self._remove((stream, stream + MARKER, *books), (match.head, marker_of(match))))

    def put_back(
        self, match: Match, events: Iterator[ChainedEvent], stream: str, books: Sequence[str]
    ) -> bool:
        """A page at a time, since Redis serves nobody else while a script runs. All appear at once."""
        # Lua's cmsgpack has no binary type, so the bytes are packed as strings.
        evidence = msgpack.packb(self.books(match), use_bin_type=False)
        staged = f"{stream}:restoring:{secrets.token_hex(8)}"
        while page := list(islice(events, _STAGED_AT_ONCE)):
            entries = (
                (entry_id(each.originator_version), each.topic, each.state, each.hash) for each in page
            )
            self._stage((staged,), [word for entry in entries for word in entry])
        keys = (stream, stream + MARKER, staged, *books)
        return bool(self._put_back(keys, (marker_of(match), evidence, match.version)))


def write_durably(file: Path, data: bytes) -> None:
    """Writes atomically. The file is readable only by its owner, since it holds hidden cards."""
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=".new-")
    try:
        with open(handle, "wb") as written:
            written.write(data)
            written.flush()
            os.fsync(handle)
        os.replace(draft, file)
    finally:
        Path(draft).unlink(missing_ok=True)


def sync_folder(path: Path) -> None:
    """A new file survives a crash only once its folder has been synced too."""
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
