"""Aliases for games written against the first release. New code imports from `continuous.dependencies`."""

from domain.engine.continuous.dependencies import Dependencies as Footing

__all__ = ["Footing"]
