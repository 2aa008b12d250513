"""The fields of one card, from the cells of its row."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches

from domain.cards.files.fields import allowed_on, quoted, tidy_name, type_of
from domain.cards.files.sheets import headings
from domain.cards.files.sheets.dates import looks_like_date, typed_pair
from domain.cards.files.sheets.grid import DATE, FORMULA, Sheet
from domain.cards.files.sheets.headings import Column, is_description
from domain.cards.files.sheets.rules_text import looks_like_rules, rules_text
from domain.engine.columns import Row
from domain.engine.ruleset import Ruleset
from domain.table.names import name_key

is_blank = re.compile(r"[-\u2010-\u2015\u2212_./ ]*|\(?(n/?a|n\.a\.|none|nil|null)\)?\.?", re.I).fullmatch
_NO_TEXT = re.compile(r"\(?(vanilla|no (special )?(abilit(y|ies)|effects?|text))\.?\)?\.?", re.I).fullmatch
_WHOLE = re.compile(r"([0-9]{1,9})(?:[.,]00?)? ?([^\W\d][\w ()]*)?").fullmatch
_SPACED_THOUSANDS = re.compile("(?<=[0-9])[ \u202f'](?=[0-9]{3}(?![0-9]))")
_LIST = re.compile(r"[/,;|&+\n]| and ")
_TYPE_LINE = re.compile(r"[/,;:()\u2013\u2014\n]| - ")
_UNREAD = (headings.ASIDE, headings.UNKNOWN, headings.GAME)
_ANYTHING = (*_UNREAD, headings.COPIES, headings.ART, headings.FLAVOUR)
_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "¾": "3/4"})
"""LibreOffice puts these in as one types, even in a cell that is formatted as text."""
_RETYPE = "format the column as text, and type it again"


class RowReader:
    """Reads the rows that stand under one header."""

    def __init__(self, sheet: Sheet, columns: Sequence[Column], rules: Ruleset) -> None:
        self.sheet, self.columns, self.rules = sheet, columns, rules
        self.name = next(column for column in columns if column.holds == headings.NAME)
        self._stats = rules.vocabulary.stats
        self._has_text = any(column.holds == headings.TEXT for column in columns)

    def filled(self, cells: Sequence[str]) -> list[tuple[Column, str]]:
        beyond = [Column(i, "", headings.UNKNOWN) for i in range(self.columns[-1].index + 1, len(cells))]
        every = [column for column in (*self.columns, *beyond) if column.index < len(cells)]
        return [(column, cells[column.index]) for column in every if not is_blank(cells[column.index])]

    def place(self, number: int, column: Column) -> str:
        return self.sheet.place(number, column.index, column.heading)

    def read(self, number: int, cells: Sequence[str], usual_type: str | None) -> Row:
        """`usual_type` is what the sheet's name, or a line above, calls these cards."""
        row = Row("", self.sheet.place(number))
        cells = self._as_typed(row, number, cells)
        row.name, filled = tidy_name(cells[self.name.index]), self.filled(cells)
        # A field's fault is placed at a cell that is filled, if there is one.
        for column in (*(column for column, _ in filled), *self.columns):
            field = "text" if column.holds in headings.RULES else column.holds
            row.places.setdefault(field, self.place(number, column))
        texts = [column for column, _ in filled if column.holds == headings.TEXT]
        if texts:
            row.places["text"] = self.place(number, texts[0])
        strange: list[str] = []
        for column, cell in filled:
            if column.holds == headings.SORT:
                strange += self._sort(row, cell, self.place(number, column))
            elif column.holds == headings.UNKNOWN or (is_description(column) and self._is_flavour(column)):
                self._pass_over(row, number, column, cell)
            elif column.holds not in (*_UNREAD, *headings.RULES, headings.NAME):
                self._take(row, column, cell, self.place(number, column))
        row.fields["text"] = rules_text([each for each in filled if not _NO_TEXT(each[1])], self.rules)
        self._settle_type(row, strange, usual_type)
        return row

    def _is_flavour(self, column: Column) -> bool:
        return column.holds == headings.FLAVOUR

    def _as_typed(self, row: Row, number: int, cells: Sequence[str]) -> list[str]:
        """Undoes what a spreadsheet made of "1/2", and gives the row a fault for any other odd cell."""
        typed, undone = list(cells), {}
        for column in self.columns:
            if column.holds in _ANYTHING or column.index >= len(cells):
                continue
            # A Mac may keep an accent apart from its letter.
            typed[column.index] = cell = unicodedata.normalize("NFC", cells[column.index])
            place = self.place(number, column)
            odd = self._oddity(number, column, cell)
            is_pair = column.part[1] == 2 if column.part else column.holds in self.rules.columns.pairs
            if odd == DATE and is_pair and (pair := typed_pair(cell)):
                typed[column.index] = pair
                undone[place] = f"{place}: the date {quoted(cell)} is read as {pair}"
            elif odd:
                row.faults.append(f"{place}: the cell holds {odd}; {_cure(odd, is_pair=is_pair)}")
            elif is_pair:
                typed[column.index] = cell.translate(_FRACTIONS)
        if undone:
            row.warnings.append(f"{'; '.join(undone.values())}. If that is not what you typed, {_RETYPE}")
        return typed

    def _oddity(self, number: int, column: Column, cell: str) -> str | None:
        """What the cell holds that its column cannot take."""
        worded = column.holds in (headings.NAME, headings.SORT, *headings.RULES) or (
            column.holds in self._stats and self._stats[column.holds].kind is not int
        )
        if odd := self.sheet.odd.get((number, column.index)):
            return None if odd == FORMULA and worded else odd
        if re.match(r"=.", cell):
            return FORMULA
        if column.part and re.fullmatch("/".join([r"\d{1,3}"] * column.part[1]), cell):
            return None
        return DATE if not worded and looks_like_date(cell) else None

    def _pass_over(self, row: Row, number: int, column: Column, cell: str) -> None:
        place = self.place(number, column)
        if self._is_flavour(column):
            row.fields.setdefault(headings.FLAVOUR, cell)
        if column.index > self.columns[-1].index:
            row.faults.append(
                f"{place}: {quoted(cell)} is beyond the last heading. If a cell has a comma, put it in quotes"
            )
        elif looks_like_rules(cell, self.rules):
            (row.warnings if self._has_text else row.faults).append(
                f'{place}: {quoted(cell)} is not read as rules. If it is, head its column "Text";'
                ' if not, "Notes" or "Flavour"'
            )

    def _take(self, row: Row, column: Column, cell: str, place: str) -> None:
        if column.part:
            parts = [part.strip() for part in cell.split("/")]
            cell = parts[column.part[0]] if len(parts) == column.part[1] else cell
            if is_blank(cell):
                return
        field, stat = column.holds, self._stats.get(column.holds)
        if stat and stat.kind is tuple:
            words = [self._word(field, word) for word in _LIST.split(cell) if word.strip()]
            row.fields[field] = [*row.fields.get(field, ()), *words]
        elif stat and stat.among and self.type_called(cell):
            # Under "Rarity", a designer may write "Spell" for a card that has none.
            self._filed(row, cell, place)
        elif field == headings.FLAVOUR:
            row.fields[field] = cell
        else:
            whole = field == headings.COPIES or (stat and stat.kind is int)
            _set(row, field, self._number(field, cell) if whole else self._word(field, cell), place)

    def _number(self, field: str, cell: str) -> int | str:
        """The cell as it is, unless it is a whole number, with at most its own unit after it: "3 CP"."""
        found = _WHOLE(_SPACED_THOUSANDS.sub("", cell))
        units = f"{self.rules.columns.headings.get(field, field)}|{re.escape(field)}"
        if found and (not found[2] or re.fullmatch(units, name_key(found[2]))):
            return int(found[1])
        with suppress(ValueError):
            return int(self._word(field, cell)) if cell.isascii() and not cell[0].isdigit() else cell
        return cell

    def _word(self, field: str, cell: str) -> str:
        return self.rules.columns.words.get(field, {}).get(name_key(cell), cell.strip())

    def type_called(self, words: str) -> str | None:
        """The type that these words name, as in "Spell", "Spells" or "Spell cards"."""
        key = name_key(words)
        for said in (key, re.sub("(cards?|s)$", "", key)):
            if said and (type := type_of({"type": self._word("type", said)}, self.rules.vocabulary)):
                return type
        return None

    def _sort(self, row: Row, cell: str, place: str) -> list[str]:
        """Files each part of "Creature - Dragon" or "Epic Unit" under its field, and gives the rest."""
        if self._filed(row, cell, place):
            return []
        strange = []
        for part in filter(None, map(str.strip, _TYPE_LINE.split(cell))):
            if self._filed(row, part, place):
                continue
            first, _, last = part.rpartition(" ")
            if first and self.type_called(last) and self._filed(row, last, place):
                strange += self._sort(row, first, place)
            else:
                strange.append(part)
        if strange:
            row.places.setdefault(self.rules.columns.kinds, place)
        return strange

    def _filed(self, row: Row, words: str, place: str) -> bool:
        if type := self.type_called(words):
            # "Evolution creature" in one column is not at odds with "Creature" in another.
            known = row.fields.get("type", type)
            if known in type or type in known:
                row.fields["type"] = max(type, known, key=len)
            else:
                _set(row, "type", type, place)
            return True
        for field, stat in self._stats.items():
            word = self._word(field, words)
            if stat.kind is str and (not word or name_key(word) in map(name_key, stat.among)):
                _set(row, field, word, place)
                return True
        return False

    def _settle_type(self, row: Row, strange: Sequence[str], usual_type: str | None) -> None:
        types, kinds = self.rules.vocabulary.types, self.rules.columns.kinds
        if "type" not in row.fields:
            own = [field for field, stat in self._stats.items() if stat.on and stat.kind is int]
            misspelt = [word for word in strange if get_close_matches(word.lower(), types, 1, 0.8)]
            if strange and (misspelt or not kinds or not any(field in row.fields for field in own)):
                row.fields["type"] = (misspelt or strange)[0]
                return
            if not usual_type and own and not any(field in row.fields for field in own):
                place = row.places.get("type", row.place)
                row.faults.append(f"{place}: type is missing. It is one of {', '.join(types)}")
            row.fields["type"] = usual_type or types[0]
        if strange and kinds:
            row.fields[kinds] = list(dict.fromkeys([*strange, *row.fields.get(kinds, ())]))
        elif strange:
            row.warnings.append(
                f"{row.places['type']}: {quoted(strange[0])} means nothing here, and is not read"
            )


def _cure(odd: str, *, is_pair: bool) -> str:
    if odd != DATE:
        return "type or paste its value"
    return f"it does not show which two numbers were typed, so {_RETYPE}" if is_pair else _RETYPE


def _set(row: Row, field: str, value: int | str, place: str) -> None:
    known = row.fields.setdefault(field, value)
    if name_key(str(known)) != name_key(str(value)):
        row.faults.append(f"{place}: {field} is {quoted(value)} here, and {quoted(known)} in another column")


def clear_what_its_type_lacks(row: Row, rules: Ruleset) -> None:
    """A sheet has the same columns for every card, so a spell gets 0 for HP, or a role that means nothing."""
    type = type_of(row.fields, rules.vocabulary)
    for field, stat in rules.vocabulary.stats.items():
        if type is None or field not in row.fields or allowed_on(stat, type):
            continue
        value = row.fields[field]
        if stat.kind is not int and stat.default is not None and value != stat.default:
            said = ", ".join(value) if isinstance(value, list) else value
            place = row.places.get(field, row.place)
            row.warnings.append(
                f"{place}: a card of type {type} has no {field}, so {quoted(said)} is not read"
            )
        elif value not in (0, stat.default):
            continue
        del row.fields[field]
