"""The rows of CSV and its like, for deck lists and card sheets."""

import csv
import re
from collections.abc import Iterator

DELIMITERS = ("\t", ";", ",", "|")


def delimited_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, the empty ones too, with the number of the line on which it begins."""
    lines, at = text.split("\n"), 0
    while (start := at) < len(lines):
        rest = (f"{lines[index]}\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield at + 1, cells
                at = start + reader.line_num
        except csv.Error:
            # A stray quote must not swallow the rows after it.
            yield at + 1, _split(lines[at], delimiter)
            at += 1


def _split(line: str, delimiter: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.replace('"', "").split(delimiter)
    if delimiter == "\t" and not re.search(r'(^|\t)"[^"\t]*\t', line):
        # Some programs quote nothing in TSV, so a cell may simply begin with a quotation.
        return [re.sub(r'^"([^"]*)" *$', r"\1", cell) for cell in line.split("\t")]
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
