"""Everything that a game gives the rest of Judgecall."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from domain.engine.columns import Columns
from domain.engine.settings import SHARED_SETTINGS, Setting
from domain.engine.tiebreak import Tiebreak
from domain.table.face import Deck, Face, Node
from domain.table.layout import Layout
from domain.table.names import name_key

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
    describes: bool = True
    """Whether text may call a card by this field's words, as "Dragon being" does by a subtype."""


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
    out_of_play: tuple[str, ...] = ()
    """Those of `dashed` whose abilities work while the card is not in play, so that a spell may have one."""
    meanings: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """For the few aliases in words.lark that are not a word of the effect language as they stand."""
    borrows: tuple[str, ...] = ()
    """The optional parts of the shared grammar that it uses: "health"."""
    check: Callable[[str, Mapping[str, Any]], list[str]] = lambda type, stats: []
    """What else is wrong with a card's type and stats."""
    check_text: Callable[[Face], str | None] = lambda face: None
    """Why a card's compiled text does not suit its type, if it does not."""
    reminders: tuple[str, ...] = ()
    """Patterns for the words in brackets that recall a rule which is no keyword's. They get no warning."""
    off_field: tuple[Node, ...] = ()
    """The game's own filters that only a card outside the field can pass."""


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
    """The module that reads this game's community card files, and knows their spellings of names."""
    tiebreak: Tiebreak = field(default_factory=Tiebreak)
    """Who is ahead in a game that a round's time limit cuts short."""
    columns: Columns = field(default_factory=Columns)
    """The headings and words of its cards in a spreadsheet."""

    @property
    def settings(self) -> Mapping[str, Setting]:
        return {**SHARED_SETTINGS, **self.own_settings}

    def settings_of(self, revision: int, match_format: int) -> Mapping[str, Setting]:
        """Those that a match of that revision and format is created with."""
        shared = {name: each for name, each in SHARED_SETTINGS.items() if each.since <= match_format}
        return shared | {name: each for name, each in self.own_settings.items() if each.since <= revision}

    @cached_property
    def aliases(self) -> Mapping[str, str]:
        """For each name that the community's files spell in two ways, one spelling and the other."""
        return import_module(self.card_files).ALIASES if self.card_files else {}

    @cached_property
    def _alias_keys(self) -> Mapping[str, str]:
        return {name_key(alias): name_key(name) for alias, name in self.aliases.items()}

    def card_key(self, name: str) -> str:
        """The same for every spelling of one card's name."""
        key = name_key(name)
        return self._alias_keys.get(key, key)

    def deck_problems(self, deck: Deck, options: Mapping[str, Any]) -> list[str]:
        banned = {self.card_key(name) for name in options.get("banned", ())}
        listed = [face.name for face in deck if banned and self.card_key(face.name) in banned]
        return self.deck_limits(deck, options) + [f'"{name}" is banned in this match' for name in listed]
