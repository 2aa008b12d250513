"""What the phrases of cards.lark mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.quantities import EACH_PLAYER
from domain.cards.compiler.everyday.terms import COST, FIELD, GRAVE, UNIT
from domain.cards.compiler.meaning import cards as shared
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    YOU,
    Count,
    Group,
    Place,
    SenselessError,
    every,
    flat,
)
from domain.engine.everyday.traits import ATTACK, FULL_HEALTH, STUNNED, TAUNT
from domain.table.face import Node
from domain.table.traits import Cards, description

_IN_THE_GRAVE = ("in", GRAVE, None)
_UNDAMAGED = ("not", ("marked", "damage"))
_SHARED = ("is", "any_of", "whose", "other", "in", "among", "played_by")
_VAGUE = ("is", "whose", "other", "marked", "any_of", "not", "target", "is_token")
_PLAIN = ("is", "in", "among", "stat", "whose", "marked", "row", "any_of", "not")


class _Uncounted(Cards):
    """Cards that were printed with no "a", "each" or number."""


def _sorts(*sorts: list[Any]) -> Group:
    """A token, or a card called by its name, needs no other noun."""
    nouned = [[*sort, "card"] if not isinstance(sort[-1], str) else sort for sort in sorts]
    group: Group = shared.MEANINGS["sorts"](*nouned)
    filters = terms.replaced(group.filters, ("is", "token"), ("is_token",))
    return Group("card" if group.noun == "token" else group.noun, filters)


def _described(count: Count | None, group: Group) -> Node:
    if count and terms.BOTH in count.filters:
        if all(test[0] == "is" for test in group.filters):
            return terms.BOTH
        count = Count(None)
    away = any(test[0] == "in" and test[1] in terms.OUT_OF_PLAY for test in group.filters)
    if away and any(test[0] in (*terms.POSITIONS, "row", "stands_in") for test in group.filters):
        raise SenselessError("a card that is out of play stands in no slot")
    if count is None and any(test[0] in ("named", "extreme") for test in group.filters):
        count = Count((1, 1))
    described: Node = shared.MEANINGS["described"](count, group)
    return _Uncounted(*described) if count is None else described


def _either(first: Node, second: Node) -> Node:
    if description(first) and first[2] != second[2]:
        raise SenselessError(
            'the two sides of "or" differ in number; write "either ... or ..." with two verbs'
        )
    places = [
        {test for test in cards[3] if test[0] == "in"} for cards in (first, second) if description(cards)
    ]
    if len(places) == 2 and places[0] != places[1] and any(t[1] not in terms.IN_PLAY for t in places[0]):
        raise SenselessError(
            'the two sides of "or" are in different places; write "either ... or ..." with two verbs'
        )
    either: Node = shared.MEANINGS["either"](first, second)
    return either


def _sided_group(*parts: Any) -> Group:
    tests = flat(parts)
    if ("whose", YOU) in tests and ("attacking_now", None) in tests:
        # "Attackers" are the opponent's only if nothing says otherwise.
        tests = [test for test in tests if test != ("whose", OPPONENT)]
    return Group(UNIT, (*tests, ("is", UNIT)))


def _no_neighbours() -> Node:
    raise SenselessError("this game has no slots, so no card is next to another")


def _the_one(group: Group) -> Node:
    """ "The spell in your opponent's spell zone" says where it is, so it is whichever is there."""
    if any(test[0] == "extreme" for test in group.filters):
        return group.cards((1, 1))
    if all(test[0] in _VAGUE for test in group.filters):
        raise SenselessError('it is not clear which card "the" means')
    return group.cards()


def _the_last(group: Group) -> Node:
    if not any(test[0] == "in" for test in group.filters):
        raise SenselessError('it is not clear where "the last" one is')
    return ("newest", group.cards())


def _struck(event: str, *, by_it: bool) -> Callable[..., Node]:
    """ "Cards damaged by this" is a trigger in disguise, which `shaping` unmasks."""
    return lambda card, means=None: ("struck", event, card, by_it, means)


def _costing(bound: tuple[str, Any]) -> Node:
    test: Node = shared.MEANINGS["stat_test"](COST, bound)
    return test


def _except_for(group: Group) -> Node:
    return ("not", group.filters[0] if len(group.filters) == 1 else ("any_of", group.filters))


def _kinds_first(*said: Any) -> Group:
    """ "A non-Mythical enemy unit", and "a Mythical enemy"."""
    tests = [("is", part) if isinstance(part, str) else part for part in flat(said)]
    group = next((part for part in tests if isinstance(part, Group)), Group(UNIT, (("is", UNIT),)))
    return Group(group.noun, (*group.filters, *(test for test in tests if test is not group)))


def _stat_among(stat: str, *said: Any) -> Node:
    if any(isinstance(part, str) and part != stat for part in said):
        raise SenselessError("it mixes two numbers of a card")
    return ("any_of", *((("stat", stat, "exactly", part),) for part in said if isinstance(part, int)))


def _both(first: Node, second: Node) -> Node:
    """In "your other Beasts and Dragons" or "Beasts and Dragons you control", the side is that of both."""
    one, other = description(first), description(second)
    if one and other and isinstance(second, _Uncounted):
        _check_shared(one, other)
        placed = any(test[0] in (*terms.POSITIONS, "in") for test in one.filters)
        if one.how_many is None and not placed and not any(t[0] in terms.POSITIONS for t in other.filters):
            first = first if _sides(one.filters) else shared.narrowed(first, *_sides(_after_noun(other)))
            second = second if _sides(other.filters) else shared.narrowed(second, *_sides(one.filters))
    elif one and any(test[0] in ("whose", "target") for test in one.filters):
        # In "an enemy and a card in your graveyard", the place is that of the second alone.
        return ("both", first, second)
    both: Node = shared.MEANINGS["both"](first, second)
    return both


def _check_shared(one: Cards, other: Cards) -> None:
    """`other` has no "a" or "each" of its own, so what is said of either may be meant for both."""
    if one.how_many and all(test[0] in _PLAIN for test in other.filters):
        raise SenselessError('it does not say how many of the second kind; write "a", "each", or "or"')
    narrow = any(test[0] not in _SHARED for test in one.filters)
    if one.how_many is None and (
        all(test[0] in ("is", "whose") for test in other.filters)
        if narrow
        else any(test[0] not in _SHARED for test in _after_noun(other))
    ):
        raise SenselessError(
            'it has two readings: the description is of one kind, or of both. For both, join them with "or"'
        )


def _sides(tests: Sequence[Node]) -> list[Node]:
    return [test for test in tests if test[0] in ("whose", "other")]


def _after_noun(cards: Cards) -> Sequence[Node]:
    kinds = [at for at, test in enumerate(cards.filters) if test[0] in ("is", "any_of")]
    return cards.filters[kinds[-1] + 1 :] if kinds else ()


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "side_of": lambda whose: Place(FIELD, whose),
    "the_field": lambda: Place(FIELD, None),
    "each_place": lambda zone: Place(zone, EACH_PLAYER),
    "each_side": lambda: Place(FIELD, EACH_PLAYER),
    "to_own_field": lambda: Place(FIELD, YOU),
    "the_attacker": lambda *_: terms.ATTACKER,
    "the_target": lambda *_: terms.TARGET,
    "the_defender": lambda *_: terms.Defender(terms.TARGET),
    "the_rival": lambda *_: terms.RIVAL,
    "the_slain": lambda _: terms.SLAIN,
    "the_sacrificed": lambda _: terms.SACRIFICED,
    "that_enemy": lambda *_: terms.on_the_side(OPPONENT, ("that", UNIT)),
    "that_ally": lambda *_: terms.on_the_side(YOU, ("that", UNIT)),
    "discarded_this_way": lambda: terms.Discarded(("among", IT)),
    "damaged_this_way": lambda: ("among", ("recalled", "damaged")),
    "exiled_this_way": lambda: terms.EXILED,
    "whole_grave": lambda whose: every("card", ("in", GRAVE, whose)),
    "top_of_grave": lambda whose: ("newest", every("card", ("in", GRAVE, whose))),
    "the_last": _the_last,
    "its_neighbours": _no_neighbours,
    "the_one": _the_one,
    "some_of_those": lambda count: shared.some_of_them(Count((count, count))),
    "one_unit": lambda: terms.ONE_UNIT,
    "x_cards": lambda: Count((terms.X, terms.X)),
    "one_at_random": lambda: Count((1, 1), (("random",),)),
    "sorts": _sorts,
    "described": _described,
    "sided_group": _sided_group,
    "attackers": lambda: [("whose", OPPONENT), ("attacking_now", None)],
    "named_sort": lambda name, noun="card": [("named", name), noun],
    "typed_sort": lambda kind, noun="card": [kind, noun],
    "of_kind": lambda kind: ("is", kind),
    "not_of_kind": lambda kind: ("not", ("is", kind)),
    "with_counters": lambda bound, name: ("with_counters", name, *bound),
    "attacks_anything": lambda: ("attacking_now", None),
    "undamaged": lambda: _UNDAMAGED,
    "stunned_now": lambda: ("has", STUNNED),
    "taunting": lambda: ("has", TAUNT),
    "most_damaged": lambda: ("extreme", "highest", "damage"),
    "cheapest": lambda: ("extreme", "lowest", COST),
    "costing": _costing,
    "costing_exactly": lambda cost: _costing(("exactly", cost)),
    "price_bound": lambda bound, *_: bound,
    "cheap": lambda cost, _: _costing(("at most", cost)),
    "at_most_so_much": lambda amount, _: ("at most", amount),
    "at_least_so_much": lambda amount, _: ("at least", amount),
    "in_the_grave": lambda: _IN_THE_GRAVE,
    "died_this_turn": lambda: [_IN_THE_GRAVE, ("befell", "destroyed")],
    "played_by": lambda player: ("played_by", player),
    "struck_by": _struck("damages", by_it=True),
    "struck_at_by": lambda card: ("struck", "damages", card, True, ATTACK),
    "slain_by": _struck("destroys", by_it=True),
    "striking": _struck("attacks", by_it=False),
    "hurting": _struck("damages", by_it=False),
    "slaying": _struck("destroys", by_it=False),
    "below": lambda amount: ("under", amount),
    "above": lambda amount: ("over", amount),
    "its_same_stat": lambda: ("stat_of", IT, None),
    "not_in": lambda place: ("not", shared.in_place(place)),
    "did_not_attack_last_turn": lambda: ("rested", "attack"),
    "has_not_attacked_so_far": lambda: terms.SoFar(("not", ("happened", "attacks"))),
    "was_damaged": lambda: ("happened", "damaged"),
    "was_not_damaged": lambda: ("not", ("happened", "damaged")),
    "was_attacked": lambda: ("attacked_before",),
    "was_not_attacked": lambda: ("not", ("attacked_before",)),
    "was_healed": lambda: ("happened", "healed"),
    "alive": lambda: ("in", FIELD, None),
    "half_health": lambda: ("half_health", "at most"),
    "below_half_health": lambda: ("half_health", "under"),
    "stat_below": lambda amount, stat: ("stat", stat, "under", amount),
    "own_standing": lambda test: ("fit", terms.Holder(IT), tuple(flat([test]))),
    "own_attacked": lambda by: ("fit", terms.Holder(IT), (("attacked_now", by),)),
    "as_full_health": lambda: FULL_HEALTH,
    "so_many_different": lambda count: Count((count, count), (("different",),)),
    "up_to_different": lambda count: Count((0, count), (("different",),)),
    "except_for": _except_for,
    "the_two": lambda: terms.BOTH,
    "kinds_first": _kinds_first,
    "stat_among": _stat_among,
    "remaining": lambda stat: stat,
    "both_cards": lambda: Count(None, (terms.BOTH,)),
    "stat_than_this": lambda how, stat: ("stat", stat, how, ("stat_of", terms.THIS_UNIT, stat)),
    "both": _both,
    "either": _either,
}
