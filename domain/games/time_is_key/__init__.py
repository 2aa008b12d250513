"""Time is Key: every card counts down, and time is both life and turns."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from domain.engine.deck_limits import too_many_copies, wrong_size
from domain.engine.ruleset import Ruleset
from domain.engine.settings import Setting
from domain.engine.tiebreak import Tiebreak
from domain.games.time_is_key.bot import Racer
from domain.games.time_is_key.columns import COLUMNS
from domain.games.time_is_key.layout import LAYOUT
from domain.games.time_is_key.race import Race
from domain.games.time_is_key.vocabulary import VOCABULARY
from domain.table.face import Deck

DECK_SIZE = 50


def deck_limits(deck: Deck, options: Mapping[str, Any]) -> list[str]:
    return wrong_size(sum(deck.values()), "cards", DECK_SIZE, DECK_SIZE) + too_many_copies(deck, 3)


RULESET = Ruleset(
    id="time-is-key",
    title="Time is Key",
    revision=2,
    game=Race,
    bot=Racer,
    folder=Path(__file__).parent,
    vocabulary=VOCABULARY,
    columns=COLUMNS,
    layout=LAYOUT,
    tiebreak=Tiebreak("TIME-6", "time", lambda race, player: race.counter("time", player), equal_turns=True),
    deck_limits=deck_limits,
    own_settings={
        "opening_hand": Setting(5, "How many cards each player starts with (TK-1).", range(DECK_SIZE + 1)),
        "first_hand": Setting(
            "one_fewer", "Whether whoever starts has one card fewer (TK-1).", ("one_fewer", "equal"), since=2
        ),
    },
)
