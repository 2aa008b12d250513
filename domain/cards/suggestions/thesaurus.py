"""Reads thesaurus.toml, in one game's nouns."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from domain.cards.compiler.words import stem
from domain.engine.ruleset import Ruleset

WORD = re.compile(r"[+-]?\d+(?:,\d{3})*|and/or|[^\W\d_]+(?:'[a-z]*)?|[^\s'\"-]", re.IGNORECASE)
SAME, NEAR = 0.4, 1.6
"""What it costs to put one phrase for another."""


class Rewrite(NamedTuple):
    pattern: re.Pattern[str]
    replacement: str


def stems(phrase: str) -> tuple[str, ...]:
    return tuple(map(stem, WORD.findall(phrase.replace("~", ""))))


class Thesaurus:
    def __init__(self, unit: str, field: str, discard: str) -> None:
        entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
        self._nouns = {"UNIT": unit, "FIELD": field, "DISCARD": discard}
        self.phrases: dict[tuple[str, ...], dict[str, float]] = {}
        """For the stems of a phrase, what could be written for it, and at what cost."""
        for cost, kind in ((NEAR, "near"), (SAME, "same")):
            for entry in entries[kind]:
                typed, arrow, meant = entry.partition(" > ")
                for phrase in self._spelt(typed):
                    others = enumerate(self._spelt(meant if arrow else typed))
                    ways = {way: cost + 0.02 * min(at, 10) for at, way in others if way != phrase}
                    self.phrases.setdefault(stems(phrase), {}).update(ways)
        self.small = {stems(phrase) for entry in entries["small"] for phrase in self._spelt(entry)}
        """Phrases that can go without loss."""
        self.weighty = {stems(phrase) for phrase in self._spelt(entries["weighty"])}
        self.joints = [phrase for entry in entries["joints"] for phrase in self._spelt(entry)]
        self.links = [phrase for entry in entries["links"] for phrase in self._spelt(entry)]
        self.additions = [phrase for entry in entries["additions"] for phrase in self._spelt(entry)]
        self.rewrites = [
            Rewrite(re.compile(self._named(pattern, entries["parts"]), re.IGNORECASE), self._named(to, {}))
            for pattern, to in entries["rewrites"]
        ]

    def _named(self, text: str, parts: dict[str, str]) -> str:
        return re.sub(r"[A-Z]{4,}", lambda found: (self._nouns | parts).get(found[0], found[0]), text)

    def _spelt(self, entry: str) -> Iterator[str]:
        for phrase in self._named(entry, {}).split(" | "):
            yield from filter(None, dict.fromkeys(_each_way(phrase.strip())))


_thesaurus = cache(Thesaurus)


def thesaurus_for(rules: Ruleset) -> Thesaurus:
    field, discard = (rules.layout.titles[zone].lower() for zone in (rules.game.FIELD, rules.game.DISCARD))
    return _thesaurus(rules.vocabulary.types[0], field, discard)


def _each_way(phrase: str) -> Iterator[str]:
    """ "(a/the/) card" is "a card", "the card" and "card"."""
    if choice := re.search(r"\(([^()]*)\)", phrase):
        for way in choice[1].split("/"):
            yield from _each_way(phrase[: choice.start()] + way + phrase[choice.end() :])
    else:
        yield " ".join(phrase.split())
