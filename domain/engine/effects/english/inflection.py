"""The English morphology that reading back needs. A predicate is a phrase that begins with its verb."""

import re
from collections.abc import Sequence

_MODALS = ("can", "can't", "may", "must")
_BASE = {"is": "are", "has": "have", "does": "do", "goes": "go", "was": "were"}
_THIRD = {base: third for third, base in _BASE.items()}
_PAST = {
    "are": "was", "become": "became", "break": "broke", "cast": "cast", "deal": "dealt", "draw": "drew",
    "go": "went", "leave": "left", "lose": "lost", "move": "moved", "take": "took", "win": "won",
}  # fmt: skip
_SECOND_VERB = re.compile(r"(?:(?<= and )|(?<= or ))(?:is|has|does)\b")


def with_s(word: str) -> str:
    """A noun's plural, or a regular verb's third person."""
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "x")) else "s")


def base(verb: str) -> str:
    if verb in _BASE:
        return _BASE[verb]
    if verb.endswith(("sses", "shes", "ches", "xes")):
        return verb[:-2]
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return verb if verb.endswith("ss") else verb.removesuffix("s")


def agreeing(predicate: str, plural: bool) -> str:
    """The predicate, as it follows "they" or as it follows "it"."""
    verb, space, rest = predicate.partition(" ")
    if verb == "did" or verb.endswith("ed") or (verb in _PAST.values() and verb not in ("was", "cast")):
        return predicate
    if plural:
        return base(verb) + space + _SECOND_VERB.sub(lambda found: base(found[0]), rest)
    if verb in _MODALS or base(verb) != verb:
        return predicate
    return (_THIRD.get(verb) or with_s(verb)) + space + rest


def past(predicate: str, plural: bool = False) -> str:
    verb, space, rest = predicate.partition(" ")
    verb = base(verb)
    done = "were" if verb == "are" and plural else _PAST.get(verb) or verb.removesuffix("e") + "ed"
    return done + space + rest


def negated(predicate: str) -> str:
    verb, space, rest = predicate.partition(" ")
    if verb in ("is", "are", "was", "were"):
        return f"{verb} not {rest}"
    if rest.startswith("not ") and verb == "did":
        return past(rest.removeprefix("not "))
    if verb in ("can", "can't"):
        return f"{'can' if verb != 'can' else 'cannot'} {rest}"
    present = next((now for now, then in _PAST.items() if then == verb), None)
    if present or verb.endswith("ed"):
        return f"did not {present or verb.removesuffix('ed')}{space}{rest}"
    return f"{'do' if base(verb) == verb else 'does'} not {base(verb)}{space}{rest}"


def with_article(phrase: str) -> str:
    if phrase.startswith("other "):
        return "an" + phrase
    return ("an " if re.match(r"[aeio]|u(?!ni[tq])", phrase, re.IGNORECASE) else "a ") + phrase


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
