"""The bot uses what lasts a turn only where it makes a difference."""

import pytest

from tests.domain.games.zeitgeist.boards import BLANK, FOE, NEIGHBOURS, PAWN, position, spell


def bot_takes(game):
    _, _, chosen = game.match.bot_choice(1)
    return [option["label"].split(":")[0] for option in game.decision["options"] if option["id"] in chosen]


def test_it_pays_life_for_an_attack_bonus_only_in_that_beings_own_attack():
    game = position(NEIGHBOURS, A=PAWN, x="Tallow Knight").attack()
    assert (game.asking, bot_takes(game)) == (("p2", "respond_attack"), [])
    game = position(NEIGHBOURS, A="Tallow Knight", x=FOE).attack("1 Sword").do()
    assert (game.asking, bot_takes(game)) == (("p1", "respond_defence"), ["Use Tallow Knight at e3"])


@pytest.mark.parametrize(
    ("steps", "takes"), [(("Put Blank", "a1"), ["Play Snare"]), (("Move Pawn", "d3"), [])]
)
def test_it_holds_back_only_a_being_that_has_yet_to_move(steps, takes):
    snare = spell("Snare", "Trick\nTarget enemy being can't move until end of turn.")
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p1={"hand": [BLANK]}, p2={"hand": [snare]})
    game.do(steps[0]).do(steps[1])
    assert (game.asking, bot_takes(game)) == (("p2", "trick"), takes)


@pytest.mark.parametrize(("board", "slot"), [("5  . . . . x . . . .", "e2"), ("1  . . . . . . x . .", "f1")])
def test_it_puts_a_token_beside_an_enemy_or_else_in_front(board, slot):
    howl = spell("Howl", "Summon a 2/1 Wolf token.")
    game = position(board, x=FOE, p1={"hand": [howl]}).go("Play Howl")
    assert game.asking == ("p1", "token_slot") and [slot in label for label in bot_takes(game)] == [True]
