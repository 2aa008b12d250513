"""What a designer is told about a faulty card, and the manual's examples."""

import re
from pathlib import Path

import pytest

from domain.cards.compiler.readback import read_back
from domain.cards.pool import load_pool
from domain.cards.printed import Printed
from domain.games import ruleset
from tests.domain.games.zeitgeist.boards import being, spell
from tests.domain.playing import assert_cards_conserved, played
from tests.domain.scene import compiler

RULES = ruleset("zeitgeist")
MANUAL = (Path(__file__).resolve().parents[4] / "docs" / "games" / "zeitgeist.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\| (\w+) \| `(.+)` \|$", MANUAL.partition("## Card text")[2], re.MULTILINE)
WYVERN = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def compiled(type, text):
    return compiler("zeitgeist").compile(Printed("Card", type, {}, text))


def test_the_manual_has_an_example_of_every_keyword():
    for keyword in (*RULES.vocabulary.keywords, *RULES.vocabulary.dashed):
        assert any(keyword.removesuffix(" N") in text for _, text in EXAMPLES), keyword


@pytest.mark.parametrize(("type", "text"), EXAMPLES)
def test_the_manuals_examples_compile_and_read_back(type, text):
    card = compiled(type, text)
    assert card.face and not card.warnings, card
    assert card.face.abilities and all(read_back(card.face, RULES))


def test_every_ruling_is_in_the_manual_and_has_a_test():
    documented = re.findall(r"^\| ZG-(\d+) \|", MANUAL, re.MULTILINE)
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert set(re.findall(r"def test_zg(\d+)_", tests)) == set(documented)
    assert {rule[3:] for rule in RULES.layout.rules if rule.startswith("ZG-")} <= set(documented)


def loaded(tmp_path, text):
    (tmp_path / "cards.toml").write_text(text, encoding="utf-8")
    return load_pool(RULES, [tmp_path / "cards.toml"]).find("Ash Wyvern")


def test_the_manuals_card_file_loads(tmp_path):
    assert loaded(tmp_path, WYVERN).face.stats["attacks"][2] == "3/3 inevitable Elemental"


@pytest.mark.parametrize(
    ("right", "wrong", "why"),
    [
        ("cost = 3", "cost = 7", "cost is 7, and nobody has more than 6 Zeal"),
        ("cost = 3", "cost = 0", "cost is 0, less than its symbols (Fire), which it counts too"),
        ("hp = 3", "hp = 0", "hp is 0, so it would die at once"),
        ('"0/1 Scratch", ', "", "attacks must be a list of exactly 3"),
        ("0/1 Scratch", "0/1 Bite", 'attacks has "0/1 Bite", not COST/DAMAGE TYPE, such as "1/2 Sword"'),
        ("0/1 Scratch", "9/1 Scratch", 'attacks has "9/1 Scratch", and nobody has more than 6 Zeal'),
        ('"2/3"', '"3"', 'defences has "3", not COST/BLOCKED, such as "1/2"'),
    ],
)
def test_a_faulty_field_is_named(tmp_path, right, wrong, why):
    card = loaded(tmp_path, WYVERN.replace(right, wrong))
    assert card.face is None and why in card.why


@pytest.mark.parametrize(
    ("type", "text", "why"),
    [
        ("hazard", "Zeitguard", "a hazard never stands on the field"),
        ("zeitgeist", "Activate: Draw a card.", "a zeitgeist never stands on the field"),
        ("zeitgeist", "Monomyth — Draw a card.", "not in play long enough"),
        ("being", "Zealbond — Gravengeance — Draw a card.", "a Zeal is no being"),
        ("being", "Solitude — Zealbond — Zeitguard", "Zealbond must begin its line"),
        ("being", "Solitude — Back-up", "must be printed on it by themselves"),
        ("being", "Beings in your hand have Trick.", "must be printed on it by themselves"),
        ("being", "Solitude — As an additional cost, pay 1 life.", "cannot depend on that"),
        ("being", "Kinship — For each Dragon, this being has Mount.", 'only a number can be had "for each"'),
        ("being", "Pay 1 life, pay 2 life: Draw a card.", "one kind of cost twice"),
        ("being", "Pay 1 Zeal, rotate a Zeal: Draw a card.", "both pays and rotates Zeal"),
        ("being", "Pay 7 Zeal: Draw a card.", "nobody has more than 6 Zeal"),
        ("being", "Pay 1 Sword Zeal: Draw a card.", '"sword" is no colour'),
        ("zeitgeist", "As an additional cost, pay 1 Zeal.", "Zeal belongs in the card's cost"),
        ("zeitgeist", "Deal 2 Fire damage to target being.", '"fire" is no type of attack'),
        ("zeitgeist", "Destroy each Sword being.", 'no card is of the kind "sword"'),
        ("being", "Enemy beings get +1 cost.", "cost cannot be changed"),
        ("being", "You have Zeitguard.", "only a card can have that"),
        ("zeitgeist", "You get +1 attack this turn.", "only a card can have that"),
        ("being", "Dragons in your hand get +1 HP.", "can be changed only in the field"),
    ],
)
def test_text_that_could_never_work_is_refused_with_the_reason(type, text, why):
    card = compiled(type, text)
    assert card.face is None and why in card.why


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("Monomyth: Gain 1 life point.", "Monomyth — Gain 1 life."),
        ("Heal 2: Pay 1 Zeal card.", "Heal 2 - Pay 1 Zeal."),
        ("When this creature enters the board, rotate it.", "When this being is summoned, rotate it."),
        (
            "Monomyth — Deal 1 inevitable neutral damage to each being.",
            "Monomyth — Deal 1 inevitable damage to each being.",
        ),
    ],
)
def test_other_ways_to_write_it_mean_the_same(text, same):
    assert compiled("being", text).face.abilities == compiled("being", same).face.abilities


@pytest.mark.parametrize("format", ["monoshield", "polishield"])
@pytest.mark.parametrize("half", [0, 1])
def test_decks_of_the_manuals_examples_take_any_answer_and_keep_their_cards(format, half):
    """All of them would be more than a deck may hold."""
    deck = {
        being(f"Card {n}", text, cost=n % 2, colour="Fire")
        if type == "being"
        else spell(f"Card {n}", text, type, colour="Water"): 2 + (type == "being")
        for n, (type, text) in enumerate(EXAMPLES[half::2])
    }
    for seed in range(2):
        match = played(
            "zeitgeist", seed, folly=0.5, decks=[deck] * 2, options={"format": format, "max_turns": 16}
        )
        assert match.state.status == "finished"
        assert_cards_conserved(match, [deck] * 2)
