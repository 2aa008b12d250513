"""The options that a match can be created with."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from domain.table.face import Face

FORMAT = 2
"""The newest revision of the rules that all games share: the match's own, and the engine's."""
MOST_NAMES = 2_000
LONGEST_NAME = 200
_MONTH = 30 * 24 * 3600


@dataclass(frozen=True)
class Setting:
    """Its kind is its default's: a flag, a number, a word, or a list of card names."""

    default: bool | int | str | tuple[str, ...]
    about: str
    among: tuple[str, ...] | range = ()
    since: int = 1
    """The revision of its game that brought it, or for a shared setting the format. An older match is
    created without it, and reads it as its default."""
    pattern: str = ""
    """For a list that is not of card names, the regular expression that each of its texts matches."""
    from_cards: Callable[[Iterable[Face]], Any] | None = None
    """What takes the default's place, if whoever creates the match knows which cards could be in it."""

    def expected(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.among, range):
            return f"a whole number from {self.among[0]} to {self.among[-1]}"
        if self.pattern:
            return f"a list of texts that match {self.pattern}"
        if isinstance(self.default, tuple):
            return f"a list of at most {MOST_NAMES} card names"
        return " or ".join(f'"{word}"' for word in self.among)

    def allows(self, value: object) -> bool:
        if isinstance(self.default, tuple):
            return (
                isinstance(value, list | tuple)
                and len(value) <= MOST_NAMES
                and all(isinstance(n, str) and 0 < len(n) <= LONGEST_NAME and n.isprintable() for n in value)
                and (not self.pattern or all(re.fullmatch(self.pattern, text) for text in value))
            )
        return type(value) is type(self.default) and (isinstance(value, bool) or value in self.among)


SHARED_SETTINGS: Mapping[str, Setting] = {
    "disclose": Setting(
        "at_end", "When the hidden cards and the seed are opened to all.", ("at_end", "by_judge")
    ),
    "max_turns": Setting(200, "A game that reaches this many turns is a draw (ALL-7).", range(1, 10_001)),
    "must_win": Setting(False, "Games are added until the wins are not equal (ALL-6)."),
    "judged": Setting(False, "A player's call for a judge pauses the match."),
    "inactivity": Setting(0, "Seconds that one decision may take. 0 is no limit.", range(_MONTH + 1)),
    "no_show": Setting(0, "Seconds that the players have to join. 0 is no limit.", range(_MONTH + 1)),
    "round_time": Setting(0, "Seconds until time is called. 0 is no limit (TIME-1).", range(_MONTH + 1), 2),
    "extra_turns": Setting(5, "Turns after the one in which time is called (TIME-2).", range(21), 2),
    "spectator_delay": Setting(0, "Seconds by which spectators are kept behind.", range(_MONTH + 1)),
    "banned": Setting((), "Cards that no deck may hold."),
}


def pinned_options(
    settings: Mapping[str, Setting], faces: Collection[Face], given: Mapping[str, Any] | None
) -> dict[str, Any]:
    """The given options, and those that follow from the cards that a deck could hold."""
    found = {name: setting.from_cards(faces) for name, setting in settings.items() if setting.from_cards}
    return {**found, **(given or {})}


def settle_options(settings: Mapping[str, Setting], given: Mapping[str, Any]) -> dict[str, Any]:
    """Every option with its value, so that a later change of a default cannot change this match."""
    problems = [
        f"no option is called {ascii(name)[:60]}; there are {', '.join(settings)}"
        if name not in settings
        else f'option "{name}" must be {settings[name].expected()}'
        for name, value in given.items()
        if name not in settings or not settings[name].allows(value)
    ]
    if problems:
        raise ValueError("; ".join(problems[:10]))
    values = {name: given.get(name, setting.default) for name, setting in settings.items()}
    return {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}
