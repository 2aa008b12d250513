"""The generator's checks, against a server that misbehaves on purpose."""

import asyncio
import json
from contextlib import closing

import pytest

from bench.harness import wire
from bench.harness.failure import BenchError
from bench.harness.servers import Server
from bench.harness.table import Table, Tally
from bench.harness.wire import Connection, Stream

STREAM = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
END = b"0\r\n\r\n"


def chunk(text):
    return b"%X\r\n%s\r\n" % (len(text), text)


def events(*numbers):
    return b"".join(chunk(b'id: %d\ndata: {"seq":%d,"hash":"h%d"}\n\n' % (n, n, n)) for n in numbers)


def reply(body, status=200):
    text = json.dumps(body).encode()
    return b"HTTP/1.1 %d X\r\nContent-Length: %d\r\n\r\n%s" % (status, len(text), text)


def against(replies, client):
    """Answers each request with the next of the replies. None hangs up."""
    left, writers = iter(replies), []

    async def serve(reader, writer):
        writers.append(writer)
        while await reader.read(65536) and (answer := next(left)) is not None:
            writer.write(answer)
        writer.close()

    async def main():
        async with await asyncio.start_server(serve, wire.HOST, 0) as server:
            try:
                return await client(server.sockets[0].getsockname()[1])
            finally:
                for writer in writers:
                    writer.close()

    return asyncio.run(main())


async def follow_to_3(port):
    with closing(Stream(port)) as stream:
        await stream.open("/events", "token")
        return await stream.reach(3)


async def post(port):
    with closing(Connection(port)) as connection:
        return await connection.post("/actions", "token", {})


@pytest.mark.parametrize("size", [1, 2, 7, 1000])
def test_a_stream_is_read_however_it_is_cut(size):
    halves = chunk(b'id: 3\ndata: {"se') + chunk(b'q":3}\n') + chunk(b"\n")
    sent = STREAM + chunk(b"retry: 1000\n\n") + events(1) + chunk(b": heartbeat\n\n") + events(2) + halves
    stream = Stream(0)
    for start in range(0, len(sent), size):
        stream.data_received(sent[start : start + size])
    assert asyncio.run(stream.reach(3)) == {"seq": 3}


@pytest.mark.parametrize(
    ("sent", "complaint"),
    [
        (STREAM + events(1, 3), "event 3 came after event 1"),
        (STREAM + events(1, 2, 2, 3), "event 2 came after event 2"),
        (STREAM + events(2, 3), "event 2 came after event 0"),
        (STREAM + events(1, 2, 3, 3), "event 3 came after event 3"),
        (STREAM + events(1, 2, 3, 4), "is at event 4, and the match at 3"),
        (STREAM + events(1, 2) + END, "ended at event 2"),
        (None, "ended at event 0"),
        (reply({"code": "too_many_streams"}, 429), "429.*too_many_streams"),
    ],
)
def test_a_stream_that_misses_or_doubles_an_event_fails(sent, complaint):
    with pytest.raises(BenchError, match=complaint):
        against([sent], follow_to_3)


def test_a_stream_that_falls_silent_fails(monkeypatch):
    monkeypatch.setattr(wire, "TIMEOUT", 0.05)
    with pytest.raises(BenchError, match="event 3 did not come"):
        against([STREAM + events(1, 2)], follow_to_3)


@pytest.mark.parametrize(
    ("sent", "complaint"),
    [
        (reply({"code": "busy"}, 503), "POST /actions: answered 503.*busy"),
        (reply({"code": "decision_closed"}, 409), "409.*decision_closed"),
        (None, "closed before the reply"),
    ],
)
def test_an_action_that_is_not_acknowledged_fails(sent, complaint):
    with pytest.raises(BenchError, match=complaint):
        against([sent], post)


def outcome(seq, head=None, status="playing"):
    return reply({"receipt": {"seq": seq, "head": head or f"h{seq}"}, "view": {"status": status}})


def seated(joined, stream):
    async def client(port):
        tally = Tally()
        with closing(Table(Server(port, "admin", None), ["a", "b"], tally, 1)) as table:
            await table.begin()
            await table.end()
        return tally

    made = reply({"id": "m", "tokens": {"p1": "1", "p2": "2"}}, 201)
    return against([made, outcome(2), joined, stream, stream], client)


def test_a_table_counts_what_its_streams_gave():
    assert seated(outcome(3), STREAM + events(1, 2, 3)) == Tally(events=3, streamed=6)


@pytest.mark.parametrize(
    ("joined", "ending", "complaint"),
    [
        (outcome(4), b"", "the receipt after event 2 is for 4"),
        (outcome(3, head="other"), b"", "event 3 is not the receipt's"),
        (outcome(3, status="paused"), b"", "is paused after event 3"),
        (outcome(3), END, "before the match did"),
    ],
)
def test_a_table_holds_receipts_and_streams_against_each_other(joined, ending, complaint):
    with pytest.raises(BenchError, match=complaint):
        seated(joined, STREAM + events(1, 2, 3) + ending)
