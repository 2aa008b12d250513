"""Everything that a game gives the rest of Judgecall."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from domain.engine.names import name_key
from domain.engine.settings import SHARED_SETTINGS, Setting
from domain.table.face import Deck
from domain.table.layout import Layout

if TYPE_CHECKING:
    from domain.engine.bot import Bot
    from domain.engine.game import Game


@dataclass(frozen=True)
class Stat:
    """A field of a card in a card file."""

    kind: type[int] | type[str] | type[tuple[str, ...]]
    """A whole number, a word, or a list of words."""
    on: tuple[str, ...] = ()
    """It is allowed on the card types that hold one of these words; if empty, on all."""
    default: Any = None
    """If None, the field is required."""
    among: tuple[str, ...] = ()
    """The words allowed; if empty, any."""


@dataclass(frozen=True)
class Vocabulary:
    """What a game's cards are made of, and the words that it adds to the shared grammar."""

    types: tuple[str, ...]
    """The first is the default."""
    spells: tuple[str, ...]
    """The types whose text is done once, when they are played."""
    stats: Mapping[str, Stat]
    keywords: tuple[str, ...]
    """As printed. One that takes a number ends in " N"."""
    synonyms: Mapping[str, str] = field(default_factory=dict)
    """Phrases that mean the same as one in the grammar."""
    dashed: tuple[str, ...] = ()
    """Words before a dash that have a rules meaning. Any others there are a label."""
    check: Callable[[str, Mapping[str, Any]], list[str]] = lambda type, stats: []
    """What else is wrong with a card's type and stats."""


@dataclass(frozen=True)
class Ruleset:
    id: str
    title: str
    revision: int
    """The newest. A change that alters an outcome raises it, and keeps the old way for `Game.revision`."""
    game: "type[Game]"
    bot: "type[Bot[Any]]"
    folder: Path
    """Holds words.lark, starter/cards.toml and starter/decks/NAME.txt."""
    vocabulary: Vocabulary
    layout: Layout
    deck_limits: Callable[[Deck, Mapping[str, Any]], list[str]]
    """Every way in which a deck breaks this game's limits, under a match's options."""
    own_settings: Mapping[str, Setting] = field(default_factory=dict)
    card_files: str | None = None
    """The module that reads this game's community card files, imported only when one is met."""

    @property
    def settings(self) -> Mapping[str, Setting]:
        return {**SHARED_SETTINGS, **self.own_settings}

    def deck_problems(self, deck: Deck, options: Mapping[str, Any]) -> list[str]:
        banned = {name_key(name) for name in options.get("banned", ())}
        listed = [f'"{face.name}" is banned in this match' for face in deck if name_key(face.name) in banned]
        return self.deck_limits(deck, options) + listed
