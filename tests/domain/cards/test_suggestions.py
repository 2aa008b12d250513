"""Errors that teach: the words that failed, and the nearest wordings that compile."""

import json
import os
import random
import re
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from domain.cards import suggestions
from domain.cards.compiler.grammar import grammar_text
from domain.cards.compiler.parser import StuckError, parser_for
from domain.cards.pool import load_pool
from domain.cards.suggestions import Advice
from domain.cards.suggestions.automaton import automaton_for
from domain.cards.suggestions.recogniser import Recogniser
from domain.cards.suggestions.usage import oddness
from domain.games import ruleset
from tests.domain.cards.advising import adviser, card, offered, reading
from tests.domain.cards.meant import MEANT

PHRASEBOOK = Path(suggestions.__file__).parent / "phrasebook"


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
        ("spell", "Draw 2 cards, then discard a card. Whistle a tune.", "leaves out"),
        ("creature", "Draw 2 cards.", 'adds "'),
    ],
)
def test_one_that_changes_the_meaning_says_so(type, text, change):
    found = offered("kaijudo", type, text)
    assert change in found[0].changes[0] and all(each.changes for each in found)


@pytest.mark.parametrize("way", MEANT)
def test_one_of_the_suggestions_means_what_the_card_meant(way):
    what, typed, meant = MEANT[way]
    game, type = what.split()
    assert reading(game, card(meant, type)) in [each.effects for each in offered(game, type, typed)]


@pytest.mark.parametrize(
    ("text", "doubt", "meanings"),
    [
        ("Return {} from your graveyard to your hand.", "unit", ["a unit", "each unit"]),
        ("Destroy {} enemy card with 2 or less Health.", "any", ["an", "each"]),
        ("{} a card, gain 1 time, or heal a card by 2.", "Draw", ["Choose one: draw"]),
        ("If you control {} card, gain 1 time.", "one", ["exactly 1", "1 or more"]),
    ],
)
def test_words_with_two_meanings_get_a_wording_for_each(text, doubt, meanings):
    found = offered("time-is-key", "spell", text.format(doubt))
    assert [each.text for each in found[: len(meanings)]] == [text.format(each) for each in meanings]
    assert all(each.changes for each in found)


def test_a_pronoun_with_two_readings_gets_a_wording_for_each():
    found = offered("zumbi", "unit", "Whenever this unit attacks a unit, return it to its owner's hand.")
    assert {each.text.split(", ")[1] for each in found[:2]} == {
        "return that card to its owner's hand.",
        "return this card to its owner's hand.",
    }
    assert all(each.changes for each in found)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Your opponent is never to draw 2 cards.", "never|can't"),
        ("You may inflict upon an enemy 3 wounds' damage.", "may"),
        ("Wallop 2 enemies for 3 damage till the cows come home.", "2 .*3|3 .*2"),
    ],
)
def test_no_number_choice_or_negation_is_lost_in_silence(text, kept):
    for each in offered("zumbi", "spell", text):
        assert re.search(kept, each.text) or re.search(kept, " ".join(each.changes))


def test_a_card_that_the_engine_cannot_play_gets_its_failed_word_and_no_nonsense():
    advice = adviser("zumbi").advise(card(text := "Whistle backwards until the moon sets."))
    assert (advice.suggestions, [text[start:end] for start, end in advice.failed]) == ((), ["Whistle"])


def test_no_suggestion_leaves_out_the_point_of_the_card():
    text = "Choose a spell in your graveyard and recite its verses backwards to the moon."
    assert not offered("time-is-key", "spell", text)


def test_a_text_past_the_limit_gets_only_its_failed_words():
    advice = adviser("kaijudo").advise(card("Obliterate target creature. " + "Draw a card. " * 40))
    assert (advice.suggestions, advice.failed) == ((), ((0, 10),))


SAMPLES = {
    "cards": "this card", "who": "this card", "player": "your opponent", "place": "your graveyard", "n": "2",
    "minus": "2", "stat": "HP", "harm": "damage", "line": "Frontline", "period": "turn", "kind": "Magic",
    "keyword": "Lifesteal", "counter": "LIFE",
}  # fmt: skip
AROUND = {
    "events": ["When {}, draw a card"],
    "conditions": ["If {}, draw a card"],
    "effects": ["{}"],
    "abilities": ["{}"],
    "phrases": [
        *("Destroy a card {}", "Draw a card {}", "This card gets +1 HP {}", "This card takes no damage {}"),
        *("Return a card to your waiting zone {}", "Revive a card {}", "Gain LIFE {}", "{}, draw a card"),
        *("This card can't be attacked {}", "Play a card {}"),
    ],
}


def test_every_wording_of_a_frame_is_one_that_a_game_takes():
    books = tomllib.loads((PHRASEBOOK / "frames.toml").read_text())
    terms = {
        "zumbi": "unit arena CP",
        "time-is-key": "unit battlefield time",
        "zeitgeist": "being field life",
    }
    recognisers = {game: Recogniser(adviser(game).proofreader, card(""), [], {}) for game in terms}

    def is_taken(game, sentence, samples):
        sentence = (
            re.sub(r"\{([a-z]+)\d?\}", lambda slot: samples[slot[1]], sentence)
            .replace("HEALTH", "HP")
            .replace("COST", "cost")
        )
        for term, word in zip(("UNIT", "FIELD", "LIFE"), terms[game].split(), strict=True):
            sentence = sentence.replace(term, word)
        return not recognisers[game].gaps(sentence.replace("*", ""))

    wordings = [(kind, entry.partition(" <")[0]) for kind in AROUND for entry in books[kind]]
    assert len(wordings) > 200
    untaken = [
        wording
        for kind, wording in wordings
        if not any(
            is_taken(game, each.format(wording), samples)
            for samples in (
                SAMPLES,
                SAMPLES | {"cards": "2 enemy cards", "place": "your waiting zone"},
                SAMPLES | {"cards": "cards"},
            )
            for game in terms
            for each in AROUND[kind]
        )
    ]
    assert not untaken, "\n".join(untaken)


def test_an_entry_of_the_phrasebook_writes_only_the_slots_that_it_has_read():
    books = [tomllib.loads(path.read_text()) for path in PHRASEBOOK.glob("*.toml") if path.stem != "frames"]
    defined = {name for book in books for name in book.pop("slots", ())}
    defined |= {"n", "minus", "word", "kind", "verb", "odd", "flavour", "cards", "any", "clause"}
    entries = [each for book in books for some in book.values() for each in some if ">" in each]
    assert len(entries) > 1000
    for typed, written in (entry.split(">") for entry in entries):
        read = set(re.findall(r"\{(\w+)\}", typed))
        assert {name.rstrip("2345") for name in read} <= defined, typed
        assert set(re.findall(r"\{(?:a )?(\w+)\}", written.replace("{more}", "{n}{n2}"))) <= read, typed


def test_words_that_no_designer_puts_together_are_odder_than_those_that_they_do():
    typed = "Destroy each wobbly enemy unit."
    assert oddness(typed, "Destroy each other enemy unit.") < oddness(typed, "Destroy each HP enemy unit.")
    assert oddness(typed, typed) == 0


def test_the_other_card_that_a_pronoun_could_be_is_offered_too():
    found = offered("time-is-key", "unit", "When played, pick another friendly card and mend it by 2.")
    assert ["heal this card by 2" in " ".join(each.effects) for each in found[:2]] == [False, True]
    assert found[1].changes == ('says "this card" instead of "it"',)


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
    short = [each for each in cards if 20 < len(each.text) < 60]
    for printed, name in zip(luck.sample(short, 2), ("<b>(", "The Ox"), strict=True):
        words = [
            *printed.text.split(),
            *luck.sample(['"', "(", "\u2022", "\n", "~", "\x00", "-3", ":", "\\1"], 2),
        ]
        luck.shuffle(words)
        advice = adviser(game).advise(printed := replace(printed, name=name, text=" ".join(words)))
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
