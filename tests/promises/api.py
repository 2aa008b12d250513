"""A client of the HTTP API that knows only what docs/http.md and docs/signing.md say."""

import base64
import json
import random
import time
from dataclasses import dataclass
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from nacl.signing import SigningKey


def public_key(secret):
    return bytes(SigningKey(bytes.fromhex(secret)).verify_key).hex()


def signature(match, seat, verb, *words):
    """The field to add to a request, if `match["secrets"]` has a key for the seat."""
    if not (secret := match.get("secrets", {}).get(seat)):
        return {}
    statement = " ".join(["judgecall", verb, match["id"], seat, *words])
    signed = SigningKey(bytes.fromhex(secret)).sign(statement.encode())
    return {"signature": base64.b64encode(signed.signature).decode()}


@dataclass(frozen=True)
class Api:
    address: str
    admin: str

    def send(self, path, token=None, body=None, key=None):
        """The reply's status and bytes. A request with a body is a POST."""
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if key:
            headers["Idempotency-Key"] = key
        data = None if body is None else json.dumps(body).encode()
        try:
            with urlopen(Request(self.address + path, data, headers), timeout=60) as reply:
                return reply.status, reply.read()
        except HTTPError as error:
            return error.code, error.read()

    def download(self, path, token=None, body=None, key=None):
        status, content = self.send(path, token, body, key)
        if status >= 300:
            raise RuntimeError(f"{path} answered {status}: {content.decode()}")
        return content

    def call(self, path, token=None, body=None, key=None):
        return json.loads(self.download(path, token, body, key))

    def answer(self, path, token, body=None, key=None):
        status, content = self.send(path, token, body, key)
        return {"status": status, "reply": json.loads(content)}

    def moves(self, match):
        """Yields a seat and a random legal action for the caller to send, until the match is over."""
        path, chance = f"/v1/matches/{match['id']}", random.Random(1)
        seat, deadline = "p1", time.monotonic() + 120
        while (view := self.call(path, match["tokens"][seat]))["status"] != "finished":
            if time.monotonic() > deadline:
                raise TimeoutError(f"{path} is still {view['status']} at event {view['version']}")
            decision = view["decision"]
            if decision["seat"] == match.get("bot"):
                time.sleep(0.01)
            elif decision["seat"] != seat:
                seat = decision["seat"]
            else:
                chosen = chance.sample(decision["options"], chance.randint(decision["min"], decision["max"]))
                choose = [option["id"] for option in chosen]
                signed = signature(match, seat, "move", decision.get("anchor"), decision["id"], *choose)
                yield seat, {"decision": decision["id"], "choose": choose, **signed}
