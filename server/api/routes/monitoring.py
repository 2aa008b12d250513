"""What an orchestrator and Prometheus ask."""

from flask import Response, current_app
from prometheus_client import generate_latest

from server.api.access import ANYONE
from server.api.problems import ProblemError
from server.api.route import Call, Json, Routes
from server.api.schemas import replies
from server.runtime.metrics import Metrics

route = Routes()


@route("GET /healthz", ANYONE, replies.Health)
def health(call: Call) -> Json:
    """Whether the server is alive.

    It does not depend on the store, which a restart of the server would not bring back.
    """
    return {"status": "ok"}


@route("GET /readyz", ANYONE, replies.Health, errors=(503,))
def ready(call: Call) -> Json:
    """Whether a move could be taken now: the store took the last heartbeat, and no stop has begun."""
    if call.service.readiness.stopping:
        raise ProblemError(503, "stopping", "The server is stopping.")
    if not call.service.readiness.store_ready:
        raise ProblemError(503, "store_unavailable", "The store is down, full or read-only.")
    return {"status": "ok"}


@route("GET /metrics", ANYONE, None, media={"text/plain": "Prometheus's text format."})
def metrics(call: Call) -> Response:
    """The figures of all of this server's workers. They name no match, player or token."""
    figures: Metrics = current_app.extensions["metrics"]
    figures.gauge(call.service)
    return Response(generate_latest(figures), content_type="text/plain; version=0.0.4; charset=utf-8")
