"""An event as it is stored: a public header, chained to the one before, and a salted secret body."""

import hashlib
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import msgpack

from domain.table.facts import build

NO_EVENT = bytes(32)
"""What the first header gives as the previous hash."""

ANNEXED = ("message", "message_salt", "request")
"""The fields that a call keeps in its annex: a second map after the body, which a file may leave out."""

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

    @property
    def hash(self) -> bytes:
        """Of the header as a server packs it. A check must go by `Record.hash`, which is of the bytes."""
        return digest(pack(self))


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
        header = build(Header, (match, seq, time, actor, kind, previous, digest(packed)))
        return cls(header, pack(header), packed)

    def with_annex(self) -> "Record":
        """Moves the private fields of a newly sealed call out of the body, and leaves their hash there."""
        body = self.body()
        annex = pack({name: body.pop(name) for name in ANNEXED if name in body})
        match, seq, time, actor, kind, previous, _ = self.header
        sealed = Record.seal(match, seq, time, actor, kind, previous, {**body, "annex": digest(annex)})
        return Record(sealed.header, sealed.packed_header, sealed.packed_body + annex)

    def without_annex(self) -> "Record":
        if self.header.kind != "called":
            return self
        reader = msgpack.Unpacker()
        reader.feed(self.packed_body)
        reader.skip()
        return Record(self.header, self.packed_header, self.packed_body[: reader.tell()])

    def fits_header(self) -> bool:
        """Whether the body is the one that the header names, and any annex the one that the body names."""
        if self.header.kind != "called":
            return digest(self.packed_body) == self.header.body_hash
        try:
            body = self.without_annex().packed_body
            annex = self.packed_body[len(body) :]
            return digest(body) == self.header.body_hash and (
                not annex or unpack(body)["annex"] == digest(annex)
            )
        except (ValueError, TypeError, KeyError, msgpack.UnpackException):
            return False

    @classmethod
    def read(cls, packed_header: bytes, packed_body: bytes) -> "Record":
        return cls(Header.read(packed_header), packed_header, packed_body)

    def body(self) -> Body:
        """Unpacked each time: a cached match then holds bytes, a tenth of the size."""
        try:
            body: Body = unpack(self.packed_body)
        except msgpack.ExtraData as both:
            if self.header.kind != "called":
                raise
            annex = unpack(both.extra)
            body = {name: annex[name] for name in ANNEXED if name in annex} | both.unpacked
        return body
