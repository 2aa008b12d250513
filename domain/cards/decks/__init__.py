"""Deck lists, from text, CSV, TSV, .o8d, .cod or .dek, told apart by what they hold."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.cards.decks.garbled import with_garbled_names
from domain.cards.decks.lines import Line
from domain.cards.decks.outline import Outline, Remark, copies_of, outline
from domain.cards.decks.programs import CARD_TAG, read_saved, without_sleeve
from domain.cards.decks.spreadsheet import read_spreadsheet
from domain.cards.decks.text import read_text
from domain.cards.decoding import FileFormatError, garble, looks_garbled
from domain.cards.files.fields import quoted
from domain.cards.files.markup import decode_as_declared
from domain.cards.index import CardIndex, plain_key
from domain.engine.ruleset import Ruleset
from domain.engine.settings import settle_options
from domain.table.face import Deck, Face

LARGEST_LIST = 256 * 2**10
LARGEST_DECK_FILE = 8 * 2**20
"""With the picture of its sleeve."""
MOST_LINES = 1_000
LONGEST_LINE = 2_000
MOST_COPIES = 999
MOST_PROBLEMS = 60


@dataclass(frozen=True)
class DeckList:
    deck: Deck = field(default_factory=dict)
    """The playable cards. It is the whole deck only if there are no `problems`."""
    cards: dict[str, int] = field(default_factory=dict)
    """Each card that the pool knows, playable or not, by the pool's name for it."""
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    sideboard: dict[str, int] = field(default_factory=dict)
    readable: bool = True
    """False for what is no deck list at all."""
    _unplayable: Deck = field(default_factory=dict)
    """The unplayable cards, without abilities, so that they still count against a game's limits."""
    _whole: bool = True

    def all_problems(self, rules: Ruleset, options: Mapping[str, Any]) -> list[str]:
        """Every reason at once: what could not be read, then the game's limits and the match's bans."""
        if self.problems and not self.cards:
            return list(self.problems)
        options = settle_options(rules.settings, {}) | dict(options)
        # A ban must reach a card whose name is garbled, or has a ligature, as a deck list does.
        garbled = {rules.card_key(garble(name)) for name in options["banned"]}
        also = [name for name in self.cards if looks_garbled(name) and rules.card_key(name) in garbled]
        spelt = {plain_key(rules.card_key(name)) for name in options["banned"]}
        also += [name for name in self.cards if plain_key(rules.card_key(name)) in spelt]
        options["banned"] = (*options["banned"], *also)
        broken = rules.deck_problems({**self.deck, **self._unplayable}, options)
        return self.problems + [
            text if self._whole else f"of the cards that could be read: {text}" for text in broken
        ]


def read_deck(data: bytes | str, pool: CardIndex, source: str = "deck") -> DeckList:
    """Whatever is wrong with `data` comes back in `problems`, each naming `source` and the line."""
    try:
        if len(data) <= LARGEST_DECK_FILE:
            data = without_sleeve(data)
        if len(data) > LARGEST_LIST:
            raise FileFormatError(f"it is larger than {LARGEST_LIST // 2**10} KB, the most for a deck list")
        found = with_garbled_names(decode_as_declared(data), pool, _outline)
    except FileFormatError as error:
        return DeckList(problems=[f"{source}: {error}"], readable=False)
    return _tally(found, pool, source)


def _outline(text: str, pool: CardIndex) -> Outline:
    if re.match(r"\s*<[?!a-zA-Z]", text):
        if len(CARD_TAG.findall(text)) > MOST_LINES:
            raise FileFormatError(f"it has more than {MOST_LINES:,} entries, the most for a deck list")
        return Outline(read_saved(text, pool))
    rows = [row.rstrip(" \t,;") for row in text.splitlines()]
    if sum(map(bool, rows)) > MOST_LINES:
        raise FileFormatError(f"it has more than {MOST_LINES:,} lines, the most for a deck list")
    for number, row in enumerate(rows, 1):
        if len(row) > LONGEST_LINE:
            raise FileFormatError(f"line {number} has more than {LONGEST_LINE:,} characters")
    lines = read_text(rows, pool)
    return outline(read_spreadsheet("\n".join(rows), lines, pool) or lines, pool)


def _tally(found: Outline, pool: CardIndex, source: str) -> DeckList:
    problems, warnings = list(found.problems), list(found.warnings)
    cards: Counter[str] = Counter()
    sideboard: Counter[str] = Counter()
    deck: Counter[Face] = Counter()
    stand_ins: dict[str, Face] = {}
    noted: set[str] = set()
    whole = True
    for line in found.cards:
        card, copies = line.card, copies_of(line)
        # A list that sorts its cards under tags has the same note on many lines. It is reported once.
        fresh = [note for note in line.notes if card and note not in noted]
        warnings += [(line.number, f"the note {quoted(note)} is ignored") for note in fresh]
        noted.update(fresh)
        if line.side and not line.problem:
            sideboard[card.name if card else line.name] += copies
        elif problem := _problem(line, pool, suggest=len(problems) < MOST_PROBLEMS):
            problems.append((line.number, problem))
            whole = False
        elif card and copies:
            if card.face:
                deck[card.face] += copies
            elif card.name not in cards:
                problems.append((line.number, f"{quoted(card.name)} cannot be played: {card.why}"))
                if card.printed:
                    stand_ins[card.name] = Face(card.name, card.printed.type, card.printed.stats)
                whole &= card.printed is not None
            cards[card.name] += copies
        else:
            warnings.append((line.number, f"{quoted(line.name)} has 0 copies, and is left out"))
    if sideboard:
        listed = ", ".join(f"{copies} {quoted(name)}" for name, copies in sideboard.items())
        warnings.append((None, f"the sideboard is not part of the deck: {listed}"))
    if not cards and not problems:
        problems.append((None, 'there is no card in it. Write one on each line, as in "3 Card Name"'))
    return DeckList(
        dict(deck),
        dict(cards),
        _placed(problems, source),
        _placed(warnings, source),
        dict(sideboard),
        _unplayable={face: cards[name] for name, face in stand_ins.items()},
        _whole=whole,
    )


def _problem(line: Line, pool: CardIndex, suggest: bool) -> str:
    if line.problem:
        return line.problem
    if not line.card:
        return pool.no_such_card(line.name) if suggest else f"no card named {quoted(line.name)}."
    if copies_of(line) > MOST_COPIES:
        return f"{quoted(line.name)} has {line.copies:,} copies; a line may give at most {MOST_COPIES}"
    return ""


def _placed(remarks: Sequence[Remark], source: str) -> list[str]:
    ordered = sorted(remarks, key=lambda remark: (remark[0] is None, remark[0] or 0))
    placed = [
        f"{source}, line {number}: {text}" if number else f"{source}: {text}" for number, text in ordered
    ]
    if len(placed) > MOST_PROBLEMS:
        return [*placed[:MOST_PROBLEMS], f"{source}: and {len(placed) - MOST_PROBLEMS} more"]
    return placed
