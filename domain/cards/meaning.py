"""Aliases for games written against the first release. New code imports from `compiler.meaning`."""

from domain.cards.compiler.meaning import IT, SELF, narrowed

__all__ = ["IT", "SELF", "narrowed"]
