"""Reads players' deck lists. One that could take long is read in another process."""

import io
import pickle
from collections.abc import Mapping
from functools import cache
from typing import Any

from domain.cards.decks import DeckList, read_deck
from domain.cards.pool import Pool
from domain.engine.ruleset import Ruleset
from domain.games import ruleset
from server.offload.processes import QUICK, Offload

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


class _PoolPickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """A ruleset holds functions that have no name, but the other process has the same rulesets."""
        return (ruleset, (value.id,)) if isinstance(value, Ruleset) else NotImplemented


@cache
def _packed(pool: Pool) -> bytes:
    """The cards are sent, not read again, since their files may have changed since the server started."""
    _PoolPickler(packed := io.BytesIO()).dump(pool)
    return packed.getvalue()


@cache
def _unpacked(packed: bytes) -> Pool:
    pool: Pool = pickle.loads(packed)
    return pool
