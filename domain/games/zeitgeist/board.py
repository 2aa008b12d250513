"""The board's geometry: its slots, its zones, steps and ranges (ZG-1, ZG-3, ZG-4)."""

from collections.abc import Container

COLUMNS = "abcdefghi"
ROWS = tuple(tuple(f"{column}{row}" for column in COLUMNS) for row in range(7, 0, -1))
"""From top to bottom, as p1 sees them."""
SLOTS = tuple(sorted(slot for row in ROWS for slot in row))

PARAMOUNT = {"p1": "e1", "p2": "e7"}
SUMMONING = {"p1": ("d1", "e2", "f1"), "p2": ("d7", "e6", "f7")}
ZEAL = {seat: tuple(f"{column}{slot[1]}" for column in "abcghi") for seat, slot in PARAMOUNT.items()}

SHORT, LONG = 1, 2


def distance(first: str, second: str) -> int:
    """In orthogonal steps, on an empty board."""
    return abs(ord(first[0]) - ord(second[0])) + abs(ord(first[1]) - ord(second[1]))


def _in_line(slot: str, steps: int) -> tuple[str, ...]:
    return tuple(s for s in SLOTS if distance(slot, s) == steps and (s[0] == slot[0] or s[1] == slot[1]))


IN_RANGE = {reach: {slot: _in_line(slot, reach) for slot in SLOTS} for reach in (SHORT, LONG)}
ADJACENT = IN_RANGE[SHORT]
REACHES = {slot: {other: reach for reach in IN_RANGE for other in IN_RANGE[reach][slot]} for slot in SLOTS}
"""From each slot, the range at which each other can be attacked."""


def reachable(start: str, steps: int, taken: Container[str]) -> list[str]:
    found, edge = {start}, [start]
    while edge and steps > 0:
        edge = sorted({s for slot in edge for s in ADJACENT[slot] if s not in taken and s not in found})
        found.update(edge)
        steps -= 1
    return sorted(found - {start})


def nearest_empty(start: str, taken: Container[str]) -> list[str]:
    empty = [slot for slot in SLOTS if slot not in taken]
    least = min((distance(start, slot) for slot in empty), default=0)
    return [slot for slot in empty if distance(start, slot) == least]
