"""The games. To register one, add its id and its package here."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from domain.engine.ruleset import Ruleset

# Imported when first asked for, so that auditing one match loads one game.
GAMES = {
    "kaijudo": "domain.games.kaijudo",
    "time-is-key": "domain.games.time_is_key",
    "zumbi": "domain.games.zumbi",
    "zeitgeist": "domain.games.zeitgeist",
}
_imported = cache(import_module)


class UnknownGameError(LookupError):
    pass


def ruleset(game: str) -> "Ruleset":
    if game not in GAMES:
        raise UnknownGameError(f"no game is called {ascii(game)[:60]}; there are {', '.join(GAMES)}")
    found: Ruleset = _imported(GAMES[game]).RULESET
    return found
