"""Finding the card files under some paths, and reading each by what it holds."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from domain.cards.decoding import FileFormatError, decode
from domain.cards.files import pictures
from domain.cards.files.fields import Printing, known_fields, quoted, set_apart, tidy_name
from domain.cards.files.markup import decode_as_declared, parse_xml
from domain.cards.files.sheets.grid import Sheet, delimiter_of, read_delimited
from domain.cards.files.sheets.whose import NO_HEADER
from domain.cards.files.sheets.workbook import ZIP_START, read_workbook
from domain.engine.ruleset import Ruleset

LARGEST_FILE = 8 * 2**20
MOST_CARDS = 20_000
MOST_FILES = 20_000

_HEAD = 2**16
_BACKUP = re.compile(r"(~|\.(bak|old|orig|swp))$|^~\$", re.IGNORECASE)
_DELIMITED = (".csv", ".tsv", ".tab")
_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_TOML_START = re.compile(r"(?:\s|#.*)*+(?:\[|game\s*=)")


class CardFileError(ValueError):
    """A path that cannot be read as cards. The message names it, and says why."""


@dataclass(frozen=True, eq=False)
class CardFile:
    path: Path
    named: bool
    """Given by its own path, not found in a folder."""
    toml: Mapping[str, Mapping[str, Any]] | None = None
    """The cards of a TOML file."""
    game: str | None = None
    """What a TOML file says that it is for, or the game that these sheets were found to be for."""
    xml: Element | None = None
    sheets: Sequence[Sheet] | None = None
    why_not: str = ""
    """Why a spreadsheet holds no card."""

    def size(self) -> int:
        """About how many cards it holds."""
        if self.sheets is not None:
            return sum(len(sheet.rows[1:]) for sheet in self.sheets)
        return len(self.toml or ()) if self.xml is None else len(self.xml.findall(".//card"))

    def printings(self, rules: Ruleset) -> list[Printing]:
        """The cards of TOML or XML as this game reads them: none, if it is in no format of this game's."""
        source = str(self.path)
        if self.toml is not None:
            return [
                set_apart(Printing(tidy_name(name), known_fields(fields, rules.vocabulary), source))
                for name, fields in self.toml.items()
            ]
        if self.xml is None or rules.card_files is None:
            return []
        found: list[Printing] = import_module(rules.card_files).read_cards(self.xml, source)
        return found


def read_card_files(paths: Sequence[Path]) -> list[CardFile]:
    """In the order of the paths. What a folder holds besides cards comes back with no cards in it."""
    files: dict[str, CardFile] = {}
    cards = 0
    for given in map(Path, paths):
        named = not given.is_dir()
        for path in [given] if named else _walk(given):
            try:
                file = _read(path, named)
            except (OSError, FileFormatError) as error:
                raise CardFileError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
            # A file that is met twice counts once, in its later place.
            if files.pop(real := os.path.realpath(path), None) is None:
                cards += file.size()
            if cards > MOST_CARDS:
                raise CardFileError(f"{path}: with it the card files hold more than {MOST_CARDS:,} cards")
            files[real] = file
    return list(files.values())


def read_own_toml(path: Path) -> CardFile:
    """A game's own file is UTF-8, so a command that is given no files need not load chardet."""
    try:
        return _from_toml(decode(path.read_text("utf-8")), path, named=True)
    except (OSError, ValueError) as error:
        raise CardFileError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise CardFileError(f"{error.filename}: {error.strerror}")

    found: list[Path] = []
    seen = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        seen.add(real)
        found += (Path(parent, name) for name in names if not name.startswith(".") and not _is_picture(name))
        if len(found) + len(seen) > MOST_FILES:
            raise CardFileError(f"{folder}: it holds more than {MOST_FILES:,} files; name a smaller folder")
    # Numbers sort as numbers, so that set 10 comes after set 9.
    yield from sorted(found, key=lambda p: (re.sub(r"\d+", lambda n: n[0].zfill(20), str(p).casefold()), p))


def _is_picture(name: str) -> bool:
    return name.lower().endswith(pictures.SUFFIXES)


def _read(path: Path, named: bool) -> CardFile:
    nothing = CardFile(path, named)
    if not named and (_BACKUP.search(path.name) or not path.is_file()):
        return nothing
    # A damaged file that is meant to hold cards must stop the start: errata may not be lost unseen.
    suffix = path.suffix.lower()
    must_hold_cards = named or suffix in (".toml", ".xml", *_WORKBOOKS)
    with path.open("rb") as stream:
        data = stream.read(_HEAD)
        if must_hold_cards and data.startswith(ZIP_START):
            data += stream.read(LARGEST_FILE + 1 - len(data))
            return CardFile(path, named, sheets=read_workbook(_within_limit(data)))
        try:
            head = decode(data)
        except FileFormatError:
            if must_hold_cards:
                raise FileFormatError(
                    "this is not a text file, as TOML, XML and CSV are, nor an .xlsx or .ods workbook"
                    " without a password. Save it as one of those"
                ) from None
            return nothing
        is_xml = head.lstrip().startswith("<")
        is_toml = suffix == ".toml" or bool(_TOML_START.match(head))
        delimiter = None if is_xml or (is_toml and suffix not in _DELIMITED) else delimiter_of(head)
        if not (delimiter or is_xml or is_toml) and (suffix in _DELIMITED or not must_hold_cards):
            return CardFile(path, named, why_not=NO_HEADER if suffix in _DELIMITED else "")
        data += stream.read(LARGEST_FILE + 1 - len(data))
    if delimiter:
        return CardFile(path, named, sheets=[read_delimited(decode(_within_limit(data)), delimiter)])
    try:
        return (_from_xml if is_xml else _from_toml)(decode_as_declared(_within_limit(data)), path, named)
    except FileFormatError:
        if must_hold_cards or ".toml" in path.suffixes:
            raise
        return nothing


def _within_limit(data: bytes) -> bytes:
    if len(data) > LARGEST_FILE:
        raise FileFormatError(f"it is larger than {LARGEST_FILE // 2**20} MB, the most for a card file")
    return data


def _from_xml(text: str, path: Path, named: bool) -> CardFile:
    if len(re.findall(r"<card[\s>/]", text)) > MOST_CARDS:
        raise FileFormatError(f"it holds more than {MOST_CARDS:,} cards")
    return CardFile(path, named, xml=parse_xml(text))


def _from_toml(text: str, path: Path, named: bool) -> CardFile:
    try:
        document = tomllib.loads(text.replace("\u00a0", " "))  # Pasted text brings no-break spaces.
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        raise FileFormatError(
            f"this is neither XML nor valid TOML: {error}{': ' + quoted(line) if line else ''}. A card begins"
            ' with its name in straight quotes, as in ["Reef Sentry"], and each field is like type = "spell"'
        ) from None
    game = document.pop("game") if isinstance(document.get("game"), str) else None
    tables = {name: table for name, table in document.items() if isinstance(table, dict)}
    for name in document:
        if name not in tables and (named or game or any("text" in table for table in tables.values())):
            raise FileFormatError(
                f'{quoted(name)} belongs to no card. Each card is a table that begins like ["Reef Sentry"]'
            )
    return CardFile(path, named, tables, game)
