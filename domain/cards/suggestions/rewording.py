"""Rewords one sentence so that the grammar can parse it: what each change costs, and how it is spelt."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import merge
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from domain.cards.compiler.abilities import Compiler
from domain.cards.compiler.grammar import grammar_text
from domain.cards.compiler.parser import parser_for
from domain.cards.compiler.words import stem
from domain.cards.suggestions.automaton import automaton_for
from domain.cards.suggestions.search import Step, nearest
from domain.cards.suggestions.thesaurus import NEAR, SAME, WORD, stems, thesaurus_for
from domain.engine.effects.english.inflection import agreeing, capitalised
from domain.engine.ruleset import Ruleset

LONGEST = 45
"""Words in a sentence that is reworded."""
_MOST_REWRITES = 3
_LONGEST_PHRASE = 9
_COSTS = {"small": 0.35, "unknown": 2.4, "known": 3.0, "weighty": 5.0}
"""Of dropping a word."""
_JOINT, _LINK, _ADDITION, _MISSPELT, _STRANGE_KIND = 0.5, 0.8, 1.5, 0.9, 2.0
_NAME = 0.2
_COUNTS = {"a", "the", "target", "each"}
"""Small words, but a noun that loses one means every such card."""
_QUOTED = r'"[A-Z][^"]* [a-z]+ [^"]*"'
_TOKEN = re.compile(f"{_QUOTED}|(?i:{WORD.pattern})~?")
_SUBJECT_ENDS = re.compile(r"[,:.]| (?:then|may|can't|cannot|must|to)\b")


class Rewording(NamedTuple):
    cost: float
    text: str
    changes: tuple[str, ...]
    """What may alter the meaning, in words for the designer."""
    edits: frozenset[object] = frozenset()
    """Where it was changed, to tell a rewording that is another with needless extras."""


class Reworder:
    def __init__(self, rules: Ruleset, compiler: Compiler) -> None:
        grammar = grammar_text(rules)
        self._parser, self._lexicon = parser_for(grammar), compiler.lexicon
        self._thesaurus = thesaurus_for(rules)
        spelt = " ".join(re.findall(r'"([^"\n]+)"', re.sub(r"(?m)^\s*//.*\n", "", grammar)))
        self._spellings = sorted({*re.findall(r"[a-z]{3,}", spelt)})
        self._terminals = lru_cache(maxsize=8192)(self._lexed)
        self._insertions = [
            Step(0, 0, terminals, phrase, cost + 0.003 * place, change)
            for phrases, cost, change in (
                (self._thesaurus.joints, _JOINT, ""),
                (self._thesaurus.links, _LINK, "added"),
                (self._thesaurus.additions, _ADDITION, "added"),
            )
            for place, phrase in enumerate(phrases)
            if (terminals := self._terminals(phrase, False)[0])
        ]

    def rewordings(self, sentence: str, name: str, starts: Sequence[str]) -> Iterator[Rewording]:
        """The cheapest first. They parse, but may yet mean nothing, or two things."""
        start = automaton_for(self._parser).start(starts)

        def of(variant: str, price: float) -> Iterator[Rewording]:
            words = _TOKEN.findall(variant)
            if 0 < len(words) <= LONGEST:
                for cost, steps in nearest(start, self._steps(words, name), self._insertions, len(words)):
                    edits = frozenset(
                        (step.start, step.end) if step.end else (step.text, after.start)
                        for step, after in zip(steps, (*steps[1:], steps[-1]), strict=True)
                        if step.cost
                    )
                    yield Rewording(cost + price, _written(steps), _changes(steps, words), edits | {variant})

        return merge(*(of(variant, price) for variant, price in self._variants(sentence)))

    def stuck_at(self, sentence: str, name: str, starts: Sequence[str]) -> tuple[int, int]:
        """Where the first word is that cannot follow those before it, or the last word if all can."""
        found = list(_TOKEN.finditer(sentence))[:LONGEST]
        states = {0: [automaton_for(self._parser).start(starts)]}
        for step in sorted(self._steps([each[0] for each in found], name)):
            for state in states.get(step.start, ()) if step.terminals and not step.cost else ():
                if (after := state.after(step.terminals)) and after not in states.setdefault(step.end, []):
                    states[step.end].append(after)
        return found[min(max(states), len(found) - 1)].span() if found else (0, len(sentence))

    def _variants(self, sentence: str) -> list[tuple[str, float]]:
        """The sentence, and what the patterns make of it: each alone, and all in turn."""
        # Designers write "~" for the card itself. From here on it marks a verb.
        sentence = sentence.replace("~", "this card")
        found, thorough = {sentence: 0.0}, sentence
        for pattern, replacement in self._thesaurus.rewrites:
            found.setdefault(pattern.sub(replacement, sentence), SAME)
            thorough = pattern.sub(replacement, thorough)
        return list(({thorough: SAME + 0.1} | dict(list(found.items())[: 1 + _MOST_REWRITES])).items())

    def _lexed(self, phrase: str, first: bool) -> tuple[tuple[str, ...] | None, bool]:
        """Its terminals, if the grammar has them, and whether it was taken for a kind that no card has."""
        if re.fullmatch(_QUOTED, phrase):
            return ("ABILITY",), False
        phrase = phrase.replace("~", "")
        # After a comma, a capital letter is a name's and not the sentence's.
        words, warnings = self._lexicon.as_typed(phrase if first else f", {phrase}")
        kinds = tuple(self._parser.terminal(word) for word in words[not first :])
        return None if "" in kinds else kinds, bool(warnings)

    def _steps(self, words: Sequence[str], name: str) -> list[Step]:
        steps: list[Step] = []
        for start, word in enumerate(words):
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
                steps += self._for_phrase(words, start, end, name)
            terminals, strange = self._terminals(word, not start)
            steps.append(self._dropped(word, start, None if strange else terminals))
            if (terminals is None or strange) and stems(word) not in self._thesaurus.phrases:
                steps += self._worded(start, start + 1, dict.fromkeys(self._spelt_like(word), _MISSPELT))
            if word.isdigit():
                steps += self._worded(start, start + 1, {f"+{word}": SAME * 2})
            elif re.fullmatch(r"\+\d+", word):
                steps += self._worded(start, start + 1, {word[1:]: SAME})
        return steps

    def _for_phrase(self, words: Sequence[str], start: int, end: int, name: str) -> Iterator[Step]:
        phrase = " ".join(words[start:end])
        key = stems(phrase)
        if key == stems(name) and phrase[0].isupper():
            yield from self._worded(start, end, {"this card": 0})
        if end - start > 1 and key in self._thesaurus.small:
            yield Step(start, end, (), "", _COSTS["small"])
        for step in self._worded(start, end, self._thesaurus.phrases.get(key, {})):
            # "Your foe" is "your opponent", and not "your your opponent".
            written = stems(step.text)
            before = start > 0 and stems(words[start - 1]) == written[:1]
            after = end < len(words) and stems(words[end]) == written[-1:]
            yield step._replace(start=start - before, end=end + after) if len(written) > 1 else step
        if end - start > 4:
            return
        if start and all(word[0].isupper() for word in words[start:end]) and phrase != name:
            # It may name a card or a token. Compiling it will tell.
            yield Step(start, end, ("NAME",), phrase, _NAME)
        for first in {not start, False}:
            terminals, strange = self._terminals(phrase, first)
            apart = [self._terminals(word, first and not at)[0] for at, word in enumerate(words[start:end])]
            if terminals is None or (strange and not start and not first):
                continue
            if (
                end - start == 1
                or None in apart
                or terminals != tuple(t for each in apart for t in each or ())
            ):
                proper = {"TRAIT", "KEYWORD", "COUNTED"}.intersection(terminals[:1]) or phrase[:2].isupper()
                text = phrase if start or proper else phrase[0].lower() + phrase[1:]
                yield Step(start, end, terminals, text, _STRANGE_KIND * strange)

    def _worded(self, start: int, end: int, ways: dict[str, float]) -> Iterator[Step]:
        for text, cost in ways.items():
            terminals, strange = self._terminals(text, False)
            if terminals and not strange:
                doubtful = cost >= NEAR or cost == _MISSPELT
                yield Step(start, end, terminals, text, cost, "replaced" * doubtful)

    def _dropped(self, word: str, at: int, terminals: tuple[str, ...] | None) -> Step:
        key = stems(word)
        if key in self._thesaurus.small or terminals == ():
            counts = _COUNTS.intersection(key)
            change = "left out" if counts - {"the"} else ""
            return Step(at, at + 1, (), "", _COSTS["small"] * (1 + bool(counts)), change)
        named = {"NUMBER", "SIGNED", "KEYWORD", "COUNTED", "TRAIT", "ABILITY"}.intersection(terminals or ())
        weight = "weighty" if named or key in self._thesaurus.weighty else "known" if terminals else "unknown"
        return Step(at, at + 1, (), "", _COSTS[weight], "left out")

    def _spelt_like(self, word: str) -> list[str]:
        """The grammar's words that it could be a misspelling or another form of."""
        word = word.lower().rstrip("~")
        root = re.sub(r"(?:ed|ing)$", "", stem(word))
        forms = [each for each in (root, root + "e", root[:-1]) if root != word and each in self._spellings]
        reach = (len(word) > 4) + (len(word) > 7)
        near = process.extract(word, self._spellings, scorer=OSA.distance, score_cutoff=reach, limit=2)
        return [*(f"{form}~" for form in forms), *(each for each, _, _ in near)]


def _written(steps: Sequence[Step]) -> str:
    text = ""
    for word in " ".join(step.text for step in steps if step.terminals).split():
        if word.endswith("~"):
            word = agreeing(word[:-1], _takes_plain_verb(text))
        text += word if word in ",:/" or text[-1:] in ("", "/") else f" {word}"
    text = re.sub(r"\ba (?=[aeioAEIO]|Un[^i])", "an ", re.sub(r"\ban (?=[^aeiouAEIOUH]|uni)", "a ", text))
    return capitalised(re.sub(r"(?<=\bnon) |(?<=\bBack) (?=up)", "-", text))


def _takes_plain_verb(before: str) -> bool:
    """Whether the words before a verb are no subject at all, or "you", or a plural."""
    subject = _SUBJECT_ENDS.split(before)[-1].lower().split()
    if not subject or (subject[-1] in ("you", "they", "and") and subject[-2:-1] in ([], ["if"], ["when"])):
        return True
    plural = any(word.isalpha() and word == stem(word) + "s" for word in subject)
    return plural and "each" not in subject and "this" not in subject[:2]


def _changes(steps: Sequence[Step], words: Sequence[str]) -> tuple[str, ...]:
    gone = sorted(at for step in steps if not step.terminals for at in range(step.start, step.end))
    lost = {step.start for step in steps if step.change == "left out"}
    runs: list[list[int]] = []
    for at in gone:
        runs += [] if runs and runs[-1][-1] == at - 1 else [[]]
        runs[-1].append(at)
    changes = [
        'leaves out "{}"'.format(" ".join(words[at].rstrip("~") for at in run).replace(" ,", ",").strip(", "))
        for run in runs
        if lost.intersection(run)
    ]
    for step in steps:
        text = step.text.replace("~", "").strip(" ,:")
        if step.change == "added":
            changes.append(f'adds "{text}"')
        elif step.change == "replaced":
            changes.append(f'has "{text}" for "{" ".join(words[step.start : step.end])}"')
    kept = [step.start for step in steps if step.terminals and step.end]
    return (*changes, *["changes the order of the words"] * (kept != sorted(kept)))
