"""Waits for something to hold, and says what never did."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

PATIENCE = 120
"""Seconds. Long, since it only turns a hang into a failure."""
RESUMES_WITHIN = 60
"""Seconds after a fault. Far over what a quiet machine needs, since a run must hold on a busy one too."""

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


def comes(holds: Callable[[], object], seconds: float) -> bool:
    """Whether it holds in time, where it is no failure if it does not."""
    with suppress(StuckError):
        return bool(until(holds, "", seconds))
    return False
