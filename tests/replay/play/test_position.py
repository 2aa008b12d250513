"""The public interface for play."""

import copy
import random

import pytest

from domain.engine.game import Setup
from domain.games import GAMES
from domain.table.seats import SEATS, VIEWERS
from domain.views.cache import perspective_of
from replay import selfplay
from replay.audit import audit
from replay.play import IllegalChoiceError, Position, default_bot
from replay.play.course import Course, Opening
from tests.domain.playing import play, seated, starter_decks, starter_pair
from tests.replay.samples import SIGNER, file_of, save

GAME = "time-is-key"


def new(game=GAME, seed=1):
    return Position(game, starter_pair(game, seed), seed)


def to_the_end(position):
    while position.decision:
        position.choose(default_bot(position))
    return position.result, position.view("judge")


@pytest.mark.parametrize("game", GAMES)
def test_views_and_decisions_are_those_of_the_server(game):
    match, decks = seated(game, 3), dict(zip(SEATS, starter_pair(game, 3), strict=True))
    setup = Setup(decks, match.referee.key(1), match.state.options, match.state.revision)
    position = Position._of(Course(Opening(game, setup)))
    for _ in play(match, 3, folly=0.3, actions=90):
        chosen = match.records[-1].body()["choose"]
        position.choose([option for option in position.decision.options if option.id in chosen])
        for viewer in VIEWERS:
            served, view = perspective_of(match, viewer), position.view(viewer)
            assert {"zones": view["zones"], "counters": view["counters"]} == served.view()["table"]
            assert all(view["cards"][seat].items() <= served.cards()[seat].items() for seat in SEATS)
        if decision := position.decision:
            served = perspective_of(match, decision.seat).view()["decision"]
            assert (decision.kind, decision.min, decision.max) == (
                served["kind"],
                served["min"],
                served["max"],
            )
            assert [(o.id, o.kind, o.card, o.target, o.slot) for o in decision.options] == [
                tuple(map(o.get, ("id", "kind", "card", "target", "slot"))) for o in served["options"]
            ]


def test_an_illegal_choice_says_why_and_changes_nothing():
    position = new()
    before, (one, other, *_) = position.view("judge"), position.decision.options
    for choice, words in [
        ([], "Choose 1 of the options, not 0"),
        ([one, other], "Choose 1 of the options, not 2"),
        ([one, one], "only once"),
        ("o1", "'o1' is not an option"),
        (None, "None is not an option"),
        (new("kaijudo").decision.options[0], "not an option of the open decision"),
    ]:
        with pytest.raises(IllegalChoiceError, match=words):
            position.choose(choice)
    assert position.view("judge") == before
    assert to_the_end(position)[0].winner in SEATS
    with pytest.raises(IllegalChoiceError, match="over"):
        position.choose(one)


def test_a_wrong_call_says_what_is_wrong():
    deck = starter_pair(GAME, 1)[0]
    for call, words in [
        (lambda: Position(GAME, [deck], 1), "two decks"),
        (lambda: Position(GAME, starter_decks(GAME), 1), "two decks"),
        (lambda: Position(GAME, [deck, {next(iter(deck)): 2}], 1), "p2's deck is not legal"),
        (lambda: Position(GAME, starter_pair("zumbi", 1), 1), "p1's deck .* not .* Time is Key"),
        (lambda: Position(GAME, [deck, deck], 1, {"luck": 1}), "no option is called"),
        (lambda: new().view("p3"), "No viewer"),
        (lambda: new().copy_for("judge"), "No seat"),
        (lambda: new().copy_for("p1", guess=["Sand Runner"]), "A guess is a deck"),
        (lambda: next(selfplay.matches(GAME, {"a": deck}, 1, 1, bots={"a": default_bot})), '"p1"'),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


def test_a_copy_is_the_same_game_and_goes_its_own_way():
    position = new()
    for _ in range(12):
        position.choose(default_bot(position))
    before = position.view("judge")
    endings = [to_the_end(each) for each in (position.copy(), copy.copy(position), copy.deepcopy(position))]
    assert position.view("judge") == before
    assert endings == [to_the_end(position)] * 3


@pytest.mark.slow
def test_an_own_bot_plays_its_seat_in_a_match_that_verifies(tmp_path):
    seats, whim = set(), random.Random(1)

    def careless(position):
        decision = position.decision
        seats.add(decision.seat)
        # What it does to its copy is no move in the match.
        position.choose(default_bot(position))
        return whim.sample(decision.options, decision.min)

    [(match, trouble)] = selfplay.matches(GAME, starter_decks(GAME), 1, 1, bots={"p2": careless})
    [(usual, _)] = selfplay.matches(GAME, starter_decks(GAME), 1, 1)
    assert (trouble, seats, match.state.result.winner) == (None, {"p2"}, "p1")
    assert match.id != usual.id
    assert audit(save(tmp_path, file_of(match)), keys=[SIGNER.key]).verdict == "intact"


def test_an_own_bots_illegal_choice_ends_its_match_with_the_reason():
    [(_, trouble)] = selfplay.matches(GAME, starter_decks(GAME), 1, 1, bots={"p1": lambda position: []})
    assert trouble.endswith("IllegalChoiceError: Choose 1 of the options, not 0.")
