"""One card's text, put together from however many columns hold its rules."""

import re
from collections.abc import Sequence

from domain.cards.files.sheets.headings import KEYWORDS, LEAD, TEXT, TICK, Column, keyword_named
from domain.engine.ruleset import Ruleset

_TICKED = re.compile("x|y|yes|true|1|[\u2713\u2714\u2611\u2705]\ufe0f?", re.IGNORECASE).fullmatch
_UNTICKED = re.compile("n|no|false|0", re.IGNORECASE).fullmatch
_NO_LEAD = re.compile("passive|static|always|constant|continuous|ongoing|triggered", re.IGNORECASE).fullmatch
_CLAUSE = re.compile(r"(when(ever)?|at|if|while|as long as|once)\b", re.IGNORECASE).match
_RULES_WORDS = re.compile(
    r"[+-]\d|\b(draws?|deals?|destroy|discards?|gains?|gets?|heals?|banish|exile|target|can'?t|cannot"
    r"|whenever|when (this|played|you)|(per|each|this|of|your) turn|only)\b",
    re.IGNORECASE,
).search


def looks_like_rules(cell: str, rules: Ruleset) -> bool:
    words = (word.removesuffix(" N") for word in (*rules.vocabulary.keywords, *rules.vocabulary.dashed))
    return bool(_RULES_WORDS(cell)) or any(_says(cell, word) for word in words)


def rules_text(cells: Sequence[tuple[Column, str]], rules: Ruleset) -> str:
    """Every word goes to the compiler, which refuses what it cannot read. `cells` are the filled ones."""
    texts = {column.index: cell for column, cell in cells if column.holds == TEXT}
    lines: list[str] = []
    leads: list[tuple[int, str]] = []
    for column, cell in cells:
        if column.holds == TICK and not _UNTICKED(cell):
            words = [_ticked(keyword_named(column.heading, rules) or "", cell)]
        elif column.holds == KEYWORDS:
            words = [
                word for part in re.split(r"[;/\n]|,(?!\d{3})(?![^()]*\))", cell) if (word := part.strip())
            ]
        elif column.holds == LEAD and not _NO_LEAD(cell):
            words = [cell]
        else:
            continue
        for word in words:
            # A column of keywords is often only an index to the text.
            if any(_begins_ability(text, word.rstrip(".:")) for text in texts.values()):
                continue
            keyword = keyword_named(re.sub(r"[ +]*\d+$", "", word), rules)
            # In the games that designers write for, the text beside a keyword may be its definition.
            names_it = column.holds == LEAD and (not keyword or "everyday" in rules.vocabulary.borrows)
            if keyword in rules.vocabulary.dashed or names_it:
                leads.append((column.index, word))
            else:
                lines.append(word)
    for index, lead in reversed(leads):
        # It leads the next text to its right, or failing that the nearest to its left.
        at = min(texts, key=lambda other: (other < index, abs(other - index)), default=None)
        if at is None:
            lines.append(lead)
        else:
            texts[at] = _led(lead, texts[at])
    return "\n".join([*lines, *texts.values()])


def _ticked(keyword: str, cell: str) -> str:
    name = keyword.removesuffix(" N")
    if name != keyword and re.fullmatch(r"\+?[\d,]+", cell):
        return f"{name} {cell}"
    return name if _TICKED(cell) else f"{name} \u2014 {cell}"


def _led(lead: str, text: str) -> str:
    if _CLAUSE(lead):
        return f"{lead.rstrip(',:')}, {text[:1].lower()}{text[1:]}"
    return f"{lead.rstrip(':')}: {text}"


def _says(text: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE))


def _begins_ability(text: str, words: str) -> bool:
    start = rf"(^|\. +){re.escape(words)} *($|[-+.,:(\d\u2013\u2014])"
    return bool(re.search(start, text, re.IGNORECASE | re.MULTILINE))
