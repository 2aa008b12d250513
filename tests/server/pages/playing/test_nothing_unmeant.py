"""At a table, the page does only what the player meant, does it once, and says only what is so."""

import json

from playwright.sync_api import expect

from tests.server.client import SEATS
from tests.server.hosting import ADMIN, eventually
from tests.server.pages.browsing import PHONE, WIDE
from tests.server.pages.cutting import Line, happens_once, wait_until
from tests.server.pages.staging import cards_in, lay, moves, play_until

expect.set_options(timeout=60_000)


def version(match):
    return match.view("p1")["version"]


def settled(visitor):
    """Whatever the last press has sent has been answered."""
    visitor.page.locator(".prompt[aria-busy=false]").wait_for()


def chosen(match, seat):
    return [
        option for event in match.events(seat) if event["actor"] == seat for option in event.get("chose", ())
    ]


def test_a_deck_file_that_is_edited_and_chosen_again_is_read_again(server, client, visit, tmp_path):
    match, file = client.create(), tmp_path / "deck.txt"
    old, new = (deck["cards"] for deck in client.get("/v1/decks?game=kaijudo").ok["decks"][:2])
    player = visit(PHONE).sit(server, match, "p1")
    for cards in (old, new):
        file.write_text(text := "".join(f"{copies} {name}\n" for name, copies in cards.items()))
        player.page.get_by_label("Or open a file").set_input_files(file)
        expect(player.page.get_by_label("Paste a list")).to_have_value(text)
    player.press("Join the match")
    player.sees("Waiting for", ".question")
    assert match.post("p2", "join", {"name": "Bo", "starter_deck": client.starter_decks()[0]}).ok
    assert {card["name"] for card in cards_in(match, "p1", "p1", "hand")} <= set(new)


def test_a_tap_on_a_marked_target_reads_it_and_only_the_button_attacks(server, client, visit):
    match, decision, option = play_until(
        client, "kaijudo", lambda option: option["kind"] == "attack" and option["target"] not in SEATS
    )
    player, before = visit(PHONE).sit(server, match, decision["seat"]).is_asked(decision), version(match)
    player.tap(option["card"])
    player.tap(option["target"])
    assert version(match) == before
    other = next(seat for seat in SEATS if seat != decision["seat"])
    target = next(
        card for card in cards_in(match, other, other, "battle") if card["handle"] == option["target"]
    )
    expect(player.page.locator(".close-up .name").first).to_have_text(target["name"])
    expect(player.page.locator(".close-up")).to_be_in_viewport()
    player.press(option["label"], ".prompt")
    settled(player)
    assert chosen(match, decision["seat"])[-1] == option


def test_a_double_enter_answers_one_question_and_on_a_card_none(server, client, visit):
    match = client.begin("time-is-key")
    decision = match.decision()
    player = visit().sit(server, match, decision["seat"]).is_asked(decision)

    def enter_twice(on):
        player.page.locator(on).first.focus()
        for _ in range(2):
            player.page.keyboard.press("Enter")
            settled(player)
        return len(moves(match, decision["seat"]))

    # The next question, that of the end phase, has "End the turn" in this button's place.
    assert enter_twice(".prompt > .answers button:text-is('Go to battle')") == 1
    assert enter_twice("[data-light=able]") == 1


def test_a_discard_can_be_taken_back_until_it_is_sent(server, client, visit):
    match = client.begin("zumbi")
    decision = match.decision()
    seat, before = decision["seat"], version(match)
    player = visit(PHONE).sit(server, match, seat).is_asked(decision)
    card = cards_in(match, seat, seat, "hand")[-1]
    player.press("Discard a card")
    settled(player)
    assert version(match) == before
    player.tap(card["handle"])
    for _ in ("the card", "the discard"):
        player.press("Back")
    assert version(match) == before and player.page.locator("[data-light=aim]").count() == 0
    player.press("Discard a card")
    settled(player)
    player.tap(card["handle"])
    player.page.locator(".prompt .primary").click()
    settled(player)
    assert cards_in(match, seat, seat, "trash")[0]["name"] == card["name"]


def test_a_zeal_and_its_slot_can_be_taken_back_and_arrive_whole_after_a_lost_reply(server, client, visit):
    match, decision, option = play_until(client, "zeitgeist", lambda option: option["kind"] == "zeal")
    seat, before = decision["seat"], version(match)
    player = visit(PHONE).sit(server, match, seat).is_asked(decision)
    slots = player.page.locator(".board [data-light=aim]")
    player.tap(option["card"])
    if not slots.count():
        # A page that does not show the slots yet asks for the card first.
        player.press(option["label"])
        settled(player)
    assert version(match) == before
    player.press("Back")
    expect(slots).to_have_count(0)
    player.tap(option["card"])
    player.tap(key := slots.last.get_attribute("data-key"))
    assert version(match) == before
    expect(player.page.locator(".prompt .answers button:not(.primary)")).to_have_count(0)
    line = Line(player, "/v1/matches/{id}/actions", cut="after")
    player.page.locator(".prompt .primary").first.click()
    line.wait_for_a_retry()
    line.reload(None)
    wait_until(player, lambda: cards_in(match, seat, seat, "zeal"))
    line.mend()
    assert [card["marks"]["slot"] for card in cards_in(match, seat, seat, "zeal")] == [key[-2:]]
    assert version(match) == before + 2


def test_watching_keeps_the_seats_token_and_leads_to_no_hand(server, client, visit):
    match, visitor = client.begin().play(1), visit()
    for role in ("p1", "spectator"):
        visitor.open("about:blank").sit(server, match, role).page.locator(".stage .card").first.wait_for()
    kept = visitor.page.evaluate(f"localStorage['judgecall:token:{match.id}']")
    assert json.loads(kept) == match.tokens["p1"]
    visitor.press("More")
    visitor.page.get_by_role("link", name="Watch the replay").click()
    visitor.page.locator(".replay .stage .card").first.wait_for()
    assert not visitor.holds(card["name"] for card in cards_in(match, "p1", "p1", "hand"))


def test_a_browser_without_receipts_says_so_and_saves_no_empty_file(server, client, visit):
    player, saved = visit().sit(server, client.begin().play(2), "p1"), []
    player.page.on("download", lambda download: saved.append(download))
    player.press("More")
    player.press("Download your receipts")
    notice = player.page.get_by_text("This browser has no receipts")
    eventually(lambda: notice.count() or saved)
    assert saved == []


def test_a_match_that_nobody_joined_is_no_draw(server, client, visit):
    match = client.create(options={"no_show": 1})
    watcher = visit().sit(server, match, "spectator")
    said = watcher.page.locator(".prompt[data-status=finished] .question").inner_text().lower()
    assert "draw" not in said and "joined" in said


def test_a_delayed_spectator_is_told_of_the_delay_and_not_that_the_players_are_missing(server, client, visit):
    watcher = visit(PHONE).sit(server, client.begin(options={"spectator_delay": 600}), "spectator")
    assert "to join" not in watcher.page.locator(".question").inner_text()
    expect(watcher.page.get_by_text("You are watching 10 minutes behind")).to_be_in_viewport()


def test_ones_own_face_down_hazard_shows_no_colour(server, client, visit):
    match, decision, option = play_until(client, "zeitgeist", lambda option: option["kind"] == "set")
    seat = decision["seat"]
    assert match.post(seat, "actions", {"decision": decision["id"], "choose": [option["id"]]}).ok
    if match.decision()["kind"] == "zeal_slot":
        match.play(1)
    hazard = cards_in(match, seat, seat, "zeal")[-1]
    colour = match.get(seat, "/cards").ok["cards"][seat][hazard["name"]]["stats"]["colour"]
    card = visit().sit(server, match, seat).page.locator(f".stage [data-key={hazard['handle']}]")
    assert colour not in card.locator(".kind").inner_text()
    assert card.evaluate("(card) => card.style.getPropertyValue('--tint')") == ""


def test_in_a_full_hand_no_number_is_covered(server, client, visit):
    match, judge = client.begin().play(1), client.judge()
    match.rule(judge, "look")
    lay(match, judge, "p1", "hand", [{}] * 10)
    player = visit().sit(server, match, "p1")
    player.page.locator(".stage .number").first.wait_for()
    assert [fault for fault in player.layout_faults([WIDE]) if '00" in b' in fault] == []


def test_each_request_of_a_seat_happens_once_across_a_cut_and_a_reload(server, client, visit):
    match = client.create("time-is-key")
    assert match.post("p2", "join", {"name": "Bo", "starter_deck": client.starter_decks("time-is-key")[0]}).ok
    player = visit(PHONE).sit(server, match, "p1")

    def count():
        return sum(event["actor"] == "p1" for event in match.events("p1"))

    def confirm(verb):
        player.press(verb)
        for box in player.page.locator("dialog textarea").all():
            box.fill("Help.")
        player.press(verb, "dialog")

    happens_once(player, "/v1/matches/{id}/join", lambda: player.press("Join the match"), count)
    while match.decision()["seat"] != "p1":
        match.play(1)
    player.is_asked(match.decision())
    happens_once(
        player, "/v1/matches/{id}/actions", player.page.locator(".prompt > .answers button").last.click, count
    )
    happens_once(player, "/v1/matches/{id}/calls", lambda: confirm("Call a judge"), count)
    happens_once(player, "/v1/matches/{id}/calls/withdraw", lambda: player.press("Withdraw the call"), count)
    happens_once(player, "/v1/matches/{id}/draw", lambda: confirm("Offer a draw"), count)
    happens_once(player, "/v1/matches/{id}/concede", lambda: confirm("Concede"), count)
    player.sees("Bo wins", ".question")


def test_a_draw_is_accepted_only_after_a_warning(server, client, visit):
    match = client.begin()
    assert match.post("p2", "draw").ok
    player = visit(PHONE).sit(server, match, "p1")
    player.press("Accept the draw")
    settled(player)
    assert match.view()["result"] is None
    player.sees("You cannot take it back.", "dialog")
    player.press("Accept the draw", "dialog")
    player.page.locator(".prompt[data-status=finished]").wait_for()
    assert match.view()["result"]["winner"] is None


def test_a_rematch_has_the_same_terms_and_is_created_once(server, client, visit):
    terms = {"best_of": 3, "clock": {"seconds": 6_000, "increment": 7}, "options": {"pay": "ask"}}
    match, deck = client.create(**terms), client.starter_decks()[1]
    bot = match.post("admin", "bots", {"seat": "p2", "starter_deck": deck}).ok["name"]
    assert match.post("p1", "join", {"name": "Ann", "starter_deck": deck}).ok
    assert match.post("p1", "concede").ok
    player = visit(PHONE).sit(server, match, "p1")
    player.sees("For a rematch, ask whoever gave you this link.")
    player.open(f"{server.address}/#admin={ADMIN}").sees("Play the bot")
    player.sit(server, match, "p1")

    def later():
        ids = [row["id"] for row in client.floor()["matches"]]
        return ids[: ids.index(match.id)]

    happens_once(player, "/v1/matches", lambda: player.press("Rematch"), lambda: len(later()))
    player.sees("Take your seat")
    [id], token = later(), player.page.url.partition("token=")[2]
    view = client.get(f"/v1/matches/{id}", token).ok
    assert (view["you"], view["players"]["p2"], view["best_of"]) == ("p1", bot, 3)
    assert (view["clocks"]["p1"], view["clocks"]["increment"], view["options"]["pay"]) == (6_000, 7, "ask")
