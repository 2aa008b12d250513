"""Turns a description of cards into the cards themselves, asking where there is a choice."""

from collections.abc import Callable, Sequence
from typing import Any

from domain.engine.decision import Option, Play
from domain.engine.effects.context import EffectContext
from domain.engine.effects.nouns import looked_through
from domain.table.face import Node
from domain.table.seats import EVERYONE, READER
from domain.table.table import Card

# The filters that anyone can apply to a card without reading it.
_BLIND = frozenset({"in", "whose", "among", "other", "target", "random", "marked", "under"})


class DeclinedError(Exception):
    """The player chose no card where the text says "may"."""


def is_choice(cards: Any) -> bool:
    """Whether choosing nothing here can stand for declining a "may"."""
    if not isinstance(cards, tuple) or cards[0] != "cards" or cards[2] is None:
        return False
    return (cards[2][0] == 0 or cards[2] == (1, 1)) and ("random",) not in cards[3]


def choose(
    context: EffectContext, cards: Node, purpose: str, *, harmful: bool = False, detail: Any = None
) -> Play[list[Card]]:
    """The cards that an action is to be done to. `purpose` is the verb of the prompt."""
    if cards[0] == "both":
        chosen: list[Card] = []
        for part in cards[1:]:
            chosen += yield from choose(context, part, purpose, harmful=harmful, detail=detail)
        chosen = list(dict.fromkeys(chosen))
        context.mention(chosen)
    elif cards[0] == "cards":
        if ("among", ("pile",)) in cards[3] and not context.pile:
            context.lay_out(context.find(("pile",)))
        narrows = bool(context.pile) and any(
            card in context.pile for card in looked_through(context, cards[1], cards[3])
        )
        if cards[2] is None:
            chosen = context.find(cards)
        else:
            chosen = yield from _choose_some(context, cards, Option(purpose, detail=detail), harmful)
        if narrows:
            # "That card" now means the pick, whatever it was called, and not all that were shown.
            context.mention(chosen)
        context.mention(chosen, cards[1])
        if context.rest:
            context.rest = [card for card in context.rest if card not in chosen]
    else:
        chosen = [card for card in context.find(cards) if context.holds(card)]
        if cards[0] == "top":
            context.mention(chosen)
    return chosen


def _choose_some(context: EffectContext, cards: Node, prompt: Option, harmful: bool) -> Play[list[Card]]:
    game, chooser = context.game, context.actor
    _, noun, (fewest, most), filters = cards
    optional, context.optional = context.optional, False
    least = 0 if optional else context.quantity(fewest)
    targeted = ("target",) in filters

    def candidates() -> list[Card]:
        found = [card for card in context.find(cards) if not targeted or game.can_target(card, context)]
        # Handles are given out in an order that the chooser may know. Places in a deck are not.
        return sorted(found, key=lambda card: card.handle if card.zone.concealed else 0)

    searched = looked_through(context, noun, filters)
    limit = len(searched) if most is None else context.quantity(most)
    if ("random",) in filters:
        left = candidates()
        chosen = [left.pop(game.chance.below(len(left))) for _ in range(min(limit, len(left)))]
    else:
        if any(card.zone.concealed and not card.readers & READER[chooser.seat] for card in searched):
            game.show(by_name(searched), chooser)
        # ALL-3: whether a hidden card fits must not decide whether the question is asked.
        unsure = any(
            card.readers != EVERYONE and not _fits_unread(context, card, filters) for card in searched
        )
        total = next((test for test in filters if test[0] == "total"), None)
        if total is None:
            chosen = yield from game.choose(
                chooser, prompt, candidates, least, limit, always=unsure, harmful=harmful
            )
        else:
            chosen = yield from _choose_within(context, prompt, candidates, total, limit, unsure, harmful)
    if optional and not chosen:
        raise DeclinedError
    if targeted:
        for card in chosen:
            game.note("targeted", card)
            game.triggers.happen("targeted", card, context.card)
    return chosen


def _fits_unread(context: EffectContext, card: Card, filters: Sequence[Node]) -> bool:
    """Whether anyone can tell if the card fits, without reading it."""
    return all(
        test[0] in _BLIND or (test[0] == "is" and card.zone.name == context.game.NOUN_ZONES.get(test[1]))
        for test in filters
    )


def _choose_within(
    context: EffectContext,
    prompt: Option,
    candidates: Callable[[], list[Card]],
    total: Node,
    limit: int,
    unsure: bool,
    harmful: bool,
) -> Play[list[Card]]:
    """One at a time, since not every set of the options would stay within the total."""
    _, stat, amount = total
    chosen: list[Card] = []

    def affordable() -> list[Card]:
        room = context.amount(amount) - sum(context.stat(card, stat) for card in chosen)
        return [card for card in candidates() if card not in chosen and context.stat(card, stat) <= room]

    while len(chosen) < limit:
        more = yield from context.game.choose(
            context.actor, prompt, affordable, 0, 1, always=unsure, harmful=harmful
        )
        if not more:
            break
        chosen += more
    return chosen


def by_name(cards: Sequence[Card]) -> list[Card]:
    """The order in which to show cards whose real order is a secret."""
    return sorted(cards, key=lambda card: card.face.name)


def among_the_able(cards: Node, able: Node) -> Node:
    """ALL-1: choosing a card that the action cannot be done to would be a way to dodge it."""
    return (*cards[:3], (*cards[3], able)) if cards[0] == "cards" else cards


def within(cards: Node, zone: str, player: Node) -> Node:
    """The same description, in that zone unless it names a place itself."""
    if cards[0] != "cards" or any(test[0] in ("in", "among", "under") for test in cards[3]):
        return cards
    return (*cards[:3], (*cards[3], ("in", zone, player)))
