"""Kaijudo's cards in a spreadsheet."""

import re
from collections.abc import Sequence

from domain.engine.columns import Columns, Row, Starters

EVOLUTION = re.compile(r"(?:^|[\u25a0-\u25ff])[^\w\n]*(vortex )?evolution\b[^\w\n]*put\b", re.I | re.M)


def _complete(rows: Sequence[Row], starters: Starters) -> None:
    """A creature whose text says what it is put on is an evolution."""
    for row in rows:
        if (evolves := EVOLUTION.search(row.fields["text"])) and "creature" in row.fields["type"]:
            row.fields["type"] = "vortex evolution creature" if evolves[1] else "evolution creature"


COLUMNS = Columns(
    headings={
        "level": "lvl?|(mana|level)?cost|mana",
        "civilizations": "civ(ili[sz]ation)?s?|colou?rs?",
        "races": "race|(sub|creature)types?|tribes?",
        "power": "pow|pwr",
    },
    words={
        "type": {"evolution": "evolution creature", "vortexevolution": "vortex evolution creature"},
        "civilizations": {"dark": "Darkness"},
    },
    kinds="races",
    complete=_complete,
)
