"""The lines of a deck list that are not cards: its title, headings, totals and sideboard."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from domain.cards.decks.lines import AFTER, BEFORE, MARKED, SIDEBOARD, Line, read_line
from domain.cards.decks.text import COMMENT
from domain.cards.files.fields import quoted
from domain.cards.index import CardIndex
from domain.engine.settings import settle_options
from domain.table.face import Face

Remark = tuple[int | None, str]

_MAIN = {"deck", "decklist", "main", "maindeck", "mainboard"}
_TOTAL = {"total", "sum", "subtotal", "grand", "size", "card", "count", "number"}
_FILLER = {
    "and",
    "in",
    "of",
    "list",
    "board",
    "name",
    "qty",
    "quantity",
    "x",
    "unique",
    "distinct",
    "different",
}
_GROUPS = {"multi", "multicolor", "multicolour", "multicolored", "multicoloured", "color", "colour", "civ"}
_GROUPS |= {"multiciv", "multicivilization", "civilisation", "mono", "dual", "other", "misc", "non", "evo"}
_RANK = re.compile(
    r"\b(?:level|lvl|lv|cost|stage|tier) ?[0-9]+(?:-[0-9]+)?|\b[0-9]+[ -]?(?:drops?|cost|mana)\b"
)
_SIDE = re.compile(rf"\b{SIDEBOARD}\b")
_SIDE_START = re.compile(r"\W*(side ?(board|deck)|maybe ?board)\b")
_FACT = re.compile(
    r"(?:sep=|https?://|www\.|(?:created|built|made) by |by: ?"
    r"|(?:deck ?name|name|title|deck|author|player|pilot|date"
    r"|event|format|game|notes?|description|source|record|place|exported|created|updated) ?[:=,] ?\S)",
    re.IGNORECASE,
)
# Above this, a number beside an unknown name is a year or a deck's size.
_PLAUSIBLE_COPIES = 20


@dataclass(frozen=True)
class _Label:
    line: Line
    kind: str
    """"main", "side", "total" or "heading"."""
    stated: int | None
    words: frozenset[str] = frozenset()
    at: int = 0
    """How many card lines stand above it."""


@dataclass
class Outline:
    cards: list[Line] = field(default_factory=list)
    """Each line that is, or may be meant as, a card."""
    problems: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


def outline(lines: Sequence[Line], pool: CardIndex) -> Outline:
    found, side = Outline(), False
    labels: list[_Label] = []
    known = [line for line in lines if line.card]
    kinds = _kinds(pool)
    for index, line in enumerate(lines):
        comment = COMMENT.match(line.text)
        if line.card or line.problem:
            doubt = not found.cards and not labels and _may_be_title(line, known)
            problem = (
                f'is {quoted(line.name)} a title or a card? Put "#" before a title, or a count before a card'
            )
            found.cards.append(
                replace(line, side=side or line.side, problem=problem if doubt else line.problem)
            )
        elif (label := _label(line, kinds, bool(found.cards))) is not None:
            if not comment or label.kind in ("main", "side"):
                labels.append(replace(label, at=len(found.cards), stated=None if comment else label.stated))
                side = _opens_sideboard(labels) or (side and label.kind != "main")
        elif comment or (_FACT.match(line.text) and not _ends_in_a_card(line, pool)):
            continue
        elif not found.cards and known and _is_title(line, lines[index + 1 :], known, pool):
            found.warnings.append((line.number, f"{quoted(line.text)} is taken for a title"))
            if size := re.search(r"\b([0-9]{1,3}) cards\b", line.text, re.IGNORECASE):
                labels.append(_Label(line, "main", int(size[1])))
        elif _is_heading(line, lines[index + 1 :], known, pool):
            found.warnings.append((line.number, f"{quoted(line.text)} is taken for a heading"))
            labels.append(_Label(line, "heading", None, at=len(found.cards)))
        else:
            name = line.text if line.form == AFTER and not _is_counted(line, known) else line.name
            found.cards.append(replace(line, name=name, side=side or line.side))
    if not any(line.problem for line in found.cards):
        found.problems += _wrong_totals(labels, found.cards)
    if not any(label.kind == "side" for label in labels):
        found.warnings += _unheaded_sideboard(found.cards, labels, pool)
    return found


def _opens_sideboard(labels: Sequence[_Label]) -> bool:
    """Whether the last label opens one. "Sideboard: 5" under "Main: 40" at the top only gives a size."""
    *earlier, label = labels
    summary = not label.at and label.stated and any(other.stated for other in earlier)
    empty = label.stated == 0 or "none" in _words(label.line.text)
    return label.kind == "side" and not summary and not empty


def _unheaded_sideboard(cards: Sequence[Line], labels: Sequence[_Label], pool: CardIndex) -> list[Remark]:
    """Some programs mark a sideboard by an empty line alone, as people mark any group of cards."""
    gaps = [index for index, line in enumerate(cards[:-1], 1) if line.apart]
    if len(gaps) != 1 or any(label.at == gaps[0] for label in labels):
        return []
    above: Counter[Face] = Counter()
    for line in cards[: gaps[0]]:
        if line.card and line.card.face:
            above[line.card.face] += copies_of(line)
    if pool.rules.deck_limits(above, settle_options(pool.rules.settings, {})):
        return []
    said = 'the cards from here on count in the deck; if they are a sideboard, write "Sideboard" above them'
    return [(cards[gaps[0]].number, said)]


def copies_of(line: Line) -> int:
    return 1 if line.copies is None else line.copies


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", text.lower())}


def _kinds(pool: CardIndex) -> set[str]:
    vocabulary = pool.rules.vocabulary
    among = [word for stat in vocabulary.stats.values() for word in stat.among]
    return _words(" ".join((*vocabulary.types, *vocabulary.stats, *vocabulary.keywords, *among))) | _GROUPS


def _label(line: Line, kinds: set[str], below_cards: bool) -> _Label | None:
    text, ranks = _RANK.subn(" ", line.text.lower())
    text, side = _SIDE.subn(" ", text)
    words = _words(text)
    if not words <= kinds | _MAIN | _TOTAL | _FILLER:
        starts_side = _SIDE_START.match(line.text.lower()) and (below_cards or not COMMENT.match(line.text))
        return _Label(line, "side", None) if starts_side else None
    number = re.search(r"[0-9]{1,9}", text)
    only_distinct = words & {"unique", "distinct", "different"} and len(re.findall("[0-9]+", text)) < 2
    stated = int(number[0]) if number and not only_distinct else None
    if side or ranks or words & kinds:
        return _Label(line, "side" if side else "heading", stated, frozenset(words & kinds))
    return _Label(line, "main" if words & _MAIN else "total", stated)


def _may_be_title(line: Line, known: Sequence[Line]) -> bool:
    """A deck is often named after its best card."""
    others = [other.copies for other in known[1:]]
    return line.copies is None and bool(others) and None not in others and (line.apart or 1 in others)


def _ends_in_a_card(line: Line, pool: CardIndex) -> bool:
    starts = [found.start() for found in re.finditer(r"\b[0-9]|(?<=: )", line.text)]
    endings = (read_line(None, line.text[start:], pool) for start in starts[:5])
    return any(ending.card and ending.form in (BEFORE, MARKED) for ending in endings)


def _is_misspelt(line: Line, pool: CardIndex) -> bool:
    name = pool.rules.card_key(line.name)
    return any(abs(len(pool.rules.card_key(near)) - len(name)) <= 3 for near in pool.nearest(line.name, 80))


def _is_counted(line: Line, known: Sequence[Line]) -> bool:
    """Has it a count, written the way that this list's cards have theirs?"""
    if line.copies is None or line.copies > _PLAUSIBLE_COPIES:
        return False
    return line.form != AFTER or any(other.form == AFTER for other in known)


def _is_title(line: Line, below: Sequence[Line], known: Sequence[Line], pool: CardIndex) -> bool:
    if _is_counted(line, known) or _is_misspelt(line, pool) or _ends_in_a_card(line, pool):
        return False
    # Where cards need no count, only an empty line tells a title from an unknown card.
    set_apart = any(other.apart for other in (line, *below[: below.index(known[0])]))
    return set_apart or all(other.copies is not None for other in known)


def _is_heading(line: Line, below: Sequence[Line], known: Sequence[Line], pool: CardIndex) -> bool:
    if _is_counted(line, known):
        return False
    section = 0
    for other in below:
        if not other.card and not COMMENT.match(other.text):
            break
        section += copies_of(other) if other.card else 0
    marked = re.fullmatch(r".*:|\[.*\]|.*[=*-]{2}", line.text) and line.copies is None
    return bool(marked or (line.form == AFTER and line.copies == section)) and not _is_misspelt(line, pool)


def _wrong_totals(labels: Sequence[_Label], cards: Sequence[Line]) -> list[Remark]:
    above = [0, *accumulate(map(copies_of, cards))]
    main = sum(copies_of(line) for line in cards if not line.side)
    wrong = []
    for index, label in enumerate(labels):
        if label.stated is None:
            continue
        # A heading may span the smaller ones after it, and a subtotal those before it.
        after = [above[other.at] - above[label.at] for other in labels[index + 1 :]] + [
            above[-1] - above[label.at]
        ]
        before = [above[label.at] - above[other.at] for other in labels[:index]]
        if label.kind == "main" or not _words(label.line.text):
            right = [main]
        elif label.kind == "side":
            right = [above[-1] - main, after[0]]
        elif label.kind == "heading":
            right = [*filter(None, after), _of_kind(label.words, cards), *before[-1:]]
        else:
            totals = sum(other.kind == "total" and other.stated is not None for other in labels)
            is_subtotal = totals > 1 or label.at < len(cards) or main != above[-1]
            right = [main, above[-1], *(filter(None, [*before, above[label.at]]) if is_subtotal else ())]
        if label.stated not in right:
            said = (
                f"{quoted(label.line.text)} states {label.stated} cards, but the lines add up to {right[0]}"
            )
            if not _words(label.line.text):
                said = f"{quoted(label.line.text)} names no card, and is not the total, which is {main}"
            wrong.append((label.line.number, said))
    return wrong


def _of_kind(words: frozenset[str], cards: Sequence[Line]) -> int:
    """For a summary such as "Creatures: 29", which need not stand above its cards."""
    return sum(
        copies_of(line)
        for line in cards
        if not line.side and line.card and (card := line.card.printed)
        if words and words <= _words(f"{card.type} {list(card.stats.values())}")
    )
