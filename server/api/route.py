"""A route, declared once: Flask serves it and the OpenAPI document describes it from the same entry."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, get_type_hints

from flask import Request, Response
from pydantic import BaseModel

from server.api import wire
from server.api.access import Audience, admit
from server.service import Service
from server.tokens import Caller

Json = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., Json | Response])


class Call(NamedTuple):
    service: Service
    request: Request
    caller: Caller
    judge_name: str
    match: str
    """The id in the path, if it has one."""
    fingerprint: tuple[bytes, bytes] | None


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    audience: Audience
    handler: Callable[..., Json | Response]
    takes: type[BaseModel] | None
    """A POST's body, or a GET's query."""
    gives: type[BaseModel] | None
    """Documents the reply. Replies are not checked against it as they are served, but in the tests."""
    status: int
    errors: tuple[int, ...]
    """Beyond those that follow from its audience, path and method."""
    media: Mapping[str, str]
    """What else it may give, by media type."""

    def answer(self, service: Service, request: Request, id: str | None) -> Response:
        caller, name = Caller("anyone"), ""
        if self.audience.roles:
            caller, name = admit(service, request.environ.get("HTTP_AUTHORIZATION", ""), self.audience, id)
        given: list[BaseModel] = []
        fingerprint = None
        if self.takes and self.method == "POST":
            given.append(wire.read_body(request, self.takes))
            fingerprint = wire.fingerprint(request, given[0])
        elif self.takes:
            given.append(wire.read_fields(request.args.to_dict(), self.takes))
        value = self.handler(Call(service, request, caller, name, id or "", fingerprint), *given)
        return value if isinstance(value, Response) else wire.reply(request, value, self.status)


class Routes(list[Route]):
    def __call__(
        self,
        line: str,
        audience: Audience,
        gives: type[BaseModel] | None,
        *,
        status: int = 200,
        errors: tuple[int, ...] = (),
        media: Mapping[str, str] | None = None,
    ) -> Callable[[Handler], Handler]:
        """The handler takes a `Call`, and a `body` or a `query`. Its docstring is its documentation."""

        def declare(handler: Handler) -> Handler:
            method, path = line.split()
            takes = get_type_hints(handler).get("body" if method == "POST" else "query")
            self.append(Route(method, path, audience, handler, takes, gives, status, errors, media or {}))
            return handler

        return declare
