"""Advises on one card: which of the rewordings that compile are worth offering, and which words failed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial

from threadpoolctl import threadpool_limits

from domain.cards.compiler.grammar import grammar_text
from domain.cards.compiler.lines import Aside
from domain.cards.compiler.proofreading.proofreader import Proofreader
from domain.cards.compiler.readback import read_back
from domain.cards.printed import Compiled, Printed
from domain.cards.suggestions.changes.choosing import choices, moved_last
from domain.cards.suggestions.changes.counters import counted_first, counters
from domain.cards.suggestions.changes.guesses import (
    antecedents,
    nicknames,
    persons,
    readings,
    referents,
    respellings,
    unquoted,
)
from domain.cards.suggestions.changes.mending import Mender
from domain.cards.suggestions.changes.omissions import labels, omissions
from domain.cards.suggestions.changes.rearranging import lines, moves, positions, splits, triggers
from domain.cards.suggestions.changes.shorthand import heads
from domain.cards.suggestions.changes.spelling_out import (
    commas,
    halves,
    nouns,
    places,
    players,
    tallies,
    turns,
    units,
)
from domain.cards.suggestions.english import MARKS, STOPS, spliced, tokens_of
from domain.cards.suggestions.fault import Edit, Fault, Span, difference
from domain.cards.suggestions.offers import (
    MOST_SUGGESTIONS,
    Suggestion,
    best_of,
    disobeyed,
    gist,
    is_pointless,
    translated,
)
from domain.cards.suggestions.phrases import phrasebook_for
from domain.cards.suggestions.recogniser import Recogniser, spellings_of
from domain.cards.suggestions.search import Draft, Search
from domain.cards.suggestions.translation.translator import Translator
from domain.engine.ruleset import Ruleset

MOST_CARDS = 40
"""How many cards of a set get advice at one go."""
LONGEST, LONGEST_SENTENCE = 150, 50
"""Words and marks in a card that is reworded, and in a sentence."""
_MOST_LOST = 0.42
"""A suggestion that leaves out clauses with a larger share of the card's words is no longer that card."""
_AFTER_A_FAITHFUL_ONE, _AFTER_ANOTHER = 1.2, 1.7
"""How much dearer than the first suggestion the others may be."""
_IGNORED_ASIDE = 1.0
"""What it costs to leave a label or a bracket that has no effect."""
_MOST_MARKED = 8
"""Sentences whose failed words are shown."""
_EDITS = (
    *(unquoted, persons, referents, antecedents, heads),
    *(halves, units, places, turns, commas, tallies, nouns, players),
    *(counters, counted_first, choices, moved_last),
    *(moves, positions, splits, lines, triggers),
    *(labels, omissions),
)


@dataclass(frozen=True)
class Advice:
    failed: tuple[Span, ...] = ()
    """Where in the card's text the words are that could not be read."""
    suggestions: tuple[Suggestion, ...] = ()


class Adviser:
    def __init__(self, rules: Ruleset, cards: Sequence[Printed]) -> None:
        """The cards tell it which kinds and names there are."""
        self.proofreader = Proofreader(rules, cards)
        self._names = sorted({card.name for card in cards})
        self._spellings = spellings_of(grammar_text(rules))

    def advise(self, card: Printed) -> Advice:
        done, obeyed, passed_over = self.proofreader.read(card)
        if done.face and not passed_over:
            return Advice()
        recogniser = Recogniser(self.proofreader, card, sorted({*self._names, card.name}), obeyed)
        beginnings = [Draft(0, _written_in(card.text, passed_over))]
        if passed_over and not done.face:
            beginnings.append(Draft(_IGNORED_ASIDE, card.text))

        def compile(text: str) -> Compiled:
            try:
                return self.proofreader.compile(replace(card, text=text))
            except (LookupError, RecursionError, TypeError, ValueError):
                # Nobody wrote this text. If it trips the compiler, the designer must still get advice.
                return Compiled(None, text, "the compiler failed")

        mender = Mender(recogniser, phrasebook_for(self.proofreader.rules))
        search = Search(beginnings, recogniser, partial(self._edits, card, mender), compile)
        gaps, suggestions = recogniser.gaps(card.text), tuple[Suggestion, ...]()
        if 0 < len(tokens_of(card.text)) <= LONGEST:
            suggestions = self._best(search, card, done, in_doubt=not done.face and not gaps)
            # Each of two readings has its wording already, and the network would only guess between them.
            if not done.face and not (suggestions and _has_two_readings(done)):
                suggestions = self._with_translations(suggestions, card, recogniser, compile)
        if done.face:
            failed = [span for aside in passed_over if (span := _find(card.text, aside.words))]
        else:
            faults = [recogniser.fault_at(card.text, gap) for gap in gaps[:_MOST_MARKED]]
            faults = faults or [recogniser.fault_in(card.text, done)]
            failed = [span for fault in faults for span in _failed(fault, suggestions[:1])]
        return Advice(_apart(failed), suggestions)

    def _with_translations(
        self,
        searched: tuple[Suggestion, ...],
        card: Printed,
        recogniser: Recogniser,
        compile: Callable[[str], Compiled],
    ) -> tuple[Suggestion, ...]:
        rules = self.proofreader.rules
        if not (translator := Translator(card, rules.id, recogniser)).is_able:
            return searched
        # The matrices are so small that more threads would only wait for each other, on a server's cores.
        with threadpool_limits(1):
            return best_of(searched, translated(card.text, translator, compile, rules), translator)

    def _edits(self, card: Printed, mender: Mender, fault: Fault) -> Iterator[Edit]:
        if any(last - first > LONGEST_SENTENCE for first, last in fault.sentences()):
            return
        phrasebook = phrasebook_for(self.proofreader.rules)
        yield from phrasebook.edits(fault)
        yield from phrasebook.verbs(fault)
        yield from phrasebook.frames.edits(fault)
        yield from mender.edits(fault)
        yield from respellings(fault, self._spellings)
        yield from nicknames(fault, card.name)
        if fault.text == card.text:
            yield from readings(fault)
        for edits in _EDITS:
            yield from edits(fault)

    def _best(
        self, search: Search, card: Printed, before: Compiled, *, in_doubt: bool
    ) -> tuple[Suggestion, ...]:
        """One for each meaning. Those that keep the card's come first."""
        rules = self.proofreader.rules
        # A card that plays already is helped only by a wording that obeys the words which were passed over.
        taken = {gist(read_back(before.face, rules)) if before.face else ""}
        found: list[tuple[bool, float, Suggestion]] = []
        for draft, done in search.drafts():
            effects = tuple(read_back(done.face, rules)) if done.face else ()
            gutted = sum(each.guts for each in draft.changes) > _MOST_LOST * len(card.text.split())
            far_fetched = found and len(draft.changes) > max(len(found[0][2].changes), 2)
            pointless = is_pointless(done, effects)
            if gist(effects) in taken or pointless or gutted or far_fetched:
                continue
            taken.add(gist(effects))
            notes = _notes(draft, done, before)
            if not notes and (in_doubt or any(not each.changes for *_, each in found)):
                # It is not sure to say the same if the card's meaning was refused, or if another differs.
                notes = tuple(change.note for step in sorted(draft.steps) if (change := difference(*step)))
            found.append((bool(notes), draft.cost, Suggestion(draft.text, effects, notes)))
            margin = _AFTER_ANOTHER if notes else _AFTER_A_FAITHFUL_ONE
            search.dearest = min(search.dearest, draft.cost + margin)
            if len(found) >= MOST_SUGGESTIONS:
                search.dearest = min(
                    search.dearest, sorted(cost for _, cost, _ in found)[MOST_SUGGESTIONS - 1]
                )
        best = sorted(found, key=lambda each: each[:2])[:MOST_SUGGESTIONS]
        return tuple(suggestion for *_, suggestion in best)


def _has_two_readings(done: Compiled) -> bool:
    return done.why.startswith("it has two readings")


def _notes(draft: Draft, done: Compiled, before: Compiled) -> tuple[str, ...]:
    notes = [*(change.note for change in draft.changes), *disobeyed(done)]
    if not notes and _has_two_readings(before):
        notes.append("takes one of the two readings")
    return tuple(dict.fromkeys(notes))


def _written_in(text: str, asides: Sequence[Aside]) -> str:
    """With each aside as a part of its sentence, whether or not the grammar can read that."""
    for aside in asides:
        words = aside.words.strip(" .")
        if aside.kind == "dash":
            text = re.sub(rf"(?<={re.escape(words)})\s*[-\u2013\u2014]+\s*", ": ", text, count=1)
        elif aside.kind == "bracket" and (found := re.search(rf"\(\s*{re.escape(words)}[ .]*\)", text)):
            if "," in words and len(words.split()) < 9:
                # A list, such as a token's numbers, is no part of a sentence.
                continue
            is_sentence = len(words.split()) > 4 and words[:1].isupper()
            start = len(text[: found.start()].rstrip(" ."))
            follows = text[found.end() :].lstrip(" ")[:1]
            ends = follows != "." and not (follows.islower() or follows == ",")
            text = spliced(text, start, found.end(), ". " * is_sentence + words + "." * ends)
    return text


def _failed(fault: Fault, best: Sequence[Suggestion]) -> list[Span]:
    """The words that the best suggestion does without, or else the one at which the grammar is stuck."""
    tokens, sentence = fault.tokens, range(fault.first, fault.last)
    lost: list[int] = []
    for suggestion in best:
        old, new = ([token.key for token in each] for each in (tokens, tokens_of(suggestion.text)))
        for edit, start, end, _, _ in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if edit != "equal":
                # A word that is missing is shown by the two on either side of its place.
                lost += range(start, end) if end > start else (start - 1, start)
    lost = [at for at in lost if at in sentence and tokens[at].key not in MARKS]
    if fault.stuck is not None and (not lost or len(lost) > max(4, 0.6 * len(sentence))):
        lost = [min(fault.stuck, fault.last - 1)]
    lost = [at for at in lost or sentence if at >= 0 and tokens[at].key not in STOPS]
    return [(tokens[at].start, tokens[at + 1].start if at + 1 in lost else tokens[at].end) for at in lost]


def _apart(spans: Sequence[Span]) -> tuple[Span, ...]:
    """In order, with those that touch joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return tuple(joined)


def _find(text: str, words: str) -> Span | None:
    """Where the words are, whatever quotes, dashes and spaces stand between them."""
    parts = re.findall(r"[+-]?\d+|[^\W\d_]+", words)
    found = re.search(r"\W{0,4}?".join(map(re.escape, parts)), text, re.IGNORECASE) if parts else None
    return found.span() if found else None
