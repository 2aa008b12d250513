"""Aliases for games written against the first release. New code imports from `context`."""

from domain.engine.effects.context import PLAYERS
from domain.engine.effects.context import EffectContext as Run
from domain.engine.effects.context import Entity as Thing

__all__ = ["PLAYERS", "Run", "Thing"]
