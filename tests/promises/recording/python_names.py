"""The Python names that the manual shows, with their signatures."""

import re

# Those that the pages give in prose, or without their module. The rest are read from the pages.
IN_PROSE = {
    "domain.cards.pool": "CardFileError",
    "replay.matchfile": "UnreadableError",
    "replay.sight": "NoSuchError",
    "domain.engine.activation": "activations pay_for",
    "domain.engine.bot": "Bot Bot.score",
    "domain.engine.effects.language": "Language.word Language.wording",
    "domain.engine.footing": "Footing",
    "domain.engine.game": "Game",
    "domain.engine.health": "GameWithHealth.damage GameWithHealth.bury",
    "domain.engine.phrases": "PROMPTS OPTIONS NOTES RULES",
    "domain.engine.ruleset": "Ruleset Stat Vocabulary",
    "domain.engine.triggers": "Triggers.happen",
    "domain.table.layout": "Layout CardStyle Grid",
}
OF_A_GAME = """
    set_up take_turn check toss counter ask choose send draw discard destroy move mark count shuffle show note
    because chosen settle announce stat having amount barred cast resolve win lose tie
    working at_work place bonuses can_target is_a admit MARKS FOOTING
"""
ADDED_IN_PROSE = {
    "replay.play": """
        Bot IllegalChoiceError Position.decision Position.result
        Position.choose Position.view Position.copy Position.copy_for
    """,
    "domain.engine.columns": "Columns",
    "domain.engine.continuous.dependencies": "Dependencies",
    "domain.engine.continuous.effects": "Grant.as_a",
    "domain.engine.effects.context": "Entity",
    "domain.engine.game": """
        Game.target_obstacle Game.allowed Game.rule_out Game.forbidden Game.imposed Game.occasions
        Game.withhold Game.attackable Game.DEPENDENCIES Game.STEPS
    """,
    "domain.engine.health": "GameWithHealth.terms GameWithHealth.modifiers",
    "domain.engine.tiebreak": "Tiebreak",
    "domain.table.layout": "Guide LogStyle",
    "domain.table.traits": "Armour.amount",
}
# Only Judgecall makes these, so their names are held and not their parameters.
ADDED_TYPES = [
    *("replay.play:Decision", "replay.play:Option", "replay.play:Result"),
    *("domain.engine.continuous.effects:Grant", "domain.engine.effects.context:EffectContext"),
]


def signatures(installation, pages):
    names = _qualified(IN_PROSE)
    names += [f"domain.engine.game:Game.{name}" for name in OF_A_GAME.split()]
    names += map(":".join, re.findall(r"^\| `([\w.]+)\.(\w+)", pages["python.md"], re.MULTILINE))
    for module, listed in re.findall(r"from ((?:domain|replay)[\w.]+) import (.+)", "".join(pages.values())):
        names += [f"{module}:{name}" for name in listed.split(", ")]
    return _probe(installation, names)


def added_signatures(installation):
    return _probe(installation, _qualified(ADDED_IN_PROSE) + ADDED_TYPES) | dict.fromkeys(ADDED_TYPES)


def _qualified(by_module):
    return [f"{module}:{name}" for module, listed in by_module.items() for name in listed.split()]


def _probe(installation, names):
    found = installation.probe("signatures", sorted(set(names)))
    if missing := set(names) - set(found):
        raise RuntimeError(f"The release has no {', '.join(sorted(missing))}")
    return found
