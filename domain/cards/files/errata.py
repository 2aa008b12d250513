"""The errata that ship with a game: facts about real cards, written into whichever community's file."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.cards.compiler.lines import rules_lines
from domain.cards.files.fields import Printing, check_fields
from domain.engine.ruleset import Ruleset, Vocabulary


@dataclass(frozen=True)
class Erratum:
    fields: Mapping[str, Any]
    """The type and the stats that are settled."""
    says: str = ""
    """The fact, in words. Empty where two wordings that play alike are only made one."""
    edits: Sequence[Sequence[str]] = ()
    """Pairs of a few wrong words and the right ones. A text that lacks the wrong ones is left alone."""
    drop: str = ""
    """A keyword that the card does not have."""
    add: str = ""
    """A line that the card has."""
    unless: str = ""
    """Words which show that a text has that line already, in its own wording."""

    def corrected(self, text: str, vocabulary: Vocabulary) -> str:
        for wrong, right in self.edits:
            text = re.sub(_pattern(wrong), right, text, count=1, flags=re.IGNORECASE)
        if self.drop:
            alone = rf"^[^\w\n]*{_pattern(self.drop)}[ .]*(\([^()]*\))?\s*(\n|\Z)"
            text = re.sub(alone, "", text, flags=re.IGNORECASE | re.MULTILINE)
        if self.add and not self._is_in(rules_lines(text, vocabulary.keywords, vocabulary.dashed)):
            text = f"{text.rstrip()}\n{self.add}".lstrip()
        return text

    def _is_in(self, lines: Sequence[str]) -> bool:
        has = _pattern(self.unless) if self.unless else rf"(^|, ){_pattern(self.add)}(,|\.?$)"
        return any(re.search(has, line, re.IGNORECASE) for line in lines)


def _pattern(words: str) -> str:
    """Whole words, however they are spaced, and with either apostrophe."""
    spaced = r"\s+".join(map(re.escape, words.split(" "))).replace("'", "['\u2019]")
    return spaced + r"(?!\w)" if words.startswith(" ") else rf"(?<!\w){spaced}(?!\w)"


def read_errata(rules: Ruleset) -> dict[str, Erratum]:
    """By `Ruleset.card_key`. A game need have none."""
    path = rules.folder / "errata.toml"
    errata = {}
    for name, table in (tomllib.loads(path.read_text("utf-8")) if path.exists() else {}).items():
        fields = {field: table.pop(field) for field in ("type", *rules.vocabulary.stats) if field in table}
        errata[rules.card_key(name)] = Erratum(fields, **table)
    return errata


def with_errata(rules: Ruleset, printings: Sequence[Printing]) -> list[Printing]:
    """An organiser's own TOML is left as it is, and so has the last word."""
    errata = read_errata(rules) if printings else {}
    return [
        _corrected(printing, erratum, rules.vocabulary)
        if printing.rank is not None
        and not printing.fault
        and (erratum := errata.get(rules.card_key(printing.name)))
        else printing
        for printing in printings
    ]


def _corrected(printing: Printing, erratum: Erratum, vocabulary: Vocabulary) -> Printing:
    text = erratum.corrected(printing.fields["text"], vocabulary)
    fields, warnings = {**printing.fields, **erratum.fields, "text": text}, printing.warnings
    before, after = (check_fields(printing.name, each, vocabulary) for each in (printing.fields, fields))
    if erratum.says and before != after:
        warnings = (*warnings, f"{printing.source} is corrected by an erratum: {erratum.says}")
    return replace(printing, fields=fields, warnings=warnings, erratum=erratum.says)
