"""Tells "it" from "them". The effect language has one word for both, since it acts on either alike."""

from typing import Any

from domain.table.face import Node

_PICKS = ("cards", "top", "top_up_to", "both")
_ONLY_LOOKS = ("count", "stat_of", "compare", "fit", "so_far", "boost", "in", "among")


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
            several = False
            return node
        if node[0] == "give":
            return ("give", rewritten(node[1], acted_on), *node[2:])
        inside = acted_on and node[0] not in (*_PICKS, *_ONLY_LOOKS)
        parts = tuple(rewritten(part, inside) for part in node)
        if acted_on and node[0] in (*_PICKS, "reveal_until"):
            several = is_several(node)
        return parts

    return ability if ability[0] == "static" else rewritten(ability, True)
