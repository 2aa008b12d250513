"""How a game's table is drawn and spoken of, as data, so that one renderer serves every game.

Nothing here decides an outcome, so wording and arrangement may change without a new revision.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from domain.table.facts import Source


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
class CardStyle:
    """Where a browser draws each of a card's stats and marks. A mark not named here is drawn as a tag."""

    cost: str | None = None
    """The stat in the corner."""
    colour: str | None = None
    """The stat whose words colour the card. They are also spelt out on it."""
    colours: Mapping[str, str] = field(default_factory=dict)
    """For each of those words, "#rrggbb", dark enough to bear white text."""
    kinds: tuple[str, ...] = ()
    """The stats whose words follow the card's type."""
    lines: tuple[str, ...] = ()
    """The stats that are listed with its text."""
    health: str | None = None
    """The stat that the mark "damage" is taken from."""
    turns: Mapping[str, int] = field(default_factory=dict)
    """The marks that turn a card: by so many degrees, times the mark's value if that is a number."""
    countdowns: tuple[str, ...] = ()
    """The marks that count turns down."""
    colourless: tuple[str, ...] = ()
    """The marks under which a card has no colour."""


@dataclass(frozen=True)
class Guide:
    """What a newcomer needs to know, short enough to read at the table."""

    goal: str = ""
    turn: tuple[str, ...] = ()
    """The steps of a turn, in order."""
    keywords: Mapping[str, str] = field(default_factory=dict)
    """What each means, by its name as printed. Its number, which the name leaves out, is called N."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """What the marks on a card mean."""


Sentence = str | tuple[str, str]
"""A phrase, or the phrases for one card and for several. An empty one leaves a fact to the details."""


@dataclass(frozen=True)
class LogStyle:
    """How the log tells a game. What is not listed here gets a general wording."""

    moves: Mapping[tuple[Source, str], Sentence] = field(default_factory=dict)
    """By the rule that moves a card, or the zone that it leaves, or "", and then the zone that it enters.

    Over {player}, {cards}, {zone}, {slot}, {host}, {countdown}, and {hidden}: ", face down" or nothing.
    """
    notes: Mapping[tuple[Source, str], Sentence] = field(default_factory=dict)
    """By a rule or "", and the verb, if `Layout.notes` will not do. A pair is over {player} and {cards}."""
    quiet: tuple[str, ...] = ()
    """The marks that are no news even when a card's text sets them, since a note tells of it."""
    counters: Mapping[tuple[Source, str], str] = field(default_factory=dict)
    """By a rule or "", and the counter. Over {player} and {value}. Otherwise only a score is told."""


@dataclass(frozen=True)
class Layout:
    """Phrases are templates over {player}, {card}, {zone}, {target}, {slot}, {detail} and {line}.

    {player} decides, or controls the note's card. {zone} is where the card is. {detail[0]} reads
    a part of a tuple. {line} is the line of card text that a detail of
    (card name, line) points at, {terms} a detail of `Term`s, and {title} the zone that a detail names.
    In a prompt, {source} is the card that asks, and {text} its line. A key such as "may:draw" is for one
    verb with one detail.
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
    card: CardStyle = CardStyle()
    small: tuple[str, ...] = ()
    """Zones whose cards are drawn small and without their stats, since those do not matter there."""
    score: str = "deck"
    """The seats' counter, or else the zone's count, that best says who is ahead. A replay charts it."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """How a stat or a counter is printed, if not by its name: "HP"."""
    attempts: Mapping[str, str] = field(default_factory=dict)
    """For each action, what follows "can't" when a card is kept from it: "be summoned"."""
    attack: str | None = None
    """The stat that a card's attacks go by, where cards take damage."""
    affinities: Mapping[str, int] = field(default_factory=dict)
    """The stats that list types of damage, each with what it adds to a hit of such a type."""
    guide: Guide = Guide()
    first_steps: Mapping[str, str] = field(default_factory=dict)
    """The options that only begin a choice, each with the prompt that goes on with it. A player may see that
    prompt before sending the option, so nothing on the way to it may hang on a secret."""
    log: LogStyle = LogStyle()

    def drawn(self) -> dict[str, Any]:
        """All but what the phrases are made from, which reach a client already filled in."""
        phrases = ("prompts", "options", "notes", "rules", "attempts", "attack", "affinities", "log")
        return {name: value for name, value in asdict(self).items() if name not in phrases}
