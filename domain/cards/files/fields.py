"""A card as one file gives it, and its check against the fields that a game's cards have."""

import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from domain.cards.printed import Printed
from domain.engine.ruleset import Stat, Vocabulary
from domain.engine.settings import LONGEST_NAME
from domain.table.names import name_key

LONGEST_TEXT = 3_000
LARGEST_NUMBER = 1_000_000
MOST_WORDS = 50
LONGEST_FLAVOUR = 1_000

_NUMBER = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}) ?\+?")


@dataclass(frozen=True)
class Printing:
    name: str
    fields: Mapping[str, Any]
    """`type`, `text` and the stats, unchecked."""
    source: str
    rank: int | None = None
    """Of two printings in community formats, the higher rank wins. None for TOML, which overrides both."""
    fault: str = ""
    """Why the file's entry could not be read at all."""
    warnings: tuple[str, ...] = ()
    erratum: str = ""
    """What the errata that ship with the game say of this card."""
    places: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """Only for a row of a sheet: where each field stands, and under "" where the row does."""
    copies: int | None = None
    """How many of it a sheet wants in its deck."""
    art: str | None = None
    """Its picture's path, as written. Like `flavour`, it is no field: neither is any part of a match."""
    flavour: str | None = None


def set_apart(printing: Printing) -> Printing:
    """Moves its picture and its flavour text out of its fields."""
    apart = {"art": "art", "flavour": "flavour", "flavor": "flavour"}
    found = {apart[name_key(name)]: str(v) for name, v in printing.fields.items() if name_key(name) in apart}
    fields = {name: value for name, value in printing.fields.items() if name_key(name) not in apart}
    return replace(printing, fields=fields, art=found.get("art"), flavour=found.get("flavour"))


def quoted(value: object) -> str:
    """A user's text, fit for a message: short, on one line, and with nothing that a terminal would obey."""
    words = " ".join(str(value).split())
    words = words if len(words) <= LONGEST_NAME else words[:LONGEST_NAME] + "..."
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in words) + '"'


def tidy_name(name: str) -> str:
    return " ".join(re.sub("[\u00ad\u200b-\u200f\u2060]", "", name).split())


def known_fields(fields: Mapping[str, Any], vocabulary: Vocabulary) -> dict[str, Any]:
    """The fields under the game's own spelling of their names. Those that it lacks keep theirs."""
    known = _by_key(("type", "text", *vocabulary.stats))
    return {known.get(name_key(name), name): value for name, value in fields.items()}


def allowed_on(stat: Stat, type: str) -> bool:
    return not stat.on or any(f" {word} " in f" {type} " for word in stat.on)


def type_of(fields: Mapping[str, Any], vocabulary: Vocabulary) -> str | None:
    return _by_key(vocabulary.types).get(name_key(str(fields.get("type", vocabulary.types[0]))))


def check_fields(name: str, fields: Mapping[str, Any], vocabulary: Vocabulary) -> Printed | list[str]:
    """The card, or everything that is wrong with its fields."""
    faults = []
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        faults.append(f"a name must be 1 to {LONGEST_NAME} printable characters")
    text = fields.get("text", "")
    if isinstance(text, list) and all(isinstance(line, str) for line in text):
        text = "\n".join(text)
    if not isinstance(text, str):
        faults.append("text must be written in quotes")
    elif len(text) > LONGEST_TEXT:
        faults.append(f"its text has {len(text):,} characters; at most {LONGEST_TEXT:,}")
    for field in fields:
        if field not in ("type", "text", *vocabulary.stats):
            known = ", ".join(("type", "text", *vocabulary.stats))
            faults.append(f"no field is called {quoted(field)} (there are {known})")
    type = type_of(fields, vocabulary)
    if type is None:
        return [*faults, f"type is {quoted(fields['type'])}, not one of {', '.join(vocabulary.types)}"]
    stats = {}
    for field, stat in vocabulary.stats.items():
        if not allowed_on(stat, type):
            if field in fields:
                faults.append(f"a card of type {type} has no {field}")
        elif field in fields:
            try:
                stats[field] = _value(fields[field], stat)
            except ValueError as wanted:
                faults.append(f"{field} is {quoted(fields[field])}, not {wanted}")
        elif stat.default is None:
            faults.append(f"{field} is missing")
        else:
            stats[field] = stat.default
    return faults or vocabulary.check(type, stats) or Printed(name, type, stats, text)


@cache
def _by_key(words: tuple[str, ...]) -> dict[str, str]:
    return {name_key(word): word for word in words}


def _value(value: Any, stat: Stat) -> int | str | tuple[str, ...]:
    if stat.kind is int:
        if isinstance(value, str) and (digits := _NUMBER.fullmatch(value.strip())):
            value = int(digits[1].replace(",", ""))
        if type(value) is not int or not 0 <= value <= LARGEST_NUMBER:
            raise ValueError(f"a whole number from 0 to {LARGEST_NUMBER:,}")
        return value
    if stat.kind is str:
        return _word(value, stat)
    if isinstance(value, str):
        value = [word for word in re.split("[/,]", value) if word.strip()]
    if not isinstance(value, list | tuple) or len(value) > MOST_WORDS or (not value and stat.default is None):
        raise ValueError(f"a list of 1 to {MOST_WORDS} words")
    return tuple(_word(word, stat) for word in value)


def _word(value: object, stat: Stat) -> str:
    word = tidy_name(value) if isinstance(value, str) else None
    if word is not None and word == stat.default:
        return word
    if stat.among:
        if word is not None and (found := _by_key(stat.among).get(name_key(word))):
            return found
        raise ValueError(f"among {', '.join(stat.among)}")
    if not word or len(word) > LONGEST_NAME or not word.isprintable():
        raise ValueError(f"words in quotes, of 1 to {LONGEST_NAME} printable characters")
    return word
