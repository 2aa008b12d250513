"""The words of the effect language that are Zumbi's own."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from domain.engine.decision import Option, Play
from domain.engine.effects.choosing import choose
from domain.engine.effects.context import EffectContext
from domain.engine.effects.english.speaker import Quantity
from domain.engine.effects.language import Language
from domain.engine.everyday import EVERYDAY
from domain.engine.health import choose_once
from domain.games.zumbi import combat
from domain.games.zumbi.board import BEHIND, BESIDE, IN_FRONT_OF, NEIGHBOURS, ROWS, SLOTS, by_slot, slot_of
from domain.games.zumbi.deck_limits import rung
from domain.games.zumbi.playing import is_mythical, suits
from domain.games.zumbi.state import BrawlState
from domain.table.face import Node
from domain.table.table import Card
from domain.table.traits import description

LANGUAGE = Language(EVERYDAY)
word = LANGUAGE.word


def _brawl(context: EffectContext) -> BrawlState:
    return cast(BrawlState, context.game)


@word("attached_unit", "the attached unit")
def attached_unit(context: EffectContext) -> list[Card]:
    unit = _brawl(context).wearer(context.card)
    return [] if unit is None else [unit]


@word("row", "in the {0}")
def row(context: EffectContext, card: Card, name: str) -> bool:
    return not card.zone.concealed and _brawl(context).stands_at(card) in ROWS[name]


@word("shielded", "shielded")
def shielded(context: EffectContext, card: Card) -> bool:
    return card in combat.shielded(_brawl(context), context.game.controller(card))


def _slots(context: EffectContext, card: Card, others: Node) -> list[str]:
    """Of those of the others that are on the card's side."""
    return [
        _brawl(context).stands_at(other)
        for other in context.find(others)
        if other.zone.owner == card.zone.owner
    ]


@word("next_to", "next to {0}")
def next_to(context: EffectContext, card: Card, others: Node) -> bool:
    return any(slot_of(card) in NEIGHBOURS.get(slot, ()) for slot in _slots(context, card, others))


@word("behind", "behind {0}")
def behind(context: EffectContext, card: Card, others: Node) -> bool:
    return IN_FRONT_OF.get(slot_of(card)) in _slots(context, card, others)


@word("in_front_of", "in front of {0}")
def in_front_of(context: EffectContext, card: Card, others: Node) -> bool:
    return BEHIND.get(slot_of(card)) in _slots(context, card, others)


@word("beside", "beside {0}")
def beside(context: EffectContext, card: Card, others: Node) -> bool:
    return any(slot_of(card) in BESIDE.get(slot, ()) for slot in _slots(context, card, others))


@word("same_row", "in the same row as {0}")
def same_row(context: EffectContext, card: Card, others: Node) -> bool:
    return any(slot and slot_of(card)[:1] == slot[0] for slot in _slots(context, card, others))


@word("same_column", "in the same column as {0}")
def same_column(context: EffectContext, card: Card, others: Node) -> bool:
    """On either side."""
    columns = [_brawl(context).stands_at(other)[1:] for other in context.find(others)]
    return bool(slot_of(card)) and slot_of(card)[1:] in columns


@word("next_column", "in a column next to that of {0}")
def next_column(context: EffectContext, card: Card, others: Node) -> bool:
    """On either side."""
    slots = (_brawl(context).stands_at(other) for other in context.find(others))
    return slot_of(card)[1:] in [beside[1:] for slot in slots for beside in BESIDE.get(slot, ())]


@word("three_columns", "in the column of {0} or one next to it")
def three_columns(context: EffectContext, card: Card, others: Node) -> bool:
    return same_column(context, card, others) or next_column(context, card, others)


@word("opposite", "opposite {0}")
def opposite(context: EffectContext, card: Card, others: Node) -> bool:
    """ZU-19: the nearest unit of the other side in the same column."""
    if IN_FRONT_OF.get(slot_of(card)) in by_slot(card.zone.cards):
        return False
    return same_column(context, card, others) and not _slots(context, card, others)


@word("equipped", "with an item attached")
def equipped(context: EffectContext, card: Card) -> bool:
    return any(each.face.type == "item" for each in context.game.beneath(card))


@word("new_this_round", "that entered play this round")
def new_this_round(context: EffectContext, card: Card) -> bool:
    game = context.game
    game.continuous.reads_history = True
    in_its_first_turn = game.turn % 2 == 0 and game.triggers.times_in(game.turn - 1, "enters", card)
    return bool(in_its_first_turn or game.triggers.times("enters", card))


@word("same_line", "of the same line as {0}")
def same_line(context: EffectContext, card: Card, others: Node) -> bool:
    lines = [rung(each.face)[0] for each in context.find(others) if each.face.type == "unit"]
    return context.readable(card) and card.face.type == "unit" and rung(card.face)[0] in filter(None, lines)


# Slots


@word("slots_in", "in the {0}")
def slots_in(context: EffectContext, name: str) -> Sequence[str]:
    return ROWS[name]


@word(
    "slots_by",
    lambda say, how, at: f"in {say.whose(at)} slot" if how == "of" else f"in a slot {how} {say(at)}",
)
def slots_by(context: EffectContext, how: str, cards: Node) -> list[str]:
    found: list[str] = []
    for slot in filter(None, map(_brawl(context).stands_at, context.find(cards))):
        across = {"behind": BEHIND, "in front of": IN_FRONT_OF}.get(how)
        around = {"next to": NEIGHBOURS, "beside": BESIDE}.get(how)
        found += around[slot] if around else [across.get(slot, "")] if across else [slot]
    return found


@word("other_row", "in the other row")
def other_row(context: EffectContext) -> list[str]:
    return [slot for slot in SLOTS if all(slot[0] != slot_of(unit)[:1] for unit in context.find(("it",)))]


@word("own_row", "in its row")
def own_row(context: EffectContext) -> list[str]:
    return [slot for slot in SLOTS if slot not in other_row(context)]


@word("empty_slots", Quantity("the number of {0:'s} empty slots{1: in the %s}"))
def empty_slots(context: EffectContext, player: Node, name: str | None) -> int:
    sides = [by_slot(each["arena"]) for each in context.players(player)]
    return sum(slot not in taken for taken in sides for slot in (ROWS[name] if name else SLOTS))


def _may_stand(unit: Card, slot: str) -> bool:
    return not is_mythical(unit) or slot in ROWS["Zumbi Zone"]


def _moves_to(context: EffectContext, unit: Card, where: Node | None) -> list[Option]:
    taken, allowed = by_slot(unit.zone.cards), SLOTS if where is None else context.value(where)
    empty = (slot for slot in SLOTS if slot in allowed and slot not in taken and _may_stand(unit, slot))
    return [Option("stand", unit, slot=slot) for slot in empty] if unit.zone.name == "arena" else []


@word("relocate", "move {0} to an empty slot{1: %s}")
def relocate(context: EffectContext, cards: Node, where: Node | None) -> Play[bool]:
    """ZU-19: on its own side."""
    brawl, did = _brawl(context), False
    for unit in (chosen := (yield from choose(context, cards, "choose_to_shift"))):
        context.mention([unit])
        spots = partial(_moves_to, context, unit, where)
        if spot := (yield from brawl.pick(context.actor, Option("place", unit), spots)):
            brawl.mark(unit, "slot", spot.slot)
            did = True
    context.mention(chosen)
    return did


@word("swap_places", "swap the slots of {0}")
def swap_places(context: EffectContext, cards: Node) -> Play[bool]:
    match (yield from choose(context, cards, "choose_to_shift")):
        case [one, other] if one.zone is other.zone and one.zone.name == "arena":
            here, there = slot_of(one), slot_of(other)
            if _may_stand(one, there) and _may_stand(other, here):
                context.game.mark(one, "slot", there)
                context.game.mark(other, "slot", here)
                return True
    return False


@word("attach", "attach {0} to {1}")
def attach(context: EffectContext, items: Node, unit: Node) -> Play[bool]:
    """An item that changes units does not enter play again. One that does not suit the unit stays."""
    brawl, did = _brawl(context), False
    # "It" is read before the items have become "it".
    wearers = None if description(unit) else context.find(unit)
    chosen = yield from choose(context, items, "choose_to_move", detail="arena")
    if wearers is None:
        wearers = (yield from choose_once(context, unit, "choose_to_affect")) if chosen else []
    for wearer in [card for card in wearers if card.zone is context.actor.zones["arena"]][:1]:
        for item in chosen:
            if item.face.type != "item" or brawl.wearer(item) is wearer or not suits(brawl, item, wearer):
                continue
            source, beneath, did = item.zone, context.actor.zones["beneath"], True
            if source is beneath:
                brawl.mark(item, "under", wearer.handle)
            else:
                brawl.move(item, beneath, marks={"under": wearer.handle})
            if source.name != "beneath":
                brawl.triggers.happen("enters", item, None, **{"from": source.name})
    context.hold(chosen)
    return did


# Acid


@word("splash", "put Acid Burn {1} on {0}")
def splash(context: EffectContext, cards: Node, amount: int) -> Play[bool]:
    chosen = yield from choose_once(context, cards, "choose_to_damage", harmful=True)
    for unit in (units := [card for card in chosen if card.zone.name == "arena"]):
        combat.splash(_brawl(context), unit, context.quantity(amount))
    return bool(units)


@word("cleanse", "end the burns of {0}")
def cleanse(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose_once(context, cards, "choose_to_heal")
    for mark in combat.BURNS:
        context.game.mark(chosen, mark, None)
    return bool(chosen)


# The game


@word("round", Quantity("the round number"))
def round_number(context: EffectContext) -> int:
    return int(context.game.counter("round"))


@word("score", Quantity("{0:'s} score"))
def score(context: EffectContext, player: Node) -> int:
    return sum(map(_brawl(context).score, context.players(player)))


LANGUAGE.wording(
    on_evolves="{0} evolves",
    on_round_starts="a round starts",
    on_round_ends="a round ends",
    on_gains="{0} gains CP",
    on_loses="{0} spends or loses CP",
    haste="can attack in the turn that it is played",
    ignores_walls="attacks as if no unit had Gutter Wall",
    acidproof="can't be burnt by Acid Burn",
    attaches="can be attached only to {0}",
    stands_in="can be played only in the {0}",
    works_behind="keeps its ability in the backline",
    evolves_at_once="can evolve in the turn that it is played",
    wears_nothing="can't be given an item",
    scores_more="scores {0:#further point}",
    no_penalty="pays no CP more for an overcast",
    scores="scores {0} points for each HP",
)
