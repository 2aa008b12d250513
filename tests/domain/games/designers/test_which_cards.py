"""How many cards the words mean, and which one a pronoun does: obeyed in play, or refused."""

import pytest

from tests.domain.games.designers.test_mechanics import BITER, COG, MEDIC, OX, TWO_ABREAST, WALL
from tests.domain.games.designers.test_no_word_is_dropped import TIME, ZEIT, ZUMBI, compiled
from tests.domain.games.designers.test_zeitgeist_sheet import BOLT, duel, holding, trapped
from tests.domain.games.time_is_key import races
from tests.domain.games.time_is_key.races import cast, race, times
from tests.domain.games.zeitgeist.boards import being, hazard
from tests.domain.games.zumbi.arena import arena, facing, item, spell, unit

ENTERS = "When this enters the battlefield, "


@pytest.mark.parametrize(
    ("game", "type", "text", "why"),
    [
        (TIME, "spell", "Deal 2 damage to enemy.", "one such card, or each"),
        (TIME, "spell", "Destroy Golem.", "one such card, or each"),
        (TIME, "spell", "Deal 2 damage to random enemies.", "how many"),
        (TIME, "spell", "Deal 2 damage to each random enemy.", "how many"),
        (TIME, "spell", "Destroy any card with 1 Health.", '"any" is one'),
        (TIME, "spell", "Destroy the cards with the highest Atk.", "how many"),
        (TIME, "spell", "Destroy a Miner and Golem.", "of the second kind"),
        (TIME, "spell", "Destroy all damaged Golems and Miners.", "or of both"),
        (TIME, "spell", "Destroy all Golems and Miners with 2 Atk or less.", "or of both"),
        (TIME, "spell", "Look at the top cards of your deck.", "how many"),
        (ZUMBI, "spell", "Play a unit from your hand.", "is paid, or not"),
        (TIME, "spell", "Destroy a Miner or two Golems.", "differ in number"),
        (TIME, "spell", "Return a card from each graveyard to its owner's hand.", "once for each side"),
        (TIME, "spell", "Destroy the card with the highest Atk on each side.", "once for each side"),
        (TIME, "spell", "If each player has 5 or less time, draw a card.", "about one player"),
        (TIME, "spell", "If you have one card in your hand, draw a card.", '"exactly 1"'),
        (TIME, "spell", "Deal 2 damage to each enemy. If that destroys two cards, draw a card.", "any was"),
        (TIME, "spell", "Each player chooses a card they control. Destroy all other cards.", "several"),
        (TIME, "spell", "Look at your opponent's hand and discard a card.", "you discard, or they do"),
        (TIME, "unit", "Whenever you play two spells, draw a card.", "one card at a time"),
        (TIME, "unit", "Whenever all enemies are destroyed, draw a card.", "one card at a time"),
        (TIME, "unit", "Your opponent's spells can't target you.", "does not attack"),
        (TIME, "unit", "Whenever an enemy attacks, they lose 1 time.", 'who "they" are'),
        (TIME, "unit", "Whenever you play a spell, it gets +1 Atk.", "two readings"),
        (TIME, "unit", "When this attacks, deal 1 damage to an enemy. It gets +1 Atk.", "two readings"),
        (TIME, "unit", ENTERS + "deal 2 damage to target card and 1 damage to each other card.", '"other"'),
        (TIME, "unit", "When this attacks, put it in your opponent's waiting zone.", "its owner's zones"),
        (ZUMBI, "unit", "When a friendly unit attacks, give another friendly unit +1 ATK.", '"other"'),
        (ZUMBI, "unit", "When played, put a 1/1 Rat token in your empty slots.", "or in each"),
        (ZUMBI, "unit", "When played, create two 1/1 Rat tokens in each empty slot.", "holds one card"),
        (ZUMBI, "unit", "When played, create a 1/1 Rat token. When it dies, draw a card.", "two readings"),
        (ZUMBI, "unit", "The card behind this gets +1 ATK. It can't be attacked.", "two readings"),
        (ZUMBI, "item", "This Item gives the attached unit +1 ATK. When it dies, draw a card.", "or the"),
        (ZUMBI, "spell", "Move target unit to each empty Frontline slot.", "no reading"),
        (ZUMBI, "spell", "Destroy all Items attached to an enemy unit.", "one card of your choice"),
        (ZUMBI, "spell", "Deal 2 damage to a unit on each side of target unit.", "one on each side"),
        (ZEIT, "zeitgeist", "Put target being in an empty slot adjacent to target enemy.", "chosen first"),
    ],
)
def test_a_doubtful_number_or_pronoun_is_refused(game, type, text, why):
    card = compiled(game, type, text)
    assert card.face is None and why in card.why


@pytest.mark.parametrize(
    ("game", "type", "text", "spelt_out"),
    [
        (
            ZUMBI,
            "unit",
            "Your units get +1 ATK. They can't heal.",
            "Your units get +1 ATK. Your units can't heal.",
        ),
        (
            ZUMBI,
            "unit",
            "Your Standard and Common units get +1 ATK. When one of them dies, draw a card.",
            "Your Standard and Common units get +1 ATK. When one of your Standard or Common units dies,"
            " draw a card.",
        ),
        (
            ZUMBI,
            "item",
            "Attached unit gets +1 ATK. It can attack twice.",
            "Attached unit gets +1 ATK. Attached unit can attack twice.",
        ),
        (TIME, "spell", "Exile all cards except Golems and Imps.", "Exile all cards except Golems or Imps."),
        (TIME, "spell", "Exile all non-Golem, non-Imp cards.", "Exile all non-Golem non-Imp cards."),
        (ZUMBI, "unit", "Pay Dirt: When played, draw a card.", "When played, draw a card."),
        (ZUMBI, "spell", "Deal 1 damage to random enemy.", "Deal 1 damage to a random enemy."),
        (
            TIME,
            "spell",
            "Look at the top 3 cards of your deck. Put a spell into your hand.",
            "Look at the top 3 cards of your deck. Put a spell from among them into your hand.",
        ),
        (
            TIME,
            "spell",
            "Deal 1 damage to each enemy. Heal each surviving card by 1.",
            "Deal 1 damage to each enemy. Heal each card among them in play by 1.",
        ),
        (
            ZEIT,
            "zeitgeist",
            "Deal 1 damage to target being and to each being adjacent to it.",
            "Deal 1 damage to target being and each being adjacent to it.",
        ),
    ],
)
def test_a_short_wording_is_the_same_as_the_long_one(game, type, text, spelt_out):
    assert compiled(game, type, text).face.abilities == compiled(game, type, spelt_out).face.abilities


@pytest.mark.parametrize(
    "text", ["Destroy all Golems and your Imps.", "Destroy all your Imps and all Golems."]
)
def test_a_side_that_is_said_of_one_kind_is_not_that_of_the_other(text):
    golem, imp = races.unit("Rock", kinds=("Golem",)), races.unit("Spark", kinds=("Imp",))
    assert cast(text, {}, {"battlefield": [golem, imp]}).cards("p2", "battlefield") == ["Spark"]


def test_a_token_is_made_in_each_empty_slot():
    mother = unit("Mother", "When this attacks, put a 0/2 Spore token in each empty slot adjacent to it.")
    game = facing(mother, WALL).attack("Mother", "Wall")
    if game.asking[1] == "token_slot":
        game.do(game.offers[0])
    assert game.board("p1") == {"F1": "Mother", "F2": "0/2 Spore token", "B1": "0/2 Spore token"}


def test_the_card_that_others_are_next_to_is_chosen_first():
    blast = spell("Blast", "Deal 1 damage to each unit adjacent to target enemy.")
    game = arena(TWO_ABREAST, A=BITER, x=WALL, y=MEDIC, hand=[blast]).play("Blast", "Wall")
    assert game.damaged("p2") == {"F2": 1}


def test_on_an_item_it_is_the_attached_unit():
    nugget = item(
        "Nugget", "Attached unit gets +1 HP. When it is destroyed by an attack, the attacker gains 4 HP."
    )
    game = facing(unit("Wall", hp=1), BITER, hand=[nugget]).play("Nugget").end().attack("Biter", "Wall")
    assert "Biter at F1: hp 9 = 5 + 4 Nugget." in game.log()


def test_on_an_item_the_other_units_are_not_the_attached_one():
    drum = item("Drum", "At the end of your turn, deal 1 damage to each other unit.")
    game = facing(WALL, BITER, hand=[drum]).play("Drum").end()
    assert (game.damage("Wall"), game.damage("Biter")) == (0, 1)


def test_that_player_is_the_owner_of_the_card_that_was_damaged():
    yeti = being("Yeti", "Whenever this being deals damage to a being, that player loses 2 life.")
    game = duel(yeti)
    before = game.counter("p1.life"), game.counter("p2.life")
    game.strike()
    assert (game.counter("p1.life"), game.counter("p2.life")) == (before[0], before[1] - 2)


def test_only_their_cards_that_were_destroyed_are_counted():
    text = "deal 2 damage to every other card."
    text += " Your opponent loses 1 time for each of their cards destroyed this way."
    wyrm, frail = races.unit("Wyrm", text=ENTERS + text, wait=0), races.unit("Frail")
    game = race({"hand": [wyrm], "battlefield": [frail]}, {"battlefield": [COG, frail, frail]})
    assert times(game.do("Place Wyrm")) == (20, 18)


@pytest.mark.parametrize(("kind", "time"), [("Golem", 23), ("Miner", 20)])
def test_it_matters_which_kind_was_destroyed(kind, time):
    text = "Deal 2 damage to each enemy. If a Golem is destroyed this way, gain 3 time."
    game = cast(text, {}, {"battlefield": [OX, races.unit("Frail", kinds=(kind,))]})
    assert times(game)[0] == time


def test_that_much_is_the_number_of_counters_removed():
    text = "When this attacks, put 3 rage counters on it."
    text += " Remove all rage counters from it and deal that much damage to each enemy."
    game = arena(TWO_ABREAST, A=unit("Biter", text), x=unit("Wall", hp=9), y=MEDIC)
    assert game.attack("Biter", "Wall").damage("Medic") == 3


def test_a_hazard_knows_whether_it_was_flipped_or_played_from_the_hand():
    gold = hazard("Gold", "Gain 1 life. If this card was flipped from your Zeal Zone, gain 3 life.")
    flipped = trapped(gold, p1={"hand": [BOLT]}).do("Play Bolt").do("Foe").go("Activate Gold")
    played = holding(gold).go("Play Gold")
    assert (flipped.counter("p2.life"), played.counter("p1.life")) == (14, 11)
