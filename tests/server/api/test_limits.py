"""No token takes more than its share of a worker, and the clients wait when they are told to."""

import socket
from contextlib import ExitStack
from itertools import count, islice

import pytest
from typer.testing import CliRunner

from server.cli import app, remote
from server.service import limits
from server.service.limits import BURST, LimitError, Limits, RateLimit, StreamLimit
from server.service.tokens import Caller
from tests.server.hosting import ADMIN, JUDGECALL, Server, eventually
from tests.server.scraping import scrape

STREAM = {"Accept": "text/event-stream"}
SHARES = [("p1", 1), ("p2", 1), ("spectator", 10), ("judge", 10), ("admin", 10)]


def granted(ask, caller):
    """How often in a row, and the refusal."""
    for times in range(100_000):
        try:
            ask(caller)
        except LimitError as refusal:
            return times, refusal
    raise AssertionError("there is no limit")


@pytest.mark.parametrize(("role", "share"), SHARES)
def test_a_token_has_its_burst_and_then_its_rate_and_a_refusal_costs_it_nothing(role, share):
    now = 1000.0
    limit, caller = RateLimit(4, lambda: now), Caller(role, "a")
    assert granted(limit.spend, caller)[0] == pytest.approx(4 * share * BURST, abs=share > 1)
    total = 0
    for _ in range(3 * BURST):
        times, refusal = granted(limit.spend, caller)
        total, now = total + times, now + refusal.retry_after
    assert total == pytest.approx(4 * share * (3 * BURST - 1), abs=1)
    now += 3_600
    assert granted(limit.spend, caller)[0] == pytest.approx(4 * share * BURST, abs=share > 1)


def test_the_default_never_slows_a_seat_that_makes_750_moves_and_750_reads_a_second():
    ticks = count()
    limit = RateLimit(Limits().rate, lambda: next(ticks) / 1_500)
    for _ in range(90_000):
        limit.spend(Caller("p1", "a"))
    assert len(limit) <= 2


def test_the_table_of_tokens_is_bounded_and_forgets_the_idle(monkeypatch):
    monkeypatch.setattr(limits, "MOST_TOKENS", 100)
    now = 0.0
    limit = RateLimit(1, lambda: now)
    for n in range(1_000):
        limit.spend(Caller("p1", str(n)))
        assert len(limit) <= 200
    for _ in range(2):
        now += BURST
        limit.spend(Caller("admin"))
    assert len(limit) == 2


@pytest.mark.parametrize(("role", "share"), SHARES)
def test_a_token_has_its_share_of_streams(role, share):
    limit, caller = StreamLimit(Limits()), Caller(role, "a")
    assert granted(limit.take, caller)[0] == 200 * share
    limit.free(caller)
    assert granted(limit.take, caller)[0] == 1


@pytest.fixture(scope="module")
def tight(store, server, tmp_path_factory):
    """With 240 files a worker takes 40 connections, and so 16 streams."""
    command = ["sh", "-c", 'ulimit -n 240 && exec "$@"', "sh", JUDGECALL, "serve", "--data", server.data]
    flags = ("--port", "0", "--redis", store.url, "--rate-limit", "1", "--cache-limit", "2")
    env = {"JUDGECALL_ADMIN_TOKEN": ADMIN, "JUDGECALL_STREAM_LIMIT": "2"}
    started = Server(tmp_path_factory.mktemp("tight"), *flags, command=command, env=env)
    try:
        yield started.ready()
    finally:
        started.kill()


def exhaust(ask):
    return next(reply for reply in (ask() for _ in range(2_000)) if reply.status != 200)


def test_a_token_over_its_rate_is_told_when_to_return_and_no_other_pays(tight, client):
    match = client.begin().through(tight.client)
    before = scrape(tight.client)["refusals_total", "rate_limited"]
    forged = match.tokens["p1"][:-4] + "AAAA"
    assert {match.get(forged).status for _ in range(3 * BURST)} == {401}
    assert {match.get("p1").status for _ in range(BURST)} == {200}
    refused = exhaust(lambda: match.get("p1"))
    assert (refused.problem, refused.headers["Retry-After"]) == ((429, "rate_limited"), "1")
    assert scrape(tight.client)["refusals_total", "rate_limited"] == before + 1
    assert match.get("p2").status == match.get("spectator").status == 200
    new = match.post(client.judge(), "rulings", {"kind": "new_token", "seat": "p1", "reason": "Lost."})
    assert {match.get(new.ok["token"]).status for _ in range(BURST)} == {200}


def test_a_command_waits_out_the_rate_limit(tight, client):
    match = client.begin().through(tight.client)
    before = scrape(tight.client)["refusals_total", "rate_limited"]
    caller = remote.Remote(tight.address, match.tokens["p1"])
    while scrape(tight.client)["refusals_total", "rate_limited"] == before:
        assert caller.get(match.path)["you"] == "p1"


def test_a_command_that_follows_a_stream_waits_for_a_place(tight, client, monkeypatch):
    match, pauses = client.begin().through(tight.client), []
    with ExitStack() as streams:
        for _ in range(2):
            streams.enter_context(match.stream("p1"))

        class Time:
            def sleep(seconds):
                pauses.append(seconds)
                streams.close()
                eventually(lambda: scrape(tight.client)["open_streams"] == 0)

        monkeypatch.setattr(remote, "time", Time)
        following = remote.Remote(tight.address, match.tokens["p1"]).follow(f"{match.path}/events", 1)
        assert [event["seq"] for event in islice(following, 2)] == [2, 3]
        following.close()
    assert pauses == [5]


def test_a_stream_over_the_cap_is_refused_and_every_way_of_ending_frees_a_place(tight, client):
    match = client.begin().through(tight.client)
    with match.stream("p1"), match.stream("p1"):
        refused = match.get("p1", "/events", **STREAM)
        assert (refused.problem, refused.headers["Retry-After"]) == ((429, "too_many_streams"), "5")
        assert match.get("p1", "/events").status == 200
    eventually(lambda: scrape(tight.client)["open_streams"] == 0, 10)
    assert tight.client.send("HEAD", f"{match.path}/events", match.tokens["p2"], **STREAM).status == 200
    assert match.get("p2", "/events", Last_Event_ID="x", **STREAM).status == 400
    with match.stream("p1") as stream:
        match.post("p2", "concede")
        assert len(list(stream)) == 4
        eventually(lambda: scrape(tight.client)["open_streams"] == 0, 10)


def test_a_crowd_leaves_streams_for_the_staff_and_connections_for_moves(tight, client):
    match, judge = client.begin().through(tight.client), client.judge()
    eventually(lambda: scrape(tight.client)["open_streams"] == 0)
    with ExitStack() as held:
        for who, places in (("spectator", 18), (judge, 6)):
            for _ in range(places):
                held.enter_context(match.stream(who))
            refused = match.get(who, "/events", **STREAM)
            assert (refused.problem, refused.headers["Retry-After"]) == ((503, "streams_full"), "5")
        request = f"GET {match.path}/events HTTP/1.1\r\nHost: x\r\nAccept: text/event-stream\r\n"
        for _ in range(40):
            lingering = held.enter_context(socket.create_connection(("127.0.0.1", tight.port), 20))
            lingering.sendall(f"{request}Authorization: Bearer {match.tokens['spectator']}\r\n\r\n".encode())
            assert lingering.recv(12) == b"HTTP/1.1 503"
        assert match.play(1).view()["version"] == 4


def test_the_cache_keeps_to_its_bound_and_a_dropped_match_plays_on(serve):
    # On a store of its own: each match that is followed raises the bound, and other tests leave some.
    client = serve("--cache-limit", "2").ready().client
    matches = [client.begin() for _ in range(3)]
    assert [match.play(1).view()["version"] for match in matches * 2] == [4, 4, 4, 5, 5, 5]
    eventually(lambda: scrape(client)["cached_matches"] == 2)


@pytest.mark.parametrize("flag", ["--rate-limit", "--stream-limit", "--cache-limit"])
def test_a_limit_of_nothing_is_refused(flag):
    done = CliRunner().invoke(app, ["serve", flag, "0"])
    assert done.exit_code == 2 and f"Invalid value for '{flag}'" in done.output
