"""Choosing the bot's deck on the start page."""

import re
from functools import partial

from domain.games import ruleset
from tests.server.pages.cutting import happens_once
from tests.server.pages.staffing import start_page


def test_the_bot_is_given_a_pasted_list_once_it_is_legal(server, client, visit):
    player, older = start_page(server, visit()), {row["id"] for row in client.floor()["matches"]}

    def new():
        return [row for row in client.floor(limit=5)["matches"] if row["id"] not in older]

    choose = partial(player.press, "Choose the bot's deck", "[aria-label=Zumbi]")
    happens_once(player, "/v1/matches", choose, lambda: len(new()))
    box = player.page.get_by_label("Paste a list")
    box.fill("3 Drain Rat")
    player.press("Play against this deck")
    player.sees("Mend the deck's problems", "dialog")
    box.fill((ruleset("zumbi").folder / "starter/decks/barricade.txt").read_text())
    seat = partial(player.press, "Play against this deck")
    happens_once(player, "/v1/matches/{id}/bots", seat, lambda: bool(new()[0]["players"]["p2"]))
    player.page.wait_for_url(re.compile("/play#"))
    player.press("Join the match")
    player.sees("Bot (custom deck)")
    start_page(server, player).page.locator(".matches a").click()
    player.sees("Bot (custom deck)", ".stage")
