"""The cards that a game can be played with: its starter cards, and those of the organiser's files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from domain.cards.decks import read_deck
from domain.cards.files.errata import with_errata
from domain.cards.files.fields import Printing, check_fields, quoted, type_of
from domain.cards.files.finding import CardFile, CardFileError, read_card_files
from domain.cards.files.precedence import PoolEntry, settle
from domain.cards.index import CardIndex, did_you_mean
from domain.cards.printed import Printed
from domain.engine.ruleset import Ruleset
from domain.engine.settings import pinned_options
from domain.games import GAMES, ruleset
from domain.table.face import Deck, Face

__all__ = ["CardFileError", "Pool", "PoolEntry", "load_pool", "load_pools"]


@dataclass(frozen=True, eq=False)
class Pool(CardIndex):
    from_files: tuple[PoolEntry, ...] = ()
    notes: tuple[str, ...] = ()
    """Remarks for the organiser, such as which files were passed over."""

    @cached_property
    def faces(self) -> Mapping[str, Face]:
        """The playable cards, by name."""
        return {card.name: card.face for card in self.cards.values() if card.face}

    @cached_property
    def unsupported(self) -> Mapping[str, PoolEntry]:
        return {card.name: card for card in self.cards.values() if not card.face}

    @cached_property
    def starter_decks(self) -> Mapping[str, Deck]:
        """Without any that holds a card which a file has made unplayable."""
        paths = sorted((self.rules.folder / "starter" / "decks").glob("*.txt"))
        lists = {path.stem: read_deck(path.read_bytes(), self, path.name) for path in paths}
        return {name: listed.deck for name, listed in lists.items() if not listed.problems}

    def pinned_options(self, given: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """A new match's options: those given, and those that follow from these cards."""
        return pinned_options(self.rules.settings, self.faces.values(), given)


def load_pool(rules: Ruleset, paths: Sequence[Path] = ()) -> Pool:
    """Raises CardFileError for a file that cannot be read. A faulty card is only unplayable."""
    files = read_card_files(paths)
    own = [file for file in files if _is_for(rules, file)]
    return _pool(rules, own, _passed_over(paths, files, own, f"{rules.title} card"))


def load_pools(paths: Sequence[Path] = (), *, errata: bool = True) -> Mapping[str, Pool]:
    """A pool for every game, each with the files that are that game's. `errata` are those that it ships."""
    games = _games()
    files = read_card_files(paths)
    fits = {file.path: _best_fits(games, file) for file in files}
    for file in files:
        if len(fits[file.path]) > 1:
            fits[file.path] = [_tell_by_cards(file, fits[file.path], files, fits)]
    notes = _passed_over(paths, files, [file for file in files if fits[file.path]], "card")
    return {
        rules.id: _pool(rules, [file for file in files if rules in fits[file.path]], notes, errata)
        for rules in games
    }


def _games() -> list[Ruleset]:
    return [ruleset(game) for game in GAMES]


def _starter_printings(rules: Ruleset) -> list[Printing]:
    [file] = read_card_files([rules.folder / "starter" / "cards.toml"])
    return [replace(printing, source="the starter cards") for printing in file.printings(rules)]


def _pool(rules: Ruleset, files: Sequence[CardFile], notes: Iterable[str], errata: bool = True) -> Pool:
    starters = settle(rules, _starter_printings(rules), {})
    printings = [printing for file in files for printing in file.printings(rules)]
    given = settle(rules, with_errata(rules, printings) if errata else printings, starters)
    sound = CardIndex(rules, {key: card for key, card in (starters | given).items() if card.printed})
    toml_sources = {printing.source for printing in printings if printing.rank is None}
    # Errata under a misspelt name would otherwise leave the card as it was, unnoticed.
    strays = [
        f"{card.source}: {quoted(card.name)} is not a whole card, and changes no other.{did_you_mean(near)}"
        for card in given.values()
        if not card.printed and card.source in toml_sources and (near := sound.nearest(card.name, 80))
    ]
    return Pool(rules, starters | given, tuple(given.values()), (*notes, *strays))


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
    return sum(known) / len(known) if known else 0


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
    if file.toml is None:
        return bool(file.printings(rules))
    if _names_game(file, rules) or (
        file.game is None and file.toml and (file.named or _fit(rules, file) == 1)
    ):
        return True
    return rules in _best_fits([rules, *(other for other in _games() if other.id != rules.id)], file)


def _tell_by_cards(
    file: CardFile, games: Sequence[Ruleset], files: Sequence[CardFile], fits: Mapping[Path, list[Ruleset]]
) -> Ruleset:
    """Errata that give only `text` fit every game, but the names that they correct are one game's."""

    def evidence(rules: Ruleset) -> tuple[int, int]:
        others = [p for other in files if fits[other.path] == [rules] for p in other.printings(rules)]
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
    if file.game:
        return f"it says that it is for {quoted(file.game)}" if file.toml else "it has no card's table"
    if file.toml is not None:
        return "its fields are not those of this game's cards" if file.toml else "it has no card's table"
    if file.xml is None:
        return "it is neither TOML nor XML"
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
