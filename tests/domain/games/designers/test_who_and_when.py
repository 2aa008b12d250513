"""Who acts, which cards a word reaches and when an ability works: as printed, or refused, or warned of."""

import pytest

from domain.cards.compiler.proofreading.proofreader import Proofreader
from domain.cards.compiler.readback import read_back
from domain.cards.printed import Printed
from domain.games import ruleset
from tests.domain.games.designers.test_no_word_is_dropped import TIME, ZEIT, ZUMBI, compiled
from tests.domain.games.time_is_key import races
from tests.domain.games.time_is_key.races import cast, pass_turns, times, waiting
from tests.domain.games.zeitgeist import boards
from tests.domain.games.zeitgeist.boards import FOE, NEIGHBOURS, PAWN, being, hazard, position
from tests.domain.games.zumbi.arena import arena, facing, item, spell, unit

HIGHEST = "cannot be asked of one"


@pytest.mark.parametrize(
    ("game", "type", "text", "why"),
    [
        (ZUMBI, "unit", "Battlecry: If you control at least 4 other units, give them +1 HP.", '"they"'),
        (ZUMBI, "unit", "While you control exactly 3 units, they all have +2 ATK.", "as this card"),
        (ZUMBI, "unit", "On play: if you control exactly one other unit, give it +3/+3.", "is counted"),
        (ZUMBI, "unit", "Your spells cost 1 CP more, but deal 2 extra damage.", "a sentence of its own"),
        (ZUMBI, "spell", "Summon a 3/3 Ghoul. If you have no units, summon two instead.", "of what"),
        (ZUMBI, "spell", "If you control no Items, search your deck for one.", "of what"),
        (ZUMBI, "spell", "Choose an ally. It steals 2 HP from an enemy.", '"it" still is'),
        (TIME, "spell", 'An ally gets +2/+2 and "Your other creatures get +1 Atk."', "in quotes"),
        (ZUMBI, "unit", "When this dies, draw a card for each Item attached to it.", "items are gone"),
        (ZUMBI, "unit", "When this dies, return its Items to your hand.", "items are gone"),
        (ZEIT, "zeitgeist", "Target being recovers 5 HP. Gain life equal to the excess.", "no damage"),
        (
            TIME,
            "unit",
            "When your turn ends, this takes 2 damage unless a unit damaged by this died this turn.",
            "what a card did earlier",
        ),
        (ZUMBI, "unit", "Deals 1 extra damage for each item attached to its target.", "cannot go by"),
        (ZUMBI, "spell", "Deal 2 damage to all non-Undead units.", "every unit is Undead"),
        (ZUMBI, "unit", "When played, you take 2 damage.", "a player has no HP"),
        (ZUMBI, "spell", "Deal 3 damage to two enemies with the lowest HP.", "no ranking"),
        (ZUMBI, "spell", "Deal 3 damage to a unit without the lowest HP.", HIGHEST),
        (ZUMBI, "unit", "While this has the highest cost, it takes 1 less damage.", HIGHEST),
        (ZEIT, "hazard", "When the enemy being with the highest cost attacks, stop that attack.", HIGHEST),
        (ZEIT, "being", "When this enters, you heal 2.", "only a card is healed"),
        (ZEIT, "hazard", "Summon a being from your hand or a being from your graveyard.", "different places"),
        (TIME, "unit", "During your opponent's End Phase, your opponent can't play spells.", "never end"),
        (
            TIME,
            "unit",
            "Pay 2 time: Return this from your graveyard to your hand.",
            "only while it is in play",
        ),
        (TIME, "unit", "Exile this card from your graveyard: Draw a card.", "only while it is in play"),
        (TIME, "spell", "Choose two enemies. The next time they attack, gain 1 time.", "once for each"),
        (TIME, "spell", "Deal 2 damage to a unit. Gain time equal to the difference.", "which two numbers"),
        (TIME, "spell", "If you control a unit, gain time equal to the difference.", "which two numbers"),
        (TIME, "spell", "Choose a unit. Deal 1 damage to its neighbours.", "no slots"),
        (ZEIT, "zeitgeist", "Each player draws cards until they have four cards in hand.", '"they have four'),
        (
            ZEIT,
            "being",
            "While you have five or more zeal, this being has no abilities and -2 HP.",
            "all the time",
        ),
        (ZEIT, "being", "Its Arrow attacks cost 1 less and deal 1 more damage.", "every attack"),
        (
            ZEIT,
            "being",
            "When summoned, choose an enemy. This being can't attack that enemy.",
            "does not remember",
        ),
        (ZEIT, "hazard", "Play a Hazard from your hand without paying its cost.", "cannot play a Hazard"),
        (
            TIME,
            "unit",
            "If this would be put into your hand from the battlefield, put it into play instead.",
            "still in play",
        ),
        (ZUMBI, "unit", "When played, the next time this unit evolves, it gets +2 HP.", "evolves into"),
    ],
)
def test_what_would_play_otherwise_is_refused(game, type, text, why):
    card = compiled(game, type, text)
    assert card.face is None and why in card.why


@pytest.mark.parametrize(
    ("game", "type", "text", "spelt_out"),
    [
        (
            ZUMBI,
            "unit",
            "Battlecry: If you have no Items, gain +2/+2.",
            "On entry: if you have no Items, gain +2/+2.",
        ),
        (
            ZUMBI,
            "unit",
            "This may attack twice each turn, but takes 1 damage after each attack.",
            "This may attack twice each turn.\nThis takes 1 damage after each attack.",
        ),
        (
            ZUMBI,
            "unit",
            "When this enters, it steals 2 HP from each enemy.",
            "When this enters, steal 2 HP from each enemy.",
        ),
        (
            ZEIT,
            "zeitgeist",
            "The next time you summon a being, it gains +2 attack. Destroy it at the end of the turn.",
            "The next time you summon a being, it gains +2 attack and destroy it at the end of the turn.",
        ),
        (
            TIME,
            "spell",
            "Draw a card. You can't play this if you have a unit.",
            "Draw a card.\nThis can't be played if you have a unit.",
        ),
        (
            ZUMBI,
            "unit",
            "On play: if you have 0 CP, draw a card.",
            "On play: if you have no CP, draw a card.",
        ),
        (
            ZUMBI,
            "unit",
            "When this is hit by a Spell, draw a card.",
            "When this is damaged by a Spell, draw a card.",
        ),
        (
            ZUMBI,
            "unit",
            "On attack: heal the allies on either side by 1.",
            "On attack: heal the allies beside it by 1.",
        ),
        (
            TIME,
            "spell",
            "Choose an enemy. It must attack next turn.",
            "Choose an enemy. It must attack on its next turn.",
        ),
        (
            TIME,
            "unit",
            "While it is damaged, your other units have +1 Atk.",
            "While this is damaged, your other units have +1 Atk.",
        ),
        (
            ZUMBI,
            "unit",
            "Can't attack. It gains 1 HP whenever you play an Item.",
            "Can't attack. This card gains 1 HP whenever you play an Item.",
        ),
        (ZUMBI, "unit", "Deathrattle: If this dies, draw a card.", "When this dies, draw a card."),
        (
            TIME,
            "unit",
            "Enemies can't be healed, but they get +2 Atk.",
            "Enemies can't be healed.\nEnemies get +2 Atk.",
        ),
        (
            TIME,
            "unit",
            "You can't take more than 3 damage per attack.",
            "You take at most 3 damage from attacks.",
        ),
        (
            TIME,
            "unit",
            "On entry: you take 2 damage if you have no spells.",
            "On entry: deal 2 damage to you if you have no spells.",
        ),
        (TIME, "spell", "Create a 1/1 Undead token.", "Create a 1/1 Undead Token."),
        (TIME, "spell", "Create two 1/1 Mice.", "Create two 1/1 Mouse tokens."),
        (
            TIME,
            "unit",
            "When you discard this from your hand, draw a card.",
            "When you discard this, draw a card.",
        ),
        (
            TIME,
            "unit",
            "Whenever you gain time, your opponent discards a card unless they pay 1 time.",
            "Whenever you gain time, your opponent discards a card unless your opponent pays 1 time.",
        ),
        (
            ZEIT,
            "being",
            "Whenever a Hazard is flipped, draw a card.",
            "Whenever a Hazard is played, draw a card.",
        ),
        (ZEIT, "being", "Sacrifice Draft: Draw a card.", "Sacrifice this card: Draw a card."),
        (ZEIT, "being", "Rotate Draft: Draw a card.", "Rotate this card: Draw a card."),
        (
            ZEIT,
            "zeitgeist",
            "Draw a card for each card you have played this turn.",
            "Draw a card for each card you played this turn.",
        ),
        (
            TIME,
            "unit",
            "At the end of your turn, if your opponent has no units, they take 2 damage.",
            "At the end of your turn, if your opponent has no units, your opponent takes 2 damage.",
        ),
    ],
)
def test_it_means_what_the_longer_wording_does(game, type, text, spelt_out):
    short, long = (compiled(game, type, each) for each in (text, spelt_out))
    assert [each for _, each in short.face.abilities] == [each for _, each in long.face.abilities]
    assert not short.warnings


@pytest.mark.parametrize(
    ("game", "type", "text", "read"),
    [
        (ZUMBI, "unit", "When this is destroyed by a spell, draw a card.", "is destroyed by a spell,"),
        (ZUMBI, "spell", "Deal 1 damage to all enemies. If any of them die, draw a card.", "any of them is"),
        (ZUMBI, "unit", "On play: this gains 1 HP for every card in your hand.", "(counted once, now)"),
        (ZUMBI, "unit", "Whenever a unit enters the Arena from your trash, draw a card.", "a friendly unit"),
        (ZUMBI, "item", "On play: draw a card if the wearer costs less than this Item.", "this card's cost"),
        (TIME, "unit", "Can't be destroyed by spells or abilities.", "destroyed by effects"),
        (TIME, "unit", "Whenever a player plays a spell, they take 1 damage.", "damage to that player"),
        (ZUMBI, "unit", "Whenever a unit enters your Frontline, draw a card.", "controlled by you"),
        (
            ZUMBI,
            "spell",
            "Put an Item from your trash into your hand. Restore 2 HP to an ally.",
            "an item from",
        ),
        (ZEIT, "being", "Whenever you summon a Machine, put a +1 HP counter on it.", "friendly Machine card"),
        (TIME, "unit", "When another unit dies, gain time equal to this card's health.", "health left"),
        (TIME, "spell", "A unit gets -1 Atk for each ally, max 4.", "gets -X Atk"),
        (TIME, "spell", "Destroy a unit at the end of its owner's next turn.", "choose a unit. Then"),
        (TIME, "spell", "Your opponent loses 1 time at the start of their next 3 turns.", "opponent's turn"),
        (TIME, "unit", "Whenever your opponent draws, they mill 1 card.", "of their deck"),
        (TIME, "spell", "Choose a card in your hand. It costs 2 less.", "2 less time to wait"),
        (ZUMBI, "item", "On play: search your deck for its Stage 2 form.", "same line as the attached unit"),
        (
            TIME,
            "unit",
            "When this attacks, your other attackers get +1 Atk.",
            "other friendly unit that is at",
        ),
        (
            TIME,
            "spell",
            "Your opponent chooses one: you draw a card, or you gain 3 time.",
            "opponent decides",
        ),
        (TIME, "spell", "Each player may pay 3 time to draw a card.", "was done, that player draws"),
        (TIME, "spell", "Choose an enemy. Exile it unless your opponent discards 2 cards.", "not, exile it"),
        (ZUMBI, "spell", "Give an ally +3 HP at the end of Round 10.", "exactly 10"),
        (
            ZEIT,
            "hazard",
            "Deal 3 damage to an attacking being and 1 damage to the defending being.",
            "being attacked",
        ),
        (
            ZEIT,
            "zeitgeist",
            "Gain life equal to the number of cards you have played this turn.",
            "times that you played",
        ),
        (
            ZEIT,
            "hazard",
            "When an ally takes damage from an Arrow attack, each enemy next to it takes 1 damage.",
            "next to it",
        ),
    ],
)
def test_the_reading_says_so(game, type, text, read):
    assert read in " ".join(read_back(compiled(game, type, text).face, ruleset(game)))


@pytest.mark.parametrize(
    ("game", "type", "text", "warning"),
    [
        (ZUMBI, "unit", "On entry: it takes 4 damage. At the end of your turn, it heals 1.", "read as once"),
        (ZUMBI, "unit", "On entry: it gets +4 ATK. At the end of your turn, destroy it.", None),
        (ZUMBI, "item", "The wearer gains +3 ATK, but loses 1 HP at the end of your turn.", "anew each time"),
        (ZUMBI, "unit", "Whenever your opponent heals a unit, draw a card.", "whoever's effect"),
        (ZUMBI, "spell", "Destroy an enemy that hasn't attacked yet.", "in this turn"),
        (TIME, "unit", "Whenever you pay time, draw a card.", "any loss"),
        (TIME, "spell", "You don't lose time at the end of your turn.", "rest of the game"),
        (TIME, "unit", "Whenever your opponent plays a creature, give that creature -1 Atk.", "never"),
        (TIME, "spell", "Return an ally to the waiting zone for 2 turns. It gets +3 Atk.", "never"),
        (ZEIT, "being", "Whenever you play a being, it gets +1 HP.", "never"),
        (ZEIT, "being", "Whenever you summon a being, it gets +1 HP.", None),
        (ZUMBI, "unit", "Whenever you play a unit, it gets +1 HP.", None),
        (ZUMBI, "unit", "Each unit you play enters with 1 extra HP.", "even a token"),
        (ZUMBI, "spell", "Stun the enemy Frontline unit in Slot 4.", None),
        (TIME, "unit", "Whenever an ally is healed, heal it by 1.", "sets it off again"),
        (TIME, "unit", "Whenever an ally is healed, heal it by 1. Once per turn.", None),
        (TIME, "unit", "Whenever another ally is healed, heal this card by 1.", None),
        (
            TIME,
            "unit",
            "On death, you may pay 2 time. If you do, return this to your hand. It gets +1/+1.",
            "never",
        ),
        (ZEIT, "being", "This being loses its weaknesses and is weak to Magic.", "no weakness to Magic"),
        (TIME, "unit", "Whenever a spell goes to your graveyard, draw a card.", "never"),
        (
            TIME,
            "unit",
            "When you place this card, the next time this card battles, draw a card.",
            "forgets this card",
        ),
        (TIME, "unit", "When this enters, the next time this card battles, draw a card.", None),
        (ZEIT, "being", "On death: the next time you play a zeitgeist, it deals 2 extra damage.", "never"),
        (ZEIT, "being", "Hazards you play from your Zeal Zone cost 1 less Zeal.", "from the hand"),
        (ZUMBI, "spell", "Choose an ally. Next turn, give it +2 HP.", "that turn alone"),
    ],
)
def test_a_doubt_is_warned_of(game, type, text, warning):
    card = compiled(game, type, text)
    assert card.face
    assert [warning in each for each in card.warnings] == [True] if warning else not card.warnings


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *(("Elf", "Elves"), ("Thief", "Thieves"), ("Knife", "Knives"), ("Mouse", "Mice"), ("Hero", "Heroes")),
        *(
            ("Lizardman", "Lizardmen"),
            ("Cave Dwarf", "Cave Dwarves"),
            ("Wolves", "Wolf"),
            ("Slave", "Slaves"),
        ),
    ],
)
def test_an_irregular_plural_is_its_kind(kind, typed):
    card = Printed("Draft", "unit", {"kinds": (kind,)}, f"Each of your {typed} gets +1 Atk.")
    done = Proofreader(ruleset(TIME), [card]).compile(card)
    assert ("is", kind.lower()) in done.face.abilities[0][1][2][3] and not done.warnings


def test_the_opponent_who_steals_from_you_is_not_their_own_victim():
    assert times(cast("Your opponent steals 2 time from you.")) == (18, 22)


def test_what_the_opponent_lets_you_do_is_yours():
    game = cast("Your opponent may have you gain 3 time.")
    assert game.asking[0] == "p2"
    assert times(game.do(game.offers[0])) == (23, 20)


def test_each_player_pays_or_suffers_for_themselves():
    game = cast("Each player loses 3 time unless they pay 1 time.")
    game.do(game.offers[0])
    assert times(game.do(game.offers[1])) == (19, 17)


def test_every_chosen_card_gets_its_gift_as_it_enters():
    text = "Choose all units in your waiting zone. When they enter the battlefield, gain 5 time."
    cards = {"waiting": [waiting(races.unit(name), turns) for name, turns in (("Soon", 2), ("Late", 3))]}
    gifted, plain = cast(text, cards), cast("Look at your hand.", cards)
    for game in (gifted, plain):
        pass_turns(game, 5)
    assert times(gifted)[0] - times(plain)[0] == 10


@pytest.mark.parametrize(("cap", "gained"), [(4, 4), (3, 6)])
def test_a_cap_is_on_the_total_if_it_can_be(cap, gained):
    crowd = {"battlefield": [races.unit(name) for name in ("One", "Two", "Three", "Four")]}
    assert times(cast(f"Gain 2 time for each ally, up to {cap}.", crowd)) == (20 + gained, 20)


@pytest.mark.parametrize("each", ["For each enemy", "Choose all enemies. For each of them"])
def test_a_condition_is_asked_of_each(each):
    enemies = {"battlefield": [races.unit("Big", 5, 9), races.unit("Small", 1, 9)]}
    game = cast(f"{each}, if it has 3 or more Atk, deal 1 damage to it.", {}, enemies)
    assert (races.damage(game, "Big"), races.damage(game, "Small")) == (1, 0)


def test_its_number_is_the_drawn_cards():
    text = "Draw a card, then deal damage equal to its wait to an enemy."
    assert races.damage(cast(text, {}, {"battlefield": [races.unit("Ox", 1, 20)]}), "Ox") == 9


@pytest.mark.parametrize(("wears", "drawn"), [(True, 2), (False, 0)])
def test_a_unit_dies_with_its_item(wears, drawn):
    frail = unit("Frail", "When this dies, if it has an Item attached, draw 2 cards.", atk=1)
    hand = [item("Hat", "+1 HP."), spell("End", "Destroy all units with 1 ATK.")]
    game = facing(frail, unit("Foe"), hand=hand)
    if wears:
        game.play("Hat")
    held = game.cards("p1", "hand").count("Filler")
    assert game.play("End").cards("p1", "hand").count("Filler") == held + drawn


def test_time_is_kept_for_this_turn_alone():
    game = cast("You don't lose time at the end of this turn.")
    pass_turns(game)
    assert times(game)[0] == 20
    pass_turns(game, 2)
    assert times(game)[0] == 19


def test_all_the_tokens_are_them():
    game = cast("Create three 1/1 Goblin tokens. At the end of the turn, sacrifice them.")
    assert len(game.cards("p1", "battlefield")) == 3
    pass_turns(game)
    assert game.cards("p1", "battlefield") == []


def test_the_rest_are_not_only_those_that_are_tied():
    text = "Each player chooses their unit with the highest Atk and destroys the rest."
    game = cast(text, {"battlefield": [races.unit("Big", 5), races.unit("Small", 1)]})
    assert game.cards("p1", "battlefield") == ["Big"]


def test_its_next_stage_is_the_chosen_units():
    text = "Choose one of your units. Search your deck for its next Stage and put it in your hand."
    pup, hound = unit("Pup", line="Dog"), unit("Hound", line="Dog", stage=2)
    game = facing(pup, unit("Foe"), hand=[spell("Grow", text)], deck=[hound] * 4).play("Grow")
    assert any("Hound" in offer for offer in game.offers) and game.asking[1].startswith("choose")


def test_the_effect_that_is_negated_is_the_one_that_targets():
    ward = hazard("Ward", "When a being you control is targeted by an opponent's effect, negate that effect.")
    bolt = boards.spell("Bolt", "Deal 2 damage to target being.")
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p1={"hand": [bolt]}, p2={"zeal": [boards.face_down(ward)]})
    game.do("Play Bolt").do("Foe").do("Activate Ward").do()
    assert (game.cards("p1", "graveyard"), game.damage("Foe")) == (["Bolt"], 0)


def test_a_hazard_that_is_flipped_sets_the_trigger_off():
    watcher = being("Watcher", "Each time a Hazard card is flipped, gain 2 life.")
    trap = boards.face_down(hazard("Trap", "Your opponent loses 1 life."))
    assert position(NEIGHBOURS, A=watcher, x=FOE, p1={"zeal": [trap]}).do("Activate Trap").life() == (12, 9)


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("", False),
        ("Your Hazards cost 1 less.", True),
        ("Your cards cost 1 less.\nYou can't play Hazards.", False),
    ],
)
def test_a_cost_or_a_ban_reaches_a_hazard_in_the_zeal_zone(text, offered):
    trap = boards.face_down(hazard("Trap", "Gain 1 life.", cost=2))
    game = position(NEIGHBOURS, A=being("Watcher", text), x=FOE, p1={"zeal": [trap]})
    assert any(offer.startswith("Activate Trap") for offer in game.offers) == offered


@pytest.mark.parametrize("when", ["next turn", "during your opponent's next turn"])
def test_enemies_are_lured_in_their_next_turn_alone(when):
    allies = {"battlefield": [races.unit("Bait", 0, 9), races.unit("Shy", 0, 9)]}
    text = f"Choose an ally. Enemies must attack it {when}."
    game = cast(text, allies, {"battlefield": [races.unit("Ox", 1, 9)]}).do("Bait")
    pass_turns(game)
    races.fight(game, ("Ox", "Bait"))
    assert races.damage(game, "Bait") == 1
    pass_turns(game, 2)
    races.fight(game, ("Ox", "Shy"))
    assert races.damage(game, "Shy") == 1


def test_a_card_that_is_returned_to_the_hand_costs_less_there():
    porter = races.unit("Porter", 1, 9, "Whenever an ally is returned to your hand, it costs 1 less.")
    allies = {"battlefield": [porter, races.unit("Ox", 5, wait=4)]}
    game = cast("Return each ally with 5 or more Atk to your hand.", allies).do("Place Ox")
    assert game.marks("Ox")["waiting"] == 3


def test_the_discarded_are_counted_after_another_choice():
    text = "Discard 2 cards. Choose an enemy. Deal 1 damage to it for each card discarded this way."
    hand = {"hand": [races.unit("Spare", wait=9)]}
    assert races.damage(cast(text, hand, {"battlefield": [races.unit("Ox", 1, 9)]}), "Ox") == 2


@pytest.mark.parametrize(
    "moves", ["move the unit behind this", "heal the unit behind this by 1 and move that unit"]
)
def test_this_slot_is_this_cards(moves):
    drawing = ". . . . . . .\n. . . . . . .\n. A . . . . .\n. B . . . . ."
    frail = unit("Frail", f"When this dies, {moves} to this slot.", atk=1)
    game = arena(drawing, A=frail, B=unit("Heir"), hand=[spell("End", "Destroy all units with 1 ATK.")])
    slot = game.marks("Frail")["slot"]
    assert game.play("End").marks("Heir")["slot"] == slot
