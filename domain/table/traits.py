"""Traits: what a card or a player can have, such as a keyword, a boost or a triggered ability.

A match pins each trait as a plain tuple: its kind, then its fields. Each type here is that same tuple
with names, so a released type keeps its fields and their order. A game declares its own in the same way.
"""

from typing import Any, Literal, NamedTuple

Node = tuple[Any, ...]
"""A piece of the effect language: its word, then its arguments. Plain data, so that a match can pin it."""
Amount = int | Node
SELF: Node = ("self",)


class EventPattern(NamedTuple):
    """The trigger event that an ability waits for. A party that is None can be anyone."""

    kind: Literal["on"]
    event: str
    subject: Node | None
    other: Node | None
    condition: Node | None


class Keyword(NamedTuple):
    kind: Literal["keyword"]
    name: str
    amount: Amount | None


class Boost(NamedTuple):
    kind: Literal["boost"]
    stat: str
    amount: Amount


class Loses(NamedTuple):
    kind: Literal["loses"]
    keyword: str


class Armour(NamedTuple):
    kind: Literal["armour"]
    amount: int


class Restriction(NamedTuple):
    """A "can't", such as "cant_attack". It holds against what its words describe, or against everything."""

    kind: str
    against: Node | None = None


class When(NamedTuple):
    """A triggered ability."""

    kind: Literal["when"]
    patterns: tuple[EventPattern, ...]
    action: Node


class Instead(NamedTuple):
    """A replacement effect."""

    kind: Literal["instead"]
    pattern: EventPattern
    action: Node


class Static(NamedTuple):
    """While the condition holds, the cards or players that `who` describes have the traits."""

    kind: Literal["static"]
    condition: Node | None
    who: Node
    traits: tuple["Trait", ...]


class Activated(NamedTuple):
    """An ability that a player may use once a turn."""

    kind: Literal["activated"]
    prices: tuple[Node, ...]
    action: Node


class Repeatable(NamedTuple):
    """An activated ability that says how often a turn it may be used."""

    kind: Literal["activated"]
    prices: tuple[Node, ...]
    action: Node
    times: int


class Spell(NamedTuple):
    kind: Literal["spell"]
    action: Node


class OtherTrait(tuple[Any, ...]):
    """A "can't" or a game's own trait, as it was pinned. `Grant.as_a` names its fields."""

    @property
    def kind(self) -> str:
        return str(self[0])


Trait = (
    Keyword | Boost | Loses | Armour | When | Instead | Static | Activated | Repeatable | Spell | OtherTrait
)
_FLAT = {"keyword": Keyword, "boost": Boost, "loses": Loses, "armour": Armour, "spell": Spell}


def read_trait(node: Node) -> Trait:
    """The same tuple, with names for its fields and for those of the traits and patterns within it."""
    match node:
        case ("when", patterns, action):
            return When("when", tuple(map(EventPattern._make, patterns)), action)
        case ("instead", pattern, action):
            return Instead("instead", EventPattern(*pattern), action)
        case ("static", condition, who, traits):
            return Static("static", condition, who, tuple(map(read_trait, traits)))
        case ("activated", prices, action):
            return Activated("activated", prices, action)
        case ("activated", prices, action, times):
            return Repeatable("activated", prices, action, times)
        case (kind, *_) if kind in _FLAT:
            trait: Trait = _FLAT[kind](*node)
            return trait
    return OtherTrait(node)


class Cards(NamedTuple):
    """A description of cards, such as "up to 2 tapped creatures". It says whom many traits are about."""

    kind: Literal["cards"]
    noun: str
    how_many: tuple[Amount, Amount | None] | None
    """The fewest and the most to choose. None means every card that fits."""
    filters: tuple[Node, ...]


def description(node: Node) -> Cards | None:
    """None for any other words, such as "it" or "your opponent"."""
    return Cards(*node) if node[0] == "cards" else None
