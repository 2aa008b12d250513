"""What the phrases of conditions.lark mean."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.terms import ANY_UNIT, DEALT, FIELD, UNIT
from domain.cards.compiler.meaning import conditions as shared
from domain.cards.compiler.meaning.cards import in_place, narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    SELF,
    YOU,
    Group,
    Place,
    SenselessError,
    at_least_one,
    event,
    every,
    flat,
)
from domain.table.face import Node
from domain.table.traits import description


def _per(so_many: int | None, amount: Node) -> Node:
    return amount if so_many in (None, 1) else ("share", amount, so_many)


def _none(amount: Node) -> Node:
    return ("compare", amount, "exactly", 0)


def _counter_is(player: Node, counter: str, bound: tuple[str, Any]) -> Node:
    if isinstance(bound[1], tuple) and bound[1][0] == "stat_of" and bound[1][2] is None:
        raise SenselessError(f"a card has no {counter}")
    return ("compare", ("counter", player, counter), *bound)


def _is_the_only(cards: Node, group: Group, *more: Node) -> Node:
    return _none(
        ("count", group.cards(None, ("other",) if cards == SELF else ("not", ("among", cards)), *more))
    )


def _fit(cards: Node, *tests: Node) -> Node:
    condition: Node = shared.MEANINGS["fit_tests"](cards, tests)
    return condition


def _owned_is(owned: tuple[Node, str], bound: tuple[str, Any]) -> Node:
    (cards, stat), (how, amount) = owned, bound
    same = isinstance(amount, tuple) and amount[0] == "stat_of" and amount[2] is None
    return _fit(cards, ("stat", stat, how, ("stat_of", amount[1], stat) if same else amount))


def _is_empty(place: Place) -> Node:
    return _none(("count", every("card", in_place(place))))


def _attacks_of(player: Node) -> Node:
    return ("so_far", event("attacks", narrowed(ANY_UNIT, ("whose", player))))


def _has_so_many(player: Node, bound: tuple[str, int], group: Group) -> Node:
    condition: Node = shared.MEANINGS["has_so_many"](
        player, ("exactly", 0) if bound[1] == 0 else bound, group
    )
    return condition


def _has_destroyed(cards: Node | None = None) -> Node:
    """ "If a Golem is destroyed this way" asks only about the Golems among them."""
    described = description(cards) if cards else None
    if described and described.how_many not in (None, (1, 1)):
        raise SenselessError('it asks only whether any was destroyed; to count them, write "for each"')
    tests = [test for test in described.filters if test != ("is", UNIT)] if described else []
    return ("has_died", narrowed(IT, *tests) if tests else IT)


def _each_one(so_many: int = 1) -> Node:
    if so_many != 1:
        raise SenselessError("it does not say what is counted")
    return ("the", "number")


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "half": lambda amount: ("share", amount, 2),
    "half_up": lambda amount: ("share", ("sum", amount, 1), 2),
    "dealt": lambda *_: DEALT,
    "overkill": lambda: terms.OVERKILL,
    "stat_left_after": lambda stat, card: ("stat_of", card, stat),
    "total_of": lambda stat, cards: ("stat_of", cards, stat),
    "damage_on": lambda cards: ("stat_of", cards, "damage"),
    "every_so_many": lambda so_many, group: _per(so_many, ("count", group.cards())),
    "counter_held": lambda so_many, counter, player: _per(so_many, ("counter", player, counter)),
    "own_counter_held": lambda so_many, counter: _per(so_many, ("counter", YOU, counter)),
    "counter_below": lambda so_many, counter, top: _per(so_many, ("excess", top, ("counter", YOU, counter))),
    "damage_counted": lambda so_many, cards: _per(so_many, ("stat_of", cards, "damage")),
    "counters_counted": lambda name, card: ("counters", card or terms.HOLDER, name),
    "each_one_destroyed": lambda so_many: _per(
        so_many, ("count", every("card", ("among", ("it",)), ("in", terms.GRAVE, None)))
    ),
    "counter_is": _counter_is,
    "counter_than": lambda player, counter, how, rival: _counter_is(
        player, counter, (how, ("counter", rival, counter))
    ),
    "counter_at_most": lambda player, amount, counter: _counter_is(player, counter, ("at most", amount)),
    "counter_at_least": lambda player, amount, counter: _counter_is(player, counter, ("at least", amount)),
    "has_so_many": _has_so_many,
    "even": lambda: 0,
    "odd": lambda: 1,
    "counter_parity": lambda player, counter, odd: ("parity", ("counter", player, counter), odd),
    "has_parity_of": lambda player, odd, counter: ("parity", ("counter", player, counter), odd),
    "count_parity": lambda player, odd, group: (
        "parity",
        ("count", group.cards(None, ("whose", player))),
        odd,
    ),
    "owned_parity": lambda owned, odd: _fit(owned[0], ("stat_parity", odd, owned[1])),
    "owned_is": _owned_is,
    "is_empty": _is_empty,
    "is_the_only": _is_the_only,
    "is_your_only": lambda cards, group: _is_the_only(cards, group, ("whose", YOU)),
    "is_alone": lambda cards: _is_the_only(cards, Group(UNIT, (("is", UNIT),)), ("whose", YOU)),
    "there_is_another": lambda group: at_least_one(("count", group.cards(None, ("other",)))),
    "some_stand": lambda bound, group, test: ("compare", ("count", group.cards(None, *flat([test]))), *bound),
    "has_some": lambda player, group: _has_so_many(player, ("at least", 1), group),
    "has_died": lambda *parts: ("has_died", parts[-1]),
    "has_destroyed": _has_destroyed,
    "has_survived": lambda cards: ("fit", cards, (("in", FIELD, None),)),
    "player_attacked": lambda player: at_least_one(_attacks_of(player)),
    "player_did_not_attack": lambda player: _none(_attacks_of(player)),
    "has_not_played": lambda player, cards: _none(("so_far", event("plays", player, cards))),
    "dealt_by_attack": lambda: terms.DealtByAttack(DEALT),
    "half_dealt": lambda: ("share", DEALT, 2),
    "each_one": _each_one,
    "none_are": lambda group, test: _none(("count", group.cards(None, *flat([test])))),
    "any_are": lambda group, test: at_least_one(("count", group.cards(None, *flat([test])))),
    "counted_this_way": lambda group: ("count", group.cards(None, ("among", ("it",)))),
    "counted_exiled": lambda group: ("count", group.cards(None, terms.EXILED)),
    "counted_destroyed": lambda group: ("count", group.cards(None, ("among", ("recalled", "destroyed")))),
}
