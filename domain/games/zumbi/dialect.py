"""What the everyday words are in Zumbi."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.cards.compiler.dialect import Lift
from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.dialect import Everyday
from domain.cards.compiler.everyday.meaning.triggers import guarded
from domain.cards.compiler.meaning.parts import (
    IT,
    SELF,
    YOU,
    SenselessError,
    flat,
)
from domain.cards.compiler.sentences import parts, uses
from domain.cards.printed import Printed
from domain.games.zumbi.abilities import ATTACHED_UNIT, WORKS_BEHIND
from domain.games.zumbi.phrases import attaches, player_damaged, units
from domain.table.face import Face, Node
from domain.table.traits import description

_UNITS_EVENTS = (
    "attacks",
    "attacked",
    "damages",
    "damaged",
    "destroys",
    "healed",
    "fought",
    "has_attacked",
    "evolves",
)
_ENEMY_TO_YOUR_SIDE = re.compile(
    r"\b(?:move|push|pull) (?:\S+ ){0,3}(?:enem|attacker)[^.]*\b(?:to|into|on|in) your (?!opponent)",
    re.IGNORECASE,
)
_ITS_UNIT = re.compile(
    r"\bthis (?:undead|unit)\b|\b(?:the|its) (?:wearer|wielder|holder|bearer|host)\b", re.IGNORECASE
)
_ATTACH_AND = re.compile(
    r"^((?:Attach|Equip)\b[^.:]*?)(?::| \u2014|,? and(?= it| give)| to(?= give))", re.IGNORECASE
)
_ON_EITHER_SIDE = re.compile(
    r"(\b(?:allies|(?:friendly|your|[Tt]he) units) on (?:either|each|both) sides?)\b(?! of)"
)
"""These are beside a unit, and not on both sides of the arena."""
_EVOLVING = re.compile(
    r"\b(?:[Ee]volving (this \w+|the attached \w+) costs (\d+ (?:CP )?(?:less|more)(?: CP)?)"
    r"|([Tt]his \w+|[Tt]he attached \w+) costs (\d+ (?:CP )?(?:less|more)(?: CP)?) to evolve)(?=[.,]|$)"
)


def _explains(ability: Node) -> str | None:
    """The keyword whose work this ability does."""
    match ability:
        case ("when", (("on", "damages", *_),), ("effect", ("heal", ("self",), ("dealt",)))):
            return "Lifesteal"
        case ("when", (("on", "damages" | "attacks", *_),), action) if uses(action, "when"):
            return "Acid Burn"
        case ("when", (("on", event, *_),), ("effect", ("heal", *_))) if event.startswith(("turn", "round")):
            return "Neon Glow"
    return None


def _where_items_lie(part: Any) -> Any:
    """An item "in the arena" lies beneath its unit."""
    match part:
        case ("cards", "item", count, filters) if any(test[:2] == ("in", "arena") for test in filters):
            return (
                "cards",
                "item",
                count,
                tuple(("in", "beneath", t[2]) if t[:2] == ("in", "arena") else t for t in filters),
            )
    return part


def _of_its_unit(ability: Node) -> Node:
    """What only a unit can do or have is, on an item, its unit's."""

    def change(part: Any) -> Any:
        match part:
            case ("on", name, ("self",), *rest) if name in _UNITS_EVENTS:
                return ("on", name, ATTACHED_UNIT, *rest)
            case ("fit", ("self",), tests) if all(test[0] == "with_counters" for test in tests):
                return part
            case ("stat_of", ("self",), "cost"):
                return part
            case ("fit" | "heal" | "give" | "stat_of" as word, ("self",), *rest):
                return (word, ATTACHED_UNIT, *rest)
        return part

    def other_than_its_unit(part: Any) -> Any:
        match part:
            case ("cards", noun, _, filters) if noun != "item" and ("other",) in filters:
                return terms.replaced(part, ("other",), ("not", ("among", ATTACHED_UNIT)))
        return part

    if not any(part[:1] == ("when",) for part in parts(ability)[1:]):
        ability = terms.rewritten(ability, other_than_its_unit)
    match ability:
        case ("static", condition, who, traits):
            own = all(trait[0] == "costs" for trait in traits)
            return (
                "static",
                terms.rewritten(condition, change),
                ATTACHED_UNIT if who == SELF and not own else who,
                traits,
            )
        case ("when" | "activated" | "instead", *_) if not any(
            part[:1] == ("when",) for part in parts(ability)[1:]
        ):
            return terms.rewritten(ability, change)  # type: ignore[no-any-return]
        case ("boost" | "armour" | "takes" | "deals", *_):
            return ("static", None, ATTACHED_UNIT, (ability,))
    return ability


def _asked_as_it_dies(ability: Node) -> Node:
    """A unit still has its items as it dies, though no longer when its ability resolves."""
    match ability:
        case (
            "when",
            (("on", "destroyed", who, *_) as on,),
            ("effect", ("if", ("fit", card, tests) as asked, then)),
        ):
            if card in (who, IT) and uses(tests, "equipped"):
                return ("when", (guarded(on, asked),), then)
    return ability


def _asks_after_items_of_the_dead(ability: Node) -> bool:
    if ability[0] != "when" or any(each[1] not in ("destroyed", "leaves") for each in ability[1]):
        return False
    dead = {each[2] for each in ability[1]} | {IT}
    for part in parts(ability[2]):
        match part:
            case ("fit", card, tests) if card in dead and uses(tests, "equipped"):
                return True
            case ("cards", _, _, tests) if any(t[0] == "under" and t[1] in dead for t in tests):
                return True
            case ("cards", *_) | ("create", *_):
                dead.discard(IT)
    return False


def _awaits_its_evolving(part: Node) -> bool:
    """It is the new card that is said to evolve, so the old one would wait for ever."""
    match part:
        case ("give", ("you",), ((("when", (("on", "evolves", ("self",), *_),), _), _),)):
            return True
    return False


def _check_counters(face: Face) -> None:
    """An item that keeps counters on itself must not look for them on its unit, nor the other way about."""
    put, sought = set(), set()
    for part in parts(face.abilities):
        match part:
            case ("add_counters", card, _, name):
                put.add((name, card))
            case ("remove_counters", card, _, name) | ("counters", card, name):
                sought.add((name, card))
            case ("fit", card, tests):
                sought |= {(test[1], card) for test in tests if test[0] == "with_counters"}
    for name, card in sought - put:
        if card in (SELF, ATTACHED_UNIT) and {(name, SELF), (name, ATTACHED_UNIT)} & put:
            raise SenselessError(
                f"the {name} counters are put on one card and looked for on another."
                ' Write "this item" or "the attached unit" each time'
            )


def _evolving(card: Printed, found: re.Match[str]) -> str:
    base = (found[1] or found[3]).lower()
    if base.startswith("this") and card.stats.get("stage", 1) > 1:
        raise SenselessError(
            "it has two readings: evolving into this unit, or from it."
            ' Write "this card costs", or "units that evolve from this card cost"'
        )
    return f"units that evolve from {base} cost {found[2] or found[4]}"


class Words(Everyday):
    terms = {  # noqa: RUF012
        terms.UNIT: "unit",
        terms.ATTACK_STAT: "atk",
        terms.HEALTH: "hp",
        terms.COST: "cost",
        terms.FIELD: "arena",
        terms.GRAVE: "trash",
        terms.SPELL: "spell",
    }
    own_synonyms = {  # noqa: RUF012
        **dict.fromkeys(("board", "field", "battlefield"), "arena"),
        **dict.fromkeys(("graveyard", "discard pile", "trash pile"), "trash"),
        **dict.fromkeys(("unit card", "unit unit", "creature", "minion", "monster", "zombie"), "unit"),
        **dict.fromkeys(("health", "health point", "hit point"), "hp"),
        **dict.fromkeys(("power", "attack power"), "atk"),
        **dict.fromkeys(("front row", "defense row", "defence row"), "frontline"),
        **dict.fromkeys(("back row", "offense row", "offence row"), "backline"),
        **dict.fromkeys(("boss", "zumbi special", "mythical boss"), "mythical"),
        **dict.fromkeys(("open slot", "free slot", "available slot", "empty space"), "empty slot"),
        "cost point": "cp",
        "item card": "item",
        "spell card": "spell",
        "lane": "column",
        "your horde": "your unit",
    }
    bearers = {"item": "the attached unit"}  # noqa: RUF012
    nouns = Everyday.nouns + "|Undead"
    one_sided = True
    hurts_players = False
    counts_health_left = False

    def reworded(self, line: str, card: Printed, names: Sequence[str], lift: Lift) -> str:
        line = re.sub(r"\b(?:their|its) [Ii]tems\b", "all items attached to it", line)
        if _ENEMY_TO_YOUR_SIDE.search(line):
            raise SenselessError("a unit is moved only on its own side")
        if re.search(r"\bwhen(?:ever)? this item (?:takes|is dealt) damage", line, re.IGNORECASE):
            raise SenselessError("an item takes no damage; say what its unit does")
        if re.search(
            r"\bnon-?undead (?:unit|creature|minion|monster|enem|all(?:y|ies))", line, re.IGNORECASE
        ):
            raise SenselessError(
                'every unit is Undead, so none is "non-Undead". Name a rarity, a role or a line'
            )
        line = re.sub(r"\b[Ss]teal(?= [^.]* from [^.]*enemy[^.]* and (?:attach|equip) )", "take", line)
        line = re.sub(r", before scoring,", ",", line)
        # Neither of these keywords has a say in the matter.
        line = re.sub(r"(?<=be attacked),? even (?:with|by) Neon Pierce", "", line)
        # A column runs through both sides, and units swap only within one.
        line = re.sub(r"(?<=column),? on both sides(?: of the (?:[Aa]rena|board|field))?(?=[.,]|$)", "", line)
        line = re.sub(r"(\b[Ss]wap [^.]*) on the same side(?: of the (?:[Aa]rena|board|field))?", r"\1", line)
        line = _ON_EITHER_SIDE.sub(r"\1 of it", line)
        if card.type == "spell":
            line = re.sub(r",? ignoring Gutter Wall(?=\.|$)", "", line)
        if card.type == "item":
            line = _ATTACH_AND.sub(r"\1.", _ITS_UNIT.sub("the attached unit", line))
        return super().reworded(_EVOLVING.sub(lambda found: _evolving(card, found), line), card, names, lift)

    def reading(self, read: Any) -> Any:
        """In "items attached to enemies in the Frontline", it is the enemies that stand there."""
        for part in parts(tuple(flat([read]))):
            tests = part[3] if part[:2] == ("cards", "item") else ()
            if any(t[0] == "under" and description(t[1]) for t in tests) and any(
                t[0] == "row" for t in tests
            ):
                raise SenselessError("an item stands in no row")
        return super().reading(read)

    def token(self, name: str, kinds: Sequence[str], numbers: Mapping[str, int]) -> Face:
        role = next((kind for kind in kinds if kind in ("Offensive", "Defensive")), "Neutral")
        line, *others = [kind for kind in kinds if kind not in (role, "Standard")] or [""]
        if others := [kind for kind in others if kind not in line.split()]:
            raise SenselessError(f"a token is a Standard unit of one line, and so is not {others[0]} too")
        stats = {"cost": 0, "rarity": "Standard", "role": role, "atk": 0, "line": line, "stage": 1}
        return Face(name, "unit", {**stats, **numbers})

    def holder(self, face: Face) -> Node:
        return ATTACHED_UNIT if face.type == "item" else SELF

    def timed(self, face: Face, action: Node) -> Node:
        """An item's "give a unit +2 HP" is about the unit that it goes on."""
        match action:
            case ("effect", ("give", who, given)) if face.type == "item" and not any(u for _, u in given):
                cards = description(who)
                if cards and cards.how_many == (1, 1) and attaches(who) == [("attaches", units())]:
                    return ("static", None, ATTACHED_UNIT, tuple(trait for trait, _ in given))
        return super().timed(face, action)

    def finished(self, face: Face, spell: bool, warnings: list[str]) -> Face:
        """A keyword that the card goes on to explain is there once, and not twice."""
        done = super().finished(face, spell, warnings)
        _check_counters(done)
        explained = {name for _, ability in done.abilities if (name := _explains(ability))}
        plain = {name for name in explained if not re.search(rf"{name} \d", " ".join(face.text))}
        kept = (
            (line, ("called", each[1]) if each[0] == "keyword" and each[1] in plain else each)
            for line, each in done.abilities
        )
        return replace(done, abilities=tuple(kept))

    def adapted(self, face: Face, ability: Node) -> list[Node]:
        if ability[0] == "attaches" and face.type != "item":
            raise SenselessError("only an item is attached")
        if face.type != "item" and any(part[:2] == ("attach", SELF) for part in parts(ability)):
            raise SenselessError("only an item is attached")
        if WORKS_BEHIND in parts(ability)[1:]:
            raise SenselessError("a unit keeps its ability in the backline always, or not at all")
        if ability[0] == "evolves_from" and face.stats.get("stage", 1) == 1:
            raise SenselessError("it evolves, so it needs the stage and the line of an evolution")
        if ability == ("no_penalty",) and face.stats.get("rarity", "Mythical") != "Mythical":
            raise SenselessError('only a Mythical is overcast. For your others, write "you do not pay" it')
        if any(part[:1] == ("damage",) and part[4:] == (YOU,) for part in parts(ability)):
            player_damaged(YOU)
        if face.type == "unit" and any(map(_awaits_its_evolving, parts(ability))):
            raise SenselessError(
                'that belongs on the card that this evolves into. There, write "when this unit evolves"'
            )
        ability = _asked_as_it_dies(ability)
        if _asks_after_items_of_the_dead(ability):
            raise SenselessError("a unit's items are gone by the time that it has left the arena")
        if ability in (("evolves_from",), ("attaches", units())):
            return []
        ability = terms.rewritten(ability, _where_items_lie)
        return [_of_its_unit(ability) if face.type == "item" else ability]
