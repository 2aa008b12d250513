"""The errata that ship with Kaijudo settle every difference between the community's files."""

import re
import tomllib

import pytest

from domain.cards.compiler.readback import read_back
from domain.cards.files.errata import read_errata, with_errata
from domain.cards.files.finding import read_card_files
from domain.table.names import name_key


@pytest.fixture(scope="module")
def printings(sources, pool):
    return [
        printing
        for file in read_card_files(list(sources.values()))
        for printing in file.printings(pool.rules)
    ]


def test_no_difference_in_effects_or_numbers_is_left_unsettled(pool):
    assert [(card.name, each.field) for card in pool.from_files for each in card.disagreements] == []
    assert [card.name for card in pool.from_files if "is passed over" in "".join(card.warnings)] == []


def test_each_erratum_is_of_a_real_card_and_changes_nothing_that_it_has_corrected(pool, printings):
    assert set(read_errata(pool.rules)) <= {pool.rules.card_key(each.name) for each in printings}
    once = with_errata(pool.rules, printings)
    assert with_errata(pool.rules, once) == once


def test_the_errata_hold_no_sentence_of_a_real_card(pool, printings):
    written = (pool.rules.folder / "errata.toml").read_text("utf-8")
    assert all(
        len(words.split()) <= 6
        for table in tomllib.loads(written).values()
        for edit in table.get("edits", ())
        for words in edit
    )
    sentences = {part for each in printings for part in re.split(r"[.\n\u2014]| - ", each.fields["text"])}
    held = name_key(written)
    assert [each for each in sentences if len(each.split()) > 4 and name_key(each) in held] == []


def test_panopter_has_the_power_that_two_sources_of_three_give(pool):
    assert pool.faces["Panopter"].stats["power"] == 4000


@pytest.mark.parametrize(("name", "read"), [("Coral-Claw", "may draw a card"), ("Logic Cube", "may reveal")])
def test_what_an_erratum_makes_optional_is_so(pool, name, read):
    assert read in " ".join(read_back(pool.faces[name], pool.rules))
