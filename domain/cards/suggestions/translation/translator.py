"""Rewords one card with the network, and tells how well any rewording fits what was typed."""

import re
from collections import Counter
from collections.abc import Sequence

from domain.cards.printed import Printed
from domain.cards.suggestions import english
from domain.cards.suggestions.recogniser import Recogniser
from domain.cards.suggestions.translation.beam import likeliest
from domain.cards.suggestions.translation.network import Source, trained
from domain.cards.suggestions.translation.words import LONGEST, Task, split, tags_of
from domain.engine.effects.english.inflection import base

_ABILITY_ENDS = re.compile(r"(?<=\n)(?![ \t]*[-\u2022*])")
_SLIGHT = english.MARKS | english.word_class("a the this that it of to is are and then card 's")
_MOST_REPLACED, _MOST_LEFT_OUT = 0.7, 0.4
"""The share of the typed words that a rewording may give up, and by which it may be shorter."""
_MOST_GUESSED = 1
"""How many words that the network does not know it may replace. With more, it makes a card up."""
_WEIGHT_OF_BACK = 0.3
"""It was fitted to held-out cards."""
_FOR_A_LOST_WORD = 0.5
"""The network finds it cheaper to leave words out than to reword them, and this makes up for that."""


class Translator:
    def __init__(self, card: Printed, game: str, recogniser: Recogniser) -> None:
        self._card, self._game, self._recogniser = card, game, recogniser
        abilities = _ABILITY_ENDS.split(card.text)
        stuck = [at for at, each in enumerate(abilities) if recogniser.gaps(each)] or [0, len(abilities) - 1]
        self._before = "".join(abilities[: stuck[0]])
        self._typed = "".join(abilities[stuck[0] : stuck[-1] + 1]).rstrip()
        self._after = card.text[len(self._before) + len(self._typed) :]
        """The abilities around the one that failed stay as they were typed."""

    @property
    def is_able(self) -> bool:
        """The network has learnt only some games, and lines that are short and are no part of a list."""
        is_a_line = self._typed[:1].isalpha() and "\n" not in self._typed
        is_short = len(split(self._typed, self._card.name)) <= LONGEST
        return self._game in trained().tags and is_a_line and is_short

    def translations(self) -> list[str]:
        """Of the card's whole text, the most promising first. None has lost much of what was typed."""
        found = likeliest(self._source(self._typed, "close"), self._card.name, self._recogniser)
        typed, promise = _meaningful(self._typed), {}
        strange = {word for word in split(self._typed) if word.islower() and word not in trained().ids}
        for text, surprise in found.items():
            if len(strange - set(split(text))) > _MOST_GUESSED or _repeats(text) > _repeats(self._typed):
                continue
            written = _meaningful(text)
            lost, shorter = (typed - written).total(), typed.total() - written.total()
            if lost <= _MOST_REPLACED * typed.total() and shorter <= _MOST_LEFT_OUT * typed.total():
                promise[self._before + text + self._after] = surprise + _FOR_A_LOST_WORD * lost
        return sorted(promise, key=promise.__getitem__)

    def misfits(self, texts: Sequence[str]) -> list[float]:
        """How unlikely each is as a rewording of the typed text, and the typed text as a way to put it.

        The second is high if the rewording has left something out.
        """
        name = self._card.name
        parts = [text.removeprefix(self._before).removesuffix(self._after) for text in texts]
        forth = self._source(self._typed, "close").surprises([split(part, name) for part in parts])
        back = [self._source(part, "back").surprises([split(self._typed, name)])[0] for part in parts]
        return [one + _WEIGHT_OF_BACK * other for one, other in zip(forth, back, strict=True)]

    def _source(self, text: str, task: Task) -> Source:
        return Source(trained(), split(text, self._card.name), tags_of(self._game, self._card.type, task))


def _repeats(text: str) -> int:
    """How many sentences come again."""
    sentences = [each.strip(" -") for each in re.split(r"[.\n]", text.lower()) if each.strip(" -")]
    return len(sentences) - len(set(sentences))


def _meaningful(text: str) -> Counter[str]:
    return Counter(base(token.key) for token in english.tokens_of(text) if token.key not in _SLIGHT)
