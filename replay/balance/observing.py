"""Reads from a match's log how each deck was shuffled, and which of its cards were drawn and played."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from domain.games import ruleset
from domain.match.events import Acted
from domain.match.match import Match
from domain.table.facts import read_facts
from domain.table.seats import SEATS
from domain.table.table import Card, Table

_MOVING_NO_CARD = frozenset(("mark", "count", "note"))


class Side(NamedTuple):
    order: tuple[str, ...]
    """The deck from the top, after its first shuffle."""
    drawn: frozenset[int]
    """The places in that order of the cards that came into the hand."""
    played: frozenset[int]
    """Of those that were played, or were put into play."""


class Observation(NamedTuple):
    turns: int
    sides: dict[str, Side]


def observe(match: Match) -> Observation:
    """Of a match of one game. It skips the facts that it has no use for, as it is run on thousands."""
    rules, table = ruleset(match.state.game), Table()
    plays, in_play = rules.bot.PLAYS, rules.game.FIELD
    orders: dict[str, list[Card]] = {}
    shuffled, drawn, played = set[str](), set[Card](), set[Card]()
    options: Sequence[Any] = ()
    turns = 0
    for record in match.records:
        body = record.body()
        for index in Acted.read(body).indexes() if "choose" in body else ():
            verb, handle, *_ = options[index]
            if verb in plays and handle is not None:
                played.add(table.cards[handle])
        then = body["then"]
        if ask := then.get("ask"):
            _, _, _, _, options, _ = ask
        for stored in then.get("facts", ()):
            if stored[0] in _MOVING_NO_CARD:
                turns += stored[0] == "count" and stored[2] == "turn"
                continue
            [fact] = read_facts([stored])
            table.apply(fact)
            if fact.kind == "move" and (card := table.cards.get(fact.handle or 0)):
                if card.zone.name == "hand":
                    drawn.add(card)
                elif card.zone.name == in_play:
                    played.add(card)
            elif fact.kind == "deal" or fact.kind == "shuffle":
                zone = table.zones[fact.zone]
                if zone.name == "deck" and zone.owner not in shuffled:
                    orders[zone.owner] = zone.cards[::-1]
                    shuffled.update([zone.owner] if fact.kind == "shuffle" else [])

    def places(order: list[Card], among: set[Card]) -> frozenset[int]:
        return frozenset(place for place, card in enumerate(order) if card in among)

    sides = {
        seat: Side(tuple(card.name or "" for card in order), places(order, drawn), places(order, played))
        for seat in SEATS
        for order in [orders[seat]]
    }
    return Observation(turns, sides)
