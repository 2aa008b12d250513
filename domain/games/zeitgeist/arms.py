"""A being's attacks and defences, read from the way that a card file writes them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from domain.games.zeitgeist.board import LONG, SHORT

ORDINALS = ("1st", "2nd", "3rd")
"""Of a being's three attacks, and of its three defences."""
RANGES = {
    "Punch": SHORT,
    "Sword": SHORT,
    "Scratch": SHORT,
    "Arrow": LONG,
    "Magic": LONG,
    "Elemental": LONG,
    "Psychic": LONG,
}
"""The seven types of attack."""
NEUTRAL, INEVITABLE = "neutral", "inevitable"
ATTACK_BONUS, DEFENCE_BONUS = "attack bonus", "defence bonus"
BOOSTED = ("hp", "move", ATTACK_BONUS, DEFENCE_BONUS)

_NUMBERS = r"([0-9]{1,2}) ?/ ?([0-9]{1,2})"
_ATTACK = re.compile(rf"{_NUMBERS} ?((?:(?:{NEUTRAL}|{INEVITABLE}) )*)({'|'.join(RANGES).lower()})")


class Attack(NamedTuple):
    cost: int
    damage: int
    type: str
    manner: tuple[str, ...]
    """Whether its damage is neutral, inevitable, or both."""

    @property
    def reach(self) -> int:
        return RANGES[self.type]

    @property
    def words(self) -> str:
        return " ".join((str(self.damage), *self.manner, self.type))


class Defence(NamedTuple):
    cost: int
    blocks: int


def read_attack(written: str) -> Attack:
    if not (found := _ATTACK.fullmatch(written.lower())):
        raise ValueError(f'COST/DAMAGE TYPE, such as "1/2 Sword". The types are {", ".join(RANGES)}')
    return Attack(int(found[1]), int(found[2]), found[4].capitalize(), tuple(sorted({*found[3].split()})))


@lru_cache(maxsize=4096)
def read_attacks(written: tuple[str, ...]) -> tuple[Attack, ...]:
    """Two that are alike count as one."""
    return tuple(dict.fromkeys(map(read_attack, written)))


@lru_cache(maxsize=4096)
def cheapest_attacks(written: tuple[str, ...]) -> Mapping[int, int]:
    """For each range at which a being can attack, the least that it costs."""
    return {attack.reach: attack.cost for attack in sorted(read_attacks(written), reverse=True)}


@lru_cache(maxsize=4096)
def read_defence(written: str) -> Defence:
    if not (found := re.fullmatch(_NUMBERS, written)):
        raise ValueError('COST/BLOCKED, such as "1/2"')
    return Defence(int(found[1]), int(found[2]))
