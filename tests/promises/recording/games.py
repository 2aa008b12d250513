"""Two games, written as the release's docs/adding-a-game.md tells a designer to."""

import re
import shutil

SKIRMISH = {
    "__init__.py": """
from pathlib import Path

from domain.engine.ruleset import Ruleset
from domain.games.skirmish.bot import Eager
from domain.games.skirmish.layout import LAYOUT
from domain.games.skirmish.rules import WithExile
from domain.games.skirmish.vocabulary import VOCABULARY

RULESET = Ruleset(
    id="skirmish",
    title="Skirmish",
    revision=1,
    game=WithExile,
    bot=Eager,
    folder=Path(__file__).parent,
    vocabulary=VOCABULARY,
    layout=LAYOUT,
    deck_limits=lambda deck, options: [],
)
""",
    "rules.py": """
from domain.games.skirmish.page import LANGUAGE, OPEN, Skirmish


class WithExile(Skirmish):
    language = LANGUAGE
    ZONES = Skirmish.ZONES | {"exile": OPEN}

    def bonuses(self, card, stat):
        alone = stat == "atk" and len(self.owner(card)["field"]) == 1
        return super().bonuses(card, stat) + [(1, "alone")] * alone
""",
    "bot.py": """
from domain.engine.bot import Bot


class Eager(Bot):
    def score(self, option):
        return 1 + self.roll()
""",
    "vocabulary.py": """
from domain.engine.ruleset import Stat, Vocabulary

VOCABULARY = Vocabulary(
    types=("unit",),
    spells=(),
    stats={"atk": Stat(int), "health": Stat(int)},
    keywords=(),
    borrows=("health",),
)
""",
    "layout.py": """
from domain.table.layout import Layout

LAYOUT = Layout(
    titles={zone: zone for zone in ("deck", "hand", "field", "discard", "exile")},
    rows=(("field",), ("deck", "discard", "exile"), ("hand",)),
    stats=("atk", "health"),
    score="life",
    prompts={"play": "Play a card?", "choose_to_exile": "{source}: choose what to exile."},
    options={},
    notes={},
    rules={"play": "Play a card.", "attack": "Units attack.", "no life": "It is over.", "alone": "+1 atk."},
)
""",
    "words.lark": """
?stat: "atk" -> as_atk
    | "health" -> as_health
?counter: "life" -> as_life
?state: "marked" -> is_marked
_in_play: "the field"
_destroyed: "destroyed"
%extend noun: "unit" -> as_unit
%extend action: "exile" cards -> exile
""",
    "starter/cards.toml": """
[Ox]
atk = 1
health = 4
text = "When this unit enters the field, exile target enemy unit."

[Wasp]
atk = 1
health = 1
text = "When this unit enters the field, deal 2 damage to target enemy unit."

[Drummer]
atk = 0
health = 2
text = "Your other units get +1 atk."
""",
    "starter/decks/herd.txt": "10 Ox\n10 Wasp\n10 Drummer\n",
}


def write(folder, source, page):
    """Gives their ids, which are their folders' names too."""
    _copy_time_is_key(source / "domain" / "games" / "time_is_key", folder / "hourglass")
    code = "\n\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    for name, text in (SKIRMISH | {"page.py": code}).items():
        path = folder / "skirmish" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.lstrip(), "utf-8")
    return ["hourglass", "skirmish"]


def _copy_time_is_key(original, copy):
    """The page calls it "a small game to copy", so all that it takes from the engine is promised."""
    shutil.copytree(original, copy)
    for module in copy.rglob("*.py"):
        module.write_text(re.sub("time[-_]is[-_]key", copy.name, module.read_text("utf-8")), "utf-8")
