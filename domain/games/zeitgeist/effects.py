"""The words that Zeitgeist adds to the effect language."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from domain.cards.compiler.sentences import parts
from domain.engine.decision import Option, Play
from domain.engine.effects.choosing import choose
from domain.engine.effects.context import EffectContext
from domain.engine.effects.english.abilities import say_prices
from domain.engine.effects.flow import may
from domain.engine.effects.language import Language
from domain.engine.effects.nouns import is_a
from domain.engine.health import HEALTH
from domain.engine.obstacles import Obstacle
from domain.games.zeitgeist import battle, board, moving, zeal
from domain.games.zeitgeist.state import ZeitgeistState
from domain.table.face import Node
from domain.table.facts import Source
from domain.table.table import Card

LANGUAGE = Language(HEALTH)
word = LANGUAGE.word


def _game(context: EffectContext) -> ZeitgeistState:
    return cast(ZeitgeistState, context.game)


@word("is", "{0}")
def is_kind(context: EffectContext, card: Card, trait: str) -> bool:
    """Anyone can see that a face-down card is a Zeal."""
    return card.zone.name == "zeal" if trait == "zeal" else is_a(context, card, trait)


@word(
    "near",
    lambda say, cards, n: f"{'next to' if n == 1 else f'within {n} slots of'} {say(cards)}",
)
def near(context: EffectContext, card: Card, others: Node, steps: int) -> bool:
    """ZG-22: a card that has left the board counts from where it last stood."""
    slot, stood = card.marks.get("slot"), _game(context).stood
    centres = [each.marks.get("slot") or stood.get(each) for each in context.find(others) if each is not card]
    return bool(slot) and any(
        centre and 0 < board.distance(slot or "", centre) <= steps for centre in centres
    )


@word("zealbond", "this card is a Zeal")
def zealbond(context: EffectContext) -> bool:
    return context.card.zone.name == "zeal"


@word("only_if", "only while {0}")
def only_if(context: EffectContext, condition: Node) -> Play[bool]:
    """A price that costs nothing: it was met, or the effect would not have been on offer."""
    yield from ()
    return True


def _say_zeal(say: Callable[[Any], str], cost: int, symbols: Sequence[str], rotates_itself: bool) -> str:
    return f"pay {cost} Zeal" + (f" ({', '.join(symbols)})" if symbols else "")


def _is_short(context: EffectContext, cost: int, symbols: Sequence[str]) -> bool:
    return zeal.shortfall(context.actor, zeal.unrotated(context.actor), cost, symbols) is not None


@word("pay_zeal", _say_zeal)
def pay_zeal(context: EffectContext, cost: int, symbols: Sequence[str], rotates_itself: bool) -> Play[bool]:
    if _is_short(context, cost, symbols):
        return False
    yield from zeal.pay(_game(context), context.actor, cost, symbols)
    return True


@word("may")
def may_if_able(context: EffectContext, action: Node) -> Play[bool]:
    """Nobody is asked whether they will pay Zeal that anyone can see they lack."""
    match next(part for part in parts(action) if part[0] != "effect"):
        case ("pay_zeal", cost, symbols, _) if _is_short(context, cost, symbols):
            return False
    return (yield from may(context, action))


def _on_the_board(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if "slot" in card.marks]


@word("rotate", "rotate {0}")
def rotate(context: EffectContext, cards: Node) -> Play[bool]:
    """ZG-20."""
    chosen = yield from choose(context, cards, "choose_to_rotate", harmful=True)
    turned = [card for card in _on_the_board(chosen) if card.marks.get("rotated", 0) < 90]
    context.game.mark(turned, "rotated", 90)
    return bool(turned)


@word("unrotate", "unrotate {0}")
def unrotate(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose_to_unrotate")
    turned = [card for card in _on_the_board(chosen) if "rotated" in card.marks]
    context.game.mark(turned, "rotated", None)
    context.game.mark(turned, battle.USED, None)
    return bool(turned)


@word("shift", "move {0} up to {1:#slot}")
def shift(context: EffectContext, cards: Node, steps: int) -> Play[bool]:
    did = False
    for card in (yield from choose(context, cards, "choose_to_shift")):
        did = (yield from moving.walk(_game(context), card, context.actor, steps)) or did
    return did


@word("negate", "negate {0}")
def negate(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose_to_negate", harmful=True)
    for card in chosen:
        context.game.note("negated", card)
    return bool((yield from context.game.send(chosen, "graveyard")))


@word("declared", "the declared targets")
def declared(context: EffectContext, targets: Sequence[tuple[Card, int]]) -> list[Card]:
    """ZG-15. Like the next two words, it is written by `targets.declare`, and no card pins it."""
    return [card for card, moves in targets if card.moves == moves and context.game.can_target(card, context)]


@word("declared_player", "that player is {0}")
def declared_player(context: EffectContext, seat: str) -> Play[bool]:
    context.that_player = context.game.players[seat]
    yield from ()
    return True


@word("declared_mode", lambda say, line, action: say(action))
def declared_mode(context: EffectContext, line: Source, action: Node) -> Play[bool]:
    context.source = line
    with context.game.because(line):
        yield from context.perform(action)
    return True


def _for_the_turn(node: Any) -> Any:
    match node:
        case ("give", who, timed):
            return ("give", who, tuple((trait, until or "end of turn") for trait, until in timed))
    return tuple(map(_for_the_turn, node)) if isinstance(node, tuple) else node


def _say_manipulate(say: Callable[[Any], str], effect: Node) -> str:
    return f"you may hold back an unrotated being of yours this turn. If you do, {say(_for_the_turn(effect))}"


@word("manipulate", _say_manipulate)
def manipulate(context: EffectContext, effect: Node) -> Play[bool]:
    game = context.game

    def obstacle(card: Card) -> Obstacle | None:
        rotated = "rotated" in card.marks
        return context.obstacle("it is rotated") if rotated else game.target_obstacle(card, context)

    def able() -> list[Card]:
        return game.allowed("manipulate", context.player["field"], obstacle)

    chosen = yield from game.choose(context.player, Option("manipulate"), able, 0, 1, verb="manipulate")
    if not chosen:
        return False
    game.mark(chosen, "manipulated", True)
    game.triggers.happen("targeted", chosen[0], context.card)
    context.mention(chosen, "being")
    yield from context.perform(_for_the_turn(effect))
    return True


LANGUAGE.wording(
    extra_cost=lambda say, prices: f"to play this card, you must also {say_prices(say, prices)}",
    neutral_damage="deals neutral damage",
    inevitable_damage="deals inevitable damage",
    cant_move="can't move",
    cant_defend="can't defend",
    on_moves="{0} moves",
    on_defends="{0} defends{1: against %s}",
)
