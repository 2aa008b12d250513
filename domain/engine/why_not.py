"""Finds what keeps a card from each thing that such a card does, as far as one viewer may know."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from domain.engine.decision import Option
from domain.engine.game import Game
from domain.engine.obstacles import Inquiry, Obstacle, RuledOut
from domain.table.seats import EVERYONE, JUDGE, READER
from domain.table.table import Card

USE = "use"
"""The verb of a reason that is about no one action."""
_SECRET = Obstacle("hidden cards", "that depends on cards that you cannot see")
_UNREAD = Obstacle("hidden cards", "it is face down, and this decision does not offer it to you")


class Findings(NamedTuple):
    offered: list[Option]
    ruled_out: list[RuledOut]


def why_not(game: Game, card: Card, viewer: str) -> list[RuledOut]:
    """At the open decision. It is empty only if the card is on offer, and nothing is said against it."""
    decision = game.decision
    assert decision is not None and decision.listing is not None
    occasions = game.occasions(holder := game.controller(card))
    if occasions is None or not _reads(viewer, card):
        offered = any(card in (option.card, option.target) for option in decision.options)
        if offered and viewer in (JUDGE, decision.player.seat):
            return []
        silent = Obstacle(decision.source, "this game has no reason to give")
        return [RuledOut(silent if occasions is None else _UNREAD, USE, card)]
    offered_now, found = _inquire(game, card, viewer, decision.listing)
    on_offer = {game.action_of(option.verb) for option in offered_now if option.card is card}
    # What a card in a hand could do is its player's affair, even while the opponent is looking at it.
    for occasion in occasions if card.readers == EVERYONE or viewer in (JUDGE, holder.seat) else ():
        if holder is not decision.player or decision.prompt.verb not in occasion.prompts:
            otherwise, standing = _inquire(game, card, viewer, occasion.listing)
            said = [RuledOut(occasion.timing, each.verb, card) for each in otherwise if each.card is card]
            for each in standing:
                said += [RuledOut(occasion.timing, each.verb, card), each] if each.card is card else []
            found += [each for each in said if game.action_of(each.verb) not in on_offer]
    if found or (offered_now and viewer != decision.player.opponent.seat):
        return found
    if offered_now:
        return [RuledOut(Obstacle(decision.source, "the decision is {0:'s}", decision.player), USE, card)]
    idle = Obstacle("no permission", "it is in {0}, and nothing now calls for a card there", card.zone)
    return [RuledOut(idle, USE, card)]


def _inquire(game: Game, card: Card, viewer: str, listing: Callable[[], Sequence[Option]]) -> Findings:
    """Lists the options again, and keeps what concerns the card and rests on nothing hidden."""
    game.inquiry = inquiry = Inquiry(card)
    try:
        options = listing()
    finally:
        del game.inquiry
    withheld = [about for about, player in inquiry.withheld.items() if viewer not in (JUDGE, player.seat)]

    def is_told(about: Option | RuledOut) -> bool:
        return (about.verb, about.card) not in withheld and all(
            _reads(viewer, each) for each in (about.card, about.target) if isinstance(each, Card)
        )

    return Findings(
        [option for option in options if card in (option.card, option.target) and is_told(option)],
        [*filter(is_told, inquiry.ruled_out), *(RuledOut(_SECRET, *about) for about in withheld)],
    )


def _reads(viewer: str, card: Card) -> bool:
    return viewer == JUDGE or bool(card.readers & READER[viewer])
