"""What the phrases of abilities.lark mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.meaning.damage import damage
from domain.cards.compiler.everyday.meaning.grants import give, times
from domain.cards.compiler.everyday.meaning.protection import NO_DAMAGE
from domain.cards.compiler.everyday.meaning.triggers import and_then, guarded
from domain.cards.compiler.everyday.meaning.zones import move
from domain.cards.compiler.everyday.terms import ANY_UNIT, HOLDER, Doing, effect
from domain.cards.compiler.meaning import abilities as shared
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    SELF,
    YOU,
    Place,
    SenselessError,
    Timed,
    event,
    every,
    flat,
)
from domain.cards.compiler.sentences import parts, uses
from domain.engine.continuous import durations
from domain.engine.everyday.traits import ATTACK, ExtraCost, Takes
from domain.table.face import Node
from domain.table.traits import EventPattern, Static, description, read_trait

BATTLE_EVENTS = ("attacks", "attacked", "enters_battle", "defends")
"""Those that come before a battle's damage."""
_ONCE_A_TURN = ("unspent", 1, "turn")


def conditioned(condition: Node, ability: Node) -> Node:
    """The same ability, but only while a condition holds, or only so often."""
    often = condition[0] == "unspent"
    # Outside a trigger's own words, "it" in such a condition is this card.
    own = terms.replaced(condition, IT, SELF)
    match ability:
        case ("when", patterns, action):
            return ("when", tuple(guarded(pattern, own) for pattern in patterns), action)
        case ("instead", pattern, action):
            return ("instead", guarded(pattern, own), action)
        case ("activated", prices, action, *_) if often and condition[2] in ("turn", "round"):
            return ("activated", prices, action, *[condition[1]] * (condition[1] > 1))
        case ("activated", prices, *rest):
            return ("activated", (*prices, ("use_up", *condition[1:]) if often else ("only_if", own)), *rest)
        case ("takes", *rest, None) if often and condition[1] == 1:
            return ("takes", *rest, condition[2])
        case ("static", before, who, (("takes", ("redirected", _), *_, None) as takes,)) if (
            often and condition[1] == 1
        ):
            return ("static", before, who, ((*takes[:-1], condition[2]),))
        case ("armour", amount) if often and condition[1] == 1:
            return Takes("takes", ("plus", -amount), period=condition[2])
        case ("extra_cost" | "limit" | "spell", *_):
            raise SenselessError("the way that a card is played cannot depend on that")
        case _ if often:
            raise SenselessError("that holds all the time, so it cannot be limited to so many times")
        case ("static", before, who, traits):
            return ("static", and_then(before, own), who, traits)
    return Static("static", own, SELF, (read_trait(ability),))


def _each_conditioned(condition: Node, abilities: Any) -> list[Node]:
    return [conditioned(condition, ability) for ability in flat([abilities])]


class _Subjectless(list[Any]):
    """Abilities that were printed with no word for whose they are."""


def static(condition: Node | None, grant: Any) -> Any:
    """In "your units get +1 while they are damaged", the condition is asked of each."""
    if isinstance(grant, Timed):
        raise SenselessError("it lasts for a time, but nothing says when it begins")
    if grant[0] != "give":
        raise SenselessError("nothing says when it happens")
    _, who, given = grant
    if who[0] in ("that", "recalled"):
        raise SenselessError(
            "it speaks of a card that an earlier sentence chose, but does not say for how long"
        )
    given = tuple((trait, None if until == durations.FOR_GOOD else until) for trait, until in given)
    if uses((who, given), "the", "struck", "dealt", "x") and not any(t[0] == "when" for t, _ in given):
        raise SenselessError("nothing says when it happens")
    if any(trait[0] == "costs" and trait[3] == "stay" for trait, _ in given):
        raise SenselessError('nothing says when "the next" card is counted from')
    match condition:
        case ("fit", ("it",) as it, tests) if description(who) and not isinstance(it, terms.Holder):
            who, condition = narrowed(who, *tests), None
        case ("fit", ("it",) as it, tests) if who[0] == "attached_unit" or isinstance(it, terms.Holder):
            condition = ("fit", who if who[0] == "attached_unit" else SELF, tests)
        case ("fit", ("self",), (("in", zone, _),)) if zone in terms.IN_PLAY:
            condition = None
    found = shared.static(condition, ("give", who, given))
    return _Subjectless(flat([found])) if isinstance(who, terms.Holder) else found


def _and_also(first: Any, then: Any) -> list[Node]:
    if isinstance(then, _Subjectless) and any(
        each[0] == "static" and each[2][0] not in ("self", "attached_unit") for each in flat([first])
    ):
        raise SenselessError(
            "it is not clear which cards the last words are about; give them a sentence of their own"
        )
    return flat([first, then])


def _static_for_each(amount: Node, grant: Node) -> Any:
    _, who, given = grant
    return static(None, give(who, [Timed(times(trait, amount), until) for trait, until in given]))


def when(events: Any, action: Node) -> Node:
    if uses(action, "struck"):
        raise SenselessError("it speaks of two different times")
    return ("when", tuple(flat([events])), action)


def _trigger_after(action: Node, events: Any) -> Node:
    """ "Draw a card when this attacks". In "this gets +1 whenever it attacks", "it" is that card."""
    if uses(action, "the") and all(each[1].startswith(("turn", "round")) for each in flat([events])):
        raise SenselessError('nothing says what "the target" is')
    match action:
        case ("effect", ("give", _, ((trait, None),))) if trait[0] != "boost":
            if all(each[1] in BATTLE_EVENTS for each in flat([events])):
                raise SenselessError("that holds during the battle, and is not given anew each time")
    return when(events, action)


def _grant_when(grant: Any, events: Any) -> Node:
    """ "Gets +2 when it attacks" is for that battle."""
    if isinstance(grant, Timed) or grant[0] != "give" or any(until for _, until in grant[2]):
        raise SenselessError("that is an ordinary trigger")
    if any(each[1] not in BATTLE_EVENTS for each in flat([events])):
        raise SenselessError("that is an ordinary trigger")
    return when(events, effect(("give", grant[1], tuple((t, durations.END_OF_BATTLE) for t, _ in grant[2]))))


def _first_time_instead(cards: Node, would: Node, period: str | None, action: Node) -> Node:
    pattern = EventPattern(*would)._replace(subject=cards)
    return ("instead", guarded(pattern, ("unspent", 1, period or "game")), action)


def usable(action: Node) -> Node:
    """An effect that a player may use by choice. `shaping` takes its price out of it."""
    match action:
        case ("effect", ("give", _, given)) if not any(until or t[0] == "boost" for t, until in given):
            if not any(trait[0] == "attacks_again" or trait[0] == "costs" for trait, _ in given):
                raise SenselessError("that holds all the time, so it cannot be limited to so many times")
    return ("activated", (), action)


def _usable(often: Node, during: Node | None, action: Node) -> Node:
    ability = conditioned(often, usable(action))
    return conditioned(during, ability) if during else ability


def _during_effect(during: Node, action: Node) -> Node:
    if not uses(during, "turn_of") or ("in_phase", "battle") in parts(during) or action[1][0] != "may":
        raise SenselessError('it does not say when in that turn: write "you may", or "at the start of"')
    return conditioned(during, usable(action))


def check_number(keyword: str, number: int | None, definition: Any) -> None:
    if number is not None and not any(number in part for part in parts(tuple(flat([definition])))):
        raise SenselessError(
            f'the words after "{keyword} {number}" have no {number} in them; make the two agree'
        )


def _defined_as(name: str, ability: Any, number: int | None = None) -> list[Any]:
    """A designer's own definition takes the place of ours."""
    check_number(name, number, ability)
    restated = any(part[:2] == ("keyword", name) for part in parts(tuple(flat([ability]))))
    return flat([None if restated else ("called", name), ability])


def extra_cost(prices: Sequence[Node]) -> Node:
    """The card is still in the hand when it is asked whether the hand can pay."""
    if not prices:
        raise SenselessError("it does not say what the additional cost is")
    apart = (("discard", narrowed(p[1], ("other",))) if p[0] == "discard" else p for p in prices)
    return ExtraCost("extra_cost", tuple(apart))


def _playable_if(card: Node, condition: Node) -> Node:
    if card != SELF:
        raise SenselessError("a card can say that only of itself")
    return ExtraCost("extra_cost", (("only_if", condition),))


def given_up(cards: Node) -> Node:
    """A price is paid with one's own cards, unless it names another side, or a graveyard that is anyone's."""
    tests = described.filters if (described := description(cards)) else ()
    anyones = any(test[0] == "in" and test[1:] in (("graveyard", None), ("trash", None)) for test in tests)
    return (
        cards if anyones or any(test[-1] == OPPONENT for test in tests) else narrowed(cards, ("whose", YOU))
    )


def _own_move(cards: Node, place: Place) -> Node:
    return move(narrowed(cards, ("whose", YOU)) if place.whose == YOU else given_up(cards), place)


def _runs_out(player: Node, *said: Any) -> Node:
    if any(isinstance(part, int) and part for part in said):
        raise SenselessError("only the loss of the game can be replaced")
    return ("instead", event("runs_out", player), said[-1])


def _static_or(grant: Any, boons: Any, condition: Node) -> list[Any]:
    """ "It gets +2, or +4 if it is damaged"."""
    usual = static(None, grant) and grant
    if description(usual[1]):
        raise SenselessError("that can be said only of one card")
    own = terms.replaced(condition, IT, usual[1])
    return flat([static(("untrue", own), usual), static(own, give(usual[1], boons))])


def _hurt_own(amount: int, card: Node) -> Node:
    return ("suffer", card, amount)


def _enters_with(cards: Node | None, gift: Doing) -> Node:
    if (described := description(cards or SELF)) and described.how_many is not None:
        raise SenselessError("it chooses a card, but nothing says when")
    return when(event("enters", cards if described else SELF), effect(gift(IT)))


def _takes_attacks(cards: Node, guard: Node) -> Node:
    if guard[0] not in ("self", "attached_unit"):
        raise SenselessError("it is not clear which card takes the attacks")
    return when(event("attacked", cards), effect(("redirect", guard)))


def _instead_of_attacking(action: Node) -> Node:
    unspent = ("fit", HOLDER, (("not", ("happened", "attacks")),))
    wished = action[1] if action[0] == "effect" and len(action) == 2 else action
    spent = give(HOLDER, Timed(("cant_attack", None), "end of turn"))
    return ("activated", (("only_if", unspent),), effect(wished[1] if wished[0] == "may" else action, spent))


def _first_hit(cards: Node, period: str | None, change: Node, by: str | None) -> Any:
    described = description(cards)
    whichever = described._replace(how_many=None) if described and change[0] == "redirected" else cards
    return static(None, give(whichever, Takes("takes", change, by, period=period or "stay")))


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "when": when,
    "trigger_after": _trigger_after,
    "grant_when": _grant_when,
    "each_turn": lambda action: _trigger_after(action, event("turn_starts", YOU)),
    "defined_as": _defined_as,
    "counted_defined_as": lambda name, number, ability: _defined_as(name, ability, number),
    "defined_as_effect": lambda name, action: _defined_as(name, ("bare", action)),
    "counted_defined_as_effect": lambda name, number, action: _defined_as(name, ("bare", action), number),
    "playable_only": lambda card, condition: _playable_if(card or SELF, condition),
    "bare_counted": lambda name: ("keyword", name, 1),
    "only_while": _each_conditioned,
    "only_so_often": _each_conditioned,
    "so_often_during": lambda often, during, each: _each_conditioned(during, _each_conditioned(often, each)),
    "usable": _usable,
    "usable_during": lambda during, often, action: _usable(often, during, action),
    "usable_after": lambda action, often: _usable(often, None, action),
    "during_effect": _during_effect,
    "priced_so_often": lambda prices, action, often: conditioned(often, ("activated", tuple(prices), action)),
    "when_so_often": lambda events, action, often: conditioned(often, when(events, action)),
    "free_ability": usable,
    "limit": lambda *said: ("limit", said[-1]),
    "extra_cost": lambda *said: extra_cost(said[-1]),
    "last_extra_cost": lambda *said: extra_cost(said[-1]),
    "playable_if": lambda condition: _playable_if(SELF, condition),
    "own_playable_if": _playable_if,
    "first_time_instead": _first_time_instead,
    "first_time_instead_after": lambda period, cards, would, act: _first_time_instead(
        cards, would, period, act
    ),
    "first_hit_prevented": lambda cards, period: static(
        None, give(cards, Takes("takes", NO_DAMAGE, period=period or "stay"))
    ),
    "once": lambda period: ("unspent", 1, period),
    "twice_in": lambda period: ("unspent", 2, period),
    "times_in": lambda count, period: ("unspent", count, period),
    "only_once": lambda: ("unspent", 1, "game"),
    "times_in_all": lambda count: ("unspent", count, "stay"),
    "static": lambda grant: static(None, grant),
    "static_while": static,
    "while_static": lambda grant, condition: static(condition, grant),
    "unless_static": lambda grant, condition: static(("untrue", condition), grant),
    "static_for_each": _static_for_each,
    "static_where": lambda grant, amount: static(None, terms.replaced(grant, terms.X, amount)),
    # Prices
    "runs_out": _runs_out,
    "would_lose": _runs_out,
    "static_or": _static_or,
    "counter_price": lambda count, name, card: ("remove_counters", card or HOLDER, count or 1, name),
    "discard_hand": lambda: ("discard", every("card", ("in", "hand", YOU))),
    "own_move": _own_move,
    "hurt_own": _hurt_own,
    "pay_health": lambda amount: _hurt_own(amount, HOLDER),
    "once_during": lambda during, action: _usable(_ONCE_A_TURN, during, action),
    "once_during_ability": lambda during, each: _each_conditioned(
        during, _each_conditioned(_ONCE_A_TURN, each)
    ),
    "priced_then_often": lambda prices, often, action: conditioned(
        often, ("activated", tuple(prices), action)
    ),
    "not_playable": lambda card, condition: _playable_if(card or SELF, ("untrue", condition)),
    "enters_with": _enters_with,
    "takes_attacks": lambda guard, cards: _takes_attacks(cards, guard or HOLDER),
    "attacks_go_to": _takes_attacks,
    "carries_over": lambda victim: when(
        event("damages", HOLDER, ANY_UNIT, terms.BY_ATTACK),
        effect(damage(SELF, terms.OVERKILL, None, victim)),
    ),
    "attacks_only_while": lambda card, condition: static(
        ("untrue", condition), give(card or HOLDER, ("cant_attack", None))
    ),
    "instead_of_attacking": _instead_of_attacking,
    "first_hit_lessened": lambda cards, period, change: _first_hit(cards, period, change.change, change.by),
    "first_attack_changed": lambda cards, period, change: _first_hit(cards, period, change.change, ATTACK),
    "price_of_health": lambda card, amount: _hurt_own(amount, card),
    "and_also": _and_also,
}
