from dataclasses import replace
from importlib import import_module

import pytest

from domain.games import GAMES, ruleset
from domain.table.layout import Layout
from tests.replay.samples import GAME, short


@pytest.fixture
def stage(monkeypatch):
    """Lays tables out for `tests.replay.staged`. Call it to change the layout."""
    short()
    layout = Layout(
        titles={},
        rows=(("field",), ("wards", "bin"), ("hand", "deck")),
        stats=("might",),
        prompts={},
        options={},
        notes={"attacks": "{card} attacks {target}.", "fight": "{card} fights {target}."},
        rules={"attack": "A being may attack.", "XX-1": "The weaker being dies."},
    )

    def lay_out(**changes):
        rules = replace(ruleset(GAME), layout=replace(layout, **changes))
        monkeypatch.setattr(import_module(GAMES[GAME]), "RULESET", rules)

    lay_out()
    return lay_out
