"""The routes with which a designer tries a card's text, before it is in any file."""

import pickle
from dataclasses import asdict
from functools import lru_cache

from domain.cards.files.fields import allowed_on, check_fields, tidy_name
from domain.cards.pool import Pool
from domain.cards.printed import Printed
from domain.games import GAMES, ruleset
from server.api.access import ANYONE, THE_ADMIN
from server.api.problems import NotFoundError
from server.api.route import Json, Request, Routes
from server.api.schemas import card_trials as schemas
from server.api.schemas import queries
from server.offload.processes import QUICK

route = Routes()
_KINDS = {int: "number", str: "word", tuple: "words"}


@route("GET /v1/cards/types", ANYONE, schemas.CardTypes, errors=(404,))
def card_types(request: Request, query: queries.WhichGame) -> Json:
    """A game's types of card, each with its fields and a starter card as an example."""
    pool = _pool(request, query.game)
    rules, starters = pool.rules, [face for deck in pool.starter_decks.values() for face in deck]
    types = []
    for type in rules.vocabulary.types:
        fields = [
            {
                "name": name,
                "label": rules.layout.labels.get(name, name.capitalize()),
                "kind": _KINDS[stat.kind],
                "required": stat.default is None,
                "choices": stat.among,
            }
            for name, stat in rules.vocabulary.stats.items()
            if allowed_on(stat, type)
        ]
        example = next((face.printed() for face in starters if face.type == type and face.text), None)
        types.append({"name": type, "fields": fields, "example": example})
    return {"types": types}


@route("POST /v1/cards/try", THE_ADMIN, schemas.TriedCard, errors=(404,))
def try_card(request: Request, body: schemas.CardToTry) -> Json:
    """Compile one card: what it would do, or the words that failed and the nearest wordings that compile.

    Nothing is stored. It is for the admin alone, since it can take seconds of work, and since its
    suggestions tell of the cards that the server has loaded.
    """
    pool = _pool(request, body.game)
    fields = {**body.stats, "type": body.type, "text": body.text}
    card = check_fields(tidy_name(body.name), fields, pool.rules.vocabulary)
    if not isinstance(card, Printed):
        nothing: Json = {key: [] for key in ("effects", "warnings", "failed", "suggestions")}
        return {"playable": False, "face": None, "problems": card, **nothing}
    return request.service.offload.run(_tried, body.game, _packed(pool), card, body.suggest, lane=QUICK)


def _pool(request: Request, game: str) -> Pool:
    if (pool := request.service.config.pools.get(game)) is None:
        raise NotFoundError("unknown_game", f"The games are {', '.join(GAMES)}.")
    return pool


@lru_cache(maxsize=len(GAMES))
def _packed(pool: Pool) -> bytes:
    """Once for each pool, since a thousand cards would hold up the worker's loop at every key stroke."""
    return pickle.dumps([card.printed for card in pool.cards.values() if card.printed])


def _tried(game: str, others: bytes, card: Printed, suggest: bool) -> Json:
    # Importing these loads lark, which the worker itself does without.
    from domain.cards.compiler.readback import read_back
    from domain.cards.suggestions import Advice, Adviser

    adviser = Adviser(rules := ruleset(game), [*pickle.loads(others), card])
    done = adviser.proofreader.compile(card)
    advice = adviser.advise(card) if suggest else Advice()
    as_typed = {"type": card.type, "stats": dict(card.stats), "text": card.text.strip().splitlines()}
    return {
        "playable": done.face is not None,
        "face": done.face.printed() if done.face else as_typed,
        "effects": read_back(done.face, rules) if done.face else [],
        "problems": [] if done.face else [done.why],
        "warnings": done.warnings,
        "failed": [{"start": start, "end": end} for start, end in advice.failed],
        "suggestions": list(map(asdict, advice.suggestions)),
    }
