"""Time limits, read off the times of the events."""

import pytest

from domain.match.match import Match, Stamp
from domain.match.refusal import RefusedError
from domain.views.cache import perspective_of
from tests.domain.playing import starter_pair


class Timed:
    """A match whose events happen at the second that the test says."""

    def __init__(self, clock=None, joined=("p1", "p2"), best_of=1, **options):
        options = {"disclose": "by_judge", **options}
        self.match = Match.create("m", "kaijudo", b"seed", Stamp(0), options, best_of, clock)
        self.state = self.match.state
        for seat in joined:
            self.join(seat, 0)

    def at(self, second, outages=()):
        self.match.keep_time(round(second * 1000), [(start * 1000, end * 1000) for start, end in outages])
        return Stamp(round(second * 1000))

    def join(self, seat, second):
        self.match.join(seat, seat, starter_pair("kaijudo", 0)[0], "", self.at(second))

    def move(self, second):
        answer = self.match.bot_choice(0)
        self.match.act(*answer, self.at(second))
        return answer[0]

    def rule(self, second, ruling, **details):
        return self.match.rule("j", "Ann", ruling, "Why.", self.at(second), **details)

    def left(self, seat):
        return perspective_of(self.match, "public").view()["clocks"][seat]


def test_the_clock_runs_for_whoever_must_decide_and_gains_the_increment():
    game = Timed({"seconds": 1000, "increment": 2})
    spent, second, on_the_others_turn = {"p1": 0, "p2": 0}, 0, 0
    while game.state.status == "playing":
        active = perspective_of(game.match, "public").table.counters.get("active")
        second += 5
        seat = game.move(second)
        spent[seat] += 5 - 2
        on_the_others_turn += active not in (None, seat)
        assert {seat: 1000 - game.left(seat) for seat in spent} == spent
    assert on_the_others_turn


def test_a_match_with_no_clock_has_no_time_limit():
    game = Timed()
    game.move(10**7)
    assert (game.state.status, perspective_of(game.match, "p1").view()["clocks"]) == ("playing", None)


def test_a_move_counts_until_the_flag_falls_and_not_from_then_on():
    Timed({"seconds": 60}).move(59.999)
    game = Timed({"seconds": 60})
    slow, answer = game.state.decider, game.match.bot_choice(0)
    with pytest.raises(RefusedError, match="time limit"):
        game.match.act(*answer, Stamp(60_000))
    game.at(60)
    assert game.state.result.reason == f"{slow} ran out of time"
    assert game.state.result.winner not in (slow, None)
    assert game.left(slow) == 0


def test_inactivity_limits_each_decision():
    game = Timed(inactivity=30)
    game.move(29), game.move(58), game.at(87)
    slow = game.state.decider
    game.at(88)
    assert game.state.result.reason == f"{slow} was inactive for too long"


@pytest.mark.parametrize(
    ("joined", "result"), [(("p2",), ("p2", "p1 did not join")), ((), (None, "neither player joined"))]
)
def test_a_no_show_loses(joined, result):
    game = Timed(joined=joined, no_show=600)
    game.at(599)
    assert game.state.status == "waiting"
    game.at(600)
    assert (game.state.result.winner, game.state.result.reason) == result


def test_a_reopened_no_show_has_the_whole_wait_again():
    game = Timed(joined=("p2",), no_show=600)
    game.rule(700, "reopen")
    game.join("p1", 1299)
    assert game.state.status == "playing"


def test_time_that_the_server_was_down_is_given_back_before_a_flag_falls():
    game = Timed({"seconds": 60})
    seat = game.state.decider
    game.at(500, outages=[(-50, -10), (10, 200), (205, 495)])
    assert (game.state.status, game.left(seat)) == ("playing", 40)
    game.at(539, outages=[(10, 200), (205, 495)])
    assert game.state.status == "playing"
    game.at(540, outages=[(10, 200), (205, 495)])
    assert game.state.status == "finished"


def test_a_flag_that_was_due_before_the_outage_still_falls():
    game = Timed({"seconds": 60})
    game.at(500, outages=[(61, 500)])
    assert game.state.status == "finished"


def test_the_clock_stops_for_a_pause():
    game = Timed({"seconds": 60})
    game.rule(10, "pause"), game.rule(1000, "resume")
    assert game.left(game.move(1005)) == 45


@pytest.mark.parametrize(("judged", "status", "left"), [(True, "paused", 45), (False, "playing", 25)])
def test_a_call_stops_the_clock_only_in_a_judged_match(judged, status, left):
    game = Timed({"seconds": 60}, judged=judged)
    game.match.call("p2", "Help", game.at(10))
    assert game.state.status == status
    game.match.withdraw_call("p2", game.at(30))
    assert game.left(game.move(35)) == left


def test_a_fallen_flag_is_reopened_paused_until_time_is_added():
    game = Timed({"seconds": 60})
    slow = game.state.decider
    game.rule(100, "reopen")
    with pytest.raises(RefusedError, match="Add time first"):
        game.rule(110, "resume")
    game.rule(120, "add_time", seat=slow, seconds=30), game.rule(130, "resume")
    assert game.left(game.move(135)) == 25


def test_clocks_span_the_games_of_a_match_and_survive_a_rewind():
    game = Timed({"seconds": 60}, best_of=3)
    seat = game.move(20)
    game.rule(20, "rewind", to=3, order="keep")
    game.match.concede(seat, game.at(20), "game")
    game.move(25)
    assert (game.state.game_number, game.left(seat)) == (2, 35)


def test_spectators_are_kept_behind_by_the_delay():
    game = Timed(spectator_delay=60)
    game.move(10), game.move(20)
    assert [game.match.delayed(second * 1000) for second in (0, 60, 69, 70, 80)] == [1, 3, 3, 4, 5]
    assert (
        perspective_of(game.match.until(4), "public").view() == perspective_of(game.match, "public", 4).view()
    )


@pytest.mark.parametrize("clock", [{}, {"seconds": 0}, {"seconds": 1.5}, {"seconds": 5, "increment": -1}])
def test_a_senseless_clock_is_refused(clock):
    with pytest.raises(RefusedError, match="whole number"):
        Timed(clock)
