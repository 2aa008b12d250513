"""No change to a file goes unseen, and no file can exhaust the machine that reads it."""

import subprocess
import sys
import zlib

import msgpack
import pytest

from replay.audit import audit
from replay.matchfile import MOST_BODY_BYTES, MOST_BYTES, MOST_EVENTS, UnreadableError, read
from tests.replay.forgery import decoded, packed, wrapped
from tests.replay.samples import SIGNER, STRANGER, file_of, run, save, short, verified

WHOLE_AND_REDACTED = pytest.mark.parametrize("viewer", ["judge", "p1"])


def sample(viewer):
    return file_of(short("by_judge"), viewer)


def verdict(data):
    try:
        return audit(read(data), [SIGNER.key]).verdict
    except UnreadableError:
        return "unreadable"


@pytest.mark.parametrize(("viewer", "expected"), [("judge", "intact"), ("p1", "partial")])
def test_the_same_content_packed_again_keeps_its_verdict(viewer, expected):
    again = packed(decoded(sample(viewer)))
    assert again != sample(viewer)
    assert verdict(again) == expected


@WHOLE_AND_REDACTED
def test_every_flipped_byte_and_every_cut_is_seen(viewer):
    data = sample(viewer)
    for at in range(len(data)):
        assert verdict(data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]) == "unreadable"
        assert verdict(data[:at] + data[at + 1 :]) == "unreadable"
        assert verdict(data[:at]) == "unreadable"
    assert verdict(data + b"\n") == "unreadable"


@WHOLE_AND_REDACTED
def test_a_byte_flipped_in_the_content_is_seen_though_the_checksums_are_mended(viewer):
    content = zlib.decompress(sample(viewer)[18:-32])
    for at in [*range(200), *range(200, len(content), 7)]:
        changed = content[:at] + bytes([content[at] ^ 1 << at % 8]) + content[at + 1 :]
        assert verdict(wrapped(zlib.compress(changed, 0))) in ("unreadable", "altered"), at


def edit_body(events, at):
    body = msgpack.unpackb(events[at][1])
    events[at][1] = msgpack.packb({**body, "decision": "d0"})


def edit_time(events, at):
    header = msgpack.unpackb(events[at][0])
    header[2] += 1
    events[at][0] = msgpack.packb(header)


CHANGES = {
    "dropped": lambda events, at: events.pop(at),
    "swapped": lambda events, at: events.insert(at + 1, events.pop(at)),
    "doubled": lambda events, at: events.insert(at, events[at - 1]),
    "edited": edit_body,
    "redated": edit_time,
    "tail removed": lambda events, at: events.__delitem__(slice(at, None)),
}


@pytest.mark.slow
@WHOLE_AND_REDACTED
@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_event_is_named(tmp_path, viewer, change):
    for at in range(short().version - 1):
        content = decoded(sample(viewer))
        CHANGES[change](content[2], at)
        path = save(tmp_path, packed(content))
        status, report = verified(path)
        assert (status, report["verdict"], report["first_bad_event"]) == (1, "altered", at + 1)
    result = run("replay", path, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "has been altered" in result.stderr


@pytest.mark.parametrize(("field", "value"), [(1, "other"), (2, "p2"), (3, False), (5, STRANGER.key)])
def test_the_seal_cannot_be_changed(field, value):
    content = decoded(sample("p1"))
    seal = msgpack.unpackb(content[0])
    seal[field] = value
    content[0] = msgpack.packb(seal)
    assert audit(read(packed(content))).verdict == "altered"


@pytest.mark.parametrize(
    ("data", "expected", "says"),
    [
        (b"", "unreadable", "is empty"),
        (b'{"status": 401}', "unreadable", "perhaps an error from the server"),
        (b"3 Reef Sentry\n", "unreadable", "is not a match file"),
        (wrapped(b"anything at all", version=3), "newer", "is in format 3"),
        (wrapped(b"not zlib"), "unreadable", "cannot be unpacked"),
        (packed({"events": []}), "unreadable", "does not hold a seal"),
    ],
)
def test_what_is_no_match_file_exits_with_2_and_says_why(tmp_path, data, expected, says):
    path = save(tmp_path, data)
    status, report = verified(path)
    assert (status, report["verdict"]) == (2, expected)
    assert says in report["checks"][0]["text"]
    result = run("replay", path)
    assert result.exit_code == 2
    assert says in result.stderr


def test_each_limit_is_stated():
    seal, signature, events = decoded(sample("judge"))
    with pytest.raises(UnreadableError, match="limit of 100,000 events"):
        read(packed([seal, signature, [[b"", b""]] * (MOST_EVENTS + 1)]))
    with pytest.raises(UnreadableError, match="limit of 4 MiB"):
        read(packed([seal, signature, [[events[0][0], bytes(MOST_BODY_BYTES + 1)]]]))
    with pytest.raises(UnreadableError, match="larger than the limit of 32 MiB"):
        read(wrapped(bytes(MOST_BYTES)))


def gigabyte_of_zeros():
    deflater = zlib.compressobj()
    first = deflater.compress(bytes(2**20)) + deflater.flush(zlib.Z_FULL_FLUSH)
    return first + (deflater.compress(bytes(2**20)) + deflater.flush(zlib.Z_FULL_FLUSH)) * 1023


def millions_of_maps():
    count = MOST_BYTES - 10
    return zlib.compress(b"\x93\xdd" + count.to_bytes(4) + b"\x80" * count, 1)


# A child inherits its parent's peak, so a small process stands between pytest and the command.
MEASURE = """
import resource, subprocess, sys
done = subprocess.run([sys.executable, "-c", "from server.cli import main; main()", *sys.argv[1:]])
unit = 1 if sys.platform == "darwin" else 1024
print(done.returncode, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bomb", "says"), [(gigabyte_of_zeros, "more than the limit of 32 MiB"), (millions_of_maps, "is damaged")]
)
def test_a_bomb_is_refused_within_200_mb(tmp_path, bomb, says):
    command = [sys.executable, "-c", MEASURE, "verify", save(tmp_path, wrapped(bomb()))]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    status, peak = map(int, output.splitlines()[-1].split())
    assert says in output
    assert status == 2
    assert peak < 200_000_000
