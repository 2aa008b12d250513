"""The terminal calls the players by their names, in old files too, and takes those names."""

import re
from pathlib import Path

import pytest

from domain.games import GAMES
from tests.domain.views.test_log import ids_in
from tests.replay.judged import judged
from tests.replay.samples import run
from tests.replay.terminal.test_stepper import stepping

RECORDED = Path(__file__).parents[1] / "recorded"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_file_of_the_first_release_is_told_in_lines_and_with_no_id(game):
    file = RECORDED / f"{game}-judged-1.p1.match"
    commands = [("replay",), ("replay", "--details", "--at", 60), ("replay", "--since", 3), ("verify",)]
    brief, *others = [
        run(command, file, *flags).stdout.replace(str(file), "") for command, *flags in commands
    ]
    assert re.search(r"(?m)^Turn 1: Player [12]$", brief) and "Player 1 draws " in brief
    assert " goes from Player 1's deck to Player 1's hand" not in brief
    for printed in (brief, *others):
        assert "Player 1" in printed and ids_in(printed, game) == set()


def test_the_stepper_takes_and_gives_names():
    match, at = judged()
    do = stepping(match)
    typed = [f"go {at['warning']}", "as player 2", "zone Player 2's hand", "as", "as nobody", "zone attic"]
    typed += ["rulings", f"go {at['fork']}", "options", "details", "diff 3", "history c1", "as judge"]
    screens = dict(zip(typed, map(do, typed), strict=True))
    assert screens["zone Player 2's hand"].startswith("Player 2's hand: ")
    assert screens["as player 2"].count("== Player") == 2
    assert {line: ids for line, screen in screens.items() if (ids := ids_in(screen, "kaijudo"))} == {}
