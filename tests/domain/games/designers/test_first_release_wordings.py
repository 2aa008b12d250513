"""Wordings that the first release read rightly. A card file that has them must still play."""

import pytest

from tests.domain.games.designers.test_no_word_is_dropped import TIME, ZEIT, compiled
from tests.domain.games.time_is_key.races import cast, damage, fight, race, spell, times, unit, waiting
from tests.domain.games.zeitgeist import boards
from tests.domain.games.zeitgeist.boards import FOE, NEIGHBOURS, being, position

ARRIVAL = "When this creature is put into the waiting zone, gain 3 time."


def test_a_unit_is_put_into_the_waiting_zone_when_it_is_placed():
    assert times(race({"hand": [unit("Early", text=ARRIVAL)]}).do("Place Early")) == (23, 20)


def test_a_unit_is_put_into_the_waiting_zone_when_an_effect_moves_it():
    text = "Put each creature from your graveyard into your waiting zone."
    assert times(cast(text, {"graveyard": [unit("Early", text=ARRIVAL)]})) == (23, 20)


@pytest.mark.parametrize(("whose", "time"), [("your", 23), ("your opponent's", 20)])
def test_a_spell_is_put_into_its_owners_spell_zone(whose, time):
    watcher = unit("Watcher", text=f"When a spell is put into {whose} spell zone, gain 3 time.")
    game = race({"battlefield": [watcher], "hand": [spell("Slow", "Draw a card.", wait=2), unit("Ox")]})
    assert times(game.do("Place Slow").do("Place Ox")) == (time, 20)


def test_it_is_the_unit_that_is_put_there_in_either_way():
    watcher = unit("Watcher", text="When a creature is put into your waiting zone, add 2 time to it.")
    side = {"battlefield": [watcher], "hand": [unit("Ox", wait=3)], "graveyard": [unit("Elk", wait=3)]}
    game = cast("Put each creature from your graveyard into your waiting zone.", side).do("Place Ox")
    assert [game.marks(name)["waiting"] for name in ("Ox", "Elk")] == [5, 5]


def test_a_unit_in_the_waiting_zone_is_put_onto_the_battlefield():
    text = "Put a creature in your waiting zone onto the battlefield."
    game = cast(text, {"waiting": [waiting(unit("Ox"), 5), waiting(unit("Elk"), 5)]}).do("Ox")
    assert game.cards("p1", "battlefield") == ["Ox"]


@pytest.mark.parametrize(("answer", "graveyard"), [(["Fee"], ["Fee"]), ([], ["Ox"])])
@pytest.mark.parametrize("who", ["its owner", "your opponent"])
def test_the_threat_falls_on_the_chosen_card_and_not_on_the_price(who, answer, graveyard):
    enemy = {"battlefield": [unit("Ox")], "hand": [unit("Fee")]}
    game = cast(f"Destroy an enemy creature unless {who} discards a card.", None, enemy).do(*answer)
    assert game.cards("p2", "graveyard") == graveyard


@pytest.mark.parametrize(("answer", "graveyard"), [(["Fee"], ["Fee"]), ([], ["Debtor"])])
@pytest.mark.parametrize("verb", ["sacrifice", "destroy"])
def test_a_unit_threatens_itself_unless_a_card_is_discarded(verb, answer, graveyard):
    text = f"When this creature enters the battlefield, {verb} it unless you discard a card."
    game = race({"hand": [unit("Debtor", text=text, wait=0), unit("Fee")]}).do("Place Debtor").do(*answer)
    assert game.cards("p1", "graveyard") == graveyard


@pytest.mark.parametrize(
    ("counted", "dealt"),
    [
        ("you control two or more creatures", [2, 2, 1]),
        ("you control two or more Knights", [2, 1, 1]),
        ("you control three or more Knights", [1, 1, 1]),
        ("your opponent controls two or more creatures", [1, 1, 2]),
    ],
)
def test_all_of_them_are_the_cards_that_the_condition_counts(counted, dealt):
    lord = unit("Lord", text=f"While {counted}, all of them have +1 Atk.", kinds=("Knight",))
    allies = [lord, unit("Rider", 1, 9, kinds=("Knight",)), unit("Cook", 1, 9)]
    game = race({"battlefield": allies}, {"battlefield": [unit("Ox", 1, 9), unit("Elk", 1, 9)]})
    fight(game, ("Rider", "Ox"), ("Cook", "Elk"))
    assert [damage(game, name) for name in ("Ox", "Elk", "Rider")] == dealt


@pytest.mark.parametrize("played", ["you have played", "you've summoned", "you have already played"])
def test_cards_that_you_have_played_are_not_cards_that_you_have(played):
    meant = compiled(ZEIT, "zeitgeist", "Draw a card for each being you played this turn.")
    read = compiled(ZEIT, "zeitgeist", f"Draw a card for each being {played} this turn.")
    assert read.face.abilities == meant.face.abilities


@pytest.mark.parametrize("source", ["a Zeitgeist", "one of your Zeitgeists"])
def test_the_enemy_that_a_spell_damages_is_the_one_rotated(source):
    watcher = being("Watcher", f"Whenever an enemy being is damaged by {source}, rotate it.")
    bolt = boards.spell("Bolt", "Deal 1 damage to target being.")
    game = position(NEIGHBOURS, A=watcher, x=FOE, p1={"hand": [bolt]}).do("Play Bolt").do("Foe")
    assert [bool(game.marks(name).get("rotated")) for name in ("Foe", "Watcher")] == [True, False]


@pytest.mark.parametrize(
    ("game", "type", "text", "why"),
    [
        (TIME, "spell", "Put a creature in your waiting zone.", "where from"),
        (TIME, "spell", "Exile an enemy creature. Destroy it unless you discard a card.", "has just gone"),
        (TIME, "unit", "While you have 3 or more cards in your hand, all of them have +1 Atk.", '"them"'),
        (ZEIT, "being", "Whenever an ally is damaged by a Zeitgeist, destroy it.", "two readings"),
    ],
)
def test_their_unclear_neighbours_are_still_refused(game, type, text, why):
    assert why in compiled(game, type, text).why
