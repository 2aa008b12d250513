"""A card as a file gives it, before and after its text is compiled."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from domain.table.face import Face

NO_EFFECT = "has no effect, as it is"
"""Stands in each warning of a label or a bracket that was passed over."""


@dataclass(frozen=True)
class Printed:
    name: str
    type: str
    stats: Mapping[str, Any]
    text: str
    """As found, with any reminder text, labels and misprints. The compiler deals with those."""


@dataclass(frozen=True)
class Compiled:
    face: Face | None
    """None unless the whole text compiled."""
    unread: str = ""
    """The words that could not be read."""
    why: str = ""
    warnings: tuple[str, ...] = ()
