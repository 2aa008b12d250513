"""What each column of a sheet holds, going by its heading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from domain.cards.files.sheets.grid import NAME_HEADING, heading_key
from domain.engine.ruleset import Ruleset
from domain.table.names import name_key

NAME, GAME, ART, FLAVOUR, COPIES = "name", "game", "art", "flavour", "copies"
SORT = "type"
"""A column that says what sort of card it is: its type, its kinds, or both."""
TEXT, KEYWORDS, LEAD, TICK = "text", "keywords", "lead", "tick"
"""Rules: in sentences; as a list of keywords; as words that go before the sentences; as one keyword's box."""
ASIDE, UNKNOWN = "aside", "unknown"
RULES = (TEXT, KEYWORDS, LEAD, TICK)

_MAY_NAME = re.compile(r".{0,20}(name|title|card)", re.IGNORECASE).match
"""A quick test first, since every row is asked whether it begins a new table."""
_DESCRIPTION = "description"
_ABILITY = "(abilit(y|ies)|effects?|skills?)"
_SHARED = {
    NAME: NAME_HEADING.pattern,
    GAME: "game",
    SORT: "(card|main|unit|super)?(type|category|class|kind)|typeline|typesubtypes?",
    ART: "(card)?(art(work)?|image|img|picture|pic|illustration)(file|path|url|link)?(name)?|file(name)?",
    FLAVOUR: "(flavou?r|lore|quote|fluff|story)(text)?",
    COPIES: "(deck|card)?(count|qty|quantity|copies|amount)(indeck)?|indeck",
    _DESCRIPTION: "(card)?desc(ription)?",
    KEYWORDS: f"key(word|wd)s?{_ABILITY}?|kw",
    LEAD: f"{_ABILITY}(name|title|cost|trigger|timing)|triggers?|timing|when|conditions?|activation(cost)?",
    ASIDE: ".*(notes?|comments?|remarks?|feedback|todo|ideas?|prompt|brief)|art.*|illustrat.*|image.*"
    "|(card|collector|set)?(id|no|num|number|code)|set.*|rarity|designer|author|status|version|date.*"
    "|copyright|(last)?(updated|changed|modified)|playtest.*|archetype|deck|reminder.*|flavou?r.*",
    TEXT: f".*({_ABILITY}|rules?|text)(text|desc(ription)?|box)?|special|passive|active|activated|triggered"
    "|static|oracle|restrictions?",
}


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    holds: str
    """A stat, a field of the game's `Columns.headings`, or one of this module's names."""
    part: tuple[int, int] | None = None
    """Under "ATK/HP", which of how many numbers in the cell."""


def read_header(cells: Sequence[str], rules: Ruleset) -> list[Column] | None:
    """None unless this row names the columns."""
    if not any(NAME_HEADING.fullmatch(_keys(cell)[-1]) for cell in filter(_MAY_NAME, cells)):
        return None
    columns = [column for index, cell in enumerate(cells) for column in _columns(index, cell, rules)]
    if all(column.holds in (NAME, ASIDE, UNKNOWN, COPIES) for column in columns):
        return None
    # Beside "Name", a "Card" is a number and a "Title" an epithet. A "Description" is the rules unless
    # another column is.
    names = [column for column in columns if column.holds == NAME]
    if not names:
        return None
    name = next((column for column in names if "name" in heading_key(column.heading)), names[0])
    has_text = any(column.holds == TEXT for column in columns)
    settled = {NAME: UNKNOWN, _DESCRIPTION: FLAVOUR if has_text else TEXT}
    return [c if c is name else replace(c, holds=settled.get(c.holds, c.holds)) for c in columns]


def is_description(column: Column) -> bool:
    return bool(re.fullmatch(_SHARED[_DESCRIPTION], heading_key(column.heading)))


def keyword_named(heading: str, rules: Ruleset) -> str | None:
    """The keyword, or the word before a dash, as the vocabulary has it."""
    words = (*rules.vocabulary.keywords, *rules.vocabulary.dashed)
    return next((word for word in words if name_key(word.removesuffix(" N")) == name_key(heading)), None)


def _columns(index: int, heading: str, rules: Ruleset) -> list[Column]:
    holds = _holds(heading, rules)
    parts = [_holds(part, rules) for part in heading.split("/")]
    stats = rules.vocabulary.stats
    if holds == UNKNOWN and len(set(parts)) == 1:
        holds = parts[0]
    elif holds == UNKNOWN and all(part in stats for part in parts):
        return [Column(index, heading, part, (at, len(parts))) for at, part in enumerate(parts)]
    elif holds == UNKNOWN and SORT in parts:
        holds = SORT
    return [Column(index, heading, holds)]


def _holds(heading: str, rules: Ruleset) -> str:
    own = [*rules.columns.headings.items(), *((stat, name_key(stat)) for stat in rules.vocabulary.stats)]
    if keyword_named(heading, rules):
        return TICK
    for patterns in (own, _SHARED.items()):
        for key in _keys(heading[:200]):
            if holds := next((holds for holds, pattern in patterns if re.fullmatch(pattern, key)), None):
                return holds
    return UNKNOWN


@lru_cache(maxsize=4096)
def _keys(heading: str) -> tuple[str, ...]:
    """As it stands, and without what is in brackets, and without a number, as in "Ability 2 (optional)"."""
    bare = re.sub(r"\(.*?\)|\[.*?\]", "", heading)
    return heading_key(heading), heading_key(bare), re.sub(r"\d+", "", heading_key(bare))
