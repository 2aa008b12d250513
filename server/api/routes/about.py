"""The routes that anyone may call: what this server is, and what it hosts."""

from domain.games import ruleset
from server.api.access import ANYONE
from server.api.route import Json, Request, Routes
from server.api.routes.card_sets import art_address
from server.api.schemas import game_replies, server_replies

route = Routes()


@route("GET /v1/key", ANYONE, server_replies.Keys)
def key(request: Request) -> Json:
    """The public key that signs receipts and exports."""
    config = request.service.config
    return {"key": config.signer.key, "key_id": config.signer.key_id, "retired": config.keys.retired}


@route("GET /v1/games", ANYONE, game_replies.Games)
def games(request: Request) -> Json:
    """The games, each with its starter decks, its options and how its table is drawn."""
    listed = []
    for game, pool in request.service.config.pools.items():
        rules = ruleset(game)
        pinned = pool.pinned_options()
        options = {
            name: {
                "default": pinned.get(name, setting.default),
                "about": setting.about,
                "expects": setting.expected(),
            }
            for name, setting in rules.settings.items()
        }
        decks = list(pool.starter_decks)
        about = {"id": game, "title": rules.title, "starter_decks": decks, "options": options}
        listed.append({**about, "layout": rules.layout.drawn() | art_address(request, game)})
    return {"games": listed}
