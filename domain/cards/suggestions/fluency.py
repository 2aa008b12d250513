"""Tells English from what the grammar lets through, which is more, since it sees only stems."""

import re
from collections.abc import Sequence
from functools import cache

from domain.cards.suggestions import english
from domain.cards.suggestions.english import (
    CONJUNCTIONS,
    MARKS,
    MODALS,
    PREPOSITIONS,
    SUBORDINATORS,
    word_class,
)
from domain.engine.effects.english.inflection import base

_STUMBLES = (
    r"\b(\w+(?: \w+)?) \1\b",
    r"\b(?:an?|the|your|its|their|each|every) (?:an?|the|your|its|their|each|every|it|them)\b",
    r"\b(?:an?|the|your|their|every|and|or|of|with|from|orthogonally|affected|half)(?:[,.]|$)",
    r"\b(?:the|an?) (?:is|are|and|or|to|of|in|on)\b",
    r"\b(?:in|on|at|to|from|into) (?:in|on|at|from|into|of|battlefields)\b",
    r"\b(?:you (?:gains|loses|gets|has|is)|they (?:takes|gets|has|is|gains|loses))\b",
    r"\b(?:each (?:cards|units|beings)|choose being|if able if)\b",
    r"\b(?:restore|deal|damage to) \(?\d+\)?\.|\b0 (?:less|more)\b|\b[2-9] life point\b",
    r"\. [+-]\d|\bit with it\b|\bthe hands\.|\bturn next turn\b|\bRounds \d+\.",
    r"\w's \w+'s (?!owner)|\battackers attacks\b",
    r"\b(?:is|are|and it|and this \w+),|\bis\.|'s (?:deals|takes|gets|is)\b|\bno (?:card|unit|being),",
    r"\b(?:this|that) (?:card|unit|being) (?:attack|deal|take|get|have)\b|\bZeal to attacks\b",
    r"\b(?:two|three|[2-9]) of (?!your|the|its|th[eo]se|them)|\b(?:from|the) attack (?:this|until)\b",
    r"\d\.\w|^- |(?:^|[.,:] )\d+ (?:is|are)\b",
    r"\b(?:he|she) (?:are|\d)|\b(?:of|to|with) (?:he|she)\b|\bmay (?:can't|must|this|an?|the|one|your)\b",
    r"(?:^|[.,] )(?:takes|gets|gains|loses|has|deals|recovers|is|are)\b",
)
_STUMBLE = re.compile("|".join(_STUMBLES), re.IGNORECASE)
_JOINTS = MARKS | CONJUNCTIONS | SUBORDINATORS
_ARTICLES = word_class("a the every another any your their its 's no")
_SINGULAR = word_class("a each every another this that one 1")
_COUNTED = english.NOUNS - {"undead", "enemy", "target", "zeal"} | word_class(
    "slot counter opponent name turn"
)
"""Nouns that cannot stand alone in the singular."""
_OWNED = word_class("next first second third hp health atk defense hand deck graveyard trash ability turn")
"""Before one of these, a noun would need its apostrophe."""
_OBJECTS = word_class("it them itself you he she him her")


def stumbles(text: str) -> int:
    """How many times it has two words in a row that English never has."""
    return len(_STUMBLE.findall(text))


@cache
def may_follow(before: str, key: str) -> bool:
    """Whether two words that were apart can be put side by side."""
    if before in _SINGULAR - {"1"} and base(key) != key and base(key) in _COUNTED | {"attack", "turn"}:
        return False
    if before in _ARTICLES:
        closed = (
            _JOINTS | MODALS | PREPOSITIONS | _ARTICLES | _OBJECTS | {"is", "are", "each", "this", "that"}
        )
        return key not in closed
    if before in PREPOSITIONS and key in _JOINTS | MODALS | PREPOSITIONS - {"among"} | {"is", "are"}:
        return False
    if before in _JOINTS | PREPOSITIONS or english.is_verb(before) or before in ("move", "attack", "attacks"):
        return key not in _COUNTED | {"enemy", "backline", "frontline"} and not (
            before in MODALS and base(key) != key
        )
    if before in ("damage", "hp", "health"):
        return key not in _COUNTED - {"counter"}
    if english.number(before):
        return key not in _OBJECTS and (key not in _COUNTED or before in _SINGULAR)
    if base(before) in _COUNTED | _OBJECTS | {"control"}:
        return base(key) not in _OWNED | _COUNTED and key not in ("it", "them", "a")
    if before in ("this", "that", "each", "all"):
        return key not in _ARTICLES | _OBJECTS | CONJUNCTIONS
    return key not in _COUNTED or base(before) == before


def is_open_class(key: str) -> bool:
    """Whether it is a noun, a verb, an adjective or an adverb."""
    return key.isalpha() and english.can_end(key) and key not in english.DETERMINERS | english.PRONOUNS


def can_move(keys: Sequence[str]) -> bool:
    """Whether these words could be a phrase, and no clause."""
    return english.can_end(keys[-1]) and _JOINTS.isdisjoint(keys) and not any(map(english.is_verb, keys))


def can_drop(before: str, keys: Sequence[str]) -> bool:
    """Not if that joins halves of two phrases, as "the next turn" does in "the next attack this turn"."""
    is_open = before in _ARTICLES | {"next", "first", "this", "that", "each", "other"}
    ends_phrase = any(key in english.DETERMINERS | PREPOSITIONS | _JOINTS for key in keys[1:])
    is_vital = keys[-1] == "this" or any(key in MARKS or english.is_vital(key) for key in keys)
    return not (is_open and ends_phrase) and not is_vital
