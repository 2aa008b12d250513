"""Tables drawn from a layout alone, at 80 columns."""

import io

from rich.console import Console

from domain.table.layout import Grid
from replay.sight import perspective
from replay.terminal.drawing import Drawing
from tests.replay.staged import RULE, move, staged


def drawn(file, viewer):
    screen = io.StringIO()
    Console(file=screen, width=80).print(Drawing(perspective(file, viewer), 80).table())
    return [line.rstrip() for line in screen.getvalue().splitlines()]


def cells(lines):
    """Each line of the board, as the text of its cells."""
    return [[cell.strip() for cell in line.split("│")[1:-1]] for line in lines if line.startswith("│")]


def test_rows_piles_stats_marks_and_cards_under_others(stage):
    file = staged(
        [
            move(1, "p1.deck", "p1.field", 9, "Cinder Archer", tapped=True),
            move(4, "p1.deck", "p1.bin", 10, "Old Boots", under=9),
            move(2, "p1.deck", "p1.hand", 11, "Cinder Archer", readers=1),
            move(3, "p1.deck", "p1.wards", 12, None, readers=0),
            move(6, "p2.deck", "p1.field", 13, "Moss Golem", might=6),
            move(7, "p2.deck", "p2.hand", 14, "Moss Golem", readers=2),
            ("count", RULE, "p2.time", 20),
        ]
    )
    assert drawn(file, "p1") == [
        "== Player 2 | time 20 | deck 1",
        "hand   1  1 hidden",
        "bin    0",
        "wards  0",
        "field  0",
        ("- " * 40).rstrip(),
        "field  2  Cinder Archer c9 (might 3, tapped, over Old Boots c10)",
        "          Moss Golem c13 (might 6, Player 2's)",
        "wards  1  face down: c12",
        "bin    1",
        "hand   1  Cinder Archer c11",
        "== Player 1 | deck 1",
    ]
    assert drawn(file, "p2")[-2:] == ["hand   1  Moss Golem c14", "== Player 2 | time 20 | deck 1"]


def test_a_shared_board_of_nine_by_seven_is_turned_for_p2(stage):
    slots = tuple(tuple(f"{column}{row}" for column in "abcdefghi") for row in range(7, 0, -1))
    stage(rows=(("hand",),), grid=Grid(("field",), slots, shared=True, labels={"e1": "Paramount"}))
    archer = move(1, "p1.deck", "p1.field", 9, "Cinder Archer", slot="a1")
    file = staged([archer, move(6, "p2.deck", "p2.field", 10, "Moss Golem", slot="b7")])
    lines = drawn(file, "p1")
    board = cells(lines)
    assert (board[0][:3], board[1][1]) == (["a7", "b7 v", "c7"], "Moss Go")
    assert (board[-2][0], board[-1][0], board[-1][4]) == ("a1 ^", "Cinder", "Paramou")
    assert "field  1  a1: Cinder Archer c9 (might 3)" in lines
    assert cells(drawn(file, "p2"))[0][-2:] == ["b1", "a1 v"]


def test_each_seats_own_grid_has_its_first_row_facing_the_other(stage):
    slots = tuple(tuple(f"{row}{column}" for column in range(1, 8)) for row in "FB")
    stage(rows=(("hand",),), grid=Grid(("field",), slots, shared=False))
    archer = move(1, "p1.deck", "p1.field", 9, "Cinder Archer", slot="F1")
    file = staged([archer, move(6, "p2.deck", "p2.field", 10, "Moss Golem", slot="B1")])
    assert [row[0] for row in cells(drawn(file, "p1"))] == [
        "B1 v",
        "Moss Golem",
        "F1",
        "F1 ^",
        "Cinder Arc",
        "B1",
    ]
    assert [row[0] for row in cells(drawn(file, "p2"))] == [
        "B1",
        "F1 v",
        "Cinder Arc",
        "F1",
        "B1 ^",
        "Moss Golem",
    ]


def test_a_card_whose_text_does_not_count_where_it_lies_is_drawn_without_its_numbers(stage):
    stage(small=("field",))
    file = staged([move(1, "p1.deck", "p1.field", 9, "Cinder Archer", tapped=True)])
    assert "field  1  Cinder Archer c9 (tapped)" in drawn(file, "p1")
