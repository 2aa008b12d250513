"""When two spellings are the same card's name."""

import unicodedata


def name_key(name: str) -> str:
    """Case, accents, punctuation and spacing do not tell two cards apart."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
    return letters or name.strip()
