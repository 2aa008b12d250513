"""How a game's table is drawn and spoken of, as data, so that one renderer serves every game.

Nothing here decides an outcome, so wording and arrangement may change without a new revision.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Grid:
    """A board. A card in one of `zones` stands where its "slot" mark says."""

    zones: tuple[str, ...]
    slots: tuple[tuple[str, ...], ...]
    """Rows from top to bottom, as p1 sees them."""
    shared: bool
    """False if each seat has a grid of its own, whose first row faces the opponent."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """What the special slots are called."""


@dataclass(frozen=True)
class Layout:
    """Phrases are templates over {player}, {card}, {zone}, {target}, {slot}, {detail} and {line}.

    {player} decides, or controls the note's card. {zone} is where the card is. {detail[0]} reads
    a part of a tuple. {line} is the line of card text that a detail of
    (card name, line) points at, and {title} the zone that a detail names. In a prompt, {source} is the
    card that asks.
    """

    titles: Mapping[str, str]
    """What players call each zone."""
    rows: tuple[tuple[str, ...], ...]
    """One player's zones that are not on the grid, the row nearest the opponent first."""
    stats: tuple[str, ...]
    """The numbers drawn on a card in play. A mark of the same name takes the printed one's place."""
    prompts: Mapping[str, str]
    options: Mapping[str, str]
    notes: Mapping[str, str]
    rules: Mapping[str, str]
    """Each rule that a fact can give as its cause, in a sentence."""
    piles: tuple[str, ...] = ("deck",)
    """Zones drawn as a count."""
    singular: Mapping[str, str] = field(default_factory=dict)
    """What a face-down card of a zone is called: "shield"."""
    grid: Grid | None = None
