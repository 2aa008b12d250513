"""Reads a round's pairings from CSV, as a spreadsheet saves it or a person types it."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from domain.cards.decoding import FileFormatError, decode
from domain.cards.files.fields import quoted
from domain.match.refusal import IllegalError
from domain.match.terms import HIGHEST_TABLE, LONGEST
from domain.table.names import name_key
from server.organising.names import same_name

MOST_TABLES = 512
_MOST_PROBLEMS = 20
_PLAYER = r"(?:player|name|seat|p|team|spieler|joueur|jugador|jogador)"
_HEADS = {
    "table": re.compile(r"(table|tbl|board|tisch|mesa|match)(no|nr|num|number)?|no|#").fullmatch,
    "round": re.compile(r"(round|rnd|rd)(no|nr|num|number)?").fullmatch,
    "p1": re.compile(rf"({_PLAYER}(1|a|one)?|firstplayer|home|white)(name)?").fullmatch,
    "p2": re.compile(rf"({_PLAYER}(2|b|two)|secondplayer|opponent|opp|away|black)(name)?").fullmatch,
}
_NUMBER = re.compile(r"'?(?:table|round|[tr#])? ?([0-9]{1,6})(?:[.,]0*)?", re.IGNORECASE).fullmatch
_BYE = re.compile(r"\W*bye\W*|[-\u2013\u2014]*", re.IGNORECASE).fullmatch
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)|#{3,}").fullmatch
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\u00ad]")
_HEADER = 'Begin with the line "Table,Player 1,Player 2".'

Row = tuple[int, list[str]]


class Pairings(NamedTuple):
    tables: list[tuple[int, str, str]]
    byes: list[str]


class _Layout(NamedTuple):
    columns: dict[str, int]
    header: list[str]
    rows: list[Row]


class _SlipError(Exception):
    """What is wrong with one line."""


def read_pairings(data: bytes | str, round: int) -> Pairings:
    """Refuses the whole list, with each slip by its line, rather than guess at any."""
    try:
        layout = _layout(decode(data))
    except FileFormatError as error:
        raise _refusal([str(error)]) from None
    reader, problems = _Reader(layout, round), []
    for line, cells in layout.rows:
        try:
            reader.add(line, cells)
        except _SlipError as slip:
            problems.append(f"line {line}: {slip}")
    tables = sorted(reader.tables)
    if not problems and not 0 < len(tables) <= MOST_TABLES:
        problems.append(f"a round has 1 to {MOST_TABLES} tables, and this has {len(tables)}")
    if problems:
        raise _refusal(problems)
    return Pairings(tables, reader.byes)


def _refusal(problems: list[str]) -> IllegalError:
    if len(problems) > _MOST_PROBLEMS:
        problems = [*problems[:_MOST_PROBLEMS], f"and {len(problems) - _MOST_PROBLEMS} more"]
    text = "; ".join(problems).removesuffix(".")
    return IllegalError("illegal_pairings", f"The pairings cannot be used: {text}.", problems)


def _layout(text: str) -> _Layout:
    splits = [_rows(text, delimiter) for delimiter in "\t;,|"]
    if not any(splits):
        raise FileFormatError("the list is empty")
    for rows in splits:
        for index, (line, cells) in enumerate(rows):
            if columns := _columns(line, cells):
                _require_titles(rows[:index], columns, line)
                return _Layout(columns, cells, rows[index + 1 :])
    for rows in splits:
        if rows and all(len(cells) > 1 for _, cells in rows[: max(1, len(rows) - 1)]):
            if all(len(cells) < 3 and not any(map(str.isdecimal, cells)) for _, cells in rows):
                return _Layout({"p1": 0, "p2": 1}, ["", ""], rows)
            if _NUMBER(rows[0][1][0]) and len(rows[0][1]) == 3:
                return _Layout({"table": 0, "p1": 1, "p2": 2}, ["", "", ""], rows)
    raise FileFormatError(f"it is not clear which columns hold the players. {_HEADER}")


def _require_titles(above: Sequence[Row], columns: dict[str, int], header: int) -> None:
    """What stands above the header is passed over, so it must not be a pairing."""
    for line, cells in above:
        cell = _by_role(cells, columns)
        if cell["p1"] and cell["p2"] and _NUMBER(cell.get("table", "1")) and not cells[0].endswith(":"):
            raise FileFormatError(
                f"line {line} looks like a pairing, but the header is line {header}. {_HEADER}"
            )


def _by_role(cells: Sequence[str], columns: dict[str, int]) -> dict[str, str]:
    return {role: cells[n] if n < len(cells) else "" for role, n in columns.items()}


def _rows(text: str, delimiter: str) -> list[Row]:
    """Those with anything in them, without the empty cells at their ends."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for raw in reader:
            # A quote that is never closed takes in the lines after it, which `_Reader` then refuses.
            cells = [_tidy(cell) if delimiter not in cell or "\n" not in cell else cell for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not re.match(r"sep=.?$|# \w", cells[0]):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileFormatError(f"line {line}: {error}") from None
    return rows


def _tidy(cell: str) -> str:
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", cell)).split())
    return text[2:-1] if re.fullmatch(r'="[^"]*"', text) else text


def _columns(line: int, cells: Sequence[str]) -> dict[str, int] | None:
    """If this row is the header."""
    heads = [name_key(cell) for cell in cells]
    found = {role: [n for n, head in enumerate(heads) if fits(head)] for role, fits in _HEADS.items()}
    if len(found["p1"]) == 2 and not found["p2"] and len({heads[n] for n in found["p1"]}) == 1:
        found["p2"] = [found["p1"].pop()]
    if not (found["p1"] and found["p2"]) or cells[0].isdecimal():
        return None
    if len(found["table"]) > 1:
        found["table"] = [n for n in found["table"] if heads[n].startswith("table")] or found["table"]
    for columns in found.values():
        if len(columns) > 1:
            which = " and ".join(quoted(cells[n]) for n in columns[:3])
            raise FileFormatError(f"line {line}: the columns {which} could mean the same. Keep one.")
    return {role: columns[0] for role, columns in found.items() if columns}


class _Reader:
    def __init__(self, layout: _Layout, round: int) -> None:
        self.tables: list[tuple[int, str, str]] = []
        self.byes: list[str] = []
        self._layout, self._round = layout, round
        self._players: dict[str, int] = {}
        self._numbers: dict[int, int] = {}
        self._blank: int | None = None

    def add(self, line: int, cells: list[str]) -> None:
        columns, header, _ = self._layout
        if cells == header:
            return
        if any("\n" in cell for cell in cells):
            raise _SlipError("a quotation mark is opened and not closed")
        if len(cells) > len(header):
            raise _SlipError(
                "it has more cells than there are columns. Put a name that has a comma in quotes"
            )
        cell = _by_role(cells, columns)
        if cell.get("round") and _number(cell["round"], "round") != self._round:
            raise _SlipError(f"it is for round {cell['round']}, not round {self._round}")
        players = [cell[seat] for seat in ("p1", "p2") if not _BYE(cell[seat])]
        if not players:
            raise _SlipError("it names no player")
        for player in players:
            self._seat(line, player)
        if len(players) == 2:
            self.tables.append((self._table(line, cell.get("table")), players[0], players[1]))
            return
        if not (cell["p1"] and cell["p2"]) and name_key(cell.get("table", "")) != "bye":
            # One player left over is a bye. Two could have played each other, so a name is missing.
            if self._blank is not None:
                raise _SlipError(f"an opponent is missing, as on line {self._blank}. Write BYE for a bye")
            self._blank = line
        self.byes += players

    def _seat(self, line: int, player: str) -> None:
        if len(player) > LONGEST["name"]:
            raise _SlipError(f"a name may have at most {LONGEST['name']} characters")
        if "\ufffd" in player or any(unicodedata.category(each) == "Cc" for each in player):
            raise _SlipError(f"{quoted(player)} has a letter that was lost. Save the file as CSV UTF-8")
        if _SPREADSHEET_ERROR(player):
            raise _SlipError(f"{quoted(player)} is a spreadsheet's error, not a name")
        if (first := self._players.get(same_name(player))) is not None:
            where = "on both sides" if first == line else f"already on line {first}"
            raise _SlipError(f"{quoted(player)} is {where}")
        self._players[same_name(player)] = line

    def _table(self, line: int, cell: str | None) -> int:
        number = len(self.tables) + 1 if cell is None else _number(cell, "table")
        if (first := self._numbers.setdefault(number, line)) != line:
            raise _SlipError(f"table {number} is already on line {first}")
        return number


def _number(cell: str, what: str) -> int:
    if not (found := _NUMBER(unicodedata.normalize("NFKC", cell))) or not 0 < int(found[1]) <= HIGHEST_TABLE:
        raise _SlipError(
            f"the {what} must be a whole number from 1 up, not {quoted(cell) if cell else 'empty'}"
        )
    return int(found[1])
