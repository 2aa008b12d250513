"""Zeitgeist positions for tests: draw the board, name its beings, and play.

    game = position('''
        4  . . . . x . . . .
        3  . . . . A . . . .
    ''', A=PAWN, x=PAWN, p1={"zeal": [FIRE]})

A capital is a being of p1's, and a small letter one of p2's. It is p1's main phase in turn 3.
"""

from domain.games.zeitgeist.board import COLUMNS, ZEAL
from tests.domain.scene import Scene, face, scene, starter_faces

_WINDOWS = ("respond_card", "respond_effect", "respond_attack", "respond_defence", "trick")


def being(name, text="", **stats):
    usual = {
        "colour": "Earth",
        "cost": 0,
        "symbols": (),
        "subtypes": (),
        "move": 2,
        "hp": 5,
        "attacks": ("0/1 Scratch", "1/2 Punch", "2/3 Magic"),
        "defences": ("0/1", "1/2", "2/3"),
        "weakness": (),
        "resistance": (),
    }
    return face("zeitgeist", name, "being", text, **{**usual, **stats})


def spell(name, text="", type="zeitgeist", **stats):
    return face("zeitgeist", name, type, text, **{"colour": "Wind", "cost": 0, "symbols": (), **stats})


def hazard(name, text, **stats):
    return spell(name, text, "hazard", **stats)


PAWN, FOE, FRIEND = being("Pawn"), being("Foe"), being("Friend")
BLANK = spell("Blank", cost=6)
FIRE, WATER = spell("Ember", colour="Fire"), spell("Drop", colour="Water")
NEIGHBOURS = """
    4  . . . . x . . . .
    3  . . . . A . . . .
"""


def face_down(card, **marks):
    return card, {"face_down": True, "face down": True, **marks}


def position(drawing="", *, p1=None, p2=None, life=(10, 10), turn=2, options=None, pause=False, **beings):
    """A card is a face, a starter card's name, or either with marks. With `pause`, play stops at the
    first question of p1's turn, even if it only offers p2 a Trick."""
    faces, sides = [BLANK], {"p1": {**(p1 or {})}, "p2": {**(p2 or {})}}

    def listed(card, **marks):
        card, own = card if isinstance(card, tuple) else (card, {})
        faces.append(starter_faces("zeitgeist")[card] if isinstance(card, str) else card)
        return faces[-1].name, {**marks, **own}

    for seat, side in sides.items():
        for zone, cards in side.items():
            slots = [{"slot": slot} for slot in ZEAL[seat]] if zone == "zeal" else [{}] * len(cards)
            side[zone] = [listed(card, **marks) for card, marks in zip(cards, slots, strict=False)]
    for row, *cells in map(str.split, drawing.strip().splitlines()):
        for column, cell in zip(COLUMNS, cells, strict=True):
            if cell != ".":
                side = sides["p1" if cell.isupper() else "p2"]
                side.setdefault("field", []).append(listed(beings[cell], slot=column + row))
    counters = {"p1.life": life[0], "p2.life": life[1]}
    staged = scene("zeitgeist", faces, **sides, filler="Blank", options=options, counters=counters, turn=turn)
    game = Position(staged.match)
    return game if pause else game.let_pass()


class Position(Scene):
    def let_pass(self):
        """Nobody responds."""
        while not self.result and self.asking[1] in _WINDOWS:
            self.do()
        return self

    def go(self, *steps):
        """Takes these options one after another, with no response to any. None declines."""
        for step in steps:
            self.do(*[step] if step else ()).let_pass()
        return self

    def attack(self, words="1 Scratch", target="", by=""):
        """Declares it, and stops at the next question."""
        labels = [
            each for each in self.offered(f"Attack {target}") if f" with {by}" in each and words in each
        ]
        assert labels, f"no such attack among {self.offers}"
        return self.do(labels[0])

    def strike(self, words="1 Scratch", target="", by="", defence=None):
        """A whole battle with no responses."""
        self.attack(words, target, by).let_pass()
        if defence or (not self.result and self.asking[1] == "defend"):
            self.go(defence)
        return self

    def next_round(self):
        """Both end their turns."""
        return self.go("End the turn", "End the turn")

    def offered(self, start):
        return [label for label in self.offers if label.startswith(start)]

    def targets(self, words):
        """The slots that an attack with these words could hit."""
        options = self.decision["options"]
        return {
            each["slot"] for each in options if each["kind"].startswith("attack") and words in each["label"]
        }

    def at(self, name):
        return self.marks(name)["slot"]

    def damage(self, name):
        return self.marks(name).get("damage", 0)

    def life(self):
        return self.counter("p1.life"), self.counter("p2.life")

    def rotated_zeal(self, seat="p1"):
        return [card["name"] for card in self.zone(seat, "zeal")["cards"] if "rotated" in card["marks"]]
