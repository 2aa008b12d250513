"""When two names of players, or of events, count as the same."""

import unicodedata


def same_name(name: str) -> str:
    """Case, spacing and the curl of an apostrophe tell neither two events nor two players apart."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'").split())
