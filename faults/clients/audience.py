"""Those who only read a match: each live stream, and an onlooker who keeps asking."""

from functools import partial
from random import Random

from faults.clients.http import Client
from faults.clients.venue import Venue
from faults.ledger import Json, Played, Streamed, Viewed, digest, event_digest

SEATS = ("p1", "p2")
_VIEWERS = (*SEATS, "spectator")
_GLANCE = 0.4
"""Seconds between the onlooker's requests, on average."""
_HEAVY = 0.1
"""The share of them that ask for a replay or an export, at a table with a crowd."""


class Audience:
    def __init__(self, venue: Venue, played: Played, tokens: Json, name: str, crowd: int) -> None:
        """`crowd` is how many spectators follow beyond the first."""
        self.acknowledged = 0
        """The last event that a player or the judge has a receipt for."""
        self._venue, self._played, self._tokens, self._name, self._crowd = venue, played, tokens, name, crowd
        played.streams = {viewer: [] for viewer in (*_VIEWERS, *(f"spectator {n}" for n in range(crowd)))}
        for viewer in played.streams:
            venue.spawn(partial(self._follow, viewer))
        venue.spawn(self._look_on)

    def view(self, client: Client, actor: str) -> Json:
        acknowledged = self.acknowledged
        return self.record(actor, acknowledged, client.get(self._played.path, self._tokens[actor]))

    def record(self, actor: str, acknowledged: int, view: Json) -> Json:
        self._played.views.append(Viewed(actor, view["version"], digest(view), acknowledged))
        return view

    def has_heard(self, seq: int) -> bool:
        return all(self._reached(viewer) >= seq for viewer in self._played.streams)

    def _reached(self, viewer: str) -> int:
        heard = self._played.streams[viewer]
        return heard[-1].id if heard else 0

    def _follow(self, viewer: str) -> None:
        client, token = self._venue.client(Random(f"{self._name} {viewer}")), self._tokens[viewer.split()[0]]
        while not self._played.over:
            for id, event in client.stream(f"{self._played.path}/events", token, self._reached(viewer)):
                self._played.streams[viewer].append(Streamed(id, event_digest(event)))
                if event.get("disclosed"):
                    return
            self._venue.ledger.count("reconnects")
            client.pause(0.1)

    def _look_on(self) -> None:
        """Reads while the players wait, when a server could show a move that it may yet lose."""
        luck, path = Random(f"{self._name} onlooker"), self._played.path
        client = self._venue.client(luck)
        while not (self._played.finished or self._played.over):
            view = self.view(client, viewer := luck.choice(_VIEWERS))
            if self._crowd and luck.random() < _HEAVY:
                client.fetch(f"{path}/{luck.choice(['replay', 'export'])}", token := self._tokens[viewer])
                self.record(viewer, 0, client.get(f"{path}?at={luck.randint(1, view['version'])}", token))
            client.pause(luck.uniform(0, 2 * _GLANCE))
