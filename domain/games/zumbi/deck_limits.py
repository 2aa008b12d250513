"""What a Zumbi deck may hold: its size, the six categories, and whole lines of evolution."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from domain.engine.deck_limits import wrong_size
from domain.table.face import Deck, Face
from domain.table.names import name_key

SMALLEST_DECK, LARGEST_DECK = 24, 35
CATEGORIES = {
    "Standard": (5, 20),
    "Common": (5, 10),
    "Legendary": (1, 5),
    "Epic": (1, 3),
    "Mythical": (1, 3),
    "Item/Spell": (5, 10),
}


def deck_limits(deck: Deck, options: Mapping[str, Any]) -> list[str]:
    counts: Counter[str] = Counter()
    for face, copies in deck.items():
        counts[category(face)] += copies
    problems = wrong_size(sum(deck.values()), "cards", SMALLEST_DECK, LARGEST_DECK)
    for name, (least, most) in CATEGORIES.items():
        problems += wrong_size(counts[name], f"{name} cards", least, most)
    return problems + _broken_lines(deck)


def category(face: Face) -> str:
    """ZU-2."""
    return str(face.stats.get("rarity")) if face.type == "unit" else "Item/Spell"


def rung(face: Face) -> tuple[str, int]:
    """A card's line of evolution, however it is spelt, and its stage."""
    return name_key(face.stats.get("line", "")), face.stats.get("stage", 1)


def _broken_lines(deck: Deck) -> list[str]:
    held = set(map(rung, deck))
    problems = []
    for face in deck:
        line, stage = rung(face)
        if missing := [f"Stage {lower}" for lower in range(1, stage) if (line, lower) not in held]:
            problems.append(
                f'"{face.name}" is Stage {stage} of the {face.stats["line"]} line,'
                f" but the deck has no {' or '.join(missing)} of it (ZU-3)"
            )
    return problems
