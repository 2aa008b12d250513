"""Setting up, the parts of a turn, the ways to lose, and the deck's limits."""

import pytest

from domain.games import ruleset
from domain.match.refusal import RefusedError
from tests.domain.games.zeitgeist.boards import (
    FIRE,
    FOE,
    NEIGHBOURS,
    PAWN,
    being,
    face_down,
    hazard,
    position,
    spell,
)
from tests.domain.playing import seated, starter_decks
from tests.domain.scene import Scene


def test_a_game_begins_with_7_cards_and_10_life_and_no_draw():
    game = Scene(seated("zeitgeist", 1))
    while game.asking[1] == "trick":
        game.do()
    assert game.asking == (game.counter("active"), "act")
    assert [game.count(seat, "hand") for seat in ("p1", "p2")] == [7, 7]
    assert [game.counter(f"{seat}.life") for seat in ("p1", "p2")] == [10, 10]


def test_every_turn_but_the_first_draws():
    game = position(turn=0, p1={"hand": [FIRE]})
    assert game.count("p1", "hand") == 1
    game.next_round()
    assert (game.count("p1", "hand"), game.count("p2", "hand")) == (2, 1)


def test_zg2_the_first_player_is_random():
    assert {Scene(seated("zeitgeist", seed)).counter("active") for seed in range(10)} == {"p1", "p2"}


@pytest.mark.parametrize(
    ("size", "problems"),
    [(39, ["39 cards; at least 40"]), (40, []), (60, []), (61, ["61 cards; at most 60"])],
)
def test_zg2_a_deck_has_40_to_60_cards(size, problems):
    deck = {spell(f"Card {number}"): 1 for number in range(size)}
    assert ruleset("zeitgeist").deck_problems(deck, {}) == problems


def test_zg2_an_illegal_deck_is_refused_with_every_reason_at_once():
    legal = next(iter(starter_decks("zeitgeist").values()))
    with pytest.raises(RefusedError) as refused:
        seated("zeitgeist", 1, [{FOE: 5, PAWN: 4, FIRE: 3}, legal], {"banned": ["ember"]})
    assert str(refused.value) == (
        'The deck is not legal: 12 cards; at least 40; 5 copies of "Foe"; at most 3; '
        '4 copies of "Pawn"; at most 3; "Ember" is banned in this match'
    )


def test_zg2_an_empty_deck_loses_only_when_its_player_must_draw():
    game = position(p1={"whole deck": [FIRE]})
    game.go("End the turn")
    assert game.result is None
    game.go("End the turn")
    assert game.result == {"winner": "p2", "reason": "p1 must draw from an empty deck"}


def test_zg2_a_draw_by_an_effect_loses_too_and_both_at_once_is_a_draw():
    glut = spell("Glut", "Each player draws 2 cards.")
    game = position(p1={"hand": [glut], "whole deck": [FIRE] * 2}, p2={"whole deck": [FIRE]})
    assert game.go("Play Glut").result == {"winner": None, "reason": "both players lost at once"}


def test_a_player_with_no_life_loses():
    game = position("6  . . . . A . . . .", A=PAWN, life=(10, 1))
    assert game.strike(target="p2").result == {"winner": "p1", "reason": "p2 has no life left"}


def test_zg6_only_the_active_player_unrotates_so_spent_zeal_is_missing_for_defence():
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p1={"zeal": [FIRE]})
    game.strike("2 Punch").go("End the turn")
    assert (game.rotated_zeal(), game.marks("Pawn")["rotated"]) == (["Ember"], 90)
    assert game.attack().let_pass().offers == ["1st defence: block 1, for 0 Zeal"]
    game.go("1st defence", "End the turn")
    assert (game.rotated_zeal(), game.marks("Pawn").get("rotated")) == ([], None)


def test_the_main_phase_goes_on_after_a_battle():
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p1={"hand": [being("Latecomer")]})
    game.strike().go("Summon Latecomer", "e2", "Put Blank", "a1")
    assert (game.cards("p1", "field"), game.cards("p1", "zeal")) == (["Pawn", "Latecomer"], ["Blank"])


def test_until_end_of_turn_ends_in_the_end_step_and_that_can_kill():
    prop = spell("Prop", "Target being gets +2 HP until end of turn. Deal 6 damage to it.")
    game = position("3  . . . . A . . . .", A=PAWN, p1={"hand": [prop]})
    assert game.go("Play Prop").marks("Pawn")["hp"] == 7
    game.go("End the turn")
    assert game.log().index("Pawn at e3 dies.") < game.log().index("Turn: 4.")


def test_zg17_the_beginning_phase_runs_abilities_mount_retreat_tricks_and_then_the_draw():
    game = position(
        """
        6  x . . . . . . . .
        3  . . . A B . . . .
        """,
        A=being("Steed", "Mount"),
        B=being("Schemer", "Manipulate — Gain 1 life."),
        x=being("Coward", "Retreat"),
        p2={"hand": [FIRE]},
        pause=True,
    )
    for asked in [("p1", "manipulate"), ("p1", "mount"), ("p2", "retreat"), ("p2", "trick")]:
        assert (game.asking, game.count("p1", "hand")) == (asked, 0)
        game.do()
    assert (game.asking, game.count("p1", "hand")) == (("p1", "act"), 1)


def test_zg17_a_main_phase_with_nothing_left_to_do_ends_unless_a_hidden_card_might_be_played():
    assert position().go("Put Blank", "a1").asking == ("p2", "act")
    trap = face_down(hazard("Trap", "Draw a card.", cost=6))
    game = position(p1={"zeal": [trap]}).go("Put Blank", "b1")
    assert (game.asking, game.offers) == (("p1", "act"), ["End the turn"])
