"""What descriptions of cards and places mean."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from domain.cards.compiler.meaning.parts import (
    AMONG_THEM,
    IT,
    OPPONENT,
    SELF,
    YOU,
    Count,
    From,
    Group,
    Place,
    SenselessError,
    every,
    flat,
)
from domain.table.face import Node
from domain.table.traits import description


def _group(*parts: Any) -> Group:
    sorts = next(part for part in parts if isinstance(part, Group))
    filters = flat(list(part.filters) if part is sorts else part for part in parts)
    # In "a card whose level is the number of cards in your hand", the last words go with the nearer noun.
    for test, following in pairwise(filters):
        counts = test[0] == "stat" and isinstance(test[3], tuple) and test[3][0] == "count"
        if counts and not isinstance(following, From):
            raise SenselessError("it is not clear which cards the last words describe")
    return Group(sorts.noun, tuple(filters))


def count_of(group: Group) -> Node:
    if any(isinstance(test, From) for test in group.filters):
        raise SenselessError('cards are counted "in" a place')
    return ("count", group.cards())


def _the_one(group: Group) -> Node:
    if not any(test[0] == "extreme" for test in group.filters):
        raise SenselessError('it is not clear which card "the" means')
    return group.cards((1, 1))


def _sorts(*sorts: list[Any]) -> Group:
    """In "Light or Water creatures" the last word belongs to both."""
    last = sorts[-1][-1]
    if not isinstance(last, str):
        raise SenselessError("a noun is missing")
    if len(sorts) > 1 and len(sorts[-1]) > 1 and all(len(sort) == 1 for sort in sorts[:-1]):
        sorts = (*([*sort, last] for sort in sorts[:-1]), sorts[-1])
    tests = [tuple(("is", w) if isinstance(w, str) else w for w in sort if w != "card") for sort in sorts]
    return Group(last, tests[0] if len(tests) == 1 else (("any_of", *tests),))


def _described(count: Count | None, group: Group) -> Node:
    if count is None:
        count = Count((1, 1) if ("target",) in group.filters else None)
    return group.cards(count.range, *count.filters)


def _joined(word: str) -> Callable[[Node, Node], Node]:
    def join(first: Node, second: Node) -> Node:
        """In "a creature or a spell from your hand" the place belongs to both."""
        if first[0] != "cards":
            return (word, first, second)
        places = [test for test in second[3] if test[0] in ("in", "among")]
        if not any(test[0] in ("in", "among") for test in first[3]):
            first = (*first[:3], (*first[3], *places))
        if word == "both":
            return (word, first, second)
        kept = [tuple(test for test in cards[3] if test not in places) for cards in (first, second)]
        return ("cards", "card" if places else second[1], first[2], (("any_of", *kept), *places))

    return join


def _at_most(cards: Node) -> Node:
    return (*cards[:2], (0, cards[2][1]), cards[3]) if cards[0] == "cards" and cards[2] else cards


def narrowed(cards: Node, *filters: Node) -> Node:
    if described := description(cards):
        return described._replace(filters=(*described.filters, *filters))
    return ("only", cards, filters)


def in_place(place: Place) -> Node:
    return ("in", place.zone, place.whose)


def _stat_test(stat: str, bound: tuple[str, Any]) -> Node:
    how, amount = bound
    if isinstance(amount, tuple) and amount[0] == "stat_of" and amount[2] is None:
        amount = ("stat_of", amount[1], stat)
    return ("stat", stat, how, amount)


def _any_of(word: str) -> Callable[..., Node]:
    return lambda *names: (word, names[0]) if len(names) == 1 else ("any_of", *(((word, n),) for n in names))


def some_of_them(count: Count, *clauses: Any) -> Node:
    return ("cards", "card", count.range, (AMONG_THEM, *flat(clauses)))


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "place": lambda whose, zone: Place(zone, whose),
    "anyones_place": lambda zone: Place(zone, None),
    "destination": lambda place, how=None: place._replace(how=how),
    "deck_top": lambda whose=None: Place("deck", whose, "top"),
    "deck_bottom": lambda whose=None: Place("deck", whose, "bottom"),
    "either": _joined("either"),
    "both": _joined("both"),
    "one_or_both": lambda *parts: _joined("both")(*map(_at_most, parts)),
    "both_reversed": lambda first, second: ("both", first, second),
    "whole_hand": lambda whose: every("card", ("in", "hand", whose)),
    "only_from": lambda cards, place: narrowed(cards, in_place(place)),
    "this": lambda _: SELF,
    "the_same": lambda noun: ("that", noun),
    "revealed": lambda noun: ("recalled", "revealed" if noun == "card" else "found"),
    "discarded": lambda _: ("recalled", "discarded"),
    "chosen": lambda _: ("recalled", "chosen"),
    "other_party": lambda _: ("recalled", "other"),
    "top_cards": lambda count, whose: ("top", count or 1, whose or ("actor",)),
    "top_amount": lambda whose, amount: ("top", amount, whose),
    "described": _described,
    "some_of_them": some_of_them,
    "so_many": lambda group, amount: group.cards((amount, amount)),
    "one_card": lambda: Count((1, 1)),
    "another_card": lambda: Count((1, 1), (("other",),)),
    "exactly": lambda count: Count((count, count)),
    "up_to": lambda count: Count((0, count)),
    "as_many": lambda: Count((("that_many",), ("that_many",))),
    "up_to_that_many": lambda: Count((0, ("that_many",))),
    "any_number": lambda: Count((0, None)),
    "all_cards": lambda: Count(None),
    "group": _group,
    "sorts": _sorts,
    "enemy": lambda: ("whose", OPPONENT),
    "friendly": lambda: ("whose", YOU),
    "theirs": lambda: ("whose", ("their",)),
    "non": lambda trait: ("not", ("is", trait)),
    "in_place": in_place,
    "from_place": lambda place: From(in_place(place)),
    "the_one": _the_one,
    "among_them": lambda: AMONG_THEM,
    "other_than": lambda cards: ("not", ("among", cards)),
    "destroyed_this_way": lambda: ("among", ("recalled", "destroyed")),
    "this_way": lambda: ("among", IT),
    "discarded_this_way": lambda: ("among", IT),
    "put_this_way": lambda place: [("among", IT), in_place(place)],
    "stat_test": _stat_test,
    "bound_first": lambda bound, stat: _stat_test(stat, bound),
    "stat_or_less": lambda amount, stat: ("stat", stat, "at most", amount),
    "stat_or_more": lambda amount, stat: ("stat", stat, "at least", amount),
    "stat_than": lambda how, stat, amount: _stat_test(stat, (how, amount)),
    "stat_same": lambda stat, amount: _stat_test(stat, ("exactly", amount)),
    "at_most_its": lambda stat: ("stat", stat, "at most", ("stat_of", IT, stat)),
    "has_any": _any_of("has"),
    "name_holds_any": _any_of("name_holds"),
    "that_name": lambda: ("named", None),
    "at_most": lambda amount: ("at most", amount),
    "at_least": lambda amount: ("at least", amount),
    "so_many_or_more": lambda amount: ("at least" if amount else "exactly", amount),
    "equal_to": lambda amount: ("exactly", amount),
    "bound": lambda how, amount: (how, amount),
    "same_stat_of": lambda cards: ("stat_of", cards, None),
}
