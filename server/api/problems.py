"""Turns every failure into an RFC 9457 problem document with a stable code."""

import json
import time
from http import HTTPStatus
from typing import Any, Self

from flask import Response
from redis import RedisError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from domain.match.match import BrokenChainError
from domain.match.refusal import IllegalError, MalformedError, RefusedError, StaleError
from server.api.metrics import Metrics
from server.diagnostics.logs import log
from server.offload.processes import RETRY_AFTER, OffloadError
from server.service.limits import LimitError
from server.service.readiness import Readiness
from server.store.archive import ArchiveError
from server.store.matches import BusyError, NoSuchMatchError
from server.store.tournaments import NoSuchTournamentError

PROBLEM = "application/problem+json"
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
_RETRY = "Send the request again, with the same Idempotency-Key if it has one."


class NotFoundError(RefusedError):
    """The match has no such event, fact or card. As with any refusal, it stays in the cache."""


class DeadTokenError(RefusedError):
    """A judge has replaced the seat's token."""


_REFUSALS = {MalformedError: 400, DeadTokenError: 401, NotFoundError: 404, StaleError: 409, IllegalError: 422}


class ProblemError(Exception):
    def __init__(self, status: int, code: str, detail: str, **more: Any) -> None:
        super().__init__(detail)
        self.status, self.code, self.more = status, code, more

    @classmethod
    def unforeseen(cls) -> Self:
        return cls(500, "internal_error", f"The server failed, and its log says where. {_RETRY}")

    def document(self) -> dict[str, Any]:
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": str(self),
            **self.more,
        }


def refusal_of(error: ProblemError | RefusedError | BusyError) -> ProblemError:
    if isinstance(error, BusyError):
        return ProblemError(503, "busy", f"The match is busy with other requests. {_RETRY}")
    if isinstance(error, RefusedError):
        more = {"problems": error.problems} if error.problems else {}
        return ProblemError(_REFUSALS[type(error)], error.code, str(error), **more)
    return error


class ProblemReplies:
    """The handler of all errors."""

    def __init__(self, metrics: Metrics, readiness: Readiness) -> None:
        self._metrics, self._readiness = metrics, readiness
        self._quiet_until = 0.0

    def __call__(self, error: Exception, route: str = "a request") -> Response:
        problem = self._problem(error, route)
        response = Response(json.dumps(problem.document()), problem.status, content_type=PROBLEM)
        response.headers.update(_HEADERS.get(problem.status, {}))
        if isinstance(error, LimitError):
            self._metrics.refused(error.code)
            response.headers["Retry-After"] = str(error.retry_after)
        if isinstance(error, OffloadError):
            response.headers["Retry-After"] = str(RETRY_AFTER)
        if isinstance(error, MethodNotAllowed):
            response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
        return response

    def _problem(self, error: Exception, route: str) -> ProblemError:
        match error:
            case ProblemError() | RefusedError() | BusyError():
                return refusal_of(error)
            case LimitError():
                return ProblemError(error.status, error.code, str(error))
            case OffloadError():
                return ProblemError(503, error.code, str(error))
            case NoSuchTournamentError():
                return ProblemError(404, "no_such_tournament", "There is no tournament with that id.")
            case NoSuchMatchError():
                return ProblemError(404, "no_such_match", "There is no match with that id.")
            case RedisError():
                self._log_outage(error)
                return ProblemError(503, "store_unavailable", f"The store is not available. {_RETRY}")
            case BrokenChainError():
                log.error("the store is damaged: %s", error)
                return ProblemError(500, "match_damaged", f"The stored match is damaged: {error}.")
            case ArchiveError():
                self._readiness.warn(error.failure)
                text = (
                    "The archive folder cannot be used, and the server's log says why. Nothing was removed."
                )
                return ProblemError(500, "archive_unusable", text)
            case MethodNotAllowed():
                return ProblemError(405, "method_not_allowed", "See Allow for this route's methods.")
            case HTTPException(code=404):
                return ProblemError(404, "no_such_route", "No such route. /v1/openapi.json lists them.")
            case HTTPException(code=int(status)) if status < 500:
                return ProblemError(status, "malformed", "The request could not be read.")
        log.error("%s failed", route, exc_info=error)
        return ProblemError.unforeseen()

    def _log_outage(self, error: RedisError) -> None:
        """At most once in ten seconds, however many requests fail."""
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + 10
            log.error("Redis is not available: %s: %.200s", type(error).__name__, error)
