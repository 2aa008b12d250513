"""Abilities that a player chooses to use: once a turn each, at their price."""

from collections.abc import Callable

from domain.engine.continuous.effects import Grant
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.choosing import within
from domain.engine.effects.context import EffectContext
from domain.engine.game import Game
from domain.table.face import Node
from domain.table.table import Card


def can_pay(context: EffectContext, price: Node) -> bool:
    """For the shared prices: a counter, a discard, a sacrifice."""
    if price[0] == "lose":
        return bool(context.game.counter(price[2], context.player) >= context.amount(price[1]))
    cards = within(price[1], "hand", ("you",)) if price[0] == "discard" else price[1]
    needed = context.amount(cards[2][0]) if cards[0] == "cards" and cards[2] is not None else 1
    return len(context.find(cards)) >= needed


def activations(
    game: Game, player: Player, payable: Callable[[EffectContext, Node], bool] = can_pay
) -> list[Option]:
    """The abilities that the player could use now. A game with prices of its own gives `payable`."""
    if "activated" not in game.continuous.ever:
        return []
    options = [
        Option("activate", card, detail=grant.source)
        for card in game.working()
        if card.zone.owner == player.seat
        for grant in game.having(card, "activated")
        if game.at_work(card, grant.trait)
        and game.triggers.times(_used(grant), card) < _uses(*grant.trait[1:])
        and all(payable(grant.context(game, card), price) for price in grant.trait[1])
    ]
    return list(dict.fromkeys(options))


def pay_for(game: Game, option: Option) -> Play[tuple[EffectContext, Node]]:
    """Announces the ability and pays for it. Pass the result to `Game.resolve`, now or after responses."""
    card = option.card
    assert isinstance(card, Card)
    grant = next(grant for grant in game.having(card, "activated") if grant.source == option.detail)
    context = grant.context(game, card)
    game.triggers.happen(_used(grant), card)
    game.note("activates", card, detail=grant.source)
    with game.because(grant.source):
        for price in grant.trait[1]:
            yield from context.perform(price)
    # What was paid with is not the "it" of the effect.
    context.mentions.clear()
    return context, grant.trait[2]


def _uses(prices: object, action: Node, times: int = 1) -> int:
    return times


def _used(grant: Grant) -> str:
    return f"uses {grant.source}"
