"""What the phrases of abilities.lark for the events that set an ability off mean."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.terms import ANY_UNIT, GRAVE, HOLDER
from domain.cards.compiler.meaning import abilities as shared
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    SELF,
    YOU,
    SenselessError,
    all_hold,
    event,
    every,
    flat,
)
from domain.cards.compiler.sentences import parts
from domain.engine.everyday.traits import HEALTH_LEFT
from domain.table.face import Node
from domain.table.traits import EventPattern

_BURIED = ("going", GRAVE, None)

_ALIVE = ("stat", HEALTH_LEFT, "at least", 1)

_ABOUT_A_PLAYER = ("plays", "discards")


def and_then(first: Node | None, then: Node) -> Node:
    """At the very end, since some abilities are known by the condition that they begin with."""
    if first is None:
        return then
    return ("and", first[1], and_then(first[2], then)) if first[0] == "and" else ("and", first, then)


def guarded(pattern: Node, condition: Node) -> Node:
    return (*pattern[:4], and_then(pattern[4], condition))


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
            pattern = guarded(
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
        elif pattern.event == "is_activated":
            pattern = event("plays", None, played_as_activated(pattern.subject), pattern.condition)
        elif pattern.event == "discards" and any(
            part[:1] == ("in",) and part[1] in terms.IN_PLAY for part in parts(pattern.other)
        ):
            cards = (
                pattern.other[1]
                if pattern.other[0] == "only"
                else narrowed(pattern.other, ("whose", subject))
            )
            pattern = event("destroyed", cards, None, all_hold(("given_up",), pattern.condition))
        elif pattern.event == "discards" and pattern.other == narrowed(SELF, ("in", "hand", YOU)):
            # By the time that the trigger is tried, the card has left the hand.
            pattern = pattern._replace(other=SELF)
        elif pattern.event == "player_attacks":
            pattern = event(
                "attacks", narrowed(ANY_UNIT, ("whose", pattern.subject)), pattern.other, pattern.condition
            )
        elif pattern.condition and ("the", "subject") in parts(pattern.condition):
            who = pattern.subject if pattern.subject == SELF else ("recalled", "subject")
            pattern = terms.replaced(pattern, ("the", "subject"), who)
        found.append(pattern)
    return found


def _survives(name: str, *more: Node) -> Node:
    return event(name, condition=("fit", ("the", "subject"), (_ALIVE, *more)))


def owned_by(player: Node | None) -> Node | None:
    return ("fit", IT, (("whose", player),)) if player in (YOU, OPPONENT) else None


def _by(means: str | None) -> Node | None:
    return ("done_by", means) if means else None


def _first_time_in(events: Any, period: str | None) -> list[Node]:
    """A card that dies and comes back has still died before."""
    return [guarded(each, ("unspent", 1, period or "game")) for each in flat([events])]


def _in_its_first_turn(card: Node = IT) -> Node:
    return ("fit", card, (("happened", "enters"),))


def _would_fall_to(health: int) -> Node:
    if health:
        raise SenselessError("only a card's destruction can be replaced")
    return event("destroyed")


def _would_be_destroyed_by(cause: tuple[Node | None, str | None]) -> Node:
    slayer, means = cause
    return event("destroyed", condition=("slain_by", slayer, means))


def _health_gone(cards: Node, left: int) -> list[Node]:
    return happening(cards, _would_fall_to(left))


def _attack_destroys(*cards: Node) -> list[Node]:
    *attacker, victim = cards
    return [event("destroys", attacker[0] if attacker else SELF, victim, terms.BY_ATTACK)]


def played_as_activated(cards: Node) -> Node:
    if any(part in (("is", terms.UNIT), ("is", "unit"), ("is", "being")) for part in parts(cards)):
        raise SenselessError(
            'it has two readings: "activate" is to play that card, or to use its ability.'
            ' Write "play". No text can wait for an ability to be used'
        )
    return cards


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "happening": happening,
    "activates": lambda cards: event("plays", None, played_as_activated(cards)),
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
    "buried": lambda whose: event("leaves", condition=all_hold(_BURIED, owned_by(whose))),
    "would_be_buried": lambda whose: event("leaves", condition=all_hold(_BURIED, owned_by(whose))),
    "buried_from": lambda whose, place: event(
        "arrives",
        condition=all_hold(
            ("going", GRAVE, place and place.zone), owned_by(whose or (place and place.whose))
        ),
    ),
    "buried_by": lambda whose, cause: event(
        "destroyed", None, cause[0], all_hold(_by(cause[1]), owned_by(whose))
    ),
    "is_given_up": lambda: event("destroyed", condition=("given_up",)),
    "is_discarded": lambda: event("is_discarded"),
    "is_activated": lambda: event("is_activated"),
    "enters_from": lambda place: event(
        "enters", condition=all_hold(("going", None, place.zone), owned_by(place.whose))
    ),
    "player_attacks": lambda party: event("player_attacks", other=party),
    "any_kill": lambda: event("destroys", other=ANY_UNIT),
    "hits_any": lambda: event("damages", condition=terms.BY_ATTACK),
    "hits": lambda party: event("damages", other=party, condition=terms.BY_ATTACK),
    "is_hit": lambda cards: event("damaged", other=cards, condition=terms.BY_ATTACK),
    "destroys": lambda cards, means: event("destroys", other=cards, condition=_by(means)),
    "attacks_and_destroys": lambda cards: event(
        "destroys", other=cards, condition=all_hold(terms.BY_ATTACK, ("turn_of", YOU))
    ),
    "wins_battle": lambda: event(
        "destroys", other=ANY_UNIT, condition=all_hold(terms.BY_ATTACK, _survives("")[4])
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
    "pays_counter": lambda _: event("loses"),
    "would_fall_to": _would_fall_to,
    "would_be_destroyed_by": _would_be_destroyed_by,
    "player_sacrifices": lambda player, cards: [
        event("destroyed", narrowed(cards, ("whose", player)), None, ("given_up",))
    ],
    "makes_lose": lambda player, _: event("damages", other=player),
    "destroys_and_survives": lambda cards, means: event(
        "destroys", None, cards, all_hold(_by(means), _survives("")[4])
    ),
    "loses_by": lambda _, means: event("damaged", condition=_by(means)),
}
