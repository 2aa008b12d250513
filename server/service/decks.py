"""Reads players' deck lists. One that could take long is read in another process."""

import pickle
from collections.abc import Mapping
from functools import lru_cache

from domain.cards.decks import DeckList, read_deck
from domain.cards.pool import Pool
from domain.games import GAMES
from server.offload.processes import QUICK, Offload
from server.service.card_sets import pickled

_SMALL = 1_500
"""Bytes or characters. Most typed lists fit, and the worst that does takes a few milliseconds."""


class DeckReader:
    def __init__(self, pools: Mapping[str, Pool], offload: Offload) -> None:
        self._pools, self._offload = pools, offload

    def read(self, game: str, data: bytes | str) -> DeckList:
        """It may wait, so hold no match's lock."""
        pool = self._pools[game]
        if len(data) <= _SMALL:
            return read_deck(data, pool)
        return self._offload.run(_read_deck, data, _packed(pool), lane=QUICK)


def _read_deck(data: bytes | str, pool: bytes) -> DeckList:
    return read_deck(data, _unpacked(pool))


@lru_cache(maxsize=len(GAMES))
def _packed(pool: Pool) -> bytes:
    """The cards are sent, not read again, since their files may have changed since they were loaded."""
    return pickled(pool)


@lru_cache(maxsize=len(GAMES))
def _unpacked(packed: bytes) -> Pool:
    pool: Pool = pickle.loads(packed)
    return pool
