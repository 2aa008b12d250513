"""Plays one match over HTTP, with a judge and an audience, and records it all."""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from faults.clients.audience import SEATS, Audience
from faults.clients.http import RefusedError
from faults.clients.venue import Venue
from faults.ledger import Finding, Json, Played, Sent
from faults.waiting import RESUMES_WITHIN, comes

_ROUTES = {"joined": "join", "acted": "actions", "conceded": "concede", "ruled": "rulings"}
_LAG = 3
"""Seconds that the players wait for their streams."""


class Style(NamedTuple):
    most: int
    """Requests after which a seat concedes."""
    pace: float = 0.12
    """Seconds between moves, on average."""
    crowd: int = 0


class Table:
    def __init__(
        self, venue: Venue, game: Json, name: str, style: Style, moved: Callable[[float], None]
    ) -> None:
        """`name` seeds it. `moved` gets the time at which a move was sent, once all have been told of it."""
        self._venue, self._game, self._name, self._style, self._moved = venue, game, name, style, moved
        self._ledger = venue.ledger
        self._luck = Random(name)
        self._client = venue.client(Random(f"{name} client"))
        self._judge = f"judge:{venue.judge['id']}"
        self._decisions: list[int] = []
        """The events after which a decision was open, and that no rewind has undone."""

    def host(self) -> None:
        """A match of its own, from its creation to its last event."""
        terms: Json = {"game": self._game["id"], "options": {"max_turns": self._venue.turns}}
        if self._luck.random() < 0.5:
            # No flag falls in a run. But with a clock the server adds events of its own, for outages.
            terms["clock"] = {"seconds": 7_200}
        create = partial(self._client.post, "/v1/matches", self._venue.admin, terms, self._name)
        created = create()
        self.seat(created["id"], created["tokens"])
        if create() != created:
            self._ledger.findings.append(
                Finding("retry_differs", created["id"], "A retry made another match.")
            )
        try:
            self.play()
        finally:
            self.close()

    def seat(self, id: str, tokens: Json, *, registered: bool = False) -> None:
        """A seat that is `registered` in a tournament joins without a name or a deck."""
        self.played, self._registered = Played(id), registered
        self._tokens = {**tokens, self._judge: self._venue.judge["token"]}
        self._audience = Audience(self._venue, self.played, self._tokens, self._name, self._style.crowd)
        self._ledger.matches.append(self.played)

    def play(self) -> None:
        view = self._audience.view(self._client, "p1")
        while view["status"] != "finished":
            view = self._step(view)
        self.played.finished = True

    def close(self) -> None:
        """Once the match has its last event."""
        try:
            # A stream that is still short of the end after this is a gap, which the check reports.
            last = self._audience.view(self._client, "p1")
            self.played.has_call = bool(last["calls"])
            comes(partial(self._audience.has_heard, last["version"]), RESUMES_WITHIN)
        finally:
            self.played.over = True

    def _step(self, view: Json) -> Json:
        if not self._venue.closing.is_set():
            self._client.pause(self._luck.uniform(0, 2 * self._style.pace))
        if (decision := view["decision"]) and "options" not in decision:
            view = self._audience.view(self._client, decision["seat"])
            if "options" not in (view["decision"] or ()):
                return view
        number, began = len(self.played.sent), time.monotonic()
        sent = Sent(self.played.id, *self._choose(view, number), key=f"{self._name}-{number}")
        self.played.sent.append(sent)
        try:
            with self._venue.sending(sent):
                view = self._send(sent)
        except RefusedError as error:
            # Nobody else moves in this match, so what was legal in the last view still is.
            self._ledger.findings.append(Finding("refused", self.played.id, str(error)))
            return self._audience.view(self._client, "p1")
        if self._client.was_retried:
            self._repeat(sent)
        if self._luck.random() < 0.1:
            self._repeat(self._luck.choice([each for each in self.played.sent if each.receipts]))
        if self._venue.closing.is_set():
            return view
        # The wait has an end, since a move that the store has lost will never be streamed.
        if comes(partial(self._audience.has_heard, sent.receipts[0]["seq"]), _LAG):
            self._moved(began)
        else:
            self._ledger.count("late")
        return view

    def _choose(self, view: Json, number: int) -> tuple[str, str, Json]:
        luck = self._luck
        if empty := [seat for seat in SEATS if view["players"][seat] is None]:
            own = {"name": empty[0], "starter_deck": luck.choice(self._game["starter_decks"])}
            return empty[0], "joined", {"entropy": str(luck.random()), **({} if self._registered else own)}
        if number >= self._style.most or view["status"] != "playing":
            return luck.choice(SEATS), "conceded", {"scope": "match"}
        if luck.random() < 0.15:
            # A second answer to a decision is refused anyhow. Only its key keeps a ruling from doubling.
            return self._judge, "ruled", {**self._ruling(), "reason": f"Request {number}."}
        decision = view["decision"]
        self._decisions.append(view["version"])
        # Mostly as many options as it may choose, so that games end.
        chosen = luck.sample(decision["options"], luck.choice([decision["min"], *[decision["max"]] * 3]))
        return decision["seat"], "acted", {"decision": decision["id"], "choose": [o["id"] for o in chosen]}

    def _ruling(self) -> Json:
        luck = self._luck
        kind = luck.choice(["note", "note", "warning", "rewind", "rewind"][: None if self._decisions else 3])
        if kind != "rewind":
            return {"kind": kind, "seat": luck.choice(SEATS)} if kind == "warning" else {"kind": kind}
        to = luck.choice(self._decisions[-3:])
        del self._decisions[self._decisions.index(to) :]
        return {"kind": kind, "to": to, "order": luck.choice(["keep", "reshuffle"])}

    def _send(self, sent: Sent) -> Json:
        path, audience = f"{self.played.path}/{_ROUTES[sent.kind]}", self._audience
        outcome = self._client.post(path, self._tokens[sent.actor], sent.body, sent.key)
        sent.receipts.append(outcome["receipt"])
        audience.acknowledged = max(audience.acknowledged, outcome["receipt"]["seq"])
        return audience.record(sent.actor, audience.acknowledged, outcome["view"])

    def _repeat(self, sent: Sent) -> None:
        try:
            self._send(sent)
        except RefusedError as error:
            self._ledger.findings.append(Finding("retry_differs", self.played.id, str(error)))
