"""Tournaments in a real browser: an organiser, a judge, and players on phones."""

import json
import re
from functools import partial

from playwright.sync_api import expect

from tests.server.hosting import eventually
from tests.server.pages.browsing import SCRIPT, link
from tests.server.pages.cutting import happens_once
from tests.server.pages.staffing import PHONE, Event, confirm, forgive_refusals, value
from tests.server.playthrough import judgecall

_HURRY = """{
  const [set, clear, held] = [setTimeout, clearTimeout, new Map()];
  window.setTimeout = (act, wait) => {
    const timer = set(wait === 10_000 ? () => {} : act, wait);
    if (wait === 10_000) held.set(timer, act);
    return timer;
  };
  window.clearTimeout = (timer) => (held.delete(timer), clear(timer));
  addEventListener("hurry", () => [...held.values()].forEach((act) => act()));
}"""
NAMES = ["Ann", "Bo", "Cy", "Zoë Ångström", "=1+1", "李", "W" * 64, SCRIPT, "O'Neil, Di"]


def hurried(visitor):
    """The ten seconds at a finished table are up at the event "hurry", and never before."""
    visitor.page.add_init_script(_HURRY)
    return visitor


def test_nine_players_on_phones_go_from_nothing_to_a_published_winner(server, client, visit, event, tmp_path):
    organiser = visit().open(f"{server.address}/#admin={client.admin}")
    organiser.press("New tournament")
    form = organiser.page.locator("dialog")
    form.get_by_label("Name").fill(event)
    form.locator("[name=game]").select_option(label="Kaijudo")
    for label, number in (
        ("Minutes for a round", "50"),
        ("Swiss rounds", "2"),
        ("Players in the top cut", "2"),
    ):
        form.get_by_label(label).fill(number)
    organiser.press("Create the tournament")
    signup = value(organiser, "The sign-up link")
    organiser.page.get_by_label("Judge's name").fill(event)
    organiser.press("Appoint")
    judge = visit(PHONE).open(value(organiser, "The judge's link"))
    organiser.press("Close")

    phones = {name: hurried(visit(PHONE)).open(signup) for name in NAMES}
    for name, phone in phones.items():
        phone.page.get_by_label("Your name").fill(name)
        phone.page.get_by_label("Wildfire").check()
        phone.press("Sign up")
    for phone in phones.values():
        phone.sees("You are signed up.")
    receipt = phones["Ann"].download("Save my receipt", tmp_path)

    def pair(round):
        organiser.press("Next round")
        confirm(organiser, f"Start round {round}")
        organiser.sees(f"Round {round}", ".pairings h2")
        rows = organiser.page.locator(".pairings [data-table] .names").all()
        return [row.locator("bdi").all_text_contents() for row in rows]

    def play(tables):
        """Whoever is later in NAMES concedes."""
        seated = [phones[name] for table in tables for name in table]
        for phone in seated:
            phone.press("Sit down and play")
        for phone in seated:
            phone.sees("Time left in the round", ".prompt")
        for loser in (phones[max(table, key=NAMES.index)] for table in tables):
            loser.press("Concede")
            loser.press("Concede", "dialog")
        go_back(seated)

    def go_back(seated):
        for phone in seated:
            # Nobody presses anything: the table's page goes back by itself, once its ten seconds are up.
            phone.sees("Going back in")
            phone.page.evaluate("dispatchEvent(new Event('hurry'))")
            phone.page.wait_for_url(re.compile("/player#"))

    play(pair(1))
    on_paper, *tables = pair(2)
    for name in on_paper:
        phones[name].sees("Sit down and play")
    judge.page.reload()
    judge.page.get_by_role("link", name=event, exact=True).click()
    judge.press("Enter the result of table 1")
    for box, name in zip(("won", "lost"), on_paper, strict=True):
        judge.page.locator(f"[name={box}]").fill("1" if name == min(on_paper, key=NAMES.index) else "0")
    confirm(judge, "Enter the result", "Played on paper.")
    go_back([phones[name] for name in on_paper])
    play(tables)
    final = pair(3)
    winner = min(final[0], key=NAMES.index)
    play(final)
    phones[winner].sees("You won the tournament!")

    public = visit(PHONE).open(signup.replace("/signup", "/tournament").partition("&")[0])
    organiser.press("Publish")
    confirm(organiser, "Publish")
    public.sees(f"{winner} wins the tournament.")
    with public.page.expect_download() as coming:
        public.page.get_by_role("link", name="Download the tournament file").click()
    coming.value.save_as(file := tmp_path / coming.value.suggested_filename)
    [report] = judgecall("verify", file, "--key", client.get("/v1/key").ok["key"], "--receipts", receipt)
    assert report["verdict"] == "intact"
    assert "Spectators are" not in public.page.locator(".pairings").inner_text()
    public.press(SCRIPT, ".standings")
    public.sees("40 cards", "dialog")
    assert [name for name, phone in {**phones, "": public, "judge": judge}.items() if phone.overflows()] == []


def test_a_deck_is_mended_beside_the_button_and_changed_after_signing_up(server, visit, event, tmp_path):
    made, file = Event(server, event, ["Ann"]), tmp_path / "deck.txt"
    phone = visit(PHONE).open(link(server, "signup", id=made.id, token=made.signup))
    page, fault = phone.page, phone.page.locator("form > .fault")
    page.get_by_label("Your name").fill("ANN")
    phone.press("Sign up")
    expect(fault).to_contain_text("Pick a starter deck")
    file.write_text("3 Reef Sentri")
    page.get_by_label("Or open a file").set_input_files(file)
    phone.sees("cannot be played yet")
    phone.press("Sign up")
    expect(fault).to_contain_text('Line 1: no card named "Reef Sentri"')
    expect(fault).to_be_in_viewport()
    cards = server.client.get("/v1/decks?game=kaijudo").ok["decks"][1]["cards"]
    file.write_text("".join(f"{copies} {name}\n" for name, copies in cards.items()))
    page.get_by_label("Or open a file").set_input_files(file)
    phone.sees("is legal")
    phone.press("Sign up")
    expect(fault).to_contain_text("name")
    forgive_refusals(phone)
    page.get_by_label("Your name").fill("Bo")
    phone.press("Sign up")
    phone.sees("You are signed up.")
    assert [player["name"] for player in made.state()["players"]] == ["Ann", "Bo"]

    before = json.loads(phone.download("Save my receipt", tmp_path).read_text())["deck_hash"]
    phone.press("Change my deck")
    page.get_by_label("Wildfire").check()
    phone.press("Register this deck")
    phone.sees("Bo's deck")
    expect(page.locator("dialog")).to_have_count(1)
    phone.press("Close")
    after = json.loads(phone.download("Save my receipt", tmp_path).read_text())["deck_hash"]
    assert before != after == made.state()["players"][1]["deck_hash"]
    phone.press("Drop out")
    confirm(phone, "Drop out")
    phone.sees("You have dropped out.")


def test_an_organiser_checks_in_pairs_by_hand_and_looks_after_players(server, visit, event, axe):
    made = Event(server, event, ["Ann", "Bo", "Cy", "Di", "Ed"], check_in=True)
    organiser, phone = made.organiser(visit()), made.player(visit(PHONE), "Ann")
    phone.press("Check in")
    for name in ("Bo", "Cy", "Di"):
        organiser.press(f"Check in {name}")
        expect(organiser.page.get_by_label(f"Check in {name}")).to_have_count(0)
    assert phone.serious_faults() == []
    phone.page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    organiser.press("Next round")
    organiser.sees("Not checked in, and so left out: Ed.")
    confirm(organiser, "Start round 1")
    expect(phone.page).to_have_title(re.compile("^Table [12] is ready"), timeout=30_000)
    assert "/player#" in phone.page.url
    phone.page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees("Sit down and play")

    organiser.press("Pair this round again")
    organiser.press("Pair by hand")
    (a, b), (c, d) = (
        organiser.page.locator(".by-hand li").nth(row).get_by_role("button").all_text_contents()
        for row in (0, 1)
    )
    for name in (b, c, d, "Sit out"):
        organiser.press(name, ".by-hand")
    assert organiser.serious_faults() == []
    confirm(organiser, "Pair round 1 again", f"{d} has stepped out.")
    paired = made.state()["round"]
    assert ([table["names"] for table in paired["tables"]], paired["byes"]) == (
        [[a, c]],
        [made.players[b]["id"]],
    )

    organiser.press("Ed", ".players")
    organiser.press("Replace the link")
    organiser.press("Replace the link", "dialog")
    phone.open(value(organiser, "The player's link")).sees("Check in when you are here.")
    expect(organiser.page.locator("dialog")).to_have_count(1)
    organiser.press("Close")
    assert server.client.get(made.path, made.players["Ed"]["token"]).status == 401
    organiser.press("Ed", ".players")
    organiser.press("Disqualify")
    organiser.page.get_by_label("Your name").fill(f"Head of {event}")
    confirm(organiser, "Become a judge")
    confirm(organiser, "Disqualify", "Bribery.")
    phone.sees("You have been disqualified.")
    assert organiser.serious_faults() == []


def test_a_judge_sees_earlier_penalties_and_extends_a_table(server, client, visit, event, axe):
    made, token = Event(server, event, ["Ann", "Bo"], rounds=2, options={"round_time": 3_000}), client.judge()
    made.post("rounds")
    match, seat = made.match_of("Ann")
    match.post(token, "rulings", {"kind": "match_loss", "seat": seat, "reason": "Marked cards."})
    made.post("rounds")
    match, _ = made.match_of("Ann")
    judge = visit(PHONE).open(link(server, "desk", token=token, match=match.id))
    judge.press("Extend")
    judge.sees("Match loss in round 1, by Jo: Marked cards.", "dialog")
    judge.page.get_by_label("Minutes").fill("20")
    judge.rule("Extend the round", "A late start.")
    expect(judge.page.locator(".round-time")).to_contain_text("1:09:")
    judge.page.get_by_role("link", name="The tournament").click()
    judge.press("Conduct report")
    judge.sees("Marked cards.", "dialog")
    assert judge.serious_faults() == []


def test_the_table_shows_the_extra_turns_and_the_paired_names(server, client, visit, event):
    place = {"name": event, "players": {"p1": "Tom", "p2": "Vi"}}
    match = client.create(options={"round_time": 1, "extra_turns": 3, "spectator_delay": 60}, event=place)
    # Reopened, it is paused with no time left, so the players can join at leisure.
    eventually(lambda: match.view("p1")["result"])
    match.rule(client.judge(), "reopen")
    for seat in ("p1", "p2"):
        match.post(seat, "join", {"name": "Uma", "starter_deck": client.starter_decks()[0]})
    match.rule(client.judge(), "resume")
    phone = visit(PHONE).sit(server, match, "p1")
    phone.sees("Time is up. 3 more turns after this one. Then whoever is ahead on shields wins the game.")
    phone.sees("Tom", ".stage")
    assert "Uma" not in phone.page.locator(".stage").inner_text()
    phone.open("about:blank").sit(server, match, "spectator").sees("You are watching 1 minute behind")
    kept = phone.page.evaluate(f"localStorage['judgecall:token:{match.id}']")
    assert json.loads(kept) == match.tokens["p1"]


def test_a_player_at_a_finished_table_is_led_to_the_next(server, client, visit, event):
    made = Event(server, event, ["Ann", "Bo"], rounds=2)
    made.post("rounds")
    phone = made.player(hurried(visit(PHONE)), "Ann")
    phone.sees("Sit down and play")
    table = phone.page.url
    phone.open("about:blank")
    match, seat = made.match_of("Bo")
    match.post(client.judge(), "rulings", {"kind": "match_loss", "seat": seat, "reason": "Left."})
    phone.open(table).sees("Going back in")
    phone.page.reload()
    phone.press("Stay here")
    # This browser has the seat's token, but not the player's.
    elsewhere = visit(PHONE).open(table)
    made.post("rounds")
    elsewhere.sees("Round 2 has begun. Open your own link")
    phone.sees("Round 2, table 1 is ready.")
    phone.page.evaluate("dispatchEvent(new Event('hurry'))")
    phone.sees("Sit down and play")
    assert made.state("Ann")["you"]["match"] in phone.page.url


def test_the_organiser_sees_who_has_not_sat_down(server, visit, event):
    made = Event(server, event, ["Ann", "Bo"])
    made.post("rounds")
    organiser = made.organiser(visit())
    organiser.sees("2 players have not sat down.")
    organiser.sees("Waiting", ".pairings")
    ann, (match, seat) = made.player(visit(PHONE), "Ann"), made.match_of("Ann")
    sit = partial(ann.press, "Sit down and play")
    ann.sees("Sit down and play")
    happens_once(ann, "/v1/matches/{id}/join", sit, lambda: match.view(seat)["version"])
    organiser.sees("1 player has not sat down.")
    assert organiser.page.locator(".names > :has(.missing)").all_text_contents() == ["Bo has not sat down"]
    made.player(visit(PHONE), "Bo").press("Sit down and play")
    organiser.sees("No result yet", ".pairings")
    assert "not sat down" not in organiser.page.locator("main").inner_text()


def test_a_paper_score_that_does_not_fit_is_sent_only_once_confirmed(server, client, visit, event):
    made = Event(server, event, ["Ann", "Bo"])
    made.post("rounds")
    judge = visit(PHONE).open(link(server, "desk", token=client.judge()))
    judge.page.get_by_role("link", name=event, exact=True).click()
    judge.press("Enter the result of table 1")
    judge.page.get_by_role("textbox", name="Reason").fill("On paper.")
    judge.press("Enter the result", "dialog")
    anyway = judge.page.get_by_label("Enter it all the same")

    def score(won, lost):
        judge.page.locator("[name=won]").fill(won)
        judge.page.locator("[name=lost]").fill(lost)

    for won, lost, doubt in (("0", "0", "no game was played"), ("9", "0", "does not fit a one-game match")):
        score("1", "0")
        expect(anyway).to_have_count(0)
        score(won, lost)
        judge.sees(doubt, "dialog")
        judge.press("Enter the result", "dialog")
    assert [url for url in judge.requested if url.endswith("/results")] == []
    anyway.check()
    confirm(judge, "Enter the result")
    assert made.state()["round"]["tables"][0]["result"]["games"] == [9, 0, 0]


def test_the_top_cut_is_paired_by_hand_and_a_bye_keeps_its_place_in_the_bracket(server, client, visit, event):
    made = Event(server, event, rounds=1, top_cut=3)
    for table in made.post("rounds")["tables"]:
        made.post("results", client.judge(), round=1, table=table["table"], games=[1, 0, 0], reason="So.")
    first, second, third, fourth = (standing["name"] for standing in made.state()["standings"])
    organiser = made.organiser(visit())
    organiser.press("Next round")
    organiser.press("Pair by hand")
    for name in (third, fourth):
        organiser.press(name, ".by-hand")
    confirm(organiser, "Start round 2", f"{third} has gone home.")
    ids = {name: player["id"] for name, player in made.players.items()}
    assert made.state()["bracket"][0]["slots"] == [[ids[first], None], [ids[second], ids[fourth]]]
