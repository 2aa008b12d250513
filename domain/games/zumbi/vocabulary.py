"""What a Zumbi card is made of, and what no card may say."""

from collections.abc import Mapping
from typing import Any

from domain.cards.compiler.dialect import DialectVocabulary
from domain.cards.compiler.grant_checks import suits_a_spell, wasted_grant
from domain.cards.compiler.meaning.parts import SELF
from domain.cards.compiler.sentences import parts
from domain.engine.ruleset import Stat
from domain.games.zumbi.abilities import ATTACHED_UNIT
from domain.games.zumbi.dialect import Words
from domain.games.zumbi.phrases import MEANINGS
from domain.table.face import Face
from domain.table.traits import Keyword, When

RARITIES = ("Standard", "Common", "Legendary", "Epic", "Mythical")
ROLES = ("Offensive", "Defensive", "Neutral")
STAGES = (1, 2, 3)
_UNIT = ("unit",)


def _check_text(face: Face) -> str | None:
    abilities = [ability for _, ability in face.typed_abilities]
    for ability in abilities:
        burns = isinstance(ability, Keyword) and ability.name == "Acid Burn"
        if face.type == "spell" and not suits_a_spell(ability) and not burns:
            return "a spell does not stay in the arena, so Acid Burn is the only ability that it can have"
        for part in parts(ability):
            if part == ATTACHED_UNIT and face.type != "item":
                return f'only an item has an "attached unit", and this is a {face.type}'
    awaited = [(on.event, on.subject) for each in abilities if isinstance(each, When) for on in each.patterns]
    if ("evolves", SELF) in awaited and face.stats.get("stage", 1) == 1:
        return '"when this unit evolves" belongs on the Stage 2 or 3 card that it evolves into'
    return wasted_grant(face, field="arena", stats=("atk", "hp"), for_players=("cant_attack", "no_penalty"))


def _check(type: str, stats: Mapping[str, Any]) -> list[str]:
    if type != "unit":
        return []
    faults = []
    if not stats["rarity"]:
        faults.append(f"rarity is missing: a unit is one of {', '.join(RARITIES)}")
    if not stats["hp"]:
        faults.append("hp is 0, but a unit needs at least 1")
    if stats["stage"] not in STAGES:
        faults.append(f"stage is {stats['stage']}, not 1, 2 or 3")
    elif stats["stage"] > 1 and not stats["line"]:
        faults.append(f"line is missing: a Stage {stats['stage']} unit names the line of its earlier stages")
    return faults


VOCABULARY = DialectVocabulary(
    types=("unit", "spell", "item"),
    spells=("spell",),
    stats={
        "cost": Stat(int),
        "rarity": Stat(str, default="", among=RARITIES),
        "role": Stat(str, on=_UNIT, default="Neutral", among=ROLES),
        "atk": Stat(int, on=_UNIT),
        "hp": Stat(int, on=_UNIT),
        "line": Stat(str, on=_UNIT, default=""),
        "stage": Stat(int, on=_UNIT, default=1),
    },
    keywords=("Acid Burn N", "Gutter Wall", "Lifesteal", "Neon Glow N", "Neon Pierce"),
    synonyms={"undead": "unit", "front line": "frontline", "back line": "backline"},
    meanings=MEANINGS,
    borrows=("health", "everyday"),
    dialect=Words(),
    check=_check,
    check_text=_check_text,
)
