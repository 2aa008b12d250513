"""The errata that ship with a game, as `cards show` and `verify --cards` meet them."""

import json

import pytest
from typer.testing import CliRunner

from domain.cards.pool import load_pools
from replay import selfplay
from replay.export import export
from server.cli import app

CARD = """<cockatrice_carddatabase><cards><card><name>PANOPTER</name><color>L</color><manacost>5</manacost>
<type>Creature - Lamp</type><pt>{}</pt><text>Blocker</text></card></cards></cockatrice_carddatabase>"""


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def cards(tmp_path):
    (path := tmp_path / "cards.xml").write_text(CARD.format(4500))
    return path


@pytest.mark.parametrize(("written", "warnings"), [(4500, 1), (4000, 0)])
def test_cards_show_gives_the_erratum_whatever_the_file_said(cards, written, warnings):
    cards.write_text(CARD.format(written))
    show = ("cards", "show", "Panopter", "--game", "kaijudo", "--cards", cards)
    card = json.loads(run(*show, "--json").stdout)
    assert (card["stats"]["power"], card["erratum"], len(card["warnings"])) == (
        4000,
        "Its power is 4000.",
        warnings,
    )
    assert "Erratum" in run(*show).stdout


def test_an_organisers_own_errata_have_the_last_word(cards, tmp_path):
    (own := tmp_path / "own.toml").write_text('game = "kaijudo"\n[Panopter]\npower = 4500')
    assert load_pools([cards, own])["kaijudo"].find("Panopter").face.stats["power"] == 4500


@pytest.mark.parametrize(("revision", "status"), [(1, 0), (2, 3)])
def test_only_a_match_from_before_the_errata_may_hold_the_uncorrected_card(cards, tmp_path, revision, status):
    pool = load_pools([cards], errata=False)["kaijudo"]
    deck = {**pool.starter_decks["wildfire"], pool.find("Panopter").face: 1}
    match = selfplay.seated("kaijudo", [("a", deck), ("b", deck)], 1, revision=revision)
    match.concede("p1", selfplay.next_stamp(match))
    (path := tmp_path / "old.match").write_bytes(export(match, "judge", signer := selfplay.signer_for(1)))
    assert run("verify", path, "--key", signer.key, "--cards", cards).exit_code == status
