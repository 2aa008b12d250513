"""A suggestion as the designer gets it, and which of the search's and the network's wordings become one."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice

from domain.cards.compiler.lines import as_in_rules
from domain.cards.compiler.readback import read_back
from domain.cards.printed import NO_EFFECT, Compiled
from domain.cards.suggestions.fault import difference
from domain.cards.suggestions.translation.translator import Translator
from domain.engine.ruleset import Ruleset

MOST_SUGGESTIONS = 3
_MOST_COMPILED, _MOST_WEIGHED = 14, 7
"""Of the network's wordings."""
_FOUND_BY_SEARCH = 3.0
"""How much less a misfit counts against a wording that the search found. It was fitted to held-out cards."""
_FAR_BEHIND, _WORST = 7.0, 16.0
"""The network's wording is seldom right if it fits this much worse than the best, or this badly."""
_IDLE = re.compile(r"\bchoose it\b|\bthis card and this card\b")
_ONLY_CHOOSES = re.compile(r"(?:^Choose|Then choose|, choose) [^.,:]*\.$")
_POINTS_BACK = re.compile(
    r"\b(?:them|its|th(?:at|ose) (?:\w+ )?(?:card|unit|being|creature)s?(?:'s?)?)(?!\w)"
)


@dataclass(frozen=True)
class Suggestion:
    text: str
    """The card's whole text."""
    effects: tuple[str, ...]
    """What the engine would do with it, in English."""
    changes: tuple[str, ...]
    """How it may differ in meaning from what was written. None is listed for another way to say the same."""


def gist(effects: Sequence[str]) -> str:
    """The same for two readings that differ only in how they point back at a card."""
    return _POINTS_BACK.sub("it", " ".join(effects))


def is_pointless(done: Compiled, effects: Sequence[str]) -> bool:
    """A card that only chooses has lost what it did with the choice."""
    misread = any("can never" in each or each.startswith("read ") for each in done.warnings)
    only_chooses = effects and _ONLY_CHOOSES.search(effects[-1])
    return bool(not effects or misread or only_chooses or _IDLE.search(" ".join(effects)))


def disobeyed(done: Compiled) -> list[str]:
    ignored = (each.partition(f" {NO_EFFECT}")[0] for each in done.warnings if NO_EFFECT in each)
    return [f"does not obey {words}" for words in ignored]


def translated(
    typed: str, translator: Translator, compile: Callable[[str], Compiled], rules: Ruleset
) -> Iterator[Suggestion]:
    """Those of the network's wordings that compile. It is never sure to have kept the meaning."""
    for text in translator.translations()[:_MOST_COMPILED]:
        if (done := compile(text)).face:
            effects = tuple(read_back(done.face, rules))
            if not is_pointless(done, effects):
                yield Suggestion(
                    text, effects, tuple(dict.fromkeys([*_notes(typed, text), *disobeyed(done)]))
                )


def best_of(
    searched: Sequence[Suggestion], learnt: Iterator[Suggestion], translator: Translator
) -> tuple[Suggestion, ...]:
    """One for each meaning: those that are known to keep the card's, and then those that fit best."""
    found = {gist(each.effects): each for each in searched}
    others = list(islice(_each_meaning_once(learnt), _MOST_WEIGHED))
    if all(gist(each.effects) in found for each in others):
        return tuple(searched)
    both, misfits = [*searched, *others], dict[Suggestion, float]()
    for each, misfit in zip(both, translator.misfits([each.text for each in both]), strict=True):
        first = found.setdefault(gist(each.effects), each)
        misfit -= _FOUND_BY_SEARCH * (first in searched)
        misfits[first] = min(misfit, misfits.get(first, misfit))
    limit = min(min(misfits.values()) + _FAR_BEHIND, _WORST)
    ranked = sorted(misfits, key=lambda each: (bool(each.changes), misfits[each]))
    # The network is too sure of itself on words unlike those it has learnt, so the search keeps one place.
    whole = [each for each in searched if not any(note.startswith("leaves out") for note in each.changes)][:1]
    rest = [each for each in ranked if each not in whole and (each in searched or misfits[each] <= limit)]
    return tuple(sorted([*whole, *rest][:MOST_SUGGESTIONS], key=ranked.index))


def _each_meaning_once(suggestions: Iterator[Suggestion]) -> Iterator[Suggestion]:
    known = set()
    for suggestion in suggestions:
        if (meaning := gist(suggestion.effects)) not in known:
            known.add(meaning)
            yield suggestion


def _notes(typed: str, written: str) -> list[str]:
    """Each run of words that differs. Runs with a single word between them are told as one."""
    old, new = as_in_rules(typed).split(), as_in_rules(written).split()
    before, after = ([word.lower().strip(".,:;") for word in words] for words in (old, new))
    runs: list[list[int]] = []
    for edit, *places in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if edit != "equal" and runs and places[0] - runs[-1][1] <= 1:
            runs[-1][1::2] = places[1::2]
        elif edit != "equal":
            runs.append(places)
    changes = (difference(" ".join(old[a:b]), " ".join(new[c:d])) for a, b, c, d in runs)
    return [change.note for change in changes if change] or ["divides the sentences otherwise"]
