"""Mends a clause word by word, with the grammar itself as the only list of what can be said.

The phrasebook and the frames reach only the wordings that somebody thought of. Here the designer's words are
fed to the grammar in their order, and near the one that failed each may be dropped, put later, or replaced
by a related word, and a small word may be added. The cheapest few ways through are kept at each word.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

from domain.cards.suggestions import english, fluency, usage
from domain.cards.suggestions.automaton import State
from domain.cards.suggestions.fault import Edit, Fault, difference
from domain.cards.suggestions.phrases import Phrasebook
from domain.cards.suggestions.recogniser import Recogniser
from domain.engine.effects.english.inflection import base, with_s

_MENDED, _SHARE = 1.0, 0.8
_DROPPED, _FOR_A_WORD, _SAID_ELSEWHERE = 0.2, 0.05, 0.4
"""What it costs to drop a run of words, and each of them; and the share of its loss that a repeat bears."""
_PUT_LATER, _DEAREST, _NEAR_THE_BEST = 0.45, 3.2, 0.8
_EXPECTED, _MOST_EXPECTED = 1.1, 2
"""What it costs to put the grammar's word for one that is not related, and how many may fit for that."""
_VERBS = english.VERBS - {"are"} | {"attack", "move", "play", "cost"}
_BEFORE, _AFTER, _LONGEST_RUN = 9, 26, 8
"""In words: how far from the one that failed a change is made, and how many are dropped or moved at once."""
_BEAM, _MOST_OFFERED, _AHEAD, _ABOUT_TO_FAIL = 14, 6, 3, 1.0
_MOST_SENTENCES, _MOST_ALIKE = 4, 2
"""How many are mended for one card, and how many of those may fail at the same word."""


class _Piece(NamedTuple):
    """The tokens that the grammar reads as one word, or as one run of words."""

    start: int
    end: int
    terminals: tuple[str, ...]


class _Way(NamedTuple):
    cost: float
    state: State
    said: tuple[int | str, ...] = ()
    """The pieces that are kept, by index, and the new words."""
    changes: frozenset[tuple[int, int, str]] = frozenset()
    """For each, the pieces that it gives up and the words that it adds."""
    held: range = range(0)
    """The pieces that are still to be put in."""
    tail: usage.Run = (".",)
    """The classes of its last two words."""
    odd: float = 0
    """The part of its cost that is for how it sounds."""

    def followed(self, state: State, said: Sequence[int | str], words: usage.Run, odd: float) -> "_Way":
        tail = (*self.tail, *words)[-2:]
        return _Way(
            self.cost + odd, state, (*self.said, *said), self.changes, self.held, tail, self.odd + odd
        )

    def changed(self, cost: float, start: int, end: int, words: str = "") -> "_Way":
        return self._replace(cost=self.cost + cost, changes=self.changes | {(start, end, words)})


class Mender:
    """For the rewordings of one card. A sentence is mended once, whatever is done to the others."""

    def __init__(self, recogniser: Recogniser, phrasebook: Phrasebook) -> None:
        self._recogniser, self._phrasebook = recogniser, phrasebook
        self._failed = Counter[str]()
        self._mended: dict[str, list[tuple[str, float]]] = {}

    def edits(self, fault: Fault) -> Iterator[Edit]:
        sentence = fault.words(fault.first, fault.last)
        word = fault.key(fault.stuck or 0)
        has_room = self._failed.total() < _MOST_SENTENCES and self._failed[word] < _MOST_ALIKE
        if fault.read and has_room and sentence not in self._mended:
            self._failed[word] += 1
            self._mended[sentence] = list(_Clause(fault, self._recogniser, self._phrasebook).mended())
        for words, cost in self._mended.get(sentence, ()):
            if change := difference(sentence, words):
                start, end = fault.tokens[fault.first].start, fault.tokens[fault.last - 1].end
                words = words if fault.text[start].isupper() else english.lowered(words)
                text = fault.text[:start] + words + fault.text[end:]
                yield Edit(text, _MENDED + cost, (change.typed, change.note), change)


class _Clause:
    def __init__(self, fault: Fault, recogniser: Recogniser, phrasebook: Phrasebook) -> None:
        self._fault, self._recogniser, self._small_words = fault, recogniser, phrasebook.small_words
        self._start = recogniser.start()
        starts = list(dict.fromkeys(at for at, _ in fault.read))
        self._pieces = [
            _Piece(start, end, tuple(terminal for at, terminal in fault.read if at == start))
            for start, end in pairwise((*starts, fault.last))
        ]
        failed = sum(start < (fault.stuck or 0) for start in starts)
        self._first, self._last = max(failed - _BEFORE, 0), min(len(starts), failed + _AFTER)
        every = usage.classes(fault.text)
        self._classes = [tuple(every[piece.start : piece.end]) for piece in self._pieces]
        index = {start: at for at, start in enumerate((*starts, fault.last))}
        self._others: dict[int, list[tuple[int, str, float]]] = {}
        for start, end, words, cost in phrasebook.others(fault, starts[self._first : self._last]):
            if index[start] < index.get(end, 0) <= self._last:
                self._others.setdefault(index[start], []).append((index[end], words, cost))
        self._loss, self._additions = cache(self._find_loss), cache(self._find_additions)
        if failed < len(starts):
            self._others.setdefault(failed, []).extend(self._expected(failed))

    def _expected(self, at: int) -> list[tuple[int, str, float]]:
        """The verb that the grammar wants for the word that failed, if the rest leaves little choice."""
        typed, *more = self._keys(at, at + 1)
        if (
            more
            or english.is_vital(typed)
            or not fluency.is_open_class(typed)
            or not (before := self._after(self._start, 0, at))
        ):
            return []
        fitting: dict[State, str] = {}
        for word in self._recogniser.expected(before):
            is_alike = english.is_participle(word) if english.is_participle(typed) else word in _VERBS
            state = before.after(self._recogniser.terminals(word)) if is_alike else None
            end = state and self._after(state, at + 1, min(self._last + 1, len(self._pieces)))
            if state and end and (end.whole or self._last < len(self._pieces)):
                fitting.setdefault(state, with_s(word) if base(typed) != typed else word)
        return [(at + 1, word, _EXPECTED) for word in fitting.values() if len(fitting) <= _MOST_EXPECTED]

    def _after(self, state: State, start: int, end: int) -> State | None:
        return state.after(terminal for piece in self._pieces[start:end] for terminal in piece.terminals)

    def mended(self) -> Iterator[tuple[str, float]]:
        """The whole sentence, in the few cheapest ways that have no needless change."""
        found: list[_Way] = []
        for way in sorted(self._ways(), key=lambda way: way.cost):
            if len(found) == _MOST_OFFERED or (found and way.cost > found[0].cost + _NEAR_THE_BEST):
                return
            if not any(each.changes <= way.changes for each in found):
                found.append(way)
                yield self._written(way), (way.cost - way.odd) * _SHARE

    def _ways(self) -> list[_Way]:
        """Those that get through the clause, and into the next."""
        if (state := self._after(self._start, 0, self._first)) is None:
            return []
        tail = (".", *chain(*self._classes[: self._first]))[-2:]
        reached: dict[int, list[_Way]] = {self._first: [_Way(0, state, tail=tail)]}
        for at in range(self._first, self._last):
            for way in self._likeliest(reached.get(at, ()), at):
                for further, following in self._steps(way, at):
                    if following.cost <= _DEAREST:
                        reached.setdefault(further, []).append(following)
        ahead = range(self._last, min(self._last + 2, len(self._pieces)))
        return [
            way
            if ahead
            else way.followed(way.state, (), (), usage.joint(way.tail, (".",)) * self._ends_anew(way))
            for each in sorted(reached.get(self._last, ()), key=lambda way: way.cost)[: 3 * _BEAM]
            for way in self._with_additions(each, self._last)
            if not way.held and (end := self._kept(way, ahead))
            if ahead.stop < len(self._pieces) or (end.state.whole and self._may_follow(end, "."))
        ]

    def _ends_anew(self, way: _Way) -> bool:
        return way.said[-1:] != (len(self._pieces) - 1,)

    def _likeliest(self, ways: Sequence[_Way], at: int) -> list[_Way]:
        """The cheapest, counting the further change that one needs if it is about to fail."""
        distinct: dict[tuple[State, range], _Way] = {}
        for way in sorted(ways, key=lambda way: way.cost):
            distinct.setdefault((way.state, way.held), way)

        def expected(way: _Way) -> float:
            ahead = (self._after(way.state, at, end) for end in range(at + 1, at + _AHEAD + 1))
            return way.cost + _ABOUT_TO_FAIL * (not all(ahead))

        ranked = sorted(list(distinct.values())[: 5 * _BEAM], key=expected)
        return [way for way in ranked if not way.held][:_BEAM] + [way for way in ranked if way.held][
            : _BEAM // 2
        ]

    def _steps(self, way: _Way, at: int) -> Iterator[tuple[int, _Way]]:
        """Each way on from this piece, with the piece that it gets to."""
        for each in self._with_additions(way, at):
            if kept := self._kept(each, range(at, at + 1)):
                yield at + 1, kept
        for end, words, cost in self._others.get(at, ()):
            changed = way.changed(cost, at, end, words)
            if replaced := self._with(changed, words) if words else changed:
                yield end, replaced
        # A run is dropped or moved whole, so no second run begins where one has ended.
        if any(end == at and not words for _, end, words in way.changes):
            return
        for end in range(at + 1, min(at + _LONGEST_RUN, self._last) + 1):
            yield end, way.changed(self._loss(at, end), at, end)
            if not way.held and end < self._last and fluency.can_move(self._keys(at, end)):
                held = way.changed(_PUT_LATER + _FOR_A_WORD * (end - at), at, end)._replace(
                    held=range(at, end)
                )
                if held.cost <= _DEAREST and (kept := self._kept(held, range(end, end + 1))):
                    yield end + 1, kept

    def _with_additions(self, way: _Way, at: int) -> Iterator[_Way]:
        """As it is, with the pieces that it holds, and with each small word."""
        yield way
        if way.held and (released := self._kept(way._replace(held=range(0)), way.held)):
            yield released
        goes_on = at == len(self._pieces) or all(self._pieces[at].terminals)
        # Next to another change, it would stand for a word to which it is not related.
        if goes_on and not any(end == at for _, end, _ in way.changes):
            for words, cost in self._additions(way.tail[-1], at):
                if added := self._with(way.changed(cost, at, at, words), words):
                    yield added

    def _find_additions(self, before: str, at: int) -> list[tuple[str, float]]:
        """The small words that designers write after the one word and before the other."""
        following = self._classes[at][0] if at < len(self._pieces) else "."
        return [
            (words, cost)
            for words, cost in self._small_words
            for said in (_classes(words), _classes(words, plural=False))
            if not usage.joint((before,), said[:1]) and not usage.joint(said[-1:], (following,))
        ]

    def _kept(self, way: _Way, pieces: range) -> _Way | None:
        is_in_place = not pieces or (way.said[-1] if way.said else self._first - 1) == pieces[0] - 1
        if not is_in_place and not self._may_follow(way, self._keys(pieces[0], pieces.stop)[0]):
            return None
        state = self._after(way.state, pieces.start, pieces.stop)
        if not state:
            return None
        words = tuple(chain(*self._classes[pieces.start : pieces.stop]))
        return way.followed(state, pieces, words, 0 if is_in_place else usage.joint(way.tail, words))

    def _with(self, way: _Way, words: str) -> _Way | None:
        if way.cost > _DEAREST or not self._may_follow(way, _key(words, 0)):
            return None
        state = way.state.after(self._recogniser.terminals(words.replace("*", "")))
        if not state:
            return None
        forms = (_classes(words), _classes(words, plural=False))
        odd, said = min((usage.joint(way.tail, said), said) for said in forms)
        return way.followed(state, (words,), said, odd)

    def _may_follow(self, way: _Way, key: str) -> bool:
        last = way.said[-1] if way.said else self._first - 1
        if isinstance(last, str):
            return fluency.may_follow(_key(last, -1), key)
        return fluency.may_follow(self._keys(last, last + 1)[-1] if last >= 0 else ".", key)

    def _tokens(self, start: int, end: int) -> range:
        return range(self._pieces[start].start, self._pieces[end - 1].end)

    def _keys(self, start: int, end: int) -> list[str]:
        return [self._fault.key(at) for at in self._tokens(start, end)]

    def _find_loss(self, start: int, end: int) -> float:
        fault, dropped = self._fault, self._tokens(start, end)
        if not fluency.can_drop(fault.key(dropped.start - 1), self._keys(start, end)):
            return float("inf")
        rest = {english.root(fault.key(at)) for at in range(fault.first, fault.last) if at not in dropped}
        return _DROPPED + sum(
            _FOR_A_WORD + fault.loss(at) * (_SAID_ELSEWHERE if english.root(fault.key(at)) in rest else 1)
            for at in dropped
        )

    def _written(self, way: _Way) -> str:
        fault, pieces = self._fault, self._pieces
        text = fault.words(fault.first, pieces[self._first].start)
        said = (self._first - 1, *way.said, *range(self._last, len(pieces)))
        for last, each in pairwise(said):
            if isinstance(each, str):
                words = english.agreed(each, text)
            elif each and last == each - 1:
                # With whatever stands between the two, such as a hyphen.
                text += fault.text[
                    fault.tokens[pieces[each].start - 1].end : fault.tokens[pieces[each].end - 1].end
                ]
                continue
            else:
                words = fault.words(pieces[each].start, pieces[each].end)
                words = words if each else english.lowered(words)
                if isinstance(last, str) and english.is_verb(words) and english.is_subject(last):
                    words = english.agreed(f"{base(words)}*", text)
            text = english.spliced(text + " " * bool(text) + "X", len(text), len(text) + 2, words)
        return text


@cache
def _key(words: str, at: int) -> str:
    return english.tokens_of(words.replace("*", ""))[at].key


@cache
def _classes(words: str, *, plural: bool = True) -> usage.Run:
    """With any starred verb as it follows a plural subject, or a singular."""
    return tuple(usage.classes(f"it {english.agreed(words, 'they' if plural else 'it')}")[1:])
