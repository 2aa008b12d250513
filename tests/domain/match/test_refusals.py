"""A request that is refused appends nothing, and one that is repeated is found."""

import pytest

from domain.match.match import Match, Stamp
from domain.match.refusal import IllegalError, MalformedError, StaleError
from tests.domain.match.moves import GAME, answer, created, loaded, refused, rule
from tests.domain.playing import played, seated, starter_pair
from tests.domain.scene import STAMP

DECK = starter_pair(GAME, 0)[0]


@pytest.mark.parametrize(
    ("choose", "code"),
    [
        ([], "wrong_count"),
        (["o1", "o2"], "wrong_count"),
        (["o1", "o1"], "repeated_option"),
        *[
            ([text], "unknown_option")
            for text in ("o3", "o0", "o01", "O1", "o1\n", "1", "", "o\u0661", "\ud800")
        ],
        (["o" + "9" * 5000], "unknown_option"),
    ],
)
def test_a_wrong_answer_is_refused_and_play_goes_on_as_if_it_was_never_sent(choose, code):
    match, untroubled = seated(GAME, 0), seated(GAME, 0)
    with refused(match, IllegalError, code):
        match.act(match.state.asked.seat, "d3", choose, STAMP)
    assert answer(match).hash == answer(untroubled).hash


def test_only_the_deciding_seat_answers():
    match = seated(GAME, 0)
    with refused(match, IllegalError, "not_your_decision"):
        match.act("p1" if match.state.asked.seat == "p2" else "p2", "d3", ["o1"], STAMP)


@pytest.mark.parametrize("actor", ["public", "admin", "judge:ann"])
def test_only_a_seat_plays(actor):
    match = seated(GAME, 0)
    for request in (
        lambda: match.act(actor, "d3", ["o1"], STAMP),
        lambda: match.concede(actor, STAMP),
        lambda: match.draw(actor, STAMP),
        lambda: match.join(actor, "Eve", DECK, "", STAMP),
    ):
        with refused(match, IllegalError, "not_a_seat"):
            request()


@pytest.mark.parametrize("decision", ["d3", "d5", ""])
def test_only_the_open_decision_is_answered(decision):
    match = seated(GAME, 0)
    answer(match)
    with refused(match, StaleError, "decision_closed"):
        match.act(match.state.asked.seat, decision, [], STAMP)


def test_nothing_is_played_or_drawn_before_both_have_joined():
    match = created()
    match.join("p1", "Ann", DECK, "", STAMP)
    with refused(match, StaleError, "match_waiting"):
        match.act("p1", "d0", [], STAMP)
    with refused(match, StaleError, "match_waiting"):
        match.draw("p1", STAMP)
    with refused(match, StaleError, "already_joined"):
        match.join("p1", "Eve", DECK, "", STAMP)


def test_an_illegal_deck_leaves_the_seat_free():
    match = created()
    with refused(match, IllegalError, "illegal_deck"):
        match.join("p2", "Bo", dict.fromkeys(DECK, 1), "", STAMP)
    assert match.join("p2", "Bo", DECK, "", STAMP).header.seq == 2


@pytest.mark.parametrize(("name", "entropy"), [(" ", ""), ("x" * 65, ""), ("\ud800", ""), ("Ann", "x" * 257)])
def test_a_name_and_entropy_have_limits(name, entropy):
    match = created()
    with refused(match, MalformedError, "malformed"):
        match.join("p1", name, DECK, entropy, STAMP)


def test_a_finished_match_takes_no_more_play():
    match = played(GAME, 0)
    for request in (
        lambda: match.act("p1", match.state.decision_id, [], STAMP),
        lambda: match.concede("p1", STAMP),
        lambda: match.draw("p1", STAMP),
        lambda: rule(match, "award", winner="p1"),
        lambda: rule(match, "pause"),
    ):
        with refused(match, StaleError, "match_finished"):
            request()


@pytest.mark.parametrize(
    ("game", "options", "best_of", "says"),
    [
        ("chess", {}, 1, "chess"),
        (GAME, {"speed": 1}, 1, "speed"),
        (GAME, {"max_turns": 0}, 1, "from 1 to 10000"),
        (GAME, {"max_turns": True}, 1, "a whole number"),
        (GAME, {"must_win": 1}, 1, "true or false"),
        (GAME, {"disclose": "never"}, 1, '"at_end" or "by_judge"'),
        (GAME, {"banned": "Wither"}, 1, "a list"),
        (GAME, {}, 2, "1, 3 or 5"),
    ],
)
def test_a_match_is_not_created_with_what_it_could_not_honour(game, options, best_of, says):
    with pytest.raises(IllegalError, match=says):
        Match.create("m", game, b"seed", STAMP, options, best_of)


def keyed(request):
    return Stamp(STAMP.time, (b"key", request))


def test_a_repeated_request_finds_its_first_event_even_on_another_worker_after_the_end():
    match = seated(GAME, 0)
    seat = match.state.asked.seat
    assert match.repeated(seat, keyed(b"first").request) is None
    first = answer(match, stamp=keyed(b"first"))
    match.concede("p1", STAMP)
    for each in (match, loaded(match.records)):
        assert each.repeated(seat, keyed(b"first").request) == first
        with refused(each, IllegalError, "idempotency_key_reused"):
            each.repeated(seat, keyed(b"second").request)


def test_a_key_is_its_actors_own():
    match = seated(GAME, 0)
    match.draw("p1", keyed(b"draw"))
    assert match.repeated("p2", keyed(b"draw").request) is None


def test_a_refused_request_does_not_use_up_its_key():
    match = seated(GAME, 0)
    with refused(match, IllegalError, "unknown_option"):
        answer(match, "o9", stamp=keyed(b"wrong"))
    assert match.repeated(match.state.asked.seat, keyed(b"right").request) is None
