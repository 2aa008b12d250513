"""Aliases for games written against the first release. New code imports from `compiler.sentences`."""

from domain.cards.compiler.sentences import parts

__all__ = ["parts"]
