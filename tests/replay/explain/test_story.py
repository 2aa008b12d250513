"""A story of one game explains each of its facts as the story of the whole match does."""

import pytest

from domain.cards.pool import load_pool
from domain.games import ruleset
from domain.match.match import Match, Stamp
from domain.views.perspective import Perspective
from replay.story import Story
from replay.why import why, why_in


@pytest.mark.slow
@pytest.mark.parametrize("game", ["kaijudo", "zumbi"])
def test_why_is_the_same_from_the_beginning_of_the_game_through_rewinds_within_and_across_games(game):
    match = Match.create("m", game, bytes(32), Stamp(0), {"must_win": True})
    for seat in ("p1", "p2"):
        match.join(seat, seat, next(iter(load_pool(ruleset(game)).starter_decks.values())), "", Stamp(0))
    rewinds = {26: 21, 44: 8, 48: 40}
    while (seq := match.version + 1) < 62:
        stamp = Stamp(seq * seq * 100)
        if seq in (14, 32, 52):
            match.draw("p1", stamp, "game")
            match.draw("p2", stamp, "game")
        elif seq in rewinds:
            match.rule("j", "Jo", "rewind", "So.", stamp, to=rewinds[seq], order="reshuffle")
        else:
            match.act(*match.bot_choice(seq), stamp)
    shortened = 0
    for event in Story(match, "p1").read_to().events:
        for fact in event["facts"][-1:]:
            story = Story.of_game(match, "p1", event["seq"], lambda at: Perspective("p1"))
            assert why_in(story, event["seq"], fact["n"]) == why(match, "p1", event["seq"], fact["n"])
            shortened += story.happenings[0].event > 3
    assert shortened > 10
