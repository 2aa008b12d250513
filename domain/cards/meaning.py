"""Turns a parsed sentence into the effect language.

Most phrases need nothing here: an alias is a word of the language, and its parts are the arguments.
A list stands for several things side by side (filters, traits, events); a tuple is one node.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from domain.table.face import Node

YOU, OPPONENT, SELF, IT = ("you",), ("opponent",), ("self",), ("it",)
_OWN_HAND = ("in", "hand", ("actor",))
AMONG_THEM = ("among", ("pile",))


class SenselessError(Exception):
    """The words parse, but mean nothing that can be played."""


class Until(NamedTuple):
    when: str


class Timed(NamedTuple):
    """Traits with the duration that was printed beside them."""

    traits: Any
    until: str | None


class Count(NamedTuple):
    range: tuple[Any, Any] | None
    filters: tuple[Node, ...] = ()


class Group(NamedTuple):
    noun: str
    filters: tuple[Node, ...]

    def cards(self, count: Any = None, *more: Node) -> Node:
        return ("cards", self.noun, count, (*self.filters, *more))


class Place(NamedTuple):
    zone: str
    whose: Node | None
    how: str | None = None


class _From(tuple[Any, ...]):
    """A filter that was printed with "from", which says where the cards are taken from."""


def flat(items: Iterable[Any]) -> list[Any]:
    return [
        one
        for item in items
        if item is not None
        for one in (flat(item) if isinstance(item, list) else [item])
    ]


def event(name: str, subject: Any = None, other: Any = None, condition: Any = None) -> Node:
    return ("on", name, subject, other, condition)


def all_hold(*conditions: Node | None) -> Any:
    first, *others = flat(conditions) or [None]
    return ("and", first, all_hold(*others)) if others else first


def meaning(tree: Any, values: Sequence[Any], own: Mapping[str, Callable[..., Any]]) -> Any:
    """`values` are those of the sentence's words, and `own` the game's `Vocabulary.meanings`."""
    if tree is None:
        return None
    if isinstance(tree, str):
        return values[int(tree)]
    alias = str(tree.data)
    parts = [meaning(child, values, own) for child in tree.children]
    until = next((part.when for part in parts if isinstance(part, Until)), None)
    if until is not None and alias not in _TAKE_DURATION:
        parts = [part for part in parts if not isinstance(part, Until)]
        return Timed(_mean(alias, parts, own), until)
    return _mean(alias, parts, own)


def _mean(alias: str, parts: list[Any], own: Mapping[str, Callable[..., Any]]) -> Any:
    if special := own.get(alias) or MEANINGS.get(alias):
        return special(*parts)
    if alias.startswith("as_"):
        return alias[3:].replace("_", " ")
    if alias.startswith("is_"):
        return ("marked", alias[3:])
    if alias.startswith("on_"):
        return event(alias[3:], None, *parts)
    return (alias, *parts)


# Cards


def _group(*parts: Any) -> Group:
    sorts = next(part for part in parts if isinstance(part, Group))
    filters = flat(list(part.filters) if part is sorts else part for part in parts)
    # In "a card whose level is the number of cards in your hand", the last words go with the nearer noun.
    for test, following in pairwise(filters):
        counts = test[0] == "stat" and isinstance(test[3], tuple) and test[3][0] == "count"
        if counts and not isinstance(following, _From):
            raise SenselessError("it is not clear which cards the last words describe")
    return Group(sorts.noun, tuple(filters))


def _count_of(group: Group) -> Node:
    if any(isinstance(test, _From) for test in group.filters):
        raise SenselessError('cards are counted "in" a place')
    return ("count", group.cards())


def _the_one(group: Group) -> Node:
    if not any(test[0] == "extreme" for test in group.filters):
        raise SenselessError('it is not clear which card "the" means')
    return group.cards((1, 1))


def _sorts(*sorts: list[Any]) -> Group:
    """In "Light or Water creatures" the last word belongs to both."""
    last = sorts[-1][-1]
    if not isinstance(last, str):
        raise SenselessError("a noun is missing")
    if len(sorts) > 1 and len(sorts[-1]) > 1 and all(len(sort) == 1 for sort in sorts[:-1]):
        sorts = (*([*sort, last] for sort in sorts[:-1]), sorts[-1])
    tests = [tuple(("is", w) if isinstance(w, str) else w for w in sort if w != "card") for sort in sorts]
    return Group(last, tests[0] if len(tests) == 1 else (("any_of", *tests),))


def _described(count: Count | None, group: Group) -> Node:
    if count is None:
        count = Count((1, 1) if ("target",) in group.filters else None)
    return group.cards(count.range, *count.filters)


def _joined(word: str) -> Callable[[Node, Node], Node]:
    def join(first: Node, second: Node) -> Node:
        """In "a creature or a spell from your hand" the place belongs to both."""
        if first[0] != "cards":
            return (word, first, second)
        places = [test for test in second[3] if test[0] in ("in", "among")]
        if not any(test[0] in ("in", "among") for test in first[3]):
            first = (*first[:3], (*first[3], *places))
        if word == "both":
            return (word, first, second)
        kept = [tuple(test for test in cards[3] if test not in places) for cards in (first, second)]
        return ("cards", "card" if places else second[1], first[2], (("any_of", *kept), *places))

    return join


def _at_most(cards: Node) -> Node:
    return (*cards[:2], (0, cards[2][1]), cards[3]) if cards[0] == "cards" and cards[2] else cards


def narrowed(cards: Node, *filters: Node) -> Node:
    return (*cards[:3], (*cards[3], *filters)) if cards[0] == "cards" else ("only", cards, filters)


def _in(place: Place) -> Node:
    return ("in", place.zone, place.whose)


def _stat_test(stat: str, bound: tuple[str, Any]) -> Node:
    how, amount = bound
    if isinstance(amount, tuple) and amount[0] == "stat_of" and amount[2] is None:
        amount = ("stat_of", amount[1], stat)
    return ("stat", stat, how, amount)


def _any_of(word: str) -> Callable[..., Node]:
    return lambda *names: (word, names[0]) if len(names) == 1 else ("any_of", *(((word, n),) for n in names))


# Actions


def _effect(*actions: Any) -> Node:
    listed = [one for action in flat(actions) for one in (action[1:] if action[0] == "effect" else [action])]
    return ("effect", *listed)


def _only(action: Node) -> Node:
    return _only(action[1]) if action[0] == "effect" and len(action) == 2 else action


def chosen_first(action: Node, then: Callable[[Node], Node]) -> Node:
    """Moves the choice of an action's cards ahead of whatever decides whether the action happens."""
    cards = action[1] if len(action) > 1 else None
    if not isinstance(cards, tuple) or cards[0] != "cards" or cards[2] is None or action[0] == "discard":
        return then(action)
    return ("effect", ("choose", cards), then((action[0], IT, *action[2:])))


def _by(player: Node, action: Node) -> Node:
    if player == ("any_player",):
        raise SenselessError('it is not clear who acts: write "each player" or "target player"')
    return _only(action) if player == YOU else ("by", player, _only(action))


def _by_may(player: Node, action: Node) -> Node:
    """In "you may take one of them and put the rest on the bottom", the rest goes there either way."""
    *wished, last = _effect(action)[1:]
    picked = next((part for first in wished[:1] for part in first[1:2] if isinstance(part, tuple)), IT)
    if last[1:2] == (("rest",),) and picked[0] == "cards" and AMONG_THEM in picked[3]:
        return _by(player, _effect(("may", _only(_effect(*wished))), last))
    return _by(player, ("may", _only(action)))


def _move(cards: Node, *places: Place, verb: str = "move") -> Node:
    theirs = cards[0] == "cards" and ("whose", OPPONENT) in cards[3]
    if theirs and any(place.whose == YOU for place in places):
        raise SenselessError("a card can go only to its owner's zones")
    return (verb, cards, *((place.zone, place.how) for place in places))


def _some_of_them(count: Count, *clauses: Any) -> Node:
    return ("cards", "card", count.range, (AMONG_THEM, *flat(clauses)))


# Gifts and abilities


def gifts(gains: Any, until: str | None = None) -> tuple[tuple[Node, str | None], ...]:
    """In "gets +1 and can't be blocked this turn", a duration reaches back over what has none."""
    found: list[tuple[Node, str | None]] = []
    for gain in reversed(flat([gains])):
        if isinstance(gain, Timed):
            until = gain.until
            found[:0] = gifts(gain.traits, until)
        else:
            found.insert(0, (gain, until))
    return tuple(found)


def _for_the_time(until: Until, gift: Node) -> Node:
    return ("give", gift[1], tuple((trait, own or until.when) for trait, own in gift[2]))


def _gained_each(boons: list[Node], amount: Node) -> list[Node]:
    if any(boon[0] not in ("boost", "keyword") or boon[2] is None for boon in boons):
        raise SenselessError('only a number can be had "for each"')
    return [(*boon[:2], ("times", boon[2], amount)) for boon in boons]


def static(condition: Node | None, gift: Node) -> Any:
    _, who, given = gift
    if any(until for _, until in given):
        raise SenselessError("it lasts for a time, but nothing says when it begins")
    if who[0] == "cards" and who[2] is not None:
        raise SenselessError("it chooses a card, but nothing says when")
    traits = tuple(trait for trait, _ in given)
    fixed = all(trait[0] not in ("boost", "keyword") or not isinstance(trait[2], tuple) for trait in traits)
    if who in (SELF, IT):
        return list(traits) if condition is None and fixed else ("static", condition, SELF, traits)
    return ("static", condition, who, traits)


def _happening(subject: Node, *parts: Node) -> list[Node]:
    events = [part for part in parts if part[0] == "on"]
    limits = [part for part in parts if part[0] != "on"]
    subject = SELF if subject == IT else subject
    return [event(name, subject, other, all_hold(own, *limits)) for _, name, _, other, own in events]


def _replacement(subject: Node, would: Node, condition: Node | None, action: Node) -> Node:
    # In "if that creature would be banished", "that creature" is one that the ability has chosen.
    return ("instead", event(would[1], subject, would[3], all_hold(would[4], condition)), action)


def _put_somewhere(player: Node, cards: Node, place: Place) -> list[Node]:
    return [event("arrives", narrowed(cards, ("whose", player)), None, ("going", place.zone, None))]


def _route(before: Place | None, to: Place, after: Place | None) -> Node:
    source = before or after
    owners = [place.whose for place in (to, source) if place and place.whose in (YOU, OPPONENT)]
    going = ("going", to.zone, source.zone if source else None)
    return ("and", going, ("fit", IT, (("whose", owners[0]),))) if owners else going


# Conditions


def _held(player: Node, group: Group, *more: Node) -> Node:
    return ("count", group.cards(None, ("whose", player), *more))


def _fit(cards: Node, tests: Sequence[Node]) -> Node:
    if cards[0] == "cards" and cards[2] is not None:
        return ("compare", ("count", (*cards[:2], None, (*cards[3], *tests))), "at least", cards[2][0])
    return ("fit", cards, tuple(tests))


def _has_only(player: Node, group: Group) -> Node:
    places = tuple(test for test in group.filters if test[0] == "in")
    return ("fit", Group(group.noun, places).cards(None, ("whose", player)), group.filters)


def _theirs(player: Node, group: Group) -> Node:
    """The same count for another player: "more cards in your hand than your opponent"."""
    plain = (
        ("in", test[1], None) if test[0] == "in" else test for test in group.filters if test[0] != "whose"
    )
    return _held(player, Group(group.noun, tuple(plain)))


_TAKE_DURATION = ("doubled", "for_the_time", "timed_trigger", "timed_ability", "timed_both")

MEANINGS: Mapping[str, Callable[..., Any]] = {
    "several": lambda *parts: flat(parts),
    "nothing": lambda *_: None,
    "last": lambda *parts: parts[-1],
    "one": lambda: 1,
    # Abilities
    "keyword": lambda name, amount=None: ("keyword", name, amount),
    "when": lambda events, action: ("when", tuple(events), action),
    "static": lambda gift: static(None, gift),
    "static_while": static,
    "while_static": lambda gift, condition: static(condition, gift),
    "unless_static": lambda gift, condition: static(("untrue", condition), gift),
    "happening": _happening,
    "enters_or_leaves": lambda cards: [event("enters", cards), event("leaves", cards)],
    "nth_play": lambda player, nth, group: [
        event(
            "plays",
            player,
            group.cards(),
            ("compare", ("so_far", event("plays", player, group.cards())), "exactly", nth),
        )
    ],
    "first": lambda: 1,
    "second": lambda: 2,
    "third": lambda: 3,
    "put_somewhere": _put_somewhere,
    "during_trigger": lambda during, events: [(*e[:4], all_hold(e[4], during)) for e in flat([events])],
    "on_turn_starts": lambda player: event("turn_starts", player),
    "on_turn_ends": lambda player: event("turn_ends", player),
    "on_arrives_by": lambda route: event("arrives", condition=route),
    "on_entering": lambda to, source: event("arrives", condition=_route(None, to, source)),
    "enters_for_you": lambda: event("enters", condition=("fit", IT, (("whose", YOU),))),
    "enters_from": lambda place: event("enters", condition=("going", None, place.zone)),
    "route": _route,
    "enemy_source": lambda *parts: next(
        (part for part in parts if isinstance(part, Group)), Group("card", ())
    ).cards(None, ("whose", OPPONENT)),
    "replacement": _replacement,
    "replacement_while": lambda condition, it: (
        "instead",
        (*it[1][:4], all_hold(it[1][4], condition)),
        it[2],
    ),
    "player_replacement": lambda player, would, action: _replacement(player, would, None, action),
    "first_replacement": lambda player, would, during, action: _replacement(
        player, would, all_hold(("first_time",), during), action
    ),
    "discard_replacement": lambda _, cards, action: ("instead", event("made_to_discard", cards), action),
    # Sentences
    "effect": _effect,
    "clauses": lambda first, then: first if then is None else _effect(first, then),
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
    "later_turn_starts": lambda: event("turn_starts", YOU),
    "for_the_time": _for_the_time,
    "timed_trigger": lambda until, events, action: (
        "give",
        YOU,
        ((("when", tuple(events), action), until.when),),
    ),
    "timed_ability": lambda until, ability: ("give", YOU, ((ability, until.when),)),
    "timed_both": lambda until, gift, ability: _effect(
        _for_the_time(until, gift), ("give", YOU, ((ability, until.when),))
    ),
    # Actions
    "move": _move,
    "arrange": lambda cards, place: _move(cards, place, verb="arrange"),
    "scatter": lambda cards, place: _move(cards, place, verb="scatter"),
    "move_from": lambda cards, place, source: _move(narrowed(cards, _in(source)), place),
    "move_some": lambda count, place: _move(_some_of_them(Count((count, count))), place),
    "reveal_into": lambda cards, place: _effect(("reveal", cards), _move(IT, place)),
    "put_back": lambda cards: ("arrange", cards, ("deck", "top")),
    "deal_out": lambda cards, place, *shares: _effect(_move(cards, place), *shares),
    "shuffle_into": lambda cards, _: ("shuffle_in", cards),
    "search_for": lambda whose, cards: _effect(("search", whose), ("choose", narrowed(cards, AMONG_THEM))),
    "reveal_until_from": lambda _, cards: ("reveal_until", cards),
    "the_named_card": lambda _: ("cards", "card", None, (("named", None),)),
    "draw_until": lambda size: (
        "draw",
        ("excess", size, ("count", Group("card", ()).cards(None, _OWN_HAND))),
    ),
    "doubled": lambda cards, stat, until: (
        "give",
        cards,
        ((("boost", stat, ("stat_of", cards, stat)), until.when),),
    ),
    "count_up": lambda group: ("remember", ("count", group.cards())),
    # Gifts
    "gift": lambda who, gains: ("give", who, gifts(gains)),
    "gained": lambda traits: traits,
    "gained_each": _gained_each,
    "signed_boost": lambda amount, stat: ("boost", stat, amount),
    "loss": lambda stat, amount: ("boost", stat, ("times", -1, amount)),
    "plain_loss": lambda amount, stat: ("boost", stat, -amount),
    "keywords_lost": lambda *names: [("loses", name) for name in names],
    "until_end_of_turn": lambda: Until("end of turn"),
    "until_your_next_turn": lambda: Until("your next turn"),
    "until_end_of_your_next_turn": lambda: Until("end of your next turn"),
    "until_their_turn_ends": lambda: Until("end of the opponent's next turn"),
    # Places
    "place": lambda whose, zone: Place(zone, whose),
    "anyones_place": lambda zone: Place(zone, None),
    "destination": lambda place, how=None: place._replace(how=how),
    "deck_top": lambda whose=None: Place("deck", whose, "top"),
    "deck_bottom": lambda whose=None: Place("deck", whose, "bottom"),
    # Cards
    "either": _joined("either"),
    "both": _joined("both"),
    "one_or_both": lambda *parts: _joined("both")(*map(_at_most, parts)),
    "both_reversed": lambda first, second: ("both", first, second),
    "whole_hand": lambda whose: ("cards", "card", None, (("in", "hand", whose),)),
    "only_from": lambda cards, place: narrowed(cards, _in(place)),
    "this": lambda _: SELF,
    "revealed": lambda noun: ("recalled", "revealed" if noun == "card" else "found"),
    "discarded": lambda _: ("recalled", "discarded"),
    "chosen": lambda _: ("recalled", "chosen"),
    "other_party": lambda _: ("recalled", "other"),
    "top_cards": lambda count, whose: ("top", count or 1, whose or ("actor",)),
    "top_amount": lambda whose, amount: ("top", amount, whose),
    "described": _described,
    "some_of_them": _some_of_them,
    "so_many": lambda group, amount: group.cards((amount, amount)),
    "one_card": lambda: Count((1, 1)),
    "another_card": lambda: Count((1, 1), (("other",),)),
    "exactly": lambda count: Count((count, count)),
    "up_to": lambda count: Count((0, count)),
    "as_many": lambda: Count((("that_many",), ("that_many",))),
    "up_to_that_many": lambda: Count((0, ("that_many",))),
    "any_number": lambda: Count((0, None)),
    "all_cards": lambda: Count(None),
    "group": _group,
    "sorts": _sorts,
    "enemy": lambda: ("whose", OPPONENT),
    "friendly": lambda: ("whose", YOU),
    "actors": lambda: ("whose", ("actor",)),
    "non": lambda trait: ("not", ("is", trait)),
    "in_place": _in,
    "from_place": lambda place: _From(_in(place)),
    "the_one": _the_one,
    "among_them": lambda: AMONG_THEM,
    "other_than": lambda cards: ("not", ("among", cards)),
    "destroyed_this_way": lambda: ("among", ("recalled", "destroyed")),
    "this_way": lambda: ("among", IT),
    "put_this_way": lambda place: [("among", IT), _in(place)],
    "stat_test": _stat_test,
    "stat_than": lambda how, stat, amount: _stat_test(stat, (how, amount)),
    "stat_same": lambda stat, amount: _stat_test(stat, ("exactly", amount)),
    "at_most_its": lambda stat: ("stat", stat, "at most", ("stat_of", IT, stat)),
    "has_any": _any_of("has"),
    "name_holds_any": _any_of("name_holds"),
    "that_name": lambda: ("named", None),
    "at_most": lambda amount: ("at most", amount),
    "at_least": lambda amount: ("at least", amount),
    "equal_to": lambda amount: ("exactly", amount),
    "bound": lambda how, amount: (how, amount),
    "same_stat_of": lambda cards: ("stat_of", cards, None),
    # Amounts and conditions
    "count_of": _count_of,
    "its_stat": lambda stat: ("stat_of", IT, stat),
    "stat_of_after": lambda stat, cards: ("stat_of", cards, stat),
    "fewer_than": lambda group, limit: ("excess", limit, ("count", group.cards())),
    "more_than": lambda group, rival: ("excess", ("count", group.cards()), _theirs(rival, group)),
    "all_hold": all_hold,
    "did": lambda _: ("did",),
    "did_not": lambda _: ("untrue", ("did",)),
    "at_least_one": lambda: ("at least", 1),
    "none_at_all": lambda: ("exactly", 0),
    "has_so_many": lambda player, bound, group: ("compare", _held(player, group), *bound),
    "has_another": lambda player, group: ("compare", _held(player, group, ("other",)), "at least", 1),
    "has_none": lambda player, group: ("compare", _held(player, group), "exactly", 0),
    "has_only": _has_only,
    "has_than": lambda player, how, group, rival: (
        "compare",
        _held(player, group),
        how,
        _theirs(rival, group),
    ),
    "there_are": lambda bound, group: ("compare", ("count", group.cards()), *bound),
    "so_many_are": lambda count, group, test: _fit(group.cards((count, count)), flat([test])),
    "fit_tests": _fit,
    "fit_group": lambda cards, group: _fit(cards, group.filters),
    "unfit_group": lambda cards, group: _fit(cards, (("not", ("any_of", group.filters)),)),
    "it_fits": lambda group: _fit(IT, group.filters),
    "it_does_not": lambda: ("otherwise",),
    "fit_place": lambda cards, place: _fit(cards, (_in(place),)),
    "has_attacked": lambda: ("happened", "attacks"),
    "has_not_attacked": lambda: ("not", ("happened", "attacks")),
    "has_under": lambda cards, bound: (
        "compare",
        ("count", Group("card", ()).cards(None, ("under", cards))),
        *bound,
    ),
    "has_entered": lambda: ("happened", "enters"),
    "was_destroyed": lambda cards: ("compare", ("so_far", event("destroyed", cards)), "at least", 1),
    "has_played": lambda player, cards: ("compare", ("so_far", event("plays", player, cards)), "at least", 1),
    "played_so_far": lambda group, player: ("so_far", event("plays", player, group.cards())),
    "destroyed_so_far": lambda group: ("so_far", event("destroyed", group.cards())),
    "twice": lambda amount: ("times", 2, amount),
    "they_differ": lambda stat: ("all_differ", IT, stat),
    # health.lark
    "activated": lambda prices, action: ("activated", tuple(prices), action),
    "sacrifice": lambda cards: ("destroy", narrowed(cards, ("whose", ("actor",)), ("mortal",))),
    "damage_by_this": lambda amount, kind, victim: ("damage", SELF, amount, kind, victim),
    "damage_equal": lambda kind, amount, victim: ("damage", SELF, amount, kind, victim),
    "takes_damage": lambda victim, amount, kind: ("damage", SELF, amount, kind, victim),
    "heal_fully": lambda cards: ("heal", cards, None),
    "recovers": lambda cards, amount, _: ("heal", cards, amount),
    "gain_equal": lambda counter, amount: ("gain", amount, counter),
    "lose_equal": lambda counter, amount: ("lose", amount, counter),
    "has_counter": lambda player, bound, counter: ("compare", ("counter", player, counter), *bound),
    "has_counter_than": lambda player, how, counter, rival: (
        "compare",
        ("counter", player, counter),
        how,
        ("counter", rival, counter),
    ),
}
