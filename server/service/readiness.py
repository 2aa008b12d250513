"""Whether a worker could take a move now, and what else is wrong. To ask costs Redis nothing."""

import time
from collections.abc import Callable

from redis import RedisError

from server.diagnostics.failures import Failure
from server.diagnostics.logs import log
from server.redis.clock import SILENCE, StoreClock
from server.redis.diagnosis import SILENT

_LASTS = 30
"""Seconds for which a warning stands unless it is given again."""
_STARTING = Failure("starting", "This worker has yet to hear from Redis.", "Ask again in a moment.")


class Readiness:
    def __init__(self, clock: StoreClock, diagnose: Callable[[RedisError], Failure]) -> None:
        self.stopping = False
        self._clock, self._diagnose = clock, diagnose
        self._good_until = 0.0
        self._failure: Failure | None = None
        self._barred: Failure | None = None
        self._warnings: dict[str, tuple[Failure, float]] = {}

    def beat(self) -> None:
        try:
            self._clock.beat()
        except RedisError as error:
            failure, self._good_until = self._diagnose(error), 0.0
            if self._failure is None or failure.cause != self._failure.cause:
                log.error("%s", failure)
            self._failure = failure
            raise
        if self._failure:
            log.info("the store takes moves again")
        # It runs out, because the heartbeat to a frozen Redis neither fails nor returns for a while.
        self._failure, self._good_until = None, time.monotonic() + SILENCE / 1000

    @property
    def failure(self) -> Failure | None:
        """Why no move could be taken."""
        if time.monotonic() < self._good_until:
            return self._barred
        return self._failure or (SILENT if self._good_until else _STARTING)

    @property
    def store_ready(self) -> bool:
        return self.failure is None

    def bar(self, failure: Failure | None) -> None:
        """For a failure that the heartbeat does not meet. None lifts it."""
        if failure and failure != self._barred:
            log.error("%s", failure)
        self._barred = failure

    def warn(self, failure: Failure, seconds: float = _LASTS) -> None:
        """Of something that moves can do without. The same words are logged once while they stand."""
        if failure not in self.warnings:
            log.error("%s", failure)
        self._warnings[failure.cause] = failure, time.monotonic() + seconds

    def withdraw(self, *causes: str) -> None:
        for cause in causes:
            self._warnings.pop(cause, None)

    def report(self, error: RedisError) -> None:
        """Of an error that its caller may have passed over. An outage is the heartbeat's to name."""
        if (failure := self._diagnose(error)).cause in ("redis_error", "redis_forbidden"):
            self.warn(failure)

    @property
    def warnings(self) -> list[Failure]:
        now = time.monotonic()
        return [failure for failure, until in self._warnings.values() if now < until]
