"""A card's text as the network sees it: small letters, with each mark and each number's sign a word apart."""

import re
from collections.abc import Sequence
from typing import Literal

from domain.cards.compiler.lines import as_in_rules

Task = Literal["close", "free", "back"]
"""To reword a text and stay close to it; to reword it freely; or to guess from a rewording what was typed."""

START, END, UNKNOWN, NOTHING = "<start>", "<end>", "<unknown>", "<pad>"
LONGEST = 72
"""Words in a text that the network learns from, or is asked to reword."""
OWN_NAME = "Zorvath"
"""Stands for the name of the card itself, in the pairs that the network learns from and in its input."""

_WORD = re.compile(r"\n- |\n|\b[Dd]\d+|\d+|[^\W\d_]+(?:-[^\W\d_]+)*(?:'(?!s\b)[a-z]+)?|'s\b|\S")
_HYPHENS = str.maketrans("\u2013\u2022", "--")
_BEFORE_A_SENTENCE = frozenset({START, ".", "\n", "\n- ", ":", '"', "\u2014"})


def split(text: str, name: str = OWN_NAME) -> list[str]:
    """With their capitals, and between a start and an end."""
    text = re.sub(rf"(?<!\w){re.escape(as_in_rules(name))}(?!\w)", OWN_NAME, as_in_rules(text))
    text = text.translate(_HYPHENS).strip()
    text = re.sub(r"(?<=\S) +-+ +", " \u2014 ", re.sub(r"\s*\n\s*", "\n", text))
    return [START, *_WORD.findall(text), END]


def begins_sentence(words: Sequence[str], at: int) -> bool:
    return words[at - 1] in _BEFORE_A_SENTENCE


def capitals(words: Sequence[str]) -> list[bool]:
    """Which words have a capital letter that their place does not explain."""
    return [word[0].isupper() and not begins_sentence(words, at) for at, word in enumerate(words)]


def tags_of(game: str, type: str, task: Task) -> tuple[str, str, str]:
    """All else that the network is told."""
    return game, f"{type} card", task


def joined(words: Sequence[str], name: str = OWN_NAME) -> str:
    text = " ".join(word for word in words if word not in (START, END))
    text = re.sub(r'" (.*?)(?: "|$)', lambda found: '"' + found[1] + '"' * found[0].endswith('"'), text)
    text = re.sub(
        r" (?=[.,:;!)/\n\u00b0]|'s\b|'(?!\w))|(?<=[(/\n]) |(?<=\n- ) |(?<=[+-]) (?=\d|X\b)", "", text
    )
    text = re.sub(r"(?<=\d) -(?: |(?=\d(?! [A-Z])))|(?<=\d) (?=\+ )", lambda found: found[0].strip(), text)
    text = re.sub(r'(?:^|\. |\n|\n- |: |(?<= )")[a-z]', lambda found: found[0].upper(), text)
    return text.replace(OWN_NAME, name)
