"""What a viewer knows, in the shapes of the API: views, decisions, events and facts."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from domain.games import ruleset
from domain.match.clocks.round import RoundClock
from domain.match.events import Acted, Crashed, Event, Joined, option_id
from domain.match.outcome import Outcome, Result
from domain.match.record import Header, moment
from domain.match.state import MatchState
from domain.table.decision import StoredOption
from domain.table.facts import Fact, Note, Source
from domain.table.seats import SEATS
from domain.table.table import Card, Table
from domain.views.narration import Narrator

Json = dict[str, Any]


def iso(time: int) -> str:
    return f"{_second(time // 1000)}.{time % 1000:03}Z"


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


def result_json(result: Result | None) -> Json | None:
    return None if result is None else {"winner": result.winner, "reason": result.reason}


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
            "calls": [{**call._asdict(), "time": iso(call.time)} for call in state.calls],
            "penalties": [penalty._asdict() for penalty in state.penalties],
            "result": result_json(state.result),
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
        if (asked := self._state.asked) is None:
            return None
        shown: Json = {
            "id": self._state.decision_id,
            "seat": asked.seat,
            "kind": asked.prompt.verb,
            "prompt": self._narrator.prompt(asked),
            "because": self.source(asked.source),
        }
        if (options := asked.options) is not None:
            labels = self._narrator.labels(options, asked.seat)
            listed = list(map(_option, range(len(options)), options, labels))
            shown.update(min=asked.least, max=asked.most, options=listed)
            if self._state.keys[asked.seat] and self._state.asked_in:
                shown["anchor"] = self._state.asked_in.hash.hex()
        return shown

    def source(self, source: Source) -> Json:
        return _source(source) | {"text": self._narrator.source(source)}

    def begin_event(self, header: Header, head: bytes, event: Event) -> Json:
        """Call it before the event is folded, while the decision that it answers is still the open one."""
        shown: Json = {
            "seq": header.seq,
            "time": iso(header.time),
            "actor": header.actor,
            "kind": header.kind,
            "hash": head.hex(),
            **event.json_fields(),
        }
        text = event.headline(header.actor)
        if isinstance(event, Joined) and (paired := self._state.name_of(header.actor)) not in (
            None,
            event.name,
        ):
            text = f'{paired} joins as {header.actor}, under the name "{event.name}".'
        if isinstance(event, (Acted, Crashed)) and event.has("decision") and (asked := self._state.asked):
            shown["answered"] = event.decision
            if event.has("choose"):
                shown["chose"] = chose = [
                    _option(index, option, self._narrator.label(option, asked.seat))
                    for index, option in enumerate(asked.options or ())
                    if option_id(index) in event.choose
                ]
                if isinstance(event, Acted):
                    text = self._narrator.choice(header.actor, [option["label"] for option in chose])
        shown["text"], shown["facts"] = text, []
        return shown

    def finish_event(self, shown: Json, then: Outcome, cards: Json | None) -> Json:
        """Call it after the event is folded. `cards` are those that the viewer first read in it."""
        if cards is not None:
            shown["cards"] = cards
        if not then.ordinary:
            if then.ended:
                shown["game_result"] = result_json(then.ended)
            if then.call is not None:
                shown["call"] = then.call
            if then.disclosed:
                shown["disclosed"] = True
            if then.back:
                shown["to"] = then.back.to
        shown["clocks"] = self._clocks()
        shown["status"] = self._state.status
        shown["decision"] = self.decision()
        shown["result"] = result_json(self._state.result)
        return shown

    def fact(self, fact: Fact) -> Json:
        """Call it before the fact is applied, while its cards still have their old handles."""
        cause = _source(fact.cause.source)
        cause["fact"] = fact.cause.parent
        shown: Json = {"n": self._table.facts, "kind": fact.kind, "cause": cause}
        match fact.kind:
            case "mark":
                shown["cards"], shown["mark"] = list(map(handle_id, fact.cards)), fact.mark
                shown["value"] = handle_id(fact.value) if fact.mark == "under" else fact.value
                if fact.parts:
                    shown["parts"] = [{"amount": amount, "from": label} for amount, label in fact.parts]
            case "move":
                shown["card"], shown["handle"] = handle_id(fact.card), handle_id(fact.handle)
                shown["name"] = self._narrator.moved_name(fact)
                shown["from"], shown["to"] = fact.from_zone, fact.to_zone
                shown["marks"] = _marks(fact.marks) if fact.marks else {}
            case "note":
                shown["verb"] = fact.verb
                _add_pointers(shown, fact)
                if fact.detail is not None:
                    shown["detail"] = fact.detail
            case "count":
                shown["counter"], shown["value"] = fact.counter, fact.value
            case "show":
                shown["zone"] = fact.zone
                shown["cards"] = [
                    {"card": handle_id(each.card), "handle": handle_id(each.handle), "name": each.name}
                    for each in fact.cards
                ]
            case "deal":
                shown["zone"], shown["count"] = fact.zone, fact.size
            case "hide" | "shuffle":
                shown["zone"] = fact.zone
            case "begin":
                shown["n"] = 0
        shown["text"] = self._narrator.fact(fact)
        return shown


def _source(source: Source) -> Json:
    return {"rule": source} if isinstance(source, str) else {"card": source.card, "line": source.line + 1}


def _marks(marks: Mapping[str, Any]) -> Json:
    return {**marks, "under": handle_id(marks["under"])} if "under" in marks else dict(marks)


def _option(index: int, option: StoredOption, label: str) -> Json:
    return _add_pointers({"id": option_id(index), "kind": option.verb, "label": label}, option)


def _add_pointers(found: Json, about: StoredOption | Note) -> Json:
    if about.card is not None:
        found["card"] = f"c{about.card}"
    if about.target is not None:
        found["target"] = about.target if about.target in SEATS else f"c{about.target}"
    if about.slot is not None:
        found["slot"] = about.slot
    return found
