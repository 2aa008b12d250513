"""Finds the rewordings that the network thinks likeliest among those that the grammar can follow."""

from typing import NamedTuple

import numpy as np

from domain.cards.suggestions.recogniser import Recogniser
from domain.cards.suggestions.translation.network import Cells, Source
from domain.cards.suggestions.translation.words import END, NOTHING, START, UNKNOWN, joined

_WIDTH = 16
_MOST_TRIED = 6 * _WIDTH
"""Next words that are put to the grammar at one step."""
_MOST_FOUND = 32
_MOST_ADDED = 30
"""How many words longer than the typed text a rewording may be."""
_STRANGEST = 15.0
"""Minus the log of the least chance that is followed up."""
_FOR_AN_UNREAD_WORD = 2.5
"""A beginning that the grammar cannot follow is only held back: the compiler rewrites some phrases whole."""


class _Begun(NamedTuple):
    expected: float
    surprise: float
    row: int
    words: tuple[int, ...]


def likeliest(source: Source, name: str, recogniser: Recogniser) -> dict[str, float]:
    """Each text with minus the log of its chance. The compiler may yet refuse one for what it means."""
    ids, found = source.ids, list[tuple[float, str]]()
    beam, cells, limit = [_Begun(0, 0, 0, (ids[START],))], Cells(), _STRANGEST
    while beam and len(beam[0].words) < len(source.typed) + _MOST_ADDED:
        chances, cells = source.next_words(np.array([each.words for each in beam]), cells)
        surprises = np.array([each.surprise for each in beam])[:, None] - chances
        surprises[:, [ids[START], ids[UNKNOWN], ids[NOTHING]]] = np.inf
        following: list[_Begun] = []
        likely = np.flatnonzero(surprises < limit)
        for at in likely[surprises.flat[likely].argsort()][:_MOST_TRIED]:
            row, word = divmod(int(at), surprises.shape[1])
            surprise, words = float(surprises[row, word]), (*beam[row].words, word)
            if len(following) == _WIDTH and surprise > following[-1].expected:
                break
            text = joined([source.spellings[each] for each in words], name)
            if word == ids[END]:
                found += [(surprise, text)] * (text.endswith((".", '"', ")")) and not recogniser.gaps(text))
            elif (expected := surprise + _FOR_AN_UNREAD_WORD * _unread(text, recogniser)) < limit:
                following = sorted([*following, _Begun(expected, surprise, row, words)])[:_WIDTH]
        found = sorted(found)[:_MOST_FOUND]
        if len(found) == _MOST_FOUND:
            limit = found[-1][0]
        beam, cells = following, cells.rows([each.row for each in following])
    return {text: surprise for surprise, text in found}


def _unread(text: str, recogniser: Recogniser) -> int:
    """How many words of a text that is not finished the grammar could not follow."""
    if text.endswith((".", "\n")):
        return sum(gap.unread for gap in recogniser.gaps(text))
    # A bracket or a quotation is judged once it is closed.
    text = text.rpartition('"')[0] if text.count('"') % 2 else text
    text = text.rpartition("(")[0] if text.count("(") > text.count(")") else text
    gaps = recogniser.gaps(text.rstrip("+-/ "))
    return sum(gap.unread for gap in gaps) - bool(gaps)
