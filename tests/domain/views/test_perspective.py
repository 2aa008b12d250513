"""Whatever was asked before, a view and a run of events are those of a fresh fold."""

from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from domain.table.seats import VIEWERS
from domain.views.cache import events_for, perspective_of
from domain.views.perspective import Perspective
from tests.domain.match.moves import GAME, loaded, rule
from tests.domain.playing import play, played
from tests.domain.scene import STAMP

LENGTH = 60


@cache
def records():
    """Two games, with a ruling and an offer between them."""
    match = played(GAME, 5, actions=30, best_of=3)
    rule(match, "look")
    match.draw("p1", STAMP)
    match.concede("p2", STAMP, "game")
    list(play(match, 5, actions=LENGTH - match.version))
    assert (match.version, match.state.game_number) == (LENGTH, 2)
    return match.records


@cache
def folded(viewer):
    seen, views, events = Perspective(viewer, narrates=True), {}, []
    for record in records():
        seen.witness(record)
        views[seen.version] = seen.view(), seen.cards()
        events.append(seen.narrated[-1])
    return views, events


CALLS = st.tuples(st.sampled_from(["grow", "view", "events"]), st.integers(0, LENGTH), st.integers(1, 20))


@settings(max_examples=120)
@given(st.sampled_from(VIEWERS), st.integers(1, LENGTH), st.lists(CALLS, min_size=4, max_size=14))
def test_views_and_events_at_any_number_in_any_order_agree_with_a_fresh_fold(viewer, start, calls):
    views, events = folded(viewer)
    match = loaded(records()[:start])
    for call, back, most in calls:
        at = match.version - back % (match.version + 1)
        if call == "grow":
            for record in records()[match.version :][:most]:
                match.apply(record)
        elif call == "view":
            seen = perspective_of(match, viewer, at or None)
            assert (seen.view(), seen.cards()) == views[at or match.version]
        else:
            assert events_for(match, viewer, at, most) == events[: match.version][at : at + most]


def test_a_player_sees_their_own_choices_and_not_the_opponents():
    for viewer, choosers in (("p1", {"p1"}), ("p2", {"p2"}), ("public", set()), ("judge", {"p1", "p2"})):
        assert {event["actor"] for event in folded(viewer)[1] if "chose" in event} == choosers


def test_no_decision_id_comes_twice():
    answered = [event["answered"] for event in folded("public")[1] if "answered" in event]
    assert len(set(answered)) == len(answered) > 40
