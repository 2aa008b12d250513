"""Finds a card by its name, however that was typed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from domain.cards.decoding import garble, looks_garbled
from domain.cards.files.fields import quoted
from domain.cards.files.precedence import PoolEntry
from domain.engine.ruleset import Ruleset

GARBLED = "\u0294"
"""Stands in a name for a character in an unknown encoding. It is a letter, so that tidying keeps it."""
_SPELT_OUT = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "đ": "d", "ø": "o", "ł": "l", "\u0131": "i"}
)


def plain_key(key: str) -> str:
    """A name's key as an English keyboard types it. Unicode takes no accent off these letters."""
    return key.translate(_SPELT_OUT)


@dataclass(frozen=True, eq=False)
class CardIndex:
    rules: Ruleset
    cards: Mapping[str, PoolEntry]
    """Playable or not, by `Ruleset.card_key`."""

    def find(self, name: str) -> PoolEntry | None:
        """Whatever its case, accents, punctuation and spacing, and under either of its spellings."""
        key = self.rules.card_key(name)
        if card := self.cards.get(key) or self._by_plain_key.get(plain_key(key)):
            return card
        return self._only_fit(key) if GARBLED in key else self._garbled_as(name)

    @cached_property
    def _by_plain_key(self) -> Mapping[str, PoolEntry | None]:
        """None where two cards would be typed alike."""
        found: dict[str, PoolEntry | None] = {}
        for key, card in self.cards.items():
            found[plain_key(key)] = None if plain_key(key) in found else card
        return found

    def _garbled_as(self, name: str) -> PoolEntry | None:
        """The card whose own file has garbled this name."""
        card = self.cards.get(self.rules.card_key(garble(name)))
        return card if card and looks_garbled(card.name) else None

    def _only_fit(self, key: str) -> PoolEntry | None:
        """Each garbled character stood for a letter, for a sharp s, or for a sign that keys leave out."""
        if len(key.replace(GARBLED, "")) < 2:
            return None
        fits = re.compile(re.sub(f"{GARBLED}+", lambda run: rf"(?:ss|\D){{0,{len(run[0])}}}", key)).fullmatch
        found = list(filter(fits, self.cards))
        return self.cards[found[0]] if len(found) == 1 else None

    def nearest(self, name: str, likeness: int = 65) -> list[str]:
        """Up to three names, the most alike first. They are for a person to choose from."""
        from rapidfuzz import fuzz, process

        key, keys = self.rules.card_key(name), list(self.cards)
        alike = process.extract(key, keys, scorer=fuzz.ratio, limit=3, score_cutoff=likeness)
        found = [other for other, score, _ in alike if score >= alike[0][1] - 10]
        if len(key) >= 4:  # People shorten a long name to its start.
            found += [other for other in keys if other.startswith(key) and other not in found]
        return [self.cards[other].name for other in found[:3]]

    def no_such_card(self, name: str) -> str:
        return f"no card named {quoted(name)}.{did_you_mean(self.nearest(name))}"


def did_you_mean(names: Sequence[str]) -> str:
    return f" Did you mean {' or '.join(map(quoted, names))}?" if names else ""
