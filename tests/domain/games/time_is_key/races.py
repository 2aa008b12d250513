"""Cards and positions of Time is Key, for tests that read like rulings."""

from domain.cards.printed import Printed
from domain.table.face import Face
from tests.domain.scene import compiler, face, scene

GAME = "time-is-key"


def unit(name, atk=1, health=1, text="", *, wait=1, kinds=()):
    return face(GAME, name, "unit", text, wait=wait, kinds=kinds, atk=atk, health=health)


def spell(name, text, *, wait=0):
    return face(GAME, name, "spell", text, wait=wait, kinds=())


def lasting(name, text, *, wait=0, lasts=2):
    return face(GAME, name, "lasting spell", text, wait=wait, kinds=(), lasts=lasts)


def refusal(type, text):
    """Why a card with this text cannot be played."""
    compiled = compiler(GAME).compile(Printed("Draft", type, {"wait": 1, "kinds": ()}, text))
    assert compiled.face is None
    return compiled.why


def waiting(card, turns):
    return card, {"waiting": turns}


def hurt(card, damage):
    return card, {"damage": damage}


def race(p1=None, p2=None, *, time=(20, 20), **staging):
    """p1's turn has begun. A side maps zones to cards, each alone or with its marks. Both draw Pebbles."""
    faces = [unit("Pebble", wait=9)]

    def named(card):
        if isinstance(card, Face):
            faces.append(card)
            return card.name
        return card if isinstance(card, str) else (named(card[0]), card[1])

    p1, p2 = ({zone: list(map(named, cards)) for zone, cards in (side or {}).items()} for side in (p1, p2))
    counters = {"p1.time": time[0], "p2.time": time[1]}
    return scene(GAME, faces, p1=p1, p2=p2, filler="Pebble", counters=counters, **staging)


def cast(text, p1=None, p2=None, **staging):
    """p1 has placed Trick, a spell with that text and no wait."""
    p1 = p1 or {}
    game = race({**p1, "hand": [spell("Trick", text), *p1.get("hand", ())]}, p2, **staging)
    return game.do("Place Trick")


def times(game):
    return game.counter("p1.time"), game.counter("p2.time")


def damage(game, name, seat=None):
    return game.marks(name, seat).get("damage", 0)


def fight(game, *attacks):
    """Goes to battle, declares each (attacker, target), and fights."""
    game.do("Go to battle")
    for attacker, target in attacks:
        game.do(f"Attack with {attacker}")
        if game.result is None and game.asking[1] == "target":
            game.do(f"Attack {target}")
        assert f"{attacker} attacks {target}." in game.log()
    if game.result is None and game.asking[1] == "attacker":
        game.do("Fight")
    return game


def pass_turns(game, count=1):
    """Places nothing and attacks with nothing, until so many turns have ended, or the game has."""
    until = game.counter("turn") + count
    while game.result is None and game.counter("turn") < until:
        game.do(game.offers[-1])
    return game
