"""Changes for a word or a sentence that could be several things: a slip, a name, a pronoun, two readings."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from domain.cards.suggestions import english
from domain.cards.suggestions.fault import Edit, Fault, difference
from domain.engine.effects.english.inflection import base, capitalised

_MISSPELT, _AS_READ, _REFERENT, _ANTECEDENT = 1.2, 1.4, 0.4, 1.2
_OWN_NAME, _THEY = 0.25, 0.8
_OWNED = "own|atk|attack|health|hp|move|defense|abilit|row|column|slot|time|wait|next"
_PERSONS = {
    r"(?i)\bs?he's\b": "this card is",
    rf"(?i)\b(?:s?he(?! or she)|him|her(?! (?:{_OWNED})))\b": "this card",
    r"(?i)\b(?:his|her)\b(?! or her)(?: own)?": "this card's",
}
_TWO_READINGS = re.compile(r'it has two readings: "(.*)", or "(.*)"')


def respellings(fault: Fault, spellings: Sequence[str]) -> Iterator[Edit]:
    for at in range(fault.first, fault.last):
        word = fault.key(at)
        near_enough = fault.stuck is None or -1 <= fault.stuck - at <= 2
        is_name = fault.tokens[at].capital and not english.begins_sentence(fault.tokens, at)
        if near_enough and not is_name and word.isalpha() and len(word) > 2 and not fault.is_known(word):
            forms = [*spellings, *(f"{each}s" for each in spellings if word.endswith("s"))]
            reach = 1 + (len(word) > 7)
            for meant, _, _ in process.extract(word, forms, scorer=OSA.distance, score_cutoff=reach, limit=3):
                # A real word is often one letter from another, but a slip seldom changes the first.
                if meant[0] == word[0]:
                    yield fault.edit(at, at + 1, meant, _MISSPELT, difference(fault.words(at, at + 1), meant))


def unquoted(fault: Fault) -> Iterator[Edit]:
    """A name in single quotes, which the compiler takes for apostrophes."""
    for found in re.finditer(r"(?<= )['\u2018]([A-Z][^.\n]*?)['\u2019](?!\w)", fault.text):
        text = fault.text[: found.start()] + found[1] + fault.text[found.end() :]
        yield Edit(text, _REFERENT, (found[0], found[1]))


def nicknames(fault: Fault, name: str) -> Iterator[Edit]:
    """Some words of the card's own name, as "the Piper" is for Pied Piper, stand for the card."""
    words = [word for word in re.findall(r"\w[\w-]{2,}", name) if word.lower() != "the"]
    for pattern in (
        (r"(?i)\b(?:the|this)(?: (?:{all}))+\b", r"(?<=[a-z,.] )(?<!named )(?:{first}|{last})\b(?! [A-Z])")
        if words
        else ()
    ):
        pattern = pattern.format(all="|".join(words), first=words[0], last=words[-1])
        found = re.search(pattern, fault.text)
        if found and base(found[0].split()[-1].lower()) not in english.NOUNS:
            text = _everywhere(fault.text, pattern, "this card")
            yield Edit(text, _OWN_NAME, (found[0], "this card"), prepares=True)


def persons(fault: Fault) -> Iterator[Edit]:
    """ "He" and "she" are the card itself, where "it" could be taken for another."""
    text = fault.text
    for pattern, words in _PERSONS.items():
        text = _everywhere(text, pattern, words)
    if text != fault.text:
        yield Edit(text, _OWN_NAME, ("he", "this card"), prepares=True)


def _everywhere(text: str, pattern: str, words: str) -> str:
    def written(found: re.Match[str]) -> str:
        return capitalised(words) if re.search(r"(?:^|[.\n] *)$", text[: found.start()]) else words

    return re.sub(pattern, written, text)


def readings(fault: Fault) -> Iterator[Edit]:
    """Each of a sentence's two readings, in the words in which the compiler has read it back."""
    if (both := _TWO_READINGS.fullmatch(fault.why)) and (sentences := list(fault.sentences())):
        for reading in both.groups():
            if not re.search(r"[(\[]", reading):
                yield fault.edit(sentences[0][0], fault.last, reading.rstrip("."), _AS_READ)


def referents(fault: Fault) -> Iterator[Edit]:
    """Each card that "it" could be, where the compiler cannot tell."""
    in_battle = "attack" in fault.words(fault.first, fault.last)
    least = _REFERENT if '"it"' in fault.why else _ANTECEDENT
    for at in reversed(range(fault.first, fault.last) if fault.why else ()):
        if fault.key(at) == "the" and at + 1 < fault.last and fault.tokens[at + 1].capital:
            yield fault.edit(at, at + 2, "that card", least, difference(fault.words(at, at + 2), "that card"))
        if fault.key(at) in ("it", "its"):
            for place, card in enumerate(
                ("that card", "this card", *("the attacker", "the target") * in_battle)
            ):
                words, cost = card + "'s" * (fault.key(at) == "its"), least + 0.02 * place
                edit = fault.edit(at, at + 1, words, cost, difference(fault.words(at, at + 1), words))
                yield edit._replace(prepares=least == _REFERENT)
        if fault.key(at) == "they":
            for place, words in enumerate(("those cards", "your opponent")):
                verb = (
                    english.agreed(f"{fault.key(at + 1)}*", words)
                    if english.is_verb(fault.key(at + 1))
                    else ""
                )
                end, words = at + 1 + bool(verb), f"{words} {verb}".strip()
                yield fault.edit(
                    at, end, words, _THEY + 0.02 * place, difference(fault.words(at, end), words)
                )


def antecedents(fault: Fault) -> Iterator[Edit]:
    """For a pronoun, the cards that were spoken of before it, unless saying them again would choose anew."""
    for at in range(fault.first, fault.last):
        key = fault.key(at)
        if key not in ("they", "them", "their", "those") or (
            fault.stuck is not None and at > fault.stuck + 1
        ):
            continue
        end = at + 1 + (key == "those" and english.is_noun(fault.tokens[min(at + 1, fault.last - 1)]))
        longest = dict(fault.phrases(("cards",), 0, at))
        groups = [english.lowered(fault.words(*span)) for span in longest.items() if span[1] > span[0] + 1]
        for group in [each for each in groups if re.match(r"(?:your|all|other|enemy) .*", each)][-2:]:
            words = group + ("'" if group.endswith("s") else "'s") * (key == "their")
            yield fault.edit(at, end, words, _ANTECEDENT, difference(fault.words(at, end), words))
