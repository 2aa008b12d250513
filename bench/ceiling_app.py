"""The least that a durable, signed action could be in Flask: one append, one signature, a 3 KB reply."""

import json
import os

from flask import Flask, Response, request
from nacl.signing import SigningKey
from redis import BlockingConnectionPool, Redis

_EVENT = os.urandom(500)
_VIEW = "v" * 2900


def create(socket: str) -> Flask:
    app, key = Flask(__name__), SigningKey.generate()
    redis = Redis(connection_pool=BlockingConnectionPool.from_url(f"unix://{socket}", max_connections=1000))

    @app.post("/<match>")
    def act(match: str) -> Response:
        sent = request.get_data()
        redis.xadd(match, {"event": _EVENT})
        reply = {"signature": key.sign(sent).signature.hex(), "view": _VIEW}
        return Response(json.dumps(reply), mimetype="application/json")

    return app
