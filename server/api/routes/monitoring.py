"""What an orchestrator and Prometheus ask."""

from flask import Response, current_app
from prometheus_client import generate_latest

from server.api.access import ANYONE
from server.api.metrics import Metrics
from server.api.problems import ProblemError
from server.api.route import Json, Request, Routes
from server.api.schemas import server_replies

route = Routes()


@route("GET /healthz", ANYONE, server_replies.Health)
def health(request: Request) -> Json:
    """Whether the server is alive.

    It does not depend on the store, which a restart of the server would not bring back.
    """
    return {"status": "ok"}


@route("GET /readyz", ANYONE, server_replies.Health, errors=(503,))
def ready(request: Request) -> Json:
    """Whether a move could be taken now: the store took the last heartbeat, and no stop has begun.

    A 503 names its `cause` and `remedy`. `warnings` lists what is wrong but keeps no move from being taken.
    """
    readiness = request.service.readiness
    if readiness.stopping:
        raise ProblemError(503, "stopping", "The server is stopping.")
    warnings = [each._asdict() for each in readiness.warnings]
    more = {"warnings": warnings} if warnings else {}
    if failure := readiness.failure:
        cause, detail, remedy = failure
        raise ProblemError(503, "store_unavailable", detail, cause=cause, remedy=remedy, **more)
    return {"status": "ok", **more}


@route("GET /metrics", ANYONE, None, media={"text/plain": "Prometheus's text format."})
def metrics(request: Request) -> Response:
    """The figures of all of this server's workers. They name no match, player or token."""
    figures: Metrics = current_app.extensions["metrics"]
    figures.gauge(request.service)
    return Response(generate_latest(figures), content_type="text/plain; version=0.0.4; charset=utf-8")
