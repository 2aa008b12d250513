"""Bounds the processor time of an audit, since a file brings its own cards, and they are programs."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from replay.matchfile import UnreadableError

EVENT_SECONDS = 5
FILE_SECONDS = 120
_LOOK_EVERY = 0.1
_READ_EVERY = 0.01
"""Reading the CPU clock is a system call, so it is read only this often, and not for every event."""


class _SpentError(BaseException):
    """It is not an `Exception`, because the referee would take one for a crash of the rules."""


class CpuBudget:
    def __init__(self) -> None:
        self._began = self._event_began = time.thread_time()
        self._read_at = time.monotonic()
        self._event: int | None = None

    def charge_to(self, event: int | None) -> None:
        """Counts the time from now on against that event's limit, or with None only against the file's."""
        if time.monotonic() - self._read_at > _READ_EVERY:
            self.check()
            self._event_began, self._read_at = time.thread_time(), time.monotonic()
        self._event = event

    def check(self, *_: object) -> None:
        now = time.thread_time()
        if self._event is not None and now - self._event_began > EVENT_SECONDS:
            raise _SpentError(f"{EVENT_SECONDS} seconds of processor time to execute event {self._event}")
        if now - self._began > FILE_SECONDS:
            raise _SpentError(f"{FILE_SECONDS} seconds of processor time to check")


@contextmanager
def cpu_budget() -> Iterator[CpuBudget]:
    """Only a signal can stop a loop within an event. Without one, the budget is checked between events."""
    budget = CpuBudget()
    interrupts = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    if interrupts:
        before = signal.signal(signal.SIGVTALRM, budget.check)
        signal.setitimer(signal.ITIMER_VIRTUAL, _LOOK_EVERY, _LOOK_EVERY)
    try:
        yield budget
    except _SpentError as spent:
        raise UnreadableError(f"takes more than the limit of {spent}.") from None
    finally:
        if interrupts:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, before)
