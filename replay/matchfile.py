"""The `.match` file: how it is packed, sealed and read. docs/format.md describes it for other programs."""

import struct
import zlib
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import msgpack

from domain.engine.settings import FORMAT
from domain.match.proof import Signer, signed_by
from domain.match.record import Body, Header, Record, digest, pack, unpack
from domain.table.seats import VIEWERS

MAGIC = b"judgecall match\n"
SEAL = b"judgecall export\n"
SUFFIX = ".match"
MOST_BYTES = 32 * 2**20
"""Of a file, both as it lies and unpacked."""
MOST_EVENTS = 100_000
MOST_BODY_BYTES = 4 * 2**20
"""Room for the 10,000 facts of ALL-5."""

_VERSION_BYTES = 2
_HASH_BYTES = 32
_MOST_HEADER_BYTES = 1_024
_HEADER_TYPES = (str, int, int, str, str, bytes, bytes)
_LAST_TIME = 253_402_300_799_999
"""The end of the year 9999."""
_NONSENSE = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    struct.error,
)


class UnreadableError(Exception):
    """Not a match file, or a damaged one. The message is for users, and follows the file's name."""


class NewerError(UnreadableError):
    """A later Judgecall wrote it."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what}, which this version of Judgecall does not know. Use a newer one.")


class Seal(NamedTuple):
    """What the signer vouches for."""

    format: int
    match: str
    viewer: str | None
    """Whose share of each body the file holds, or None if it is whole."""
    over: bool
    head: bytes
    key: str
    digests: bytes
    """One for each event, so that the first one to be changed can be named."""

    def digest_of(self, seq: int) -> bytes:
        return self.digests[(seq - 1) * _HASH_BYTES : seq * _HASH_BYTES]

    @property
    def events(self) -> int:
        return len(self.digests) // _HASH_BYTES


@dataclass(frozen=True)
class MatchFile:
    """A file that has the right shape. Whether it is true is for `replay.audit` to say."""

    seal: Seal
    packed_seal: bytes
    signature: bytes
    records: Sequence[Record]
    """In a redacted file, each body is only the viewer's share, and does not match its hash."""
    _bodies: dict[int, Body] = field(default_factory=dict, init=False, repr=False, compare=False)

    def body(self, seq: int) -> Body:
        """Of the event in that place. Several checks read each, so it may be shared: do not change it."""
        if (body := self._bodies.get(seq)) is None:
            body = self.records[seq - 1].body()
            if seq <= self._kept:
                self._bodies[seq] = body
        return body

    @cached_property
    def _kept(self) -> int:
        """How many of the first bodies are cached: as many as fit in the size limit of one body."""
        return bisect_right(list(accumulate(len(each.packed_body) for each in self.records)), MOST_BODY_BYTES)

    @property
    def whole(self) -> bool:
        return self.seal.viewer is None

    @property
    def version(self) -> int:
        return len(self.records)

    def is_signed(self) -> bool:
        """By the key that the seal names, whoever holds it."""
        return signed_by(self.seal.key, SEAL + self.packed_seal, self.signature)


def event_digest(header_hash: bytes, body_hash: bytes) -> bytes:
    """`body_hash` is of the body as the file holds it, which may be only a share."""
    return digest(header_hash + body_hash)


def write(
    records: Sequence[Record], viewer: str | None, over: bool, signer: Signer, match_format: int = 0
) -> bytes:
    """By default the file has event 1's format, so that a release opens just the matches it can check."""
    last, match_format = records[-1], match_format or int(records[0].body()["format"])
    digests = b"".join(event_digest(record.hash, digest(record.packed_body)) for record in records)
    seal = pack(Seal(match_format, last.header.match, viewer, over, last.hash, signer.key, digests))
    events = [(record.packed_header, record.packed_body) for record in records]
    content = pack((seal, signer.sign(SEAL + seal), events))
    data = MAGIC + match_format.to_bytes(_VERSION_BYTES) + zlib.compress(content)
    # Deflate ignores some bits, so its own checksum would miss a change to one of them.
    return data + digest(data)


def load(path: Path) -> MatchFile:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"cannot be opened: {error.strerror}.") from None
    return read(data)


def read(data: bytes) -> MatchFile:
    content = _inflate(data)
    try:
        return _parse(content)
    except (ValueError, TypeError, msgpack.UnpackException):
        raise UnreadableError("is damaged: it does not hold a seal, a signature and events.") from None


class making_sense:
    """Turns the errors of reading a malformed body into an `UnreadableError`.

    Anyone can sign a file, and only folding its events shows whether they are well formed.
    """

    def __init__(self, what: str) -> None:
        self._what = what

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, _NONSENSE):
            found = f"{type(error).__name__}: {error!s:.80}"
            raise UnreadableError(
                f"makes no sense: {self._what} is not what a server writes ({found})."
            ) from error


def _inflate(data: bytes) -> bytes:
    start = len(MAGIC) + _VERSION_BYTES
    if not data.startswith(MAGIC):
        hint = " It looks like JSON: perhaps an error from the server." if data.startswith(b"{") else ""
        raise UnreadableError(f"is not a match file.{hint}" if data else "is empty.")
    if len(data) > MOST_BYTES:
        raise UnreadableError(f"is larger than the limit of {MOST_BYTES >> 20} MiB.")
    view = memoryview(data)
    if len(data) < start + _HASH_BYTES or digest(data[:-_HASH_BYTES]) != data[-_HASH_BYTES:]:
        raise UnreadableError("is damaged or cut short: its checksum is wrong. Get the file again.")
    if (version := int.from_bytes(data[len(MAGIC) : start])) > FORMAT:
        raise NewerError(f"is in format {version}")
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(view[start:-_HASH_BYTES], MOST_BYTES + 1)
    except zlib.error:
        raise UnreadableError("is damaged: it cannot be unpacked.") from None
    if len(content) > MOST_BYTES:
        raise UnreadableError(f"unpacks to more than the limit of {MOST_BYTES >> 20} MiB.")
    if version < 1 or not inflater.eof or inflater.unused_data:
        raise UnreadableError("is damaged: it cannot be unpacked.")
    return content


def _parse(content: bytes) -> MatchFile:
    # No container is unpacked whole: a few bytes of msgpack can ask for gigabytes of empty ones.
    reader = msgpack.Unpacker(BytesIO(content), max_buffer_size=MOST_BYTES, max_array_len=0, max_map_len=0)
    _expect(reader.read_array_header() == 3)
    packed_seal, signature = reader.unpack(), reader.unpack()
    seal = Seal(*_flat(packed_seal, len(Seal._fields)))
    _expect_types((*seal[:2], *seal[3:], signature), (int, str, bool, bytes, str, bytes, bytes))
    if seal.format > FORMAT:
        raise NewerError(f"is in format {seal.format}")
    _expect(seal.viewer in (None, *VIEWERS) and seal.events > 0 and len(seal.digests) % _HASH_BYTES == 0)
    count = reader.read_array_header()
    if count > MOST_EVENTS:
        raise UnreadableError(f"has more than the limit of {MOST_EVENTS:,} events.")
    records = []
    for seq in range(1, count + 1):
        _expect(reader.read_array_header() == 2)
        records.append(read_record(seq, reader.unpack(), reader.unpack()))
    _expect(reader.tell() == len(content))
    return MatchFile(seal, packed_seal, signature, records)


def read_record(seq: int, packed_header: bytes, packed_body: bytes) -> Record:
    if len(packed_body) > MOST_BODY_BYTES:
        raise UnreadableError(f"has an event, {seq}, larger than the limit of {MOST_BODY_BYTES >> 20} MiB.")
    try:
        _expect(len(packed_header) <= _MOST_HEADER_BYTES and type(packed_body) is bytes)
        header = Header._make(unpack(packed_header))
        _expect(tuple(map(type, header)) == _HEADER_TYPES and 0 <= header.time <= _LAST_TIME)
    except (ValueError, TypeError, msgpack.UnpackException):
        raise UnreadableError(f"is damaged: event {seq} is not a header and a body.") from None
    return Record(header, packed_header, packed_body)


def _flat(packed: bytes, length: int) -> list[Any]:
    reader = msgpack.Unpacker(max_buffer_size=MOST_BYTES, max_array_len=0, max_map_len=0)
    reader.feed(packed)
    _expect(reader.read_array_header() == length)
    return [reader.unpack() for _ in range(length)]


def _expect_types(values: Sequence[Any], types: tuple[type, ...]) -> None:
    _expect(tuple(map(type, values)) == types)


def _expect(holds: bool) -> None:
    if not holds:
        raise ValueError
