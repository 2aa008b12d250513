"""What the phrases of words.lark mean, and what the everyday words are in Zumbi."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from domain.cards.compiler.dialect import Lift
from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.dialect import MEANINGS as EVERYDAY_MEANINGS
from domain.cards.compiler.everyday.dialect import Everyday
from domain.cards.compiler.everyday.meaning import grants, zones
from domain.cards.compiler.everyday.terms import AROUND, HOLDER
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    SELF,
    YOU,
    Bound,
    Place,
    SenselessError,
    Until,
    all_hold,
    event,
    every,
)
from domain.cards.compiler.sentences import parts, uses
from domain.cards.printed import Printed
from domain.games.zumbi.abilities import ATTACHED_UNIT, WORKS_BEHIND
from domain.games.zumbi.board import ROUNDS
from domain.table.face import Face, Node
from domain.table.traits import description

_ZUMBI_ZONE = "Zumbi Zone"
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


def _player_damaged(_: Node) -> NoReturn:
    raise SenselessError("a player has no HP, so only a unit can be dealt damage")


def _units(*filters: Node) -> Node:
    return every("unit", ("is", "unit"), *filters)


def _numbered_slot(number: int) -> str:
    if number != 4:
        raise SenselessError("of the numbered slots, text can name only slot 4")
    return _ZUMBI_ZONE


def _whole_row(whose: Node, row: str) -> Node:
    return _units(("whose", whose), ("row", row))


def _round(how: str, number: Any) -> Node:
    return ("compare", ("round",), how, number)


def _acid(name: str) -> str:
    if name != "Acid Burn":
        raise SenselessError(f"{name} is not something that a unit suffers")
    return name


def _attaches(cards: Node) -> list[Node]:
    filters = tuple(test for test in cards[3] if test not in (("is", "unit"), ("whose", YOU), ("target",)))
    if ("whose", OPPONENT) in filters:
        raise SenselessError("an item is attached only to a unit of its own player's")
    return [("attaches", _units(*filters))]


def _ignores_keyword(name: str) -> Node:
    if name != "Gutter Wall":
        raise SenselessError(f"{name} cannot be ignored")
    return ("ignores_walls",)


def _protects(cards: Node) -> Node:
    """A unit shields the one behind it anyway, so this is about any others."""
    return ("static", None, narrowed(cards, ("whose", YOU), ("other",)), (("cant_be_attacked", None),))


def _relocates(cards: Node, where: Node | None) -> Node:
    if (described := description(cards)) and any(
        test[0] == "in" and test[1] != "arena" for test in described.filters
    ):
        raise SenselessError("it is not in the arena")
    if where and where[0] == "their_slots" and (cards == SELF or ("whose", YOU) in parts(cards)):
        raise SenselessError("a unit is moved only on its own side")
    if where and where[0] == "their_slots":
        if described and not any(test[0] in ("whose", "among") for test in described.filters):
            cards = narrowed(cards, ("whose", OPPONENT))
        where = _on_the_side(OPPONENT, ("slots_in", where[1]))
    return ("relocate", cards, where)


def _on_the_side(whose: Node, slots: Node) -> Node:
    bound = Bound(slots)
    bound.whose = whose
    return bound


def _slots_in(*said: Any) -> Node:
    slots = ("their_slots" if OPPONENT in said else "slots_in", said[-1])
    return _on_the_side(YOU, slots) if YOU in said else slots


def _score_than(player: Node, how: str, rival: Node) -> Node:
    return ("compare", ("score", player), how, ("score", rival))


def _rival(player: Node) -> Node:
    return OPPONENT if player == YOU else YOU


def _keeps_ability(card: Node | None = None) -> Node:
    if card not in (None, SELF, IT, ATTACHED_UNIT):
        raise SenselessError("a card can say that only of itself, or an item of its unit")
    return WORKS_BEHIND


def _attacks_hit(blows: Node, cards: Node) -> Node:
    """The attack has its one target, and the others take as much."""
    if (
        description(cards) is None
        or cards[2] is not None
        or not any(t[0] in ("whose", *terms.POSITIONS) for t in cards[3])
    ):
        raise SenselessError('it does not say which cards the attack hits; write "each enemy"')
    others = narrowed(cards, ("not", ("among", terms.TARGET)))
    node: Node = EVERYDAY_MEANINGS["on_each_hit"](
        blows, ("effect", ("damage", SELF, ("stat_of", SELF, "atk"), None, others))
    )
    return node


def _one_card(*filters: Node) -> Node:
    return ("cards", "card", (1, 1), filters)


def _evolving_from(card: Node) -> list[Node]:
    return [("same_line", card), ("stat", "stage", "exactly", ("sum", ("stat_of", card, "stage"), 1))]


MEANINGS: Mapping[str, Callable[..., Any]] = {
    **EVERYDAY_MEANINGS,
    "zumbi_zone": lambda: _ZUMBI_ZONE,
    "numbered_slot": _numbered_slot,
    "evolved": lambda: ("stat", "stage", "at least", 2),
    "attacking": lambda: ("attacking_now", None),
    "attached_to_it": lambda _: ATTACHED_UNIT,
    "the_same_unit": lambda: ("that", "unit"),
    "unit_at": lambda group, position: group.cards(None, position),
    "whole_row": _whole_row,
    "enemy_row": lambda row: _whole_row(OPPONENT, row),
    "own_units": lambda: _units(("whose", YOU)),
    "enemy_units": lambda: _units(("whose", OPPONENT)),
    "the_opposite": lambda: _units(("opposite", HOLDER)),
    "adjacent": lambda: ("next_to", AROUND),
    "its_neighbours": lambda: _units(("next_to", IT)),
    "opposite_this": lambda: ("opposite", HOLDER),
    "in_front_of_this": lambda: ("in_front_of", HOLDER),
    "beside_it": lambda: ("beside", IT),
    "same_row": lambda card: ("same_row", card or AROUND),
    "same_column": lambda card: ("same_column", card or AROUND),
    "choose_line": lambda side: ("choose", ("cards", "unit", (1, 1), (("is", "unit"), *[side] * bool(side)))),
    "in_that_row": lambda: ("same_row", terms.PICKED),
    "in_that_column": lambda: ("same_column", terms.PICKED),
    "own_row": lambda: ("own_row",),
    "not_attached_to": lambda cards: _attaches(_units(("not", ("any_of", cards[3])))),
    "in_its_row": lambda: ("same_row", IT),
    "in_its_column": lambda: ("same_column", IT),
    "whose_row": lambda player, row: [("whose", player), ("row", row)],
    "in_enemy_row": lambda row: [("whose", OPPONENT), ("row", row)],
    "burnt_by": lambda name: _acid(name) and ("marked", "burning"),
    "unequipped": lambda: ("not", ("equipped",)),
    "maximum_hp": lambda amount: ("boost", "hp", amount),
    "player_damaged": _player_damaged,
    # Rounds
    "from_round": lambda number: _round("at least", number),
    "in_round": lambda number: _round("exactly", number),
    "until_round": lambda number: _round("at most", number),
    "after_round": lambda number: _round("over", number),
    "before_round": lambda number: _round("under", number),
    "in_rounds": lambda first, last: all_hold(_round("at least", first), _round("at most", abs(last))),
    "in_either_round": lambda one, other: ("or", _round("exactly", one), _round("exactly", other)),
    "in_the_zumbi_zone_only": lambda number=4: ("stands_in", _numbered_slot(number)),
    "in_last_round": lambda: _round("exactly", ROUNDS),
    "round_is": lambda bound: _round(*bound),
    "round_starts": lambda: event("round_starts"),
    "round_ends": lambda: event("round_ends"),
    "that_round_starts": lambda number: event("round_starts", condition=_round("exactly", number)),
    "that_round_ends": lambda number: event("round_ends", condition=_round("exactly", number)),
    "game_ends": lambda: event("round_ends", condition=_round("exactly", ROUNDS)),
    "later_round_ends": lambda: event("round_ends"),
    "later_round_starts": lambda: event("round_starts"),
    "for_the_round": lambda: Until("end of round"),
    "through_next_round": lambda: Until("end of next round"),
    "in_next_round": lambda: Until("during the next round"),
    "empty_slots_of": lambda whose: ("empty_slots", whose or YOU, None),
    "empty_slots_in": lambda whose, row: ("empty_slots", whose or YOU, row),
    "score_than": _score_than,
    "is_behind": lambda player: _score_than(player, "under", _rival(player)),
    "is_ahead": lambda player: _score_than(player, "over", _rival(player)),
    # Evolving, items and overcasts
    "enters_row": lambda row: event("enters", condition=("fit", IT, (("row", row),))),
    "played_at": lambda position: event("enters", condition=("fit", SELF, (position,))),
    "attached_now": lambda: event("plays", YOU, SELF),
    "player_evolves": lambda player, cards: [event("evolves", narrowed(cards, ("whose", player)))],
    "is_attached_to": lambda item, unit: [
        event("enters", narrowed(item, ("under", SELF if unit == IT else unit)))
    ],
    "player_attaches": lambda player, item, unit: [
        event("enters", narrowed(item, ("whose", player), *([("under", unit)] if unit else [])))
    ],
    "attaches": _attaches,
    "evolves_from": lambda _: ("evolves_from",),
    "scores_double": lambda *_: ("scores", 2),
    "scores_nothing": lambda *_: ("scores", 0),
    "hp_scores_double": lambda card=IT, *_: grants.give(IT if isinstance(card, int) else card, ("scores", 2)),
    "no_penalty": lambda *_: ("no_penalty",),
    # Attacks
    "pierces": lambda *_: ("keyword", "Neon Pierce", None),
    "ignores_keyword": _ignores_keyword,
    "acidproof": lambda name: _acid(name) and ("acidproof",),
    "burns_on_hit": lambda name, amount: ("keyword", _acid(name), amount or 1),
    "protects": _protects,
    "splashes": lambda name, amount, cards: _acid(name) and ("splash", cards, amount or 1),
    "cleanses": lambda *said: (
        "cleanse",
        next(part for part in said if isinstance(part, tuple) or not _acid(part)),
    ),
    "relocates": _relocates,
    "knocks_back": lambda cards, where: _relocates(cards, where or ("slots_in", "backline")),
    "is_relocated": lambda where: lambda who: _relocates(who, where),
    "swap_with": lambda one, other: ("swap_places", ("both", one, other)),
    "swap_with_holder": lambda other: ("swap_places", ("both", HOLDER, other)),
    "into_a_slot": lambda cards, arrival: zones.move(cards, Place("arena", None), arrival),
    "slots_in": _slots_in,
    "slots_beside": lambda: ("slots_by", "next to", HOLDER),
    "slots_next_to": lambda card: ("slots_by", "next to", card),
    "its_slot": lambda: ("slots_by", "of", IT),
    "slot_behind": lambda card: ("slots_by", "behind", card),
    "slot_in_front": lambda card: ("slots_by", "in front of", card),
    "other_row": lambda: ("other_row",),
    "same_column_as_this": lambda: ("same_column", HOLDER),
    "same_row_as_this": lambda: ("same_row", HOLDER),
    "beside_this": lambda: ("beside", AROUND),
    "next_column": lambda card=AROUND: ("next_column", card),
    "three_columns": lambda: ("three_columns", HOLDER),
    "keeps_ability": _keeps_ability,
    "rounds_over": lambda: ("excess", ("round",), 1),
    "no_items_on": lambda cards: grants.give(cards, ("wears_nothing",)),
    "you_ignore_penalty": lambda *_: grants.give(YOU, ("no_penalty",)),
    "attacks_hit": _attacks_hit,
    "holder_hits": lambda cards: _attacks_hit(("blows", HOLDER, None), cards),
    "its_stage": lambda stage: _one_card(("same_line", HOLDER), ("stat", "stage", "exactly", stage)),
    "its_next_stage": lambda: _one_card(*_evolving_from(HOLDER)),
    "of_its_line": lambda: ("same_line", HOLDER),
    "evolving_from": lambda card: _evolving_from(card) + [("whose", YOU)] * (card == SELF),
    "own_no_penalty": lambda *_: grants.give(SELF, ("no_penalty",)),
    "scores_more": lambda points, *_: ("scores_more", points),
    "hp_scores_more": lambda *said: (
        grants.give(IT, ("scores_more", said[0]))
        if isinstance(said[0], int)
        else grants.give(said[0], ("scores_more", said[1]))
    ),
    "choose_line_of": lambda whose: ("choose", ("cards", "unit", (1, 1), (("is", "unit"), ("whose", whose)))),
    "is_played_at": lambda cards, position: [event("enters", narrowed(cards, position))],
    "rounds_after": lambda number: ("excess", ("round",), number),
}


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
    one_sided = True
    counts_health_left = False

    def reworded(self, line: str, card: Printed, names: Sequence[str], lift: Lift) -> str:
        line = re.sub(r"\b(?:their|its) [Ii]tems\b", "all items attached to it", line)
        if _ENEMY_TO_YOUR_SIDE.search(line):
            raise SenselessError("a unit is moved only on its own side")
        line = re.sub(r", before scoring,", ",", line)
        # Neither of these keywords has a say in the matter.
        line = re.sub(r"(?<=be attacked),? even (?:with|by) Neon Pierce", "", line)
        # A column runs through both sides, and units swap only within one.
        line = re.sub(r"(?<=column),? on both sides(?: of the (?:[Aa]rena|board|field))?(?=[.,]|$)", "", line)
        line = re.sub(r"(\b[Ss]wap [^.]*) on the same side(?: of the (?:[Aa]rena|board|field))?", r"\1", line)
        if card.type == "spell":
            line = re.sub(r",? ignoring Gutter Wall(?=\.|$)", "", line)
        if card.type == "item":
            line = _ATTACH_AND.sub(r"\1.", _ITS_UNIT.sub("the attached unit", line))
        return super().reworded(line, card, names, lift)

    def token(self, name: str, kinds: Sequence[str], numbers: Mapping[str, int]) -> Face:
        role = next((kind for kind in kinds if kind in ("Offensive", "Defensive")), "Neutral")
        line, *others = [kind for kind in kinds if kind not in (role, "Standard")] or [""]
        if others:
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
                if cards and cards.how_many == (1, 1) and _attaches(who) == [("attaches", _units())]:
                    return ("static", None, ATTACHED_UNIT, tuple(trait for trait, _ in given))
        return super().timed(face, action)

    def finished(self, face: Face, spell: bool) -> Face:
        """A keyword that the card goes on to explain is there once, and not twice."""
        done = super().finished(face, spell)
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
        if WORKS_BEHIND in parts(ability)[1:]:
            raise SenselessError("a unit keeps its ability in the backline always, or not at all")
        if ability[0] == "evolves_from" and face.stats.get("stage", 1) == 1:
            raise SenselessError("it evolves, so it needs the stage and the line of an evolution")
        if ability == ("no_penalty",) and face.stats.get("rarity", "Mythical") != "Mythical":
            raise SenselessError('only a Mythical is overcast. For your others, write "you do not pay" it')
        if ability in (("evolves_from",), ("attaches", _units())):
            return []
        ability = terms.rewritten(ability, _where_items_lie)
        return [_of_its_unit(ability) if face.type == "item" else ability]
