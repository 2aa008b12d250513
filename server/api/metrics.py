"""The server's figures, in memory that its workers share, and their text for Prometheus."""

import mmap
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping
from itertools import accumulate

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from server.offload.turnstile import paced
from server.service.limits import CODES
from server.service.service import Service

OTHER = "other"
"""The label of a route or a status that has none of its own."""
_ACTIONS = "POST /v1/matches/{id}/actions"
_STATUSES = (
    *map(str, (200, 201, 204, 400, 401, 403, 404, 405, 409, 413, 414, 422, 429, 431, 500, 501, 503)),
    OTHER,
)
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0)

# A worker's row is its gauges, its refusals, and then for each route the statuses, the buckets and their sum.
_UP, _READY, _STREAMS, _CACHED, _REFUSALS = range(5)
_ROUTES = _REFUSALS + len(CODES)
_BUCKETS = len(_STATUSES)
_SUM = _BUCKETS + len(_SECONDS) + 1
_STATUS_AT = {status: n for n, status in enumerate(_STATUSES)}


class Metrics(Collector):
    """Made before the workers are forked. Each writes only its own row, so there is no lock.

    A worker that replaces another counts on in the same row, so no counter falls when one is killed.
    The library's own mode for many processes needs a folder, which gains files with every new worker.
    """

    def __init__(self, routes: Mapping[str, Collection[int]], workers: int = 1) -> None:
        """`routes` has the statuses that each can give."""
        self._expected = {route: set(map(str, statuses)) for route, statuses in routes.items()}
        self._route_at = {route: _ROUTES + n * (_SUM + 1) for n, route in enumerate((*routes, OTHER))}
        width = _ROUTES + len(self._route_at) * (_SUM + 1)
        cells = memoryview(mmap.mmap(-1, 8 * width * workers)).cast("d")
        self._rows = [cells[n * width : (n + 1) * width] for n in range(workers)]
        self._own = self._rows[0]

    def occupy(self, row: int) -> None:
        self._own = self._rows[row]

    def vacate(self, row: int) -> None:
        """A dead worker has no streams and no cache."""
        for gauge in range(_REFUSALS):
            self._rows[row][gauge] = 0

    def answered(self, route: str, status: str, seconds: float) -> None:
        own, at = self._own, self._route_at[route]
        own[at + _STATUS_AT.get(status, _BUCKETS - 1)] += 1
        own[at + _BUCKETS + bisect_left(_SECONDS, seconds)] += 1
        own[at + _SUM] += seconds

    def refused(self, code: str) -> None:
        self._own[_REFUSALS + CODES.index(code)] += 1

    def gauge(self, service: Service) -> None:
        own = self._own
        own[_READY], own[_STREAMS] = service.readiness.store_ready, service.streams.open
        own[_UP], own[_CACHED] = 1, len(service.matches)

    def collect(self) -> Iterator[Metric]:
        total = [sum(column) for column in zip(*self._rows, strict=True)]
        yield from self._requests(total)
        actions = total[self._route_at[_ACTIONS] + _STATUS_AT["200"]]
        yield CounterMetricFamily("judgecall_actions", "Actions acknowledged, retries included.", actions)
        refusals = CounterMetricFamily("judgecall_refusals", "Requests refused by a limit.", labels=["code"])
        for n, code in enumerate(CODES):
            refusals.add_metric([code], total[_REFUSALS + n])
        yield refusals
        yield GaugeMetricFamily("judgecall_open_streams", "Live streams that are open.", total[_STREAMS])
        yield GaugeMetricFamily("judgecall_cached_matches", "Matches in the workers' caches.", total[_CACHED])
        yield GaugeMetricFamily("judgecall_workers", "Workers that are running.", total[_UP])
        ready = total[_READY] == total[_UP]
        yield GaugeMetricFamily("judgecall_store_ready", "1 if Redis takes every worker's heartbeat.", ready)

    def _requests(self, total: list[float]) -> Iterator[Metric]:
        counts = CounterMetricFamily("judgecall_requests", "Requests answered.", labels=["route", "status"])
        times = HistogramMetricFamily(
            "judgecall_request_duration_seconds", "Time until the reply is ready to send.", labels=["route"]
        )
        # A series is there from the start: if it first appeared at 1, `increase()` would miss that request.
        bounds = (*map(str, _SECONDS), "+Inf")
        for route, at in paced(self._route_at.items()):
            for status, count in zip(_STATUSES, total[at : at + _BUCKETS], strict=True):
                if count or status in self._expected.get(route, _STATUSES):
                    counts.add_metric([route, status], count)
            buckets = accumulate(total[at + _BUCKETS : at + _SUM])
            times.add_metric([route], list(zip(bounds, buckets, strict=True)), total[at + _SUM])
        for family in (counts, times):
            # Writing out a thousand series takes milliseconds, and no move should wait for that.
            family.samples = paced(family.samples)  # type: ignore[assignment]
            yield family
