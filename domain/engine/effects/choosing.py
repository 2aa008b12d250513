"""Turns a description of cards into the cards themselves, asking where there is a choice."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from domain.engine.decision import Option, Play
from domain.engine.effects.context import EffectContext
from domain.engine.effects.nouns import looked_through
from domain.engine.effects.unchosen import explain_choice
from domain.engine.obstacles import Obstacle
from domain.table.face import Node
from domain.table.seats import EVERYONE, READER
from domain.table.table import Card
from domain.table.traits import Cards, description

# The filters that anyone can apply to a card without reading it.
_BLIND = frozenset(
    {
        *("in", "whose", "among", "other", "target", "random", "marked", "under"),
        *("can_be_destroyed", "can_be_discarded", "can_leave"),
    }
)


class DeclinedError(Exception):
    """The player chose no card where the text says "may"."""


def is_choice(words: Node) -> bool:
    """Whether choosing nothing here can stand for declining a "may"."""
    match words:
        case ("cards", _, (0, _) | (1, 1), filters):
            return ("random",) not in filters
    return False


def choose(
    run: EffectContext, cards: Node, purpose: str, *, harmful: bool = False, detail: Any = None
) -> Play[list[Card]]:
    """The cards that an action is to be done to. `purpose` is the verb of the prompt.

    Here and in the other functions that the first release published, the context keeps the name `run`.
    """
    if cards[0] == "both":
        chosen: list[Card] = []
        for part in cards[1:]:
            chosen += yield from choose(run, part, purpose, harmful=harmful, detail=detail)
        chosen = list(dict.fromkeys(chosen))
        run.mention(chosen)
    elif described := description(cards):
        if ("among", ("pile",)) in described.filters and not run.pile:
            run.lay_out(run.find(("pile",)))
        narrows = bool(run.pile) and any(
            card in run.pile for card in looked_through(run, described.noun, described.filters)
        )
        if described.how_many is None:
            chosen = run.find(cards)
            if not chosen:
                run.game.as_good_as_done = True
        else:
            chosen = yield from _choose_some(run, described, Option(purpose, detail=detail), harmful)
            run.memory["picked"] = chosen
        if narrows:
            # "That card" now means the pick, whatever it was called, and not all that were shown.
            run.mention(chosen)
        run.mention(chosen, described.noun)
        if run.rest:
            run.rest = [card for card in run.rest if card not in chosen]
    else:
        if cards[0] == "top_up_to":
            count = yield from how_many(run, len(run.find(cards)))
            times, run.times = run.times, 1
            chosen = yield from choose(run, ("top", count, cards[2]), purpose)
            run.times = times
            return chosen
        if cards[0] == "top":
            run.game.conventions.end_search(run)
        chosen = [card for card in run.find(cards) if run.holds(card)]
        if cards[0] in ("top", "newest"):
            run.mention(chosen)
    if "proof" in run.game.continuous.possible:
        return [card for card in chosen if not run.game.spared(card, run, purpose, picked=False)]
    return chosen


def _choose_some(context: EffectContext, cards: Cards, prompt: Option, harmful: bool) -> Play[list[Card]]:
    game, chooser = context.game, context.actor
    assert cards.how_many is not None
    (fewest, most), filters = cards.how_many, cards.filters
    optional, context.optional = context.optional, False
    least = 0 if optional else context.quantity(fewest)
    targeted = ("target",) in filters

    def candidates() -> list[Card]:
        explain_choice(context, cards)
        found = [card for card in context.find(cards) if not targeted or game.can_target(card, context)]
        if "proof" in game.continuous.possible or "cant_be_targeted" in game.continuous.possible:
            picked = ("random",) not in filters and chooser is context.player
            found = game.allowed(
                "choose", found, partial(game.spared, context=context, purpose=prompt.verb, picked=picked)
            )
        # Handles are given out in an order that the chooser may know. Places in a deck are not.
        return sorted(found, key=lambda card: card.handle if card.zone.concealed else 0)

    searched = looked_through(context, cards.noun, filters)
    limit = len(searched) if most is None else context.quantity(most)
    if ("random",) in filters:
        left = candidates()
        chosen = [game.chance.take(left) for _ in range(min(limit, len(left)))]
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

        def obstacle(card: Card) -> Obstacle | None:
            if card in chosen:
                return context.obstacle("it has been chosen already")
            if (size := context.stat(card, stat)) > room:
                return context.obstacle("its {0} is {1}, and {2} is left of the total", stat, size, room)
            return None

        return context.game.allowed("choose", candidates(), obstacle)

    while len(chosen) < limit:
        more = yield from context.game.choose(
            context.actor, prompt, affordable, 0, 1, always=unsure, harmful=harmful
        )
        if not more:
            break
        chosen += more
    return chosen


def how_many(context: EffectContext, most: int) -> Play[int]:
    options = [Option("number", detail=number) for number in range(most + 1)]
    count: int = (yield from context.pick("how_many", options)).detail
    return count


def by_name(cards: Sequence[Card]) -> list[Card]:
    """The order in which to show cards whose real order is a secret."""
    return sorted(cards, key=lambda card: card.face.name)


def among_the_able(cards: Node, able: Node) -> Node:
    """ALL-1: choosing a card that the action cannot be done to would be a way to dodge it."""
    described = description(cards)
    return described._replace(filters=(*described.filters, able)) if described else cards


def within(cards: Node, zone: str, player: Node) -> Node:
    """The same description, in that zone unless it names a place itself."""
    described = description(cards)
    if described is None or any(word in ("in", "among", "under") for word, *_ in described.filters):
        return cards
    return described._replace(filters=(*described.filters, ("in", zone, player)))
