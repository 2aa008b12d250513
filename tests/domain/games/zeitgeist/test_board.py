"""The board's zones, summoning, and moving."""

from domain.games import ruleset
from tests.domain.games.zeitgeist.boards import FIRE, FOE, FRIEND, NEIGHBOURS, PAWN, being, position, spell


def test_zg1_the_board_is_9_by_7_with_each_seats_zones_on_its_own_side():
    grid = ruleset("zeitgeist").layout.grid
    drawn = [" ".join(grid.labels.get(slot, ".")[0] for slot in row) for row in grid.slots]
    assert (grid.shared, grid.slots[0][0], grid.slots[-1][-1]) == (True, "a7", "i1")
    assert drawn == [
        "Z Z Z S P S Z Z Z",
        ". . . . S . . . .",
        ". . . . . . . . .",
        ". . . . . . . . .",
        ". . . . . . . . .",
        ". . . . S . . . .",
        "Z Z Z S P S Z Z Z",
    ]


def test_zg1_each_seat_summons_in_its_own_three_slots():
    game = position(p1={"hand": [PAWN]}, p2={"hand": [FOE]})
    assert game.go("Summon Pawn").offers == ["d1", "e2", "f1"]
    assert game.go("f1", "End the turn", "Summon Foe").offers == ["d7", "e6", "f7"]


def test_nothing_is_summoned_where_a_being_of_either_side_stands():
    game = position("1  . . . A . x . . .", A=FRIEND, x=FOE, p1={"hand": [PAWN, PAWN]})
    assert game.go("Summon Pawn").at("Pawn") == "e2"
    assert not game.offered("Summon")


def test_a_being_may_move_and_attack_in_the_turn_it_is_summoned():
    game = position("4  . . . . x . . . .", x=FOE, p1={"hand": [PAWN]})
    game.go("Summon Pawn", "e2", "Move Pawn", "e3").strike()
    assert game.damage("Foe") == 1


def test_zg15_a_being_that_loses_its_last_slot_to_a_response_goes_back_to_the_hand():
    squat = spell("Squat", "Trick\nMove target being up to 1 slots.")
    game = position(
        """
        3  . . . . x . . . .
        1  . . . A . A . . .
        """,
        A=FRIEND,
        x=FOE,
        p1={"hand": [being("Late", cost=1)], "zeal": [FIRE]},
        p2={"hand": [squat]},
    )
    game.do("Summon Late").go("Play Squat", "Foe", "e2")
    assert (game.cards("p1", "hand"), game.rotated_zeal()) == (["Blank", "Late"], ["Ember"])


def test_zg3_a_being_moves_in_orthogonal_steps_through_empty_slots():
    game = position(
        """
        5  . . . . x . . . .
        4  . . . B A . . . .
        """,
        A=PAWN,
        B=FRIEND,
        x=FOE,
    )
    assert game.go("Move Pawn").offers == ["d3", "e2", "e3", "f3", "f4", "f5", "g4"]


def test_zg3_an_empty_zeal_slot_is_a_normal_slot_but_a_zeal_and_a_paramount_are_not():
    game = position("7  . . . A . . . . .", A=being("Runner", move=3), p2={"zeal": [FIRE]})
    assert {"a7", "b7", "c7", "e7", "f7"}.intersection(game.go("Move Runner").offers) == {"b7", "c7"}


def test_a_being_moves_once_a_turn_rotates_45_degrees_and_may_then_attack():
    game = position("5  . . . . x . . . .\n3  . . . . A . . . .", A=PAWN, x=FOE)
    game.go("Move Pawn", "e4")
    assert (game.marks("Pawn"), game.offered("Move")) == ({"slot": "e4", "rotated": 45}, [])
    assert game.strike().marks("Pawn")["rotated"] == 90


def test_a_being_that_has_attacked_neither_moves_nor_attacks_again():
    game = position(NEIGHBOURS, A=PAWN, x=FOE).strike()
    assert game.offered("Move") == game.offered("Attack") == []
    assert game.next_round().offered("Move") == ["Move Pawn at e3"]


def test_a_being_that_is_hemmed_in_or_has_no_move_is_not_offered_one():
    game = position("2  x . . . . . . . B\n1  A x . . . . . . .", A=PAWN, B=being("Rock", move=0), x=FOE)
    assert game.offered("Move") == []


def test_zg22_an_effect_moves_a_being_without_rotating_it_and_may_leave_it_where_it_is():
    shove = spell("Shove", "Move target being up to 1 slot.")
    game = position("2  A . . . . . . . .", A=PAWN, p1={"hand": [shove]})
    assert game.go("Play Shove").offers == ["a1", "a2", "a3", "b2"]
    assert game.go("a3").marks("Pawn") == {"slot": "a3"}
    assert game.offered("Move") == ["Move Pawn at a3"]
