"""The words that Zeitgeist adds to the effect language."""

from collections.abc import Callable, Sequence
from typing import Any

from domain.cards.compiler.sentences import parts
from domain.engine.decision import Option, Play
from domain.engine.effects.choosing import choose
from domain.engine.effects.context import EffectContext
from domain.engine.effects.english.inflection import listed, with_article
from domain.engine.effects.flow import may
from domain.engine.effects.language import Language
from domain.engine.effects.nouns import is_a
from domain.engine.everyday import EVERYDAY
from domain.engine.everyday.traits import FREE, more_or_less
from domain.engine.health import choose_once
from domain.engine.obstacles import Obstacle
from domain.games.zeitgeist import battle, revision_1, zeal
from domain.games.zeitgeist.wording.places import PLACES, standing, zeitgeist
from domain.table.face import Node
from domain.table.facts import Source
from domain.table.table import Card

LANGUAGE = Language(EVERYDAY, PLACES)
word = LANGUAGE.word


@word("is", "{0}")
def is_kind(context: EffectContext, card: Card, trait: str) -> bool:
    """Anyone can see that a face-down card is a Zeal. ZG-8: to be activated, it has to be a Hazard too."""
    if card is context.played and trait == "hazard" and not revision_1.applies(zeitgeist(context)):
        return card.face.type == trait
    return card.zone.name == "zeal" if trait == "zeal" else is_a(context, card, trait)


@word("zealbond", "this card is a Zeal")
def zealbond(context: EffectContext) -> bool:
    return context.card.zone.name == "zeal"


@word("cued", lambda say, *events: "it has just happened that " + " or ".join(map(say, events)))
def cued(context: EffectContext, *events: Node) -> bool:
    """ZG-23. An attack or a card that is being played is a cue only until it is over."""
    game = zeitgeist(context)
    pending = any(player["pending"] for player in game.players.values())
    over = ("attacks", "attacked", "defends") * (game.battle is None) + ("plays",) * (not pending)
    return game.triggers.recently(context, [event for event in events if event[1] not in over])


@word("cue", "take it from there")
def cue(context: EffectContext, *events: Node) -> Play[bool]:
    """Tells a Hazard's effect what "it" is."""
    yield from ()
    return context.game.triggers.recently(context, events)


@word("attacking_with", lambda say, *types: f"making {with_article(listed(types, 'or'))} attack")
def attacking_with(context: EffectContext, card: Card, *types: str) -> bool:
    fight = zeitgeist(context).battle
    return (
        fight is not None
        and card is fight.attacker
        and any(name in types for name in battle.names_of(card, fight.attack))
    )


@word("affine", "with a {0} to {1}")
def affine(context: EffectContext, card: Card, name: str, type: str) -> bool:
    if not context.readable(card) or name not in card.face.stats:
        return False
    return bool(battle.affinity(zeitgeist(context), card, type)[name == "weakness"])


def _say_zeal(say: Callable[[Any], str], cost: int, symbols: Sequence[str], rotates_itself: bool) -> str:
    return f"pay {cost} Zeal" + (f" ({', '.join(symbols)})" if symbols else "")


def _is_short(context: EffectContext, cost: int, symbols: Sequence[str]) -> bool:
    return zeal.shortfall(context.actor, zeal.unrotated(context.actor), cost, symbols) is not None


@word("pay_zeal", _say_zeal)
def pay_zeal(context: EffectContext, cost: int, symbols: Sequence[str], rotates_itself: bool) -> Play[bool]:
    if _is_short(context, cost, symbols):
        return False
    yield from zeal.pay(zeitgeist(context), context.actor, cost, symbols)
    return True


@word("may")
def may_if_able(context: EffectContext, action: Node) -> Play[bool]:
    """Nobody is asked whether they will pay Zeal that anyone can see they lack."""
    match next(part for part in parts(action) if part[0] != "effect"):
        case ("pay_zeal", cost, symbols, _) if _is_short(context, cost, symbols):
            return False
    return (yield from may(context, action))


@word("rotate", "rotate {0}")
def rotate(context: EffectContext, cards: Node) -> Play[bool]:
    """ZG-20."""
    chosen = yield from choose(context, cards, "choose_to_rotate", harmful=True)
    turned = [card for card in standing(chosen) if card.marks.get("rotated", 0) < 90]
    context.game.mark(turned, "rotated", 90)
    return bool(turned)


@word("unrotate", "unrotate {0}")
def unrotate(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose_to_unrotate")
    turned = [card for card in standing(chosen) if "rotated" in card.marks]
    context.game.mark(turned, "rotated", None)
    context.game.mark(turned, battle.USED, None)
    return bool(turned)


@word("wound", "put {1:#damage counter} on {0}")
def wound(context: EffectContext, cards: Node, amount: int | Node) -> Play[bool]:
    """Counters that are put on are no damage dealt, so nothing lessens them."""
    size = context.quantity(amount)
    chosen = yield from choose_once(context, cards, "choose_to_damage", harmful=True)
    for card in (beings := list(filter(context.game.in_play, chosen))):
        context.game.mark(card, "damage", card.marks.get("damage", 0) + size or None)
    return bool(beings)


@word("negate_attack", "negate the attack")
def negate_attack(context: EffectContext) -> Play[bool]:
    game = zeitgeist(context)
    if game.battle is not None:
        game.note("attack_negated", game.battle.attacker)
        game.battle = game.battle._replace(negated=True)
    yield from ()
    return game.battle is not None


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
    summons_around="lets its player summon in the slots next to it",
    chosen_slot="the chosen slot",
    blocks_nothing="blocks nothing with its defences",
    only_if=lambda say, condition: (
        f"only when {' or '.join(map(say, condition[1:]))}"
        if condition[0] == "cued"
        else f"only while {say(condition)}"
    ),
    cant_be_defended="makes attacks that can't be defended",
    ignores_resistance="ignores resistance",
    passes_through=lambda say, beings=None: f"can move through {say.all(beings) or 'beings'}",
    moves_diagonally="can move diagonally",
    moves_after_attacking="can move after attacking",
    stays_rotated="does not unrotate as its turn begins",
    extra_defences=lambda say, more: say.fill(
        "can defend " + ("any number of times" if more > 9 else "{0:#further time} a turn"), more
    ),
    extra_zeal="may put {0:#further card} into the Zeal Zone in a turn",
    arms_cost=lambda say, arms, more, *types: (
        f"pays {'nothing' if more <= FREE else more_or_less(say, more, ' Zeal')} "
        f"for each {' '.join((*types, arms))}"
    ),
    out_of_reach=lambda say, *types: f"can't be attacked with {listed(types, 'or')}",
    affinity=lambda say, name, has, *types: (
        f"has a {name} to {', '.join(types)}" if has else f"has no {name}"
    ),
    on_mounts="{0} mounts",
    on_dismounts="{0} dismounts",
    on_gains="{0} gains life",
    on_loses="{0} loses life",
    neutral_damage="deals neutral damage",
    inevitable_damage="deals inevitable damage",
    cant_move="can't move",
    cant_use=lambda say, *types: f"can't make {listed(types, 'or')} attacks",
    cant_defend="can't defend",
    on_moves="{0} moves",
    on_defends="{0} defends{1: against %s}",
)
