"""What is printed on a card, with the effects that its text compiled to."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from domain.table.traits import Node, Trait, read_trait

__all__ = ["Deck", "Face", "Node"]


@dataclass(frozen=True, eq=False)
class Face:
    name: str
    type: str
    """In lower case: "creature", "evolution creature", "spell"."""
    stats: Mapping[str, Any]
    """Whole numbers, strings and tuples of them, by the names that the game's vocabulary gives."""
    text: tuple[str, ...] = ()
    abilities: tuple[tuple[int, Node], ...] = ()
    """Each with the index of the line of `text` that it came from."""
    tokens: tuple["Face", ...] = ()
    """Those that its text can create."""

    @cached_property
    def typed_abilities(self) -> tuple[tuple[int, Trait], ...]:
        """`abilities`, with names for each trait's fields."""
        return tuple((line, read_trait(node)) for line, node in self.abilities)

    @cached_property
    def descriptors(self) -> frozenset[str]:
        """The words that card text may call this card by: "creature", "water", "sky dragon", "dragon"."""
        found = set(self.type.split())
        for value in self.stats.values():
            for word in value if isinstance(value, tuple) else (value,):
                if isinstance(word, str) and word:
                    found.update((word.lower(), word.lower().rpartition(" ")[2]))
        return frozenset(found)

    traits = property(lambda self: self.descriptors, doc="The first release's name for `descriptors`.")

    def printed(self) -> dict[str, Any]:
        return {"type": self.type, "stats": dict(self.stats), "text": self.text}

    def pinned(self) -> dict[str, Any]:
        tokens = {each.name: each.pinned() if each.abilities else each.printed() for each in self.tokens}
        return {**self.printed(), "abilities": self.abilities, **({"tokens": tokens} if tokens else {})}

    @classmethod
    def read(cls, name: str, data: Mapping[str, Any]) -> "Face":
        """The reverse of `printed` and of `pinned`."""
        tokens = tuple(cls.read(*token) for token in data["tokens"].items()) if "tokens" in data else ()
        return cls(name, data["type"], data["stats"], data["text"], data.get("abilities", ()), tokens)


Deck = Mapping[Face, int]
"""How many copies of each card."""
