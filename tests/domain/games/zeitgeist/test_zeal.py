"""The Zeal Zone, face-down Hazards, and paying costs."""

import pytest

from tests.domain.games.zeitgeist.boards import (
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

TRAP = hazard("Trap", "Gain 1 life.", colour="Fire", cost=1)
BLAZE = spell("Blaze", "Gain 1 life.", cost=2, symbols=("Fire",))
ALONE = "3  . . . . A . . . ."


@pytest.mark.parametrize("card", [PAWN, FIRE, TRAP], ids=lambda card: card.type)
def test_any_card_may_be_the_one_zeal_of_the_turn(card):
    game = position(p1={"hand": [card]})
    assert game.go(f"Put {card.name}").offers == ["a1", "b1", "c1", "g1", "h1", "i1"]
    assert game.go("g1").marks(card.name) == {"slot": "g1"}
    assert not game.offered("Put")
    assert game.next_round().offered("Put")


def test_no_zeal_goes_where_a_being_or_a_zeal_is_so_there_are_six_at_most():
    game = position("1  . . . . . . . x .", x=FOE, p1={"zeal": [FIRE] * 4})
    assert game.go("Put Blank").at("Blank") == "i1"
    assert not position(p1={"zeal": [FIRE] * 6}).offered("Put")


@pytest.mark.parametrize("colour", ["Wind", "Earth", "Fire", "Water", "Dark"])
def test_a_zeal_gives_its_cards_colour_even_in_the_turn_it_is_placed(colour):
    hand = [
        spell(f"Of {each}", cost=1, symbols=(each,)) for each in ("Wind", "Earth", "Fire", "Water", "Dark")
    ]
    game = position(p1={"hand": [spell("Source", colour=colour), *hand]}).go("Put Source", "a1")
    assert game.offered("Play") == [f"Play Of {colour}"]
    assert game.go("Play Of").marks("Source")["rotated"] == 90


def test_a_zeal_is_no_being_and_has_lost_its_abilities():
    lord = being("Lord", "Zeitguard\nBeings you control get +1 HP.\nPay 1 life: Draw a card.")
    census = spell("Census", "Gain 1 life for each being in your Zeal Zone. Gain 2 life for each Zeal.")
    wreck = spell("Wreck", "Destroy target enemy Zeal.")
    game = position(ALONE, A=PAWN, p1={"zeal": [lord], "hand": [census]}, p2={"hand": [wreck]})
    assert (game.marks("Pawn"), game.offered("Use")) == ({"slot": "e3"}, [])
    assert game.go("Play Census").life() == (12, 10)
    assert game.go("End the turn", "Play Wreck").cards("p1", "graveyard") == ["Census", "Lord"]


def test_a_zeitgeist_or_a_hazard_from_the_hand_does_its_text_and_goes_to_the_graveyard():
    game = position(p1={"hand": [TRAP, BLAZE], "zeal": [FIRE] * 3}).go("Play Trap", "Play Blaze")
    assert (game.life(), game.cards("p1", "graveyard")) == ((12, 10), ["Trap", "Blaze"])


def test_only_a_hazard_may_be_set_face_down_and_only_its_owner_reads_it():
    game = position(p1={"hand": [PAWN, FIRE, TRAP]})
    assert game.offered("Set") == ["Set Trap face down"]
    game.go("Set Trap", "a1")
    assert [game.cards("p1", "zeal", viewer) for viewer in ("p1", "p2", "public")] == [
        ["Trap"],
        [None],
        [None],
    ]
    assert not game.offered("Put")


def test_a_face_down_zeal_gives_no_colour_and_can_be_rotated_at_once():
    hand = [TRAP, spell("Red", cost=1, symbols=("Fire",)), spell("Grey", cost=1)]
    game = position(p1={"hand": hand}).go("Set Trap", "a1")
    assert game.offered("Play") == ["Play Grey"]


def test_zg8_a_hazard_is_activated_from_the_next_turn_on_and_stays_as_a_face_up_zeal():
    game = position(p1={"hand": [TRAP]}, p2={"hand": [FIRE]}).go("Set Trap", "a1")
    assert not game.offered("Activate")
    game.go("End the turn").do("Play Ember").go("Activate Trap")
    assert (game.life(), game.cards("p1", "zeal", "p2")) == ((11, 10), ["Trap"])
    assert game.marks("Trap") == {"slot": "a1", "rotated": 90}
    assert not game.go("End the turn").offered("Activate")


def test_zg8_a_hazard_helps_pay_for_itself_but_not_with_its_colour():
    flare = hazard("Flare", "Gain 1 life.", colour="Fire", cost=2, symbols=("Fire",))
    assert not position(p1={"zeal": [face_down(flare), WATER]}).offered("Activate")
    game = position(p1={"zeal": [face_down(flare), FIRE, WATER]}).go("Activate Flare")
    assert (game.rotated_zeal(), game.offers) == (["Ember"], ["Rotate Flare at a1", "Rotate Drop at c1"])
    assert game.go("Rotate Flare").life() == (11, 10)


def test_zg8_a_hazard_without_trick_is_no_response_from_the_hand():
    game = position(p1={"hand": [FIRE]}, p2={"hand": [TRAP], "zeal": [FIRE]}).do("Play Ember")
    assert (game.asking, game.offers) == (("p2", "respond_card"), [])


def test_zg13_coloured_symbols_are_paid_first_and_the_payer_picks_the_rest():
    game = position(p1={"hand": [BLAZE], "zeal": [WATER, FIRE, FIRE]}).do("Play Blaze")
    assert (game.rotated_zeal(), game.decision["prompt"]) == (["Ember"], "Choose 1 Zeal to rotate.")
    assert game.go("Rotate Drop").rotated_zeal() == ["Drop", "Ember"]


@pytest.mark.parametrize(
    ("zeal", "asked"),
    [
        ([FIRE, FIRE, spell("Coal", colour="Fire")], False),
        ([FIRE, WATER, WATER], False),
        ([FIRE, face_down(TRAP)], False),
        ([FIRE, FIRE, spell("Idol", "Zealbond — Beings you control get +1 HP.", colour="Fire")], False),
        ([FIRE, FIRE, spell("Bell", "Zealbond — Rotate this card: Gain 1 life.", colour="Fire")], True),
        ([FIRE, WATER, face_down(TRAP)], True),
        ([FIRE, face_down(TRAP), face_down(TRAP)], True),
    ],
    ids=[
        "one colour",
        "one colour left",
        "all",
        "idle bond",
        "bond that rotates",
        "face down",
        "twins face down",
    ],
)
def test_zg13_the_payer_is_not_asked_where_anyone_can_see_that_every_choice_is_the_same(zeal, asked):
    game = position(p1={"hand": [BLAZE], "zeal": zeal}).do("Play Blaze")
    assert (game.asking[1] == "pay") == asked


def test_a_card_that_cannot_be_paid_for_is_not_offered():
    assert not position(p1={"hand": [BLAZE], "zeal": [FIRE]}).offered("Play")
    assert not position(p1={"hand": [BLAZE], "zeal": [WATER] * 2}).offered("Play")


def test_zg16_a_card_set_face_down_sets_off_nothing_and_has_no_colour_name_or_cost():
    watcher = being("Watcher", "Whenever a card is put into your Zeal Zone, gain 1 life.")
    count = spell("Count", "Gain 1 life for each Fire Zeal. Gain 1 life for each Zeal with cost 1.")
    game = position(ALONE, A=watcher, p1={"hand": [TRAP, TRAP, count]})
    assert game.go("Set Trap", "a1", "Play Count").life() == (10, 10)
    assert game.next_round().go("Put Trap", "b1").life() == (11, 10)


def test_zg12_an_effect_is_used_once_a_turn_unless_its_card_says_otherwise():
    game = position(
        "3  A B . . . . . . .",
        A=being("Once", "Pay 1 life: Draw a card."),
        B=being("Twice", "Up to 2 times a turn, pay 1 life: Draw a card."),
    )
    game.go("Use Once", "Use Twice", "Use Twice")
    assert (game.life(), game.count("p1", "hand"), game.offered("Use")) == ((7, 10), 4, [])
    assert len(game.next_round().offered("Use")) == 2


def test_zg18_life_can_be_paid_down_to_0_which_loses_before_the_effect():
    vampire = being("Vampire", "Pay 2 life: Gain 5 life.")
    assert not position(ALONE, A=vampire, life=(1, 10)).offered("Use")
    assert position(ALONE, A=vampire, life=(2, 10)).go("Use Vampire").result["winner"] == "p2"


def test_zg18_only_an_unrotated_card_is_rotated_as_a_cost_and_it_goes_to_90_degrees():
    bell = being("Bell", "Rotate this being: Gain 1 life.")
    game = position(NEIGHBOURS, A=bell, x=FOE).go("Use Bell")
    assert (game.marks("Bell")["rotated"], game.life(), game.offered("Attack")) == (90, (11, 10), [])
    assert not position(ALONE, A=bell).go("Move Bell", "e4").offered("Use")


def test_zg18_a_zeal_that_rotates_as_a_cost_does_not_also_give_its_zeal():
    bell = spell("Bell", "Zealbond — Pay 1 Zeal, rotate this card: Gain 1 life.")
    assert not position(p1={"zeal": [bell]}).offered("Use")
    game = position(p1={"zeal": [bell, FIRE]}).go("Use Bell")
    assert (game.rotated_zeal(), game.life()) == (["Bell", "Ember"], (11, 10))


def test_zg18_a_card_cannot_be_discarded_to_pay_for_itself():
    assert not position(turn=0, p1={"hand": ["Scatter the Ashes"], "zeal": [FIRE]}).offered("Play")
    game = position(p1={"hand": ["Scatter the Ashes"], "zeal": [FIRE]}).go("Play Scatter")
    assert (game.cards("p1", "graveyard"), game.count("p1", "hand")) == (["Blank", "Scatter the Ashes"], 2)


def test_zg18_another_being_can_be_rotated_or_sacrificed_as_a_cost():
    priest = being("Priest", "Rotate another being, sacrifice this being: Gain 3 life.")
    assert not position(NEIGHBOURS, A=priest, x=FOE).offered("Use")
    game = position("3  A B x . . . . . .", A=priest, B=FRIEND, x=FOE).go("Use Priest")
    assert (game.life(), game.marks("Friend")["rotated"]) == ((13, 10), 90)
    assert game.cards("p1", "graveyard") == ["Priest"]
