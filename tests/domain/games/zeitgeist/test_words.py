"""The phrases of card text that no ruling or keyword has already shown at work."""

import pytest

from domain.cards.compiler.abilities import Compiler
from domain.cards.printed import Printed
from domain.games import ruleset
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

ALONE = "3  . . . . A . . . ."


def casting(text, drawing=NEIGHBOURS, p1=None, **more):
    side = {"hand": [spell("Charm", text)], **(p1 or {})}
    return position(drawing, **{"A": PAWN, "x": FOE, **more}, p1=side).go("Play Charm")


def test_within_slots_counts_orthogonal_steps():
    mage = being("Mage", "Activate: Deal 1 damage to each being within 2 slots of this being.")
    game = position("4  . . . x . . y . .\n" + ALONE, A=mage, x=FOE, y=being("Far")).go("Use Mage")
    assert [game.damage(name) for name in ("Mage", "Foe", "Far")] == [0, 1, 0]


def test_adjacent_to_a_card_that_was_spoken_of():
    text = "Destroy target enemy being. Deal 1 damage to each being adjacent to it."
    game = casting(text, NEIGHBOURS + "2  . . . . B . . . .", B=FRIEND)
    assert (game.damage("Pawn"), game.damage("Friend")) == (1, 0)


def test_an_aura_follows_the_beings_as_they_move():
    banner = being("Banner", "Adjacent friendly beings get +1 HP.")
    game = position("3  . . . . A B . . .", A=banner, B=FRIEND)
    assert game.marks("Friend")["hp"] == 6
    assert "hp" not in game.go("Move Banner", "d3").marks("Friend")


@pytest.mark.parametrize(
    ("which", "hit"),
    [
        ("rotated being", "Foe"),
        ("unrotated being", "Pawn"),
        ("damaged being", "Foe"),
        ("being with HP 4 or less", "Foe"),
        ("being with move 2", "Pawn"),
        ("being with cost 1 or more", "Foe"),
        ("Dark creature", "Foe"),
        ("Shade", "Foe"),
    ],
)
def test_a_being_goes_by_its_state_numbers_colour_and_subtypes(which, hit):
    foe = being("Foe", hp=4, move=1, cost=2, colour="Dark", subtypes=("Shade",))
    game = casting(f"Destroy each {which}.", x=(foe, {"rotated": 45, "damage": 1}))
    assert game.cards("p1", "field") + game.cards("p2", "field") == [{"Foe": "Pawn", "Pawn": "Foe"}[hit]]


def test_a_type_of_attack_is_what_a_being_is_only_if_it_is_its_subtype():
    sprite = being("Sprite", subtypes=("Elemental",))
    known = Compiler(ruleset("zeitgeist"), [Printed(sprite.name, sprite.type, sprite.stats, "")])
    purge = known.compile(Printed("Purge", "zeitgeist", FIRE.stats, "Destroy each Elemental being.")).face
    weak = being("Foe", weakness=("Elemental",), attacks=("0/1 Elemental",) * 3)
    game = position(NEIGHBOURS, A=sprite, x=weak, p1={"hand": [purge]}).go("Play Purge")
    assert (game.cards("p1", "field"), game.cards("p2", "field")) == ([], ["Foe"])


@pytest.mark.parametrize(("ban", "left"), [("attack", "Move"), ("move", "Attack")])
def test_what_a_player_cannot_do_none_of_their_beings_can(ban, left):
    game = position(NEIGHBOURS, A=PAWN, x=being("Foe", f"Your opponent can't {ban}."))
    assert game.offered(left) and not game.offered(ban.capitalize())


def test_a_player_who_cannot_defend_is_not_asked_to():
    game = position(NEIGHBOURS, A=being("Pawn", "Your opponent can't defend."), x=FOE)
    assert game.attack().let_pass().asking == ("p1", "act") and game.damage("Foe") == 1


def test_zeitgeists_and_hazards_go_by_their_types():
    graveyard = [PAWN, FIRE, hazard("Trap", "Draw a card.")]
    for noun, name in (("Zeitgeist", "Ember"), ("Hazard", "Trap")):
        game = casting(f"Return a {noun} from your graveyard to your hand.", p1={"graveyard": graveyard})
        assert game.cards("p1", "hand") == ["Blank", name]


def test_a_face_down_zeal_is_chosen_blind_and_seen_once_it_is_destroyed():
    traps = [face_down(hazard(name, "Draw a card.")) for name in ("Trap", "Snare")]
    game = casting("Destroy target face-down Zeal.", p2={"zeal": [FIRE, *traps]})
    assert game.offers == [f"a face-down card at {slot} (p2's Zeal Zone)" for slot in ("b7", "c7")]
    assert game.go("a face-down card at c7").cards("p2", "graveyard", "p1") == ["Snare"]


def test_an_effects_zeal_is_not_the_one_of_the_turn():
    game = casting("Put the top card of your deck into your Zeal Zone.").go("c1")
    assert (game.at("Blank"), game.offered("Put")) == ("c1", ["Put Blank in the Zeal Zone"])


def test_a_being_stays_on_the_field_if_its_zeal_zone_is_full():
    leaver = being("Leaver", "When this being leaves the field, gain 1 life.")
    text = "Put target enemy being into its owner's Zeal Zone."
    game = casting(text, x=leaver, p2={"zeal": [FIRE] * 6})
    assert (game.cards("p2", "field"), game.life()) == (["Leaver"], (10, 10))
    game = casting(text, x=leaver, p2={"zeal": [FIRE] * 5})
    assert (game.at("Leaver"), game.life()) == ("i7", (10, 11))


def test_an_effect_puts_only_a_being_onto_the_field_and_in_a_summoning_slot():
    game = casting("Put each card from your graveyard onto the field.", p1={"graveyard": [FIRE, FRIEND]})
    assert game.offers == ["d1", "e2", "f1"]
    assert game.go("d1").cards("p1", "field") == ["Pawn", "Friend"]


def test_a_defence_bonus_counts_only_if_the_being_defends():
    wall = being("Wall", "This being gets +1 defense.")
    for defence, damage in ((None, 2), ("1st", 0)):
        game = position(NEIGHBOURS, A=PAWN, x=wall, p1={"zeal": [FIRE]})
        assert game.strike("2 Punch", defence=defence).damage("Wall") == damage


def test_an_attack_is_never_less_than_0_before_a_weakness_is_added():
    game = casting("Target friendly being gets -3 attack.", x=being("Foe", weakness=("Scratch",)))
    assert game.strike().damage("Foe") == 1


def test_more_move_reaches_further():
    game = casting("Target friendly being gets +2 movement this turn.")
    assert "a3" in game.go("Move Pawn").offers


@pytest.mark.parametrize(
    ("ban", "left"),
    [("move", ["Attack"]), ("attack", ["Move"]), ("move or attack", []), ("defend", ["Move", "Attack"])],
)
def test_a_being_can_be_barred_from_moving_or_attacking(ban, left):
    game = casting(f"Target friendly being can't {ban} this turn.")
    assert [label.split()[0] for label in game.offers if "Pawn" in label] == left


def test_a_being_that_cannot_move_is_not_moved_by_an_effect():
    game = casting("Move target enemy being up to 2 slots.", x=being("Tree", "This being can't move."))
    assert (game.at("Tree"), game.asking) == ("e4", ("p1", "act"))


def test_a_being_that_cannot_defend_is_not_asked_to():
    game = casting("Target enemy being can't defend this turn.").attack().let_pass()
    assert (game.asking, game.damage("Foe")) == (("p1", "act"), 1)


def test_a_being_that_cannot_be_attacked_is_no_target():
    assert not position(NEIGHBOURS, A=PAWN, x=being("Mist", "This being can't be attacked.")).offered(
        "Attack"
    )


def test_a_being_can_be_out_of_reach_of_the_opponents_effects():
    shy = being("Shy", "This being can't be the target of your opponent's effects.")
    assert casting("Destroy target being.", x=shy).cards("p2", "field") == ["Shy"]


def test_a_trigger_on_defending_can_name_the_attacker():
    thorn = being("Thorn", "Whenever this being defends against a Dragon, deal 1 damage to that Dragon.")
    for subtypes, defence, damage in ((("Dragon",), "1st", 1), (("Dragon",), None, 0), ((), "1st", 0)):
        game = position(NEIGHBOURS, A=being("Pawn", subtypes=subtypes), x=thorn)
        assert game.strike(defence=defence).damage("Pawn") == damage


@pytest.mark.parametrize(("zeal", "damage"), [([FIRE], 1), ([WATER], 0)])
def test_a_trigger_on_moving_can_offer_to_pay_zeal(zeal, damage):
    text = "Whenever an enemy being moves, you may pay 1 Fire Zeal. If you do, deal 1 damage to it."
    game = position(NEIGHBOURS, A=PAWN, x=being("Sniper", text), p2={"zeal": zeal})
    game.go("Move Pawn", "e2", *["Yes"] * damage)
    assert game.asking == ("p1", "act")
    assert (game.damage("Pawn"), len(game.rotated_zeal("p2"))) == (damage, damage)


def test_triggers_on_summoning():
    herald = being("Herald", "Whenever you summon another being, it gets +1 HP.")
    sleeper = being("Sleeper", "When this being is summoned, rotate it.")
    game = position(ALONE, A=herald, p1={"hand": [sleeper]}).go("Summon Sleeper", "e2", "Herald")
    assert game.marks("Sleeper") == {"slot": "e2", "hp": 6, "rotated": 90}


def test_an_effect_can_cost_zeal_of_several_colours():
    mage = being("Mage", "Pay 1 Fire Zeal and 1 Water Zeal: Your opponent loses 2 life.")
    assert not position(ALONE, A=mage, p1={"zeal": [FIRE, FIRE]}).offered("Use")
    game = position(ALONE, A=mage, p1={"zeal": [FIRE, FIRE, WATER]}).go("Use Mage")
    assert (game.rotated_zeal(), game.life()) == (["Ember", "Drop"], (10, 8))


def test_an_effect_can_cost_a_discard():
    game = position("3  A B . . . . . . .", A="Leech Doctor", B=(FRIEND, {"damage": 4})).go("Use Leech")
    assert (game.cards("p1", "graveyard"), game.damage("Friend")) == (["Blank"], 1)


def test_a_card_can_cost_life_as_well_as_zeal():
    side = {"hand": ["Blood Price"], "zeal": ["Grave Moth"] * 3}
    assert not position(NEIGHBOURS, A=PAWN, x=FOE, p1=side, life=(1, 10)).offered("Play")
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p1=side).go("Play Blood Price")
    assert (game.life(), game.cards("p2", "graveyard")) == ((8, 10), ["Foe"])


def test_a_zealbond_on_a_zeitgeist_can_wait_for_a_being_to_die():
    game = casting("Destroy all beings.", p1={"zeal": ["Black Candle"]})
    assert game.life() == (11, 10)


def test_a_zealbond_can_heal_a_damaged_being():
    game = position("3  A B . . . . . . .", A=PAWN, B=(FRIEND, {"damage": 2}), p1={"zeal": ["Wellspring"]})
    assert game.go("End the turn").damage("Friend") == 1


def test_a_zeal_has_lost_its_own_replacements_unless_they_are_zealbond():
    text = "If this card would be put into your graveyard, put it into your hand instead."
    for lead, zone in (("", "graveyard"), ("Zealbond — ", "hand")):
        game = casting("Destroy target Zeal.", p2={"zeal": [being("Homer", lead + text)]})
        assert game.cards("p2", zone) == ["Homer"]
