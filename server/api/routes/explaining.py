"""The routes that explain a match, each within the caller's knowledge."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Response

from domain.match.match import Match
from domain.match.refusal import IllegalError
from domain.table.seats import JUDGE, PUBLIC
from domain.views.cache import perspective_of
from domain.views.next_step import next_step
from replay import why, why_not
from replay.story import Story
from server.api.access import A_SEAT, A_SEAT_OR_JUDGE, A_VIEWER
from server.api.problems import NotFoundError, ProblemError
from server.api.route import Json, Request, Routes
from server.api.routes.watching import reached
from server.api.schemas import match_replies, queries, replay_replies
from server.offload.processes import QUICK
from server.store.loading import Source, opened

route = Routes()
_SHORT = 300
"""Events. To try an answer in a longer match is heavy work."""


@route("GET /v1/matches/{id}/why", A_VIEWER, replay_replies.Why)
def why_fact(request: Request, query: queries.WhichFact) -> Response:
    """Why a fact happened: its causes, the choices made along them, and the numbers in play."""
    source = request.service.matches.source
    return _explain(request, query.event, "no_such_fact", _why, source, query.event, query.fact)


def _why(match: Match, viewer: str, source: Source, event: int, fact: int) -> Json:
    resume = partial(opened(source).checkpoints.perspective, match.records, viewer)
    return why.why_in(Story.of_game(match, viewer, event, resume), event, fact)


@route("GET /v1/matches/{id}/history", A_VIEWER, replay_replies.History)
def card_history(request: Request, query: queries.WhichCard) -> Response:
    """All that you saw happen to a card.

    A card that you never saw gets the same answer as one that does not exist.
    """
    return _explain(request, query.at, "no_such_card", why.history, query.card, query.at)


@route("GET /v1/matches/{id}/diff", A_VIEWER, replay_replies.Difference)
def difference(request: Request, query: queries.TwoPoints) -> Response:
    """What is not the same after one event as after another."""
    last = max(query.first, query.second)
    return _explain(request, last, "no_such_event", why.difference, query.first, query.second)


@route("GET /v1/matches/{id}/why-not", A_SEAT_OR_JUDGE, replay_replies.WhyNot)
def why_not_card(request: Request, query: queries.WhichObstacles) -> Json:
    """What keeps a card from each thing that such a card does, at the open decision or at an earlier one.

    The answer rests only on what you may know, and nobody is told that you asked. A card that you cannot
    see gets the same answer as one that does not exist.
    """
    with request.reading() as match:
        own = match.viewer(request.caller.actor)
        if query.viewer not in (None, own, PUBLIC) and own != JUDGE and not match.state.disclosed:
            raise ProblemError(403, "wrong_role", "For now you cannot see this match from that viewpoint.")
        # The game in play is at hand. An earlier position has to be played up to again.
        if (at := reached(match, query.at)) == match.version:
            return _reasons(match, own, query.card, at, query.viewer)
    return request.offload(_reasons, query.card, at, query.viewer)


def _reasons(match: Match, own: str, card: str, at: int, viewer: str | None) -> Json:
    try:
        return why_not.reasons(match.until(at), perspective_of(match, viewer or own, at), card)
    except why_not.NoDecisionError as error:
        raise NotFoundError("no_such_decision", str(error)) from None
    except why_not.SeveralCardsError as error:
        raise IllegalError("several_cards", str(error)) from None
    except why.NoSuchError as error:
        raise NotFoundError("no_such_card", str(error)) from None


@route("GET /v1/matches/{id}/next-step", A_SEAT, match_replies.NextStep, errors=(409, 422))
def see_next_step(request: Request, query: queries.WhichOption) -> Json:
    """The decision that would go on from an option which only begins a choice, such as where to move a card.

    It changes nothing, and nobody is told that you asked. So a client can let its user go back, and send
    both answers once the choice is whole.
    """
    return {"decision": trying(request, next_step, query.decision, query.option)}


def trying(request: Request, question: Callable[..., Json | None], decision: str, option: str) -> Json | None:
    """Asks a question that tries one of the caller's options on a copy of the match."""
    with request.reading() as match:
        if match.version <= _SHORT:
            return question(match, request.caller.role, decision, option)
    return request.offload(question, decision, option)


def _explain(
    request: Request, last: int | None, missing: str, question: Callable[..., Json], *about: Any
) -> Response:
    return request.offloaded_reply(_answer, last, missing, question, *about, lane=QUICK)


def _answer(
    match: Match, viewer: str, last: int | None, missing: str, question: Callable[..., Json], *about: Any
) -> Json:
    reached(match, last)
    try:
        return question(match, viewer, *about)
    except why.NoSuchError as error:
        raise NotFoundError(missing, str(error)) from None
