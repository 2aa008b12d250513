"""Abilities that a player chooses to use: once a turn each, at their price."""

from collections.abc import Callable

from domain.engine.continuous.effects import Grant
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.choosing import within
from domain.engine.effects.context import EffectContext
from domain.engine.game import Game
from domain.table.face import Node
from domain.table.table import Card
from domain.table.traits import Activated, Repeatable, description


def can_pay(context: EffectContext, price: Node) -> bool:
    """For the shared prices: a counter, a discard, a sacrifice."""
    match price:
        case ("lose", amount, counter):
            return bool(context.game.counter(counter, context.player) >= context.amount(amount))
    verb, cards, *_ = price
    if verb == "discard":
        cards = within(cards, "hand", ("you",))
    described = description(cards)
    fewest, _ = (described and described.how_many) or (1, 1)
    needed = context.amount(fewest)
    return len(context.find(cards)) >= needed


def activated(grant: Grant) -> Activated | Repeatable:
    return grant.trait if isinstance(grant.trait, Repeatable) else grant.as_a(Activated)


def activations(
    game: Game, player: Player, payable: Callable[[EffectContext, Node], bool] = can_pay
) -> list[Option]:
    """The abilities that the player could use now. A game with prices of its own gives `payable`."""
    if "activated" not in game.continuous.possible:
        return []
    options = [
        Option("activate", card, detail=grant.source)
        for card in game.working()
        if card.zone.owner == player.seat
        for grant in game.having(card, "activated")
        if game.at_work(card, grant.trait)
        and game.triggers.times(_used(grant), card) < _uses(grant)
        and all(payable(grant.context(game, card), price) for price in activated(grant).prices)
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
        for price in activated(grant).prices:
            yield from context.perform(price)
    # What was paid with is not the "it" of the effect.
    context.mentions.clear()
    return context, activated(grant).action


def _uses(grant: Grant) -> int:
    return grant.trait.times if isinstance(grant.trait, Repeatable) else 1


def _used(grant: Grant) -> str:
    """The trigger event by which its uses in a turn are counted."""
    return f"uses {grant.source}"
