"""A designer's set in the browser: its art on the table and in replays, and loading it again."""

import base64
import subprocess
from urllib.parse import parse_qs, quote, urlsplit

import pytest

from tests.server.card_set import FLAVOUR, RATS, write_set
from tests.server.client import SEATS
from tests.server.hosting import JUDGECALL, Server
from tests.server.pages.browsing import link
from tests.server.pages.cutting import happens_once

DECKS = [{"starter_deck": "rats"}, {"starter_deck": "barricade"}]
SHOWN = "[...document.querySelectorAll('.card img.picture')].some((image) => image.naturalWidth === 8)"


@pytest.fixture(scope="module")
def designer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("designer")
    started = Server(folder, "--cards", write_set(folder / "set"))
    try:
        yield started.ready(), folder / "set"
    finally:
        started.kill()


def rats_in_hand(match):
    [hand] = [z for z in match.view("p1")["table"]["zones"] if (z["name"], z["owner"]) == ("hand", "p1")]
    return [card["name"] for card in hand["cards"] if card["name"] in RATS]


def asked_for(visitor):
    return {name for url in visitor.requested for name in parse_qs(urlsplit(url).query).get("card", ())}


def test_art_is_on_the_table_and_in_replays_and_a_hidden_cards_is_never_fetched(designer, visit, tmp_path):
    server, folder = designer
    matches = (server.client.begin("zumbi", DECKS) for _ in range(20))
    match = next(each for each in matches if rats_in_hand(each))
    player, rival = visit().sit(server, match, "p1"), visit().sit(server, match, "p2")
    player.page.wait_for_function(f"() => {SHOWN}")
    player.page.locator("button.card:has(img.picture)").first.hover()
    player.sees(FLAVOUR, ".card.large")
    rival.page.locator("button.card .emblem").first.wait_for(state="attached")
    assert asked_for(rival) and not asked_for(rival) & set(RATS)
    player.open(link(server, "replay", match=match.id, token=match.tokens["p1"]))
    player.page.wait_for_function(f"() => {SHOWN}")

    pages = {}
    for seat in SEATS:
        (file := tmp_path / f"{seat}.match").write_bytes(match.get(seat, "/export").data)
        pages[seat] = file.with_suffix(".html")
        subprocess.run([JUDGECALL, "replay", file, "--html", pages[seat], "--cards", folder], check=True)
    address = server.client.get(f"/v1/art?game=zumbi&card={quote(rats_in_hand(match)[0])}").ok["picture"]
    picture = base64.b64encode(server.client.get(address).data).decode()
    for own, rivals in (
        [pages[seat].read_text() for seat in SEATS],
        [match.get(seat, "/replay/page").data.decode() for seat in SEATS],
    ):
        assert picture in own and "data:image/webp" not in rivals and "bites" not in rivals
    player.open(pages["p1"].as_uri()).page.wait_for_function(f"() => {SHOWN}")
    player.requested[:] = [url for url in player.requested if not url.startswith("data:")]


def test_the_organiser_loads_a_changed_set_and_is_shown_what_is_wrong(designer, visit):
    server, folder = designer
    client = server.client
    organiser = visit().open(link(server, "", admin=client.admin))
    organiser.sees("8 of 8 cards can be played")
    write_set(folder, "<i>Newt</i>,Epic,1,1,1,,gone.png")
    happens_once(
        organiser,
        "/v1/cards/reload",
        lambda: organiser.press("Load the files again"),
        lambda: client.get("/v1/cards", client.admin).ok["version"],
    )
    organiser.sees("Loaded: 1 added, 0 changed, 0 removed.")
    organiser.sees('<i>Newt</i>: row 10, column "Art" (G10): its picture "gone.png" is not there')
    write_set(folder, "<i>Newt</i>,Epic,1,1,x")
    organiser.press("Load the files again")
    organiser.sees('(E10): hp is "x"')
    organiser.complaints[:] = [each for each in organiser.complaints if "422" not in each]
    organiser.press("Load without those cards")
    organiser.sees("8 of 9 cards can be played")
    organiser.page.get_by_role("link", name="Try a card").click()
    assert organiser.page.get_by_label("Game").input_value() == "zumbi"
    # A slow answer must not leave the last text's approval standing beside the new one.
    approval = organiser.page.get_by_text("It can be played.")
    approval.wait_for()

    def answer_once_it_is_gone(route):
        approval.wait_for(state="hidden")
        route.continue_()

    organiser.page.route("**/v1/cards/try", answer_once_it_is_gone)
    with organiser.page.expect_response("**/v1/cards/try"):
        organiser.page.get_by_role("textbox", name="Text").fill("Gutter Wall")
    approval.wait_for()
