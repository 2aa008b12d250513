"""Names as a word processor or a spreadsheet leaves them."""

import pytest

from domain.cards.compiler.proofreading.proofreader import Proofreader
from domain.cards.compiler.readback import read_back
from domain.cards.printed import Printed
from domain.games import ruleset


def reading(text, name="Example", beside="Other"):
    rules, cards = ruleset("time-is-key"), [Printed(name, "unit", {}, text), Printed(beside, "unit", {}, "")]
    done = Proofreader(rules, cards).compile(cards[0])
    assert done.face and not done.warnings, (done.why, done.warnings)
    return read_back(done.face, rules)


@pytest.mark.parametrize("in_name", "'\u2019")
@pytest.mark.parametrize("in_text", "'\u2019")
def test_a_name_is_known_with_either_apostrophe(in_name, in_text):
    name, typed = f"Bob{in_name}s Diner", f"Bob{in_text}s Diner"
    assert reading(f"When {typed} dies, draw a card.", name) == reading("When this card dies, draw a card.")
    search = "When this card dies, search your deck for {} and put it into your hand."
    for words in (typed, f"a card named {typed}"):
        assert name in reading(search.format(words), beside=name)[0]
