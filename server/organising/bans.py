"""Finds the names on a ban list that ban nothing."""

from collections.abc import Mapping
from typing import Any

from domain.cards.pool import Pool

_MOST_TOLD = 20
"""Finding the nearest names is slow, and a list may have two thousand."""


def ban_warnings(pool: Pool, options: Mapping[str, Any]) -> list[str]:
    """`options` must be valid. It is no error, since the server may be given that card later."""
    unknown = [name for name in options.get("banned", ()) if pool.find(name) is None]
    warnings = [f"A ban has no effect: there is {pool.no_such_card(name)}" for name in unknown[:_MOST_TOLD]]
    rest = len(unknown) - _MOST_TOLD
    return [*warnings, f"{rest} more bans have no effect."] if rest > 0 else warnings
