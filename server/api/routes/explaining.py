"""The routes that explain a match, each within the caller's knowledge."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field

from replay import why
from server.api.access import A_VIEWER
from server.api.problems import NotFoundError
from server.api.route import Call, Json, Routes
from server.api.routes.watching import LAST_NUMBER, At, reached
from server.api.schemas import replies

route = Routes()


class WhichFact(BaseModel):
    event: int = Field(ge=1, le=LAST_NUMBER, description="The `seq` of the event.")
    fact: int = Field(ge=0, le=LAST_NUMBER, description="The `n` of one of its facts.")


class WhichCard(At):
    card: str = Field(min_length=1, max_length=200, description="A handle, or a card's name.")


class TwoPoints(BaseModel):
    first: int = Field(alias="from", ge=1, le=LAST_NUMBER, description="The number of an event.")
    second: int = Field(alias="to", ge=1, le=LAST_NUMBER, description="Of another, later or earlier.")


@route("GET /v1/matches/{id}/why", A_VIEWER, replies.Why)
def why_fact(call: Call, query: WhichFact) -> Json:
    """Why a fact happened: its causes, the choices made along them, and the numbers in play."""
    return _explain(call, query.event, "no_such_fact", why.why, query.event, query.fact)


@route("GET /v1/matches/{id}/history", A_VIEWER, replies.History)
def card_history(call: Call, query: WhichCard) -> Json:
    """All that you saw happen to a card.

    A card that you never saw gets the same answer as one that does not exist.
    """
    return _explain(call, query.at, "no_such_card", why.history, query.card, query.at)


@route("GET /v1/matches/{id}/diff", A_VIEWER, replies.Difference)
def difference(call: Call, query: TwoPoints) -> Json:
    """What is not the same after one event as after another."""
    last = max(query.first, query.second)
    return _explain(call, last, "no_such_event", why.difference, query.first, query.second)


def _explain(call: Call, last: int | None, missing: str, question: Callable[..., Json], *about: Any) -> Json:
    with call.reading() as match:
        reached(match, last)
        try:
            return question(match, match.viewer(call.caller.actor), *about)
        except why.NoSuchError as error:
            raise NotFoundError(missing, str(error)) from None
