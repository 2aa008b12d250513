"""TOML card files, errata, folders, limits and the cache."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from domain import games
from domain.cards import pool as pools
from domain.cards.compiler import cache
from domain.cards.decks import read_deck
from domain.cards.files import finding
from domain.cards.files.fields import LONGEST_TEXT
from domain.cards.pool import CardFileError, load_pool, load_pools
from domain.cards.printed import Printed
from domain.engine.ruleset import Stat

WISP = """
["Bog Wisp"]
level = 2
civilizations = ["Water"]
races = ["Marsh Light"]
power = 3000
text = "Blocker"
"""
FERN = '["Iron Fern"]\nlevel = 3\ncivilizations = ["Nature"]\npower = 4000\n'
STATS = {"level": 2, "civilizations": ("Water",), "races": ("Marsh Light",), "power": 3000}


@pytest.fixture
def rules():
    return games.ruleset("kaijudo")


@pytest.fixture
def write(tmp_path):
    def write(text, name="cards.toml", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.mark.parametrize("game", games.GAMES)
def test_every_starter_card_is_playable_and_every_starter_deck_legal(game):
    rules = games.ruleset(game)
    pool = load_pool(rules)
    assert {name: card.why for name, card in pool.unsupported.items()} == {}
    assert pool.from_files == ()
    paths = sorted((rules.folder / "starter" / "decks").glob("*.txt"))
    assert list(pool.starter_decks) == [path.stem for path in paths] != []
    for path in paths:
        listed = read_deck(path.read_bytes(), pool)
        assert listed.all_problems(rules, {}) == listed.warnings == []


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (WISP, "utf-8"),
        (WISP.replace("\n", "\r\n"), "utf-8-sig"),
        (WISP.replace("\n", "\r"), "utf-16"),
        (WISP.replace(" = ", "\u00a0=\u00a0") + "# caf\u00e9", "cp1252"),
        ('game = "Kaijudo"' + WISP.replace("level", "Level") + 'type = "Creature"', "utf-8"),
        (WISP.replace('["Water"]', '"water"').replace("3000", '"3,000+"'), "utf-8"),
        (WISP.replace('"Blocker"', '["Blocker"]').replace("Bog Wisp", " Bog  Wisp "), "utf-8"),
    ],
    ids=range(7),
)
def test_a_toml_card_joins_the_starter_cards(rules, write, text, encoding):
    pool = load_pool(rules, [write(text, encoding=encoding)])
    face = pool.faces["Bog Wisp"]
    assert (face.type, face.stats, face.text) == ("creature", STATS, ("Blocker",))
    assert face.abilities
    assert [card.name for card in pool.from_files] == ["Bog Wisp"]
    assert set(pool.faces) == {*load_pool(rules).faces, "Bog Wisp"}


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("level = 2", "", "level is missing"),
        ("level = 2", "level = true", "not a whole number"),
        ("level = 2", "level = -1", "not a whole number"),
        ("3000", "3.000", "not a whole number"),
        ("text", "txet", 'no field is called "txet"'),
        ('"Water"', '"Wafer"', "not among Light, Water"),
        ('["Water"]', "[]", "not a list of 1 to"),
        ('"Marsh Light"', "7", "not words in quotes"),
        ("level", 'type = "spell"\nlevel', "a card of type spell has no power"),
        ("level", 'type = "trap"\nlevel', 'type is "trap", not one of creature'),
        ('"Blocker"', "3", "text must be written in quotes"),
        ("Blocker", "a" * (LONGEST_TEXT + 1), "3,001 characters; at most 3,000"),
        ("Bog Wisp", "Bog\\u001bWisp", "printable characters"),
        ("Blocker", "Blocker\\nJuggle three moons.", "moons"),
    ],
    ids=range(14),
)
def test_a_faulty_card_is_unplayable_with_its_reason_and_spoils_no_other(rules, write, old, new, why):
    pool = load_pool(rules, [write(WISP.replace(old, new) + FERN)])
    [card] = pool.unsupported.values()
    assert why in card.why
    assert card.name not in pool.faces
    assert "Iron Fern" in pool.faces


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[Bog Wisp]\nlevel = 2", r'line 1.*"\[Bog Wisp\]".*in straight quotes'),
        (WISP + WISP, "twice"),
        ('[[card]]\nname = "Bog Wisp"', '"card" belongs to no card'),
        ("a = " + "[" * 5000, "neither XML nor valid TOML"),
        ("3 Bog Wisp", "neither XML nor valid TOML"),
        ("", "holds no card"),
        ("<deck/>", "not a Kaijudo card file"),
        ("\0\0\0\1", "not a text file"),
        ('game = "chess"' + WISP, 'no game is called "chess"'),
        ("#" * (finding.LARGEST_FILE + 1), "larger than 8 MB"),
        ("".join(f"[c{n}]\n" for n in range(finding.MOST_CARDS + 1)), "more than 20,000 cards"),
        ("<set>" + "<card/>" * (finding.MOST_CARDS + 1), "more than 20,000 cards"),
    ],
    ids=range(12),
)
def test_an_unreadable_file_is_refused_by_name(rules, write, text, why):
    with pytest.raises(CardFileError, match=f"cards.toml: .*{why}"):
        load_pool(rules, [write(text)])


def test_a_missing_path_and_a_folder_without_cards_are_refused(rules, write, tmp_path):
    with pytest.raises(CardFileError, match="gone: No such file"):
        load_pool(rules, [tmp_path / "gone"])
    with pytest.raises(CardFileError, match="no Kaijudo card file in this folder"):
        load_pool(rules, [write("3 Bog Wisp", "decks/mine.txt").parent])


def test_a_folder_is_searched_to_the_bottom_and_the_rest_is_passed_over_with_a_note(rules, write, tmp_path):
    write(WISP, "a/b/one.toml")
    write(FERN, "saved-by-notepad.txt")
    for name in ("deck.txt", "z.toml", "old.toml~"):
        write({"deck.txt": "[Main]\n3 Bog Wisp", "z.toml": '[project]\nname = "x"'}.get(name, "["), name)
    write("[", ".git/config.toml")
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    pool = load_pool(rules, [tmp_path, tmp_path / "a" / "b"])
    assert [(card.name, card.warnings) for card in pool.from_files] == [("Iron Fern", ()), ("Bog Wisp", ())]
    [note] = pool.notes
    assert note.endswith(f"{tmp_path / 'z.toml'}, {tmp_path / 'deck.txt'}, {tmp_path / 'old.toml~'}")


def test_damaged_errata_in_a_folder_are_not_passed_over(rules, write, tmp_path):
    write(WISP)
    write('["Bog Wisp"]\npower = ', "errata.toml")
    with pytest.raises(CardFileError, match=r"errata\.toml"):
        load_pool(rules, [tmp_path])


def test_errata_change_only_their_fields_and_the_later_wins(rules, write):
    first, second = (
        write('["bog wisp"]\npower = 1\nlevel = 9', "1.toml"),
        write('["BOG WISP"]\npower = 2', "2.toml"),
    )
    [card] = load_pool(rules, [write(WISP), first, second]).from_files
    assert card.name == "Bog Wisp"
    assert (card.face.stats, card.face.text) == ({**STATS, "level": 9, "power": 2}, ("Blocker",))
    assert card.warnings == (f"{first} overrides its power, level", f"{second} overrides its power")


def test_errata_to_a_starter_card_reach_the_starter_decks(rules, write):
    deck_name, deck = next(iter(load_pool(rules).starter_decks.items()))
    name = next(iter(deck)).name
    pool = load_pool(rules, [write(f'["{name}"]\nlevel = 11')])
    assert pool.faces[name].stats["level"] == 11
    assert pool.faces[name] in pool.starter_decks[deck_name]
    assert deck_name not in load_pool(rules, [write(f'["{name}"]\nlevel = "?"')]).starter_decks


def test_errata_under_a_misspelt_name_are_pointed_out(rules, write):
    pool = load_pool(rules, [write(WISP), write('["Bog Whisp"]\npower = 1', "errata.toml")])
    [note] = pool.notes
    assert note.endswith('"Bog Whisp" is not a whole card, and changes no other. Did you mean "Bog Wisp"?')


@pytest.fixture
def twin(rules, write, monkeypatch):
    """A second game, whose cards have one more field than Kaijudo's."""
    vocabulary = replace(rules.vocabulary, stats={**rules.vocabulary.stats, "speed": Stat(int)})
    folder = write(FERN.replace("Iron", "Twin") + "speed = 1", "twin/starter/cards.toml").parents[1]
    shutil.copytree(rules.folder, folder, ignore=shutil.ignore_patterns("starter"), dirs_exist_ok=True)
    twin = replace(rules, id="twin", title="Twin", vocabulary=vocabulary, folder=folder, card_files=None)
    monkeypatch.setattr(pools, "_games", lambda: [rules, twin])
    return twin


def test_each_file_goes_to_the_game_that_it_names_or_fits(rules, twin, write):
    paths = [
        write('game = "kaijudo"' + WISP, "all/said.toml"),
        write(FERN + "speed = 2", "all/fields.toml"),
        write(FERN.replace("Iron", "Tin"), "all/whole.toml"),
        write('["Bog Wisp"]\ntext = ""', "all/the-errata.toml"),
    ]
    loaded = load_pools([paths[0].parent])
    assert {game: [card.name for card in pool.from_files] for game, pool in loaded.items()} == {
        "kaijudo": ["Bog Wisp", "Tin Fern"],
        "twin": ["Iron Fern"],
    }
    assert loaded["kaijudo"].faces["Bog Wisp"].abilities == ()
    assert load_pool(rules, [paths[0].parent]).find("Iron Fern") is None
    with pytest.raises(CardFileError, match='it says that it is for "kaijudo"'):
        load_pool(twin, paths[:1])


def test_a_file_that_fits_two_games_must_say_which(twin, write):
    with pytest.raises(CardFileError, match=r'could be for kaijudo or twin.*game = "kaijudo"'):
        load_pools([write('["Bog Wisp"]\nlevel = 1')])


@pytest.mark.slow
def test_a_second_start_gives_the_same_cards_without_importing_lark(rules, write):
    path = write(WISP)
    first = load_pool(rules, [path])
    script = (
        "import sys; from domain.cards.pool import load_pool; from domain.games import ruleset;"
        "pool = load_pool(ruleset('kaijudo'), sys.argv[1:]);"
        "print('lark' in sys.modules, ascii([face.pinned() for face in pool.faces.values()]))"
    )
    second = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True, check=True)
    assert second.stdout == f"False {[face.pinned() for face in first.faces.values()]!a}\n"


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """The names that the compiler is given at each run, starting from an empty cache."""
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    runs, compile = [], cache._compile

    def watched(rules, cards, known):
        runs.append([card.name for card in cards])
        return compile(rules, cards, known)

    monkeypatch.setattr(cache, "_compile", watched)
    return runs


@pytest.fixture
def compiles(rules, runs):
    """Compiles one card, and says whether the compiler had to run."""

    def compiles(text="Blocker", name="Bog Wisp"):
        runs.clear()
        [done] = cache.compile_cards(rules, [Printed(name, "creature", STATS, text)])
        assert done.face.text == (text,)
        return bool(runs)

    return compiles


def test_the_cache_goes_by_content_and_by_the_grammar(compiles, monkeypatch):
    assert [compiles(), compiles(), compiles("Guard"), compiles()] == [True, False, True, False]
    monkeypatch.setattr(cache, "grammar_version", lambda rules: "another")
    assert compiles()


@pytest.mark.slow
def test_errata_compile_only_the_card_that_they_change(rules, write, runs):
    cards, errata = write(WISP + FERN), write('["Bog Wisp"]\npower = 1\ntext = "Guard"', "errata.toml")
    load_pool(rules, [cards])
    runs.clear()
    assert load_pool(rules, [cards, errata]).faces["Bog Wisp"].text == ("Guard",)
    assert runs == [["Bog Wisp"]]


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-1], lambda b: b.replace(b"Blocker", b"Blacker"), lambda b: b""]
)
def test_a_damaged_cache_is_written_afresh(compiles, damage):
    compiles()
    [path] = cache.cache_folder().iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_cache_that_cannot_be_written_is_done_without(compiles):
    cache.cache_folder().write_text("a file in the folder's place")
    assert [compiles(), compiles()] == [True, True]


def test_the_cache_keeps_a_bounded_number_of_pools(compiles, monkeypatch):
    monkeypatch.setattr(cache, "MOST_KEPT", 2)
    assert all(compiles(name=name) for name in "ABC")
    assert len(list(cache.cache_folder().iterdir())) == 2
