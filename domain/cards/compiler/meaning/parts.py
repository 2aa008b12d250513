"""The pieces that a sentence's meaning is put together from."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from domain.table.face import Node
from domain.table.traits import Cards, EventPattern

YOU, OPPONENT, SELF, IT = ("you",), ("opponent",), ("self",), ("it",)
OWN_HAND = ("in", "hand", ("actor",))
AMONG_THEM = ("among", ("pile",))
THAT_KEYWORD = "that keyword"
"""Stands for the keywords that the ability has named, until the whole of it has been read."""


class SenselessError(Exception):
    """The words parse, but mean nothing that can be played."""


class Until(NamedTuple):
    when: str


class Timed(NamedTuple):
    """Traits with the duration that was printed beside them."""

    traits: Any
    until: str | None


class Count(NamedTuple):
    range: tuple[Any, Any] | None
    filters: tuple[Node, ...] = ()


class Group(NamedTuple):
    noun: str
    filters: tuple[Node, ...]

    def cards(self, count: Any = None, *more: Node) -> Node:
        return Cards("cards", self.noun, count, (*self.filters, *more))


class Place(NamedTuple):
    zone: str
    whose: Node | None
    how: str | None = None


class From(tuple[Any, ...]):
    """A filter that was printed with "from", which says where the cards are taken from."""


class Itself(tuple[Any, ...]):
    """An "it" that a trigger waits for. That is this card, unless an earlier sentence has chosen another."""


class Bound(tuple[Any, ...]):
    """A place that was printed as "your" or "your opponent's", for a card whose owner is not yet known."""

    whose: Node | None = None

    def with_parts(self, parts: Iterable[Any]) -> "Bound":
        other = Bound(parts)
        other.whose = self.whose
        return other


def flat(items: Iterable[Any]) -> list[Any]:
    return [
        one
        for item in items
        if item is not None
        for one in (flat(item) if isinstance(item, list) else [item])
    ]


def every(noun: str, *filters: Node) -> Node:
    return Group(noun, filters).cards()


def at_least_one(amount: Node) -> Node:
    return ("compare", amount, "at least", 1)


def event(name: str, subject: Any = None, other: Any = None, condition: Any = None) -> EventPattern:
    return EventPattern("on", name, subject, other, condition)


def all_hold(*conditions: Node | None) -> Any:
    first, *others = flat(conditions) or [None]
    return ("and", first, all_hold(*others)) if others else first
