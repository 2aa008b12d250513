"""The pages in Chromium, against a real server. One module, so that its tests share one browser."""

import csv
import json
import secrets
import time

import pytest
from playwright.sync_api import expect

from domain.games import GAMES, ruleset
from domain.match.events import RULINGS
from domain.match.match import Match, Stamp
from domain.table.face import Face
from tests.replay.samples import pool, run, save
from tests.server.client import SEATS, Hosted
from tests.server.hosting import ADMIN, eventually
from tests.server.pages.browsing import PHONE, SCRIPT, link
from tests.server.playthrough import judgecall

expect.set_options(timeout=60_000)
ANSWERS = ".prompt > .answers button"


def against_bot(client, game, **more):
    match = client.create(game, **more)
    assert match.post("admin", "bots", {"seat": "p2", "pace": 0}).status == 201
    return match


def moves(match, seat):
    return [event["seq"] for event in match.events() if (event["actor"], event["kind"]) == (seat, "acted")]


def play_until(client, game, wanted):
    """A match whose open decision has such an option, and the option. A deal may never bring one."""
    while True:
        match = client.begin(game)
        while decision := match.decision():
            if option := next(filter(wanted, decision["options"]), None):
                return match, decision, option
            match.play(1)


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
    player.sees("The seed fits the commitment that you saw before joining.")


def test_by_keyboard_a_card_is_picked_up_put_down_and_aimed(server, client, visit):
    match, decision, option = play_until(client, "kaijudo", lambda option: option.get("target") in SEATS)
    page = visit().sit(server, match, decision["seat"]).page
    expect(page.locator(".prompt")).to_have_attribute("data-decision", decision["id"])

    def choose(key):
        for _ in range(60):
            if page.evaluate("document.activeElement.dataset.key") == key:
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
    expect(page.locator(f".stage [data-key={option['card']}]")).not_to_have_attribute("data-light", "chosen")
    assert next(e for e in match.events(decision["seat"]) if e.get("answered") == decision["id"])[
        "chose"
    ] == [option]


def test_on_a_phone_the_reachable_slots_are_lit_and_a_piece_that_moves_is_turned(server, client, visit):
    match, decision, option = play_until(client, "zeitgeist", lambda option: option["kind"] == "move")
    asked = match.post(decision["seat"], "actions", {"decision": decision["id"], "choose": [option["id"]]})
    slots = [each["slot"] for each in asked.ok["view"]["decision"]["options"]]
    player = visit(PHONE).sit(server, match, decision["seat"])
    lit = player.page.locator(".board [data-light=aim]")
    expect(lit).to_have_count(len(slots))
    assert not player.overflows()
    player.page.locator(f'[data-key="slot::{slots[-1]}"]').click()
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


def test_an_organiser_pairs_a_round_and_takes_links_and_results_away(server, client, visit, event, tmp_path):
    organiser = visit().open(f"{server.address}/#admin={ADMIN}")
    page, file = organiser.page, tmp_path / "pairings.csv"
    file.write_bytes("Table;Player 1;Player 2\r\n1;Zoë;=1+1\r\n;Cy;BYE\r\n".encode("cp1252"))
    page.get_by_label("Event", exact=True).fill(event)
    page.get_by_label("Or a file of them").set_input_files(file)
    organiser.sees("pairings.csv will be used")
    page.get_by_label("Round", exact=True).press("Enter")
    organiser.sees("To get a bye: Cy")
    assert client.floor(event=event)["matches"] == []
    organiser.press("Create the round")
    organiser.sees("Byes: Cy")

    def rows(button):
        return list(csv.DictReader(organiser.download(button, tmp_path).open(encoding="utf-8-sig")))

    links = rows("Download seat links")
    assert [row["player"] for row in links] == ["Zoë", "'=1+1", ""]
    match = client.seat(client.get(f"/v1/rounds?event={event}&round=1", ADMIN).ok["tables"][0])
    assert [row["link"] for row in links] == [
        link(server, "play", match=match.id, token=token) for token in list(match.tokens.values())[:3]
    ]
    page.get_by_label("Judge's name").fill(event)
    organiser.press("Appoint")
    judge = page.get_by_role("textbox", name="The judge's link").input_value().partition("token=")[2]
    organiser.press("Close")
    match.rule(judge, "award", winner="p1")
    organiser.sees("Zoë wins")
    assert [row["winner"] for row in rows("Download results")] == ["Zoë", "Cy"]
    organiser.press(f"Revoke {event}")
    organiser.press("Revoke", "dialog")
    expect(page.locator(".judges li", has_text=event)).to_contain_text("Revoked")
    assert match.get(judge).status == 401


def test_a_dispute_is_called_looked_at_rewound_resumed_finished_and_replayed(server, client, visit, event):
    match = client.begin("time-is-key", event={"name": event, "table": 7}, clock={"seconds": 3_000}).play(4)
    players = {seat: visit().sit(server, match, seat) for seat in SEATS}
    judge = visit().open(link(server, "desk", token=client.judge("Priya")))
    desk, fork, before = judge.page, match.view()["version"], match.view("p1")["table"]

    def click_on(answers):
        until = match.view()["version"] + answers
        while (view := match.view())["version"] < until:
            player = players[view["decision"]["seat"]]
            expect(player.page.locator(".prompt")).to_have_attribute("data-decision", view["decision"]["id"])
            player.click_something()
            player.page.locator(".prompt[aria-busy=false]").wait_for()

    click_on(6)
    players["p1"].press("Call a judge")
    players["p1"].page.get_by_label("What happened?").fill(f"A misclick at {event}.")
    players["p1"].press("Call a judge", "dialog")
    players["p2"].sees("Player p1 has called a judge.")
    desk.locator(".calls li", has_text=f"A misclick at {event}.").get_by_role("link").click()
    judge.sees("Paused", ".question")
    assert "misclick" not in players["p2"].page.content()

    def names(who):
        return {name for cards in match.get(who, "/cards").ok["cards"].values() for name in cards}

    # A hand may have been played out, but some card of a deck is still unseen.
    hidden = {face.name for deck in list(pool("time-is-key").starter_decks.values())[:2] for face in deck}
    hidden -= names("spectator")
    judge.press("Rewind")
    judge.sees("Undoes 1 action.")
    assert not judge.holds(hidden)
    judge.press("Close")
    judge.press("Look")
    judge.rule("Look", "To see what was drawn.")
    players["p2"].sees("Judge Priya rules: look. Reason: To see what was drawn.")
    desk.locator("[data-key='p2.deck']").click()
    expect(desk.locator("dialog .card.back")).to_have_count(0)
    assert judge.holds(hidden)
    judge.press("Close")
    judge.press("Rewind to here", f"[data-seq='{fork}']")
    judge.sees("Undoes 6 actions.")
    desk.get_by_label("Keep their order").check()
    judge.rule("Rewind", "Both agree.")
    expect(players["p2"].page.locator(".log [data-abandoned]").first).to_be_attached()
    assert match.view("p1")["table"] == before
    judge.press("Resume")
    judge.rule("Resume", "Play on.")
    judge.press("Evidence")
    judge.sees("Connected", "dialog")
    judge.press("Close")
    click_on(2)
    players["p2"].press("Offer a draw")
    players["p2"].press("Offer a draw", "dialog")
    players["p1"].press("Accept the draw")
    for visitor in (*players.values(), judge):
        visitor.sees("A draw", ".question")

    desk.get_by_role("link", name="Replay").click()
    judge.sees("Event 3 of")
    assert desk.locator(".entry[data-kind=ruled] .badge").count() == 3
    assert desk.locator(".entry[data-abandoned][data-kind=acted]").count() == 6
    desk.get_by_role("slider").fill(str(fork + 1))
    judge.sees("abandoned this line")
    judge.press("Previous turn")
    desk.locator("[aria-current] .line.new-turn").click()
    judge.sees("The players take turns.", ".why")
    assert desk.locator(".stage [data-light=changed]").count() > 0
    desk.get_by_label("Viewpoint").select_option("public")
    expect(desk.locator(".stage [data-key='p2.deck']")).to_have_count(0)
    assert not judge.holds(hidden - names("spectator"))
    judge.press("Link to this event")
    shared, position = desk.get_by_label("Copy this").input_value(), desk.locator(".position").inner_text()
    assert "token" not in shared
    players["p1"].open(shared).sees(position)


def test_every_kind_of_ruling_can_be_made_at_the_desk(server, client, visit):
    options = {"disclose": "by_judge", "round_time": 3_000}
    match = client.begin("time-is-key", best_of=5, clock={"seconds": 3_000}, options=options)
    match.play(1).post("p1", "calls")
    token = client.judge()
    judge = visit().open(link(server, "desk", token=token, match=match.id))
    page = judge.page

    def cards(name):
        zones = match.view(token)["table"]["zones"]
        return next(zone["cards"] for zone in zones if (zone["owner"], zone["name"]) == ("p1", name))

    def rule(name, **fields):
        page.get_by_label("Another ruling").select_option(name)
        page.locator(".answers button", has_text="Rule").press("Enter")
        form = page.locator("dialog form")
        for field, value in {"reason": "So.", **fields}.items():
            control = form.locator(f"[name={field}]")
            (control.fill if field in ("reason", "value", "mark", "minutes") else control.select_option)(
                value
            )
        if name == "rewind":
            form.get_by_label("Reshuffle them").check()
        form.locator("button.primary").press("Enter")
        expect(form).to_have_count(0)

    for name in ("answer", "look", "note", "pause"):
        rule(name)
    rule("add_time", seat="-")
    rule("warning", seat="p2", supersedes=str(match.view()["version"] - 2))
    rule("extend", minutes="5")
    faces = pool("time-is-key").faces
    unit = next(card for card in cards("deck") if faces[card["name"]].stats.get("health", 0) > 2)
    rule("move_card", card=unit["handle"], zone="p1.battlefield")
    rule("set_mark", card=cards("battlefield")[-1]["handle"], mark="Damage 2")
    rule("set_counter", counter="p2.time", value="9")
    moved = cards("battlefield")[-1]
    assert (moved["name"], moved["marks"]["damage"]) == (unit["name"], 2)
    assert match.view()["table"]["counters"]["p2.time"] == 9
    rule("rewind")
    rule("resume")
    rule("new_token", seat="p1")
    new = page.get_by_role("textbox", name="Player p1").input_value().partition("token=")[2]
    assert (match.get("p1").status, match.view(new)["you"]) == (401, "p1")
    judge.press("Close")
    rule("new_key", seat="p2")
    rule("game_loss", seat="p1")
    rule("undo", supersedes=str(match.view()["version"]))
    for name, fields in (("match_loss", {"seat": "p1"}), ("void", {})):
        rule(name, **fields)
        rule("reopen")
    rule("award", winner="-")
    rule("disclose")
    assert {event["ruling"] for event in match.events() if "ruling" in event} == set(RULINGS)
    assert match.view()["result"]["winner"] is None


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
    served = [link(server, page, match=match.id, token=judge, at=4) for page in ("play", "desk", "replay")]
    for address in (*served, out.as_uri()):
        visitor.requested.clear()
        page = visitor.open(address).page
        expect(page.locator(".player").first).to_have_text(SCRIPT)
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
    check(".games")
    visitor.press("Links for two players", "[aria-label=Zumbi]")
    check("dialog", narrow=False)
    visitor.open(page.get_by_role("textbox", name="Player 1").input_value())
    check(".decks")
    # Between them: turned and small cards, countdowns, and a board.
    for game in ("kaijudo", "zeitgeist", "time-is-key"):
        match = client.begin(game, clock={"seconds": 3_000}).play(12)
        visitor.sit(server, match, match.decision()["seat"])
        expect(page.locator(".place")).to_contain_text(ruleset(game).title)
        check(".stage .card")
    match.post("p1", "calls")
    match.rule(token, "rewind", to=5, order="keep")
    visitor.open(link(server, "desk", token=token))
    check(".calls li")
    visitor.open(link(server, "desk", match=match.id))
    check(".stage .card")
    visitor.press("Rewind")
    check(".preview h3", narrow=False)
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
