"""What on the table a static ability goes by, so that it is read again only when some of that changes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from domain.table.face import Node
from domain.table.seats import SEATS

if TYPE_CHECKING:
    from domain.engine.game import Game

Grounds = frozenset[str]
"""Zones ("p1.mana"), counters ("p1.time") and marks ("tapped"), as facts name them."""
STATS = "the stats of a card"
"""Among the grounds of an ability that reads one."""

# Those that read only what their own arguments name, what is printed, and what cards have.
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
    """Those that `working`, `at_work`, `having` and `is_a` go by."""
    sums: tuple[str, ...] = ()
    """The other marks that `bonuses`, `stat` and `health` go by."""
    words: tuple[str, ...] = ()
    """Words of the game's language that read nothing but `zones`, `marks` and what `_PLAIN` ones do."""
    sum_words: tuple[str, ...] = ()
    """Those that read `sums` as well."""

    @property
    def grounds(self) -> Grounds:
        """What every ability goes by, whatever its words."""
        return frozenset((*_of_each_seat(*self.zones), *self.marks))


def grounds_of(statics: Iterable[Node], game: "type[Game]") -> Grounds | None:
    """What else these abilities go by. None if a word in them might read anything."""
    if (footing := game.FOOTING) is None:
        return None
    found: set[str] = set()
    for _, condition, who, traits in statics:
        amounts = tuple(trait[2] for trait in traits if trait[0] in ("boost", "keyword"))
        for node in _words((condition, who, amounts)):
            if node[0] in ("stat", "stat_of", *footing.sum_words):
                found.update((STATS, *footing.sums))
            elif node[0] in _PLAIN:
                found.update(_named_by(node, game.NOUN_ZONES, game.BENEATH))
            elif node[0] not in footing.words:
                return None
    return frozenset(found)


def _named_by(node: Node, noun_zones: Mapping[str, str], beneath: str | None) -> Iterable[str]:
    match node:
        case ("cards", noun, _, filters):
            # With no owner named, the active player's cards are found first.
            owned = any(test[0] == "whose" or (test[0] == "in" and test[2]) for test in filters)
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


def _words(node: Node) -> Iterator[Node]:
    if node and isinstance(node[0], str):
        yield node
    for part in node:
        if isinstance(part, tuple):
            yield from _words(part)


def _of_each_seat(*names: str) -> list[str]:
    return [f"{seat}.{name}" for seat in SEATS for name in names]
