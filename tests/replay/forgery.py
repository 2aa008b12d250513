"""What a cheat can do to a match file, without the server's key and with it."""

import hashlib
import zlib

import msgpack

from domain.match.record import NO_EVENT, Record
from replay.matchfile import write
from tests.replay.samples import SIGNER


def decoded(data):
    return msgpack.unpackb(zlib.decompress(data[18:-32]))


def wrapped(stream, version=2):
    data = b"judgecall match\n" + version.to_bytes(2) + stream
    return data + hashlib.sha256(data).digest()


def packed(content):
    return wrapped(zlib.compress(msgpack.packb(content), 1))


def opened(match):
    """Each event as a dict that can be edited, as a spectator's whole file has it."""
    records = [record.without_annex() for record in match.records]
    return [{**record.header._asdict(), "body": msgpack.unpackb(record.packed_body)} for record in records]


def chained(events):
    records, previous = [], NO_EVENT
    for seq, event in enumerate(events, 1):
        header = (event["match"], seq, event["time"], event["actor"], event["kind"], previous)
        records.append(Record.seal(*header, event["body"]))
        previous = records[-1].hash
    return records


def signed_again(events, signer=SIGNER, over=True):
    return write(chained(events), None, over, signer)


def facts_of(events, kind):
    """Each fact of that kind, with the number of its event."""
    for seq, event in enumerate(events, 1):
        yield from ((seq, fact) for fact in event["body"]["then"].get("facts", ()) if fact[0] == kind)
