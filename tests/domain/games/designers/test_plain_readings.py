"""Wordings that once had a wrong reading, or none: each with its outcome, or with why it is refused."""

import pytest

from domain.cards.compiler.readback import read_back
from domain.games import ruleset
from tests.domain.games.designers.test_no_guesses import TIME, ZEIT, ZUMBI, compiled
from tests.domain.games.time_is_key import races
from tests.domain.games.time_is_key.races import cast, fight, race, times
from tests.domain.games.zeitgeist import boards
from tests.domain.games.zeitgeist.boards import FOE, FRIEND, PAWN, being, position
from tests.domain.games.zumbi.arena import arena, facing, hurt, item, spell, unit

OX, ELK, CAT = (races.unit(name, 1, 5, kinds=("Dune",)) for name in ("Ox", "Elk", "Cat"))
WALL = unit("Wall", hp=90, atk=0)
ROW = "4  . . . . x . . . .\n3  . . B A . . . C ."
TWO_EACH = ". . . . . . .\nx y . . . . .\nA B . . . . .\n. . . . . . ."


@pytest.mark.parametrize(
    ("game", "type", "text", "why"),
    [
        (TIME, "spell", "Enemy unit gets -1 Atk.", "one such card"),
        (TIME, "spell", "Exile a unit. Search your deck for a unit of the same type as it.", "TK-8"),
        (TIME, "spell", "Exile a unit. Draw a card. Return a card exiled this way to your hand.", "TK-8"),
        (TIME, "spell", "Gain 1 time for each card exiled this way.", "nothing before it"),
        (TIME, "spell", "Gain control of a unit in your opponent's waiting zone.", "a card in play"),
        (TIME, "spell", "Gain 2 time and draw that many cards.", '"that many"'),
        (TIME, "unit", "Whenever an ally dies, hasten this card by 1.", "only while it is in play"),
        (TIME, "unit", "When this card would die, deal 2 damage to each enemy.", "is spared"),
        (TIME, "unit", "On play: exile an enemy. On death: return it to the battlefield.", "two readings"),
        (
            ZUMBI,
            "unit",
            "On play: destroy an enemy. When this dies, your opponent revives it.",
            "two readings",
        ),
        (ZEIT, "zeitgeist", "As a additional cost, activate.", "what the additional cost is"),
        (ZEIT, "zeitgeist", "Swap the positions of any number of beings.", "between two cards"),
        (ZEIT, "zeitgeist", "Prevent the next 2 damage to target being and draw that many cards.", "yet"),
        (
            ZEIT,
            "being",
            "When attacked, if the attacker's attack is 2 or more, draw a card.",
            "three attacks",
        ),
        (ZEIT, "hazard", "When one of your beings would die, heal it by 2.", "the next time"),
    ],
)
def test_what_would_be_misread_is_refused(game, type, text, why):
    card = compiled(game, type, text)
    assert card.face is None and why in card.why


def test_an_empty_hand_is_asked_about():
    text = "If your hand is empty, deal 2 damage to each unit."
    assert races.damage(cast(text, {"battlefield": [OX], "whole deck": []}), "Ox") == 2
    assert races.damage(cast(text, {"battlefield": [OX]}), "Ox") == 0


def test_other_after_another_is_other_than_this_card():
    text = "Whenever another friendly unit attacks, your other units get +1 Atk this turn."
    assert "other than this card" in compiled(TIME, "unit", text).warnings[0]
    game = race({"battlefield": [races.unit("Drum", text=text), OX]}, {"battlefield": [ELK]})
    fight(game, ("Ox", "Elk"))
    assert races.damage(game, "Elk") == 2


def test_a_bare_singular_in_a_standing_rule_is_each():
    text = "Enemy unit gets -1 Atk."
    assert compiled(TIME, "unit", text).warnings == ('"Enemy unit" is read as "each enemy unit"',)
    game = race({"battlefield": [races.unit("Fog", text=text)]}, {"battlefield": [OX, ELK]})
    assert game.marks("Ox") == game.marks("Elk") == {"atk": 0}


@pytest.mark.parametrize(("stat", "left"), [("health", []), ("max health", ["Ox"])])
def test_health_is_what_is_left_unless_it_says_max(stat, left):
    game = cast(f"Destroy each unit with {stat} 2 or less.", p2={"battlefield": [races.hurt(OX, 3)]})
    assert game.cards("p2", "battlefield") == left


def test_a_ban_on_two_groups_reads_back_as_english():
    face = races.unit("Law", text="Each damaged ally and each enemy can't attack.")
    assert read_back(face, ruleset(TIME)) == ["No damaged friendly unit or enemy unit can attack."]


@pytest.mark.parametrize(
    ("then", "gain"),
    [
        ("Gain 1 time for each card exiled this way.", 2),
        ("Gain 1 time for each unit exiled.", 1),
        ("Draw that many cards.", 2),
    ],
)
def test_exiled_cards_are_counted(then, gain):
    grave = [OX, ELK, races.spell("Dud", "Draw a card.")]
    game = cast(f"Exile up to 3 cards from your graveyard. {then}", {"graveyard": grave}).do("Ox", "Dud")
    assert times(game)[0] - 20 + game.count("p1", "hand") - 1 == gain


def test_a_search_does_not_replace_the_chosen_card():
    text = (
        "Choose a unit you control. Search your deck for a unit of the same type as it,"
        " put it onto the battlefield, then shuffle. Exile the chosen unit."
    )
    game = cast(text, {"battlefield": [OX], "deck": ["Pebble", ELK]}).do("Elk")
    assert (game.cards("p1", "battlefield"), game.cards("p1", "exile")) == (["Elk"], ["Ox"])


def test_each_player_goes_by_the_same_chosen_cards():
    text = "Each player chooses a unit they control. Each player sacrifices all units other than that unit."
    sides = {"battlefield": [OX, ELK]}, {"battlefield": [OX, CAT]}
    game = cast(text, *sides).do("Elk").do("Cat")
    assert (game.cards("p1", "battlefield"), game.cards("p2", "battlefield")) == (["Elk"], ["Cat"])
    game = (
        cast("Each player chooses a unit they control. Destroy the chosen units.", *sides).do("Elk").do("Cat")
    )
    assert game.cards("p1", "battlefield") == game.cards("p2", "battlefield") == ["Ox"]


def test_that_many_after_a_roll_is_the_result():
    game = cast("Roll a D20. Draw that many cards.")
    assert f"rolls {game.count('p1', 'hand') - 1}" in " ".join(game.log()).replace("rolls a", "rolls")


def test_a_card_that_is_placed_waits_less():
    oven = races.unit("Oven", text="Whenever you play a unit, it waits 2 turns less.")
    game = race({"battlefield": [oven], "hand": [races.unit("Pie", wait=5)]}).do("Place Pie")
    assert game.marks("Pie") == {"waiting": 3}


def test_an_orthogonal_being_is_an_adjacent_one():
    nurse = being("Nurse", "Activate: Heal each orthogonal being you control by 1.")
    game = position(ROW, A=nurse, B=(FRIEND, {"damage": 2}), C=(PAWN, {"damage": 2}), x=FOE).go("Use")
    assert (game.damage("Friend"), game.damage("Pawn")) == (1, 2)


def test_the_chosen_being_is_not_a_later_one():
    text = "Choose a being you control. Deal 1 damage to an enemy being. Heal the chosen being by 2."
    game = position(
        boards.NEIGHBOURS, A=(PAWN, {"damage": 2}), x=FOE, p1={"hand": [boards.spell("Leech", text)]}
    )
    game.go(*game.offered("Play Leech") or game.offered("Activate Leech"))
    assert (game.damage("Pawn"), game.damage("Foe")) == (0, 1)


def test_a_dismount_counts_once_and_for_its_own_player():
    groom = being("Groom", "Whenever you dismount a being, gain 1 life.")
    game = position(ROW, A=being("Horse", "Mount"), B=FRIEND, C=groom, x=groom, pause=True)
    while game.asking[1] != "mount":
        game.do(*game.offered("End the turn"))
    game.go(game.offers[0]).go("Dismount").go(game.offers[0])
    assert game.life() == (11, 10)


def test_a_unit_that_has_attacked_once_has_attacked_for_good():
    game = facing(unit("Lurker", "While this unit has not attacked, it gets +2 ATK."), WALL)
    assert game.marks("Lurker")["atk"] == 4
    assert "atk" not in game.attack("Lurker", "Wall").end(2).marks("Lurker")


def test_more_healing_holds_from_the_first_and_does_not_pile_up():
    charm = item(
        "Charm", "Whenever the attached unit is healed, it recovers 2 more HP from all healing effects."
    )
    balm = spell("Balm", "Heal each ally by 1.")
    game = facing(hurt(WALL, 20), unit("Foe"), hand=[charm, balm, balm]).play("Charm")
    assert [game.play("Balm").damage("Wall") for _ in range(2)] == [17, 14]


def test_a_unit_is_new_for_the_round_in_which_it_is_played():
    urchin = unit("Urchin", "Can't be attacked during the round it is played.")
    game = arena(". . . . . . .\nx . . . . . .\n. . . . . . .\n. . . . . . .", x=unit("Foe"), hand=[urchin])
    game.play("Urchin").do(game.offers[0])
    assert not game.end().can("Attack with Foe")
    assert game.end(2).can("Attack with Foe")


def test_much_damage_is_divided_in_shares():
    blast = spell("Blast", "Deal 60 damage divided among enemies.")
    game = arena(TWO_EACH, x=WALL, y=unit("Gate", hp=90), A=unit("Ann"), B=unit("Bob"), hand=[blast])
    game.play("Blast", "Wall", "7", "Gate", "53")
    assert game.damaged("p2") == {"F1": 7, "F2": 53}


def test_a_boost_for_each_of_some_cards_counts_them():
    mouse = unit("Mouse", "+10 ATK for every other unit you have in the Arena.")
    game = arena(TWO_EACH, x=WALL, y=WALL, A=mouse, B=unit("Bob"))
    assert (game.marks("Mouse")["atk"], game.marks("Bob").get("atk")) == (12, None)


def test_a_card_costs_less_for_each_death():
    crow = unit("Crow", "This card costs 1 less for each creature that died this turn.", cost=4)
    game = facing(unit("Biter"), unit("Rat", hp=1), hand=[crow])
    assert game.can("Play Crow for 4") and game.attack("Biter", "Rat").can("Play Crow for 3")
