"""Each request that changes something happens exactly once, whatever becomes of the connection or the tab."""

import re
from functools import partial

from playwright.sync_api import expect

from tests.server.pages.browsing import link
from tests.server.pages.cutting import Line, happens_once, wait_for_an_empty_outbox, wait_until
from tests.server.pages.staffing import Event, desk, open_ruling, rulings, start_page, value

expect.set_options(timeout=60_000)


def in_dialog(visitor, *buttons, **fields):
    """Gives what presses the buttons in turn, and fills in the last one's form before it."""

    def act():
        for name in buttons[:-1]:
            visitor.press(name)
        for name, typed in fields.items():
            visitor.page.locator(f"dialog [name={name}]").fill(typed)
        visitor.press(buttons[-1], "dialog")

    return act


def test_the_organisers_first_page(server, client, visit, event):
    organiser = start_page(server, visit())
    page, older = organiser.page, {row["id"] for row in client.floor()["matches"]}

    def judges():
        return [j for j in client.get("/v1/officials", client.admin).ok["officials"] if event in j["name"]]

    def matches():
        new = [row for row in client.floor(limit=20)["matches"] if row["id"] not in older]
        return [row for row in new if row["event"] is None or row["event"]["name"] == event]

    def tournaments():
        return sum(t["name"] == event for t in client.get("/v1/tournaments", client.admin).ok["tournaments"])

    page.get_by_label("Judge's name").fill(event)
    happens_once(organiser, "/v1/officials", lambda: organiser.press("Appoint"), lambda: len(judges()))
    assert client.floor(value(organiser, "The judge's link").partition("token=")[2])
    revoke = in_dialog(organiser, "Close", f"Revoke {event}", "Revoke")
    happens_once(organiser, "/v1/officials/{id}/revoke", revoke, lambda: judges()[0]["revoked"])

    def press(name):
        return lambda: organiser.press(name, "[aria-label=Kaijudo]")

    happens_once(organiser, "/v1/matches", press("Links for two players"), lambda: len(matches()))
    assert matches()[0]["id"] in value(organiser, "Player 1")
    organiser.press("Close")
    page.get_by_label("Event", exact=True).fill(event)
    page.locator("[name=game]").select_option("kaijudo")
    page.get_by_label("Pairings, as CSV").fill("Ann,Bo")
    pair = in_dialog(organiser, "Preview the round", "Create the round")
    happens_once(organiser, "/v1/rounds", pair, lambda: len(matches()))
    organiser.sees("Download seat links")

    def bots():
        return sum(bool(row["players"]["p2"]) for row in matches())

    happens_once(organiser, "/v1/matches/{id}/bots", press("Play the bot"), bots)
    page.wait_for_url(re.compile("/play#"))
    assert len(matches()) == 3
    start_page(server, organiser).press("New tournament")
    page.locator("dialog [name=game]").select_option("kaijudo")
    happens_once(
        organiser, "/v1/tournaments", in_dialog(organiser, "Create the tournament", name=event), tournaments
    )
    page.wait_for_url(re.compile("/organise#"))


def test_a_players_pages(server, visit, event):
    made = Event(server, event, [], check_in=True)
    phone = visit().open(link(server, "signup", id=made.id, token=made.signup))
    phone.page.get_by_label("Your name").fill("Bo")
    phone.page.get_by_label("Wildfire").check()
    happens_once(phone, "/v1/tournaments/{id}/players", lambda: phone.press("Sign up"), made.version)
    check_in = partial(phone.press, "Check in")
    happens_once(phone, "/v1/tournaments/{id}/players/{player}/check-in", check_in, made.version)
    phone.press("Change my deck")
    phone.page.locator("dialog [type=radio]").first.check()
    change = in_dialog(phone, "Register this deck")
    happens_once(phone, "/v1/tournaments/{id}/players/{player}/deck", change, made.version)
    drop = in_dialog(phone, "Close", "Drop out", "Drop out")
    happens_once(phone, "/v1/tournaments/{id}/players/{player}/drop", drop, made.version)
    phone.sees("You have dropped out.")


def test_the_staffs_changes_to_players(server, visit, event):
    made = Event(server, event, ["Ann"], check_in=True)
    staff, version = made.organiser(visit()), made.version

    def about_ann(verb, **fields):
        return in_dialog(staff, "Ann", verb, verb, **fields)

    check_in = partial(staff.press, "Check in Ann")
    happens_once(staff, "/v1/tournaments/{id}/players/{player}/check-in", check_in, version)
    happens_once(staff, "/v1/tournaments/{id}/players/{player}/drop", about_ann("Drop"), version)
    happens_once(staff, "/v1/tournaments/{id}/players/{player}/reinstate", about_ann("Bring back"), version)
    happens_once(staff, "/v1/tournaments/{id}/players/{player}/link", about_ann("Replace the link"), version)
    assert server.client.get(made.path, value(staff, "The player's link").partition("token=")[2]).ok
    become = in_dialog(staff, "Close", "Ann", "Look at the deck", "Become a judge", name=event)
    happens_once(
        staff,
        "/v1/officials",
        become,
        lambda: len(server.client.get("/v1/officials", server.client.admin).ok["officials"]),
    )
    look, disqualify = (about_ann(verb, reason="So.") for verb in ("Look at the deck", "Disqualify"))
    happens_once(staff, "/v1/tournaments/{id}/players/{player}/look", look, version)
    staff.sees("Ann's deck")
    staff.press("Close")
    happens_once(staff, "/v1/tournaments/{id}/players/{player}/disqualify", disqualify, version)


def test_the_staffs_changes_to_a_tournament(server, client, visit, event):
    made = Event(server, event, ["Ann", "Bo"])
    staff, version = made.organiser(visit()), made.version
    happens_once(
        staff, "/v1/tournaments/{id}/settings", in_dialog(staff, "Settings", "Save", cap="9"), version
    )
    happens_once(
        staff, "/v1/tournaments/{id}/signup-link", in_dialog(staff, "Replace it", "Replace"), version
    )
    happens_once(
        staff, "/v1/tournaments/{id}/rounds", in_dialog(staff, "Next round", "Start round 1"), version
    )
    staff.open(link(server, "desk", token=client.judge(), tournament=made.id))
    enter = in_dialog(
        staff, "Enter the result of table 1", "Enter the result", won="1", lost="0", reason="So."
    )
    happens_once(staff, "/v1/tournaments/{id}/results", enter, version)
    publish = in_dialog(made.organiser(staff), "Publish", "Publish")
    happens_once(
        staff, "/v1/tournaments/{id}/publish", publish, lambda: made.state()["status"] == "published"
    )


def test_a_ruling(server, client, visit):
    match = client.begin(best_of=5)
    judge = desk(server, visit(), client.judge(), match)
    form = open_ruling(judge, "new_token", seat="p1")
    happens_once(
        judge, "/v1/matches/{id}/rulings", form.locator(".primary").click, lambda: len(rulings(match))
    )
    assert match.view(value(judge, "Player p1").partition("token=")[2])["you"] == "p1"


def send_game_loss(judge):
    open_ruling(judge, "game_loss", seat="p1").locator("button.primary").click()


def test_a_game_loss_that_is_closed_offline_and_tried_again_counts_once(server, client, visit):
    match, token = client.begin(best_of=5), client.judge()
    judge = desk(server, visit(), token, match)
    line = Line(judge, "/v1/matches/{id}/rulings")
    send_game_loss(judge)
    line.wait_for_a_retry()
    judge.press("Close")
    send_game_loss(judge)
    wait_until(judge, lambda: len(line.keys) > 1 or judge.holds(["is still pending, so this was not sent"]))
    line.cut = None
    wait_until(judge, lambda: len(line.statuses) >= len(line.keys))
    assert rulings(match) == ["game_loss"]
    wait_for_an_empty_outbox(judge)
    line.mend()


def test_a_game_loss_that_is_reloaded_offline_is_not_lost(server, client, visit):
    match = client.begin(best_of=5)
    judge = desk(server, visit(), client.judge(), match)
    line = Line(judge, "/v1/matches/{id}/rulings")
    send_game_loss(judge)
    line.wait_for_a_retry()
    line.reload(None)
    wait_until(judge, lambda: rulings(match) == ["game_loss"])
    line.mend()


def test_a_second_tab_shows_what_is_pending_and_will_not_double_it(server, client, visit):
    match, token = client.begin(), client.judge()
    judge = desk(server, visit(), token, match)
    first = judge.page
    line = Line(judge, "/v1/matches/{id}/rulings")
    judge.page = judge.context.new_page()
    form = open_ruling(desk(server, judge, token, match), "warning", seat="p1")
    second, second_line, judge.page = judge.page, Line(judge, "/v1/matches/{id}/rulings"), first
    open_ruling(judge, "warning", seat="p1").locator(".primary").click()
    expect(second.locator(".sending")).to_contain_text("cannot be withdrawn")
    form.locator(".primary").click()
    expect(form.locator(".fault")).to_contain_text("is still pending, so this was not sent")
    line.mend()
    expect(second.locator(".sending")).to_have_count(0)
    second_line.mend()
    assert rulings(match) == ["warning"]


def test_only_what_has_never_left_can_be_withdrawn_and_what_is_old_is_not_sent_unasked(server, client, visit):
    match, token = client.begin(), client.judge()
    judge = desk(server, visit(), token, match)
    judge.context.set_offline(True)
    form = open_ruling(judge, "game_loss", seat="p1")
    form.locator(".primary").click()
    judge.sees("This ruling was not sent")
    judge.press("Close")
    open_ruling(judge, "warning", seat="p1").locator(".primary").click()
    judge.press("Withdraw")
    judge.sees("was withdrawn", "dialog")
    judge.press("Close")
    open_ruling(judge, "note").locator(".primary").click()
    judge.sees("not sent yet")
    judge.open("about:blank").context.set_offline(False)
    judge.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3_600_000; }")
    desk(server, judge, token, match).sees("was never sent")
    assert rulings(match) == []
    judge.press("Send it")
    wait_for_an_empty_outbox(judge)
    assert rulings(match) == ["note"]
    judge.complaints[:] = [each for each in judge.complaints if "net::ERR_" not in each]
