"""The ten rounds, CP, the draw and the score."""

import pytest

from domain.engine.settings import settle_options
from domain.games.zumbi import RULESET
from tests.domain.games.zumbi.arena import Arena, arena, facing, hurt, item, spell, unit
from tests.domain.playing import played, seated
from tests.domain.scene import STAMP


@pytest.mark.parametrize(("options", "held"), [({}, 5), ({"first_hand": "equal"}, 6)])
def test_zu1_player_1_is_random_has_one_card_fewer_and_draws_in_the_first_turn(options, held):
    firsts = set()
    for seed in range(12):
        game = Arena(seated("zumbi", seed, options=options))
        first = game.asking[0]
        firsts.add(first)
        assert (game.count(first, "hand"), game.count({"p1": "p2", "p2": "p1"}[first], "hand")) == (held, 5)
    assert firsts == {"p1", "p2"}


def test_zu1_the_opening_hand_is_an_option():
    game = Arena(seated("zumbi", 1, options={"opening_hand": 8}))
    assert sorted(game.count(seat, "hand") for seat in ("p1", "p2")) == [8, 8]
    with pytest.raises(ValueError, match="from 0 to 24"):
        settle_options(RULESET.settings, {"opening_hand": 25})


def test_zu1_an_empty_deck_draws_nothing_and_loses_nothing():
    game = facing(unit("Biter"), unit("Wall"), deck=[]).end(2)
    assert (game.count("p1", "hand"), game.asking, game.result) == (0, ("p1", "act"), None)


def test_a_game_is_exactly_ten_rounds_and_each_turn_has_the_rounds_cp():
    game, turns = Arena(seated("zumbi", 1)), []
    first = game.asking[0]
    while game.result is None:
        seat = game.asking[0]
        turns.append((game.counter("round"), seat == first, game.counter(f"{seat}.cp")))
        game.end()
    assert turns == [(round, opens, round) for round in range(1, 11) for opens in (True, False)]


def test_all6_the_loser_may_choose_to_be_player_2_of_the_next_game():
    match = seated("zumbi", 1, best_of=3)
    match.concede("p1", STAMP, "game")
    game = Arena(match).do("Go second")
    assert (game.asking, game.counter("round")) == (("p2", "act"), 1)
    assert game.end().counter("round") == 1


def test_a_card_costs_cp_and_one_that_is_too_dear_is_not_offered():
    game = arena(hand=[unit("Small", cost=2), unit("Large", cost=4), unit("Huge", cost=6)])
    assert [game.can(f"Play {name}") for name in ("Small", "Large", "Huge")] == [True, True, False]
    game.play("Small", "Put it at F1")
    assert game.counter("p1.cp") == 3
    assert not game.can("Play Large")


def test_cp_that_is_not_spent_is_lost():
    game = arena(round=3).end()
    assert game.counter("p1.cp") == 0
    assert game.end().counter("p1.cp") == 4


def test_the_score_is_the_hp_that_is_left_and_is_kept_up_to_date():
    game = facing(hurt(unit("Biter", hp=6), 1), unit("Wall", hp=9), hand=["Traffic Cone"])
    assert (game.counter("p1.score"), game.counter("p2.score")) == (5, 9)
    game.attack("Biter").play("Traffic Cone")
    assert (game.counter("p1.score"), game.counter("p2.score")) == (7, 7)


def test_the_higher_score_wins_once_player_2_has_ended_round_10():
    game = facing(unit("Biter", hp=6), unit("Wall", hp=5), round=10).end()
    assert game.result is None
    game.attack("Wall").end()
    assert game.result == {"winner": "p2", "reason": "5 HP to 4 after round 10"}


def test_an_empty_arena_does_not_end_the_game():
    game = facing(unit("Biter", atk=9), unit("Wall")).attack("Biter").end()
    assert (game.board("p2"), game.result) == ({}, None)


def test_zu7_equal_scores_are_a_draw():
    game = facing(unit("Biter"), hurt(unit("Wall", hp=8), 3), round=10).end(2)
    assert game.result == {"winner": None, "reason": "5 HP to 5 after round 10 (ZU-7)"}


def test_zu7_healing_stops_at_printed_hp_plus_items():
    game = facing(hurt(unit("Biter"), 1), unit("Wall"), hand=["Traffic Cone", "Staple Gun"])
    assert game.play("Traffic Cone").play("Staple Gun").counter("p1.score") == 7


def test_zu7_a_card_can_raise_the_maximum_for_good():
    game = facing(unit("Biter"), unit("Wall"), hand=["Quick Cement"]).play("Quick Cement").end(4)
    assert (game.marks("Biter")["hp"], game.counter("p1.score")) == (7, 7)


def test_zu9_a_turn_runs_cp_acid_abilities_draw_actions_glow_abilities():
    early = unit("Early", "At the start of your turn, gain 1 CP.\nAt the end of your turn, gain 9 CP.")
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        A G . . . . .
        . . . . . . .
        """,
        A=(early, {"burning": 1}),
        G=unit("Lamp", "Neon Glow 1"),
    ).end()
    steps = [
        "p1's CP: 5.",
        "Early at F1 takes 1 damage.",
        "p1's CP: 6.",
        "Filler goes from p1's deck to p1's hand.",
        "Early at F1 recovers 1 HP.",
        "p1's CP: 15.",
        "p1's CP: 0.",
    ]
    assert [line for line in game.log() if line in steps] == steps


def test_zu9_cards_and_attacks_come_in_any_order():
    game = arena(
        """
        . . . . . . .
        x . . . . . .
        -------------
        A B . . . . .
        . . . . . . .
        """,
        A=unit("One"),
        B=unit("Two"),
        x=unit("Wall", hp=9),
        hand=[spell("Zap", "Deal 1 damage to each enemy unit.")],
    )
    assert game.attack("One").play("Zap").attack("Two").damage("Wall") == 5


def test_zu9_the_last_neon_glow_is_scored_and_hp_lent_for_the_turn_is_not():
    lend = spell("Puff", "Each friendly unit gets +9 HP this turn.")
    game = arena(
        """
        . . . . . . .
        x g . . . . .
        -------------
        A . . . . . .
        . . . . . . .
        """,
        A=unit("Biter", hp=10),
        x=hurt(unit("Wall"), 3),
        g=unit("Lamp", "Neon Glow 2"),
        their_hand=[lend],
        round=10,
    )
    assert game.end().play("Puff").end().result == {"winner": "p1", "reason": "10 HP to 9 after round 10"}


def test_a_spell_acts_at_once_takes_no_slot_and_goes_to_the_trash():
    game = facing(unit("Biter"), unit("Wall"), hand=[spell("Zap", "Deal 3 damage to target enemy unit.", 2)])
    game.play("Zap")
    assert (game.damage("Wall"), game.counter("p1.cp"), game.cards("p1", "trash")) == (3, 3, ["Zap"])
    assert game.board("p1") == {"F1": "Biter"}


def test_zu6_any_unit_or_card_in_hand_may_be_discarded_for_no_cp():
    game = facing(unit("Biter"), unit("Wall"), hand=[item("Hat", "Lifesteal")]).do("Discard a card")
    assert game.offers == [
        "Discard Hat from p1's hand",
        "Discard Filler from p1's hand",
        "Discard Biter at F1 from p1's arena",
    ]
    game.do("Discard Biter").do("Discard a card").do("Discard Hat")
    assert (game.cards("p1", "trash"), game.counter("p1.cp")) == (["Biter", "Hat"], 5)


def test_zu12_a_discarded_unit_is_destroyed_and_nothing_saves_it_from_that():
    text = "This unit can't be destroyed.\nWhen this unit is destroyed, deal 2 damage to target enemy unit."
    game = facing(unit("Bomb", text), unit("Wall")).do("Discard a card").do("Discard Bomb")
    assert (game.cards("p1", "trash"), game.damage("Wall")) == (["Bomb"], 2)


def test_zu12_a_card_discarded_from_the_hand_is_not_destroyed():
    game = facing(unit("Biter"), unit("Wall"), hand=["Bloated Courier"])
    assert game.do("Discard a card").do("Discard Bloated Courier").damage("Wall") == 0


def test_all1_a_unit_that_cant_leave_cannot_be_discarded():
    game = facing(unit("Stuck", "This unit can't leave the arena."), unit("Wall"), deck=[])
    assert not game.can("Discard")


def test_all3_a_hand_of_unplayable_cards_is_still_asked_but_nothing_at_all_is_not():
    assert arena().offers == ["Discard a card", "End the turn"]
    assert arena(deck=[]).asking == ("p2", "act")


@pytest.mark.slow
@pytest.mark.parametrize("overcast", ["sacrifice", "keep"])
def test_players_who_pick_at_random_reach_the_end_of_round_10(overcast):
    for seed in range(10):
        match = played("zumbi", seed, folly=1, options={"overcast": overcast, "opening_hand": 15})
        assert "after round 10" in match.state.result.reason
