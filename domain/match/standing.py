"""Where a match stands, folded from its events with no rules at all.

It reads only fields that every viewer gets, so it folds a redacted log as well as a whole one.
"""

from typing import Any

from domain.match.event import Body, Header
from domain.table.seats import SEATS

Result = tuple[str | None, str]
"""The winning seat, or None for a draw, and the reason."""


class Standing:
    def __init__(self, header: Header, created: Body) -> None:
        self.id = header.match
        self.version = header.seq
        self.game: str = created["game"]
        self.revision: int = created["revision"]
        self.options: dict[str, Any] = created["options"]
        self.best_of: int = created["best_of"]
        self.commitment: str = created["commitment"]
        self.names: dict[str, str] = {}
        self.game_number = 1
        self.first: str | None = None
        """Who started the current game."""
        self.games: list[Result] = []
        self.result: Result | None = None
        self.asked: tuple[Any, ...] | None = None
        """The open decision: seat, prompt, least, most, options, source."""
        self.asked_at = 0
        self.paused = False
        self.draw_offer: tuple[str, str] | None = None
        """The seat that offered, and the scope."""
        self.calls: list[tuple[int, str, str]] = []
        """What the judges have been told: seq, by whom, the message."""
        self.looked: set[str] = set()
        """The judges, as actors, who may see the hidden cards."""
        self.disclosed = False

    @property
    def status(self) -> str:
        if self.result is not None:
            return "finished"
        if self.paused:
            return "paused"
        return "playing" if len(self.names) == len(SEATS) else "waiting"

    @property
    def decision_id(self) -> str:
        """Named after the event that asked it, so no id can come twice."""
        return f"d{self.asked_at}"

    @property
    def between_games(self) -> bool:
        return len(self.games) == self.game_number

    @property
    def score(self) -> dict[str, int]:
        return {seat: sum(winner == seat for winner, _ in self.games) for seat in SEATS}

    def apply(self, header: Header, body: Body) -> None:
        self.version = header.seq
        if header.kind == "joined":
            self.names[header.actor] = body["name"]
        elif header.kind == "acted":
            # To play on is to decline.
            if self.draw_offer and self.draw_offer[0] != header.actor:
                self.draw_offer = None
        elif header.kind == "draw_offered":
            self.draw_offer = (header.actor, body["scope"])
        elif header.kind == "ruled" and body["ruling"] == "look":
            self.looked.add(header.actor)
        self._follow(header.seq, body["then"])

    def _follow(self, seq: int, then: Body) -> None:
        if "game" in then:
            self.game_number, self.first = then["game"], None
        self.first = then.get("first", self.first)
        if "ended" in then:
            self.games.append(then["ended"])
            self.draw_offer = None
        if "ask" in then:
            self.asked, self.asked_at = then["ask"], seq
        if "result" in then:
            self.result = then["result"]
            self.asked = self.draw_offer = None
        if "call" in then:
            self.calls.append((seq, "server", then["call"]))
        self.paused = then.get("paused", self.paused)
        self.disclosed = then.get("disclosed", self.disclosed)
