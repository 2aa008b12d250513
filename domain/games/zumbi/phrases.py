"""What the phrases of words.lark mean."""

from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.dialect import MEANINGS as EVERYDAY_MEANINGS
from domain.cards.compiler.everyday.meaning import grants, zones
from domain.cards.compiler.everyday.terms import AROUND, HOLDER
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    SELF,
    YOU,
    Place,
    SenselessError,
    Until,
    all_hold,
    event,
    every,
)
from domain.cards.compiler.sentences import parts
from domain.games.zumbi.abilities import ATTACHED_UNIT, WORKS_BEHIND
from domain.games.zumbi.board import ROUNDS
from domain.table.face import Node
from domain.table.traits import description

_ZUMBI_ZONE = "Zumbi Zone"
_ITS = terms.Its(SELF)


def player_damaged(_: Node) -> NoReturn:
    raise SenselessError("a player has no HP, so only a unit can be dealt damage")


def units(*filters: Node) -> Node:
    return every("unit", ("is", "unit"), *filters)


def _numbered_slot(number: int) -> str:
    if number != 4:
        raise SenselessError("of the numbered slots, text can name only slot 4")
    return _ZUMBI_ZONE


def _whole_row(whose: Node, row: str) -> Node:
    return units(("whose", whose), ("row", row))


def _round(how: str, number: Any) -> Node:
    return ("compare", ("round",), how, number)


def _acid(name: str) -> str:
    if name != "Acid Burn":
        raise SenselessError(f"{name} is not something that a unit suffers")
    return name


def attaches(cards: Node) -> list[Node]:
    filters = tuple(test for test in cards[3] if test not in (("is", "unit"), ("whose", YOU), ("target",)))
    if ("whose", OPPONENT) in filters:
        raise SenselessError("an item is attached only to a unit of its own player's")
    return [("attaches", units(*filters))]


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
        where = terms.on_the_side(OPPONENT, ("slots_in", where[1]))
    return ("relocate", cards, where)


def _slots_in(*said: Any) -> Node:
    slots = ("their_slots" if OPPONENT in said else "slots_in", said[-1])
    return terms.on_the_side(YOU, slots) if YOU in said else slots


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


def _attach(items: Node, unit: Node) -> Node:
    described, wearer = description(items), description(unit)
    if (described and described.noun != "item") or items[0] not in (
        "cards",
        "self",
        "it",
        "that",
        "recalled",
    ):
        raise SenselessError("only an item is attached")
    if described and any(test[:2] == ("in", "deck") for test in described.filters):
        raise SenselessError('an item in a deck has to be found first; begin with "search your deck for"')
    if OPPONENT in parts(unit):
        raise SenselessError("an item is attached only to a unit of its own player's")
    if wearer and wearer.how_many != (1, 1):
        raise SenselessError("an item is attached to one unit")
    return ("attach", items, narrowed(unit, ("whose", YOU)) if wearer else unit)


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
    "own_units": lambda: units(("whose", YOU)),
    "enemy_units": lambda: units(("whose", OPPONENT)),
    "the_opposite": lambda: units(("opposite", HOLDER)),
    "adjacent": lambda: ("next_to", AROUND),
    "its_neighbours": lambda: units(("next_to", IT)),
    "opposite_this": lambda: ("opposite", HOLDER),
    "in_front_of_this": lambda: ("in_front_of", HOLDER),
    "beside_it": lambda: ("beside", IT),
    "same_row": lambda card: ("same_row", card or AROUND),
    "same_column": lambda card: ("same_column", card or AROUND),
    "choose_line": lambda side: ("choose", ("cards", "unit", (1, 1), (("is", "unit"), *[side] * bool(side)))),
    "in_that_row": lambda: ("same_row", terms.PICKED),
    "in_that_column": lambda: ("same_column", terms.PICKED),
    "own_row": lambda: ("own_row",),
    "not_attached_to": lambda cards: attaches(units(("not", ("any_of", cards[3])))),
    "in_its_row": lambda: ("same_row", IT),
    "in_its_column": lambda: ("same_column", IT),
    "whose_row": lambda player, row: [("whose", player), ("row", row)],
    "in_enemy_row": lambda row: [("whose", OPPONENT), ("row", row)],
    "burnt_by": lambda name: _acid(name) and ("marked", "burning"),
    "unequipped": lambda: ("not", ("equipped",)),
    "maximum_hp": lambda amount: ("boost", "hp", amount),
    "player_damaged": player_damaged,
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
    "in_its_first_round": lambda card=IT: ("fit", card, (("new_this_round",),)),
    "round_parity": lambda odd: ("parity", ("round",), odd),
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
    "enters_own_row": lambda row: event("enters", condition=("fit", IT, (("row", row), ("whose", YOU)))),
    "played_at": lambda position: event("enters", condition=("fit", SELF, (position,))),
    "attached_now": lambda: event("plays", YOU, SELF),
    "player_evolves": lambda player, cards: [event("evolves", narrowed(cards, ("whose", player)))],
    "is_attached_to": lambda item, unit: [
        event("enters", narrowed(item, ("under", SELF if unit == IT else unit)))
    ],
    "player_attaches": lambda player, item, unit: [
        event("enters", narrowed(item, ("whose", player), *([("under", unit)] if unit else [])))
    ],
    "attach": _attach,
    "attaches": attaches,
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
    "swap_with": zones.swap_with,
    "swap_with_holder": lambda other: zones.swap_with(HOLDER, other),
    "into_a_slot": lambda cards, arrival: zones.move(cards, Place("arena", None), arrival),
    "slots_in": _slots_in,
    "slots_beside": lambda: ("slots_by", "next to", HOLDER),
    "slots_next_to": lambda card: ("slots_by", "next to", card),
    "slots_at_the_sides": lambda card: ("slots_by", "beside", card),
    "its_slot": lambda: ("slots_by", "of", IT),
    "this_slot": lambda: ("slots_by", "of", terms.Here(IT)),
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
    "its_stage": lambda stage: _one_card(("same_line", _ITS), ("stat", "stage", "exactly", stage)),
    "own_stage": lambda stage: _one_card(("same_line", HOLDER), ("stat", "stage", "exactly", stage)),
    "its_next_stage": lambda: _one_card(*_evolving_from(_ITS)),
    "of_its_line": lambda: ("same_line", _ITS),
    "evolving_from": lambda card: _evolving_from(card) + [("whose", YOU)] * (card in (SELF, ATTACHED_UNIT)),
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
