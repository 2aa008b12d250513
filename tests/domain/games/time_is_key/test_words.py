"""Time is Key: the phrases of its words.lark, the faults that a designer is told of, and its page."""

import re
from pathlib import Path

import pytest

from domain.cards.compiler.readback import read_back
from domain.cards.pool import load_pool
from domain.games import ruleset
from tests.domain.games.time_is_key.races import (
    GAME,
    cast,
    fight,
    lasting,
    pass_turns,
    race,
    refusal,
    spell,
    times,
    unit,
    waiting,
)

RULES = ruleset(GAME)
PAGE = Path(__file__).resolve().parents[4] / "docs" / "games" / f"{GAME}.md"


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("enemy unit", 3),
        ("enemy creature", 3),
        ("unit on the battlefield", 3),
        ("unit with Atk 4 or more", 1),
        ("unit with health 5 or more", 2),
        ("unit with wait 3", 1),
        ("Dune unit", 2),
        ("waiting unit", 2),
        ("waiting spell", 1),
        ("waiting card", 3),
        ("waiting Dune unit", 1),
        ("card in your opponent's waiting zone", 2),
        ("card in your opponent's spell zone", 1),
        ("enemy lasting spell", 1),
        ("active spell", 0),
        ("card in your graveyard", 4),
        ("spell in your graveyard", 1),
    ],
)
def test_what_the_words_for_cards_take_in(words, count):
    flea = unit("Flea", kinds=("Dune",))
    theirs = {
        "battlefield": [flea, unit("Ox", 4, 5, wait=3, kinds=("Dune",)), unit("Wall", 0, 5)],
        "waiting": [waiting(flea, 3), waiting(unit("Elk"), 1)],
        "spell": [waiting(lasting("Age", "Activate: Gain 1 time."), 2)],
    }
    ours = {"graveyard": [flea, flea, flea, spell("Omen", "Gain 1 time.")]}
    assert times(cast(f"Gain 1 time for each {words}.", ours, theirs)) == (20 + count, 20)


@pytest.mark.parametrize("word", ["kind", "type"])
def test_of_the_same_kind_means_sharing_any_one(word):
    text = f"Other units of the same {word} as this unit get +1 Atk."
    chief = unit("Chief", text=text, kinds=("Dune", "Wraith"))
    others = [unit("Shade", kinds=("wraith",)), unit("Cog", kinds=("Clockwork",)), unit("Ox")]
    game = race({"battlefield": [chief, *others]})
    assert [game.marks(name) for name in ("Shade", "Cog", "Ox")] == [{"atk": 2}, {}, {}]


def test_attacking_lasts_from_the_declaration_to_the_damage():
    ox = unit("Ox", text="While this unit is attacking, it gets +3 Atk.")
    game = fight(race({"battlefield": [ox]}), ("Ox", "p2"))
    assert (times(game), game.marks("Ox")) == ((20, 16), {})


@pytest.mark.parametrize(
    ("moment", "when"),
    [
        ("your turn starts", [("p1", "placement"), ("p1", "placement")]),
        ("your turn ends", [("p1", "end")]),
        ("your opponent's turn begins", [("p2", "placement")]),
        ("your opponent's turn ends", [("p2", "end")]),
        ("each turn ends", [("p1", "end"), ("p2", "end")]),
    ],
)
def test_when_a_turn_starts_or_ends(moment, when):
    game, seen = race({"battlefield": [unit("Owl", text=f"When {moment}, you may gain 1 time.")]}), []
    while game.counter("turn") < 3 or game.asking[1] == "may":
        if game.asking[1] == "may":
            seen.append((game.counter("active"), game.counter("phase")))
        game.do(game.offers[-1])
    assert seen == when


def test_placing_is_not_entering_or_taking_effect():
    text = "Whenever you place a card, gain 1 time.\nWhenever a spell takes effect, gain 10 time."
    game = race({"battlefield": [unit("Clerk", text=text)], "hand": [spell("Omen", "Draw a card.", wait=1)]})
    assert times(game.do("Place Omen").do("Place Pebble")) == (22, 20)
    assert times(pass_turns(game, 2)) == (31, 19)


def test_a_card_just_placed_can_be_hastened():
    line = unit("Line", text="Whenever you place a Clockwork unit, hasten it by 1.")
    game = race({"battlefield": [line], "hand": [unit("Cog", kinds=("Clockwork",)), unit("Ox")]})
    game.do("Place Cog").do("Place Ox")
    assert (game.cards("p1", "battlefield"), game.marks("Ox")) == (["Line", "Cog"], {"waiting": 1})


def test_for_each_makes_a_delay_longer_and_not_wider():
    ox = unit("Ox")
    theirs = {"waiting": [waiting(unit("Elk"), 1), waiting(unit("Rat"), 1)]}
    game = cast("Delay target card by 2 for each friendly unit.", {"battlefield": [ox, ox]}, theirs).do("Elk")
    assert (game.marks("Elk"), game.marks("Rat")) == ({"waiting": 5}, {"waiting": 1})


@pytest.mark.parametrize("by", ["Loose Spring", "The Unremembered"])
def test_a_unit_can_be_out_of_reach_of_enemy_spells_and_abilities(by):
    zone = "spell" if by == "Loose Spring" else "waiting"
    game = race({zone: [(by, {"waiting": 1})]}, {"battlefield": ["Belfry Colossus", "Cog Hound"]})
    assert game.cards("p2", "battlefield") == ["Belfry Colossus"] and not game.marks("Belfry Colossus")


def test_such_a_unit_is_still_reached_by_its_own_side_by_attacks_and_by_what_does_not_target():
    boosted = race({"battlefield": ["Belfry Colossus"], "hand": ["Overwind"]}).do("Place Overwind")
    assert boosted.marks("Belfry Colossus")["atk"] == 13
    game = race(
        {"spell": [("Sandstorm", {"waiting": 1})], "battlefield": ["Cog Hound"]},
        {"battlefield": ["Belfry Colossus"]},
    )
    assert fight(game, ("Cog Hound", "Belfry Colossus")).marks("Belfry Colossus")["damage"] == 3 + 3


def test_tk16_it_has_no_such_protection_while_it_waits():
    game = cast("Delay target enemy unit by 1.", p2={"waiting": [("Belfry Colossus", {"waiting": 2})]})
    assert game.marks("Belfry Colossus") == {"waiting": 3}


def test_a_lasting_spell_can_be_sacrificed():
    game = (
        race({"hand": [lasting("Age", "Sacrifice this spell: Gain 3 time.")]}).do("Place Age").do("Use Age")
    )
    assert (times(game), game.cards("p1", "graveyard")) == ((23, 20), ["Age"])


@pytest.mark.parametrize(
    ("type", "text", "why"),
    [
        ("spell", "Activate: Draw a card.", 'make its type "lasting spell"'),
        (
            "lasting spell",
            "When this spell enters the battlefield, draw a card.",
            '"takes effect" and "ends"',
        ),
        ("lasting spell", "This spell can't be destroyed.", "only a unit can have"),
        ("lasting spell", "While you have 5 or less time, this spell gets +1 Atk.", "only a unit can have"),
        ("unit", "When this unit takes effect, draw a card.", "only a spell takes effect"),
        ("unit", "Your units get -1 wait.", "wait cannot be changed"),
        ("unit", "You get +1 Atk.", "only a card can have that"),
    ],
)
def test_text_that_could_never_work_on_its_type_is_refused(type, text, why):
    assert why in refusal(type, text)


def test_a_designers_file_plays_and_its_faults_are_named(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        '["Fine"]\nwait = 1\natk = 2\nhealth = 2\nkinds = "Moss/Dune"\ntext = "Moss units get +1 Atk."\n'
        '["Frail"]\nwait = 1\natk = 2\nhealth = 0\n'
        '["Brief"]\ntype = "lasting spell"\nwait = 1\nlasts = 0\n'
    )
    pool = load_pool(RULES, [path])
    assert race({"battlefield": [pool.faces["Fine"]]}).marks("Fine") == {"atk": 3}
    assert {name: card.why for name, card in pool.unsupported.items()} == {
        "Frail": "health is 0, so it would die as it enters; make it 1 or more",
        "Brief": "lasts is 0, so it would be over as it takes effect; make it 1 or more",
    }


def test_every_example_on_the_page_compiles_for_its_type():
    section = PAGE.read_text().partition("## Card text")[2]
    examples = re.findall(r"\| (unit|spell|lasting spell) \| `([^`]+)` \|", section)
    assert len(examples) == section.count("` |\n") >= 15
    for type, text in examples:
        make = {"unit": unit, "spell": spell, "lasting spell": lasting}[type]
        assert all(read_back(make("Example", text=text), RULES))


def test_every_ruling_on_the_page_has_a_test_and_every_cited_one_is_on_the_page():
    stated = set(re.findall(r"\*\*TK-(\d+)\*\*", PAGE.read_text()))
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))
    assert stated == set(re.findall(r"_tk(\d+)(?=_)", tests))
    assert stated >= {
        n for path in RULES.folder.glob("*.py") for n in re.findall(r"TK-(\d+)", path.read_text())
    }
