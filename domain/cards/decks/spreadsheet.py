"""A deck list from a spreadsheet: CSV or TSV, with or without a header, its columns in any order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from domain.cards.decks.lines import MARKED, SIDEBOARD, Line, read_line, tidy
from domain.cards.decks.text import COMMENT, is_numbering
from domain.cards.delimited import DELIMITERS, delimited_rows
from domain.cards.files.fields import quoted
from domain.cards.index import CardIndex
from domain.table.names import name_key

Row = tuple[int, list[str]]

_ALIGNED = "  "
_NAME = re.compile(r"(card)?(names?|title)|cards?").fullmatch
_COUNT = re.compile(r"(card|main|deck)?(count|qty|quantity|copies|amount|amt)|main(deck|board)?|x").fullmatch
_NO_COUNT = re.compile(
    r".*(level|lvl|cost|cmc|mana|power|price|value|set|rarity|id|index|row|year|owned|have"
    r"|collector.*|card(number|no))"
).fullmatch
_SIDE = re.compile(SIDEBOARD + "(count|qty)?").fullmatch
_WHOLE = re.compile(r"'?x? ?([0-9]{1,9})(?:[.,]00?)? ?x?", re.IGNORECASE).fullmatch


class _UnclearError(Exception):
    """The table cannot be read without a guess."""


@dataclass(frozen=True)
class _Columns:
    name: int
    count: int | None
    side: int | None
    header: list[str]


def read_spreadsheet(text: str, as_text: Sequence[Line], pool: CardIndex) -> list[Line] | None:
    """None unless the text is better read as a table than line by line, as it is in `as_text`."""
    found = []
    for delimiter in (*DELIMITERS, _ALIGNED):
        if delimiter in text:
            rows = list(_rows(text, delimiter))
            cards = sum(len(cells) > 1 and any(map(pool.find, cells)) for _, cells in rows)
            found.append((cards, _header(rows, pool), delimiter, rows))
    if not found:
        return None
    cards, header, delimiter, rows = max(found, key=lambda table: (table[0], table[1] is not None))
    plain = sum(bool(line.card and not line.problem) for line in as_text)
    if cards <= plain and (header is None or cards * 2 < plain):
        return None
    start = 0 if header is None else header + 1
    body = [(number, cells) for number, cells in rows[start:] if not _is_comment(cells)]
    try:
        columns = _columns([] if header is None else rows[header][1], body, delimiter, pool)
    except _UnclearError as unclear:
        return [Line(None, "", "", problem=str(unclear))]
    above = [replace(_loose(row, pool), apart=True) for row in rows[: max(0, start - 1)]]
    return above + [line for row in rows[start:] for line in _lines(row, columns, delimiter, pool)]


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    if delimiter == _ALIGNED:
        text, delimiter = re.sub("  +", "\t", "\n".join(row.strip() for row in text.split("\n"))), "\t"
    for number, cells in delimited_rows(text, delimiter):
        if re.search(r"[^\W_]", "".join(cells)):
            yield number, [tidy(cell) for cell in cells]


def _header(rows: Sequence[Row], pool: CardIndex) -> int | None:
    """The row that names the columns: the first that has a count's too, or the fullest above the cards."""
    for index, (_, cells) in enumerate(rows):
        heads = [name_key(cell) for cell in cells if cell]
        if any(map(_NAME, heads)) and any(map(_COUNT, heads)):
            return index
    above = [cells for _, cells in takewhile(lambda row: not any(map(pool.find, row[1])), rows)]
    scores = {
        index: (sum(map(bool, cells)), index)
        for index, cells in enumerate(above)
        if sum(map(bool, cells)) > 1 and any(_NAME(name_key(cell)) for cell in cells)
        if not any(map(_WHOLE, cells))
    }
    return max(scores, key=scores.__getitem__, default=None)


def _is_comment(cells: Sequence[str]) -> bool:
    return bool(COMMENT.match(cells[0]))


def _columns(header: list[str], body: Sequence[Row], delimiter: str, pool: CardIndex) -> _Columns:
    heads = [name_key(cell) for cell in header]
    hits = Counter(index for _, cells in body for index, cell in enumerate(cells) if pool.find(cell))
    named = [index for index, head in enumerate(heads) if _NAME(head)]
    name = max(named or hits, key=lambda index: hits[index])
    for other in hits:
        unheaded = not _cell(heads, other) and hits[other] * 2 >= hits[name] and abs(other - name) > 1
        if other != name and (other in named or unheaded):
            raise _UnclearError("card names stand in more than one column; put them all in one")
    side = next((index for index, head in enumerate(heads) if _SIDE(head)), None)
    counts = [index for index, head in enumerate(heads) if _COUNT(head)]
    if not counts:
        rows = [_rejoined(cells, name, len(header), delimiter, pool) for _, cells in body]
        counts = _number_columns(
            [cells for cells in rows if pool.find(_cell(cells, name))], name, heads, pool
        )
        counts = [index for index in counts if index != side]
    if len(counts) > 1:
        which = " and ".join(quoted(header[i]) if _cell(header, i) else f"column {i + 1}" for i in counts[:5])
        raise _UnclearError(f'{which} could each be the count; head one column "Count", and one "Name"')
    return _Columns(name, counts[0] if counts else None, side, header)


def _number_columns(rows: Sequence[list[str]], name: int, heads: Sequence[str], pool: CardIndex) -> list[int]:
    """The columns of numbers that are not known to be something else: a row number, a level, a price."""
    stats = {name_key(stat) for stat in pool.rules.vocabulary.stats}
    cards = [card.printed if (card := pool.find(cells[name])) else None for cells in rows]
    found = []
    for index in range(max(map(len, rows), default=0)):
        numbers = [int(whole[1]) if (whole := _WHOLE(_cell(cells, index))) else None for cells in rows]
        given = [number for number in numbers if number is not None]
        head = _cell(heads, index)
        if len(given) * 2 <= len(rows) or head in stats or _NO_COUNT(head) or is_numbering(given):
            continue
        same = Counter(
            stat
            for card, number in zip(cards, numbers, strict=True)
            for stat, value in (card.stats.items() if card else ())
            if value == number
        )
        if len(rows) < 5 or max(same.values(), default=0) < 0.9 * len(rows):
            found.append(index)
    return found


def _cell(cells: Sequence[str], index: int | None) -> str:
    return cells[index] if index is not None and index < len(cells) else ""


def _rejoined(cells: list[str], name: int, width: int, delimiter: str, pool: CardIndex) -> list[str]:
    """Mends a name that was split at its own comma, because nothing quoted it."""
    filled = max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
    spilt = filled - width if width and delimiter == "," else 0
    known = [n for n in (2, 1) if _cell(cells, name + n) and pool.find(" ".join(cells[name : name + n + 1]))]
    if spilt > 0 and not known and re.search(r"[^\W\d]{2}", _cell(cells, name + 1)):
        known = [1]
    extra = known[0] if known and not _WHOLE(cells[name + known[0]]) else 0
    joined = ", ".join(filter(None, cells[name : name + extra + 1]))
    return [*cells[:name], joined, *cells[name + extra + 1 :]] if extra else cells


def _loose(row: Row, pool: CardIndex) -> Line:
    text = ", ".join(filter(None, row[1]))
    return Line(row[0], text, text) if COMMENT.match(text) else read_line(row[0], text, pool)


def _lines(row: Row, columns: _Columns, delimiter: str, pool: CardIndex) -> list[Line]:
    number, cells = row
    if list(map(name_key, cells)) == list(map(name_key, columns.header)):
        return []
    cells = _rejoined(cells, columns.name, len(columns.header), delimiter, pool)
    name, count, side = (_cell(cells, index) for index in (columns.name, columns.count, columns.side))
    if _is_comment(cells) or not name:
        return [_loose(row, pool)]
    line = read_line(number, name, pool)
    if not line.card and (whole := _WHOLE(name)) and columns.count is not None:
        return [_loose((number, [count, whole[1]]), pool)]
    in_side = _WHOLE(side)
    flagged = side.lower() in ("x", "y", "yes", "true") or any(_SIDE(name_key(cell)) for cell in cells)
    line = replace(line, side=line.side or (flagged and bool(line.card)))
    if whole := _WHOLE(count):
        line = replace(line, text=f"{count} {name}", copies=int(whole[1]), form=MARKED, name=name)
        if line.card and read_line(number, name, pool).copies is not None:
            line = replace(line, problem=f"{quoted(name)} has a second count in its name; keep one")
    elif columns.count is not None and line.card and line.copies is None:
        said = f"the count {quoted(count)}, which is not a whole number" if count else "no count"
        line = replace(line, copies=0, problem="" if in_side and not count else f"{quoted(name)} has {said}")
    if in_side and int(in_side[1]) and line.card:
        aside = replace(line, copies=int(in_side[1]), side=True, problem="")
        return [line, aside] if line.copies or line.problem else [aside]
    return [line]
