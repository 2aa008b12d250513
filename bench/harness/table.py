"""Two thin clients that play Kaijudo over HTTP, each on its own connection and its own live stream."""

import base64
import json
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from typing import Any

from nacl.signing import SigningKey

from bench.harness.failure import BenchError
from bench.harness.servers import Server
from bench.harness.wire import Connection, Json, Stream

GAME = "kaijudo"
SEATS = ("p1", "p2")


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    """Seconds from sending to the reply, for each acknowledged action."""
    events: int = 0
    streamed: int = 0
    """Events that the streams gave, counted as each is closed."""
    finished: int = 0


async def starter_decks(server: Server) -> list[str]:
    with closing(Connection(server.port)) as connection:
        games = json.loads(await connection.get("/v1/games", server.token))["games"]
    return next(list(game["starter_decks"]) for game in games if game["id"] == GAME)


async def appoint_judge(server: Server) -> str:
    with closing(Connection(server.port)) as connection:
        return str(json.loads(await connection.post("/v1/officials", server.token, {"name": "Jo"}))["token"])


class Table:
    """One match at a time, with one action in flight."""

    CONNECTION = Connection
    STRICT = True
    """Whether only its own requests add events. With a clock, the server may give time back in one."""

    def __init__(
        self, server: Server, decks: Sequence[str], tally: Tally, seed: int, *, signed: bool = False
    ) -> None:
        self._server, self._decks, self._tally, self.random = server, decks, tally, Random(seed)
        self.port = server.port
        self.connections = {seat: self.CONNECTION(server.port) for seat in SEATS}
        self._keys = {seat: SigningKey.generate() for seat in SEATS if signed}
        self._streams: dict[str, Stream] = {}
        self.tokens: dict[str, str] = {}
        self.path = self._head = ""
        self.version = 0
        self.view: Json = {}
        """From the last reply."""

    @property
    def playing(self) -> bool:
        return self.view.get("status") == "playing"

    async def begin(self, *, streams: bool = True, deck: str | None = None, **terms: Any) -> None:
        """`deck` is a list for both seats, in place of the starter decks."""
        admin = self.connections["p1"]
        made = json.loads(await admin.post("/v1/matches", self._server.token, {"game": GAME, **terms}))
        self.path, self.tokens, self.version = f"/v1/matches/{made['id']}", made["tokens"], 1
        self._tally.events += 1
        for seat, starter in zip(SEATS, self.random.sample(self._decks, 2), strict=True):
            entropy = self.random.randbytes(16).hex()
            key = {"key": bytes(self._keys[seat].verify_key).hex()} if self._keys else {}
            cards = {"deck": deck} if deck else {"starter_deck": starter}
            await self.send(seat, "join", {"name": seat, **cards, "entropy": entropy, **key})
        for seat in SEATS if streams else ():
            stream = self._streams[seat] = Stream(self._server.port)
            await stream.open(f"{self.path}/events", self.tokens[seat])

    async def send(self, seat: str, route: str, body: Json, token: str | None = None) -> float:
        """The seconds that the reply took."""
        sent = time.perf_counter()
        reply = await self.connections[seat].post(f"{self.path}/{route}", token or self.tokens[seat], body)
        took = time.perf_counter() - sent
        outcome = json.loads(reply)
        receipt, self.view = outcome["receipt"], outcome["view"]
        if self.STRICT and receipt["seq"] != self.version + 1:
            raise BenchError(f"{self.path}: the receipt after event {self.version} is for {receipt['seq']}.")
        self.version, self._head = receipt["seq"], receipt["head"]
        self._tally.events += 1
        return took

    async def rule(self, judge: str, kind: str, **details: Any) -> None:
        await self.send("p1", "rulings", {"kind": kind, "reason": "For the benchmark.", **details}, judge)

    async def decision(self) -> Json:
        """With its options: from the reply if the same seat goes on, or else from the next seat's stream."""
        decision: Json = self.view["decision"]
        if "options" not in decision:
            decision = (await self._streams[decision["seat"]].reach(self.version))["decision"]
        return decision

    async def act(self, shun: str | None = None) -> float:
        """One action at random, not of the kind `shun` if it may. A finished match is first replaced."""
        if not self.playing:
            await self.replace()
        decision = await self.decision()
        many = self.random.randint(decision["min"], decision["max"])
        options = [option for option in decision["options"] if option["kind"] != shun]
        options = options if len(options) >= many else decision["options"]
        chosen = [option["id"] for option in self.random.sample(options, many)]
        seat, body = decision["seat"], {"decision": decision["id"], "choose": chosen}
        if self._keys:
            words = " ".join(
                ["judgecall move", self.view["id"], seat, decision["anchor"], decision["id"], *chosen]
            )
            body["signature"] = base64.b64encode(self._keys[seat].sign(words.encode()).signature).decode()
        took = await self.send(seat, "actions", body)
        self._tally.latencies.append(took)
        return took

    async def replace(self) -> None:
        await self.end()
        await self.begin()

    async def check_streams(self) -> None:
        """Each has had every event once, in order, and its last is the one that the last receipt names."""
        for seat, stream in self._streams.items():
            if (await stream.reach(self.version))["hash"] != self._head:
                raise BenchError(f"{self.path}: {seat}'s event {self.version} is not the receipt's.")
            if self.playing:
                stream.check_open()

    async def end(self) -> None:
        await self.check_streams()
        while self._streams:
            _, stream = self._streams.popitem()
            stream.close()
            self._tally.streamed += stream.last
        if self.view and not self.playing:
            if self.view["status"] != "finished":
                raise BenchError(f"{self.path} is {self.view['status']} after event {self.version}.")
            self._tally.finished += 1
        self.view = {}

    def hang_up(self) -> None:
        """For a long pause: a request could cross the server's closing of an idle connection."""
        for connection in self.connections.values():
            connection.close()

    def close(self) -> None:
        self.hang_up()
        for stream in self._streams.values():
            stream.close()
