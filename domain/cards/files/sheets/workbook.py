"""The sheets of an .xlsx or .ods file."""

import io
import zlib
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from domain.cards.decoding import FileFormatError
from domain.cards.files.sheets.dates import as_shown
from domain.cards.files.sheets.grid import DATE, Position, Sheet, tidy_cell
from domain.cards.files.sheets.survey import Findings, Survey

ZIP_START = b"PK\x03\x04"
LARGEST_UNPACKED = 32 * 2**20
MOST_PARTS = 2_000

# What zipfile, the XML parser and the survey raise for a file that is cut short, locked or altered.
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ParseError, ValueError, LookupError)


def read_workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        parts = _unpacked(data)
        if "content.xml" not in parts and "xl/workbook.xml" not in parts:
            raise FileFormatError("this is a document or a zip archive, not an .xlsx or .ods workbook")
        survey = Survey(parts)
        book = CalamineWorkbook.from_filelike(_packed(parts))
        return [
            _sheet(
                tab.name,
                book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False),
                survey.sheets[tab.name],
                hidden=tab.visible != SheetVisibleEnum.Visible,
            )
            for tab in book.sheets_metadata
            if tab.typ == SheetTypeEnum.WorkSheet and survey.sheets[tab.name].height
        ]
    except FileFormatError:
        raise
    except (CalamineError, *_DAMAGE) as error:
        raise FileFormatError(
            f"this workbook is damaged, cut short or locked with a password ({ascii(str(error))[1:-1][:100]})"
        ) from None


def _unpacked(data: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > MOST_PARTS or sum(member.file_size for member in members) > LARGEST_UNPACKED:
            raise FileFormatError(
                f"it unpacks to more than {LARGEST_UNPACKED // 2**20} MB or {MOST_PARTS:,} parts,"
                " the most for a workbook"
            )
        return {member.filename: archive.open(member).read(member.file_size) for member in members}


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    """Calamine gets the very bytes that were surveyed, since an archive may understate its sizes."""
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    packed.seek(0)
    return packed


def _sheet(name: str, values: Sequence[Sequence[object]], found: Findings, *, hidden: bool) -> Sheet:
    odd = dict(found.odd)
    grid = [[""] * found.width for _ in range(found.height)]
    for number, row in enumerate(values[: found.height], 1):
        for column, value in enumerate(row[: found.width]):
            if isinstance(value, date | time | timedelta):
                odd[number, column] = DATE
            grid[number - 1][column] = _text(value, (number, column), found)
    # A cell that is merged down over several cards belongs to each of them.
    used = {number for number, cells in enumerate(grid, 1) if any(cells)} | {number for number, _ in odd}
    covered: dict[int, int] = {}
    for (first, column), last in sorted(found.merged.items()):
        if column < found.width and first > covered.get(column, 0):
            covered[column] = last
            for number in range(first + 1, min(last, found.height) + 1):
                grid[number - 1][column] = grid[first - 1][column]
                if (first, column) in odd:
                    odd[number, column] = odd[first, column]
    return Sheet(name, [(number, grid[number - 1]) for number in sorted(used)], odd, hidden)


def _text(value: object, at: Position, found: Findings) -> str:
    if isinstance(value, date) and not isinstance(value, datetime):
        return found.shown.get(at) or as_shown(value, found.formats.get(at, ""))
    return f"{value:.0f}" if isinstance(value, float) and value.is_integer() else tidy_cell(str(value))
