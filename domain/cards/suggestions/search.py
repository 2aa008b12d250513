"""Finds the sentences of the grammar that are nearest to some words, the nearest first.

It is a phrase-based decoder, as in machine translation, with the grammar as its language model. Each word is
kept, reworded or dropped, once, in any order, and small words may be put between. Every change has a cost.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from domain.cards.suggestions.automaton import State

REORDERING = 0.7
"""The cost of each place where the words do not follow each other as they did."""
_NEEDLESS = 0.5
"""Added to a phrase that is put in where the sentence could have gone on without it."""
_BEAM = 80
"""How many beginnings are followed for each count of words used. This is what bounds the time."""
_ALIKE = 2
"""How many are followed of those that the grammar cannot tell apart. They may yet differ in meaning."""
_DEAREST = 16.0


class Step(NamedTuple):
    """Writes `text` for the words from `start` up to `end`. It drops them if it has no terminals."""

    start: int
    end: int
    terminals: tuple[str, ...]
    text: str
    cost: float
    change: str = ""
    """"left out", "added" or "replaced", if it may alter the meaning."""


class _Beginning(NamedTuple):
    state: State
    used: int
    """A bit for each word."""
    cursor: int
    steps: tuple[Step, ...]


def nearest(
    start: State, steps: Sequence[Step], insertions: Sequence[Step], length: int
) -> Iterator[tuple[float, tuple[Step, ...]]]:
    """Each sentence's cost and steps. There must be a step that drops each of the `length` words."""
    masks = {step: (1 << step.end) - (1 << step.start) for step in steps}
    # The least that each word will cost is paid at the outset, so that putting off a hard one gains nothing.
    least = [min(s.cost / (s.end - s.start) for s in steps if s.start <= at < s.end) for at in range(length)]
    offers = [(step, mask, step.cost - sum(least[step.start : step.end])) for step, mask in masks.items()]
    order, everything = count(), (1 << length) - 1
    queue: list[tuple[float, int, _Beginning, tuple[Step, ...]]] = [
        (sum(least), 0, _Beginning(start, 0, 0, ()), ())
    ]
    followed, alike = Counter[int](), Counter[object]()
    bridges: dict[State, list[tuple[Step, State]]] = {}
    while queue:
        cost, _, (state, used, cursor, taken), further = heappop(queue)
        for step in further:
            used |= masks.get(step, 0)
            cursor = step.end or cursor
        if cost > _DEAREST:
            return
        if followed[used.bit_count()] >= _BEAM and used != everything:
            continue
        reached = state.after(terminal for step in further for terminal in step.terminals)
        if reached is None or alike[reached, used, cursor] >= _ALIKE + 4 * (used == everything):
            continue
        alike[reached, used, cursor] += 1
        here = _Beginning(reached, used, cursor, taken + further)
        if used == everything and reached.whole:
            yield cost, here.steps
            continue
        followed[used.bit_count()] += 1
        if followed[used.bit_count()] > _BEAM:
            continue
        if reached not in bridges:
            ways = ((each, reached.after(each.terminals)) for each in insertions)
            bridges[reached] = [(each, beyond) for each, beyond in ways if beyond]
        for price, more in _ways_on(here, offers, bridges[reached], length):
            heappush(queue, (round(cost + price, 3), -next(order), here, more))


def _ways_on(
    here: _Beginning,
    offers: Sequence[tuple[Step, int, float]],
    bridges: Sequence[tuple[Step, State]],
    length: int,
) -> Iterator[tuple[float, tuple[Step, ...]]]:
    unused = [at for at in range(length) if not here.used >> at & 1]
    if not unused:
        yield from ((inserted.cost, (inserted,)) for inserted, beyond in bridges if beyond.whole)
        return
    following = next((at for at in unused if at >= here.cursor), unused[0])
    for step, mask, price in offers:
        if mask & here.used:
            continue
        if not step.terminals:
            if step.start == following:
                yield price, (step,)
            continue
        in_order = step.start == following >= here.cursor
        price += 0 if in_order else REORDERING
        if direct := here.state.takes(step.terminals[0]):
            yield price, (step,)
        if in_order or not direct:
            for inserted, beyond in bridges:
                if beyond.takes(step.terminals[0]):
                    yield price + inserted.cost + _NEEDLESS * (direct or not in_order), (inserted, step)
