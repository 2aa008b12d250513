"""ZG-15: targets are declared as a card or an effect is played, and checked again as it resolves."""

import pytest

from tests.domain.games.zeitgeist.boards import (
    BLANK,
    FOE,
    NEIGHBOURS,
    PAWN,
    being,
    face_down,
    hazard,
    position,
    spell,
)

BOLT = "Deal 2 damage to target being."


def casting(text, answer=BLANK):
    return position(NEIGHBOURS, A=PAWN, x=FOE, p1={"hand": [spell("Spell", text)]}, p2={"hand": [answer]}).do(
        "Play Spell"
    )


@pytest.mark.parametrize(
    ("side", "caster", "action"),
    [
        ({"hand": [spell("Bolt", BOLT)]}, PAWN, "Play Bolt"),
        ({"zeal": [face_down(hazard("Bolt", BOLT))]}, PAWN, "Activate Bolt"),
        ({}, being("Bolt", f"Pay 1 life: {BOLT}"), "Use Bolt"),
    ],
)
def test_the_opponent_sees_the_target_before_responding_and_it_is_not_asked_for_again(side, caster, action):
    game = position(NEIGHBOURS, A=caster, x=FOE, p1=side, p2={"hand": [BLANK]}).do(action)
    assert game.asking == ("p1", "choose_to_damage")
    assert game.do("Foe").asking[0] == "p2"
    assert game.marks("Foe") == {"slot": "e4", "target of": "Bolt"}
    assert "Foe at e4 is targeted." in game.log("p2")
    assert (game.do().asking, game.marks("Foe")) == (("p2", "trick"), {"slot": "e4", "damage": 2})


@pytest.mark.parametrize(
    "rescue",
    [
        "Target being you control gains Zeitguard until end of turn.",
        "Return target being you control to its owner's hand.",
        "Move target being you control up to 1 slot.",
    ],
)
def test_a_target_that_is_protected_gone_or_no_longer_fits_is_spared_and_no_other_is_picked(rescue):
    game = position(
        "4  . . . . x . . . .\n3  . . . y A . . . .",
        A=being("Mage", "Pay 1 life: Deal 2 damage to target adjacent being. Gain 3 life."),
        x=FOE,
        y=being("Other"),
        p2={"hand": [spell("Rescue", f"Trick\n{rescue}")]},
    )
    game.do("Use Mage").do("Foe").do("Play Rescue").go("Foe")
    if game.asking[1] == "move":
        game.go("e5")
    assert not [line for line in game.log() if "2 damage to" in line and "uses" not in line]
    assert game.life() == (12, 10)


def test_what_the_text_goes_on_to_say_of_it_is_done_to_the_declared_target():
    game = casting("Deal 1 damage to target being. Rotate it.").go("Foe")
    assert game.marks("Foe") == {"slot": "e4", "damage": 1, "rotated": 90}


def test_each_of_several_targets_is_declared_before_the_response():
    game = (
        casting("Rotate target being.\nDeal 1 damage to up to 2 target beings.").do("Foe").do("Pawn", "Foe")
    )
    assert game.asking == ("p2", "respond_card")
    assert (game.do().damage("Pawn"), game.damage("Foe"), game.marks("Foe")["rotated"]) == (1, 1, 90)


def test_a_mode_is_declared_with_its_target():
    game = casting(f"Choose one:\n- Gain 1 life.\n- {BOLT}").do("\u2022 Deal 2").do("Foe")
    assert game.asking == ("p2", "respond_card")
    assert (game.do().damage("Foe"), game.life()) == (2, (10, 10))


@pytest.mark.parametrize("text", ["Deal 2 damage to target player.", "Target player loses 2 life."])
def test_a_player_is_declared_too(text):
    game = casting(text).do("p2")
    assert (game.asking, game.life()) == (("p2", "respond_card"), (10, 10))
    assert game.do().life() == (10, 8)


def test_the_target_of_a_may_is_declared_and_can_still_be_declined():
    game = casting("You may destroy target being.").do("Foe").do()
    assert game.offers == ["Foe at e4 (p2's field)"]
    assert game.do().cards("p2", "field") == ["Foe"]


def test_a_target_that_is_described_by_what_the_effect_does_first_is_chosen_as_it_resolves():
    game = casting("Rotate target being. Deal 1 damage to target being adjacent to it.").do("Foe")
    assert game.asking == ("p2", "respond_card")
    assert game.do().damage("Pawn") == 1


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        (BOLT, False),
        (f"Gain 1 life. {BOLT}", False),
        ("Destroy up to 2 target beings.", True),
        ("You may destroy target being.", True),
    ],
)
def test_a_card_needs_each_target_that_it_cannot_do_without(text, offered):
    assert bool(position(p1={"hand": [spell("Spell", text)]}).offered("Play Spell")) == offered
