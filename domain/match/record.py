"""An event as it is stored: a public header, chained to the one before, and a salted secret body."""

import hashlib
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import msgpack

NO_EVENT = bytes(32)
"""What the first header gives as the previous hash."""

Body = dict[str, Any]
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_USUAL_BYTES = 500
"""The size of a typical body. A packer's buffer grows as needed, and the default one is slow to allocate."""


def pack(value: Any) -> bytes:
    packed: bytes = msgpack.Packer(buf_size=_USUAL_BYTES).pack(value)
    return packed


def unpack(packed: bytes) -> Any:
    """Lists come back as tuples, so that what was stored compares equal to what the rules make."""
    return msgpack.unpackb(packed, use_list=False)


def digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def moment(time: int) -> datetime:
    return _EPOCH + _MILLISECOND * time


class Header(NamedTuple):
    match: str
    seq: int
    time: int
    """Milliseconds since 1970, UTC."""
    actor: str
    """"p1", "p2", "admin", "server", or "judge:" and the judge's id."""
    kind: str
    previous: bytes
    body_hash: bytes

    @classmethod
    def read(cls, packed: bytes) -> "Header":
        return cls(*unpack(packed))

    @property
    def moment(self) -> datetime:
        return moment(self.time)


@dataclass(slots=True)
class Record:
    """The hashes are over these very bytes, so nothing depends on how a value would be packed again.

    It is never changed, but is not declared frozen, which would double the cost of making one.
    """

    header: Header
    packed_header: bytes
    packed_body: bytes
    hash: bytes = field(init=False, compare=False)

    def __post_init__(self) -> None:
        self.hash = digest(self.packed_header)

    @classmethod
    def seal(
        cls, match: str, seq: int, time: int, actor: str, kind: str, previous: bytes, body: Body
    ) -> "Record":
        packed = pack(body)
        header = Header(match, seq, time, actor, kind, previous, digest(packed))
        return cls(header, pack(header), packed)

    @classmethod
    def read(cls, packed_header: bytes, packed_body: bytes) -> "Record":
        return cls(Header.read(packed_header), packed_header, packed_body)

    def body(self) -> Body:
        """Unpacked each time: a cached match then holds bytes, a tenth of the size."""
        body: Body = unpack(self.packed_body)
        return body
