"""A worker's service in the test's own process, on a real Redis, with no heartbeat and no sweeper."""

import uuid
from functools import cache
from random import Random
from unittest.mock import patch

from domain.match.proof import Signer
from server.api.app import create_app
from server.service.bots import seat_bot
from server.service.live_cards import LiveCards
from server.service.service import Config, Service
from server.service.tokens import Tokens
from server.store.keys import KeyHistory
from tests.server.client import luck

_pools = cache(LiveCards)


def service_on(redis, archive=None):
    keys, tokens = KeyHistory(b"store", []), Tokens(bytes(32), b"store", "admin")
    return Service(Config(redis.url, Signer(bytes(32)), keys, tokens, _pools(), frozenset(), archive))


def begun(service, options=None, *, game="kaijudo", deck=None, **terms):
    id = uuid.uuid4().hex[:20]
    with patch("server.store.matches.secrets") as seed, patch("server.service.bots.secrets") as entropy:
        seed.token_bytes, entropy.token_hex = Random(luck()).randbytes, lambda count: "0" * 2 * count
        service.matches.create(id, game, options or {}, 1, None, **terms)
        for seat in ("p1", "p2"):
            seat_bot(service, id, seat, *(deck or next(iter(_pools()[game].starter_decks.items()))))
    return id


def asker(service, id):
    """Gives a function that GETs one of the match's routes."""
    app, tokens = create_app(service), service.match_tokens(id)

    def ask(rest, who="spectator", **headers):
        headers["Authorization"] = f"Bearer {tokens[who]}"
        return app.test_client().get(f"/v1/matches/{id}{rest}", headers=headers, buffered=True)

    return ask


def do(matches, id, command):
    with matches.command(id, "p1", None, command) as (_, record):
        return record


def move(matches, id):
    return do(matches, id, lambda match, stamp: match.act(*match.bot_choice(1), stamp))


def dawdle(matches, id):
    """A move that is no attack, if there is one, so that the game goes on."""

    def command(match, stamp):
        asked = match.state.asked
        places = sorted(range(len(asked.options)), key=lambda n: asked.options[n].verb == "attack")
        chosen = [f"o{n + 1}" for n in places[: max(asked.least, 1)]]
        return match.act(asked.seat, match.state.decision_id, chosen, stamp)

    return do(matches, id, command)


def concede(matches, id):
    return do(matches, id, lambda match, stamp: match.concede("p1", stamp))


def kinds(matches, id):
    with matches.read(id) as match:
        return [record.header.kind for record in match.records]
