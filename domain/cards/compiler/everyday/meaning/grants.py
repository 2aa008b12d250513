"""What the phrases of grants.lark for boosts, attacks, costs and durations mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.terms import ANY_UNIT, ATTACK_STAT, DEALT, HEALTH, HOLDER, UNIT
from domain.cards.compiler.meaning import actions as shared
from domain.cards.compiler.meaning.abilities import grants
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    SELF,
    YOU,
    Group,
    SenselessError,
    Timed,
    Until,
    event,
    every,
    flat,
)
from domain.cards.compiler.sentences import parts
from domain.engine.continuous import durations
from domain.engine.effects.context import PLAYERS
from domain.engine.everyday.traits import ATTACK, FREE, FULL_HEALTH, TAUNT, Costs, Takes
from domain.table.face import Node
from domain.table.traits import Amount, Boost, description

TAUNTS = ("keyword", TAUNT, None)
_MOST_ATTACKS = 10


def _with_lasting_health(gains: Any) -> Any:
    """In "gains 2 HP and can't attack this turn", only the drawback is for this turn."""
    match flat([gains]):
        case [
            ("boost", "hp" | "health", int() as more) as gain,
            Timed(("cant_attack" | "cant_move", *_), _) as then,
        ] if more > 0:
            return [Timed(gain, None), then]
    return gains


def give(who: Node, gains: Any, spells: Sequence[str] = ("spell",)) -> Node:
    """What is said of cards as they are played, or of spells, is held by their player."""
    given, cards = grants(_with_lasting_health(gains)), description(who)
    filters = cards.filters if cards else ()
    kinds = {trait[0] for trait, _ in given}
    of_spells = any(("is", spell) in filters for spell in spells)
    if cards and cards.how_many is None and (kinds == {"costs"} or (kinds == {"deals"} and of_spells)):
        if any(test[0] in ("under", "row", "marked", "stands_in", *terms.POSITIONS) for test in filters):
            raise SenselessError(
                "a card that has yet to be played is not in a slot, nor attached to anything"
            )
        sides = [test[-1] for test in filters if test[0] in ("whose", "played_by", "in") and test[-1]]
        plain = every(cards.noun, *(test for test in filters if test[0] not in ("whose", "played_by", "in")))
        held = (
            (*trait[:2], plain, trait[3]) if trait[0] == "costs" else (*trait[:4], plain)
            for trait, _ in given
        )
        return (
            "give",
            next(iter(sides), ("each_player",)),
            tuple(zip(held, (u for _, u in given), strict=True)),
        )
    if "costs" in kinds and who[0] not in ("self", "it", "that"):
        raise SenselessError('a change of cost is for this card, for a kind of card, or for "the next" one')
    if any(trait[0] == "cant_attack_with" for trait, _ in given):
        [((_, attackers), until)] = given[:1]
        return give(narrowed(attackers, ("whose", who)), Timed(("cant_attack", None), until))
    return ("give", who, given)


def times(gains: Any, amount: Amount, most: int | None = None) -> Any:
    """The same traits, "for each"."""

    def scaled(size: Amount) -> Node:
        product = ("times", size, amount)
        return product if most is None else ("no_more_than", product, abs(most))

    def one(trait: Any) -> Any:
        match trait:
            case Timed():
                return trait._replace(traits=times(trait.traits, amount, most))
            case ("boost" | "keyword" as kind, name, size) if size is not None:
                return (kind, name, scaled(size))
            case ("costs", ("down_to", size, least), *rest):
                return ("costs", ("down_to", scaled(size), least), *rest)
            case ("costs", size, *rest):
                return ("costs", scaled(size), *rest)
            case ("takes" | "deals" as kind, ("plus", size), *rest):
                return (kind, ("plus", scaled(size)), *rest)
        raise SenselessError('only a number can be had "for each"')

    return [one(trait) for trait in flat([gains])]


def boost(stat: str, amount: Amount) -> Node:
    """ "+1 max HP" is the same boost as "+1 HP"."""
    return Boost("boost", HEALTH if stat == FULL_HEALTH else stat, amount)


def minus(amount: Amount) -> Amount:
    match amount:
        case ("times", int() as each, count):
            return ("times", -each, count)
    return -amount if isinstance(amount, int) else ("times", -1, amount)


def raised(owned: tuple[Node, str], amount: Amount) -> Node:
    cards, stat = owned
    if stat == "cost":
        return give(cards, Costs("costs", amount))
    return give(cards, boost(stat, amount))


def _stat_equals(owned: tuple[Node, str], amount: Amount) -> Node:
    cards, stat = owned
    if cards not in (SELF, IT):
        raise SenselessError("a card can say only of itself what its number is equal to")
    return give(cards, boost(stat, ("up_from_printed", stat, amount)))


def _blows_gain(blows: Node, gains: Any) -> Node:
    """What is said of a card's attacks is the card's, but only for those."""
    _, who, only = blows
    if any(part[:1] == ("struck",) for part in parts(who)):
        raise SenselessError("it is not clear whose attacks those are")
    given = [((*t[:2], ATTACK, *t[3:]) if t[0] == "deals" else t, until) for t, until in grants(gains)]
    if isinstance(who, terms.Holder) and any(trait[0] == "deals" and trait[3] == SELF for trait, _ in given):
        raise SenselessError("a card does not attack itself")
    if any(trait[0] in ("costs", "armour", "takes", "cant_attack", "cant_be_attacked") for trait, _ in given):
        raise SenselessError("that cannot be said of an attack")
    return give(who, [Timed(only_while(trait, only) if only else trait, until) for trait, until in given])


def only_while(gains: Any, *tests: Node) -> Any:
    """Traits that their holder has only while it passes the tests."""
    given = grants(gains)
    static = ("static", ("fit", SELF, tuple(flat(tests))), SELF, tuple(trait for trait, _ in given))
    until = next((until for _, until in given if until), None)
    return Timed(static, until) if until else static


def _against(gain: Any, cards: Node) -> Any:
    if any(trait[0] != "boost" for trait, _ in grants(gain)):
        raise SenselessError('only a boost can be had "against" a card')
    return only_while(gain, ("battling_now", cards))


def _all_but(party: Node) -> list[Node]:
    if party[0] in PLAYERS:
        return [ANY_UNIT]
    if (cards := description(party)) is None:
        raise SenselessError("it must describe a kind of card")
    return [every(UNIT, ("not", ("any_of", cards.filters))), ("any_player",)]


def _lures(attackers: Node, bait: Node) -> Node:
    enemies = attackers == OPPONENT or ("whose", OPPONENT) in parts(attackers)
    every_one = (
        ("whose", OPPONENT),
        ("attacking_now", None),
        *(("is", noun) for noun in (UNIT, "unit", "being")),
    )
    described = description(attackers)
    if not enemies or (
        described and (described.how_many or not all(test in every_one for test in described.filters))
    ):
        raise SenselessError("only all of the opponent's cards can be made to attack one card")
    return give(bait, terms.Lure(TAUNTS))


def _nth_costs(nth: tuple[Group, str], costs: Costs) -> Node:
    group, period = nth
    sided = any(test[0] in ("whose", "played_by") for test in group.filters)
    timely = [test for test in group.filters if test[0] != "happened"]
    return give(
        every(group.noun, *timely, *([] if sided else [("whose", YOU)])), costs._replace(period=period)
    )


def _costs_nothing(cost: int, *_: Any) -> Costs:
    if cost:
        raise SenselessError('say by how much the cost changes, as in "costs 1 less"')
    return Costs("costs", FREE)


def _costs_less(amount: int, *rest: Any) -> Costs:
    least = next((part for part in rest if isinstance(part, int)), 0)
    return Costs("costs", ("down_to", -amount, least) if least else -amount)


def _counters(count: Amount | None, boosts: list[Node]) -> Any:
    return boosts if count in (None, 1) else times(boosts, count or 1)


def _pair(attack: int, health: int) -> list[Node]:
    return [boost(stat, amount) for stat, amount in ((ATTACK_STAT, attack), (HEALTH, health)) if amount]


def _attacks_times(count: int) -> Node:
    if not 2 <= count <= _MOST_ATTACKS:
        raise SenselessError(f"a card can be made to attack from 2 to {_MOST_ATTACKS} times")
    return ("extra_attacks", count - 1)


def _holder_has(boons: Any) -> Node:
    if flat([boons])[0][0] != "boost":
        raise SenselessError("a keyword by itself is an ability")
    return give(HOLDER, boons)


def _last_number(*parts: Any) -> int:
    return next(part for part in parts if isinstance(part, int))


_DEATHTOUCH = ("when", (event("damages", SELF, ANY_UNIT),), ("effect", ("destroy", ("recalled", "other"))))


def _boost_floored(gain: Any, least: int) -> Any:
    """Damage can have a floor. No number of a card is ever less than 0 in effect, and none has another."""
    match gain:
        case Timed():
            return gain._replace(traits=_boost_floored(gain.traits, least))
        case ("armour", int() as less):
            return Takes("takes", ("down_to", -less, least))
        case ("takes" | "deals" as kind, ("plus", int() as less), *rest) if less < 0:
            return (kind, ("down_to", less, least), *rest)
    if least or any(trait[0] != "boost" or trait[1] in (HEALTH, "hp", "health") for trait, _ in grants(gain)):
        raise SenselessError("only a cost or some damage can be given a minimum")
    return gain


def floored(grant: Node, least: int) -> Node:
    if grant[0] != "give" or len(grant[2]) != 1:
        raise SenselessError("it is not clear what has that minimum")
    [(trait, until)] = grant[2]
    return ("give", grant[1], ((_boost_floored(trait, least), until),))


def _gains_its(*said: Any) -> list[Node]:
    """ "Gains that unit's HP and ATK"."""
    card = said[0] if isinstance(said[0], tuple) else IT
    if any(isinstance(stat, str) and stat.endswith("bonus") for stat in said):
        raise SenselessError("a card cannot be given another's attacks or defences")
    return [boost(stat, ("stat_of", card, stat)) for stat in said if isinstance(stat, str)]


def _bare_blows_against(cards: Node) -> Node:
    if description(cards) is None or any(
        test == ("whose", YOU) or test[0] in terms.POSITIONS for test in cards[3]
    ):
        raise SenselessError("those are the enemy's attacks, of which text can change only the damage")
    return ("blows", HOLDER, ("attacking_now", cards))


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "grant": give,
    "holder_gains": lambda gains: give(HOLDER, gains),
    "holder_has": _holder_has,
    "holder_has_each": lambda boons, amount, most: give(HOLDER, times(boons, amount, most)),
    "boons_to": lambda boons, cards: give(cards, boons),
    "gives": lambda _, cards, boons: give(cards, boons),
    "gives_to": lambda _, boons, cards: give(cards, boons),
    "gives_imperative": give,
    "gives_equal": lambda cards, stat, amount: give(cards, boost(stat, amount)),
    "gives_each": lambda cards, boons, amount: give(cards, times(boons, amount)),
    "counters_on": lambda boosts, cards: give(cards, boosts),
    "pair_counters": lambda count, attack, health: _counters(count, _pair(attack, health)),
    "stat_counters": lambda count, amount, stat: _counters(count, [boost(stat, amount)]),
    "keyword_removed": lambda name, cards: give(cards, ("loses", name)),
    "stat_owned": lambda stat, cards: (cards, stat),
    "owned_stat": lambda cards, stat: (cards, stat),
    "its_own": lambda stat: (IT, stat),
    "stat_equals": _stat_equals,
    "raised_by": raised,
    "lowered_by": lambda owned, amount: raised(owned, minus(amount)),
    "raised_each": lambda owned, amount, count: raised(owned, ("times", amount, count)),
    "lowered_each": lambda owned, amount, count: raised(owned, ("times", minus(amount), count)),
    "gained_each": times,
    "gained_capped": times,
    "cap": _last_number,
    "for_good": lambda gain: Timed(gain, durations.FOR_GOOD),
    "signed_boost": lambda amount, stat: boost(stat, amount),
    "boost_after": boost,
    "boost_equal": boost,
    "boost_pair": _pair,
    "two_boosts": lambda first, one, second, other: [boost(one, first), boost(other, second)],
    "two_losses": lambda first, one, second, other: [boost(one, -first), boost(other, -second)],
    "plain_loss": lambda amount, stat: boost(stat, -amount),
    "loss_each": lambda amount, stat, count: times(boost(stat, -amount), count),
    "boost_both": lambda amount, one, other: [boost(one, amount), boost(other, amount)],
    "boost_x": lambda stat: boost(stat, terms.X),
    "boost_that_much": lambda stat: boost(stat, DEALT),
    "boost_damage": lambda amount: boost(ATTACK_STAT, amount),
    "gain_while": lambda gain, stance: only_while(gain, *stance[2]),
    "until_it_attacks": lambda gain: only_while(gain, ("yet_to_attack",)),
    "gain_against": _against,
    "gain_attacking": lambda gain, party: only_while(gain, ("attacking_now", party)),
    # Attacks
    "blows_of": lambda cards: ("blows", cards, None),
    "its_blows": lambda: ("blows", IT, None),
    "own_blows": lambda: ("blows", HOLDER, None),
    "blows_gain": _blows_gain,
    "taunt": lambda: TAUNTS,
    "lures": _lures,
    "is_lure": lambda bait: give(bait, TAUNTS),
    "attacks_twice": lambda: _attacks_times(2),
    "attacks_times": _attacks_times,
    "attacks_again": lambda: ("attacks_again",),
    "attacks_only": lambda party: [("cant_attack", each) for each in _all_but(party)],
    "attacked_only_by": lambda cards: ("cant_be_attacked", _all_but(cards)[0]),
    "deathtouch": lambda: _DEATHTOUCH,
    # Costs and turns
    "cheaper_each_down_to": lambda costs, amount, least: times(
        Costs("costs", ("down_to", costs[1], least)), amount
    ),
    "costs_less": _costs_less,
    "costs_more": lambda amount, *_: Costs("costs", amount),
    "costs_nothing": _costs_nothing,
    "free": lambda: Costs("costs", FREE),
    "next_card": lambda group: (group, "stay"),
    "their_next_card": lambda group: (Group(group.noun, (*group.filters, ("whose", OPPONENT))), "stay"),
    "first_card": lambda group, period: (group, period),
    "nth_costs": _nth_costs,
    "skips": give,
    "you_skip": lambda skipped: give(YOU, skipped),
    "next_draw": lambda: Timed(("skips", "draw"), durations.ITS_NEXT_TURN),
    "each_draw": lambda: ("skips", "draw"),
    "next_battle": lambda: Timed(("cant_attack", None), durations.ITS_NEXT_TURN),
    # Durations
    "for_the_game": lambda: Until(durations.FOR_GOOD),
    "for_the_battle": lambda: Until(durations.END_OF_BATTLE),
    "for_its_next_attack": lambda: Until(durations.END_OF_NEXT_ATTACK),
    "for_its_next_attack_this_turn": lambda: Until(durations.END_OF_NEXT_ATTACK_THIS_TURN),
    "for_the_next_turn": lambda: Until("your next turn"),
    "through_its_next_turn": lambda: Until(durations.THROUGH_ITS_NEXT_TURN),
    "in_its_next_turn": lambda: Until(durations.ITS_NEXT_TURN),
    "in_your_next_turn": lambda: Until("during your next turn"),
    "next_turn": lambda: Until(terms.NEXT_TURN),
    "for_turns": lambda count: Until(f"for {count} turn{'s' * (count != 1)}"),
    "for_one_turn": lambda: Until("for 1 turn"),
    "while_it_stays": lambda *_: Until(durations.SOURCE_LEAVES),
    "gift_of_boons": lambda boons: lambda who: give(who, boons),
    "boost_floored": _boost_floored,
    "grant_floored": floored,
    "blows_against": lambda cards: ("blows", HOLDER, ("attacking_now", cards)),
    "gains_its": _gains_its,
    "next_costs_for": lambda group, until, costs: shared.MEANINGS["for_the_time"](
        until, _nth_costs((group, "stay"), costs)
    ),
    "healing_boosted": lambda more: give(narrowed(ANY_UNIT, ("whose", YOU)), ("healed_more", more)),
    "bare_blows_against": _bare_blows_against,
}
