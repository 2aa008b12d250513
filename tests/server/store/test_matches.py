"""The cache of matches never shows or builds on what the store does not have."""

import logging
import uuid

import gevent
import pytest

from domain.engine.game import Game
from domain.match.match import BrokenChainError
from server.api.app import create_app
from server.diagnostics.logs import OneLine
from server.redis.batched_connection import BatchedConnection
from server.redis.client import RedisClient
from server.store.floor import Filter
from server.store.matches import Matches, NoSuchMatchError
from tests.server.within import begun, move


@pytest.fixture
def matches(store):
    return Matches(RedisClient(store.url), most_cached=2)


def created(matches):
    id = uuid.uuid4().hex[:20]
    matches.create(id, "kaijudo", {}, 1, None)
    return id


def note(matches, id, reason):
    def command(match, stamp):
        gevent.sleep(0)
        return match.rule("j", "Jo", "note", reason, stamp)

    with matches.command(id, "judge:j", None, command) as (_, record):
        return record.header.seq


def notes(matches, id):
    with matches.read(id) as match:
        return [record.body()["reason"] for record in match.records[1:]]


def loaded(matches, id):
    with matches.read(id) as match:
        return match


def test_the_cache_keeps_only_the_matches_used_last(matches):
    first, second = created(matches), created(matches)
    kept, dropped = loaded(matches, second), loaded(matches, first)
    loaded(matches, second)
    with pytest.raises(NoSuchMatchError):
        loaded(matches, "none")
    created(matches)
    assert loaded(matches, second) is kept
    assert loaded(matches, first) is not dropped


def test_commands_on_one_match_take_turns(matches):
    id = created(matches)
    done = gevent.joinall([gevent.spawn(note, matches, id, str(n)) for n in range(20)], raise_error=True)
    assert sorted(each.value for each in done) == list(range(2, 22))


def test_an_action_on_a_cached_match_with_a_clock_is_one_round_trip(service, monkeypatch):
    monkeypatch.setattr("server.redis.clock._HEARTBEAT_VALID", 3_600)
    id, sent = begun(service, clock={"seconds": 3_600}), []
    service.matches.clock.beat()
    pipeline = BatchedConnection._pipeline
    monkeypatch.setattr(
        BatchedConnection, "_pipeline", lambda self, batch: sent.extend(batch) or pipeline(self, batch)
    )
    move(service.matches, id)
    assert [command.split()[2] for command in sent] == [b"EVALSHA"]


@pytest.mark.parametrize("first", ["a read", "a command"])
def test_a_cached_line_that_the_store_has_replaced_is_dropped(first, matches, store):
    id = created(matches)
    key = matches.recorder.key(id)
    backup = store.client.dump(key)
    note(matches, id, "lost in the failover")
    store.client.restore(key, 0, backup, replace=True)
    note(Matches(RedisClient(store.url)), id, "written since")
    if first == "a read":
        assert notes(matches, id) == ["written since"]
    note(matches, id, "next")
    assert notes(Matches(RedisClient(store.url)), id) == ["written since", "next"]


@pytest.mark.parametrize("harm", [lambda state: state.replace(b"fair", b"foul"), lambda state: state[:-1]])
def test_a_stored_event_that_was_edited_is_not_served(harm, matches, store):
    id = created(matches)
    note(matches, id, "fair")
    key = matches.recorder.key(id)
    entries = store.client.xrange(key)
    store.client.delete(key)
    for entry, fields in entries:
        store.client.xadd(key, {**fields, b"state": harm(fields[b"state"])}, entry)
    with pytest.raises(BrokenChainError):
        loaded(Matches(RedisClient(store.url)), id)


def test_a_crash_of_the_rules_is_told_to_the_player_and_logged_without_its_message(
    service, monkeypatch, caplog
):
    web, id = create_app(service).test_client(), created(service.matches)

    def post(seat, route, body):
        headers = {"Authorization": f"Bearer {service.match_tokens(id)[seat]}", "Idempotency-Key": route}
        return web.post(f"/v1/matches/{id}/{route}", json=body, headers=headers)

    for seat in ("p1", "p2"):
        post(
            seat,
            "join",
            {"name": seat, "starter_deck": next(iter(service.config.pools["kaijudo"].starter_decks))},
        )
    seat, decision, choose = loaded(service.matches, id).bot_choice(1)

    def crash(*_):
        raise KeyError("A Hidden Card")

    monkeypatch.setattr(Game, "answer", crash)
    first, again = (post(seat, "actions", {"decision": decision, "choose": choose}) for _ in range(2))
    assert (first.status_code, first.json["code"], first.json) == (409, "rules_crashed", again.json)
    assert (first.json["receipt"]["kind"], first.json["receipt"]["seq"]) == ("crashed", 4)
    assert loaded(service.matches, id).state.status == "paused"
    [row] = [row for row in service.matches.floor.all(Filter(call=True)) if row["id"] == id]
    assert (row["status"], row["calls"][0]["by"]) == ("paused", "server")
    [warning] = [record for record in caplog.records if record.levelno == logging.WARNING]
    assert f"match {id}, event 4: a judge is needed" in warning.getMessage()

    monkeypatch.setattr(Matches, "save", crash)
    failed = post(seat, "concede", {})
    assert (failed.status_code, failed.json["code"]) == (500, "internal_error")
    assert loaded(service.matches, id).version == 4
    log = "".join(map(OneLine().format, caplog.records))
    assert "KeyError at test_matches.py" in log and "\n" not in log
    assert "Hidden Card" not in log + first.text + failed.text


def test_a_stream_that_hears_no_hint_sends_heartbeats_and_still_misses_nothing(service, monkeypatch):
    monkeypatch.setattr("server.api.streaming.HEARTBEAT", 0.01)
    monkeypatch.setattr("server.redis.feed.Feed._listen", lambda feed: None)
    id = created(service.matches)
    headers = {"Authorization": f"Bearer {service.match_tokens(id)['p1']}", "Accept": "text/event-stream"}
    with create_app(service).test_client().get(f"/v1/matches/{id}/events?after=1", headers=headers) as reply:
        chunks = reply.iter_encoded()
        assert [next(chunks) for _ in range(3)][1:] == [b": heartbeat\n\n"] * 2
        note(Matches(service.store), id, "unannounced")
        assert next(chunks).startswith(b"id: 2\ndata: {")
