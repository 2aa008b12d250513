"""Who may respond to what, when they are asked, and the order in which it all resolves."""

import pytest

from tests.domain.games.zeitgeist.boards import (
    BLANK,
    FIRE,
    FOE,
    FRIEND,
    NEIGHBOURS,
    PAWN,
    being,
    face_down,
    hazard,
    position,
    spell,
)

GIFT = spell("Gift", "Gain 1 life.")
FEINT = spell("Feint", "Trick\nGain 1 life.")
TRAP = hazard("Trap", "Gain 1 life.")
MONK = being("Monk", "Pay 1 life: Draw a card.")


@pytest.mark.parametrize(
    ("action", "kind"),
    [
        ("Play Gift", "respond_card"),
        ("Summon Pawn", "respond_card"),
        ("Activate Trap", "respond_card"),
        ("Use Monk", "respond_effect"),
        ("Attack", "respond_attack"),
    ],
)
def test_zg7_a_card_an_effect_or_an_attack_can_be_answered_with_a_trick_a_hazard_or_an_effect(action, kind):
    side = {"hand": [GIFT, PAWN, FEINT], "zeal": [face_down(TRAP)]}
    game = position(NEIGHBOURS, A=MONK, x=MONK, p1=side, p2=side).do(action)
    assert game.asking == ("p2", kind)
    assert game.offers == ["Play Feint", "Activate Trap at a7", "Use Monk at e4: Pay 1 life: Draw a card."]


@pytest.mark.parametrize(
    "steps", [("Move Pawn", "d3"), ("Put Gift", "a1"), ("Summon Friend", None, "e2"), ("Play Gift", None)]
)
def test_zg9_a_trick_can_be_played_after_each_action_of_the_opponents(steps):
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p1={"hand": [GIFT, FRIEND]}, p2={"hand": [FEINT, FEINT]})
    for step in steps:
        game.do(*[step] if step else ())
    assert (game.asking, game.decision["prompt"]) == (
        ("p2", "trick"),
        "Play a Trick in the opponent's main phase?",
    )
    assert game.do("Play Feint").do().asking == ("p2", "trick")
    assert (game.do().asking, game.life()[1]) == (("p1", "act"), 11)


def test_zg9_a_trick_stops_a_being_between_its_summoning_and_its_move():
    dark = spell("Soot", colour="Dark")
    game = position(p1={"hand": [PAWN, GIFT]}, p2={"hand": ["Whispered Doubt"], "zeal": [dark]})
    game.do("Summon Pawn").do().do("e2").go("Play Whispered Doubt")
    assert (game.asking, game.offered("Move")) == (("p1", "act"), [])


def test_zg7_responses_resolve_last_in_first_out():
    first = spell("First", "Gain 1 life.")
    second, third = spell("Second", "Trick\nGain 2 life."), spell("Third", "Trick\nGain 4 life.")
    game = position(p1={"hand": [first, third]}, p2={"hand": [second]})
    game.do("Play First").do("Play Second")
    assert (game.cards("p1", "pending"), game.cards("p2", "pending")) == (["First"], ["Second"])
    game.go("Play Third")
    assert [line for line in game.log() if "life" in line][2:] == [
        "p1's life: 14.",
        "p2's life: 12.",
        "p1's life: 15.",
    ]


def test_zg7_a_being_is_on_the_field_only_once_the_response_has_resolved():
    quake = spell("Quake", "Trick\nDestroy all beings.")
    game = position(p1={"hand": [PAWN]}, p2={"hand": [quake]}).do("Summon Pawn").go("Play Quake", "e2")
    assert game.cards("p1", "field") == ["Pawn"]


@pytest.mark.parametrize("defence", [["1st"], []], ids=["defended", "not defended"])
def test_zg7_in_the_defence_step_both_may_respond_the_attacker_first(defence):
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p2={"hand": [BLANK]}).attack()
    assert game.do().asking == ("p2", "defend")
    assert game.do(*defence).asking == ("p1", "respond_defence")
    assert (game.do().asking, game.damage("Foe")) == (("p2", "respond_defence"), 0)
    assert game.do().damage("Foe") == 1 - len(defence)


@pytest.mark.parametrize(
    "text",
    [
        "Destroy target attacking being.",
        "Return target attacking being to its owner's hand.",
        "Return target defending being to its owner's hand.",
        "Destroy target defending being. Put it onto the field.",
        "Move target attacking being up to 1 slot.",
        "Move target defending being up to 1 slot.",
    ],
)
def test_zg7_an_attack_whose_attacker_or_target_is_gone_or_out_of_range_deals_nothing(text):
    dodge = spell("Dodge", f"Trick\n{text}")
    game = position("6  . . . . x . . . .\n5  . . . . A . . . .", A=PAWN, x=FOE, p2={"hand": [dodge]})
    game.attack().go("Play Dodge")
    if game.asking[1] != "act":
        game.go("e6" if game.asking[1] == "summon" else game.offers[0])
    assert game.asking == ("p1", "act")
    assert not [line for line in game.log() if " damage" in line]
    assert "The attack deals nothing: its attacker or its target is gone or out of range." in game.log()


def test_zg9_a_trick_is_played_in_ones_main_phase_and_the_opponents_beginning_and_ending_phases():
    game = position(p2={"hand": [FEINT] * 4 + [GIFT], "zeal": [face_down(TRAP)]}, pause=True)
    assert game.decision["prompt"] == "Play a Trick in the opponent's beginning phase?"
    assert {offer.partition(" #")[0] for offer in game.offers} == {"Play Feint"}
    game.do("Play Feint").do("Play Feint").do().do("End the turn")
    assert game.decision["prompt"] == "Play a Trick in the opponent's ending phase?"
    assert game.go("Play Feint", "Play Feint").life() == (10, 14)


def test_zg12_an_effect_used_in_ones_own_turn_can_be_used_again_in_the_opponents():
    game = position(NEIGHBOURS, A=MONK, x=FOE).go("Use Monk", "End the turn")
    assert game.attack().go("Use Monk").life() == (8, 10)


@pytest.mark.parametrize(
    ("side", "foe", "asked"),
    [
        ({}, FOE, False),
        ({"zeal": [FIRE, TRAP]}, FOE, False),
        ({}, being("Foe", "Pay 1 Zeal: Draw a card."), False),
        ({}, MONK, True),
        ({"hand": [BLANK]}, FOE, True),
        ({"zeal": [face_down(hazard("Dear", "Gain 1 life.", cost=6), rotated=90)]}, FOE, True),
    ],
    ids=["nothing", "face-up Zeal", "effect unpaid", "usable effect", "any hand", "any face-down Zeal"],
)
def test_zg14_a_player_is_asked_to_respond_whenever_public_facts_allow_it(side, foe, asked):
    game = position(NEIGHBOURS, A=PAWN, x=foe, p1={"hand": [GIFT]}, p2=side).do("Play Gift")
    assert game.asking == (("p2", "respond_card") if asked else ("p1", "act"))


def test_zg14_a_hazard_set_this_turn_gives_no_cause_to_ask():
    no_traps = {"cheapest_responses": ["Hazard 0", "Trick 0"]}
    game = position(NEIGHBOURS, A=PAWN, x=FOE, turn=0, p1={"hand": [TRAP]}, options=no_traps)
    game.go("Set Trap", "a1")
    assert game.attack().do("1st defence").asking == ("p2", "act")


def test_zg7_after_a_response_both_are_asked_again_until_both_have_passed():
    game = position(p1={"hand": [GIFT, FEINT]}, p2={"hand": [FEINT, FEINT, BLANK]})
    game.do("Play Gift").do("Play Feint").do()
    assert (game.asking, game.life()) == (("p2", "respond_card"), (10, 11))
    assert game.do().asking == ("p1", "respond_card")
    assert (game.do().asking, game.life()) == (("p2", "trick"), (11, 11))


def test_zg15_a_triggered_ability_resolves_at_once_and_cannot_be_answered():
    hero = being("Hero", "Monomyth — Gain 1 life.")
    game = position(NEIGHBOURS, A=hero, x=FOE, p2={"hand": [FEINT]}).attack()
    assert (game.asking, game.life()) == (("p2", "respond_attack"), (11, 10))


@pytest.mark.parametrize("action", ["Play Gift", "Summon Pawn"])
def test_a_negated_card_goes_to_the_graveyard_and_does_nothing(action):
    denial = spell("Denial", "Trick\nNegate target card.")
    game = position(p1={"hand": [GIFT, PAWN]}, p2={"hand": [denial]}).do(action).go("Play Denial")
    assert (game.life(), game.cards("p1", "graveyard")) == ((10, 10), [action.split()[1]])


@pytest.mark.parametrize("text", ["Negate target enemy card.", "Negate an enemy card."])
def test_a_hazard_that_is_activated_face_down_is_never_pending_and_so_no_negation_is_offered(text):
    game = position(p1={"zeal": [face_down(TRAP)]}, p2={"hand": [spell("Veto", f"Trick\n{text}")]})
    assert (game.do("Activate Trap").asking, game.offers) == (("p2", "respond_card"), [])
    assert game.do().life() == (11, 10)


AT_THE_GATE = "6  . . . . A . . . ."


def test_zg5_the_attacker_of_a_paramount_may_respond_once_the_defender_has_passed():
    rage = spell("Rage", "Trick\nTarget attacking being gets +2 attack until end of turn.")
    game = position(AT_THE_GATE, A=PAWN, p1={"hand": [rage]}, p2={"hand": [BLANK]}).attack()
    assert game.asking == ("p2", "respond_attack")
    assert game.do().asking == ("p1", "respond_attack")
    assert game.go("Play Rage").life() == (10, 7)


def test_zg5_two_hazards_can_answer_one_attack_on_a_paramount():
    snare = face_down(hazard("Snare", "Deal 3 damage to target attacking being."))
    game = position(AT_THE_GATE, A=PAWN, p1={"hand": [GIFT]}, p2={"zeal": [snare, snare]}, life=(10, 1))
    game.attack().do("Activate Snare").do()
    assert game.asking == ("p2", "respond_attack")
    assert (game.go("Activate Snare").life(), game.cards("p1", "graveyard")) == ((10, 1), ["Pawn"])
