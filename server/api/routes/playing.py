"""The players' routes. All but the one for the seed add an event to a match."""

import base64
import secrets
from collections.abc import Callable
from functools import partial

from domain.cards.pool import Pool
from domain.games import ruleset
from domain.match.match import Match, Stamp
from domain.match.record import Record
from domain.match.refusal import IllegalError, MalformedError, RefusedError, StaleError
from domain.table.face import Deck
from domain.table.names import name_key
from domain.tournament.tables import (
    player_at,
    registered_deck,
    registered_key,
    require_winnable,
    tournament_of,
)
from server.api.access import A_SEAT, A_VIEWER, require_current
from server.api.problems import ProblemError
from server.api.route import Json, Request, Routes
from server.api.schemas import bodies, match_replies
from server.store.matches import Command

route = Routes()


@route("POST /v1/matches/{id}/join", A_SEAT, match_replies.Outcome, errors=(409,))
def join(request: Request, body: bodies.Join) -> Json:
    """Take your seat, with a name and a deck.

    An illegal deck is refused with all of its `problems` at once. A tournament's seat needs neither: it has
    the registered ones, and another deck is refused.
    """
    seat = request.caller.role
    try:
        name, deck, key, warnings = _entry(request, body)
    except RefusedError as refusal:
        # It is raised within the command, so that a retry gets its first receipt even if the server's
        # cards have changed since.
        return {**run_command(request, partial(_refuse, refusal)), "warnings": []}

    def command(match: Match, stamp: Stamp) -> Record:
        return match.join(seat, name, deck, body.entropy or "", stamp, key=key)

    return {**run_command(request, command), "warnings": warnings}


def _refuse(refusal: RefusedError, match: Match, stamp: Stamp) -> Record:
    raise refusal


def _entry(request: Request, body: bodies.Join) -> tuple[str, Deck, str | None, list[str]]:
    """The name, deck and key that the seat joins with, and any warnings about the deck's list."""
    with request.reading() as match:
        state = match.state
    deck, warnings = None, list[str]()
    if body.deck is not None or body.starter_deck is not None:
        deck, warnings = legal_deck(request, state.game, state.options, body.starter_deck, body.deck)
    name, key = body.name, body.key
    if id := tournament_of(state):
        with request.service.tournaments.read(id) as tournament:
            player = player_at(tournament.state, state.id, request.caller.role)
            name, deck = player.name, registered_deck(tournament.state, player, deck)
            key = registered_key(player, key)
    if name is None or deck is None:
        needed = {"name: field required": name, "Give either starter_deck or deck": deck}
        problems = [problem for problem, given in needed.items() if given is None]
        raise MalformedError("malformed", "; ".join(problems) + ".", problems)
    return name, deck, key, warnings


def legal_deck(
    request: Request, game: str, options: Json, starter: str | None, text: str | None
) -> tuple[Deck, list[str]]:
    """The deck, and any warnings about its list. It may wait, so hold no lock."""
    if text is None:
        return starter_deck(request.service.config.pools[game], starter or "")[1], []
    listed = request.service.decks.read(game, text)
    if problems := listed.all_problems(ruleset(game), options):
        raise IllegalError("illegal_deck", "The deck is not legal: " + "; ".join(problems), problems)
    return listed.deck, listed.warnings


def starter_deck(pool: Pool, wanted: str) -> tuple[str, Deck]:
    for name, deck in pool.starter_decks.items():
        if name_key(name) == name_key(wanted):
            return name, deck
    there_are = ", ".join(pool.starter_decks)
    raise IllegalError("unknown_starter_deck", f"No starter deck has that name. There are: {there_are}.")


@route("POST /v1/matches/{id}/actions", A_SEAT, match_replies.Outcome, errors=(409,))
def act(request: Request, body: bodies.Action) -> Json:
    """Answer the open decision."""
    seat, signature = request.caller.role, _signature(body)
    return run_command(
        request, lambda match, stamp: match.act(seat, body.decision, body.choose, stamp, signature)
    )


def _signature(body: bodies.Action | bodies.Scope) -> bytes | None:
    return None if body.signature is None else base64.b64decode(body.signature)


@route("POST /v1/matches/{id}/concede", A_SEAT, match_replies.Outcome, errors=(409,))
def concede(request: Request, body: bodies.Scope) -> Json:
    """Concede the match, or its current game."""
    seat, signature = request.caller.role, _signature(body)
    return run_command(request, lambda match, stamp: match.concede(seat, stamp, body.scope, signature))


@route("POST /v1/matches/{id}/draw", A_SEAT, match_replies.Outcome, errors=(409,))
def draw(request: Request, body: bodies.Scope) -> Json:
    """Offer a draw, or accept your opponent's offer of the same scope.

    To play on is to decline.
    """
    seat, signature = request.caller.role, _signature(body)

    def command(match: Match, stamp: Stamp) -> Record:
        if body.scope == "match":
            require_winnable(match.state)
        return match.draw(seat, stamp, body.scope, signature)

    return run_command(request, command)


@route("POST /v1/matches/{id}/calls", A_SEAT, match_replies.Outcome, errors=(409,))
def call_judge(request: Request, body: bodies.NewCall) -> Json:
    """Call a judge. Under the option `judged`, that pauses the match and its clock."""
    seat, salt = request.caller.role, secrets.token_bytes(16)
    return run_command(request, lambda match, stamp: match.call(seat, body.message, stamp, salt))


@route("POST /v1/matches/{id}/calls/withdraw", A_SEAT, match_replies.Outcome, errors=(409,))
def withdraw_call(request: Request, body: bodies.Nothing) -> Json:
    """Withdraw your open call."""
    return run_command(request, lambda match, stamp: match.withdraw_call(request.caller.role, stamp))


@route("GET /v1/matches/{id}/seed", A_VIEWER, match_replies.Seed, errors=(409,))
def seed(request: Request) -> Json:
    """The seed of a disclosed match, to hold against the commitment that you saw before joining."""
    with request.reading() as match:
        if not match.state.disclosed:
            raise StaleError("not_disclosed", "The seed is secret until the match is disclosed.")
        return {"seed": match.referee.seed.hex(), "commitment": match.state.commitment}


def run_command(
    request: Request, command: Command, more: Callable[[Match, Record], Json] | None = None
) -> Json:
    """`more` is what the reply holds beside the receipt and the view."""
    actor, admit = request.caller.actor, partial(require_current, request.caller)
    running = request.service.matches.command(request.path_id, actor, request.fingerprint, command, admit)
    with running as (match, record):
        beside = more(match, record) if more else {}
        receipt = request.service.config.signer.receipt(record, match.state)
        view = request.service.views.latest(match, match.viewer(actor)).view()
    if record.header.kind == "crashed":
        raise ProblemError(
            409,
            "rules_crashed",
            f"The rules failed on this request, so it was not taken. Event {record.header.seq} records "
            "that, and pauses the match until a judge rules.",
            receipt=receipt,
        )
    return {"receipt": receipt, "view": view, **beside}
