"""Moves go before reads: work that can wait gets only a slice of each pass of the event loop."""

from collections import deque
from collections.abc import Iterable, Iterator
from time import perf_counter
from typing import Any, TypeVar

import gevent
from gevent.hub import Waiter

Item = TypeVar("Item")

_SLICE = 0.0003
"""Seconds. A move takes about four passes of the loop, and can wait this long in each."""
_SHARE = 0.25
"""On a busy worker a slice is this part of what the rest of the pass took, so that readers never starve."""


class _Turnstile:
    def __init__(self) -> None:
        self._first: deque[Waiter] = deque()
        self._waiting: deque[Waiter] = deque()
        self._until = 0.0
        self._served_at = 0.0
        self._next_pass: Any = None

    def give_way(self, *, first: bool = False) -> None:
        """Returns at once while this pass's slice lasts. Otherwise it waits in line for a later one.

        `first` is for one whom a move is waiting for, such as the holder of a match's lock. They have a line
        of their own, since at the head of the other each newcomer would push the earlier ones back.
        """
        now = perf_counter()
        if now < self._until:
            return
        if self._next_pass is None:
            self._until = now + _SLICE
            self._await_next_pass()
            return
        waiter = Waiter()
        (self._first if first else self._waiting).append(waiter)
        waiter.get()

    def line_up(self, sleeper: Waiter) -> None:
        """Wakes a greenlet when its turn comes. To wake a whole crowd at once would itself take too long."""
        self._waiting.append(sleeper)
        if self._next_pass is None:
            self._await_next_pass()

    def _await_next_pass(self) -> None:
        # Unlike `sleep(0)`, a timer fires only after the loop has looked at its sockets.
        self._served_at = perf_counter()
        self._next_pass = gevent.get_hub().loop.timer(0)
        self._next_pass.start(self._serve)

    def _serve(self) -> None:
        self._next_pass.close()
        if not (self._first or self._waiting):
            self._next_pass = None
            return
        now = perf_counter()
        self._until = now + max(_SLICE, (now - self._served_at) * _SHARE)
        try:
            while (line := self._first or self._waiting) and perf_counter() < self._until:
                line.popleft().switch(None)
        finally:
            self._await_next_pass()


_TURNSTILE = _Turnstile()
give_way, line_up = _TURNSTILE.give_way, _TURNSTILE.line_up


def paced(items: Iterable[Item], *, first: bool = False) -> Iterator[Item]:
    """For a long loop: gives way before each item."""
    for item in items:
        give_way(first=first)
        yield item
