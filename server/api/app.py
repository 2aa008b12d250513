"""The Flask application: every route, and what all replies share."""

from functools import cache, partial

from flask import Flask, Response, request

from server.api import (
    about,
    cors,
    explaining,
    floor,
    judging,
    monitoring,
    openapi,
    organising,
    pages_replay,
    playing,
    practice,
    watching,
)
from server.api.access import ANYONE
from server.api.pages import add_pages
from server.api.problems import ProblemReplies
from server.api.route import Call, Json, Route, Routes
from server.api.wire import JSON
from server.metrics import Metrics
from server.service import Service

ROUTES = Routes([*about.route, *organising.route, *playing.route, *watching.route, *explaining.route])
ROUTES.extend([*judging.route, *floor.route, *practice.route, *pages_replay.route, *monitoring.route])


@ROUTES("GET /v1/openapi.json", ANYONE, None, media={JSON: "An OpenAPI 3.1 document."})
def describe(call: Call) -> Json:
    """This document."""
    return _document()


@cache
def _document() -> Json:
    return openapi.document(ROUTES)


def new_metrics(workers: int = 1) -> Metrics:
    return Metrics([route.line for route in ROUTES], workers)


def create_app(service: Service, metrics: Metrics | None = None) -> Flask:
    app = Flask("judgecall", static_folder=None)
    app.url_map.merge_slashes = False
    metrics = app.extensions["metrics"] = metrics or new_metrics()
    app.wsgi_app = monitoring.counted(app.wsgi_app, metrics)  # type: ignore[method-assign,assignment]

    def answer(route: Route, id: str | None = None) -> Response:
        request.environ[monitoring.ROUTE] = route.line
        return route.answer(service, request, id)

    for route in ROUTES:
        rule = route.path.replace("{id}", "<id>")
        app.add_url_rule(rule, route.handler.__name__, partial(answer, route), methods=[route.method])
    add_pages(app)
    app.register_error_handler(Exception, ProblemReplies(metrics))

    @app.after_request
    def finish(response: Response) -> Response:
        # A reply may hold a token or a hand of cards, and always holds users' text.
        response.headers.add("Cache-Control", "no-store")
        response.headers.add("X-Content-Type-Options", "nosniff")
        if service.setup.origins:
            cors.allow(service.setup.origins, request, response)
        return response

    return app
