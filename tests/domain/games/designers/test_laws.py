"""The engine's laws hold for the designers' cards, tokens included."""

from unittest.mock import patch

import pytest

from domain.cards.compiler.readback import read_back
from domain.games import ruleset
from domain.table.face import Face
from domain.table.seats import JUDGE, PUBLIC
from domain.views.cache import perspective_of
from replay.audit import audit
from replay.checks.report import FAILS
from replay.export import export
from replay.matchfile import read
from tests.domain.games.designers.sheets import sheet
from tests.domain.games.zumbi.arena import facing, spell, unit
from tests.domain.match.test_rewinds import assert_holds_up, finish, rule
from tests.domain.playing import facts_of, play, seated
from tests.replay.samples import SIGNER

GAMES = ("time-is-key", "zumbi", "zeitgeist")


def whole_sheet(game, seed, folly):
    deck = dict.fromkeys(sheet(game).values(), 2)
    with patch.object(type(ruleset(game)), "deck_problems", lambda *_: []):
        match = seated(game, seed, [deck] * 2, {"max_turns": 24})
    for _ in play(match, seed, folly=folly):
        pass
    return match


@pytest.mark.parametrize("game", GAMES)
def test_every_card_reads_back(game):
    for face in sheet(game).values():
        assert all(read_back(face, ruleset(game)))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("folly", [0, 0.5])
def test_bots_and_fools_play_a_whole_sheet_and_no_card_is_lost(game, folly):
    match = whole_sheet(game, 1, folly)
    dealt = sum(fact.size for fact in facts_of(match.records) if fact.kind == "deal")
    whole, public = (perspective_of(match, viewer).table for viewer in (JUDGE, PUBLIC))
    assert match.state.status == "finished" and len(whole.cards) == dealt
    assert [zone.count for zone in public.zones.values()] == [len(z.cards) for z in whole.zones.values()]


def test_a_token_is_known_to_nobody_before_it_is_made_and_to_everybody_after():
    game = facing(unit("Pal"), unit("Ox"), hand=[spell("Spawn", "Summon a 2/3 Rat with Taunt.")])
    assert "2/3 Rat token" not in perspective_of(game.match, PUBLIC).cards()["p1"]
    game.play("Spawn", "F2")
    assert perspective_of(game.match, PUBLIC).cards()["p1"]["2/3 Rat token"]["stats"]["hp"] == 3
    assert game.marks("2/3 Rat token") == {"slot": "F2", "new": True, "gains": "Taunt"}
    assert game.counter("p1.score") == 5 + 3


def test_a_match_with_tokens_is_rewound_and_verified():
    maker = unit("Maker", "When played, summon two 1/1 Rats. When this attacks, summon a copy of the target.")
    with patch.object(type(ruleset("zumbi")), "deck_problems", lambda *_: []):
        match = seated("zumbi", 1, [{maker: 12}, {unit("Ox"): 12}], {"max_turns": 8})
        for _ in play(match, 1, actions=14):
            pass
        assert any(fact.kind == "deal" and fact.size == 1 for fact in facts_of(match.records))
        rule(match, "rewind", to=match.version - 1, order="reshuffle")
        finish(match)
        assert_holds_up(match)
        for viewer in (JUDGE, "p2"):
            report = audit(read(export(match, viewer, SIGNER)))
            assert [check for check in report.checks if check.result == FAILS] == []
    assert Face.read(maker.name, maker.pinned()).tokens[0].stats == maker.tokens[0].stats
