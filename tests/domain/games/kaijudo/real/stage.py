"""A duel laid out round one real card. The others in it are plain cards of our own.

Each player has 3 shields and 12 mana of every civilization ("Prism"), unless the test lists their own.
"""

from functools import cache

import pytest

from domain.games.kaijudo.vocabulary import CIVILIZATIONS
from domain.table.seats import JUDGE
from domain.views.cache import perspective_of
from tests.domain.games.kaijudo.table import creature, duel, pebbles, spell

LEVELS = {"Pup": 2, "Cub": 3, "Wolf": 4, "Bear": 5, "Ogre": 6, "Giant": 9}
"""Plain Fire creatures. Each has 1000 power for each level, like Pebble at level 1."""


@cache
def extras():
    return (
        *(creature(name, level=level, power=1000 * level) for name, level in LEVELS.items()),
        creature("Prism", civilizations=CIVILIZATIONS),
        creature("Wall", "Blocker", level=2, power=2000),
        creature("Wyrm", level=5, power=5000, races=("Armored Dragon",)),
        creature("Shade", level=3, power=3000, civilizations=("Darkness",)),
        spell("Jolt", "Draw a card."),
        spell("Smite", "Banish target enemy creature.", level=5),
        spell("Quake", "Banish all enemy creatures.", level=5),
        spell("Pester", "Your opponent chooses and discards a card."),
        spell("Inquest", 'Banish all creatures that have "Guard".'),
        spell("Snare", "Shield Blast\nTap target enemy creature."),
    )


def plays(*names):
    """Runs the test once for each real card, which it gets as the fixture `card`."""
    return pytest.mark.parametrize("name", names)


class Stage:
    def __init__(self, faces, name):
        self._faces, self.name = faces, name

    def laid(self, zone, p1=None, p2=None, *, under=()):
        """p1's main decision, with the card first in that zone of theirs."""
        p1, p2 = ({"shields": pebbles(3), "mana": ["Prism"] * 12, **(side or {})} for side in (p1, p2))
        p1[zone] = [self.name, *p1.get(zone, ())]
        p1["beneath"] = [(name, {"under": self.name}) for name in under]
        return duel(*self._faces.values(), *extras(), p1=p1, p2=p2)

    def played(self, p1=None, p2=None):
        verb = "Cast" if self._faces[self.name].type == "spell" else "Summon"
        return self.laid("hand", p1, p2).do(f"{verb} {self.name}")

    def standing(self, p1=None, p2=None, *, under=()):
        return self.laid("battle", p1, p2, under=under)

    def attacking(self, target="p2", p1=None, p2=None, *, under=()):
        return attack(self.standing(p1, p2, under=under), self.name, target)


def attack(game, attacker, target):
    return game.do(f"Attack {target} with {attacker}")


def land(game):
    """Nobody blocks, the first shields break, and no Shield Blast is used."""
    while game.result is None and game.asking[1] in ("block", "break", "blast"):
        first(game, game.decision["min"])
    return game


def first(game, count=1):
    return game.do(*game.offers[:count])


def choices(game):
    return sorted(label.rpartition(" (")[0] for label in game.offers)


def targets(game, attacker):
    tail = f" with {attacker}"
    return sorted(
        label.removeprefix("Attack ").removesuffix(tail)
        for label in game.offers
        if label.startswith("Attack ") and label.endswith(tail)
    )


def held(game, seat, zone):
    """The names there in order of the alphabet, without the stock of mana."""
    return sorted(name for name in game.cards(seat, zone) if name != "Prism" or zone != "mana")


def power(game, name):
    ours, theirs = perspective_of(game.match, JUDGE).cards().values()
    return game.marks(name).get("power", (ours | theirs)[name]["stats"]["power"])


def at_rest(game, seat="p1"):
    """Whether the abilities have nothing more to ask."""
    return game.asking == (seat, "act")
