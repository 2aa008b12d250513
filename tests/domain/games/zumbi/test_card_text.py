"""A scenario for each phrase that Zumbi's cards can use, and the errors that a designer meets."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from domain.cards.compiler.readback import read_back
from domain.cards.pool import load_pool
from domain.games.zumbi import RULESET
from tests.domain.games.zumbi.arena import arena, facing, hurt, item, spell, unit
from tests.domain.playing import played, without_dependencies

PAGE = (Path(__file__).resolve().parents[4] / "docs" / "games" / "zumbi.md").read_text()
EXAMPLES = re.findall(r"^\|[^|]+\| (unit|item|spell) \| `(.+)` \|$", PAGE.partition("## Card text")[2], re.M)


@pytest.mark.parametrize(("type", "text"), EXAMPLES)
def test_the_pages_examples_compile_and_read_back(type, text):
    card = {"unit": unit, "item": item, "spell": spell}[type]("Example", text)
    assert card.abilities
    assert all(read_back(card, RULESET))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_abilities_are_as_if_they_were_worked_out_afresh_after_every_fact(monkeypatch, seed):
    makers = {"unit": unit, "item": item, "spell": spell}
    deck = {makers[type](f"Card {n}", text): 1 for n, (type, text) in enumerate(EXAMPLES)}
    deck[unit("Brute", "Your damaged units get +2 ATK and +1 HP.")] = 3
    deck[unit("Rallier", "Your units with 3 or less HP get +1 ATK.", role="Defensive")] = 2
    rules = replace(RULESET, deck_limits=lambda deck, options: [])
    monkeypatch.setattr("domain.match.referee.ruleset", lambda _: rules)

    def outcomes():
        match = played("zumbi", seed, folly=0.2, decks=[deck] * 2 if seed % 2 else None)
        return [record.body()["then"] for record in match.records]

    kept = outcomes()
    with without_dependencies("zumbi"):
        assert outcomes() == kept


def test_the_page_has_its_examples_its_options_and_every_ruling():
    assert len(EXAMPLES) >= 20
    assert all(f"`{name}`" in PAGE for name in (*RULESET.own_settings, *RULESET.vocabulary.stats))
    assert re.findall(r"\*\*ZU-(\d+)\*\*", PAGE) == [str(number) for number in range(1, 21)]


def test_the_pages_card_file_loads(tmp_path):
    (tmp_path / "own.toml").write_text(re.search(r"```toml\n(.+?)```", PAGE, re.S)[1])
    cards = load_pool(RULESET, [tmp_path]).from_files
    assert [card.face.type for card in cards] == ["unit", "unit", "item"]


@pytest.mark.parametrize(
    ("whom", "mine", "theirs"),
    [
        ("each frontline unit", "F2", "F1 F2"),
        ("each enemy unit in the backline", "", "B1 B3"),
        ("each undead in your back line", "B2 B3", ""),
        ("each unit in your opponent's front line", "", "F1 F2"),
        ("each enemy unit that is in the frontline", "", "F1 F2"),
        ("each shielded unit", "B2", "B1"),
        ("each burning unit", "", "F2"),
        ("each damaged unit", "", "B3"),
        ("each adjacent unit", "F2 B3", ""),
        ("each neighbouring unit", "F2 B3", ""),
        ("each unit next to this unit", "F2 B3", ""),
        ("the unit in front of this unit", "F2", ""),
        ("the unit behind this unit", "", ""),
        ("each Legendary Defensive unit", "", "F1"),
        ("each Vermin unit", "", "B1"),
        ("each Stage 2 unit", "", "B1"),
        ("each unit with cost 4 or more", "", "F1"),
        ("each unit with 3 or more ATK", "", "F1"),
        ("each unit with 4 or less HP", "", "B3"),
    ],
)
def test_the_words_for_units(whom, mine, theirs):
    game = arena(
        """
        r . h . . . .
        w b . . . . .
        -------------
        . P . . . . .
        . Z P . . . .
        """,
        Z=unit("Zapper", f"Activate: Gain 1 CP. Deal 2 damage to {whom}."),
        P=unit("Plain"),
        w=unit("Wall", rarity="Legendary", role="Defensive", cost=4, atk=3),
        b=(unit("Burnt"), {"burning": 1}),
        r=unit("Rat", line="Vermin", stage=2),
        h=hurt(unit("Hurt"), 1),
    ).do("Use Zapper")
    hit = [{slot for slot, damage in game.damaged(seat).items() if damage > 1} for seat in ("p1", "p2")]
    assert hit == [set(mine.split()), set(theirs.split())]


def test_the_unit_behind():
    game = arena(
        """
        y . . . . . .
        . . . . . . .
        -------------
        G . . . . . .
        A B . . . . .
        """,
        G="Night-Shift Guard",
        A=unit("One"),
        B=unit("Two"),
        y=unit("Foe"),
    )
    assert [game.marks(name).get("atk") for name in ("One", "Two", "Foe")] == [3, None, None]


def test_zu17_next_to_a_unit_that_has_gone_means_next_to_where_it_stood():
    game = arena(
        """
        y y y . . . .
        y x y . . . .
        -------------
        . A . . . . .
        . . . . . . .
        """,
        x=unit("Weak", hp=1),
        y=unit("Foe"),
        A=unit("Mine"),
        hand=["Burst Main"],
    )
    game.play("Burst Main", "Weak")
    assert (game.damaged("p2"), game.damaged("p1")) == ({"F1": 2, "F3": 2, "B2": 2}, {})


def test_a_dying_unit_fully_heals_its_neighbours():
    game = (
        arena(
            """
        . . . . . . .
        . . . . . . .
        -------------
        D h h . . . .
        . . . . . . .
        """,
            D="Organ Donor",
            h=hurt(unit("Hurt"), 4),
        )
        .do("Discard a card")
        .do("Discard Organ Donor")
    )
    assert (game.damaged("p1"), game.count("p1", "hand")) == ({"F3": 4}, 2)


def test_while_this_unit_is_shielded():
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        . . . . . . .
        L . . . . . .
        """,
        L="Brick Lobber",
        hand=[unit("Wall")],
    )
    assert "atk" not in game.marks("Brick Lobber")
    assert game.play("Wall", "Put it at F1").marks("Brick Lobber")["atk"] == 3


def test_an_item_has_abilities_of_its_own_and_its_units_neighbours():
    lamp = item("Lamp", "Whenever the attached unit attacks, heal each adjacent unit by 1.")
    game = arena(
        """
        . . . . . . .
        x . . . . . .
        -------------
        A h h . . . .
        . . . . . . .
        """,
        A=unit("Biter"),
        h=hurt(unit("Hurt"), 2),
        x=unit("Wall"),
        hand=[lamp],
    )
    assert game.play("Lamp", "Attach it to Biter").attack("Biter").damaged("p1") == {"F2": 1, "F3": 2}


def test_an_item_that_is_sacrificed_still_knows_its_unit():
    kit = item("Kit", "Sacrifice this item: Fully heal the attached unit.")
    game = facing(hurt(unit("Biter"), 4), unit("Wall"), hand=[kit]).play("Kit").do("Use Kit at F1")
    assert (game.damage("Biter"), game.cards("p1", "trash")) == (0, ["Kit"])


def test_an_item_sees_its_unit_destroyed():
    bomb = item("Bomb", "When the attached unit is destroyed, deal 3 damage to target enemy unit.")
    game = facing(unit("Biter", hp=1), unit("Wall"), hand=[bomb]).play("Bomb").end().attack("Wall")
    assert game.damage("Wall") == 3


def test_attached_to():
    smith = unit("Smith", "This unit gets +1 ATK for each item attached to it.")
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        S A . . . . .
        . . . . . . .
        """,
        S=smith,
        A=unit("Other"),
        hand=["Traffic Cone"] * 2,
    )
    game.play("Traffic Cone", "Attach it to Smith").play("Traffic Cone", "Attach it to Other")
    assert game.marks("Smith")["atk"] == 3


def test_a_unit_and_its_item_destroyed_together_each_go_once():
    doom = spell("Doom", "Destroy each friendly unit and each friendly item.")
    game = facing(unit("Biter"), unit("Wall"), hand=["Nail Bat", doom]).play("Nail Bat").play("Doom")
    assert sum(line.startswith("Nail Bat goes") and "trash" in line for line in game.log()) == 1


def test_from_the_trash_to_the_hand_and_to_the_arena():
    game = arena(hand=["Scrap Picker", "Matron Formalin"], trash=["Nail Bat", "Drain Rat"], round=10)
    game.play("Scrap Picker", "Put it at F1").play("Matron Formalin", "Put it at F2", "Put it at B2")
    assert (game.cards("p1", "hand"), game.board("p1")["B2"]) == (["Filler", "Nail Bat"], "Drain Rat")


def test_a_unit_that_an_effect_takes_from_the_hand_is_seen_before_its_slot_is_asked():
    game = arena(hand=[spell("Call", "Put a unit from your hand into the arena.")]).play("Call", "Filler")
    assert game.view("p2")["decision"]["prompt"] == "Choose where Filler goes."


def test_evolves():
    later = unit("Blob", "When this unit evolves, gain 2 CP.", line="Ooze", stage=2)
    watcher = unit("Drop", line="Ooze")
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        A W . . . . .
        . . . . . . .
        """,
        A=watcher,
        W=unit("Fan", "Whenever a friendly unit evolves, draw a card."),
        hand=[later],
    )
    game.play("Blob", "Blob at F1")
    assert (game.counter("p1.cp"), game.count("p1", "hand")) == (6, 2)


def test_whenever_you_play():
    game = facing("Mayor Mortis", unit("Wall"), hand=["Nail Bat", "Lockdown"])
    assert game.play("Lockdown").play("Nail Bat").cards("p1", "hand") == ["Filler"] * 2


@pytest.mark.parametrize(
    ("text", "round", "damage"),
    [
        ("Deal damage equal to the round number to each enemy unit.", 3, 3),
        ("Deal damage equal to your CP to each enemy unit.", 3, 2),
        ("If it is round 4 or later, deal 1 damage to each enemy unit.", 3, 0),
        ("If it is round 4 or later, deal 1 damage to each enemy unit.", 4, 1),
        ("If it's round 4, deal 1 damage to each enemy unit.", 4, 1),
        ("If it's round 4, deal 1 damage to each enemy unit.", 5, 0),
        ("If you have a lower score than your opponent, deal 1 damage to each enemy unit.", 1, 1),
        ("If you have a higher score than your opponent, deal 1 damage to each enemy unit.", 1, 0),
        ("Choose a friendly unit. Deal damage equal to its HP to each enemy unit.", 1, 4),
    ],
)
def test_amounts_and_conditions(text, round, damage):
    game = facing(hurt(unit("Biter"), 1), unit("Wall", hp=9), hand=[spell("Zap", text)], round=round)
    assert game.play("Zap").damage("Wall") == damage


def test_zu17_an_ability_with_a_price_is_used_once_a_turn_from_the_turn_it_is_played():
    game = arena(
        """
        . . . . . . .
        x . . . . . .
        -------------
        . . . . . . .
        . . . . . . .
        """,
        x=unit("Wall"),
        hand=["Rooftop Slinger"],
        round=6,
    )
    game.play("Rooftop Slinger", "Put it at B1").do("Use Rooftop Slinger")
    assert (game.damage("Wall"), game.counter("p1.cp"), game.can("Use")) == (1, 1, False)
    assert not game.end().can("Use")
    assert game.end().can("Use Rooftop Slinger")


def test_a_price_that_cannot_be_paid_is_not_offered():
    assert not facing("Back-Alley Surgeon", unit("Wall"), round=1).can("Use")


def test_recovers_when_an_enemy_dies():
    game = facing(hurt("Baron Backfire", 5), unit("Wall", hp=1))
    assert game.attack("Baron Backfire").damage("Baron Backfire") == 3


def test_is_healed_needs_damage_to_heal():
    game = facing(hurt("Stitched Orderly", 1), unit("Wall"), hand=["Staple Gun"] * 2)
    assert game.play("Staple Gun").play("Staple Gun").damage("Wall") == 1


def test_cant_be_damaged_until_your_next_turn():
    game = facing(unit("Biter"), unit("Wall"), hand=["Lockdown"]).play("Lockdown").end().attack("Wall")
    assert game.damage("Biter") == 0
    assert game.end(2).attack("Wall").damage("Biter") == 2


def test_cant_attack_until_your_next_turn():
    game = arena(
        """
        . . . . . . .
        x . . . . . .
        -------------
        . . . . . . .
        . . . . . . .
        """,
        x=unit("Wall"),
        hand=["Tollbooth Tyrant"],
        round=7,
    )
    assert not game.play("Tollbooth Tyrant", "Put it at F1").end().can("Attack")
    assert game.end(2).can("Attack")


def test_a_boost_from_attacking_counts_for_that_attack():
    game = facing("Vat Diver", (unit("Wall"), {"burning": 1}))
    assert game.attack("Vat Diver").damage("Wall") == 4


UNIT = 'cost = 1\nrarity = "Common"\natk = 1\nhp = 1\n'
SPELL = 'type = "spell"\ncost = 1\n'


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ("cost = 1\natk = 1\nhp = 1", "rarity is missing: a unit is one of Standard, Common, Legendary"),
        (UNIT.replace("hp = 1", "hp = 0"), "hp is 0, but a unit needs at least 1"),
        (UNIT + "stage = 4", "stage is 4, not 1, 2 or 3"),
        (UNIT + "stage = 2", "line is missing: a Stage 2 unit names the line of its earlier stages"),
        (UNIT + 'text = "The attached unit gets +1 HP."', 'only an item has an "attached unit"'),
        (UNIT + 'text = "Your units get -1 cost."', "cost cannot be changed; these can: atk, hp"),
        (UNIT + 'text = "You have Lifesteal."', "only a card can have that, and not a player"),
        (UNIT + 'text = "Units in your hand get +1 HP."', "can be changed only in the arena"),
        (UNIT + 'text = "When this unit evolves, draw a card."', "belongs on the Stage 2 or 3 card"),
        (SPELL + "hp = 3", "a card of type spell has no hp"),
        (SPELL + 'text = "Lifesteal"', "Acid Burn is the only ability that it can have"),
        (SPELL + 'text = "Deal 2 damage to your opponent."', "a player has no HP"),
    ],
)
def test_a_card_that_could_not_work_is_refused_with_the_reason(tmp_path, fields, why):
    (tmp_path / "own.toml").write_text(f'game = "zumbi"\n["Odd One"]\n{fields}\n')
    assert why in load_pool(RULESET, [tmp_path]).unsupported["Odd One"].why
