"""The English for facts, prompts and options, drawn from one viewer's table. An event words itself."""

from collections.abc import Mapping, Sequence
from typing import Any

from domain.engine.phrases import NOTES, OPTIONS, PROMPTS, RULES, TERMS
from domain.table.decision import StoredDecision, StoredOption
from domain.table.face import Face
from domain.table.facts import (
    Begin,
    CardLine,
    Count,
    Deal,
    Hide,
    Mark,
    Move,
    Note,
    Reshuffle,
    Show,
    Shuffle,
    Source,
    Term,
)
from domain.table.layout import Layout
from domain.table.seats import EVERYONE, READER, SEATS, Names, with_names
from domain.table.table import Table
from domain.views.blanks import About, compiled

_AMOUNTS = ("damage", "gains")
_ENDINGS = ("wins", "draw")
"""The notes whose detail is a reason in the rules' own English."""


class Narrator:
    def __init__(self, layout: Layout, table: Table, faces: Mapping[str, Mapping[str, Face]]) -> None:
        self.layout = layout
        self.table = table
        self._faces = faces
        self.names: Names = {}
        self.zones: dict[str, str] = {}
        """What each zone that has been spoken of is called, by its key."""
        self._counters: dict[str, str] = {}

    def introduce(self, names: Names) -> None:
        self.names, self.zones, self._counters = names, {}, {}

    def prompt(self, asked: StoredDecision) -> str:
        return self._phrase(self.layout.prompts, PROMPTS, asked.prompt, asked.seat, asked.source)

    def labels(self, options: Sequence[StoredOption], seat: str) -> list[str]:
        """No two are alike. Where cards' marks differ they are added, and what is left is numbered."""
        own, phrase = self.layout.options, self._phrase
        labels = [phrase(own, OPTIONS, option, seat) for option in options]
        if len(set(labels)) == len(labels):
            return labels
        alike: dict[str, list[int]] = {}
        for index, label in enumerate(labels):
            alike.setdefault(label, []).append(index)
        for group in alike.values():
            marks = [self._marks_of(options[index]) for index in group] if len(group) > 1 else []
            if len(set(marks)) > 1:
                for index, words in zip(group, marks, strict=True):
                    labels[index] += f" [{words}]" if words else ""
        met: dict[str, int] = {}
        for index, label in enumerate(labels):
            met[label] = times = met.get(label, 0) + 1
            if times > 1:
                labels[index] = f"{label} #{times}"
        return labels

    def label(self, option: StoredOption, seat: str) -> str:
        return self._phrase(self.layout.options, OPTIONS, option, seat)

    def choice(self, actor: str, labels: Sequence[str]) -> str:
        chosen = "; ".join([label.removesuffix(".") for label in labels])
        return f"{self.names[actor]} chooses: {chosen or 'nothing'}."

    def source(self, source: Source) -> str:
        """The text of a rule, or of a card's line."""
        if isinstance(source, str):
            return self.layout.rules.get(source) or RULES.get(source, "")
        return self._card_line(source)

    # A fact is worded before it is applied, while its cards still have their old handles.

    def moved(self, move: Move, name: str | None) -> str:
        zones = self.zones
        origin = zones.get(move.from_zone) or self.zone(move.from_zone)
        where = zones.get(move.to_zone) or self.zone(move.to_zone)
        if move.bottom:
            where = f"the bottom of {where}"
        if move.marks:
            where = f"{where} ({self._marks(move.marks)})"
        return f"{name or 'A card'} goes from {origin} to {where}."

    def marked(self, mark: Mark) -> str:
        _, _, cards, name, value, parts = mark
        names = self.name(cards[0]) if len(cards) == 1 else ", ".join(map(self.name, cards))
        if parts:
            return f"{names}: {self.sum(name, value, parts)}."
        return f"{names}: {name if value is True else self.mark(name, value)}."

    def shown(self, show: Show) -> str:
        names = ", ".join([shown.name for shown in show.cards if shown.name])
        what = names or f"{len(show.cards)} card{'s' * (len(show.cards) != 1)}"
        seats = [self.names[seat] for seat in SEATS if show.readers & READER[seat]]
        who = f"{' and '.join(seats)} see{'s' * (len(seats) == 1)}"
        return f"{'Everyone sees' if show.readers == EVERYONE else who} {what} in {self.zone(show.zone)}."

    def counted(self, count: Count) -> str:
        _, _, key, value = count
        counter = self._counters.get(key) or self.counter(key)
        return f"{counter}: {self.names[value] if value in SEATS else value}."

    def dealing(self, fact: Begin | Deal | Shuffle | Reshuffle | Hide) -> str:
        match fact.kind:
            case "hide":
                return f"{self.zone(fact.zone)} is hidden again."
            case "begin":
                return "The table is set."
            case "deal":
                return f"{self.zone(fact.zone)} has {fact.size} cards."
            case "shuffle":
                return f"{self.zone(fact.zone)} is shuffled."
            case "reshuffle":
                cards = f"The {len(fact.cards)} cards of {self.names[fact.seat]} that nobody knew"
                return f"{cards} are shuffled among their places."

    def noted(self, note: Note) -> str:
        if note.verb in _ENDINGS:
            note = note._replace(detail=with_names(note.detail, self.names))
        return self._phrase(self.layout.notes, NOTES, note)

    def _phrase(
        self,
        own: Mapping[str, str],
        shared: Mapping[str, str],
        about: About,
        seat: str = "",
        source: Source = "",
    ) -> str:
        """Fills in the game's own phrase for the verb, or else the one that all games share."""
        key = about.verb
        if type(about.detail) is str and ((exact := f"{key}:{about.detail}") in own or exact in shared):
            key = exact
        if not (phrase := own.get(key) or shared.get(key)):
            return self._unlisted(about)
        return compiled(phrase)(self, about, seat, source) if "{" in phrase else phrase

    def fill(self, phrase: str, note: Note) -> str:
        return compiled(phrase)(self, note, "", "")

    def _unlisted(self, about: About) -> str:
        # The verb may come from a stranger's file, so it is never used as a template.
        verb = about.verb.replace("_", " ")
        named = [self.name(each) for each in (about.card, about.target) if each]
        if not isinstance(about, Note):
            return " ".join([verb.capitalize(), *named])
        if verb.endswith("ed") and len(named) == 1:
            verb = f"is {verb}"
        return " ".join([*named[:1], verb if named else verb.capitalize(), *named[1:]]) + "."

    def player(self, about: About, seat: str = "") -> str:
        """Who decides, or else controls the card, or else is the target."""
        if not seat:
            card = self.table.cards.get(about.card or 0)
            seat = card.zone.owner if card is not None else str(about.target)
        return self.names.get(seat, "")

    def name(self, handle: Any) -> str:
        """Of a card, or of a seat's player."""
        cards = self.table.cards
        if (card := cards.get(handle)) is None:
            return self.names.get(handle, "a card")
        name, marks = card.name, card.marks
        if name and not marks:
            return name
        if name is None and card.zone.name in self.layout.singular:
            return f"{self.layout.singular[card.zone.name]} {card.zone.cards.index(card) + 1}"
        if "under" in marks:
            # A card that lies under another can be told from its copies only by that other card's slot.
            marks = cards.get(marks["under"], card).marks
        if "slot" in marks:
            return f"{name or 'a face-down card'} at {marks['slot']}"
        return name or "a face-down card"

    def sum(self, mark: str, value: Any, parts: Sequence[tuple[int, str]] | None) -> str:
        """Such as "power 5000 = 3000 + 2000 Powerful Attack"."""
        words = self.mark(mark, value)
        if not parts or len(parts) == 1:
            return words
        terms = [f"{'-' if n < 0 else '+'} {abs(n)} {label}".rstrip() for n, label in parts[1:]]
        return f"{words} = {parts[0][0]} {' '.join(terms)}"

    def terms(self, terms: Sequence[Term]) -> str:
        """Such as "2 + 1 for its weakness to Elemental"."""
        return " ".join(map(self.term, terms)).removeprefix("+ ")

    def term(self, term: Term) -> str:
        about = term.about
        if isinstance(about, CardLine):
            about = f'{about.card} ("{self._card_line(about)}")'
        words = TERMS.get(term.kind, "").format(about)
        return f"{'-' if term.amount < 0 else '+'} {abs(term.amount)} {words}".rstrip()

    def mark(self, mark: str, value: Any) -> str:
        if value is True:
            return mark
        if value is not None:
            value = self.name(value) if mark == "under" else self.names[value] if value in SEATS else value
            return f"{mark} {value}"
        if mark in self.layout.stats:
            return f"{mark} as printed"
        return f"no {mark}" if mark in _AMOUNTS else f"no longer {mark}"

    def _marks(self, marks: Mapping[str, Any]) -> str:
        return ", ".join(map(self.mark, marks, marks.values()))

    def _marks_of(self, option: StoredOption) -> str:
        cards = [self.table.cards.get(each) for each in (option.card, option.target) if type(each) is int]
        return "; ".join([self._marks(card.marks) for card in cards if card and card.marks])

    def zone(self, key: str) -> str:
        seat, _, name = key.partition(".")
        self.zones[key] = words = f"{self.names[seat]}'s {self.layout.titles.get(name, name)}"
        return words

    def counter(self, key: str) -> str:
        seat, _, own = key.rpartition(".")
        words = f"{self.names[seat]}'s {self.layout.labels.get(own, own)}" if seat else key.capitalize()
        self._counters[key] = words
        return words

    def _card_line(self, source: CardLine) -> str:
        for faces in self._faces.values():
            if (face := faces.get(source.card)) and source.line < len(face.text):
                return face.text[source.line]
        return ""
