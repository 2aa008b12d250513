"""Keeps Ctrl-C from the embedded Redis, which must outlast the requests that are still being answered."""

import signal

from server.store.embedded import EmbeddedRedis


class ShelteredRedis(EmbeddedRedis):
    def _spawned(self) -> bool:
        # A terminal signals the whole process group. Redis would undo an ignored signal, not a blocked one.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super()._spawned()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
