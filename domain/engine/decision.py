"""A question that the rules put to a player, with its legal answers."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple, TypeVar

from domain.table.decision import StoredDecision, StoredOption
from domain.table.facts import Source, build, read_source
from domain.table.table import Card, Zone


class Player:
    __slots__ = ("deck", "hand", "handle", "opponent", "seat", "zones")

    opponent: "Player"
    moves = 0
    """A card counts its moves, and a player stays put."""

    def __init__(self, seat: str, zones: dict[str, Zone]) -> None:
        self.seat = seat
        self.handle = seat
        """What an option that is aimed at the player stores, as it stores a card's."""
        self.zones = zones
        self.deck = zones["deck"].cards
        self.hand = zones["hand"].cards

    def __getitem__(self, zone: str) -> list[Card]:
        """The live list. Copy it before moving its cards."""
        return self.zones[zone].cards

    def __repr__(self) -> str:
        return self.seat


class Option(NamedTuple):
    """One thing that a player may choose. A prompt and a note have the same parts."""

    verb: str
    card: Card | None = None
    target: Card | Player | None = None
    slot: str | None = None
    detail: Any = None
    """Plain data. In a prompt or a note it is public."""

    def stored(self) -> StoredOption:
        verb, card, target, slot, detail = self
        return build(StoredOption, (verb, card and card.handle, target and target.handle, slot, detail))


class Decision(NamedTuple):
    """Any set of `least` to `most` of the options is a legal answer."""

    player: Player
    prompt: Option
    options: Sequence[Option]
    least: int
    most: int
    source: Source
    harmful: bool = False
    """Whether being chosen is bad for a card. Only bots read it."""
    listing: Callable[[], Sequence[Option]] | None = None
    """What gave the options. It is run again to learn why another is not among them."""

    def stored(self) -> StoredDecision:
        player, prompt, options, least, most, source, _, _ = self
        stored = tuple(map(Option.stored, options))
        return build(StoredDecision, (player.seat, prompt.stored(), least, most, stored, read_source(source)))


T = TypeVar("T")
Play = Generator[Decision, Sequence[int] | None, T]
"""Rules that may stop to ask. They get the chosen indexes, or None to ask again after a correction."""
