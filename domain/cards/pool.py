"""The cards that a game can be played with: its starter cards, and those of the organiser's files."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from domain.cards.decks import DeckList, read_deck
from domain.cards.decks.making import make_decks
from domain.cards.decoding import FileFormatError
from domain.cards.files.errata import with_errata
from domain.cards.files.fields import Printing, check_fields, quoted, type_of
from domain.cards.files.finding import CardFile, CardFileError, read_card_files, read_own_toml
from domain.cards.files.precedence import PoolEntry, settle
from domain.cards.files.sheets.reading import read_sheets
from domain.cards.files.sheets.whose import share_out
from domain.cards.index import CardIndex, did_you_mean
from domain.cards.printed import Printed
from domain.engine.ruleset import Ruleset
from domain.engine.settings import pinned_options, settle_options
from domain.games import GAMES, ruleset
from domain.table.face import Deck, Face
from domain.table.names import name_key

__all__ = ["CardFileError", "Pool", "PoolEntry", "load_pool", "load_pools"]


@dataclass(frozen=True, eq=False)
class Pool(CardIndex):
    from_files: tuple[PoolEntry, ...] = ()
    notes: tuple[str, ...] = ()
    """Remarks for the organiser, such as which files were passed over."""
    sets: tuple[tuple[str, tuple[PoolEntry, ...]], ...] = ()
    """Each spreadsheet's path, with its cards."""
    own_names: frozenset[str] = frozenset()
    """The names that no starter card has."""

    @cached_property
    def faces(self) -> Mapping[str, Face]:
        """The playable cards, by name."""
        return {card.name: card.face for card in self.cards.values() if card.face}

    @cached_property
    def unsupported(self) -> Mapping[str, PoolEntry]:
        return {card.name: card for card in self.cards.values() if not card.face}

    @cached_property
    def starter_decks(self) -> Mapping[str, Deck]:
        """The decks that can be asked for by name: those of the spreadsheets, then the game's own."""
        decks: dict[str, Deck] = {}
        taken = {name_key(path.stem) for path in _starter_paths(self.rules)}
        for source, cards in self.sets:
            stem = "-".join(re.findall(r"[^\W_]+", Path(source).stem.lower()))[:40] or "set"
            names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            counted = self.counted_deck(cards)
            for deck in [counted] if counted and not self.problems_of(counted) else self.decks_of(cards):
                name = next(name for name in names if name_key(name) not in taken)
                taken.add(name_key(name))
                decks[name] = deck
        return decks | self._shipped_decks

    @property
    def sheet_decks(self) -> tuple[str, ...]:
        """The names of those that were made from a spreadsheet."""
        return tuple(name for name in self.starter_decks if name not in self._shipped_decks)

    @cached_property
    def _shipped_decks(self) -> dict[str, Deck]:
        """Without any that holds a card which a file has made unplayable."""
        return {name: listed.deck for name, listed in _starter_lists(self).items() if not listed.problems}

    def decks_of(self, cards: Iterable[PoolEntry]) -> list[Deck]:
        """Legal decks that hold, between them, those of these cards that are new and can be played."""
        new = [card.face for card in cards if card.face and card.name in self.own_names and card.copies != 0]
        if not new:
            return []
        bases = [deck for deck in self._shipped_decks.values() if not self.problems_of(deck)]
        return make_decks(new, bases, self.rules, self._options)

    def counted_deck(self, cards: Iterable[PoolEntry]) -> Deck:
        """What a sheet's column of copies asks for, legal or not."""
        return {card.face: card.copies for card in cards if card.face and card.copies}

    def problems_of(self, deck: Deck) -> list[str]:
        return self.rules.deck_problems(deck, self._options)

    @cached_property
    def _options(self) -> dict[str, Any]:
        return settle_options(self.rules.settings, self.pinned_options())

    def pinned_options(self, given: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """A new match's options: those given, and those that follow from these cards."""
        return pinned_options(self.rules.settings, self.faces.values(), given)


def load_pool(rules: Ruleset, paths: Sequence[Path] = ()) -> Pool:
    """Raises CardFileError for a file that cannot be read. A faulty card is only unplayable."""
    files, notes = _by_game(read_card_files(paths), rules)
    own = [file for file in files if _is_for(rules, file)]
    return _pool(rules, own, [*_passed_over(paths, files, own, f"{rules.title} card"), *notes])


def load_pools(paths: Sequence[Path] = (), *, errata: bool = True) -> Mapping[str, Pool]:
    """A pool for every game, each with the files that are that game's. `errata` are those that it ships."""
    games = _games()
    files, notes = _by_game(read_card_files(paths), None)
    fits = {file: _best_fits(games, file) for file in files}
    for file in files:
        if len(fits[file]) > 1:
            fits[file] = [_tell_by_cards(file, fits[file], files, fits)]
    notes = _passed_over(paths, files, [file for file in files if fits[file]], "card") + notes
    return {
        rules.id: _pool(rules, [file for file in files if rules in fits[file]], notes, errata)
        for rules in games
    }


def _games() -> list[Ruleset]:
    return [ruleset(game) for game in GAMES]


def _by_game(files: Sequence[CardFile], wanted: Ruleset | None) -> tuple[list[CardFile], list[str]]:
    """Each spreadsheet as one file for each game that it holds, and notes on the sheets that hold none."""
    apart, notes = [], []
    for file in files:
        if file.sheets is None:
            apart.append(file)
            continue
        games = [
            *filter(None, [wanted]),
            *(rules for rules in _games() if not wanted or rules.id != wanted.id),
        ]
        try:
            shared = share_out(file.sheets, file.path, games, wanted, file.named)
        except FileFormatError as error:
            raise CardFileError(f"{file.path}: {error}") from None
        whose = {rules.id: [sheet for sheet, its in shared if its is rules] for rules in games}
        held = [replace(file, sheets=sheets, game=game) for game, sheets in whose.items() if sheets]
        held = [each for each in held if wanted and each.game == wanted.id] or held
        left = [
            (sheet.name, its if isinstance(its, str) else f"it is for {its.title}")
            for sheet, its in shared
            if not any(sheet is kept for each in held for kept in each.sheets or ())
        ]
        if held:
            notes += [f"{file.path}: passed over the sheet {quoted(name)}: {why}" for name, why in left]
        whys = [f"sheet {quoted(name)}: {why}" if name else why for name, why in left[:3]]
        apart += held or [replace(file, sheets=None, why_not="; ".join(whys) or "it is empty")]
    return apart, notes


def _read(rules: Ruleset, file: CardFile) -> tuple[list[Printing], list[str]]:
    """Its cards, and notes on what else it holds."""
    if file.sheets is None:
        return file.printings(rules), []
    printings, notes = read_sheets(file.sheets, rules, str(file.path), _starter_printings(rules))
    if not printings and file.named:
        raise CardFileError(f"{file.path}: it has headings, but no card under them")
    return printings, notes


def _starter_printings(rules: Ruleset) -> list[Printing]:
    file = read_own_toml(rules.folder / "starter" / "cards.toml")
    return [replace(printing, source="the starter cards") for printing in file.printings(rules)]


def _pool(rules: Ruleset, files: Sequence[CardFile], notes: Iterable[str], errata: bool = True) -> Pool:
    starters = settle(rules, _starter_printings(rules), {})
    read = [_read(rules, file) for file in files]
    printings = [printing for some, _ in read for printing in some]
    notes = [*notes, *(note for _, some in read for note in some)]
    given = settle(rules, with_errata(rules, printings) if errata else printings, starters)
    sound = CardIndex(rules, {key: card for key, card in (starters | given).items() if card.printed})
    toml_sources = {
        printing.source for printing in printings if printing.rank is None and not printing.places
    }
    # Errata under a misspelt name would otherwise leave the card as it was, unnoticed.
    strays = [
        f"{card.source}: {quoted(card.name)} is not a whole card, and changes no other.{did_you_mean(near)}"
        for card in given.values()
        if not card.printed and card.source in toml_sources and (near := sound.nearest(card.name, 80))
    ]
    given = _warned_of_withdrawals(CardIndex(rules, starters), given)
    sources = [str(file.path) for file in files if file.sheets]
    sets = tuple((source, tuple(c for c in given.values() if c.source == source)) for source in sources)
    own = frozenset(card.name for key, card in given.items() if key not in starters)
    pool = Pool(rules, starters | given, tuple(given.values()), (*notes, *strays), sets, own)
    miscounts = [
        f"{source}: its column of copies is ignored, as that deck is illegal: {'; '.join(problems[:5])}"
        for source, cards in sets
        if (counted := pool.counted_deck(cards)) and (problems := pool.problems_of(counted))
    ]
    return replace(pool, notes=(*pool.notes, *miscounts))


def _starter_paths(rules: Ruleset) -> list[Path]:
    return sorted((rules.folder / "starter" / "decks").glob("*.txt"))


def _starter_lists(cards: CardIndex) -> dict[str, DeckList]:
    paths = _starter_paths(cards.rules)
    return {path.stem: read_deck(path.read_text("utf-8"), cards, path.name) for path in paths}


def _warned_of_withdrawals(starters: CardIndex, given: dict[str, PoolEntry]) -> dict[str, PoolEntry]:
    broken = [key for key, card in given.items() if key in starters.cards and not card.face]
    lists = _starter_lists(starters) if broken else {}
    for key in broken:
        if decks := [
            quoted(name) for name, listed in lists.items() if starters.cards[key].name in listed.cards
        ]:
            which = f"deck {decks[0]} is" if len(decks) == 1 else f"decks {' and '.join(decks)} are"
            warning = f"it has a starter card's name and cannot be played, so the starter {which} withdrawn"
            given = given | {key: replace(given[key], warnings=(*given[key].warnings, warning))}
    return given


def _fit(rules: Ruleset, file: CardFile) -> float:
    """The share of the file's fields that this game's cards have."""
    printings = file.printings(rules)
    if file.toml is None:
        return bool(printings)
    vocabulary = rules.vocabulary
    known = [
        bool(type_of(printing.fields, vocabulary))
        if field == "type"
        else field in ("text", *vocabulary.stats)
        for printing in printings
        for field in printing.fields
    ]
    pictured = any(printing.art or printing.flavour for printing in printings)
    return sum(known) / len(known) if known else pictured


def _best_fits(games: Sequence[Ruleset], file: CardFile) -> list[Ruleset]:
    if file.game is None:
        fits = [_fit(rules, file) for rules in games]
        return [rules for rules, fit in zip(games, fits, strict=True) if fit and fit == max(fits)]
    if said := [rules for rules in games if _names_game(file, rules)]:
        return said
    known = ", ".join(rules.id for rules in games)
    raise CardFileError(f"{file.path}: no game is called {quoted(file.game)}; there are {known}")


def _names_game(file: CardFile, rules: Ruleset) -> bool:
    return file.game is not None and rules.card_key(file.game) == rules.card_key(rules.id)


def _is_for(rules: Ruleset, file: CardFile) -> bool:
    if file.sheets is not None:
        return file.game == rules.id
    if file.toml is None:
        return bool(file.printings(rules))
    if _names_game(file, rules) or (
        file.game is None and file.toml and (file.named or _fit(rules, file) == 1)
    ):
        return True
    return rules in _best_fits([rules, *(other for other in _games() if other.id != rules.id)], file)


def _tell_by_cards(
    file: CardFile,
    games: Sequence[Ruleset],
    files: Sequence[CardFile],
    fits: Mapping[CardFile, list[Ruleset]],
) -> Ruleset:
    """Errata that give only `text` fit every game, but the names that they correct are one game's."""

    def evidence(rules: Ruleset) -> tuple[int, int]:
        others = [p for other in files if fits[other] == [rules] for p in _read(rules, other)[0]]
        known = {rules.card_key(p.name) for p in others + _starter_printings(rules)}
        printings = file.printings(rules)
        whole = [isinstance(check_fields(p.name, p.fields, rules.vocabulary), Printed) for p in printings]
        return sum(rules.card_key(p.name) in known for p in printings), sum(whole)

    scores = [evidence(rules) for rules in games]
    best = [rules for rules, score in zip(games, scores, strict=True) if score == max(scores)]
    if len(best) > 1:
        raise CardFileError(
            f"{file.path}: its cards could be for {' or '.join(rules.id for rules in best)}."
            f' Say which on its first line, as in: game = "{best[0].id}"'
        )
    return best[0]


def _why(file: CardFile) -> str:
    """Why a file gave no card."""
    if file.why_not or file.sheets:
        return file.why_not or f"it is for {file.game}"
    if file.game:
        return f"it says that it is for {quoted(file.game)}" if file.toml else "it has no card's table"
    if file.toml is not None:
        return "its fields are not those of this game's cards" if file.toml else "it has no card's table"
    if file.xml is None:
        return "it is neither TOML nor XML, nor a spreadsheet of cards"
    if file.xml.tag in ("deck", "cockatrice_deck"):
        return "it is a deck, which only names its cards"
    if readers := [rules.title for rules in _games() if file.printings(rules)]:
        return f"XML of this kind is read only for {' and '.join(readers)}"
    if file.xml.tag in ("set", "cockatrice_carddatabase"):
        return "it has no <card> inside a <cards>"
    return f"its root is {quoted(file.xml.tag)}, not OCTGN's <set> or Cockatrice's <cockatrice_carddatabase>"


def _passed_over(
    paths: Sequence[Path], files: Sequence[CardFile], used: Sequence[CardFile], kind: str
) -> list[str]:
    """A note on what the folders hold besides cards. A path that gives no card at all is an error."""
    taken = {file.path.resolve() for file in used} | {file.path.absolute() for file in used}
    others = [file for file in files if file.path.absolute() not in taken]
    for file in others:
        if file.named:
            raise CardFileError(f"{file.path}: this is not a {kind} file, or it holds no card; {_why(file)}")
    # TOML and XML files first: they are the ones that somebody may have expected to be read.
    others.sort(key=lambda file: file.path.suffix.lower() not in (".toml", ".xml"))
    for folder in map(Path, paths):
        places = (folder.resolve(), folder.absolute())
        if not any(path.is_relative_to(place) for path in taken for place in places):
            inside = [file for file in others if file.path.is_relative_to(folder)]
            said = "".join(f". {file.path.name}: {_why(file)}" for file in inside[:3])
            raise CardFileError(f"{folder}: there is no {kind} file in this folder{said}")
    if not others:
        return []
    more = f" and {len(others) - 5} more" if len(others) > 5 else ""
    return [f"passed over, as not {kind} files: {', '.join(str(file.path) for file in others[:5])}{more}"]
