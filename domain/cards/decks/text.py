"""A deck list as people type it: a card on each line, under bullets, numbers and comments."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from domain.cards.decks.lines import SIDEBOARD, Line, read_line, tidy
from domain.cards.files.fields import quoted
from domain.cards.index import CardIndex

# A spreadsheet's "#N/A" or "#REF!" is a lost value, not a comment.
COMMENT = re.compile(r"[\"']?(#(?!N/?[AVD]\b|[A-Z]+(/0)?[!?]|##+($|[,;]))|//|; )")

_BULLET = re.compile(r"(?:[^\w(\[\"#/+-]|[+-](?![0-9])|\[[ xX]?\] )+")
_SIGNED = re.compile(r"[+-][0-9]")
_ORDINAL = re.compile(r"([0-9]{1,4})[.)] ")
_SIDE_PREFIX = re.compile(rf"(?:{SIDEBOARD} ?: ?|sb )(?=.*[^\W\d])", re.IGNORECASE)


def read_text(rows: Sequence[str], pool: CardIndex) -> list[Line]:
    """`rows` are all the lines of the file, the empty ones too."""
    texts = {number: _unbulleted(tidy(row)) for number, row in enumerate(rows, 1)}
    texts = {number: text for number, text in texts.items() if re.search(r"[^\W_]", text)}
    # A few signed lines are notes on what to swap; when most are signed, the signs are bullets.
    if 2 * sum(bool(_SIGNED.match(text)) for text in texts.values()) > len(texts):
        texts = {number: text.removeprefix("-").removeprefix("+") for number, text in texts.items()}
    ordinals = [int(found[1]) for text in texts.values() if (found := _ORDINAL.match(text))]
    return [
        replace(_read(number, text, is_numbering(ordinals), pool), apart=number + 1 not in texts)
        for number, text in texts.items()
    ]


def is_numbering(numbers: Sequence[int]) -> bool:
    """Do these number the rows, perhaps afresh in each section, rather than count copies?"""
    if all(a < b for a, b in pairwise(numbers)):
        return len(numbers) > 3 or (len(numbers) > 1 and numbers[0] == 1 and numbers[-1] == len(numbers))
    return max(numbers) > 4 and all(b in (1, a + 1) for a, b in pairwise(numbers))


def _unbulleted(text: str) -> str:
    bullet = None if COMMENT.match(text) else _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _read(number: int, text: str, numbered: bool, pool: CardIndex) -> Line:
    if COMMENT.match(text):
        return Line(number, text, text)
    if prefix := _SIDE_PREFIX.match(text):
        line = read_line(number, text[prefix.end() :], pool)
        if line.card:
            return replace(line, side=True)
    if ordinal := _ORDINAL.match(text):
        line = read_line(number, text[ordinal.end() :], pool)
        if numbered or (line.card and line.copies is not None):
            return line
    if _SIGNED.match(text) and (line := read_line(number, text[1:], pool)).card:
        return replace(
            line, copies=0, problem=f"{quoted(text)} has a sign before its count; write a plain number"
        )
    return read_line(number, text, pool)
