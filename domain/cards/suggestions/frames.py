"""Says a clause anew in one of the grammar's own wordings, chosen by the ideas that the clause holds.

The phrasebook needs the designer's very words, in their order. A frame needs only their gist: it takes the
clause's cards, players and numbers, wherever they stand, and writes its own words round them. That may miss
the meaning, so the suggestion always says what it has replaced. phrasebook/frames.toml has the frames.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from heapq import nsmallest
from typing import NamedTuple

from domain.cards.suggestions import english
from domain.cards.suggestions.english import root
from domain.cards.suggestions.fault import Edit, Fault, Span, difference
from domain.cards.suggestions.patterns import NUMBERED, Choice, Matcher, each_way
from domain.engine.effects.english.inflection import base, listed

_REWORDED, _OUT_OF_ORDER, _NO_SUBJECT, _BY_A_SYNONYM = 1.3, 0.25, 0.1, 0.05
_ACTION, _PASSIVE, _JOINT, _OF_THE_CARDS = 1.0, 0.6, 0.8, 0.6
"""What it costs to lose an action, a passive, a conjunction, or a word that tells which cards are meant."""
_MOST_LOST, _NEAR_THE_BEST = 1.15, 0.3
_IN_A_WHOLE_SENTENCE = 0.5
"""The share of a loss that counts where a frame is known by several ideas of a whole sentence."""
_MATTERS = 0.4
"""A lost word that costs this much is named to the designer."""
_MOST_OFFERED = 40
_LONGEST = 20
"""Words in a clause that is said anew."""
_BEFORE = {
    "events": frozenset(("when", "whenever", "after", "if", "time", "once", "as")),
    "conditions": frozenset(("if", "while", "unless", "as", "when")),
}
_GRAMMARS = {"cards": ("cards",), "player": ("player",), "who": ("cards", "player"), "place": ("place",)}
"""The slots whose words the grammar itself tells, by these of its rules."""


class Frame(NamedTuple):
    kind: str
    templates: tuple[str, ...]
    slots: tuple[str, ...]
    needs: tuple[frozenset[str], ...]
    """Of each of these, the words must hold one idea."""
    absorbs: frozenset[str]
    """The ideas that it stands for, needed or not."""


class Fit(NamedTuple):
    """One way to say some words with a frame."""

    cost: float
    frame: Frame
    span: Span
    slots: Mapping[str, Span]
    lost: Sequence[int]
    """The words that matter and have no place in it."""


_ACTIONS = frozenset(map(root, ("destroy", "heal", "draw", "discard", "exile", "swap", "shuffle", "search")))


class Frames:
    def __init__(
        self, entries: Mapping[str, Sequence[str]], ideas: Sequence[str], slots: Mapping[str, Choice]
    ) -> None:
        self._slots = slots
        self._ideas: dict[str, set[str]] = {}
        for name, *words in map(str.split, ideas):
            for word in (name, *words):
                self._ideas.setdefault(root(word), {root(word)}).add(root(name))
        self._frames = [_frame(kind, entry) for kind, some in entries.items() for entry in some]

    def edits(self, fault: Fault) -> Iterator[Edit]:
        """The few that lose least."""
        sentence = _Sentence(fault, self._ideas, self._slots)
        present = set[str]().union(*sentence.ideas.values())
        fits = (
            fit
            for frame in self._frames
            if all(needed & present for needed in frame.needs)
            for fit in sentence.best_fits(frame)
        )
        for fit in nsmallest(_MOST_OFFERED, fits, key=lambda fit: fit.cost):
            start, end = fit.span
            for place, template in enumerate(fit.frame.templates):
                words = sentence.matcher.filled(template, start, fit.slots)
                if change := difference(fault.words(start, end), words):
                    if fit.lost and not change.omits:
                        change = change._replace(
                            note=f"{change.note}, and so drops {_quoted(fault, fit.lost)}"
                        )
                    yield fault.edit(start, end, words, _REWORDED + fit.cost + 0.02 * place, change)


def _quoted(fault: Fault, places: Sequence[int]) -> str:
    """These words, with those that are close together as one phrase."""
    runs: list[list[int]] = []
    for at in places:
        runs += [] if runs and at - runs[-1][-1] <= 2 else [[]]
        runs[-1].append(at)
    return listed([f'"{fault.words(run[0], run[-1] + 1)}"' for run in runs])


def _frame(kind: str, entry: str) -> Frame:
    written, gist = entry.split("<")
    needed, _, absorbed = gist.strip(" )").partition("(")
    needs = tuple(frozenset(map(root, each.split("/"))) for each in needed.split())
    templates = tuple(way for each in written.split("|") for way in each_way(each))
    slots = tuple(dict.fromkeys(re.findall(r"\{(?:a )?(\w+)\}", templates[0])))
    return Frame(kind, templates, slots, needs, frozenset(map(root, absorbed.split())).union(*needs))


class _Sentence:
    """The faulty words, with the ideas that each holds and the slots that they could fill."""

    def __init__(self, fault: Fault, ideas: Mapping[str, set[str]], slots: Mapping[str, Choice]) -> None:
        self._fault, self._slots = fault, slots
        self.matcher = Matcher(fault.text, fault.tokens, fault.is_known)
        self._places = range(fault.first, fault.last)
        self.ideas = {at: ideas.get(each := root(fault.key(at)), {each}) for at in self._places}
        for at in self._places:
            following = fault.key(at + 1 + fault.key(at + 1).endswith("ly"))
            if fault.key(at) in english.AUXILIARIES and english.is_participle(following):
                self.ideas[at] = {root("passive")}
            elif fault.key(at) == "target" and english.is_noun(fault.tokens[min(at + 1, fault.last - 1)]):
                # That is "target being", or "the target", and no verb.
                self.ideas[at] = self.ideas[at] if fault.key(at + 1) in english.PRONOUNS else {"target"}
        self._losses = {at: self._loss(at) for at in self._places}
        self._fillers, self._spans = cache(self._find_fillers), cache(self._find_spans)

    def _loss(self, at: int) -> float:
        key = self._fault.key(at)
        if english.is_vital(key) or root("not") in self.ideas[at]:
            return float("inf")
        if self.ideas[at] & _ACTIONS:
            return _ACTION
        if base(key) in english.NOUNS and self._fault.key(at - 1) not in ("this", "that"):
            return _OF_THE_CARDS
        if key in ("it", "them") and root("attack") in self.ideas.get(at - 1, ()):
            # Without it, the attacker could be taken for the target.
            return float("inf")
        if root("passive") in self.ideas[at]:
            return _PASSIVE
        return self._fault.loss(at) + _JOINT * (key in english.CONJUNCTIONS | english.SUBORDINATORS)

    def best_fits(self, frame: Frame) -> list[Fit]:
        fits = list(self._fits(frame))
        return [fit for fit in fits if fit.cost <= min(each.cost for each in fits) + _NEAR_THE_BEST]

    def _fits(self, frame: Frame) -> Iterator[Fit]:
        has_subject = frame.templates[0].startswith(("{cards} ", "{who} ", "{player} "))
        for start, end, is_predicate in self._spans(frame.kind):
            held = set[str]().union(*(self.ideas[at] for at in range(start, end)))
            if (is_predicate and not has_subject) or not all(needed & held for needed in frame.needs):
                continue
            following = self._fault.key(end + 1 + (self._fault.key(end) == ","))
            shares_subject = following in english.MODALS or (
                english.is_verb(following) and following.endswith("s")
            )
            if frame.kind == "effects" and not has_subject and shares_subject:
                continue
            if has_subject and self._fault.key(start - 1) == "may":
                continue
            joined = has_subject and self._fault.key(start - 1) in english.CONJUNCTIONS
            for skipped in {is_predicate, is_predicate or joined}:
                for slots in self._filled(frame.slots[skipped:], range(start, end), {}):
                    if (fit := self._fit(frame, (start, end), slots)) and fit.cost <= _MOST_LOST:
                        yield fit._replace(cost=fit.cost + _NO_SUBJECT * skipped)

    def _filled(
        self, names: Sequence[str], within: range, slots: dict[str, Span]
    ) -> Iterator[dict[str, Span]]:
        if not names:
            yield slots
            return
        for start, end in self._fillers(names[0].rstrip(NUMBERED)):
            inside = start in within and end <= within.stop
            if inside and all(end <= first or last <= start for first, last in slots.values()):
                yield from self._filled(names[1:], within, {**slots, names[0]: (start, end)})

    def _fit(self, frame: Frame, span: Span, slots: Mapping[str, Span]) -> Fit | None:
        rest = [at for at in range(*span) if not any(first <= at < last for first, last in slots.values())]
        if not all(any(needed & self.ideas[at] for at in rest) for needed in frame.needs):
            return None
        swapped = sum(name[-1] == "2" and slots.get(name[:-1], (0, 0)) > slots[name] for name in slots)
        if swapped and frame.kind == "events" and not any(root("passive") in self.ideas[at] for at in rest):
            return None
        subject = slots.get(frame.slots[0]) if frame.slots and frame.kind in _BEFORE else None
        is_object = (
            subject and subject[0] > span[0] and self._fault.key(subject[0] - 1) in english.PREPOSITIONS
        )
        swapped += 2 * bool(is_object)
        lost = [at for at in rest if not frame.absorbs & self.ideas[at]]
        cards = [slots[name] for name in slots if name.startswith(("cards", "who"))]
        longer = [
            (a, b) for a, b in self._fillers("cards") for first, last in cards if a <= first and last <= b
        ]
        of_the_cards = any(first <= at < last for at in lost for first, last in longer)
        own = {root(self._fault.key(at)) for at in rest} | {root("passive")}
        cost = _BY_A_SYNONYM * sum(own.isdisjoint(needed) for needed in frame.needs)
        cost += _OUT_OF_ORDER * swapped + _OF_THE_CARDS * of_the_cards + sum(self._losses[at] for at in lost)
        cost *= _IN_A_WHOLE_SENTENCE if frame.kind == "abilities" else 1
        matter = [
            at for at in lost if self._fault.loss(at) >= _MATTERS or (of_the_cards and self._losses[at])
        ]
        return Fit(cost, frame, span, slots, matter)

    def _find_fillers(self, kind: str) -> list[Span]:
        fault = self._fault
        if kind not in _GRAMMARS:
            # In "one of them" and "each one", that is no number.
            places = (at for at in self._places if fault.key(at) != "one" or self._counts(at))
            return [(at, end) for at in places for end in self.matcher.slot_ends(kind, self._slots, at)]
        owners = [
            (at, at + 1) for at in self._places if fault.key(at) in ("its", "their") and kind != "place"
        ]
        return fault.phrases(_GRAMMARS[kind], fault.first, fault.last) + owners

    def _counts(self, at: int) -> bool:
        return self._fault.key(at - 1) not in english.DETERMINERS and self._fault.key(at + 1) != "of"

    def _find_spans(self, kind: str) -> list[tuple[int, int, bool]]:
        """Round the word that failed. With each, whether it is a clause without its subject."""
        fault, found = self._fault, []
        if kind == "abilities":
            return [(first, last, False) for first, last in fault.sentences()]
        for start in self._places:
            if (is_predicate := self._beginning(kind, start)) is None:
                continue
            for end in range(start + 1, min(start + _LONGEST, fault.last) + 1):
                if fault.key(end - 1) in english.MARKS - {","}:
                    break
                near = fault.stuck is None or start <= fault.stuck <= end
                ends = english.begins_phrase(fault.tokens, end) or (kind == "phrases" and self._is_verb(end))
                whole = (
                    english.can_stop(fault.tokens, end)
                    or english.ends_clause(fault.tokens, end)
                    or self._is_verb(end)
                )
                if near and ends and whole and fault.key(end - 1) != ",":
                    found.append((start, end, is_predicate))
                if fault.key(end) == "," and kind != "effects":
                    break
        return found

    def _is_verb(self, at: int) -> bool:
        return english.is_verb(self._fault.key(at)) or self._fault.key(at) in ("attacks", "moves", "costs")

    def _beginning(self, kind: str, start: int) -> bool | None:
        """None if that kind of frame cannot begin here, and True if its subject has gone before."""
        fault = self._fault
        if fault.key(start) in english.MARKS:
            return None
        if kind == "phrases":
            leads = english.begins_clause(fault.tokens, start) and not english.can_end(fault.key(start))
            follows = start > fault.first and english.can_stop(fault.tokens, start)
            return False if leads or (follows and fault.opens_phrase(start)) else None
        clause = start
        while clause > fault.first and fault.key(clause - 1) not in english.MARKS | english.SUBORDINATORS:
            clause -= 1
        lead = "time" if fault.key(clause + 1) == "time" else fault.key(clause - 1)
        if kind in _BEFORE:
            if lead not in _BEFORE[kind]:
                return None
        elif lead in _BEFORE["events"] | _BEFORE["conditions"]:
            return None
        if fault.key(start) in english.SUBORDINATORS | english.CONJUNCTIONS:
            return None
        if start == clause + 2 * (lead == "time") or fault.key(start - 1) in english.CONJUNCTIONS | {"may"}:
            return False
        after_subject = (
            start > clause and english.is_noun(fault.tokens[start - 1]) and fault.key(start) != "'s"
        )
        is_verb = self._is_verb(start) or (fault.key(start).endswith("s") and not fault.tokens[start].capital)
        return True if after_subject and is_verb else None
