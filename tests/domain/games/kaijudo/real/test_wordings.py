"""Turns of phrase that the real cards showed to be easy to misread, on cards of our own."""

import pytest

from domain.cards.printed import Printed
from tests.domain.games.kaijudo.real.stage import Stage, at_rest, attack, first, held, power, targets
from tests.domain.games.kaijudo.table import creature, next_turn, spell, tapped
from tests.domain.scene import compiler


def ours(make, text):
    return Stage({"Hero": make("Hero", text)}, "Hero")


def test_kj17_power_given_with_no_end_lasts_for_the_turn():
    game = ours(spell, "Target creature gets +500 power.").played({"battle": ["Pup"]})
    assert (power(game, "Pup"), power(next_turn(game), "Pup")) == (2500, 2000)


def test_what_is_said_of_a_card_that_an_if_picked_falls_under_that_if():
    hero = ours(
        spell,
        "If you have no shields, tap target creature. If it's level 2, banish it. Otherwise, draw a card.",
    )
    assert hero.played(None, {"battle": ["Cub"]}).count("p1", "hand") == 0
    assert hero.played({"shields": []}, {"battle": ["Cub"]}).count("p1", "hand") == 1
    assert held(hero.played({"shields": []}, {"battle": ["Pup"]}), "p2", "discard") == ["Pup"]


def test_a_declined_deed_of_the_opponents_names_no_card():
    hero = ours(spell, "You may have your opponent discard a card. If that card is a spell, draw 4 cards.")
    assert hero.played(None, {"hand": ["Jolt"]}).do("Yes").count("p1", "hand") == 4
    assert hero.played(None, {"hand": ["Jolt"]}).do("No").count("p1", "hand") == 0


def test_that_card_is_the_pick_and_not_all_that_were_shown():
    hero = ours(
        spell,
        "Reveal the top 2 cards of your deck. Choose a spell from among them."
        " Put that card into your mana zone.",
    )
    assert held(hero.played({"deck": ["Cub", "Jolt"]}), "p1", "mana") == ["Jolt"]


def test_those_shields_are_the_ones_picked_from_among_them():
    hero = ours(
        spell, "If you have 3 or more shields, choose 2 of them. Put those shields into your mana zone."
    )
    assert held(first(hero.played(), 2), "p1", "mana") == ["Pebble"] * 2


def test_the_rest_is_put_away_though_the_pick_is_declined():
    hero = ours(
        spell,
        "Look at the top 2 cards of your deck."
        " You may put one of them into your hand and put the rest into your mana zone.",
    )
    assert held(hero.played({"deck": ["Cub", "Jolt"]}).do(), "p1", "mana") == ["Cub", "Jolt"]


def test_that_player_is_still_the_same_after_a_choice_of_nothing():
    hero = ours(
        spell,
        "Tap target creature. That player chooses one of their untapped creatures. That player draws a card.",
    )
    assert hero.played(None, {"battle": ["Cub"]}).count("p2", "hand") == 1


def test_and_or_allows_just_one():
    game = ours(spell, "Discard a creature and/or a spell from your hand.").played({"hand": ["Cub", "Jolt"]})
    assert held(game.do().do("Jolt"), "p1", "hand") == ["Cub"]


def test_a_permission_for_attacking_creatures_reaches_those_about_to_attack():
    hero = ours(spell, "This turn, your attacking creatures can attack untapped creatures.")
    assert targets(hero.played({"battle": ["Pup"]}, {"battle": ["Cub"]}), "Pup") == ["Cub", "p2"]


def test_an_ability_can_watch_where_a_card_is_played_from():
    watcher = ours(creature, "Whenever you summon a creature from your hand, draw 3 cards.")
    assert watcher.standing({"hand": ["Pup"]}).do("Summon Pup").count("p1", "hand") == 3
    watcher = ours(creature, "Whenever you summon a creature from your discard pile, draw 3 cards.")
    assert watcher.standing({"hand": ["Pup"]}).do("Summon Pup").count("p1", "hand") == 0


def test_a_tie_has_no_winner_to_replace_the_banishing():
    hero = ours(
        creature,
        "Whenever this creature wins a battle and the losing creature would be banished,"
        " draw a card instead.",
    )
    for rival, drawn in (("Pebble", 1), ("Pup", 0)):
        game = attack(hero.standing(None, {"battle": [tapped(rival)]}), "Hero", rival)
        assert game.count("p1", "hand") == drawn


def test_a_card_that_saves_itself_still_saves_those_banished_with_it():
    hero = ours(
        creature, "If one of your Fire creatures would be banished, put it on top of your deck instead."
    )
    game = next_turn(hero.standing({"battle": ["Pup"]}, {"hand": ["Quake"]})).do("Cast Quake")
    assert (sorted(game.cards("p1", "deck")[:2]), at_rest(game, "p2")) == (["Hero", "Pup"], True)


@pytest.mark.parametrize(
    ("typed", "meant", "warnings"),
    [
        (
            "Tap target creature. if it is level 2, untap it.",
            "Tap target creature. If it is level 2, untap it.",
            0,
        ),
        ("Tap all creature s that are level 9.", "Tap all creatures that are level 9.", 1),
        ("Tap Tap all creatures.", "Tap all creatures.", 1),
        ("Tap tap all creatures.", "Tap all creatures.", 1),
        ("Tap each creature that level 9.", "Tap each creature that is level 9.", 1),
        ("Choose 4 creatures. Untap thos creatures.", "Choose 4 creatures. Untap those creatures.", 1),
        (
            "Draw a card for each creature that were banished this turn.",
            "Draw a card for each creature that was banished this turn.",
            0,
        ),
        (
            'Each creature gets "Powerful Attacker +500" this turn.',
            "Each creature gets Powerful Attack +500 this turn.",
            0,
        ),
        (
            'Each creature gets "Guard" this turn. A creature that has "Guard" stays at home.',
            "Each creature gets Guard this turn.",
            0,
        ),
    ],
)
def test_a_slip_is_read_as_what_was_meant(typed, meant, warnings):
    read = compiler("kaijudo").compile(Printed("Hero", "spell", {}, typed))
    assert (read.why, len(read.warnings)) == ("", warnings)
    assert read.face.abilities == spell("Hero", meant).abilities
