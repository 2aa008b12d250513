"""Zeitgeist's rulings on Hazards with a trigger, pushes, tokens and redirected attacks."""

from tests.domain.games.designers.test_zeitgeist_sheet import holding, trapped
from tests.domain.games.zeitgeist.boards import FOE, FRIEND, PAWN, face_down, hazard, position, spell


def test_zg23_a_hazard_with_a_trigger_is_offered_only_in_answer_to_it():
    snare = hazard("Snare", "When your opponent summons a being, deal 2 damage to it.")
    game = trapped(snare, p1={"hand": [FRIEND]}).do("Summon Friend")
    assert game.offers == []
    assert game.let_pass().do("e2").go("Activate Snare").damage("Friend") == 2


def test_zg23_a_negated_attack_deals_nothing():
    game = trapped(hazard("Halt", "Activate when an enemy being attacks. Negate the attack.")).attack()
    assert (game.go("Activate Halt").damage("Foe"), game.asking) == (0, ("p1", "act"))


def test_zg24_a_push_stops_at_the_edge_or_at_a_slot_that_is_taken():
    gale = spell("Gale", "Push target enemy being 5 slots away from your Paramount.")
    assert holding(gale).go("Play Gale").at("Foe") == "e6"


def test_zg25_a_token_has_one_free_attack_and_a_move_of_1():
    game = holding(spell("Howl", "Summon a 2/1 Wolf token."), "3  . . . . x . . . .").go("Play Howl", "e2")
    assert game.strike("2 Punch").damage("Foe") == 2


def test_zg26_a_redirected_attack_needs_no_range_and_can_be_defended():
    text = "Activate when a being you control is attacked. Redirect the attack to another being you control."
    drawing = "4  . . . . x . . . y\n3  . . . . A . . . ."
    zeal = {"zeal": [face_down(hazard("Swap", text))]}
    game = position(drawing, A=PAWN, x=FOE, y=FRIEND, p2=zeal).attack().go("Activate Swap")
    assert game.asking == ("p2", "defend")
    assert (game.go(None).damage("Foe"), game.damage("Friend")) == (0, 1)
