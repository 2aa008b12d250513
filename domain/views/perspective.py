"""One viewer's knowledge of a match, built up from only what each event showed them.

A view is drawn from this and nothing else. So the server, and a player at home with a redacted
file, draw the same one, and neither has a hidden card at hand to leak.
"""

from collections import deque
from typing import Any

from domain.match.record import Body, Header, Record
from domain.match.referee import pinned_faces
from domain.match.state import MatchState
from domain.table.decision import read_decision
from domain.table.face import Face
from domain.table.facts import Deal, Fact, Move, Show, read_facts
from domain.table.seats import JUDGE, OFFICIAL, SEATS
from domain.table.secrecy import witness, witness_decision
from domain.table.table import Table
from domain.views.narration import Narrator

_PUBLIC_FIELDS = {
    "created": ("format", "game", "revision", "options", "best_of", "clock", "event", "commitment"),
    "joined": ("name", "deck_hash"),
    "acted": ("decision",),
    "conceded": ("scope",),
    "draw_offered": ("scope",),
    "draw_agreed": ("scope",),
    "called": (),
    "call_withdrawn": (),
    "timed_out": (),
    "outage": ("lost",),
    # A correction's details are left to its facts, since a handle in a deck would tell its card.
    "ruled": ("ruling", "name", "reason", "seat", "seconds", "winner", "to", "order", "supersedes"),
    "crashed": ("decision",),
}
KINDS = frozenset(_PUBLIC_FIELDS)
_PUBLIC_OUTCOME = (
    "game",
    "forfeited",
    "back",
    "first",
    "ended",
    "result",
    "void",
    "call",
    "paused",
    "disclosed",
)
_RECENT = 8


class Perspective:
    state: MatchState
    narrator: Narrator

    def __init__(self, viewer: str, *, tells: bool = False) -> None:
        self.viewer = viewer
        self.tells = tells
        """Whether to put each event into words, in `told`. That can be done only as it is folded."""
        self.told: deque[dict[str, Any]] = deque(maxlen=_RECENT)
        self.version = 0
        self.table = Table(viewer)
        self.faces: dict[str, dict[str, Face]] = {seat: {} for seat in SEATS}
        """The cards that the viewer has read, by owner and name."""
        self._history: list[Record | tuple[Fact, ...]] = []
        """For each event, where to find its facts again if a judge rewinds."""
        self._pinned: dict[str, dict[str, Face]] = {}

    def witness(self, record: Record) -> Body:
        """Folds a whole event, and returns the part of it that this viewer gets."""
        header, body = record.header, record.shared_body()
        fields: tuple[str, ...] = _PUBLIC_FIELDS[header.kind]
        if self.viewer == JUDGE:
            fields += ("choose", "deck", "error", "message")
        elif self.viewer == header.actor:
            fields += ("choose", "message")
        elif self.viewer == OFFICIAL:
            fields += ("message",)
        seen = {name: body[name] for name in fields if name in body}
        if header.kind == "joined":
            seen["gave_entropy"] = bool(body["entropy"])
            self._pinned[header.actor] = pinned_faces(body)
        then = body["then"]
        seen["then"] = outcome = {}
        if not then.keys().isdisjoint(_PUBLIC_OUTCOME):
            outcome.update({name: then[name] for name in _PUBLIC_OUTCOME if name in then})
        if "ask" in then:
            outcome["ask"] = then["ask"]
        self._history.append(record)
        self._fold(header, record.hash, seen, then.get("facts", ()), whole=True)
        return seen

    def fold(self, header: Header, head: bytes, seen: Body) -> None:
        """Folds what `witness` once returned for this viewer. `head` is the header's hash."""
        for seat, faces in seen.get("cards", {}).items():
            self.faces[seat].update({name: Face.read(name, face) for name, face in faces.items()})
        self._history.append(seen["then"].get("facts", ()))
        self._fold(header, head, seen, seen["then"].get("facts", ()), whole=False)

    def _fold(self, header: Header, head: bytes, seen: Body, facts: tuple[Fact, ...], *, whole: bool) -> None:
        if header.seq == 1:
            self.state = MatchState(header, seen)
            self.narrator = Narrator(self.state, self.table, self.faces)
        table, then = self.table, seen["then"]
        told = self.narrator.event(header, head, seen) if self.tells else None
        if "back" in then:
            self._go_back(min(then["back"][0], header.seq - 1))
        witnessed = []
        for fact in read_facts(facts):
            if whole:
                fact = fact if table.whole else witness(fact, table)
                witnessed.append(fact)
                if isinstance(fact, Move | Show | Deal):
                    self._learn(fact, seen)
            if told is not None:
                told["facts"].append(self.narrator.fact(fact))
            table.apply(fact)
        if witnessed:
            then["facts"] = tuple(witnessed)
        if whole and "ask" in then and not table.whole:
            then["ask"] = witness_decision(read_decision(then["ask"]), table, self.viewer)
        self.state.apply(header, seen)
        self.version = header.seq
        if told is not None:
            self.told.append(self.narrator.finish(told, seen))

    def _go_back(self, to: int) -> None:
        """The table is laid again. The cards that were read since stay read."""
        table, game = self.table, []
        for seq in reversed(self.state.line(to)):
            kept = self._history[seq - 1]
            facts = kept.body()["then"].get("facts", ()) if isinstance(kept, Record) else kept
            game.append((facts, isinstance(kept, Record) and not table.whole))
            if any(fact[0] == "begin" for fact in facts[:1]):
                break
        table.clear()
        for facts, has_secrets in reversed(game):
            for fact in read_facts(facts):
                table.apply(witness(fact, table) if has_secrets else fact)

    def _learn(self, fact: Move | Show | Deal, seen: Body) -> None:
        """Adds to the event what is printed on each card that the viewer reads for the first time."""
        table = self.table
        read: list[tuple[int | None, str, str | None]]
        if fact.kind == "deal":
            read = [(None, fact.zone, name) for name, _ in fact.names or ()]
        elif fact.kind == "move":
            read = [(fact.card, fact.from_zone, fact.name)]
        else:
            read = [(shown.card, fact.zone, shown.name) for shown in fact.cards]
        for handle, zone, name in read:
            owner = table.zones[zone].owner if handle is None else table.cards[handle].owner
            if name is not None and name not in self.faces[owner]:
                self.faces[owner][name] = face = self._pinned[owner][name]
                seen.setdefault("cards", {}).setdefault(owner, {})[name] = face.printed()

    def view(self) -> dict[str, Any]:
        return self.narrator.view(JUDGE if self.viewer == OFFICIAL else self.viewer)

    def cards(self) -> dict[str, dict[str, Any]]:
        """What is printed on each card that the viewer has read, by owner and name."""
        return {
            seat: {name: face.printed() for name, face in faces.items()} for seat, faces in self.faces.items()
        }
