"""Choosing the bot's deck on the start page."""

import re

from domain.games import ruleset
from tests.server.pages.staffing import start_page


def test_the_bot_is_given_a_pasted_list_once_it_is_legal(server, visit):
    player = start_page(server, visit())
    player.press("Choose the bot's deck", "[aria-label=Zumbi]")
    box = player.page.get_by_label("Paste a list")
    box.fill("3 Drain Rat")
    player.press("Play against this deck")
    player.sees("Mend the deck's problems", "dialog")
    box.fill((ruleset("zumbi").folder / "starter/decks/barricade.txt").read_text())
    player.press("Play against this deck")
    player.page.wait_for_url(re.compile("/play#"))
    player.press("Join the match")
    player.sees("Bot (custom deck)")
