"""Rewinds and corrections, in every game."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from domain.engine.game import Game
from domain.games import GAMES, ruleset
from domain.match.events import read_event, shared_event
from domain.match.match import Match
from domain.match.refusal import RefusedError
from domain.table import table
from domain.table.seats import JUDGE, SEATS, VIEWERS
from domain.views.cache import events_for, perspective_of
from domain.views.perspective import Perspective
from tests.domain.playing import assert_cards_conserved, play, played, starter_pair
from tests.domain.scene import STAMP

UNDISCLOSED = {"disclose": "by_judge"}
every_game = pytest.mark.parametrize("game", GAMES)


def rule(match, ruling, **details):
    return match.rule("j", "Ann", ruling, "Why.", STAMP, **details)


def finish(match, seed=0):
    for _ in play(match, seed):
        pass
    assert match.state.status == "finished"


def position(match, viewer, at=None):
    view = perspective_of(match, viewer, at).view()
    return view["table"], {**view["decision"], "id": None}, view["game_number"], view["score"], view["result"]


def assert_holds_up(match):
    """A referee that starts cold gives each outcome again, and each viewer's share folds to their view."""
    again = Match.opened_by(match.records[0])
    for record in match.records[1:]:
        header, body = record.header, record.body()
        assert (
            again.referee.decide(read_event(header.kind, body), header.actor, header.time).stored
            == body["then"]
        )
        again.apply(record)
    for viewer in VIEWERS:
        witness, reader = Perspective(viewer), Perspective(viewer)
        for record in match.records:
            reader.fold(record.header, record.hash, witness.witness(record))
        assert reader.view() == perspective_of(match, viewer).view()


@pytest.mark.slow
@every_game
@settings(max_examples=8)
@given(
    seed=st.integers(0, 999),
    length=st.integers(1, 300),
    back=st.lists(st.floats(0, 1), min_size=1, max_size=3),
)
def test_after_a_rewind_to_any_decision_the_table_is_what_it_was_and_play_goes_on(game, seed, length, back):
    match = played(game, seed, folly=0.2, actions=length, options=UNDISCLOSED, best_of=3)
    for share in back:
        to = 3 + int(share * (match.version - 3))
        assume(perspective_of(match, JUDGE, to).state.asked)
        was = {viewer: position(match, viewer, to) for viewer in VIEWERS}
        rule(match, "rewind", to=to, order="keep")
        assert {viewer: position(match, viewer) for viewer in VIEWERS} == was
        for _ in play(match, seed + 1, folly=0.2, actions=10):
            pass
    finish(match)
    assert_holds_up(match)


@every_game
def test_with_the_order_kept_the_same_choices_give_the_same_game(game):
    match = played(game, 5, options=UNDISCLOSED)
    first_timeline = match.records[10:]
    rule(match, "rewind", to=10, order="keep")
    for record in first_timeline:
        body = record.body()
        with pytest.raises(RefusedError, match="not open"):
            match.act(record.header.actor, body["decision"], body["choose"], STAMP)
        again = match.act(record.header.actor, match.state.decision_id, body["choose"], STAMP)
        assert again.body()["then"] == body["then"]
    abandoned = [event["seq"] for event in events_for(match, "public", 0, 10_000) if event.get("abandoned")]
    assert abandoned == [record.header.seq for record in first_timeline]


@pytest.mark.slow
@every_game
@settings(max_examples=6)
@given(seed=st.integers(0, 999), to=st.integers(3, 40))
def test_a_reshuffle_mixes_only_what_nobody_knew_and_renews_its_handles(game, seed, to):
    match = played(game, seed, folly=0.2, actions=40, options=UNDISCLOSED)
    assume(to < match.version)
    rule(match, "rewind", to=to, order="reshuffle")
    before, after = perspective_of(match.until(to), JUDGE).table, perspective_of(match, JUDGE).table
    pairs = [
        pair
        for key in before.zones
        for pair in zip(before.zones[key].cards, after.zones[key].cards, strict=True)
    ]
    assert all(
        (old.handle, old.name, old.marks) == (new.handle, new.name, new.marks)
        for old, new in pairs
        if old.readers
    )
    renewed = [(old, new) for old, new in pairs if old.handle != new.handle]
    assert len(renewed) > 10 and all(new.handle > max(before.cards) for _, new in renewed)
    assert any(old.name != new.name for old, new in renewed)
    for seat in SEATS:
        assert all(
            card.name is None or card.readers for card in perspective_of(match, seat).table.cards.values()
        )
    finish(match)
    assert_cards_conserved(match, starter_pair(game, seed))
    assert_holds_up(match)


def test_two_reshuffles_of_one_position_differ():
    match = played("kaijudo", 1, actions=10, options=UNDISCLOSED)
    orders = {shared_event(rule(match, "rewind", to=5, order="reshuffle")).then.facts[0].order for _ in "ab"}
    assert len(orders) == 2


def test_the_preview_lists_what_each_player_has_seen_since_and_names_cards_only_after_a_look():
    match = played("kaijudo", 1, actions=12, options=UNDISCLOSED)
    to, looked = 5, match.preview(5, JUDGE)
    assert looked["undone"] == list(range(to + 1, match.version + 1))
    for seat in SEATS:
        facts = [fact for event in events_for(match, seat, to, 100) for fact in event["facts"]]
        drawn = [
            fact["name"] for fact in facts if fact["kind"] == "move" and not fact["card"] and fact["name"]
        ]
        shown = [
            card["name"] for fact in facts if fact["kind"] == "show" for card in fact["cards"] if card["name"]
        ]
        assert sorted(sight["name"] for sight in looked["seen"][seat]) == sorted(drawn + shown) != []
        assert f"{seat}.deck" in {sight["was_in"] for sight in looked["seen"][seat]}
    unnamed = match.preview(to, match.viewer("judge:j"))["seen"]
    assert unnamed == {
        seat: [{k: v for k, v in s.items() if k != "name"} for s in looked["seen"][seat]] for seat in SEATS
    }
    rule(match, "rewind", to=to, order="keep")
    assert match.preview(to, JUDGE)["seen"] == looked["seen"]


@pytest.mark.slow
@every_game
@settings(max_examples=10)
@given(seed=st.integers(0, 999), length=st.integers(0, 80), which=st.integers(0, 99), zone=st.integers(0, 2))
def test_after_a_correction_the_decision_is_asked_afresh_and_the_game_goes_on(
    game, seed, length, which, zone
):
    match = played(game, seed, folly=0.2, actions=length, options=UNDISCLOSED)
    assume(match.state.status == "playing")
    rule(match, "look")
    rules, stale = ruleset(game).game, match.bot_choice(0)
    cards = [card for card in perspective_of(match, JUDGE).table.cards.values() if card.zone.name != "deck"]
    card, zone = cards[which % len(cards)], ("hand", "deck", rules.DISCARD)[zone]
    assume(card.zone.name != zone)
    rule(match, "move_card", card=f"c{card.handle}", zone=zone)
    assert perspective_of(match, JUDGE).table.zones[f"{card.owner}.{zone}"].cards.count(card) == 1
    with pytest.raises(RefusedError, match="not open"):
        match.act(*stale, STAMP)
    finish(match)
    assert_cards_conserved(match, starter_pair(game, seed))
    assert_holds_up(match)


@pytest.mark.parametrize("between_games", [True, False])
def test_a_reshuffle_reaches_a_later_game_that_the_players_have_already_seen_dealt(between_games):
    match = played("kaijudo", 1, actions=2, options=UNDISCLOSED, best_of=3)
    to = match.version + between_games

    def second_deal():
        if not match.state.between_games:
            match.concede("p1", STAMP, "game")
        return match.act(*match.bot_choice(0), STAMP).body()["then"]["facts"]

    seen = second_deal()
    rule(match, "rewind", to=to, order="reshuffle")
    assert second_deal() != seen
    # The game is dealt again from the log, by the key that it began with.
    rule(match, "rewind", to=match.version, order="reshuffle")
    match.act(*match.bot_choice(0), STAMP)
    rule(match, "rewind", to=to, order="keep")
    assert second_deal() == seen
    assert_holds_up(match)


def move_the_cards_themselves(laid, fact):
    """A reshuffle in which each object keeps its face, so that what the rules noted of it stays true."""
    _, _, _, handles, first_handle, order = fact
    cards = [laid.cards.pop(handle) for handle in handles]
    places = [(card.zone, card.zone.cards.index(card), card.marks) for card in cards]
    for handle, (was, (zone, index, marks)) in enumerate(zip(order, places, strict=True), first_handle):
        card = zone.cards[index] = laid.cards[handle] = cards[was]
        card.handle, card.zone, card.marks = handle, zone, marks


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_after_a_reshuffle_the_rules_take_each_card_for_what_it_now_is(monkeypatch, game, seed):
    match = played(game, seed, actions=4, options=UNDISCLOSED)
    rule(match, "rewind", to=match.version, order="reshuffle")
    for _ in play(match, seed, folly=0.5, actions=200):
        pass
    monkeypatch.setitem(table._APPLY, "reshuffle", move_the_cards_themselves)
    monkeypatch.setattr(Game, "reshuffle", lambda self, facts: self.adopt(facts) or self.ask_again())
    again = Match.opened_by(match.records[0])
    for record in match.records[1:]:
        header, body = record.header, record.body()
        assert (
            again.referee.decide(read_event(header.kind, body), header.actor, header.time).stored
            == body["then"]
        )
        again.apply(record)
