"""Two thin clients that play Kaijudo over HTTP, each on its own connection and its own live stream."""

import json
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

from bench.failure import BenchError
from bench.servers import Server
from bench.wire import Connection, Json, Stream

GAME = "kaijudo"
SEATS = ("p1", "p2")


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    """Seconds from sending to the reply, for each acknowledged action."""
    events: int = 0
    finished: int = 0


async def starter_decks(server: Server) -> list[str]:
    with closing(Connection(server.port)) as connection:
        games = json.loads(await connection.get("/v1/games", server.token))["games"]
    return next(list(game["starter_decks"]) for game in games if game["id"] == GAME)


class Table:
    """One match at a time, with one action in flight."""

    def __init__(self, server: Server, decks: Sequence[str], tally: Tally, seed: int) -> None:
        self._server, self._decks, self._tally, self.random = server, decks, tally, Random(seed)
        self._connections = {seat: Connection(server.port) for seat in SEATS}
        self._streams: dict[str, Stream] = {}
        self._tokens: dict[str, str] = {}
        self._path = self._head = ""
        self.version = 0
        self.view: Json = {}
        """From the last reply."""

    @property
    def playing(self) -> bool:
        return self.view.get("status") == "playing"

    async def begin(self, *, streams: bool = True, **terms: object) -> None:
        admin = self._connections["p1"]
        made = json.loads(await admin.post("/v1/matches", self._server.token, {"game": GAME, **terms}))
        self._path, self._tokens, self.version = f"/v1/matches/{made['id']}", made["tokens"], 1
        self._tally.events += 1
        for seat, deck in zip(SEATS, self.random.sample(self._decks, 2), strict=True):
            entropy = self.random.randbytes(16).hex()
            await self.send(seat, "join", {"name": seat, "starter_deck": deck, "entropy": entropy})
        for seat in SEATS if streams else ():
            stream = self._streams[seat] = Stream(self._server.port)
            await stream.open(f"{self._path}/events", self._tokens[seat])

    async def send(self, seat: str, route: str, body: Json) -> float:
        """The seconds that the reply took."""
        sent = time.perf_counter()
        reply = await self._connections[seat].post(f"{self._path}/{route}", self._tokens[seat], body)
        took = time.perf_counter() - sent
        outcome = json.loads(reply)
        receipt, self.view = outcome["receipt"], outcome["view"]
        if receipt["seq"] != self.version + 1:
            raise BenchError(f"{self._path}: the receipt after event {self.version} is for {receipt['seq']}.")
        self.version, self._head = receipt["seq"], receipt["head"]
        self._tally.events += 1
        return took

    async def decision(self) -> Json:
        """With its options: from the reply if the same seat goes on, or else from the next seat's stream."""
        decision: Json = self.view["decision"]
        if "options" not in decision:
            decision = (await self._streams[decision["seat"]].reach(self.version))["decision"]
        return decision

    async def answer(self, decision: Json, chosen: Sequence[Json]) -> float:
        body = {"decision": decision["id"], "choose": [option["id"] for option in chosen]}
        took = await self.send(decision["seat"], "actions", body)
        self._tally.latencies.append(took)
        return took

    async def act(self) -> float:
        """Takes one action at random, and first replaces the match if it is over."""
        if not self.playing:
            await self.end()
            await self.begin()
        decision = await self.decision()
        many = self.random.randint(decision["min"], decision["max"])
        return await self.answer(decision, self.random.sample(decision["options"], many))

    async def check_streams(self) -> None:
        """Each has had every event once, in order, and its last is the one that the last receipt names."""
        for seat, stream in self._streams.items():
            if (await stream.reach(self.version))["hash"] != self._head:
                raise BenchError(f"{self._path}: {seat}'s event {self.version} is not the receipt's.")
            if self.playing:
                stream.check_open()

    async def end(self) -> None:
        await self.check_streams()
        while self._streams:
            self._streams.popitem()[1].close()
        if self.view and not self.playing:
            if self.view["status"] != "finished":
                raise BenchError(f"{self._path} is {self.view['status']} after event {self.version}.")
            self._tally.finished += 1
        self.view = {}

    def close(self) -> None:
        for link in (*self._connections.values(), *self._streams.values()):
            link.close()
