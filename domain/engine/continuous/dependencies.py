"""What a static ability depends on, so that it is read again only when some of that changes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from domain.table.face import Node
from domain.table.seats import SEATS
from domain.table.traits import Boost, Keyword, Static

DependencySet = frozenset[str]
"""Zones ("p1.mana"), counters ("p1.time") and marks ("tapped"), as facts name them."""
STATS = "the stats of a card"
"""Among the dependencies of an ability that reads a stat."""

# The shared words that read only what their arguments name, what is printed, and cards' traits.
_PLAIN = frozenset(
    {
        *("you", "opponent", "each_player", "any_player", "self", "it", "both", "either", "only", "cards"),
        *("is", "not", "any_of", "whose", "in", "among", "under", "other", "marked", "has", "named"),
        *("name_holds", "same_name", "count", "times", "excess", "counter"),
        *("untrue", "and", "or", "compare", "fit", "turn_of"),
    }
)


class Dependencies(NamedTuple):
    """A game's promise about what its own rules read. To name too much costs only time."""

    zones: tuple[str, ...]
    """Where a card can be in play or working, and any others that `words` read."""
    marks: tuple[str, ...] = ()
    """The marks that `working`, `at_work`, `having` and `is_a` read."""
    sums: tuple[str, ...] = ()
    """The other marks that `bonuses`, `stat` and `health` read."""
    words: tuple[str, ...] = ()
    """Words of the game's language that read nothing but `zones`, `marks` and what `_PLAIN` ones do."""
    sum_words: tuple[str, ...] = ()
    """Words that read `sums` as well."""

    @property
    def always(self) -> DependencySet:
        """What every ability depends on, whatever its words."""
        return frozenset((*_of_each_seat(*self.zones), *self.marks))

    def of(
        self, statics: Iterable[Static], noun_zones: Mapping[str, str], beneath: str | None
    ) -> DependencySet | None:
        """What else these abilities depend on. None if a word in them might read anything."""
        found: set[str] = set()
        for static in statics:
            amounts = tuple(trait.amount for trait in static.traits if isinstance(trait, (Boost, Keyword)))
            for node in _words((static.condition, static.who, amounts)):
                word = node[0]
                if word in ("stat", "stat_of", *self.sum_words):
                    found.update((STATS, *self.sums))
                elif word in _PLAIN:
                    found.update(_named_by(node, noun_zones, beneath))
                elif word not in self.words:
                    return None
        return frozenset(found)


def _named_by(node: Node, noun_zones: Mapping[str, str], beneath: str | None) -> Iterable[str]:
    match node:
        case ("cards", noun, _, filters):
            # With no owner named, the active player's cards are found first.
            owned = any(map(_names_owner, filters))
            zones = _of_each_seat(noun_zones[noun]) if noun in noun_zones else []
            return zones if owned else [*zones, "active"]
        case ("each_player" | "any_player" | "turn_of", *_):
            return ("active",)
        case ("in", name, *_) | ("counter", _, name):
            return _of_each_seat(name)
        case ("under", *_) if beneath is not None:
            return ("under", *_of_each_seat(beneath))
        case ("under", *_):
            return ("under",)
        case ("marked", mark):
            return (mark,)
    return ()


def _names_owner(test: Node) -> bool:
    match test:
        case ("whose", owner) | ("in", _, owner):
            return owner is not None
    return False


def _words(node: Node) -> Iterator[Node]:
    if node and isinstance(node[0], str):
        yield node
    for part in node:
        if isinstance(part, tuple):
            yield from _words(part)


def _of_each_seat(*names: str) -> list[str]:
    return [f"{seat}.{name}" for seat in SEATS for name in names]
