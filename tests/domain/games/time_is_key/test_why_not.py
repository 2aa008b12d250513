"""Each reason names the one obstacle: take it away, and the option is there."""

import pytest

from tests.domain.correcting import mark, put
from tests.domain.games.time_is_key.races import cast, hurt, lasting, race, spell, unit, waiting

HOLD = {"hand": ["Pebble"]}


def uses(game):
    return [label for label in game.offers if label.startswith("Use")]


def test_a_spell_needs_an_empty_spell_zone():
    game = race(
        {
            "hand": [spell("Zap", "Draw a card.")],
            "spell": [waiting(lasting("Slow", "Your units get +1 Atk."), 5)],
        }
    )
    assert game.why_not("Zap") == ["Zap can't be placed: your spell zone holds Slow."]
    assert "Place Zap (wait 0)" in put(game, "Slow", "graveyard").offers


def test_a_waiting_unit_does_not_attack():
    game = race({"waiting": [waiting(unit("Late"), 3)], "battlefield": [unit("Early")]}).do("Go to battle")
    assert game.why_not("Late") == ["Late can't attack: it is waiting, and its countdown is at 2."]
    assert "Attack with Late (1/1)" in put(game, "Late", "battlefield").offers


def test_only_one_unit_attacks_the_player():
    game = race({"battlefield": [unit("One"), unit("Two")]}, {"battlefield": [unit("Foe"), unit("Other")]})
    game.do("Go to battle").do("Attack with One").do("Attack p2")
    assert game.why_not("One") == ["One can't attack: its attack has been declared already."]
    game.do("Attack with Two")
    assert game.why_not("Two") == ["Two can't attack p2: only one unit may attack a player, and One does."]
    assert "Attack p2" in mark(game, "One", "attacking", None).offers


def test_an_ability_needs_its_price_and_works_once_a_turn():
    game = race({"battlefield": [unit("Sage", text="Pay 3 time: Draw a card.")]}, time=(2, 20))
    words = "Sage can't use its ability: {} (line 1 of your Sage)."
    assert game.why_not("Sage", "activate") == [words.format("it costs 3 time, and you have 2")]
    mark(game, None, "p1.time", 9).do("Use Sage")
    assert game.why_not("Sage", "activate") == [words.format("it has been used once this turn")]


def test_a_price_in_hidden_cards_is_told_only_to_their_holder():
    sage = unit("Sage", text="Discard a Dune card: Draw a card.")
    told = []
    for held in (unit("Held", kinds=("Dune",)), unit("Held")):
        game = race({"battlefield": [sage], "hand": [held]})
        assert bool(game.why_not("Sage", "activate")) != bool(uses(game))
        told += [game.why_not("Sage", viewer=viewer) for viewer in ("p2", "official")]
    assert told[:2] == told[2:]
    assert "Sage can't use its ability: that depends on cards that you cannot see." in told[0]


def test_a_card_that_an_effect_cannot_choose():
    units = [unit("Big", atk=5), unit("Small"), unit("Tiny")]
    game = cast(
        "Destroy target enemy unit with Atk 2 or less.",
        {"battlefield": [unit("Mine")]},
        {"battlefield": units},
    )
    assert game.why_not("Big", "choose") == [
        "Big can't be chosen: its atk is 5, and must be at most 2 (line 1 of your Trick)."
    ]
    assert game.why_not("Mine", "choose") == [
        "Mine can't be chosen: it is in your battlefield, and the choice is from p2's battlefield"
        " (line 1 of your Trick)."
    ]
    assert any(label.startswith("Mine") for label in put(game, "Mine", "p2.battlefield").offers)


def test_tk18_an_ability_with_no_target_is_not_offered_even_at_1_time():
    veto = unit("Veto", text="Pay 1 time: Counter target enemy spell.")
    game = race({"battlefield": [veto]}, {"hand": [spell("Zap", "Draw a card.", wait=2)]}, time=(1, 20))
    assert uses(game) == []
    assert game.why_not("Veto", "activate") == [
        "Veto can't use its ability: it would do nothing, since no card fits (line 1 of your Veto)."
    ]
    assert len(uses(put(game, "Zap", "spell"))) == 1


@pytest.mark.parametrize(
    ("text", "side", "offered"),
    [
        ("Activate: Heal target friendly unit by 2.", {}, False),
        (
            "Activate: Heal target friendly unit by 2.",
            {"battlefield": [hurt(unit("Hurt", health=3), 1)]},
            True,
        ),
        ("Activate: Draw a card.", {"whole deck": []}, False),
        ("Activate: Hasten target friendly card by 1.", {}, False),
        ("Activate: Deal 1 damage to target enemy unit. Gain 1 time.", {}, True),
        ("Activate: Choose an enemy unit. Exile it.", {}, False),
        ("Activate: You may destroy target enemy unit. If you do, gain 1 time.", {}, False),
        ("Sacrifice this unit: Target friendly unit gets +1 Atk.", {}, False),
        ("Sacrifice this unit: Return a unit from your graveyard to your hand.", {}, True),
        ("Activate: Return a unit from your graveyard to your hand.", {}, False),
        # The hand holds no Dune, but the opponent does not know that.
        ("Activate: Put a Dune unit from your hand into your waiting zone.", {}, True),
    ],
)
def test_tk18_only_public_facts_show_that_an_ability_would_do_nothing(text, side, offered):
    game = race({**HOLD, **side, "battlefield": [unit("User", text=text), *side.get("battlefield", ())]})
    assert bool(uses(game)) == offered
