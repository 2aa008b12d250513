"""The game in docs/adding-a-game.md is one that plays."""

import re
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from domain.games import ruleset
from domain.table.seats import OPPONENT
from domain.views.cache import perspective_of
from tests.domain.games.time_is_key.races import GAME, unit
from tests.domain.playing import played, seated
from tests.domain.scene import Scene

PAGE = Path(__file__).resolve().parents[2] / "docs" / "adding-a-game.md"


def test_the_example_plays_to_its_end_with_the_example_word():
    page = {}
    for block in re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL):
        exec(block, page)

    class WithExile(page["Skirmish"]):
        language = page["LANGUAGE"]
        ZONES = page["Skirmish"].ZONES | {"exile": page["OPEN"]}

    deck = {unit("Ox", 4, 4, "When this unit enters the battlefield, exile target enemy unit."): 50}
    rules = replace(ruleset(GAME), game=WithExile, deck_limits=lambda deck, options: [])
    with patch("domain.match.referee.ruleset", lambda _: rules):
        match = played(GAME, 1, folly=1, decks=[deck, deck])
    assert match.state.result.reason.endswith("has no life")
    assert any(
        zone.count for zone in perspective_of(match, "judge").table.zones.values() if zone.name == "exile"
    )


def test_the_example_has_no_reason_to_give_until_it_is_given_obstacles():
    page = {}
    for block in re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL):
        exec(block, page)
    told = {}
    for name in ("Skirmish", "Crowded"):
        rules = replace(ruleset(GAME), game=page[name], deck_limits=lambda deck, options: [])
        with patch("domain.match.referee.ruleset", return_value=rules):
            game = Scene(seated(GAME, 1, decks=[{unit("Ox", 0, 4): 50}] * 2))
            for _ in range(5):
                game.do(game.offers[0])
        waiting = OPPONENT[game.asking[0]]
        told[name] = game.why_not(game.zone(waiting, "hand")["cards"][0]["handle"], viewer=waiting)
    assert told["Skirmish"] == ["Ox can't be used: this game has no reason to give."]
    assert told["Crowded"][1] == "Ox can't be played: you have 3 units, which is the limit."
    assert told["Crowded"][1] in PAGE.read_text()
