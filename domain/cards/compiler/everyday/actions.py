"""What the phrases of actions.lark mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.grants import give
from domain.cards.compiler.everyday.terms import DEALT, FIELD, GRAVE, HEALTH, HOLDER, ONE_UNIT, SAME, X
from domain.cards.compiler.meaning import actions as shared
from domain.cards.compiler.meaning.cards import in_place, narrowed
from domain.cards.compiler.meaning.parts import (
    AMONG_THEM,
    IT,
    OPPONENT,
    SELF,
    YOU,
    Place,
    SenselessError,
    Timed,
    Until,
    event,
    every,
    flat,
)
from domain.cards.compiler.sentences import parts, uses
from domain.engine.continuous import durations
from domain.engine.effects.context import PLAYERS
from domain.engine.everyday.traits import ATTACK, FULL_HEALTH
from domain.table.face import Node
from domain.table.traits import Amount, Cards, EventPattern, description

ACTOR, OWNER, DID = ("actor",), ("owner",), ("did",)
PICKED = ("recalled", "picked")
_MOST_TURNS = 20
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
    "move",
)
effect: Callable[..., Node] = shared.MEANINGS["effect"]
by: Callable[[Node, Node], Node] = shared.MEANINGS["by"]
Doing = Callable[[Node], Node]
"""What is said of a card, waiting for the words for that card."""


class Recurrence(NamedTuple):
    moment: Node | None
    times: int | None


# Damage and healing


def damage(source: Node, amount: Amount, kind: str | None, victim: Node) -> Node:
    match victim:
        case ("victims", *each):
            return effect(*(damage(source, amount, kind, one) for one in each))
        case ("victim_choice", *each):
            return ("one_of", *(damage(source, amount, kind, one) for one in each))
    return ("damage", source, amount, kind, source if victim == ("itself",) else victim)


def _split(amount: Amount, kind: str | None, cards: Node, *more: Node) -> Node:
    if (described := description(cards)) is None or described.how_many not in (None, (0, None)):
        raise SenselessError("damage is split among any number of cards")
    one = described._replace(how_many=(1, 1), filters=(*described.filters, *more))
    return ("repeat", amount, damage(SELF, 1, kind, one))


def _each_deals(cards: Node, amount: Amount, victim: Node) -> Node:
    dealer = ("recalled", "each")
    return ("each_of", cards, damage(dealer, terms.replaced(amount, IT, dealer), None, victim))


def _heal_stat(cards: Node, stat: str, amount: Amount) -> Node:
    if stat not in ("hp", "health"):
        raise SenselessError(f"{stat} cannot be healed")
    return ("heal", cards, amount)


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
    if card[0] not in ("self", "it", "attached_unit") or verbs[0] not in _A_CARD_CAN:
        raise SenselessError("a player does that, and not a card")
    return terms.rewritten(deeds, lambda part: card if part is HOLDER or part == ("itself",) else part)  # type: ignore[no-any-return]


def _on_each_hit(blows: Node, deeds: Node) -> Node:
    """ "Its attacks stun the target"."""
    _, who, only = blows
    if deeds[1][0] not in (*_A_CARD_CAN, "recurring") or not any(
        part[:1] == ("the",) for part in parts(deeds)
    ):
        raise SenselessError('it does not say what the attack does to "the target"')
    hits = event("damages", SELF, terms.ANY_UNIT, ("done_by", ATTACK))
    return give(who, ("when", (hits._replace(condition=("fit", SELF, (only,))) if only else hits,), deeds))


# Zones


def _kept_in(cards: Node, *places: Node) -> Node:
    """The cards, from those places unless the text names one."""
    described = description(cards)
    if described is None or any(test[0] in ("in", "among") for test in described.filters):
        return cards
    return narrowed(cards, *places)


def move(cards: Node, place: Place, arrival: Doing | None = None) -> Node:
    last = (described := description(cards)) and described.filters[-1:]
    if last and last[0][0] == "stat" and last[0][1:3] in (("hp", "exactly"), ("health", "exactly")):
        raise SenselessError("that is the health that it arrives with")
    moving: Node = shared.MEANINGS["move"](cards, place)
    return moving if arrival is None else effect(moving, arrival(cards if description(cards) is None else IT))


def _summon(cards: Node, *rest: Any) -> Node:
    described = description(cards)
    if described and not any(test[0] in ("in", "among") for test in described.filters):
        raise SenselessError('it does not say where from. A token needs its numbers, as in "a 1/1 Rat"')
    return move(cards, Place(FIELD, None), rest[-1])


def _discard(cards: Node) -> Node:
    described = description(cards)
    elsewhere = described and any(test[0] == "in" and test[1] != "hand" for test in described.filters)
    among = described and any(test[0] == "among" for test in described.filters)
    if cards[0] in ("top", "rest", "self", "it", "that") or elsewhere or among:
        return ("throw_away", cards)
    return ("discard", cards)


def _draw_kind(cards: Node) -> Node:
    """ "Draw a Dragon" takes one from the deck by chance."""
    described = description(cards)
    if described is None or not described.how_many or not any(t[0] == "is" for t in described.filters):
        raise SenselessError("it does not say which kind of card is drawn")
    deck = narrowed(_kept_in(cards, ("in", "deck", ACTOR)), ("random",))
    return ("move", deck, ("hand", None))


def _from_hand(count: Amount) -> Node:
    return ("discard", Cards("cards", "card", (count, count), ()))


def _scry(count: int) -> Node:
    some = Cards("cards", "card", (0, None), (AMONG_THEM,))
    return effect(
        ("look", ("top", count, ACTOR)),
        ("arrange", some, ("deck", "bottom")),
        ("arrange", ("rest",), ("deck", "top")),
    )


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


# Tokens


def _token(name: str, numbers: Mapping[str, int], boons: Any) -> tuple[Node, Any]:
    return ("token", name, tuple(sorted(numbers.items()))), boons


def _create(count: Amount | None, token: tuple[Node, Any], where: Node | None, more: Any = None) -> Node:
    model, boons = token
    making = ("create", model, count or 1, where)
    return effect(making, give(IT, [boons, more])) if boons or more else making


# Prices, and later


def paid_for(prices: Sequence[Node], action: Node) -> Node:
    """ "Pay 1 to draw": the action hangs on the last price, and that on the ones before."""
    for price in reversed(prices):
        payment = ("pay", *price[1:]) if price[0] == "lose" else price
        action = effect(payment, ("if", DID, action))
    return action


def _pays_to(player: Node, prices: Sequence[Node], action: Node) -> Node:
    payment, then = paid_for(prices, action)[1:]
    return by(player, effect(("may", payment), then))


def recurring(action: Node, recurrence: Recurrence) -> Node:
    """The cards are chosen now, and the action is done to them at each such moment."""
    if action[0] == "effect" and len(action) == 2:
        action = action[1]
    at = {"damage": 4, "heal": 1, "give": 1}.get(action[0])
    cards: Node = action[at] if at else YOU
    chosen = description(cards) is not None and cards[2] is not None
    aimed = cards[0] not in PLAYERS and (chosen or description(cards) is None)
    moment = EventPattern(*(recurrence.moment or event("turn_starts", OWNER if aimed else YOU)))
    if at and aimed:
        action = ("suffer", IT, action[2]) if action[0] == "damage" else (*action[:at], IT, *action[at + 1 :])
        moment = moment._replace(condition=("fit", IT, (("in", FIELD, None),)))
    if recurrence.times:
        limit = ("unspent", recurrence.times, "stay")
        moment = moment._replace(condition=("and", moment.condition, limit) if moment.condition else limit)
    waiting = give(YOU, Timed(("when", (moment,), effect(action)), durations.FOR_GOOD))
    if chosen or (description(cards) and any(test[0] == "struck" for test in cards[3])):
        return effect(("choose", cards), waiting) if chosen else _struck_recurring(action, at, recurrence)
    return effect(("consider", cards), waiting) if aimed else waiting


def _struck_recurring(action: Node, at: int | None, recurrence: Recurrence) -> Node:
    assert at is not None
    return effect(("consider", action[at]), recurring((*action[:at], IT, *action[at + 1 :]), recurrence))


def later(moment: Any, action: Node) -> Node:
    """A list of moments is one after another."""
    if moment == terms.NEXT_TURN:
        moment = event("turn_starts", OPPONENT if action[:2] == ("by", OPPONENT) else YOU)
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


def _when_it_dies(cards: Node, action: Node) -> Node:
    if cards[0] not in ("it", "that"):
        raise SenselessError("that is an ability of its own")
    return _next_time(event("destroyed", cards), None, action)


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


def _where(action: Node, amount: Amount) -> Any:
    return terms.replaced(action, X, amount)


def _steal(amount: Amount, counter: str, player: Node = OPPONENT) -> Node:
    return effect(by(player, ("lose", amount, counter)), ("gain", DEALT, counter))


def _amount_at(action: Node) -> int:
    if (at := {"gain": 1, "lose": 1, "draw": 1, "damage": 2, "heal": 2}.get(action[0])) is None:
        raise SenselessError("it is not clear which number that changes")
    return at


def _with_amount(action: Node, amount: Amount) -> Node:
    at = _amount_at(action)
    return (*action[:at], amount, *action[at + 1 :])


def _plus_for_each(action: Node, more: int, *said: Any) -> Node:
    return _with_amount(action, ("sum", action[_amount_at(action)], ("times", more, said[-1])))


def _or_if(action: Node, amount: int, *said: Any) -> Node:
    """ "Deal 2 damage to an enemy, or 4 if it is damaged"."""
    return shared.chosen_first(action, lambda usual: ("if", said[-1], _with_amount(usual, amount), usual))


def _counters(count: Amount | None, name: str, cards: Node | None = None, sign: int = 1) -> Node:
    return ("add_counters" if sign > 0 else "remove_counters", cards or HOLDER, count or 1, name)


def _survives(cards: Node, health: int) -> Node:
    return ("set_health", cards, health)


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "instead_if": lambda action, condition: ("if_instead", condition, action),
    "where": _where,
    "one_of_two": _one_of_two,
    "pays_to": _pays_to,
    "paid_for": paid_for,
    "plus_for_each": _plus_for_each,
    "or_if": _or_if,
    "their_one_of": lambda player, *said: by(player, ("one_of", *said[-2:])),
    "puts_counters": _counters,
    "gains_counters": _counters,
    "is_given_counters": lambda count, name: lambda who: _counters(count, name, who),
    "removes_counters": lambda count, name, cards: _counters(count, name, cards, -1),
    "clears_counters": lambda name, cards: ("remove_counters", cards or HOLDER, None, name),
    "fill_some": lambda count, where, token: _create(count, token, where),
    "token_pair": lambda name, attack, health: _token(
        name, {terms.ATTACK_STAT: attack, HEALTH: health}, None
    ),
    "done_twice": lambda action: ("repeat", 2, action),
    "done_times": lambda action, count: ("repeat", count, action),
    "each_capped": lambda action, amount, most: ("for_each", ("no_more_than", amount, most), action),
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
    "when_it_dies": _when_it_dies,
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
    # Damage and healing
    "damage": damage,
    "damage_by_this": lambda amount, kind, victim: damage(SELF, amount, kind, victim),
    "damage_equal": lambda kind, amount, victim: damage(SELF, amount, kind, victim),
    "takes_damage": lambda victim, amount, kind: damage(SELF, amount, kind, victim),
    "hit": lambda amount, kind, victim: damage(SELF, amount, kind, victim),
    "hits_several": effect,
    "damage_to_first": lambda victim, amount, kind: damage(SELF, amount, kind, victim),
    "damage_equal_after": lambda kind, victim, amount: damage(SELF, amount, kind, victim),
    "damage_each": lambda amount, kind, count, victim: (
        "for_each",
        count,
        damage(SELF, amount, kind, victim),
    ),
    "damage_as": lambda amount, victim: damage(SELF, amount, None, victim),
    "more_damage_to": lambda amount, victim: damage(SELF, amount, None, victim),
    "damage_for": lambda victim, amount: damage(SELF, amount, None, victim),
    "damage_same": lambda amount, kind: damage(SELF, amount, kind, SAME),
    "damage_split": _split,
    "damage_scattered": lambda amount, kind, cards: _split(amount, kind, cards, ("random",)),
    "own_damage": lambda amount, kind: damage(SELF, amount, kind, ACTOR),
    "deals_equal": lambda card, amount, victim: damage(card, terms.replaced(amount, IT, card), None, victim),
    "deals_equal_after": lambda card, victim, amount: damage(card, amount, None, victim),
    "each_deals": _each_deals,
    "target_player": lambda: ("any_player",),
    "any_target": lambda: ("victim_choice", ONE_UNIT, ("any_player",)),
    "heal_stat": _heal_stat,
    "recovers": lambda cards, amount, stat: _heal_stat(cards, stat, amount),
    "heal_first": lambda amount, cards: ("heal", cards, amount),
    "heal_holder": lambda amount: ("heal", HOLDER, amount),
    "heal_holder_fully": lambda: ("heal", HOLDER, None),
    "drain": lambda amount, cards: effect(damage(SELF, amount, None, cards), ("heal", HOLDER, DEALT)),
    "survives": lambda health: _survives(IT, health),
    "doings": doings,
    "gains_and_doings": _gains_and_doings,
    "done_by": _done_by,
    "on_each_hit": _on_each_hit,
    "is_hurt": lambda amount, kind: lambda who: damage(SELF, amount, kind, who),
    "is_hurt_equal": lambda kind, amount: lambda who: damage(SELF, amount, kind, who),
    "is_healed_by": lambda amount: lambda who: ("heal", who, amount),
    "is_made_whole": lambda: lambda who: ("heal", who, None),
    "is_slain": lambda: lambda who: ("destroy", who),
    "is_stunned_for": lambda until: lambda who: stun(who, until),
    "is_moved": lambda place, arrival: lambda who: move(who, place, arrival),
    "is_shuffled_in": lambda _: lambda who: ("shuffle_in", who),
    "is_left_with": lambda health: lambda who: _survives(who, health),
    "is_revived": lambda arrival: lambda who: move(who, Place(FIELD, None), arrival),
    # Zones
    "discard": _discard,
    "arrives": move,
    "arrives_from": lambda cards, source, place, arrival: move(
        narrowed(cards, in_place(source)), place, arrival
    ),
    "move_reversed": lambda place, cards: move(cards, place),
    "revive": lambda cards, _, arrival: move(
        _kept_in(cards, ("in", GRAVE, ACTOR)), Place(FIELD, None), arrival
    ),
    "summon": _summon,
    "with_health": lambda health: lambda who: _survives(who, health),
    "with_half_health": lambda: (
        lambda who: ("set_health", who, ("share", ("sum", ("stat_of", who, FULL_HEALTH), 1), 2))
    ),
    "last_arrival": lambda arrival=None: arrival,
    "as_it_is": lambda: None,
    "draw_kind": _draw_kind,
    "discard_so_many": _from_hand,
    "discard_down_to": lambda size: _from_hand(
        ("excess", ("count", every("card", ("in", "hand", ACTOR))), size)
    ),
    "mill": lambda count: ("move", ("top", count, ACTOR), (GRAVE, None)),
    "scry": _scry,
    "keep": lambda cards: ("move", cards, ("hand", None)),
    "search_own": lambda cards: shared.MEANINGS["search_for"](ACTOR, cards),
    "search_grave": lambda whose, cards: ("choose", narrowed(cards, ("in", GRAVE, whose))),
    "stun_for": stun,
    "takes_over_for": _takes_over,
    "if_after": _if_after,
    "silence_for": lambda cards, until: give(cards, Timed(("silenced",), _until(until))),
    # Tokens
    "token": lambda attack, health, name, *rest: _token(
        name, {terms.ATTACK_STAT: attack, HEALTH: health}, rest[-1]
    ),
    "nameless_token": lambda attack, health, *rest: _token(
        "", {terms.ATTACK_STAT: attack, HEALTH: health}, rest[-1]
    ),
    "token_with": lambda name, *rest: _token(name, rest[-2], rest[-1]),
    "token_after": lambda numbers, name, *_: _token(name, numbers, None),
    "token_numbers": lambda *said: dict(zip(said[1::2], said[::2], strict=True)),
    "create": _create,
    "create_with": _create,
    "create_copy": lambda count, cards, where: ("create", cards, count or 1, where),
    "fill": lambda where, token: _create(14, token, where),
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
    "flip_coin": lambda: ("roll", 2),
    "roll": _roll,
    "six": lambda: 6,
    "heads": lambda: ("rolled", 1, 1),
    "tails": lambda: ("rolled", 2, 2),
    "roll_bound": _roll_bound,
    "roll_range": lambda least, most: ("rolled", least, abs(most)),
}
