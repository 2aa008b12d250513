"""Time is Key: nothing reaches a card in exile (TK-8), and it does nothing from there (TK-15)."""

import pytest

from tests.domain.games.time_is_key.races import (
    cast,
    lasting,
    pass_turns,
    race,
    refusal,
    spell,
    times,
    unit,
    waiting,
)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Exile target enemy unit.", "battlefield"),
        ("Exile target waiting card.", "waiting"),
        ("Exile a card from your opponent's graveyard.", "graveyard"),
        ("Exile the top card of your opponent's deck.", "deck"),
        ("Your opponent exiles a card from their hand.", "hand"),
    ],
)
def test_a_card_is_exiled_face_up_from_any_zone(text, zone):
    ox = unit("Ox")
    game = cast(text, p2={zone: [waiting(ox, 2) if zone == "waiting" else ox]})
    assert game.cards("p2", "exile", "public") == ["Ox"]


@pytest.mark.parametrize(
    "text",
    [
        "Return a card from exile to your hand.",
        "Return a card from your exile zone to your hand.",
        "Return an exiled card to your hand.",
        "Gain 1 time for each card in exile.",
    ],
)
def test_tk8_the_grammar_has_no_name_for_exile(text):
    assert "no reading" in refusal("spell", text)


@pytest.mark.parametrize(
    "text",
    [
        "Exile target unit. Return it to the battlefield.",
        "Exile target unit, then return that unit to its owner's hand.",
        "Exile target unit. Its owner returns it to their hand.",
        "Choose a unit. Exile it. At the end of the turn, return it to the battlefield.",
    ],
)
def test_tk8_text_that_goes_straight_on_about_the_exiled_card_is_refused(text):
    assert refusal("spell", text) == (
        "line 1: it speaks of a card that it has exiled (TK-8); choose the card first, and exile it last"
    )


@pytest.mark.parametrize(
    "then",
    [
        "Return it to the battlefield.",
        "Return that unit to its owner's hand.",
        "Put the chosen unit into its owner's graveyard.",
        "Put one of them into its owner's waiting zone.",
        "Shuffle it into its owner's deck.",
        "At the end of the turn, return it to the battlefield.",
        "Gain time equal to its Atk.",
        "If it is a unit, gain 5 time.",
        "Its owner gains 5 time.",
        "That player gains 5 time.",
        "Friendly units of the same kind as that unit get +5 Atk.",
    ],
)
def test_tk8_no_word_reaches_a_card_after_it_is_exiled(then):
    ox = unit("Ox", 4, kinds=("Dune",))
    game = cast(
        f"Choose an enemy unit. Exile it. Your opponent draws a card. {then}",
        {"battlefield": [ox]},
        {"battlefield": [ox]},
    )
    assert (times(game), game.marks("Ox", "p1")) == ((20, 20), {})
    assert pass_turns(game).cards("p2", "exile") == ["Ox"]


def test_tk8_a_card_exiled_from_among_those_revealed_is_no_longer_one_of_them():
    text = "Reveal the top card of your deck. Exile it. Gain 1 time. Put the rest into your hand."
    game = cast(text, {"deck": ["Pebble", unit("Ox")]})
    assert game.cards("p1", "exile") == ["Ox"]


def test_tk8_what_is_counted_before_the_exile_counts():
    game = cast(
        "Choose an enemy unit. Gain time equal to its Atk. Exile it.", p2={"battlefield": [unit("Ox", 4)]}
    )
    assert (times(game), game.cards("p2", "exile")) == ((24, 20), ["Ox"])


def test_tk8_another_card_sees_it_leave_but_cannot_fetch_it():
    nurse = unit(
        "Nurse", text="Whenever another unit leaves the battlefield, gain 1 time and return it to your hand."
    )
    game = cast("Exile target enemy unit.", p2={"battlefield": [nurse, unit("Ox")]}).do("Ox")
    assert (times(game), game.cards("p2", "exile")) == ((20, 21), ["Ox"])


def test_tk15_an_exiled_card_does_not_die_and_its_own_abilities_do_not_resolve():
    ghost = unit("Ghost", text="When this unit leaves the battlefield, gain 5 time.")
    bell = unit("Bell", text="Whenever another unit dies, gain 1 time.")
    sides = {"battlefield": [bell]}, {"battlefield": [ghost]}
    assert times(cast("Destroy target enemy unit.", *sides)) == (21, 25)
    assert times(cast("Exile target enemy unit.", *sides)) == (20, 20)


def test_tk15_an_exiled_lasting_spell_has_no_last_word():
    age = lasting("Age", "When this spell ends, gain 4 time.")
    game = cast("Exile target enemy spell.", p2={"spell": [(age, {"lasting": 2})]})
    assert (game.cards("p2", "exile"), times(game)) == (["Age"], (20, 20))


def test_tk15_a_spell_that_exiles_itself_finishes_and_what_it_gave_runs_its_course():
    once = spell("Once", "Friendly units get +2 Atk. Exile this spell. Gain 3 time.")
    game = race({"hand": [once], "battlefield": [unit("Ox")]}).do("Place Once")
    assert (game.cards("p1", "exile"), times(game), game.marks("Ox")) == (["Once"], (23, 20), {"atk": 3})
