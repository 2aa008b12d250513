"""A table of zones, cards and counters, which changes only by applying facts.

The same fold serves the rules, which apply whole facts, and each viewer, whose facts have had the
secrets taken out. A viewer's table therefore never holds a card that they could not point at.
"""

import sys
from collections.abc import Callable
from typing import Any, Final

from domain.table.face import Face
from domain.table.facts import Begin, Count, Deal, Fact, Hide, Mark, Move, Note, Reshuffle, Show, Shuffle
from domain.table.seats import EVERYONE, JUDGE, NOBODY, READER, SEATS

OPEN: Final = "open"
"""Everyone sees which cards are there, and reads them unless one was put face down."""
FACE_DOWN: Final = "face down"
"""Everyone can point at each card, and nobody reads it."""
PRIVATE: Final = "private"
"""The owner reads the cards. The others see how many there are."""
HIDDEN: Final = "hidden"
"""Everyone sees how many there are, and no more."""


class Zone:
    __slots__ = ("cards", "concealed", "count", "key", "name", "owner", "readers")

    def __init__(self, owner: str, name: str, kind: str) -> None:
        self.owner = owner
        self.name = name
        self.key = sys.intern(f"{owner}.{name}")
        self.concealed = kind in (PRIVATE, HIDDEN)
        self.readers = {OPEN: EVERYONE, PRIVATE: READER[owner]}.get(kind, NOBODY)
        self.cards: list[Card] = []
        """Bottom or oldest first. On a viewer's table a concealed zone lists only what they read."""
        self.count = 0


class Card:
    __slots__ = ("face", "handle", "marks", "moves", "name", "owner", "readers", "zone")

    face: Face
    """Set only on the table that the rules play on."""

    def __init__(self, handle: int, name: str | None, zone: Zone, owner: str) -> None:
        self.handle = handle
        self.name = name
        self.zone = zone
        self.owner = owner
        self.readers = zone.readers
        self.marks: dict[str, Any] = {}
        """Public values, such as "tapped" or "slot", lost on leaving the zone. "under" holds a handle."""
        self.moves = 0
        """Tells a card that stayed from one that left and came back."""

    def __repr__(self) -> str:
        return f"<{self.name} c{self.handle} in {self.zone.key}>"


class Table:
    def __init__(self, viewer: str = JUDGE) -> None:
        self.whole = viewer == JUDGE
        """True if the facts come with their secrets."""
        self.reader = READER.get(viewer, EVERYONE)
        self.zones: dict[str, Zone] = {}
        self.cards: dict[int, Card] = {}
        self.counters: dict[str, Any] = {}
        self.facts = 0
        """How many this game has had, which is also the index of the next."""

    def apply(self, fact: Fact) -> None:
        _APPLY[fact.kind](self, fact)
        self.facts += 1

    def clear(self) -> None:
        self.zones, self.cards, self.counters, self.facts = {}, {}, {}, 0

    def _begin(self, fact: Begin) -> None:
        self.clear()
        zones = (Zone(seat, name, kind) for seat in SEATS for name, kind in fact.zones)
        self.zones = {zone.key: zone for zone in zones}

    def _deal(self, fact: Deal) -> None:
        zone = self.zones[fact.zone]
        zone.count += fact.size
        if fact.first_handle is not None:
            names = (name for name, copies in fact.names or () for _ in range(copies))
            for handle, name in enumerate(names, fact.first_handle):
                self.cards[handle] = card = Card(handle, name, zone, zone.owner)
                zone.cards.append(card)

    def _shuffle(self, fact: Shuffle) -> None:
        self._hide(fact)
        if fact.order is not None:
            cards = self.zones[fact.zone].cards
            cards[:] = [cards[place] for place in fact.order]

    def _reshuffle(self, fact: Reshuffle) -> None:
        """Each place keeps its object, which the rules may be holding, and gets another card's name."""
        cards = [None if handle is None else self.cards.pop(handle) for handle in fact.cards]
        names = [card.name if card else None for card in cards]
        for place, card in enumerate(cards):
            if card is not None:
                card.handle = fact.first_handle + place
                card.name = None if fact.order is None else names[fact.order[place]]
                self.cards[card.handle] = card

    def _move(self, fact: Move) -> None:
        source, zone, handle = self.zones[fact.from_zone], self.zones[fact.to_zone], fact.handle
        source.count -= 1
        zone.count += 1
        if fact.card is None:
            if handle is None:
                return
            card = Card(handle, fact.name, zone, source.owner)
        else:
            card = self.cards.pop(fact.card)
            source.cards.remove(card)
            if handle is None:
                return
            if fact.name is not None or not (self.whole or fact.readers & self.reader):
                card.name = fact.name
        card.handle = handle
        card.zone = zone
        card.readers = fact.readers
        card.marks = dict(fact.marks) if fact.marks else {}
        card.moves += 1
        self.cards[handle] = card
        if fact.bottom:
            zone.cards.insert(0, card)
        else:
            zone.cards.append(card)

    def _show(self, fact: Show) -> None:
        zone = self.zones[fact.zone]
        for shown in fact.cards:
            if shown.card is not None:
                card = self.cards.pop(shown.card)
                if shown.handle is None:
                    zone.cards.remove(card)
                    continue
            elif shown.handle is not None:
                card = Card(shown.handle, shown.name, zone, zone.owner)
                zone.cards.append(card)
            else:
                continue
            card.handle = shown.handle
            card.name = shown.name or card.name
            card.readers = fact.readers if zone.concealed else fact.readers | card.readers
            self.cards[card.handle] = card

    def _hide(self, fact: Hide | Shuffle) -> None:
        zone = self.zones[fact.zone]
        for card in zone.cards:
            card.readers = zone.readers
        if not self.whole and not zone.readers & self.reader:
            for card in zone.cards:
                del self.cards[card.handle]
            zone.cards.clear()

    def _mark(self, fact: Mark) -> None:
        for handle in fact.cards:
            if fact.value is None:
                self.cards[handle].marks.pop(fact.mark, None)
            else:
                self.cards[handle].marks[fact.mark] = fact.value

    def _count(self, fact: Count) -> None:
        self.counters[fact.counter] = fact.value

    def _note(self, fact: Note) -> None:
        """A note says what happened, and changes nothing."""


_APPLY: Final[dict[str, Callable[[Table, Any], None]]] = {
    "begin": Table._begin,
    "deal": Table._deal,
    "shuffle": Table._shuffle,
    "reshuffle": Table._reshuffle,
    "move": Table._move,
    "show": Table._show,
    "hide": Table._hide,
    "mark": Table._mark,
    "count": Table._count,
    "note": Table._note,
}
