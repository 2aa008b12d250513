"""What Kaijudo's rules share: what has happened this turn, and tapping."""

from collections.abc import Sequence

from domain.engine.game import Game, Setup
from domain.table.table import Card


class DuelState(Game):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.has_attacked = False
        self.summoned = 0
        """How many creatures the active player has summoned this turn."""

    def tap(self, cards: Sequence[Card]) -> list[Card]:
        turned = [card for card in cards if "tapped" not in card.marks]
        self.mark(turned, "tapped", True)
        for card in turned:
            if card.zone.name == "battle":
                self.triggers.happen("tapped", card)
        return turned
