"""A sheet for a designer to fill in, with some cards in it already."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from domain.cards.printed import Printed
from domain.engine.ruleset import Ruleset

SUFFIXES = (".xlsx", ".csv", ".tsv")
_WIDTHS = {"Name": 24, "Text": 70, "Flavour": 30, "Art": 20}

Cell = int | str


def write_template(cards: Iterable[Printed], rules: Ruleset, suffix: str) -> bytes:
    """`suffix` is one of `SUFFIXES`."""
    records = [_record(card, rules) for card in cards]
    rows: list[list[Cell]] = [list(records[0]), *(list(record.values()) for record in records)]
    if suffix == ".xlsx":
        return _workbook(rows, rules.title)
    writer = csv.writer(text := io.StringIO(), delimiter="\t" if suffix == ".tsv" else ",")
    writer.writerows([re.sub(r"^(?=[-=+@])", "'", str(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads UTF-8 as a code page.


def _record(card: Printed, rules: Ruleset) -> dict[str, Cell]:
    record: dict[str, Cell] = {"Name": card.name, "Type": card.type.capitalize()}
    for stat in rules.vocabulary.stats:
        value = card.stats.get(stat, "")
        cell = ", ".join(value) if isinstance(value, tuple) else value
        record.update(rules.columns.spread(stat, value) or {rules.columns.titled(stat): cell})
    return record | {"Text": card.text.strip(), "Flavour": "", "Art": ""}


def _workbook(rows: Sequence[Sequence[Cell]], title: str) -> bytes:
    from xlsxwriter import Workbook

    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(data := io.BytesIO(), options) as book:
        sheet = book.add_worksheet(re.sub(r"[^\w ]", "", title)[:31])
        numbers = book.add_format({"valign": "top", "align": "center"})
        # In a column that is formatted as text, "1/2" does not become a date, nor "+1 ATK" a formula.
        words = book.add_format({"valign": "top", "num_format": "@", "text_wrap": True})
        for index, (heading, *cells) in enumerate(zip(*rows, strict=True)):
            style = numbers if any(isinstance(cell, int) for cell in cells) else words
            width = _WIDTHS.get(str(heading), max(len(str(cell)) for cell in (heading, *cells)) + 3)
            sheet.set_column(index, index, width, style)
            sheet.write_column(1, index, cells, style)
        sheet.write_row(0, 0, rows[0], book.add_format({"bold": True, "bottom": 1}))
        sheet.freeze_panes(1, 1)
    return data.getvalue()
