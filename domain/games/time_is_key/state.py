"""What Time is Key keeps beside the table. The modules of rules take this, and `Race` builds on them."""

from typing import NamedTuple

from domain.engine.effects.context import Entity
from domain.engine.everyday.game import EverydayGame, Fight
from domain.engine.game import Setup
from domain.table.table import Card


class Attack(NamedTuple):
    attacker: Card
    target: Entity
    moves: tuple[int, int]
    """Of both, since a unit that has left and come back is no longer in this battle."""

    def stands(self) -> bool:
        return self.moves == (self.attacker.moves, self.target.moves) and "attacking" in self.attacker.marks


class RaceState(EverydayGame):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.attacks: list[Attack] = []
        """Those declared in this battle phase. They are public."""
        self.fought = False
        """Whether this battle phase has had a battle already."""
        self.striker: Card | None = None
        """The unit that attacked the opponent in such an earlier battle."""

    def fights(self) -> list[Fight]:
        return [(attack.attacker, attack.target) for attack in self.attacks if attack.stands()]

    def retarget(self, attacker: Card, target: Card) -> None:
        turned = Attack(attacker, target, (attacker.moves, target.moves))
        self.attacks = [turned if attack.attacker is attacker else attack for attack in self.attacks]
        self.mark(attacker, "attacking", target.name)
