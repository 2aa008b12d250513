"""What an ability or a card can cost besides the game's own price, and what keeps it from being paid."""

from domain.engine import activation
from domain.engine.decision import Play
from domain.engine.effects.context import EffectContext
from domain.engine.effects.language import Language
from domain.engine.everyday import limits
from domain.engine.everyday.game import EverydayGame, everyday
from domain.engine.everyday.traits import PERIODS, ExtraCost
from domain.engine.obstacles import Obstacle
from domain.table.face import Node
from domain.table.table import Card

PRICES = Language()
word = PRICES.word


def say_times(times: int, period: str) -> str:
    return f"{({1: 'once', 2: 'twice'}).get(times, f'{times} times')} {PERIODS[period]}"


@word("only_if", "only while {0}")
def only_if(context: EffectContext, condition: Node) -> Play[bool]:
    """A price that costs nothing: it was met, or the effect would not have been on offer."""
    yield from ()
    return True


@word("use_up", lambda say, times, period: f"only {say_times(times, period)}")
def use_up(context: EffectContext, times: int, period: str) -> Play[bool]:
    limits.use(context, period)
    yield from ()
    return True


@word("limited", lambda say, times, period, action: f"{say(action)}, only {say_times(times, period)}")
def limited(context: EffectContext, times: int, period: str, action: Node) -> Play[bool]:
    """A "may" that is declined, or an "if" that does not hold, does not count as one of the times."""
    key = limits.tally_key(context, period)
    if context.game.triggers.spent[key] >= times:
        return False
    did = yield from context.perform(action)
    first = action[1] if action[0] == "effect" else action
    context.game.triggers.spent[key] += did or first[0] not in ("may", "if")
    return did


@word("pay", "pay {0} {1}")
def pay(context: EffectContext, amount: int, counter: str) -> Play[bool]:
    """Unlike a loss, it is made in full or not at all."""
    game, due = everyday(context), context.quantity(amount)
    if able := game.counter(counter, context.actor) >= due:
        game.adjust(context.actor, counter, -due)
    yield from ()
    return bool(able)


def price_obstacle(context: EffectContext, price: Node) -> Obstacle | None:
    match price:
        case ("only_if", condition):
            holds = context.value(condition)
            return None if holds else context.obstacle("it works only while {0}", condition)
        case ("use_up", times, period) if limits.uses(context, period) >= times:
            return context.obstacle("it has been used {0}", say_times(times, period))
        case ("remove_counters", cards, count, name):
            held = context.amount(("counters", cards, name))
            return (
                None
                if held >= count
                else context.obstacle("it has {0} of {1} {2} counters", held, count, name)
            )
        case ("use_up", *_):
            return None
    return activation.price_obstacle(context, price)


def play_obstacle(
    game: EverydayGame, card: Card, verb: str, check: activation.PriceCheck = price_obstacle
) -> Obstacle | None:
    """What text has to say against playing the card: another card's ban, or its own extra cost."""
    player = game.controller(card)
    for ban in game.having(player, "cant_play"):
        context = ban.context(game, player)
        context.peek = card
        if context.fits_in("plays", ban.arguments[0], card):
            return game.imposed(ban, player)
    for grant in game.continuous.printed[card].get("extra_cost", ()):
        for price in grant.as_a(ExtraCost).prices:
            if activation.reads_a_hand_or_deck(price):
                game.withhold(player, verb, card)
            if obstacle := check(grant.context(game, card), price):
                return obstacle
    return None


def pay_extra_costs(game: EverydayGame, card: Card) -> Play[None]:
    """Call it once the card has left the hand, so that it cannot pay for itself."""
    for grant in game.continuous.printed[card].get("extra_cost", ()):
        context = grant.context(game, card)
        with game.because(grant.source):
            for price in grant.as_a(ExtraCost).prices:
                yield from context.perform(price)
        if paid := context.memory.get("destroyed") or context.memory.get("discarded"):
            game.triggers.paid_with[card] = paid
