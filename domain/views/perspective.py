"""One viewer's knowledge of a match, built up from only their share of each event.

A view is drawn from this and nothing else. So the server, and a player at home with a redacted
file, draw the same one, and neither has a hidden card at hand to leak.
"""

from collections import deque
from collections.abc import Sequence
from copy import copy
from typing import Any

from domain.games import ruleset
from domain.match.events import KINDS, Created, Joined, shared_event
from domain.match.fields import ACTOR
from domain.match.outcome import Outcome
from domain.match.record import Body, Header, Record
from domain.match.state import MatchState
from domain.table.face import Face
from domain.table.facts import Deal, Fact, Move, Show
from domain.table.seats import JUDGE, OFFICIAL, OPPONENT, PUBLIC, SEATS
from domain.table.secrecy import witness, witness_decision
from domain.table.table import Table
from domain.views.narration import Narrator
from domain.views.to_json import Json, JsonWriter

_RECENT = 8


class Perspective:
    state: MatchState
    narrator: Narrator
    json: JsonWriter

    def __init__(self, viewer: str, *, narrates: bool = False) -> None:
        self.viewer = viewer
        self.narrates = narrates
        """Whether to put each event into words, which can be done only while it is folded."""
        self.narrated: deque[Json] = deque(maxlen=_RECENT)
        """The latest events that were put into words, as the API gives them."""
        self.version = 0
        self.table = Table(viewer)
        self.faces: dict[str, dict[str, Face]] = {seat: {} for seat in SEATS}
        """The cards that the viewer has read, by owner and name."""
        self._role = viewer if viewer in (JUDGE, OFFICIAL) else PUBLIC
        self._history: list[Record | tuple[Fact, ...]] = []
        """For each event, where to find its facts again if a judge rewinds."""
        self._earlier: Sequence[Record] = ()
        """The match's events. They stand in for the history before a checkpoint."""
        self._pinned: dict[str, dict[str, Face]] = {}

    def resumable(self, records: Sequence[Record]) -> "Perspective":
        """To be stored as a checkpoint. It shares all with this one but the history, which `records` have."""
        stored = copy(self)
        stored._history, stored._earlier = [], records
        return stored

    def witness(self, record: Record) -> Body:
        """Folds a whole event, and returns this viewer's share of it."""
        header, event = record.header, shared_event(record)
        role = ACTOR if header.actor == self.viewer and self.viewer in SEATS else self._role
        share, then = event.share(role), event.then
        share["then"] = {} if then.ordinary else then.share(role)
        if then.ask:
            # This holds the decision's place among the keys. `_fold` puts in the viewer's part of it.
            share["then"]["ask"] = None
        if isinstance(event, Joined):
            self._pinned[header.actor] = event.faces()
        self._history.append(record)
        self._fold(header, record.hash, share, then, has_secrets=True)
        return share

    def fold(self, header: Header, head: bytes, share: Body) -> None:
        """Folds what `witness` once returned for this viewer. `head` is the header's hash."""
        for seat, faces in share.get("cards", {}).items():
            self.faces[seat].update({name: Face.read(name, face) for name, face in faces.items()})
        then = Outcome.read(share["then"])
        self._history.append(then.facts)
        self._fold(header, head, share, then, has_secrets=False)

    def _fold(self, header: Header, head: bytes, share: Body, then: Outcome, *, has_secrets: bool) -> None:
        """If `then` has secrets, the viewer's part of its facts and its decision is added to the share."""
        table, event = self.table, KINDS[header.kind].read(share)
        if header.seq == 1:
            self.state = Created.read(share).first_state(header)
            self.narrator = Narrator(ruleset(self.state.game).layout, table, self.faces)
            self.json = JsonWriter(self.state, table, self.narrator)
            self.narrator.introduce(self.state.seat_names())
        elif isinstance(event, Joined):
            self.narrator.introduce(self.state.seat_names({header.actor: event.name}))
        shown = self.json.begin_event(header, head, event) if self.narrates else None
        if then.back:
            self._go_back(min(then.back.to, header.seq - 1))
        witnessed = []
        for fact in then.facts:
            if has_secrets:
                fact = fact if table.whole else witness(fact, table)
                witnessed.append(fact)
                if fact.kind == "move" or fact.kind == "show" or fact.kind == "deal":
                    self._learn(fact, share)
            if shown is not None:
                shown["facts"].append(self.json.fact(fact))
            table.apply(fact)
        if witnessed:
            share["then"]["facts"] = tuple(witnessed)
        if has_secrets and (ask := then.ask):
            share["then"]["ask"] = ask if table.whole else witness_decision(ask, table, self.viewer)
        event.apply(self.state, header)
        self.version = header.seq
        if shown is not None:
            self.narrated.append(self.json.finish_event(shown, event.then, share.get("cards")))

    def _go_back(self, to: int) -> None:
        """Lays the table again as it was after that event. The cards that were read since stay read."""
        table, game = self.table, []
        # The history already has the event that is being folded.
        skipped = self.version + 1 - len(self._history)
        for seq in reversed(self.state.timeline(to)):
            kept = self._history[seq - 1 - skipped] if seq > skipped else self._earlier[seq - 1]
            facts = Outcome.read(kept.body()["then"]).facts if isinstance(kept, Record) else kept
            game.append((facts, isinstance(kept, Record) and not table.whole))
            if facts and facts[0].kind == "begin":
                break
        table.clear()
        for facts, has_secrets in reversed(game):
            for fact in facts:
                table.apply(witness(fact, table) if has_secrets else fact)

    def _learn(self, fact: Move | Show | Deal, share: Body) -> None:
        """Adds to the share what is printed on each card that the viewer reads for the first time."""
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
                # A token may be a copy of one of the opponent's cards.
                face = self._pinned[owner].get(name) or self._pinned[OPPONENT[owner]][name]
                self.faces[owner][name] = face
                share.setdefault("cards", {}).setdefault(owner, {})[name] = face.printed()

    def view(self) -> dict[str, Any]:
        return self.json.view(JUDGE if self.viewer == OFFICIAL else self.viewer)

    def cards(self) -> dict[str, dict[str, Any]]:
        """What is printed on each card that the viewer has read, by owner and name."""
        return {
            seat: {name: face.printed() for name, face in faces.items()} for seat, faces in self.faces.items()
        }
