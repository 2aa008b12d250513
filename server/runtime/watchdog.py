"""Looks for the failures that fail no request: lost data, and refusals that were passed over."""

import time
from math import inf

from server.diagnostics.logs import log
from server.redis.diagnosis import DiagnosedError, check_channels
from server.service.service import Service

_CHANNELS = 10
"""Seconds between tries of the channels."""
_SEARCH = 300
"""Seconds between searches for lost events, when nothing has given a reason for one."""


class Watchdog:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._tried_at = self._searched_at = -inf
        self._searched_in: object = None
        if data := service.config.data:
            try:
                service.store.heads.keep_in(data / "heads")
            except OSError as error:
                log.warning("events lost while the server is down will go unnoticed: %s", error)

    def look(self) -> None:
        """Call it every second."""
        service, readiness = self._service, self._service.readiness
        if refusal := service.store.refusal:
            service.store.refusal = None
            readiness.report(refusal)
        try:
            service.keep_store_id()
        except DiagnosedError as error:
            readiness.bar(error.failure)
        else:
            readiness.bar(None)
        self._search()
        losses = service.losses.failures()
        readiness.withdraw(*{"store_emptied", "events_lost"}.difference(each.cause for each in losses))
        for failure in losses:
            readiness.warn(failure, inf)
        if time.monotonic() > self._tried_at + _CHANNELS:
            if refused := check_channels(service.store.topology):
                readiness.warn(refused)
            else:
                readiness.withdraw("no_channels")
            self._tried_at = time.monotonic()

    def _search(self) -> None:
        store, losses = self._service.store, self._service.losses
        overwritten = store.heads.overwritten[:]
        losses.search(overwritten)
        del store.heads.overwritten[: len(overwritten)]
        # A restart or a failover of Redis breaks a connection. A flush does not, but some worker notes it.
        circumstances = store.breaks, losses.known()
        if circumstances != self._searched_in or time.monotonic() > self._searched_at + _SEARCH:
            losses.search(store.heads.all())
            self._searched_in, self._searched_at = circumstances, time.monotonic()
