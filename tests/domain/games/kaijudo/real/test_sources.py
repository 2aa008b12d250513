"""How much of each source can be played, whether the two agree, and which cards have a test of their own."""

import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from domain.cards.compiler.cache import compile_cards
from domain.cards.files.errata import with_errata
from domain.cards.files.fields import check_fields
from domain.cards.files.finding import read_card_files
from domain.cards.pool import load_pool
from tests.domain.games.kaijudo.real import test_continuous_effects, test_most_used, test_references

DOCS = Path(__file__).resolve().parents[5] / "docs" / "cards.md"


@pytest.fixture(scope="module")
def printings(sources, pool):
    """For each source and card, every printing with its face, or with None if it cannot be played."""
    rules = pool.rules
    listed = [
        (source, check_fields(pool.find(printing.name).name, printing.fields, rules.vocabulary))
        for source, path in sources.items()
        for file in read_card_files([path])
        for printing in with_errata(rules, file.printings(rules))
    ]
    starters = [card.printed for card in load_pool(rules).cards.values()]
    compiled = compile_cards(rules, [printed for _, printed in listed], starters)
    found = {source: defaultdict(list) for source in sources}
    for (source, printed), done in zip(listed, compiled, strict=True):
        found[source][printed.name].append((printed, done.face))
    return found


def playable(cards):
    return {name for name, versions in cards.items() if any(face for _, face in versions)}


@pytest.mark.parametrize(("source", "total"), [("octgn", 990), ("octgn-later", 145), ("cockatrice", 992)])
def test_nine_cards_in_ten_of_each_source_are_playable_and_the_docs_give_the_figure(printings, source, total):
    count = len(playable(printings[source]))
    assert len(printings[source]) == total
    assert count >= 0.9 * total
    assert f"| {count} of {total} |" in DOCS.read_text("utf-8")


def test_every_real_card_is_playable_and_the_docs_say_so(pool):
    assert [card.name for card in pool.from_files if card.face is None] == []
    count = len(pool.from_files)
    assert f"| {count:,} of {count:,} |" in DOCS.read_text("utf-8")
    assert f"all {count:,} real Kaijudo cards" in (DOCS.parents[1] / "README.md").read_text("utf-8")


def test_every_card_of_the_decks_is_playable(deck_lists):
    assert {name: list(listed.problems) for name, listed in deck_lists.items() if listed.problems} == {}


@pytest.mark.parametrize("source", ["octgn", "cockatrice"])
def test_either_source_alone_can_play_each_card_of_the_decks_that_it_has(printings, deck_lists, source):
    used = {face.name for listed in deck_lists.values() for face in listed.deck}
    assert (used & set(printings[source])) - playable(printings[source]) == set()


def words(printed):
    """Without reminders, case, punctuation or layout."""
    return re.findall(r"[+-]?\d+|[a-z]+", re.sub(r"\([^()]*\)", "", printed.text).lower())


def effects(face):
    """A spell does its lines in order, so where they break makes no difference."""
    if face is None:
        return None
    steps = [node[1][1:] if node[0] == "spell" else [node] for _, node in face.abilities]
    return [step for some in steps for step in some]


def test_the_same_words_in_both_sources_compile_to_the_same_effects(printings):
    alike = [
        (name, effects(ours), effects(theirs))
        for name, versions in printings["octgn"].items()
        for octgn, ours in versions
        for cockatrice, theirs in printings["cockatrice"].get(name, ())
        if words(octgn) == words(cockatrice)
    ]
    assert len({name for name, _, _ in alike}) > 800
    assert [name for name, ours, theirs in alike if ours != theirs] == []


def cards_with_a_test():
    return {
        name
        for module in (test_continuous_effects, test_most_used, test_references)
        for test in vars(module).values()
        for mark in getattr(test, "pytestmark", ())
        if mark.name == "parametrize"
        for name in mark.args[1]
    }


def test_a_hundred_real_cards_have_a_test(pool):
    assert len(cards_with_a_test() & {card.name for card in pool.from_files}) >= 100


@pytest.mark.parametrize("counted", [lambda copies: copies, bool], ids=["by copies", "by decks"])
def test_the_25_most_used_cards_have_a_test_and_so_do_those_that_tie_with_them(deck_lists, counted):
    uses = Counter()
    for listed in deck_lists.values():
        uses.update({face.name: counted(copies) for face, copies in listed.deck.items()})
    _, least = uses.most_common(25)[-1]
    assert {name for name, count in uses.items() if count >= least} - cards_with_a_test() == set()
