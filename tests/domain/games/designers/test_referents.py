"""Which card a later word is about, and how far a word reaches: right in play, or refused."""

import pytest

from tests.domain.games.designers.test_mechanics import BITER, COG, MEDIC, OX, TWO_ABREAST, WALL
from tests.domain.games.designers.test_no_word_is_dropped import TIME, ZEIT, ZUMBI, compiled
from tests.domain.games.designers.test_zeitgeist_sheet import ZEAL, duel, holding
from tests.domain.games.time_is_key import races
from tests.domain.games.time_is_key.races import cast, damage, fight, pass_turns, race, times, waiting
from tests.domain.games.zeitgeist import boards
from tests.domain.games.zeitgeist.boards import FOE, FRIEND, PAWN, being, position
from tests.domain.games.zumbi.arena import arena, facing, hurt, item, spell, unit

SLAYS = "Whenever this destroys a unit, "
FRAIL = unit("Frail", hp=2)


def entering(text, p1=None, p2=None, **stats):
    """p1 has placed Hero, a unit with that text and no wait."""
    hero = races.unit("Hero", text=text, wait=0, **stats)
    return race({**(p1 or {}), "hand": [hero, *(p1 or {}).get("hand", ())]}, p2).do("Place Hero")


@pytest.mark.parametrize(
    ("game", "type", "text", "why"),
    [
        (ZUMBI, "unit", SLAYS + "put that unit into play under your control.", "its owner's zones"),
        (TIME, "unit", "Whenever a unit dies, return it to your hand.", "its owner's zones"),
        (ZUMBI, "unit", "When this attacks a unit, create a 1/1 Rat. Stun that unit.", "is the token, or"),
        (ZUMBI, "spell", "Choose an enemy. Heal that ally by 1.", "on the other side"),
        (TIME, "unit", "On entry: stun an enemy. When this dies, destroy that unit.", "does not remember"),
        (TIME, "spell", "Choose a creature. When it attacks, deal 1 damage to it.", '"the next time it"'),
        (ZUMBI, "unit", "When played, for each other ally, it gets +1 ATK.", "each of those cards"),
        (ZUMBI, "unit", "On play: deal 1 damage to all enemies. Units damaged by this die.", '"this way"'),
        (ZUMBI, "unit", "Draw a card for each unit damaged by this.", "since when"),
        (
            ZUMBI,
            "item",
            "On attach: put a dent counter on this item.\nGets +1 ATK for each dent counter.",
            "another",
        ),
        (ZEIT, "being", "Enemy beings can only attack adjacent beings.", "each of those"),
        (ZUMBI, "unit", "Your units get +1 ATK for each adjacent ally.", "each of those"),
        (ZEIT, "zeitgeist", "Move target being 2 slots. Return it to the slot it was in.", "not remember"),
        (ZEIT, "being", "When this dismounts, the other being may move 1 more slot.", "for how long"),
        (ZEIT, "hazard", "Activate when your opponent activates a being. Negate it.", "use its ability"),
        (ZEIT, "being", "Trick. Activate when an enemy attacks. Deal 1 damage to it.", "can be played, or"),
        (ZUMBI, "spell", "Return the top card of an evolved enemy unit to its owner's hand.", "no reading"),
        (ZUMBI, "spell", "Stun each unit next to a unit with 1 ATK.", "next to [a unit] with"),
    ],
)
def test_a_guess_is_refused(game, type, text, why):
    card = compiled(game, type, text)
    assert card.face is None and why in card.why


@pytest.mark.parametrize(
    ("game", "type", "text", "spelt_out"),
    [
        (TIME, "spell", "Add (2) 'time' to a waiting card.", "Add 2 time to a waiting card."),
        (TIME, "unit", "This one can't attack.", "This card can't attack."),
        (TIME, "spell", "Destroy a card with 3 of less Atk.", "Destroy a card with 3 or less Atk."),
        (TIME, "spell", "Create two 1/1 Deputies.", "Create two 1/1 Deputy tokens."),
        (
            ZUMBI,
            "item",
            "Attached unit gets +4 ATK, but it loses 1 HP at the end of each of your turns.",
            "Attached unit gets +4 ATK.\nAt the end of your turn, attached unit loses 1 HP.",
        ),
        (
            TIME,
            "spell",
            "This turn, allies get +1 Atk and set an enemy's Atk to 0.",
            "Allies get +1 Atk this turn. Set an enemy's Atk to 0 this turn.",
        ),
        (TIME, "spell", "Create two 1/1 Aliens.", "Create two 1/1 Alien tokens."),
        (
            TIME,
            "spell",
            "Until your next turn, allies get +1 Atk and enemies can't attack.",
            "Allies get +1 Atk until your next turn. Enemies can't attack until your next turn.",
        ),
        (
            TIME,
            "spell",
            "Choose a unit. If it is a Golem, it gets +2 Atk and +2 Health."
            " Otherwise it gets +1 Atk and +1 Health.",
            "Choose a unit. If it is a Golem, it gets +2/+2. Otherwise it gets +1/+1.",
        ),
    ],
)
def test_two_wordings_are_one_card(game, type, text, spelt_out):
    short, long = (
        [each for _, each in compiled(game, type, said).face.abilities] for said in (text, spelt_out)
    )
    assert short == long


def test_it_is_the_copy_that_was_just_made():
    slayer = unit("Slayer", SLAYS + "create a copy of that unit. Set its HP to 20.")
    game = facing(slayer, FRAIL).attack("Slayer", "Frail")
    game.do(game.offers[0])
    assert [line.split(" at ")[0] for line in game.log() if ": hp 20" in line] == ["Frail"]


@pytest.mark.parametrize("words", ["it", "that unit"])
def test_it_is_the_unit_that_was_brought_back(words):
    slayer = unit("Slayer", SLAYS + f"return {words} to the arena with 1 HP. Put a mark counter on it.")
    game = facing(slayer, FRAIL).attack("Slayer", "Frail")
    game.do(game.offers[0])
    assert (game.damage("Slayer"), game.damage("Frail"), game.marks("Frail")["mark counters"]) == (0, 1, 1)


def test_the_destroyed_card_is_not_the_token_made_after_it():
    text = "Destroy an enemy. Create a 0/1 Half token. Gain time equal to the destroyed creature's Atk."
    assert times(cast(text, {}, {"battlefield": [OX]})) == (22, 20)


@pytest.mark.parametrize("choice", ["Choose an ally and an enemy.", "Choose an ally. Choose an enemy."])
def test_that_ally_and_that_enemy_are_two_cards(choice):
    mirror = spell("Mirror", choice + " Set that ally's HP to that enemy's HP.")
    game = facing(WALL, FRAIL, hand=[mirror]).play("Mirror")
    assert [line.split(" = ")[0] for line in game.log() if ": hp " in line] == ["Wall at F1: hp 2"]


def test_the_next_time_remembers_the_card_that_was_taken():
    text = "When this enters, take control of an enemy."
    text += " The next time this card leaves the battlefield, your opponent gains control of that creature."
    game = entering(
        text, {"hand": [races.spell("End", "Destroy a friendly unit with 1 Atk.")]}, {"battlefield": [OX]}
    )
    assert game.cards("p2", "battlefield") == []
    assert game.do("Place End").cards("p2", "battlefield") == ["Ox"]


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("Steal 1 time. If you have 5 or less time, steal 2 time instead.", (7, 18), (21, 19)),
        ("Steal 1 time. If you have 5 or less time, draw a card instead.", (5, 20), (21, 19)),
        ("Gain 1 time and draw a card. If you have 6 or less time, gain 3 time instead.", (8, 20), (21, 20)),
    ],
)
def test_instead_takes_the_place_of_what_it_restates(text, low, high):
    assert (times(cast(text, time=(5, 20))), times(cast(text))) == (low, high)


@pytest.mark.parametrize(("round", "drained"), [(5, 1), (10, 2)])
def test_a_drain_is_replaced_whole(round, drained):
    text = "When played, drain 1 HP from every enemy. If it is Round 10, drain 2 HP from every enemy instead."
    game = facing(WALL, BITER, hand=[unit("Leech", text)], round=round).play("Leech")
    assert game.do(game.offers[0]).damage("Biter") == drained


@pytest.mark.parametrize(("attack", "life"), [("1 Scratch", 12), ("2 Punch", 10)])
def test_the_next_attack_that_is_awaited_is_the_chosen_beings(attack, life):
    text = "Choose a friendly being. The next time it declares a Scratch attack this turn, gain 2 life."
    assert holding(boards.spell("Omen", text)).go("Play Omen").strike(attack).life()[0] == life


def test_the_attack_under_way_is_not_an_earlier_one():
    wolf = being("Wolf", "This being deals +1 damage to beings that were attacked this turn.")
    drawing = "4  . . . B x . . . .\n3  . . . . A . . . ."
    first, second = (position(drawing, A=wolf, B=PAWN, x=FOE) for _ in range(2))
    assert first.strike(by="Wolf").damage("Foe") == 1
    assert second.strike(by="Pawn").strike(by="Wolf").damage("Foe") == 3


@pytest.mark.parametrize(
    "push",
    [
        "For each enemy being adjacent to it, push it 1 slot away.",
        "Deal 1 damage to each enemy being adjacent to it and push them 1 slot away.",
    ],
)
def test_each_card_is_pushed_away_from_the_one_that_it_is_next_to(push):
    text = "Choose a friendly being. " + push
    drawing = "4  . . . . x . . . .\n3  . . . . A y . . ."
    game = holding(boards.spell("Gust", text), drawing, y=FRIEND).go("Play Gust")
    assert [game.at(name) for name in ("Pawn", "Foe", "Friend")] == ["e3", "e5", "g3"]


def test_they_are_all_the_cards_that_damage_was_divided_among():
    rain = spell("Rain", "Deal 2 damage divided among enemy units. Put a soot counter on them.")
    game = arena(TWO_ABREAST, A=BITER, x=WALL, y=MEDIC, hand=[rain]).play("Rain", "Wall", "Medic")
    assert [game.marks(name).get("soot counters") for name in ("Wall", "Medic")] == [1, 1]


def test_a_token_is_of_each_kind_in_its_name():
    game = cast("Create a 1/1 Golem Hatchling. Gain 1 time for each Golem you control.")
    assert times(game) == (21, 20)


def test_only_the_cards_described_stop_counting_down():
    warden = races.unit("Warden", text="Enemy waiting creatures with a jail counter don't count down.")
    cells = [(OX, {"waiting": 3, "jail counters": 1}), waiting(COG, 3)]
    game = pass_turns(race({"battlefield": [warden]}, {"waiting": cells}))
    assert (game.marks("Ox")["waiting"], game.marks("Cog")["waiting"]) == (3, 2)


@pytest.mark.parametrize("subject", ["this item", "it"])
def test_an_item_counts_its_own_counters(subject):
    text = (
        f"At the end of your turn, put a dent counter on this item. If {subject} has 2 or more dent counters,"
    )
    game = facing(WALL, BITER, hand=[item("Lid", text + " trash this item.")]).play("Lid").end()
    assert game.cards("p1", "trash") == []
    assert game.end(2).cards("p1", "trash") == ["Lid"]


def test_those_damaged_by_this_are_the_ones_that_it_has_just_hurt():
    text = "When this enters, deal 1 damage to all enemies. Gain 1 time for each unit damaged by this."
    tough = races.unit("Tough", text="Takes 1 less damage.")
    assert times(entering(text, {}, {"battlefield": [OX, races.unit("Frail"), tough]})) == (22, 20)


def test_backward_is_towards_a_beings_own_side():
    gale = boards.spell("Gale", "Push every enemy being 1 slot backward.")
    drawing = "3  . x . . A . . . .\n2  . y . . . . . . ."
    game = holding(gale, drawing, y=FRIEND).go("Play Gale")
    assert (game.at("Foe"), game.at("Friend")) == ("b4", "b3")


def test_a_being_that_has_died_returns_to_its_slot():
    ghost = being("Ghost", "When this dies, return it to the slot it was in.", hp=1)
    game = duel(theirs=ghost).strike()
    assert (game.cards("p2", "field"), game.at("Ghost")) == (["Ghost"], "e4")


def test_beings_are_summoned_next_to_the_token():
    text = "Choose a friendly being. Create a 0/3 Totem token next to it."
    text += " You may summon beings in slots adjacent to it."
    game = position("3  A . . . . . . . .", A=PAWN, p1={"hand": [boards.spell("Rite", text), FRIEND]})
    assert game.go("Play Rite", "a4", "Summon Friend", "a5").at("Friend") == "a5"


def test_a_spell_waits_for_the_chosen_card_to_enter():
    text = "Choose a waiting Golem. When it enters the battlefield, deal 1 damage to it."
    ox = races.unit("Ox", 2, 9, kinds=("Golem",))
    game = cast(text, {}, {"waiting": [waiting(COG, 1), waiting(ox, 1)]})
    pass_turns(game)
    assert (damage(game, "Ox"), damage(game, "Cog")) == (1, 0)


def test_a_gain_that_answers_a_gain_does_not_answer_itself():
    miser = races.unit("Miser", text="Whenever you gain time, you gain 1 more time.")
    assert times(cast("Gain 2 time.", {"battlefield": [miser]})) == (23, 20)


def test_the_rival_is_still_bound_after_the_battle():
    text = "Whenever this battles a creature, that creature can't attack during its next turn."
    game = fight(
        race({"battlefield": [races.unit("Net", 1, 9, text)]}, {"battlefield": [OX, COG]}), ("Net", "Ox")
    )
    while game.asking[0] == "p1":
        game.do(game.offers[-1])
    assert [each.split()[2] for each in game.do("Go to battle").offers if "Attack with" in each] == ["Cog"]


def test_the_rival_is_remembered_until_the_end_of_the_turn():
    text = "Whenever this battles a creature, destroy that creature at the end of the turn."
    game = fight(
        race({"battlefield": [races.unit("Asp", 1, 9, text)]}, {"battlefield": [OX, COG]}), ("Asp", "Ox")
    )
    assert pass_turns(game).cards("p2", "battlefield") == ["Cog"]


def test_a_price_is_paid_from_any_graveyard():
    ghoul = races.unit("Ghoul", text="Exile two cards from any graveyard: Gain 1 time.")
    game = race({"battlefield": [ghoul], "graveyard": [OX]}, {"graveyard": [COG]})
    game.do(next(each for each in game.offers if "Ghoul" in each))
    assert (times(game), game.count("p2", "graveyard")) == ((21, 20), 0)


def test_a_bonus_for_the_next_attack_this_turn_ends_with_that_attack_or_the_turn():
    rage = boards.spell("Rage", "A friendly being deals +2 damage on its next attack this turn.")
    assert holding(rage).go("Play Rage").strike().damage("Foe") == 3
    assert holding(rage).go("Play Rage").next_round().strike().damage("Foe") == 1


def test_the_opponents_spells_cannot_target_it():
    mayor = unit("Mayor", "Can't be targeted by your opponent's Spells.")
    zap = spell("Zap", "Deal 1 damage to target enemy.")
    assert arena(TWO_ABREAST, A=BITER, x=mayor, y=MEDIC, hand=[zap]).play("Zap").damaged("p2") == {"F2": 1}


def test_the_last_card_of_a_graveyard_returns_with_the_health_that_is_named():
    text = "Return the last friendly creature in your graveyard to the battlefield with 1 Health."
    game = cast(text, {"graveyard": [COG, OX]})
    assert (game.cards("p1", "battlefield"), damage(game, "Ox")) == (["Ox"], 8)


def test_it_is_the_enemies_that_stand_in_the_frontline_and_not_their_items():
    storm = spell("Storm", "Destroy all Items attached to allies in the Frontline.")
    game = facing(hurt(WALL, 1), BITER, hand=[item("Lid", "Attached unit gets +1 ATK."), storm])
    assert game.play("Lid").play("Storm").cards("p1", "trash") == ["Lid", "Storm"]


def test_on_a_spell_adjacent_is_next_to_each_being_that_it_binds():
    fog = boards.spell("Fog", "Your beings can only attack adjacent beings this turn.")
    drawing = "5  . . . . y . . . .\n4  . . . . x . . . .\n3  . . . . A . . . ."
    game = position(drawing, A=PAWN, x=FOE, y=FRIEND, p1={**ZEAL, "hand": [fog]})
    assert game.targets("Magic") == {"e5"}
    assert (game.go("Play Fog").targets("Magic"), game.targets("Scratch")) == (set(), {"e4"})


def test_a_may_is_asked_about_each_card():
    game = entering("When this enters, for each enemy, you may destroy it.", {}, {"battlefield": [OX, COG]})
    game.do("Yes").do("No")
    assert (game.cards("p1", "battlefield"), game.cards("p2", "battlefield")) == (["Hero"], ["Cog"])
