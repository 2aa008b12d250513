"""Tidies printed text into lines of rules: no reminders, no labels, plain punctuation."""

import html
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019`", "'") | dict.fromkeys("\u201c\u201d", '"') | {"\u2212": "-"}
)
_DASH = re.compile(
    r"\s*(?:\u2014|\u2013(?!\d)|--)\s*|\s+-\s+|(?<=[A-Za-z!])-\s+(?=[A-Z])|(?<=[a-z!])\s+-(?=[A-Z])"
)
_BULLET = re.compile(r"^[-\u2022\u2014\u2013*>\u00b7\u25cf]\s*(?=[A-Za-z])")
_SQUARE = re.compile(r"[\u25a0-\u25ce\u25fb-\u25fe\u2b1b\u2b1c\u220e\u2023]\ufe0f?")
"""Squares and arrows stand before each ability, on one line or on several."""
_REMINDER = re.compile(r"\s*\([^()\n]*(?:\([^()\n]*\)[^()\n]*)*(?:\)|$)\.?", re.MULTILINE)
_BRACKETED_NUMBER = re.compile(
    r"\b(?!(?:an?|one|two|three|four|five|six|seven|eight|nine|ten) )"
    r"((?:by|of|to|for|than|draws?|loses?|gains?|creates?|spawns?) (?=\()|[a-z]+ (?=\([+-]?\d+\) "
    r"['\"]?(?-i:[a-z]|\d+/\d|[A-Z]+\b|(?:Atk|Health|Time|Turn|Move|Zeal|Life|Damage|Card)s?\b)))\(([+-]?\d+)\)",
    re.IGNORECASE,
)
"""A number that the sentence needs, as in "draw (2) cards", but not "draw two (2) cards"."""
_BARE_REMINDER = re.compile(r'("([A-Z][\w +]+)"[^"\n]*\.) (A \w+ that has "\2" [^".\n]+)\. *$', re.MULTILINE)
"""A last sentence that explains the keyword just given, with its brackets lost."""
_CARRIED_ON = "\x01"
"""Marks where a bracket's words join the sentence before it, which then loses its full stop."""
_ROUND = "\u2022\u00b7\u25cf"
_CHOICE = re.compile(r"\bchoose\b|:$", re.IGNORECASE)
_LISTED_MODES = re.compile(r"(.*\b[Cc]hoose (?:one|two|1|2):) (\w[^.]*[,;] or \w[^.]*)\.? ?(.*)")
_WRAPPED = re.compile(r"(\b[a-z]+ [a-z]+,?) *\n *(?=[a-z])")
"""A line break in the middle of a sentence."""
_TITLE_WORD = r"[A-Z0-9][\w'!?,-]*"
_SMALL_WORD = r"(?:a|an|and|as|at|by|de|for|from|in|into|is|n'|'n'|'em|o'|of|on|or|the|to|up|with|&)"
_LABEL = rf"{_TITLE_WORD}(?:\.\.\.)?(?: (?:{_TITLE_WORD}|{_SMALL_WORD})){{0,6}}(?:\.\.\.)?"
_LABELLED = re.compile(rf"^({_LABEL}|{_TITLE_WORD} [a-z]+(?= \u2014 [A-Z])) \u2014 ")
_NEW_LABEL = re.compile(rf'(?<=[a-z0-9][."])"? ?(?={_LABEL} \u2014 )')
_COLON_LABEL = re.compile(rf"(?:^|(?<=[a-z0-9]\. ))({_LABEL}): (?=[A-Za-z+])")

DASH = "\u2014"
MODE = "\u2022 "


class Aside(NamedTuple):
    """Words in brackets, or a label before a dash or a colon."""

    kind: Literal["bracket", "dash", "colon"]
    words: str
    line: str
    """What it is beside: all of the line before a bracket, or after a label."""


def _as_printed(aside: Aside) -> str:
    return f"{aside.words}: " if aside.kind == "colon" else ""


def as_in_rules(text: str) -> str:
    """With one form for each letter and quote, as it stands in a line of rules."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def rules_lines(
    text: str,
    keywords: Sequence[str],
    dashed: Sequence[str],
    written_in: Callable[[Aside], str] = _as_printed,
) -> list[str]:
    """A mode's line begins with `MODE`. A dash that is left has a meaning in the rules.

    `written_in` gives the words that take each aside's place.
    """
    text = html.unescape(re.sub(r"&?quot;", '"', text))
    text = as_in_rules(text)
    text = "\n".join(_SQUARE.sub("\n", text).splitlines())
    text = _BRACKETED_NUMBER.sub(r"\1\2", text)
    text = _REMINDER.sub(partial(_without_reminder, written_in), text).replace(")", "")
    text = re.sub(rf"\.?{_CARRIED_ON}", "", text)
    text = _WRAPPED.sub(r"\1 ", text)
    text = _BARE_REMINDER.sub(lambda found: found[1] + written_in(Aside("bracket", found[3], found[1])), text)
    meant = {word.removesuffix(" N").lower() for word in (*keywords, *dashed)}
    lines: list[str] = []
    for raw in text.splitlines():
        line = " ".join(raw.split())
        bulleted = _BULLET.match(line)
        line = _DASH.sub(f" {DASH} ", line[bulleted.end() :] if bulleted else line)
        first, *others = _NEW_LABEL.sub(lambda found: found[0].strip() + "\n", line).split("\n")
        for part in (first, *others):
            label = _LABELLED.match(part)
            if label and _is_label(label[1], meant):
                part = written_in(Aside("dash", label[1], part[label.end() :])) + part[label.end() :]
            else:
                part = _COLON_LABEL.sub(partial(_colon_label, written_in, meant), part)
            # Where nothing has announced a choice, a round bullet only begins an ability.
            begins = bulleted and bulleted[0][0] in _ROUND and not any(map(_CHOICE.search, lines))
            is_mode = bulleted and part is first and not begins
            lines += [MODE + piece if is_mode else piece for piece in _modes_apart(part)]
    return [line for line in lines if line.strip(" .,")]


def _is_label(words: str, meant: set[str]) -> bool:
    """What the game gives a meaning is none, and nor is a list of keywords that ends in such a word."""
    last = re.sub(r" \+?\d+$", "", words.rpartition(", ")[2]).lower()
    return words.split()[0] != "Choose" and last not in meant


def _colon_label(written_in: Callable[[Aside], str], meant: set[str], found: re.Match[str]) -> str:
    if not _is_label(found[1], meant):
        return found[0]
    return written_in(Aside("colon", found[1], found.string[found.end() :]))


def _without_reminder(written_in: Callable[[Aside], str], found: re.Match[str]) -> str:
    """A reminder often stands where the line break has been lost."""
    before, after = found.string[: found.start()], found.string[found.end() :].lstrip(" ")
    words = found[0].strip().removesuffix(".").removeprefix("(").removesuffix(")").strip()
    line = before.rstrip().rpartition("\n")[2]
    if rules := written_in(Aside("bracket", words, line)):
        return (
            _CARRIED_ON
            + rules
            + "." * (found[0].endswith((").", ".)")) or not re.match("[a-z,]", after))
            + " "
        )
    kept = "." if found[0].endswith(").") and not before.endswith((".", '."')) else ""
    ends_ability = after[:1].isupper() and not before.endswith((".", '."'))
    return kept + ("\n" if ends_ability and not kept else " " if after[:1].isalnum() else "")


def _modes_apart(line: str) -> list[str]:
    """Modes typed on the line of their "choose one:"."""
    head, colon, tail = line.partition(": ")
    if listed := _LISTED_MODES.fullmatch(line):
        head, modes, after = listed.groups()
        parted = re.split(r"; (?:or )?" if ";" in modes else r", (?!then |and )(?:or )?", modes)
        if len(parted) > 2:
            return [head, *(f"{MODE}{mode[:1].upper()}{mode[1:]}." for mode in parted), after]
    if not colon or not re.match(rf"[-\u2022{DASH}]", tail):
        return [line]
    modes = re.split(rf"(?:^|(?<=\.)|(?<=\.\"))\s*[-\u2022{DASH}]\s*", tail)
    return [f"{head}:", *(MODE + mode for mode in modes if mode)]
