"""Times two sides of a ratio in short turns, so that the machine's drift falls on both alike."""

import asyncio
import statistics
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bench.harness.usage import Family
from bench.report import Figures

_TURN = 10
_SETTLE = 0.003
"""Seconds for the server to finish what follows a reply. The kernel adds up its time once it sleeps."""


class Side(NamedTuple):
    family: Family
    step: Callable[[], Awaitable[float]]
    """Sends one request, and gives the seconds that its reply took."""


async def in_turns(name: str, sides: Sequence[Side], times: int) -> list[Figures]:
    """For each side, the median time of a reply, and the mean CPU time of the server with its Redis."""
    clocks = [side.family.cpu_clock() for side in sides]
    waits: list[list[float]] = [[] for _ in sides]
    spent = [0.0 for _ in sides]
    order = list(range(len(sides)))
    for done in range(0, times, _TURN):
        for index in order:
            before = clocks[index]()
            waits[index] += [await sides[index].step() for _ in range(min(_TURN, times - done))]
            await asyncio.sleep(_SETTLE)
            spent[index] += clocks[index]() - before
        order.reverse()
    return [
        {f"{name}_ms": statistics.median(waited) * 1000, f"{name}_cpu_ms": cpu * 1000 / times}
        for waited, cpu in zip(waits, spent, strict=True)
    ]
