"""The place in a card's text that is to be changed, and a change to it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from domain.cards.suggestions import english
from domain.cards.suggestions.english import Token

_LONGEST_LABEL = 5
_WEIGHTY, _VERB, _KNOWN, _UNKNOWN, _SLIGHT = 1.0, 0.6, 0.4, 0.15, 0.1
"""What it costs to do without a word."""


class Change(NamedTuple):
    """Something that may alter the meaning."""

    note: str
    """For the designer. It follows "it"."""
    typed: str = ""
    """The words that are given up."""


class Edit(NamedTuple):
    text: str
    """The card's whole text, afterwards."""
    cost: float
    step: tuple[str, str]
    """The old words and the new."""
    change: Change | None = None
    prepares: bool = False
    """Whether it is worth going on from even if the grammar gets no further."""


class Fault(NamedTuple):
    text: str
    tokens: Sequence[Token]
    first: int
    last: int
    """The tokens from `first` up to `last` are the faulty sentences."""
    stuck: int | None
    """The token that cannot follow those before it. None if the words parse, but make no sense."""
    is_known: Callable[[str], bool]
    """Whether the grammar has a word."""
    parses: Callable[[str, tuple[str, ...]], bool]
    """Whether a phrase is what one of these rules of the grammar takes."""
    why: str = ""
    """The compiler's reason, if the words parse."""

    def key(self, at: int) -> str:
        return self.tokens[at].key if 0 <= at < len(self.tokens) else "."

    def words(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if end > start else ""

    def edit(self, start: int, end: int, words: str, cost: float, change: Change | None = None) -> Edit:
        text = english.spliced(self.text, self.tokens[start].start, self.tokens[end - 1].end, words)
        return Edit(text, cost, (self.words(start, end), words), change)

    def sentences(self) -> Iterator[tuple[int, int]]:
        """Each without its label and its full stop."""
        start = self.first
        for at in range(self.first, self.last + 1):
            if at == self.last or self.key(at) in english.STOPS:
                yield from [(start, at)] * (at > start)
                start = at + 1
            elif self.key(at) in (":", "\u2014") and self._is_label(start, at):
                start = at + 1

    def _is_label(self, start: int, end: int) -> bool:
        words = self.tokens[start:end]
        titled = all(word.capital or not english.can_end(word.key) or word.key == "unity" for word in words)
        return titled and len(words) <= _LONGEST_LABEL

    def loss(self, at: int) -> float:
        """How much of the meaning goes with this word."""
        key = self.key(at)
        is_name = self.tokens[at].capital and not english.begins_sentence(self.tokens, at)
        if english.number(key) or key in english.WEIGHTY or (is_name and not self.is_known(key)):
            return _WEIGHTY
        if key in english.PRONOUNS or key in ("card", "cards"):
            return _SLIGHT
        if not english.can_end(key) or key in english.FILLERS:
            return 0
        return _VERB if english.is_verb(key) else _KNOWN if self.is_known(key) else _UNKNOWN

    def opens_phrase(self, at: int) -> bool:
        """Whether something that only adds to the words before it could begin here."""
        key, before = self.key(at), self.tokens[at - 1]
        if key in english.OPENERS:
            return True
        if key in english.MARKS or before.key in english.DETERMINERS or english.number(before.key):
            return False
        describes = (key.endswith(("ing", "ed")) and key != "being") or key in english.AFTER_A_NOUN
        if describes and english.is_noun(before):
            return True
        return english.begins_phrase(self.tokens, at) or not self.is_known(key)


def difference(typed: str, written: str) -> Change | None:
    old, new = (words.strip(" ,.:;").replace(" ,", ",").split() for words in (typed, written))
    for end in (-1, 0):
        while old and new and old[end].lower().strip(",.:") == new[end].lower().strip(",.:"):
            del old[end], new[end]
    was, now = (" ".join(words).strip(" ,.:") for words in (old, new))
    if was:
        return Change(f'has "{now}" for "{was}"' if now else f'leaves out "{was}"', was)
    return Change(f'adds "{now}"') if now else None
