"""A sheet as rows of text, whichever format it was saved in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from domain.cards.decoding import FileFormatError
from domain.cards.delimited import DELIMITERS, delimited_rows
from domain.cards.files.fields import quoted
from domain.table.names import name_key

MOST_ROWS = 25_000
MOST_COLUMNS = 200
MOST_CELLS = 500_000
LOWEST_HEADER = 100

FORMULA, UNWORKED_FORMULA, DATE, ERROR = "a formula", "a formula with no result", "a date", "an error"

NAME_HEADING = re.compile("(card|unit|being|creature|undead|spell|item)?(names?|title)|cards?")

Position = tuple[int, int]
"""A row's number, from 1, and a column's index, from 0."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """Its tab's. Empty for CSV and TSV."""
    rows: Sequence[tuple[int, Sequence[str]]]
    """Those that hold anything, each with its number."""
    odd: Mapping[Position, str] = field(default_factory=dict)
    """What each cell is that is neither plain text nor a plain number."""
    hidden: bool = False

    def place(self, row: int, column: int | None = None, heading: str = "") -> str:
        """As in: sheet "Units", row 5, column "ATK" (F5)."""
        parts = [f"sheet {quoted(self.name)}"] if self.name else []
        parts.append(f"row {row}")
        if column is not None:
            letters = column_letters(column)
            parts.append(f"column {quoted(heading) if heading else letters} ({letters}{row})")
        return ", ".join(parts)


def column_letters(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def heading_key(heading: str) -> str:
    return name_key(heading.replace("#", "number"))


def check_extent(sheet: str, row: int, column: int) -> None:
    if row > MOST_ROWS or column >= MOST_COLUMNS:
        raise FileFormatError(
            f"{Sheet(sheet, ()).place(row, column)} is too far out. A sheet may use"
            f" {MOST_ROWS:,} rows and {MOST_COLUMNS} columns; clear the cells beyond them"
        )


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise FileFormatError(f"it spans more than {MOST_CELLS:,} cells, the most for a card file")


def tidy_cell(text: str) -> str:
    """An apostrophe in front is how a spreadsheet is told that a cell is no formula."""
    return re.sub(r"^'(?=[-=+@\d])", "", text.replace("\u00a0", " ").replace("\r\n", "\n").strip())


def delimiter_of(text: str) -> str | None:
    """The one that sets a heading for the cards' names apart from the most others, if any does."""

    def headings(delimiter: str) -> int:
        top = (cells for _, cells in islice(delimited_rows(text, delimiter), LOWEST_HEADER))
        named = (cells for cells in top if any(NAME_HEADING.fullmatch(heading_key(c)) for c in cells))
        return max((sum(map(bool, cells)) for cells in named), default=0)

    best = max(DELIMITERS, key=headings)
    return best if headings(best) > 1 else None


def read_delimited(text: str, delimiter: str) -> Sheet:
    """Rows are numbered as a spreadsheet shows them, where a cell of two lines is still in one row."""
    rows, count = [], 0
    for number, (_, cells) in enumerate(delimited_rows(text, delimiter), 1):
        if "".join(cells).strip():
            check_extent("", number, max(index for index, cell in enumerate(cells) if cell.strip()))
            rows.append((number, [tidy_cell(cell) for cell in cells[:MOST_COLUMNS]]))
            check_cells(count := count + len(rows[-1][1]))
    return Sheet("", rows)
