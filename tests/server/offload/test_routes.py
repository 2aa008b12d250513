"""The routes that can take long hold no lock, share their work, and answer 503 past the limits."""

import gevent
import pytest

from server.offload.processes import Offload
from tests.server.within import asker, begun, concede, kinds, move, service_on

HEAVY = ("/replay", "/export", "/why?event=3&fact=0", "/history?card=none", "/diff?from=3&to=4")


@pytest.fixture
def jobs(monkeypatch):
    """Each job's function. It runs in this process, once other greenlets have had a turn."""
    seen = []

    def run(_, function, *arguments, **how):
        seen.append(function)
        gevent.sleep(0.01)
        return function(*arguments)

    monkeypatch.setattr(Offload, "run", run)
    return seen


@pytest.mark.parametrize("rest", HEAVY)
def test_a_move_is_taken_while_heavy_work_on_its_match_runs(rest, service, monkeypatch):
    move(service.matches, id := begun(service))

    def run(_, function, *arguments, **how):
        move(service.matches, id)
        return function(*arguments)

    monkeypatch.setattr(Offload, "run", run)
    assert asker(service, id)(rest).status_code == (404 if "none" in rest else 200)
    assert kinds(service.matches, id).count("acted") == 2


def test_a_crowd_shares_one_replay_and_a_seat_never_gets_theirs(service, jobs):
    ask = asker(service, id := begun(service))
    crowd = [each.value for each in gevent.joinall([gevent.spawn(ask, "/replay") for _ in range(20)])]
    assert len({reply.data for reply in (*crowd, ask("/replay"))}) == len(jobs) == 1
    assert (crowd[0].json["viewer"], ask("/replay", "p1").json["viewer"]) == ("public", "p1")
    move(service.matches, id)
    assert len(ask("/replay").json["frames"]) == 4


def test_replies_that_are_not_drained_are_bounded(service, jobs, monkeypatch):
    monkeypatch.setattr("server.service.shared_replies.MOST_BYTES", 10)
    ask, undrained = asker(service, begun(service)), service.replies.response("k", lambda: bytes(11), "a/b")
    refused = ask("/export")
    assert (refused.status_code, refused.json["code"], refused.headers["Retry-After"]) == (
        503,
        "overloaded",
        "5",
    )
    undrained.close()
    assert ask("/export").status_code == 200


def test_a_long_deck_list_is_read_in_another_process_with_the_same_result(client):
    match = client.create()
    cards = client.get("/v1/decks?game=kaijudo").ok["decks"][0]["cards"]
    short = "".join(f"{copies} {name}\n" for name, copies in cards.items())
    long = short + "# A remark.\n" * 300
    checks = [match.post("p1", "deck-check", {"deck": deck}).ok | {"text": ""} for deck in (short, long)]
    assert checks[0] == checks[1] and checks[0]["legal"]
    assert match.post("p1", "join", {"name": "Al", "deck": long}).status == 200


def test_a_match_of_many_pages_is_archived_read_and_restored_whole(store, tmp_path, jobs, monkeypatch):
    for limit in ("loading.PAGE", "archive._STAGED_AT_ONCE", "matches._SHORT"):
        monkeypatch.setattr(f"server.store.{limit}", 2)
    service = service_on(store, tmp_path)
    move(service.matches, id := begun(service))
    concede(service.matches, id)
    key = service.matches.recorder.key(id)
    before, expected = store.client.xrange(key), kinds(service.matches, id)
    service.matches.archive(id, service.config.signer)
    other = service_on(store, tmp_path)
    assert kinds(other.matches, id) == expected and len(jobs) == 2
    other.matches.restore(id)
    assert (store.client.xrange(key), store.client.ttl(key)) == (before, -1)
    assert kinds(service_on(store).matches, id) == expected
