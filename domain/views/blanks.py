"""Fills in the blanks of a layout's phrases. A move words dozens, so each phrase is taken apart only once."""

from collections.abc import Callable
from functools import cache
from string import Formatter
from typing import Any, Protocol

from domain.table.decision import StoredOption
from domain.table.facts import CardLine, Note, Source, Term, read_terms
from domain.table.layout import Layout
from domain.table.table import Table

About = StoredOption | Note


class Speaker(Protocol):
    """What a blank needs of a `Narrator`."""

    layout: Layout
    table: Table

    def name(self, handle: Any) -> str: ...
    def player(self, about: About, seat: str = "") -> str: ...
    def source(self, source: Source) -> str: ...
    def terms(self, terms: tuple[Term, ...]) -> str: ...
    def zone(self, key: str) -> str: ...


Blank = Callable[[Speaker, About, str, Source], object]
"""Is given what the phrase is about, the seat that decides, and what asks."""


def _zone(speaker: Speaker, about: About, seat: str, source: Source) -> str:
    held = speaker.table.cards.get(about.card or 0)
    return speaker.zone(held.zone.key) if held else ""


def _title(speaker: Speaker, about: About, seat: str, source: Source) -> str:
    return speaker.layout.titles.get(about.detail, "") if isinstance(about.detail, str) else ""


_BLANKS: dict[str, Blank] = {
    "player": lambda speaker, about, seat, source: speaker.player(about, seat),
    "card": lambda speaker, about, seat, source: speaker.name(about.card),
    "target": lambda speaker, about, seat, source: speaker.name(about.target),
    "zone": _zone,
    "title": _title,
    "slot": lambda speaker, about, seat, source: about.slot or "",
    "detail": lambda speaker, about, seat, source: about.detail,
    "source": lambda speaker, about, seat, source: source if isinstance(source, str) else source.card,
    "text": lambda speaker, about, seat, source: speaker.source(source),
    "terms": lambda speaker, about, seat, source: speaker.terms(read_terms(about.detail)),
    "line": lambda speaker, about, seat, source: speaker.source(CardLine(*about.detail)),
}


@cache
def compiled(phrase: str) -> Callable[[Speaker, About, str, Source], str]:
    """For speed it uses `%`, and spells the short phrases out."""
    parts = list(Formatter().parse(phrase))
    form = "".join(text.replace("%", "%%") + "%s" * bool(field) for text, field, _, _ in parts)
    fields = [(field, spec or "") for _, field, spec, _ in parts if field]
    blanks = [_blank(*field) for field in fields]
    match blanks:
        case [_] if fields == [("card", "")]:
            return lambda speaker, about, seat, source: form % speaker.name(about.card)
        case [a]:
            return lambda w, x, y, z: (form % (a(w, x, y, z),)).strip()
        case [a, b]:
            return lambda w, x, y, z: (form % (a(w, x, y, z), b(w, x, y, z))).strip()
        case [a, b, c]:
            return lambda w, x, y, z: (form % (a(w, x, y, z), b(w, x, y, z), c(w, x, y, z))).strip()
    return lambda *given: (form % tuple([blank(*given) for blank in blanks])).strip()


def _blank(field: str, spec: str) -> Blank:
    if field in _BLANKS and not spec:
        return _BLANKS[field]
    name, bracket, part = field.partition("[")
    whole, fill = _BLANKS[name], f"{{0{bracket}{part}:{spec}}}".format
    return lambda *given: fill(whole(*given))


@cache
def keyed(phrase: str) -> str:
    """For `%` with a dictionary."""
    parts = Formatter().parse(phrase)
    return "".join(text.replace("%", "%%") + f"%({field})s" * bool(field) for text, field, _, _ in parts)
