"""The fourteen keywords."""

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

ALONE = "3  . . . . A . . . ."
PAIR = "3  . . . . A B . . ."
MONK = being("Monk", "Meditate — Gain 1 life.")
STEED = being("Steed", "Mount", move=1)


def test_trick_lets_even_a_being_be_summoned_in_the_opponents_turn():
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p2={"hand": [being("Lurker", "Trick"), FRIEND]}).attack()
    assert game.offers == ["Summon Lurker"]
    assert game.go("Summon Lurker", "e6").at("Lurker") == "e6"


def test_back_up_adds_the_empty_slots_next_to_ones_own_beings():
    game = position(
        """
        6  . . . x A . . . .
        4  x . . . . . . . .
        """,
        A=PAWN,
        x=FOE,
        p1={"hand": [being("Ally", "Back-up")]},
    )
    assert game.go("Summon Ally").offers == ["d1", "e2", "e5", "f1", "f6"]
    assert game.go("f6").at("Ally") == "f6"


def test_manipulate_holds_back_a_being_for_an_effect_that_lasts_the_turn():
    schemer = being("Schemer", "Manipulate — That being gets +2 HP. This being gets +1 attack.")
    game = position("4  . . . . x x . . .\n" + PAIR, A=schemer, B=FRIEND, x=FOE)
    assert game.offers == ["Manipulate Schemer at e3", "Manipulate Friend at f3"]
    game.go("Manipulate Friend")
    assert (game.marks("Friend")["hp"], [each for each in game.offers if "Friend" in each]) == (7, [])
    assert game.strike().damage("Foe") == 2
    assert game.go("End the turn").marks("Friend") == {"slot": "f3"}


def test_manipulate_can_be_declined_and_takes_no_rotated_being():
    schemer = being("Schemer", "Manipulate — Gain 1 life.")
    game = position(PAIR, A=schemer, B=being("Sleeper", "At the start of your turn, rotate this being."))
    assert game.go("Sleeper").offers == ["Manipulate Schemer at e3"]
    assert (game.go(None).life(), game.offered("Move")) == ((10, 10), ["Move Schemer at e3"])


def test_zg10_retreat_is_a_free_move_as_the_opponents_turn_begins_even_after_an_attack():
    game = position(NEIGHBOURS, A=being("Coward", "Retreat"), x=FOE).strike().go("End the turn")
    assert (game.asking, game.offers) == (("p1", "retreat"), ["Retreat Coward at e3"])
    game.go("Retreat Coward", "c3")
    assert (game.at("Coward"), game.asking) == ("c3", ("p2", "act"))
    assert game.go("End the turn").offered("Move") == ["Move Coward at c3"]


@pytest.mark.parametrize(
    ("text", "life"),
    [
        ("Destroy target being.", 11),
        ("Deal 5 damage to target being.", 11),
        ("Return a being to your hand.", 10),
    ],
)
def test_gravengeance_happens_when_the_being_dies(text, life):
    game = position(
        ALONE, A=being("Martyr", "Gravengeance — Gain 1 life."), p1={"hand": [spell("End", text)]}
    )
    assert game.go("Play End").life() == (life, 10)


def test_zg22_gravengeance_reaches_from_where_the_being_died():
    bomb = being("Bomb", "Gravengeance — Deal 2 damage to each adjacent being.", hp=1)
    game = position("4  . . . . x . . . .\n" + PAIR, A=PAWN, B=FRIEND, x=bomb).strike()
    assert (game.damage("Pawn"), game.damage("Friend")) == (2, 0)


def test_meditate_rewards_a_turn_with_no_move_and_no_attack():
    game = position(NEIGHBOURS, A=MONK, x=FOE)
    assert game.go("End the turn").life() == (10, 10)
    assert game.strike(defence="1st").go("End the turn").life() == (11, 10)
    assert game.strike().next_round().life() == (11, 10)
    assert game.go("Move Monk", "d3").next_round().life() == (11, 10)
    assert game.next_round().life() == (12, 10)


def test_zg10_meditate_counts_the_turn_of_its_summoning_but_not_one_that_it_missed():
    assert position(p1={"hand": [MONK]}).go("Summon Monk", "e2").next_round().life() == (11, 10)
    game = position(p2={"hand": [being("Late", "Trick\nMeditate — Gain 1 life.")]}, pause=True)
    assert game.go("Summon Late", "e6", "End the turn").life() == (10, 10)


def test_zg10_a_retreat_does_not_break_a_meditation():
    game = position(ALONE, A=being("Monk", "Retreat\nMeditate — Gain 1 life."))
    assert game.go("End the turn", "Retreat Monk", "e4", "End the turn").life() == (11, 10)


def test_zealbond_works_in_the_zeal_zone_and_only_there():
    idol = being(
        "Idol",
        "Zealbond — Beings you control get +1 HP.\n"
        "Zealbond — At the start of your turn, gain 1 life.\n"
        "Zealbond — Rotate this card: Draw a card.",
    )
    game = position(ALONE, A=PAWN, p1={"zeal": [idol]})
    assert (game.marks("Pawn")["hp"], game.life(), game.go("Use Idol").count("p1", "hand")) == (
        6,
        (11, 10),
        2,
    )
    game = position(ALONE, A=idol)
    assert (game.marks("Idol"), game.life(), game.offered("Use")) == ({"slot": "e3"}, (10, 10), [])


def test_zg16_a_hazards_zealbond_works_only_once_it_is_face_up():
    trap = hazard("Trap", "Draw a card.\nZealbond — Beings you control get +1 HP.")
    game = position(ALONE, A=PAWN, p1={"zeal": [face_down(trap)]})
    assert "hp" not in game.marks("Pawn")
    assert game.go("Activate Trap").marks("Pawn")["hp"] == 6


def test_heal_restores_another_being_and_never_past_its_hp():
    medic = being("Medic", "Heal 3 — Pay 1 Zeal."), {"damage": 2}
    game = position(PAIR, A=medic, B=(FRIEND, {"damage": 2}), p1={"zeal": [FIRE]}).go("Use Medic")
    assert (game.marks("Friend"), game.damage("Medic"), game.rotated_zeal()) == ({"slot": "f3"}, 2, ["Ember"])


def test_monomyth_happens_at_every_attack_on_a_being_or_a_paramount():
    game = position("6  . . . x A . . . .", A=being("Hero", "Monomyth — Gain 1 life."), x=FOE)
    assert game.strike(target="Foe").life() == (11, 10)
    assert game.next_round().strike(target="p2").life() == (12, 9)


def test_zeitguard_stops_only_the_opponents_targeted_effects():
    guarded = being("Guarded", "Zeitguard")
    bolt, quake = (
        spell("Bolt", "Deal 1 damage to target being."),
        spell("Quake", "Deal 1 damage to each being."),
    )
    game = position(NEIGHBOURS, A=being("Own", "Zeitguard"), x=guarded, p1={"hand": [bolt, quake]})
    game.go("Play Bolt")
    assert (game.damage("Own"), game.damage("Guarded")) == (1, 0)
    assert game.go("Play Quake").strike().damage("Guarded") == 2


def test_zeitguard_shields_a_zeal_that_has_it_by_zealbond():
    wreck, rock = spell("Wreck", "Destroy target Zeal."), spell("Rock", "Zealbond — Zeitguard")
    game = position(p1={"hand": [wreck]}, p2={"zeal": [rock, FIRE]}).go("Play Wreck")
    assert game.cards("p2", "zeal") == ["Rock"]


def test_solitude_holds_while_no_other_being_is_on_its_side():
    hermit = being(
        "Hermit",
        "Solitude — This being gets +2 HP.\n"
        "Solitude — At the start of your turn, gain 1 life.\n"
        "Solitude — Pay 1 life: Draw a card.",
    )
    game = position(NEIGHBOURS, A=hermit, x=FOE, p1={"hand": [FRIEND]})
    assert (game.marks("Hermit")["hp"], game.life(), len(game.offered("Use"))) == (7, (11, 10), 1)
    game.go("Summon Friend", "e2").next_round()
    assert (game.marks("Hermit"), game.life(), game.offered("Use")) == ({"slot": "e3"}, (11, 10), [])


@pytest.mark.parametrize(
    ("drawing", "life"),
    [(PAIR, 11), (NEIGHBOURS, 10), ("4  . . . B . . . . .\n" + ALONE, 10), ("3  . . . B A B . . .", 11)],
    ids=["a friend beside it", "an enemy", "a friend aslant", "two friends"],
)
def test_bond_of_unity_needs_a_friend_in_an_adjacent_slot(drawing, life):
    game = position(drawing, A=being("Twin", "Bond of unity — Gain 1 life."), B=FRIEND, x=FOE)
    assert game.life() == game.go("End the turn").life() == (life, 10)


def test_bond_of_unity_can_say_each_turn():
    twin = being("Twin", "Bond of unity — At the beginning of each turn, gain 1 life.")
    assert position(PAIR, A=twin, B=FRIEND).go("End the turn").life() == (12, 10)


def test_kinship_counts_ones_other_beings_of_that_kind():
    elder = being(
        "Elder",
        "Kinship — For each Dragon, this being gets +2 HP.\n"
        "Kinship — At the start of your turn, for each other Dragon you control, gain 1 life.",
        subtypes=("Dragon",),
    )
    whelp = being("Whelp", subtypes=("Sky Dragon",))
    game = position("3  A B B C x . . . .", A=elder, B=whelp, C=PAWN, x=whelp, p1={"zeal": [whelp]})
    assert (game.marks("Elder")["hp"], game.life()) == (9, (12, 10))


def mounted(drawing=PAIR, **more):
    return position(drawing, **{"A": STEED, "B": FRIEND, "x": FOE, **more}).go("Mount Steed")


def test_mount_pairs_only_with_ones_own_neighbour_that_has_no_mount():
    game = position(
        """
        4  . . . B x . . . .
        3  . . . . A B . . .
        2  . . . . C . . . .
        """,
        A=STEED,
        B=FRIEND,
        C=being("Mule", "Mount"),
        x=FOE,
    )
    assert game.offers == ["Mount Steed at e3 with Friend at f3"]
    assert game.go(None).at("Friend") == "d4"


def test_a_mounted_pair_shares_a_slot_and_moves_the_sum_of_its_moves():
    game = mounted()
    assert (game.at("Steed"), game.at("Friend"), game.offered("Move")) == ("e3", "e3", ["Move Steed at e3"])
    assert {"g3", "h3", "i3"}.intersection(game.go("Move Steed").offers) == {"g3", "h3"}
    game.go("h3")
    assert [(game.at(name), game.marks(name)["rotated"]) for name in ("Steed", "Friend")] == [("h3", 45)] * 2


def test_only_the_being_with_mount_attacks_uses_abilities_or_is_a_target():
    rider = being("Rider", "Other beings you control get +1 HP.\nPay 1 life: Draw a card.")
    bolt = spell("Bolt", "Deal 1 damage to target friendly being.")
    game = mounted("4  . . . . x . . . .\n" + PAIR, B=rider, p1={"hand": [bolt]})
    assert [label for label in game.offers if "Rider" in label] == ["Dismount Rider at e3"]
    game.go("Play Bolt")
    assert (game.marks("Steed"), game.damage("Rider")) == ({"slot": "e3", "damage": 1}, 0)
    assert game.strike().damage("Foe") == 1


def test_a_dismounted_being_goes_next_to_the_other_and_cannot_attack_this_turn():
    game = mounted("4  . . . x x . . . .\n" + PAIR)
    assert game.go("Dismount Friend").offers == ["d3", "e2", "f3"]
    game.go("d3")
    assert (game.at("Steed"), game.at("Friend"), game.targets("Scratch")) == ("e3", "d3", {"e4"})
    assert game.next_round().go(None).targets("Scratch") == {"d4", "e4"}


def test_a_pair_must_dismount_before_the_end_step():
    game = mounted(p2={"hand": [BLANK]}).do("End the turn")
    assert (game.asking, game.decision["min"]) == (("p1", "dismount"), 1)
    assert game.do("e4").asking == ("p2", "trick")


def test_zg11_a_pair_that_ends_its_move_in_a_corner_can_dismount_the_way_it_came():
    game = mounted("3  A B . . . . . . .\n1  . x . . . . . . .").go("Move Steed", "a1", "End the turn")
    assert (game.at("Steed"), game.at("Friend")) == ("a1", "a2")


def test_zg11_a_pair_that_is_hemmed_in_dismounts_to_the_nearest_empty_slot():
    game = mounted("2  x . . . . . . . .\n1  A B . . . . . . .").go("Put Blank", "b1")
    assert not game.offered("Dismount")
    game.do("End the turn")
    assert (game.asking[1], game.offers) == ("dismount", ["a3", "b2", "c1"])


def test_zg11_when_the_being_with_mount_dies_the_other_takes_its_slot():
    game = mounted(p1={"hand": [spell("End", "Destroy target being.")]}).go("Play End")
    assert game.marks("Friend") == {"slot": "e3", "dismounted": True}


def test_zg21_a_carried_being_still_counts_and_is_hit_by_what_does_not_target():
    quake = spell("Quake", "Deal 1 damage to each being. Gain 1 life for each being you control.")
    game = mounted(p1={"hand": [quake]}).go("Play Quake")
    assert (game.damage("Friend"), game.life()) == (1, (12, 10))


def test_zg21_a_being_that_cannot_move_is_not_carried():
    game = position(PAIR, A=STEED, B=being("Schemer", "Manipulate — Gain 1 life.")).go("Manipulate Schemer")
    assert game.asking == ("p1", "act")


def test_zealbond_ends_as_soon_as_the_zeal_is_gone():
    idol, wreck = (
        being("Idol", "Zealbond — Beings you control get +1 HP."),
        spell("Wreck", "Destroy target Zeal."),
    )
    game = position(ALONE, A=PAWN, p1={"zeal": [idol], "hand": [wreck]})
    assert game.marks("Pawn")["hp"] == 6
    assert "hp" not in game.go("Play Wreck").marks("Pawn")
