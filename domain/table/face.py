"""What is printed on a card, with the effects that its text compiled to."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Node = tuple[Any, ...]
"""A piece of the effect language: its word, then its arguments. Plain data, so that a match can pin it."""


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

    @cached_property
    def traits(self) -> frozenset[str]:
        """The words that card text may call this card by: "creature", "water", "sky dragon", "dragon"."""
        found = set(self.type.split())
        for value in self.stats.values():
            for word in value if isinstance(value, tuple) else (value,):
                if isinstance(word, str) and word:
                    found.update((word.lower(), word.lower().rpartition(" ")[2]))
        return frozenset(found)

    def printed(self) -> dict[str, Any]:
        return {"type": self.type, "stats": dict(self.stats), "text": self.text}

    def pinned(self) -> dict[str, Any]:
        return {**self.printed(), "abilities": self.abilities}

    @classmethod
    def read(cls, name: str, data: Mapping[str, Any]) -> "Face":
        """The reverse of `printed` and of `pinned`."""
        return cls(name, data["type"], data["stats"], data["text"], data.get("abilities", ()))


Deck = Mapping[Face, int]
"""How many copies of each card."""
