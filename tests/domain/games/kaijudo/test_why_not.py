"""Each reason names the one obstacle: take it away, and the option is there."""

import pytest

from replay.sight import NoSuchError
from tests.domain.correcting import mark, put
from tests.domain.games.kaijudo.table import casting, creature, duel, pebbles, spell, tapped

BEAR, DROP = creature("Bear", level=5), creature("Drop", civilizations=("Water",))
WALL = creature("Wall", "Blocker")


def test_mana():
    game = duel(BEAR, DROP, p1={"hand": ["Bear"], "mana": pebbles(4), "discard": ["Drop"]})
    assert game.why_not("Bear", "summon") == [
        "Bear can't be summoned: it needs 5 mana, and you have 4 untapped."
    ]
    assert "Summon Bear" in put(game, "Drop", "mana").offers


def test_a_civilization():
    game = duel(DROP, creature("Spring", civilizations=("Water",)), p1=casting("Drop", discard=["Spring"]))
    assert game.why_not("Drop", "summon") == [
        "Drop can't be summoned: it needs a Water card in your mana zone."
    ]
    assert "Summon Drop" in put(game, "Spring", "mana").offers


def test_the_order_of_a_turn():
    cub = creature("Cub")
    game = duel(BEAR, cub, p1=casting("Cub", battle=["Bear"]), p2={"shields": pebbles(1)})
    assert game.why_not("Cub") == [
        "Cub can't be charged: that is done once in your own turn, straight after the draw."
    ]
    game.do("Attack p2").do()
    assert game.why_not("Cub", "summon") == [
        "Cub can't be summoned: summoning and casting come before the turn's first attack."
    ]
    assert game.why_not("Bear", "attack") == ["Bear can't attack: it is tapped."]
    assert "Attack p2 with Bear" in mark(game, "Bear", "tapped", None).offers


def test_a_new_creature_and_an_untapped_target():
    game = duel(BEAR, DROP, p1={"battle": [("Bear", {"new": True})]}, p2={"battle": ["Drop"]})
    assert game.why_not("Bear", "attack") == [
        "Bear can't attack: it arrived this turn, and has no Fast Attack."
    ]
    mark(game, "Bear", "new", None)
    said = "Bear can't attack Drop: only a tapped creature can be attacked."
    assert said == game.why_not("Bear")[0] == game.why_not("Drop")[0]
    assert "Attack Drop with Bear" in mark(game, "Drop", "tapped", True).offers


def test_a_line_of_the_opponents_card():
    warden = creature("Reef Warden", "Blocker\nEnemy creatures can't attack.")
    game = duel(BEAR, warden, p1={"battle": ["Bear"]}, p2={"battle": [tapped("Reef Warden")]})
    assert game.why_not("Bear", "attack") == [
        "Bear can't attack p2 or Reef Warden: line 2 of p2's Reef Warden forbids it."
    ]
    assert "Attack p2 with Bear" in put(game, "Reef Warden", "discard").offers


def test_a_defender_who_is_never_asked_can_learn_why():
    ghost = creature("Ghost", "This creature can't be blocked.")
    game = duel(
        ghost, WALL, BEAR, p1={"battle": ["Ghost", "Bear"]}, p2={"battle": ["Wall"], "shields": pebbles(3)}
    )
    assert game.do("Attack p2 with Ghost").asking == ("p1", "break")
    assert "Wall can't block Ghost: line 1 of p1's Ghost forbids it." in game.why_not("Wall", "block", "p2")
    assert "Block with Wall" in game.do("Break shield 1").do().do("Attack p2 with Bear").offers


def test_a_creature_that_has_to_attack_says_so():
    game = duel(creature("Rager", "This creature attacks each turn if able."), p1={"battle": ["Rager"]})
    assert game.why_not("Rager", "end_turn") == [
        "Rager can't hold back: it must attack if it can (line 1 of your Rager)."
    ]
    assert "End the turn" in mark(game, "Rager", "tapped", True).offers


def test_a_ward_against_targeting():
    keeper = creature(
        "Keeper", "Each of your other creatures can't be the target of your opponent's spells or abilities."
    )
    game = duel(
        spell("Bolt", "You may banish target enemy creature."),
        keeper,
        BEAR,
        p1=casting("Bolt"),
        p2={"battle": ["Keeper", "Bear"]},
    ).do("Cast Bolt")
    assert game.why_not("Bear", "choose") == [
        "Bear can't be chosen: it can't be targeted (line 1 of p2's Keeper)."
    ]
    assert "Bear (p2's battle zone)" in put(game, "Keeper", "discard").offers


def test_a_name_that_means_several_cards_gets_their_handles():
    game = duel(p1={"hand": ["Pebble"], "battle": ["Pebble"]})
    with pytest.raises(NoSuchError, match=r"Give a handle: c\d+ in p1's hand, c\d+ in p1's battle zone"):
        game.why_not("pebble")
