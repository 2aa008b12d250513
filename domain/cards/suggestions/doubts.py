"""Finds where a wording that compiles could be read otherwise than the designer meant it.

The compiler settles what "it" means, and where an ability ends, by rules of its own, so a suggestion can have
the right words and the wrong reading. Each doubt gives the same wording with that thing said the other way.
"""

import re
from collections.abc import Iterator

from domain.cards.suggestions import english
from domain.cards.suggestions.fault import Change

_PRONOUN = re.compile(r"\b(?:[Ii]ts?(?!'| is (?:round|your))|[Tt]hat one)\b")
_OTHER_CARDS = re.compile(
    r"\b(?:an?|another|target|one of|up to|each|every|all|the)\b (?!turn|end|start)", re.IGNORECASE
)
_STANDS_ALONE = re.compile(r"(?<=\.) (?=You (?:may|can)\b|Once\b|[^.,]*\bcan(?:'t|not)\b)")
_WHOSE_TURN = re.compile(r"\bthe(?= turn (?:ends|starts|begins)\b)")


def other_readings(text: str, typed: str) -> Iterator[tuple[str, Change]]:
    """Only in the sentences of `text` that the designer did not write as they stand."""
    for sentence in re.finditer(r"[^.\n]+", text):
        if sentence[0].strip() in typed:
            continue
        for found in _WHOSE_TURN.finditer(text, *sentence.span()):
            yield _with(found, "your")
        for found in reversed(list(_PRONOUN.finditer(text, *sentence.span()))):
            if _OTHER_CARDS.search(text, 0, found.start()):
                owns = "'s" * (found[0].lower() == "its")
                yield from (_with(found, f"{which} card{owns}") for which in ("that", "this"))
        if joint := _STANDS_ALONE.match(text, sentence.start()):
            yield f"{text[: joint.start()]}\n{text[joint.end() :]}", Change("begins a new ability there")


def _with(found: re.Match[str], words: str) -> tuple[str, Change]:
    text = english.spliced(found.string, *found.span(), words)
    return text, Change(f'says "{words}" instead of "{found[0]}"')
