"""Puts what a viewer knows into the shapes and words of the API: views, decisions, events and facts."""

from collections.abc import Mapping
from functools import cache, lru_cache
from string import Formatter
from typing import Any

from domain.engine.phrases import NOTES, OPTIONS, PROMPTS, RULES
from domain.games import ruleset
from domain.match.record import Body, Header, moment
from domain.match.referee import option_id
from domain.match.rulings import CORRECTIONS, DETAILS
from domain.match.state import MatchState, Result
from domain.table.face import Face
from domain.table.facts import FACT_TYPES, Fact, Source
from domain.table.seats import EVERYONE, READER, SEATS
from domain.table.table import Card, Table

Json = dict[str, Any]
_AMOUNTS = ("damage", "gains")
_TOLD = ("name", "scope", "message", "lost", "error", "ruling", "reason", *DETAILS)


def iso(time: int) -> str:
    return f"{_second(time // 1000)}.{time % 1000:03}Z"


@lru_cache(maxsize=16)
def _second(second: int) -> str:
    return moment(second * 1000).isoformat().removesuffix("+00:00")


@cache
def _blanks(phrase: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(phrase) if name)


def with_hindsight(events: list[Json], state: MatchState) -> list[Json]:
    """Marks the events that a later ruling has gone back over or superseded."""
    if not (events and (state.rewinds or state.superseded)) or events[0]["seq"] > state.rulings[-1]:
        return events
    marks: dict[int, Json] = {seq: {"abandoned": True} for seq in state.abandoned()}
    for seq, by in state.superseded.items():
        marks.setdefault(seq, {})["superseded_by"] = by
    return [{**event, **marks.get(event["seq"], {})} for event in events]


def handle_id(handle: int | None) -> str | None:
    return None if handle is None else f"c{handle}"


def _result(result: Result | None) -> Json | None:
    return None if result is None else {"winner": result[0], "reason": result[1]}


def _marks(marks: Mapping[str, Any]) -> Json:
    return {**marks, "under": handle_id(marks["under"])} if "under" in marks else dict(marks)


def card_json(card: Card) -> Json:
    handle = f"c{card.handle}"
    shown: Json = {"handle": handle} if card.name is None else {"handle": handle, "name": card.name}
    if card.marks:
        shown["marks"] = _marks(card.marks)
    if card.owner != card.zone.owner:
        shown["owner"] = card.owner
    return shown


class Narrator:
    def __init__(self, state: MatchState, table: Table, faces: Mapping[str, Mapping[str, Face]]) -> None:
        self._state = state
        self._table = table
        self._faces = faces
        self.layout = ruleset(state.game).layout
        self._decision: tuple[int, Json | None] = (0, None)
        """With its version. An event and the view after it both hold it."""

    def view(self, viewer: str) -> Json:
        state = self._state
        offer = state.draw_offer
        zones = [
            {
                "name": zone.name,
                "owner": zone.owner,
                "count": zone.count,
                "cards": list(map(card_json, zone.cards)),
            }
            for zone in self._table.zones.values()
        ]
        return {
            "id": state.id,
            "game": state.game,
            "version": state.version,
            "status": state.status,
            "you": viewer,
            "players": {seat: state.names.get(seat) for seat in SEATS},
            "options": {k: list(v) if isinstance(v, tuple) else v for k, v in state.options.items()},
            "commitment": state.commitment,
            "best_of": state.best_of,
            "game_number": state.game_number,
            "score": state.score,
            "event": state.event,
            "clocks": self._clocks(),
            "table": {"zones": zones, "counters": dict(self._table.counters)},
            "decision": self.decision(),
            "draw_offer": offer and {"by": offer[0], "scope": offer[1]},
            "calls": [{**call._asdict(), "time": iso(call.time)} for call in state.calls],
            "penalties": [penalty._asdict() for penalty in state.penalties],
            "result": _result(state.result),
            "void": state.void,
            "disclosed": state.disclosed,
        }

    def _clocks(self) -> Json | None:
        """As of the last event, so that a view does not depend on when it is asked for."""
        state, clocks = self._state, self._state.clocks
        if clocks.left is None and not clocks.inactivity and not clocks.no_show:
            return None
        return {
            **{seat: None if clocks.left is None else clocks.left[seat] / 1000 for seat in SEATS},
            "increment": clocks.increment // 1000,
            "running": state.decider if state.status == "playing" else None,
            "as_of": iso(clocks.time),
            "deadline": None if state.deadline is None else iso(state.deadline),
        }

    def decision(self) -> Json | None:
        if self._decision[0] != self._state.version:
            self._decision = self._state.version, self._open_decision()
        decision = self._decision[1]
        return decision and dict(decision)

    def _open_decision(self) -> Json | None:
        if self._state.asked is None:
            return None
        seat, prompt, least, most, options, source = self._state.asked
        shown = {
            "id": self._state.decision_id,
            "seat": seat,
            "kind": prompt[0],
            "prompt": self._say(self.layout.prompts, PROMPTS, prompt, seat, source),
            "because": self.source(source),
        }
        if options is not None:
            listed = [self._option(index, option, seat) for index, option in enumerate(options)]
            self._tell_apart(listed, options)
            shown.update(min=least, max=most, options=listed)
        return shown

    def _tell_apart(self, listed: list[Json], options: tuple[tuple[Any, ...], ...]) -> None:
        """Where options read alike and their cards' marks differ, the marks are added."""
        alike: dict[str, list[int]] = {}
        for index, option in enumerate(listed):
            alike.setdefault(option["label"], []).append(index)
        for group in alike.values():
            marks = [self._marks_of(options[index][1:3]) for index in group] if len(group) > 1 else []
            for index, words in zip(group, marks, strict=True) if len(set(marks)) > 1 else ():
                listed[index]["label"] += f" [{words}]" if words else ""

    def _marks_of(self, handles: tuple[Any, ...]) -> str:
        marked = [card.marks for card in map(self._table.cards.get, handles) if card and card.marks]
        return "; ".join([", ".join([self.mark(*mark) for mark in marks.items()]) for marks in marked])

    def _option(self, index: int, option: tuple[Any, ...], seat: str) -> Json:
        label = self._say(self.layout.options, OPTIONS, option, seat)
        return {"id": option_id(index), "kind": option[0], "label": label, **_pointers(option)}

    def source(self, source: Source) -> Json:
        if isinstance(source, str):
            return {"rule": source, "text": self.layout.rules.get(source) or RULES.get(source, "")}
        return {"card": source[0], "line": source[1] + 1, "text": self._line(source)}

    def event(self, header: Header, head: bytes, seen: Body) -> Json:
        """Begins an event, while the decision that it answers is still the open one."""
        told: Json = {
            "seq": header.seq,
            "time": iso(header.time),
            "actor": header.actor,
            "kind": header.kind,
            "hash": head.hex(),
        }
        if header.kind != "acted":
            told.update({name: seen[name] for name in _TOLD if name in seen})
        asked = self._state.asked
        if "decision" in seen and asked is not None:
            told["answered"] = seen["decision"]
            if "choose" in seen:
                listed = [(n, option) for n, option in enumerate(asked[4]) if option_id(n) in seen["choose"]]
                told["chose"] = [self._option(n, option, asked[0]) for n, option in listed]
        told["text"] = self._headline(header, seen, told)
        told["facts"] = []
        return told

    def finish(self, told: Json, seen: Body) -> Json:
        then = seen["then"]
        if "cards" in seen:
            told["cards"] = seen["cards"]
        if "ended" in then:
            told["game_result"] = _result(then["ended"])
        if "call" in then:
            told["call"] = then["call"]
        if "disclosed" in then:
            told["disclosed"] = True
        if "back" in then:
            told["to"] = then["back"][0]
        told["clocks"] = self._clocks()
        told["status"] = self._state.status
        told["decision"] = self.decision()
        told["result"] = _result(self._state.result)
        return told

    def _headline(self, header: Header, seen: Body, told: Json) -> str:
        who = header.actor
        match header.kind:
            case "created":
                return f"A match of {ruleset(seen['game']).title} is created."
            case "joined":
                return f"{seen['name']} joins as {who}."
            case "conceded":
                return f"{who} concedes the {seen['scope']}."
            case "draw_offered":
                return f"{who} offers to draw the {seen['scope']}."
            case "draw_agreed":
                return f"{who} agrees to draw the {seen['scope']}."
            case "crashed":
                return f"The rules fail on {who}'s action. It is not taken, and the match is paused."
            case "called":
                return f"{who} calls a judge" + (f": {seen['message']}" if "message" in seen else ".")
            case "call_withdrawn":
                return f"{who} withdraws the call."
            case "timed_out":
                return "A time limit is reached."
            case "outage":
                return f"The server was down for {seen['lost'] / 1000:g} seconds, which are given back."
            case "ruled":
                return f"Judge {seen['name']} rules: {ruling_words(seen)}. Reason: {seen['reason']}"
        if "chose" not in told:
            return f"{who} decides."
        labels = "; ".join(option["label"].removesuffix(".") for option in told["chose"])
        return f"{who} chooses: {labels or 'nothing'}."

    def fact(self, fact: Fact) -> Json:
        """Call it before the fact is applied, while its cards still have their old handles."""
        kind, (source, parent), *fields = fact
        if isinstance(source, str):
            cause = {"rule": source, "fact": parent}
        else:
            cause = {"card": source[0], "line": source[1] + 1, "fact": parent}
        number = 0 if kind == "begin" else self._table.facts
        return {"n": number, "kind": kind, "cause": cause, **_TELL[kind](self, *fields)}

    def _tell_begin(self, zones: object) -> Json:
        return {"text": "The table is set."}

    def _tell_deal(self, zone: str, count: int, first_handle: object, names: object) -> Json:
        return {"zone": zone, "count": count, "text": f"{self.zone(zone)} has {count} cards."}

    def _tell_shuffle(self, zone: str, draw: int, order: object) -> Json:
        return {"zone": zone, "text": f"{self.zone(zone)} is shuffled."}

    def _tell_reshuffle(self, seat: str, cards: tuple[object, ...], first_handle: int, order: object) -> Json:
        return {"text": f"The {len(cards)} cards of {seat} that nobody knew are shuffled among their places."}

    def _tell_move(
        self,
        card: int | None,
        source: str,
        zone: str,
        handle: int | None,
        name: str | None,
        readers: int,
        bottom: bool,
        marks: Json | None,
    ) -> Json:
        name = name or (self._table.cards[card].name if card is not None else None)
        where = f"{'the bottom of ' if bottom else ''}{self.zone(zone)}"
        how = ", ".join([self.mark(*mark) for mark in marks.items()]) if marks else ""
        text = f"{name or 'A card'} goes from {self.zone(source)} to {where}{f' ({how})' if how else ''}."
        return {
            "card": handle_id(card),
            "handle": handle_id(handle),
            "name": name,
            "from": source,
            "to": zone,
            "marks": _marks(marks) if marks else {},
            "text": text,
        }

    def _tell_show(self, zone: str, readers: int, cards: tuple[tuple[Any, ...], ...]) -> Json:
        names = [name for _, _, name in cards if name]
        what = ", ".join(names) or f"{len(cards)} card{'s' * (len(cards) != 1)}"
        seats = [seat for seat in SEATS if readers & READER[seat]]
        who = (
            "Everyone sees" if readers == EVERYONE else f"{' and '.join(seats)} see{'s' * (len(seats) == 1)}"
        )
        shown = [{"card": handle_id(old), "handle": handle_id(new), "name": name} for old, new, name in cards]
        return {"zone": zone, "cards": shown, "text": f"{who} {what} in {self.zone(zone)}."}

    def _tell_hide(self, zone: str) -> Json:
        return {"zone": zone, "text": f"{self.zone(zone)} is hidden again."}

    def _tell_mark(self, cards: tuple[int, ...], mark: str, value: Any, parts: Any) -> Json:
        told = {"cards": list(map(handle_id, cards)), "mark": mark, "value": value}
        if mark == "under":
            told["value"] = handle_id(value)
        if parts:
            told["parts"] = [{"amount": amount, "from": label} for amount, label in parts]
        return {**told, "text": f"{', '.join(map(self._name, cards))}: {self.sum(mark, value, parts)}."}

    def sum(self, mark: str, value: Any, parts: Any) -> str:
        """Such as "power 5000 = 3000 + 2000 Powerful Attack"."""
        words = self.mark(mark, value)
        if not parts or len(parts) == 1:
            return words
        terms = (f"{'-' if n < 0 else '+'} {abs(n)} {label}".rstrip() for n, label in parts[1:])
        return f"{words} = {parts[0][0]} {' '.join(terms)}"

    def _tell_count(self, counter: str, value: Any) -> Json:
        seat, _, own = counter.rpartition(".")
        name = f"{seat}'s {self.layout.labels.get(own, own)}" if seat else counter.capitalize()
        return {"counter": counter, "value": value, "text": f"{name}: {value}."}

    def _tell_note(self, *note: Any) -> Json:
        card = self._table.cards.get(note[1])
        player = card.zone.owner if card is not None else note[2] if note[2] in SEATS else ""
        told = {"verb": note[0], **_pointers(note)}
        if note[4] is not None:
            told["detail"] = note[4]
        return {**told, "text": self._say(self.layout.notes, NOTES, note, player)}

    def _say(
        self,
        own: Mapping[str, str],
        shared: Mapping[str, str],
        parts: tuple[Any, ...],
        player: str,
        source: Source = "",
    ) -> str:
        verb, card, target, slot, detail = parts
        if not (phrase := own.get(verb) or shared.get(verb)):
            # The verb may come from a stranger's file, so it is never used as a template.
            return str(verb.replace("_", " ").capitalize())
        if not (blanks := _blanks(phrase)):
            return phrase
        words = {"player": player, "slot": slot or "", "detail": detail}
        if "card" in blanks:
            words["card"] = self._name(card)
        if "target" in blanks:
            words["target"] = target if target in SEATS else self._name(target)
        if "zone" in blanks:
            words["zone"] = self.zone(held.zone.key) if (held := self._table.cards.get(card)) else ""
        if "source" in blanks:
            words["source"] = source if isinstance(source, str) else source[0]
        if "title" in blanks:
            words["title"] = self.layout.titles.get(detail, "") if isinstance(detail, str) else ""
        if "line" in blanks:
            words["line"] = self._line(detail)
        return phrase.format_map(words).strip()

    def _name(self, handle: int | None) -> str:
        if (card := self._table.cards.get(handle or 0)) is None:
            return "a card"
        if card.name is None and card.zone.name in self.layout.singular:
            return f"{self.layout.singular[card.zone.name]} {card.zone.cards.index(card) + 1}"
        # Only its host's place tells a card that lies under another from its copies.
        slot = card.marks and self._table.cards.get(card.marks.get("under", 0), card).marks.get("slot")
        return f"{card.name or 'a face-down card'}{f' at {slot}' if slot else ''}"

    def mark(self, mark: str, value: Any) -> str:
        if value is None:
            return (
                f"{mark} as printed"
                if mark in self.layout.stats
                else f"no {mark}"
                if mark in _AMOUNTS
                else f"no longer {mark}"
            )
        return mark if value is True else f"{mark} {self._name(value) if mark == 'under' else value}"

    def zone(self, key: str) -> str:
        seat, _, name = key.partition(".")
        return f"{seat}'s {self.layout.titles.get(name, name)}"

    def _line(self, source: tuple[str, int]) -> str:
        name, line = source
        texts = (faces[name].text for faces in self._faces.values() if name in faces)
        return next((text[line] for text in texts if line < len(text)), "")


_TELL = {kind: getattr(Narrator, f"_tell_{kind}") for kind in FACT_TYPES}


def ruling_words(seen: Body) -> str:
    words: str = seen["ruling"].replace("_", " ")
    if seen["ruling"] in CORRECTIONS:
        words = f"a correction ({words})"
    if "winner" in seen:
        words += f" ({seen['winner'] or 'a draw'})"
    if "seconds" in seen:
        words += f" ({seen['seconds']} seconds)"
    if "seat" in seen:
        words += f" for {seen['seat']}"
    if "to" in seen:
        order = (
            "keeping the order of the cards" if seen["order"] == "keep" else "reshuffling the unknown cards"
        )
        words += f" to event {seen['to']}, {order}"
    return words + (f", superseding event {seen['supersedes']}" if "supersedes" in seen else "")


def _pointers(parts: tuple[Any, ...]) -> Json:
    _, card, target, slot, _ = parts
    found = {}
    if card is not None:
        found["card"] = f"c{card}"
    if target is not None:
        found["target"] = target if target in SEATS else f"c{target}"
    if slot is not None:
        found["slot"] = slot
    return found
