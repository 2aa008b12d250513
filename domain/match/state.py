"""Where a match stands, folded from its events with no rules at all.

It reads only fields that every viewer gets, so it folds a redacted log as well as a whole one.
"""

from collections import Counter
from typing import Any, NamedTuple

from domain.match.clocks import Clocks
from domain.match.record import Body, Header
from domain.table.seats import SEATS

Result = tuple[str | None, str]
"""The winning seat, or None for a draw, and the reason."""
PENALTIES = ("warning", "game_loss", "match_loss")
_PLAY = frozenset({"facts", "ask", "ended", "result"})
_CLOSE_CALLS = ("answer", "resume", "award", "void", "match_loss")


class Call(NamedTuple):
    seq: int
    by: str
    """A seat, or "server"."""
    message: str | None
    """A player's may name hidden cards, so only they and the judges get it."""
    time: int


class Penalty(NamedTuple):
    seq: int
    seat: str
    kind: str
    judge: str
    reason: str


class MatchState:
    def __init__(self, header: Header, created: Body) -> None:
        self.id = header.match
        self.version = header.seq
        self.game: str = created["game"]
        self.revision: int = created["revision"]
        self.options: dict[str, Any] = created["options"]
        self.best_of: int = created["best_of"]
        self.commitment: str = created["commitment"]
        self.event: dict[str, Any] | None = created["event"]
        """Its name, and this match's round, table and paired players."""
        self.clocks = Clocks(created["clock"], self.options, header.time)
        self.names: dict[str, str] = {}
        self.status = "waiting"
        """Or "playing", "paused" or "finished"."""
        self.game_number = 1
        self.first: str | None = None
        """Who started the current game."""
        self.games: list[Result] = []
        self.result: Result | None = None
        self.finished_at = 0
        self.void = False
        self.asked: tuple[Any, ...] | None = None
        """The open decision: seat, prompt, least, most, options, source."""
        self.asked_at = 0
        self.decider: str | None = None
        self.held = False
        """Paused by a judge or by a crash, as against by an open call."""
        self.draw_offer: tuple[str, str] | None = None
        """The seat that offered, and the scope."""
        self.calls: list[Call] = []
        """The open ones."""
        self.asked_for: Counter[tuple[str, str]] = Counter()
        """How many calls and offers there have been, by seat and kind of event."""
        self.looked: set[str] = set()
        """The judges, as actors, who may see the hidden cards."""
        self.disclosed = False
        self.generations = dict.fromkeys(SEATS, 0)
        """How often each seat's token has been replaced."""
        self.rulings: list[int] = []
        self.superseded: dict[int, int] = {}
        """Each ruling that a later one has superseded, and which."""
        self.rewinds: dict[int, int] = {}
        """Each event that went back, and to which."""
        self._reshuffles: set[int] = set()
        self._penalties: list[Penalty] = []
        self._plays: list[int] = []

    @property
    def paused(self) -> bool:
        return self.held or (self.options["judged"] and any(call.by in SEATS for call in self.calls))

    def _status(self) -> str:
        if self.result is not None:
            return "finished"
        if self.held or (self.calls and self.paused):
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

    @property
    def deadline(self) -> int | None:
        """When a time limit is reached if nothing happens, in milliseconds since 1970."""
        limit = self.clocks.limit(self.status, self.decider) if self.clocks.limited else None
        return None if limit is None else limit[0]

    @property
    def penalties(self) -> list[Penalty]:
        """Those that stand."""
        return [penalty for penalty in self._penalties if penalty.seq not in self.superseded]

    def line(self, at: int) -> list[int]:
        """The events that led to the position after event `at`: all but those that a rewind undid."""
        seqs = []
        while at > 0:
            seqs.append(at)
            at = min(self.rewinds.get(at, at), at - 1)
        return seqs[::-1]

    def last_reshuffle(self, at: int) -> int | None:
        """The latest ruling to reshuffle among the events that led to event `at`."""
        return max(self._reshuffles.intersection(self.line(at)), default=None) if self._reshuffles else None

    def abandoned(self) -> set[int]:
        """The events whose effect on the games has been undone. A look or a warning never is."""
        return set(self._plays).difference(self.line(self.version)) if self.rewinds else set()

    def apply(self, header: Header, body: Body) -> None:
        self.version = header.seq
        kind, actor, then = header.kind, header.actor, body["then"]
        self.clocks.run(header.time, body["lost"] if kind == "outage" else 0, self.status, self.decider)
        if kind == "acted":
            self.clocks.add(actor, self.clocks.increment)
            # To play on is to decline.
            if self.draw_offer and self.draw_offer[0] != actor:
                self.draw_offer = None
        elif kind == "joined":
            self.names[actor] = body["name"]
        elif kind == "draw_offered":
            self.draw_offer = (actor, body["scope"])
            self.asked_for[actor, kind] += 1
        elif kind == "called":
            self.calls.append(Call(header.seq, actor, body.get("message"), header.time))
            self.asked_for[actor, kind] += 1
        elif kind == "call_withdrawn":
            self.calls = [call for call in self.calls if call.by != actor]
        elif kind == "ruled":
            self._ruled(header, body)
        if kind != "joined" and not _PLAY.isdisjoint(then):
            self._plays.append(header.seq)
        self._follow(header, then)
        self.status, self.decider = self._status(), None if self.asked is None else self.asked[0]

    def _ruled(self, header: Header, body: Body) -> None:
        ruling = body["ruling"]
        self.rulings.append(header.seq)
        if "supersedes" in body:
            self.superseded[body["supersedes"]] = header.seq
        if body.get("order") == "reshuffle":
            self._reshuffles.add(header.seq)
        if ruling in _CLOSE_CALLS:
            self.calls = []
        if ruling in PENALTIES:
            self._penalties.append(Penalty(header.seq, body["seat"], ruling, body["name"], body["reason"]))
        elif ruling == "look":
            self.looked.add(header.actor)
        elif ruling == "new_token":
            self.generations[body["seat"]] += 1
        elif ruling == "add_time":
            for seat in [body["seat"]] if "seat" in body else SEATS:
                self.clocks.add(seat, body["seconds"] * 1000)
            if body.get("seat") in (None, self.decider) or self.decider is None:
                self.clocks.waited -= body["seconds"] * 1000

    def _follow(self, header: Header, then: Body) -> None:
        seq = header.seq
        if "back" in then:
            self.rewinds[seq], self.game_number, self.first, games = then["back"]
            self.games, self.void, self.clocks.waited = list(games), False, 0
            self.result = self.asked = self.draw_offer = None
        if "game" in then or "forfeited" in then:
            self.game_number, self.first = then.get("game") or then["forfeited"], None
        self.first = then.get("first", self.first)
        if "ended" in then:
            self.games.append(then["ended"])
            self.draw_offer = None
        if "ask" in then:
            self.asked, self.asked_at, self.clocks.waited = then["ask"], seq, 0
        if "result" in then:
            self.result, self.finished_at, self.void = then["result"], seq, "void" in then
            self.asked = self.draw_offer = None
        if "call" in then:
            self.calls.append(Call(seq, "server", then["call"], header.time))
        self.held = then.get("paused", self.held)
        self.disclosed = then.get("disclosed", self.disclosed)
