"""One reading of the server's card files: the pools, how the cards look, and what to tell the organiser."""

import hashlib
import io
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from domain.cards.art import Art, art_of
from domain.cards.pool import Pool, load_pools
from domain.engine.ruleset import Ruleset
from domain.games import ruleset

Json = dict[str, Any]
Digests = Mapping[str, Mapping[str, bytes]]
"""For each game, a digest of each card that can be played, by its name."""


@dataclass(frozen=True)
class CardSet:
    pools: Mapping[str, Pool]
    art: Mapping[str, Mapping[str, Art]]
    """By game and by name."""
    digests: Digests
    report: Json

    def art_of(self, game: str, name: str) -> Art:
        pool = self.pools.get(game)
        card = pool and pool.cards.get(pool.rules.card_key(name))
        return (card and self.art[game].get(card.name)) or Art(None, "")


def read_set(paths: Sequence[Path], before: Digests | None = None) -> CardSet:
    """Raises CardFileError. The report says what differs from `before`."""
    pools = load_pools(paths)
    art, digests, games = {}, {}, []
    for game, pool in pools.items():
        art[game], damaged = art_of(pool.from_files)
        now = digests[game] = {
            name: hashlib.sha256(repr((face.pinned(), art[game].get(name))).encode()).digest()
            for name, face in pool.faces.items()
        }
        then = before[game] if before else now
        warnings = [(card.name, warning) for card in pool.from_files for warning in card.warnings]
        about = {
            "game": game,
            "total": len(pool.from_files),
            "playable": len(pool.from_files) - len(pool.unsupported),
            # Asking for the decks reads them now, once for all workers.
            "decks": list(pool.starter_decks),
            "unsupported": [
                {"name": c.name, "why": c.why, "source": c.source} for c in pool.unsupported.values()
            ],
            "warnings": [{"name": name, "warning": text} for name, text in (*warnings, *damaged.items())],
            "added": [name for name in now if name not in then],
            "changed": [name for name in now if then.get(name, now[name]) != now[name]],
            "removed": [name for name in then if name not in now],
        }
        if about["total"] or about["removed"] or about["changed"]:
            games.append(about)
    notes = list(dict.fromkeys(note for pool in pools.values() for note in pool.notes))
    return CardSet(pools, art, digests, {"paths": list(map(str, paths)), "games": games, "notes": notes})


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """A ruleset holds functions that have no name, but the other process has the same rulesets."""
        return (ruleset, (value.id,)) if isinstance(value, Ruleset) else NotImplemented


def pickled(cards: object) -> bytes:
    """For another process of this server."""
    _Pickler(data := io.BytesIO()).dump(cards)
    return data.getvalue()
