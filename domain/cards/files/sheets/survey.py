"""A look through a workbook's XML before calamine is given it.

Calamine lays each sheet out as a full rectangle, and aborts the process when that does not fit in memory.
It also gives a formula as its last result, and an error as an empty cell. So the extent, the formulas, the
errors and the merged cells are found here, and how each date is shown.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

from domain.cards.decoding import FileFormatError
from domain.cards.files.markup import local_name
from domain.cards.files.sheets.grid import (
    ERROR,
    FORMULA,
    UNWORKED_FORMULA,
    Position,
    check_cells,
    check_extent,
)

MOST_CHARACTERS = 16_000_000
_FARTHEST = 2**24
"""No program has more rows than this, filled or not."""
_BUILT_IN_FORMATS = {"17": "mmm-yy"}
"""Excel's for "2/0". Its other dates have a day, and are shown as the reader's country would."""
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,4})\$?([0-9]{1,9})")


@dataclass
class Findings:
    """Of one sheet."""

    height: int = 0
    width: int = 0
    odd: dict[Position, str] = field(default_factory=dict)
    merged: dict[Position, int] = field(default_factory=dict)
    """For a cell that is merged with those below it, the last of their rows."""
    shown: dict[Position, str] = field(default_factory=dict)
    """The text of each date in an .ods file."""
    formats: dict[Position, str] = field(default_factory=dict)
    """The number format of each cell that has one in an .xlsx file, which does not keep what is shown."""


class Survey:
    """Raises FileFormatError as soon as it meets a cell that is past a limit."""

    def __init__(self, parts: Mapping[str, bytes]) -> None:
        self.sheets: dict[str, Findings] = defaultdict(Findings)
        self._cells = self._characters = 0
        if "content.xml" in parts:
            self._open_document(parts["content.xml"])
        self._office_open(parts)

    def _filled(self, sheet: str, row: int, column: int, characters: int) -> None:
        check_extent(sheet, row, column)
        found = self.sheets[sheet]
        self._cells -= found.height * found.width
        found.height, found.width = max(found.height, row), max(found.width, column + 1)
        self._cells += found.height * found.width
        check_cells(self._cells)
        self._characters += characters
        if self._characters > MOST_CHARACTERS:
            raise FileFormatError(f"its cells hold more than {MOST_CHARACTERS:,} characters")

    def _office_open(self, parts: Mapping[str, bytes]) -> None:
        by_name = {PurePosixPath(name).name.lower(): data for name, data in parts.items()}
        targets = {
            link.get("id"): PurePosixPath(link.get("target", "")).name
            for link in _each(by_name.get("workbook.xml.rels"), "relationship")
        }
        lengths = [len("".join(each.itertext())) for each in _each(by_name.get("sharedstrings.xml"), "si")]
        formats = _number_formats(by_name.get("styles.xml"))
        for sheet in _each(by_name.get("workbook.xml"), "sheet"):
            for name, data in parts.items():
                if PurePosixPath(name).name.lower() == targets.get(sheet.get("id"), "").lower():
                    self._worksheet(sheet.get("name", ""), data, lengths, formats)

    def _worksheet(self, sheet: str, data: bytes, lengths: list[int], formats: dict[str, str]) -> None:
        row, column = 0, -1
        for opens, element in _events(data):
            if opens and element.tag == "row":
                row, column = int(element.get("r", row + 1)), -1
            elif not opens and element.tag == "c":
                row, column = _position(element.attrib["r"]) if "r" in element.attrib else (row, column + 1)
                if len(element):
                    value, kind = element.findtext("v") or "", element.get("t")
                    size = lengths[int(value)] if kind == "s" and value else len("".join(element.itertext()))
                    self._filled(sheet, row, column, size)
                    if number_format := formats.get(element.get("s", "")):
                        self.sheets[sheet].formats[row, column] = number_format
                    if kind == "e":
                        self.sheets[sheet].odd[row, column] = ERROR
                    elif element.find("f") is not None:
                        worked = value or kind == "str"
                        self.sheets[sheet].odd[row, column] = FORMULA if worked else UNWORKED_FORMULA
                element.clear()
            elif opens and element.tag == "mergecell":
                first, _, last = element.get("ref", "").partition(":")
                self.sheets[sheet].merged[_position(first)] = _position(last or first)[0]

    def _open_document(self, data: bytes) -> None:
        sheet, row, rows, column = "", 1, 1, 0
        for opens, element in _events(data):
            if opens and element.tag == "table":
                sheet, row = element.get("name", ""), 1
            elif opens and element.tag == "table-row":
                rows, column = _count(element, "number-rows-repeated"), 0
            elif not opens and element.tag == "table-row":
                row += rows
            elif not opens and element.tag in ("table-cell", "covered-table-cell"):
                columns = _count(element, "number-columns-repeated")
                if any(re.search("value|formula", name) for name in element.attrib):
                    self._open_document_cell(
                        sheet, range(row, row + rows), range(column, column + columns), element
                    )
                column += columns
                element.clear()

    def _open_document_cell(self, sheet: str, rows: range, columns: range, cell: Element) -> None:
        size = len("".join(cell.itertext()) + cell.get("string-value", "") + cell.get("formula", ""))
        size += sum(_count(spaces, "c") for spaces in cell.iter("s"))
        self._filled(sheet, rows[-1], columns[-1], size * len(rows) * len(columns))
        found = self.sheets[sheet]
        found.merged[rows[0], columns[0]] = rows[0] + _count(cell, "number-rows-spanned") - 1
        if "date-value" in cell.attrib:
            shown = cell.findtext("p", "")
            found.shown.update({(row, column): shown for row in rows for column in columns})
        if "formula" in cell.attrib:
            # LibreOffice says "error" in a second value-type, of its own namespace, which comes last.
            kind = cell.get("value-type")
            what = ERROR if kind == "error" else FORMULA if kind or len(cell) else UNWORKED_FORMULA
            found.odd.update({(row, column): what for row in rows for column in columns})


def _events(data: bytes) -> Iterator[tuple[bool, Element]]:
    """Each element as it opens and as it closes, with its names in lower case and without namespaces."""
    for count, (event, element) in enumerate(ElementTree.iterparse(io.BytesIO(data), ("start", "end"))):
        if event == "start":
            element.tag = local_name(element.tag)
            element.attrib = {local_name(name): value for name, value in element.attrib.items()}
            # Calamine sets room aside for as many strings as the file says that it has.
            check_cells(int(element.get("uniquecount", 0)))
            check_cells(count // 6)  # A cell has up to three elements, and each opens and closes.
        yield event == "start", element


def _each(data: bytes | None, tag: str) -> Iterator[Element]:
    return (each for opens, each in (_events(data) if data else ()) if not opens and each.tag == tag)


def _number_formats(styles: bytes | None) -> dict[str, str]:
    """By the number of a cell's style."""
    own = {each.get("numfmtid", ""): each.get("formatcode", "")[:255] for each in _each(styles, "numfmt")}
    codes = {**_BUILT_IN_FORMATS, **own}
    listed = next(_each(styles, "cellxfs"), ())
    return {str(number): codes.get(style.get("numfmtid", ""), "") for number, style in enumerate(listed)}


def _count(element: Element, attribute: str) -> int:
    if not 0 < (count := int(element.get(attribute, 1))) <= _FARTHEST:
        raise FileFormatError(f"it repeats a cell, a row or a space {count:,} times")
    return count


def _position(reference: str) -> Position:
    if not (found := _REFERENCE.fullmatch(reference)):
        raise ValueError("no cell has that address")
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column - 1
