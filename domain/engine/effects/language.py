"""The register of the effect language: what each word does, and how it reads back in English."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
Wording = str | Callable[..., str]
"""A template over the word's arguments, read back. "{1: by %s}" is left out if that argument is None.
A function instead gets `say` and the raw arguments."""


class Language:
    """A game's language holds the shared words and its own.

    A word's function takes the `EffectContext`, then the node's arguments (a filter takes the card between).
    An action is a `Play` that returns whether it did anything. A word with no function is a trait:
    something that a card or a player has, and that the rules look for.

    Matches pin compiled effects, so a released word keeps its name and the order of its arguments.
    """

    def __init__(self, *parents: "Language") -> None:
        self.does: dict[str, Callable[..., Any]] = {}
        self.says: dict[str, Wording] = {}
        for parent in parents:
            self.does.update(parent.does)
            self.says.update(parent.says)

    def word(self, name: str, says: Wording) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.does[name], self.says[name] = function, says
            return function

        return register

    def wording(self, **says: Wording) -> None:
        """Names traits, trigger events (as "on_NAME") and anything else that has no function of its own."""
        self.says.update(says)
