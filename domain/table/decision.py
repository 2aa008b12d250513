"""A decision as the log stores it: its cards by handle, and its players by seat."""

from functools import partial
from typing import Any, NamedTuple

from domain.table.facts import Source, build, read_source


class StoredOption(NamedTuple):
    """One thing that a player may choose. A prompt has the same parts, and so has a `Note`."""

    verb: str
    card: int | None = None
    target: int | str | None = None
    """A card's handle, or a seat."""
    slot: str | None = None
    detail: Any = None


class StoredDecision(NamedTuple):
    """Only the deciding seat and a judge who has looked get `least`, `most` and `options`."""

    seat: str
    prompt: StoredOption
    least: int | None
    most: int | None
    options: tuple[StoredOption, ...] | None
    source: Source


_read_option = partial(build, StoredOption)


def read_decision(stored: Any) -> StoredDecision:
    """From plain lists, as msgpack gives them back."""
    seat, prompt, least, most, options, source = stored
    listed = None if options is None else tuple(map(_read_option, options))
    return build(StoredDecision, (seat, _read_option(prompt), least, most, listed, read_source(source)))
