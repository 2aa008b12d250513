"""Cuts a sentence into the grammar's words, and offers readings for those that are misspelt."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA

from domain.cards.compiler.dialect import dialect_of
from domain.cards.compiler.lines import DASH
from domain.engine.ruleset import Vocabulary

HELD = "\x00"
"""Marks a name or a quoted ability that has been lifted out of the sentence: HELD, then its index."""
_RAW = re.compile(rf"{HELD}\d+|[+-]?\d+(?:,\d{{3}})*|and/or|[^\W\d_]+(?:'[a-z]*)?|[^\s'\"-]", re.IGNORECASE)
_SAME = {
    "an": "a", "are": "is", "was": "was", "were": "was", "has": "have", "does": "do", "they": "it",
    "them": "it", "those": "that", "these": "that", "and/or": "andor", "its": "its", "his": "their",
    "as": "as", "goes": "go",
}  # fmt: skip
_CONTRACTIONS = {
    "can't": "can not", "cannot": "can not", "cant": "can not", "don't": "do not", "doesn't": "do not",
    "didn't": "did not", "isn't": "is not", "wasn't": "was not", "aren't": "is not",
    "it's": "it is", "you're": "you is", "they're": "it is", "you've": "you have", "that's": "that is",
    "hasn't": "have not", "haven't": "have not", "won't": "will not", "there's": "there is",
}  # fmt: skip
_NUMBERS = {
    w: n
    for n, w in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1)
}
_PHRASES = {
    "his or her": "their",
    "his or": "their",
    "his her": "their",
    "it is owner": "its owner",
    "when ever": "whenever",
    "also": "",
    "already": "",
    "another one of": "another",
    "one at a time": "",
    "always": "",
    "entire": "",
    "as if": "as though",
    "all the cards in": "all cards in",
    "every turn": "each turn",
    "if you do so": "if you do",
    "you may instead": "instead you may",
}
# Slips that leave a real word. They are tried only when the sentence cannot be read as it stands.
_SLIPS = {
    "or": ("of",), "of": ("or",), "then": ("than",), "that": ("than", "that is"), "than": ("then", "that"),
    "you": ("your",), "your": ("you",), "as": ("a",), "its": ("it",), "on": ("one",), "it": ("its", "if"),
    "has": ("that have",), "is": ("that is",), "a": ("at",),
}  # fmt: skip
_IRREGULAR = {
    r"(?:(?<=[lr])|(?<=ie|oa|ea|oo))ves$": "f", r"(?<=[nwl]i)ves$": "fe", r"(?<=[^aeiou]o|us)es$": "",
    r"(?<!\b[Oo]m)(?<=[Mm])en$": "an", r"(?<=\b[MmLl])ice$": "ouse",
    r"(?<=\b[Gg])eese$": "oose", r"(?<=hild)ren$|(?<=\b[Oo]x)en$|(?<=[^fF]a)e$": "",
}  # fmt: skip
"""For the kinds of cards alone, since "evolves" and "resolves" would not survive it."""
_MOST_READINGS = 24
_LARGEST_NUMBER = 1_000_000


class Word(NamedTuple):
    kind: str
    """A terminal of the grammar, or "word" for one that is spelt out in it."""
    value: Any
    raw: str


class _Raw(NamedTuple):
    stem: str
    raw: str
    proper: bool
    """Capitalised, and not for beginning the sentence."""


def stem(word: str) -> str:
    """Drops what tells singular from plural and owner from owned. It need not leave a real word."""
    word = re.sub(r"'s?$", "", word.lower())
    if word in _SAME:
        return _SAME[word]
    if word.endswith(("xes", "ches", "shes", "sses", "zes")):
        return word[:-2]
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    if word.endswith("ie"):
        return word[:-2] + "y"
    return word[:-1] + "us" if word.endswith("i") and len(word) > 4 else word


def regular(kind: str) -> str:
    """The singular of a plural such as "Elves" or "Mice", which `stem` does not know. Any other is kept."""
    return next((re.sub(end, one, kind) for end, one in _IRREGULAR.items() if re.search(end, kind)), kind)


def _stems(phrase: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in _RAW.findall(phrase))


class Lexicon:
    def __init__(self, spelt: Iterable[str], vocabulary: Vocabulary, descriptors: Collection[str]) -> None:
        """`spelt` are the stems that the grammar spells out. `descriptors` are what cards can be called."""
        self._spelt = frozenset(spelt)
        self._trusts_small_words = dialect_of(vocabulary).trusts_small_words
        self._types = {stem(word) for type in vocabulary.types for word in type.split()}
        self._phrases: dict[tuple[str, ...], tuple[str, str]] = {
            _stems(t): ("TRAIT", t) for t in sorted(descriptors)
        }
        for kind in sorted(descriptors):
            self._phrases.setdefault(_stems(regular(kind)), ("TRAIT", kind))
        self._kinds = {phrase[-1] for phrase in self._phrases if phrase}
        for keyword in vocabulary.keywords:
            name = keyword.removesuffix(" N")
            self._phrases[_stems(name)] = ("KEYWORD" if name == keyword else "COUNTED", name)
        first, *further = (
            {_stems(said): _stems(meant) for said, meant in table.items()}
            for table in ({**_PHRASES, **vocabulary.synonyms}, *dialect_of(vocabulary).synonyms)
        )
        # A set whose cards are of the kind Monster does not mean every card by that word.
        self._synonyms = [first, *({a: b for a, b in t.items() if a not in self._phrases} for t in further)]
        said = (phrase for table in self._synonyms for phrase in table)
        self._known = self._spelt.union(*self._phrases, *said, _NUMBERS)

    def reads_as_rules(self, name: str) -> bool:
        """Whether a card's name is also a keyword, or a single word that has a meaning in text."""
        stems = _stems(name)
        is_keyword = self._phrases.get(stems, ("TRAIT",))[0] != "TRAIT"
        return is_keyword or len(stems) < 1 or (len(stems) == 1 and stems[0] in self._known)

    def readings(
        self, sentence: str, held: Sequence[Word]
    ) -> Iterator[list[tuple[list[Word], tuple[str, ...]]]]:
        """Rounds of ways to read the sentence, the likeliest round first, each way with its warnings."""
        raws = self._cut(sentence)
        strange = [at for at, raw in enumerate(raws) if raw.stem.isalpha() and raw.stem not in self._known]
        if strange:
            mended = islice(product(*(self._fitting(raws, at) for at in strange)), _MOST_READINGS)
            yield [self._mended(raws, dict(zip(strange, way, strict=True)), held) for way in mended]
        yield [self._mended(raws, {}, held)]
        if not strange:
            slips = [
                {at: tuple(meant.split())}
                for at, raw in enumerate(raws)
                for meant in _SLIPS.get(raw.raw.lower(), ())
                if not self._trusts_small_words or _is_plain_slip(raws, at, meant)
            ]
            typed = [raw.raw.lower() for raw in raws]
            doubled = [{at: ()} for at in range(1, len(raws)) if typed[at] in (typed[at - 1], "s")]
            yield [self._mended(raws, slip, held) for slip in (doubled + slips)[:_MOST_READINGS]]

    def as_typed(self, phrase: str) -> tuple[list[Word], tuple[str, ...]]:
        """The one reading in which nothing is mended."""
        return self._mended(self._cut(phrase), {}, ())

    def _cut(self, sentence: str) -> list[_Raw]:
        # A hyphen between a word and a number is no minus sign.
        found = _RAW.findall(re.sub(r"(?<=[A-Za-z])-(?=\d)", " ", sentence))
        raws: list[_Raw] = []
        for raw in found:
            proper = raw[0].isupper() and bool(raws) and raws[-1].stem not in (DASH, ":")
            spelt_out = _CONTRACTIONS.get(raw.lower(), raw).split()
            raws += [_Raw(self._stem(w), raw if len(spelt_out) == 1 else w, proper) for w in spelt_out]
        return raws

    def _stem(self, word: str) -> str:
        if (usual := stem(word)) in self._known:
            return usual
        singular = stem(regular(re.sub(r"'s?$", "", word)))
        return singular if singular in self._kinds else usual

    def _fitting(self, raws: Sequence[_Raw], at: int) -> list[tuple[str, ...]]:
        """A word's mendings, without "this" before a plural: the grammar sees only stems."""
        plural = any(after.raw.lower() == after.stem + "s" for after in raws[at + 1 : at + 2])
        return [meant for meant in self._mendings(raws[at]) if not (plural and meant == ("this",))]

    def _mendings(self, raw: _Raw) -> list[tuple[str, ...]]:
        for reach, typed in product(range(1, 2 + (len(raw.stem) >= 8)), (raw.raw.lower(), raw.stem)):
            near: list[tuple[str, ...]] = [
                (known,)
                for known in sorted(self._known)
                if known.isalpha()
                and any(OSA.distance(typed, form, score_cutoff=reach) <= reach for form in _forms(known))
            ]
            if near and len(raw.stem) > 2:
                return near
        halves = ((stem(raw.stem[:cut]), raw.stem[cut:]) for cut in range(2, len(raw.stem) - 1))
        return [pair for pair in halves if pair[0] in self._known and pair[1] in self._known]

    def _mended(
        self, raws: list[_Raw], mendings: Mapping[int, tuple[str, ...]], held: Sequence[Word]
    ) -> tuple[list[Word], tuple[str, ...]]:
        warnings = [
            f'read "{raws[at].raw}" as "{" ".join(meant)}"'
            if meant
            else f'read past a stray "{raws[at].raw}"'
            for at, meant in mendings.items()
        ]
        mended = [
            raw._replace(stem=word) for at, raw in enumerate(raws) for word in mendings.get(at, (raw.stem,))
        ]
        for table in self._synonyms:
            mended = self._reworded(mended, table)
        return self._classify(mended, held, warnings), tuple(warnings)

    def _reworded(self, raws: list[_Raw], synonyms: Mapping[tuple[str, ...], tuple[str, ...]]) -> list[_Raw]:
        reworded, at = [], 0
        while at < len(raws):
            if phrase := _longest(raws, at, synonyms):
                meant, kept = synonyms[phrase], raws[at : at + len(phrase)]
                reworded += kept if meant == phrase else [raws[at]._replace(stem=word) for word in meant]
            else:
                reworded.append(raws[at])
            at += len(phrase) or 1
        return reworded

    def _classify(self, raws: list[_Raw], held: Sequence[Word], warnings: list[str]) -> list[Word]:
        words, at = [], 0
        while at < len(raws):
            raw, width = raws[at], 1
            phrase = _longest(raws, at, self._phrases)
            if raw.raw[0] == HELD:
                word = held[int(raw.raw[1:])]
            elif (number := _number(raw.stem)) is not None:
                kind = "SIGNED" if raw.stem[0] in "+-" else "NUMBER"
                if kind == "NUMBER" and [each.stem for each in raws[at + 1 : at + 2]] == ["of"]:
                    kind, width = "NUMBER_OF", 2
                word = Word(kind, number, raw.raw)
            elif len(phrase) > 1 or (phrase and self._stands_for_itself(raw)):
                word, width = Word(*self._phrases[phrase], raw.raw), len(phrase)
            elif raw.proper and raw.stem not in self._spelt:
                while (
                    at + width < len(raws)
                    and raws[at + width].proper
                    and raws[at + width].stem not in self._spelt
                ):
                    width += 1
                called = " ".join(each.raw for each in raws[at : at + width])
                warnings.append(f'none of these cards is of the kind "{called}"')
                word = Word("TRAIT", re.sub(r"(?<![su])s$", "", regular(called).lower()), called)
            else:
                word = Word("word", raw.stem, raw.raw)
            words.append(
                word if width == 1 else word._replace(raw=" ".join(r.raw for r in raws[at : at + width]))
            )
            at += width
        return words

    def _stands_for_itself(self, raw: _Raw) -> bool:
        """Whether a keyword or trait that is also a word of the grammar is meant as the former."""
        if raw.stem not in self._spelt:
            return True
        if self._phrases[raw.stem,][0] == "TRAIT":
            return raw.proper and raw.stem not in self._types
        return raw.raw[0].isupper()


def _is_plain_slip(raws: Sequence[_Raw], at: int, meant: str) -> bool:
    """Whether the word as typed could mean nothing there, as in "3 of less" and "the top or your deck"."""
    before, after = ({raw.stem for raw in near} for near in (raws[:at][-1:], raws[at + 1 : at + 2]))
    if meant == "or":
        return bool(after & {"less", "fewer", "more", "greater"})
    if meant == "of":
        return bool(before & {"top", "bottom", "start", "beginning", "end", "number"})
    return meant not in ("one", "if", "at", "a")


def _forms(known: str) -> tuple[str, ...]:
    """The ways to type a stem."""
    plurals = (known + "s", known[:-1] + "ies" if known.endswith("y") else known) if len(known) > 3 else ()
    return (known, *plurals, *(word for word, same in _SAME.items() if same == known))


def _longest(raws: Sequence[_Raw], at: int, phrases: Mapping[tuple[str, ...], Any]) -> tuple[str, ...]:
    stems = tuple(raw.stem for raw in raws[at : at + 5])
    return next((stems[:width] for width in range(len(stems), 0, -1) if stems[:width] in phrases), ())


def _number(word: str) -> int | None:
    if (
        re.fullmatch(r"[+-]?[0-9][0-9,]{0,9}", word)
        and abs(number := int(word.replace(",", ""))) <= _LARGEST_NUMBER
    ):
        return number
    return _NUMBERS.get(word)
