"""The routes about the server's card files: loading them again, and the cards' art."""

import hashlib
from urllib.parse import urlencode

from flask import Response

from domain.cards.files.pictures import MEDIA_TYPE
from server.api.access import ANYONE, THE_ADMIN
from server.api.problems import NotFoundError
from server.api.route import MAY_BE_KEPT, Json, Request, Routes
from server.api.schemas import card_sets as schemas

route = Routes()


@route("GET /v1/cards", THE_ADMIN, schemas.LoadedCards)
def loaded_cards(request: Request) -> Json:
    """What this server made of its card files, when it last loaded them."""
    return request.service.config.pools.report()


@route("POST /v1/cards/reload", THE_ADMIN, schemas.LoadedCards, errors=(409,))
def reload_cards(request: Request, body: schemas.Reload) -> Json:
    """Load this server's card files again. Every deck that has joined or signed up keeps its cards.

    It is refused with its `problems`, and nothing changes, if a file cannot be read, or if a card that can
    be played now no longer could.
    """
    return request.service.config.pools.reload(request.fingerprint, force=body.force)


@route("GET /v1/art", ANYONE, schemas.Art)
def art(request: Request, query: schemas.WhichArt) -> Json:
    """A card's picture and flavour text, by its name. Ask only for the cards that you are shown."""
    found = request.service.config.pools.now().art_of(query.game, query.card)
    address = None
    if found.picture:
        address = "/v1/picture?" + urlencode(
            {"game": query.game, "card": query.card, "v": _mark(found.picture)}
        )
    return {"picture": address, "flavour": found.flavour}


@route("GET /v1/picture", ANYONE, None, errors=(404,), media={MEDIA_TYPE: "The picture."})
def picture(request: Request, query: schemas.WhichPicture) -> Response:
    """A card's picture, at the address that `/v1/art` gives."""
    if (data := request.service.config.pools.now().art_of(query.game, query.card).picture) is None:
        raise NotFoundError("no_picture", "No card of that name has a picture.")
    request.environ[MAY_BE_KEPT] = query.v == _mark(data)
    return Response(data, mimetype=MEDIA_TYPE, headers={"Content-Security-Policy": "default-src 'none'"})


def art_address(request: Request, game: str) -> Json:
    """What a game's layout gains if any of its cards has a picture or flavour text."""
    return {"art": f"/v1/art?game={game}"} if request.service.config.pools.now().art.get(game) else {}


def _mark(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:16]
