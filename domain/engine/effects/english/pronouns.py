"""Tells "it" from "them". The effect language has one word for both, since it acts on either alike."""

from collections.abc import Iterator
from typing import Any

from domain.table.face import Node

_PICKS = ("cards", "top", "top_up_to", "both")
_ONLY_LOOKS = ("count", "stat_of", "compare", "fit", "so_far", "boost", "in", "among")
ROLES = {
    "attacked": "the attacker",
    "attacks": "the attacked card",
    "damaged": "the card that dealt the damage",
    "damages": "the damaged card",
    "destroyed": "the card that destroyed it",
    "destroys": "the destroyed card",
    "targeted": "the card that targets it",
}
"""For each event, what its other party is."""


def is_several(cards: Node) -> bool:
    match cards:
        case ("cards", _, count, _):
            return count is None or count[1] != 1
        case ("top", amount, _):
            return bool(amount != 1)
    return cards[0] in _PICKS


def with_plurals(ability: Node) -> Node:
    """The ability with the words "them" and "those", which are for reading back alone."""
    several = False

    def rewritten(node: Any, acted_on: bool) -> Any:
        nonlocal several
        if not isinstance(node, tuple) or not node:
            return node
        if node == ("it",) or (node[0] == "that" and len(node) == 2):
            return ({"it": "them", "that": "those"}[node[0]], *node[1:]) if several else node
        if node[0] == "on":
            several = several and node[1].startswith(("turn_", "round_", "battle_"))
            return node
        if node[0] == "give":
            # An amount is worked out before the cards are chosen that it is for.
            given = tuple(
                rewritten(each, False) if each[0][0] in ("boost", "costs") else each for each in node[2]
            )
            return ("give", rewritten(node[1], acted_on), given, *node[3:])
        if node[0] == "heal":
            amounts = tuple(rewritten(part, False) for part in node[2:])
            return ("heal", rewritten(node[1], acted_on), *amounts)
        if node[0] == "each_of":
            cards = rewritten(node[1], acted_on)
            outer, several = several, False
            inner, several = rewritten(node[2], acted_on), outer
            return ("each_of", cards, inner)
        if node[0] == "if" and len(node) == 4:
            asked, outer = rewritten(node[1], acted_on), several
            then, several = rewritten(node[2], acted_on), outer
            return ("if", asked, then, rewritten(node[3], acted_on))
        if node[0] == "unless":
            # The cards that are paid with are forgotten.
            outer = several
            price, several = rewritten(node[1], acted_on), outer
            return ("unless", price, rewritten(node[2], acted_on))
        if node[0] in ("push", "push_up_to"):
            origin = rewritten(node[3], False)
            return (node[0], rewritten(node[1], acted_on), node[2], origin)
        if node[0] == "newest":
            several = several and not acted_on
            return node
        inside = acted_on and node[0] not in (*_PICKS, *_ONLY_LOOKS)
        parts = tuple(rewritten(part, inside) for part in node)
        if acted_on and node[0] in (*_PICKS, "reveal_until"):
            several = is_several(node)
        elif node[0] == "draw_these":
            several = node[1] != 1
        elif acted_on and node[1:2] == (("self",),) and node[0] not in (*_ONLY_LOOKS, "damage"):
            several = False
        elif node[0] == "create":
            several = node[2] != 1
        elif node[0] == "repeat" and any(
            part[:1] == ("cards",) for part in node[2] if isinstance(part, tuple)
        ):
            several = True
        return parts

    return ability if ability[0] == "static" else rewritten(ability, True)


def with_roles(ability: Node) -> Node:
    """The ability with the other party to its trigger called by what it did, if it has only one trigger."""
    events = set(_events(ability))
    if len(events) != 1 or (event := events.pop()) not in ROLES:
        return ability

    def rewritten(node: Any) -> Any:
        if node == ("recalled", "other"):
            return ("recalled", f"other {event}")
        return tuple(map(rewritten, node)) if isinstance(node, tuple) else node

    return tuple(map(rewritten, ability))


def _events(node: Any) -> Iterator[str]:
    if isinstance(node, tuple):
        if node[:1] == ("on",) and len(node) > 1:
            yield node[1]
        for part in node:
            yield from _events(part)
