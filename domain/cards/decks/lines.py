"""One line of a deck list, split into a count and a name. The pool's names decide where the split is."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from domain.cards.files.fields import quoted, tidy_name
from domain.cards.files.precedence import PoolEntry
from domain.cards.index import GARBLED, CardIndex

BEFORE, AFTER, MARKED = "before", "after", "marked"
SIDEBOARD = r"(?:side ?(?:board|deck)?|sb|maybe ?(?:board)?|extra deck|reserves?|considering|cuts|wish ?list)"

_N = r"([0-9]{1,9})(?:[.,]00?)?"
_GAP = r"[ ,;:|=\u2013\u2014-]"
_BRACKETED = rf"[(\[] ?x? ?{_N} ?(?:x|cop(?:y|ies))? ?[)\]]"
# Each pattern has its `Line.form`. One with no form counts only if a known card's name is left over.
_LEADING = [
    (re.compile(pattern, re.IGNORECASE), form)
    for pattern, form in (
        (rf"{_N} ?(?:x|\*|cop(?:y|ies)(?: of)?){_GAP}+", MARKED),
        (rf"{_N}(?:[.)] |{_GAP}){_GAP}*", BEFORE),
        (rf"x ?{_N}{_GAP}+", MARKED),
        (rf"{_BRACKETED}{_GAP}*", MARKED),
        (rf"{_N} ?[x*]", ""),
        (rf"{_N}[.)]?(?=[^\W\d])", ""),
    )
]
_TRAILING = [
    (re.compile(pattern + r"\.?$", re.IGNORECASE), form)
    for pattern, form in (
        (rf"{_GAP}[x*] ?{_N}", MARKED),
        (rf"{_GAP}{_N} ?(?:x|cop(?:y|ies))", MARKED),
        (_BRACKETED, AFTER),
        (rf"{_GAP}{_N}", AFTER),
        (rf"[x*]{_N}", ""),
        (rf"(?<={GARBLED}){_N}", AFTER),
    )
]
_NOTE = r"[(\[]([\d .,-]*+[^()\[\]]++)[)\]]"
_NOTE_BEFORE = re.compile(_NOTE + " ?")
_NOTE_AFTER = re.compile(_NOTE + r"(?: #?[A-Z]?([0-9]{1,4})[a-z]?(?:/[A-Z]?[0-9]+)?)?$")
_SET_CODE = re.compile(r"(?:[0-9A-Z]{2,6}|[0-9]{1,2}[a-z]{3})(?:[ :#-]+\w{1,5})?").fullmatch
_BARE_SET_CODE = re.compile(
    r"[ |]((?=[0-9]*[A-Z])[0-9A-Z]{3,5})(?:([ |-])[A-Z]?([0-9]{1,4})[a-z]?(?:/[A-Z]?[0-9]+)?)?$"
)
# Deck sites write "*F*" for a foil, and a coloured tag between carets. Tidying has taken the last star.
_FINISH = re.compile(r" (?:\*[A-Z]{1,6}\*?|\^[^^]*\^)$")
_LEFT_OUT = re.compile(r"\{no ?deck\}|\b(?:side|maybe) ?board\b", re.IGNORECASE)
_NUMBERS = re.compile(r"[0-9]+|[(\[x,;:|] ?(?=[0-9])").findall
_COMMENT = re.compile(r" #| ?//")
_EDGES = ' *_`,;|\u2020"\u201c\u201d'


@dataclass(frozen=True)
class Line:
    number: int | None
    text: str
    name: str
    """As typed."""
    copies: int | None = None
    form: str = ""
    """Where the count stands: BEFORE or AFTER the name, or MARKED as a count by an x or by its column."""
    card: PoolEntry | None = None
    notes: tuple[str, ...] = ()
    side: bool = False
    problem: str = ""
    apart: bool = False
    """Whether an empty line follows it."""


def tidy(text: str) -> str:
    """With plain digits, spaces and signs in place of their typographic forms."""
    text = re.sub(r"&(?:#[0-9]{2,5}|amp|quot|apos|nbsp);", lambda found: html.unescape(found[0]), text)
    return tidy_name(unicodedata.normalize("NFKC", text).replace("\u00d7", "x").replace("\u2212", "-"))


def read_line(number: int | None, text: str, pool: CardIndex) -> Line:
    bare, *comment = _COMMENT.split(text, maxsplit=1)
    if comment and (whole := _best(list(_readings(Line(number, text, text))), pool)):
        return whole
    side = bool(comment and re.fullmatch(SIDEBOARD, comment[0].strip(), re.IGNORECASE))
    readings = list(_readings(Line(number, text, bare, side=side)))
    if known := _best(readings, pool):
        return known
    counted = [line for line in readings if line.form and not line.problem]
    if not counted:
        return readings[0]
    # Still without its set code, so that the nearest names are near.
    return next(line for line in readings[::-1] if _same_start(line, counted[0]))


def _same_start(line: Line, first: Line) -> bool:
    return line is first or (
        (line.copies, line.form, line.problem) == (first.copies, first.form, "")
        and first.name.startswith(line.name)
    )


def _readings(line: Line) -> Iterator[Line]:
    """Every way to take counts and bracketed notes off the two ends, the whole line first."""
    line = replace(line, name=line.name.strip(_EDGES))
    yield line
    starts = [
        _counted(line, line.name[found.end() :], found, form)
        for pattern, form in _LEADING
        if (found := pattern.match(line.name))
    ]
    for start in starts:
        yield start
        if found := _NOTE_BEFORE.match(start.name):
            start = _noted(start, start.name[found.end() :], found[1])
            yield start
        yield from _endings(start, 3)
    yield from _endings(line, 3)


def _endings(line: Line, depth: int) -> Iterator[Line]:
    shorter = [
        _counted(line, line.name[: found.start()], found, form)
        for pattern, form in _TRAILING
        if (found := pattern.search(line.name))
    ]
    if found := _FINISH.search(line.name):
        yield (plain := replace(line, name=line.name[: found.start()].strip(_EDGES)))
        yield from _endings(plain, depth - 1) if depth else ()
        return
    if printing := _without_printing(line):
        noted, number = printing
        if not number or line.copies is not None:
            shorter.insert(0, noted)
        else:
            unclear = f"is {number} a count or the card's number in its set? Put the count before the name"
            shorter = [replace(noted, problem=unclear)]
    for ending in shorter:
        yield ending
        if depth:
            yield from _endings(ending, depth - 1)


def _without_printing(line: Line) -> tuple[Line, str | None] | None:
    """The line without the note or the set code that ends it, and the card's number in that set."""
    if (found := _NOTE_AFTER.search(line.name)) and not re.fullmatch(_BRACKETED, found[0], re.IGNORECASE):
        return _noted(line, line.name[: found.start()], found[1]), found[2]
    found = _BARE_SET_CODE.search(line.name)
    if not found or (line.name.isupper() and found[1].isalpha()):
        return None
    # With no number of its own, the code could be the end of an unknown name, so it gets a warning.
    notes = line.notes if found[2] in (" ", "|") else (*line.notes, found[0].strip(_EDGES))
    return replace(line, name=line.name[: found.start()].strip(_EDGES), notes=notes), found[3]


def _counted(line: Line, name: str, found: re.Match[str], form: str) -> Line:
    name = name.strip(_EDGES + ":=-\u2013\u2014")
    if line.copies is not None:
        return replace(line, name=name, problem=f"{quoted(line.text)} has two counts; keep one")
    return replace(line, name=name, copies=int(found[1]), form=form)


def _noted(line: Line, name: str, note: str) -> Line:
    # A deck site lists a card's categories, its main one first: "Maybeboard{noDeck}{noPrice},Ramp".
    first, _, others = note.partition(",")
    side = bool(re.fullmatch(rf"{SIDEBOARD}(\{{\w+\}})*|.*\{{no ?deck\}}.*", first.strip(), re.IGNORECASE))
    if not side and _LEFT_OUT.search(others):
        line = replace(line, problem=f"is it in the deck or not? Keep one of the categories {quoted(note)}")
    notes = line.notes if side or _SET_CODE(note.strip()) else (*line.notes, note)
    return replace(line, name=name.strip(_EDGES), notes=notes, side=line.side or side)


def _best(readings: list[Line], pool: CardIndex) -> Line | None:
    """The longest name wins, so that no count is ever taken out of a name."""
    known = [replace(line, card=card) for line in readings if (card := pool.find(line.name))]
    if not known:
        return None

    def merit(line: Line) -> tuple[bool, bool, int]:
        name = line.card.name if line.card else ""
        # With cards "Drone" and "Drone 2", the line "Drone (2)" is two of the first.
        return not line.problem, _NUMBERS(line.name) == _NUMBERS(name), len(name)

    return max(known, key=merit)
