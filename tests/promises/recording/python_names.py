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


def signatures(installation, pages):
    names = [f"{module}:{name}" for module, listed in IN_PROSE.items() for name in listed.split()]
    names += [f"domain.engine.game:Game.{name}" for name in OF_A_GAME.split()]
    names += map(":".join, re.findall(r"^\| `([\w.]+)\.(\w+)", pages["python.md"], re.MULTILINE))
    for module, listed in re.findall(r"from ((?:domain|replay)[\w.]+) import (.+)", "".join(pages.values())):
        names += [f"{module}:{name}" for name in listed.split(", ")]
    found = installation.probe("signatures", sorted(set(names)))
    if missing := set(names) - set(found):
        raise RuntimeError(f"The release has no {', '.join(sorted(missing))}")
    return found
