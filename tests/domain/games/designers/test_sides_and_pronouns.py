"""Whose zone, which card and which slot are meant, where the nearest reading is a wrong one."""

import pytest

from domain.cards.compiler.readback import read_back
from domain.games import ruleset
from tests.domain.games.designers.test_no_guesses import TIME, ZEIT, ZUMBI, compiled
from tests.domain.games.zumbi.arena import facing, unit

EXILES = "When you play this card, you may exile up to 3 creatures from your graveyard. "
ATTACKED = "When a being you control is attacked, "


@pytest.mark.parametrize(
    ("game", "type", "text", "why"),
    [
        (
            ZEIT,
            "zeitgeist",
            "Your opponent chooses one: discard a card, lose 1 life, or send a being to the graveyard.",
            "a choice of three",
        ),
        (ZUMBI, "item", "When this Item takes damage, destroy it.", "takes no damage"),
        (ZUMBI, "spell", "Return an Item from any trash to your hand.", "owner's zones"),
        (TIME, "spell", "Put a creature from either graveyard onto your battlefield.", "owner's zones"),
        (ZUMBI, "spell", "Choose an Item in either trash. Put it into your hand.", "owner's zones"),
        (ZUMBI, "spell", "Choose a unit. Return it to your hand.", "owner's zones"),
        (TIME, "spell", "When you play this card, draw a card.", "as the spell begins to wait"),
        (ZEIT, "being", "After this moves, create a 1/1 Rat token in the slot it was in.", "not remember"),
        (ZUMBI, "unit", "On play: stun each enemy. The next time this dies, destroy them.", '"them"'),
        (ZUMBI, "unit", "On play: discard a unit. When this dies, return that unit to your hand.", '"that"'),
        (ZUMBI, "unit", "Whenever this takes damage from an enemy Spell, destroy it.", "two readings"),
        (TIME, "unit", EXILES + "It waits 1 less time for each card exiled this way.", "has just gone"),
        (
            ZUMBI,
            "unit",
            "On play: stun an ally.\nYour units count as 2 more points for each Ore counter on them.",
            "nothing says when",
        ),
        (ZEIT, "hazard", ATTACKED + "choose an ally. Swap it with the target.", "both are read as"),
        (ZEIT, "hazard", ATTACKED + "swap it with another ally. It becomes the target.", "which of the two"),
    ],
)
def test_a_doubtful_card_is_refused(game, type, text, why):
    card = compiled(game, type, text)
    assert card.face is None
    assert why in card.why


@pytest.mark.parametrize(
    ("game", "type", "text", "read"),
    [
        (ZUMBI, "spell", "Return an Item from any trash to its owner's hand.", "from the trash"),
        (TIME, "unit", "Can't attack creatures that have not attacked yet.", "have yet to attack"),
        (TIME, "unit", EXILES + "This card waits 1 less time for each card exiled this way.", "hasten this"),
        (
            ZEIT,
            "zeitgeist",
            "Choose a being. If its Move is 1 or more, rotate it. If its Move is 2 or more, destroy it.",
            "each of these that applies",
        ),
        (ZEIT, "being", "When this dies, move an ally to the slot this being was in.", "this card's slot"),
        (
            ZEIT,
            "hazard",
            ATTACKED + "swap it with another being you control. That being becomes the new target.",
            "make the chosen card the attack's target",
        ),
        (
            ZEIT,
            "being",
            "When this attacks, choose an enemy. Deal 1 damage to the defending being.",
            "damage to the attacked card",
        ),
        (ZUMBI, "spell", "Reveal the top 3 cards of your deck. Put that card into your hand.", "those cards"),
    ],
)
def test_a_plain_card_is_read(game, type, text, read):
    card = compiled(game, type, text)
    assert card.face, card.why
    assert read in " ".join(read_back(card.face, ruleset(game)))


@pytest.mark.parametrize(
    ("game", "type", "text", "warning"),
    [
        (TIME, "spell", "Gain time equal to the number of turns this card waited.", "printed wait"),
        (ZUMBI, "unit", "Your healing effects restore 2 additional HP.", "whoever's effect"),
    ],
)
def test_what_is_assumed_is_warned_of(game, type, text, warning):
    card = compiled(game, type, text)
    assert card.face and warning in " ".join(card.warnings)


def test_the_slots_beside_a_unit_are_in_its_row():
    mother = unit("Mother", "When this attacks, put a 0/2 Spore token in each empty slot beside it.")
    game = facing(mother, unit("Wall", hp=90, atk=0)).attack("Mother", "Wall")
    assert game.board("p1") == {"F1": "Mother", "F2": "0/2 Spore token"}
