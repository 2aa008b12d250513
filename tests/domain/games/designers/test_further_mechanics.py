"""Bans on types of attack, riders, discounts for one card, and tokens that wait: each with its outcome."""

import pytest

from domain.cards.pool import load_pool
from domain.games import ruleset
from tests.domain.games.designers.test_mechanics import BITER, OX, WALL
from tests.domain.games.designers.test_zeitgeist_sheet import PAIR, ZEAL, holding
from tests.domain.games.time_is_key import races
from tests.domain.games.time_is_key.races import cast, fight, pass_turns, race
from tests.domain.games.zeitgeist import boards
from tests.domain.games.zeitgeist.boards import FOE, FRIEND, PAWN, being, position
from tests.domain.games.zumbi.arena import facing, spell, unit
from tests.domain.scene import starter_faces

NEAR_AND_FAR = "5  . . . . y . . . .\n4  . . . . x . . . .\n3  . . . . A . . . ."


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Enemy beings can't declare long-ranged attacks.", {"Scratch", "Punch"}),
        ("Your opponent can't use Punch or Magic attacks.", {"Scratch"}),
        ("Enemy beings can only use long-ranged attacks.", {"Magic"}),
        ("Short-ranged attacks can't be declared.", {"Magic"}),
    ],
)
def test_a_type_of_attack_is_banned(text, left):
    game = position(NEAR_AND_FAR, A=PAWN, x=FOE, y=being("Fog", text), p1=ZEAL)
    assert {type for type in ("Scratch", "Punch", "Magic") if game.targets(type)} == left
    assert any("can't make a" in reason for reason in game.why_not("Pawn"))


@pytest.mark.parametrize("words", ["its rider", "the other being"])
def test_a_dismount_knows_the_other_being(words):
    horse = being("Horse", f"Mount. When this being dismounts, heal {words} by 2.")
    game = position(PAIR, A=(horse, {"damage": 3}), B=(FRIEND, {"damage": 3}), pause=True)
    while game.asking[1] != "mount":
        game.do(*game.offered("End the turn"))
    game.go(game.offers[0])
    while not game.offered("Dismount"):
        game.do(*game.offered("End the turn"))
    game.go("Dismount").go(game.offers[0])
    assert (game.damage("Horse"), game.damage("Friend")) == (3, 1)


def test_evolving_a_unit_costs_less():
    grub = unit("Grub", "Evolving this unit costs 1 less.", line="Moth")
    game = facing(grub, BITER, hand=[unit("Moth", cost=3, line="Moth", stage=2), unit("Bat", cost=3)])
    assert game.can("Play Moth for 2") and game.can("Play Bat for 3")


def test_only_the_next_damage_is_lessened():
    ward = spell("Ward", "The next time target enemy would take damage this turn, it takes 2 less.")
    zap = spell("Zap", "Deal 3 damage to an enemy.")
    game = facing(BITER, WALL, hand=[ward, zap]).play("Ward").play("Zap")
    assert game.damage("Wall") == 1
    assert game.attack("Biter", "Wall").damage("Wall") == 4


@pytest.mark.parametrize(
    "text",
    [
        "Draw a card.",
        "Search your deck for a Common unit, reveal it and put it into your hand.",
        "Return a unit from your trash to your hand.",
    ],
)
def test_only_the_card_that_came_to_the_hand_costs_less(text):
    prize, bat = unit("Prize", cost=4, rarity="Common"), unit("Bat", cost=4)
    hand = [spell("Luck", text + " It costs 2 less.", cost=0), bat]
    game = facing(WALL, BITER, hand=hand, trash=[prize], deck=[bat, prize, bat, bat]).play("Luck")
    if not game.can("End the turn"):
        game.do("Prize")
    assert game.can("Play Prize for 2") and game.can("Play Bat for 4")


def test_a_card_returned_to_the_hand_waits_less():
    game = cast(
        "Return a unit from your graveyard to your hand. It waits 2 less turns.",
        {"graveyard": [races.unit("Slug", wait=5)]},
    )
    assert game.do("Place Slug").marks("Slug")["waiting"] == 3


@pytest.mark.parametrize("has_attacked", [False, True])
def test_a_unit_is_safe_until_it_has_attacked(has_attacked):
    lurker = races.unit("Lurker", 1, 9, "This can't be attacked until it has attacked.")
    game = race({"battlefield": [lurker, races.unit("Decoy")]}, {"battlefield": [OX]})
    if has_attacked:
        fight(game, ("Lurker", "Ox"))
    while game.asking[0] == "p1":
        game.do(game.offers[-1])
    game.do("Go to battle").do("Attack with Ox")
    assert any("Lurker" in each for each in game.offers) == has_attacked


def test_a_token_is_made_in_the_waiting_zone_and_enters_in_its_time():
    game = cast("Put a 1/1 Newborn into your waiting zone with 1 time on it.")
    assert (game.cards("p1", "waiting"), game.cards("p1", "battlefield")) == (["1/1 Newborn token"], [])
    assert pass_turns(game, 2).cards("p1", "battlefield") == ["1/1 Newborn token"]


def test_each_of_several_cards_that_came_to_the_hand_costs_less():
    luck = spell("Luck", "Return all units from your trash to your hand. They cost 0 CP this turn.", cost=0)
    game = facing(WALL, BITER, hand=[luck], trash=[unit("Bat", cost=4), unit("Rat", cost=4)]).play("Luck")
    game.play("Bat").do(game.offers[0])
    assert game.can("Play Rat for 0") and game.end(2).can("Play Rat for 4")


def test_a_being_that_came_to_the_hand_needs_less_zeal():
    luck = boards.spell("Luck", "Return a being from your graveyard to your hand. It costs 2 less.")
    game = holding(luck, p1={"graveyard": [being("Giant", cost=3)]}).go("Play Luck", "Summon Giant")
    while "Giant" not in game.cards("p1", "field"):
        game.go(game.offers[0])
    assert len(game.rotated_zeal()) == 1


def test_the_card_that_is_kept_waits_less_though_the_rest_are_put_away_first():
    text = "Look at the top 2 cards of your deck. Put one into your hand and the rest on the bottom."
    game = cast(text + " It costs 2 less.", {"deck": ["Pebble", races.unit("Slug", wait=5)]})
    assert game.do("Slug").do("Place Slug").marks("Slug")["waiting"] == 3


def test_a_card_is_summoned_by_name_as_a_token_with_its_latest_numbers_and_text(tmp_path):
    sheet = tmp_path / "farm.csv"
    for hp in (3, 4):
        sheet.write_text(
            "Name,Type,Rarity,Role,CP,ATK,HP,Ability\n"
            f"Bony Calf,Unit,Standard,Neutral,1,1,{hp},When this enters the arena it gets +2 ATK.\n"
            'Baron,Unit,Common,Neutral,1,2,5,"Activate: Summon a Bony Calf in an empty Backline slot.\n'
            'Gets +1 ATK for each Bony Calf you control."\n'
            "Tycoon,Unit,Common,Neutral,1,2,5,Activate: Summon a Baron.\n"
        )
        pool = load_pool(ruleset("zumbi"), [sheet])
        game = facing(pool.faces["Baron"], WALL).do("Use").do("B2")
        assert game.board("p1") == {"F1": "Baron", "B2": "Bony Calf token"}
        assert (game.counter("p1.score"), game.marks("Baron")["atk"]) == (5 + hp, 3)
        assert game.marks("Bony Calf token")["atk"] == 3
        assert list(pool.unsupported) == ["Tycoon"]


def test_errata_to_a_card_reach_its_tokens(tmp_path):
    starter = next(
        face for face in starter_faces("zumbi").values() if face.type == "unit" and not face.tokens
    )
    (tmp_path / "call.csv").write_text(f"Name,Type,CP,Ability\nCall,Spell,1,Summon a {starter.name}.\n")
    (tmp_path / "errata.toml").write_text(f'game = "zumbi"\n["{starter.name}"]\nhp = 17\n')
    (token,) = load_pool(ruleset("zumbi"), [tmp_path]).faces["Call"].tokens
    assert token.stats == {**starter.stats, "hp": 17}
