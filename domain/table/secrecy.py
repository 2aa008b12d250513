"""What each viewer learns of a fact or a decision. This is where a hidden card is kept hidden.

A handle gets through only if the viewer's table holds it or is about to, and a name only if the
viewer is among its readers. So a ruleset cannot leak a card by mentioning it.
"""

from typing import TypeVar, assert_never

from domain.table.decision import StoredDecision, StoredOption
from domain.table.facts import Deal, Fact, Move, Note, Reshuffle, Show, ShownCard, Shuffle, build
from domain.table.table import Table

_Pointing = TypeVar("_Pointing", Note, StoredOption)


def witness(fact: Fact, table: Table) -> Fact:
    """The fact as the viewer whose table this is learns it. Call it before applying the fact there."""
    match fact.kind:
        case "move":
            return _move(fact, table)
        case "note":
            return _without_unknown_handles(fact, table)
        case "mark" | "count" | "hide" | "begin":
            return fact
        case "show":
            return Show("show", fact.cause, fact.zone, fact.readers, _shown(fact, table))
        case "deal" if not table.zones[fact.zone].concealed:
            return fact
        case "deal":
            return Deal("deal", fact.cause, fact.zone, fact.size, first_handle=None, names=None)
        case "shuffle":
            return Shuffle("shuffle", fact.cause, fact.zone, fact.draw, order=None)
        case "reshuffle":
            cards = tuple(card if card in table.cards else None for card in fact.cards)
            return Reshuffle("reshuffle", fact.cause, fact.seat, cards, fact.first_handle, order=None)
    assert_never(fact)


def witness_decision(decision: StoredDecision, table: Table, viewer: str) -> StoredDecision:
    """Only the deciding seat gets the options. A judge who has looked gets the whole decision instead."""
    prompt = _without_unknown_handles(decision.prompt, table)
    if decision.seat != viewer or decision.options is None:
        return build(StoredDecision, (decision.seat, prompt, None, None, None, decision.source))
    options = tuple([_without_unknown_handles(option, table) for option in decision.options])
    return StoredDecision(decision.seat, prompt, decision.least, decision.most, options, decision.source)


def _move(fact: Move, table: Table) -> Move:
    card, handle, name = fact.card if fact.card in table.cards else None, fact.handle, fact.name
    if not fact.readers & table.reader:
        name = None
        if table.zones[fact.to_zone].concealed:
            handle = None
    elif card is not None:
        return fact
    path = (card, fact.from_zone, fact.to_zone, handle, name)
    return build(Move, ("move", fact.cause, *path, fact.readers, fact.bottom, fact.marks))


def _shown(fact: Show, table: Table) -> tuple[ShownCard, ...]:
    known = table.cards
    if fact.readers & table.reader:
        return tuple([each if each.card in known else each._replace(card=None) for each in fact.cards])
    if not table.zones[fact.zone].concealed:
        return tuple([each._replace(name=None) for each in fact.cards])
    # The viewer loses track of the cards that they knew. These are sorted by handle, because their
    # places in the list could tell how the names of the other cards sort.
    forgotten = sorted(each.card for each in fact.cards if each.card is not None and each.card in known)
    unknown = [None] * (len(fact.cards) - len(forgotten))
    return tuple([ShownCard(card, None, None) for card in (*forgotten, *unknown)])


def _without_unknown_handles(pointing: _Pointing, table: Table) -> _Pointing:
    if pointing.card is not None and pointing.card not in table.cards:
        pointing = pointing._replace(card=None)
    if isinstance(pointing.target, int) and pointing.target not in table.cards:
        pointing = pointing._replace(target=None)
    return pointing
