"""Flags, outages and the spectators' delay.

Most tests here give a worker in this process the time by hand, so that none waits for a clock.
"""

import json
import os
import signal
import time
from datetime import datetime
from itertools import islice
from types import SimpleNamespace

import gevent
import pytest

from domain.match.refusal import StaleError
from replay.matchfile import read
from server.api.app import ROUTES, create_app
from server.redis.client import RedisClient
from server.redis.clock import SILENCE, RefusesWritesError, StoreClock
from server.runtime.sweeper import sweep
from server.store.floor import Filter
from tests.server.hosting import eventually
from tests.server.within import begun, concede, do, kinds, move, service_on

CLOCK = {"seconds": 100}


class Hands:
    """The time of the workers that it has made."""

    def __init__(self, redis):
        self.redis, self.now = redis, 1_800_000_000_000

    def worker(self):
        service = service_on(self.redis)
        service.matches.clock.now = service.matches.clock.beat = lambda: self.now
        return service

    def wait(self, seconds):
        self.now += int(seconds * 1000)


@pytest.fixture
def hands(own_redis):
    return Hands(own_redis())


def status(service):
    [row] = service.matches.floor.all(Filter())
    return row["status"]


def test_a_flag_falls_with_nobody_connected(client, event):
    idle = client.begin(event={"name": event}, clock={"seconds": 1})
    absent = client.create(event={"name": event}, options={"no_show": 1})
    eventually(lambda: len(client.floor(event=event, status="finished")["matches"]) == 2)
    assert "ran out of time" in idle.view()["result"]["reason"]
    assert absent.view()["result"] == {
        "winner": None,
        "reason": "neither player joined",
        "text": "Nobody joined, so the match was not played.",
    }


def test_the_sweeper_finds_a_deadline_that_plain_moves_have_brought_nearer(hands):
    service = hands.worker()
    matches, id = service.matches, begun(service, clock=CLOCK)
    with matches.read(id) as match:
        first = match.state.decider
    do(matches, id, lambda m, stamp: m.rule("j", "Jo", "add_time", "So.", stamp, seat=first, seconds=5_000))
    hands.wait(150)
    sweep(service)
    while match.state.decider == first:
        move(matches, id)
    hands.wait(99.999)
    sweep(service)
    assert status(service) == "playing"
    hands.wait(0.001)
    sweep(service)
    assert (status(service), match.state.result.winner) == ("finished", first)
    assert matches.floor.claim_due(hands.now + 10**9) == []


@pytest.mark.parametrize("first", ["the move", "the flag"])
def test_of_a_move_and_a_flag_that_race_on_two_workers_exactly_one_counts(first, hands):
    mover, keeper = hands.worker().matches, hands.worker().matches
    id = begun(hands.worker(), clock={**CLOCK, "increment": 10})
    hands.wait(99.999)
    in_time, late = hands.now, hands.now + 1
    mover.clock.now = lambda: in_time
    keeper.clock.now = keeper.clock.beat = lambda: late
    # The loser has made its event, and is about to store it, when the winner's is stored.
    loser, winner = (
        (keeper, lambda: move(mover, id)) if first == "the move" else (mover, lambda: kinds(keeper, id))
    )
    save = loser.save

    def overtaken(match):
        loser.save = save
        winner()
        save(match)

    loser.save = overtaken
    if first == "the move":
        assert kinds(keeper, id)[3:] == kinds(mover, id)[3:] == ["acted"]
    else:
        with mover.read(id) as match:
            answer = match.bot_choice(1)
        with pytest.raises(StaleError, match="over"):
            do(mover, id, lambda match, stamp: match.act(*answer, stamp))
        assert kinds(keeper, id)[3:] == kinds(mover, id)[3:] == ["timed_out"]
    assert loser.save == save


def test_a_late_request_is_refused_and_the_flag_that_it_found_is_stored(hands):
    id = begun(service := hands.worker(), clock=CLOCK)
    hands.wait(100)
    with pytest.raises(StaleError):
        concede(service.matches, id)
    assert hands.redis.client.xlen(service.matches.recorder.key(id)) == 4 and status(service) == "finished"


def test_no_flag_falls_until_redis_has_taken_a_heartbeat_after_the_deadline(hands):
    id = begun(service := hands.worker(), clock=CLOCK)
    hands.wait(100)

    def unheard():
        raise RefusesWritesError

    service.matches.clock.beat = unheard
    assert kinds(service.matches, id)[-1] == "joined"
    assert kinds(hands.worker().matches, id)[-1] == "timed_out"


def test_the_time_is_redis_own_and_only_a_silence_of_all_workers_is_an_outage(own_redis, monkeypatch):
    redis = (started := own_redis()).client
    one, other = StoreClock(RedisClient(started.url)), StoreClock(RedisClient(started.url))
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    before = redis.time()[0]
    assert before <= one.now() // 1000 <= redis.time()[0]
    monkeypatch.setattr("server.redis.clock._GAP", 60_000)
    redis.set("judgecall:{time}:beat", silent := one.beat() - 60_001)
    back = other.beat()
    one.beat()
    assert one.outages(0)[-1:] == other.outages(silent)[-1:] == [(silent, back)] and one.outages(back) == []


def test_time_that_redis_was_down_or_full_is_given_back_before_any_flag_falls(frail):
    (redis, client), seconds = frail, SILENCE // 1000 + 1
    judge, match = client.judge(), client.create(clock={"seconds": seconds})
    match.rule(judge, "pause")
    for seat in ("p1", "p2"):
        match.post(seat, "join", {"name": seat, "starter_deck": client.starter_decks()[0]})
    match.rule(judge, "resume")
    redis.kill()
    time.sleep(seconds)
    redis.start()
    assert eventually(lambda: match.get("p1").json.get("status")) == "playing"
    redis.client.config_set("maxmemory", 1)
    time.sleep(seconds)
    assert match.view()["status"] == "playing"
    redis.client.config_set("maxmemory", 0)
    match.rule(judge, "pause")
    lost = [event["lost"] for event in match.events() if event["kind"] == "outage"]
    assert len(lost) >= 2 and sum(lost) >= 2 * seconds * 1000
    assert len(match.get(judge, "/evidence").ok["outages"]) >= 2


def test_a_delayed_spectator_gets_on_every_route_just_what_they_would_have_got_then(hands):
    service = hands.worker()
    web, matches = create_app(service).test_client(), service.matches
    id = begun(service, {"spectator_delay": 60})
    for _ in range(8):
        move(matches, id)
    rests = [
        "",
        "/hindsight",
        "/seed",
        "/cards",
        "/events",
        "/events?after=11",
        "/export",
        "/replay",
        "/replay/page",
        "/history?card=c99999",
    ]
    for n in (5, 11, 12, 20, 999):
        rests += [f"?at={n}", f"/cards?at={n}", f"/why?event={n}&fact=0", f"/diff?from=1&to={n}"]
        rests += [f"/history?card=c{n + 80}&at={n}", f"/history?card=c{n + 80}"]
    watched = {r.path.partition("{id}")[2] for r in ROUTES if "spectator" in r.audience.roles}
    assert {rest.partition("?")[0] for rest in rests} == watched

    def served(who="spectator"):
        headers = {"Authorization": f"Bearer {service.match_tokens(id)[who]}"}
        return {rest: web.get(f"/v1/matches/{id}{rest}", headers=headers).data for rest in rests}

    assert json.loads(served()[""])["version"] == 1
    hands.wait(60)
    then = served()
    assert json.loads(then[""])["version"] == 11
    for _ in range(12):
        move(matches, id)
    do(matches, id, lambda match, stamp: match.rule("j", "Jo", "rewind", "So.", stamp, to=5, order="keep"))
    concede(matches, id)
    hands.wait(59.999)
    assert served() == then and json.loads(served("p1")[""])["disclosed"]
    assert not read(then["/export"]).whole
    hands.wait(0.001)
    assert json.loads(served()[""])["disclosed"] and read(served()["/export"]).whole


def test_a_delayed_stream_sends_each_event_when_it_is_due_and_ends_after_the_last(client):
    match = client.begin(options={"spectator_delay": 1}).play(2)
    with match.stream("spectator") as stream:
        got = list(islice(stream, 5))
        match.post("p1", "concede")
        got += stream
        arrived = time.time()
    assert [event["seq"] for event in got] == [1, 2, 3, 4, 5, 6]
    assert arrived >= datetime.fromisoformat(got[-1]["time"]).timestamp() + 1


def test_an_event_that_is_held_back_does_not_show_in_a_streams_heartbeats(hands, monkeypatch):
    service = hands.worker()
    id = begun(service, {"spectator_delay": 60})
    waits = iter([lambda: move(service.matches, id).header.seq] * 3 + [lambda: hands.wait(60)])
    monkeypatch.setattr("server.redis.feed.Watch.wait", lambda *_: next(waits)())
    monkeypatch.setattr(gevent, "spawn", lambda *_: None)
    headers = {
        "Authorization": f"Bearer {service.match_tokens(id)['spectator']}",
        "Accept": "text/event-stream",
    }
    with create_app(service).test_client().get(f"/v1/matches/{id}/events?after=1", headers=headers) as reply:
        _, sent = islice(reply.iter_encoded(), 2)
    assert sent.count(b"id: ") == 5


@pytest.mark.parametrize(("waited", "given_back"), [(0.5, 0), (1.2, 1_200)])
def test_the_time_that_a_move_waits_for_its_match_is_given_back(waited, given_back, hands):
    id = begun(service := hands.worker(), clock=CLOCK)
    hands.wait(99)
    with service.matches.read(id) as match:
        seat, moving = match.state.decider, gevent.spawn(move, service.matches, id)
        gevent.sleep(0)
        hands.wait(waited)
    assert moving.get().header.kind == "acted"
    assert match.state.clocks.left[seat] == 1_000 - waited * 1000 + given_back


def test_a_worker_that_stalls_alone_gives_the_time_back_to_the_moves_that_lay_in_its_sockets(own_redis):
    clock = StoreClock(RedisClient(own_redis().url))
    clock._own_beat = stalled = clock.beat() - 1_500
    back = clock.beat()
    clock.now, clock._outages = lambda: back + 200, []
    assert clock.lost(0, back + 1) == [(stalled, back + 200)]
    assert clock.lost(0, back + 200) == clock.lost(0, None) == []


def test_a_freeze_between_a_heartbeat_and_its_answer_is_not_missed(own_redis, monkeypatch):
    clock, seconds = StoreClock(RedisClient(own_redis().url)), [0]
    monkeypatch.setattr("server.redis.clock.time", SimpleNamespace(monotonic=lambda: seconds[0]))
    clock.beat()
    assert not clock.may_have_missed_an_outage()
    beat = clock._beat

    def frozen_afterwards(*arguments):
        answer = beat(*arguments)
        seconds[0] += 2
        return answer

    clock._beat = frozen_afterwards
    clock.beat()
    assert clock.may_have_missed_an_outage()


def test_a_freeze_of_the_whole_server_for_under_three_seconds_is_given_back(serve):
    server = serve().ready()
    match = server.client.begin(clock=CLOCK)
    os.killpg(server.process.pid, signal.SIGSTOP)
    time.sleep(1.2)
    os.killpg(server.process.pid, signal.SIGCONT)
    assert sum(event.get("lost", 0) for event in match.play(1).events()) >= 1_200
