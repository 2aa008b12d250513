"""Kaijudo cards of a test's own, and a duel laid out with them."""

from tests.domain.scene import face, scene


def creature(
    name, text="", *, power=2000, level=1, civilizations=("Fire",), races=("Hound",), type="creature"
):
    stats = {"level": level, "civilizations": tuple(civilizations), "races": tuple(races), "power": power}
    return face("kaijudo", name, type, text, **stats)


def spell(name, text, *, level=1, civilizations=("Fire",)):
    return face("kaijudo", name, "spell", text, level=level, civilizations=tuple(civilizations))


def duel(*faces, p1=None, p2=None, options=None):
    """A `scene` in the game's first turn, so with no draw, at p1's main decision. p1 charged nothing.

    "Pebble" is always at hand: a plain Fire Hound of level 1 and power 1000, which also fills the decks.
    A player has no mana and no shields but those listed. p1's cards have untapped; p2's keep their marks.
    If an ability asks something at the start of the turn, the scene stops there.
    """
    pebble = creature("Pebble", power=1000)
    game = scene("kaijudo", [pebble, *faces], p1=p1, p2=p2, filler="Pebble", options=options)
    return game.do() if game.match.state.asked and game.asking == ("p1", "charge") else game


def next_turn(game):
    """Ends the turn, and brings the other player to their main decision without charging."""
    return game.do("End the turn").do()


def pebbles(count):
    return ["Pebble"] * count


def tapped(name):
    return (name, {"tapped": True})


def tapped_cards(game, seat, zone):
    return [card["name"] for card in game.zone(seat, zone)["cards"] if "tapped" in card.get("marks", ())]


def attacks(game):
    return [label for label in game.offers if label.startswith("Attack")]


def casting(name, *, hand=(), **zones):
    """A side that holds this card of level 1, and the mana for it."""
    return {"hand": [name, *hand], "mana": pebbles(1), **zones}
