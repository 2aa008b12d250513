"""Every random result of a game, derived from the seed so that anyone can derive it again."""

import hashlib
import hmac
import struct
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count

from domain.table.table import Card

_WORDS = 2**32
_EIGHT_WORDS = struct.Struct(">8I")


def game_key(seed: bytes, entropy: tuple[str, str], game_number: int) -> bytes:
    """The entropy is hashed to a fixed width, so that no player can shift the other's."""
    given = b"".join(hashlib.sha256(text.encode()).digest() for text in entropy)
    return hmac.digest(seed, b"judgecall game" + given + struct.pack(">I", game_number), "sha256")


class Chance:
    """Each draw has a number and a stream of its own, so one never shifts the result of the next."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self.draws = 0
        self.log: Callable[[int], None] = lambda draw: None
        """Called with the number of each draw, unless its taker has `logged` it in a fact of their own."""

    def below(self, limit: int, *, logged: bool = False) -> int:
        return _below(self._next_stream(logged), limit)

    def order(self, size: int, *, logged: bool = False) -> tuple[int, ...]:
        """A Fisher-Yates shuffle of range(size)."""
        words = self._next_stream(logged)
        places = list(range(size))
        for last in range(size - 1, 0, -1):
            other = _below(words, last + 1)
            places[last], places[other] = places[other], places[last]
        return tuple(places)

    def take(self, cards: list[Card]) -> Card:
        """Removes one at random."""
        return cards.pop(self.below(len(cards)))

    def mixed(self, cards: Sequence[Card]) -> list[Card]:
        return [cards[index] for index in self.order(len(cards))]

    def _next_stream(self, logged: bool) -> Iterator[int]:
        self.draws += 1
        if not logged:
            self.log(self.draws)
        return _stream(self._key, self.draws)


def _stream(key: bytes, draw: int) -> Iterator[int]:
    blocks = (hmac.digest(key, struct.pack(">II", draw, block), "sha256") for block in count())
    return chain.from_iterable(map(_EIGHT_WORDS.unpack, blocks))


def _below(words: Iterator[int], limit: int) -> int:
    # The words past the last whole multiple of the limit would favour small results.
    ceiling = _WORDS - _WORDS % limit
    while (word := next(words)) >= ceiling:
        pass
    return word % limit
