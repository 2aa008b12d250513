"""Matches the phrasebook's patterns against a card's words. phrasebook/shared.toml explains them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.cards.suggestions import english
from domain.cards.suggestions.english import Token
from domain.engine.effects.english.inflection import agreeing, base

_PIECE = re.compile(r"\{\w+\}|[+-]?\d+|(?:it|that|there)'s|[a-z]+(?:'(?!s\b)[a-z]+)?~?|'s|\\.|\S")
_VERB = re.compile(r"(\w+)([~*])")
_ENDS_ODD_WORDS = english.SUBORDINATORS | english.CONJUNCTIONS | english.DETERMINERS
_ENDS_FLAVOUR = english.SUBORDINATORS | english.CONJUNCTIONS | {"damage"}
_LONGEST_SLOT, _LONGEST_OWNER = 18, 3
NUMBERED = "2345"
"""What follows the name of a slot that is used again."""
_INFLECTED = "~"
"""The slot for the first word that a "~" has matched."""

Slots = Mapping[str, tuple[int, int]]


class Slot(NamedTuple):
    name: str
    ways: "Choice | None"
    """None for the slots that `Matcher` itself knows."""


class Choice(NamedTuple):
    ways: tuple["Pattern", ...]


Pattern = tuple[str | Slot | Choice, ...]


def parsed(source: str, slots: Mapping[str, Choice]) -> Choice:
    pieces = iter(_PIECE.findall(source.lower()))

    def choice() -> Choice:
        ways: list[list[str | Slot | Choice]] = [[]]
        for piece in pieces:
            if piece == ")":
                break
            if piece in "/|":
                ways.append([])
            elif piece == "(":
                ways[-1].append(choice())
            elif piece[0] == "{":
                ways[-1].append(Slot(piece[1:-1], slots.get(piece[1:-1].rstrip(NUMBERED))))
            elif piece != "-":
                ways[-1].append("a" if piece == "an" else piece.removeprefix("\\"))
        return Choice(tuple(map(tuple, ways)))

    return choice()


def each_way(phrase: str) -> Iterator[str]:
    """ "(a/the/) card" is "a card", "the card" and "card"."""
    if choice := re.search(r"\(([^()]*)\)", phrase):
        for way in choice[1].split("/"):
            yield from each_way(phrase[: choice.start()] + way + phrase[choice.end() :])
    else:
        yield " ".join(phrase.split())


class Matcher:
    def __init__(self, text: str, tokens: Sequence[Token], is_known: Callable[[str], bool]) -> None:
        """`is_known` tells the words that the grammar has."""
        self._text, self._tokens, self._is_known = text, tokens, is_known
        self._keys = [token.key for token in tokens]
        self._present = {*self._keys, *(f"{base(key)}~" for key in self._keys), "%", "^", "$", ".", "be~"}

    def could_match(self, pattern: Pattern) -> bool:
        """A quick test, which spares most patterns from being tried at every word."""
        for part in pattern:
            choice = part.ways if isinstance(part, Slot) else part
            if isinstance(choice, str):
                if choice not in self._present:
                    return False
            elif choice and not any(map(self.could_match, choice.ways)):
                return False
        return True

    def matches(
        self, pattern: Pattern, start: int, *, as_object: bool = False
    ) -> Iterator[tuple[int, Slots]]:
        """Where each match ends, and what its slots hold. A phrase is never cut in the middle."""
        for end, slots in self._from(pattern, start, {}):
            if end > start and not any(
                (
                    first == start
                    and not (self._begins_subject(start) or (as_object and self._begins_object(start)))
                )
                or (last == end and not english.begins_phrase(self._tokens, end))
                for name, (first, last) in slots.items()
                if name.rstrip(NUMBERED) in ("cards", "any", "clause")
            ):
                yield end, slots

    def slot_ends(self, kind: str, slots: Mapping[str, Choice], start: int) -> Iterator[int]:
        return (end for end, _ in self._from((Slot(kind, slots.get(kind)),), start, {}) if end > start)

    def _begins_subject(self, at: int) -> bool:
        return english.begins_clause(self._tokens, at) or self._keys[at - 1] in english.SUBORDINATORS

    def _begins_object(self, at: int) -> bool:
        return english.is_verb(self._keys[at - 1]) or self._keys[at - 1] in english.PREPOSITIONS - {"of"}

    def _from(self, pattern: Pattern, at: int, slots: Slots) -> Iterator[tuple[int, Slots]]:
        if not pattern:
            yield at, slots
            return
        part, rest = pattern[0], pattern[1:]
        if isinstance(part, str):
            if (end := self._after_word(part, at)) is not None:
                inflected = {_INFLECTED: (at, end)} if part[-1] == "~" else {}
                yield from self._from(rest, end, {**inflected, **slots})
        elif isinstance(part, Choice):
            for way in part.ways:
                yield from self._from(way + rest, at, slots)
        elif part.ways:
            for end, inner in self._from((part.ways,), at, {}):
                inflected = (
                    {_INFLECTED: (at, end)} if _INFLECTED in inner and english.is_verb(self._keys[at]) else {}
                )
                yield from self._from(rest, end, {**inflected, **slots, part.name: (at, end)})
        else:
            for end in self._slot_ends(part.name.rstrip(NUMBERED), at):
                yield from self._from(rest, end, {**slots, part.name: (at, end)})

    def _after_word(self, word: str, at: int) -> int | None:
        key = self._keys[at] if at < len(self._keys) else None
        if word == "%":
            return at if english.begins_sentence(self._tokens, at) else None
        if word == "^":
            return at if english.begins_clause(self._tokens, at) or self._keys[at - 1] == "may" else None
        if word == "$":
            return at if english.ends_clause(self._tokens, at) else None
        if word == "." and (key is None or key in english.STOPS):
            return at + (key in (".", ";"))
        if word == "be~":
            return at + 1 if key in ("is", "are") else None
        return at + 1 if key == word or (key and word[-1] == "~" and base(key) == word[:-1]) else None

    def _slot_ends(self, kind: str, at: int) -> Iterator[int]:
        for end in range(at + 1, min(at + _LONGEST_SLOT * (1 + (kind == "clause")), len(self._keys)) + 1):
            key = self._keys[end - 1]
            if key in (english.STOPS if kind == "clause" else english.MARKS):
                return
            if kind in ("n", "minus"):
                if (digits := english.number(key)) and (digits[0] == "-") == (kind == "minus"):
                    yield end
                return
            if kind in ("word", "kind"):
                open_class = key.isalpha() and english.can_end(key) and key not in english.DETERMINERS
                if open_class and (kind == "word" or self._tokens[at].capital):
                    yield end
                return
            if kind == "verb":
                yield from [end] * (english.is_verb(key) or key in ("move", "attack"))
                return
            if kind == "flavour":
                if key in _ENDS_FLAVOUR or english.is_vital(key):
                    return
                opening = self._keys[at : min(at + 2, end)]
                yield from [end] * (
                    not all(map(self._is_known, opening)) and english.ends_clause(self._tokens, end)
                )
            elif kind == "odd":
                is_plain = key.isalpha() and key not in _ENDS_ODD_WORDS
                if not is_plain or english.number(key) or self._is_known(self._keys[at]) or end - at > 5:
                    return
                yield end
            elif english.can_stop(self._tokens, end) and (kind != "cards" or self._are_cards(at, end)):
                yield end

    def _are_cards(self, start: int, end: int) -> bool:
        keys = self._keys[start:end]
        if keys[0] in english.PREPOSITIONS | english.CONJUNCTIONS or keys[0] == "you":
            return False
        head = next((at for at, key in enumerate(keys) if key in english.PREPOSITIONS - {"of", "to"}), None)
        if not any(map(english.is_noun, self._tokens[start:end][:head])) or keys[-1] == "'s":
            return False
        relative = next((at for at, key in enumerate(keys) if at and key in ("that", "who", "you")), None)
        breaks = english.SUBORDINATORS - {"as"} | {"then", "but"}
        return breaks.isdisjoint(keys) and not any(map(english.is_verb, keys[:relative]))

    def filled(self, template: str, start: int, slots: Slots) -> str:
        """The words to write for a match."""

        def slot(found: re.Match[str]) -> str:
            first, last = slots.get(found[1], (0, 0))
            if first == last:
                return ""
            if found[1].rstrip(NUMBERED) in ("n", "minus"):
                return (english.number(self._keys[first]) or "").lstrip("+-")
            if self._keys[first:last] == ["its"] and found[1].startswith(("cards", "who")):
                return "it"
            if self._keys[first:last] in (["he"], ["she"], ["him"], ["her"]):
                return "this card"
            if self._keys[first:last] in (["they"], ["them"], ["their"]):
                return "they" if re.match(r" (\w+\*|can't|may|must)", found.string[found.end() :]) else "them"
            words = self._text[self._tokens[first].start : self._tokens[last - 1].end]
            return english.lowered(words) if english.begins_sentence(self._tokens, first) else words

        def verb(found: re.Match[str]) -> str:
            if found[2] == "~" and _INFLECTED in slots:
                typed = self._keys[slots[_INFLECTED][0]]
                return agreeing(found[1], base(typed) == typed)
            before = f"{self._text[: self._tokens[start].start]} {found.string[: found.start()]}"
            return agreeing(found[1], english.is_plural(english.subject_before(before)))

        def owned(found: re.Match[str]) -> str:
            """Only a short phrase can take an apostrophe."""
            cards = english.side_first(slot(found))
            if len(cards.split()) > _LONGEST_OWNER and found[2]:
                return f"the{found[2]} of {cards}"
            return f"{cards}'s{found[2] or ''}"

        def more(_: re.Match[str]) -> str:
            first, second = (int(english.number(self._keys[slots[name][0]]) or 0) for name in ("n", "n2"))
            return str(abs(second - first))

        is_owned = "}'s" in template
        template = re.sub(
            r"\{(cards\d?)\}'s( \{(?:stat|strength|health)\d?\})?", owned, re.sub(r"\{more\}", more, template)
        )
        template = re.sub(r"\{a (\w+)\}", lambda found: english.one_of(slot(found)), template)
        words = re.sub(r"\{(\w+)\}", slot, template)
        for _ in _VERB.findall(words):
            # One at a time, since a verb after "and" follows the one before.
            words = _VERB.sub(verb, words, count=1)
        for typed, meant in (("it's ", "its "), ("them's", "their"), ("you's", "your"), ("s's", "s'")):
            words = words.replace(typed, meant) if is_owned else words
        words = re.sub(
            r"\ba (?=[aeioAEIO]|Un[^i])", "an ", re.sub(r"\ban (?=[^aeiouAEIOUH]|uni)", "a ", words)
        )
        words = re.sub(r"\b(1 (?:slot|card|turn))s\b|(non-[A-Z]\w+[^su])s\b", r"\1\2", words)
        words = re.sub(r"\b((?:[2-9]|\d\d) (?:more|less) turn)\b", r"\1s", words)
        words = re.sub(r"\b([2-9] life point)\b", r"\1s", words)
        return re.sub(r" +(?=[ ,.:])", "", words).strip()
