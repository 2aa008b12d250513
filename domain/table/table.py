"""A table of zones, cards and counters, which changes only by applying facts.

The same fold serves the rules, which apply whole facts, and each viewer, whose facts have had the
secrets taken out. A viewer's table therefore never holds a card that they could not point at.
"""

from typing import Any, Final

from domain.table.face import Face
from domain.table.facts import Fact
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
        self.key = f"{owner}.{name}"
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
        _APPLY[fact[0]](self, fact)
        self.facts += 1

    def clear(self) -> None:
        self.zones, self.cards, self.counters, self.facts = {}, {}, {}, 0

    def _begin(self, fact: Fact) -> None:
        self.clear()
        zones = (Zone(seat, name, kind) for seat in SEATS for name, kind in fact[2])
        self.zones = {zone.key: zone for zone in zones}

    def _deal(self, fact: Fact) -> None:
        _, _, key, count, handle, names = fact
        zone = self.zones[key]
        zone.count += count
        for name, copies in names or ():
            for _ in range(copies):
                self.cards[handle] = card = Card(handle, name, zone, zone.owner)
                zone.cards.append(card)
                handle += 1

    def _shuffle(self, fact: Fact) -> None:
        _, _, key, _, order = fact
        self._hide(fact)
        if order is not None:
            cards = self.zones[key].cards
            cards[:] = [cards[place] for place in order]

    def _reshuffle(self, fact: Fact) -> None:
        """Each place keeps its object, which the rules may be holding, and gets another card's name."""
        _, _, _, handles, first_handle, order = fact
        cards = [None if handle is None else self.cards.pop(handle) for handle in handles]
        names = [card and card.name for card in cards]
        for place, card in enumerate(cards):
            if card is not None:
                card.handle, card.name = first_handle + place, None if order is None else names[order[place]]
                self.cards[card.handle] = card

    def _move(self, fact: Fact) -> None:
        _, _, old, source_key, key, handle, name, readers, bottom, marks = fact
        source, zone = self.zones[source_key], self.zones[key]
        source.count -= 1
        zone.count += 1
        if old is None:
            if handle is None:
                return
            card = Card(handle, name, zone, source.owner)
        else:
            card = self.cards.pop(old)
            source.cards.remove(card)
            if handle is None:
                return
            if name is not None or not (self.whole or readers & self.reader):
                card.name = name
        card.handle = handle
        card.zone = zone
        card.readers = readers
        card.marks = dict(marks) if marks else {}
        card.moves += 1
        self.cards[handle] = card
        if bottom:
            zone.cards.insert(0, card)
        else:
            zone.cards.append(card)

    def _show(self, fact: Fact) -> None:
        _, _, key, readers, shown = fact
        zone = self.zones[key]
        for old, handle, name in shown:
            if old is not None:
                card = self.cards.pop(old)
                if handle is None:
                    zone.cards.remove(card)
                    continue
            elif handle is not None:
                card = Card(handle, name, zone, zone.owner)
                zone.cards.append(card)
            else:
                continue
            card.handle = handle
            card.name = name or card.name
            card.readers = readers if zone.concealed else readers | card.readers
            self.cards[handle] = card

    def _hide(self, fact: Fact) -> None:
        zone = self.zones[fact[2]]
        for card in zone.cards:
            card.readers = zone.readers
        if not self.whole and not zone.readers & self.reader:
            for card in zone.cards:
                del self.cards[card.handle]
            zone.cards.clear()

    def _mark(self, fact: Fact) -> None:
        _, _, handles, name, value, _ = fact
        for handle in handles:
            if value is None:
                self.cards[handle].marks.pop(name, None)
            else:
                self.cards[handle].marks[name] = value

    def _count(self, fact: Fact) -> None:
        self.counters[fact[2]] = fact[3]

    def _note(self, fact: Fact) -> None:
        """A note says what happened, and changes nothing."""


_APPLY: Final = {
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
