"""Each wrong request gets its problem document, and adds nothing to the match."""

import socket

import msgpack
import pytest

from server.api.wire import LARGEST_BODY
from tests.server.playthrough import MANUAL


@pytest.fixture(scope="module")
def match(client):
    """At a decision that has options, and shared by tests that must leave it there."""
    match = client.begin()
    while not match.decision()["options"]:
        match.play(1)
    match.tokens["judge"] = client.judge()
    return match


@pytest.fixture
def refused(match, store):
    """Checks that a reply is that problem, that the manual has its code, and that nothing was stored."""

    def stored():
        streams = set(store.client.scan_iter(count=10_000, _type="stream"))
        return streams, store.client.xlen(f"judgecall:match:{{{match.id}}}")

    before = stored()

    def check(reply, status, code):
        assert reply.problem == (status, code)
        assert f"`{code}`" in MANUAL.read_text()
        assert stored() == before

    return check


MALFORMED = {
    "cut short": b'{"decision": ',
    "not an object": b"[]",
    "null": b"null",
    "empty": b"",
    "not UTF-8": b'{"decision": "\xff"}',
    "too deep": b"[" * 60_000,
    "an endless number": b'{"decision": ' + b"9" * 9_000 + b"}",
    "half a character": b'{"decision": "\\ud800", "choose": []}',
    "half a character in a field's name": b'{"\\ud800": 1, "decision": "d3", "choose": []}',
    "a field missing": {"decision": "d3"},
    "a field too many": {"decision": "d3", "choose": [], "seat": "p1"},
    "text for a list": {"decision": "d3", "choose": "o1"},
    "numbers for ids": {"decision": "d3", "choose": [1]},
}


@pytest.mark.parametrize("fault", MALFORMED)
def test_a_malformed_body(match, refused, fault):
    refused(match.post("p1", "actions", MALFORMED[fault]), 400, "malformed")


@pytest.mark.parametrize(
    "body",
    [
        b"\xc1",
        b"\x80\x80",
        b"\x91" * 5_000,
        b"\xdd\xff\xff\xff\xff",
        b"\x81\x90\x90",
        msgpack.packb({b"game": "kaijudo"}),
        msgpack.packb({"game": "kaijudo", "options": {"banned": b"bytes"}}),
        msgpack.packb({"game": "kaijudo", "options": {"banned": msgpack.ExtType(5, b"")}}),
    ],
    ids=lambda body: body[:24].hex(),
)
def test_malformed_msgpack(client, refused, body):
    refused(
        client.post("/v1/matches", client.admin, body, Content_Type="application/msgpack"), 400, "malformed"
    )


def test_answers_that_are_not_legal(match, refused):
    decision = match.decision()
    seat, other = ("p1", "p2") if decision["seat"] == "p1" else ("p2", "p1")
    good = match.answer(decision)
    refused(match.post(seat, "actions", {**good, "choose": ["o999"]}), 422, "unknown_option")
    refused(match.post(seat, "actions", {**good, "choose": ["o1", "o1"]}), 422, "repeated_option")
    refused(match.post(other, "actions", good), 422, "not_your_decision")
    refused(match.post(seat, "actions", {**good, "decision": "d1"}), 409, "decision_closed")
    refused(match.post(seat, "actions", good, key="k" * 256), 400, "malformed")


@pytest.mark.parametrize("size", [LARGEST_BODY + 1, 8_000_000])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_the_limit(match, refused, size, chunked):
    body = b"{}".ljust(size)
    refused(match.post("p1", "concede", iter([body]) if chunked else body), 413, "too_large")


def test_a_body_at_the_limit_is_read(client):
    assert client.begin().post("p1", "concede", iter([b"{}".ljust(LARGEST_BODY)])).status == 200


def test_a_body_that_breaks_off_is_not_taken_for_an_empty_one(match, server, refused):
    head = f"POST {match.path}/concede HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {match.tokens['p1']}\r\n"
    for rest in (
        "Content-Length: 17\r\n\r\n",
        "Transfer-Encoding: chunked\r\n\r\n",
        "Transfer-Encoding: chunked\r\n\r\nzz\r\n",
    ):
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall((head + rest).encode())
            connection.shutdown(socket.SHUT_WR)
            assert connection.makefile("rb").readline().split()[1] == b"400"
    assert match.view()["status"] == "playing"


def test_a_token_that_the_server_did_not_make(client, match, refused):
    token = match.tokens["p1"]
    for edited in (
        "p2" + token[2:],
        token.replace(".1.", ".2."),
        token[:-1],
        token + "A",
        "é",
        client.admin[:-1],
    ):
        refused(match.get(edited), 401, "bad_token")
    reply = client.get(f"{match.path}?token={token}")
    refused(reply, 401, "no_token")
    assert reply.headers["WWW-Authenticate"] == "Bearer"


def test_things_that_are_not_there(client, match, refused):
    for id in ("0" * 20, "nonesuch", "%7Bx%7D"):
        for who in ("judge", "p1"):
            refused(client.get(f"/v1/matches/{id}", match.tokens[who]), 404, "no_such_match")
    for rest in ("?at=999", "/cards?at=999", "/why?event=999&fact=0", "/diff?from=999&to=1"):
        refused(match.get("p1", rest), 404, "no_such_event")
    refused(match.get("p1", "/why?event=1&fact=0"), 404, "no_such_fact")
    refused(match.get("p1", "/history?card=c99999"), 404, "no_such_card")
    for path in ("/nowhere", "/v1//games", "/v1/games/"):
        refused(client.get(path), 404, "no_such_route")
    reply = client.send("DELETE", match.path, client.admin)
    refused(reply, 405, "method_not_allowed")
    assert "GET" in reply.headers["Allow"]


def test_malformed_parameters_and_headers(client, match, refused):
    for rest in (
        "?at=0",
        "?at=x",
        "?at=",
        "/events?after=-1",
        "/events?limit=1001",
        "/why?event=3",
        "/history",
    ):
        refused(match.get("p1", rest), 400, "malformed")
    refused(match.get("p1", "/events", Accept="text/event-stream", Last_Event_ID="x"), 400, "malformed")
    refused(client.get("/healthz", **{"Bad Name": "x"}), 400, "malformed")
    refused(client.get("/" + "x" * 5_000), 414, "too_large")
    refused(client.get("/healthz", Long="x" * 9_000), 431, "too_large")


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"game": "chess"}, 422, "unknown_game"),
        ({"game": "kaijudo", "options": {"mulligans": 2}}, 422, "illegal_options"),
        ({"game": "kaijudo", "options": {"max_turns": float("nan")}}, 422, "illegal_options"),
        ({"game": "kaijudo", "best_of": 2}, 422, "illegal_options"),
        ({"game": "kaijudo", "best_of": True}, 400, "malformed"),
        ({"game": "kaijudo", "clock": {"seconds": 0}}, 422, "illegal_options"),
        ({"game": "kaijudo", "clock": {"minutes": 25}}, 400, "malformed"),
        ({"game": "kaijudo", "event": {"name": "Open", "round": 0}}, 422, "illegal_options"),
    ],
)
def test_a_match_that_cannot_be_created(client, refused, body, status, code):
    refused(client.post("/v1/matches", client.admin, body, key="never used up"), status, code)


def test_joins_and_rulings_that_cannot_be_made(client, match, refused):
    deck = client.starter_decks()[0]
    refused(match.post("p1", "join", {"name": "Ann", "starter_deck": deck}), 409, "already_joined")
    refused(match.post("p1", "join", {"name": "Ann", "starter_deck": "x"}), 422, "unknown_starter_deck")
    for body in (
        {"name": "Ann"},
        {"name": " ", "deck": "x"},
        {"name": "A", "deck": "x", "starter_deck": deck},
    ):
        refused(match.post("p1", "join", body), 400, "malformed")
    for ruling in (
        {"kind": "award"},
        {"kind": "note", "winner": "p1"},
        {"kind": "x"},
        {"kind": "note", "reason": " "},
    ):
        refused(match.post("judge", "rulings", {"reason": "So.", **ruling}), 400, "malformed")
    refused(match.post("judge", "rulings", {"kind": "disclose", "reason": "So."}), 409, "match_not_finished")


@pytest.mark.parametrize("depth", [1, 90, 130, 254, 260, 900])
@pytest.mark.parametrize(
    "wrap", [b'"clock": %s', b'"options": {"banned": %s}', b'"options": {"\\ud800": %s}']
)
def test_odd_values_in_the_fields_that_take_any(client, wrap, depth):
    value = b"[" * depth + b'"\\udc00", {"\\udc00": 1e999}' + b"]" * depth
    body = b'{"game": "kaijudo", %s}' % (wrap % value)
    assert client.post("/v1/matches", client.admin, body, key="odd").problem[0] in (400, 422)
