"""The facts that change a table, and what each viewer learns of one.

A fact is a plain tuple, stored as it stands: its kind, its cause, then the fields in `FIELDS`.
A cause is (source, parent). The source is a rule's id, or (card name, line of its text). The parent
is the index, in this game, of the fact that set this one off, or None if the event's choice did.
Cards are named by handle, and zones as "p1.hand". docs/format.md has the details.
"""

from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    from domain.table.table import Table

Fact = tuple[Any, ...]
Source = str | tuple[str, int]
Cause = tuple[Source, int | None]

FIELDS: Final = {
    "begin": ("zones",),
    "deal": ("zone", "count", "first_handle", "names"),
    "shuffle": ("zone", "draw", "order"),
    "reshuffle": ("seat", "cards", "first_handle", "order"),
    "move": ("card", "from", "to", "handle", "name", "readers", "bottom", "marks"),
    "show": ("zone", "readers", "cards"),
    "hide": ("zone",),
    "mark": ("cards", "mark", "value", "parts"),
    "count": ("counter", "value"),
    "note": ("verb", "card", "target", "slot", "detail"),
}


def pointable(parts: tuple[Any, ...], table: "Table") -> tuple[Any, ...]:
    """A note, a prompt or an option, without the handles that this table lacks."""
    verb, card, target, slot, detail = parts
    if isinstance(target, int) and target not in table.cards:
        target = None
    return (verb, card if card in table.cards else None, target, slot, detail)


def witness(fact: Fact, table: "Table") -> Fact:
    """The fact as the viewer whose table this is learns it. Call it before applying the fact there.

    A handle gets through only if the viewer's table holds it or is about to, and a name only if the
    viewer is among its readers. So a ruleset cannot leak a card by mentioning it.
    """
    kind, cause = fact[0], fact[1]
    known, reader = table.cards, table.reader
    if kind == "move":
        _, _, card, source, zone, handle, name, readers, bottom, marks = fact
        if not readers & reader:
            name = None
            if table.zones[zone].concealed:
                handle = None
        return (
            kind,
            cause,
            card if card in known else None,
            source,
            zone,
            handle,
            name,
            readers,
            bottom,
            marks,
        )
    if kind == "note":
        return (kind, cause, *pointable(fact[2:], table))
    if kind == "show":
        _, _, zone, readers, cards = fact
        if readers & reader:
            seen = [(card if card in known else None, handle, name) for card, handle, name in cards]
        elif table.zones[zone].concealed:
            # Where a forgotten card stands in the list could tell how its neighbours' names sort.
            forgotten = sorted(card for card, _, _ in cards if card in known)
            seen = [(card, None, None) for card in forgotten]
            seen += [(None, None, None)] * (len(cards) - len(seen))
        else:
            seen = [(card, handle, None) for card, handle, _ in cards]
        return (kind, cause, zone, readers, tuple(seen))
    if kind == "deal":
        return (*fact[:4], None, None)
    if kind == "reshuffle":
        return (*fact[:3], tuple(card if card in known else None for card in fact[3]), fact[4], None)
    if kind == "shuffle":
        return (*fact[:4], None)
    if kind in ("mark", "count", "hide", "begin"):
        return fact
    raise ValueError(f"no fact is called {kind!r}")
