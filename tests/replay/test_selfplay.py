"""The `selfplay` command."""

import json

import pytest

from domain.games import GAMES, ruleset
from replay.matchfile import load
from tests.replay.samples import GAME, run


def played(*arguments):
    result = run("selfplay", *arguments, "--json")
    return result.exit_code, json.loads(result.stdout)


@pytest.mark.parametrize("game", GAMES)
def test_its_files_and_receipts_verify_under_the_key_that_it_names(tmp_path, game):
    status, totals = played("--game", game, "--seed", 3, "--out", tmp_path / "new", "--receipts")
    assert (status, totals["games"], totals["finished"], sum(totals["wins"].values())) == (0, 1, 1, 1)
    receipts = tmp_path / "new" / f"{game}-3-1.p1.jsonl"
    result = run("verify", tmp_path / "new", "--key", totals["key"], "--receipts", receipts, "--json")
    assert [(r["verdict"], r["events"]) for r in json.loads(result.stdout)] == [
        ("intact", totals["actions"] + 3)
    ]


def test_a_seed_gives_the_same_files_and_another_gives_others(tmp_path):
    files = []
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        played("--game", GAME, "--games", 2, "--seed", seed, "--out", tmp_path / folder)
        files.append([path.read_bytes() for path in sorted((tmp_path / folder).iterdir())])
    assert files[0] == files[1]
    assert len({*files[0], *files[2]}) == 4


def test_one_deck_file_plays_itself(tmp_path):
    deck = min((ruleset(GAME).folder / "starter" / "decks").iterdir())
    assert played("--game", GAME, "--deck", deck, "--out", tmp_path)[0] == 0
    joins = load(next(tmp_path.iterdir())).records[1:3]
    assert [join.body()["name"] for join in joins] == [f"Bot with {deck.stem}"] * 2


@pytest.mark.parametrize(
    ("broken", "says"), [("game", "the rules crashed at event 4"), ("bot", "the bot failed after event 3")]
)
def test_a_crash_is_reported_and_makes_exit_1(tmp_path, monkeypatch, broken, says):
    monkeypatch.setattr(getattr(ruleset(GAME), broken), "answer", lambda *_: 1 / 0)
    status, totals = played("--game", GAME, "--games", 2, "--out", tmp_path)
    assert (status, totals["finished"], len(totals["files"])) == (1, 0, 2)
    assert totals["failures"][1] == {"number": 2, "why": f"{says}: ZeroDivisionError: division by zero"}


def test_a_wrong_call_says_what_is_wrong(tmp_path):
    (tmp_path / "deck.txt").write_text("3 No Such Card\n")
    for arguments, status, says in [
        (["--game", "chess"], 2, "no game is called 'chess'"),
        (["--game", GAME, "--deck", tmp_path / "none.txt"], 2, "none.txt cannot be opened"),
        (["--game", GAME, "--deck", tmp_path / "deck.txt"], 1, 'line 1: no card named "No Such Card"'),
        (["--game", GAME, "--cards", tmp_path / "none.toml"], 2, "none.toml"),
        (["--game", GAME, "--out", tmp_path / "deck.txt"], 2, "cannot save in"),
        (["--game", GAME, "--receipts"], 2, "--receipts needs --out"),
    ]:
        result = run("selfplay", *arguments)
        assert (result.exit_code, says in result.stderr) == (status, True), result.stderr
