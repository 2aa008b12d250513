"""What `cards show` says that a card will do."""

import re

import pytest

from domain.cards.compiler.abilities import Compiler
from domain.cards.compiler.readback import read_back
from domain.cards.pool import load_pool
from domain.cards.printed import Printed
from domain.games import GAMES, ruleset

BROKEN = re.compile(
    r"\b(?:you|they) (?:\w+[^s\W]s|is)\b|held by|\bof you\b|\ba [aeio]|\b1 \w+s\b(?<!less)|\bors\b"
    r"|[{}_]|  | [,.]|\b(\w+) \1\b|None|\bit (?:are|have|get)\b|s's"
)


@pytest.mark.parametrize(
    ("game", "type", "text", "reading"),
    [
        (
            "kaijudo",
            "creature",
            "Whenever you cast a spell, draw 2 cards.",
            "Whenever you play a spell, draw 2 cards.",
        ),
        ("kaijudo", "creature", "Blocker", "This card has Blocker."),
        (
            "kaijudo",
            "creature",
            "Enemy creatures can't attack or block.",
            "No enemy creature can attack or block.",
        ),
        (
            "kaijudo",
            "creature",
            "If this creature would be banished, put it into your hand instead.",
            "Whenever this card would be banished, instead put it into its owner's hand.",
        ),
        (
            "kaijudo",
            "spell",
            "Choose up to 2 of your creatures. They get +1000 power. Your opponent discards a card.",
            "When this card is played, choose up to 2 friendly creatures. Then they get +1000 power until the"
            " end of the turn. Then your opponent discards a card.",
        ),
        (
            "kaijudo",
            "spell",
            "Return a Dragon creature that is level 3 or less from your discard pile to your hand.",
            "When this card is played, put a Dragon creature from your discard pile with level 3 or less into"
            " your hand.",
        ),
        (
            "zumbi",
            "spell",
            "Deal damage equal to the number of your units to target enemy unit.",
            "When this card is played, deal X damage to target enemy unit, where X is the number of friendly"
            " units.",
        ),
        (
            "time-is-key",
            "unit",
            "Pay 1 time: Hasten one of your waiting units by 1.",
            "Once a turn, you may pay 1 time. If you do, hasten a friendly unit that is waiting by 1.",
        ),
        (
            "zeitgeist",
            "being",
            "Solitude \u2014 This being gets +2 HP.",
            "While you have no other beings, this card gets +2 HP.",
        ),
    ],
)
def test_a_card_reads_back_in_english(game, type, text, reading):
    rules = ruleset(game)
    face = Compiler(rules, []).compile(Printed("Example", type, {}, text)).face
    assert read_back(face, rules) == [reading]


@pytest.mark.parametrize("game", GAMES)
def test_the_starter_cards_read_back_as_whole_sentences_whose_words_agree(game):
    pool = load_pool(ruleset(game))
    lines = [line for face in pool.faces.values() for line in read_back(face, pool.rules)]
    assert [line for line in lines if BROKEN.search(line) or not re.fullmatch(r'[A-Z].*\."?', line)] == []
