"""A crowd shares its work, gets what one spectator would, and stands behind the players."""

import json
import socket
from collections import Counter
from contextlib import ExitStack
from itertools import islice

import gevent
import msgpack
import pytest

from domain.table.seats import SEATS
from domain.views.cache import events_for, forget_perspectives, has_perspectives
from domain.views.perspective import Perspective
from server.api import streaming
from server.api.app import create_app
from server.redis.client import RedisClient
from server.redis.feed import channel_of
from server.runtime.http.connection import Connection
from server.store.matches import Matches
from tests.server.hosting import eventually
from tests.server.within import asker, begun, dawdle, do, kinds


@pytest.fixture
def judged(service):
    """A match of 50 events, with a rewind and a superseded ruling."""
    id = begun(service)
    for _ in range(44):
        dawdle(service.matches, id)
    for kind, details in (
        ("note", {}),
        ("rewind", {"to": 40, "order": "keep"}),
        ("note", {"supersedes": 48}),
    ):
        do(service.matches, id, lambda m, stamp, k=kind, d=details: m.rule("j", "Jo", k, "So.", stamp, **d))
    return id


def test_a_crowd_that_arrives_at_once_has_the_match_folded_for_all_of_them(service, judged, monkeypatch):
    with service.matches.read(judged) as match:
        expected = json.loads(json.dumps(events_for(match.until(49), "public", 0, 40)))
    folded, witness, ask = [], Perspective.witness, asker(service, judged)
    monkeypatch.setattr(
        Perspective, "witness", lambda seen, record: folded.append(record) or witness(seen, record)
    )
    rests = ["", "/events", *(f"/events?after={n}&limit=40" for n in range(8))] * 10
    replies = [
        each.value for each in gevent.joinall([gevent.spawn(ask, rest) for rest in rests], raise_error=True)
    ]
    assert {reply.status_code for reply in replies} == {200} and len(folded) == 2 * 50
    assert ask("/events?limit=40").json == {"events": expected, "version": 50, "more": True}
    assert msgpack.unpackb(ask("/events", Accept="application/msgpack").data) == ask("/events").json


def test_hindsight_lists_just_the_marks_that_the_events_have(service, judged):
    ask = asker(service, judged)
    events = ask("/events").json["events"]
    assert [each["seq"] for each in events if each.get("abandoned")] == list(range(41, 48))
    assert [(each["seq"], each["superseded_by"]) for each in events if "superseded_by" in each] == [(48, 50)]
    superseded = [{"seq": 48, "by": 50}]
    assert ask("/hindsight").json == {
        "version": 50,
        "abandoned": list(range(41, 48)),
        "superseded": superseded,
    }


def test_a_move_is_taken_before_the_crowd_that_asked_first_is_served(service, judged):
    ask = asker(service, judged)
    crowd = [gevent.spawn(ask, "") for _ in range(300)]
    gevent.sleep(0)
    dawdle(service.matches, judged)
    assert sum(each.ready() for each in crowd) < 300
    assert gevent.joinall(crowd, raise_error=True)[-1].value.json["version"] >= 50
    assert ask("").json["version"] == 51


def test_every_spectator_gets_every_event_once_and_then_a_204(client):
    match, judge = client.begin(best_of=5).play(40), client.judge()
    with ExitStack() as stack:
        streams = [stack.enter_context(match.stream("spectator", f"?after={n}")) for n in range(0, 40, 4)]
        match.play(3).rule(judge, "rewind", to=42, order="keep")
        match.play(2).post("p1", "concede")
        hashes = [each["hash"] for each in match.events()]
        assert [[each["hash"] for each in stream] for stream in streams] == [
            hashes[n:] for n in range(0, 40, 4)
        ]
    again = match.get("spectator", "/events", Accept="text/event-stream", Last_Event_ID=str(len(hashes)))
    assert (again.status, again.data) == (204, b"")


def test_a_stream_copies_only_a_piece_at_a_time_for_its_reader():
    messages = [(n, b"%d" % n * size) for n, size in enumerate([10, 300_000, 40_000, 40_000, 10])]
    pieces = list(streaming._pieces(messages))
    assert b"".join(pieces) == b"".join(b"id: %d\ndata: %s\n\n" % each for each in messages)
    assert max(map(len, pieces)) <= streaming._PIECE + 100


@pytest.mark.parametrize("parts", [[bytes(2**23)], iter([bytes(2**16)] * 2**7)], ids=["a reply", "a stream"])
def test_a_reader_that_does_not_drain_is_dropped(parts, monkeypatch):
    def app(environ, start):
        start("200 OK", [("Content-Length", str(2**23))] if isinstance(parts, list) else [])
        return parts

    monkeypatch.setattr("server.runtime.http.connection.IDLE", 0.05)
    ours, theirs = gevent.socket.socketpair()
    with ours, theirs:
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**16)
        theirs.sendall(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
        connection = Connection(ours, app, may_stay=lambda: True, refused=print)
        with gevent.Timeout(60):
            connection.run()
        assert connection.answered == 0 and theirs.recv(12) == b"HTTP/1.1 200"


def test_a_worker_hears_of_a_match_only_while_it_has_a_stream_of_it(client, twin, store):
    match = client.begin()

    def listeners():
        return store.client.pubsub_numsub(channel_of(match.id))[0][1]

    assert listeners() == 0
    with match.through(twin).stream("spectator", "?after=3") as stream:
        eventually(lambda: listeners() == 1)
        match.play(1)
        assert [each["seq"] for each in islice(stream, 1)] == [4]
    eventually(lambda: listeners() == 0)


def test_the_cache_is_bounded_in_bytes(service, store):
    ids, matches = [begun(service) for _ in range(6)], Matches(RedisClient(store.url), most_bytes=400_000)
    for id in ids:
        kinds(matches, id)
        assert 0 < matches.cache.weight <= 400_000
    assert 1 < len(matches) < 6


def test_a_match_with_a_stream_makes_room_for_itself_in_the_cache(service, monkeypatch):
    service.matches.cache._most_matches = 1
    monkeypatch.setattr("server.redis.feed.Feed._listen", lambda feed: None)
    with service.feed.watch(begun(service)):
        begun(service)
        assert len(service.matches) == 2
    begun(service)
    assert len(service.matches) == 1


def test_a_quiet_match_gives_up_its_game_and_perspectives_and_plays_on(service, judged, monkeypatch):
    ask = asker(service, judged)
    before, awake = ask("", "p1").data, service.matches.cache.weight
    monkeypatch.setattr("server.store.cache.QUIET", 0)
    service.matches.cache._rest_at = 0
    kinds(service.matches, judged)
    match = service.matches.cached(judged, 0)
    assert not (match.referee.has_game or has_perspectives(match)) and service.matches.cache.weight < awake
    assert ask("", "p1").data == before and dawdle(service.matches, judged).header.seq == 51


def test_after_a_rest_each_seat_has_its_next_event_from_one_fold(service, judged, monkeypatch):
    app, tokens = create_app(service).test_client(), service.match_tokens(judged)
    headers = {seat: {"Authorization": f"Bearer {tokens[seat]}"} for seat in SEATS}
    streams = {
        seat: app.get(
            f"/v1/matches/{judged}/events?after=50", headers={**headers[seat], "Accept": streaming.STREAM}
        )
        for seat in SEATS
    }
    with service.matches.read(judged) as match:
        seat, decision, choose = match.bot_choice(1)
        forget_perspectives(match)
    folded, witness = [], Perspective.witness
    monkeypatch.setattr(
        Perspective, "witness", lambda seen, record: folded.append(seen.viewer) or witness(seen, record)
    )
    body = {"decision": decision, "choose": choose}
    assert app.post(f"/v1/matches/{judged}/actions", headers=headers[seat], json=body).status_code == 200
    heard = {each: next(part for part in streams[each].response if b"data: " in part) for each in SEATS}
    assert Counter(folded) == {"p1": 51, "p2": 51}
    for each in SEATS:
        streams[each].close()
        [logged] = asker(service, judged)("/events?after=50", each).json["events"]
        assert json.loads(heard[each].partition(b"data: ")[2]) == logged
