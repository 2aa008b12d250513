"""Time is Key: the set-up, time, the three phases, activated abilities and deck limits."""

import pytest

from domain.games import ruleset
from tests.domain.games.time_is_key.races import (
    GAME,
    cast,
    fight,
    pass_turns,
    race,
    spell,
    times,
    unit,
    waiting,
)
from tests.domain.playing import seated
from tests.domain.scene import Scene


@pytest.mark.parametrize(("options", "held"), [({}, 5), ({"first_hand": "equal"}, 6)])
def test_tk1_whoever_starts_has_one_card_fewer_and_draws_in_the_first_turn(options, held):
    game = Scene(seated(GAME, 0, options=options))
    first, second = sorted(("p1", "p2"), key=lambda seat: seat != game.counter("active"))
    assert times(game) == (20, 20)
    assert (game.count(first, "hand"), game.count(second, "hand")) == (held, 5)
    assert (game.count(first, "deck"), game.count(second, "deck")) == (50 - held, 45)


def test_tk1_the_first_player_is_random():
    assert {Scene(seated(GAME, seed)).counter("active") for seed in range(12)} == {"p1", "p2"}


@pytest.mark.parametrize(("size", "hands"), [(0, [0, 1]), (7, [7, 7]), (50, [50, 50])])
def test_tk1_the_opening_hand_is_an_option(size, hands):
    game = Scene(seated(GAME, 0, options={"opening_hand": size}))
    assert sorted(game.count(seat, "hand") for seat in ("p1", "p2")) == hands


def test_tk1_an_empty_deck_draws_nothing_and_loses_nothing():
    game = race({"whole deck": [], "hand": ["Pebble"]})
    assert (game.cards("p1", "hand"), times(game), game.result) == (["Pebble"], (20, 20), None)


def test_tk2_a_player_loses_1_time_at_the_end_of_their_own_turn():
    game = race().do("Go to battle")
    assert times(game) == (20, 20)
    assert times(game.do("End the turn")) == (19, 20)
    assert times(pass_turns(game)) == (19, 19)


def test_tk2_20_time_is_20_turns():
    game = pass_turns(race(), 99)
    assert game.result["winner"] == "p2"
    assert (game.counter("turn"), times(game)) == (39, (0, 1))


def test_tk2_time_can_rise_above_20():
    assert times(cast("Gain 5 time.")) == (25, 20)


def test_a_player_loses_the_moment_that_their_time_is_0():
    game = cast("Lose 3 time. Gain 9 time.", time=(2, 20))
    assert (game.result["winner"], times(game)) == ("p2", (0, 20))
    assert "p2 wins the game: p1 has no time left." in game.log()


def test_all4_both_running_out_at_once_is_a_draw():
    assert cast("Each player loses 2 time.", time=(1, 2)).result["winner"] is None


def test_tk3_any_number_of_cards_is_placed_face_up_for_nothing_in_both_phases():
    game = race({"hand": [unit("Ox", wait=2), unit("Elk", wait=3), spell("Omen", "Draw a card.", wait=1)]})
    game.do("Place Ox (wait 2)").do("Place Pebble").do("Go to battle")
    assert game.asking == ("p1", "end")
    game.do("Place Elk")
    assert times(game) == (20, 20)
    game.do("Place Omen")
    assert game.cards("p1", "waiting", "p2") == ["Ox", "Pebble", "Elk"]
    assert game.cards("p1", "spell", "p2") == ["Omen"]


def test_tk9_a_turn_has_three_phases_and_nothing_is_placed_or_used_in_battle():
    game = race({"battlefield": [unit("Monk", text="Activate: Gain 1 time.")]})
    assert game.counter("phase") == "placement"
    game.do("Go to battle")
    assert (game.counter("phase"), game.offers) == ("battle", ["Attack with Monk (1/1)", "Do not attack"])
    game.do("Do not attack")
    assert game.counter("phase") == "end"
    assert game.offers == ["Place Pebble (wait 9)", "Use Monk: Activate: Gain 1 time.", "End the turn"]


def test_tk9_a_turn_counts_down_then_draws_then_starts():
    rooster = unit("Rooster", text="When your turn starts, gain 1 time for each card in your hand.")
    assert times(race({"waiting": [waiting(rooster, 1)]})) == (21, 20)


def test_tk9_abilities_at_the_end_of_the_turn_come_before_its_loss_of_time():
    game = race({"battlefield": [unit("Owl", text="When your turn ends, gain 1 time.")]}, time=(1, 20))
    assert (times(pass_turns(game)), game.result) == ((1, 20), None)


def test_all3_a_player_with_a_hand_is_asked_even_if_nothing_in_it_can_be_placed():
    omen = spell("Omen", "Draw a card.", wait=5)
    game = race({"whole deck": [omen], "spell": [waiting(omen, 5)]})
    assert game.offers == ["Go to battle"]


def test_all3_a_player_with_nothing_at_all_is_not_asked():
    assert race({"whole deck": []}).asking == ("p2", "placement")


def test_tk7_an_ability_is_used_once_a_turn_in_either_phase_of_its_players_turn():
    game = race({"battlefield": [unit("Monk", text="Activate: Gain 3 time.")]}).do("Use Monk")
    assert times(game) == (23, 20)
    assert game.offers == ["Place Pebble (wait 9)", "Go to battle"]
    assert game.do("Go to battle").do("Do not attack").offers == ["Place Pebble (wait 9)", "End the turn"]
    assert game.do("End the turn").offers == ["Place Pebble (wait 9)", "Go to battle"]
    pass_turns(game).do("Go to battle").do("Do not attack").do("Use Monk")
    assert times(game) == (25, 19)


def test_tk7_each_copy_has_its_own_use_and_a_unit_that_used_one_still_attacks():
    monk = unit("Monk", 2, 1, "Activate: Gain 1 time.")
    game = race({"battlefield": [monk, monk]}).do("Use Monk").do("Use Monk")
    assert times(fight(game, ("Monk", "p2"))) == (22, 18)


def test_tk14_time_that_a_player_lacks_cannot_be_paid_and_paying_the_last_loses():
    lender = {"battlefield": [unit("Lender", text="Pay 3 time: Gain 9 time.")]}
    assert race(lender, time=(2, 20)).offers == ["Place Pebble (wait 9)", "Go to battle"]
    assert race(lender, time=(3, 20)).do("Use Lender").result["winner"] == "p2"
    assert times(race(lender, time=(4, 20)).do("Use Lender")) == (10, 20)


@pytest.mark.parametrize(
    ("copies", "problems"),
    [
        ([3] * 16 + [2], []),
        ([3] * 16 + [1], ["49 cards; exactly 50"]),
        (
            [4, 5] + [3] * 14,
            ["51 cards; exactly 50", '4 copies of "No. 0"; at most 3', '5 copies of "No. 1"; at most 3'],
        ),
    ],
)
def test_a_deck_has_50_cards_and_3_copies_at_most_and_gets_every_reason_at_once(copies, problems):
    deck = {unit(f"No. {number}"): count for number, count in enumerate(copies)}
    assert ruleset(GAME).deck_problems(deck, {}) == problems
