"""The three ways in which a match says no. A refused request changes nothing."""

from collections.abc import Sequence


class RefusedError(Exception):
    def __init__(self, code: str, message: str, problems: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.code = code
        """Stable, for programs."""
        self.problems = tuple(problems)


class MalformedError(RefusedError):
    """The request could never be right."""


class StaleError(RefusedError):
    """The match has moved on, or is not there yet."""


class IllegalError(RefusedError):
    """The rules do not allow it."""
