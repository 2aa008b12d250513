"""One Kaijudo board on which every construct of the grammar is tried, and a way to say what changed on it.

    p2 hand     Spy (creature, level 4), Ruse (spell, level 2, "Tap target enemy creature.")
    p2 shields  Far, Away                      p2 deck  Omen (level 3), ...
    p2 battle   Wall (Blocker, level 2, 2000)  Ogre (tapped, level 5, 5000)  Imp (tapped, level 1, 1000)
    p1 battle   Wyrm (Water Dragon, level 3, 3000)  Pup (Nature, level 1, 1000)
    p1 shields  Left, Right                    p1 mana  Ore (Fire), Tide (Water and Light), 3 Pebbles
    p1 hand     Cub (creature, level 2), Jolt (spell, level 1, "Draw a card.")
    p1 discard  Ghost (creature, level 2, 4000), Ash (spell, level 1, "Draw a card.")
    p1 deck     One (Dragon, level 4), Two (spell, level 1, "Draw a card."), Three (level 2), Pebbles

The card being tried is "Hero": a spell of level 0 that p1 casts, or a Fire Hound of level 3 and power 3000.
"""

from functools import cache
from typing import NamedTuple

from domain.views.cache import perspective_of
from tests.domain.games.kaijudo.table import creature, duel, spell

TAPPED = {"tapped": True}


class Case(NamedTuple):
    how: str
    """ "cast", "summon", or the zone that Hero starts in."""
    text: str
    steps: str = ""
    """Answers, apart by ">". Labels of one answer are joined by "&", and "-" declines. "pass" ends the
    turn. "+label" and "!label" say what is and is not on offer."""
    changes: str = ""
    """All that differs afterwards, apart by ";", but for mana taps, Pebbles and Hero's own playing."""


@cache
def _faces():
    return [
        *(creature(name) for name in ("Far", "Away", "Left", "Right", "Ore", "Base")),
        *(spell(name, "Draw a card.") for name in ("Jolt", "Ash", "Two")),
        creature("Spy", level=4),
        spell("Ruse", "Tap target enemy creature.", level=2),
        creature("Omen", level=3),
        creature("Wall", "Blocker", level=2),
        creature("Ogre", level=5, power=5000, races=("Giant",)),
        creature("Imp", power=1000, civilizations=("Darkness",)),
        creature("Wyrm", level=3, power=3000, civilizations=("Water",), races=("Magma Dragon",)),
        creature("Pup", power=1000, civilizations=("Nature",)),
        creature("Tide", civilizations=("Water", "Light")),
        creature("Cub", level=2),
        creature("Ghost", level=2, power=4000),
        creature("One", level=4, races=("Magma Dragon",)),
        creature("Three", level=2),
    ]


def hero(case):
    if case.how == "cast":
        return spell("Hero", case.text, level=0)
    kind = "evolution creature" if "Evolution" in case.text else "creature"
    return creature("Hero", case.text, level=3, power=3000, type=kind)


def play(case):
    """Returns what changed."""
    p1 = {
        "hand": ["Cub", "Jolt"],
        "battle": ["Wyrm", "Pup"],
        "shields": ["Left", "Right"],
        "mana": ["Ore", "Tide", *["Pebble"] * 3],
        "discard": ["Ghost", "Ash"],
        "deck": ["One", "Two", "Three"],
    }
    p1["hand" if case.how in ("cast", "summon") else case.how].append("Hero")
    if case.how == "battle" and ("Unleash" in case.text or "under" in case.text):
        p1["beneath"] = [("Base", {"under": "Hero"})]
    p2 = {
        "hand": ["Spy", "Ruse"],
        "battle": ["Wall", ("Ogre", TAPPED), ("Imp", TAPPED)],
        "shields": ["Far", "Away"],
        "mana": ["Pebble"] * 4,
        "deck": ["Omen"],
    }
    game = duel(*_faces(), hero(case), p1=p1, p2=p2)
    before = _snapshot(game, at=3, plain=True)
    if case.how in ("cast", "summon"):
        game.do(f"{case.how.capitalize()} Hero")
        before["Hero"] = {"zone": "discard" if case.how == "cast" else "battle"}
    for step in filter(None, map(str.strip, case.steps.split(">"))):
        _take(game, step)
    over = [f"{game.result['winner']} wins"] if game.result else []
    assert over or game.asking[1] == "act", f"still asking: {game.decision}"
    return sorted([*_changes(before, _snapshot(game)), *over])


def _take(game, step):
    if step[0] in "+!":
        assert any(offer.startswith(step[1:]) for offer in game.offers) == (step[0] == "+"), (
            step,
            game.offers,
        )
    elif step == "pass":
        game.do("End the turn")
        if game.asking[1] == "charge":
            game.do()
    else:
        game.do(*(() if step == "-" else map(str.strip, step.split("&"))))


def _snapshot(game, at=None, plain=False):
    cards = {}
    for zone in perspective_of(game.match, "judge", at).table.zones.values():
        for place, card in enumerate(zone.cards):
            kept = ("tapped",) if plain else ("tapped", "power", "gains")
            marks = {name: card.marks[name] for name in kept if name in card.marks and zone.name == "battle"}
            bottom = zone.name == "deck" and place < 5
            cards[card.name] = {"zone": "bottom" if bottom else zone.name, **marks}
    del cards["Pebble"]
    return cards


def _changes(before, after):
    for name, now in after.items():
        was = before[name]
        if now["zone"] != was["zone"]:
            yield f"{name} to {now['zone']}"
        elif "tapped" in was and "tapped" not in now:
            yield f"{name} untapped"
        if "tapped" in now and "tapped" not in was:
            yield f"{name} tapped"
        if "power" in now:
            yield f"{name} {now['power']}"
        if "gains" in now:
            yield f"{name} gains {now['gains']}"
