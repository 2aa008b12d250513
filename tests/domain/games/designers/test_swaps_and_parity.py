"""Swaps, items that change units, odd and even, "the rest", and a dying card's counters."""

import pytest

from tests.domain.games.designers.test_no_guesses import TIME, ZEIT, ZUMBI, compiled
from tests.domain.games.designers.test_plain_readings import CAT, ELK, OX, TWO_EACH, WALL
from tests.domain.games.time_is_key import races
from tests.domain.games.time_is_key.races import cast, race, times, waiting
from tests.domain.games.zeitgeist.boards import FOE, FRIEND, NEIGHBOURS, being, position
from tests.domain.games.zumbi.arena import arena, facing, hurt, item, spell, unit

AXE = item("Axe", "The attached unit gets +3 ATK.")


@pytest.mark.parametrize(
    ("game", "type", "text", "why"),
    [
        (TIME, "spell", "Swap the health of three units.", "between two cards"),
        (TIME, "spell", "Swap an enemy unit with a unit in your hand.", "a card of yours"),
        (TIME, "spell", "Swap a unit with another unit.", "where the other card is"),
        (ZEIT, "being", "Zealbond: Pay 2 Zeal: Swap this card with a card in your hand.", "on the field"),
        (ZUMBI, "spell", "Attach an item from your trash to an enemy unit.", "its own player's"),
        (ZUMBI, "spell", "Attach an item from your deck to a unit.", "search your deck"),
    ],
)
def test_a_swap_that_cannot_be_made_is_refused(game, type, text, why):
    card = compiled(game, type, text)
    assert card.face is None and why in card.why


@pytest.mark.parametrize(
    "text",
    [
        "Swap the current HP of a friendly unit and an enemy unit.",
        "Choose one of your units and one enemy unit. They swap their current HP.",
        "Swap a friendly unit's HP with that of an enemy unit.",
    ],
)
def test_two_units_swap_their_health(text):
    game = facing(hurt(unit("Ann", hp=9), 7), unit("Foe", hp=6), hand=[spell("Mirror", text)]).play("Mirror")
    assert (game.damage("Ann"), game.marks("Foe")["hp"]) == (3, 2)


def test_a_unit_swapped_into_the_waiting_zone_takes_over_the_countdown():
    text = "Swap a creature on your battlefield with one in your waiting zone."
    game = cast(text, {"battlefield": [OX], "waiting": [waiting(ELK, 5)]})
    assert (game.cards("p1", "battlefield"), game.marks("Ox")) == (["Elk"], {"waiting": 4})


def test_a_card_swapped_into_play_takes_over_the_slot():
    mole = unit("Mole", "Activate: Swap this unit with a unit in your trash.")
    game = facing(mole, WALL, trash=[unit("Ann"), AXE]).do("Use")
    assert (game.board("p1"), game.cards("p1", "trash")) == ({"F1": "Ann"}, ["Axe", "Mole"])
    mole = being("Mole", "Activate: Swap this being with a being in your graveyard.")
    board = position(NEIGHBOURS, A=mole, x=FOE, p1={"graveyard": [FRIEND]}).go("Use")
    assert (board.at("Friend").lower(), board.cards("p1", "graveyard")) == ("e3", ["Mole"])


def test_an_item_is_attached_from_the_trash():
    rita = unit("Rita", "Activate: Attach up to two Items from your trash to it for free.")
    game = facing(rita, WALL, trash=[AXE, AXE]).do("Use").do("Axe", "Axe")
    assert game.marks("Rita")["atk"] == 8


def test_a_stolen_item_works_for_the_thief_and_goes_to_its_owners_trash():
    thief = unit("Thief", "Activate: Steal an Item from an enemy unit and attach it to her.")
    doom = spell("Doom", "Destroy each friendly unit.")
    game = facing(thief, unit("Foe"), their_hand=[AXE], hand=[doom]).end().play("Axe").end().do("Use")
    assert (game.marks("Thief")["atk"], game.marks("Foe").get("atk")) == (5, None)
    game.play("Doom")
    assert (game.cards("p2", "trash"), game.count("p1", "beneath")) == (["Axe"], 0)


def test_an_item_is_passed_on():
    baton = item(
        "Baton", "+3 ATK.\nAfter the attached unit attacks, move this item to another friendly unit."
    )
    game = arena(TWO_EACH, x=WALL, y=unit("Gate"), A=unit("Ann"), B=unit("Bob"), hand=[baton])
    game.do("Play Baton").do(game.offers[0]).attack("Ann", "Wall")
    assert (game.damage("Wall"), game.marks("Ann").get("atk"), game.marks("Bob")["atk"]) == (5, None, 5)


def test_a_unit_attacks_only_in_even_rounds():
    game = facing(unit("Piston", "Can only attack in even-numbered rounds."), WALL, round=5)
    assert not game.can("Attack with Piston") and game.end(2).can("Attack with Piston")


@pytest.mark.parametrize(("time", "marks"), [(20, {"atk": 3}), (19, {})])
def test_a_players_counter_is_odd_or_even(time, marks):
    knight = races.unit("Knight", text="While your time is an even number, this card has +2 Atk.")
    assert race({"battlefield": [knight], "hand": [OX]}, time=(time, 20)).marks("Knight") == marks


def test_a_cards_number_is_odd_or_even():
    game = cast("Destroy each unit with odd health.", p2={"battlefield": [OX, races.hurt(ELK, 1)]})
    assert game.cards("p2", "battlefield") == ["Elk"]


@pytest.mark.parametrize(
    "text",
    [
        "Each player chooses one of their units and destroys the rest.",
        "Each player chooses a unit they control, then sacrifices the rest.",
        "Each player chooses a unit they control. Destroy the rest.",
    ],
)
def test_each_player_keeps_one_unit(text):
    game = cast(text, {"battlefield": [OX, ELK, CAT]}, {"battlefield": [OX, CAT]}).do("Elk").do("Cat")
    assert (game.cards("p1", "battlefield"), game.cards("p2", "battlefield")) == (["Elk"], ["Cat"])


@pytest.mark.parametrize(
    ("text", "gain"),
    [
        ("When this dies, gain 1 time for each rage counter on it.", 3),
        ("When this dies, if it has 3 or more rage counters, gain 2 time.", 2),
    ],
)
def test_a_dying_card_knows_its_counters(text, gain):
    bomb = races.unit("Bomb", text=text), {"rage counters": 3}
    assert times(cast("Destroy each unit.", {"battlefield": [bomb]})) == (20 + gain, 20)


def test_a_sacrificed_card_knows_its_counters():
    bomb = races.unit("Bomb", text="Sacrifice this card: Gain 1 time for each rage counter on it.")
    assert times(race({"battlefield": [(bomb, {"rage counters": 3})]}).do("Use")) == (23, 20)
