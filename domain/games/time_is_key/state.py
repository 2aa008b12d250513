"""What Time is Key keeps beside the table. The modules of rules take this, and `Race` builds on them."""

from typing import NamedTuple

from domain.engine.effects.context import Entity
from domain.engine.game import Setup
from domain.engine.health import GameWithHealth
from domain.table.table import Card


class Attack(NamedTuple):
    attacker: Card
    target: Entity
    moves: tuple[int, int]
    """Of both, since a unit that has left and come back is no longer in this battle."""

    def stands(self) -> bool:
        return self.moves == (self.attacker.moves, self.target.moves) and "attacking" in self.attacker.marks


class RaceState(GameWithHealth):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.attacks: list[Attack] = []
        """Those declared in this battle phase. They are public."""
