"""The board's geometry: its slots, its zones, steps and ranges (ZG-1, ZG-3, ZG-4)."""

from collections.abc import Container, Mapping

COLUMNS = "abcdefghi"
ROWS = tuple(tuple(f"{column}{row}" for column in COLUMNS) for row in range(7, 0, -1))
"""From top to bottom, as p1 sees them."""
SLOTS = tuple(sorted(slot for row in ROWS for slot in row))

PARAMOUNT = {"p1": "e1", "p2": "e7"}
SUMMONING = {"p1": ("d1", "e2", "f1"), "p2": ("d7", "e6", "f7")}
ZEAL = {seat: tuple(f"{column}{slot[1]}" for column in "abcghi") for seat, slot in PARAMOUNT.items()}

SHORT, LONG = 1, 2
OPENING_LIFE = 10
"""That of the player in each Paramount."""
FACE_DOWN = "face down"
"""The mark of a Zeal that lies so."""


def distance(first: str, second: str) -> int:
    """In orthogonal steps, on an empty board."""
    return abs(ord(first[0]) - ord(second[0])) + abs(ord(first[1]) - ord(second[1]))


def _in_line(slot: str, steps: int) -> tuple[str, ...]:
    return tuple(s for s in SLOTS if distance(slot, s) == steps and (s[0] == slot[0] or s[1] == slot[1]))


IN_RANGE = {reach: {slot: _in_line(slot, reach) for slot in SLOTS} for reach in (SHORT, LONG)}
ADJACENT = IN_RANGE[SHORT]
REACHES = {slot: {other: reach for reach in IN_RANGE for other in IN_RANGE[reach][slot]} for slot in SLOTS}
"""From each slot, the range at which each other can be attacked."""


AREAS: Mapping[str, Mapping[str, tuple[str, ...]]] = {
    "Summoning Zone": SUMMONING,
    "half": {"p1": tuple(s for s in SLOTS if s[1] < "4"), "p2": tuple(s for s in SLOTS if s[1] > "4")},
    "slots next to the Paramount": {seat: ADJACENT[slot] for seat, slot in PARAMOUNT.items()},
}
"""The parts of the board that text can name, for each seat."""
AROUND = {
    slot: tuple(s for s in SLOTS if max(abs(ord(a) - ord(b)) for a, b in zip(s, slot, strict=True)) == 1)
    for slot in SLOTS
}
"""The adjacent slots, and the diagonal ones."""


def beyond(slot: str, origin: str, *, away: bool) -> str | None:
    """The next slot away from the origin or towards it, along the axis on which they differ most."""
    across, along = (ord(a) - ord(b) for a, b in zip(slot, origin, strict=True))
    steps = [s for s in ADJACENT[slot] if (s[1] == slot[1]) == (abs(across) > abs(along))]
    return next((s for s in steps if (distance(s, origin) > distance(slot, origin)) == away), None)


def reachable(
    start: str, steps: int, taken: Container[str], next_to: Mapping[str, tuple[str, ...]] = ADJACENT
) -> list[str]:
    found, edge = {start}, [start]
    while edge and steps > 0:
        edge = sorted({s for slot in edge for s in next_to[slot] if s not in taken and s not in found})
        found.update(edge)
        steps -= 1
    return sorted(found - {start})


def straight(start: str, steps: int, taken: Container[str], way: str, seat: str) -> list[str]:
    """The slots reached with no turning. `way` is "straight", or "forward" or "backward" for that seat."""
    found = []
    for first in ADJACENT[start]:
        onward = first[0] == start[0] and (first > start) == (seat == "p1")
        if way == "straight" or (first[0] == start[0] and onward == (way == "forward")):
            slot: str | None = first
            while slot and slot not in taken and distance(start, slot) <= steps:
                found.append(slot)
                slot = beyond(slot, start, away=True)
    return found


def nearest_empty(start: str, taken: Container[str]) -> list[str]:
    empty = [slot for slot in SLOTS if slot not in taken]
    least = min((distance(start, slot) for slot in empty), default=0)
    return [slot for slot in empty if distance(start, slot) == least]
