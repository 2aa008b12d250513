"""The floor and the rounds: what is listed, and that a crash leaves neither half done."""

import base64
import csv
import io
from itertools import islice
from urllib.parse import urlencode

import pytest
from hiredis import pack_command
from redis import Redis, RedisError
from redis.crc import key_slot

from server.api.app import create_app
from server.organising.pairings import read_pairings
from server.runtime.sweeper import sweep
from server.store.floor import Filter
from tests.server.api.test_retries import at_once
from tests.server.within import begun, concede, service_on

PAIRINGS = "Table,Player 1,Player 2\n1,Ann,Bo\n2,Cy,Di\n10,Ed,Flo\n,Gus,BYE\n"
TERMS = {"game": "kaijudo", "options": None, "best_of": 1, "clock": None}


def tables(client, event, **wanted):
    return [
        (m["event"]["round"], m["event"]["table"]) for m in client.floor(event=event, **wanted)["matches"]
    ]


def seated(client, event, round=1, pairings=PAIRINGS, **terms):
    return [client.seat(table) for table in client.pair(event, round, pairings, **terms).ok["tables"]]


def csv_text(client, name, event):
    reply = client.get(f"/v1/{name}?{urlencode({'event': event})}", client.admin, Accept="text/csv")
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    return reply.data.decode("utf-8-sig")


def test_the_floor_filters_and_pages_and_has_the_oldest_call_first(client, event):
    one, two, judge = seated(client, event), seated(client, event, 2), client.judge()
    everything = [(2, 1), (2, 2), (2, 10), (1, 1), (1, 2), (1, 10)]
    assert tables(client, f" {event.upper()}") == everything
    for match in (one[2], two[0], one[1]):
        match.post("p1", "calls", {"message": "Where is she?"})
    assert tables(client, event, call="true") == [(1, 10), (2, 1), (1, 2)]
    assert tables(client, event, call="true", round=1, status="paused") == [(1, 10), (1, 2)]
    one[2].rule(judge, "award", winner="p1")
    assert tables(client, event, call="true") == [(2, 1), (1, 2)]
    assert tables(client, event, status="finished") == [(1, 10)]
    assert tables(client, event, status="waiting") == [(2, 2), (2, 10), (1, 1)]
    told = [client.floor(who, event=event, call=1)["matches"][0]["calls"][0] for who in (judge, client.admin)]
    assert [(call["by"], call["message"]) for call in told] == [("p1", "Where is she?"), ("p1", None)]
    first = client.floor(event=event, limit=3)
    seated(client, event, 3)
    second = client.floor(event=event, limit=3, after=first["next"])
    assert [m["id"] for m in first["matches"] + second["matches"]] == [m.id for m in two + one]
    assert second["next"] is None and client.floor(limit=1)["matches"][0]["event"]["round"] == 3


def test_a_game_that_a_move_ends_or_begins_shows_on_the_floor(client, event):
    match = client.begin(event={"name": event}, best_of=3, options={"max_turns": 2})

    def agrees():
        view, [row] = match.view(), client.floor(event=event)["matches"]
        assert all(row[name] == view[name] for name in row.keys() & view.keys())
        assert row["drawn_games"] == sum("game_result" in each for each in match.events())

    assert match.play(after_each=agrees).view()["game_number"] == 3


def test_one_stream_has_every_table_on_any_worker_and_resumes(client, twin, event):
    judge, path = client.judge(), f"/v1/matches?event={event}&call=true"
    version = client.floor(event=event)["version"]
    matches = seated(client, event)
    with twin.stream(f"{path}&since={version}", judge) as stream:
        assert [row["id"] for row in islice(stream, 3)] == [match.id for match in matches]
        client.create()
        matches[1].post("p2", "calls", {"message": "Help."})
        called = next(stream)
        assert (called["id"], called["calls"][0]["message"]) == (matches[1].id, "Help.")
    matches[1].rule(judge, "answer")
    with (
        twin.stream(path, judge, Last_Event_ID=str(called["seq"])) as stream,
        twin.stream(path, judge) as live,
    ):
        assert next(stream)["calls"] == []
        matches[0].post("p1", "concede")
        assert next(stream)["id"] == next(live)["id"] == matches[0].id


def test_a_round_sent_twice_or_at_once_is_one_round(client, twin, event):
    one, two = at_once(*(lambda c=c: c.pair(event, 1, PAIRINGS, best_of=3).ok for c in (client, twin)))
    file = base64.b64encode(PAIRINGS.replace(",", ";").encode("utf-16")).decode()
    again = client.pair(event.upper(), 1, None, key=event, file=file, best_of=3, options={"judged": True}).ok
    assert one == two == again == twin.get(f"/v1/rounds?event={event}&round=1", client.admin).ok
    assert (tables(client, event), one["byes"]) == ([(1, 1), (1, 2), (1, 10)], ["Gus"])
    view = client.seat(one["tables"][2]).view("p2")
    assert view["event"] == {"name": event, "round": 1, "table": 10, "players": {"p1": "Ed", "p2": "Flo"}}
    assert (view["best_of"], view["options"]["disclose"]) == (3, "by_judge")
    assert client.pair(event, 2, PAIRINGS, key=event).problem == (422, "idempotency_key_reused")
    assert client.get(f"/v1/rounds?event={event}&round=2", client.admin).problem == (404, "no_such_round")


def test_a_round_with_a_slip_creates_nothing(client, event):
    reply = client.pair(event, 1, PAIRINGS + "11,Hal,ann\n2,Ida,Jo\n")
    assert reply.problem == (422, "illegal_pairings")
    assert reply.json["problems"] == [
        'line 6: "ann" is already on line 2',
        "line 7: table 2 is already on line 3",
    ]
    assert client.pair(event, 1, PAIRINGS, options={"no_show": -1}).problem == (422, "illegal_options")
    assert tables(client, event) == []
    assert client.get(f"/v1/results?event={event}", client.admin).problem == (404, "no_matches")


def test_a_round_is_paired_again_only_once_all_its_matches_are_void(client, event):
    judge, matches, other = client.judge(), seated(client, event), "Ann,Gus\nBo,BYE"
    new = (
        matches[0].post(judge, "rulings", {"kind": "new_token", "seat": "p2", "reason": "Lost."}).ok["token"]
    )
    assert (
        client.get(f"/v1/rounds?event={event}&round=1", client.admin).ok["tables"][0]["tokens"]["p2"] == new
    )
    assert client.pair(event, 1, PAIRINGS, best_of=3).problem == (409, "round_exists")
    for match in matches:
        assert client.pair(event, 1, other).problem == (409, "round_exists")
        match.rule(judge, "void")
    [again] = seated(client, event, 1, other)
    assert again.view()["status"] == "waiting"
    rows = client.get(f"/v1/results?event={event}", judge).ok["results"]
    assert sorted((row["outcome"], row["p1"]) for row in rows)[:3] == [
        ("bye", "Bo"),
        ("unfinished", "Ann"),
        ("void", "Ann"),
    ]


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_no_cell_of_the_results_or_the_penalties_is_a_formula(client, event, delimiter):
    names = ["=1+1", "@SUM(A1)", "+Zoë", "-x;=2", "\uff1d3", "a; @b"]
    pairings = "Player 1\tPlayer 2\n" + "".join(
        f"{a}\t{b}\n" for a, b in zip(names[::2], names[1::2], strict=True)
    )
    event, judge = f"={event[-20:]}", client.judge("\t=Jo")
    for match in seated(client, event, 1, pairings):
        match.post(
            judge, "rulings", {"kind": "match_loss", "seat": "p2", "reason": ' =A1\r\n=B1;"=C1\x1b[2J'}
        )
    for name in ("results", "penalties"):
        text = csv_text(client, name, event)
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert len(text.splitlines()) == 4 and "\x1b" not in text
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@\uff1d"))]
    winners = [row["winner"] for row in csv.DictReader(io.StringIO(csv_text(client, "results", event)))]
    assert winners == ["'=1+1", "'+Zoë", "'\uff1d3"]


@pytest.fixture
def alone(own_redis):
    """A worker with no sweeper behind it, and a way to sweep as another would some seconds later."""
    redis = own_redis()
    service, other = service_on(redis), service_on(redis)
    sweep(service)

    def later(seconds):
        other.matches.clock.now = lambda: service.matches.clock.now() + seconds * 1000
        sweep(other)

    return service, later


def dying(*_):
    raise RedisError


def test_an_event_whose_worker_died_before_the_floor_heard_of_it_is_posted_by_the_sweeper(alone):
    service, later = alone
    floor, id = service.matches.floor, begun(service)
    floor.post = dying
    assert concede(service.matches, id).header.seq == 4
    assert [row["status"] for row in floor.all(Filter())] == ["playing"]
    later(3)
    assert [row["id"] for row in floor.all(Filter(status="finished"))] == [id]
    assert floor.all(Filter(status="playing")) == []
    later(61)
    assert service.store.ask("ZCARD", "judgecall:{floor}:due") == 0


def test_a_late_posting_does_not_undo_a_newer_one(alone):
    matches, id = alone[0].matches, begun(alone[0])
    stale = matches.posting(id)
    concede(matches, id)
    matches.floor.post([stale], matches.clock.now())
    assert [row["status"] for row in matches.floor.all(Filter())] == ["finished"]


@pytest.mark.parametrize("mended_by", ["the sweeper", "sending it again"])
def test_a_round_that_breaks_off_shows_no_table_and_then_all(alone, mended_by):
    service, later = alone
    matches, sent = service.matches, ("Open", 1, TERMS, read_pairings(PAIRINGS, 1), None)
    add, fates = matches.add_unlisted, iter([matches.add_unlisted, dying])
    matches.add_unlisted = lambda match: next(fates, add)(match)
    with pytest.raises(RedisError):
        service.rounds.pair(*sent)
    assert (len(list(matches.recorder.ids())), matches.floor.all(Filter())) == (1, [])
    later(3) if mended_by == "the sweeper" else service.rounds.pair(*sent)
    assert len(list(matches.recorder.ids())) == len(matches.floor.all(Filter("Open", 1))) == 3


def test_the_indexes_are_rebuilt_from_the_streams_and_no_script_spans_two_slots(alone, monkeypatch):
    (service, later), slots = alone, []

    def noting(command):
        if command[0] == "EVALSHA":
            slots.append({key_slot(key.encode()) for key in command[3 : 3 + command[2]]})
        return pack_command(command)

    monkeypatch.setattr("server.redis.client.pack_command", noting)
    service.rounds.pair("Open", 1, TERMS, read_pairings(PAIRINGS, 1), None)
    service.officials.appoint("a1", "Jo", None)
    concede(service.matches, begun(service))
    service.matches.evidence.note(begun(service, clock={"seconds": 600}), "p1", "connected")

    def listed():
        filters = (Filter(), Filter("open", 1), Filter(status="finished"))
        return [*map(service.matches.floor.all, filters), service.officials.all()]

    before = listed()
    service.store.ask("DEL", "judgecall:{officials}", *service.store.scan("judgecall:{floor}:*"))
    assert all(before) and not any(listed())
    asked = (
        create_app(service)
        .test_client()
        .get("/v1/results?event=Open", headers={"Authorization": "Bearer admin"})
    )
    assert (asked.status_code, asked.json["code"]) == (503, "busy")
    later(0)
    assert listed() == before and service.store.ask("ZCARD", "judgecall:{floor}:due") == 1
    assert {len(each) for each in slots} == {1}


def test_a_page_takes_the_same_commands_however_many_matches_have_finished(alone, monkeypatch):
    # Or the connection would count the replicas again each second, with a command of its own.
    monkeypatch.setattr("server.redis.batched_connection._LEASE", 3_600)
    service, _ = alone
    matches, redis = service.matches, Redis.from_url(service.config.redis_url)
    finished = begun(service)
    concede(matches, finished)
    _, *posting = matches.posting(finished)
    begun(service)

    def commands(more):
        matches.floor.post([(f"{more}{n:05}", *posting) for n in range(more)], 0)
        matches.floor.page(Filter(), "", 1)
        redis.config_resetstat()
        pages = [matches.floor.page(Filter(status=status), "", 5) for status in (None, "playing", "finished")]
        assert [len(page.rows) for page in pages] == [5, 1, 5]
        return {name: stats["calls"] for name, stats in redis.info("commandstats").items()}

    assert commands(10) == commands(2_000)
