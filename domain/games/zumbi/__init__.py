"""Zumbi: ten rounds on two rows of seven, scored by the HP left standing."""

from pathlib import Path

from domain.engine.ruleset import Ruleset
from domain.engine.settings import Setting
from domain.engine.tiebreak import Tiebreak
from domain.games.zumbi.bot import Brawler
from domain.games.zumbi.brawl import Brawl
from domain.games.zumbi.columns import COLUMNS
from domain.games.zumbi.deck_limits import SMALLEST_DECK, deck_limits
from domain.games.zumbi.layout import LAYOUT
from domain.games.zumbi.vocabulary import VOCABULARY

RULESET = Ruleset(
    id="zumbi",
    title="Zumbi",
    revision=2,
    game=Brawl,
    bot=Brawler,
    folder=Path(__file__).parent,
    vocabulary=VOCABULARY,
    columns=COLUMNS,
    layout=LAYOUT,
    tiebreak=Tiebreak("TIME-8", "HP", Brawl.score, equal_turns=True),
    deck_limits=deck_limits,
    own_settings={
        "opening_hand": Setting(
            5, "How many cards each player starts with (ZU-1).", range(SMALLEST_DECK + 1)
        ),
        "first_hand": Setting(
            "one_fewer", "Whether whoever starts has one card fewer (ZU-1).", ("one_fewer", "equal"), since=2
        ),
        "overcast": Setting(
            "sacrifice",
            "What becomes of a Mythical in the arena when a second is played (ZU-5).",
            ("sacrifice", "keep"),
        ),
    },
)
