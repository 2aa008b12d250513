"""What triggers, replacements, static abilities and grants mean."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    SELF,
    YOU,
    Group,
    Itself,
    Place,
    SenselessError,
    Timed,
    Until,
    all_hold,
    event,
    flat,
)
from domain.table.face import Node
from domain.table.traits import (
    Boost,
    EventPattern,
    Instead,
    Keyword,
    Loses,
    Static,
    When,
    description,
    read_trait,
)


def grants(gains: Any, until: str | None = None) -> tuple[tuple[Node, str | None], ...]:
    """In "gets +1 and can't be blocked this turn", the duration also covers the traits before it."""
    found: list[tuple[Node, str | None]] = []
    for gain in reversed(flat([gains])):
        if isinstance(gain, Timed):
            until = gain.until
            found[:0] = grants(gain.traits, until)
        else:
            found.insert(0, (gain, until))
    return tuple(found)


def _gained_each(gains: list[Node], amount: Node) -> list[Node]:
    multiplied: list[Node] = []
    for trait in map(read_trait, gains):
        if not isinstance(trait, Boost | Keyword) or trait.amount is None:
            raise SenselessError('only a number can be had "for each"')
        multiplied.append(trait._replace(amount=("times", trait.amount, amount)))
    return multiplied


def static(condition: Node | None, grant: Node) -> Any:
    _, who, given = grant
    if any(until for _, until in given):
        raise SenselessError("it lasts for a time, but nothing says when it begins")
    if (cards := description(who)) and cards.how_many is not None:
        raise SenselessError("it chooses a card, but nothing says when")
    traits = tuple(read_trait(trait) for trait, _ in given)
    fixed = not any(
        isinstance(trait, Boost | Keyword) and isinstance(trait.amount, tuple) for trait in traits
    )
    if who in (SELF, IT):
        return list(traits) if condition is None and fixed else Static("static", condition, SELF, traits)
    return Static("static", condition, who, traits)


def _happening(subject: Node, *parts: Node) -> list[Node]:
    events = [part for part in parts if part[0] == "on"]
    limits = [part for part in parts if part[0] != "on"]
    subject = Itself(SELF) if subject == IT else subject
    return [event(name, subject, other, all_hold(own, *limits)) for _, name, _, other, own in events]


def _only_if(pattern: Node, condition: Node | None) -> EventPattern:
    named = EventPattern(*pattern)
    return named._replace(condition=all_hold(named.condition, condition))


def _replacement(subject: Node, would: Node, condition: Node | None, action: Node) -> Instead:
    return Instead("instead", _only_if(would, condition)._replace(subject=subject), action)


def _replacement_while(condition: Node, replacement: Instead) -> Instead:
    _, pattern, action = replacement
    return Instead("instead", _only_if(pattern, condition), action)


def _put_somewhere(player: Node, cards: Node, place: Place) -> list[Node]:
    return [event("arrives", narrowed(cards, ("whose", player)), None, ("going", place.zone, None))]


def _route(before: Place | None, to: Place, after: Place | None) -> Node:
    source = before or after
    owners = [place.whose for place in (to, source) if place and place.whose in (YOU, OPPONENT)]
    going = ("going", to.zone, source.zone if source else None)
    return ("and", going, ("fit", IT, (("whose", owners[0]),))) if owners else going


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "keyword": lambda name, amount=None: Keyword("keyword", name, amount),
    "when": lambda events, action: When("when", tuple(events), action),
    "static": lambda grant: static(None, grant),
    "static_while": static,
    "while_static": lambda grant, condition: static(condition, grant),
    "unless_static": lambda grant, condition: static(("untrue", condition), grant),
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
    "during_trigger": lambda during, events: [_only_if(each, during) for each in flat([events])],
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
    "bare_replacement": lambda cards, would, action: _replacement(cards, would, None, action),
    "replacement_while": _replacement_while,
    "player_replacement": lambda player, would, action: _replacement(player, would, None, action),
    "first_replacement": lambda player, would, during, action: _replacement(
        player, would, all_hold(("first_time",), during), action
    ),
    "discard_replacement": lambda _, cards, action: Instead(
        "instead", event("made_to_discard", cards), action
    ),
    "grant": lambda who, gains: ("give", who, grants(gains)),
    "gained": lambda traits: traits,
    "gained_each": _gained_each,
    "signed_boost": lambda amount, stat: Boost("boost", stat, amount),
    "loss": lambda stat, amount: Boost("boost", stat, ("times", -1, amount)),
    "plain_loss": lambda amount, stat: Boost("boost", stat, -amount),
    "keywords_lost": lambda *names: [Loses("loses", name) for name in names],
    "until_end_of_turn": lambda: Until("end of turn"),
    "until_your_next_turn": lambda: Until("your next turn"),
    "until_end_of_your_next_turn": lambda: Until("end of your next turn"),
    "until_their_turn_ends": lambda: Until("end of the opponent's next turn"),
}
