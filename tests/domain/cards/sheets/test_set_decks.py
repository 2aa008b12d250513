"""The legal decks that a sheet's new cards are made into."""

from dataclasses import replace

import pytest

from domain.cards.files.sheets.template import write_template
from domain.cards.pool import load_pool
from domain.games import GAMES, ruleset


def renamed(game, count):
    """A sheet of new cards, which have the starter cards' numbers and no text."""
    rules = ruleset(game)
    plain = [card.printed for card in load_pool(rules).cards.values()]
    plain = [
        card for card in plain if card.type == rules.vocabulary.types[0] and card.stats.get("stage", 1) == 1
    ]
    cards = [replace(plain[n % len(plain)], name=f"New {n}", text="") for n in range(count)]
    return write_template(cards, rules, ".csv")


@pytest.mark.parametrize("count", [1, 20, 70])
@pytest.mark.parametrize("game", GAMES)
def test_every_new_card_is_in_a_legal_deck(read, game, count):
    pool = read(game, renamed(game, count), "My Set.csv")
    shipped = list(load_pool(ruleset(game)).starter_decks)
    made = [name for name in pool.starter_decks if name not in shipped]
    assert list(pool.starter_decks) == [*made, *shipped]
    assert made == ["my-set", *(f"my-set-{n}" for n in range(2, len(made) + 1))]
    assert [pool.problems_of(pool.starter_decks[name]) for name in made] == [[]] * len(made)
    assert {face.name for name in made for face in pool.starter_decks[name]} >= {
        f"New {n}" for n in range(count)
    }


def test_a_sheets_deck_never_takes_a_starter_decks_name(read):
    pool = read("zumbi", renamed("zumbi", 1), "barricade.csv")
    assert "New 0" in {face.name for face in pool.starter_decks["barricade-2"]}
    assert "New 0" not in {face.name for face in pool.starter_decks["barricade"]}


def test_a_column_of_copies_is_the_deck_if_that_is_legal(read):
    sheet = "Name,Time,Atk,Health,Text,Copies\n" + "".join(f"New {n},1,1,1,,2\n" for n in range(25))
    assert set(read("time-is-key", sheet).starter_decks["cards"].values()) == {2}
    pool = read("time-is-key", sheet + "One more,1,1,1,,1")
    assert pool.notes[0].endswith("that deck is illegal: 51 cards; exactly 50")
    assert pool.problems_of(pool.starter_decks["cards"]) == []
