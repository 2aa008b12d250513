"""Three designers' spreadsheets, model-written from the rulebooks alone, loaded as they are."""

from functools import cache
from pathlib import Path

from domain.cards.pool import load_pool
from domain.games import ruleset


@cache
def sheet(game):
    """Its playable cards, by name."""
    pool = load_pool(ruleset(game), [Path(__file__).with_name(f"{game}.csv")])
    return {card.name: card.face for card in pool.from_files}
