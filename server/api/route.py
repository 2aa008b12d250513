"""A route, declared once: Flask serves it and the OpenAPI document describes it from the same entry."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, NamedTuple, TypeVar, get_type_hints
from wsgiref.types import WSGIEnvironment

import flask
from flask import Response
from pydantic import BaseModel

from domain.match.match import Match
from domain.match.refusal import RefusedError
from domain.table.seats import SEATS
from server.api import wire
from server.api.access import Audience, admit, require_current
from server.api.problems import ProblemError, refusal_of
from server.api.schemas.bodies import Action
from server.offload.processes import QUICK
from server.service.service import Service
from server.service.tokens import SPECTATOR, Caller
from server.store.loading import MatchReference
from server.store.matches import BusyError, Fingerprint

ASKED_AT = "judgecall.asked_at"
"""The key in a WSGI environment of when the request came, or its stream was last woken."""
MAY_BE_KEPT = "judgecall.may_be_kept"
"""The key of whether a browser may keep the reply for good. It may keep no other."""

Json = dict[str, Any]
Result = TypeVar("Result")
Handler = TypeVar("Handler", bound=Callable[..., Json | Response])


class Request(NamedTuple):
    """An HTTP request whose caller has been admitted, as a route's handler gets it."""

    service: Service
    environ: WSGIEnvironment
    caller: Caller
    judge_name: str
    path_id: str
    """The id of the match or the judge in the path, if it has one."""
    fingerprint: Fingerprint

    @contextmanager
    def reading(self) -> Iterator[Match]:
        """The match as far as the caller may have it. Every route reads through this."""
        with self.following() as (match, _):
            yield match

    @contextmanager
    def following(self, version: int | None = None) -> Iterator[tuple[Match, float | None]]:
        """As `reading`, with the seconds until a delayed spectator may have the next event, if any."""
        if self.caller.role == SPECTATOR:
            asked_at = self.environ.get(ASKED_AT, inf)
            with self.service.matches.read_delayed(
                self.path_id, version=version, asked_at=asked_at
            ) as behind:
                yield behind
        else:
            with self.service.matches.read(self.path_id, version=version) as match:
                require_current(self.caller, match)
                yield match, None

    def offload(self, function: Callable[..., Result], *arguments: Any, lane: str = QUICK) -> Result:
        """Gives `function(match, viewer, *arguments)` from another process. Call it outside `reading`."""
        job = (function, *self._viewpoint(), *arguments)
        result: Result = self.service.offload.run(_about_match, *job, lane=lane)
        return result

    def offloaded_reply(
        self, function: Callable[..., Json | bytes], *arguments: Hashable, lane: str, media: str = ""
    ) -> Response:
        """As `offload`, but it is encoded over there too, and once for all who ask the same.

        `media` is the type of a function's bytes.
        """
        media = media or wire.media_wanted(self.environ)
        job = (_encoded, *self._viewpoint(), media, function, *arguments)
        make = partial(self.service.offload.run, _about_match, *job, lane=lane)
        return self.service.replies.response(job, make, media)

    def _viewpoint(self) -> tuple[MatchReference, str]:
        with self.reading() as match:
            return self.service.matches.reference(match), match.viewer(self.caller.actor)

    def cached(self, version: int) -> Match | None:
        """The match from this worker's cache, if that has the version and the caller is not delayed."""
        match = self.service.matches.cached(self.path_id, version)
        if match is None or (self.caller.role == SPECTATOR and match.state.options["spectator_delay"]):
            return None
        require_current(self.caller, match)
        return match


def _about_match(function: Callable[..., Any], match: MatchReference, *arguments: Any) -> Any:
    return function(match.load(), *arguments)


def _encoded(match: Match, viewer: str, media: str, function: Callable[..., Any], *arguments: Any) -> bytes:
    value = function(match, viewer, *arguments)
    return value if isinstance(value, bytes) else wire.encode(value, media)


@dataclass(frozen=True)
class Route:
    label: str
    """The method and the path, as the metrics and the log name the route."""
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
    """The error statuses beyond those that follow from its audience, path and method."""
    media: Mapping[str, str]
    """What else it may give, by media type."""

    def answer(self, service: Service, environ: WSGIEnvironment, id: str | None) -> Response | wire.Reply:
        caller, name = Caller("anyone"), ""
        if self.audience.roles:
            match = id if self.path.startswith("/v1/matches/") else None
            caller, name = admit(service, environ.get("HTTP_AUTHORIZATION", ""), self.audience, match)
        given: list[BaseModel] = []
        fingerprint = None
        try:
            if self.takes and self.method == "POST":
                given.append(wire.read_body(environ, self.takes))
                fingerprint = wire.fingerprint(environ, given[0])
            elif self.takes:
                given.append(wire.read_fields(flask.Request(environ).args.to_dict(), self.takes))
            value = self.handler(Request(service, environ, caller, name, id or "", fingerprint), *given)
        except (ProblemError, RefusedError, BusyError) as error:
            if id and self.method == "POST" and caller.role in SEATS:
                service.matches.evidence.note(id, caller.role, "refused", **self._tried(error, *given))
            raise
        return value if isinstance(value, Response) else wire.reply(environ, value, self.status)

    def _tried(self, error: ProblemError | RefusedError | BusyError, body: BaseModel | None = None) -> Json:
        """The evidence of a refused request. It omits the message, which may name the cards of a deck."""
        refusal = refusal_of(error)
        tried = {"route": self.path.partition("{id}/")[2], "status": refusal.status, "code": refusal.code}
        if isinstance(body, Action):
            tried.update(decision=body.decision, choose=[id[:8] for id in body.choose[:20]])
        return tried


class Routes(list[Route]):
    def __call__(
        self,
        label: str,
        audience: Audience,
        gives: type[BaseModel] | None,
        *,
        status: int = 200,
        errors: tuple[int, ...] = (),
        media: Mapping[str, str] | None = None,
    ) -> Callable[[Handler], Handler]:
        """The handler takes a `Request`, and a `body` or a `query`. Its docstring is its documentation."""

        def declare(handler: Handler) -> Handler:
            method, path = label.split()
            takes = get_type_hints(handler).get("body" if method == "POST" else "query")
            self.append(
                Route(label, method, path, audience, handler, takes, gives, status, errors, media or {})
            )
            return handler

        return declare
