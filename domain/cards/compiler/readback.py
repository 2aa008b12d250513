"""Reads compiled effects back in English, so that a person can check them against the printed text."""

from domain.engine.effects.english.abilities import ability
from domain.engine.effects.english.speaker import Speaker
from domain.engine.ruleset import Ruleset
from domain.table.face import Face


def speaker(rules: Ruleset) -> Speaker:
    game, layout = rules.game, rules.layout
    nouns = [*(word for type in rules.vocabulary.types for word in type.split()), *game.NOUN_ZONES]
    return Speaker(game.language, layout.titles, layout.labels, nouns, game.FIELD)


def read_back(face: Face, rules: Ruleset) -> list[str]:
    """One line for each ability."""
    say = speaker(rules)
    return [ability(say, trait) for _, trait in face.abilities]
