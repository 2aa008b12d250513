"""What the phrases of actions.lark for dealing damage and healing mean."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.terms import (
    ACTOR,
    DEALT,
    HOLDER,
    ONE_UNIT,
    SAME,
    effect,
)
from domain.cards.compiler.meaning.parts import (
    IT,
    SELF,
    SenselessError,
)
from domain.cards.compiler.sentences import parts
from domain.engine.everyday.traits import FULL_HEALTH
from domain.table.face import Node
from domain.table.traits import Amount, description


def damage(source: Node, amount: Amount, kind: str | None, victim: Node) -> Node:
    match victim:
        case ("victims", *each):
            return effect(*(damage(source, amount, kind, one) for one in each))
        case ("victim_choice", *each):
            return ("one_of", *(damage(source, amount, kind, one) for one in each))
    return ("damage", source, amount, kind, source if victim == ("itself",) else victim)


def _split(amount: Amount, kind: str | None, cards: Node, *more: Node) -> Node:
    if (described := description(cards)) is None or described.how_many not in (None, (0, None)):
        raise SenselessError("damage is split among any number of cards")
    one = described._replace(how_many=(1, 1), filters=(*described.filters, *more))
    return ("repeat", amount, damage(SELF, 1, kind, one))


def _hits_several(first: Any, *others: Any) -> Node:
    """In "deal 3 Fire damage to it and 1 to you", the 1 is Fire damage too."""
    kind = None if callable(first) else next(part[3] for part in parts(first) if part[:1] == ("damage",))
    return effect(*(hit(kind) if callable(hit) else hit for hit in (first, *others)))


def _each_deals(cards: Node, amount: Amount, victim: Node) -> Node:
    dealer = ("recalled", "each")
    return ("each_of", cards, damage(dealer, terms.replaced(amount, IT, dealer), None, victim))


def _heal_stat(cards: Node, stat: str, amount: Amount) -> Node:
    if stat not in ("hp", "health"):
        raise SenselessError(f"{stat} cannot be healed")
    return ("heal", cards, amount)


def _survives(cards: Node, health: int) -> Node:
    return ("set_health", cards, health)


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "damage": damage,
    "damage_by_this": lambda amount, kind, victim: damage(SELF, amount, kind, victim),
    "damage_equal": lambda kind, amount, victim: damage(SELF, amount, kind, victim),
    "takes_damage": lambda victim, amount, kind: damage(SELF, amount, kind, victim),
    "hit": lambda amount, kind, victim: damage(SELF, amount, kind, victim),
    "bare_hit": lambda amount, victim: lambda kind: damage(SELF, amount, kind, victim),
    "hits_several": _hits_several,
    "damage_to_first": lambda victim, amount, kind: damage(SELF, amount, kind, victim),
    "damage_equal_after": lambda kind, victim, amount: damage(SELF, amount, kind, victim),
    "damage_each": lambda amount, kind, count, victim: (
        "for_each",
        count,
        damage(SELF, amount, kind, victim),
    ),
    "damage_as": lambda amount, victim: damage(SELF, amount, None, victim),
    "more_damage_to": lambda amount, victim: damage(SELF, amount, None, victim),
    "damage_for": lambda victim, amount: damage(SELF, amount, None, victim),
    "damage_same": lambda amount, kind: damage(SELF, amount, kind, SAME),
    "damage_split": _split,
    "damage_scattered": lambda amount, kind, cards: _split(amount, kind, cards, ("random",)),
    "own_damage": lambda amount, kind: damage(SELF, amount, kind, ACTOR),
    "deals_equal": lambda card, amount, victim: damage(card, terms.replaced(amount, IT, card), None, victim),
    "deals_equal_after": lambda card, victim, amount: damage(card, amount, None, victim),
    "each_deals": _each_deals,
    "target_player": lambda: ("any_player",),
    "any_target": lambda: ("victim_choice", ONE_UNIT, ("any_player",)),
    "heal_stat": _heal_stat,
    "recovers": lambda cards, amount, stat: _heal_stat(cards, stat, amount),
    "heal_first": lambda amount, cards: ("heal", cards, amount),
    "heal_holder": lambda amount: ("heal", HOLDER, amount),
    "heal_holder_fully": lambda: ("heal", HOLDER, None),
    "drain": lambda amount, cards: effect(damage(SELF, amount, None, cards), ("heal", HOLDER, DEALT)),
    "survives": lambda health: _survives(IT, health),
    "is_hurt": lambda amount, kind: lambda who: damage(SELF, amount, kind, who),
    "is_hurt_equal": lambda kind, amount: lambda who: damage(SELF, amount, kind, who),
    "is_healed_by": lambda amount: lambda who: ("heal", who, amount),
    "is_made_whole": lambda: lambda who: ("heal", who, None),
    "is_left_with": lambda health: lambda who: _survives(who, health),
    "with_health": lambda health: lambda who: _survives(who, health),
    "with_half_health": lambda: (
        lambda who: ("set_health", who, ("share", ("sum", ("stat_of", who, FULL_HEALTH), 1), 2))
    ),
    "heals_beyond": lambda: ("effect", ("amend", "heal", "beyond")),
    "heal_beyond": lambda cards, amount: ("heal", cards, amount, "beyond"),
    "heal_two": lambda one, first, other, second: effect(("heal", one, first), ("heal", other, second)),
}
