"""Small workbooks for the tests."""

import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook


def xlsx(change=lambda book: None, **sheets):
    """Each sheet is its rows."""
    with Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        dated = book.add_format({"num_format": "d-mmm"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for index, cell in enumerate(row):
                    sheet.write(number, index, cell, dated if isinstance(cell, date) else None)
        change(book)
    return data.getvalue()


def altered(workbook, part, change):
    with ZipFile(io.BytesIO(workbook)) as old, ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return data.getvalue()
