"""Words for cards, players, amounts and conditions: all that an effect can know without asking."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from domain.engine.decision import Player
from domain.engine.effects.language import Language
from domain.engine.effects.run import Run
from domain.engine.names import name_key
from domain.table.face import Node
from domain.table.seats import EVERYONE
from domain.table.table import Card

NOUNS = Language()
word = NOUNS.word

COMPARE: dict[str, Callable[[int, int], bool]] = {
    "at most": operator.le,
    "under": operator.lt,
    "exactly": operator.eq,
    "over": operator.gt,
    "at least": operator.ge,
}
Amount = int | Node

# Players


@word("you", "you")
def you(run: Run) -> Sequence[Player]:
    return (run.player,)


@word("opponent", "your opponent")
def opponent(run: Run) -> Sequence[Player]:
    return (run.player.opponent,)


@word("actor", "that same player")
def actor(run: Run) -> Sequence[Player]:
    return (run.actor,)


@word("their", "that same player")
def their(run: Run) -> Sequence[Player]:
    """ "His or her": whoever acts, or else the player last spoken of. A card never says it of "you"."""
    return (run.actor,) if run.told else (run.that_player or run.player.opponent,)


@word("each_player", "each player")
@word("any_player", "a player")
def each_player(run: Run) -> Sequence[Player]:
    return (run.game.active, run.game.active.opponent)


@word("owner", "its owner")
def owner(run: Run) -> Sequence[Player]:
    return list(dict.fromkeys(run.game.owner(card) for card in it(run)))


@word("that_player", "that player")
def that_player(run: Run) -> Sequence[Player]:
    return owner(run) if run.that_player is None else (run.that_player,)


# Cards


@word("self", "this card")
def this_card(run: Run) -> list[Card]:
    return [run.card]


@word("it", "it")
def it(run: Run) -> list[Card]:
    return list(run.mentions[-1][1]) if run.mentions else [run.card]


@word("that", "that {0}")
def that(run: Run, noun: str) -> list[Card]:
    """The latest cards called by this noun. Failing that, the latest that it could fairly mean."""
    zone = run.game.NOUN_ZONES.get(noun)
    for called, cards in reversed(run.mentions):
        if called == noun or (cards and all(card.zone.name == zone for card in cards)):
            return list(cards)
    for called, cards in reversed(run.mentions):
        if noun == "card" or run.game.NOUN_ZONES.get(called) == zone:
            return list(cards)
    return [] if run.mentions else [run.card]


@word("recalled", "the {0} card")
def recalled(run: Run, how: str) -> list[Card]:
    return list(run.memory.get(how, ()))


@word("rest", "the rest")
def rest(run: Run) -> list[Card]:
    return list(run.rest)


@word("top", "the top {0} of the deck of {1}")
def top(run: Run, amount: Amount, whose: Node) -> list[Card]:
    count = run.quantity(amount)
    return [card for player in run.players(whose) for card in player.deck[: -count - 1 : -1]]


@word("both", "{0} and {1}")
@word("either", "{0} or {1}")
def both(run: Run, first: Node, second: Node) -> list[Card]:
    return list(dict.fromkeys(run.find(first) + run.find(second)))


@word("only", "{0}, if {1}")
def only(run: Run, cards: Node, filters: Sequence[Node]) -> list[Card]:
    return [card for card in run.find(cards) if run.passes(card, filters)]


def _say_cards(say: Callable[[Any], str], noun: str, count: Any, filters: Sequence[Node]) -> str:
    if count is None:
        many = "every"
    elif count[1] is None:
        many = "any number of"
    else:
        many = say(count[1]) if count[0] == count[1] else f"up to {say(count[1])}"
    before = [test for kind in ("target", "other", "marked", "is") for test in filters if test[0] == kind]
    after = [test for test in filters if test not in before]
    words = [many, *map(say, before), *(() if ("is", noun) in before else ("card",))]
    return " ".join(words) + (f" ({say(tuple(after))})" if after else "")


@word("cards", _say_cards)
def cards(run: Run, noun: str, count: object, filters: Sequence[Node]) -> list[Card]:
    found, met = _searched(run, noun, filters)
    for test in filters:
        if found and test not in met:
            passes, arguments = run.game.language.does[test[0]], test[1:]
            found = [card for card in found if passes(run, card, *arguments)]
    for test in filters:
        if test[0] == "extreme" and found:
            values = [run.stat(card, test[2]) for card in found]
            best = min(values) if test[1] == "lowest" else max(values)
            found = [card for card, value in zip(found, values, strict=True) if value == best]
    return found


def looked_through(run: Run, noun: str, filters: Sequence[Node]) -> Sequence[Card]:
    """The cards that a description is tried on. Which they are never depends on a hidden face."""
    return _searched(run, noun, filters)[0]


def _searched(run: Run, noun: str, filters: Sequence[Node]) -> tuple[list[Card], Sequence[Node]]:
    """With the cards come the filters that they all meet, by having been found there."""
    game = run.game
    name, whose, placed = game.NOUN_ZONES.get(noun, game.FIELD), None, False
    for test in filters:
        kind = test[0]
        if kind == "among":
            return list(run.find(test[1])), ()
        if kind == "in":
            name, whose, placed = test[1], test[2] or whose, True
        elif kind == "under":
            name, placed = game.BENEATH or name, True
        elif kind == "whose":
            whose = whose or test[1]
    if not placed and noun in ("card", "spell") and run.pile:
        return list(run.rest), ()
    found: list[Card] = []
    for player in run.players(whose):
        found += player.zones[name].cards
    return found, (("whose", whose), ("in", name, None), ("in", name, whose))


@word("pile", "those cards")
def pile(run: Run) -> list[Card]:
    """What "them" means in "one of them"."""
    return list(run.rest) if run.pile else list(run.counted) or it(run)


# Filters


@word("is", "{0}")
def is_a(run: Run, card: Card, trait: str) -> bool:
    if card.readers == EVERYONE:
        return run.game.is_a(card, trait)
    # A shield is one by where it lies, which everyone can see.
    return card.zone.name == run.game.NOUN_ZONES.get(trait) or (
        run.readable(card) and run.game.is_a(card, trait)
    )


@word("not", "not [{0}]")
def is_not(run: Run, card: Card, test: Node) -> bool:
    return not run.passes(card, (test,))


@word("any_of", lambda say, *choices: " or ".join(" ".join(map(say, tests)) for tests in choices))
def any_of(run: Run, card: Card, *choices: Sequence[Node]) -> bool:
    return any(run.passes(card, tests) for tests in choices)


@word("whose", "held by {0}")
def whose(run: Run, card: Card, player: Node) -> bool:
    return run.game.controller(card) in run.players(player)


@word("in", "in the {0} zone{1: of %s}")
def in_zone(run: Run, card: Card, zone: str, player: Node | None) -> bool:
    return card.zone.name == zone and (player is None or whose(run, card, player))


@word("among", "among {0}")
def among(run: Run, card: Card, others: Node) -> bool:
    return card in run.find(others)


@word("under", "under {0}")
def under(run: Run, card: Card, hosts: Node) -> bool:
    return card.marks.get("under") in [host.handle for host in run.find(hosts)]


@word("other", "other")
def other(run: Run, card: Card) -> bool:
    return card is not run.card


@word("marked", "{0}")
def marked(run: Run, card: Card, mark: str) -> bool:
    return bool(card.marks.get(mark))


@word("has", "with {0}")
def has(run: Run, card: Card, keyword: str) -> bool:
    return run.readable(card) and bool(run.game.having(card, keyword))


@word("stat", "{0} {1} {2}")
def stat(run: Run, card: Card, name: str, how: str, amount: Amount) -> bool:
    if not run.readable(card) or name not in card.face.stats:
        return False
    if not isinstance(amount, int) and amount[0] == "stat_of" and not run.find(amount[1]):
        return False
    return COMPARE[how](run.stat(card, name), run.amount(amount))


@word("named", lambda say, name: "with that name" if name is None else f"named {name}")
def named(run: Run, card: Card, name: str | None) -> bool:
    return run.readable(card) and name_key(card.face.name) == name_key(run.name if name is None else name)


@word("name_holds", 'with "{0}" in its name')
def name_holds(run: Run, card: Card, part: str) -> bool:
    return run.readable(card) and name_key(part) in name_key(card.face.name)


@word("can_enter", "that can enter play")
def can_enter(run: Run, card: Card) -> bool:
    return not run.readable(card) or run.game.can_enter(card, run.actor)


@word("same_name", "with the name of {0}")
def same_name(run: Run, card: Card, others: Node) -> bool:
    return run.readable(card) and card.name in [other.name for other in run.find(others)]


@word("happened", "that {0} this turn")
def happened(run: Run, card: Card, event: str) -> bool:
    run.game.lasting.historic = True
    return run.holds(card) and bool(run.game.triggers.times(event, card))


@word("extreme", "with the {0} {1}")
@word("target", "target")
@word("random", "at random")
@word("total", "{0} at most {1} in all")
def about_the_choice(run: Run, card: Card, *_: object) -> bool:
    """These say how cards are chosen, not which fit."""
    return True


# Amounts


@word("count", "the count of {0}")
def count(run: Run, group: Node) -> int:
    return len(run.find(group))


@word("stat_of", "the {1} of {0}")
def stat_of(run: Run, group: Node, name: str) -> int:
    return sum(run.stat(card, name) for card in run.find(group) if run.readable(card))


@word("times", "{0} times {1}")
def times(run: Run, first: Amount, second: Amount) -> int:
    return run.amount(first) * run.amount(second)


@word("excess", "({0} minus {1})")
def excess(run: Run, first: Amount, second: Amount) -> int:
    return max(0, run.amount(first) - run.amount(second))


@word("that_number", "that number")
def that_number(run: Run) -> int:
    return run.number


@word("counter", "the {1} of {0}")
def counter(run: Run, player: Node, name: str) -> int:
    return sum(run.game.counter(name, each) for each in run.players(player))


@word("that_many", "that many")
def that_many(run: Run) -> int:
    many: int = run.memory.get("many", len(it(run)))
    return many


@word("so_far", "how often this turn {0}")
def so_far(run: Run, event: Node) -> int:
    _, name, who, whom, _ = event
    return sum(
        run.fits(who, subject) and run.fits(whom, other) for subject, other in run.game.triggers.past(name)
    )


# Conditions


@word("did", "that was done")
def did(run: Run) -> bool:
    return run.did


@word("untrue", "it is not so that {0}")
def untrue(run: Run, condition: Node) -> bool:
    return not run.value(condition)


@word("and", "{0} and {1}")
def both_hold(run: Run, first: Node, second: Node) -> bool:
    return bool(run.value(first) and run.value(second))


@word("compare", "{0} is {1} {2}")
def compare(run: Run, first: Amount, how: str, second: Amount) -> bool:
    """It leaves behind "the difference", and what was counted as "them"."""
    left, right = run.amount(first), run.amount(second)
    run.number = run.number or abs(left - right)
    if not isinstance(first, int) and first[0] == "count":
        run.counted = run.find(first[1])
    return COMPARE[how](left, right)


@word("fit", "{0} is: {1}")
def fit(run: Run, group: Node, filters: Sequence[Node]) -> bool:
    found = run.find(group)
    if not found or not all(run.passes(card, filters) for card in found):
        return False
    # "If it's a creature, put that creature ..." has just given the card a noun.
    if group[0] in ("it", "that"):
        run.mentions.extend((test[1], found) for test in filters if test[0] == "is")
    return True


@word("all_differ", "{0} all differ in {1}")
def all_differ(run: Run, group: Node, name: str) -> bool:
    values = [run.stat(card, name) for card in run.find(group)]
    return len(set(values)) == len(values)


@word("turn_of", "it is the turn of {0}")
def turn_of(run: Run, player: Node) -> bool:
    return run.game.active in run.players(player)


@word("first_time", "it is the first time this turn")
def first_time(run: Run) -> bool:
    return run.nth == 1


@word("or", "{0} or {1}")
def one_holds(run: Run, first: Node, second: Node) -> bool:
    return bool(run.value(first) or run.value(second))


@word("going", "it goes{0: to the %s zone}{1: from the %s zone}")
def going(run: Run, to: str | None, source: str | None) -> bool:
    return to in (None, run.memory.get("to")) and source in (None, run.memory.get("from"))
