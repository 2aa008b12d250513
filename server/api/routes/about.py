"""The routes that anyone may call: what this server is, and what it hosts."""

from domain.games import ruleset
from server.api.access import ANYONE
from server.api.route import Call, Json, Routes
from server.api.schemas import replies

route = Routes()


@route("GET /v1/key", ANYONE, replies.Keys)
def key(call: Call) -> Json:
    """The public key that signs receipts and exports."""
    setup = call.service.setup
    return {"key": setup.signer.key, "key_id": setup.signer.key_id, "retired": setup.keys.retired}


@route("GET /v1/games", ANYONE, replies.Games)
def games(call: Call) -> Json:
    """The games, each with its starter decks, its options and how its table is drawn."""
    listed = []
    for game, pool in call.service.setup.pools.items():
        rules = ruleset(game)
        options = {
            name: {"default": setting.default, "about": setting.about, "expects": setting.expected()}
            for name, setting in rules.settings.items()
        }
        decks = list(pool.starter_decks)
        about = {"id": game, "title": rules.title, "starter_decks": decks, "options": options}
        listed.append({**about, "layout": rules.layout.drawn()})
    return {"games": listed}
