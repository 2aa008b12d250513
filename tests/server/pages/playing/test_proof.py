"""A player's own checks in the browser, and a judge's previews at the desk."""

import pytest
from playwright.sync_api import expect

from tests.server.pages.browsing import link
from tests.server.playthrough import judgecall
from tests.server.tournaments.organiser import Organised


def seat_p2(match, client):
    match.post("p2", "join", {"name": "Bo", "starter_deck": client.starter_decks()[0]})


def test_a_second_device_cannot_move_until_a_judge_rules_its_key_in(server, client, visit):
    match, token = client.create(), client.judge()
    seat_p2(match, client)
    first = visit().sit(server, match, "p1")
    first.sees(match.view()["commitment"])
    first.press("Join the match")
    first.sees("Signed", ".seat[data-seat=p1]")
    first.sees("Unsigned", ".seat[data-seat=p2]")
    old = match.view()["keys"]["p1"]
    assert match.post("p1", "concede").problem == (422, "signature_needed")
    assert match.get(token, "/evidence").ok["entries"][-1]["code"] == "signature_needed"

    second = visit().sit(server, match, "p1")
    second.press("Ask for a new key")
    second.sees("You have called a judge.")
    judge = visit().open(link(server, "desk", token=token, match=match.id))
    judge.page.get_by_label("Another ruling").select_option("new_key")
    judge.press("Rule")
    judge.page.locator("dialog [name=seat]").select_option("p1")
    judge.rule("Replace a player's key", "The phone is lost.")
    first.sees("Another device signs for this seat.")
    assert match.view()["keys"]["p1"] not in (old, None)
    expect(second.page.get_by_text("Another device signs")).to_have_count(0, timeout=30_000)
    second.press("Concede")
    second.press("Concede", "dialog")
    second.sees("Bo wins", ".question")
    second.sees("did not see the commitment before joining")


def test_without_webcrypto_the_page_says_so_plays_unsigned_and_still_minds_the_commitment(
    server, client, visit
):
    match, player = client.create(), visit()
    seat_p2(match, client)
    player.context.add_init_script("delete Crypto.prototype.subtle")
    player.sit(server, match, "p1").sees("Your moves will be unsigned")
    player.press("Join the match")
    player.sees("Unsigned", ".seat[data-seat=p1]")
    assert match.post("p1", "concede").ok
    player.sees("The commitment is the one that you saw before joining.")


def test_a_seed_that_does_not_fit_the_commitment_is_called_out(server, client, visit):
    match, player = client.create(), visit()
    player.page.route("**/seed", lambda route: route.fulfill(json={"seed": "00" * 32}))
    player.sit(server, match, "p1").press("Join the match")
    player.sees("Signed", ".seat[data-seat=p1]")
    match.post("p2", "concede")
    player.sees("The seed does NOT fit the commitment")


def test_the_desk_previews_a_ruling_and_asks_again_if_play_has_gone_on(server, client, visit):
    match, token = client.begin(best_of=3).play(2), client.judge()
    lost = match.rule(token, "game_loss", seat="p1")["version"]
    match.play(1)
    judge = visit().open(link(server, "desk", token=token, match=match.id))
    judge.press("Rewind to here", f"[data-seq='{lost - 1}']")
    for words in (
        "Undoes 1 action.",
        "The score becomes Player p1 0, Player p2 0.",
        "Lifts Player p1's game loss",
    ):
        judge.sees(words, ".preview")
    match.play(2)
    judge.page.get_by_label("Keep their order").check()
    judge.page.get_by_role("textbox", name="Reason").fill("On appeal.")
    judge.press("Rewind", "dialog")
    judge.sees("Read what this ruling would do now")
    judge.sees("Undoes 3 actions.", ".preview")
    assert match.view()["penalties"]
    judge.rule("Rewind", "On appeal.")
    assert (match.view()["penalties"], match.view()["score"]) == ([], {"p1": 0, "p2": 0})


@pytest.mark.parametrize("once", [True, False])
def test_a_tournaments_file_verifies_with_the_key_of_a_players_device(server, client, visit, tmp_path, once):
    tournament = Organised(client, 1, rounds=1)
    player = visit().open(link(server, "signup", id=tournament.id, token=tournament.tokens["signup"]))
    player.page.get_by_label("Your name").fill("Ann")
    player.page.get_by_label("Wildfire").check()
    player.page.get_by_label("I will play every round on this device").set_checked(once)
    player.press("Sign up")
    player.sees("You are signed up.")
    token = player.page.url.partition("token=")[2]
    # Left open, the page would go to the table by itself, and race with the test.
    player.open("about:blank")
    assert tournament.pair().ok
    you = tournament.state(token)["you"]
    match = client.seat({"id": you["match"], "tokens": {"own": you["token"]}})
    if once:
        assert match.post("own", "join", {"key": client.get("/v1/key").ok["key"]}).problem == (
            422,
            "key_registered",
        )
    player.sit(server, match, "own").press("Sit down and play")
    player.press("Concede")
    player.press("Concede", "dialog")
    player.sees("wins", ".question")
    (file := tmp_path / "all.tournament").write_bytes(tournament.publish())
    [report] = judgecall("verify", file, "--player-key", match.view("own")["keys"][you["seat"]])
    assert ("player key", "ok") in [(check["name"], check["result"]) for check in report["checks"]]
