"""Tidies printed text into lines of rules: no reminders, no labels, plain punctuation."""

import html
import re
import unicodedata
from collections.abc import Sequence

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
_BARE_REMINDER = re.compile(r'("([A-Z][\w +]+)"[^"\n]*\.) A \w+ that has "\2" [^".\n]+\. *$', re.MULTILINE)
"""A last sentence that explains the keyword just given, with its brackets lost."""
_ROUND = "\u2022\u00b7\u25cf"
_CHOICE = re.compile(r"\bchoose\b|:$", re.IGNORECASE)
_WRAPPED = re.compile(r"(\b[a-z]+ [a-z]+,?) *\n *(?=[a-z])")
"""A line break in the middle of a sentence."""
_TITLE_WORD = r"[A-Z0-9][\w'!?,-]*"
_SMALL_WORD = r"(?:a|an|and|as|at|by|de|for|from|in|into|is|n'|'n'|'em|o'|of|on|or|the|to|up|with|&)"
_LABEL = rf"{_TITLE_WORD}(?:\.\.\.)?(?: (?:{_TITLE_WORD}|{_SMALL_WORD})){{0,6}}(?:\.\.\.)?"
_LABELLED = re.compile(rf"^({_LABEL}|{_TITLE_WORD} [a-z]+(?= \u2014 [A-Z])) \u2014 ")
_NEW_LABEL = re.compile(rf'(?<=[a-z0-9][."])"? ?(?={_LABEL} \u2014 )')

DASH = "\u2014"
MODE = "\u2022 "


def rules_lines(text: str, keywords: Sequence[str], dashed: Sequence[str]) -> list[str]:
    """A mode's line begins with `MODE`. A dash that is left has a meaning in the rules."""
    text = html.unescape(re.sub(r"&?quot;", '"', text))
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    text = "\n".join(_SQUARE.sub("\n", text).splitlines())
    text = _REMINDER.sub(_without_reminder, text).replace(")", "")
    text = _WRAPPED.sub(r"\1 ", text)
    text = _BARE_REMINDER.sub(r"\1", text)
    meant = {word.removesuffix(" N").lower() for word in (*keywords, *dashed)}
    lines: list[str] = []
    for raw in text.splitlines():
        line = " ".join(raw.split())
        bulleted = _BULLET.match(line)
        line = _DASH.sub(f" {DASH} ", line[bulleted.end() :] if bulleted else line)
        first, *others = _NEW_LABEL.sub(lambda found: found[0].strip() + "\n", line).split("\n")
        for part in (first, *others):
            label = _LABELLED.match(part)
            if (
                label
                and label[1].split()[0] != "Choose"
                and re.sub(r" \+?\d+$", "", label[1]).lower() not in meant
            ):
                part = part[label.end() :]
            # Where nothing has announced a choice, a round bullet only begins an ability.
            begins = bulleted and bulleted[0][0] in _ROUND and not any(map(_CHOICE.search, lines))
            is_mode = bulleted and part is first and not begins
            lines += [MODE + piece if is_mode else piece for piece in _modes_apart(part)]
    return [line for line in lines if line.strip(" .,")]


def _without_reminder(found: re.Match[str]) -> str:
    """A reminder often stands where the line break has been lost."""
    before, after = found.string[: found.start()], found.string[found.end() :].lstrip(" ")
    kept = "." if found[0].endswith(").") and not before.endswith((".", '."')) else ""
    ends_ability = after[:1].isupper() and not before.endswith((".", '."'))
    return kept + ("\n" if ends_ability and not kept else " " if after[:1].isalnum() else "")


def _modes_apart(line: str) -> list[str]:
    """Modes typed on the line of their "choose one:"."""
    head, colon, tail = line.partition(": ")
    if not colon or not re.match(rf"[-\u2022{DASH}]", tail):
        return [line]
    modes = re.split(rf"(?:^|(?<=\.)|(?<=\.\"))\s*[-\u2022{DASH}]\s*", tail)
    return [f"{head}:", *(MODE + mode for mode in modes if mode)]
