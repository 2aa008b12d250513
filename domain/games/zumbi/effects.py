"""The words of the effect language that are Zumbi's own."""

from typing import cast

from domain.engine.effects.context import EffectContext
from domain.engine.effects.english.speaker import Quantity
from domain.engine.effects.language import Language
from domain.engine.health import HEALTH
from domain.games.zumbi import combat
from domain.games.zumbi.board import BACKLINE, BEHIND, FRONTLINE, IN_FRONT_OF, NEIGHBOURS, slot_of
from domain.games.zumbi.state import BrawlState
from domain.table.face import Node
from domain.table.table import Card

LANGUAGE = Language(HEALTH)
word = LANGUAGE.word

_ROWS = {"frontline": FRONTLINE, "backline": BACKLINE}


def _brawl(context: EffectContext) -> BrawlState:
    return cast(BrawlState, context.game)


@word("attached_unit", "the attached unit")
def attached_unit(context: EffectContext) -> list[Card]:
    unit = _brawl(context).wearer(context.card)
    return [] if unit is None else [unit]


@word("row", "in the {0}")
def row(context: EffectContext, card: Card, name: str) -> bool:
    return not card.zone.concealed and _brawl(context).stands_at(card) in _ROWS[name]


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


@word("round", Quantity("the round number"))
def round_number(context: EffectContext) -> int:
    return int(context.game.counter("round"))


@word("score", Quantity("{0:'s} score"))
def score(context: EffectContext, player: Node) -> int:
    return sum(map(_brawl(context).score, context.players(player)))


LANGUAGE.wording(on_evolves="{0} evolves")
