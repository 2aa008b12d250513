"""HTTP as clients really send it: in pieces, in chunks, in a row, and with offers that we decline."""

import json
import select
import socket
from http.client import HTTPResponse

import pytest

from server.api.wire import LARGEST_BODY, as_json
from tests.server.conftest import ORIGIN


class Raw:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), 60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.file = self.socket.makefile("rb")
        # One buffer for all replies, which the standard library's reader would close after the first.
        self.makefile, self.close, self.flush = lambda mode: self, lambda: None, lambda: None
        self.read, self.readline = self.file.read, self.file.readline

    def send(self, text):
        self.socket.sendall(text.replace("\n", "\r\n").encode())
        return self

    def reply(self, method="GET"):
        response = HTTPResponse(self, method=method)
        response.begin()
        self.headers, data = response.headers, response.read()
        return response.status, json.loads(data) if data else None


@pytest.fixture
def raw(server):
    opened = Raw(server.port)
    with opened.socket, opened.file:
        yield opened


@pytest.fixture
def post(server):
    return f"POST /v1/matches HTTP/1.1\nHost: x\nAuthorization: Bearer {server.client.admin}\n"


BODY = '{"game": "kaijudo"}'
HEALTH = "GET /healthz HTTP/1.1\nHost: x\n\n"
WELL = (200, {"status": "ok"})


@pytest.mark.parametrize(
    "rest",
    [
        f"Content-Length: 19\n\n{BODY}",
        f"transfer-encoding: Chunked\n\n9;a=b\n{BODY[:9]}\na\n{BODY[9:]}\n0\nAuthorization: none\n\n",
        f"Connection: Upgrade\nUpgrade: h2c\nContent-Length: 19\n\n{BODY}",
        f"Content_Length: 2\nContent-Length: 19 \n\n{BODY}",
    ],
)
def test_a_body_is_read_however_it_is_framed_or_split(rest, raw, post):
    for letter in post + rest:
        raw.send(letter)
    assert raw.reply()[0] == 201
    raw.send(post + rest + HEALTH)
    assert (raw.reply()[0], raw.reply()) == (201, WELL)


def test_a_client_that_waits_for_leave_to_send_its_body_gets_it(raw, post):
    raw.send(f"{post}Expect: 100-continue\nContent-Length: 19\n\n")
    assert raw.readline() + raw.readline() == b"HTTP/1.1 100 Continue\r\n\r\n"
    assert raw.send(BODY).reply()[0] == 201


def test_an_old_client_is_never_told_to_continue(raw, post):
    raw.send(f"{post.replace('1.1', '1.0')}Expect: 100-continue\nContent-Length: 19\n\n")
    assert not select.select([raw.socket], [], [], 0.2)[0]
    assert raw.send(BODY).readline() == b"HTTP/1.1 201 CREATED\r\n"


def test_a_body_that_will_be_too_large_is_not_asked_for(raw, post):
    raw.send(f"{post}Expect: 100-continue\nContent-Length: {LARGEST_BODY + 1}\n\n")
    assert raw.readline().startswith(b"HTTP/1.1 413 ")


@pytest.mark.parametrize(
    ("head", "status"),
    [
        ("HTTP/1.1", 400),
        ("HTTP/1.1\nHost: a b", 400),
        ("HTTP/1.1\nHost: me@x", 400),
        ("HTTP/1.0\nHost: x\nHost: y", 400),
        ("HTTP/1.0\nTransfer-Encoding: chunked\n\n0", 400),
        ("HTTP/1.1\nHost:", 200),
        ("HTTP/1.1\nHost: [::1]:8000", 200),
        ("HTTP/1.1\nHost: my_box.example.:80", 200),
    ],
)
def test_a_request_names_one_host(head, status, raw):
    assert raw.send(f"GET /healthz {head}\n\n").reply()[0] == status


@pytest.mark.parametrize(
    ("head", "status"),
    [
        (f"/ HTTP/1.1\nHost: x\nA: {'b' * 9_000}", 431),
        ("/ HTTP/1.1\nHost: x" + "\nA: b" * 101, 431),
        (f"/{'a' * 5_000} HTTP/1.1\nHost: x", 414),
        ("/ HTTP/1.1", 400),
    ],
    ids=range(4),
)
def test_the_parsers_refusal_can_be_read_by_another_origin_and_has_no_body_for_head(head, status, raw):
    assert raw.send(f"HEAD {head}\nOrigin: {ORIGIN}\n\n").reply("HEAD") == (status, None)
    assert (raw.headers["Access-Control-Allow-Origin"], raw.read()) == (ORIGIN, b"")


def test_another_origin_may_read_the_date_that_it_runs_clocks_by(client):
    headers = client.get("/healthz", Origin=ORIGIN).headers
    assert headers["Date"] and "Date" in headers["Access-Control-Expose-Headers"].split(", ")


@pytest.mark.parametrize(
    "refused", ["text/event-stream;q=0", "*/*, Text/Event-Stream; q=0.0", "text/csv;q=0"]
)
def test_a_type_with_no_quality_is_not_sent(refused, client, event):
    match = client.create(event={"name": event})
    assert match.get("p1", "/events", Accept=refused).ok["version"] == 1
    assert client.get(f"/v1/results?event={event}", client.admin, Accept=refused).ok["results"]


def test_the_204_of_an_ended_stream_leaves_the_connection_fit_for_use(raw, client):
    match = client.begin()
    last = match.post("p1", "concede").ok["receipt"]["seq"]
    headers = f"Accept: text/event-stream\nLast-Event-ID: {last}\nAuthorization: Bearer {match.tokens['p1']}"
    raw.send(f"GET {match.path}/events HTTP/1.1\nHost: x\n{headers}\n\n{HEALTH}")
    assert b" 204 " in raw.readline()
    assert not any(b"chunked" in line for line in iter(raw.readline, b"\r\n"))
    assert raw.reply() == WELL


def test_a_head_request_gets_no_body_not_even_a_streams(raw, client):
    match = client.create()
    stream = f"Accept: text/event-stream\nAuthorization: Bearer {match.tokens['p1']}"
    raw.send("HEAD /healthz HTTP/1.1\nHost: x\n\n")
    raw.send(f"HEAD {match.path}/events HTTP/1.1\nHost: x\n{stream}\n\n{HEALTH}")
    assert [raw.reply("HEAD"), raw.reply("HEAD"), raw.reply()] == [(200, None), (200, None), WELL]


@pytest.mark.parametrize("line", ["HTTP/1.0", "HTTP/1.1\nHost: x\nConnection: close"])
def test_the_connection_closes_if_the_client_expects_that(line, raw):
    assert raw.send(f"GET http://x/health%7A {line}\n\n").reply() == WELL
    assert (raw.headers["Connection"], raw.read()) == ("close", b"")


def test_a_stream_for_an_old_proxy_has_no_chunks(raw, client):
    match = client.create()
    headers = f"Accept: text/event-stream\nAuthorization: Bearer {match.tokens['p1']}"
    raw.send(f"GET {match.path}/events HTTP/1.0\n{headers}\n\n")
    assert not any(b"chunked" in line for line in iter(raw.readline, b"\r\n"))
    assert [raw.readline() for _ in range(3)] == [b"retry: 1000\n", b"\n", b"id: 1\n"]


def test_a_query_typed_with_accents_is_read_as_typed(raw, client, event):
    match = client.create(event={"name": f"Café-{event}"})
    raw.send(f"GET /v1/matches?event=Café-{event} HTTP/1.1\nHost: x\n")
    raw.send(f"Authorization: Bearer {client.admin}\n\n")
    assert [row["id"] for row in raw.reply()[1]["matches"]] == [match.id]


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        ("Content-Length: 1\nContent-Length: 2\n\n{}", 400),
        ("Content-Length: 2\nTransfer-Encoding: chunked\n\n0\n\n", 400),
        ("No colon\n\n", 400),
        ("Host: x\n\n", 400),
        ("Transfer-Encoding: gzip\n\n", 400),
        ("Transfer-Encoding: gzip, chunked\n\n0\n\n", 501),
        ("Transfer-Encoding: gzip\nTransfer-Encoding: chunked\n\n0\n\n", 501),
        (f"Expect: 100-continue\nContent-Length: {LARGEST_BODY + 1}\n\n", 413),
        ("A: b\n" * 101 + "\n", 431),
        ("A: " + "b" * 2_000_000, 431),
        ("Transfer-Encoding: chunked\n\n1;" + "a" * 2_000_000, 400),
        (f"Content-Length: 5000000\n\n{' ' * 5_000_000}", 413),
        (f"Transfer-Encoding: chunked\n\n{LARGEST_BODY + 1:x}\n{' ' * (LARGEST_BODY + 1)}", 413),
    ],
    ids=range(13),
)
def test_what_cannot_be_read_is_refused_after_what_could_and_ends_the_connection(rest, status, raw, post):
    raw.send(HEALTH + post + rest)
    assert raw.reply() == WELL
    refused, problem = raw.reply()
    assert (refused, problem["status"], raw.read()) == (status, status, b"")


def test_json_is_ascii_whichever_way_it_is_written():
    assert as_json({"a": ("b", 1.5, None)}) == b'{"a":["b",1.5,null]}'
    assert as_json({"a": "é\u2028", "b": 2**70}) == b'{"a":"\\u00e9\\u2028","b":1180591620717411303424}'
    assert as_json("\u2028") == b'"\\u2028"'
