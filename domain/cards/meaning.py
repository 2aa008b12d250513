"""Aliases for games written against the first release. New code imports from `compiler.meaning`."""

from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import IT, SELF

__all__ = ["IT", "SELF", "narrowed"]
