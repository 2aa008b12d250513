"""A correction is followed by the checks for deaths and losses."""

from domain.views.previews import preview_ruling
from replay import selfplay
from tests.domain.correcting import mark
from tests.domain.games.time_is_key.races import race, times, unit
from tests.domain.match.moves import loaded, rule, view
from tests.domain.scene import STAMP
from tests.replay.samples import pool


def test_a_card_that_a_correction_kills_dies_at_once_and_its_death_triggers():
    martyr = unit("Martyr", 1, text="When this unit is destroyed, gain 3 time.")
    game = race({"battlefield": [martyr]})
    before = times(game)
    mark(game, "Martyr", "damage", 99)
    assert (game.cards("p1", "graveyard"), times(game)[0]) == (["Martyr"], before[0] + 3)


def out_of_time(revision):
    decks = list(pool("time-is-key").starter_decks.items())[:2]
    match = selfplay.seated("time-is-key", decks, 1, options={"disclose": "by_judge"}, revision=revision)
    preview = preview_ruling(match, "ann", "set_counter", STAMP.time, counter="p2.time", value=0)
    return match, preview, rule(match, "set_counter", counter="p2.time", value=0).header.seq


def test_a_correction_that_loses_the_game_has_a_preview_and_can_be_undone():
    match, preview, seq = out_of_time(None)
    assert (
        view(match)["result"]
        == preview["result"]
        == {
            "winner": "p1",
            "reason": "p2 has no time left",
            "text": "{p1} wins: {p2} has no time left.".format(**match.state.names),
        }
    )
    rule(match, "undo", supersedes=seq)
    assert view(match)["table"] == view(match.until(seq - 1))["table"]
    selfplay.play_on(again := loaded(match.records), 3)
    assert (again.state.status, again.version) == ("playing", seq + 4)


def test_in_format_1_the_check_waits_for_the_next_action():
    match, preview, _ = out_of_time(1)
    assert view(match)["result"] is preview["result"] is None
