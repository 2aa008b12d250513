"""What revision 1 did otherwise. Matches that were begun under it play on and verify this way."""

from domain.engine.decision import Play
from domain.games.kaijudo.state import DuelState
from domain.table.table import Card


def losers(duel: DuelState, first: Card, second: Card) -> list[Card]:
    """Power decided between two creatures that both won, or both lost, all their battles."""

    def might(card: Card) -> tuple[int, int]:
        fate = bool(duel.having(card, "wins_battles")) - bool(duel.having(card, "loses_battles"))
        return fate, duel.stat(card, "power")

    return [card for card, rival in ((first, second), (second, first)) if might(card) <= might(rival)]


def after_blast(duel: DuelState, queued: int) -> Play[None]:
    """If an ability had broken the shield, what a blast triggered waited for the end of that ability."""
    return duel.settle(queued)
