"""Abilities that a player chooses to use: once a turn each, at their price."""

from collections.abc import Callable
from functools import partial

from domain.engine.continuous.effects import Grant
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.choosing import within
from domain.engine.effects.context import EffectContext
from domain.engine.effects.futility import futility
from domain.engine.game import Game
from domain.engine.obstacles import Obstacle
from domain.table.face import Node
from domain.table.table import Card
from domain.table.traits import Activated, Repeatable, description

PriceCheck = Callable[[EffectContext, Node], Obstacle | None]


def price_obstacle(context: EffectContext, price: Node) -> Obstacle | None:
    """For the shared prices: a counter, a discard, a sacrifice."""
    game = context.game
    match price:
        case ("lose", amount, counter):
            due, held = context.amount(amount), game.counter(counter, context.player)
            if held >= due:
                return None
            return context.obstacle("it costs {0} {1}, and {2:has} {3}", due, counter, context.player, held)
    verb, cards, *_ = price
    if verb == "discard":
        cards = within(cards, "hand", ("you",))
    described = description(cards)
    fewest, _ = (described and described.how_many) or (1, 1)
    needed, found = context.amount(fewest), len(context.find(cards))
    if found >= needed:
        return None
    return context.obstacle(
        "its price takes {0} of the cards named, and {1:has} {2}", needed, context.player, found
    )


def can_pay(context: EffectContext, price: Node) -> bool:
    return price_obstacle(context, price) is None


def activated(grant: Grant) -> Activated | Repeatable:
    return grant.trait if isinstance(grant.trait, Repeatable) else grant.as_a(Activated)


def activations(
    game: Game,
    player: Player,
    payable: Callable[[EffectContext, Node], bool] | None = None,
    *,
    price: PriceCheck = price_obstacle,
    futile: bool = True,
) -> list[Option]:
    """The abilities that the player could use now.

    A game with prices of its own gives `price`. The first release's `payable` can give no reason.
    With `futile` False, one that public facts show would do nothing is left out.
    """
    if "activated" not in game.continuous.possible:
        return []
    check = price if payable is None else partial(_unexplained, payable)
    options = []
    for card in game.working():
        for grant in game.having(card, "activated") if card.zone.owner == player.seat else ():
            if obstacle := _obstacle(game, card, grant, check) or (
                None if futile else _futility(game, card, grant)
            ):
                game.rule_out(obstacle, "activate", card)
            else:
                options.append(Option("activate", card, detail=grant.source))
    return list(dict.fromkeys(options))


def _obstacle(game: Game, card: Card, grant: Grant, check: PriceCheck) -> Obstacle | None:
    if not game.at_work(card, grant.trait):
        return game.imposed(grant, card, "the ability does not work where the card is")
    if (used := game.triggers.times(_used(grant), card)) >= _uses(grant):
        return game.imposed(
            grant, card, "it has been used {0} this turn", "once" if used == 1 else f"{used} times"
        )
    for price in activated(grant).prices:
        if game.inquiry and reads_a_hand_or_deck(price):
            game.withhold(game.controller(card), "activate", card)
        if obstacle := check(grant.context(game, card), price):
            return obstacle
    return None


def _futility(game: Game, card: Card, grant: Grant) -> Obstacle | None:
    context, ability = grant.context(game, card), activated(grant)
    words = futility(context, ability.prices, ability.action)
    return None if words is None else game.imposed(grant, card, words)


def _unexplained(
    payable: Callable[[EffectContext, Node], bool], context: EffectContext, price: Node
) -> Obstacle | None:
    return None if payable(context, price) else context.obstacle("its price cannot be paid")


def reads_a_hand_or_deck(node: Node) -> bool:
    return any(
        reads_a_hand_or_deck(part) if isinstance(part, tuple) else part in ("discard", "hand", "deck", "top")
        for part in node
    )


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
