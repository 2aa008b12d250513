"""Tells, from public facts alone, that an ability would do nothing. Where in doubt, it might do something."""

from collections.abc import Sequence

from domain.engine.effects.choosing import within
from domain.engine.effects.context import EffectContext
from domain.engine.effects.nouns import looked_through
from domain.table.face import Node
from domain.table.seats import EVERYONE
from domain.table.table import Card
from domain.table.traits import SELF, description

_FOLLOWS = ("it", "that", "recalled")
_NOTHING_FITS = "it would do nothing, since no card fits"


def futility(context: EffectContext, prices: Sequence[Node], action: Node) -> str | None:
    """Why the action would do nothing once the prices were paid, or None."""
    first, *later = _steps(action)
    reason = _futility(context, prices, first)
    needs_it = all(_follows(step) or _futility(context, prices, step) for step in later) if reason else False
    return reason if needs_it else None


def _steps(action: Node) -> list[Node]:
    match action:
        case ("effect" | "may", *parts):
            return [step for part in parts for step in _steps(part)]
    return [action]


def _follows(step: Node) -> bool:
    """Whether it is done only to what an earlier step found, or only if that step was done."""
    match step:
        case ("if", ("did",), _) | ("if", ("did",), _, None):
            return True
        case ("damage", *_, victims):
            return victims[0] in _FOLLOWS
        case (_, (word, *_), *_):
            return word in _FOLLOWS
    return False


def _futility(context: EffectContext, prices: Sequence[Node], step: Node) -> str | None:
    match step:
        case ("draw" | "draw_up_to", _):
            return None if context.player.deck else "it would do nothing, since the deck is empty"
        case ("heal", cards, _):
            found = _candidates(context, prices, cards)
            if found and not any("damage" in card.marks for card in found):
                return "it would do nothing, since no card that it could heal is damaged"
        case ("discard", cards):
            found = _candidates(context, prices, within(cards, "hand", ("you",)))
        case ("give", ("cards", _, None, _), _):
            # A rule about a whole group may bind cards that arrive later.
            return None
        case ("damage", *_, cards) | (_, ("cards", *_) as cards, *_):
            found = _candidates(context, prices, cards)
        case _:
            return None
    return _NOTHING_FITS if found == [] else None


def _candidates(context: EffectContext, prices: Sequence[Node], cards: Node) -> list[Card] | None:
    """The cards that the words would mean. None if that hangs on a hidden card, or on what is paid."""
    game, spent = context.game, [price for price in prices if price[0] in ("discard", "destroy")]
    if cards == SELF:
        return [context.card]
    if (described := description(cards)) is None:
        return None
    if spent and any(test[:2] == ("in", game.DISCARD) for test in described.filters):
        return None
    if any(card.readers != EVERYONE for card in looked_through(context, described.noun, described.filters)):
        return None
    found = context.find(cards)
    if context.secret:
        return None
    if ("target",) in described.filters:
        found = [card for card in found if game.can_target(card, context)]
    gone = any(price[1] == SELF or price[1][:2] == ("only", SELF) for price in spent)
    return [card for card in found if not (gone and card is context.card)]
