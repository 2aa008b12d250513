"""What the phrases of actions.lark for joining actions, for numbers and for chance mean."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.meaning.grants import give
from domain.cards.compiler.everyday.terms import (
    ACTOR,
    DEALT,
    DID,
    HEALTH,
    HOLDER,
    X,
    by,
    effect,
)
from domain.cards.compiler.meaning import actions as shared
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    SELF,
    SenselessError,
    Timed,
    Until,
    event,
    flat,
)
from domain.cards.compiler.sentences import names_cards, parts, uses
from domain.engine.continuous import durations
from domain.engine.everyday.traits import ATTACK, FULL_HEALTH
from domain.table.face import Node
from domain.table.traits import Amount, description

_AMOUNT_AT = {"gain": 1, "lose": 1, "draw": 1, "damage": 2, "heal": 2}
_A_CARD_CAN = (
    "damage",
    "heal",
    "destroy",
    "exile",
    "give",
    "create",
    "stun",
    "rotate",
    "splash",
    "push",
    "swap_places",
    "relocate",
    "set_stat",
    "move",
)


def doings(cards: Node, *said: Any) -> Node:
    """ "It takes 1 damage and can't attack": the cards are chosen once."""
    _, *others = steps = flat(said)
    again = cards if description(cards) is None else IT
    if not any(map(callable, steps)):
        raise SenselessError("that is no more than a grant")
    return effect(
        *(
            step(who) if callable(step) else give(who, step)
            for step, who in zip(steps, [cards, *[again] * len(others)], strict=True)
        )
    )


def _gains_and_doings(cards: Node, gains: Any, later: Any) -> Node:
    return effect(give(cards, gains), doings(cards if description(cards) is None else IT, later))


def _done_by(card: Node, deeds: Node) -> Node:
    """ "This card heals all allies" is the same as "heal all allies"."""
    verbs = [
        action[0] if action[0] not in ("for_each", "if", "later") else action[2][0] for action in deeds[1:]
    ]
    if card[0] not in ("self", "it", "attached_unit") or (
        verbs[0] not in _A_CARD_CAN and verbs[:2] != ["choose", "set_stat"]
    ):
        raise SenselessError("a player does that, and not a card")
    steps: list[Node] = []
    for step in deeds[1:]:
        doer = terms.Doer(SELF) if card == IT and names_cards(tuple(steps)) else card
        steps.append(terms.rewritten(step, partial(_as_doer, doer)))
    return ("effect", *steps)


def _as_doer(doer: Node, part: Any) -> Any:
    return doer if part is HOLDER or part == ("itself",) else part


def _on_each_hit(blows: Node, deeds: Node) -> Node:
    """ "Its attacks stun the target"."""
    _, who, only, *until = blows
    if until:
        raise SenselessError("that can be said only of all its attacks, and not of one")
    if deeds[1][0] not in (*_A_CARD_CAN, "recurring") or not any(
        part[:1] == ("the",) or (only and part == IT) for part in parts(deeds)
    ):
        raise SenselessError('it does not say what the attack does to "the target"')
    hits = event("damages", SELF, terms.ANY_UNIT, ("done_by", ATTACK))
    return give(who, ("when", (hits._replace(condition=("fit", SELF, (only,))) if only else hits,), deeds))


def stun(cards: Node, until: Until | None) -> Node:
    lasting = until.when if until and until.when != terms.NEXT_TURN else durations.THROUGH_ITS_NEXT_TURN
    return ("stun", cards, lasting)


def _takes_over(cards: Node, until: Until | None) -> Node:
    if until is None or until.when == durations.FOR_GOOD:
        return ("take_over", cards)
    if until.when != "end of turn":
        raise SenselessError("control of a card is gained for good, or until the end of the turn")
    return effect(("take_over", cards), ("later", event("turn_ends"), ("give_back", IT)))


def _if_after(action: Node, condition: Node) -> Node:
    """In "destroy an enemy if it is damaged", "it" is that enemy."""
    cards = next((part for part in action[1:] if isinstance(part, tuple) and description(part)), None)
    if cards is None or not uses(condition, "it", "that"):
        return ("if", condition, action)
    if cards[2] is not None:
        return shared.chosen_first(action, lambda deed: ("if", condition, deed))
    if condition[0] != "fit":
        raise SenselessError('it is not clear what "it" is')
    return tuple(narrowed(cards, *condition[2]) if part is cards else part for part in action)


def paid_for(prices: Sequence[Node], action: Node) -> Node:
    """ "Pay 1 to draw": the action hangs on the last price, and that on the ones before."""
    for price in reversed(prices):
        payment = ("pay", *price[1:]) if price[0] == "lose" else price
        action = effect(payment, ("if", DID, action))
    return action


def _pays_to(player: Node, prices: Sequence[Node], action: Node) -> Node:
    payment, then = paid_for(prices, action)[1:]
    return by(player, effect(("may", payment), then))


def _until(duration: Until | None) -> str | None:
    return duration and duration.when


def _stat(stat: str) -> str:
    return HEALTH if stat == FULL_HEALTH else stat


def _roll_bound(bound: tuple[str, int]) -> Node:
    how, number = bound
    least = {"at least": number, "over": number + 1, "exactly": number}.get(how, 1)
    return ("rolled", least, {"at most": number, "under": number - 1, "exactly": number}.get(how, 100))


def _roll(sides: int) -> Node:
    if not 2 <= sides <= 100:
        raise SenselessError("a die has from 2 to 100 sides")
    return ("roll", sides)


def _one_of_two(count: int, first: Node, second: Node) -> Node:
    if count != 1:
        raise SenselessError("there are too few modes to choose from")
    return ("one_of", first, second)


def _if_instead(condition: Node, action: Node) -> Node:
    """If "you may ... instead" is declined, the usual thing is done. `shaping` puts that in."""
    steps = effect(action)[1:]
    return (
        "if_instead",
        condition,
        ("or_as_usual", action) if [step[0] for step in steps] == ["may"] else action,
    )


def _where(action: Node, amount: Amount) -> Any:
    return terms.replaced(action, X, amount)


def _steal(amount: Amount, counter: str, player: Node = OPPONENT) -> Node:
    return effect(by(player, ("lose", amount, counter)), ("gain", DEALT, counter))


def _amount_at(action: Node) -> int:
    if (at := _AMOUNT_AT.get(action[0])) is None:
        raise SenselessError("it is not clear which number that changes")
    return at


def _with_amount(action: Node, amount: Amount) -> Node:
    at = _amount_at(action)
    return (*action[:at], amount, *action[at + 1 :])


def _plus_for_each(action: Node, more: int, *said: Any) -> Node:
    return _with_amount(action, ("sum", action[_amount_at(action)], ("times", more, said[-1])))


def _each_capped(action: Node, amount: Amount, most: int) -> Node:
    """In "gain 2 life for each ally, up to 6", that is 6 life, as for a boost. "Up to 3" is 3 allies."""
    each = action[at] if (at := _AMOUNT_AT.get(action[0])) else 1
    if isinstance(each, int) and each > 1 and not most % each:
        most //= each
    return ("for_each", ("no_more_than", amount, most), action)


def _or_if(action: Node, amount: int, *said: Any) -> Node:
    """ "Deal 2 damage to an enemy, or 4 if it is damaged"."""
    return shared.chosen_first(action, lambda usual: ("if", said[-1], _with_amount(usual, amount), usual))


def _counters(count: Amount | None, name: str, cards: Node | None = None, sign: int = 1) -> Node:
    return ("add_counters" if sign > 0 else "remove_counters", cards or HOLDER, count or 1, name)


def _copy_stat(owned: tuple[Node, str], until: Until | None) -> Node:
    cards, stat = owned
    if description(cards) and cards[2] != (1, 1):
        raise SenselessError("it does not say whose number is copied")
    copying = (
        "set_stat",
        HOLDER,
        _stat(stat),
        ("stat_of", IT if description(cards) else cards, stat),
        _until(until),
    )
    return effect(("choose", cards), copying) if description(cards) else copying


def _swap_between(stat: str, cards: Node, until: Until | None) -> Node:
    if stat not in ("hp", "health", "atk"):
        raise SenselessError("two cards can swap only their attack or their health")
    return ("swap_between", cards, stat, _until(until))


def _swap_owned(owned: tuple[Node, str], other: Node, until: Until | None) -> Node:
    """`other` is cards, or cards with their stat."""
    cards, stat = (other, owned[1]) if isinstance(other[0], str) else other
    if stat != owned[1]:
        raise SenselessError("it mixes two numbers of a card")
    return _swap_between(stat, ("both", owned[0], cards), until)


def first_step(action: Node) -> Node:
    return first_step(action[1]) if action[0] in ("effect", "may") else action


def _for_each(amount: Amount, action: Node) -> Node:
    """If the action is done to "it", that may be each of the cards counted. `referents` decides."""
    step = first_step(action)
    aim = step[4:5] if step[0] == "damage" else step[1:2]
    aim = aim[0][1:2] if aim and isinstance(aim[0], tuple) and aim[0][:1] in (("only",), ("fit",)) else aim
    match amount, aim:
        case ("the", "number"), (("it",),):
            return ("each_of", IT, action)
        case ("count", ("cards", _, _, tests) as cards), (("it",) | ("that", _),) if not any(
            test[0] == "in" and test[1] in terms.OUT_OF_PLAY for test in tests
        ):
            return ("for_each_of", cards, action)
    return ("for_each", amount, action)


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "instead_if": lambda action, condition: _if_instead(condition, action),
    "if_instead": _if_instead,
    "for_each": _for_each,
    "where": _where,
    "one_of_two": _one_of_two,
    "pays_to": _pays_to,
    "paid_for": paid_for,
    "plus_for_each": _plus_for_each,
    "or_if": _or_if,
    "their_one_of": lambda player, *said: by(player, ("one_of", *map(effect, said[-2:]))),
    "puts_counters": _counters,
    "gains_counters": _counters,
    "is_given_counters": lambda count, name: lambda who: _counters(count, name, who),
    "removes_counters": lambda count, name, cards: _counters(count, name, cards, -1),
    "clears_counters": lambda name, cards: ("remove_counters", cards or HOLDER, None, name),
    "done_twice": lambda action: ("repeat", 2, action),
    "done_times": lambda action, count: ("repeat", count, action),
    "each_capped": _each_capped,
    "doings": doings,
    "gains_and_doings": _gains_and_doings,
    "done_by": _done_by,
    "on_each_hit": _on_each_hit,
    "is_slain": lambda: lambda who: ("destroy", who),
    "is_stunned_for": lambda until: lambda who: stun(who, until),
    "stun_for": stun,
    "takes_over_for": _takes_over,
    "if_after": _if_after,
    "silence_for": lambda cards, until: give(cards, Timed(("silenced",), _until(until))),
    # Numbers, and chance
    "gains_as_much": lambda counter, *_: ("gain", DEALT, counter),
    "gain_signed": lambda amount, counter: ("gain" if amount > 0 else "lose", abs(amount), counter),
    "player_gains": lambda amount, counter, player: by(player, ("gain", amount, counter)),
    "gains_player": lambda player, amount, counter: by(player, ("gain", amount, counter)),
    "raise_counter": lambda player, counter, amount: by(player, ("gain", amount, counter)),
    "lower_counter": lambda player, counter, amount: by(player, ("lose", amount, counter)),
    "lose_half": lambda counter: ("lose", ("share", ("counter", ACTOR, counter), 2), counter),
    "steal": _steal,
    "steal_from_opponent": _steal,
    "swap_totals": lambda *said: ("swap_counters", next(part for part in said if isinstance(part, str))),
    "set_stat_for": lambda owned, amount, until: (
        "set_stat",
        owned[0],
        _stat(owned[1]),
        amount,
        _until(until),
    ),
    "doubled": lambda cards, stat, until: ("scale_stat", cards, _stat(stat), 2, 1, until.when),
    "double_for": lambda owned, until: ("scale_stat", owned[0], _stat(owned[1]), 2, 1, _until(until)),
    "halve_for": lambda owned, until: ("scale_stat", owned[0], _stat(owned[1]), 1, 2, _until(until)),
    "swap_stats_for": lambda one, other, cards, until: ("swap_stats", cards, one, other, _until(until)),
    "swap_stats_of_for": lambda cards, one, other, until: ("swap_stats", cards, one, other, _until(until)),
    "swap_its_stats_for": lambda one, other, until: ("swap_stats", IT, one, other, _until(until)),
    "swap_between_for": _swap_between,
    "they_swap_for": lambda cards, stat, until: _swap_between(stat, cards, until),
    "swap_owned_for": _swap_owned,
    "flip_coin": lambda: ("roll", 2),
    "roll": _roll,
    "six": lambda: 6,
    "heads": lambda: ("rolled", 1, 1),
    "tails": lambda: ("rolled", 2, 2),
    "roll_bound": _roll_bound,
    "roll_range": lambda least, most: ("rolled", least, abs(most)),
    "roll_either": lambda one, other: ("or", ("rolled", one, one), ("rolled", other, other)),
    "rolled_even": lambda: ("rolled_parity", 0),
    "rolled_odd": lambda: ("rolled_parity", 1),
    "during_instead": _if_instead,
    "may_be_done_by": lambda card, deeds: ("may", _done_by(card, deeds)),
    "copy_stat_for": _copy_stat,
    "gain_same": lambda amount: ("gain", amount, terms.SAME_COUNTER),
    "lose_same": lambda amount: ("lose", amount, terms.SAME_COUNTER),
}
