"""A tap on a card says what keeps it from being used: at the table, the desk and both replays."""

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
