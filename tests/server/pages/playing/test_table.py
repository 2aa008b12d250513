"""The table teaches, says how a game ended, and can be read at every size."""

import pytest
from playwright.sync_api import expect

from domain.games import GAMES, ruleset
from tests.server.hosting import eventually
from tests.server.pages.browsing import PHONE, SIZES, WIDE
from tests.server.pages.staging import against_bot, cards_in, crowded, lay, moves, play_until

expect.set_options(timeout=60_000)
ALWAYS_IN_SIGHT = ".seat .counter, .seat .clock, .turn strong, .question, .prompt > .answers button"


@pytest.mark.parametrize("game", GAMES)
def test_a_crowded_table_can_be_read_at_every_size_and_what_counts_stays_in_sight(
    game, server, client, visit, axe
):
    match = crowded(client, game)
    decision, faces = match.decision(), match.get(client.judge(), "/cards").ok["cards"]
    seat = decision["seat"]
    player = visit(PHONE).sit(server, match, seat).is_asked(decision)
    # Where the two sides meet. The cards have to shrink for this.
    expect(player.page.locator(".felt > :is(hr, .board)")).to_be_in_viewport(ratio=0.8)
    assert player.layout_faults() == []
    hand = cards_in(match, seat, seat, "hand")
    player.tap(max(hand, key=lambda card: len("".join(faces[seat][card["name"]]["text"])))["handle"])
    assert player.layout_faults(SIZES[:1]) == []
    expect(player.page.locator(".stage:is([data-more-above], [data-more-below])")).to_be_attached()
    for part in player.page.locator(ALWAYS_IN_SIGHT).all():
        expect(part).to_be_in_viewport(ratio=0.95)
    expect(player.page.locator(".log .entry").last).to_be_in_viewport()
    assert player.serious_faults() == []


def test_a_newcomer_reads_the_goal_has_a_name_of_their_own_and_sees_why_a_deck_is_refused(
    server, client, visit
):
    match, guide = client.create(), ruleset("kaijudo").layout.guide
    visitor = visit(PHONE)
    visitor.sit(server, match, "p1").sees(guide.goal)
    visitor.page.get_by_label("Paste a list").fill("3 Reef Sentri")
    visitor.press("Join the match")
    expect(visitor.page.get_by_text('Line 1: no card named "Reef Sentri"')).to_be_in_viewport()
    assert visitor.layout_faults(SIZES[:1]) == []
    for seat in ("p1", "p2"):
        visitor.open("about:blank").sit(server, match, seat).press("Join the match")
        visitor.page.locator(".seat").first.wait_for()
    assert match.view()["players"] == {"p1": "Player 1", "p2": "Player 2"}
    visitor.press("How to play")
    for step in guide.turn:
        visitor.sees(step, "dialog")


def test_a_keyword_and_the_reason_for_a_death_are_a_tap_away(server, client, visit):
    match, judge = client.begin("zumbi"), client.judge()
    match.rule(judge, "look")
    faces, keywords = match.get(judge, "/cards").ok["cards"]["p1"], ruleset("zumbi").layout.guide.keywords

    def keyword(card):
        return next(
            (word for word in keywords for line in faces[card["name"]]["text"] if line.startswith(word)), None
        )

    lay(match, judge, "p1", "arena", [{"slot": "F1"}], keyword)
    [unit] = cards_in(match, "p1", "p1", "arena")
    player = visit(PHONE).sit(server, match, "p1")
    player.tap(unit["handle"])
    player.page.locator(".close-up summary", has_text=keyword(unit)).click()
    expect(player.page.get_by_text(keywords[keyword(unit)])).to_be_in_viewport()
    match.rule(judge, "set_counter", card=unit["handle"], counter="damage", value=99)
    player.tap("p1.trash")
    player.press("Why is it here?")
    expect(player.page.locator("dialog .story")).to_contain_text("99")


def test_a_hint_picks_the_bots_whole_move_and_leaves_it_to_the_player(server, client, visit):
    match = against_bot(client, "zumbi")
    assert match.post("p1", "join", {"name": "Ann", "starter_deck": client.starter_decks("zumbi")[0]}).ok

    def next_hint():
        return eventually(lambda: (reply := match.get("p1", "/hint")).status == 200 and reply.json)

    while not (second := (hint := next_hint()).pop("next")):
        assert match.post("p1", "actions", hint).ok
    player, before = visit(PHONE).sit(server, match, "p1"), moves(match, "p1")
    player.press("Hint")
    said = player.page.get_by_text("The bot would choose: ").inner_text()
    assert moves(match, "p1") == before
    player.press(said.removeprefix("The bot would choose: "), ".prompt")
    player.page.locator(".prompt[aria-busy=false]").wait_for()
    chosen = [option["id"] for event in match.events("p1") for option in event.get("chose", ())]
    assert chosen[-2:] == hint["choose"] + second["choose"]
    while True:
        hint = next_hint()
        if [o["label"] for o in match.decision()["options"] if o["id"] in hint["choose"]] == ["End the turn"]:
            break
        assert match.post("p1", "actions", {"decision": hint["decision"], "choose": hint["choose"]}).ok
    player.is_asked(match.decision()).press("Hint")
    expect(player.page.locator(".prompt .primary")).to_have_text(["End the turn"])
    other = client.begin("time-is-key")
    player.sit(server, other, other.decision()["seat"]).sees("Player p2", ".stage")
    assert player.page.get_by_role("button", name="Hint").count() == 0


def test_a_broken_shield_is_offered_with_its_text(server, client, visit):
    match, decision, option = play_until(client, "kaijudo", lambda o: o["label"].startswith("Shield Blast: "))
    seat, name = decision["seat"], option["label"].removeprefix("Shield Blast: ")
    text = match.get(seat, "/cards").ok["cards"][seat][name]["text"][-1]
    player = visit(PHONE).sit(server, match, seat).is_asked(decision)
    if len(decision["options"]) > 1:
        player.tap(option["card"])
    expect(player.page.locator(".dock").get_by_text(text).last).to_be_in_viewport()


def test_the_end_of_a_game_stays_announced_into_the_next_and_the_match_ends_with_its_reason(
    server, client, visit
):
    match = client.begin(best_of=3)
    player = visit(PHONE).sit(server, match, "p1")
    player.page.locator(".stage .card").first.wait_for()
    assert match.post("p2", "concede", {"scope": "game"}).ok
    ended = match.events("p1")[-1]["game_result"]["text"]
    match.play(1)
    player.page.reload()
    for words in ("You win that game", ended, "Player p1 1, Player p2 0"):
        expect(player.page.locator(".prompt").get_by_text(words)).to_be_in_viewport()
    player.press("Close", ".prompt")
    expect(player.page.locator(".game-end")).to_have_count(0)
    result = match.post("p1", "concede").ok["view"]["result"]
    for words in ("You lose the match", result["text"], "Watch the replay"):
        expect(player.page.locator(".prompt").get_by_text(words)).to_be_in_viewport()
    assert player.layout_faults(SIZES[:1]) == []


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 1), ("reduce", 0)])
def test_a_card_flies_to_its_new_place_unless_motion_is_reduced(motion, flights, server, client, visit):
    match, judge = client.begin().play(1), client.judge()
    match.rule(judge, "look")
    player = visit(WIDE)
    player.page.emulate_media(reduced_motion=motion)
    player.sit(server, match, "p1").page.locator(".stage .card").first.wait_for()
    player.page.evaluate(
        "window.flown = []; new MutationObserver((changes) => flown.push(...changes.flatMap("
        "({addedNodes}) => [...addedNodes].map((node) => node.textContent))))"
        ".observe(document.body, {childList: true})"
    )
    card = cards_in(match, "p1", "p1", "hand")[0]
    match.rule(judge, "move_card", card=card["handle"], zone="p1.mana")
    player.sees(card["name"], "[data-zone='p1.mana']")
    assert [card["name"] in each for each in player.page.evaluate("flown")] == [True] * flights


def test_a_tap_is_not_lost_when_the_close_up_changes_its_height(server, client, visit):
    match = client.begin("kaijudo").play(1)
    decision = match.decision()
    player = visit(PHONE).sit(server, match, decision["seat"]).is_asked(decision)
    heights = set()
    for option in decision["options"]:
        player.tap(option["card"])
        expect(player.page.locator(".prompt .primary")).to_have_text(option["label"])
        heights.add(player.page.locator(".close-up").bounding_box()["height"])
    assert len(heights) > 1
