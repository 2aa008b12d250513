"""Two numbers, such as "1/2", that a spreadsheet took for a day of the year."""

import re
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = r"(?:20)?[2-9]\d"
"""The spreadsheet adds the year that it is. An earlier one was typed, as a third number."""
_IN_FIGURES = re.compile(rf"(?![2-9]\d\D\d+\D\d\d$)(\d\d?)([-/.])(\d\d?)(?:\2{_YEAR})?").fullmatch
_YEAR_FIRST = re.compile(r"20[2-9]\d([-/.])(\d\d?)\1(\d\d?)").fullmatch
_MONTH_NAMED = re.compile(rf"(\d\d?)[-. ]+([a-z]{{3}})\.?(?:[- ]{_YEAR})?", re.IGNORECASE).fullmatch

looks_like_date = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}|\d\d?(-|\. )[A-Z][a-z]{2}(-\d+)?|[A-Z][a-z]{2}-\d\d"
).fullmatch
"""As a CSV file has it, where nothing says what a cell is."""


def typed_pair(shown: str) -> str | None:
    """The two numbers that a date was made from, or None if the way that it is shown does not settle them.

    A spreadsheet shows a date in figures in the order in which it reads one: month first in some countries,
    and day first in others. "2-Jan" and "2026-01-02" are shown in both, and "Feb-00" has no day.
    """
    if found := _IN_FIGURES(shown):
        return f"{int(found[1])}/{int(found[3])}"
    if (found := _YEAR_FIRST(shown)) and int(found[2]) == int(found[3]):
        return f"{int(found[2])}/{int(found[3])}"
    if (found := _MONTH_NAMED(shown)) and (int(found[1]), found[2].lower()) in enumerate(_MONTHS, 1):
        return f"{int(found[1])}/{int(found[1])}"
    return None


def as_shown(day: date, number_format: str) -> str:
    """A date of an .xlsx file, much as its cell shows it. With no format, each country has its own way."""
    fields = " ".join(re.findall("d+|m+|y+", re.sub(r'\[.*?\]|".*?"', "", number_format.lower())))
    if re.fullmatch("dd? mm?( y+)?", fields):
        return f"{day:%d/%m/%Y}"
    if re.fullmatch("mm? dd?( y+)?", fields):
        return f"{day:%m/%d/%Y}"
    return f"{day:%Y-%m-%d}" if "d" in fields or not fields else f"{day:%b-%y}"
