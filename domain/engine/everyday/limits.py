"""Counts the uses of whatever works only so often: once a turn, once a game, the next time only."""

from collections.abc import Hashable

from domain.engine.effects.context import EffectContext


def tally_key(context: EffectContext, period: str, holder: Hashable = None) -> Hashable:
    """Under which `Triggers.spent` counts this ability's uses in the period that is now running.

    A "stay" lasts until the card changes zone. What an effect has given is counted apart for each giving.
    """
    turn, moves = context.game.turn, None if context.stamp else context.card.moves
    now = {"turn": turn, "round": (turn + 1) // 2, "stay": moves, "game": None}[period]
    return (context.source, context.card, context.stamp, holder, period, now)


def uses(context: EffectContext, period: str, holder: Hashable = None) -> int:
    return context.game.triggers.spent[tally_key(context, period, holder)]


def use(context: EffectContext, period: str, holder: Hashable = None, count: int = 1) -> None:
    context.game.triggers.spent[tally_key(context, period, holder)] += count
