"""The OpenAPI document, drawn from the routes and their pydantic schemas."""

import inspect
import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from server.api.access import ID
from server.api.problems import PROBLEM
from server.api.route import Json, Route
from server.api.schemas.server_replies import Problem
from server.api.streaming import STREAM
from server.api.wire import JSON, LARGEST_BODY, LONGEST_KEY, MSGPACK

EXAMPLES = Path(__file__).with_name("examples.json")
"""Recorded from a real server by tests/server/api/examples.py, with the manual's error codes."""

_TOKENS = """Send a token as `Authorization: Bearer TOKEN`. There are these:

- The admin's: `judgecall serve` makes it as it first starts, and keeps it in the file `data/admin-token`, \
unless `JUDGECALL_ADMIN_TOKEN` sets it. It is also all that follows `#admin=` in the organiser's link.
- A seat's and a spectator's: the admin gets them from `POST /v1/matches` or `POST /v1/rounds`.
- A judge's: the admin gets it from `POST /v1/officials`. It is good for every match.
- A tournament's sign-up token: the admin gets it from `POST /v1/tournaments`.
- A player's: from signing up. With it, `GET /v1/tournaments/{id}` gives the seat's token for each round.

In a link to one of the pages, the token is what follows `token=`."""
_SCHEMAS = "#/components/schemas/"
_ERRORS = {
    400: "The request is malformed.",
    401: "No token, or not one of this server.",
    403: "The token is for another match, tournament, player or role.",
    404: "There is no such match, judge, round, tournament or player, or no such event, fact or card.",
    409: "The match or the tournament has moved on, or is not there yet.",
    413: f"The body is over {LARGEST_BODY:,} bytes.",
    414: "The URL is too long.",
    422: "The rules do not allow it, or the Idempotency-Key was used for another request.",
    429: "The token is over its rate limit, or has too many streams. Try again after Retry-After seconds.",
    503: "Try again after Retry-After seconds.",
}


def document(routes: Sequence[Route]) -> Json:
    bodies = [route.takes for route in routes if route.method == "POST"]
    models = dict.fromkeys(model for model in (*bodies, *(route.gives for route in routes), Problem) if model)
    _, schemas = models_json_schema([(s, "validation") for s in models], ref_template=_SCHEMAS + "{model}")
    for schema in schemas["$defs"].values():
        for field in schema.get("properties", {}).values():
            _word_default(field)
    paths: dict[str, Json] = {}
    examples = json.loads(EXAMPLES.read_bytes())
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = operation = _operation(route)
        if example := examples["routes"].get(route.label):
            _illustrate(operation, route, example)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Judgecall",
            "version": version("judgecall"),
            "description": "Hosts card-game matches whose every outcome can be proved afterwards.",
        },
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": _TOKENS}},
        },
        "x-error-codes": examples["errors"],
    }


def _illustrate(operation: Json, route: Route, example: Json) -> None:
    for parameter in operation["parameters"]:
        if (value := example["parameters"].get(parameter["name"])) is not None:
            parameter["example"] = int(value) if parameter["schema"].get("type") == "integer" else value
    if "requestBody" in operation:
        operation["requestBody"]["content"][JSON]["example"] = example["body"] or {}
    next(iter(operation["responses"][str(route.status)]["content"].values()))["example"] = example["reply"]


def _word_default(field: Json) -> None:
    """openapi-typescript makes a field with a `default` a required one, so it is given in words."""
    if (default := field.pop("default", None)) is not None:
        field["description"] = f"{field.get('description', '')} Default: `{json.dumps(default)}`.".lstrip()


def _operation(route: Route) -> Json:
    summary, _, more = (inspect.getdoc(route.handler) or "").partition("\n\n")
    operation: Json = {
        "operationId": route.handler.__name__,
        "summary": summary,
        "description": f"For {route.audience.words}. {more}".strip(),
        "parameters": _parameters(route),
        "responses": _responses(route),
    }
    if route.audience.roles:
        operation["security"] = [{"token": []}]
    if route.takes and route.method == "POST":
        required = any(field.is_required() for field in route.takes.model_fields.values())
        operation["requestBody"] = {"required": required, "content": _content(route.takes, JSON, MSGPACK)}
    return operation


def _parameters(route: Route) -> list[Json]:
    found = []
    if "{id}" in route.path:
        found.append(
            _parameter(
                "id",
                "path",
                "The match, judge or tournament.",
                required=True,
                type="string",
                pattern=f"^{ID}$",
            )
        )
    if "{player}" in route.path:
        found.append(
            _parameter(
                "player", "path", "The player's id.", required=True, type="string", pattern="^[0-9a-f]+$"
            )
        )
    if route.method == "POST":
        about = "New for each request, and the same for its retries, which then get the first receipt."
        limits = {"minLength": 1, "maxLength": LONGEST_KEY}
        found.append(_parameter("Idempotency-Key", "header", about, type="string", **limits))
    elif route.takes:
        query = route.takes.model_json_schema()
        for name, schema in query["properties"].items():
            about, required = schema.pop("description"), name in query.get("required", ())
            # A query has no null: an optional parameter is simply left out.
            found.append(_parameter(name, "query", about, required, **schema.get("anyOf", [schema])[0]))
    if STREAM in route.media:
        about = "For a stream: the last id that you got."
        found.append(_parameter("Last-Event-ID", "header", about, type="string", pattern="^[0-9]{1,15}$"))
    return found


def _parameter(name: str, place: str, about: str, required: Any = False, **schema: Any) -> Json:
    return {"name": name, "in": place, "description": about, "required": required, "schema": schema}


def errors_of(route: Route) -> list[int]:
    errors = set(route.errors)
    errors.update((401, 403, 429, 503) if route.audience.roles else ())
    errors.update((404,) if "{id}" in route.path else ())
    errors.update((400,) if route.takes else ())
    errors.update((414,) if route.takes and route.method == "GET" else ())
    errors.update((413, 422) if route.method == "POST" else ())
    return sorted(errors)


def _responses(route: Route) -> Json:
    content = _content(route.gives, JSON, MSGPACK) if route.gives else {}
    content.update({media: {"schema": {"description": about}} for media, about in route.media.items()})
    previews = route.takes is not None and "preview" in route.takes.model_fields
    if STREAM in content and route.gives:
        # A reply that is a page names the model of its items, which a stream sends one by one.
        content[STREAM]["schema"]["$ref"] = _SCHEMAS + getattr(route.gives, "streamed", route.gives).__name__
    return {
        **({"200": {"description": "A preview.", "content": content}} if previews else {}),
        str(route.status): {"description": "Done.", "content": content},
        **{
            str(n): {"description": _ERRORS[n], "content": _content(Problem, PROBLEM)}
            for n in errors_of(route)
        },
    }


def _content(model: type[BaseModel], *media_types: str) -> Json:
    return {media: {"schema": {"$ref": _SCHEMAS + model.__name__}} for media in media_types}
