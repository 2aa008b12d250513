"""Plays one match over HTTP, with a judge, three live streams and an onlooker, and records it all."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random
from threading import Event

from faults.client import Client, RefusedError
from faults.ledger import Finding, Json, Ledger, Played, Sent, Streamed, Viewed, digest
from faults.waiting import RESUMES_WITHIN, comes

SEATS = ("p1", "p2")
VIEWERS = (*SEATS, "spectator")
_ROUTES = {"joined": "join", "acted": "actions", "conceded": "concede", "ruled": "rulings"}
_PACE = 0.12
"""Seconds between moves, on average."""
_GLANCE = 0.4
_LAG = 3
"""Seconds that the players wait for their streams."""


@dataclass
class Venue:
    """What all the tables of a run share."""

    ledger: Ledger
    client: Callable[[Random], Client]
    spawn: Callable[[Callable[[], None]], object]
    admin: str
    judge: Json
    turns: int
    """After which a game is drawn by its rules. Play at random can go on for hundreds."""
    closing: Event = field(default_factory=Event)
    """Once it is set, the matches in hand are played out with no pauses, and no other is begun."""


class Table:
    def __init__(
        self, venue: Venue, game: Json, name: str, most: int, moved: Callable[[float], None]
    ) -> None:
        """`name` seeds it. A seat concedes after `most` requests.

        `moved` gets the time at which a move was sent, once all have been told of it.
        """
        self._most = most
        self._venue, self._game, self._name, self._moved = venue, game, name, moved
        self._ledger = venue.ledger
        self._luck = Random(name)
        self._client = venue.client(Random(f"{name} client"))
        self._judge = f"judge:{venue.judge['id']}"
        self._acknowledged = 0

    def play(self) -> None:
        self._create()
        for viewer in VIEWERS:
            self._venue.spawn(partial(self._follow, viewer))
        self._venue.spawn(self._look_on)
        try:
            view = self._view(self._client, "p1")
            while view["status"] != "finished":
                view = self._step(view)
            # A stream that is still short of the end after this is a gap, which the check reports.
            comes(partial(self._is_streamed, view["version"]), RESUMES_WITHIN)
        finally:
            self._played.over = True

    def _create(self) -> None:
        terms: Json = {"game": self._game["id"], "options": {"max_turns": self._venue.turns}}
        if self._luck.random() < 0.5:
            # No flag falls in a run. But with a clock the server adds events of its own, for outages.
            terms["clock"] = {"seconds": 7_200}
        create = partial(self._client.post, "/v1/matches", self._venue.admin, terms, self._name)
        created = create()
        self._played = Played(created["id"], streams={viewer: [] for viewer in VIEWERS})
        self._ledger.matches.append(self._played)
        self._path = f"/v1/matches/{created['id']}"
        self._tokens = {**created["tokens"], self._judge: self._venue.judge["token"]}
        if create() != created:
            self._ledger.findings.append(
                Finding("retry_differs", created["id"], "A retry made another match.")
            )

    def _step(self, view: Json) -> Json:
        if not self._venue.closing.is_set():
            self._client.pause(self._luck.uniform(0, 2 * _PACE))
        if (decision := view["decision"]) and "options" not in decision:
            view = self._view(self._client, decision["seat"])
            if "options" not in (view["decision"] or ()):
                return view
        number, began = len(self._played.sent), time.monotonic()
        sent = Sent(self._played.id, *self._choose(view, number), key=f"{self._name}-{number}")
        self._played.sent.append(sent)
        self._ledger.unanswered[sent.key] = sent
        try:
            view = self._send(sent)
        except RefusedError as error:
            # Nobody else moves in this match, so what was legal in the last view still is.
            self._ledger.findings.append(Finding("refused", self._played.id, str(error)))
            return self._view(self._client, "p1")
        finally:
            del self._ledger.unanswered[sent.key]
        if self._client.was_retried:
            self._repeat(sent)
        if self._luck.random() < 0.1:
            self._repeat(self._luck.choice([each for each in self._played.sent if each.receipts]))
        if self._venue.closing.is_set():
            return view
        # The wait has an end, since a move that the store has lost will never be streamed.
        if comes(partial(self._is_streamed, sent.receipts[0]["seq"]), _LAG):
            self._moved(began)
        else:
            self._ledger.count("late")
        return view

    def _choose(self, view: Json, number: int) -> tuple[str, str, Json]:
        luck = self._luck
        if empty := [seat for seat in SEATS if view["players"][seat] is None]:
            deck = luck.choice(self._game["starter_decks"])
            return empty[0], "joined", {"name": empty[0], "starter_deck": deck, "entropy": str(luck.random())}
        if number >= self._most or view["status"] != "playing":
            return "p1", "conceded", {"scope": "match"}
        if luck.random() < 0.15:
            # A second answer to a decision is refused anyhow. Only its key keeps a ruling from doubling.
            ruling = luck.choice([{"kind": "note"}] * 4 + [{"kind": "warning", "seat": luck.choice(SEATS)}])
            return self._judge, "ruled", {**ruling, "reason": f"Request {number}."}
        decision = view["decision"]
        # Mostly as many options as it may choose, so that games end.
        chosen = luck.sample(decision["options"], luck.choice([decision["min"], *[decision["max"]] * 3]))
        return decision["seat"], "acted", {"decision": decision["id"], "choose": [o["id"] for o in chosen]}

    def _send(self, sent: Sent) -> Json:
        path = f"{self._path}/{_ROUTES[sent.kind]}"
        outcome = self._client.post(path, self._tokens[sent.actor], sent.body, sent.key)
        sent.receipts.append(outcome["receipt"])
        self._acknowledged = max(self._acknowledged, outcome["receipt"]["seq"])
        return self._record(sent.actor, self._acknowledged, outcome["view"])

    def _repeat(self, sent: Sent) -> None:
        try:
            self._send(sent)
        except RefusedError as error:
            self._ledger.findings.append(Finding("retry_differs", self._played.id, str(error)))

    def _view(self, client: Client, actor: str) -> Json:
        acknowledged = self._acknowledged
        return self._record(actor, acknowledged, client.get(self._path, self._tokens[actor]))

    def _record(self, actor: str, acknowledged: int, view: Json) -> Json:
        self._played.views.append(Viewed(actor, view["version"], digest(view), acknowledged))
        return view

    def _is_streamed(self, seq: int) -> bool:
        return all(self._reached(viewer) >= seq for viewer in VIEWERS)

    def _reached(self, viewer: str) -> int:
        heard = self._played.streams[viewer]
        return heard[-1].id if heard else 0

    def _follow(self, viewer: str) -> None:
        client = self._venue.client(Random(f"{self._name} {viewer}"))
        while not self._played.over:
            for id, event in client.stream(
                f"{self._path}/events", self._tokens[viewer], self._reached(viewer)
            ):
                self._played.streams[viewer].append(Streamed(id, digest(event)))
                if event.get("disclosed"):
                    return
            self._ledger.count("reconnects")
            client.pause(0.1)

    def _look_on(self) -> None:
        """Reads while the players wait, when a server could show a move that it may yet lose."""
        luck = Random(f"{self._name} onlooker")
        client = self._venue.client(luck)
        while not self._played.over:
            self._view(client, luck.choice(VIEWERS))
            client.pause(luck.uniform(0, 2 * _GLANCE))
