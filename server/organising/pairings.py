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
_PLAYER = r"(?:player|name|seat|p|team|competitor|spieler|joueur|jugador|jogador)"
_HEADS = {
    "table": re.compile(r"(table|tbl|board|bo|tisch|brett|mesa|match)(no|nr|num|number)?|#b").fullmatch,
    "number": re.compile(r"no|#").fullmatch,
    "round": re.compile(r"(round|rnd|rd)(no|nr|num|number)?").fullmatch,
    "p1": re.compile(rf"({_PLAYER}(1|a|one)?|firstplayer|home|white(player)?)(name)?").fullmatch,
    "p2": re.compile(rf"({_PLAYER}(2|b|two)|secondplayer|opponent|opp|away|black(player)?)(name)?").fullmatch,
    "p3": re.compile(rf"{_PLAYER}(3|c|three)(name)?").fullmatch,
    "result": re.compile("result").fullmatch,
}
_NUMBER = re.compile(r"'?(?:table|round|[tr#])? ?([0-9]{1,6})(?:[.,]0*)?", re.IGNORECASE).fullmatch
_BYE = re.compile(r"(?i)\W*(pairing allocated |full.point )?bye( \(win\))?\W*|[-\u2013\u2014]*").fullmatch
_NO_WIN = re.compile(r"(?i)0([.,][05])?|(\u00bd|1/2).*|loss|draw").fullmatch
_NO_PLAYER = re.compile(r"(?i)bye ?[(\d].*|.*(point|requested) bye|not paired|totals?|.*: [0-9]+").fullmatch
# What Central European and Cyrillic letters become when they are read as Windows-1252.
_MISREAD = re.compile("[\xa3\xb3\xb9\xbe\xbf]|[\xc0-\xff]{4}").search
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)|#{3,}").fullmatch
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\u00ad]")
_HEADER = 'Begin with the line "Table,Player 1,Player 2".'
_AS_UTF_8 = "Save the file as CSV UTF-8"

Row = tuple[int, list[str]]


class Pairings(NamedTuple):
    tables: list[tuple[int, str, str]]
    byes: list[str]


class _SlipError(Exception):
    """What is wrong with one line."""


def read_pairings(data: bytes | str, round: int) -> Pairings:
    """Refuses the whole list, with each slip by its line, rather than guess at any."""
    try:
        columns, header, rows = _layout(decode(data))
    except FileFormatError as error:
        raise _refusal([str(error)]) from None
    reader, problems = _Reader(columns, header, round), []
    for line, cells in rows:
        try:
            for player in reader.add(line, cells):
                if (
                    isinstance(data, bytes)
                    and _MISREAD(player)
                    and player.encode("cp1252", "replace") in data
                ):
                    raise _SlipError(f"{quoted(player)} was misread. {_AS_UTF_8}")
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


def _layout(text: str) -> tuple[dict[str, int], list[str], list[Row]]:
    """Each role's column, the header, and the rows below it."""
    splits = [_rows(text, delimiter) for delimiter in "\t;,|"]
    if not any(splits):
        raise FileFormatError("the list is empty")
    for rows in splits:
        for index, (line, cells) in enumerate(rows):
            if columns := _columns(line, cells):
                _require_titles(rows[:index], columns, line)
                return columns, cells, rows[index + 1 :]
    for rows in splits:
        if rows and all(len(cells) > 1 for _, cells in rows[: max(1, len(rows) - 1)]):
            if all(len(cells) < 3 and not any(map(str.isdecimal, cells)) for _, cells in rows):
                return {"p1": 0, "p2": 1}, ["", ""], rows
            if _NUMBER(rows[0][1][0]) and len(rows[0][1]) == 3:
                return {"table": 0, "p1": 1, "p2": 2}, ["", "", ""], rows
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
    heads = ["#b" if cell == "#B" else name_key(cell) for cell in cells]
    found = {role: [n for n, head in enumerate(heads) if fits(head)] for role, fits in _HEADS.items()}
    if len(found["p1"]) == 2 and not found["p2"] and len({heads[n] for n in found["p1"]}) == 1:
        found["p2"] = [found["p1"].pop()]
    if not (found["p1"] and found["p2"]) or cells[0].isdecimal():
        return None
    # Beside a column of tables, "No." is a player's own number.
    numbers, named = found.pop("number"), [n for n in found["table"] if heads[n].startswith("table")]
    found["table"], found["result"] = named or found["table"] or numbers, found["result"][:1]
    for columns in found.values():
        if len(columns) > 1:
            which = " and ".join(quoted(cells[n]) for n in columns[:3])
            advice = 'Call the tables\' column "Table"' if columns is found["table"] else "Keep one"
            raise FileFormatError(f"line {line}: the columns {which} could mean the same. {advice}.")
    return {role: columns[0] for role, columns in found.items() if columns}


class _Reader:
    def __init__(self, columns: dict[str, int], header: list[str], round: int) -> None:
        self.tables: list[tuple[int, str, str]] = []
        self.byes: list[str] = []
        self._columns, self._header, self._round = columns, header, round
        self._players: dict[str, int] = {}
        self._numbers: dict[int, int] = {}
        self._blank: int | None = None
        self._mirrors: set[tuple[str | None, str, str]] = set()
        """In a list of each player's opponent: each table as its other player's line gives it."""

    def add(self, line: int, cells: list[str]) -> list[str]:
        """Gives the players that the line seats."""
        cell = _by_role(cells, self._columns)
        if cells == self._header or (cell.get("table"), cell["p1"], cell["p2"]) in self._mirrors:
            return []
        if any("\n" in each for each in cells):
            raise _SlipError("a quotation mark is opened and not closed")
        if len(cells) > len(self._header):
            raise _SlipError("it has more cells than there are columns. Put a name with a comma in quotes")
        if cell.get("p3"):
            raise _SlipError(f"{quoted(cell['p3'])} is a third player, and a table has two")
        if cell.get("round") and _number(cell["round"], "round") != self._round:
            raise _SlipError(f"it is for round {cell['round']}, not round {self._round}")
        players = [cell[seat] for seat in ("p1", "p2") if not _BYE(cell[seat])]
        if not players:
            raise _SlipError("it names no player")
        for player in players:
            self._seat(line, player)
        if len(players) == 2:
            self._add_table(line, cell)
        else:
            self._add_bye(line, cell, players[0])
        return players

    def _seat(self, line: int, player: str) -> None:
        if len(player) > LONGEST["name"]:
            raise _SlipError(f"a name may have at most {LONGEST['name']} characters")
        if "\ufffd" in player or any(unicodedata.category(each) == "Cc" for each in player):
            raise _SlipError(f"{quoted(player)} has a letter that was lost. {_AS_UTF_8}")
        if _SPREADSHEET_ERROR(player):
            raise _SlipError(f"{quoted(player)} is a spreadsheet's error, not a name")
        if _NO_PLAYER(player):
            raise _SlipError(f"{quoted(player)} is neither a player nor a bye that wins. Take the line out")
        if (first := self._players.get(same_name(player))) is not None:
            where = "on both sides" if first == line else f"already on line {first}"
            raise _SlipError(f"{quoted(player)} is {where}")
        self._players[same_name(player)] = line

    def _add_table(self, line: int, cell: dict[str, str]) -> None:
        number = _number(cell["table"], "table") if "table" in cell else len(self.tables) + 1
        if (first := self._numbers.setdefault(number, line)) != line:
            raise _SlipError(f"table {number} is already on line {first}")
        self.tables.append((number, cell["p1"], cell["p2"]))
        if name_key(self._header[self._columns["p2"]]).startswith("opp"):
            self._mirrors.add((cell.get("table"), cell["p2"], cell["p1"]))

    def _add_bye(self, line: int, cell: dict[str, str], player: str) -> None:
        if _NO_WIN(result := cell.get("result", "")):
            raise _SlipError(f"a bye is a win, but this one has the result {result}. Take the line out")
        if not (cell["p1"] and cell["p2"]) and name_key(cell.get("table", "")) != "bye":
            # One player left over is a bye. Two could have played each other, so a name is missing.
            if self._blank is not None:
                raise _SlipError(f"an opponent is missing, as on line {self._blank}. Write BYE for a bye")
            self._blank = line
        self.byes.append(player)


def _number(cell: str, what: str) -> int:
    if not (found := _NUMBER(unicodedata.normalize("NFKC", cell))) or not 0 < int(found[1]) <= HIGHEST_TABLE:
        raise _SlipError(
            f"the {what} must be a whole number from 1 up, not {quoted(cell) if cell else 'empty'}"
        )
    return int(found[1])
