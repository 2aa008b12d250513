"""The routes for getting ready to play: the starter decks, a check of one's own, and a bot to play with."""

import re
import secrets
from contextlib import suppress
from typing import Any

from domain.cards.decoding import FileFormatError, decode
from domain.games import GAMES, ruleset
from domain.match.events import Joined
from domain.match.match import Match
from domain.match.refusal import IllegalError, StaleError
from domain.table.face import Deck
from domain.table.seats import OPPONENT
from domain.tournament.tables import tournament_of
from domain.views import next_step
from server.api.access import A_SEAT, ANYONE, THE_ADMIN
from server.api.problems import NotFoundError
from server.api.route import Json, Request, Routes
from server.api.routes.explaining import trying
from server.api.routes.playing import legal_deck, starter_deck
from server.api.schemas import bodies, game_replies, match_replies, queries, staff_replies
from server.api.wire import read_upload
from server.service import bots

route = Routes()
_PLACED = re.compile(r"(?:deck(?:, line ([0-9]+))?: )?(.*)", re.DOTALL)


@route("GET /v1/decks", ANYONE, game_replies.StarterDecks, errors=(404,))
def starter_decks(request: Request, query: queries.WhichGame) -> Json:
    """A game's starter decks, card by card."""
    if (pool := request.service.config.pools.get(query.game)) is None:
        raise NotFoundError("unknown_game", f"The games are {', '.join(GAMES)}.")
    decks = pool.starter_decks
    return {
        "decks": [{"name": name, "cards": {f.name: n for f, n in decks[name].items()}} for name in decks],
        "faces": _faces(*decks.values()),
    }


@route("POST /v1/matches/{id}/deck-check", A_SEAT, game_replies.DeckCheck)
def check_deck(request: Request, body: bodies.DeckToCheck) -> Json:
    """Whether a deck is legal in this match, with its problems by line.

    Nothing is recorded, and the seat stays free.
    """
    with request.reading() as match:
        game, options = match.state.game, match.state.options
    return checked_deck(request, game, options, body)


def checked_deck(request: Request, game: str, options: Json, body: bodies.DeckToCheck) -> Json:
    given = read_upload(body.file) if body.deck is None else body.deck
    listed = request.service.decks.read(game, given)
    problems, text = listed.all_problems(ruleset(game), options), ""
    with suppress(FileFormatError):
        text = decode(given)
    return {
        "legal": not problems,
        "cards": listed.cards,
        "faces": _faces(listed.deck),
        "problems": list(map(_remark, problems)),
        "warnings": list(map(_remark, listed.warnings)),
        "text": text,
    }


@route("POST /v1/matches/{id}/bots", THE_ADMIN, staff_replies.Bot, status=201, errors=(409,))
def add_bot(request: Request, body: bodies.NewBot) -> Json:
    """Give a free seat to the game's bot, which joins at once and plays to the end.

    It plays a starter deck, or any legal list. An illegal one is refused with all of its `problems` at once.
    """
    service = request.service
    with service.matches.read(request.path_id) as match:
        game, options = match.state.game, match.state.options
        if tournament_of(match.state):
            raise StaleError("seat_registered", "A tournament's seat is only for the player who was paired.")
    if body.deck is None:
        pool = service.config.pools[game]
        name, deck = starter_deck(pool, body.starter_deck or secrets.choice([*pool.starter_decks] or [""]))
    else:
        name, deck = "custom deck", legal_deck(request, game, options, None, body.deck)[0]
    seated = bots.seat_bot(service, request.path_id, body.seat, name, deck, request.fingerprint)
    bots.keep_playing(service, request.path_id, body.seat, body.pace)
    return {"seat": body.seat, "name": seated}


@route("GET /v1/matches/{id}/hint", A_SEAT, match_replies.Hint, errors=(409,))
def hint(request: Request) -> Json:
    """What the bot would choose in your place, going only by what you may know.

    It is for practice: a match against the bot that is no part of an organised event. Nothing is recorded.
    """
    seat = request.caller.role
    with request.reading() as match:
        state = match.state
        if state.organised_event or not _is_bot(match, OPPONENT[seat]):
            raise StaleError("not_practice", "Hints are only for a practice match against the bot.")
        state.require_unfinished()
        state.require_begun()
        if state.decider != seat:
            raise IllegalError("not_your_decision", "The open decision is not yours to make.")
        first = next_step.hint(match)
        choose = first["choose"]
        goes_on = len(choose) == 1 and next_step.begins_a_choice(match, choose[0])
    second = trying(request, next_step.next_hint, first["decision"], choose[0]) if goes_on else None
    return {**first, "next": second}


def _is_bot(match: Match, seat: str) -> bool:
    joins = (each for each in match.records if each.header.kind == "joined" and each.header.actor == seat)
    return seat in match.state.names and Joined.read(next(joins).body()).bot


def _faces(*decks: Deck) -> dict[str, Any]:
    return {face.name: face.printed() for deck in decks for face in deck}


def _remark(placed: str) -> Json:
    parts = _PLACED.fullmatch(placed)
    assert parts is not None
    return {"line": int(parts[1]) if parts[1] else None, "text": parts[2]}
