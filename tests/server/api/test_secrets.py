"""No route gives a viewer a card that they never saw."""

import json
from urllib.parse import quote

import pytest

from domain.games import GAMES
from domain.table.facts import read_facts
from domain.table.seats import READER
from replay.matchfile import read
from server.redis.client import RedisClient
from server.store.matches import Matches


def stored_bodies(store, match):
    return [event.record.body() for event in Matches(RedisClient(store.url)).events.get(match.id)]


def unseen(bodies, viewer):
    """Worked out from the stored facts, not by the code that hides cards."""
    printed = {name: face for body in bodies for name, face in body.get("cards", {}).items()}
    seen = set()
    for fact in (fact for body in bodies for fact in read_facts(body["then"].get("facts", ()))):
        if fact.kind == "move" and fact.readers & READER[viewer]:
            seen.add(fact.name)
        elif fact.kind == "show" and fact.readers & READER[viewer]:
            seen.update(card.name for card in fact.cards)
    # A card that was seen may name another in its text, or have another's name within its own.
    told = json.dumps([(name, printed[name]) for name in seen if name], ensure_ascii=False)
    return {name for name in printed if name not in told}


def all_that_is_served(match, who):
    version = match.view()["version"]
    events = match.get(who, "/events").ok["events"]
    rests = [
        "",
        "/cards",
        "/evidence",
        "/rewind?to=3",
        f"/diff?from=1&to={version}",
        *(f"?at={n}" for n in range(1, version + 1)),
    ]
    rests += [
        f"/why?event={event['seq']}&fact={event['facts'][-1]['n']}" for event in events if event["facts"]
    ]
    rests += [f"/history?card=c{handle}" for handle in range(1, 200, 13)]
    replies = [events, *(match.get(who, rest).json for rest in rests)]
    replies += [match.client.get("/v1/matches?limit=1", match.tokens.get(who, who)).json]
    replies += [match.post(who, "actions", {"decision": f"d{version}", "choose": ["o999"]}).json]
    with match.stream(who) as stream:
        replies += [next(stream) for _ in range(version)]
    file = read(match.get(who, "/export").data)
    return json.dumps(replies, ensure_ascii=False).encode() + b"".join(r.packed_body for r in file.records)


@pytest.mark.parametrize("game", GAMES)
def test_no_route_names_a_card_that_the_viewer_never_saw(game, client, store):
    entropy = "the entropy of p2"
    decks = [{"starter_deck": name, "entropy": entropy} for name in client.starter_decks(game)[:2]]
    match, judge = client.begin(game, decks, options={"disclose": "by_judge"}).play(24), client.judge()
    match.post("p1", "concede")
    bodies = stored_bodies(store, match)
    for who, viewer in (("p1", "p1"), ("p2", "p2"), ("spectator", "public"), (judge, "public")):
        hidden, served = unseen(bodies, viewer), all_that_is_served(match, who)
        assert hidden
        secrets = [*(name.encode() for name in hidden), bodies[0]["seed"], entropy.encode()]
        assert not [secret for secret in secrets if secret in served]
        nonesuch = match.get(who, "/history?card=Nonesuch").json
        assert match.get(who, f"/history?card={quote(min(hidden))}").json == nonesuch
    # The same search does find them where they may be.
    match.post(judge, "rulings", {"kind": "look", "reason": "Deck check."})
    served = all_that_is_served(match, judge)
    assert all(secret in served for secret in secrets)
