"""Wordings whose nearest reading is not what is meant are read rightly, or refused with the reason."""

import pytest

from domain.cards.compiler.proofreading.proofreader import Proofreader
from domain.cards.compiler.readback import read_back
from domain.cards.printed import Printed
from domain.games import ruleset

TIME, ZUMBI, ZEIT = "time-is-key", "zumbi", "zeitgeist"


def compiled(game, type, text, **stats):
    return Proofreader(ruleset(game), []).compile(Printed("Draft", type, stats, text))


@pytest.mark.parametrize(
    ("game", "type", "text", "why"),
    [
        (ZUMBI, "spell", "Destroy target Standard and Common enemy.", "how many of the second kind"),
        (ZUMBI, "spell", "Discard a card. If you get at least three, draw a card.", "nothing is rolled"),
        (ZUMBI, "spell", "Draw a card. If the result is even, draw a card.", "nothing is rolled"),
        (TIME, "unit", "When this enters, draw a card. Your opponent can not gain time.", "all the time"),
        (
            ZEIT,
            "being",
            "When this dies, if there is a being in your graveyard, shuffle that being into your deck.",
            "the condition may find several",
        ),
        (ZUMBI, "spell", "Create 1/1 Rat tokens.", "how many tokens"),
        (TIME, "spell", "Summon 1/1 Rats.", "how many tokens"),
        (ZUMBI, "spell", "Move an enemy to your Backline.", "only on its own side"),
        (ZUMBI, "spell", "Choose an enemy. Move it to your Backline.", "its owner's zones"),
        (TIME, "spell", "Put a Golem in your hand.", "where from"),
        (TIME, "spell", "Put a Golem onto the battlefield.", "where from"),
        (ZUMBI, "unit", "On play: heal all allies by 1. In Round 9, heal them by 3 instead.", "name them"),
        (ZUMBI, "unit", "On play: draw a card. It can't be targeted by spells.", "all the time"),
        (ZUMBI, "unit", "While it is your turn, each of them gets +1 ATK.", '"them"'),
        (ZEIT, "zeitgeist", "Enemy beings take 1 damage at the start of their owner's turn.", "no one owner"),
        (ZEIT, "being", "Meditate: Adjacent being recovers 1 HP.", "one such card"),
        (ZEIT, "being", "Meditate: Create a 1/1 Wall token. The token cannot move.", 'card "the" means'),
        (TIME, "unit", "On death: stun an enemy. When that creature dies, draw a card.", "two readings"),
        (TIME, "unit", "Whatever this attacks can't attack on its next turn.", "which card"),
        (TIME, "unit", "Enemy cards take 1 damage as they enter the battlefield.", "this card's own"),
        (TIME, "unit", "Each enemy takes 1 damage when it attacks.", "this card's own"),
        (TIME, "unit", "Enemy cards take 1 damage on entering the battlefield.", "this card's own"),
    ],
)
def test_a_guess_is_refused(game, type, text, why):
    card = compiled(game, type, text)
    assert card.face is None
    assert why in card.why


@pytest.mark.parametrize(
    ("game", "type", "text", "read"),
    [
        (TIME, "spell", "Summon (2) 2/1 Pirate tokens.", "create 2 2/1"),
        (TIME, "spell", "Counter target spell. Lose time equal to the time it had left.", "its time left"),
        (ZEIT, "being", "Zealbond: Rotate this card. Draw a card.", "(if it is not rotated). If you do"),
        (ZUMBI, "spell", "Move a unit to your Backline.", "move a friendly unit"),
        (ZUMBI, "spell", "Move a unit to the enemy Backline.", "move an enemy unit"),
        (ZUMBI, "unit", "The unit that evolves from this card costs 1 CP less.", "You pay 1 less"),
        (ZUMBI, "unit", "Draw a card when you play him.", "Whenever you play this card"),
        (
            ZUMBI,
            "spell",
            "Destroy 2 enemies. Heal an ally by the total HP of those units.",
            "the total HP of those units",
        ),
        (
            ZUMBI,
            "unit",
            "When played, destroy all enemies. This gains 5 HP for each one destroyed.",
            "from among them",
        ),
        (ZUMBI, "unit", "Attackers take 1 damage.", "1 damage to the attacker"),
        (ZEIT, "being", "Monomyth: Put target being in an empty slot next to this.", "empty slot next to"),
    ],
)
def test_what_is_meant_is_read(game, type, text, read):
    card = compiled(game, type, text)
    assert card.face, card.why
    assert read in " ".join(read_back(card.face, ruleset(game)))


def test_only_a_mythical_ignores_its_own_overcast():
    text = "Ignore the Overcast penalty."
    assert compiled(ZUMBI, "unit", text, rarity="Mythical").face
    assert "only a Mythical" in compiled(ZUMBI, "unit", text, rarity="Epic").why
