"""Reads a game's phrasebook, and offers its other ways to say a part of a card's text."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from domain.cards.suggestions.english import (
    DETERMINERS,
    NOUNS,
    PREPOSITIONS,
    agreed,
    begins_clause,
    is_participle,
    is_verb,
    root,
)
from domain.cards.suggestions.fault import Edit, Fault, difference
from domain.cards.suggestions.frames import Frames
from domain.cards.suggestions.patterns import Choice, Matcher, Pattern, each_way, parsed
from domain.engine.effects.english.inflection import base
from domain.engine.ruleset import Ruleset

_FOLDER = Path(__file__).with_name("phrasebook")
_BOOKS = ("shared", "cards", "actions", "tokens", "steps", "abilities", "shorthand", "spoken")
_COSTS = {"answers": 0.3, "words": 0.5, "same": 0.5, "likely": 0.7, "near": 1.5, "guesses": 4.0}
_WHOLE = ("answers", "same", "likely")
"""The lists whose wordings are meant to lose nothing."""
_SMALL = {"joints": 0.45, "parts": 0.7}
_IN_A_CLAUSE = {"words": 0.2, "same": 0.25, "likely": 0.35}
"""What an entry costs as one of the changes that mend a clause."""
_SAYS_NOTHING, _RELATED, _ANOTHER_VERB = 0.1, 0.4, 1.7
_DESCRIBES = re.compile(r"\{cards\} (?:that|with|you|in|damaged) ")
"""A wording that only tells which cards are meant, and so may stand after a verb."""
_NEXT_WAY = 0.02
"""Of an entry's replacements, the earlier is preferred."""
_LONGEST_SENTENCE = 30
_REACH = 4
"""How many words before the one that failed a mere synonym is tried."""


class _Entry(NamedTuple):
    kind: str
    reason: str
    """Words that the compiler's reason must hold."""
    pattern: Pattern
    templates: tuple[str, ...]


class Phrasebook:
    def __init__(self, game: str, unit: str, field: str, discard: str) -> None:
        paths = [_FOLDER / f"{name}.toml" for name in (game, *_BOOKS)]
        books = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.exists()]
        self._terms = {"UNIT": unit, "FIELD": field, "GRAVE": discard}
        slots: dict[str, Choice] = {}
        for book in reversed(books):
            self._terms |= book.get("terms", {})
        for book in reversed(books):
            for name, ways in book.get("slots", {}).items():
                slots[name] = parsed(self._spelt(ways), slots)
        frames = tomllib.loads((_FOLDER / "frames.toml").read_text(encoding="utf-8"))
        ideas = frames.pop("ideas")
        book = tomllib.loads((_FOLDER / "words.toml").read_text(encoding="utf-8"))
        self.small_words = [(self._spelt(words), _SMALL[kind]) for kind in _SMALL for words in book[kind]]
        """Those that may be added to a clause, each with its cost."""
        self._related: dict[str, list[str]] = {}
        for typed, meant in (self._spelt(entry).split(">") for entry in book["related"]):
            for word in typed.split():
                self._related.setdefault(root(word), []).extend(map(str.strip, meant.split("|")))
        self.frames = Frames(
            {kind: list(map(self._spelt, each)) for kind, each in frames.items()}, ideas, slots
        )
        answers = tomllib.loads((_FOLDER / "answers.toml").read_text(encoding="utf-8"))
        lists = [("answers", reason, entries) for reason, entries in answers.items()]
        lists += [(kind, "", book.get(kind, ())) for book in books for kind in _COSTS]
        self._entries = [
            _Entry(kind, reason, pattern, tuple(way for each in meant.split("|") for way in each_way(each)))
            for kind, reason, entries in lists
            for typed, meant in (self._spelt(entry).split(">") for entry in entries)
            for pattern in parsed(typed, slots).ways
        ]

    def _spelt(self, entry: str) -> str:
        def term(found: re.Match[str]) -> str:
            return self._spelt(self._terms[found[0]]) if found[0] in self._terms else found[0]

        return re.sub(r"[A-Z]{4,}", term, entry)

    def others(self, fault: Fault, starts: Sequence[int]) -> Iterator[tuple[int, int, str, float]]:
        """What could stand for words that begin at these tokens: their span, the new words, and the cost."""
        for start in starts:
            for place, words in enumerate(self._related_to(fault.key(start))):
                yield start, start + 1, words, _RELATED + _NEXT_WAY * place
        matcher = Matcher(fault.text, fault.tokens, fault.is_known)
        for kind, _, pattern, templates in self._entries:
            for start in starts if kind in _IN_A_CLAUSE and matcher.could_match(pattern) else ():
                for end, slots in matcher.matches(pattern, start):
                    ways = (matcher.filled(template, start, slots) for template in templates)
                    for words in (words for words in ways if "." not in words):
                        yield start, end, words, _IN_A_CLAUSE[kind] if words else _SAYS_NOTHING

    def _related_to(self, key: str) -> list[str]:
        """A participle stands only for a participle."""
        found = dict.fromkeys(self._related.get(root(key), ()))
        alike = (words for words in found if is_participle(words.split()[0]) == is_participle(key))
        return [words for words in alike if words.strip("*") not in (key, base(key))]

    def verbs(self, fault: Fault) -> Iterator[Edit]:
        """A sentence that parses and makes no sense may have been misread for the first word of a clause."""
        for at in range(fault.first, fault.last) if fault.stuck is None else ():
            if begins_clause(fault.tokens, at) or fault.key(at - 1) == "may":
                verbs = [each for each in self._related_to(fault.key(at)) if each.endswith("*")]
                for words in ["when"] if fault.key(at) == "if" else verbs:
                    words = agreed(words, fault.text[: fault.tokens[at].start])
                    yield fault.edit(
                        at, at + 1, words, _ANOTHER_VERB, difference(fault.words(at, at + 1), words)
                    )

    def edits(self, fault: Fault) -> Iterator[Edit]:
        first, last, stuck = fault.first, fault.last, fault.stuck
        matcher = Matcher(fault.text, fault.tokens, fault.is_known)
        strange = [at for at, terminal in fault.read if not terminal and at > (stuck or 0) + 1]
        for kind, reason, pattern, templates in self._entries:
            if (
                (kind == "words" and stuck is None)
                or reason not in fault.why
                or not matcher.could_match(pattern)
            ):
                continue
            # A pattern that has a full stop inside it may begin in the sentence before.
            earliest = max(first - _LONGEST_SENTENCE, 0) if _spans_sentences(pattern) else first
            starts: Sequence[int] = range(earliest, last if stuck is None else min(stuck + 3, last))
            if kind == "words" and stuck is not None:
                starts = sorted({*range(max(first, stuck - _REACH), min(stuck + 2, last)), *strange[:1]})
            for start in starts:
                if kind == "words" and _is_a_noun_here(fault, start) and _begins_with_verb(templates[0]):
                    continue
                if _begins_with_subject(templates[0]) and _has_a_subject(fault, start):
                    continue
                for end, slots in matcher.matches(
                    pattern, start, as_object=bool(_DESCRIBES.match(templates[0]))
                ):
                    if end <= first:
                        continue
                    typed = fault.words(start, end)
                    for place, template in enumerate(templates):
                        words = matcher.filled(template, start, slots)
                        if words == typed:
                            continue
                        change = None if kind in ("words", "same") else difference(typed, words)
                        change = change._replace(guts=0) if change and kind in _WHOLE else change
                        edit = fault.edit(start, end, words, _COSTS[kind] + _NEXT_WAY * place, change)
                        yield edit._replace(prepares=kind in _WHOLE)


def _spans_sentences(pattern: Pattern) -> bool:
    ways = (way for part in pattern[:-1] if isinstance(part, Choice) for way in part.ways)
    return "." in pattern[:-1] or any("." in way for way in ways)


def _begins_with_verb(template: str) -> bool:
    inflected = re.match(r"(\w+)[~*]", template)
    return inflected is not None and inflected[1] not in {*NOUNS, "slot", "turn"}


def _begins_with_subject(template: str) -> bool:
    return template.startswith(("{cards} ", "it gets", "it loses", "your opponent loses"))


def _has_a_subject(fault: Fault, at: int) -> bool:
    """Whether this is a verb whose subject, or a "to", has gone before."""
    return is_verb(fault.key(at)) and not begins_clause(fault.tokens, at)


def _is_a_noun_here(fault: Fault, at: int) -> bool:
    return fault.key(at - 1) in (DETERMINERS | PREPOSITIONS | {"after"}) - {
        "this",
        "that",
        "target",
        "each",
        "to",
    }


_phrasebook = cache(Phrasebook)


def phrasebook_for(rules: Ruleset) -> Phrasebook:
    field, discard = (rules.layout.titles[zone].lower() for zone in (rules.game.FIELD, rules.game.DISCARD))
    return _phrasebook(rules.id, rules.vocabulary.types[0], field, discard)
