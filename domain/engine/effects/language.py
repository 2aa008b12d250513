"""The register of the effect language: what each word does, and how it reads back in English."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
Wording = str | Callable[..., str]
"""A template over the word's arguments, read back. "{1: by %s}" is left out if that argument is None,
"{0:'s}" is a possessive, "{0:zone}" a zone's title, and "{0:#card}" "a card" or "2 cards".

An action is worded in the imperative, a trait or an event in the third person singular, and a filter as what
follows a noun. Verbs are then made to agree. A function instead gets a `Speaker` and the raw arguments."""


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

    def word(self, name: str, says: Wording | None = None) -> Callable[[F], F]:
        """With no wording, the word keeps the one that it has in a parent or in `english/`."""

        def register(function: F) -> F:
            self.does[name] = function
            if says is not None:
                self.says[name] = says
            return function

        return register

    def wording(self, **says: Wording) -> None:
        """Names traits, trigger events (as "on_NAME") and anything else that has no function of its own."""
        self.says.update(says)
