"""Everyday words that ask nobody anything: who is fighting, more arithmetic, and what has been used up."""

from domain.engine.effects.context import EffectContext
from domain.engine.effects.english.speaker import Quantity, Speaker
from domain.engine.effects.language import Language
from domain.engine.effects.nouns import COMPARE, has
from domain.engine.everyday import limits
from domain.engine.everyday.game import everyday
from domain.engine.everyday.traits import FULL_HEALTH, HEALTH_LEFT, PERIODS
from domain.table.face import Node
from domain.table.table import Card
from domain.table.traits import Amount

NOUNS = Language()
word = NOUNS.word
_PARITIES = ("even", "odd")

# Filters


@word("attacking_now", "attacking{0: %s}")
def attacking_now(context: EffectContext, card: Card, target: Node | None) -> bool:
    return any(card is attacker and context.fits(target, aim) for attacker, aim in everyday(context).fights())


@word("attacked_now", "being attacked{0: by %s}")
def attacked_now(context: EffectContext, card: Card, by: Node | None) -> bool:
    return any(card is aim and context.fits(by, attacker) for attacker, aim in everyday(context).fights())


@word("battling_now", "battling{0: %s}")
def battling_now(context: EffectContext, card: Card, rival: Node | None) -> bool:
    return attacking_now(context, card, rival) or attacked_now(context, card, rival)


@word("has")
def has_or_is_called(context: EffectContext, card: Card, keyword: str) -> bool:
    """A card that gives a keyword a meaning of its own still has that keyword, to other cards' text."""
    called = context.game.having(card, "called")
    return has(context, card, keyword) or (
        any(grant.arguments[0] == keyword for grant in called) and context.readable(card)
    )


@word("rested", "that did not {0} in its player's last turn")
def rested(context: EffectContext, card: Card, verb: str) -> bool:
    game = context.game
    last = game.turn - 1 - (game.controller(card) is game.active)
    return last > 0 and not game.triggers.times_in(last, f"{verb}s", card)


@word(
    "half_health", lambda say, how: f"with {'at most' if how == 'at most' else 'less than'} half its health"
)
def half_health(context: EffectContext, card: Card, how: str) -> bool:
    left, full = (context.stat(card, name) for name in (HEALTH_LEFT, FULL_HEALTH))
    return COMPARE[how](2 * left, full)


@word("stat_parity", lambda say, odd, name: f"with an {_PARITIES[odd]} {say(name)}")
def stat_parity(context: EffectContext, card: Card, odd: int, name: str) -> bool:
    return (
        context.readable(card) and context.game.has_stat(card, name) and context.stat(card, name) % 2 == odd
    )


@word("with_counters", "with {1} {2} {0} counters")
def with_counters(context: EffectContext, card: Card, name: str, how: str, count: int) -> bool:
    return COMPARE[how](context.counters(card, name), count)


@word("counters", Quantity("the number of {1} counters on {0}"))
def counters(context: EffectContext, cards: Node, name: str) -> int:
    return sum(context.counters(card, name) for card in context.find(cards))


@word("befell", "that was {0} this turn")
def befell(context: EffectContext, card: Card, event: str) -> bool:
    return any(subject is card for subject, _ in context.game.triggers.past(event))


@word("attacked_before", "that was attacked earlier this turn")
def attacked_before(context: EffectContext, card: Card) -> bool:
    """An attack that is still under way does not count."""
    game = everyday(context)
    under_way = sum(aim is card for _, aim in game.fights())
    declared = sum(aim is card for _, aim in game.triggers.past("attacks"))
    return declared > under_way and bool(game.triggers.times("attacked", card))


@word("yet_to_attack", "that has yet to attack")
def yet_to_attack(context: EffectContext, card: Card) -> bool:
    context.game.continuous.reads_history = True
    return not context.game.triggers.has_attacked(card)


@word("moved_once", "that was chosen")
def moved_once(context: EffectContext, card: Card, cards: Node) -> bool:
    """For a trigger that waits for a chosen card to arrive."""
    return card in context.find(cards) and context.moves_since(card) == 1


@word("that_of", lambda say, side: "that ally" if side == ("you",) else "that enemy")
def that_of(context: EffectContext, side: Node) -> list[Card]:
    """The latest cards spoken of that are on that side."""
    players = context.players(side)
    for called, cards in reversed(context.mentions):
        if called != "self" and (found := [c for c in cards if context.game.controller(c) in players]):
            return found
    return []


@word("paid_with", "the card that paid for this")
def paid_with(context: EffectContext) -> list[Card]:
    return [card for card in context.game.triggers.paid_with.get(context.card, ()) if not card.zone.concealed]


@word("newest", lambda say, cards: f"the last to arrive of {say.all(cards)}")
def newest(context: EffectContext, cards: Node) -> list[Card]:
    return context.find(cards)[-1:]


# Amounts


@word("sum", Quantity("{0} plus {1}"))
def total(context: EffectContext, first: Amount, second: Amount) -> int:
    return context.amount(first) + context.amount(second)


def _say_share(say: Speaker, amount: Amount, parts: int) -> str:
    match amount, parts:
        case ("sum", whole, 1), 2:
            return Quantity(f"half {say(whole)}, rounded up")
    whole = (
        f"({say(amount)})" if isinstance(amount, tuple) and amount[0] in ("sum", "excess") else say(amount)
    )
    return Quantity(
        f"half {whole}, rounded down" if parts == 2 else f"{whole} divided by {parts}, rounded down"
    )


@word("share", _say_share)
def share(context: EffectContext, amount: Amount, parts: int) -> int:
    return context.amount(amount) // max(1, parts)


@word("no_more_than", Quantity("{0}, but at most {1}"))
def no_more_than(context: EffectContext, amount: Amount, most: int) -> int:
    return max(-most, min(context.amount(amount), most))


@word("up_from_printed", Quantity("what takes its printed {0} to {1}"))
def up_from_printed(context: EffectContext, stat: str, amount: Amount) -> int:
    printed: int = context.card.face.stats.get(stat, 0)
    return context.amount(amount) - printed


@word("dealt", "that much")
def dealt(context: EffectContext) -> int:
    """What this effect has last dealt, healed or taken away. Failing that, what its trigger counted."""
    amount: int = context.memory.get("dealt", context.number)
    return amount


# Conditions


@word("unspent", lambda say, times, period: f"it has happened fewer than {times} times {PERIODS[period]}")
def unspent(context: EffectContext, times: int, period: str) -> bool:
    return limits.uses(context, period) < times


@word("done_by", "it is by an {0}")
def done_by(context: EffectContext, means: str) -> bool:
    return context.memory.get("by") == means


@word("given_up", "it is a sacrifice")
def given_up(context: EffectContext) -> bool:
    """Of the card that is being destroyed: neither damage nor another card has done it."""
    return context.memory.get("by") is None and everyday(context).health(context.memory["subject"][0]) > 0


@word("slain_by", "that is{0: by %s}{1: by an %s}")
def slain_by(context: EffectContext, slayers: Node | None, means: str | None) -> bool:
    """Of the card that is about to be destroyed."""
    slayer, by = context.game.triggers.slayers.get(context.memory["subject"][0], (None, None))
    return slayer is not None and context.fits(slayers, slayer) and means in (None, by)


@word(
    "rolled",
    lambda say, least, most: (
        f"the result is {least}" + (" or more" if most == 100 else f" to {most}" * (most > least))
    ),
)
def rolled(context: EffectContext, least: int, most: int) -> bool:
    return bool(least <= context.memory.get("rolled", 0) <= most)


@word("parity", lambda say, amount, odd: f"{say(amount)} is {_PARITIES[odd]}")
def parity(context: EffectContext, amount: Amount, odd: int) -> bool:
    return context.amount(amount) % 2 == odd


@word("rolled_parity", lambda say, odd: f"the result is {'odd' if odd else 'even'}")
def rolled_parity(context: EffectContext, odd: int) -> bool:
    return "rolled" in context.memory and bool(context.memory["rolled"] % 2 == odd)
