"""Reads compiled effects back in English, so that a person can check them against the printed text."""

from typing import Any

from domain.engine.effects.language import Language
from domain.engine.ruleset import Ruleset
from domain.table.face import Face

_MOST_ARGUMENTS = 6


class _Said(str):
    def __format__(self, spec: str) -> str:
        return spec.replace("%s", self) if spec and self else str(self)


def say(language: Language, node: Any) -> str:
    if not isinstance(node, tuple):
        return "" if node is None else str(node)
    if not node or not isinstance(node[0], str):
        return ", ".join(say(language, part) for part in node)
    wording = language.says[node[0]]
    if callable(wording):
        return wording(lambda part: say(language, part), *node[1:])
    arguments = [_Said(say(language, part)) for part in node[1:]]
    return wording.format(*arguments, *[_Said()] * _MOST_ARGUMENTS)


def read_back(face: Face, rules: Ruleset) -> list[str]:
    """One line for each ability."""
    return [say(rules.game.language, ability) for _, ability in face.abilities]
