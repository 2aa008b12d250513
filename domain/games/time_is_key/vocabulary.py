"""What a Time is Key card is made of, and what no card may say."""

from collections.abc import Mapping
from typing import Any

from domain.cards.compiler.dialect import DialectVocabulary
from domain.cards.compiler.grant_checks import suits_a_spell, wasted_grant
from domain.cards.compiler.meaning.parts import SELF
from domain.cards.compiler.sentences import parts
from domain.engine.ruleset import Stat
from domain.games.time_is_key import exile
from domain.games.time_is_key.phrases import MEANINGS, WAITING, Words
from domain.table.face import Face
from domain.table.traits import EventPattern, Static, Trait

_OF_PLAYERS = (
    "armour",
    "cant_attack",
    "cant_be_attacked",
    "cant_be_damaged",
    "frozen",
    "timeless",
    "more_strikers",
)
_SPELL_EVENTS = ("takes_effect", "ends")
_UNIT_EVENTS = ("enters", "leaves", "destroyed", "attacks", "attacked", "enters_battle", "damaged", "healed")


def _check(type: str, stats: Mapping[str, Any]) -> list[str]:
    return [
        f"{field} is 0, so it would {fate}; make it 1 or more"
        for field, fate in (("health", "die as it enters"), ("lasts", "be over as it takes effect"))
        if stats.get(field) == 0
    ]


def _check_text(face: Face) -> str | None:
    faults = ((line, _could_never_work(face.type, ability)) for line, ability in face.typed_abilities)
    first = next((f"line {line + 1}: {why}" for line, why in faults if why), None)
    return first or wasted_grant(face, field="battlefield", stats=("atk", "health"), for_players=_OF_PLAYERS)


def _could_never_work(type: str, ability: Trait) -> str | None:
    if type == "spell" and ability.kind != "instead" and not suits_a_spell(ability):
        return 'a spell is over as soon as it takes effect; make its type "lasting spell"'
    if (
        type == "lasting spell"
        and not suits_a_spell(ability)
        and (
            ability.kind not in ("static", "when", "activated", "instead")
            or (isinstance(ability, Static) and ability.who == SELF)
        )
    ):
        return "only a unit can have a boost or a protection of its own"
    patterns = [EventPattern(*part) for part in parts(ability) if part[:1] == ("on",)]
    own_events = {pattern.event for pattern in patterns if pattern.subject == SELF}
    if ability.kind == "when" and type == "unit" and own_events & set(_SPELL_EVENTS):
        return 'only a spell takes effect or ends; a unit "enters the battlefield" and "leaves" it'
    if ability.kind == "when" and type != "unit" and own_events & set(_UNIT_EVENTS):
        return 'that happens only to a unit; a lasting spell "takes effect" and "ends"'
    if exile.is_spoken_of(ability):
        return "it speaks of a card that it has exiled (TK-8); choose the card first, and exile it last"
    return None


VOCABULARY = DialectVocabulary(
    types=("unit", "spell", "lasting spell"),
    spells=("spell",),
    stats={
        "wait": Stat(int),
        "kinds": Stat(tuple, default=()),
        "atk": Stat(int, on=("unit",)),
        "health": Stat(int, on=("unit",)),
        "lasts": Stat(int, on=("lasting",)),
    },
    keywords=(),
    synonyms={"battle field": "battlefield", "creature": "unit"},
    meanings=MEANINGS,
    borrows=("health", "everyday"),
    dialect=Words(),
    check=_check,
    check_text=_check_text,
    off_field=(WAITING,),
)
