"""What sentences and the actions in them mean."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.cards.compiler.meaning.cards import in_place, narrowed, some_of_them
from domain.cards.compiler.meaning.parts import (
    AMONG_THEM,
    IT,
    OPPONENT,
    OWN_HAND,
    YOU,
    Bound,
    Count,
    Itself,
    Place,
    SenselessError,
    Until,
    event,
    every,
    flat,
)
from domain.table.face import Node
from domain.table.traits import Boost, EventPattern, Instead, When, description


def _effect(*actions: Any) -> Node:
    listed = [one for action in flat(actions) for one in (action[1:] if action[0] == "effect" else [action])]
    return ("effect", *listed)


def _only(action: Node) -> Node:
    return _only(action[1]) if action[0] == "effect" and len(action) == 2 else action


def chosen_first(action: Node, then: Callable[[Node], Node]) -> Node:
    """Moves the choice of an action's cards ahead of whatever decides whether the action happens."""
    at = 4 if action[0] == "damage" else 1
    cards = action[at] if len(action) > at else None
    if not isinstance(cards, tuple) or cards[0] != "cards" or cards[2] is None or action[0] == "discard":
        return then(action)
    return ("effect", ("choose", cards), then((*action[:at], IT, *action[at + 1 :])))


def _by(player: Node, action: Node) -> Node:
    if player == ("any_player",):
        raise SenselessError('it is not clear who acts: write "each player" or "target player"')
    return _only(action) if player == YOU else ("by", player, _only(action))


def _by_may(player: Node, action: Node) -> Node:
    """In "you may take one of them and put the rest on the bottom", the rest goes there either way."""
    *wished, last = _effect(action)[1:]
    picked = next((part for first in wished[:1] for part in first[1:2] if isinstance(part, tuple)), IT)
    if last[1:2] == (("rest",),) and (cards := description(picked)) and AMONG_THEM in cards.filters:
        return _by(player, _effect(("may", _only(_effect(*wished))), last))
    return _by(player, ("may", _only(action)))


def _move(cards: Node, *places: Place, verb: str = "move") -> Node:
    theirs = (described := description(cards)) and ("whose", OPPONENT) in described.filters
    if theirs and any(place.whose == YOU for place in places):
        raise SenselessError("a card can go only to its owner's zones")
    return (verb, cards, *map(_bound, places))


def _bound(place: Place) -> Node:
    bound = Bound((place.zone, place.how))
    bound.whose = place.whose
    return bound


def _timed_ability(until: Until, ability: Node) -> Node:
    return ("give", YOU, ((ability, until.when),))


def _timed_trigger(until: Until, events: list[Node], action: Node) -> Node:
    patterns = [EventPattern(*each) for each in events]
    patterns = [
        each._replace(subject=IT, condition=_of_the_subject(each.condition))
        if isinstance(each.subject, Itself)
        else each
        for each in patterns
    ]
    return _timed_ability(until, When("when", tuple(patterns), action))


def _of_the_subject(node: Any) -> Any:
    if isinstance(node, Itself):
        return ("recalled", "subject")
    return tuple(map(_of_the_subject, node)) if type(node) is tuple else node


def _timed_replacement(cards: Node, would: Node, until: Until, action: Node) -> Node:
    return _timed_ability(until, Instead("instead", EventPattern(*would)._replace(subject=cards), action))


def _for_the_time(until: Until, grant: Node) -> Node:
    if grant[0] != "give":
        raise SenselessError("that cannot be made to last for a time")
    _, who, given = grant
    return ("give", who, tuple((trait, own or until.when) for trait, own in given))


class Opening(tuple[Any, ...]):
    """A grant whose duration began the sentence, and so is also that of the grants after it."""

    until: Until


def _opening(until: Until, grant: Node) -> Node:
    opening = Opening(_for_the_time(until, grant))
    opening.until = until
    return opening


def _clauses(first: Node, then: Node | None) -> Node:
    if not isinstance(first, Opening):
        return first if then is None else _effect(first, then)
    if then is None:
        return tuple(first)
    steps = (_for_the_time(first.until, step) if step[0] == "give" else step for step in _effect(then)[1:])
    return _effect(tuple(first), *steps)


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "effect": _effect,
    "clauses": _clauses,
    "by": _by,
    "by_may": _by_may,
    "modes": lambda count: ("modes", count, ()),
    "modes_at_least": lambda count: ("modes", count, (), True),
    "by_chosen_player": lambda action: _effect(("choose_player",), _by(("that_player",), action)),
    "unless_they": lambda action, player, price: chosen_first(
        action, lambda threat: ("unless", _by(player, ("may", price)), threat)
    ),
    "each_after": lambda action, amount: ("for_each", amount, action),
    "later_after": lambda action, moment: ("later", moment, action),
    "if_after": lambda action, condition: ("if", condition, action),
    "unless_after": lambda action, condition: ("if", ("untrue", condition), action),
    "later_turn_ends": lambda: event("turn_ends"),
    "later_own_turn_ends": lambda: event("turn_ends", YOU),
    "later_turn_starts": lambda: event("turn_starts", YOU),
    "for_the_time": _for_the_time,
    "opening_for": _opening,
    "timed_trigger": _timed_trigger,
    "trigger_for_the_time": lambda events, until, action: _timed_trigger(until, events, action),
    "replacement_for_the_time": _timed_replacement,
    "timed_ability": _timed_ability,
    "timed_both": lambda until, grant, ability: _effect(
        _for_the_time(until, grant), _timed_ability(until, ability)
    ),
    "move": _move,
    "arrange": lambda cards, place: _move(cards, place, verb="arrange"),
    "scatter": lambda cards, place: _move(cards, place, verb="scatter"),
    "move_from": lambda cards, place, source: _move(narrowed(cards, in_place(source)), place),
    "move_some": lambda count, place: _move(some_of_them(Count((count, count))), place),
    "reveal_into": lambda cards, place: _effect(("reveal", cards), _move(IT, place)),
    "put_back": lambda cards: ("arrange", cards, ("deck", "top")),
    "deal_out": lambda cards, place, *shares: _effect(_move(cards, place), *shares),
    "shuffle_own": lambda: ("shuffle", ("actor",)),
    "shuffle_into": lambda cards, _: ("shuffle_in", cards),
    "search_for": lambda whose, cards: _effect(("search", whose), ("choose", narrowed(cards, AMONG_THEM))),
    "reveal_until_from": lambda _, cards: ("reveal_until", cards),
    "the_named_card": lambda _: every("card", ("named", None)),
    "draw_until": lambda size: ("draw", ("excess", size, ("count", every("card", OWN_HAND)))),
    "doubled": lambda cards, stat, until: (
        "give",
        cards,
        ((Boost("boost", stat, ("stat_of", cards, stat)), until.when),),
    ),
    "count_up": lambda group: ("remember", ("count", group.cards())),
}
