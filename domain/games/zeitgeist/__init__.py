"""Zeitgeist: beings on a board of nine by seven, Zeal, and responses."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from domain.engine.deck_limits import too_many_copies, wrong_size
from domain.engine.ruleset import Ruleset
from domain.engine.settings import Setting
from domain.engine.tiebreak import Tiebreak
from domain.games.zeitgeist.bot import Tactician
from domain.games.zeitgeist.game import Zeitgeist
from domain.games.zeitgeist.layout import LAYOUT
from domain.games.zeitgeist.responses import windows
from domain.games.zeitgeist.vocabulary import VOCABULARY
from domain.games.zeitgeist.wording.columns import COLUMNS
from domain.table.face import Deck


def deck_limits(deck: Deck, options: Mapping[str, Any]) -> list[str]:
    """ZG-2 and ZG-14."""
    size = wrong_size(sum(deck.values()), "cards", 40, 60)
    return size + too_many_copies(deck, 3) + windows.unforeseen(deck, options)


RULESET = Ruleset(
    id="zeitgeist",
    title="Zeitgeist",
    revision=2,
    game=Zeitgeist,
    bot=Tactician,
    folder=Path(__file__).parent,
    vocabulary=VOCABULARY,
    columns=COLUMNS,
    layout=LAYOUT,
    tiebreak=Tiebreak("TIME-7", "life", lambda game, player: game.counter("life", player)),
    deck_limits=deck_limits,
    own_settings={
        "format": Setting(
            "monoshield",
            "Whether a being defends once a turn, or once with each of its defences (ZG-6).",
            ("monoshield", "polishield"),
        ),
        windows.CHEAPEST_RESPONSES: windows.SETTING,
    },
)
