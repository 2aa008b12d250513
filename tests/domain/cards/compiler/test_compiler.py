"""Printed text as it is found: reminders, labels, misprints, and what must never be guessed at."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.cards.compiler.readback import read_back
from domain.cards.printed import Printed
from domain.games import ruleset
from tests.domain.scene import compiler

DASH = "\u2014"
CLEAN = 'Blocker\nWhen this creature is banished, target creature gets "Slayer" until the end of the turn.'


def compiled(text, type="creature"):
    return compiler("kaijudo").compile(Printed("Hero", type, {}, text))


def effects(text, type="creature"):
    result = compiled(text, type)
    assert result.face, (result.unread, result.why)
    return [ability for _, ability in result.face.abilities]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", " (It may take a hit.)\n"),
        CLEAN.replace("\n", "(It may take a hit)"),
        CLEAN.replace("\n", " (It may take a hit.\n"),
        CLEAN.replace("\n", f" (It may take a hit.)Last Gasp {DASH} "),
        CLEAN.replace("When", f"Last Gasp! {DASH} When"),
        CLEAN.replace("When", "Fall of the Hound - When"),
        CLEAN.replace("When", "Gasp\u2013When"),
        CLEAN.replace('"Slayer"', "\u201cSlayer\u201d"),
        CLEAN.replace('"', "quot;"),
        CLEAN.replace('"', "&quot;"),
        CLEAN.replace('"Slayer"', '"Slayer'),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", "  "),
        CLEAN.lower(),
        CLEAN.rstrip("."),
        CLEAN + ")",
        f"\n\n {CLEAN} \n",
    ],
)
def test_text_as_it_is_printed_compiles_like_clean_text(text):
    assert effects(text) == effects(CLEAN)
    assert compiled(text).warnings == ()


@pytest.mark.parametrize(
    ("wrong", "right", "warning"),
    [
        ("banisehd", "banished", 'read "banisehd" as "banished"'),
        ("Blokcer", "Blocker", 'read "Blokcer" as "blocker"'),
        ("targetcreature", "target creature", 'read "targetcreature" as "target creature"'),
        ("end or", "end of", 'read "or" as "of"'),
        ("the the turn", "the turn", 'read past a stray "the"'),
    ],
)
def test_a_misspelling_with_one_reading_is_read_with_a_warning(wrong, right, warning):
    assert effects(CLEAN.replace(right, wrong)) == effects(CLEAN)
    assert compiled(CLEAN.replace(right, wrong)).warnings == (warning,)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "type", "words", "why"),
    [
        ("Draw a card. Juggle target creature.", "spell", "Juggle target creature", "no reading"),
        ("Draw a card and then sing loudly.", "spell", "sing loudly", '"sing loudly"'),
        ("A player draws a card.", "spell", "A player", "not clear who acts"),
        (
            "Tap a card" + " with level equal to the number of cards in hand" * 7,
            "spell",
            "Tap",
            "too many ways",
        ),
        ("If you have 3 or more creatures, tap them.", "spell", "tap them", '"them" follows no cards'),
        ("You can't be blocked.", "creature", "You can", "only a creature"),
        (
            "While this card is in your mana zone, your Dragons have Slayer.",
            "creature",
            "mana",
            "only the card",
        ),
        ("Banish target", "spell", "Banish target", "stops before it is whole"),
        ("Choose a creature. Tap thos creature.", "spell", "thos", "two readings"),
        ("Tap target creature - draw a card.", "spell", "draw a card", "no reading"),
        ("Otherwise, draw a card.", "spell", "Otherwise", 'follows no "if"'),
        ("Put the rest into your hand.", "spell", "the rest", "nothing before it has named"),
        ("Choose one:\n- Draw a card.", "spell", "Choose one", "too few modes"),
        ("- Draw a card.", "spell", "Draw a card", "follows no"),
        ("Put target enemy creature into your hand.", "spell", "enemy creature", "its owner's zones"),
        ("When this creature attacks, draw a card.", "spell", "attacks", "not in play long enough"),
        ("Draw a card.", "creature", "Draw a card", "no reading"),
        ("Target creature gets +1000 power.", "creature", "Target creature", "nothing says when"),
        ("This creature gets +1000 power this turn.", "creature", "this turn", "nothing says when"),
        ("Powerful Attack", "creature", "Powerful Attack", "stops before it is whole"),
        ("Galaxy Breaker", "creature", "Galaxy Breaker", "no reading"),
        (
            "This creature can attack as though it didn't have that ability.",
            "creature",
            "that ability",
            "say which",
        ),
        ("Blocker", "evolution creature", "Blocker", "what it is put on"),
        (f"Evolution {DASH} Put on one of your Dragons.", "creature", "Dragons", "what it is put on"),
        ("Draw 99999999999 cards.", "spell", "99999999999", "no reading"),
        ("Draw a card" + ", then draw a card" * 30, "spell", "Draw a card", "at most 80 words"),
    ],
)
def test_text_that_does_not_compile_whole_is_unplayable_and_says_where(text, type, words, why):
    result = compiled(text, type)
    assert result.face is None
    assert words in result.unread
    assert why in result.why


def test_a_race_that_no_card_has_is_read_with_a_warning():
    result = compiled("Each of your Moon Badgers gets +1000 power.")
    assert result.warnings == ('none of these cards is of the kind "Moon Badgers"',)
    assert "Moon Badger" in read_back(result.face, ruleset("kaijudo"))[0]


WORDS = [
    *CLEAN.split(),
    *re.findall(r"\S+", "you may draw a card gets +1000 power , . if do then it choose one : - ( ) named 2"),
    *("instead", "otherwise", DASH, '"', "\n", "\x00", "\x001", "\u00b2"),
]


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=14),
    st.sampled_from(["creature", "spell"]),
)
def test_no_text_crashes_the_compiler(words, type):
    result = compiled(" ".join(words), type)
    assert result.why if result.face is None else all(read_back(result.face, ruleset("kaijudo")))


@pytest.mark.slow
def test_the_examples_in_the_docs_compile():
    page = (Path(__file__).resolve().parents[4] / "docs" / "card-text.md").read_text()
    shared, _, with_health = page.partition("## Damage, counters and activated abilities")
    for part, game, types in (
        (shared, "kaijudo", ("spell", "creature")),
        (with_health, "time-is-key", ruleset("time-is-key").vocabulary.types),
    ):
        examples = re.findall(r"^\|[^|]*\| `([^`]+)` \|$", part, re.MULTILINE)
        assert len(examples) > 5
        for text in examples:
            cards = [Printed("Hero", type, {}, text.replace(" / ", "\n")) for type in types]
            assert any(compiler(game).compile(card).face for card in cards), text


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("This creature wins all its battles.", "This creature always wins its battles."),
        ("This creature loses all its battles.", "This creature loses every battle it's in."),
        ("This creature attacks each turn if able.", "This creature must attack every turn if able."),
        ("This creature can attack only creatures.", "This creature can only attack creatures."),
        ("This creature can attack untapped creatures.", "This creature may attack untapped creatures."),
        ("This creature can't break shields.", "This creature can't break any shields."),
        (
            "While revealed for a clash, this card is level 9.",
            "While this card is revealed in a clash, it is level 9.",
        ),
        (
            "If this creature would be banished, you may discard your hand instead.",
            "When this creature would be banished, you may instead discard your entire hand.",
        ),
        (
            "When this creature attacks, you may clash with your opponent. If you do, draw a card.",
            "Full moon \u2014 When this creature attacks, you may\nclash. If you do so, draw a card.",
        ),
        (
            "Your opponent's spells and abilities can't cause you to discard cards.",
            "You can't be made to discard cards by your opponent's spells or abilities.",
        ),
        (
            "Your creatures with Guard can attack as though they didn't have Guard.",
            "Your creatures with Guard can attack as if they didn't have it.",
        ),
    ],
)
def test_two_ways_to_say_one_thing_compile_alike(usual, other):
    assert effects(other) == effects(usual)
