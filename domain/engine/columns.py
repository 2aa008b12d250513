"""How a game's designers write its cards in a spreadsheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Row:
    """A card as it is being read from a sheet."""

    name: str
    place: str
    fields: dict[str, Any] = field(default_factory=dict)
    """From the cells that are filled."""
    places: dict[str, str] = field(default_factory=dict)
    """For each field, its sheet, row and column."""
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


Starters = Mapping[str, Mapping[str, Any]]
"""The starter cards' fields, by their names."""


@dataclass(frozen=True)
class Columns:
    """A game needs none of this: a column may always be headed by the name of its stat.

    Headings and words are compared in lower case, with only their letters and digits.
    """

    headings: Mapping[str, str] = field(default_factory=dict)
    """For each stat, a regular expression for its other headings. Any other field is for `complete`."""
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For "type" and for each stat, other words for its values."""
    kinds: str = ""
    """The stat that takes the rest of a type line, as in "Creature - Dragon"."""
    telling: tuple[str, ...] = ()
    """Stats with a default that a sheet of this game's usual type has a column for all the same."""
    pairs: tuple[str, ...] = ()
    """The fields whose cell has two numbers, as in "1/2", which a spreadsheet may take for a date."""
    complete: Callable[[Sequence[Row], Starters], None] = lambda rows, starters: None
    """Turns the game's other fields into stats, in all the rows of a file."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """The template's headings, where they are not the stats' own names."""
    spread: Callable[[str, Any], Mapping[str, str] | None] = lambda stat, value: None
    """The template's headings and cells for a stat that takes several columns."""

    def titled(self, stat: str) -> str:
        return self.titles.get(stat, stat.capitalize())
