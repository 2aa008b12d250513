"""Calls, replaced tokens, revoked judges and the evidence record."""

from itertools import islice

from domain.match.terms import MOST_ASKED
from server.store.evidence import MOST_KEPT
from tests.server.hosting import eventually

DEAD = (401, "bad_token")


def test_a_call_pauses_an_events_match_and_its_message_is_for_the_caller_and_the_judges(client, event):
    match, judge = client.begin(event={"name": event}, clock={"seconds": 900}), client.judge()
    view = match.post("p2", "calls", {"message": "I hold two Secrets."}).ok["view"]
    assert (view["status"], view["clocks"]["running"], view["clocks"]["deadline"]) == ("paused", None, None)
    told = [match.view(who)["calls"][0]["message"] for who in ("p2", judge, "p1", "spectator")]
    assert told == ["I hold two Secrets."] * 2 + [None] * 2
    assert match.post("p2", "calls").problem == (409, "already_called")
    assert match.post("p1", "calls/withdraw").problem == (409, "no_call")
    assert match.post("p2", "calls/withdraw").ok["view"]["status"] == "playing"
    assert client.begin().post("p1", "calls").ok["view"]["status"] == "playing"


def test_calls_and_offers_are_capped_for_each_seat(client):
    match = client.begin()
    for n in range(MOST_ASKED):
        for route, body in (
            ("calls", {}),
            ("calls/withdraw", {}),
            ("draw", {"scope": ("match", "game")[n % 2]}),
        ):
            assert match.post("p1", route, body).status == 200
    assert [match.post("p1", route).problem for route in ("calls", "draw")] == [(422, "too_many")] * 2
    assert [match.post("p2", route).status for route in ("calls", "draw")] == [200] * 2
    assert match.post("p1", "draw").ok["view"]["status"] == "finished"


def test_a_replaced_token_dies_on_every_worker_with_its_stream_and_its_retries(client, twin):
    match, judge = client.begin(), client.judge()
    other, old = match.through(twin), match.tokens["p1"]
    ruling = {"kind": "new_token", "reason": "Lost.", "seat": "p1"}
    assert other.post(old, "draw", key="mine").status == 200
    with other.stream(old, "?after=4") as stream:
        new = match.post(judge, "rulings", ruling, key="first").ok["token"]
        assert list(stream) == []
    for worker in (other, match):
        assert worker.post(old, "draw", key="mine").problem == worker.post(old, "concede").problem == DEAD
        assert (worker.view(new)["you"], worker.view("p2")["status"]) == ("p1", "playing")
    newer = other.post(judge, "rulings", ruling, key="second").ok["token"]
    assert match.post(newer, "calls").status == 200  # On the worker that has not heard of it.
    assert match.get(new).problem == DEAD
    assert match.post(judge, "rulings", ruling, key="first").ok["token"] == new != newer
    assert not [token for token in (new, newer) if token.encode() in match.get("p2", "/events").data]


def test_a_revoked_judges_streams_end_on_every_worker_and_their_rulings_stand(client, twin, event):
    match = client.begin()
    judge = client.post("/v1/officials", client.admin, {"name": event}).ok
    listed = {"id": judge["id"], "name": event, "revoked": False}
    assert listed in client.get("/v1/officials", client.admin).ok["officials"]
    match.rule(judge["token"], "warning", seat="p1")
    with (
        match.through(twin).stream(judge["token"]) as events,
        twin.stream("/v1/matches?event=none", judge["token"]) as floor,
    ):
        assert len(list(islice(events, 4))) == 4
        for _ in range(2):
            assert client.post(f"/v1/officials/{judge['id']}/revoke", client.admin).ok["revoked"]
        assert list(events) == list(floor) == []
    assert {**listed, "revoked": True} in twin.get("/v1/officials", client.admin).ok["officials"]
    assert match.view()["penalties"][0]["judge"] == event
    for id in (match.id, "%7B*"):
        assert client.post(f"/v1/officials/{id}/revoke", client.admin).problem == (404, "no_such_official")


def test_a_ruling_may_send_null_for_the_details_that_it_does_not_use(client):
    match, judge = client.begin(), client.judge()
    assert match.rule(judge, "warning", seat="p1", winner=None, value=None, to=None)["penalties"]
    for kind, details in (("warning", {"seat": None}), ("rewind", {"to": 3}), ("note", {"seconds": 5})):
        reply = match.post(judge, "rulings", {"kind": kind, "reason": "So.", **details})
        assert reply.problem == (400, "malformed")


def test_the_preview_names_cards_only_after_a_look_and_changes_nothing(client):
    match, judge = client.begin(best_of=3).play(14), client.judge()
    blind = match.get(judge, "/rewind?to=3").ok
    assert blind["undone"] == list(range(4, 18)) and match.view()["version"] == 17
    match.rule(judge, "look")
    named = match.get(judge, "/rewind?to=3").ok["seen"]["p1"]
    assert named and all(sight.pop("name") for sight in named) and named == blind["seen"]["p1"]
    assert match.get(judge, "/rewind?to=2").problem == (422, "no_decision")
    assert match.get(judge, "/rewind?to=99").problem == (404, "no_such_event")


def test_the_evidence_has_what_did_not_count_and_who_was_there_but_no_card(client):
    match, judge = client.create(), client.judge()
    assert match.post("p1", "join", {"name": "Ann", "deck": "3 Secret Tech"}).status == 422
    with match.stream("p2") as stream, match.stream("spectator"):
        next(stream)
        match.post("p2", "actions", {"decision": "d9", "choose": ["o2"]})
        match.post("p2", "actions", b"{")

    def entries():
        return match.get(judge, "/evidence").ok["entries"]

    eventually(lambda: len(entries()) == 5, 10)  # Sooner than any heartbeat would find out.
    found = entries()
    times = [entry.pop("time") for entry in found]
    refused = {"seat": "p2", "kind": "refused", "route": "actions"}
    assert times == sorted(times) and found == [
        {"seat": "p1", "kind": "refused", "route": "join", "status": 422, "code": "illegal_deck"},
        {"seat": "p2", "kind": "connected"},
        {**refused, "status": 409, "code": "match_waiting", "decision": "d9"},
        {**refused, "status": 400, "code": "malformed"},
        {"seat": "p2", "kind": "disconnected"},
    ]
    assert match.rule(judge, "look")["version"] == 2
    assert entries()[2]["choose"] == ["o2"]


def test_nobody_can_push_anothers_evidence_out(client, service):
    match, judge = client.create(), client.judge()
    match.post("p1", "calls/withdraw")
    match.rule(judge, "new_token", seat="p1")
    for n in range(MOST_KEPT + 1):
        service.matches.evidence.note(match.id, "p1", "refused", code="bad_token", status=n)
    assert match.post("p1", "concede").problem == DEAD
    entries = match.get(judge, "/evidence").ok["entries"]
    assert len(entries) == MOST_KEPT + 1
    assert [entries[0]["code"], entries[1]["status"]] == ["no_call", 2]
    assert "concede" in [entry.get("route") for entry in entries]


def test_a_stream_that_keeps_reconnecting_pushes_no_refused_move_out(client, service):
    match = client.create()
    match.post("p1", "calls/withdraw")
    for _ in range(MOST_KEPT + 1):
        service.matches.evidence.note(match.id, "p1", "connected")
    kinds = [entry["kind"] for entry in match.get(client.judge(), "/evidence").ok["entries"]]
    assert (kinds.count("refused"), kinds.count("connected")) == (1, MOST_KEPT)
