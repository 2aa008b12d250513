"""Aliases for games written against the first release. New code imports from `compiler.grant_checks`."""

from domain.cards.compiler.grant_checks import wasted_grant as wasted_gift

__all__ = ["wasted_gift"]
