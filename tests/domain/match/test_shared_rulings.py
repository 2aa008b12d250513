"""ALL-6 after a draw, and ALL-9, in new matches and in those of format 1."""

from functools import partial
from unittest.mock import patch

import pytest

from domain.engine.game.loop import MOST_ANSWERS
from domain.match.match import Match
from domain.table.seats import OPPONENT
from domain.views.cache import perspective_of
from tests.domain.playing import seated
from tests.domain.scene import STAMP, face, scene

GO_FIRST, GO_SECOND = "o1", "o2"
LOOPS = [
    "When this creature is banished, you may put it into the battle zone.",
    "Whenever this creature enters the battle zone, you may banish it.\n"
    "When this creature is banished, put it into the battle zone.",
]


def created_with(**terms):
    return patch.object(Match, "create", partial(Match.create, **terms))


def choose(match, option):
    seat = match.state.decider
    match.act(seat, match.state.decision_id, [option], STAMP)
    return seat


def draw(match):
    for seat in OPPONENT:
        match.draw(seat, STAMP, "game")


@pytest.mark.parametrize("revision", [1, 2])
def test_all6_whoever_chose_to_go_second_in_a_drawn_game_chooses_again(revision):
    with created_with(revision=revision):
        match = seated("kaijudo", 0, best_of=5)
    chooser = choose(match, GO_SECOND)
    draw(match)
    assert match.state.decider == (chooser if revision == 2 else OPPONENT[chooser])


def test_all6_the_toss_then_the_loser_keep_the_choice_through_draws():
    match = seated("zeitgeist", 0, best_of=5)
    tossed = match.state.first
    draw(match)
    assert choose(match, GO_SECOND) == tossed
    match.concede(OPPONENT[tossed], STAMP, "game")
    assert choose(match, GO_SECOND) == OPPONENT[tossed]
    draw(match)
    assert match.state.decider == OPPONENT[tossed]


def test_all6_a_rewind_gives_the_choice_back_to_whoever_had_it_there():
    match = seated("kaijudo", 0, best_of=5)
    chooser, there = choose(match, GO_SECOND), match.version
    match.concede(OPPONENT[chooser], STAMP, "game")
    choose(match, GO_FIRST)
    match.rule("j", "Jo", "rewind", "A slip.", STAMP, to=there, order="keep")
    draw(match)
    assert match.state.decider == chooser


def looping(text, power, **terms):
    """p1 summons the creature, and keeps its loop going for 200 answers."""
    stats = {"level": 0, "civilizations": ("Fire",), "races": (), "power": power}
    phoenix = face("kaijudo", "Phoenix", "creature", text, **stats)
    with created_with(clock={"seconds": 60, "increment": 5}, **terms):
        game = scene("kaijudo", [phoenix], p1={"hand": ["Phoenix"], "mana": ["Phoenix"]})
    game.do().do("Summon Phoenix")
    for _ in range(198):
        game.match.act("p1", game.match.state.decision_id, ["o1"], STAMP)
    return game


@pytest.mark.parametrize(("text", "power"), [(LOOPS[0], 0), (LOOPS[1], 1000)])
def test_all9_an_optional_loop_stops_earning_time_and_a_judge_is_called_once(text, power):
    game = looping(text, power)
    state = game.match.state
    assert state.clocks.left["p1"] == (60 + 5 * MOST_ANSWERS) * 1000
    assert [(call.by, "ALL-9" in call.message) for call in state.calls] == [("server", True)]
    assert perspective_of(game.match, "p2").state.clocks.left == state.clocks.left

    game.do("No")
    while game.counter("turn") < 3:
        game.do(*game.offers[-1:] * game.decision["min"])
    before = state.clocks.left["p1"]
    assert game.do().match.state.clocks.left["p1"] == before + 5000


def test_all9_does_not_reach_a_match_of_format_1():
    state = looping(LOOPS[0], 0, revision=1).match.state
    assert (state.clocks.left["p1"], state.calls) == ((60 + 5 * 200) * 1000, [])
