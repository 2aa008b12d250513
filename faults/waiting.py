"""Waits for something to hold, and says what never did."""

import time
from collections.abc import Callable
from typing import TypeVar

PATIENCE = 120
"""Seconds. Long, since it only turns a hang into a failure."""

T = TypeVar("T")


class StuckError(Exception):
    pass


def until(holds: Callable[[], T | None], what: str, seconds: float = PATIENCE) -> T:
    """The value, once it is true."""
    deadline = time.monotonic() + seconds
    while not (value := holds()):
        if time.monotonic() > deadline:
            raise StuckError(f"Waited {seconds:g} s in vain for {what}.")
        time.sleep(0.02)
    return value
