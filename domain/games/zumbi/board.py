"""One side of the arena: its slots, and which of them touch."""

from domain.table.table import Card

ROUNDS = 10
FRONTLINE = tuple(f"F{column}" for column in range(1, 8))
BACKLINE = tuple(f"B{column}" for column in range(1, 8))
SLOTS = FRONTLINE + BACKLINE
ZUMBI_ZONE = ("F4", "B4")
ROWS = {"frontline": FRONTLINE, "backline": BACKLINE, "Zumbi Zone": ZUMBI_ZONE}
"""The parts of a side that text can name."""

IN_FRONT_OF = dict(zip(BACKLINE, FRONTLINE, strict=True))
BEHIND = dict(zip(FRONTLINE, BACKLINE, strict=True))
BESIDE = {
    slot: tuple(other for at, other in enumerate(row) if abs(at - column) == 1)
    for row in (FRONTLINE, BACKLINE)
    for column, slot in enumerate(row)
}
NEIGHBOURS = {slot: (*BESIDE[slot], across) for slot, across in (IN_FRONT_OF | BEHIND).items()}


def slot_of(unit: Card) -> str:
    """Empty for a card that stands in no slot."""
    slot: str = unit.marks.get("slot", "")
    return slot


def by_slot(units: list[Card]) -> dict[str, Card]:
    return {unit.marks.get("slot", ""): unit for unit in units}
