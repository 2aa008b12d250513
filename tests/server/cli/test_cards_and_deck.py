"""`cards check`, `cards show` and `deck check`, as a person calls them."""

import json

import pytest
from typer.testing import CliRunner

from domain.games import GAMES, ruleset
from server.cli import app

CARDS = """
["Bog Wisp"]
level = 2
civilizations = ["Water"]
power = 3000
text = "When this creature is banished, you may draw a card."

["Jester"]
level = 1
civilizations = ["Fire"]
power = 1000
text = "Juggle three moons."
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.toml").write_text(CARDS)

    def run(*words, game="kaijudo"):
        return CliRunner().invoke(app, [*map(str, words), "--game", game], catch_exceptions=False)

    return run


def test_cards_check_counts_only_the_given_cards_and_lists_the_unplayable(run, tmp_path):
    (tmp_path / "notes.txt").write_text("to do")
    done = run("cards", "check", ".", "--json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["total"], report["playable"]) == (1, 2, 1)
    [card] = report["unsupported"]
    assert (card["name"], card["text"]) == ("Jester", "Juggle three moons.")
    assert "moons" in card["why"]
    assert "notes.txt" in done.stderr


def test_cards_check_holds_once_errata_mend_the_card(run, tmp_path):
    (tmp_path / "errata.toml").write_text('[Jester]\ntext = "Blocker"')
    done = run("cards", "check", "cards.toml", "errata.toml")
    assert done.exit_code == 0
    assert done.stdout.splitlines() == [
        "Jester: warning: errata.toml overrides its text",
        "2 of 2 cards can be played.",
    ]


def _one_card(name):
    return f'["{name}"]\nlevel = 2\ncivilizations = ["Water"]\npower = 3000\n'


@pytest.mark.parametrize("name", ["Müller", "Díaz", "Voilà", "Álamo Café", "Łoś", "Дракон"])
def test_a_name_garbled_by_mixed_encodings_is_warned_of_and_can_still_be_listed(run, tmp_path, name):
    (tmp_path / "mixed.toml").write_bytes(_one_card(name).encode() + "# señor\n".encode("cp1252"))
    (tmp_path / "deck.txt").write_bytes(f"3 {name}\n".encode())
    [warned] = json.loads(run("cards", "check", "mixed.toml", "--json").stdout)["warnings"]
    assert warned["warning"] == "its name looks garbled; retype it in mixed.toml, and save the file as UTF-8"
    done = run("deck", "check", "deck.txt", "--cards", "mixed.toml", "--ban", name, "--json")
    listed = json.loads(done.stdout)
    assert listed["cards"] == {warned["name"]: 3}
    assert f'"{warned["name"]}" is banned in this match' in listed["problems"]


def test_a_sound_name_is_not_taken_for_a_garbled_one(run, tmp_path):
    names = ("Müller", "SÃO JOÃO", "Café\u2019s Âme", "Cafa")
    (tmp_path / "sound.toml").write_bytes("".join(map(_one_card, names)).encode())
    assert run("cards", "check", "sound.toml").stdout == "4 of 4 cards can be played.\n"
    assert "no card named" in run("cards", "show", "Café", "--cards", "sound.toml").stderr


def test_cards_show_gives_the_text_and_the_effects(run):
    card = json.loads(run("cards", "show", "bog wisp", "--cards", "cards.toml", "--json").stdout)
    assert card["name"] == "Bog Wisp"
    assert card["text"] == "When this creature is banished, you may draw a card."
    [effect] = card["effects"]
    assert "draw" in effect.lower()
    assert effect in run("cards", "show", "Bog Wisp", "--cards", "cards.toml").stdout


def test_cards_show_says_why_a_card_cannot_be_played(run):
    done = run("cards", "show", "Jester", "--cards", "cards.toml")
    assert done.exit_code == 1
    assert "It cannot be played:" in done.stdout


@pytest.mark.parametrize("game", GAMES)
def test_deck_check_passes_a_starter_deck(run, game):
    path = min((ruleset(game).folder / "starter" / "decks").glob("*.txt"))
    done = run("deck", "check", path, "--json", game=game)
    report = json.loads(done.stdout)
    assert (done.exit_code, report["legal"], report["problems"]) == (0, True, [])
    name = next(iter(report["cards"]))
    banned = run("deck", "check", path, "--ban", name, game=game)
    assert banned.exit_code == 1
    assert f'"{name}" is banned' in banned.stdout


def test_deck_check_gives_every_reason(run, tmp_path):
    (tmp_path / "deck.txt").write_text("4 Bog Wisp\n1 Jester\n2 Bog Wips\nSB: 1 Jester")
    done = run("deck", "check", "deck.txt", "--cards", "cards.toml", "--json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["legal"]) == (1, False)
    assert (report["cards"], report["sideboard"]) == ({"Bog Wisp": 4, "Jester": 1}, {"Jester": 1})
    assert report["problems"][1] == 'deck.txt, line 3: no card named "Bog Wips". Did you mean "Bog Wisp"?'
    assert len(report["problems"]) == 4


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("deck", "check", "gone.txt"), "gone.txt cannot be opened"),
        (("deck", "check", "deck.xlsx"), "save it as plain text or CSV"),
        (("deck", "check", "deck.xlsx", "--ban", "Quux"), 'no card named "Quux"'),
        (("cards", "check", "deck.xlsx"), "this workbook is damaged"),
        (("cards", "show", "Bog Wips", "--cards", "cards.toml"), 'Did you mean "Bog Wisp"?'),
    ],
)
def test_wrong_usage_exits_with_2_and_says_why(run, tmp_path, words, why):
    (tmp_path / "deck.xlsx").write_bytes(b"PK\x03\x04")
    done = run(*words)
    assert (done.exit_code, done.stdout) == (2, "")
    assert why in done.stderr


def test_an_unknown_game_is_wrong_usage(run):
    done = run("cards", "check", "cards.toml", game="chess")
    assert done.exit_code == 2
    assert "kaijudo" in done.stderr


def test_a_cards_text_cannot_drive_the_terminal(run, tmp_path):
    (tmp_path / "cards.toml").write_text(CARDS.replace("Juggle", "\\u001b[2JJuggle"))
    shown = run("cards", "show", "Jester", "--cards", "cards.toml").stdout
    assert "[2JJuggle" in shown
    assert "\x1b" not in shown
