"""A match as one viewer can tell it: each event and fact in words, with the cards that it touched."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from domain.match.match import Match
from domain.match.outcome import Outcome
from domain.match.record import Body
from domain.match.state import MatchState
from domain.table.face import Face
from domain.table.facts import Fact
from domain.table.table import Card, Table
from domain.views.perspective import Perspective
from domain.views.to_json import Json, hindsight
from replay.sight import Log, event_number, follow, last_state


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Happening:
    event: int
    fact: Fact
    narrated: Json
    parent: "Happening | None"
    cards: tuple["Sighting", ...]
    before: "Happening | None"
    """The fact just before it in the same event."""
    turn: int


@dataclass(frozen=True, slots=True)
class Sighting:
    """A card as a fact found it."""

    card: Card
    """The same object for as long as the viewer can follow the card, whatever its handles.

    It only tells cards apart. `Story.in_sight` has each as it now lies.
    """
    handle: int
    name: str | None
    marks: dict[str, tuple[Any, Happening]]
    """Each mark's value, and the fact that set it."""
    previous: Happening | None
    """The last fact before this one that touched the card."""


class Story:
    seen: Perspective

    def __init__(self, log: Log, viewer: str) -> None:
        self.log = log
        self.events: list[Json] = []
        """Each with "abandoned" and "superseded_by" as of the log's last event, however far it is read."""
        self.happenings: list[Happening] = []
        self.game_numbers: list[int] = []
        """After each event."""
        self.games: dict[Card, int] = {}
        """Every card that the viewer has met, and in which game."""
        self.handles: dict[Card, list[int]] = {}
        # The perspective applies a whole event at once. This second table follows it fact by fact.
        self.table = Table(viewer)
        self._steps = follow(log, viewer, narrates=True)
        self._by_event: list[list[Happening]] = []
        self._by_number: dict[int | None, Happening] = {}
        self._known_as: dict[Card, Card] = {}
        """Maps each card on the table to its first object, since rewinds and reshuffles replace those."""
        self._marks: dict[Card, dict[str, tuple[Any, Happening]]] = {}
        self._latest: dict[Card, Happening] = {}
        self._begun = 1
        """The first event whose facts are told."""
        self._waited = 0
        """The milliseconds for which the open decision could be answered."""
        self._took: dict[int, int] = {}
        self.turns: dict[int, int] = {}
        """The turn in which each event began."""

    @classmethod
    def of_game(cls, match: Match, viewer: str, event: int, resume: Callable[[int], Perspective]) -> "Story":
        """Tells only of the game that the event belongs to, in which all the causes of its facts lie.

        `resume` gives the viewer's perspective at or before an event.
        """
        story, (asked, begun) = cls(match, viewer), _beginning(match, event)
        if asked <= 1 or any(to < begun < seq <= event for seq, to in match.state.rewinds.items()):
            return story
        seen = resume(asked - 1)
        for record in match.records[seen.version : asked - 1]:
            seen.witness(record)
        seen.narrates, story._begun = True, begun
        story._steps = ((seen, seen.witness(match.records[n])) for n in range(asked - 1, match.version))
        story.events, story.game_numbers = [{"status": None}] * (asked - 1), [0] * (asked - 1)
        story._by_event = [[]] * (asked - 1)
        return story

    @cached_property
    def last_state(self) -> MatchState:
        return last_state(self.log)

    @cached_property
    def _hindsight(self) -> dict[int, Json]:
        return hindsight(self.last_state)

    def read_to(self, at: int | None = None) -> "Story":
        for _ in range(event_number(self.log, at) - len(self.events)):
            self.seen, share = next(self._steps)
            self._add({**self.seen.narrated[-1], **self._hindsight.get(len(self.events) + 1, {})}, share)
        return self

    def in_sight(self) -> dict[Card, Card]:
        """Each card that is now on the viewer's table: as sightings know it, and as it lies there."""
        return {self._known_as.get(card, card): card for card in self.table.cards.values()}

    def annotations(self, event: int) -> Json:
        """What sets an event apart from ordinary play that stands."""
        narrated = self.events[event - 1]
        return {name: narrated[name] for name in ("ruling", "abandoned", "superseded_by") if name in narrated}

    def face(self, sighting: Sighting) -> Face | None:
        return self.seen.faces[sighting.card.owner].get(sighting.name or "")

    def asked(self, event: int) -> Json | None:
        """The decision that an event answered, if it answered one."""
        asked: Json | None = (
            self.events[event - 2]["decision"] if "answered" in self.events[event - 1] else None
        )
        return asked

    def led_to(self, event: int, first: int) -> Iterator[int]:
        """The event and those before it, back to `first`, without any that a rewind had undone by then."""
        while event >= first:
            yield event
            event = min(self.seen.state.rewinds.get(event, event), event - 1)

    def choice(self, event: int) -> Json:
        """What was done at an event. For an answer: the question, the options if seen, and the time taken."""
        narrated = self.events[event - 1]
        choice = {"event": event, **{name: narrated[name] for name in ("actor", "time", "text")}}
        if asked := self.asked(event):
            if "chose" not in narrated and (lines := narrated["lines"]) and lines[0]["kind"] == "play":
                choice["text"] = lines[0]["text"]
            choice.update(prompt=asked["prompt"], because=asked["because"], seconds=self._took[event] / 1000)
            if "chose" in narrated:
                choice.update(options=asked["options"], chose=[option["id"] for option in narrated["chose"]])
        return {**choice, **self.annotations(event)}

    def _add(self, event: Json, share: Body) -> None:
        seq, state = event["seq"], self.seen.state
        self._time(seq, event.get("lost", 0))
        self.events.append(event)
        self.game_numbers.append(state.game_number)
        if seq < self._begun:
            self._by_event.append([])
            return
        then = Outcome.read(share["then"])
        if then.back:
            self._lay_again(state.timeline(seq)[:-1])
        self._by_event.append([])
        self.turns[seq] = self._turn
        happening = None
        for fact, narrated in zip(then.facts, event["facts"], strict=True):
            lying = self._apply(fact)
            if fact.kind == "reshuffle":
                self._known_as.update(zip(lying, self._reshuffled(lying, fact.order), strict=True))
            sightings = tuple(
                Sighting(
                    self._known_as.get(card, card),
                    card.handle,
                    card.name,
                    self._marks.get(card, {}),
                    self._latest.get(card),
                )
                for card in lying
            )
            parent = self._by_number.get(fact.cause.parent)
            happening = Happening(seq, fact, narrated, parent, sightings, happening, self._turn)
            self.happenings.append(happening)
            self._by_event[-1].append(happening)
            self._remember(lying, happening)

    @property
    def _turn(self) -> int:
        return int(self.table.counters.get("turn", 0))

    def _time(self, seq: int, lost: int) -> None:
        """A pause and an outage are not a player's time."""
        if self.events and self.events[-1]["status"] == "playing":
            before, now = self.log.records[seq - 2 : seq]
            self._waited += now.header.time - before.header.time - lost
        self._took[seq] = self._waited
        if self.seen.state.asked_at == seq:
            self._waited = 0

    def _lay_again(self, timeline: list[int]) -> None:
        self.table.clear()
        self._known_as, self._marks, self._latest = {}, {}, {}
        # Each game begins on a bare table, so the earlier ones need not be laid.
        firsts = ((n, self._by_event[timeline[n] - 1][:1]) for n in reversed(range(len(timeline))))
        begun = next((n for n, first in firsts if first and first[0].fact.kind == "begin"), 0)
        for seq in timeline[begun:]:
            for happening in self._by_event[seq - 1]:
                self._remember(self._apply(happening.fact), happening)

    def _reshuffled(self, places: list[Card], order: tuple[int, ...] | None) -> list[Card]:
        """Only a judge has the order. For anyone else, what now lies there is a card that they never met."""
        if order is None:
            return list(map(copy, places))
        return [self._known_as.get(places[was], places[was]) for was in order]

    def _apply(self, fact: Fact) -> list[Card]:
        if fact.kind == "begin":
            self._by_number = {}
        touched = self._touched(fact, before=True)
        self.table.apply(fact)
        return list(dict.fromkeys(touched + self._touched(fact, before=False)))

    def _remember(self, lying: list[Card], happening: Happening) -> None:
        fact = happening.fact
        self._by_number[happening.narrated["n"]] = happening
        for card, sighting in zip(lying, happening.cards, strict=True):
            self._known_as[card], self._latest[card] = sighting.card, happening
            self.games.setdefault(sighting.card, self.game_numbers[happening.event - 1])
            handles = self.handles.setdefault(sighting.card, [])
            if card.handle not in handles:
                handles.append(card.handle)
            if fact.kind == "move" or fact.kind == "mark":
                kept = {}
                if fact.kind == "mark":
                    kept = {mark: was for mark, was in self._marks.get(card, {}).items() if mark != fact.mark}
                self._marks[card] = {
                    mark: kept.get(mark, (value, happening)) for mark, value in card.marks.items()
                }

    def _touched(self, fact: Fact, *, before: bool) -> list[Card]:
        handles: Sequence[object]
        match fact.kind:
            case "move":
                handles = [fact.card if before else fact.handle]
            case "show":
                handles = [shown.card if before else shown.handle for shown in fact.cards]
            case "mark":
                handles = fact.cards
            case "reshuffle" if before:
                handles = fact.cards
            case "note":
                handles = [fact.card, fact.target]
            case "deal" if not before:
                return self.table.zones[fact.zone].cards[-fact.size :]
            case _:
                handles = []
        cards = self.table.cards
        return [cards[handle] for handle in handles if isinstance(handle, int) and handle in cards]


def _beginning(match: Match, event: int) -> tuple[int, int]:
    """The event that asked who starts that event's game, and the one that began it. 0 for none."""
    begun, rewinds = 0, match.state.rewinds
    while event > 0:
        then = Outcome.read(match.records[event - 1].body()["then"])
        if begun and then.has("ask"):
            break
        begun = begun or (event if then.game else 0)
        event = event - 1 if begun else min(rewinds.get(event, event), event - 1)
    return event, begun


def since(marks: Json) -> str:
    """What a later ruling made of an event, to go after its number."""
    said = ["abandoned"] if marks.get("abandoned") else []
    said += [f"superseded at event {marks['superseded_by']}"] if marks.get("superseded_by") else []
    return f" [{', '.join(said)}]" if said else ""
