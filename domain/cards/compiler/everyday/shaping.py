"""Gives a card's abilities their last shape, once all their sentences are known."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.meaning.abilities import conditioned
from domain.cards.compiler.everyday.roles import OTHER, SUBJECT
from domain.cards.compiler.everyday.terms import ACTOR, DEALT, effect
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    AMONG_THEM,
    IT,
    OPPONENT,
    SELF,
    YOU,
    SenselessError,
    all_hold,
    event,
    every,
)
from domain.cards.compiler.sentences import parts, uses
from domain.engine.everyday.traits import ATTACK, FULL_HEALTH, HEALTH_LEFT, ExtraCost
from domain.table.face import Node
from domain.table.traits import description

Lined = tuple[int, Node]
"""An ability, with the number of its line."""
_NO_TIME = 'nothing says when it happens. Begin with "When this enters play," or with "Once per turn,"'
_SAME = ("that_player", "each_player")
"""The words that take in whichever player a trigger is about."""


def with_limits(abilities: Sequence[Lined], *, spell: bool) -> list[Lined]:
    """A sentence such as "Once per game." limits what stands before it, or failing that after it."""
    found = [each for each in abilities if each[1][0] != "limit"]
    for place, (line, (word, *said)) in enumerate(abilities):
        if word != "limit":
            continue
        if spell and not any(ability[0] != "spell" for at, ability in found if at == line):
            if said[0][0] == "unspent" or uses(said[0], "it"):
                raise SenselessError("it is not clear what that limits")
            found.append((line, ExtraCost("extra_cost", (("only_if", said[0]),))))
            continue
        before = sum(each[1][0] != "limit" for each in abilities[:place])
        if not found:
            raise SenselessError("it limits nothing")
        at = max(0, before - 1)
        found[at] = (found[at][0], conditioned(said[0], found[at][1]))
    return found


def timed(action: Node, unit: str) -> Node:
    """The ability that an effect with no trigger is, if its own words say when it happens."""
    if struck := next((part for part in parts(action) if part[:1] == ("struck",)), None):
        return _unmasked(action, struck)
    if action[1][0] == "may" and priced(("activated", (), action))[1]:
        return ("activated", (), action)
    any_unit, holder = every(unit, ("is", unit)), terms.HOLDER
    match action:
        case ("effect", ("give", ("self",) | ("it",), ((("deals", *said), None),))) if terms.TARGET in parts(
            tuple(said)
        ):
            raise SenselessError(
                'a rule cannot go by "the target". Write "when this attacks, deal" the further damage'
            )
    if terms.TARGET in parts(action):
        return ("when", (event("damages", holder, any_unit, ("done_by", ATTACK)),), action)
    if terms.ATTACKER in parts(action):
        return ("when", (event("attacked", holder),), action)
    if terms.DEALT in parts(action) and action[1][0] in ("heal", "gain"):
        by_attack = any(isinstance(part, terms.DealtByAttack) for part in parts(action))
        return ("when", (event("damages", holder, None, ("done_by", ATTACK) if by_attack else None),), action)
    attackers = [
        part for part in parts(action) if part[:1] == ("cards",) and ("attacking_now", None) in part[3]
    ]
    if attackers and action[1][0] == "damage" and attackers[0][2] in (None, (1, 1)):
        return ("when", (event("attacked", holder),), terms.replaced(action, attackers[0], OTHER))
    raise SenselessError(_NO_TIME)


def _unmasked(action: Node, struck: Node) -> Node:
    """ "Cards damaged by this are destroyed" is "whenever this damages a card, destroy that card"."""
    _, name, card, by_it, means = struck
    group = next(part for part in parts(action) if part[:1] == ("cards",) and struck in part[3])
    if ("count", group) in parts(action):
        raise SenselessError('nothing says since when they are counted. Write "this way", or use "whenever"')
    if any(part[:1] == ("if",) and struck in parts(part[1]) for part in parts(action)):
        raise SenselessError(
            'a condition cannot ask what a card did earlier. Begin with "whenever this" does it'
        )
    kind = every(group[1], *(test for test in group[3] if test != struck))
    card = terms.HOLDER if card == ("it",) else card
    pattern = event(name, card if by_it else kind, kind if by_it else card, means and ("done_by", means))
    return ("when", (pattern,), terms.replaced(action, group, OTHER if by_it else SUBJECT))


def priced(ability: Node) -> Node:
    """In "once per turn, you may pay 1 to draw", paying is the price, and there is no more to be asked."""
    _, prices, action, *rest = ability
    match action:
        case ("effect", ("may", price), ("if", ("did",), then), *after) if due := _as_price(price):
            return priced(("activated", (*prices, due), effect(then, *after), *rest))
        case ("effect", price, ("if", ("did",), then), *after) if due := _as_price(price):
            return priced(("activated", (*prices, due), effect(then, *after), *rest))
        case ("effect", ("pay" | "pay_zeal", *_) | ("rotate", ("self",)) as price, then, *after) if (
            due := _as_price(price)
        ):
            return priced(("activated", (*prices, due), effect(then, *after), *rest))
        case ("effect", ("may", wished), *after) if not prices:
            return priced(("activated", prices, effect(wished, *after), *rest))
    return ability


def _as_price(action: Node) -> Node | None:
    match action:
        case ("pay" | "lose", int() as amount, counter):
            return ("lose", amount, counter)
        case ("pay_zeal" | "suffer", *_) | ("remove_counters", _, int(), _):
            return action
        case ("rotate", cards) if cards == SELF or uses(cards, "only") or ("whose", YOU) in parts(cards):
            unrotated = ("not", ("marked", "rotated"))
            return (
                action
                if unrotated in parts(cards)
                else ("rotate", narrowed(cards, unrotated, ("whose", YOU)))
            )
        case ("discard", ("cards", *_)):
            return action
        case ("destroy" | "exile" | "move", cards, *_) if cards == SELF or {YOU, ACTOR} & set(parts(cards)):
            return action
    return None


def completed(ability: Node, health: str) -> Node:
    """`health` is the game's stat for it."""
    dying = ability[0] == "when" and all(
        each[1] in ("destroyed", "leaves", "destroys") for each in ability[1]
    )

    def change(part: Any) -> Any:
        match part:
            case ("when", patterns, action) if limit := _limit(patterns):
                return ("when", patterns, ("limited", *limit[1:], action))
            case ("when", (("on", "gains" | "loses" as name, player, *_),) as patterns, action):
                return ("when", patterns, _without_echo(action, name[:-1], player, YOU))
            case ("instead", pattern, action) if limit := _limit([pattern]):
                return ("instead", pattern, ("limited", *limit[1:], action))
            case ("heal", cards, amount, "beyond"):
                return ("overheal", cards, amount) if amount else ("heal", cards, None)
            case ("if", condition, ("or_as_usual", wished), usual):
                return ("if", condition, ("unless", wished, usual), usual)
            case ("gain" | "lose" as verb, amount, terms.SAME_COUNTER):
                named = (each[2] for each in parts(ability) if each[:1] in (("gain",), ("lose",)))
                if counter := next((name for name in named if name != terms.SAME_COUNTER), None):
                    return (verb, amount, counter)
                raise SenselessError(f"it does not say what there is to {verb}")
            case ("played_by", player):
                return ("whose", player)
            case ("cards", noun, count, filters) if ("your_choice",) in filters:
                return ("cards", noun, count, tuple(test for test in filters if test != ("your_choice",)))
            case ("attacks_again",):
                return ("extra_attacks", 1)
            case ("stat_of", cards, stat) if stat == health and dying and not _lives_on(cards, ability):
                return ("stat_of", cards, FULL_HEALTH)
            case ("move" | "reveal" as verb, ("cards", *_) as cards, *places) if whose := _searched(cards):
                filters = (*(test for test in cards[3] if test[:2] != ("in", "deck")), AMONG_THEM)
                return ("effect", ("search", whose), (verb, (*cards[:3], filters), *places))
        return part

    return terms.rewritten(ability, change)  # type: ignore[no-any-return]


def _lives_on(cards: Node, ability: Node) -> bool:
    """Whether it is this card, or the one that it is on, while another is destroyed."""
    return cards[0] in ("self", "attached_unit") and all(
        each[1] == "destroys" or uses(each[2], "other") or OPPONENT in parts(each[2]) for each in ability[1]
    )


def _without_echo(action: Any, verb: str, player: Node, actor: Node) -> Any:
    """ "Whenever you gain time, gain 1 more" would otherwise set itself off for ever."""
    if not isinstance(action, tuple) or not action:
        return action
    if action[0] == verb and (player not in (YOU, OPPONENT) or (player == YOU) == (actor == YOU)):
        return ("unnoticed", action)
    if action[0] == "by":
        return (
            "by",
            action[1],
            _without_echo(action[2], verb, player, player if action[1][0] in _SAME else action[1]),
        )
    return tuple(_without_echo(part, verb, player, actor) for part in action)


def with_health_left(ability: Node, health: str) -> Node:
    """To text, a card's health is what it has left. For a game whose stat is the full amount."""

    def change(part: Any) -> Any:
        match part:
            case ("stat", stat, *rest) if stat == health:
                return ("stat", HEALTH_LEFT, *rest)
            case ("stat_of" | "extreme" | "stat_parity" as word, which, stat) if stat == health:
                return (word, which, HEALTH_LEFT)
        return part

    return terms.rewritten(ability, change)  # type: ignore[no-any-return]


def _limit(patterns: Sequence[Node]) -> Node | None:
    return next((part for part in parts(patterns[0][4]) if part[:1] == ("unspent",)), None)


def _searched(cards: Node) -> Node | None:
    """Whose deck a player has to look through to choose these cards. It is then shuffled."""
    if cards[2] is None or ("random",) in cards[3]:
        return None
    return next((test[2] or ACTOR for test in cards[3] if test[:2] == ("in", "deck")), None)


def with_shared_duration(part: Any) -> Any:
    """In "allies get +1 and enemies get -1 this turn", the last words are said of both.

    That is so only if the two are about one card, or give the same kind of thing.
    """
    if not isinstance(part, tuple) or part[:1] != ("effect",):
        return part
    steps, until = list(part), None
    for at in range(len(part) - 1, 0, -1):
        match part[at]:
            case ("give", who, given) if until and not any(own for _, own in given):
                then = part[at + 1]
                if then[1] not in (who, IT) and (then[0] != "give" or then[2][0][0][0] != given[0][0][0]):
                    until = None
                    continue
                steps[at] = ("give", who, tuple((trait, until) for trait, _ in given))
            case ("give", _, (*_, (trait, own))) if trait[0] not in ("when", "instead"):
                until = own if own and not own.startswith(("during", terms.NEXT_TURN)) else None
            case ("set_stat" | "scale_stat" | "swap_stats", *rest, own):
                until = own or until
                steps[at] = (part[at][0], *rest, until) if until != own else part[at]
            case _:
                until = None
    return part if steps == list(part) else tuple(steps)


def as_standing_rule(ability: Node) -> Node:
    """For words that mean more in a rule that always holds than they do in an effect."""
    match ability:
        case _ if ability[0] == "static" or not uses(ability, "effect"):
            return terms.rewritten(  # type: ignore[no-any-return]
                ability, lambda part: ("yet_to_attack",) if isinstance(part, terms.SoFar) else part
            )
        case ("when", (("on", "healed", who, None, None),), ("effect", ("give", to, ((trait, None),)))):
            # As a trigger, "it heals 2 more" would miss the first healing and then pile up.
            if trait[0] == "healed_more" and to in (IT, who):
                return ("static", None, every(who[1], *who[3]) if description(who) else who, (trait,))
    return ability


def once_it_hits(ability: Node) -> Node:
    """ "When this attacks, if the target dies, ..." has to wait for that."""
    match ability:
        case ("when", (("on", "attacks", who, whom, condition),), ("effect", ("if", asked, then))):
            slays = asked in (("has_died", terms.TARGET), ("has_died", terms.RIVAL))
            if slays or asked == ("attack_hits",):
                own = all_hold(terms.BY_ATTACK, ("turn_of", YOU), condition)
                return ("when", (("on", "destroys" if slays else "damages", who, whom, own),), then)
    return ability


def with_rival_kept(moment: Node, action: Node, rival: Node) -> Node:
    """What is put off until after a battle has to remember who was in it."""
    if rival not in parts(action):
        return ("later", moment, action)
    action = terms.replaced(terms.replaced(action, IT, SUBJECT), rival, ("recalled", "chosen"))
    return ("effect", ("choose", rival), ("later", moment, action))


def once_dealt(patterns: Sequence[Node], action: Node) -> Sequence[Node]:
    """ "When this attacks, heal it by the damage dealt" has to wait for that damage."""
    if terms.ATTACKER in parts(action) and all(
        each[1] == "leaves" and uses(each, "going") for each in patterns
    ):
        # "The card that destroyed it" says how it came to the graveyard.
        return [("on", "destroyed", *each[2:]) for each in patterns]
    first = action[1] if action[0] == "effect" and len(action) > 1 else action
    if first[0] not in ("damage", "heal", "gain", "give") or DEALT not in parts(first):
        return patterns
    hits = {"attacks": "damages", "has_attacked": "damages", "attacked": "damaged"}
    return [
        ("on", hits[each[1]], *each[2:4], all_hold(("done_by", ATTACK), each[4])) if each[1] in hits else each
        for each in patterns
    ]


def with_drawn_cards_named(steps: list[Node], *, alone: bool) -> list[Node]:
    """In "draw a card. If it is a spell, ...", "it" is the card drawn.

    `alone` says that there is no other card that "its" could mean.
    """
    found = list(steps)
    for at, (step, then) in enumerate(pairwise(steps)):
        match then[1] if then[0] == "may" else then:
            case ("if", ("fit", ("it",) | ("that", _), (("is" | "stat" | "any_of" | "not", *_), *_)), *_) | (
                "reveal" | "throw_away" | "move" | "arrange",
                ("it",) | ("that", _) | ("cards", _, _, (("among", _), *_)),
                *_,
            ) if step[0] == "draw" and (then[0] != "move" or then[1] != IT):
                found[at] = ("draw_these", step[1])
            case ("give", ("it",) | ("that", _), ((("costs", *_), _),)) | (
                "hasten" | "delay",
                ("only", ("it",) | ("that", _), _),
                _,
            ) if step[0] == "draw":
                found[at] = ("draw_these", step[1])
            case _ if alone and step == ("draw", 1) and any(p[:2] == ("stat_of", IT) for p in parts(then)):
                if not (then[0] == "damage" and then[4][0] == "cards" and then[4][2] is None):
                    found[at] = ("draw_these", 1)
    return found


def with_the_rest_named(part: Any) -> Any:
    """In "choose one of your units and destroy the rest", those are the others that fit the words."""
    if not isinstance(part, tuple) or part[:1] != ("effect",) or not uses(part, "rest"):
        return part
    steps = list(part)
    for at, (step, then) in enumerate(pairwise(part[1:]), 2):
        who, choice = (step[1], sole_step(step[2])) if step[0] == "by" else (None, step)
        if choice[0] != "choose" or not (cards := description(choice[1])) or not cards.how_many:
            continue
        tests = [test for test in cards.filters if test[0] not in ("target", "random", "extreme", "total")]
        if who and then[:2] != ("by", who):
            tests = terms.replaced(tests, ("their",), who)
        rest = every(cards.noun, *tests, ("not", ("among", ("recalled", "chosen"))))
        steps[at] = terms.rewritten(then, partial(_as_the_rest, rest))
    return tuple(steps)


def _as_the_rest(rest: Node, part: Any) -> Any:
    match part:
        case ("only", cards, tests) if cards is rest:
            return narrowed(rest, *tests)
    return rest if part == ("rest",) else part


def sole_step(action: Node) -> Node:
    return sole_step(action[1]) if action[0] == "effect" and len(action) == 2 else action


def aimed_alike(condition: Node, then: Node, usual: Node) -> Node:
    """In "deal 2 damage to an enemy. If ..., deal 4 instead", both are for the same enemy."""
    then, usual = sole_step(then), sole_step(usual)
    if then[0] != usual[0] or then[0] not in ("damage", "heal"):
        raise SenselessError('it is not clear what "instead" takes the place of')
    at = 4 if then[0] == "damage" else 1
    cards = tuple(usual[at])
    chosen = (described := description(cards)) is not None and described.how_many is not None
    branches = [(*each[:at], IT if chosen else cards, *each[at + 1 :]) for each in (then, usual)]
    either = ("if", condition, *branches)
    return ("effect", ("choose", cards), either) if chosen else either
