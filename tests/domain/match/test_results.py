"""How games and matches end: conceding and draws (ALL-4), and a best-of (ALL-6)."""

import pytest

from domain.match.refusal import MalformedError, StaleError
from domain.table.seats import OPPONENT, SEATS
from tests.domain.match.moves import GAME, answer, created, loaded, refused, rule, view
from tests.domain.playing import played, seated
from tests.domain.scene import STAMP, Scene


def begun(**seating):
    match = seated(GAME, 0, **seating)
    answer(match)
    return match


def end_game(match, winner):
    if winner:
        match.concede(OPPONENT[winner], STAMP, "game")
    else:
        match.draw("p1", STAMP, "game")
        match.draw("p2", STAMP, "game")


@pytest.mark.parametrize("seat", SEATS)
def test_all4_a_player_may_concede_the_match_whoever_is_to_decide(seat):
    match = begun(best_of=3)
    match.concede(seat, STAMP)
    assert view(match)["result"] == {
        "winner": OPPONENT[seat],
        "reason": f"{seat} conceded",
        "text": f"{OPPONENT[seat]} wins the match: {seat} conceded.",
    }
    assert (view(match)["status"], view(match)["decision"]) == ("finished", None)


def test_all4_a_player_may_concede_before_the_start_in_a_pause_and_between_games():
    waiting, paused, between = created(), begun(), begun(best_of=3)
    rule(paused, "pause")
    end_game(between, "p1")
    for match in (waiting, paused, between):
        match.concede("p1", STAMP)
        assert view(match)["result"]["winner"] == "p2"
    assert view(between)["score"] == {"p1": 1, "p2": 0}


@pytest.mark.parametrize(("best_of", "status"), [(1, "finished"), (3, "playing")])
def test_all4_conceding_a_game_loses_only_that_game(best_of, status):
    match = begun(best_of=best_of)
    match.concede("p1", STAMP, "game")
    assert (view(match)["status"], view(match)["score"]) == (status, {"p1": 0, "p2": 1})


def test_all4_a_draw_takes_both_players():
    match = begun(best_of=3)
    match.draw("p1", STAMP)
    assert (view(match)["draw_offer"], view(match)["result"]) == ({"by": "p1", "scope": "match"}, None)
    with refused(match, StaleError, "already_offered"):
        match.draw("p1", STAMP)
    match.draw("p2", STAMP)
    assert view(match)["result"] == {
        "winner": None,
        "reason": "agreed by both players",
        "text": "The match is a draw: agreed by both players.",
    }


def test_all4_a_drawn_game_leaves_the_match_going():
    match = begun(best_of=3)
    end_game(match, None)
    assert match.state.games == [(None, ("agreed",))]
    assert (view(match)["status"], view(match)["draw_offer"]) == ("playing", None)


def test_all4_an_offer_of_one_scope_does_not_accept_the_other():
    match = begun(best_of=3)
    match.draw("p1", STAMP, "game")
    match.draw("p2", STAMP, "match")
    assert (view(match)["draw_offer"], match.state.games) == ({"by": "p2", "scope": "match"}, [])


@pytest.mark.parametrize("offerer_plays", [True, False])
def test_all4_to_play_on_declines_an_offer_unless_it_is_ones_own(offerer_plays):
    match = begun()
    decider = match.state.asked.seat
    match.draw(decider if offerer_plays else OPPONENT[decider], STAMP)
    answer(match)
    assert bool(view(match)["draw_offer"]) is offerer_plays


def test_all4_an_offer_does_not_outlive_its_game():
    match = begun(best_of=3)
    match.draw("p1", STAMP)
    end_game(match, "p1")
    assert view(match)["draw_offer"] is None


def test_all4_the_scope_is_the_match_or_a_game_in_play():
    match = begun(best_of=3)
    end_game(match, "p1")
    for request in (match.concede, match.draw):
        with refused(match, StaleError, "no_game"):
            request("p2", STAMP, "game")
        with refused(match, MalformedError, "unknown_scope"):
            request("p2", STAMP, "turn")


@pytest.mark.parametrize(
    ("best_of", "must_win", "games", "winner"),
    [
        (3, False, "p1 p1", "p1"),
        (3, False, "p1 p2 p2", "p2"),
        (3, False, "p1 draw draw", "p1"),
        (3, False, "p1 p2 draw", None),
        (3, False, "draw draw draw", None),
        (5, False, "p2 p1 p2 p2", "p2"),
        (5, False, "p1 p1 draw draw p2", "p1"),
        (1, False, "draw", None),
        (1, True, "draw draw p2", "p2"),
        (3, True, "p1 p2 draw draw p1", "p1"),
        (3, True, "draw p2 draw", "p2"),
    ],
)
def test_all6_a_match_ends_at_a_majority_or_after_its_games_and_must_win_adds_more(
    best_of, must_win, games, winner
):
    match = seated(GAME, 0, best_of=best_of, options={"must_win": must_win})
    for number, game in enumerate(games.split(), 1):
        answer(match)
        assert (view(match)["game_number"], view(match)["disclosed"]) == (number, False)
        end_game(match, None if game == "draw" else game)
    assert view(match)["result"]["winner"] == winner
    assert view(match)["score"] == {seat: games.count(seat) for seat in SEATS}


@pytest.mark.parametrize("loser", SEATS)
@pytest.mark.parametrize("choice", ["Go first", "Go second"])
def test_all6_the_loser_chooses_who_starts_the_next_game(loser, choice):
    game = Scene(begun(best_of=3))
    end_game(game.match, OPPONENT[loser])
    assert game.asking == (loser, "who_starts")
    starter = loser if choice == "Go first" else OPPONENT[loser]
    assert (game.do(choice).asking, game.count(starter, "hand")) == ((starter, "charge"), 5)


@pytest.mark.parametrize("choice", ["Go first", "Go second"])
def test_all6_after_a_draw_whoever_chose_before_chooses_again(choice):
    game = Scene(seated(GAME, 0, best_of=5))
    asking = game.asking
    for _ in range(2):
        end_game(game.do(choice).match, None)
        assert game.asking == asking


@pytest.mark.parametrize("seed", range(4))
def test_all6_after_a_draw_that_nobody_started_the_choice_stays_with_the_tosss_winner(seed):
    game = Scene(seated(GAME, seed, best_of=3))
    asking = game.asking
    end_game(game.match, None)
    assert game.asking == asking


def test_all6_each_game_has_a_shuffle_of_its_own_and_another_worker_deals_the_same():
    game = Scene(begun(best_of=3))
    deck = game.cards("p1", "deck")
    end_game(game.match, "p1")
    other = loaded(game.match.records)
    for _ in range(5):
        assert answer(other).hash == answer(game.match).hash
        other = loaded(other.records)
    assert game.cards("p1", "deck")[-20:] != deck[-20:]


def test_all6_bots_play_a_best_of_three_to_two_wins():
    match = played(GAME, 1, best_of=3)
    assert view(match)["score"][view(match)["result"]["winner"]] == 2
