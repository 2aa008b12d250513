"""A tap on a card says what keeps it from being used, and a tap on a line of the log why that happened."""

from playwright.sync_api import expect

from tests.replay.samples import run, save
from tests.server.pages.browsing import PHONE, link


def test_a_tap_gives_the_servers_reasons_on_every_page(client, server, visit, tmp_path, axe):
    match, judge = client.begin().play(1), client.judge()
    seat = "p2" if match.decision()["seat"] == "p1" else "p1"
    view = match.view(seat)
    hand = next(zone for zone in view["table"]["zones"] if (zone["owner"], zone["name"]) == (seat, "hand"))
    handle, at = hand["cards"][-1]["handle"], view["version"]

    def tap(visitor, words):
        visitor.page.locator(f".stage [data-key={handle}]").dispatch_event("click")
        visitor.sees(words, ".reasons")

    player = visit(PHONE).sit(server, match, seat)
    tap(player, "mana, and you have 0 untapped")
    for reason in player.page.locator(".reasons summary").all():
        expect(reason).to_be_in_viewport(ratio=0.95)
    assert player.serious_faults() == [] and not player.overflows()
    match.rule(judge, "look")
    expect(player.page.locator(".reasons")).to_be_hidden()
    visitor, as_judged = visit(), f"mana, and Player {seat} has 0 untapped"
    tap(visitor.open(link(server, "desk", match=match.id, token=judge)), as_judged)
    assert match.post(seat, "concede").ok
    tap(
        visitor.open(link(server, "replay", match=match.id, token=judge, at=at, **{"as": "judge"})), as_judged
    )
    file, out = save(tmp_path, match.get(judge, "/export").data), tmp_path / "a.html"
    assert run("replay", file, "--html", out, "--at", at).exit_code == 0
    tap(visitor.open(out.as_uri()), as_judged)


def test_a_line_opens_to_its_facts_and_each_fact_tells_why(server, client, visit):
    match = client.begin("time-is-key").play(3)
    event = match.events("p1")[2]
    line = event["lines"][-1]
    fact = next(fact for fact in event["facts"] if fact["n"] == line["facts"][-1])
    page = (player := visit().sit(server, match, "p1")).page
    told = page.locator("[data-seq='3'] .told").last
    told.wait_for(state="attached")
    assert told.text_content() == line["text"] and " goes from " not in page.locator(".log").text_content()
    told.locator("summary").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    told.get_by_role("button", name=fact["text"]).last.click()
    player.sees(match.get("p1", f"/why?event=3&fact={fact['n']}").ok["story"][-1], ".log .story:not(:empty)")
