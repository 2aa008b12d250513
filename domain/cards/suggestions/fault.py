"""The place in a card's text that is to be changed, and a change to it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from domain.cards.suggestions import english
from domain.cards.suggestions.english import Token

_LONGEST_LABEL, _LONGEST_PHRASE = 5, 20
_TERSER = 2
"""By how many words the grammar's wording may be shorter and yet say as much."""
_ENDS_A_PHRASE = english.MODALS | {"if", "when", "whenever", "while", "until", "unless", "then", "but"}
_WEIGHTY, _VERB, _KNOWN, _UNKNOWN, _SLIGHT = 1.0, 0.6, 0.4, 0.15, 0.1
"""What it costs to do without a word."""

Span = tuple[int, int]


class Change(NamedTuple):
    """Something that may alter the meaning."""

    note: str
    """For the designer. It follows "it"."""
    typed: str = ""
    """The words that are given up."""
    guts: int = 0
    """How many words it leaves out of what the card does, or of when."""

    @property
    def omits(self) -> bool:
        return self.note.startswith("leaves out")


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
    read: Sequence[tuple[int, str]] = ()
    """If they do not, each word that the grammar is given: its token, and its terminal if it has one."""

    def key(self, at: int) -> str:
        return self.tokens[at].key if 0 <= at < len(self.tokens) else "."

    def words(self, start: int, end: int) -> str:
        tokens = self.tokens[start:end]
        return self.text[tokens[0].start : tokens[-1].end] if tokens else ""

    def edit(self, start: int, end: int, words: str, cost: float, change: Change | None = None) -> Edit:
        # New words may end as the old ones go on, and are then not said twice.
        said = [token.key for token in english.tokens_of(words)]
        again = (size for size in (3, 2) if said[-size:] == [self.key(end + at) for at in range(size)])
        end += next(again, 0)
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
        if is_name and self.tokens[at - 1].capital and not english.begins_sentence(self.tokens, at - 1):
            # A name counts once, however many words it has.
            return _SLIGHT
        if english.number(key) or key in english.WEIGHTY or (is_name and not self.is_known(key)):
            return _WEIGHTY
        if key in english.PRONOUNS or key in ("card", "cards"):
            return _SLIGHT
        if not english.can_end(key) or key in english.FILLERS:
            return 0
        return _VERB if english.is_verb(key) else _KNOWN if self.is_known(key) else _UNKNOWN

    def phrases(self, rules: tuple[str, ...], first: int, last: int) -> list[Span]:
        """Those among these tokens that the rules take, and that begin and end where English lets them."""
        found: list[Span] = []
        for start in range(first, last):
            before = self.key(start - 1)
            inside = english.can_end(before) and any(begin < start < end for begin, end in found)
            begins = self.key(start) in english.DETERMINERS | english.PRONOUNS
            if inside or (before in english.DETERMINERS - {"that"} and not (begins and before == "target")):
                continue
            for end in range(start + 1, min(last, start + _LONGEST_PHRASE) + 1):
                word = self.tokens[end - 1]
                is_strange = word.key.isalpha() and not word.capital and not self.is_known(word.key)
                if word.key in english.MARKS | _ENDS_A_PHRASE or is_strange:
                    break
                if self._could_stop(start, end) and self.parses(self.words(start, end), rules):
                    found.append((start, end))
        return found

    def _could_stop(self, start: int, end: int) -> bool:
        final = self.key(end - 1)
        is_bare = final in english.NOUNS - {"undead"} | {"player"} or bool(english.number(final))
        if final == "'s" or not english.can_stop(self.tokens, end) or (is_bare and end == start + 1):
            return False
        if final in english.PRONOUNS - {"this"} or self.key(end) in english.PRONOUNS | {"targets"}:
            return True
        return end == len(self.tokens) or not english.is_noun(self.tokens[end])

    def opens_phrase(self, at: int) -> bool:
        """Whether something that only adds to the words before it could begin here."""
        key, before = self.key(at), self.tokens[at - 1]
        if key in english.OPENERS:
            return True
        if (
            key in english.MARKS
            or key == "'s"
            or before.key in english.DETERMINERS
            or english.number(before.key)
        ):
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
        note = f'says "{now}" instead of "{was}"' if now else f'leaves out "{was}"'
        return Change(note, was, max(len(old) - len(new) - _TERSER, 0))
    return Change(f'adds "{now}"') if now else None
