"""The cards in a file's sheets: which rows are cards, and what is passed over."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from domain.cards.files.fields import Printing, quoted, set_apart
from domain.cards.files.sheets import headings
from domain.cards.files.sheets.cells import RowReader, clear_what_its_type_lacks
from domain.cards.files.sheets.grid import LOWEST_HEADER, Sheet, column_letters
from domain.cards.files.sheets.headings import Column, read_header
from domain.engine.columns import Row
from domain.engine.ruleset import Ruleset

_COMMENT = re.compile(r"#(?!\s?\d|[A-Z/0]+[!?]|N/A|$)|//|--+ ?\w|==+ ?\w").match
_SUMMARY = re.compile(r"((grand|sub) ?)?(totals?|sum|averages?|avg|mean|count)( cards)?:?", re.I).fullmatch
_NOT_A_CARD = (headings.ASIDE, headings.UNKNOWN, headings.GAME, headings.COPIES)


@dataclass
class Table:
    """A header and the rows under it. A sheet may have several."""

    sheet: Sheet
    columns: list[Column]
    titles: list[str]
    """The cells above the header."""
    rows: list[tuple[int, Sequence[str]]] = field(default_factory=list)

    def cells(self, holds: str) -> list[str]:
        indexes = [column.index for column in self.columns if column.holds == holds]
        return [cells[i] for _, cells in self.rows for i in indexes if i < len(cells) and cells[i]]


def tables_in(sheet: Sheet, rules: Ruleset) -> list[Table]:
    tables: list[Table] = []
    titles: list[str] = []
    for number, cells in sheet.rows:
        columns = read_header(cells, rules)
        # A card may be called "Title". Its row has numbers in it, as a header has not.
        if columns and not (tables and any(cell.isdigit() for cell in cells)):
            tables.append(Table(sheet, columns, titles))
            titles = []
        elif tables:
            tables[-1].rows.append((number, cells))
            filled = [cell for cell in cells if cell]
            titles = filled if len(filled) == 1 else []
        elif number > LOWEST_HEADER:
            break
        else:
            titles += filter(None, cells)
    return tables


def read_sheets(
    sheets: Sequence[Sheet], rules: Ruleset, source: str, starters: Sequence[Printing]
) -> tuple[list[Printing], list[str]]:
    """The cards, and notes that name all that was passed over."""
    rows: list[Row] = []
    notes: list[str] = []
    for sheet in sheets:
        where = f"{source}, sheet {quoted(sheet.name)}" if sheet.name else source
        tables = tables_in(sheet, rules)
        skipped: list[str] = []
        for table in tables:
            rows += _rows(table, rules, skipped)
        if unread := list(dict.fromkeys(name for table in tables for name in _unread(table))):
            notes.append(f"{where}: passed over the column{'s' * (len(unread) > 1)} {', '.join(unread)}")
        if skipped:
            more = f" and {len(skipped) - 10} more" if len(skipped) > 10 else ""
            notes.append(f"{where}: passed over, as no card: {', '.join(skipped[:10])}{more}")
    rules.columns.complete(rows, {card.name: card.fields for card in starters})
    for row in rows:
        clear_what_its_type_lacks(row, rules)
    return [_printing(row, rules, source) for row in _without_repeats(rows, rules)], notes


def _unread(table: Table) -> Iterator[str]:
    for column in table.columns:
        if column.holds in (headings.ASIDE, headings.UNKNOWN):
            if column.heading:
                yield quoted(column.heading)
            elif any(cells[column.index] for _, cells in table.rows if column.index < len(cells)):
                yield f"{column_letters(column.index)} (it has no heading)"


def _rows(table: Table, rules: Ruleset, skipped: list[str]) -> list[Row]:
    reader = RowReader(table.sheet, table.columns, rules)
    usual_type = next(filter(None, map(reader.type_called, (*table.titles[-1:], table.sheet.name))), None)
    rows: list[Row] = []
    for number, given in table.rows:
        cells = [*given, *[""] * (reader.name.index + 1 - len(given))]
        filled = reader.filled(cells)
        telling = [column for column, _ in filled if column.holds not in _NOT_A_CARD]
        name = cells[reader.name.index] if reader.name in telling else ""
        if not filled or not (telling or len(filled) == 1):
            continue
        first = filled[0][1]
        if not name and rows and telling and all(column.holds in headings.RULES for column in telling):
            place = reader.place(number, telling[0])
            rows[-1].faults.append(
                f"{place}: these rules have no name. If they are this card's, move them up"
            )
        elif len(filled) == 1 or telling == [reader.name] or _COMMENT(first) or _is_summary(filled):
            if len(filled) == 1 and (type := reader.type_called(re.sub(r"\d", "", first))):
                usual_type = type
            elif not first.isdigit():
                skipped.append(f"row {number} ({quoted(first[:40])})")
        else:
            rows.append(row := reader.read(number, cells, usual_type))
            if not name:
                row.name = row.place
                row.faults.insert(0, f"{reader.place(number, reader.name)}: the card has no name")
    return rows


def _is_summary(filled: Sequence[tuple[Column, str]]) -> bool:
    """ "Total", and then only numbers."""
    (_, label), *figures = filled
    return bool(_SUMMARY(label)) and all(re.fullmatch(r"[\d.,%]+|=.*", cell) for _, cell in figures)


def _without_repeats(rows: Sequence[Row], rules: Ruleset) -> list[Row]:
    """One card twice is one card. Two cards of one name cannot both be meant, and neither is chosen."""
    found: dict[str, Row] = {}
    for row in rows:
        first = found.setdefault(rules.card_key(row.name), row)
        if (first.fields, first.faults) != (row.fields, row.faults) and len(first.faults) < 5:
            first.faults.append(f"{first.place}: another card has this name, in {row.place}")
    return list(found.values())


def _printing(row: Row, rules: Ruleset, source: str) -> Printing:
    places = dict(row.places)
    for stat in rules.vocabulary.stats.keys() - places.keys():
        places[stat] = f"{row.place} (no column is headed {quoted(rules.columns.titled(stat))})"
    copies = row.fields.pop(headings.COPIES, None)
    printing = Printing(
        row.name,
        row.fields,
        source,
        fault="; ".join(dict.fromkeys(row.faults)),
        warnings=tuple(row.warnings),
        places={"": row.place, **places},
        copies=copies if isinstance(copies, int) else None,
    )
    return set_apart(printing)
