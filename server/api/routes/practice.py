"""The routes for getting ready to play: the starter decks, a check of one's own, and a bot to play with."""

import base64
import binascii
import re
import secrets
from contextlib import suppress
from typing import Any, Self

from pydantic import BaseModel, Field, model_validator

from domain.cards.decks import read_deck
from domain.cards.decoding import UnreadableError, decode
from domain.games import GAMES, ruleset
from domain.table.face import Deck
from server import bots
from server.api.access import A_SEAT, ANYONE, THE_ADMIN
from server.api.problems import NotFoundError, ProblemError
from server.api.route import Call, Json, Routes
from server.api.routes.playing import starter_deck
from server.api.schemas import bodies, replies

route = Routes()
_PLACED = re.compile(r"(?:deck(?:, line ([0-9]+))?: )?(.*)", re.DOTALL)


class WhichGame(BaseModel):
    game: bodies.Id = Field(description="An id from /v1/games.", json_schema_extra={"enum": list(GAMES)})


class StarterDeck(BaseModel):
    name: str
    cards: dict[str, int] = Field(description="How many copies of each.")


class StarterDecks(BaseModel):
    decks: list[StarterDeck]
    faces: dict[str, replies.Face] = Field(description="What is printed on their cards, by name.")


class DeckToCheck(bodies.Body):
    """Give either `deck` or `file`."""

    deck: str | None = Field(None, description="A deck list as text.")
    file: str | None = Field(None, description="A deck file's bytes in base64, whatever its encoding.")

    @model_validator(mode="after")
    def _one_deck(self) -> Self:
        if (self.deck is None) == (self.file is None):
            raise ValueError("Give either deck or file")
        return self


class Remark(BaseModel):
    line: int | None = Field(description="From 1. Null if it is about the whole deck.")
    text: str


class DeckCheck(BaseModel):
    legal: bool
    cards: dict[str, int] = Field(description="How many copies of each card were read.")
    faces: dict[str, replies.Face] = Field(description="What is printed on those that can be played.")
    problems: list[Remark]
    warnings: list[Remark]
    text: str = Field(description="The list whose lines are meant. Empty if the file is not text.")


class NewBot(bodies.Body):
    seat: replies.Seat
    starter_deck: str | None = Field(None, max_length=200, description="If left out, one at random.")
    pace: float = Field(0.6, ge=0, le=10, description="Seconds that the bot waits before each answer.")


class Bot(BaseModel):
    seat: replies.Seat
    name: str


@route("GET /v1/decks", ANYONE, StarterDecks, errors=(404,))
def starter_decks(call: Call, query: WhichGame) -> Json:
    """A game's starter decks, card by card."""
    if (pool := call.service.setup.pools.get(query.game)) is None:
        raise NotFoundError("unknown_game", f"The games are {', '.join(GAMES)}.")
    decks = pool.starter_decks
    return {
        "decks": [{"name": name, "cards": {f.name: n for f, n in decks[name].items()}} for name in decks],
        "faces": _faces(*decks.values()),
    }


@route("POST /v1/matches/{id}/deck-check", A_SEAT, DeckCheck)
def check_deck(call: Call, body: DeckToCheck) -> Json:
    """Whether a deck is legal in this match, with its problems by line.

    Nothing is recorded, and the seat stays free.
    """
    with call.reading() as match:
        game, options = match.state.game, match.state.options
    try:
        given = base64.b64decode(body.file or "", validate=True) if body.deck is None else body.deck
    except (binascii.Error, ValueError):
        raise ProblemError(400, "malformed", "file: must be base64.") from None
    listed = read_deck(given, call.service.setup.pools[game])
    problems, text = listed.all_problems(ruleset(game), options), ""
    with suppress(UnreadableError):
        text = decode(given)
    return {
        "legal": not problems,
        "cards": listed.cards,
        "faces": _faces(listed.deck),
        "problems": list(map(_remark, problems)),
        "warnings": list(map(_remark, listed.warnings)),
        "text": text,
    }


@route("POST /v1/matches/{id}/bots", THE_ADMIN, Bot, status=201, errors=(409,))
def add_bot(call: Call, body: NewBot) -> Json:
    """Give a free seat to the game's bot, which joins at once and plays to the end."""
    service = call.service
    with service.matches.read(call.match) as match:
        pool = service.setup.pools[match.state.game]
    name, deck = starter_deck(pool, body.starter_deck or secrets.choice([*pool.starter_decks] or [""]))
    seated = bots.seat_bot(service, call.match, body.seat, name, deck, call.fingerprint)
    bots.keep_playing(service, call.match, body.seat, body.pace)
    return {"seat": body.seat, "name": seated}


def _faces(*decks: Deck) -> dict[str, Any]:
    return {face.name: face.printed() for deck in decks for face in deck}


def _remark(placed: str) -> Json:
    parts = _PLACED.fullmatch(placed)
    assert parts is not None
    return {"line": int(parts[1]) if parts[1] else None, "text": parts[2]}
