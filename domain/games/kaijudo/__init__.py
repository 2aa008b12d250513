"""Kaijudo: creatures, mana and five shields."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from domain.engine.deck_limits import too_many_copies, wrong_size
from domain.engine.ruleset import Ruleset
from domain.engine.settings import Setting
from domain.engine.tiebreak import Tiebreak
from domain.games.kaijudo.bot import Duelist
from domain.games.kaijudo.columns import COLUMNS
from domain.games.kaijudo.duel import Duel
from domain.games.kaijudo.layout import LAYOUT
from domain.games.kaijudo.vocabulary import VOCABULARY
from domain.table.face import Deck


def deck_limits(deck: Deck, options: Mapping[str, Any]) -> list[str]:
    return wrong_size(sum(deck.values()), "cards", 40, None) + too_many_copies(deck, 3)


RULESET = Ruleset(
    id="kaijudo",
    title="Kaijudo",
    revision=2,
    game=Duel,
    bot=Duelist,
    folder=Path(__file__).parent,
    vocabulary=VOCABULARY,
    columns=COLUMNS,
    layout=LAYOUT,
    tiebreak=Tiebreak("TIME-5", "shields", lambda duel, player: len(player["shields"])),
    deck_limits=deck_limits,
    own_settings={
        "pay": Setting(
            "auto", "Who picks the mana to tap: the server, or the player (KJ-6).", ("auto", "ask")
        )
    },
    card_files="domain.games.kaijudo.card_files",
)
