"""The conventions of matches in format 1, which play on and verify as they were begun."""

from collections.abc import Sequence

from domain.engine.effects.context import EffectContext
from domain.engine.effects.conventions import Conventions
from domain.table.face import Node
from domain.table.table import Card


class Format1Conventions(Conventions):
    def excuses(self, action: Node) -> bool:
        return False

    def outcome(self, actions: Sequence[Node], done: Sequence[bool]) -> bool:
        return bool(done) and done[-1]

    def within_reach(self, action: Node) -> Node:
        return action

    def discardable(self, cards: Node) -> Node:
        return cards

    def after_discard(self, context: EffectContext, kept: Sequence[Card]) -> None:
        """The card stayed "that card"."""

    def means_holder(self, against: Node) -> bool:
        return True

    def end_search(self, context: EffectContext) -> None:
        """The deck was shuffled only when the ability was over."""
