"""A round's time limit at one table: the call, the extra turns, and the ruling on the game and the match."""

import dataclasses

import pytest

from domain.engine.tiebreak import Tiebreak
from domain.games import ruleset
from domain.match import events
from domain.match.match import Match, Stamp
from domain.match.refusal import IllegalError, RefusedError
from tests.domain.match.moves import loaded, refused, view
from tests.domain.playing import starter_pair

LIMIT = 600


class Table:
    """A match of a timed round, whose events happen at the second that the test last waited for."""

    def __init__(self, game="kaijudo", best_of=1, joined=("p1", "p2"), clock=None, **options):
        options = {"disclose": "by_judge", "round_time": LIMIT, **options}
        self.match = Match.create("m", game, b"seed", Stamp(0), options, best_of, clock)
        self.stamp = Stamp(0)
        for seat, deck in zip(joined, starter_pair(game, 0), strict=False):
            self.match.join(seat, seat, deck, "", self.stamp)

    state = property(lambda self: self.match.state)
    clock = property(lambda self: view(self.match)["clocks"]["round"])
    turn = property(lambda self: view(self.match)["table"]["counters"].get("turn", 0))

    def wait(self, second, outages=()):
        self.stamp = Stamp(round(second * 1000))
        self.match.keep_time(self.stamp.time, [(start * 1000, end * 1000) for start, end in outages])
        return self

    def move(self):
        return self.match.act(*self.match.bot_choice(0), self.stamp)

    def play(self, to_turn=None):
        """To that turn, or to the end of the game."""
        games = len(self.state.games)
        while len(self.state.games) == games and (to_turn is None or self.turn < to_turn):
            self.move()
        return self

    def rule(self, ruling, **details):
        return self.match.rule("j", "Ann", ruling, "Why.", self.stamp, **details)

    def lose_game(self, seat):
        self.match.concede(seat, self.stamp, "game")
        return self


def zone(table, seat, name):
    zones = view(table.match)["table"]["zones"]
    return next(each["count"] for each in zones if (each["owner"], each["name"]) == (seat, name))


def counter(table, seat, name):
    return view(table.match)["table"]["counters"][f"{seat}.{name}"]


def test_time_1_the_clock_runs_from_creation_but_not_in_an_outage_or_a_pause():
    table = Table()
    assert table.wait(100, [(20, 50)]).clock["left"] == LIMIT - 70
    table.rule("pause")
    assert table.wait(5_000).clock["ends_at"] is None
    table.rule("resume")
    assert not table.wait(5_000 + LIMIT - 70.001).clock["called"]
    assert view(table.match)["clocks"]["deadline"] is None, "nobody loses by the call"
    assert table.wait(5_000 + LIMIT - 70).clock["called"] and table.state.status == "playing"


def test_time_1_whoever_has_not_joined_when_time_is_up_loses():
    assert Table(joined=["p2"]).wait(LIMIT).state.result.reason == "p1 did not join"


def test_time_2_a_decision_in_the_extra_turns_has_three_minutes_from_the_call():
    table = Table().play(to_turn=2).wait(LIMIT)
    slow = table.state.decider
    assert table.wait(LIMIT + 179).state.result is None
    assert table.wait(LIMIT + 180).state.result.reason == f"{slow} was inactive for too long"


@pytest.mark.parametrize(
    ("game", "last", "ruling", "measure"),
    [
        ("kaijudo", 7, "TIME-5", lambda table, seat: zone(table, seat, "shields")),
        ("time-is-key", 8, "TIME-6", lambda table, seat: counter(table, seat, "time")),
        ("zeitgeist", 7, "TIME-7", lambda table, seat: counter(table, seat, "life")),
        ("zumbi", 8, "TIME-8", lambda table, seat: counter(table, seat, "score")),
    ],
)
def test_time_5_to_8_the_games_own_score_decides_after_the_extra_turns(game, last, ruling, measure):
    table = Table(game).play(to_turn=2).wait(LIMIT)
    assert table.clock["last_turn"] == last
    result = table.play().state.result
    scores = {seat: measure(table, seat) for seat in ("p1", "p2")}
    assert table.turn == last and result.reason.endswith(f"({ruling})")
    assert result.winner == (None if scores["p1"] == scores["p2"] else max(scores, key=scores.get))
    assert result.winner is None or f"{max(scores.values())} to {min(scores.values())}" in result.reason


def test_time_3_a_level_game_is_a_draw_unless_it_must_be_won():
    level = Table(extra_turns=0).play(to_turn=1).wait(LIMIT).play()
    assert (level.turn, level.state.result.winner) == (1, None)
    cut = Table(extra_turns=0, must_win=True).play(to_turn=1).wait(LIMIT).play()
    winner = cut.state.result.winner
    assert (
        cut.turn > 1 and zone(cut, winner, "shields") == 5 and "ahead on shields" in cut.state.result.reason
    )


def test_time_3_a_game_with_no_tiebreak_is_drawn_or_played_out(monkeypatch):
    plain = dataclasses.replace(ruleset("kaijudo"), tiebreak=Tiebreak())
    monkeypatch.setattr("domain.match.referee.ruleset", lambda game: plain)
    drawn = Table().play(to_turn=4).wait(LIMIT).play()
    assert (drawn.turn, drawn.state.result.reason) == (9, "level after the extra turns (TIME-3)")
    won = Table(must_win=True).play(to_turn=4).wait(LIMIT).play().state.result
    assert won.winner and "extra turns" not in won.reason


@pytest.mark.parametrize("must_win", [False, True])
def test_time_4_the_games_won_decide_a_best_of(must_win):
    between = Table(best_of=3, must_win=must_win).lose_game("p2").wait(LIMIT)
    assert (between.state.result.winner, between.state.result.reason) == ("p1", "games won: 1 to 0")
    during = Table(best_of=3, extra_turns=0, must_win=must_win).lose_game("p2")
    during.move()
    during.play(to_turn=1).wait(LIMIT).play()
    assert [game.winner for game in during.state.games] == ["p1", None] and during.state.result.winner == "p1"


@pytest.mark.parametrize("called_in_the_game", [False, True])
def test_time_4_a_level_best_of_is_a_draw_or_gets_a_short_deciding_game(called_in_the_game):
    swiss, cut = (Table(best_of=5, must_win=must).lose_game("p2") for must in (False, True))
    for table in (swiss, cut):
        table.move()
        table.wait(LIMIT * called_in_the_game).lose_game("p1").wait(LIMIT)
    assert (swiss.state.result.winner, swiss.state.result.reason) == (None, "games won: 1 to 1")
    cut.move()
    assert cut.clock["last_turn"] == 2
    assert cut.play().state.result.reason == "games won: 2 to 1" and "TIME-5" in cut.state.games[-1].reason


def test_an_extension_takes_the_call_back_on_every_worker():
    table = Table(extra_turns=1).play(to_turn=1).wait(LIMIT)
    table.move()
    behind, table.match = table.match, loaded(table.match.records)
    table.rule("extend", seconds=300)
    assert (table.clock["left"], table.clock["called"]) == (300, False)
    table.play(to_turn=4)
    for record in table.match.records[behind.version :]:
        behind.apply(record)
    table.match = behind
    assert table.wait(LIMIT + 300).clock["last_turn"] == 5 and table.play().turn == 5


def test_a_match_with_no_round_time_cannot_be_extended():
    table = Table(round_time=0)
    with refused(table.match, IllegalError, "no_round_time"):
        table.rule("extend", seconds=60)


def test_a_rewind_keeps_a_call_that_it_does_not_go_back_beyond():
    table = Table(extra_turns=2).play(to_turn=2)
    early = table.match.version
    table.play(to_turn=4).wait(LIMIT).move()
    late = table.match.version
    table.play(to_turn=6).rule("rewind", to=late, order="keep")
    assert (table.state.status, table.clock["last_turn"]) == ("playing", 6)
    table.rule("rewind", to=early, order="keep")
    assert (table.state.status, table.clock["called"]) == ("paused", False)
    table.rule("resume")
    assert table.wait(LIMIT).clock["last_turn"] == 4 and table.play().turn == 4


def test_a_match_that_time_ended_can_be_reopened_and_extended():
    table = Table(extra_turns=0).play(to_turn=3).wait(LIMIT).play()
    table.wait(9_000).rule("reopen")
    table.rule("extend", seconds=60)
    assert table.play(to_turn=5).state.status == "playing"
    between = Table(best_of=3).lose_game("p2").wait(LIMIT)
    between.rule("reopen")
    assert between.wait(9_000).state.status == "paused"


@pytest.mark.parametrize(
    ("event", "second", "code"),
    [
        (events.TimeCalled(last_turn=7), LIMIT - 1, "time_left"),
        (events.TimeCalled(last_turn=6), LIMIT, "wrong_last_turn"),
        (events.TimedOut(), LIMIT, "time_left"),
    ],
)
def test_the_referee_refuses_an_early_call_a_false_last_turn_and_a_loss_by_the_round(event, second, code):
    table = Table().play(to_turn=2)
    with refused(table.match, RefusedError, code):
        table.match.submit("server", event, Stamp(second * 1000))


def test_no_move_is_taken_until_time_has_been_called():
    table = Table().play(to_turn=2)
    table.stamp = Stamp(LIMIT * 1000)
    with refused(table.match, RefusedError, "time_up"):
        table.move()
