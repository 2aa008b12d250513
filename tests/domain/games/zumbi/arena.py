"""Sets up a Zumbi arena from a drawing of it.

    game = arena('''
        . . y . . . .
        . . x . . . .
        -------------
        . A . . . . .
        . . . . . . .
    ''', A=unit("Biter"), x=unit("Wall"), y=unit("Medic"))

p2 is above the line and p1 below it, so the frontlines are the two rows that touch it.
"""

from domain.games.zumbi.board import BACKLINE, FRONTLINE
from tests.domain.scene import Scene, face, scene, starter_faces

ROWS = (("p2", BACKLINE), ("p2", FRONTLINE), ("p1", FRONTLINE), ("p1", BACKLINE))


def unit(name, text="", *, atk=2, hp=5, cost=1, rarity="Standard", role="Neutral", line="", stage=1):
    stats = {"cost": cost, "rarity": rarity, "role": role, "atk": atk, "hp": hp, "line": line, "stage": stage}
    return face("zumbi", name, "unit", text, **stats)


def spell(name, text, cost=1):
    return face("zumbi", name, "spell", text, cost=cost, rarity="")


def item(name, text, cost=1):
    return face("zumbi", name, "item", text, cost=cost, rarity="")


def hurt(card, damage):
    return card, {"damage": damage}


def arena(drawing="", *, hand=(), their_hand=(), trash=(), deck=None, round=5, options=None, **legend):
    """It is p1's turn in that round. Unless `deck` is given, p1 and p2 draw nothing that they can play."""
    filler = unit("Filler", cost=99)
    sides = {
        "p1": {"arena": [], "hand": list(hand), "trash": list(trash)},
        "p2": {"arena": [], "hand": list(their_hand)},
    }
    if deck is not None:
        sides["p1"]["whole deck"] = list(deck)
    rows = [line.split() for line in drawing.splitlines() if line.strip(" -")]
    for (seat, slots), row in zip(ROWS, rows, strict=bool(rows)):
        for slot, letter in zip(slots, row, strict=True):
            if letter != ".":
                card, marks = legend[letter] if isinstance(legend[letter], tuple) else (legend[letter], {})
                sides[seat]["arena"].append((card, {"slot": slot, **marks}))
    faces = [filler]

    def named(card):
        if isinstance(card, tuple):
            return named(card[0]), card[1]
        faces.append(starter_faces("zumbi")[card] if isinstance(card, str) else card)
        return faces[-1].name

    sides = {
        seat: {zone: list(map(named, cards)) for zone, cards in side.items()} for seat, side in sides.items()
    }
    counters = {"round": round - 1}
    staged = scene(
        "zumbi", faces, **sides, filler="Filler", options=options, counters=counters, turn=2 * round - 2
    )
    return Arena(staged.match)


class Arena(Scene):
    def play(self, name, *choices):
        """Plays a card, and answers one question with each of the choices."""
        self.do(f"Play {name} for")
        for choice in choices:
            self.do(choice)
        return self

    def attack(self, attacker, target=None):
        self.do(f"Attack with {attacker} at")
        return self.do(f"Attack {target} at") if self.asking[1] == "target" else self

    def end(self, turns=1):
        for _ in range(turns):
            self.do("End the turn")
        return self

    def can(self, start):
        return any(label.startswith(start) for label in self.offers)

    def targets(self, attacker):
        """Begins the attack, which must have a choice of targets, and gives their slots."""
        self.do(f"Attack with {attacker} at")
        return self.slots

    @property
    def slots(self):
        return {option["slot"] for option in self.decision["options"]}

    def board(self, seat):
        return {card["marks"]["slot"]: card["name"] for card in self.zone(seat, "arena")["cards"]}

    def damage(self, name):
        return self.marks(name).get("damage", 0)

    def damaged(self, seat):
        marks = [card["marks"] for card in self.zone(seat, "arena")["cards"]]
        return {each["slot"]: each["damage"] for each in marks if "damage" in each}


def facing(mine, theirs, **setting):
    """One unit each, in the first slot of the frontlines."""
    drawing = """
        . . . . . . .
        x . . . . . .
        -------------
        A . . . . . .
        . . . . . . .
    """
    return arena(drawing, A=mine, x=theirs, **setting)
