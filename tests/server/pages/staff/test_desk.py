"""The judge's desk in a real browser."""

import re

from playwright.sync_api import expect

from domain.match.events import RULINGS
from tests.replay.samples import pool
from tests.server.client import SEATS
from tests.server.pages.browsing import link
from tests.server.pages.staffing import PHONE, desk, open_ruling, rulings

expect.set_options(timeout=60_000)


def test_a_dispute_is_called_looked_at_rewound_resumed_finished_and_replayed(server, client, visit, event):
    match = client.begin("time-is-key", event={"name": event, "table": 7}, clock={"seconds": 3_000}).play(4)
    players = {seat: visit().sit(server, match, seat) for seat in SEATS}
    judge = visit().open(link(server, "desk", token=client.judge("Priya")))
    page, fork, before = judge.page, match.view()["version"], match.view("p1")["table"]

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
    page.locator(".calls li", has_text=f"A misclick at {event}.").get_by_role("link").click()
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
    page.locator("[data-key='p2.deck']").click()
    expect(page.locator("dialog .card.back")).to_have_count(0)
    assert judge.holds(hidden)
    judge.press("Close")
    judge.press("Rewind to here", f"[data-seq='{fork}']")
    judge.sees("Undoes 6 actions.")
    page.get_by_label("Keep their order").check()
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
    players["p1"].press("Accept the draw", "dialog")
    for visitor in (*players.values(), judge):
        visitor.sees("It is a draw", ".question")

    page.get_by_role("link", name="Replay").click()
    judge.sees("Event 3 of")
    assert page.locator(".entry[data-kind=ruled] .badge").count() == 3
    undone = [each for each in match.events() if each.get("abandoned") and each["lines"]]
    assert page.locator(".entry[data-abandoned]").count() == len(undone) > 0
    page.get_by_role("slider").fill(str(fork + 1))
    judge.sees("abandoned this line")
    judge.press("Previous turn")
    page.locator("[aria-current] .line[data-line=turn]").click()
    judge.sees("The players take turns.", ".why")
    assert page.locator(".stage [data-light=changed]").count() > 0
    page.get_by_label("Viewpoint").select_option("judge")
    expect(page.locator(".stage [data-key='p2.deck']")).to_have_count(1)
    page.get_by_label("Viewpoint").select_option("public")
    expect(page.locator(".stage [data-key='p2.deck']")).to_have_count(0)
    assert not judge.holds(hidden - names("spectator"))
    judge.press("Link")
    shared, position = page.get_by_label("Copy this").input_value(), page.locator(".position").inner_text()
    assert "token" not in shared
    players["p1"].open(shared).sees(position)


def test_every_kind_of_ruling_can_be_made_at_the_desk(server, client, visit):
    options = {"disclose": "by_judge", "round_time": 3_000}
    match = client.begin("time-is-key", best_of=5, clock={"seconds": 3_000}, options=options)
    match.play(1).post("p1", "calls")
    token = client.judge()
    judge = desk(server, visit(), token, match)
    page = judge.page

    def cards(name):
        zones = match.view(token)["table"]["zones"]
        return next(zone["cards"] for zone in zones if (zone["owner"], zone["name"]) == ("p1", name))

    def rule(name, **fields):
        form = open_ruling(judge, name, **fields)
        if name == "rewind":
            form.get_by_label("Reshuffle them").check()
        if name == "new_key":
            form.get_by_label("No key").check()
        if name == "disclose":
            form.get_by_label("Make it final").check()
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


def test_move_a_card_with_only_a_reason_moves_nothing(server, client, visit):
    match = client.begin().play(6)
    judge = desk(server, visit(), client.judge(), match)
    form = open_ruling(judge, "move_card")
    form.locator("button.primary").click()
    judge.page.locator("form[aria-busy]").wait_for(state="detached")
    assert rulings(match) == []
    assert [form.locator(f"[name={name}]").input_value() for name in ("card", "zone")] == ["", ""]
    assert not re.search(r"\b(p[12]\.|c\d+\b)", form.text_content())


def offered(judge):
    listed = judge.page.get_by_label("Another ruling").locator("option")
    return set(listed.evaluate_all("(all) => all.map((each) => each.value)")) - {""}


def test_only_rulings_that_can_work_are_offered_and_reopen_comes_before_disclose(server, client, visit):
    judge, token = visit(), client.judge()
    desk(server, judge, token, client.begin())
    assert offered(judge) & {"set_counter", "set_mark", "add_time", "reopen", "undo"} == {"set_mark"}
    desk(server, judge.open("about:blank"), token, client.begin("zumbi"))
    counters = open_ruling(judge, "set_counter").locator("[name=counter]").text_content()
    assert "CP" in counters and "score" not in counters.lower()
    match = client.create("time-is-key", options={"disclose": "by_judge"})
    desk(server, judge.open("about:blank"), token, match)
    assert offered(judge) & {"rewind", "move_card", "answer", "pause"} == {"pause"}
    match.rule(token, "award", winner="p1")
    expect(judge.page.locator(".offers button")).to_have_text(["Reopen", "Look", "Warning", "Rule"])
    form = open_ruling(judge, "disclose")
    judge.sees("this cannot be undone", "dialog")
    judge.press("Disclose", "dialog")
    expect(form.get_by_label("Make it final")).to_be_focused()
    assert rulings(match) == ["award"]


def test_a_call_elsewhere_shows_over_an_open_form_and_its_match_opens_in_a_new_tab(
    server, client, visit, event
):
    place = {"name": event, "round": 2, "table": 7, "players": {"p1": "Ann", "p2": "Bo"}}
    token, other = client.judge(), client.begin(best_of=3, event=place)
    other.rule(token, "game_loss", seat="p2")
    judge = desk(server, visit(PHONE), token, client.begin())
    open_ruling(judge, "note")
    other.post("p2", "calls", {"message": "I hold Crypt Tick."})
    alert = judge.page.locator("dialog .new-call")
    expect(alert).to_have_text(f"Table 7, round 2, {event}Ann 1\u20130 BoBo callsLater")
    expect(alert).to_be_in_viewport(ratio=1)
    tab = judge.context.new_page()
    tab.goto(alert.get_by_role("link").get_attribute("href"))
    expect(tab.locator(".state")).to_contain_text("Ann 1\u20130 Bo")
    assert token not in tab.evaluate("JSON.stringify(localStorage)")
    other.rule(token, "answer")
    expect(alert).to_be_empty()


def test_a_penalty_that_another_judge_has_just_given_is_not_doubled_unawares(server, client, visit):
    match = client.begin()
    judge = desk(server, visit(), client.judge(), match)
    form = open_ruling(judge, "warning", seat="p1")
    match.rule(client.judge("Al"), "warning", seat="p1")
    judge.sees("Why warning.", ".log")
    judge.press("Warning", "dialog")
    judge.sees("This one was not sent.", "dialog")
    assert rulings(match) == ["warning"]
    form.get_by_label("Add another all the same").check()
    judge.rule("Warning", "Again.")
    assert rulings(match) == ["warning", "warning"]


def test_after_a_look_the_hands_are_not_shown_again_until_asked_for(server, client, visit):
    match, token = client.begin(), client.judge()
    [name, *_] = match.get("p1", "/cards").ok["cards"]["p1"]
    judge = desk(server, visit(), token, match)
    # As from another tab or device.
    match.rule(token, "look")
    for _ in range(2):
        judge.sees("Turn the screen away")
        assert name not in judge.page.locator("body").inner_text()
        judge.press("Show the hidden cards")
        judge.sees(name, ".stage")
        judge.page.reload()


def test_the_evidence_tells_a_refused_move_by_its_question(server, client, visit):
    match = client.begin()
    decision = match.decision()
    match.play(1).post(decision["seat"], "actions", {"decision": decision["id"], "choose": ["o1"]})
    judge = desk(server, visit(), client.judge(), match)
    judge.press("Evidence")
    judge.sees(f"A move was refused: decision closed. It was for “{decision['prompt']}”, asked at #3.")


def test_a_call_is_found_and_answered_by_keyboard_alone(server, client, visit, event):
    match = client.begin(event={"name": event, "table": 3})
    match.post("p1", "calls")
    judge = visit().open(link(server, "desk", token=client.judge()))
    keys = judge.page.keyboard

    def press(words, key="Tab"):
        for _ in range(2_000):
            if judge.page.evaluate("document.activeElement.innerText") == words:
                return keys.press("Enter")
            keys.press(key)
        raise AssertionError(f"the keyboard never reaches {words}")

    judge.sees(f"Table 3, {event}", ".calls")
    press(f"Table 3, {event}")
    judge.page.locator(".offers").wait_for()
    press("Answer", "Shift+Tab")
    keys.press("Tab")
    keys.type("It may.")
    press("Answer the call")
    judge.sees("It may.", ".log")
    assert match.view()["calls"] == []
