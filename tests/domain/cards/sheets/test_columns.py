"""Sheets as designers head and fill them, knowing only the rulebook."""

from pathlib import Path

import pytest

from domain.cards.pool import CardFileError, load_pool, load_pools
from domain.games import ruleset
from tests.domain.cards.sheets.workbooks import xlsx

FINDINGS = Path(__file__).resolve().parents[5] / "shared" / "findings" / "designer"
RAT = "Name,Type,Rarity,CP,ATK,HP,Ability\nBin Rat,Unit,Common,2,1,3,Lifesteal\n"
UNIT = {"cost": 2, "rarity": "Common", "role": "Neutral", "atk": 1, "hp": 3, "line": "", "stage": 1}
ARMS = {"attacks": ("0/1 Punch", "1/2 Sword", "2/3 Magic"), "defences": ("0/0", "1/1", "2/2")}
BEING = "Name,Color,Cost,Move,HP,{}\nFox,Red,2,1,3,{}\n"
SIX = "Attack 1,Attack 2,Attack 3,Defense 1,Defense 2,Defense 3"
FILLED = "0/1 Punch,1/2 Sword,2/3 Magic,0/0,1/1,2/2"


def only(pool):
    [card] = pool.from_files
    return card


@pytest.mark.parametrize(
    "sheet",
    [
        RAT,
        "ability;hp;atk;cp;RARITY;name\nlifesteal;3,0;1;2 CP;common;Bin Rat".replace("lifes", "Lifes"),
        "My set\n\nCard Name\tCost (CP)\tAttack\tHealth Points\tCategory\tKeywords\n"
        "Bin Rat\t2.0\t1\t3 HP\tCommon\tLifesteal",
        "Name,Card Type,Cost,ATK/HP,Text,Stage,Role\nBin Rat,Common Undead,2,1/3,Lifesteal,n/a,—",
        "Name,Rarity,CP,ATK,HP,Lifesteal,Gutter Wall,Effect\nBin Rat,Common,2,1,3,x,FALSE,(none)",
        "Name,Rarity,CP,ATK,HP,Keywords,Rules Text\nBin Rat,Common,2,1,3,Lifesteal,Lifesteal",
        "Name,Rarity,CP,ATK,HP,Description\n# Rats first\n\nUNITS\n"
        "Bin Rat,Common,2,1,3,Lifesteal\nTotal,,2,1,3",
        RAT + RAT,
    ],
    ids=range(8),
)
def test_one_card_however_it_is_headed_and_filled(read, sheet):
    card = only(read("zumbi", sheet))
    assert (card.name, card.why, card.warnings) == ("Bin Rat", "", ())
    assert (card.face.type, card.face.stats, card.face.text) == ("unit", UNIT, ("Lifesteal",))


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        (SIX, FILLED),
        ("A1,A2,A3,D1,D2,D3", "Punch 0/1,2 Sword (cost 1),2 Zeal: 3 Magic damage,0 / 0,1/1 block,2:2"),
        ("Attacks,Defences", '0/1 Punch; 1/2 Sword; 2/3 Magic,"0/0, 1/1, 2/2"'),
        (
            ",".join(f"Atk {n} Cost,Atk {n} Dmg,Atk {n} Type,Def {n} Cost,Def {n} Block" for n in "123"),
            "0,1,Punch,0,0,1,2,sword,1,1,2,3.0,Magic,2,2",
        ),
    ],
    ids=range(4),
)
def test_a_beings_attacks_and_defences_in_one_column_or_many(read, headings, cells):
    stats = only(read("zeitgeist", BEING.format(headings, cells))).face.stats
    assert {name: stats[name] for name in (*ARMS, "colour")} == {**ARMS, "colour": "Fire"}


@pytest.mark.parametrize(
    ("game", "sheet", "type", "stats"),
    [
        (
            "kaijudo",
            'Name,Type,Civ,Level,Power\nX,Creature - Drakon,Fire/Water,3,"4,000+"',
            "creature",
            {"level": 3, "civilizations": ("Fire", "Water"), "races": ("Drakon",), "power": 4000},
        ),
        (
            "time-is-key",
            "Name,Type,Clock,Atk,HP\nX,Clockwork,2 turns,1,1",
            "unit",
            {"wait": 2, "kinds": ("Clockwork",), "atk": 1, "health": 1},
        ),
        (
            "time-is-key",
            "Name,Type,Time,Atk,HP,Duration\nX,Spell,2,0,0,3",
            "lasting spell",
            {"wait": 2, "kinds": (), "lasts": 3},
        ),
        (
            "zeitgeist",
            "Name,Type,Colour,Zeal Cost,Effect\nX,Hazard,Blue (Water),1 + 2 Water,Draw a card.",
            "hazard",
            {"colour": "Water", "cost": 3, "symbols": ("Water", "Water")},
        ),
    ],
    ids=range(4),
)
def test_each_games_own_ways(read, game, sheet, type, stats):
    printed = only(read(game, sheet)).printed
    assert (printed.type, printed.stats) == (type, stats)


def test_a_unit_may_say_in_its_text_what_it_evolves_from(read):
    sheet = "Name,Rarity,CP,ATK,HP,Stage,Text\nA,Common,1,1,1,0,\nB,Epic,1,1,1,,Evolves from A. Lifesteal\n"
    faces = read("zumbi", sheet + "C,Spell,1,,,,Draw a card.").faces
    assert (faces["B"].stats["line"], faces["B"].stats["stage"], faces["B"].text) == ("A", 2, ("Lifesteal",))
    assert faces["C"].type == "spell"


def test_a_unit_names_what_it_evolves_from(read):
    rows = ["C,,B", "B,Stage 2,A", "A,Basic,", "D,,Drain Rat", "E,3,A", "F,,Nobody"]
    pool = read(
        "zumbi", "\n".join(["Rarity,CP,ATK,HP,Name,Stage,Evolves From", *(f"Common,1,1,1,{r}" for r in rows)])
    )
    rungs = {name: (pool.faces[name].stats["line"], pool.faces[name].stats["stage"]) for name in "ABCD"}
    assert rungs == {"A": ("A", 1), "B": ("A", 2), "C": ("A", 3), "D": ("Vermin", 2)}
    assert pool.unsupported["E"].why.endswith('(G6): "A" is Stage 1, so this must be Stage 2')
    assert pool.unsupported["F"].why.endswith('(G7): no unit in this file is called "Nobody"')


@pytest.mark.parametrize(
    ("headings", "cells", "text"),
    [
        ("Keywords,Effect", '"Trick, Meditate",Draw a card.', "Trick\nMeditate: Draw a card."),
        ("Keyword,Effect", "Meditate,Meditate: Draw a card.", "Meditate: Draw a card."),
        ("Trigger,Effect", "When this being attacks,Draw a card.", "When this being attacks, draw a card."),
        ("Ability 1,Ability 2,Passive", "Trick,Retreat,Mount", "Trick\nRetreat\nMount"),
        ("Keywords,Effect", "Flying,-", "Flying"),
    ],
    ids=range(5),
)
def test_every_column_of_rules_reaches_the_text(read, headings, cells, text):
    assert only(read("zeitgeist", BEING.format(f"{SIX},{headings}", f"{FILLED},{cells}"))).text == text


def test_what_is_passed_over_is_named(read):
    pool = read("zumbi", RAT.replace("ity\n", "ity,Notes,Mood\n") + "An idea\n")
    assert [note.partition(".csv: ")[2] for note in pool.notes] == [
        'passed over the columns "Notes", "Mood"',
        'passed over, as no card: row 3 ("An idea")',
    ]


def test_a_strange_column_that_reads_like_rules_is_never_dropped_in_silence(read):
    sheet = "Name,Rarity,CP,ATK,HP,Gimmick,{}\nBin Rat,Common,2,1,3,Draw a card."
    said = 'row 2, column "Gimmick" (F2): "Draw a card." is not read as rules'
    assert only(read("zumbi", sheet.format("Notes"))).why.startswith(said)
    assert only(read("zumbi", sheet.format("Ability"))).warnings[0].startswith(said)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (",2,", ",two,", 'row 2, column "CP" (D2): cost is "two", not a whole number'),
        (",2,", ",2.5,", '(D2): cost is "2.5"'),
        (",2,", ",2.000,", '(D2): cost is "2.000"'),
        (",2,", ",=1+1,", "(D2): the cell holds a formula"),
        (",2,", ",2026-01-02,", "(D2): the cell holds a date"),
        (",3,", ",,", '"HP" (F2): hp is missing'),
        ("HP", "Sturdiness", 'row 2 (no column is headed "HP"): hp is missing'),
        ("Unit", "Spel", '(B2): type is "Spel"'),
        ("Unit", "Spell", "(E2): a card of type spell has no atk"),
        ("Unit,Common,2,1,3", ",,2,,", "(B2): type is missing"),
        ("Lifesteal", "Juggle three moons.", 'row 2, column "Ability" (G2): '),
        ("Lifesteal", "Lifesteal, Gutter Wall", '(H2): "Gutter Wall" is beyond the last heading'),
        ("Lifesteal", "Lifesteal\n,,,,,,Gutter Wall", "(G3): these rules have no name"),
        ("Lifesteal", "Lifesteal\nbin rat,Unit,Common,9,1,3,", "another card has this name, in row 3"),
        ("Bin Rat", "", "(A2): the card has no name"),
        ("Ability\nBin Rat,Unit,Common,2,1,3,Lifesteal", "Cost\nX,Unit,Common,2,1,3,4", 'and "2" in another'),
    ],
    ids=range(16),
)
def test_a_fault_names_its_cell(read, old, new, why):
    card = only(read("zumbi", RAT.replace(old, new)))
    assert card.face is None
    assert why in card.why


def test_a_broken_row_with_a_starters_name_borrows_nothing_and_says_what_it_withdraws(read):
    pool = read("zumbi", RAT.replace("Bin Rat", "Drain Rat").replace(",3,", ",,"))
    gone = load_pool(ruleset("zumbi")).starter_decks.keys() - pool.starter_decks.keys()
    assert "hp is missing" in only(pool).why and gone
    assert all(f'"{deck}"' in only(pool).warnings[-1] for deck in gone)
    assert only(pool).warnings[-1].endswith("withdrawn")


def test_toml_corrects_a_sheet_and_a_later_sheet_replaces_an_earlier(write):
    paths = [write('["Bin Rat"]\nhp = 9', "a.toml"), write(RAT, "b.csv"), write(RAT.replace("Lifesteal", ""))]
    card = only(load_pool(ruleset("zumbi"), paths))
    assert (card.face.stats["hp"], card.face.text) == (9, ())
    assert card.warnings[0] == f"it takes the place of the card of this name in {paths[1]}"


def whose(*paths):
    pools = load_pools(paths)
    return {game: [card.name for card in pool.from_files] for game, pool in pools.items() if pool.from_files}


def test_a_sheet_that_two_games_could_read_must_say_whose_it_is(write):
    sheet = "Name,Rarity,Cost,Atk,HP,Text\nX,Common,1,1,1,"
    with pytest.raises(CardFileError, match=r"could be for time-is-key or zumbi\. Say which"):
        whose(write(sheet))
    assert whose(write(sheet, "Time is Key v2.csv")) == {"time-is-key": ["X"]}
    assert whose(write("My ZUMBI set\n" + sheet)) == {"zumbi": ["X"]}
    assert whose(write(sheet.replace("Text", "Game") + "Zumbi")) == {"zumbi": ["X"]}
    assert whose(write(sheet.replace("Cost", "CP"))) == {"zumbi": ["X"]}
    with pytest.raises(CardFileError, match='"Game" says "Chess"'):
        whose(write(sheet.replace("Text", "Game") + "Chess"))


def test_each_sheet_of_a_workbook_is_read_or_named(write):
    book = xlsx(
        lambda book: book.get_worksheet_by_name("Old").hide(),
        About=[["Read me"]],
        Units=[["Name", "Rarity", "CP", "ATK", "HP"], ["A", "Epic", 1, 1, 1]],
        Items=[["Name", "Cost", "Effect"], ["B", 1, "The attached unit gets +1 ATK."]],
        Old=[["Name", "Rarity", "CP", "ATK", "HP"], ["C", "Epic", 1, 1, 1]],
        Deck=[["Count", "Name", "CP"], [3, "A", 1]],
    )
    pool = load_pools([write(book, "set.xlsx")])["zumbi"]
    assert [(card.name, card.face.type) for card in pool.from_files] == [("A", "unit"), ("B", "item")]
    assert [note.split('"')[1] for note in pool.notes] == ["About", "Old", "Deck"]


def test_a_deck_list_in_the_folder_is_not_taken_for_cards(write, tmp_path):
    write(RAT)
    write("Qty,Name,Level,Civilization,Power\n3,Reef Sentry,2,Water,3000", "deck.csv")
    write(b"PK\x03\x04", "~$cards.xlsx")
    assert whose(tmp_path) == {"zumbi": ["Bin Rat"]}


@pytest.mark.slow
@pytest.mark.skipif(not FINDINGS.exists(), reason="needs the designers' sheets in ../shared")
def test_the_designers_sheets_are_read_whole_and_make_legal_decks():
    pools = load_pools(sorted(FINDINGS.glob("*.csv")))
    for game in ("time-is-key", "zumbi", "zeitgeist"):
        pool = pools[game]
        assert [card.printed is not None for card in pool.from_files] == [True] * 25
        decks = [deck for name, deck in pool.starter_decks.items() if name.startswith(game)]
        assert [pool.problems_of(deck) for deck in decks] == [[]] * len(decks)
        assert {face.name for deck in decks for face in deck} >= pool.own_names & pool.faces.keys()
