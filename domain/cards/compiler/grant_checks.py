"""Finds what a card's text gives to something that could never feel it."""

from collections.abc import Container, Iterator

from domain.cards.compiler.sentences import parts
from domain.engine.effects.context import PLAYERS
from domain.table.face import Face, Node


def wasted_grant(
    face: Face, *, field: str, stats: tuple[str, ...], for_players: Container[str]
) -> str | None:
    """`stats` are those that a boost can change, and `for_players` the traits that a player can have."""
    for _, ability in face.abilities:
        for part in parts(ability):
            if part[:1] == ("boost",) and part[1] not in stats:
                return f"{part[1]} cannot be changed; these can: {', '.join(stats)}"
        for who, trait in _grants(ability):
            if who[0] in PLAYERS and trait[0] not in for_players and trait[0] not in ("when", "instead"):
                return "only a card can have that, and not a player"
            zones = {test[1] for test in who[3] if test[0] == "in"} if who[0] == "cards" else set()
            if trait[0] == "boost" and zones - {field}:
                return f"a card's numbers can be changed only in the {field}"
    return None


def _grants(ability: Node) -> Iterator[tuple[Node, Node]]:
    for part in parts(ability):
        if part[:1] == ("static",):
            yield from ((part[2], trait) for trait in part[3])
        elif part[:1] == ("give",):
            yield from ((part[1], trait) for trait, _ in part[2])
