"""Small workbooks for the tests."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook


def xlsx(change=lambda book: None, **sheets):
    """Each sheet is its rows."""
    with Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for index, cell in enumerate(row):
                    sheet.write(number, index, cell)
        change(book)
    return data.getvalue()


def altered(workbook, part, change):
    with ZipFile(io.BytesIO(workbook)) as old, ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return data.getvalue()
