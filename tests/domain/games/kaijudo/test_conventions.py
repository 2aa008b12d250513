"""What card text leaves unsaid: "if you do", "may", "instead", searches, and battles that both win or lose.

Each ruling is tried on more than one wording, so that it holds for the kind of sentence.
"""

import pytest

from tests.domain.games.kaijudo.table import attacks, casting, creature, duel, spell, tapped

MUTT = creature("Mutt", power=1000)
HOMING = creature("Homing Pup", "If this creature would be banished, return it to your hand instead.")
STONE = creature("Stone Hound", "This creature can't be banished.")
HOARDER = creature("Hoarder", "Your opponent's spells and abilities can't cause you to discard cards.")
FELL = spell("Fell", "Banish target enemy creature.")


def cast(text, *faces, p1=None, p2=None):
    game = duel(MUTT, *faces, spell("Hero", text), p1=casting("Hero", **(p1 or {})), p2=p2)
    return game.do("Cast Hero")


@pytest.mark.parametrize(
    "text",
    [
        "You may banish one of your creatures. If you do, draw 2 cards.",
        "You may choose one of your creatures and banish it. If you do, draw 2 cards.",
        "Banish one of your creatures. If you do, draw 2 cards.",
    ],
)
def test_if_you_do_is_met_by_a_banishing_that_was_replaced(text):
    game = cast(text, HOMING, p1={"battle": ["Homing Pup", "Mutt"]}).do("Homing Pup")
    assert sorted(game.cards("p1", "hand")) == ["Homing Pup", "Pebble", "Pebble"]


def test_if_you_do_is_met_by_a_move_that_was_replaced():
    warden = creature(
        "Warden", "If a card would be put into your mana zone, put it into your discard pile instead."
    )
    text = "You may put the top card of your deck into your mana zone. If you do, draw 2 cards."
    game = cast(text, warden, p1={"battle": ["Warden"]}).do("Yes")
    assert (game.count("p1", "mana"), game.count("p1", "hand")) == (1, 2)


def test_a_price_that_was_replaced_is_still_paid():
    text = "Draw 2 cards unless your opponent banishes one of his or her creatures."
    game = cast(text, HOMING, p2={"battle": ["Homing Pup"]}).do("Homing Pup")
    assert (game.cards("p2", "hand"), game.count("p1", "hand")) == (["Homing Pup"], 0)


@pytest.mark.parametrize(
    "text",
    [
        "If this creature would be banished, you may banish one of your other creatures instead.",
        "Each time this creature would leave the battle zone, you may banish another Hound instead.",
    ],
)
def test_an_instead_stands_though_what_it_does_is_replaced_in_turn(text):
    p2 = {"battle": ["Master", "Homing Pup"]}
    game = duel(creature("Master", text), HOMING, FELL, p1=casting("Fell"), p2=p2)
    game.do("Cast Fell").do("Master").do("Homing Pup")
    assert (game.cards("p2", "battle"), game.cards("p2", "hand")) == (["Master"], ["Homing Pup"])


def test_an_instead_stands_though_its_last_part_finds_nothing_to_do():
    scribe = creature(
        "Scribe", "If you would draw a card, draw 2 cards instead. Then tap target enemy creature."
    )
    assert cast("Draw a card.", scribe, p1={"battle": ["Scribe"]}).count("p1", "hand") == 2


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("The first time you would draw a card during your turn, you may draw 2 cards instead.", 2),
        ("If you would draw a card, draw 2 cards instead.", 1),
    ],
)
def test_if_you_do_is_met_by_a_draw_that_was_replaced(text, answers):
    riffle = "You may draw a card. If you do, discard a card."
    game = cast(riffle, creature("Scribe", text), p1={"battle": ["Scribe"]})
    for _ in range(answers):
        game.do("Yes")
    assert game.asking == ("p1", "choose_to_discard")
    assert game.do("Pebble").count("p1", "hand") == 1


@pytest.mark.parametrize(
    "deed",
    [
        "discard your hand",
        "discard all cards in your hand",
        "put all cards from your hand into your mana zone",
        "shuffle your hand into your deck",
    ],
)
@pytest.mark.parametrize(("answer", "drawn"), [("Yes", 3), ("No", 0)])
def test_all_of_an_empty_hand_can_be_given_up(deed, answer, drawn):
    assert cast(f"You may {deed}. If you do, draw 3 cards.").do(answer).count("p1", "hand") == drawn


def test_one_card_of_an_empty_hand_cannot():
    game = cast("You may discard a card. If you do, draw 3 cards.")
    assert (game.asking, game.count("p1", "hand")) == (("p1", "act"), 0)


@pytest.mark.parametrize(
    "deed", ["banish one of your creatures", "choose one of your creatures and banish that creature"]
)
def test_may_does_not_offer_a_creature_that_cannot_be_banished(deed):
    game = cast(f"You may {deed}. If you do, draw 2 cards.", STONE, p1={"battle": ["Stone Hound", "Mutt"]})
    assert game.offers == ["Mutt (p1's battle zone)"]
    assert "your Stone Hound forbids it" in game.why_not("Stone Hound", "choose")[0]


def test_may_does_not_offer_a_creature_that_cannot_leave():
    anchor = creature("Anchor", "This creature can't leave the battle zone.")
    game = cast(
        "You may return one of your creatures to your hand.", anchor, p1={"battle": ["Anchor", "Mutt"]}
    )
    assert game.offers == ["Mutt (p1's battle zone)"]


def test_a_creature_that_cannot_be_banished_is_not_asked_to_banish_itself():
    text = "This creature can't be banished.\nWhen this creature enters the battle zone, you may banish it."
    assert duel(creature("Hero", text), p1=casting("Hero")).do("Summon Hero").asking == ("p1", "act")


def test_a_creature_that_cannot_be_banished_can_still_be_a_target():
    game = cast("You may banish target creature.", STONE, p2={"battle": ["Stone Hound"]})
    assert game.do("Stone Hound").cards("p2", "battle") == ["Stone Hound"]


@pytest.mark.parametrize(
    "text",
    [
        "Your opponent discards a card at random. If that card is level 2 or less, draw 2 cards.",
        "Your opponent chooses and discards a card. If it's a creature, draw 2 cards.",
        "Your opponent chooses a card in his or her hand and discards it. If it's a creature, draw 2 cards.",
        "Your opponent discards his or her hand. Draw 2 cards for each creature discarded this way.",
    ],
)
@pytest.mark.parametrize(("guard", "drawn"), [("Hoarder", 0), ("Mutt", 2)])
def test_a_card_that_was_not_discarded_is_not_read(text, guard, drawn):
    game = cast(text, HOARDER, p2={"battle": [guard], "hand": ["Mutt"]})
    assert (game.asking, game.count("p1", "hand")) == (("p1", "act"), drawn)


def test_nobody_picks_a_card_that_they_cannot_be_made_to_discard():
    p2 = {"battle": ["Hoarder"], "hand": ["Mutt", "Pebble"]}
    assert cast("Your opponent chooses and discards a card.", HOARDER, p2=p2).asking == ("p1", "act")


@pytest.mark.parametrize(
    ("named", "open_to_it"),
    [('"Guard"', ["Mutt"]), ('"Skirmisher"', []), ('"Guard" or "Skirmisher"', ["p2", "Mutt"])],
)
@pytest.mark.parametrize("lasting", [True, False])
def test_that_ability_is_the_one_that_was_named(named, open_to_it, lasting):
    gate, p2 = creature("Gate Hound", "Guard\nSkirmisher"), {"battle": [tapped("Mutt")]}
    if lasting:
        text = f"All your creatures that have {named} can attack as though they didn't have that ability."
        game = duel(MUTT, gate, creature("Hero", text), p1={"battle": ["Hero", "Gate Hound"]}, p2=p2)
    else:
        text = (
            f"Choose a creature with {named}. It can attack this turn as though it didn't have that ability."
        )
        game = cast(text, gate, p1={"battle": ["Gate Hound"]}, p2=p2)
    assert [a for a in attacks(game) if "Gate" in a] == [f"Attack {t} with Gate Hound" for t in open_to_it]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        (
            "Choose target enemy creature. This turn, your creatures can attack it as though it were tapped.",
            True,
        ),
        ("Each of your creatures can attack untapped creatures this turn as though they were tapped.", True),
        ("Each of your creatures can attack untapped creatures this turn.", False),
    ],
)
def test_kj18_as_though_tapped_opens_a_creature_to_one_that_attacks_tapped_ones_when_new(text, offered):
    pouncer = creature(
        "Pouncer", "This creature can attack tapped creatures on the turn it enters the battle zone."
    )
    p1 = {"hand": ["Pouncer", "Flare"], "mana": ["Pebble"] * 2}
    game = duel(MUTT, pouncer, spell("Flare", text), p1=p1, p2={"battle": ["Mutt"]})
    game.do("Summon Pouncer").do("Cast Flare")
    assert attacks(game) == ["Attack Mutt with Pouncer"] * offered


@pytest.mark.parametrize(
    "hero",
    [
        spell("Hero", "Choose 2 of your opponent's shields, then break them."),
        creature(
            "Hero", "When this creature enters the battle zone, it breaks 2 of your opponent's shields."
        ),
    ],
    ids=["a spell", "an ability"],
)
def test_kj13_what_a_blast_triggers_resolves_before_the_next_whatever_broke_the_shields(hero):
    lookout = creature("Lookout", "Shield Blast\nWhen this creature enters the battle zone, draw a card.")
    spark = spell("Spark", "Shield Blast\nPut the top card of your deck into your mana zone.")
    p2 = {"shields": ["Lookout", "Spark"], "deck": ["Mutt"]}
    game = duel(MUTT, hero, lookout, spark, p1=casting("Hero"), p2=p2)
    game.do(game.offers[0]).do("Shield Blast: Lookout", "Shield Blast: Spark").do("Shield Blast: Lookout")
    assert (game.cards("p2", "hand"), game.cards("p2", "mana")) == (["Mutt"], ["Pebble"])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("This creature wins all its battles.", 1),
        ("Each of your creatures wins all of its battles.", 1),
        ("This creature loses all its battles.", 0),
        ("All your Hounds lose all their battles.", 0),
    ],
)
def test_kj11_two_creatures_can_both_win_or_both_lose_whatever_their_power(text, left):
    cards = creature("Big", text, power=3000), creature("Small", text)
    game = duel(*cards, p1={"battle": ["Big"]}, p2={"battle": [tapped("Small")]}).do("Attack Small")
    assert (game.count("p1", "battle"), game.count("p2", "battle")) == (left, left)


@pytest.mark.parametrize(
    "text",
    [
        "Search your deck for a card and put it on top of your deck.",
        "Search your deck for a card. Shuffle your deck, then put that card on top of your deck.",
        "Search your deck for a creature, reveal it, and put it on top of your deck.",
        "Search your deck. You may put a card from it on top of your deck.",
    ],
)
def test_a_card_that_a_search_puts_on_top_stays_there(text):
    game = cast(text, p1={"deck": ["Pebble"] * 5 + ["Mutt"]}).do("Mutt")
    assert game.cards("p1", "deck")[0] == "Mutt"
    assert game.log().count("p1's deck is shuffled.") == 1


def test_a_searched_deck_is_shuffled_before_it_is_drawn_from():
    game = cast("Search your deck for a card and put it into your mana zone. Draw a card.").do("Pebble")
    log = game.log()
    assert log.index("p1's deck is shuffled.") < log.index("Pebble goes from p1's deck to p1's hand.")


@pytest.mark.parametrize(("power", "zone"), [(3000, "mana"), (2000, "discard"), (1000, "discard")])
def test_trapper_takes_only_a_creature_that_beats_it(power, zone):
    cards = creature("Boar", "Trapper"), creature("Rival", power=power)
    game = duel(*cards, p1={"battle": ["Rival"]}, p2={"battle": [tapped("Boar")]})
    assert game.do("Attack Boar").cards("p1", zone) == ["Rival"]


def test_a_creature_that_cannot_break_shields_breaks_none_by_an_ability_but_can_still_win():
    text = (
        "This creature can't break shields.\nWhenever this creature attacks, it breaks one of your shields."
    )
    game = duel(creature("Hero", text), p1={"battle": ["Hero"], "shields": ["Pebble"]}).do("Attack p2")
    assert (game.count("p1", "shields"), game.result["winner"]) == (1, "p1")
    assert "Hero can't break shields." in game.log()


def test_a_question_quotes_the_card_where_players_have_no_word_for_the_deed():
    text = "When this creature enters the battle zone, you may banish it."
    game = duel(creature("Hero", text), p1=casting("Hero")).do("Summon Hero")
    assert game.decision["prompt"] == f"Hero: do you want to do this? {text}"
    assert cast("You may draw a card.").decision["prompt"] == "Hero: do you want to draw?"
    assert cast("Banish all creatures or draw a card.").offers == ["Choose to banish", "Choose to draw"]


def test_no_two_options_have_one_label():
    game = duel(MUTT, p1={"battle": ["Pebble"]}, p2={"battle": [tapped("Mutt"), tapped("Mutt")]})
    assert attacks(game)[1:] == ["Attack Mutt with Pebble", "Attack Mutt with Pebble #2"]
