"""What an orchestrator and Prometheus are told, and how the server stops."""

import json
import os
import re
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from server.service import readiness
from tests.server.hosting import ROOT, eventually
from tests.server.scraping import scrape

ACTIONS = "POST /v1/matches/{id}/actions"


def test_a_full_redis_makes_the_server_unready_and_leaves_it_alive(frail):
    redis, client = frail
    eventually(lambda: client.get("/readyz").status == 200)
    assert scrape(client)["store_ready"] == 1
    redis.client.config_set("maxmemory", 1)
    eventually(lambda: client.get("/readyz").status != 200)
    reply = client.get("/readyz")
    assert (reply.problem, reply.headers["Retry-After"]) == ((503, "store_unavailable"), "1")
    redis.kill()
    assert client.get("/healthz").ok == {"status": "ok"} and scrape(client)["store_ready"] == 0
    assert client.get("/readyz").status == 503
    redis.start()
    eventually(lambda: client.get("/readyz").status == 200)


def test_readiness_needs_a_heartbeat_and_runs_out_when_none_returns(service, monkeypatch):
    assert not service.readiness.store_ready
    service.readiness.beat()
    assert service.readiness.store_ready

    class Later:
        def monotonic():
            return time.monotonic() + 3

    monkeypatch.setattr(readiness, "time", Later)
    assert not service.readiness.store_ready


def test_the_figures_are_those_of_all_workers_and_outlive_each(serve):
    server = serve("--workers", "2").ready()
    client = server.client
    eventually(lambda: scrape(client)["workers"] == 2)
    workers = server.members() - {server.process.pid, server.redis_pid}
    # Or `increase()` would miss the first of each.
    assert {scrape(client)["requests_total", ACTIONS, status] for status in ("200", "500", "503")} == {0}
    assert scrape(client)["request_duration_seconds_count", ACTIONS] == 0
    match = client.begin()
    with ExitStack() as streams:
        for frozen in workers:
            # So that the other takes the requests.
            os.kill(frozen, signal.SIGSTOP)
            streams.enter_context(match.play(3).stream("p1"))
            os.kill(frozen, signal.SIGCONT)
        eventually(lambda: (now := scrape(client))["open_streams"] == now["cached_matches"] == 2)
        assert match.post("p1", "actions", {"decision": "d1", "choose": []}).status == 409
        assert client.get(f"/{match.id}").status == 404
        assert client.get("/healthz", Long="x" * 9_000).status == 431
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        eventually(lambda: not workers & server.members())
        eventually(lambda: (now := scrape(client))["workers"] == 2 and now["open_streams"] == 0)
    match.play(1)
    figures = scrape(client)
    assert figures["actions_total"] == figures["requests_total", ACTIONS, "200"] == 7
    assert figures["requests_total", ACTIONS, "409"] == 1
    assert figures["requests_total", "other", "404"] == figures["requests_total", "other", "431"] == 1
    assert figures["request_duration_seconds_bucket", "+Inf", ACTIONS] == 8
    assert figures["request_duration_seconds_sum", ACTIONS] > 0
    text = client.get("/metrics").data.decode()
    assert match.id not in text
    documented = re.findall(r"^\| `(judgecall_\w+)`", (ROOT / "docs" / "monitoring.md").read_text(), re.M)
    assert sorted(documented) == sorted(re.findall(r"# TYPE (\w+)", text))


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)], ids=["SIGTERM", "Ctrl-C"]
)
def test_a_stop_under_play_answers_what_is_in_hand_and_ends_streams_before_redis(serve, send, number):
    server = serve().ready()
    client = server.client
    slow, busy, redis = client.begin(), client.begin(best_of=5), server.redis_pid
    decision = slow.decision()
    body = json.dumps(slow.answer(decision)).encode()
    head = (
        f"POST {slow.path}/actions HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n"
        f"Authorization: Bearer {slow.tokens[decision['seat']]}\r\n\r\n"
    )
    with ExitStack() as stack:
        moving, asking = (
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in range(2)
        )
        moving.sendall(head.encode() + body[:-1])
        stream = stack.enter_context(
            client.open("GET", f"{slow.path}/events", slow.tokens["p1"], Accept="text/event-stream")
        )
        playing = stack.enter_context(ThreadPoolExecutor(1)).submit(busy.play)
        eventually(lambda: len(busy.receipts) > 5)
        send(server.process.pid, number)
        assert stream.read().count(b"\ndata: ") == 3  # It raises if the last chunk is missing.
        asking.sendall(b"GET /readyz HTTP/1.1\r\nHost: x\r\n\r\n")
        (unready := HTTPResponse(asking)).begin()
        assert (unready.status, json.load(unready)["code"]) == (503, "stopping")
        time.sleep(0.3)  # Redis heeds a signal at its next tick, a tenth of a second later.
        moving.sendall(body[-1:])
        (moved := HTTPResponse(moving)).begin()
        assert (moved.status, moved.headers["Connection"]) == (200, "close")
        assert json.load(moved)["receipt"]["seq"] == 4
        assert isinstance(playing.exception(), ConnectionError | None)
    assert server.process.wait(60) == 0
    assert redis not in server.members() and not server.members()
    assert "ERROR" not in server.output and "WARNING" not in server.output
