"""Deck lists as deck sites and other programs export them."""

import pytest

from domain.cards.decks import LARGEST_DECK_FILE, read_deck
from domain.cards.pool import load_pool
from domain.games import ruleset

RULES = ruleset("kaijudo")
DECK = {"Acorn Squire": 3, "Root Tender": 2}


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    path = tmp_path_factory.mktemp("cards") / "cards.toml"
    card = '["{}"]\nlevel = 1\ncivilizations = ["Water"]\npower = 1000\n'
    path.write_text("".join(map(card.format, ("Æther Eel", "Oeuvre", "Søl", "Sol", "Unit MK2"))), "utf-8")
    return load_pool(RULES, [path])


def listed(form):
    return "".join(form.format(n=n, name=name) + "\n" for name, n in DECK.items())


@pytest.mark.parametrize(
    "form",
    [
        "{n} {name} (JC1) 11 *F*",
        "{n}x {name} *F*",
        "{n} {name} JC1 11",
        "{n} {name} 7CLA 21/110",
        "{n} {name}|JC1|1",
        "{n}x {name} (JC1) 11 *E* ^Have,#37d67a^",
    ],
)
def test_a_printing_and_its_finish_are_no_part_of_the_name(pool, form):
    deck = read_deck(listed(form), pool)
    assert (deck.cards, deck.problems, deck.warnings) == (DECK, [], [])


def test_a_bare_code_with_no_number_could_end_a_name_and_so_gets_a_warning(pool):
    deck = read_deck("3 Acorn Squire JC1\n2 Unit MK2", pool)
    assert deck.cards == {"Acorn Squire": 3, "Unit MK2": 2}
    assert deck.warnings == ['deck, line 1: the note "JC1" is ignored']


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Acorn Squire JC1 2", "is 2 a count or the card's number in its set?"),
        ("3 ACORN SQUIRE ELITE", 'no card named "ACORN SQUIRE ELITE"'),
        ("3 Acorn Squire [Ramp,Maybeboard{noDeck}]", "is it in the deck or not?"),
    ],
)
def test_what_could_be_read_in_two_ways_is_a_problem(pool, line, problem):
    assert problem in read_deck(line, pool).problems[0]


@pytest.mark.parametrize(
    "category",
    ["Maybeboard{noDeck}{noPrice}", "Sideboard,Ramp", "Some day{noDeck}", "Maybeboard{noPrice},Ramp"],
)
def test_a_card_whose_category_is_outside_the_deck_is_left_out(pool, category):
    deck = read_deck(listed("{n}x {name} [Ramp]") + f"2x Prism Moth (jc1) 4 *F* [{category}]", pool)
    assert (deck.cards, deck.sideboard, deck.problems) == (DECK, {"Prism Moth": 2}, [])


def test_a_dek_file_gives_its_deck_its_sideboard_and_the_line_of_a_fault(pool):
    cards = listed('<Cards CatID="11" Quantity="{n}" Sideboard="false" Name="{name}" />')
    cards += '<Cards Quantity="1" Sideboard="true" Name="Prism Moth" />\n<Cards Quantity="1" Name="Zzz" />'
    deck = read_deck(f"<Deck>\n<NetDeckID>0</NetDeckID>\n{cards}</Deck>".encode(), pool)
    assert (deck.cards, deck.sideboard) == (DECK, {"Prism Moth": 1})
    assert deck.problems == ['deck, line 6: no card named "Zzz".']


@pytest.mark.parametrize("saved", [str, str.encode])
def test_the_picture_of_a_sleeve_does_not_count_against_the_size_of_a_list(pool, saved):
    def o8d(size):
        cards = listed('<card qty="{n}">{name}</card>')
        return saved(f'<deck><section name="Main">{cards}</section><sleeve>{"a+/9" * size}</sleeve></deck>')

    assert read_deck(o8d(200_000), pool).cards == DECK
    assert "larger than" in read_deck(o8d(LARGEST_DECK_FILE // 4), pool).problems[0]


def test_a_ligature_may_be_spelt_out_in_a_list_and_in_a_ban_but_two_cards_stay_two(pool):
    deck = read_deck("1 Aether Eel\n1 Œuvre\n1 Søl\n2 Sol", pool)
    assert deck.cards == {"Æther Eel": 1, "Oeuvre": 1, "Søl": 1, "Sol": 2}
    assert '"Æther Eel" is banned in this match' in deck.all_problems(RULES, {"banned": ["aether eel"]})


def test_a_note_that_stands_on_many_lines_is_reported_once(pool):
    deck = read_deck("3 Acorn Squire JC1\n2 Unit MK2 JC1", pool)
    assert deck.warnings == ['deck, line 1: the note "JC1" is ignored']
