"""Mends a card's text a sentence at a time, and keeps only what then compiles.

Every limit is a count and none is a time, so that the same card gets the same advice on any machine.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz, utils

from domain.cards.compiler.lines import Aside
from domain.cards.compiler.proofreading.proofreader import Proofreader
from domain.cards.compiler.readback import read_back
from domain.cards.printed import Compiled, Printed
from domain.cards.suggestions.rewording import Reworder, Rewording
from domain.cards.suggestions.thesaurus import WORD
from domain.engine.ruleset import Ruleset
from domain.table.face import Face

MOST_SUGGESTIONS = 3
MOST_CARDS = 40
"""How many cards of a set get advice at one go."""
_MOST_SENTENCES = 4
"""How many of one card's are mended."""
_MOST_TRIES = 25
"""How many rewordings of one sentence are compiled."""
_MOST_CHANGES = 3
"""A sentence that needs more is no longer the designer's."""
_MUCH_DEARER = 3.0
_LEAVING_OUT = 9.0
_SENTENCE = re.compile(r'(?:"[^"\n]*"(?<!\.")|"[^"\n]*\."(?= [a-z])|[^.;\n"])+(?:"[^"\n]*\.")?|"[^"\n]*"')

Span = tuple[int, int]


@dataclass(frozen=True)
class Suggestion:
    text: str
    """The card's whole text."""
    effects: tuple[str, ...]
    """What the engine would do with it, in English."""
    changes: tuple[str, ...]
    """How it may differ in meaning from what was written. None is listed for a mere synonym."""


@dataclass(frozen=True)
class Advice:
    failed: tuple[Span, ...] = ()
    """Where in the card's text the words are that could not be read."""
    suggestions: tuple[Suggestion, ...] = ()


class _Draft(NamedTuple):
    cost: float
    sentences: tuple[str, ...]
    changes: tuple[str, ...]


class Adviser:
    def __init__(self, rules: Ruleset, cards: Sequence[Printed]) -> None:
        """The cards tell it which kinds and names there are. Those that compile are also its examples."""
        self.proofreader = Proofreader(rules, cards)
        self.reworder = Reworder(rules, self.proofreader.compiler)
        self._cards = cards

    def advise(self, card: Printed) -> Advice:
        done, kept, passed_over = self.proofreader.read(card)
        if done.face and not passed_over:
            return Advice()
        written_in = kept | {aside: _inline(aside) for aside in passed_over}
        text = _Text(self, card, "\n".join(self.proofreader.lines(card.text, written_in)))
        drafts = text.mended()
        suggestions = [text.suggestion(draft) for draft in drafts]
        if done.face:
            # The card plays, so only a wording that obeys the warned words is any help.
            plays_as = tuple(read_back(done.face, self.proofreader.rules))
            failed = [span for aside in passed_over if (span := _find(card.text, aside.words))]
            return Advice(_apart(failed), tuple(each for each in suggestions if each.effects != plays_as))
        return Advice(text.failed(drafts[:1]), tuple(suggestions or self._examples(card)))

    def _examples(self, card: Printed) -> Iterator[Suggestion]:
        """The texts of other cards that are most like this one's, with its numbers."""
        others = [each.text for each in self._cards if each.type == card.type and each.text.strip()]
        likeness = {t: fuzz.token_sort_ratio(t, card.text, processor=utils.default_process) for t in others}
        found = 0
        for text in sorted((t for t in likeness if likeness[t] >= 60), key=lambda t: (-likeness[t], t))[:12]:
            text = _with_numbers(text.strip(), re.findall(r"\d+", card.text))
            if (face := self.proofreader.compile(replace(card, text=text)).face) and found < MOST_SUGGESTIONS:
                found += 1
                reading = tuple(read_back(face, self.proofreader.rules))
                yield Suggestion(text, reading, ("is another card's wording, and only looks like yours",))


class _Text:
    """A card's tidied text, cut into sentences."""

    def __init__(self, adviser: Adviser, card: Printed, tidy: str) -> None:
        self._adviser, self._card, self._tidy = adviser, card, tidy
        found = [each for each in _SENTENCE.finditer(tidy) if WORD.search(each[0])]
        leads = [len(each[0]) - len(each[0].lstrip(" \u2022")) for each in found]
        self._spans = [(each.start() + lead, each.end()) for each, lead in zip(found, leads, strict=True)]
        self._sentences = tuple(tidy[start:end] for start, end in self._spans)
        self._faulty: list[int] = []

    def mended(self) -> list[_Draft]:
        drafts = [_Draft(0, self._sentences, ())]
        for _ in range(_MOST_SENTENCES):
            at = self._fault(drafts[0].sentences)
            if at is None or at in self._faulty:
                break
            self._faulty.append(at)
            ways = self._ways(drafts[0].sentences, at)
            joined = (
                _Draft(d.cost + way.cost, _with(d.sentences, at, way.text), d.changes + way.changes)
                for d in drafts
                for way in ways
            )
            if not (drafts := sorted(joined)[: 2 * MOST_SUGGESTIONS]):
                break
        meanings: dict[object, _Draft] = {}
        for draft in drafts:
            if (face := self._compile(draft.sentences).face) and face.abilities:
                meanings.setdefault(self._reading(face), draft)
        return list(meanings.values())[:MOST_SUGGESTIONS]

    def _ways(self, sentences: tuple[str, ...], at: int) -> list[Rewording]:
        """The rewordings that get past this sentence, one for each meaning."""
        found: dict[object, Rewording] = {}
        tried: set[str] = set()
        rewordings = self._adviser.reworder.rewordings(sentences[at], self._card.name, self._starts(at))
        for way in islice(rewordings, 10 * _MOST_TRIES):
            cheapest = min((each.cost for each in found.values()), default=way.cost)
            if (
                len(found) >= MOST_SUGGESTIONS
                or len(tried) >= _MOST_TRIES
                or way.cost > cheapest + _MUCH_DEARER
            ):
                break
            needless = any(each.edits < way.edits for each in found.values())
            if way.text in tried or needless or len(way.changes) > _MOST_CHANGES:
                continue
            tried.add(way.text)
            trial = _with(sentences, at, way.text)
            if (fault := self._fault(trial)) is None or fault > at:
                done = self._compile(trial if fault is None else trial[: at + 1])
                if not any("can never" in each or each.startswith("read ") for each in done.warnings):
                    found.setdefault(self._reading(done.face) if done.face else way.text, way)
        if len(sentences) > 1:
            found[None] = Rewording(_LEAVING_OUT, "", (f'leaves out "{sentences[at]}"',))
        return list(found.values())

    def _reading(self, face: Face) -> tuple[str, ...]:
        return tuple(read_back(face, self._adviser.proofreader.rules))

    def _starts(self, at: int) -> tuple[str, ...]:
        is_spell = self._card.type in self._adviser.proofreader.rules.vocabulary.spells
        return ("ability", "sentence") if at or is_spell else ("ability",)

    def _joined(self, sentences: Sequence[str]) -> str:
        """With fewer sentences than the card has, the text ends after them."""
        text, end = "", 0
        for (start, next_end), sentence in zip(self._spans, sentences, strict=False):
            text += self._tidy[end:start] + sentence
            end = next_end
        text += self._tidy[end:] if len(sentences) == len(self._spans) else "."
        return re.sub(r"(?m)^[.; ]+|(?<=\.) ?[.;]", "", text).strip()

    def _compile(self, sentences: Sequence[str]) -> Compiled:
        return self._adviser.proofreader.compile(replace(self._card, text=self._joined(sentences)))

    def _fault(self, sentences: Sequence[str]) -> int | None:
        """The index of the sentence that keeps the card from compiling."""
        if (done := self._compile(sentences)).face or not sentences:
            return None
        likeness = [fuzz.ratio(each, done.unread, processor=utils.default_process) for each in sentences]
        if max(likeness) > 90:
            return likeness.index(max(likeness))
        # The error is about a whole line, or a quoted ability, or the text with the card's name replaced.
        for at in range(len(sentences) - 1):
            if self._compile(sentences[: at + 1]).why == done.why:
                return at
        return len(sentences) - 1

    def suggestion(self, draft: _Draft) -> Suggestion:
        """In the designer's own text, with its labels and reminders, if the sentences can be found there."""
        proofreader, face = self._adviser.proofreader, self._compile(draft.sentences).face
        assert face is not None
        text = self._card.text
        for at in self._faulty:
            if span := _find(text, self._sentences[at]):
                rest = text[span[1] :] if draft.sentences[at] else text[span[1] :].lstrip(".; ")
                text = text[: span[0]] + draft.sentences[at] + rest
        own, _, passed_over = proofreader.read(replace(self._card, text=text))
        if passed_over or not own.face or own.face.abilities != face.abilities:
            text = self._joined(draft.sentences)
        return Suggestion(text.strip(), self._reading(face), draft.changes)

    def failed(self, best: Sequence[_Draft]) -> tuple[Span, ...]:
        """The words that the best suggestion does without, or else the one at which the grammar is stuck."""
        spans: list[Span] = []
        for at in self._faulty:
            sentence = self._sentences[at]
            words = list(WORD.finditer(sentence))
            mended = [word.lower() for draft in best for word in WORD.findall(draft.sentences[at])]
            edits = SequenceMatcher(None, [w[0].lower() for w in words], mended, autojunk=False).get_opcodes()
            # A word that is missing is shown by the two on either side of its place.
            gaps = [
                (i, j) if j > i else (max(i - 1, 0), i + 1) for edit, i, j, _, _ in edits if edit != "equal"
            ]
            lost = [(words[i].start(), words[min(j, len(words)) - 1].end()) for i, j in gaps]
            if not mended or not lost or sum(j - i for i, j in gaps) > max(4, 0.6 * len(words)):
                lost = [self._adviser.reworder.stuck_at(sentence, self._card.name, self._starts(at))]
            whole = _find(self._card.text, sentence)
            start = whole[0] if whole else 0
            for first, last in lost:
                before = _find(self._card.text, sentence[:first], start) if whole else None
                if span := _find(self._card.text, sentence[first:last], before[1] if before else start):
                    spans.append(span)
        return _apart(spans)


def _apart(spans: Sequence[Span]) -> tuple[Span, ...]:
    """In order, with those that overlap joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return tuple(joined)


def _with_numbers(text: str, numbers: list[str]) -> str:
    return re.sub(r"\d+", lambda own: numbers.pop(0) if numbers else own[0], text)


def _with(sentences: tuple[str, ...], at: int, sentence: str) -> tuple[str, ...]:
    return (*sentences[:at], sentence, *sentences[at + 1 :])


def _inline(aside: Aside) -> str:
    """An aside as a part of its sentence, whether or not the grammar can read that."""
    words = aside.words.strip(" .")
    if aside.kind != "bracket":
        return f"{words}: "
    return f". {words}" if len(words.split()) > 4 and words[:1].isupper() else f" {words}"


def _find(text: str, words: str, start: int = 0) -> Span | None:
    """Where the words are, whatever quotes, dashes and spaces stand between them."""
    parts = re.findall(r"[+-]?\d+|[^\W\d_]+|[,:]", words)
    if not parts:
        return None
    pattern = r"\W{0,4}?".join(r"(?:[:\u2014\u2013-])" if part == ":" else re.escape(part) for part in parts)
    found = re.compile(pattern, re.IGNORECASE).search(text, start)
    return found.span() if found else None
