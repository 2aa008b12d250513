"""Whatever is killed, no acknowledged move is lost, and play goes on."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import islice

import pytest

from tests.server.hosting import eventually
from tests.server.playthrough import audit


def test_kill_9_of_the_server_and_redis_in_mid_play_loses_no_acknowledged_move(serve, tmp_path):
    server = serve("--workers", "2").ready()
    created = server.client.post("/v1/matches", server.client.admin, {"game": "kaijudo"}, key="m").ok
    match = server.client.begin(best_of=5)
    decision = match.decision()
    sent = (decision["seat"], "actions", match.answer(decision))
    first = match.post(*sent, key="first").ok["receipt"]
    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(match.play)
        eventually(lambda: len(match.receipts) > 20)
        server.kill()
        assert isinstance(playing.exception(), OSError | HTTPException)
    client = serve(port=server.port).ready().client
    hashes = [event["hash"] for event in match.get("p1", "/events").ok["events"]]
    assert all(hashes[receipt["seq"] - 1] == receipt["head"] for receipt in match.receipts)
    assert match.post(*sent, key="first").ok["receipt"] == first
    assert client.post("/v1/matches", client.admin, {"game": "kaijudo"}, key="m").ok == created
    match.play(10).post("p1", "concede")
    audit(match, tmp_path)


def test_a_restart_after_kill_9_of_the_server_alone_replaces_its_orphans(serve):
    server = serve("--workers", "2").ready()
    match = server.client.begin().play(5)
    orphan = server.redis_pid
    server.process.kill()
    again = serve(port=server.port).ready()
    assert again.redis_pid != orphan
    eventually(lambda: not server.members())
    assert match.play(5).view()["version"] == 13
    assert again.interrupt() == 0
    assert not again.members()


def test_a_killed_embedded_redis_and_a_killed_worker_come_back_by_themselves(serve):
    server = serve().ready()
    match = server.client.begin().play(2)
    with match.stream("p1", "?after=5") as stream:
        os.kill(server.redis_pid, signal.SIGKILL)
        eventually(lambda: "started again" in server.output and match.get("p1").status == 200)
        match.play(2)
        assert [event["seq"] for event in islice(stream, 2)] == [6, 7]
    [worker] = server.members() - {server.process.pid, server.redis_pid}
    os.kill(worker, signal.SIGKILL)
    eventually(lambda: worker not in server.members())
    assert match.play(2).view()["version"] == 9
    assert server.interrupt() == 0
    assert not server.members()


@pytest.fixture
def hosted(frail):
    redis, client = frail
    return redis, client.begin().play(3)


def test_with_redis_down_the_reply_is_503_and_the_refused_move_never_happened(hosted):
    redis, match = hosted
    decision, before = match.decision(), match.view("p1")
    sent = (decision["seat"], "actions", match.answer(decision))
    redis.kill()
    client = match.client
    for reply in (
        match.post(*sent, key="k"),
        match.get("p1"),
        match.get("p1", "/events", Accept="text/event-stream"),
        client.post("/v1/matches", client.admin, {"game": "kaijudo"}),
    ):
        assert (reply.problem, reply.headers["Retry-After"]) == ((503, "store_unavailable"), "1")
    redis.start()
    assert match.view("p1") == before
    assert match.post(*sent, key="k").ok["receipt"]["seq"] == 7


def test_a_full_redis_refuses_a_move_and_keeps_the_match(hosted):
    redis, match = hosted
    before = match.view("p1")
    redis.client.config_set("maxmemory", 1)
    assert match.post("p1", "concede").problem == (503, "store_unavailable")
    assert match.view("p1") == before
    redis.client.config_set("maxmemory", 0)
    assert match.play(1).view()["version"] == 7
