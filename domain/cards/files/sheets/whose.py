"""Which game each sheet of a file is for. Where that would be a guess, the designer is asked."""

from collections.abc import Callable, Sequence
from pathlib import Path

from domain.cards.decoding import FileFormatError
from domain.cards.files.fields import quoted
from domain.cards.files.sheets import headings
from domain.cards.files.sheets.cells import RowReader, is_blank
from domain.cards.files.sheets.grid import Sheet
from domain.cards.files.sheets.reading import Table, tables_in
from domain.engine.ruleset import Ruleset
from domain.table.names import name_key

NO_HEADER = 'no row of it has the heading "Name" beside those of a card\'s fields'


class _Fit:
    """A sheet as one game would read it."""

    def __init__(self, sheet: Sheet, rules: Ruleset) -> None:
        self.rules, self.tables = rules, tables_in(sheet, rules)
        self.holds = {column.holds for table in self.tables for column in table.columns}

    def has_its_columns(self) -> bool:
        """Those that every card needs, and all or none of those that its usual type needs."""
        stats = self.rules.vocabulary.stats
        needed = {name for name, stat in stats.items() if stat.default is None and stat.kind is int}
        usual = {name for name in needed if self.rules.vocabulary.types[0] in stats[name].on}
        always = {name for name, stat in stats.items() if stat.default is None and not stat.on}
        usual |= set(self.rules.columns.telling) if usual & self.holds else set()
        return always <= self.holds and (usual <= self.holds or not usual & self.holds)

    def is_list(self) -> bool:
        """A deck list or a collection, which names cards and may repeat some of their fields."""
        stats = self.holds & self.rules.vocabulary.stats.keys()
        return not stats or (headings.COPIES in self.holds and not self.holds & set(headings.RULES))

    def understood(self) -> set[str]:
        """The headings and the types of card that it knows."""
        return {word for table in self.tables for word in self._understood(table)}

    def _understood(self, table: Table) -> list[str]:
        reader = RowReader(table.sheet, table.columns, self.rules)
        known = [column.heading for column in table.columns if column.holds != headings.UNKNOWN]
        return known + [cell for cell in set(table.cells(headings.SORT)) if reader.type_called(cell)]


def share_out(
    sheets: Sequence[Sheet], path: Path, games: Sequence[Ruleset], wanted: Ruleset | None, named: bool
) -> list[tuple[Sheet, Ruleset | str]]:
    """Each sheet with its game, or with why it holds no cards. `wanted` is the game of `--game`."""
    found = [_candidates(sheet, path, games, wanted, named) for sheet in sheets]
    certain = {each[0].id for each in found if not isinstance(each, str) and len(each) == 1}
    shared: list[tuple[Sheet, Ruleset | str]] = []
    for sheet, candidates in zip(sheets, found, strict=True):
        if isinstance(candidates, str):
            shared.append((sheet, candidates))
            continue
        candidates = [rules for rules in candidates if rules is wanted] or candidates
        # A sheet of spells has few columns, and goes with the other sheets of its workbook.
        candidates = [rules for rules in candidates if rules.id in certain] or candidates
        if len(candidates) > 1 and wanted is None:
            which = f"its sheet {quoted(sheet.name)}" if sheet.name else "its cards"
            raise FileFormatError(
                f"{which} could be for {' or '.join(rules.id for rules in candidates)}. Say which in the"
                ' file\'s name, in a title above the headings, or in a column headed "Game"'
            )
        shared.append((sheet, candidates[0]))
    return shared


def _candidates(
    sheet: Sheet, path: Path, games: Sequence[Ruleset], wanted: Ruleset | None, named: bool
) -> list[Ruleset] | str:
    if sheet.hidden:
        return "it is hidden"
    fits = [fit for rules in games if (fit := _Fit(sheet, rules)).tables]
    if not fits:
        return NO_HEADER
    if all(fit.is_list() for fit in fits):
        return "it is a list that names cards, with no column for their rules or none for their numbers"
    if said := {
        cell for table in fits[0].tables for cell in table.cells(headings.GAME) if not is_blank(cell)
    }:
        stated = [fit.rules for fit in fits if all(_names(cell, fit.rules) for cell in said)]
        if not stated:
            raise FileFormatError(
                f'its column "Game" says {" and ".join(map(quoted, sorted(said)[:3]))}.'
                f" A sheet is for one of {', '.join(rules.id for rules in games)}"
            )
        return stated
    labels = [*fits[0].tables[0].titles, sheet.name]

    def narrow(test: Callable[[_Fit], bool]) -> None:
        fits[:] = [fit for fit in fits if test(fit)] or fits

    # One that lacks a column is read as the game that was asked for, so that the lack is reported.
    if named and any(fit.rules is wanted and not fit.is_list() for fit in fits) and not sheet.name:
        narrow(lambda fit: fit.rules is wanted)
    narrow(lambda fit: not fit.is_list())
    narrow(lambda fit: fit.has_its_columns() or _names(path.stem, fit.rules))
    narrow(lambda fit: any(_names(label, fit.rules) for label in labels))
    narrow(lambda fit: _names(path.stem, fit.rules))
    understood = {fit: fit.understood() for fit in fits}
    narrow(lambda fit: understood[fit] == set().union(*understood.values()))
    return [fit.rules for fit in fits]


def _names(label: str, rules: Ruleset) -> bool:
    return name_key(rules.id) in name_key(label) or name_key(rules.title) in name_key(label)
