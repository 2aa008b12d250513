"""The `.tournament` file, written and read a piece at a time. docs/tournament-format.md describes it."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import msgpack

from domain.match.proof import Signer, signed_by
from domain.match.record import Record, pack
from domain.tournament.tournament import FORMAT
from replay import matchfile
from replay.matchfile import NewerError, UnreadableError

MAGIC = b"judgecall tournament\n"
SEAL = b"judgecall tournament export\n"
SUFFIX = ".tournament"
EVENT, MATCH = b"E", b"M"
MOST_EVENTS = 500_000
MOST_LOG_BYTES = 256 * 2**20
"""Of the tournament's own events, which an audit holds in memory. The matches have no limit in all."""

_VERSION_BYTES, _LENGTH_BYTES, _KEY_BYTES, _SIGNATURE_BYTES, _HASH_BYTES = 2, 4, 32, 64, 32
_START = len(MAGIC) + _VERSION_BYTES + _KEY_BYTES
_PIECE = 2**16


def write(records: Iterable[Record], matches: Iterable[bytes], signer: Signer) -> Iterator[bytes]:
    """`matches` are whole `.match` files, in the order of the tables."""
    hashed, piece = (
        hashlib.sha256(),
        bytearray(MAGIC + FORMAT.to_bytes(_VERSION_BYTES) + bytes.fromhex(signer.key)),
    )
    events = (pack((record.packed_header, record.packed_body)) for record in records)
    for tag, contents in ((EVENT, events), (MATCH, matches)):
        for content in contents:
            piece += tag + len(content).to_bytes(_LENGTH_BYTES) + content
            if len(piece) >= _PIECE:
                hashed.update(piece)
                yield bytes(piece)
                piece.clear()
    hashed.update(piece)
    signature = signer.sign(SEAL + hashed.digest())
    hashed.update(signature)
    yield bytes(piece) + signature + hashed.digest()


class TournamentFile:
    """A file whose checksum is right. Whether it is true is for `replay.tournament.audit` to say."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        start = file.read(_START)
        if not start.startswith(MAGIC):
            hint = " It looks like JSON: perhaps an error from the server." * start.startswith(b"{")
            raise UnreadableError(f"is not a tournament file.{hint}" if start else "is empty.")
        self._end = file.seek(0, os.SEEK_END) - _SIGNATURE_BYTES - _HASH_BYTES
        hashed = hashlib.sha256()
        file.seek(0)
        while (left := self._end - file.tell()) > 0 and (piece := file.read(min(left, _PIECE))):
            hashed.update(piece)
        signed, signature = SEAL + hashed.digest(), file.read(_SIGNATURE_BYTES)
        hashed.update(signature)
        if self._end < _START or file.read() != hashed.digest():
            raise UnreadableError("is damaged or cut short: its checksum is wrong. Get the file again.")
        if (version := int.from_bytes(start[len(MAGIC) : -_KEY_BYTES])) > FORMAT:
            raise NewerError(f"is in format {version}")
        self.key = start[-_KEY_BYTES:].hex()
        self.is_signed = signed_by(self.key, signed, signature)
        """By the key that the file names, whoever holds it."""
        file.seek(_START)

    def records(self) -> Iterator[Record]:
        """Read these first."""
        for seq, content in enumerate(self._contents(EVENT), 1):
            if seq > MOST_EVENTS or self._file.tell() > MOST_LOG_BYTES:
                raise UnreadableError(f"has a log over {MOST_EVENTS:,} events or {MOST_LOG_BYTES >> 20} MiB.")
            try:
                header, body = msgpack.unpackb(content, max_array_len=2, max_map_len=0)
            except (ValueError, TypeError, msgpack.UnpackException):
                raise UnreadableError(f"is damaged: event {seq} is not a header and a body.") from None
            yield matchfile.read_record(seq, header, body)

    def matches(self) -> Iterator[bytes]:
        yield from self._contents(MATCH)
        if self._file.tell() != self._end:
            raise UnreadableError("is damaged: it holds something that is neither an event nor a match.")

    def matches_ahead(self) -> Iterator[bytes]:
        """Once it has been read to its end, `matches` gives the same again."""
        start = self._file.tell()
        yield from self._contents(MATCH)
        self._file.seek(start)

    def _contents(self, tag: bytes) -> Iterator[bytes]:
        file = self._file
        while (at := file.tell()) < self._end:
            if file.read(1) != tag:
                file.seek(at)
                return
            length = int.from_bytes(file.read(_LENGTH_BYTES))
            if length > min(matchfile.MOST_BYTES, self._end - file.tell()):
                raise UnreadableError("is damaged: a part of it has an impossible length.")
            yield file.read(length)
