"""What every registered game must do."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from domain.cards.compiler.readback import read_back
from domain.engine import phrases
from domain.games import GAMES, ruleset
from domain.match.events import read_event
from domain.match.match import Match
from domain.table.seats import JUDGE, VIEWERS
from domain.views.cache import events_for, perspective_of
from tests.domain.playing import (
    assert_cards_conserved,
    fingerprint,
    play,
    played,
    seated,
    starter_decks,
    starter_pair,
)
from tests.domain.scene import starter_faces
from tests.domain.swapping import swap_shows_nothing

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.parametrize("game", GAMES)


def test_the_starter_decks_are_legal_and_hold_every_starter_card(game):
    rules = ruleset(game)
    decks = starter_decks(game)
    assert len(decks) == len(list((rules.folder / "starter" / "decks").iterdir())) >= 2
    assert [rules.deck_problems(deck, {}) for deck in decks.values()] == [[]] * len(decks)
    assert {face.name for deck in decks.values() for face in deck} == set(starter_faces(game))
    assert len(starter_faces(game)) >= 45


def test_every_starter_card_reads_back(game):
    for face in starter_faces(game).values():
        assert len(list(filter(None, read_back(face, ruleset(game))))) == len(face.abilities)
        assert bool(face.abilities) == bool(face.text)


@pytest.mark.slow
def test_any_legal_answer_is_accepted_and_every_game_ends(game):
    for seed in range(12):
        match = played(game, seed, folly=1, options={"max_turns": 40})
        assert match.state.status == "finished"


def _laid(table):
    zones = {
        key: [(c.handle, c.name, c.owner, c.readers, c.marks) for c in z.cards]
        for key, z in table.zones.items()
    }
    return zones, table.counters


@pytest.mark.slow
def test_the_table_folded_from_facts_is_the_live_one_and_keeps_every_card(game):
    for seed in range(6):
        match = seated(game, seed)
        live = match.referee.game()
        for _ in play(match, seed, folly=0.3):
            assert _laid(perspective_of(match, JUDGE).table) == _laid(live.table)
            assert_cards_conserved(match, starter_pair(game, seed))


def test_each_viewer_holds_just_the_cards_that_they_may(game):
    match = seated(game, 1)
    for _ in play(match, 1, folly=0.3):
        whole = perspective_of(match, JUDGE).table
        for viewer in VIEWERS[:3]:
            table = perspective_of(match, viewer).table
            assert {key: zone.count for key, zone in table.zones.items()} == {
                k: z.count for k, z in whole.zones.items()
            }
            assert {handle: card.name for handle, card in table.cards.items()} == {
                handle: card.name if card.readers & table.reader else None
                for handle, card in whole.cards.items()
                if card.readers & table.reader or not card.zone.concealed
            }


def test_a_match_loaded_from_its_events_plays_on_alike(game):
    whole = played(game, 2, folly=0.3)
    loaded = Match.opened_by(whole.records[0])
    for record in whole.records[1 : whole.version // 2]:
        loaded.apply(record)
    for record in whole.records[loaded.version :]:
        body = record.body()
        assert (
            loaded.referee.decide(
                read_event(record.header.kind, body), record.header.actor, record.header.time
            ).stored
            == body["then"]
        )
        loaded.apply(record)
    assert loaded.head == whole.head


def test_a_decision_is_the_same_when_it_is_asked_afresh(game):
    match = seated(game, 3)
    live = match.referee.game()
    for _ in play(match, 3, folly=0.3):
        if live.decision is not None:
            again = live.ask_again()
            assert (again.facts, again.ask) == ((), match.state.asked)


@pytest.mark.slow
def test_another_process_with_another_hash_seed_gives_the_same_facts(game):
    script = f"from tests.domain.playing import fingerprint; print(fingerprint({game!r}, range(4)))"
    here = fingerprint(game, range(4))
    for hash_seed in ("1", "4242"):
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=env, text=True)
        assert printed.strip() == here


@pytest.mark.slow
@pytest.mark.parametrize("viewer", ["p1", "p2", "public"])
def test_swapping_cards_that_a_viewer_never_saw_shows_them_nothing(game, viewer):
    spare = list(starter_faces(game).values())
    lengths = [0, 4, 15, 30, 45, 60, 90, 150]
    runs = [
        swap_shows_nothing(game, seed, viewer, starter_pair(game, seed), spare, n)
        for seed, n in enumerate(lengths)
    ]
    assert sum(followed for followed, _ in runs) > sum(lengths) / 3
    assert all(swapped for _, swapped in runs)


@pytest.mark.slow
def test_everything_has_words_and_every_cause_is_a_stated_rule(game):
    layout = ruleset(game).layout
    assert set(layout.titles) == set(ruleset(game).game.ZONES)
    for seed in range(8):
        match = played(game, seed, folly=0.3)
        for event in events_for(match, JUDGE, 0, match.version):
            asked = event["decision"]
            causes = [fact["cause"] for fact in event["facts"]] + ([asked["because"]] if asked else [])
            assert {cause["rule"] for cause in causes if "rule" in cause} <= {*layout.rules, *phrases.RULES}
            assert {fact["verb"] for fact in event["facts"] if "verb" in fact} <= {
                *layout.notes,
                *phrases.NOTES,
            }
            assert all(
                fact["cause"]["fact"] is None or fact["cause"]["fact"] < fact["n"] for fact in event["facts"]
            )
            if asked:
                assert asked["kind"] in {*layout.prompts, *phrases.PROMPTS}
                assert {option["kind"] for option in asked["options"]} <= {*layout.options, *phrases.OPTIONS}


def test_nothing_outside_its_folder_knows_the_game(game):
    folder = ruleset(game).folder
    names = re.compile(rf"""["']{game}["']|games\.{folder.name}\b""")
    sources = [path for package in ("domain", "replay", "server") for path in (ROOT / package).rglob("*.py")]
    knowing = [path for path in sources if folder not in path.parents and names.search(path.read_text())]
    assert knowing == [ROOT / "domain" / "games" / "__init__.py"]
