"""What a player may be called, and when two names would pass for one."""

import unicodedata

from domain.match.refusal import MalformedError
from domain.match.terms import checked_text


def lookalike_key(name: str) -> str:
    """Case, spacing, the curl of an apostrophe and invisible characters do not tell two players apart."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().replace("\u2019", "'").split())


def player_name(typed: str) -> str:
    name = " ".join(checked_text("name", typed).split())
    if not lookalike_key(name):
        raise MalformedError("malformed", "The name has no visible character.")
    return name
