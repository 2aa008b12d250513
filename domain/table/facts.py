"""The facts that change a table: one type for each kind.

A fact is stored as the list of its fields, so their order is part of the format (docs/format.md).
Cards are named by handle, and zones as "p1.hand". A field that may be None is so where a viewer
may not know it: `domain.table.secrecy` takes it out.
"""

from collections.abc import Iterable
from typing import Any, Final, Literal, NamedTuple


class CardLine(NamedTuple):
    """A line of a card's text, counted from 0."""

    card: str
    line: int


Source = str | CardLine
"""The id of a rule, or a line of card text."""


class Cause(NamedTuple):
    source: Source
    parent: int | None
    """The number, in this game, of the fact that set this one off. None if a player's choice did."""


class Term(NamedTuple):
    """A part of an amount of damage. The note "reckoned" lists them, if anything changed the amount."""

    amount: int
    kind: str
    """A key of `phrases.TERMS`."""
    about: CardLine | str | None = None
    """The line that gave it, or the type of damage."""


class Begin(NamedTuple):
    """A game starts on a bare table."""

    kind: Literal["begin"]
    cause: Cause
    zones: tuple[tuple[str, str], ...]
    """The name and the visibility of each zone that a seat has."""


class Deal(NamedTuple):
    """A deck is laid down, sorted by name, or a token is made. Handles count up from `first_handle`."""

    kind: Literal["deal"]
    cause: Cause
    zone: str
    size: int
    first_handle: int | None
    names: tuple[tuple[str, int], ...] | None
    """Each with its number of copies."""


class Shuffle(NamedTuple):
    kind: Literal["shuffle"]
    cause: Cause
    zone: str
    draw: int
    """Which of the game's random draws gave the order."""
    order: tuple[int, ...] | None


class Reshuffle(NamedTuple):
    """After a rewind, the cards of a seat that nobody knew swap places, and get fresh handles."""

    kind: Literal["reshuffle"]
    cause: Cause
    seat: str
    cards: tuple[int | None, ...]
    first_handle: int
    order: tuple[int, ...] | None


class Move(NamedTuple):
    kind: Literal["move"]
    cause: Cause
    card: int | None
    """Its handle before the move."""
    from_zone: str
    to_zone: str
    handle: int | None
    """Its handle after the move."""
    name: str | None
    """Also None if everyone had read the card already."""
    readers: int
    bottom: bool
    marks: dict[str, Any] | None


class ShownCard(NamedTuple):
    card: int | None
    """Its handle before it was shown."""
    handle: int | None
    name: str | None


class Show(NamedTuple):
    """Cards are read where they lie."""

    kind: Literal["show"]
    cause: Cause
    zone: str
    readers: int
    cards: tuple[ShownCard, ...]


class Hide(NamedTuple):
    """A look at a concealed zone ends."""

    kind: Literal["hide"]
    cause: Cause
    zone: str


class Mark(NamedTuple):
    """A public value is set on cards, or cleared with None."""

    kind: Literal["mark"]
    cause: Cause
    cards: tuple[int, ...]
    mark: str
    value: Any
    parts: tuple[tuple[int, str], ...] | None
    """If the value is a sum: each term, with where it comes from."""


class Count(NamedTuple):
    """A counter is set: the game's "turn", or a seat's "p1.time"."""

    kind: Literal["count"]
    cause: Cause
    counter: str
    value: Any


class Note(NamedTuple):
    """Says in public what is happening, and changes nothing."""

    kind: Literal["note"]
    cause: Cause
    verb: str
    card: int | None
    target: int | str | None
    """A card's handle, or a seat."""
    slot: str | None
    detail: Any


Fact = Begin | Deal | Shuffle | Reshuffle | Move | Show | Hide | Mark | Count | Note
FACT_TYPES: Final[dict[str, type[Fact]]] = {each.__name__.lower(): each for each in Fact.__args__}
build = tuple.__new__
"""`build(Type, fields)` makes a named tuple in a third of the time of `Type(*fields)`. For hot paths."""


def read_source(stored: Any) -> Source:
    return stored if type(stored) is str else CardLine(*stored)


def read_terms(stored: Iterable[Any]) -> tuple[Term, ...]:
    return tuple(Term(amount, kind, about and read_source(about)) for amount, kind, about in stored)


def read_facts(stored: Iterable[Any]) -> tuple[Fact, ...]:
    """From plain tuples, as msgpack gives them back. A fact equals the tuple that it was read from."""
    facts = []
    for kind, (source, parent), *fields in stored:
        cause = build(Cause, (source if type(source) is str else CardLine(*source), parent))
        if kind == "show":
            fields.append(tuple(map(ShownCard._make, fields.pop())))
        facts.append(build(FACT_TYPES[kind], (kind, cause, *fields)))
    return tuple(facts)
