"""What the phrases of abilities.lark mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.actions import effect, move
from domain.cards.compiler.everyday.grants import NO_DAMAGE, give, times
from domain.cards.compiler.everyday.terms import ANY_UNIT, FIELD, GRAVE, HOLDER
from domain.cards.compiler.meaning import abilities as shared
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    SELF,
    YOU,
    Place,
    SenselessError,
    Timed,
    all_hold,
    event,
    every,
    flat,
)
from domain.cards.compiler.sentences import parts, uses
from domain.engine.continuous import durations
from domain.engine.everyday.traits import ATTACK, HEALTH_LEFT, ExtraCost, Takes
from domain.table.face import Node
from domain.table.traits import EventPattern, Static, description, read_trait

BATTLE_EVENTS = ("attacks", "attacked", "enters_battle", "defends")
"""Those that come before a battle's damage."""
_BY_ATTACK = ("done_by", ATTACK)
_BURIED = ("going", GRAVE, None)
_ALIVE = ("stat", HEALTH_LEFT, "at least", 1)
_ABOUT_A_PLAYER = ("plays", "discards")


def _and(first: Node | None, then: Node) -> Node:
    """At the very end, since some abilities are known by the condition that they begin with."""
    if first is None:
        return then
    return ("and", first[1], _and(first[2], then)) if first[0] == "and" else ("and", first, then)


def _guarded(pattern: Node, condition: Node) -> Node:
    return (*pattern[:4], _and(pattern[4], condition))


def conditioned(condition: Node, ability: Node) -> Node:
    """The same ability, but only while a condition holds, or only so often."""
    often = condition[0] == "unspent"
    # Outside a trigger's own words, "it" in such a condition is this card.
    own = terms.replaced(condition, IT, SELF)
    match ability:
        case ("when", patterns, action):
            return ("when", tuple(_guarded(pattern, own) for pattern in patterns), action)
        case ("instead", pattern, action):
            return ("instead", _guarded(pattern, own), action)
        case ("activated", prices, action, *_) if often and condition[2] in ("turn", "round"):
            return ("activated", prices, action, *[condition[1]] * (condition[1] > 1))
        case ("activated", prices, *rest):
            return ("activated", (*prices, ("use_up", *condition[1:]) if often else ("only_if", own)), *rest)
        case ("takes", *rest, None) if often and condition[1] == 1:
            return ("takes", *rest, condition[2])
        case ("armour", amount) if often and condition[1] == 1:
            return Takes("takes", ("plus", -amount), period=condition[2])
        case ("extra_cost" | "limit" | "spell", *_):
            raise SenselessError("the way that a card is played cannot depend on that")
        case _ if often:
            raise SenselessError("that holds all the time, so it cannot be limited to so many times")
        case ("static", before, who, traits):
            return ("static", _and(before, own), who, traits)
    return Static("static", own, SELF, (read_trait(ability),))


def _each_conditioned(condition: Node, abilities: Any) -> list[Node]:
    return [conditioned(condition, ability) for ability in flat([abilities])]


def static(condition: Node | None, grant: Any) -> Any:
    """In "your units get +1 while they are damaged", the condition is asked of each."""
    if isinstance(grant, Timed):
        raise SenselessError("it lasts for a time, but nothing says when it begins")
    if grant[0] != "give":
        raise SenselessError("nothing says when it happens")
    _, who, given = grant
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
        case ("fit", ("self",), (("in", zone, _),)) if zone in (FIELD, "battlefield", "arena", "field"):
            condition = None
    return shared.static(condition, ("give", who, given))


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


def own(events: Any) -> list[Node]:
    """Events with no subject are this card's."""
    patterns = [EventPattern(*each) for each in flat([events])]
    return [each if each.event in _ABOUT_A_PLAYER else each._replace(subject=HOLDER) for each in patterns]


def _afterwards(events: Any) -> list[Node]:
    """ "After this attacks" is once the damage has been dealt."""
    after = {"attacks": "has_attacked", "enters_battle": "fought"}
    found = []
    for pattern in (EventPattern(*each) for each in flat([events])):
        if pattern.event == "attacked":
            pattern = _guarded(
                pattern._replace(event="fought"), ("fit", pattern.subject, (("attacked_now", None),))
            )  # type: ignore[assignment]
        found.append((pattern[0], after.get(pattern[1], pattern[1]), *pattern[2:]))
    return found


def happening(subject: Node, *said: Any) -> list[Node]:
    """A card's event that is really a player's, such as its being discarded, has the card as its object."""
    found = []
    for pattern in shared.MEANINGS["happening"](subject, *flat(said)):
        if pattern.event == "is_discarded":
            pattern = event("discards", None, pattern.subject, pattern.condition)
        elif pattern.event == "player_attacks":
            pattern = event(
                "attacks", narrowed(ANY_UNIT, ("whose", pattern.subject)), None, pattern.condition
            )
        elif pattern.condition and ("the", "subject") in parts(pattern.condition):
            who = SELF if pattern.subject == SELF else ("recalled", "subject")
            pattern = terms.replaced(pattern, ("the", "subject"), who)
        found.append(pattern)
    return found


def _survives(name: str, *more: Node) -> Node:
    return event(name, condition=("fit", ("the", "subject"), (_ALIVE, *more)))


def _by(means: str | None) -> Node | None:
    return ("done_by", means) if means else None


def _first_time_in(events: Any, period: str | None) -> list[Node]:
    """A card that dies and comes back has still died before."""
    return [_guarded(each, ("unspent", 1, period or "game")) for each in flat([events])]


def _first_time_instead(cards: Node, would: Node, period: str | None, action: Node) -> Node:
    pattern = EventPattern(*would)._replace(subject=cards)
    return ("instead", _guarded(pattern, ("unspent", 1, period or "game")), action)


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
    if during[0] != "turn_of" or action[1][0] != "may":
        raise SenselessError('it does not say when in that turn: write "you may", or "at the start of"')
    return conditioned(during, usable(action))


def _defined_as(name: str, ability: Any) -> list[Any]:
    """A designer's own definition takes the place of ours."""
    restated = any(part[:2] == ("keyword", name) for part in parts(tuple(flat([ability]))))
    return flat([None if restated else ("called", name), ability])


def _in_its_first_turn(card: Node = IT) -> Node:
    return ("fit", card, (("happened", "enters"),))


def extra_cost(prices: Sequence[Node]) -> Node:
    """The card is still in the hand when it is asked whether the hand can pay."""
    apart = (("discard", narrowed(p[1], ("other",))) if p[0] == "discard" else p for p in prices)
    return ExtraCost("extra_cost", tuple(apart))


def _playable_if(card: Node, condition: Node) -> Node:
    if card != SELF:
        raise SenselessError("a card can say that only of itself")
    return ExtraCost("extra_cost", (("only_if", condition),))


def _own_move(cards: Node, place: Place) -> Node:
    return move(narrowed(cards, ("whose", YOU)), place)


def _would_fall_to(health: int) -> Node:
    if health:
        raise SenselessError("only a card's destruction can be replaced")
    return event("destroyed")


def _would_be_destroyed_by(cause: tuple[Node | None, str | None]) -> Node:
    slayer, means = cause
    return event("destroyed", condition=("slain_by", slayer, means))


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


def _health_gone(cards: Node, left: int) -> list[Node]:
    return happening(cards, _would_fall_to(left))


def _attack_destroys(*cards: Node) -> list[Node]:
    *attacker, victim = cards
    return [event("destroys", attacker[0] if attacker else SELF, victim, _BY_ATTACK)]


def _hurt_own(amount: int, card: Node) -> Node:
    return ("suffer", card, amount)


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "when": when,
    "trigger_after": _trigger_after,
    "grant_when": _grant_when,
    "each_turn": lambda action: _trigger_after(action, event("turn_starts", YOU)),
    "defined_as": _defined_as,
    "counted_defined_as": lambda name, _, ability: _defined_as(name, ability),
    "defined_as_effect": lambda name, action: _defined_as(name, ("bare", action)),
    "counted_defined_as_effect": lambda name, _, action: _defined_as(name, ("bare", action)),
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
    # Triggers
    "happening": happening,
    "own_event": own,
    "own_attack": lambda party: own(event("attacks", other=party)),
    "own_entry": lambda: own(event("enters")),
    "own_death": lambda: own(event("destroyed")),
    "own_play": lambda: event("plays", YOU, HOLDER),
    "own_turn_starts": lambda: event("turn_starts", YOU),
    "own_turn_ends": lambda: event("turn_ends", YOU),
    "afterwards": _afterwards,
    "own_afterwards": lambda events: _afterwards(own(events)),
    "first_time_in": _first_time_in,
    "first_time_in_after": lambda period, events: _first_time_in(events, period),
    "in_its_first_turn": _in_its_first_turn,
    "in_first_turn": _in_its_first_turn,
    "is_played": lambda cards: [event("plays", None, SELF if cards == IT else cards)],
    "is_played_by": lambda cards, player: [event("plays", player, cards)],
    "health_gone": _health_gone,
    "attack_destroys": _attack_destroys,
    "attacks_with": lambda player, cards: [event("attacks", narrowed(cards, ("whose", player)))],
    "player_destroys": lambda player, cards: [event("destroys", every("card", ("whose", player)), cards)],
    "player_heals": lambda player, cards: [event("healed", cards, None, ("turn_of", player))],
    "summons": lambda player, cards: [
        event("enters", cards if cards == SELF else narrowed(cards, ("whose", player)))
    ],
    "buried": lambda: event("leaves", condition=_BURIED),
    "would_be_buried": lambda: event("leaves", condition=_BURIED),
    "buried_from": lambda place: event("arrives", condition=("going", GRAVE, place and place.zone)),
    "is_discarded": lambda: event("is_discarded"),
    "player_attacks": lambda: event("player_attacks"),
    "any_kill": lambda: event("destroys", other=ANY_UNIT),
    "hits_any": lambda: event("damages", condition=_BY_ATTACK),
    "hits": lambda party: event("damages", other=party, condition=_BY_ATTACK),
    "is_hit": lambda cards: event("damaged", other=cards, condition=_BY_ATTACK),
    "destroys": lambda cards, means: event("destroys", other=cards, condition=_by(means)),
    "attacks_and_destroys": lambda cards: event(
        "destroys", other=cards, condition=all_hold(_BY_ATTACK, ("turn_of", YOU))
    ),
    "wins_battle": lambda: event(
        "destroys", other=ANY_UNIT, condition=all_hold(_BY_ATTACK, _survives("")[4])
    ),
    "destroyed_by": lambda cause: event("destroyed", other=cause[0], condition=_by(cause[1])),
    "cause_means": lambda means: (None, means),
    "cause_by": lambda cards, means: (cards, means),
    "enters_for": lambda player: event("enters", condition=("fit", IT, (("whose", player),))),
    "damages_by": lambda means, party: event("damages", other=party, condition=_by(means)),
    "damages_by_after": lambda party, means: event("damages", other=party, condition=_by(means)),
    "damaged_by": lambda means: event("damaged", condition=_by(means)),
    "survives_damage": lambda: _survives("damaged"),
    "survives_battle": lambda: _survives("fought"),
    "survives_being_attacked": lambda: _survives("fought", ("attacked_now", None)),
    "survives_attack": lambda: _survives("has_attacked"),
    "gains_counter": lambda _: event("gains"),
    "loses_counter": lambda _: event("loses"),
    "would_fall_to": _would_fall_to,
    "would_be_destroyed_by": _would_be_destroyed_by,
    # Prices
    "runs_out": _runs_out,
    "would_lose": _runs_out,
    "static_or": _static_or,
    "counter_price": lambda count, name, card: ("remove_counters", card or HOLDER, count or 1, name),
    "discard_hand": lambda: ("discard", every("card", ("in", "hand", YOU))),
    "own_move": _own_move,
    "hurt_own": _hurt_own,
    "pay_health": lambda amount: _hurt_own(amount, HOLDER),
}
