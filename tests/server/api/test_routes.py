"""What each route does for those who use it rightly."""

import re
from itertools import islice

import msgpack
import pytest

from domain.games import GAMES, ruleset
from domain.match.proof import receipt_signed_by
from tests.server.conftest import ORIGIN
from tests.server.playthrough import MANUAL, audit

MSGPACK = "application/msgpack"


def starter_list(client):
    return (ruleset("kaijudo").folder / "starter/decks" / f"{client.starter_decks()[0]}.txt").read_text()


def hands(view):
    return {zone["owner"]: zone["cards"] for zone in view["table"]["zones"] if zone["name"] == "hand"}


def test_each_game_is_listed_with_decks_and_with_options_that_a_match_takes(client):
    games = client.get("/v1/games").ok["games"]
    assert [game["id"] for game in games] == list(GAMES)
    for game in games:
        defaults = {name: option["default"] for name, option in game["options"].items()}
        chosen = {**defaults, "max_turns": 9}
        view = client.create(game["id"], options=chosen, best_of=3).view()
        assert game["starter_decks"]
        assert (view["options"], view["best_of"], view["status"]) == (chosen, 3, "waiting")


def test_a_receipt_is_signed_by_the_published_key_and_names_the_commitment(client):
    match = client.begin()
    key = client.get("/v1/key").ok["key"]
    assert all(receipt_signed_by(key, receipt) for receipt in match.receipts)
    assert match.receipts[0]["commitment"] == match.get("p1", "?at=1").ok["commitment"]


def test_a_typed_list_is_the_same_deck_as_the_starter_of_that_name(client):
    typed = "\ufeff" + starter_list(client).upper().replace("\n", "\r\n")
    match = client.begin(decks=[{"deck": typed}, {"starter_deck": client.starter_decks()[0].upper()}])
    judge = client.judge()
    match.post(judge, "rulings", {"kind": "look", "reason": "Deck check."})
    cards = match.get(judge, "/cards").ok["cards"]
    assert cards["p1"] == cards["p2"] != {}


def test_an_illegal_list_is_refused_with_every_problem_and_the_seat_stays_free(client):
    match = client.create()
    known = next(line for line in starter_list(client).splitlines() if line[:1].isdigit()).split(" ", 1)[1]
    reply = match.post("p1", "join", {"name": "Ann", "deck": f"9 {known}\n2 Nonesuch Wyrm"}, key="k")
    assert reply.problem == (422, "illegal_deck")
    problems = reply.json["problems"]
    assert any("Nonesuch Wyrm" in each and "line 2" in each for each in problems)
    assert any(known in each for each in problems)
    assert match.post("p1", "join", {"name": "Ann", "deck": starter_list(client)}, key="k").status == 200


def test_msgpack_says_what_json_does_and_a_retry_may_switch_between_them(client):
    match = client.begin()
    decision = match.decision()
    seat, body = decision["seat"], match.answer(decision)
    packed = match.post(seat, "actions", msgpack.packb(body), key="k", Content_Type=MSGPACK, Accept=MSGPACK)
    assert packed.headers["Content-Type"] == MSGPACK
    assert msgpack.unpackb(packed.data) == match.post(seat, "actions", body, key="k").ok
    for rest in ("", "/events", "/cards", "/diff?from=1&to=4"):
        assert msgpack.unpackb(match.get(seat, rest, Accept=MSGPACK).data) == match.get(seat, rest).ok
    assert match.get(seat, Accept=f"{MSGPACK};q=0.1, application/json").ok == match.view(seat)


@pytest.mark.parametrize(
    "content_type", ["application/x-www-form-urlencoded", "application/json; charset=utf-8"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_curl_and_powershell_send_it(client, content_type, encoding):
    body = '{"game": "kaijudo"}'.encode(encoding)
    assert client.post("/v1/matches", client.admin, body, Content_Type=content_type).status == 201


def test_conceding_needs_no_body(client):
    assert client.begin().post("p1", "concede").ok["view"]["result"]["winner"] == "p2"


def test_a_game_can_be_conceded_or_drawn_while_its_match_goes_on(client):
    match = client.begin(best_of=3)
    view = match.post("p1", "concede", {"scope": "game"}).ok["view"]
    assert (view["status"], view["score"]) == ("playing", {"p1": 0, "p2": 1})
    match.play(1)
    assert match.post("p1", "draw", {"scope": "game"}).ok["view"]["draw_offer"] == {
        "by": "p1",
        "scope": "game",
    }
    assert match.post("p2", "draw", {"scope": "game"}).ok["view"]["status"] == "playing"
    match.post("p2", "draw")
    assert match.post("p1", "draw").ok["view"]["result"]["winner"] is None


def test_a_look_opens_the_hands_to_that_judge_alone_and_the_players_see_it(client, tmp_path):
    match, judge = client.begin(options={"disclose": "by_judge"}), client.judge("Zoë")
    assert hands(match.rule(judge, "note")) == {"p1": [], "p2": []}
    assert hands(match.rule(judge, "look"))["p2"] == hands(match.view("p2"))["p2"] != []
    assert hands(match.view(client.judge("Another"))) == {"p1": [], "p2": []}
    decision = match.decision()
    match.rule(judge, "pause")
    assert match.post(decision["seat"], "actions", match.answer(decision)).problem == (409, "match_paused")
    match.rule(judge, "resume")
    match.play(1)
    assert match.rule(judge, "award", winner="p2")["result"]["winner"] == "p2"
    audit(match, tmp_path, verdict="partial", program=None)
    match.rule(judge, "disclose")
    audit(match, tmp_path, program=None)
    seen = [event for event in match.get("p1", "/events").ok["events"] if event["kind"] == "ruled"]
    kinds = ("note", "look", "pause", "resume", "award", "disclose")
    assert [(e["ruling"], e["name"], e["reason"]) for e in seen] == [(k, "Zoë", f"Why {k}.") for k in kinds]


def test_a_judge_can_award_a_draw(client):
    ruling = {"kind": "award", "reason": "Time.", "winner": None}
    view = client.begin().post(client.judge(), "rulings", ruling).ok["view"]
    assert (view["status"], view["result"]["winner"]) == ("finished", None)


def test_pages_of_events_add_up_to_the_whole(client):
    match = client.begin(best_of=3).play(20)
    whole, paged, more = match.get("p1", "/events").ok, [], True
    while more:
        page = match.get("p1", f"/events?after={len(paged)}&limit=5").ok
        assert len(page["events"]) <= 5
        paged, more = paged + page["events"], page["more"]
    assert paged == whole["events"]
    assert [event["seq"] for event in paged] == list(range(1, 24))
    assert match.get("p1", "/events?after=99").ok == {"events": [], "version": 23, "more": False}


def test_a_stream_follows_play_on_any_worker_resumes_and_ends_with_the_match(client, twin):
    match = client.begin()
    with match.stream("p1") as stream:
        got = list(islice(stream, 3))
        for hosted in (match, match.through(twin)) * 4:
            hosted.play(1)
            got.append(next(stream))
    match.play(5)
    with match.through(twin).stream("p1", "?after=1", Last_Event_ID=str(got[-1]["seq"])) as stream:
        got += islice(stream, 5)
        match.post("p2", "concede")
        got += stream
    assert got == match.get("p1", "/events").ok["events"]
    assert got[-1]["kind"] == "conceded"


def test_many_streams_share_one_subscription_and_unread_ones_hold_nobody_up(client, store, twin):
    match = client.begin()
    with match.stream("p1") as one, match.stream("p2") as two, match.stream("spectator") as three:
        match.play()
        last = match.view()["version"]
        assert [len(list(stream)) for stream in (one, two, three)] == [last] * 3
    assert 1 <= len(store.client.client_list("pubsub")) <= 2  # This server's, and perhaps its twin's.


def test_a_name_cannot_break_a_stream_or_the_log(client, server):
    name = "Al\n\ndata: x\u2028\x1b[31m"
    match = client.create()
    match.post("p1", "join", {"name": name, "starter_deck": client.starter_decks()[0]})
    with match.stream("spectator", "?after=1") as stream:
        assert next(stream)["name"] == name
    client.judge(name)
    assert r"appointed, Al\n\ndata: x\u2028\x1b[31m" in server.output


def test_the_log_tells_of_a_match_and_holds_no_secret(client, server):
    match, judge = client.begin().play(6), client.judge()
    match.post(judge, "rulings", {"kind": "award", "reason": "Late.", "winner": "p1"})
    client.get(f"/v1/{match.tokens['p1']}?token={judge}")
    client.get(f"/ {judge}".replace(" ", "%20"), **{f"Bad {judge}": "header"})
    lines = [line.split("] ")[1] for line in server.output.splitlines() if match.id in line]
    assert [line.split(": ", 1)[1].split()[-1] for line in lines[:4]] == [
        "kaijudo",
        "joined",
        "joined",
        "award",
    ]
    assert "p1 wins" in lines[4] and len(lines) == 5
    secrets = [*match.tokens.values(), judge, (server.data / "signing-key").read_text().strip()]
    assert not [secret for secret in secrets if secret in server.output]


def test_why_history_and_diff_explain_a_card_that_moved(client):
    match = client.begin(best_of=3).play(30)
    events = match.get("p1", "/events?after=3").ok["events"]
    event, fact = next((e, f) for e in events for f in e["facts"] if f["kind"] == "move" and f["name"])
    chain = match.get("p1", f"/why?event={event['seq']}&fact={fact['n']}").ok["chain"]
    assert chain[0]["text"] == fact["text"] and chain[0]["because"]
    [card] = match.get("p1", f"/history?card={fact['handle']}&at={event['seq']}").ok["cards"]
    assert card["name"] == fact["name"] and fact["text"] in [each["text"] for each in card["facts"]]
    changed = match.get("p1", f"/diff?from={event['seq'] - 1}&to={event['seq']}").ok["cards"]
    assert fact["name"] in [change["name"] for change in changed]


def test_only_a_named_origin_may_call_from_a_browser(client, twin):
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "idempotency-key"}
    allowed = client.send("OPTIONS", "/v1/matches", Origin=ORIGIN, **asked)
    assert (allowed.status, allowed.headers["Access-Control-Allow-Origin"]) == (200, ORIGIN)
    assert "Idempotency-Key" in allowed.headers["Access-Control-Allow-Headers"]
    assert client.get("/nowhere", Origin=ORIGIN).headers["Access-Control-Allow-Origin"] == ORIGIN
    assert "Access-Control-Allow-Origin" not in client.get("/v1/key", Origin=f"{ORIGIN}.evil").headers
    assert "Access-Control-Allow-Origin" not in twin.get("/v1/key", Origin=ORIGIN).headers


def test_the_manual_lists_every_route(client):
    paths = client.get("/v1/openapi.json").ok["paths"]
    routes = [f"`{method.upper()} {path}`".replace("{id}", "ID") for path in paths for method in paths[path]]
    assert len(routes) > 15
    # The tournaments' page says that it shortens their paths in this way.
    tournaments = MANUAL.with_name("tournament-http.md").read_text().replace(" P/", " T/players/{player}/")
    manual = MANUAL.read_text() + re.sub(r" T(?=[/`])", " /v1/tournaments/ID", tournaments)
    assert not [route for route in routes if route not in manual]


def test_a_zeitgeist_match_pins_the_cheapest_responses_of_the_servers_cards(client):
    [listed] = [game for game in client.get("/v1/games").ok["games"] if game["id"] == "zeitgeist"]
    pinned = client.create("zeitgeist").view()["options"]["cheapest_responses"]
    assert "Trick 1 with a being" in pinned
    assert listed["options"]["cheapest_responses"]["default"] == pinned
