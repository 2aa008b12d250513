"""The pages in Chromium, against a real server. One module, so that its tests share one browser."""

import json
import secrets
import time

import pytest
from playwright.sync_api import expect

from domain.games import GAMES, ruleset
from domain.match.match import Match, Stamp
from domain.table.face import Face
from tests.replay.samples import pool, run, save
from tests.server.client import SEATS, Hosted
from tests.server.hosting import ADMIN, eventually
from tests.server.pages.browsing import PHONE, SCRIPT, link
from tests.server.pages.staging import against_bot, moves, play_until
from tests.server.playthrough import judgecall

expect.set_options(timeout=60_000)
ANSWERS = ".prompt > .answers button"


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end_by_clicking_and_its_downloads_verify(
    game, server, client, visit, tmp_path
):
    match = against_bot(client, game)
    player = visit().sit(server, match, "p1")
    player.press("Join the match")
    player.press("More")
    player.sees("Speed can give that away")
    player.page.get_by_label("Pass for me").check()
    player.press("Close")
    while player.click_something():
        pass
    assert {"own", "plain"} <= set(player.clicked)
    player.sees(match.view()["result"]["reason"].split("p1")[0].split("p2")[0], ".question")
    file, receipts = (
        player.download(f"Download {what}", tmp_path) for what in ("the match file", "your receipts")
    )
    joined, *acted = map(json.loads, receipts.read_text().splitlines())
    assert len(joined["entropy"]) == 64 and [receipt["seq"] for receipt in acted] == moves(match, "p1")
    [report] = judgecall("verify", file, "--key", client.get("/v1/key").ok["key"], "--receipts", receipts)
    assert (report["verdict"], report["signing"]["p1"]["all_signed"]) == ("intact", True)
    player.sees("the server kept its shuffle seed")


def test_by_keyboard_a_card_is_picked_up_put_down_and_aimed(server, client, visit):
    match, decision, option = play_until(client, "kaijudo", lambda option: option.get("target") in SEATS)
    page = visit().sit(server, match, decision["seat"]).page
    expect(page.locator(".prompt")).to_have_attribute("data-decision", decision["id"])

    def choose(key):
        for _ in range(60):
            if page.evaluate("document.activeElement.dataset.key ?? ''").endswith(key):
                return page.keyboard.press("Enter")
            page.keyboard.press("ArrowRight")
        raise AssertionError(f"the arrow keys never reach {key}")

    cards = {each["card"] for each in decision["options"] if "card" in each}
    choose(option["card"])
    page.keyboard.press("Escape")
    assert page.locator("[data-light=able]").count() == (len(cards) if len(cards) > 1 else 0)
    choose(option["card"])
    targets = {each.get("target") for each in decision["options"] if each.get("card") == option["card"]}
    lit = page.locator("[data-light=aim]").evaluate_all("(all) => all.map((each) => each.dataset.key)")
    assert set(lit) == targets - {None}
    choose(option["target"])
    choose(f":held:{option['id']}")
    expect(page.locator(f".stage [data-key={option['card']}]")).not_to_have_attribute("data-light", "chosen")
    assert next(e for e in match.events(decision["seat"]) if e.get("answered") == decision["id"])[
        "chose"
    ] == [option]


def test_on_a_phone_the_reachable_slots_are_lit_and_a_piece_that_moves_is_turned(server, client, visit):
    match, decision, option = play_until(client, "zeitgeist", lambda option: option["kind"] == "move")
    step = match.get(decision["seat"], f"/next-step?decision={decision['id']}&option={option['id']}")
    slots = [each["slot"] for each in step.ok["decision"]["options"]]
    player = visit(PHONE).sit(server, match, decision["seat"]).is_asked(decision)
    player.tap(option["card"])
    lit = player.page.locator(".board .cover[data-light=aim]")
    expect(lit).to_have_count(len(slots))
    assert not player.overflows()
    player.tap(f"slot::{slots[-1]}")
    player.press(f"{option['label']} → {slots[-1]}")
    piece = player.page.locator(f".slot:has(.where:text-is('{slots[-1]}')) [data-key={option['card']}]")
    expect(piece.locator(".plate")).to_have_css("rotate", "45deg")


def test_a_double_click_a_lost_reply_a_reload_and_a_crash_neither_lose_nor_double(serve, visit, tmp_path):
    first = serve().ready()
    match = first.client.begin("time-is-key")
    seat = match.decision()["seat"]
    player = visit().sit(first, match, seat)
    page = player.page

    def until_my_move():
        while (decision := match.decision())["seat"] != seat or all("card" in o for o in decision["options"]):
            match.play(1)
        expect(page.locator(".prompt[aria-busy=false]")).to_have_attribute("data-decision", decision["id"])
        return page.locator(f"{ANSWERS}:not(.primary)").last, decision["id"]

    def taken(decision):
        eventually(lambda: page.wait_for_timeout(20) or match.decision()["id"] != decision)
        expect(page.locator(".prompt[aria-busy=false]")).not_to_have_attribute("data-decision", decision)

    button, decision = until_my_move()
    button.click()
    taken(decision)
    # The second click of a slow double click, which lands on the next decision's button.
    button, decision = until_my_move()
    button.dispatch_event("click", {"detail": 2})
    page.route("**/actions", lambda route: (route.fetch(), route.abort()))
    button.dblclick()
    player.sees("Offline")
    assert match.decision()["id"] != decision
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    player.sit(first, match, seat)
    button, decision = until_my_move()
    first.kill()
    button.click()
    player.sees("Offline")
    serve(port=first.port).ready()
    taken(decision)
    expect(page.locator(".offline")).to_have_text("")
    player.press("More")
    kept = [json.loads(line)["seq"] for line in player.download("Download your receipts", tmp_path).open()]
    by_the_test = [receipt["seq"] for receipt in match.receipts]
    assert len(kept) == 3 and kept == [seq for seq in moves(match, seat) if seq not in by_the_test]
    # The browser itself reports each connection that fails.
    player.complaints = [each for each in player.complaints if "net::ERR_" not in each]


def test_two_clicks_lead_to_a_game_and_a_deck_of_ones_own_shows_its_problems(server, client, visit, tmp_path):
    player = visit().open(f"{server.address}/#admin={ADMIN}")
    page = player.page
    player.sees("Run an event")
    assert ADMIN not in page.url
    player.press("Play the bot", "[aria-label=Kaijudo]")
    page.get_by_label("Paste a list").fill("# Mine\n3 Reef Sentri")
    expect(page.locator(".report li").first).to_contain_text(
        'Line 2 3 Reef SentriNo card named "Reef Sentri"'
    )
    player.press("Join the match")
    player.sees("Mend the deck's problems")
    listed = (ruleset("kaijudo").folder / "starter/decks" / f"{client.starter_decks()[1]}.txt").read_text()
    dropped = page.evaluate_handle(
        "(bytes) => { const held = new DataTransfer();"
        " held.items.add(new File([new Uint8Array(bytes)], 'mine.txt')); return held; }",
        list(listed.encode("utf-16")),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    player.sees("This deck of 40 cards is legal.")
    expect(page.get_by_label("Paste a list")).to_have_value(listed)
    player.press("Join the match")
    player.sees("Bot (", ".seat")
    player.press("Concede")
    player.press("Concede", "dialog")
    player.sees("wins", ".question")


def test_markup_in_a_name_a_card_and_a_reason_stays_text_served_and_offline(
    server, client, service, visit, tmp_path
):
    # The card compiler would refuse such a text, but a match file from a stranger may hold any.
    deck = next(iter(pool("kaijudo").starter_decks.values()))
    deck = {Face(f"{f.name}<b>", f.type, f.stats, (*f.text, SCRIPT), f.abilities): n for f, n in deck.items()}
    made = Match.create(secrets.token_hex(10), "kaijudo", bytes(32), Stamp(1))
    for seat in SEATS:
        made.join(seat, SCRIPT, deck, "", Stamp(1))
    made.act(*made.bot_choice(1), Stamp(1))
    service.matches.add_unlisted(made)
    match, judge = Hosted(client, made.id, {}), client.judge("<i>Jo")
    match.rule(judge, "look", reason=f"<!--{SCRIPT} p1")
    file, out = save(tmp_path, match.get(judge, "/export").data), tmp_path / "a.html"
    assert run("replay", file, "--html", out, "--at", 4).exit_code == 0
    visitor = visit()
    served = [
        link(server, page, match=match.id, token=judge, at=4, **{"as": "judge"})
        for page in ("play", "desk", "replay")
    ]
    for address in (*served, out.as_uri()):
        visitor.requested.clear()
        page = visitor.open(address).page
        expect(page.locator(".player").first).to_contain_text(SCRIPT)
        expect(page.locator(".stage .card .text > span:last-child").first).to_have_text(SCRIPT)
        expect(page.locator(".log")).to_contain_text(f"Judge <i>Jo rules: look. Reason: <!--{SCRIPT} p1")
        assert page.locator("body script, img, .name b, .log .head span i").count() == 0
    assert visitor.requested == [out.as_uri()] and visitor.complaints == []
    page.locator("[aria-current] .line").last.click()
    visitor.sees("By the rule", ".why")
    page.get_by_label("Viewpoint").select_option("public")
    expect(page.locator(".stage .card .text")).to_have_count(0)
    page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in visitor.complaints.pop()


def test_axe_finds_nothing_serious_and_nothing_is_wider_than_a_phone(axe, server, client, visit, tmp_path):
    """For what the tests of crowded pages do not show it."""
    visitor, token = visit(), client.judge()
    page = visitor.page

    def check(ready, narrow=True):
        page.locator(ready).first.wait_for()
        assert visitor.serious_faults() == [], page.url
        if narrow:
            wide = page.viewport_size
            page.set_viewport_size(PHONE)
            assert not visitor.overflows(), page.url
            page.set_viewport_size(wide)

    visitor.open(server.address)
    check("form")
    visitor.open(f"{server.address}/#admin={ADMIN}")
    visitor.press("Links for two players", "[aria-label=Zumbi]")
    check("dialog", narrow=False)
    visitor.open(page.get_by_role("textbox", name="Player 1").input_value())
    check(".decks")
    match = client.begin("time-is-key", clock={"seconds": 3_000}).play(12)
    match.post("p1", "calls")
    match.rule(token, "rewind", to=5, order="keep")
    visitor.open(link(server, "desk", token=token, match=match.id))
    check(".stage .card")
    visitor.open(link(server, "replay", match=match.id, at=8))
    page.locator("[aria-current] .line").last.click()
    check(".why h3")
    visitor.open(f"{server.address}/reference")
    page.locator("#shape-View").wait_for()
    paths = client.get("/v1/openapi.json").ok["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    assert page.locator("h2 code").all_inner_texts() == routes
    # Its sections are all drawn by two functions, and axe would take long over all of them.
    page.evaluate(
        "document.querySelectorAll('[id]:not(#rule, #floor, #shape-View)').forEach((e) => e.remove())"
    )
    check("#rule")


def test_a_page_that_meets_a_limit_waits_as_long_as_it_is_told_and_goes_on(server, client, visit):
    match, player, asked = client.begin(), visit(), {"view": [], "stream": []}

    def refuse_the_first(route):
        times = asked["stream" if "event-stream" in route.request.headers.get("accept", "") else "view"]
        times.append(time.monotonic())
        if len(times) > 1:
            return route.continue_()
        return route.fulfill(status=429, headers={"Retry-After": "1"}, json={"code": "rate_limited"})

    player.page.route(lambda url: match.path in url, refuse_the_first)
    player.sit(server, match, "p1")
    eventually(lambda: player.page.wait_for_timeout(20) or len(asked["stream"]) > 1)
    assert [times[1] - times[0] >= 1 for times in asked.values()] == [True, True]
    match.post("p2", "concede")
    player.page.locator(".prompt[data-status=finished]").wait_for()
    player.complaints[:] = [said for said in player.complaints if "status of 429" not in said]
