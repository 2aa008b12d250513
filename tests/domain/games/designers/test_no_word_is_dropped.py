"""A word that limits an ability is obeyed, or the card is refused with the reason."""

import pytest

from domain.cards.compiler.proofreading.proofreader import Proofreader
from domain.cards.compiler.readback import read_back
from domain.cards.printed import Printed
from domain.games import ruleset

TIME, ZUMBI, ZEIT = "time-is-key", "zumbi", "zeitgeist"


def compiled(game, type, text):
    return Proofreader(ruleset(game), []).compile(Printed("Draft", type, {}, text))


@pytest.mark.parametrize(
    ("game", "type", "text", "why"),
    [
        (ZUMBI, "spell", "An enemy gets -2 ATK, to a minimum of 1.", "can be given a minimum"),
        (TIME, "spell", "Draw a card, gain 1 time, or destroy an enemy card.", "a choice of three"),
        (TIME, "spell", "You may discard a card. If you don't discard a card, lose 2 time.", "which step"),
        (
            ZEIT,
            "being",
            "Whenever this moves next to an enemy, that being takes 1 damage.",
            "may find several",
        ),
        (TIME, "spell", "Put unit from your graveyard into your hand.", "one such card"),
        (ZUMBI, "spell", "Destroy an enemy unit of their choice.", "leave the choice to them"),
        (TIME, "spell", "Deal 2 damage. If it's a unit, deal 4 instead.", "which card it is about"),
        (ZEIT, "being", "Its next attack is inevitable.", "nothing says when"),
        (ZUMBI, "spell", "Deal 4 damage to all units. Defensive units take double damage.", "just dealt"),
        (ZUMBI, "spell", "Deal 4 damage to all units. Friendly units take 1 less damage.", "just dealt"),
        (ZUMBI, "unit", "Whenever this attacks, deal half that much damage to an enemy.", "nothing gives"),
        (TIME, "spell", "Your opponent discards a card of your choice.", "to choose yourself"),
        (TIME, "spell", "Return two different units from your graveyard to your hand.", "different names"),
        (
            TIME,
            "spell",
            "Search your deck for two different units and put them into your hand.",
            "different names",
        ),
        (ZUMBI, "unit", "Acid Burn 2: Units that attack this card take 3 damage.", "make the two agree"),
        (ZEIT, "being", "Heal 3: Pay 1 Zeal: target being recovers 2 HP.", "make the two agree"),
        (ZUMBI, "spell", "Target unit recovers 2 ATK.", "cannot be healed"),
        (TIME, "spell", "Target card recovers 2 Atk.", "cannot be healed"),
        (ZEIT, "zeitgeist", "Target being recovers 2 Move.", "cannot be healed"),
        (ZEIT, "zeitgeist", "Rotate target being 45 degrees.", "only by 90"),
        (TIME, "spell", "Put a card from your opponent's graveyard into your hand.", "its owner's zones"),
        (TIME, "spell", "Choose an enemy card. Put it into your hand.", "its owner's zones"),
        (TIME, "spell", "Shuffle an enemy card into your deck.", "its owner's zones"),
        (
            TIME,
            "spell",
            "Put a unit from your opponent's graveyard into play under your control.",
            "its owner's zones",
        ),
        (ZUMBI, "spell", "Create a 1/1 Rat token in your opponent's Backline.", "own player's side"),
        (ZUMBI, "unit", "Enemy units in its column must attack this card if able.", "all of the opponent's"),
        (ZUMBI, "unit", "Items attached to this card cost 1 less CP.", "yet to be played"),
        (ZUMBI, "spell", "Deal 2000 damage divided as you choose among enemy units.", "at most 1000"),
        (ZUMBI, "unit", "When one of them is destroyed, draw a card.", '"them"'),
        (ZUMBI, "unit", "This card takes the damage instead.", "whose damage"),
        (TIME, "unit", "Cards damaged by this card are exiled instead.", "instead of what"),
        (
            TIME,
            "unit",
            "While this card is in your graveyard, your cards get +1 Atk.",
            "only while it is in play",
        ),
        (ZEIT, "being", "Bond of unity: Adjacent beings get +1 defense.", "until end of turn"),
        (ZEIT, "being", "Bond of unity: That being recovers 1 HP.", '"that" one'),
        (ZEIT, "being", "At the start of your turn, both beings get +1 Move this turn.", '"both"'),
        (ZEIT, "being", "Attacks against this being cost 1 more Zeal.", "only the damage"),
        (
            TIME,
            "unit",
            "Your cards get +1 Atk during your turn and +1 Health during enemy turns.",
            "not clear",
        ),
        (ZEIT, "zeitgeist", "Deal 1 damage to each being in that slot.", '"choose a slot"'),
    ],
)
def test_what_cannot_be_obeyed_is_refused(game, type, text, why):
    card = compiled(game, type, text)
    assert card.face is None and why in card.why


@pytest.mark.parametrize(
    ("game", "type", "text", "read"),
    [
        (ZUMBI, "unit", "Your spells cost 2 less CP, to a minimum of 1.", "(to a minimum of 1)"),
        (
            ZUMBI,
            "spell",
            "Your opponent sacrifices a unit of their choice.",
            "your opponent sacrifices a unit",
        ),
        (ZUMBI, "spell", "Deal 1 damage to two different enemies.", "2 enemy units"),
        (ZUMBI, "unit", "Lifesteal: Heals for the damage it deals with attacks.", "with an attack"),
        (
            ZUMBI,
            "unit",
            "At the end of your turn, this gains 1 HP for each CP you have (maximum 3 HP).",
            "at most 3",
        ),
        (TIME, "unit", "Once during your End Phase, you may pay 1 time to draw a card.", "the end phase"),
        (TIME, "unit", "Whenever you place a card in your spell zone, gain 1 time.", "you place a spell"),
        (TIME, "unit", "Whenever a card leaves your waiting zone, gain 1 time.", "a friendly card enters"),
        (
            TIME,
            "unit",
            "When this is sent to the graveyard, exile the card that destroyed it.",
            "is destroyed",
        ),
        (TIME, "spell", "Roll a D6. Even: gain 2 time. Odd: lose 2 time.", "If the result is odd, lose"),
        (TIME, "spell", "Destroy the waiting card with the most time left.", "highest time left"),
        (TIME, "spell", "Destroy all cards except your Golems.", "that is not a friendly Golem card"),
        (
            TIME,
            "spell",
            "Choose one: draw a card, gain 1 time, or heal a card by 2.",
            "(2) gain 1 time; (3) heal",
        ),
        (TIME, "spell", "Choose two: draw a card; gain 1 time; or heal a card by 2.", "choose 2"),
        (TIME, "unit", "Kills an enemy: draw a card.", "Whenever this card destroys an enemy"),
        (TIME, "unit", "On death: 2 damage to each enemy.", "deal 2 damage to each enemy"),
        (TIME, "unit", "When she arrives, do 2 damage to an enemy!", "enters the battlefield, deal 2"),
        (TIME, "unit", "He has to attack while he's damaged.", "must attack"),
        (
            TIME,
            "unit",
            "On death: place two Rat tokens with 1 Atk and 1 Health on your battlefield.",
            "create 2",
        ),
        (TIME, "unit", "Enemy cards must target this card when attacking.", "This card has Taunt"),
        (TIME, "spell", "Target card cannot be chosen to attack this turn.", "can't attack"),
        (ZUMBI, "unit", "This gets +1 ATK, and an extra 2 ATK during Round 8.", "This card gets +1 ATK."),
        (
            ZUMBI,
            "unit",
            "This deals double damage, but takes 5 damage after each attack.",
            "double damage. When",
        ),
        (ZUMBI, "spell", "Target unit can't attack, be attacked or be dealt damage.", "can't be damaged"),
        (
            ZEIT,
            "hazard",
            "You may activate this only when an enemy moves. Rotate it.",
            "is played, rotate it",
        ),
        (
            ZEIT,
            "being",
            "When this attacks, draw a card. Your Zeitgeists cost 1 less.",
            "card. You pay 1 less",
        ),
        (ZEIT, "being", "When this is attacked, its defense blocks 2 more.", "until the end of the battle"),
        (ZEIT, "being", "Gravengeance: The attacker gets two -1 HP counters.", "put 2 damage counters"),
        (ZEIT, "being", "This gets +1 attack if it did not move this turn.", "did not move this turn"),
        (ZEIT, "being", "Next to a Ship: +1 attack.", "While this card is next to a Ship"),
        (ZUMBI, "unit", "When played, heal each ally beside this by 1.", "unit beside this card"),
        (ZUMBI, "unit", "When played, heal each ally besides this by 1.", "that is not this card"),
        (TIME, "spell", "Lose half your remaining time.", "half your time"),
        (TIME, "unit", "When this takes damage, gain half that much time, rounded up.", "rounded up"),
        (TIME, "unit", "Your Beasts and Dragons get +1 Atk.", "each friendly Dragon"),
        (TIME, "spell", "Return a unit from the graveyard to your hand.", "from your graveyard"),
        (ZEIT, "being", "Attacks against this being deal 1 less damage.", "takes 1 less damage from attacks"),
        (
            ZEIT,
            "being",
            "Magic attacks deal 1 less damage to this being.",
            "takes 1 less damage from attacks",
        ),
        (ZEIT, "being", "Its defenses block 1 more damage and cost 1 less.", "less Zeal for each defence"),
        (ZEIT, "being", "When this being destroys a being, you may move it up to 2 slots.", "move this card"),
        (ZEIT, "zeitgeist", "Deal 3 Magic damage to target being and 1 to your opponent.", "1 Magic damage"),
    ],
)
def test_what_can_be_obeyed_is(game, type, text, read):
    card = compiled(game, type, text)
    assert card.face, card.why
    assert read in " ".join(read_back(card.face, ruleset(game)))


def test_a_keyword_with_a_definition_is_warned_of():
    card = compiled(ZUMBI, "unit", "Lifesteal: When played, draw a card.")
    assert card.warnings == ("the words after the keyword are read as all that it does",)
