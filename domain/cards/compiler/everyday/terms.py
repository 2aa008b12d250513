"""Stand-ins for what each game calls its own things, and for words whose sense the whole card decides."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.cards.compiler.meaning.parts import SELF, every
from domain.table.face import Node
from domain.table.traits import Cards

UNIT, ATTACK_STAT, HEALTH, COST = "<unit>", "<attack>", "<health>", "<cost>"
FIELD, GRAVE, SPELL = "<field>", "<grave>", "<spell>"

ANY_UNIT = every(UNIT, ("is", UNIT))
ONE_UNIT = Cards("cards", UNIT, (1, 1), (("target",), ("is", UNIT)))
ATTACKER, TARGET, RIVAL, SLAIN, SACRIFICED = (
    ("the", role) for role in ("attacker", "target", "rival", "slain", "sacrificed")
)
SAME = ("same",)
"""The cards of the sentence before, in "deal 4 instead"."""
X, DEALT = ("x",), ("dealt",)
NEXT_TURN = "next turn"
"""Whose next turn that is depends on what it is said of."""


class Holder(tuple[Any, ...]):
    """The subject of a sentence that has none. It equals "this card"."""


class Around(tuple[Any, ...]):
    """What an "adjacent" card is next to, where the text does not say. It equals "this card"."""


HOLDER, AROUND = Holder(SELF), Around(SELF)


def rewritten(node: Any, change: Callable[[Any], Any]) -> Any:
    """The node with `change` applied to each part, the innermost first. A part that stays keeps its class."""
    if isinstance(node, list):
        return [rewritten(part, change) for part in node]
    if isinstance(node, tuple):
        parts = tuple(rewritten(part, change) for part in node)
        node = node if all(new is old for new, old in zip(parts, node, strict=True)) else parts
    return change(node)


def replaced(node: Any, old: Node, new: Any) -> Any:
    return rewritten(node, lambda part: new if part == old else part)


def in_terms(node: Any, terms: Mapping[str, str]) -> Any:
    return rewritten(node, lambda part: terms.get(part, part) if isinstance(part, str) else part)
