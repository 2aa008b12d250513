"""Names for the fields of Kaijudo's own traits. Matches pin them, so their order stays."""

from typing import Any, Literal, NamedTuple

from domain.table.traits import Amount, Node


class Evolution(NamedTuple):
    kind: Literal["evolution"]
    how_many: int
    bases: Node


class Discount(NamedTuple):
    kind: Literal["discount"]
    amount: Amount
    cards: Node | None


class SummonFrom(NamedTuple):
    kind: Literal["summon_from"]
    zone: str


class Also(NamedTuple):
    """The card counts as being of one more race or civilization."""

    kind: Literal["also"]
    descriptor: str


class LeastCost(NamedTuple):
    """No discount brings the cost of these cards below it."""

    kind: Literal["least_cost"]
    amount: int
    cards: Node


class ClashLevel(NamedTuple):
    kind: Literal["clash_level"]
    level: int


class AttackRule(NamedTuple):
    """What a creature can or must attack. None stands for any target."""

    kind: Literal["as_if_tapped", "can_attack", "can_attack_when_new", "lured", "must_attack"]
    targets: Node | None


class Ignores(tuple[Any, ...]):
    """Lifts the limits of keywords such as Guard. It names any number of them, so it is no named tuple."""

    @property
    def keywords(self) -> tuple[str, ...]:
        return self[1:]
