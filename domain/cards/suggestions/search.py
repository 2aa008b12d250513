"""Searches for the fewest and mildest changes after which a card compiles.

It is a best-first search over whole texts. Each step is a change that leaves the text fluent, made where the
grammar is stuck. Every limit is a count and none is a time, so a card gets the same advice on any machine.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from domain.cards.printed import Compiled
from domain.cards.suggestions.doubts import other_readings
from domain.cards.suggestions.fault import Change, Edit, Fault
from domain.cards.suggestions.fluency import stumbles
from domain.cards.suggestions.recogniser import Gap, Recogniser
from domain.cards.suggestions.usage import oddness

_MOST_FOLLOWED = 30
"""How many texts are changed further."""
_MOST_RECOGNISED = 1200
_MOST_COMPILED = 20
"""Compiling a text takes as long as recognising a hundred."""
_MOST_ALIKE = 4
"""How many texts are followed that are stuck at the same place."""
_MOST_CHANGES = 4
"""A card that needs more doubtful changes is no longer the designer's."""
_FOR_A_GAP, _FOR_A_WORD, _NO_FURTHER = 0.5, 0.04, 0.7
"""What is yet to be paid for a sentence that does not parse, a word unread, and a change that gained none."""
_DEAREST = 3.2
"""For a card with one fault. Of the wordings that cost more, about one in twenty means what was meant."""
_MOST_DOUBTS, _READ_OTHERWISE = 4, 0.7
_ODDEST, _FOR_A_KNOWN_WAY = 1.6, 0.25
"""How odd a change may be, and the share of that which counts if somebody has thought of that very change."""


class Draft(NamedTuple):
    cost: float
    text: str
    changes: tuple[Change, ...] = ()
    steps: frozenset[tuple[str, str]] = frozenset()
    """Each change's old and new words, to tell a draft that is another with needless extras."""
    stalled: bool = False
    """Whether the last change got the grammar no further."""
    guesses: tuple[Change, ...] = ()
    """Those of its changes that nobody thought of beforehand."""


class Search:
    def __init__(
        self,
        beginnings: Sequence[Draft],
        recogniser: Recogniser,
        edits: Callable[[Fault], Iterable[Edit]],
        compile: Callable[[str], Compiled],
    ) -> None:
        self._beginnings, self._recogniser, self._edits, self._compile = (
            beginnings,
            recogniser,
            edits,
            compile,
        )
        self._typed = " ".join(" ".join(draft.text for draft in beginnings).lower().split())
        self._queue: list[tuple[float, Draft, list[Gap]]] = []
        self._seen: dict[str, float] = {}
        self.dearest = _DEAREST + _FOR_A_GAP * max(len(recogniser.gaps(beginnings[0].text)) - 1, 0)
        """Nothing that costs more is looked for. Lower it as good drafts are found."""

    def drafts(self) -> Iterator[tuple[Draft, Compiled]]:
        """Those that compile, roughly the cheapest first."""
        for draft in self._beginnings:
            self._add(draft, self._recogniser.gaps(draft.text))
        followed, compiled = Counter[object](), 0
        found: list[Draft] = []
        while self._queue and compiled < _MOST_COMPILED:
            expected, draft, gaps = heappop(self._queue)
            if expected > self.dearest:
                return
            if draft.cost > self._seen[draft.text] or any(each.steps < draft.steps for each in found):
                continue
            if gaps:
                fault = self._recogniser.fault_at(draft.text, gaps[0])
            else:
                compiled += 1
                if (done := self._compile(draft.text)).face:
                    found += [draft] * bool(draft.steps)
                    yield draft, done
                    yield from self._others(draft) if found == [draft] else ()
                    continue
                fault = self._recogniser.fault_in(draft.text, done)
            place = fault.why or _unread(gaps)
            within_limits = followed.total() < _MOST_FOLLOWED and len(self._seen) < _MOST_RECOGNISED
            if within_limits and followed[place] < _MOST_ALIKE:
                followed[place] += 1
                self._follow(draft, gaps, fault)

    def _others(self, draft: Draft) -> Iterator[tuple[Draft, Compiled]]:
        """The same wording, with each of its doubts settled otherwise."""
        for text, change in islice(other_readings(draft.text, self._beginnings[-1].text), _MOST_DOUBTS):
            if not self._recogniser.gaps(text) and (done := self._compile(text)).face:
                cost = draft.cost + _READ_OTHERWISE
                yield draft._replace(cost=cost, text=text, changes=(*draft.changes, change)), done

    def _follow(self, draft: Draft, gaps: Sequence[Gap], fault: Fault) -> None:
        clumsiness = stumbles(draft.text)
        for edit in self._edits(fault):
            if draft.cost + edit.cost > self.dearest or not edit.text:
                continue
            odd = oddness(draft.text, edit.text) * (_FOR_A_KNOWN_WAY * bool(gaps) if edit.prepares else 1)
            cost = round(draft.cost + edit.cost + odd, 3)
            if odd > _ODDEST or cost > self.dearest or cost >= self._seen.get(edit.text, float("inf")):
                continue
            if stumbles(edit.text) > clumsiness or not self._may_follow(draft, edit, parses=not gaps):
                continue
            left = self._recogniser.gaps(edit.text)
            stalled = bool(left) and _unread(left) >= _unread(gaps) and _strange(left) >= _strange(gaps)
            self._seen[edit.text] = cost
            if not stalled or (edit.prepares and not draft.stalled):
                changes = (*draft.changes, edit.change) if edit.change else draft.changes
                guesses = (*draft.guesses, *changes[len(draft.changes) :] * (not edit.prepares))
                self._add(Draft(cost, edit.text, changes, draft.steps | {edit.step}, stalled, guesses), left)

    def _may_follow(self, draft: Draft, edit: Edit, *, parses: bool) -> bool:
        """No guess is made about the words of another, or to make up for what was left out."""
        if (change := edit.change) is None or edit.prepares:
            return len(draft.changes) < _MOST_CHANGES or change is None
        if change.typed:
            makes_up = parses and not change.omits and any(each.omits for each in draft.guesses)
        else:
            makes_up = any(each.typed if parses else each.omits for each in draft.guesses)
        is_theirs = not draft.guesses or change.typed.lower() in self._typed
        return len(draft.changes) < _MOST_CHANGES and not makes_up and is_theirs

    def _add(self, draft: Draft, gaps: list[Gap]) -> None:
        self._seen[draft.text] = draft.cost
        ahead = _FOR_A_GAP * len(gaps) + _FOR_A_WORD * _unread(gaps) + _NO_FURTHER * draft.stalled
        heappush(self._queue, (draft.cost + ahead, draft, gaps))


def _unread(gaps: Sequence[Gap]) -> int:
    return sum(gap.unread for gap in gaps)


def _strange(gaps: Sequence[Gap]) -> int:
    """How many words the grammar lacks."""
    return sum(gap.terminals.count("") for gap in gaps)
