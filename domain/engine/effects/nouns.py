"""Words for cards, players, amounts and conditions: all that an effect can know without asking."""

import operator
from collections.abc import Callable, Sequence

from domain.engine.decision import Player
from domain.engine.effects.context import EffectContext
from domain.engine.effects.language import Language
from domain.table.face import Node
from domain.table.names import name_key
from domain.table.seats import EVERYONE
from domain.table.table import Card
from domain.table.traits import Amount, EventPattern

NOUNS = Language()
word = NOUNS.word

COMPARE: dict[str, Callable[[int, int], bool]] = {
    "at most": operator.le,
    "under": operator.lt,
    "exactly": operator.eq,
    "over": operator.gt,
    "at least": operator.ge,
}

# Players


@word("you")
def you(context: EffectContext) -> Sequence[Player]:
    return (context.player,)


@word("opponent", "your opponent")
def opponent(context: EffectContext) -> Sequence[Player]:
    return (context.player.opponent,)


@word("actor")
def actor(context: EffectContext) -> Sequence[Player]:
    return (context.actor,)


@word("their")
def their(context: EffectContext) -> Sequence[Player]:
    """ "His or her": whoever acts, or else the player last spoken of. A card never says it of "you"."""
    return (context.actor,) if context.actor_named else (context.that_player or context.player.opponent,)


@word("each_player", "each player")
@word("any_player", "a player")
def each_player(context: EffectContext) -> Sequence[Player]:
    return (context.game.active, context.game.active.opponent)


@word("owner", lambda say, cards=None: f"{say.whose(cards)} owner" if cards else "its owner")
def owner(context: EffectContext, cards: Node = ("it",)) -> Sequence[Player]:
    return list(dict.fromkeys(map(context.game.owner, context.find(cards))))


@word("that_player", "that player")
def that_player(context: EffectContext) -> Sequence[Player]:
    return owner(context) if context.that_player is None else (context.that_player,)


# Cards


@word("self", "this card")
def this_card(context: EffectContext) -> list[Card]:
    return [context.card]


@word("it", "it")
def it(context: EffectContext) -> list[Card]:
    return list(context.mentions[-1][1]) if context.mentions else [context.card]


@word("that")
def that(context: EffectContext, noun: str) -> list[Card]:
    """The latest cards called by this noun. Failing that, the latest that it could fairly mean."""
    zone = context.game.NOUN_ZONES.get(noun)
    for called, cards in reversed(context.mentions):
        if called == noun or (cards and all(card.zone.name == zone for card in cards)):
            return list(cards)
    for called, cards in reversed(context.mentions):
        if noun == "card" or context.game.NOUN_ZONES.get(called) == zone:
            return list(cards)
    return [] if context.mentions else [context.card]


@word("recalled")
def recalled(context: EffectContext, how: str) -> list[Card]:
    return list(context.memory.get(how, ()))


@word("rest")
def rest(context: EffectContext) -> list[Card]:
    return list(context.rest)


@word("top_up_to", "up to {0} cards from the top of {1:'s} deck")
@word("top")
def top(context: EffectContext, amount: Amount, whose: Node) -> list[Card]:
    count = context.quantity(amount)
    return [card for player in context.players(whose) for card in player.deck[: -count - 1 : -1]]


@word("both")
@word("either", "{0} or {1}")
def both(context: EffectContext, first: Node, second: Node) -> list[Card]:
    return list(dict.fromkeys(context.find(first) + context.find(second)))


@word("only")
def only(context: EffectContext, cards: Node, filters: Sequence[Node]) -> list[Card]:
    return [card for card in context.find(cards) if context.passes(card, filters)]


@word("cards")
def cards(context: EffectContext, noun: str, count: object, filters: Sequence[Node]) -> list[Card]:
    found, met = _searched(context, noun, filters)
    for test in filters:
        if found and test not in met:
            passes, arguments = context.game.language.does[test[0]], test[1:]
            found = [card for card in found if passes(context, card, *arguments)]
    for test in filters:
        if test[0] == "extreme" and found:
            _, end, name = test
            values = [context.stat(card, name) for card in found]
            best = min(values) if end == "lowest" else max(values)
            found = [card for card, value in zip(found, values, strict=True) if value == best]
    return found


def looked_through(context: EffectContext, noun: str, filters: Sequence[Node]) -> Sequence[Card]:
    """The cards that a description is tried on. Which they are never depends on a hidden face."""
    return _searched(context, noun, filters)[0]


def _searched(
    context: EffectContext, noun: str, filters: Sequence[Node]
) -> tuple[list[Card], Sequence[Node]]:
    """With the cards come the filters that they all meet, by having been found there."""
    game = context.game
    name, whose, placed = game.NOUN_ZONES.get(noun, game.FIELD), None, False
    for test in filters:
        match test:
            case ("whose", player):
                whose = whose or player
            case ("among", others):
                return list(context.find(others)), ()
            case ("in", zone, player):
                name, whose, placed = zone, player or whose, True
            case ("under", _):
                name, placed = game.BENEATH or name, True
    if not placed and noun in ("card", "spell") and context.pile:
        return list(context.rest), ()
    found: list[Card] = []
    for player in context.players(whose):
        found += player.zones[name].cards
    return found, (("whose", whose), ("in", name, None), ("in", name, whose))


@word("pile")
def pile(context: EffectContext) -> list[Card]:
    """What "them" means in "one of them"."""
    return list(context.rest) if context.pile else list(context.counted) or it(context)


# Filters


@word("is")
def is_a(context: EffectContext, card: Card, trait: str) -> bool:
    if card.readers == EVERYONE:
        return context.game.is_a(card, trait)
    # A shield is one by where it lies, which everyone can see.
    return card.zone.name == context.game.NOUN_ZONES.get(trait) or (
        context.readable(card) and context.game.is_a(card, trait)
    )


@word("not")
def is_not(context: EffectContext, card: Card, test: Node) -> bool:
    return not context.passes(card, (test,))


@word("any_of")
def any_of(context: EffectContext, card: Card, *choices: Sequence[Node]) -> bool:
    return any(context.passes(card, tests) for tests in choices)


@word("whose")
def whose(context: EffectContext, card: Card, player: Node) -> bool:
    return context.game.controller(card) in context.players(player)


@word("in")
def in_zone(context: EffectContext, card: Card, zone: str, player: Node | None) -> bool:
    return card.zone.name == zone and (player is None or whose(context, card, player))


@word("among")
def among(context: EffectContext, card: Card, others: Node) -> bool:
    return card in context.find(others)


@word("under", "under {0}")
def under(context: EffectContext, card: Card, hosts: Node) -> bool:
    return card.marks.get("under") in [host.handle for host in context.find(hosts)]


@word("other", "other")
def other(context: EffectContext, card: Card) -> bool:
    return card is not context.card


@word("marked")
def marked(context: EffectContext, card: Card, mark: str) -> bool:
    return bool(card.marks.get(mark))


@word("has", "with {0}")
def has(context: EffectContext, card: Card, keyword: str) -> bool:
    return context.readable(card) and bool(context.game.having(card, keyword))


@word("stat")
def stat(context: EffectContext, card: Card, name: str, how: str, amount: Amount) -> bool:
    if not context.readable(card) or not context.game.has_stat(card, name):
        return False
    match amount:
        case ("stat_of", group, _) if not context.find(group):
            return False
    return COMPARE[how](context.stat(card, name), context.amount(amount))


@word("named", lambda say, name: "with that name" if name is None else f"named {name}")
def named(context: EffectContext, card: Card, name: str | None) -> bool:
    return context.readable(card) and name_key(card.face.name) == name_key(
        context.name if name is None else name
    )


@word("name_holds", 'with "{0}" in its name')
def name_holds(context: EffectContext, card: Card, part: str) -> bool:
    return context.readable(card) and name_key(part) in name_key(card.face.name)


@word("can_enter", "that can enter play")
def can_enter(context: EffectContext, card: Card) -> bool:
    return not context.readable(card) or context.game.can_enter(card, context.actor)


@word("can_be_destroyed", "that can be destroyed")
def can_be_destroyed(context: EffectContext, card: Card) -> bool:
    """Like the next two, it goes by nothing that is hidden."""
    return card.readers != EVERYONE or not context.game.in_play(card) or context.game.can_be_destroyed(card)


@word("can_leave", "that can leave play")
def can_leave(context: EffectContext, card: Card) -> bool:
    game = context.game
    return card.readers != EVERYONE or not (game.in_play(card) and game.having(card, "cant_leave"))


@word("can_be_discarded", "that its owner can be made to discard")
def can_be_discarded(context: EffectContext, card: Card) -> bool:
    player = context.game.owner(card)
    return player is context.player or not context.game.having(player, "cant_be_made_to_discard")


@word("same_name", "with the same name as {0}")
def same_name(context: EffectContext, card: Card, others: Node) -> bool:
    return context.readable(card) and card.name in [other.name for other in context.find(others)]


@word("happened")
def happened(context: EffectContext, card: Card, event: str) -> bool:
    context.game.continuous.reads_history = True
    return context.holds(card) and bool(context.game.triggers.times(event, card))


@word("extreme", "with the {0} {1}")
@word("target", "target")
@word("random", "at random")
@word("total", "with a total {0} of {1} or less")
def about_the_choice(context: EffectContext, card: Card, *_: object) -> bool:
    """These say how cards are chosen, not which fit."""
    return True


# Amounts


@word("count")
def count(context: EffectContext, group: Node) -> int:
    return len(context.find(group))


@word("stat_of")
def stat_of(context: EffectContext, group: Node, name: str) -> int:
    return sum(context.stat(card, name) for card in context.find(group) if context.readable(card))


@word("times")
def times(context: EffectContext, first: Amount, second: Amount) -> int:
    return context.amount(first) * context.amount(second)


@word("excess")
def excess(context: EffectContext, first: Amount, second: Amount) -> int:
    return max(0, context.amount(first) - context.amount(second))


@word("that_number")
def that_number(context: EffectContext) -> int:
    return context.number


@word("counter")
def counter(context: EffectContext, player: Node, name: str) -> int:
    return sum(context.game.counter(name, each) for each in context.players(player))


@word("that_many", "that many")
def that_many(context: EffectContext) -> int:
    many: int = context.memory.get("many", len(it(context)))
    return many


@word("so_far")
def so_far(context: EffectContext, event: Node) -> int:
    pattern = EventPattern(*event)
    return sum(
        context.fits(pattern.subject, subject) and context.fits_in(pattern.event, pattern.other, other)
        for subject, other in context.game.triggers.past(pattern.event)
    )


# Conditions


@word("did", "that was done")
def did(context: EffectContext) -> bool:
    return context.did


@word("untrue")
def untrue(context: EffectContext, condition: Node) -> bool:
    return not context.value(condition)


@word("and")
def both_hold(context: EffectContext, first: Node, second: Node) -> bool:
    return bool(context.value(first) and context.value(second))


@word("compare")
def compare(context: EffectContext, first: Amount, how: str, second: Amount) -> bool:
    """It leaves behind "the difference", and what was counted as "them"."""
    left, right = context.amount(first), context.amount(second)
    context.number = context.number or abs(left - right)
    match first:
        case ("count", group):
            context.counted = context.find(group)
    return COMPARE[how](left, right)


@word("fit")
def fit(context: EffectContext, group: Node, filters: Sequence[Node]) -> bool:
    found = context.find(group)
    if not found or not all(context.passes(card, filters) for card in found):
        return False
    # "If it's a creature, put that creature ..." has just given the card a noun.
    if group[0] in ("it", "that"):
        context.mentions.extend((test[1], found) for test in filters if test[0] == "is")
    return True


@word("all_differ", "each of them has a different {1}")
def all_differ(context: EffectContext, group: Node, name: str) -> bool:
    values = [context.stat(card, name) for card in context.find(group)]
    return len(set(values)) == len(values)


@word("turn_of", "it is {0:'s} turn")
def turn_of(context: EffectContext, player: Node) -> bool:
    return context.game.active in context.players(player)


@word("first_time", "it is the first time this turn")
def first_time(context: EffectContext) -> bool:
    return context.nth == 1


@word("or")
def one_holds(context: EffectContext, first: Node, second: Node) -> bool:
    return bool(context.value(first) or context.value(second))


@word("going")
def going(context: EffectContext, to: str | None, source: str | None) -> bool:
    return to in (None, context.memory.get("to")) and source in (None, context.memory.get("from"))
