"""What the phrases of health.lark mean."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import SELF
from domain.table.traits import Activated

MEANINGS: Mapping[str, Callable[..., Any]] = {
    "activated": lambda prices, action: Activated("activated", tuple(prices), action),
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
