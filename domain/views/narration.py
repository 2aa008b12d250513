"""The English for facts, prompts and options, drawn from one viewer's table. An event words itself."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from string import Formatter
from typing import Any, assert_never

from domain.engine.phrases import NOTES, OPTIONS, PROMPTS, RULES, TERMS
from domain.table.decision import StoredDecision, StoredOption
from domain.table.face import Face
from domain.table.facts import CardLine, Count, Fact, Move, Note, Show, Source, Term, read_terms
from domain.table.layout import Layout
from domain.table.seats import EVERYONE, READER, SEATS
from domain.table.table import Table

_AMOUNTS = ("damage", "gains")


@cache
def _blanks(phrase: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(phrase) if name)


class Narrator:
    def __init__(self, layout: Layout, table: Table, faces: Mapping[str, Mapping[str, Face]]) -> None:
        self.layout = layout
        self._table = table
        self._faces = faces

    def prompt(self, asked: StoredDecision) -> str:
        return self._phrase(self.layout.prompts, PROMPTS, asked.prompt, asked.seat, asked.source)

    def labels(self, options: Sequence[StoredOption], seat: str) -> list[str]:
        """No two are alike. Where cards' marks differ they are added, and what is left is numbered."""
        labels = [self.label(option, seat) for option in options]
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
        met = Counter[str]()
        for index, label in enumerate(labels):
            met[label] += 1
            labels[index] += f" #{met[label]}" if met[label] > 1 else ""
        return labels

    def label(self, option: StoredOption, seat: str) -> str:
        return self._phrase(self.layout.options, OPTIONS, option, seat)

    def choice(self, actor: str, labels: Sequence[str]) -> str:
        chosen = "; ".join(label.removesuffix(".") for label in labels)
        return f"{actor} chooses: {chosen or 'nothing'}."

    def source(self, source: Source) -> str:
        """The text of a rule, or of a card's line."""
        if isinstance(source, str):
            return self.layout.rules.get(source) or RULES.get(source, "")
        return self._card_line(source)

    def fact(self, fact: Fact) -> str:
        """Call it before the fact is applied, while its cards still have their old handles."""
        match fact.kind:
            case "move":
                return self._move(fact)
            case "note":
                return self._note(fact)
            case "mark":
                names = ", ".join(map(self.name, fact.cards))
                return f"{names}: {self.sum(fact.mark, fact.value, fact.parts)}."
            case "count":
                return self._count(fact)
            case "show":
                return self._show(fact)
            case "hide":
                return f"{self.zone(fact.zone)} is hidden again."
            case "begin":
                return "The table is set."
            case "deal":
                return f"{self.zone(fact.zone)} has {fact.size} cards."
            case "shuffle":
                return f"{self.zone(fact.zone)} is shuffled."
            case "reshuffle":
                cards = f"The {len(fact.cards)} cards of {fact.seat} that nobody knew"
                return f"{cards} are shuffled among their places."
        assert_never(fact)

    def moved_name(self, move: Move) -> str | None:
        return move.name or (self._table.cards[move.card].name if move.card is not None else None)

    def _move(self, move: Move) -> str:
        where = f"{'the bottom of ' if move.bottom else ''}{self.zone(move.to_zone)}"
        how = f" ({self._marks(move.marks)})" if move.marks else ""
        return f"{self.moved_name(move) or 'A card'} goes from {self.zone(move.from_zone)} to {where}{how}."

    def _show(self, show: Show) -> str:
        names = ", ".join(shown.name for shown in show.cards if shown.name)
        what = names or f"{len(show.cards)} card{'s' * (len(show.cards) != 1)}"
        seats = [seat for seat in SEATS if show.readers & READER[seat]]
        who = f"{' and '.join(seats)} see{'s' * (len(seats) == 1)}"
        return f"{'Everyone sees' if show.readers == EVERYONE else who} {what} in {self.zone(show.zone)}."

    def _count(self, count: Count) -> str:
        seat, _, own = count.counter.rpartition(".")
        name = f"{seat}'s {self.layout.labels.get(own, own)}" if seat else count.counter.capitalize()
        return f"{name}: {count.value}."

    def _note(self, note: Note) -> str:
        card = self._table.cards.get(note.card or 0)
        player = card.zone.owner if card is not None else str(note.target) if note.target in SEATS else ""
        return self._phrase(self.layout.notes, NOTES, note, player)

    def _phrase(
        self,
        own: Mapping[str, str],
        shared: Mapping[str, str],
        about: StoredOption | Note,
        player: str,
        source: Source = "",
    ) -> str:
        """Fills in the game's own phrase for the verb, or else the one that all games share."""
        key = about.verb
        if type(about.detail) is str and ((exact := f"{key}:{about.detail}") in own or exact in shared):
            key = exact
        if not (phrase := own.get(key) or shared.get(key)):
            # The verb may come from a stranger's file, so it is never used as a template.
            return about.verb.replace("_", " ").capitalize()
        if not (blanks := _blanks(phrase)):
            return phrase
        detail = about.detail
        words = {"player": player, "slot": about.slot or "", "detail": detail}
        if "card" in blanks:
            words["card"] = self.name(about.card)
        if "target" in blanks:
            words["target"] = about.target if about.target in SEATS else self.name(about.target)
        if "zone" in blanks:
            held = self._table.cards.get(about.card or 0)
            words["zone"] = self.zone(held.zone.key) if held else ""
        if "source" in blanks:
            words["source"] = source if isinstance(source, str) else source.card
        if "text" in blanks:
            words["text"] = self.source(source)
        if "title" in blanks:
            words["title"] = self.layout.titles.get(detail, "") if isinstance(detail, str) else ""
        if "terms" in blanks:
            words["terms"] = self.terms(read_terms(detail))
        if "line" in blanks:
            words["line"] = self._card_line(CardLine(*detail))
        return phrase.format_map(words).strip()

    def name(self, handle: Any) -> str:
        if (card := self._table.cards.get(handle)) is None:
            return "a card"
        if card.name is None and card.zone.name in self.layout.singular:
            return f"{self.layout.singular[card.zone.name]} {card.zone.cards.index(card) + 1}"
        # A card that lies under another can be told from its copies only by that other card's slot.
        slot = card.marks and self._table.cards.get(card.marks.get("under", 0), card).marks.get("slot")
        return f"{card.name or 'a face-down card'}{f' at {slot}' if slot else ''}"

    def sum(self, mark: str, value: Any, parts: Sequence[tuple[int, str]] | None) -> str:
        """Such as "power 5000 = 3000 + 2000 Powerful Attack"."""
        words = self.mark(mark, value)
        if not parts or len(parts) == 1:
            return words
        (base, _), *others = parts
        terms = (f"{'-' if n < 0 else '+'} {abs(n)} {label}".rstrip() for n, label in others)
        return f"{words} = {base} {' '.join(terms)}"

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
        if value is not None:
            return mark if value is True else f"{mark} {self.name(value) if mark == 'under' else value}"
        if mark in self.layout.stats:
            return f"{mark} as printed"
        return f"no {mark}" if mark in _AMOUNTS else f"no longer {mark}"

    def _marks(self, marks: Mapping[str, Any]) -> str:
        return ", ".join([self.mark(mark, value) for mark, value in marks.items()])

    def _marks_of(self, option: StoredOption) -> str:
        cards = [self._table.cards.get(each) for each in (option.card, option.target) if type(each) is int]
        return "; ".join([self._marks(card.marks) for card in cards if card and card.marks])

    def zone(self, key: str) -> str:
        seat, _, name = key.partition(".")
        return f"{seat}'s {self.layout.titles.get(name, name)}"

    def _card_line(self, source: CardLine) -> str:
        texts = (faces[source.card].text for faces in self._faces.values() if source.card in faces)
        return next((text[source.line] for text in texts if source.line < len(text)), "")
