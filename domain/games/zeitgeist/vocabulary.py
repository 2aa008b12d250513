"""What a Zeitgeist card is made of, and what no card may say."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from domain.cards.compiler.dialect import DialectVocabulary
from domain.cards.compiler.grant_checks import suits_a_spell, wasted_grant
from domain.cards.compiler.sentences import parts, uses
from domain.cards.files.fields import quoted
from domain.engine.ruleset import Stat
from domain.games.zeitgeist.arms import BOOSTED, RANGES, read_attack, read_defence
from domain.games.zeitgeist.keywords import COLOURS, MOST_ZEAL, is_keyword, is_zealbond
from domain.games.zeitgeist.wording.dialect import Words
from domain.games.zeitgeist.wording.phrases import MEANINGS
from domain.table.face import Face

_OF_PLAYING = (("keyword", "Trick"), ("keyword", "Back-up"))
_OF_PLAYERS = (
    "armour",
    "cant_attack",
    "cant_be_attacked",
    "cant_be_damaged",
    "cant_defend",
    "cant_move",
    "cant_use",
    "extra_zeal",
)


def _check(type: str, stats: Mapping[str, Any]) -> list[str]:
    faults = []
    cost, symbols = stats["cost"], stats["symbols"]
    if cost > MOST_ZEAL:
        faults.append(f"cost is {cost}, and nobody has more than {MOST_ZEAL} Zeal")
    if len(symbols) > cost:
        faults.append(f"cost is {cost}, less than its symbols ({', '.join(symbols)}), which it counts too")
    if type == "being":
        if not stats["hp"]:
            faults.append("hp is 0, so it would die at once")
        faults += _check_three("attacks", stats["attacks"], read_attack)
        faults += _check_three("defences", stats["defences"], read_defence)
    return faults


def _check_three(field: str, written: Sequence[str], read: Callable[[str], Sequence[Any]]) -> list[str]:
    if len(written) != 3:
        return [f"{field} must be a list of exactly 3, each in its own quotes, not of {len(written)}"]
    faults = []
    for each in written:
        try:
            if read(each)[0] > MOST_ZEAL:
                faults.append(f"{field} has {quoted(each)}, and nobody has more than {MOST_ZEAL} Zeal")
        except ValueError as wanted:
            faults.append(f"{field} has {quoted(each)}, not {wanted}")
    return faults


def _check_text(face: Face) -> str | None:
    for _, ability in face.typed_abilities:
        if any(part[:2] in _OF_PLAYING for part in parts(ability) if part != ability):
            return "Trick and Back-up say how a card is played, so they must be printed on it by themselves"
        at_home = suits_a_spell(ability) or is_keyword(ability, "Trick") or is_zealbond(ability)
        if face.type != "being" and not at_home:
            why = f"a {face.type} never stands on the field, so only Trick and Zealbond are for it to have"
            return why + '. Play it beforehand, with "the next time"' * (ability.kind == "instead")
    answers = face.type == "hazard" or any(is_keyword(each, "Trick") for _, each in face.typed_abilities)
    if not answers and uses(face.abilities, "cued"):
        return "only a Hazard, or a card with Trick, can be played in answer to something"
    return wasted_grant(face, field="field", stats=BOOSTED, for_players=_OF_PLAYERS)


VOCABULARY = DialectVocabulary(
    types=("being", "zeitgeist", "hazard"),
    spells=("zeitgeist", "hazard"),
    stats={
        "colour": Stat(str, among=COLOURS),
        "cost": Stat(int),
        "symbols": Stat(tuple, default=(), among=COLOURS),
        "subtypes": Stat(tuple, on=("being",), default=()),
        "move": Stat(int, on=("being",)),
        "hp": Stat(int, on=("being",)),
        "attacks": Stat(tuple, on=("being",), describes=False),
        "defences": Stat(tuple, on=("being",), describes=False),
        "weakness": Stat(tuple, on=("being",), default=(), among=tuple(RANGES), describes=False),
        "resistance": Stat(tuple, on=("being",), default=(), among=tuple(RANGES), describes=False),
    },
    keywords=("Back-up", "Mount", "Retreat", "Trick", "Zeitguard"),
    synonyms={
        "creature": "being",
        "defense": "defence",
        "movement": "move",
        "board": "field",
        "life point": "life",
        "zeal card": "zeal",
    },
    dashed=(
        "Bond of unity",
        "Gravengeance",
        "Heal N",
        "Kinship",
        "Manipulate",
        "Meditate",
        "Monomyth",
        "Solitude",
        "Zealbond",
    ),
    out_of_play=("Zealbond",),
    meanings=MEANINGS,
    borrows=("health", "everyday"),
    dialect=Words(),
    check=_check,
    check_text=_check_text,
)
