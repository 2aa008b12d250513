"""What the phrases of actions.lark for "later", "each turn" and "the next time" mean."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.meaning.grants import give
from domain.cards.compiler.everyday.terms import FIELD, OWNER, effect
from domain.cards.compiler.meaning import actions as shared
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    YOU,
    SenselessError,
    Timed,
    Until,
    all_hold,
    event,
    flat,
)
from domain.cards.compiler.sentences import parts, uses
from domain.engine.continuous import durations
from domain.engine.effects.context import PLAYERS
from domain.table.face import Node
from domain.table.traits import EventPattern, description

_MOST_TURNS = 20
_THEIR_START = event("turn_starts", OPPONENT)
_THEY, _NAMED = (("their",), ("that_player",)), ("opponent", "each_player")


class Recurrence(NamedTuple):
    moment: Node | None
    times: int | None


class _Unowned(tuple[Any, ...]):
    """The start of "next turn", which is that of whichever player turns out to act."""


def recurring(action: Node, recurrence: Recurrence) -> Node:
    """The cards are chosen now, and the action is done to them at each such moment."""
    if action[0] == "effect" and len(action) == 2:
        action = action[1]
    at = {"damage": 4, "heal": 1, "give": 1}.get(action[0])
    owners = recurrence.moment is not None and recurrence.moment[2] == OWNER
    if (
        owners
        and action[0] in ("destroy", "exile", "move", "stun")
        and description(action[1])
        and action[1][2]
    ):
        # The card has to be known before its owner's turn can be waited for.
        at = 1
    cards: Node = action[at] if at else YOU
    chosen = description(cards) is not None and cards[2] is not None
    aimed = cards[0] not in PLAYERS and (chosen or description(cards) is None)
    moment = EventPattern(*(recurrence.moment or event("turn_starts", OWNER if aimed else YOU)))
    if owners and cards == OPPONENT:
        moment = moment._replace(subject=OPPONENT)
    if at and aimed:
        action = ("suffer", IT, action[2]) if action[0] == "damage" else (*action[:at], IT, *action[at + 1 :])
        moment = moment._replace(condition=all_hold(moment.condition, ("fit", IT, (("in", FIELD, None),))))
    if recurrence.times:
        limit = ("unspent", recurrence.times, "stay")
        moment = moment._replace(condition=("and", moment.condition, limit) if moment.condition else limit)
    waiting = give(YOU, Timed(("when", (moment,), effect(action)), durations.FOR_GOOD))
    if chosen or (description(cards) and any(test[0] == "struck" for test in cards[3])):
        return effect(("choose", cards), waiting) if chosen else _struck_recurring(action, at, recurrence)
    return effect(("consider", cards), waiting) if aimed else waiting


def _struck_recurring(action: Node, at: int | None, recurrence: Recurrence) -> Node:
    assert at is not None
    _, _, waiting = recurring((*action[:at], IT, *action[at + 1 :]), recurrence)
    return effect(("consider", action[at]), waiting)


def later(moment: Any, action: Node) -> Node:
    """A list of moments is one after another."""
    match action[1] if action[0] == "effect" and len(action) == 2 else action:
        case ("give", bait, ((terms.Lure() as lure, None),)) if moment in (terms.NEXT_TURN, _THEIR_START):
            # Enemies attack in their own turn, and are bound for that one alone.
            return ("later", _THEIR_START, give(bait, Timed(lure, "end of turn")))
    if moment == terms.NEXT_TURN:
        moment = _Unowned(event("turn_starts", OPPONENT if action[:2] == ("by", OPPONENT) else YOU))
    for each in reversed(flat([moment])):
        action = ("later", each, action)
    return action


def _later_turns(count: int) -> list[Node]:
    if not 1 <= count <= _MOST_TURNS:
        raise SenselessError(f"an effect can be put off by at most {_MOST_TURNS} turns")
    return [event("turn_starts", YOU)] * count


def _timed_trigger(until: Until, events: Any, action: Node) -> Node:
    """ "For 3 turns, at the start of your turn" is three times, though the last is as that duration ends."""
    events = flat([events])
    if until.when.startswith("for ") and [each[1:3] for each in events] == [("turn_starts", YOU)]:
        return recurring(effect(action, None), Recurrence(events[0], int(until.when.split()[1])))
    timed: Node = shared.MEANINGS["timed_trigger"](until, events, action)
    return timed


def _once(pattern: Node) -> Node:
    named, once = EventPattern(*pattern), ("unspent", 1, "stay")
    return named._replace(condition=("and", named.condition, once) if named.condition else once)


def _next_time(events: Any, until: Until | None, action: Node) -> Node:
    return _timed_trigger(until or Until(durations.FOR_GOOD), list(map(_once, flat([events]))), action)


def _next_time_instead(cards: Node, would: Node, until: Until | None, action: Node) -> Node:
    lasting = until or Until(durations.FOR_GOOD)
    timed: Node = shared.MEANINGS["replacement_for_the_time"](cards, _once(would), lasting, action)
    return timed


def _when_it(name: str, cards: Node, action: Node) -> Node:
    if cards[0] not in ("it", "that"):
        raise SenselessError("that is an ability of its own")
    return _next_time(event(name, cards), None, action)


def _done_later_by(who: Node, action: Node) -> Node:
    """What is put off is carried out for "you", so the other player has to be named inside it."""
    match action:
        case ("effect", *steps):
            return ("effect", *(_done_later_by(who, step) for step in steps))
        case ("later", moment, inner):
            if isinstance(moment, _Unowned) and who == OPPONENT:
                moment = event("turn_starts", OPPONENT)
            return ("later", moment, _done_later_by(who, inner))
        case ("give", ("you",), ((("when", events, inner), until),)):
            if who == OPPONENT and not uses((events, inner), "it"):
                # "Their next turn" is this player's.
                events = terms.replaced(events, OWNER, OPPONENT)
            return ("give", YOU, ((("when", events, _done_later_by(who, inner)), until),))
    return ("by", who, action)


def _taken_by_you(part: Any) -> Any:
    """With no "you" before it, "take 2 damage" is said to this card."""
    match part:
        case ("damage", *said, ("actor",)):
            return ("damage", *said, YOU)
        case ("heal", terms.Holder(), _):
            raise SenselessError('only a card is healed. Say which, as in "heal this card by 2"')
    return part


def _by_may(player: Node, action: Node) -> Node:
    named = terms.rewritten(action, _taken_by_you) if player == YOU else terms.with_you_named(action)
    done: Node = shared.MEANINGS["by_may"](player, named)
    return done


def _unless_they(action: Node, player: Node, price: Node) -> Node:
    """In "each player discards a card unless they pay 1", "they" are whoever is threatened."""
    match action:
        case ("by", who, threat) if player in _THEY and who[0] in _NAMED:
            pass
        case ("damage", *said, who) if player in _THEY and who[0] in _NAMED:
            threat = ("damage", *said, terms.ACTOR)
        case _:
            price = terms.rewritten(price, _taken_by_you) if player == YOU else terms.with_you_named(price)
            done: Node = shared.MEANINGS["unless_they"](action, player, price)
            return done
    if who == OPPONENT:
        return _unless_they(action, who, price)
    return ("by", who, ("unless", ("may", terms.with_you_named(price)), threat))


def _by(player: Node, action: Node) -> Node:
    if player == YOU:
        return terms.by(YOU, terms.rewritten(action, _taken_by_you))
    done = terms.by(player, action)
    puts_off = any(part[:1] == ("later",) or part[:2] == ("give", YOU) for part in parts(done))
    return _done_later_by(player, done[2]) if done[0] == "by" and puts_off else done


def _clauses(first: Node, then: Node | None) -> Node:
    """A duration that opens the sentence is also for a number that it goes on to set, and for a stun."""

    def lasting(step: Node, until: str) -> Node:
        untimed = step[0] in ("set_stat", "scale_stat", "swap_stats") and step[-1] is None
        untimed = untimed or (step[0] == "stun" and step[-1] == durations.THROUGH_ITS_NEXT_TURN)
        return (*step[:-1], until) if untimed and until != terms.NEXT_TURN else step

    if isinstance(first, shared.Opening) and then:
        then = effect(*(lasting(step, first.until.when) for step in effect(then)[1:]))
    joined: Node = shared.MEANINGS["clauses"](first, then)
    return joined


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "clauses": _clauses,
    "recurring": recurring,
    "recurs": lambda moment, times=None: Recurrence(moment, times),
    "recurs_each_turn": lambda times: Recurrence(None, times),
    "recurs_at_its_starts": lambda times: Recurrence(event("turn_starts", OWNER), times),
    "recurs_at_its_ends": lambda times: Recurrence(event("turn_ends", OWNER), times),
    "recurs_at_your_starts": lambda times: Recurrence(event("turn_starts", YOU), times),
    "recurs_at_your_ends": lambda times: Recurrence(event("turn_ends", YOU), times),
    "next_turn_starts": lambda times, action: recurring(action, Recurrence(event("turn_starts", YOU), times)),
    "next_turn_ends": lambda times, action: recurring(action, Recurrence(event("turn_ends", YOU), times)),
    "next_time_for": _next_time,
    "next_time_instead_for": _next_time_instead,
    "when_it_dies": partial(_when_it, "destroyed"),
    "when_it_enters": partial(_when_it, "enters"),
    "timed_trigger": _timed_trigger,
    "later": later,
    "later_after": lambda action, moment: later(moment, action),
    "later_next_turn": lambda: terms.NEXT_TURN,
    "later_next_turn_ends": lambda: [event("turn_starts", YOU), event("turn_ends", YOU)],
    "later_any_turn_starts": lambda: event("turn_starts"),
    "later_their_turn_starts": lambda: event("turn_starts", OPPONENT),
    "later_their_turn_ends": lambda: [event("turn_starts", OPPONENT), event("turn_ends", OPPONENT)],
    "later_battle_ends": lambda: event("battle_ends"),
    "later_turns": _later_turns,
    "recurs_at_its_start": lambda: Recurrence(event("turn_starts", OWNER), 1),
    "recurs_at_its_end": lambda: Recurrence(event("turn_ends", OWNER), 1),
    "by": _by,
    "by_may": _by_may,
    "unless_they": _unless_they,
    "timed_trigger_after_for": lambda until, action, events: _timed_trigger(until, events, effect(action)),
    "recurs_at_their_starts": lambda times: Recurrence(event("turn_starts", OPPONENT), times),
    "recurs_at_their_ends": lambda times: Recurrence(event("turn_ends", OPPONENT), times),
    "later_its_turn_starts": lambda: event("turn_starts", OWNER),
    "later_its_turn_ends": lambda: [event("turn_starts", OWNER), event("turn_ends", OWNER)],
}
