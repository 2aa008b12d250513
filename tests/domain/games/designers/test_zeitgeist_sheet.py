"""What each card of zeitgeist.csv does, and what cards in other everyday words do."""

import pytest

from tests.domain.games.designers.sheets import sheet
from tests.domain.games.zeitgeist.boards import (
    FIRE,
    FOE,
    FRIEND,
    NEIGHBOURS,
    PAWN,
    being,
    face_down,
    position,
    spell,
)

ZEAL = {"zeal": [FIRE] * 4}
ALONE = "3  . . . . A . . . ."
PAIR = "3  . . . . A B . . ."
BOLT = spell("Bolt", "Deal 9 damage to target being.")


def duel(mine=PAWN, theirs=FOE, **staging):
    return position(NEIGHBOURS, A=mine, x=theirs, **staging)


def holding(card, drawing=NEIGHBOURS, p1=None, **staging):
    beings = {"A": PAWN, "x": FOE, **staging}
    return position(drawing, p1={**ZEAL, "hand": [card], **(p1 or {})}, **beings)


def trapped(card, **staging):
    """The card lies face down in p2's Zeal Zone."""
    return duel(p2={"zeal": [face_down(card), FIRE]}, **staging)


def hurt(card, damage):
    return card, {"damage": damage}


RULINGS = {
    "Meadow Runner": (lambda c: duel(c).strike().damage("Foe"), 1),
    "Quiet Hermit": (lambda c: position(ALONE, A=c).next_round().count("p1", "hand"), 3),
    "Ambush Fox": (lambda c: duel(p2={**ZEAL, "hand": [c]}, pause=True).offers, ["Summon Ambush Fox"]),
    "Shield Bearer": (lambda c: holding(c).go("Summon Shield", "d3").at(c.name), "d3"),
    "Skittish Sprite": (
        lambda c: (
            g := duel(theirs=c, p1={"hand": [BOLT]}),
            g.asking,
            g.go(None, "Play Bolt").cards("p2", "field"),
        )[1:],
        (("p2", "retreat"), ["Skittish Sprite"]),
    ),
    "Cinder Martyr": (lambda c: duel(theirs=hurt(c, 1)).strike().damage("Pawn"), 2),
    "Well Spirit": (lambda c: duel(p1={"zeal": [c]}).go("Use Well").marks("Pawn")["move"], 3),
    "Field Surgeon": (
        lambda c: position(PAIR, A=hurt(c, 1), B=hurt(PAWN, 3), p1=ZEAL).go("Use Field").damage("Pawn"),
        1,
    ),
    "Wandering Hero": (lambda c: duel(c).strike("1 Sword").life(), (11, 10)),
    "Lone Wolf": (
        lambda c: [duel(c).strike().damage("Foe"), position(PAIR, A=c, B=PAWN).marks(c.name)],
        [3, {"slot": "e3"}],
    ),
    "Twin Dancer": (
        lambda c: [position(d, A=hurt(c, 2), B=PAWN).damage(c.name) for d in (PAIR, ALONE)],
        [1, 2],
    ),
    "Pack Alpha": (lambda c: position(PAIR, A=c, B=being("Cub", subtypes=("Beast",))).marks(c.name)["hp"], 6),
    "Saddle Drake": (lambda c: position(PAIR, A=c, B=PAWN).go("Mount").at("Pawn"), "e3"),
    "Puppet Master": (
        lambda c: position(PAIR, A=c, B=PAWN).go("Manipulate Pawn").marks(c.name)["attack bonus"],
        1,
    ),
    "Sleepy Golem": (
        lambda c: (
            g := holding(c, "").go("Summon Sleepy", "e2"),
            g.offered("Move"),
            g.next_round().offered("Move"),
        )[1:],
        ([], ["Move Sleepy Golem at e2"]),
    ),
    "Night Courier": (
        lambda c: holding(c, p2={"hand": [FRIEND]}).go("Summon Night", "e2").cards("p2", "graveyard"),
        ["Friend"],
    ),
    "Fire Lance": (
        lambda c: holding(c, x=being("Foe", "Takes 2 less damage.")).go("Play Fire", "Foe").damage("Foe"),
        3,
    ),
    "Deep Study": (lambda c: holding(c).go("Play Deep").count("p1", "hand"), 3),
    "Tailwind": (lambda c: holding(c).go("Play Tailwind", "Pawn").marks("Pawn")["move"], 4),
    "Second Breath": (lambda c: holding(c).strike().go("Play Second").strike().damage("Foe"), 2),
    "Dark Bargain": (
        lambda c: (
            g := holding(c, p1={"graveyard": [FRIEND]}).go("Play Dark"),
            g.life(),
            g.cards("p1", "hand"),
        )[1:],
        ((8, 10), ["Blank", "Friend"]),
    ),
    "Undertow": (lambda c: holding(c).go("Play Undertow", "Foe").cards("p2", "hand"), ["Foe"]),
    "Pit Trap": (
        lambda c: trapped(c).attack().do("Activate Pit").do("Rotate Ember").let_pass().damage("Pawn"),
        2,
    ),
    "Null Word": (
        lambda c: trapped(c, p1={"hand": [BOLT]}).do("Play Bolt").do("Foe").go("Activate Null").damage("Foe"),
        0,
    ),
    "Gust Shove": (lambda c: holding(c).go("Play Gust", "Foe", "g4").at("Foe"), "g4"),
}


@pytest.mark.parametrize("name", RULINGS)
def test_a_card_of_the_sheet_does_what_it_says(name):
    outcome, expected = RULINGS[name]
    assert outcome(sheet("zeitgeist")[name]) == expected


def test_every_card_of_the_sheet_has_its_ruling():
    assert list(RULINGS) == list(sheet("zeitgeist"))


@pytest.mark.parametrize(
    ("ours", "theirs", "dealt"),
    [
        ("This being's Scratch attacks deal +1 damage.", "", 2),
        ("This being's long-ranged attacks deal +1 damage.", "", 1),
        ("Monomyth: This attack deals 2 additional damage.", "", 3),
        ("", "Takes 1 less damage from short-ranged attacks.", 0),
        ("", "Takes 1 less damage from Magic attacks.", 1),
        ("", "This being has a weakness to Scratch.", 2),
        ("This being's attacks are inevitable.", "Takes 1 less damage from attacks.", 1),
    ],
)
def test_a_scratch(ours, theirs, dealt):
    assert duel(being("Hero", ours), being("Foe", theirs)).strike().damage("Foe") == dealt


def test_a_being_that_attacks_twice_does_not_attack_a_third_time():
    game = duel(being("Hero", "Can attack twice each turn.")).strike().strike()
    assert (game.damage("Foe"), game.offered("Attack")) == (2, [])
