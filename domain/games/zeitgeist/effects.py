"""The words that Zeitgeist adds to the effect language."""

import re
from collections.abc import Callable, Sequence
from typing import Any, cast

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
from domain.games.zeitgeist import battle, board, moving, zeal
from domain.games.zeitgeist.state import ZeitgeistState
from domain.table.face import Node
from domain.table.facts import Source
from domain.table.table import Card

LANGUAGE = Language(EVERYDAY)
word = LANGUAGE.word
_CHOSEN_SLOT = ("chosen_slot",)
_WAYS = {"straight": "in a straight line", "forward": "straight forward", "backward": "straight back"}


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
    if others == _CHOSEN_SLOT:
        return any(slot and 0 < board.distance(slot, at) <= steps for at in slots_by(context, "of", others))
    centres = [each.marks.get("slot") or stood.get(each) for each in context.find(others) if each is not card]
    return bool(slot) and any(
        centre and 0 < board.distance(slot or "", centre) <= steps for centre in centres
    )


@word("zealbond", "this card is a Zeal")
def zealbond(context: EffectContext) -> bool:
    return context.card.zone.name == "zeal"


@word("cued", lambda say, *events: "it has just happened that " + " or ".join(map(say, events)))
def cued(context: EffectContext, *events: Node) -> bool:
    """ZG-23. An attack or a card that is being played is a cue only until it is over."""
    game = _game(context)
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
    fight = _game(context).battle
    return (
        fight is not None
        and card is fight.attacker
        and any(name in types for name in battle.names_of(card, fight.attack))
    )


@word("in_line", "in the same {1} as {0}")
def in_line(context: EffectContext, card: Card, others: Node, line: str) -> bool:
    at, slot = int(line == "row"), card.marks.get("slot")
    return slot is not None and any(slot[at] == other[at] for other in slots_by(context, "of", others))


@word("away", "exactly {1} slots from {0}")
def away(context: EffectContext, card: Card, others: Node, steps: int) -> bool:
    return near(context, card, others, steps) and not near(context, card, others, steps - 1)


@word("around", "in the eight slots around {0}")
def around(context: EffectContext, card: Card, others: Node) -> bool:
    return any(card.marks.get("slot") in board.AROUND[at] for at in slots_by(context, "of", others))


@word("within", "in {0}")
def within(context: EffectContext, card: Card, slot: Node) -> bool:
    return card.marks.get("slot") in slots_by(context, "of", slot)


@word("stands_in", "in {1:'s} {0}")
def stands_in(context: EffectContext, card: Card, area: str, whose: Node | None) -> bool:
    return card.marks.get("slot") in slots_in(context, area, whose)


@word("slots_in", "in {1:'s} {0}")
def slots_in(context: EffectContext, area: str, whose: Node | None) -> list[str]:
    return [slot for player in context.players(whose) for slot in board.AREAS[area][player.seat]]


@word(
    "slots_by",
    lambda say, how, at: (
        f"in {say(at)}"
        if (how, at) == ("of", _CHOSEN_SLOT)
        else f"in {say.whose(at)} slot"
        if how == "of"
        else f"in a slot {how} {say(at)}"
    ),
)
def slots_by(context: EffectContext, how: str, cards: Node) -> list[str]:
    stood = _game(context).stood
    centres = (
        context.memory.get("slot", ())
        if cards == _CHOSEN_SLOT
        else [each.marks.get("slot") or stood.get(each) for each in context.find(cards)]
    )
    return [
        slot for at in filter(None, centres) for slot in (board.ADJACENT[at] if how == "next to" else [at])
    ]


@word("affine", "with a {0} to {1}")
def affine(context: EffectContext, card: Card, name: str, type: str) -> bool:
    if not context.readable(card) or name not in card.face.stats:
        return False
    return bool(battle.affinity(_game(context), card, type)[name == "weakness"])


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


@word("shift", lambda say, cards, steps: f"move {say(cards)} up to {steps} slot{'s' * (steps != 1)}")
def shift(context: EffectContext, cards: Node, steps: int) -> Play[bool]:
    did = False
    for card in (yield from choose(context, cards, "choose_to_shift")):
        did = (yield from moving.walk(_game(context), card, context.actor, steps)) or did
    return did


@word(
    "shift_straight",
    lambda say, cards, steps, way: say.fill("move {0} up to {1:#slot} " + _WAYS[way], cards, steps),
)
def shift_straight(context: EffectContext, cards: Node, steps: int, way: str) -> Play[bool]:
    did = False
    for card in (yield from choose(context, cards, "choose_to_shift")):
        did = (yield from moving.walk(_game(context), card, context.actor, steps, way)) or did
    return did


@word("choose_slot", lambda say, empty: f"choose {'an empty' if empty else 'a'} slot")
def choose_slot(context: EffectContext, empty: bool) -> Play[bool]:
    def options() -> list[Option]:
        return [
            Option("slot", slot=slot)
            for slot in board.SLOTS
            if not empty or slot not in _game(context).taken()
        ]

    chosen = yield from context.game.ask(context.actor, Option("choose_slot"), options)
    context.memory["slot"] = [option.slot for option in chosen]
    return bool(chosen)


@word(
    "relocate",
    lambda say, cards, where: f"put {say(cards)} into an empty slot {say(where)}".replace(
        "slot in a slot", "slot"
    ).strip(),
)
def relocate(context: EffectContext, cards: Node, where: Node | None) -> Play[bool]:
    game, did = _game(context), False

    def slots() -> list[str]:
        return sorted(set(board.SLOTS if where is None else context.value(where)) - set(game.taken()))

    for card in (yield from choose(context, cards, "choose_to_shift")):
        if moving.can_be_put(game, card) and (
            slot := (yield from game.choose_slot(context.actor, "move", card, slots))
        ):
            moving.put(game, card, slot)
            did = True
    return did


@word("swap_places", "swap the slots of {0}")
def swap_places(context: EffectContext, cards: Node) -> Play[bool]:
    game, chosen = _game(context), (yield from choose(context, cards, "choose_to_shift"))
    if swaps := len(chosen) == 2 and all(moving.can_be_put(game, card) for card in chosen):
        for card, slot in zip(chosen, [card.marks["slot"] for card in reversed(chosen)], strict=True):
            moving.put(game, card, slot)
    return swaps


def _say_push(say: Callable[[Any], str], cards: Node, steps: int, origin: Node) -> str:
    way = "away from" if steps > 0 else "towards"
    centre = "your Paramount" if origin == ("you",) else say(origin)
    return f"move {say(cards)} {abs(steps)} slot{'s' * (abs(steps) != 1)} {way} {centre}"


@word("push", _say_push)
def push(context: EffectContext, cards: Node, steps: int, origin: Node) -> Play[bool]:
    """ZG-24. It stops at a slot that is taken. Steps below 0 pull."""
    game, did = _game(context), False
    on_the_board = origin != ("you",) and (origin != ("self",) or context.card.face.type == "being")
    centres = slots_by(context, "of", origin) if on_the_board else [board.PARAMOUNT[context.player.seat]]
    for card in (yield from choose(context, cards, "choose_to_shift", harmful=True)):
        slot = card.marks.get("slot", "")
        for _ in range(abs(steps)) if centres and moving.can_be_put(game, card) else ():
            further = board.beyond(slot, centres[0], away=steps > 0)
            if further is None or further in game.taken():
                break
            slot = further
        if slot != card.marks.get("slot", ""):
            moving.put(game, card, slot)
            did = True
    return did


@word("push_up_to", lambda say, *said: re.sub(r"(\d+ slot)", r"up to \1", _say_push(say, *said), count=1))
def push_up_to(context: EffectContext, cards: Node, steps: int, origin: Node) -> Play[bool]:
    options = [Option("number", detail=number) for number in range(abs(steps), -1, -1)]
    far = (yield from context.pick("choose_number", options)).detail
    return (yield from push(context, cards, far if steps > 0 else -far, origin))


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
    game = _game(context)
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
    cant_defend="can't defend",
    on_moves="{0} moves",
    on_defends="{0} defends{1: against %s}",
)
