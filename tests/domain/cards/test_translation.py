"""The network that rewords a refused card, and the pairs that it learnt from."""

import random
from dataclasses import replace

import numpy as np
import pytest

from domain.cards.suggestions.translation.network import Cells, Source, trained
from domain.cards.suggestions.translation.translator import Translator
from domain.cards.suggestions.translation.words import OWN_NAME, joined, split, tags_of
from tests.domain.cards.advising import adviser, card, offered, reading
from training.pairs import HELD_OUT, LEARNT, pairs_in

DOUBLING = "Double the number of -1 HP counters on target being."


@pytest.mark.parametrize(
    "text",
    [
        "Old Tom's attacks deal +2 damage, and the opponents' beings get -1/-1.",
        'Give a face-up unit "When this dies, draw (2) cards." Then roll a D20. On 1-3, it can\'t attack.',
        "Choose one:\n- Gain X time.\n- Rotate a Merfolk 90\u00b0.\nGreed \u2014 Old Tom can't move.",
    ],
)
def test_a_text_is_put_together_as_it_was_taken_apart(text):
    words = split(text, "Old Tom")
    assert "Tom" not in words and joined(words, "Old Tom") == text


def test_a_text_is_as_likely_word_by_word_as_it_is_whole():
    source = Source(trained(), split("Wallop a Quokka for 3."), tags_of("zumbi", "spell", "close"))
    words, cells, total = split("Deal 3 damage to a Quokka."), Cells(), 0
    ids = np.array([[source.ids[word.lower()] for word in words]])
    for at in range(1, len(words)):
        chances, cells = source.next_words(ids[:, :at], cells)
        assert np.exp(chances).sum() == pytest.approx(1, abs=1e-3)
        total -= chances[0, ids[0, at]]
    right, other_number = source.surprises([words, split("Deal 4 damage to a Quokka this turn.")])
    assert right == pytest.approx(total, abs=1e-2) and right < other_number


def test_it_builds_a_sentence_anew_and_says_what_it_changed():
    first = offered("zeitgeist", "zeitgeist", DOUBLING)[0]
    meant = "Choose target being. Put a -1 HP counter on it for each -1 HP counter on it."
    assert first.effects == reading("zeitgeist", card(meant, "zeitgeist"))
    assert '"Double the number of' in " ".join(first.changes)


def test_the_abilities_that_compile_and_the_cards_name_stay_as_they_were_typed():
    before, after = "Mount\n", "\nwhen Quill-o'-Wisp dies,  draw a card"
    text = before + "When Quill-o'-Wisp attacks, double the number of -1 HP counters on it." + after
    found = adviser("zeitgeist").advise(replace(card(text, "being"), name="Quill-o'-Wisp")).suggestions
    assert any("for each -1 HP counter" in each.text or "equal to" in each.text for each in found)
    assert all(each.text.startswith(before) and each.text.endswith(after) for each in found)
    assert not any(OWN_NAME in each.text for each in found)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("kaijudo", "Obliterate target creature."),
        ("zumbi", "Obliterate a unit. " * 18),
        ("zumbi", "Choose one:\n\u2022 Draw a card.\n\u2022 Vaporize a unit."),
        ("time-is-key", "Roll a D6.\n1-2: squander 1 time.\n3-6: draw 2 cards."),
    ],
)
def test_it_is_not_asked_about_a_game_or_a_text_unlike_those_it_has_learnt(game, text, monkeypatch):
    monkeypatch.delattr(Translator, "translations")
    assert adviser(game).advise(card(text)).failed


def test_no_suggestion_says_a_thing_twice_or_only_chooses():
    twice = offered(
        "zumbi", "unit", "Can attack twice each turn, but must pick a different target each time."
    )
    assert not any(each.text.count("Can attack twice") > 1 for each in twice)
    first = offered("zeitgeist", "being", "When this dies, grab 2 cards.")[0]
    assert first.text == "When this dies, draw 2 cards."


def test_no_held_out_card_was_learnt():
    learnt, held_out = ({pair.typed for pair in pairs_in(folder)} for folder in (LEARNT, HELD_OUT))
    assert len(held_out) > 500 and not learnt & held_out


def compiles(pair, text):
    return bool(adviser(pair.game).proofreader.compile(card(text, pair.type)).face)


@pytest.mark.slow
def test_the_grammar_still_takes_nearly_all_that_the_network_learnt_to_write():
    sample = random.Random(1).sample([p for p in pairs_in(LEARNT) if OWN_NAME not in p.meant], 100)
    assert sum(compiles(pair, pair.meant) for pair in sample) >= 92


@pytest.mark.slow
def test_most_held_out_cards_get_the_very_reading_that_was_meant():
    pairs = [pair for pair in pairs_in(HELD_OUT) if OWN_NAME not in pair.typed + pair.meant]
    random.Random(1).shuffle(pairs)
    refused = (pair for pair in pairs if compiles(pair, pair.meant) and not compiles(pair, pair.typed))
    right = [
        reading(game, card(meant, type)) in [each.effects for each in offered(game, type, typed)]
        for _, (game, type, typed, meant, _) in zip(range(16), refused, strict=False)
    ]
    assert sum(right) >= 10
