"""A match as one viewer can tell it: each event and fact in words, with the cards that it touched."""

from dataclasses import dataclass

from domain.match.event import Body
from domain.match.perspective import Perspective
from domain.match.telling import Json
from domain.table.facts import Fact
from domain.table.table import Card, Table
from replay.sight import Log, event_number, follow


@dataclass(frozen=True, slots=True)
class Happening:
    event: int
    fact: Fact
    told: Json
    parent: "Happening | None"
    cards: tuple["Sighting", ...]


@dataclass(frozen=True, slots=True)
class Sighting:
    """A card as a fact found it."""

    card: Card
    """The same object for as long as the viewer can follow the card, whatever its handles."""
    name: str | None
    marks: dict[str, tuple[object, Happening]]
    """Each mark's value, and the fact that set it."""


class Story:
    seen: Perspective

    def __init__(self, log: Log, viewer: str) -> None:
        self.log = log
        self.events: list[Json] = []
        self.happenings: list[Happening] = []
        self.games: dict[Card, int] = {}
        """Every card that the viewer has met, and in which game."""
        self.handles: dict[Card, list[int]] = {}
        # The perspective's own table is a whole event ahead by the time that its facts can be read.
        self.table = Table(viewer)
        self._steps = follow(log, viewer, tells=True)
        self._by_number: dict[int, Happening] = {}
        self._marks: dict[Card, dict[str, tuple[object, Happening]]] = {}
        self._asked_at: list[int] = []

    def read_to(self, at: int | None = None) -> "Story":
        for _ in range(event_number(self.log, at) - len(self.events)):
            self.seen, share = next(self._steps)
            self._add(self.seen.told[-1], share)
        return self

    def choice(self, event: int) -> Json:
        """What was done at an event. For an answer: the question, the options if seen, and the time taken."""
        told = self.events[event - 1]
        choice = {"event": event, **{name: told[name] for name in ("actor", "time", "text")}}
        if "answered" in told:
            asked, records = self.events[event - 2]["decision"], self.log.records
            waited = records[event - 1].header.time - records[self._asked_at[event - 2] - 1].header.time
            choice.update(prompt=asked["prompt"], because=asked["because"], seconds=waited / 1000)
            if "chose" in told:
                choice.update(options=asked["options"], chose=[option["id"] for option in told["chose"]])
        return choice

    def _add(self, event: Json, share: Body) -> None:
        self.events.append(event)
        self._asked_at.append(self.seen.standing.asked_at)
        for fact, told in zip(share["then"].get("facts", ()), event["facts"], strict=True):
            if fact[0] == "begin":
                self._by_number = {}
            touched = dict.fromkeys(self._touched(fact, before=True))
            self.table.apply(fact)
            touched.update(dict.fromkeys(self._touched(fact, before=False)))
            sightings = tuple(Sighting(card, card.name, self._marks.get(card, {})) for card in touched)
            happening = Happening(event["seq"], fact, told, self._by_number.get(fact[1][1]), sightings)
            self._by_number[told["n"]] = happening
            self.happenings.append(happening)
            for card in touched:
                self._remember(card, happening)

    def _remember(self, card: Card, happening: Happening) -> None:
        self.games.setdefault(card, self.seen.standing.game_number)
        handles = self.handles.setdefault(card, [])
        if card.handle not in handles:
            handles.append(card.handle)
        fact = happening.fact
        if fact[0] in ("move", "mark"):
            kept = self._marks.get(card, {}) if fact[0] == "mark" else {}
            self._marks[card] = {
                mark: kept[mark] if mark in kept and mark != fact[3] else (value, happening)
                for mark, value in card.marks.items()
            }

    def _touched(self, fact: Fact, *, before: bool) -> list[Card]:
        match fact[0]:
            case "move":
                handles = [fact[2] if before else fact[5]]
            case "show":
                handles = [old if before else new for old, new, _ in fact[4]]
            case "mark":
                handles = fact[2]
            case "note":
                handles = [fact[3], fact[4]]
            case "deal" if not before:
                return list(self.table.zones[fact[2]].cards)
            case _:
                handles = []
        return [self.table.cards[handle] for handle in handles if handle in self.table.cards]
