"""What the phrases of actions.lark for moving cards and making tokens mean."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.meaning.grants import give
from domain.cards.compiler.everyday.terms import ACTOR, FIELD, GRAVE, HEALTH, Doing, effect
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
    every,
)
from domain.cards.compiler.sentences import parts
from domain.engine.everyday.tokens import MOST_IN_PLAY
from domain.table.face import Node
from domain.table.traits import Amount, Cards, description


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
    again = IT if description(cards) or cards[0] in ("top", "top_up_to", "newest", "both", "rest") else cards
    return moving if arrival is None else effect(moving, arrival(again))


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


def _token(name: str, numbers: Mapping[str, Any], boons: Any) -> tuple[Node, Any]:
    return ("token", name, tuple(sorted(numbers.items()))), boons


def _create(count: Amount | None, token: tuple[Node, Any], where: Node | None, more: Any = None) -> Node:
    model, boons = token
    making = ("create", model, count or 1, where and own_slots(where))
    return effect(making, give(IT, [boons, more])) if boons or more else making


def _one_in_each(count: Amount | None, token: tuple[Node, Any], where: Node | None) -> Node:
    if count not in (None, 1):
        raise SenselessError("a slot holds one card")
    return _create(MOST_IN_PLAY, token, where)


def _keep(cards: Node) -> Node:
    if description(cards) and AMONG_THEM not in cards[3] and any(test[0] != "is" for test in cards[3]):
        raise SenselessError("only a card that is being looked at is kept")
    return (
        "move",
        narrowed(cards, AMONG_THEM) if description(cards) and AMONG_THEM not in cards[3] else cards,
        ("hand", None),
    )


def _shuffle_into(cards: Node, whose: Node) -> Node:
    if whose == YOU and any(part[-1:] == (OPPONENT,) for part in parts(cards)):
        raise SenselessError("a card can go only to its owner's zones")
    return ("shuffle_in", cards)


def enters_at(cards: Node, where: Node | None, arrival: Doing | None) -> Node:
    """A card that is put into play from elsewhere, in the slots that the text names."""
    described = description(cards)
    fallen = not described and where == ("slots_by", "of", IT)
    if not fallen and not (
        described and any(t[0] in ("in", "among") and t[1] != FIELD for t in described.filters)
    ):
        raise SenselessError('it does not say where from, as in "from your hand"')
    if where is None:
        return move(cards, Place(FIELD, None), arrival)
    moving = ("enter_at", cards, own_slots(where))
    return moving if arrival is None else effect(moving, arrival(cards if fallen else IT))


def swap_with(one: Node, other: Node) -> Node:
    """Two cards in play swap slots. One in play and one from elsewhere swap zones."""
    standing, outside = sorted((one, other), key=_is_outside)
    if not _is_outside(outside):
        return ("swap_places", ("both", one, other))
    if _is_outside(standing) or any(
        p in (OPPONENT, ("is", "zeal")) or p[:2] == ("in", "deck") for p in parts((one, other))
    ):
        raise SenselessError(
            "a card of yours in play is swapped only with one that you hold, or have waiting or dead"
        )
    if any(description(cards) and cards[2] != (1, 1) for cards in (one, other)):
        raise SenselessError('a swap is between two cards; write "a"')
    tests = [test for test in (("is", terms.UNIT), ("whose", YOU)) if test not in outside[3]]
    own = standing if standing == SELF else narrowed(standing, ("whose", YOU))
    return ("exchange", own, narrowed(outside, *tests))


def _is_outside(cards: Node) -> bool:
    tests = described.filters if (described := description(cards)) else ()
    return any(
        test == ("among", ("waiting_cards",)) or (test[0] == "in" and test[1] not in terms.IN_PLAY)
        for test in tests
    )


def own_slots(where: Node) -> Node:
    if where[0] == "their_slots":
        raise SenselessError("a card enters play only on its own player's side")
    return where


def _choose_to_discard(cards: Node, *_: Node) -> Node:
    return ("throw_away", _kept_in(cards, AMONG_THEM))


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "fill_some": lambda count, where, token: _create(count, token, where),
    "token_pair": lambda name, attack, health: _token(
        name, {terms.ATTACK_STAT: attack, HEALTH: health}, None
    ),
    "is_moved": lambda place, arrival: lambda who: move(who, place, arrival),
    "is_shuffled_in": lambda whose: lambda who: _shuffle_into(who, whose),
    "is_revived": lambda arrival: lambda who: move(who, Place(FIELD, None), arrival),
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
    "last_arrival": lambda arrival=None: arrival,
    "as_it_is": lambda: None,
    "draw_kind": _draw_kind,
    "discard_so_many": _from_hand,
    "discard_down_to": lambda size: _from_hand(
        ("excess", ("count", every("card", ("in", "hand", ACTOR))), size)
    ),
    "mill": lambda count: ("move", ("top", count, ACTOR), (GRAVE, None)),
    "scry": _scry,
    "keep": _keep,
    "search_own": lambda cards: shared.MEANINGS["search_for"](ACTOR, cards),
    "search_grave": lambda whose, cards: ("choose", narrowed(cards, ("in", GRAVE, whose))),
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
    "create_card": lambda count, name, *rest: _create(count, (("card_token", name), None), rest[-1]),
    "create_with": _create,
    "create_copy": lambda count, cards, where: ("create", cards, count or 1, where),
    "one_in_each": _one_in_each,
    "fill": lambda where, token: _create(MOST_IN_PLAY, token, where),
    "shuffle_into": _shuffle_into,
    "enters_at": enters_at,
    "revive_at": lambda cards, where, arrival: enters_at(
        _kept_in(cards, ("in", GRAVE, ACTOR)), where, arrival
    ),
    "token_of_kinds": lambda name, kinds, numbers, boons: _token(
        name, {**numbers, "kinds": tuple(kinds)}, boons
    ),
    "token_numbers_after": lambda *said: dict(zip(said[::2], said[1::2], strict=True)),
    "token_numbers_pair": lambda attack, health: {terms.ATTACK_STAT: attack, HEALTH: health},
    "choose_to_discard": _choose_to_discard,
    "returns_to": lambda where, arrival: lambda who: enters_at(who, where, arrival),
    "draw_it": lambda: ("move", IT, ("hand", None)),
    "draw_that_many_plus": lambda more: ("draw", ("sum", ("that_many",), more)),
}
