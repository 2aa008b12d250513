"""Whether a worker could take a move now, going by its heartbeat. To ask costs Redis nothing."""

import time

from server.redis.clock import SILENCE, StoreClock


class Readiness:
    def __init__(self, clock: StoreClock) -> None:
        self.stopping = False
        self._clock = clock
        self._good_until = 0.0

    def beat(self) -> None:
        try:
            self._clock.beat()
        except Exception:
            self._good_until = 0.0
            raise
        # It runs out, because the heartbeat to a frozen Redis neither fails nor returns for a while.
        self._good_until = time.monotonic() + SILENCE / 1000

    @property
    def store_ready(self) -> bool:
        return time.monotonic() < self._good_until
