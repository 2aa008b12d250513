"""Random positions round one card, stocked with the cards that its text speaks of."""

from collections import defaultdict
from functools import cache

from domain.cards.compiler.sentences import parts
from domain.games.kaijudo.vocabulary import CIVILIZATIONS
from tests.domain.games.kaijudo.table import creature, spell

_ZONES = ("hand", "battle", "shields", "mana", "discard", "deck")
_SIZES = {
    "hand": (0, 1, 3, 5, 9),
    "battle": (0, 1, 2, 3, 4, 6),
    "shields": (0, 1, 2, 4, 5, 7),
    "mana": (1, 3, 5, 8, 12, 12),
    "discard": (0, 3, 6),
    "deck": (24,),
}


@cache
def _staples():
    """Cheap cards of our own, which bring about what real cards wait for."""
    spells = (
        "Banish target creature.",
        "Banish all enemy creatures.",
        "Tap target creature.",
        "Return target creature to its owner's hand.",
        "Your opponent discards 2 cards at random.",
        "Draw 2 cards.",
        'Target creature gets +6000 power and "Fast Attack" until the end of the turn.',
        "Clash with your opponent. If you won the clash, draw a card.",
        "Put the top card of your deck into your mana zone.",
        "Put the top card of your deck into your shield zone face down as a new shield.",
        "Put target creature into its owner's mana zone.",
    )
    keywords = ("", "Blocker", "Blocker\nGuard", "Blocker\nSkirmisher", "Protector", "Fast Attack", "Slayer")
    return [
        *(spell(f"Spell {at}", text, civilizations=("Fire",)) for at, text in enumerate(spells)),
        *(
            creature(f"Creature {at} {level}", text, level=level, power=1000 * level)
            for at, text in enumerate(keywords)
            for level in (1, 3, 6)
        ),
    ]


class Positions:
    def __init__(self, faces):
        self._faces = faces
        self._called = defaultdict(list)
        for face in faces:
            keywords = [ability.name for _, ability in face.typed_abilities if ability.kind == "keyword"]
            for word in (*face.descriptors, *keywords):
                self._called[word].append(face)
        self._prism = creature("Prism", civilizations=CIVILIZATIONS)

    def kin(self, hero):
        """A list of real cards for each kind, keyword or name in the card's text."""
        found = []
        for part in dict.fromkeys(parts(tuple(ability for _, ability in hero.abilities))):
            match part:
                case ("is" | "has", word) if word not in ("creature", "shield"):
                    found.append(self._called[word])
                case ("named" | "name_holds", str() as name):
                    found.append([face for face in self._faces if name.lower() in face.name.lower()])
        return [faces for faces in found if faces]

    def deal(self, hero, kin, whim):
        """For each seat, its cards as (zone, face, marks). The card is p1's, and comes first in its zone."""
        kinship = whim.choice((0.2, 0.5, 0.9)) if kin else 0

        def any_card(zone, share):
            while True:
                luck = whim.random()
                among = (
                    whim.choice(kin) if luck < share else _staples() if whim.random() < 0.7 else self._faces
                )
                face = whim.choice(among)
                if zone != "battle" or face.type != "spell":
                    return face

        sides = {}
        for seat, share in (("p1", kinship), ("p2", kinship / 2)):
            sides[seat] = [
                (
                    zone,
                    any_card(zone, share),
                    {"tapped": True} if zone == "battle" and whim.random() < 0.4 else {},
                )
                for zone in _ZONES
                for _ in range(whim.choice(_SIZES[zone]))
            ]
            if seat == "p2" or whim.random() < 0.7:
                sides[seat].append(("mana", self._prism, {}))
        if whim.random() < 0.25:
            alike = self._called[whim.choice(hero.stats["civilizations"]).lower()]
            sides["p1"] = [
                (z, whim.choice(alike) if z == "mana" else f, marks) for z, f, marks in sides["p1"]
            ]
        if whim.random() < 0.25:
            # Some text works only from the top of a deck, or from among the shields.
            crowded = whim.choice(("deck", "shields"))
            sides["p1"] = [(z, hero if z == crowded else face, marks) for z, face, marks in sides["p1"]]
        zones = ["hand", "hand", "shields", "shields", "mana", "discard", "deck"]
        zone = whim.choice(zones + ["battle"] * 7 * (hero.type != "spell") + ["hand"] * 2)
        under = [
            any_card("battle", kinship) for _ in range(2 * (zone == "battle" and "evolution" in hero.type))
        ]
        sides["p1"] = [(zone, hero, {}), *(("beneath", face, {}) for face in under), *sides["p1"]]
        return sides
