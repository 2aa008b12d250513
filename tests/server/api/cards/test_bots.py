"""The server's bot: the decks that it takes, and its hints."""

from domain.games import ruleset
from replay import matchfile

GAME = "time-is-key"


def starter_list(name):
    return (ruleset(GAME).folder / "starter" / "decks" / f"{name}.txt").read_text()


def test_the_bot_plays_a_list_and_hints_lead_through_a_whole_match(client):
    match = client.create(GAME)
    listed = client.get(f"/v1/decks?game={GAME}").ok["decks"][0]["cards"]
    others = client.get(f"/v1/decks?game={GAME}").ok["decks"][1]["cards"]
    given_up = next(iter(listed))
    listed[next(name for name in others if name not in listed)] = listed.pop(given_up)
    deck = "\n".join(f"{copies} {name}" for name, copies in listed.items())
    assert (
        match.post("admin", "bots", {"seat": "p2", "deck": deck, "pace": 0}).ok["name"] == "Bot (custom deck)"
    )
    assert match.get("p1", "/hint").problem[0] == 409
    match.post("p1", "join", {"name": "Ann", "starter_deck": "sand-and-sun"})
    foretold, two_steps = None, 0
    with match.stream("p1") as events:
        for event in events:
            if event["result"]:
                break
            if event["decision"] and event["decision"]["seat"] == "p1":
                hint = match.get("p1", "/hint").ok
                assert (hint["decision"], hint) == (event["decision"]["id"], match.get("p1", "/hint").ok)
                following = hint.pop("next")
                assert foretold in (None, hint)
                foretold, two_steps = following, two_steps + bool(following)
                assert match.post("p1", "actions", hint).ok
    assert two_steps > 0
    assert match.get("p1", "/hint").problem == (409, "match_finished")
    joined = matchfile.read(match.get("p1", "/export").data).records[1].body()
    assert dict(joined["deck"]) == listed


def test_an_illegal_list_leaves_the_seat_free(client):
    match = client.create(GAME)
    refused = match.post("admin", "bots", {"seat": "p2", "deck": "3 No Such Card"})
    assert refused.problem == (422, "illegal_deck")
    assert "No Such Card" in refused.json["problems"][0]
    both = {"seat": "p2", "deck": starter_list("sand-and-sun"), "starter_deck": "sand-and-sun"}
    assert match.post("admin", "bots", both).problem == (400, "malformed")
    assert match.view()["players"]["p2"] is None


def test_a_hint_is_only_for_ones_own_decision_in_practice(client):
    people = client.begin(GAME)
    assert people.get(people.decision()["seat"], "/hint").problem == (409, "not_practice")

    [table] = client.pair("Hints", 1, "Table,Player 1,Player 2\n1,Ann,Bo\n").ok["tables"]
    organised = client.seat(table)
    assert organised.post("admin", "bots", {"seat": "p2", "pace": 10}).ok
    assert organised.post("p1", "join", {"name": "Ann", "starter_deck": client.starter_decks()[0]}).ok
    assert organised.get("p1", "/hint").problem == (409, "not_practice")

    # Between two bots that are paused, each seat has a bot for its opponent, and only one is to decide.
    judge, practice = client.judge(), client.create(GAME)
    for seat in ("p1", "p2"):
        assert practice.post("admin", "bots", {"seat": seat, "pace": 10}).ok
    decider = practice.rule(judge, "pause")["decision"]["seat"]
    assert practice.get(decider, "/hint").ok["choose"]
    assert practice.get("p1" if decider == "p2" else "p2", "/hint").problem == (422, "not_your_decision")
