"""The words of the effect language for where beings stand, and for moving them."""

import re
from collections.abc import Callable, Sequence
from typing import Any, cast

from domain.engine.decision import Option, Play
from domain.engine.effects.choosing import choose
from domain.engine.effects.context import EffectContext
from domain.engine.effects.language import Language
from domain.games.zeitgeist import board, moving
from domain.games.zeitgeist.state import ZeitgeistState
from domain.table.face import Node
from domain.table.table import Card

PLACES = Language()
word = PLACES.word
_CHOSEN_SLOT = ("chosen_slot",)
_WAYS = {"straight": "in a straight line", "forward": "straight forward", "backward": "straight back"}


def zeitgeist(context: EffectContext) -> ZeitgeistState:
    return cast(ZeitgeistState, context.game)


def standing(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if "slot" in card.marks]


@word(
    "near",
    lambda say, cards, n: f"{'next to' if n == 1 else f'within {n} slots of'} {say(cards)}",
)
def near(context: EffectContext, card: Card, others: Node, steps: int) -> bool:
    """ZG-22: a card that has left the board counts from where it last stood."""
    slot, stood = card.marks.get("slot"), zeitgeist(context).stood
    if others == _CHOSEN_SLOT:
        return any(slot and 0 < board.distance(slot, at) <= steps for at in slots_by(context, "of", others))
    centres = [each.marks.get("slot") or stood.get(each) for each in context.find(others) if each is not card]
    return bool(slot) and any(
        centre and 0 < board.distance(slot or "", centre) <= steps for centre in centres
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
    stood = zeitgeist(context).stood
    centres = (
        context.memory.get("slot", ())
        if cards == _CHOSEN_SLOT
        else [each.marks.get("slot") or stood.get(each) for each in context.find(cards)]
    )
    return [
        slot for at in filter(None, centres) for slot in (board.ADJACENT[at] if how == "next to" else [at])
    ]


@word("shift", lambda say, cards, steps: f"move {say(cards)} up to {steps} slot{'s' * (steps != 1)}")
def shift(context: EffectContext, cards: Node, steps: int) -> Play[bool]:
    did = False
    for card in (yield from choose(context, cards, "choose_to_shift")):
        did = (yield from moving.walk(zeitgeist(context), card, context.actor, steps)) or did
    return did


@word(
    "shift_straight",
    lambda say, cards, steps, way: say.fill("move {0} up to {1:#slot} " + _WAYS[way], cards, steps),
)
def shift_straight(context: EffectContext, cards: Node, steps: int, way: str) -> Play[bool]:
    did = False
    for card in (yield from choose(context, cards, "choose_to_shift")):
        did = (yield from moving.walk(zeitgeist(context), card, context.actor, steps, way)) or did
    return did


@word("choose_slot", lambda say, empty: f"choose {'an empty' if empty else 'a'} slot")
def choose_slot(context: EffectContext, empty: bool) -> Play[bool]:
    def options() -> list[Option]:
        return [
            Option("slot", slot=slot)
            for slot in board.SLOTS
            if not empty or slot not in zeitgeist(context).taken()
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
    game, did = zeitgeist(context), False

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
    game, chosen = zeitgeist(context), (yield from choose(context, cards, "choose_to_shift"))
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
    game, did = zeitgeist(context), False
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


@word(
    "push_back", lambda say, cards, n: f"move {say(cards)} {n} slot{'s' * (n != 1)} back towards its own side"
)
def push_back(context: EffectContext, cards: Node, steps: int) -> Play[bool]:
    """Those furthest back go first, so that they make room for the others."""
    game, did = zeitgeist(context), False
    chosen = standing((yield from choose(context, cards, "choose_to_shift", harmful=True)))

    def from_home(card: Card) -> int:
        return board.distance(card.marks["slot"], board.PARAMOUNT[game.controller(card).seat])

    for card in sorted(chosen, key=from_home):
        way = board.straight(card.marks["slot"], steps, game.taken(), "backward", game.controller(card).seat)
        if way and moving.can_be_put(game, card):
            moving.put(game, card, way[-1])
            did = True
    return did


@word("push_up_to", lambda say, *said: re.sub(r"(\d+ slot)", r"up to \1", _say_push(say, *said), count=1))
def push_up_to(context: EffectContext, cards: Node, steps: int, origin: Node) -> Play[bool]:
    options = [Option("number", detail=number) for number in range(abs(steps), -1, -1)]
    far = (yield from context.pick("choose_number", options)).detail
    return (yield from push(context, cards, far if steps > 0 else -far, origin))
