"""A request counts once, however often it is sent, and through whichever worker."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def at_once(*requests):
    start = Barrier(len(requests))

    def send(request):
        start.wait()
        return request()

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(send, requests))


def test_a_retry_gets_the_first_receipt_on_either_worker_after_play_went_on(client, twin):
    match = client.begin()
    other = match.through(twin)
    other.view()
    decision = match.decision()
    seat, body = decision["seat"], match.answer(decision)
    first = match.post(seat, "actions", body, key="once").ok
    assert other.post(seat, "actions", body, key="once").ok == first
    other.play(3)
    again = match.post(seat, "actions", body, key="once").ok
    assert (again["receipt"], again["view"]["version"]) == (first["receipt"], 7)
    assert match.post(seat, "actions", body).problem == (409, "decision_closed")


def test_every_post_can_be_sent_twice(client, twin):
    def twice(path, token, body):
        key = f"{path} {body}"
        one, two = at_once(*(lambda c=c: c.post(path, token, body, key=key).ok for c in (client, twin)))
        assert one == two == client.post(path, token, body, key=key).ok
        return one

    judge = twice("/v1/officials", client.admin, {"name": "Twice"})["token"]
    created = twice("/v1/matches", client.admin, {"game": "kaijudo", "best_of": 5})
    path, tokens = f"/v1/matches/{created['id']}", created["tokens"]
    for seat in ("p1", "p2"):
        twice(f"{path}/join", tokens[seat], {"name": seat, "starter_deck": client.starter_decks()[0]})
    twice(f"{path}/draw", tokens["p1"], {})
    twice(f"{path}/rulings", judge, {"kind": "note", "reason": "Once."})
    assert twice(f"{path}/concede", tokens["p1"], {})["receipt"]["seq"] == 6


def test_a_key_belongs_to_one_request_of_one_caller(client):
    reused = (422, "idempotency_key_reused")
    match = client.begin()
    assert match.post("p1", "draw", {}, key="k").ok["receipt"]["seq"] == 4
    assert match.post("p1", "concede", {}, key="k").problem == reused
    assert match.post("p1", "draw", {"scope": "game"}, key="k").problem == reused
    assert match.post("p2", "draw", {}, key="k").ok["receipt"]["seq"] == 5
    for path, first, second in (
        ("/v1/matches", {"game": "kaijudo"}, {"game": "kaijudo", "best_of": 3}),
        ("/v1/officials", {"name": "Al"}, {"name": "Bo"}),
    ):
        assert client.post(path, client.admin, first, key=match.id).status == 201
        assert client.post(path, client.admin, second, key=match.id).problem == reused


def test_without_a_key_each_request_is_a_new_one(client):
    assert client.create().id != client.create().id
    one, two = (client.post("/v1/officials", client.admin, {"name": "Al"}).ok for _ in range(2))
    assert one["token"] != two["token"]


def test_of_two_answers_at_once_through_two_workers_exactly_one_counts(client, twin):
    match = client.begin(best_of=5)
    workers, raced = (match, match.through(twin)), 0
    while raced < 15 and (decision := match.decision()):
        if len(decision["options"]) < 2 or not decision["min"] <= 1 <= decision["max"]:
            match.play(1)
            continue
        version = workers[1].view()["version"]
        bodies = [{"decision": decision["id"], "choose": [each["id"]]} for each in decision["options"][:2]]
        replies = at_once(
            *(
                lambda w=worker, b=body, seat=decision["seat"]: w.post(seat, "actions", b, key=str(b))
                for worker, body in zip(workers, bodies, strict=True)
            )
        )
        assert sorted(reply.status for reply in replies) == [200, 409]
        won = next(reply.json["receipt"] for reply in replies if reply.status == 200)
        for worker in workers:
            [event] = worker.get(decision["seat"], f"/events?after={version}").ok["events"]
            assert (event["hash"], [each["id"] for each in event["chose"]]) == (won["head"], won["choose"])
        raced += 1
    assert raced >= 5
