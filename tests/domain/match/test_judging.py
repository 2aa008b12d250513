"""Calls, penalties, corrections and the other rulings, on a Kaijudo table."""

from unittest.mock import patch

import pytest

from domain.games import ruleset
from domain.match.match import Match
from domain.match.refusal import RefusedError
from domain.table.seats import JUDGE
from domain.views.cache import events_for, perspective_of
from tests.domain.games.kaijudo.table import creature, duel, spell
from tests.domain.match.test_rewinds import UNDISCLOSED, assert_holds_up, finish, rule
from tests.domain.playing import played, seated, starter_pair
from tests.domain.scene import STAMP


def refusal(action, *arguments, **details):
    with pytest.raises(RefusedError) as refused:
        action(*arguments, **details)
    return refused.value.code, str(refused.value)


def test_a_match_in_an_event_is_judged_and_disclosed_only_by_a_judge():
    event = {"name": "Winter Open", "round": 2, "table": 7}
    view = perspective_of(Match.create("m", "kaijudo", b"s", STAMP, event=event), "public").view()
    assert view["event"] == {**event, "players": None}
    assert (view["options"]["judged"], view["options"]["disclose"]) == (True, "by_judge")


def test_a_calls_message_reaches_only_its_caller_and_the_judges():
    match = seated("kaijudo", 0)
    match.call("p1", "My Backwash will not cast.", STAMP)
    shown = {
        actor: "Backwash will"
        in str(
            (perspective_of(match, match.viewer(actor)).view(), events_for(match, match.viewer(actor), 3, 9))
        )
        for actor in ("p1", "p2", "spectator", "judge:j")
    }
    assert shown == {"p1": True, "p2": False, "spectator": False, "judge:j": True}
    assert [call["by"] for call in perspective_of(match, "p2").view()["calls"]] == ["p1"]
    assert refusal(match.call, "p1", "Again", STAMP)[0] == "already_called"
    assert refusal(match.withdraw_call, "p2", STAMP)[0] == "no_call"


def test_withdrawing_a_call_does_not_lift_a_judges_pause():
    match = seated("kaijudo", 0, options={"judged": True})
    match.call("p1", "Help", STAMP), rule(match, "pause"), match.withdraw_call("p1", STAMP)
    assert match.state.status == "paused"
    match.call("p2", "Help", STAMP), rule(match, "answer")
    assert (match.state.status, match.state.calls) == ("paused", [])
    rule(match, "resume")
    assert match.state.status == "playing"


def test_a_superseded_penalty_no_longer_stands_and_the_others_survive_a_rewind():
    match = played("kaijudo", 0, actions=5, options=UNDISCLOSED)
    wrong = rule(match, "warning", seat="p1").header.seq
    rule(match, "warning", seat="p2", supersedes=wrong)
    rule(match, "rewind", to=4, order="keep")
    assert [(each["seat"], each["kind"]) for each in perspective_of(match, "p1").view()["penalties"]] == [
        ("p2", "warning")
    ]
    assert events_for(match, "p1", wrong - 1, 1)[0]["superseded_by"] == wrong + 1
    assert refusal(rule, match, "note", supersedes=wrong)[0] == "already_superseded"
    assert refusal(rule, match, "note", supersedes=4)[0] == "no_such_ruling"


def test_a_game_loss_costs_the_game_being_played_or_else_the_next():
    match = played("kaijudo", 0, actions=5, best_of=5)
    rule(match, "game_loss", seat="p1"), rule(match, "game_loss", seat="p1")
    assert (match.state.score, match.state.decider) == ({"p1": 0, "p2": 2}, "p1")
    match.act(*match.bot_choice(0), STAMP)
    assert match.state.game_number == 3
    finish(match)
    assert_holds_up(match)


def test_a_game_loss_for_lateness_is_given_before_the_player_joins():
    match = Match.create("m", "kaijudo", b"s", STAMP, best_of=3)
    rule(match, "game_loss", seat="p2")
    assert match.state.status == "waiting"
    for seat, deck in zip(("p1", "p2"), starter_pair("kaijudo", 0), strict=True):
        match.join(seat, seat, deck, "", STAMP)
    assert (match.state.score["p1"], match.state.decider) == (1, "p2")
    finish(match)
    assert_holds_up(match)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruling", "details", "winner"),
    [("match_loss", {"seat": "p1"}, "p2"), ("award", {"winner": "p1"}, "p1"), ("void", {}, None)],
)
def test_a_ruling_that_ends_the_match_is_undone_by_reopening_until_it_is_disclosed(ruling, details, winner):
    match = played("kaijudo", 0, actions=9, options=UNDISCLOSED, best_of=3)
    before = perspective_of(match, "p1").view()
    rule(match, ruling, **details)
    view = perspective_of(match, "p1").view()
    assert (view["result"]["winner"], view["void"]) == (winner, ruling == "void")
    rule(match, "reopen")
    view = perspective_of(match, "p1").view()
    assert [view[key] for key in ("table", "score", "status", "void")] == [
        before[key] for key in ("table", "score", "status", "void")
    ]
    finish(match), rule(match, "disclose")
    assert (
        refusal(rule, match, "reopen")[0]
        == refusal(rule, match, "rewind", to=5, order="keep")[0]
        == "match_disclosed"
    )
    assert refusal(rule, match, "move_card", card="c90", zone="hand")[0] == "match_disclosed"
    assert_holds_up(match)


def test_reopening_a_match_that_was_played_out_goes_back_to_its_last_decision():
    match = played("kaijudo", 0, options=UNDISCLOSED)
    last = perspective_of(match, JUDGE, match.version - 1).view()
    rule(match, "reopen")
    assert perspective_of(match, JUDGE).view()["table"] == last["table"]


@pytest.mark.parametrize(
    ("ruling", "details"), [("pause", {}), ("rewind", {"to": 5, "order": "reshuffle"}), ("void", {})]
)
def test_these_rulings_work_while_the_rules_are_broken(ruling, details):
    whole = played("kaijudo", 0, actions=9)
    match = whole.until(whole.version - 1)
    with patch.object(ruleset("kaijudo").game, "set_up", side_effect=RuntimeError):
        assert (
            match.act(
                whole.records[-1].header.actor,
                match.state.decision_id,
                whole.records[-1].body()["choose"],
                STAMP,
            ).header.kind
            == "crashed"
        )
        rule(match, "resume")
        assert refusal(rule, match, "set_counter", counter="x", value=1)[0] == "illegal_correction"
        assert rule(match, ruling, **details).header.kind == "ruled"


def handle(game, name):
    return next(
        f"c{card.handle}"
        for card in perspective_of(game.match, JUDGE).table.cards.values()
        if card.name == name
    )


def test_a_correction_changes_the_options_and_sets_nothing_off():
    greeter = creature("Greeter", "When this creature enters the battle zone, draw a card.")
    game = duel(greeter, creature("Bear"), p1={"discard": ["Greeter"]}, p2={"battle": ["Bear"]})
    rule(game.match, "move_card", card=handle(game, "Greeter"), zone="battle")
    rule(game.match, "set_counter", card=handle(game, "Bear"), counter="tapped", value=True)
    assert "Attack Bear with Greeter" in game.offers
    assert game.cards("p1", "hand") == []
    assert {
        fact["cause"]["rule"] for fact in events_for(game.match, "p2", game.match.version - 2, 1)[0]["facts"]
    } == {"ruling"}


def test_a_correction_shows_nobody_a_hidden_card():
    game = duel(spell("Secret", "Draw a card."), p1={"deck": ["Secret"]})
    match, secret = game.match, handle(game, "Secret")
    assert refusal(rule, match, "move_card", card=secret, zone="hand") == refusal(
        rule, match, "move_card", card="c9999", zone="hand"
    )
    rule(match, "look"), rule(match, "move_card", card=secret, zone="hand")
    assert game.cards("p1", "hand", "p1") == ["Secret"]
    for viewer in ("p2", "public"):
        shown = str(events_for(match, viewer, match.version - 1, 1))
        assert "Secret" not in shown and repr(secret) not in shown


@pytest.mark.parametrize(
    ("ruling", "details", "words"),
    [
        ("move_card", {"zone": "battle"}, "spell cannot be in play"),
        ("move_card", {"zone": "moon"}, "can be moved to: deck, hand"),
        ("move_card", {"zone": "p2.hand"}, "only its owner's"),
        ("move_card", {"zone": "mana", "marks": {"under": 3}}, "A mark is named"),
        ("move_card", {"zone": "mana", "marks": {"slot": "a1"}}, "has no slot"),
        ("move_card", {}, 'needs "zone"'),
        ("set_counter", {"counter": "power", "value": 1}, "worked out"),
        ("set_counter", {"counter": "damage", "value": 10**30}, "whole number"),
        ("note", {}, 'takes no "card"'),
    ],
)
def test_a_senseless_correction_is_refused_and_changes_nothing(ruling, details, words):
    game = duel(spell("Ash", "Draw a card."), p1={"discard": ["Ash"]})
    head = game.match.head
    assert words in refusal(rule, game.match, ruling, card=handle(game, "Ash"), **details)[1]
    assert game.match.head == head
