"""The replay: it shows no hand unasked, tells each step, and can be kept and left."""

import pytest
from playwright.sync_api import expect

from tests.server.pages.browsing import PHONE, link

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def match(client):
    """Disclosed, so that everyone may have every viewpoint. No game of Zumbi ends within 19 answers."""
    match = client.begin("zumbi").play(19)
    assert match.post("p1", "concede").ok["view"]["disclosed"]
    return match


def replay(visitor, server, match, who="p2", at=3, **more):
    token = match.tokens.get(who, who)
    visitor.open(link(server, "replay", match=match.id, token=token, at=at, **more)).sees(f"Event {at} of")
    return visitor.page


def only_in_hand(match, seat, at):
    """The names that only that player could read at that event."""

    def read(who):
        zones = match.get(who, f"?at={at}").ok["table"]["zones"]
        return {card["name"] for zone in zones for card in zone["cards"] if "name" in card}

    names = read(seat) - read("p1" if seat == "p2" else "p2")
    assert names
    return names


def on_the_table(page, names):
    return {name for name in names if name in page.locator(".stage").text_content()}


def test_an_arrow_key_after_picking_a_viewpoint_steps_and_shows_no_other_hand(server, match, visit):
    page = replay(visit(), server, match, "p1", **{"as": "public"})
    viewpoint = page.get_by_label("Viewpoint")
    viewpoint.focus()
    viewpoint.select_option("p1")
    page.wait_for_url("**as=p1*")
    for focused in (False, True):
        if focused:
            viewpoint.focus()
        page.keyboard.press("ArrowRight")
        assert viewpoint.input_value() == "p1"
    expect(page.locator(".position")).to_contain_text("Event 5 of")
    for key in ("End", "P"):
        page.keyboard.press(key)
    assert viewpoint.input_value() == "p1"
    assert on_the_table(page, only_in_hand(match, "p2", 5)) == set()


def test_after_disclosure_a_player_keeps_their_eyes_and_their_side_and_can_go_back(server, match, visit):
    page = replay(player := visit(), server, match)
    assert on_the_table(page, only_in_hand(match, "p1", 3)) == set()
    page.get_by_label("Viewpoint").select_option("judge")
    page.wait_for_url("**as=judge*")
    assert on_the_table(page, only_in_hand(match, "p1", 3))
    assert page.locator(".table").get_attribute("data-near") == "p2"
    player.press("Back to the table")
    player.sees("conceded", ".prompt")


def test_a_judges_link_opens_for_a_player_and_so_does_a_pasted_seat_link(server, client, visit):
    live, player = client.begin(), visit()
    page = replay(player, server, live, "p1", **{"as": "judge"})
    assert page.get_by_label("Viewpoint").input_value() == "p1"
    assert page.locator(".notice").count() == 0
    player.open(f"{server.address}/replay")
    page.get_by_label("Link or token").fill(link(server, "play", match=live.id, token=live.tokens["p2"]))
    player.press("Open")
    expect(page.get_by_label("Viewpoint")).to_have_value("p2")


def test_a_phone_shows_each_step_and_a_why_stays_open_while_it_plays(server, match, visit):
    told = {event["seq"]: event["lines"] for event in match.events("p2")}
    at = next(seq for seq in told if seq >= 3 and told[seq + 1])
    page = replay(phone := visit(PHONE), server, match, at=at)
    phone.press("Next event")
    line = page.locator(".caption .line").first
    expect(line).to_contain_text(told[at + 1][0]["text"])
    expect(line).to_be_in_viewport()
    line.click()
    asked = page.locator(".why").inner_text()
    phone.press("Play")
    expect(page.locator(".position")).not_to_contain_text(f"Event {at + 1} of")
    assert page.locator(".why").is_visible() and page.locator(".why").inner_text() == asked
    page.keyboard.press("Escape")
    expect(page.locator(".why")).to_be_hidden()


def test_it_saves_itself_and_both_pages_fit_every_size(axe, server, match, visit, tmp_path):
    at = match.view()["version"] - 1
    page = replay(visitor := visit(), server, match, at=at)
    file = visitor.download("Save", tmp_path)
    for offline in (False, True):
        if offline:
            visitor.requested.clear()
            visitor.open(file.as_uri()).sees(f"Event {at} of")
        page.locator(".log").press("ArrowUp")
        page.keyboard.press("Enter")
        expect(page.locator(".why")).to_be_focused()
        assert visitor.layout_faults() == []
    assert visitor.serious_faults() == []
    assert visitor.requested == [file.as_uri()]


def test_a_saved_page_holds_no_more_than_its_viewpoint_saw(client):
    live = client.begin()
    hidden = only_in_hand(live, "p1", 3)

    def held(who, viewer):
        page = live.get(who, f"/replay/page?as={viewer}").data.decode()
        return {name for name in hidden if name in page}

    assert live.get("p2", "/replay/page?as=p1").problem == (403, "wrong_role")
    assert live.post("p1", "concede").ok["view"]["disclosed"]
    assert (held("p2", "p2"), held("p2", "judge")) == (set(), hidden)
