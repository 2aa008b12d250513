"""What amounts and conditions mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from domain.cards.compiler.meaning.cards import count_of
from domain.cards.compiler.meaning.parts import IT, Group, all_hold, at_least_one, event, every, flat
from domain.table.face import Node
from domain.table.traits import description


def _held(player: Node, group: Group, *more: Node) -> Node:
    return ("count", group.cards(None, ("whose", player), *more))


def _fit(cards: Node, tests: Sequence[Node]) -> Node:
    if (described := description(cards)) and described.how_many is not None:
        fitting = every(described.noun, *described.filters, *tests)
        return ("compare", ("count", fitting), "at least", described.how_many[0])
    return ("fit", cards, tuple(tests))


def _has_both(player: Node, first: Group, second: Group) -> Any:
    """In "both a Light card and a Water card in your mana zone", the place belongs to both."""
    places = [test for test in second.filters if test[0] == "in"]
    return all_hold(at_least_one(_held(player, first, *places)), at_least_one(_held(player, second)))


def _has_none(player: Node, group: Group) -> Node:
    return ("compare", _held(player, group), "exactly", 0)


def _has_only(player: Node, group: Group) -> Node:
    places = tuple(test for test in group.filters if test[0] == "in")
    return ("fit", every(group.noun, *places, ("whose", player)), group.filters)


def _theirs(player: Node, group: Group) -> Node:
    """The same count for another player: "more cards in your hand than your opponent"."""
    plain = (
        ("in", test[1], None) if test[0] == "in" else test for test in group.filters if test[0] != "whose"
    )
    return _held(player, Group(group.noun, tuple(plain)))


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "count_of": count_of,
    "its_stat": lambda stat: ("stat_of", IT, stat),
    "stat_of_after": lambda stat, cards: ("stat_of", cards, stat),
    "fewer_than": lambda group, limit: ("excess", limit, ("count", group.cards())),
    "more_than": lambda group, rival: ("excess", ("count", group.cards()), _theirs(rival, group)),
    "all_hold": all_hold,
    "did": lambda _: ("did",),
    "did_not": lambda _: ("untrue", ("did",)),
    "at_least_one": lambda: ("at least", 1),
    "none_at_all": lambda: ("exactly", 0),
    "has_so_many": lambda player, bound, group: ("compare", _held(player, group), *bound),
    "has_both": _has_both,
    "hand_is_empty": lambda player: _has_none(player, Group("card", (("in", "hand", None),))),
    "has_another": lambda player, group: at_least_one(_held(player, group, ("other",))),
    "has_none": _has_none,
    "has_only": _has_only,
    "has_than": lambda player, how, group, rival: (
        "compare",
        _held(player, group),
        how,
        _theirs(rival, group),
    ),
    "there_are": lambda bound, group: ("compare", ("count", group.cards()), *bound),
    "so_many_are": lambda count, group, test: _fit(group.cards((count, count)), flat([test])),
    "fit_tests": _fit,
    "fit_group": lambda cards, group: _fit(cards, group.filters),
    "unfit_group": lambda cards, group: _fit(cards, (("not", ("any_of", group.filters)),)),
    "it_fits": lambda group: _fit(IT, group.filters),
    "it_does_not": lambda: ("otherwise",),
    "has_attacked": lambda: ("happened", "attacks"),
    "has_not_attacked": lambda: ("not", ("happened", "attacks")),
    "has_under": lambda cards, bound: ("compare", ("count", every("card", ("under", cards))), *bound),
    "has_entered": lambda: ("happened", "enters"),
    "was_destroyed": lambda cards: at_least_one(("so_far", event("destroyed", cards))),
    "has_played": lambda player, cards: at_least_one(("so_far", event("plays", player, cards))),
    "played_so_far": lambda group, player: ("so_far", event("plays", player, group.cards())),
    "destroyed_so_far": lambda group: ("so_far", event("destroyed", group.cards())),
    "twice": lambda amount: ("times", 2, amount),
    "they_differ": lambda stat: ("all_differ", IT, stat),
}
