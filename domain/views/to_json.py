"""What a viewer knows, in the shapes of the API: views, decisions, events and facts."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from domain.games import ruleset
from domain.match.clocks.round import RoundClock
from domain.match.events import Event, option_id
from domain.match.outcome import Outcome
from domain.match.record import Header, moment
from domain.match.state import MatchState
from domain.table.decision import StoredOption
from domain.table.facts import (
    Begin,
    Count,
    Deal,
    Fact,
    Hide,
    Mark,
    Move,
    Note,
    Reshuffle,
    Show,
    Shuffle,
    Source,
)
from domain.table.seats import SEATS, with_names
from domain.table.table import Card, Table
from domain.views.announcements import game_result, match_ending, match_result
from domain.views.log import Line, LogWriter
from domain.views.narration import Narrator

Json = dict[str, Any]
_MILLISECONDS = tuple(f".{each:03}Z" for each in range(1000))


def iso(time: int) -> str:
    return _second(time // 1000) + _MILLISECONDS[time % 1000]


@lru_cache(maxsize=16)
def _second(second: int) -> str:
    return moment(second * 1000).isoformat().removesuffix("+00:00")


def with_hindsight(events: list[Json], state: MatchState) -> list[Json]:
    """Marks the events that a later ruling has undone or superseded."""
    if not (events and (state.rewinds or state.superseded)) or events[0]["seq"] > state.rulings[-1]:
        return events
    marks = hindsight(state)
    return [{**event, **marks.get(event["seq"], {})} for event in events]


def hindsight(state: MatchState) -> dict[int, Json]:
    """The marks of each event that has any, by its number."""
    marks: dict[int, Json] = {seq: {"abandoned": True} for seq in state.abandoned()}
    for seq, by in state.superseded.items():
        marks.setdefault(seq, {})["superseded_by"] = by
    return marks


def handle_id(handle: int | None) -> str | None:
    return None if handle is None else f"c{handle}"


def calls_json(state: MatchState) -> list[Json]:
    calls = [{**call._asdict(), "time": iso(call.time)} for call in state.calls]
    for call in calls:
        if call["by"] == "server":
            call["message"] = with_names(call["message"], state.seat_names())
    return calls


def card_json(card: Card) -> Json:
    handle = f"c{card.handle}"
    shown: Json = {"handle": handle} if card.name is None else {"handle": handle, "name": card.name}
    if card.marks:
        shown["marks"] = _marks(card.marks)
    if card.owner != card.zone.owner:
        shown["owner"] = card.owner
    return shown


class JsonWriter:
    def __init__(self, state: MatchState, table: Table, narrator: Narrator) -> None:
        self._state = state
        self._table = table
        self._narrator = narrator
        self._log = LogWriter(narrator)
        self._sources: dict[Source, Json] = {}
        """The rules that have been cited. Nearly every decision cites one of a few."""
        # An event and the view after it both hold the open decision, so it is worked out once.
        self._decision: Json | None = None
        self._decision_version = 0

    def view(self, viewer: str) -> Json:
        state = self._state
        zones = [
            {
                "name": zone.name,
                "owner": zone.owner,
                "count": zone.count,
                "cards": list(map(card_json, zone.cards)),
            }
            for zone in self._table.zones.values()
        ]
        shown = {
            "id": state.id,
            "format": state.format,
            "game": state.game,
            "version": state.version,
            "status": state.status,
            "you": viewer,
            "players": {seat: state.names.get(seat) for seat in SEATS},
            "keys": dict(state.keys),
            "options": {k: list(v) if isinstance(v, tuple) else v for k, v in state.options.items()},
            "commitment": state.commitment,
            "best_of": state.best_of,
            "game_number": state.game_number,
            "score": state.score,
            "event": state.organised_event,
            "clocks": self._clocks(),
            "table": {"zones": zones, "counters": dict(self._table.counters)},
            "decision": self.decision(),
            "draw_offer": state.draw_offer and state.draw_offer._asdict(),
            "calls": calls_json(state) if state.calls else [],
            "penalties": [penalty._asdict() for penalty in state.penalties],
            "result": match_result(state),
            "void": state.void,
            "disclosed": state.disclosed,
        }
        if state.keys.get(viewer):
            shown["anchor"] = state.anchors[viewer].hash.hex()
        return shown

    def _clocks(self) -> Json | None:
        """As of the last event, so that a view does not depend on when it is asked for."""
        state, clocks = self._state, self._state.clocks
        if not clocks.limited:
            return None
        limit = clocks.limit(state.status, state.decider, final=True)
        return {
            **{seat: None if clocks.left is None else clocks.left[seat] / 1000 for seat in SEATS},
            "increment": clocks.increment // 1000,
            "running": state.decider if state.status == "playing" else None,
            "as_of": iso(clocks.time),
            "deadline": None if limit is None else iso(limit.at),
            **({} if clocks.round is None else {"round": self._round_clock(clocks.round)}),
        }

    def _round_clock(self, clock: RoundClock) -> Json:
        state = self._state
        running = clock.call is None and state.status in ("waiting", "playing")
        return {
            "left": clock.left / 1000,
            "ends_at": iso(state.clocks.time + clock.left) if running else None,
            "called": clock.call is not None,
            "last_turn": clock.last_turn(state.game_number),
            "decided_by": ruleset(state.game).tiebreak.measure or None,
        }

    def decision(self) -> Json | None:
        if self._decision_version != self._state.version:
            self._decision, self._decision_version = self._open_decision(), self._state.version
        return self._decision and dict(self._decision)

    def _open_decision(self) -> Json | None:
        state, narrator = self._state, self._narrator
        if (asked := state.asked) is None:
            return None
        seat, prompt, least, most, options, source = asked
        shown: Json = {
            "id": state.decision_id,
            "seat": seat,
            "kind": prompt.verb,
            "prompt": narrator.prompt(asked),
            "because": self._sources.get(source) or self.source(source),
        }
        if options is not None:
            shown["min"], shown["max"] = least, most
            shown["options"] = _options(options, narrator.labels(options, seat))
            if state.keys[seat] and state.asked_in:
                shown["anchor"] = state.asked_in.hash.hex()
        return shown

    def source(self, source: Source) -> Json:
        text = self._narrator.source(source)
        if isinstance(source, str):
            self._sources[source] = rule = {"rule": source, "text": text}
            return rule
        return {"card": source.card, "line": source.line + 1, "text": text}

    def begin_event(self, header: Header, head: bytes, event: Event) -> Json:
        """Call it before the event is folded, while the decision that it answers is still the open one."""
        actor, kind, stored = header.actor, header.kind, event.stored
        shown: Json = {
            "seq": header.seq,
            "time": iso(header.time),
            "actor": actor,
            "kind": kind,
            "hash": head.hex(),
            "facts": [],
        }
        if kind != "acted":
            shown.update(event.json_fields())
        if "decision" in stored and self._state.decider:
            shown["answered"] = stored["decision"]
            if "choose" in stored:
                offered = (self.decision() or {}).get("options", ()) if (ids := stored["choose"]) else ()
                shown["chose"] = chose = [option for option in offered if option["id"] in ids]
                if kind == "acted":
                    shown["text"] = self._narrator.choice(actor, [option["label"] for option in chose])
                    return shown
        shown["text"] = event.headline(actor, self._narrator.names)
        return shown

    def finish_event(self, shown: Json, then: Outcome, cards: Json | None) -> Json:
        """Call it after the event is folded. `cards` are those that the viewer first read in it."""
        state, facts = self._state, shown["facts"]
        if cards is not None:
            shown["cards"] = cards
        if then.ordinary:
            shown["lines"] = self._log.lines(facts[0]["n"]) if facts else []
        else:
            shown["lines"] = self._rare(shown, then, self._table.facts - len(facts))
        if shown["kind"] != "acted":
            shown["lines"].insert(0, {"kind": "match", "text": shown["text"], "facts": []})
        shown["clocks"] = self._clocks() if state.clocks.limited else None
        shown["status"] = state.status
        # The view gets a copy, so this one need not be.
        self._decision, self._decision_version = self._open_decision(), state.version
        shown["decision"] = self._decision
        shown["result"] = state.result and match_result(state)
        return shown

    def _rare(self, shown: Json, then: Outcome, first: int) -> list[Line]:
        """Adds what few events have, and gives the event's lines."""
        endings = []
        if then.ended:
            shown["game_result"] = game_result(self._state)
            if then.ended != then.result:
                endings.append(shown["game_result"]["text"])
        if then.result:
            endings.append(match_ending(self._state))
        lines = self._log.lines(first, endings)
        if then.call is not None:
            shown["call"] = call = with_names(then.call, self._narrator.names)
            lines.append({"kind": "match", "text": f"A judge is called: {call}", "facts": []})
        if then.disclosed:
            shown["disclosed"] = True
        if then.back:
            shown["to"] = then.back.to
        return lines

    def fact(self, fact: Fact) -> Json:
        """Call it before the fact is applied, while its cards still have their old handles."""
        source, parent = fact.cause
        if isinstance(source, str):
            cause: Json = {"rule": source, "fact": parent}
        else:
            cause = {"card": source.card, "line": source.line + 1, "fact": parent}
        return _DESCRIBE[fact.kind](self, fact, cause)

    # Every viewer pays for these on every move, so each builds its object in one go.

    def _move(self, move: Move, cause: Json) -> Json:
        _, _, card, origin, to, handle, name, _, _, marks = move
        if name is None and card is not None:
            name = self._table.cards[card].name
        text = self._narrator.moved(move, name)
        self._log.move(move, name, text)
        return {
            "n": self._table.facts,
            "kind": "move",
            "cause": cause,
            "card": None if card is None else f"c{card}",
            "handle": None if handle is None else f"c{handle}",
            "name": name,
            "from": origin,
            "to": to,
            "marks": _marks(marks) if marks else {},
            "text": text,
        }

    def _mark(self, mark: Mark, cause: Json) -> Json:
        _, _, cards, name, value, parts = mark
        shown: Json = {
            "n": self._table.facts,
            "kind": "mark",
            "cause": cause,
            "cards": [f"c{cards[0]}"] if len(cards) == 1 else [f"c{card}" for card in cards],
            "mark": name,
            "value": handle_id(value) if name == "under" else value,
            "text": (text := self._narrator.marked(mark)),
        }
        if parts:
            shown["parts"] = [{"amount": amount, "from": label} for amount, label in parts]
        self._log.mark(mark, text)
        return shown

    def _note(self, note: Note, cause: Json) -> Json:
        text = self._narrator.noted(note)
        self._log.note(note, text)
        shown = {"n": self._table.facts, "kind": "note", "cause": cause, "verb": note.verb, "text": text}
        if note.detail is not None:
            shown["detail"] = note.detail
        return _add_pointers(shown, note)

    def _count(self, count: Count, cause: Json) -> Json:
        text = self._narrator.counted(count)
        self._log.count(count, text)
        return {
            "n": self._table.facts,
            "kind": "count",
            "cause": cause,
            "counter": count.counter,
            "value": count.value,
            "text": text,
        }

    def _show(self, show: Show, cause: Json) -> Json:
        text = self._narrator.shown(show)
        self._log.show(show, text)
        cards = [
            {"card": handle_id(each.card), "handle": handle_id(each.handle), "name": each.name}
            for each in show.cards
        ]
        return {
            "n": self._table.facts,
            "kind": "show",
            "cause": cause,
            "zone": show.zone,
            "cards": cards,
            "text": text,
        }

    def _dealing(self, fact: Begin | Deal | Shuffle | Reshuffle | Hide, cause: Json) -> Json:
        text = self._narrator.dealing(fact)
        self._log.dealing(fact, text)
        shown: Json = {"n": self._table.facts, "kind": fact.kind, "cause": cause, "text": text}
        if fact.kind == "begin":
            shown["n"] = 0
        elif fact.kind != "reshuffle":
            shown["zone"] = fact.zone
        if fact.kind == "deal":
            shown["count"] = fact.size
        return shown


_DESCRIBE: dict[str, Callable[[JsonWriter, Any, Json], Json]] = {
    **dict.fromkeys(("begin", "deal", "shuffle", "reshuffle", "hide"), JsonWriter._dealing),
    "move": JsonWriter._move,
    "mark": JsonWriter._mark,
    "note": JsonWriter._note,
    "count": JsonWriter._count,
    "show": JsonWriter._show,
}


def _marks(marks: Mapping[str, Any]) -> Json:
    return {**marks, "under": handle_id(marks["under"])} if "under" in marks else dict(marks)


def _options(options: Sequence[StoredOption], labels: Sequence[str]) -> list[Json]:
    listed: list[Json] = []
    for index, option in enumerate(options):
        verb, card, target, slot, _ = option
        shown = {"id": option_id(index), "kind": verb, "label": labels[index]}
        if target is not None or slot is not None:
            _add_pointers(shown, option)
        elif card is not None:
            shown["card"] = f"c{card}"
        listed.append(shown)
    return listed


def _add_pointers(found: Json, about: StoredOption | Note) -> Json:
    if about.card is not None:
        found["card"] = f"c{about.card}"
    if about.target is not None:
        found["target"] = about.target if about.target in SEATS else f"c{about.target}"
    if about.slot is not None:
        found["slot"] = about.slot
    return found
