"""Each obstacle is named, and the option appears once that one obstacle is taken away."""

import pytest

from domain.views.cache import perspective_of
from domain.views.to_json import handle_id
from replay.why_not import reasons
from tests.domain.games.zeitgeist.boards import (
    BLANK,
    FIRE,
    FOE,
    FRIEND,
    NEIGHBOURS,
    PAWN,
    WATER,
    being,
    face_down,
    hazard,
    position,
    spell,
)

APART = "5  . . . . . x . . .\n3  . . . . A . . . ."
GATES = "2  . . . . A . . . .\n1  . . . B . C . . ."
BOXED = "3  . . . . x . . . .\n2  . . . B A C . . ."
BOLT = spell("Bolt", "Deal 1 damage to target enemy being.")
TRAP = hazard("Trap", "Gain 1 life.")
ARCHER = being("Archer", attacks=("1/1 Sword", "2/2 Sword", "0/1 Arrow"))


def why_not(game, name, action, seat=None):
    """The reasons against one action, and whether it is on offer."""
    seat = seat or game.asking[0]
    seen = perspective_of(game.match, seat)
    handle = next(handle for handle, card in seen.table.cards.items() if card.name == name)
    answer = reasons(game.match, seen, handle_id(handle))
    live = game.match.referee.game()
    offered = any(
        live.action_of(o.verb) == action and o.card == handle for o in game.match.state.asked.options
    )
    return [reason["text"] for reason in answer["reasons"] if reason["action"] == action], offered


def facing(mine=PAWN, theirs=FOE, drawing=NEIGHBOURS, **more):
    return position(drawing, A=mine, x=theirs, **{"p1": {"hand": [BLANK]}, **more})


def holding(card, *zeal, drawing="", **beings):
    return position(drawing, p1={"hand": [card, BLANK], "zeal": list(zeal)}, **beings)


def with_bolt(foe):
    return position("4  . . x y z . . . .", x=foe, y=PAWN, z=FRIEND, p1={"hand": [BOLT]}).do("Play Bolt")


COSTLY = spell("Costly", cost=2, symbols=("Water",))
CASES = {
    "cost": (
        "Costly",
        "play",
        "it needs 2 Zeal, and you have 1 to rotate",
        lambda free: holding(COSTLY, WATER, *[FIRE] * free),
    ),
    "colour": (
        "Costly",
        "play",
        "it needs 1 Water Zeal, and you have 0",
        lambda free: holding(COSTLY, FIRE, WATER if free else FIRE),
    ),
    "target": (
        "Bolt",
        "play",
        "it needs a target",
        lambda free: holding(BOLT, drawing=NEIGHBOURS if free else "", A=PAWN, x=FOE),
    ),
    "slot": (
        "Friend",
        "summon",
        "no slot of your Summoning Zone is empty",
        lambda free: holding(FRIEND, drawing=GATES.replace("C", "C."[free]), A=PAWN, B=PAWN, C=PAWN),
    ),
    "one Zeal": (
        "Blank",
        "zeal",
        "this turn already",
        lambda free: holding(FIRE).go(*[] if free else ["Put Ember", "a1"]),
    ),
    "just set": (
        "Trap",
        "flip",
        "it was set this turn",
        lambda free: holding(TRAP).go("Set Trap", "a1", *["End the turn"] * 2 * free),
    ),
    "moved": (
        "Pawn",
        "move",
        "it has moved this turn",
        lambda free: facing().go(*[] if free else ["Move Pawn", "d3"]),
    ),
    "boxed in": (
        "Pawn",
        "move",
        "no adjacent slot is empty",
        lambda free: holding(
            BLANK, drawing=BOXED.replace("x", "x."[free]), A=PAWN, B=FRIEND, C=FRIEND, x=FOE
        ),
    ),
    "held": (
        "Pawn",
        "move",
        "line 1 of p2's Foe forbids it",
        lambda free: facing(theirs=FOE if free else being("Foe", "Enemy beings can't move.")),
    ),
    "range": (
        "Pawn",
        "attack",
        "reach only 1 or 2 slots in a straight line",
        lambda free: facing(drawing=NEIGHBOURS if free else APART),
    ),
    "attack's cost": (
        "Archer",
        "attack",
        "it needs 1 Zeal, and you have 0",
        lambda free: holding(BLANK, *[FIRE] * free, drawing=NEIGHBOURS, A=ARCHER, x=FOE),
    ),
    "attacked": ("Pawn", "attack", "it has attacked", lambda free: facing() if free else facing().strike()),
    "Solitude": (
        "Monk",
        "activate",
        "it works only while",
        lambda free: holding(
            BLANK,
            drawing=GATES if not free else NEIGHBOURS,
            A=being("Monk", "Solitude — Pay 1 life: Draw a card."),
            B=PAWN,
            C=PAWN,
            x=FOE,
        ),
    ),
    "Zeitguard": (
        "Foe",
        "choose",
        "it has Zeitguard (line 1 of p2's Foe)",
        lambda free: with_bolt(FOE if free else being("Foe", "Zeitguard")),
    ),
    "no Trick": (
        "Gift",
        "play",
        "it has no Trick",
        lambda free: facing(p2={"hand": [spell("Gift", "Trick\n" * free + "Gain 1 life.")]}).attack(),
    ),
    "inevitable": (
        "Foe",
        "defend",
        "the attack's damage is inevitable",
        lambda free: facing(being("Pawn", "" if free else "This being deals inevitable damage.")).attack(),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_option_appears_when_the_obstacle_that_is_named_is_taken_away(case):
    name, action, obstacle, staged = CASES[case]
    texts, offered = why_not(staged(False), name, action, "p2" if action == "defend" else None)
    assert not offered and any(obstacle in text for text in texts), texts
    assert why_not(staged(True), name, action)[1]


def test_the_opponent_learns_nothing_of_a_face_down_card():
    answers = []
    for secret in (TRAP, hazard("Dear", "Trick\nDestroy target being.", cost=6)):
        game = facing(p2={"zeal": [face_down(secret)]}).attack()
        [card] = game.zone("p2", "zeal", "p1")["cards"]
        answers.append(reasons(game.match, perspective_of(game.match, "p1"), card["handle"]))
    assert answers[0] == answers[1] and answers[0]["reasons"]


def test_the_opponents_zeal_of_the_turn_is_no_obstacle_to_ones_own():
    game = position(p1={"hand": [PAWN, BLANK]}, p2={"hand": [BOLT]}).do("Put Pawn").do("a1")
    once_a_turn = "has been put there this turn"
    assert any(once_a_turn in text for text in why_not(game, BLANK.name, "zeal", "p1")[0])
    others, _ = why_not(game, "Bolt", "zeal", "p2")
    assert others
    assert not any(once_a_turn in text for text in others)
