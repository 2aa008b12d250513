"""Finds the cards whose names an unknown encoding has garbled.

Nothing in a file tells Mac Roman or code page 850 from Windows-1252, but the pool's names do.
"""

import re
from collections.abc import Callable

from domain.cards.decks.outline import Outline
from domain.cards.decoding import garble
from domain.cards.files.fields import quoted
from domain.cards.index import GARBLED, CardIndex

MOST_GARBLED = 2_000

# What the bytes of another encoding look like in Windows-1252. Other alphabets are meant as they stand.
_MAYBE_GARBLED = re.compile("[\x80-\u02ff\u2013-\u2122\ufffd]")
_BULLET = re.compile(rf"^\s*{GARBLED}+(?=\s*\d)")


def with_garbled_names(text: str, pool: CardIndex, read: Callable[[str, CardIndex], Outline]) -> Outline:
    """Each line that names no card is read again, with its non-ASCII characters standing for what fits."""
    found = read(text, pool)
    known = {line.number for line in found.cards if line.card}
    rows = dict(enumerate(text.split("\n"), 1))
    suspect = {number: row for number, row in rows.items() if number not in known and not row.isascii()}
    if not 0 < len(_MAYBE_GARBLED.findall("".join(suspect.values()))) <= MOST_GARBLED:
        return found
    names = sorted((card.name for card in pool.cards.values() if not card.name.isascii()), key=len)
    # A name in another alphabet has no ASCII letters to go by, but its UTF-8 is always garbled the same way.
    spellings = {garble(name): name for name in reversed(names)}
    masked = {number: _BULLET.sub("", _masked(row, spellings)) for number, row in suspect.items()}
    again = read("\n".join((rows | masked).values()), pool)
    fitted = {n: line.card.name for line in again.cards if line.card and (n := line.number or 0) in masked}
    found = read("\n".join((masked if n in fitted else rows)[n] for n in rows), pool)
    found.warnings += [(n, f"{quoted(rows[n])} is read as {quoted(name)}") for n, name in fitted.items()]
    return found


def _masked(row: str, spellings: dict[str, str]) -> str:
    for spelling, name in spellings.items():
        if spelling in row:
            return name.join(_MAYBE_GARBLED.sub(GARBLED, piece) for piece in row.split(spelling))
    return _MAYBE_GARBLED.sub(GARBLED, row)
