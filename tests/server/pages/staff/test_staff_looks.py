"""The desk, the organiser's pages and a tournament's, crowded and with long names, at every size."""

import pytest

from tests.server.hosting import Server
from tests.server.pages.browsing import link
from tests.server.pages.staffing import Event, desk, open_ruling, start_page

LONG = ["W" * 64, "Maximiliana Featherstonehaugh-Cholmondeley of Llanfairpwllgwyn"]
NAMES = [*LONG, "Zoë Ångström", "李", *(f"Player number {n}" for n in range(1, 10))]


@pytest.fixture(scope="module")
def venue(tmp_path_factory):
    """A server of its own, so that the floor does not hold whatever other tests have left."""
    started = Server(tmp_path_factory.mktemp("looks"))
    try:
        yield started.ready()
    finally:
        started.kill()


@pytest.fixture(scope="module")
def crowded(venue):
    """In its second round, with a call at each of six tables."""
    name = "The Greater Llanfairpwllgwyngyll Winter Open Championship 2026"
    made = Event(
        venue, name, NAMES, best_of=3, top_cut=4, clock={"seconds": 3_000}, options={"round_time": 3_000}
    )
    token, ids = venue.client.judge(), [made.players[name]["id"] for name in NAMES]
    for table in made.post("rounds")["tables"]:
        made.post("results", token, round=1, table=table["table"], games=[2, 1, 0], reason="On paper.")
    made.post("rounds", pairings=list(zip(ids[::2], [*ids[1::2], None], strict=True)))
    matches = [made.match_of(name)[0] for name in NAMES[:-1:2]]
    match = matches[0]
    match.tokens |= made.match_of(NAMES[1])[0].tokens
    for seat in match.tokens:
        match.post(seat, "join", {})
    match.tokens["spectator"] = token
    match.rule(token, "game_loss", seat="p2")
    match.play(1)
    for each in matches:
        assert each.post("p1", "calls", {"message": "My opponent says that " + "it can attack, and " * 6}).ok
    return made, match, token


def check(visitor, ready):
    visitor.page.locator(ready).first.wait_for()
    assert visitor.layout_faults() == [], ready
    assert visitor.serious_faults() == [], ready


def test_the_desk(venue, visit, crowded, axe):
    made, match, token = crowded
    judge = visit().open(link(venue, "desk", token=token))
    check(judge, ".calls li")
    check(desk(venue, judge.open("about:blank"), token, match), ".stage .card")
    open_ruling(judge, "rewind")
    check(judge, ".preview :text('has since seen')")
    check(judge.open("about:blank").open(link(venue, "desk", token=token, tournament=made.id)), ".tables")


def test_the_organisers_pages(venue, visit, crowded, axe):
    organiser = start_page(venue, visit())
    check(organiser, ".matches")
    on_paper = organiser.page.locator(".matches li", has_text="awarded by a judge")
    assert set(on_paper.locator(".scoreline b").all_text_contents()) == {" v "}
    organiser.press("New tournament")
    organiser.page.get_by_text("More settings").click()
    check(organiser, "dialog")
    check(organiser.open(link(venue, "organise", id=crowded[0].id)), ".tables")


def test_the_players_pages(venue, visit, crowded, axe):
    made, phone = crowded[0], visit()
    check(phone.open(link(venue, "signup", id=made.id, token=made.signup)), ".decks")
    check(made.player(phone, NAMES[-1]), ".next")
    check(phone.open(link(venue, "tournament", id=made.id)), ".tables")
