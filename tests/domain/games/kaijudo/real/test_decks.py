"""The community's decks, each against every other."""

import random
from itertools import combinations

import pytest

from domain.match.match import Match
from domain.match.refusal import RefusedError
from replay import matchfile, selfplay
from replay.audit import audit
from replay.checks.report import INTACT
from replay.export import export
from tests.domain.scene import STAMP

SHORT = {
    "online_light_darkness_1": 38,
    "online_light_nature_1": 38,
    "online_water_fire_1": 38,
    "online_water_fire_2": 35,
}


@pytest.mark.parametrize(("name", "count"), SHORT.items())
def test_a_short_deck_cannot_join_and_is_told_its_count(deck_lists, name, count):
    match = Match.create("short", "kaijudo", b"seed", STAMP)
    with pytest.raises(RefusedError, match=f"{count} cards; at least 40"):
        match.join("p1", "Ann", deck_lists[name].deck, "", STAMP)


@pytest.mark.slow
def test_the_legal_decks_play_one_another_and_each_file_verifies_by_itself(deck_lists, bulk):
    legal = [(name, listed.deck) for name, listed in deck_lists.items() if name not in SHORT]
    assert len(legal) == 27
    signer = selfplay.signer_for(0)
    pairs = list(enumerate(combinations(legal, 2)))
    pairs = random.Random(0).sample(pairs, bulk(len(pairs)))
    assert len({name for _, pair in pairs for name, _ in pair}) == len(legal)
    for number, pair in pairs:
        match = selfplay.seated("kaijudo", list(pair), 0, number)
        selfplay.play_on(match)
        report = audit(matchfile.read(export(match, "judge", signer)), [signer.key])
        assert (report.verdict, report.over) == (INTACT, True), report.summary
