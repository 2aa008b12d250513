"""A client that knows no rule of any game."""

import json
import os
import random
import zlib
from collections import Counter
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

SEATS = ("p1", "p2")
_JUDGES = {}
_DRAWN = Counter()


def luck():
    """Another value at each call, but the same ones in each run of a test, whatever ran before it."""
    test = os.environ.get("PYTEST_CURRENT_TEST", "")
    _DRAWN[test] += 1
    return f"{zlib.crc32(test.encode()):x}-{_DRAWN[test]}"


class Reply(NamedTuple):
    status: int
    headers: object
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def ok(self):
        assert self.status in (200, 201), self.data
        return self.json

    @property
    def problem(self):
        """The status and the code of what must be a whole problem document."""
        assert self.headers["Content-Type"] == "application/problem+json", self.data[:300]
        document = self.json
        assert document["status"] == self.status and document["title"] and document["detail"]
        return self.status, document["code"]


class Client:
    def __init__(self, port, admin):
        self.port, self.admin, self._games = port, admin, None

    @contextmanager
    def open(self, method, path, token=None, body=None, key=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if token is not None:
            headers["Authorization"] = f"Bearer {token}"
        if key is not None:
            headers["Idempotency-Key"] = key
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            with connection.getresponse() as response:
                yield response

    def send(self, *request, **headers):
        with self.open(*request, **headers) as response:
            return Reply(response.status, response.headers, response.read())

    def get(self, path, token=None, **headers):
        return self.send("GET", path, token, **headers)

    def post(self, path, token, body=None, **headers):
        return self.send("POST", path, token, body, **headers)

    @contextmanager
    def stream(self, path, token, **headers):
        """Its messages, each with its id as `seq`."""
        with self.open("GET", path, token, Accept="text/event-stream", **headers) as response:
            assert response.headers["Content-Type"].startswith("text/event-stream")
            yield _messages(response)

    def floor(self, token=None, **wanted):
        return self.get(f"/v1/matches?{urlencode(wanted)}", token or self.admin).ok

    def pair(self, event, round, pairings, key=None, **terms):
        body = {"event": event, "round": round, "game": "kaijudo", "pairings": pairings, **terms}
        return self.post("/v1/rounds", self.admin, body, key=key, Luck=luck())

    def seat(self, table):
        return Hosted(self, table["id"], {**table["tokens"], "admin": self.admin})

    def judge(self, name="Jo"):
        """One judge to a name, since the server would number a second."""
        # Servers with different stores share an admin token, so each name may have several tokens.
        tokens = _JUDGES.setdefault((self.admin, name), [])
        for token in tokens:
            if self.get("/v1/matches?limit=1", token).status != 401:
                return token
        tokens.append(self.post("/v1/officials", self.admin, {"name": name}).ok["token"])
        return tokens[-1]

    def starter_decks(self, game="kaijudo"):
        self._games = self._games or self.get("/v1/games").ok["games"]
        return next(each for each in self._games if each["id"] == game)["starter_decks"]

    def create(self, game="kaijudo", **more):
        return self.seat(self.post("/v1/matches", self.admin, {"game": game, **more}, Luck=luck()).ok)

    def begin(self, game="kaijudo", decks=None, **more):
        """A match that both seats have joined."""
        match = self.create(game, **more)
        decks = decks or [{"starter_deck": name} for name in self.starter_decks(game)[:2]]
        for seat, deck in zip(SEATS, decks, strict=True):
            joined = match.post(seat, "join", {"name": f"Player {seat}", "entropy": seat, **deck})
            match.receipts.append(joined.ok["receipt"])
        return match


class Hosted:
    """One match. `who` is a role, or else a token."""

    def __init__(self, client, id, tokens):
        self.client, self.id, self.tokens = client, id, tokens
        self.path = f"/v1/matches/{id}"
        self.receipts = []
        self._luck = random.Random(7)

    def through(self, client):
        return Hosted(client, self.id, self.tokens)

    def get(self, who, rest="", **headers):
        return self.client.get(self.path + rest, self.tokens.get(who, who), **headers)

    def post(self, who, route, body=None, **headers):
        return self.client.post(f"{self.path}/{route}", self.tokens.get(who, who), body, **headers)

    def view(self, who="spectator"):
        return self.get(who).ok

    def rule(self, judge, kind, **details):
        """The judge's view afterwards."""
        outcome = self.post(judge, "rulings", {"kind": kind, "reason": f"Why {kind}.", **details}).ok
        self.receipts.append(outcome["receipt"])
        return outcome["view"]

    def events(self, who="spectator"):
        return self.get(who, "/events").ok["events"]

    def decision(self):
        """The open one, with its options, or None."""
        asked = self.view("p1")["decision"]
        return asked if asked is None or asked["seat"] == "p1" else self.view("p2")["decision"]

    def answer(self, decision):
        """Eager, so that games end."""
        count = self._luck.choice([decision["min"], *[decision["max"]] * 3])
        chosen = self._luck.sample(decision["options"], count)
        return {"decision": decision["id"], "choose": [option["id"] for option in chosen]}

    def play(self, moves=None, after_each=lambda: None):
        """To the end, or for so many moves."""
        decision = self.decision()
        while decision is not None and moves != 0:
            body = self.answer(decision)
            outcome = self.post(decision["seat"], "actions", body, key=decision["id"]).ok
            self.receipts.append(outcome["receipt"])
            after_each()
            decision, moves = outcome["view"]["decision"], moves and moves - 1
            if decision is not None and "options" not in decision:
                decision = self.view(decision["seat"])["decision"]
        return self

    def stream(self, who, query="", **headers):
        return self.client.stream(f"{self.path}/events{query}", self.tokens.get(who, who), **headers)


def _messages(response):
    fields = {}
    for line in response:
        name, _, value = line.decode().removesuffix("\n").partition(": ")
        fields[name] = value
        if line == b"\n" and "data" in fields:
            event, number, fields = json.loads(fields["data"]), fields["id"], {}
            assert number == str(event.setdefault("seq", int(number)))
            yield event
