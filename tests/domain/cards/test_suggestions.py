"""Errors that teach: the words that failed, and the nearest wordings that compile."""

import json
import os
import random
import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest

from domain.cards.compiler.grammar import grammar_text
from domain.cards.compiler.parser import StuckError, parser_for
from domain.cards.compiler.readback import read_back
from domain.cards.pool import load_pool
from domain.cards.printed import Printed
from domain.cards.suggestions import Advice, Adviser
from domain.cards.suggestions.automaton import automaton_for
from domain.games import ruleset


@cache
def adviser(game):
    pool = load_pool(ruleset(game))
    return Adviser(pool.rules, [card.printed for card in pool.cards.values()])


def card(text, type="spell"):
    return Printed("Example", type, {}, text)


def offered(game, type, text):
    return [(each.text, each.changes) for each in adviser(game).advise(card(text, type)).suggestions]


def reading(game, printed):
    return tuple(read_back(adviser(game).proofreader.compile(printed).face, ruleset(game)))


@pytest.mark.parametrize(
    ("type", "text", "failed", "first"),
    [
        ("spell", "Obliterate target creature.", ["Obliterate"], "Destroy target creature."),
        ("spell", "Tap up to 2 hostile creatures.", ["hostile"], "Tap up to 2 enemy creatures."),
        (
            "spell",
            "Boost the power of target creature by 3000.",
            None,
            "Target creature gets +3000 power.",
        ),
        (
            "creature",
            "Blocker (It blocks for you.)\nGreed \u2014 Whenever this creature strikes, draw 2 cards.",
            ["strikes"],
            "Blocker (It blocks for you.)\nGreed \u2014 Whenever this creature attacks, draw 2 cards.",
        ),
        (
            "spell",
            "Obliterate target creature. Draw a card. Your opponent tosses 2 cards.",
            ["Obliterate", "tosses"],
            "Destroy target creature. Draw a card. Your opponent discards 2 cards.",
        ),
    ],
)
def test_the_first_suggestion_keeps_all_else_that_the_designer_wrote(type, text, failed, first):
    advice = adviser("kaijudo").advise(card(text, type))
    assert (advice.suggestions[0].text, advice.suggestions[0].changes) == (first, ())
    assert failed in (None, [text[start:end] for start, end in advice.failed])
    assert len(advice.suggestions) <= 3
    for suggestion in advice.suggestions:
        assert suggestion.effects == reading("kaijudo", card(suggestion.text, type))
    assert len({suggestion.effects for suggestion in advice.suggestions}) == len(advice.suggestions)


@pytest.mark.parametrize(
    ("type", "text", "change"),
    [
        ("spell", "Banish target sleepy creature.", 'leaves out "sleepy"'),
        ("spell", "Draw 2 cards. Juggle the three moons of Neptune.", "leaves out"),
        ("creature", "Draw 2 cards.", 'adds "'),
    ],
)
def test_one_that_changes_the_meaning_says_so(type, text, change):
    suggestions = adviser("kaijudo").advise(card(text, type)).suggestions
    assert change in suggestions[0].changes[0] and all(each.changes for each in suggestions)


def test_a_bracket_that_was_passed_over_is_marked_and_written_into_the_sentence():
    advice = adviser("kaijudo").advise(card(text := "Banish target creature (tapped)."))
    assert [text[start:end] for start, end in advice.failed] == ["tapped"]
    assert advice.suggestions[0].effects == reading("kaijudo", card("Banish target tapped creature."))


def test_a_card_that_compiles_gets_no_advice():
    assert adviser("kaijudo").advise(card("Draw a card.")) == Advice()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["kaijudo", "zumbi"])
def test_whatever_is_typed_each_suggestion_compiles_and_each_span_is_in_the_text(game):
    luck, cards = random.Random(game), [each.printed for each in load_pool(ruleset(game)).cards.values()]
    for printed in luck.sample([each for each in cards if 20 < len(each.text) < 60], 2):
        words = [
            *printed.text.split(),
            *luck.sample(['"', "(", "\u2022", "\n", "~", "\x00", "-3", ":", "\\1"], 2),
        ]
        luck.shuffle(words)
        advice = adviser(game).advise(printed := replace(printed, text=" ".join(words)))
        assert all(0 <= start < end <= len(printed.text) for start, end in advice.failed)
        for suggestion in advice.suggestions:
            assert suggestion.effects == reading(game, replace(printed, text=suggestion.text))


@pytest.mark.slow
def test_the_automaton_takes_just_what_the_parser_takes():
    rules, luck = ruleset("kaijudo"), random.Random(1)
    parser, lexicon = parser_for(grammar_text(rules)), adviser("kaijudo").proofreader.compiler.lexicon
    start, outcomes = automaton_for(parser).start(["ability"]), set()
    for line in sorted({line for face in load_pool(rules).faces.values() for line in face.text}):
        words = lexicon.as_typed(line.partition(".")[0])[0]
        if luck.random() < 0.5:
            words.pop(luck.randrange(len(words)))
        try:
            parsed = bool(parser.parse(words, "ability"))
        except StuckError:
            parsed = False
        state = start.after(map(parser.terminal, words))
        assert bool(state and state.whole) == parsed, line
        outcomes.add(parsed)
    assert outcomes == {True, False}


@pytest.mark.slow
def test_the_commands_give_the_same_advice_in_any_process(tmp_path):
    text = "Whenever this creature strikes, your foe tosses a card."
    file = tmp_path / "cards.toml"
    file.write_text(f'[Ox]\nlevel = 2\ncivilizations = ["Fire"]\npower = 1000\ntext = "{text}"')

    def run(seed, *arguments):
        command = [sys.executable.rpartition("/")[0] + "/judgecall", "cards", *arguments, "--game", "kaijudo"]
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    [refused] = json.loads(run("1", "check", file, "--json"))["unsupported"]
    shown = run("2", "show", "Ox", "--cards", file)
    tried = [line.removeprefix("  Try: ") for line in shown.splitlines() if line.startswith("  Try: ")]
    assert tried == [suggestion["text"] for suggestion in refused["suggestions"]] != []
    assert "this creature >>strikes<<" in shown
