"""Parses a sentence's words with lark."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, product
from math import prod
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import Lexer

from domain.cards.compiler.meaning.parts import SenselessError
from domain.cards.compiler.words import Word, stem

STARTS = ["ability", "sentence"]
_MOST_WAYS = 64


class StuckError(Exception):
    def __init__(self, at: int) -> None:
        self.at = at
        """The index of the first word that cannot follow those before it."""


class _Given(Lexer):
    """Hands lark the tokens as they are: `words.py` has already split the sentence."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: Iterator[Token]) -> Iterator[Token]:  # type: ignore[override]
        return tokens


class _Lookahead:
    """Narrows what lark's Earley parser predicts to the rules that the next word could begin.

    lark predicts every rule at every word, which makes compiling a pool several times slower.
    """

    def __init__(self, lark: Lark) -> None:
        self._earley: Any = lark.parser.parser
        self._every = self._earley.predictions
        self._begins = {rule: self._first(rule) for rule in lark.rules}
        self._narrowed: dict[str, dict[Any, list[Any]]] = {}

    def _first(self, rule: Any) -> set[str] | None:
        """The terminals that the rule can begin with, or None if it can be empty."""
        names: set[str] = set()
        for symbol in rule.expansion:
            names.update(terminal.name for terminal in self._earley.FIRST[symbol])
            if symbol not in self._earley.NULLABLE:
                return names
        return None

    def expect(self, kind: str) -> None:
        if kind not in self._narrowed:
            able = {id(rule) for rule, begins in self._begins.items() if begins is None or kind in begins}
            self._narrowed[kind] = {
                origin: [rule for rule in rules if id(rule) in able] for origin, rules in self._every.items()
            }
        self._earley.predictions = self._narrowed[kind]

    def over(self, kinds: Sequence[str]) -> Iterator[Token]:
        for at, kind in enumerate(kinds):
            if not kind:
                # Only now, since the sentence may have gone wrong before its first unknown word.
                raise StuckError(at)
            self.expect(kind)
            yield Token(kind, str(at))
        self.expect("")


def _spell_out(grammar: str) -> str:
    """Turns each run of words into lark's own notation: one string a word."""
    helpers: dict[str, str] = {}

    def word(text: str) -> str:
        choices = " | ".join(dict.fromkeys(f'"{stem(each)}"' for each in text.rstrip("?").split("|")))
        return f"({choices}){'?' * text.endswith('?')}"

    def phrase(found: re.Match[str]) -> str:
        words = found[1].split()
        spelt = " ".join(map(word, words))
        if not any(mark in found[1] for mark in "|?") or all(each.endswith("?") for each in words):
            return f"({spelt})"
        # A rule of its own, or lark would copy the whole alternative for each way to spell the phrase.
        return helpers.setdefault(spelt, f"_phrase_{len(helpers)}")

    rules = re.sub(r'"([^"\n]+)"', phrase, re.sub(r"(?m)^\s*//.*\n", "", grammar))
    return rules + "".join(f"\n{name}: {spelt}" for spelt, name in helpers.items()) + "\n"


def _each_way(tree: Any) -> list[Any]:
    if not isinstance(tree, Tree):
        return [tree]
    ways = [_each_way(child) for child in tree.children]
    ambiguous = tree.data == "_ambig"
    if (sum if ambiguous else prod)(map(len, ways)) > _MOST_WAYS:
        raise SenselessError("it can be read in too many ways")
    return list(chain(*ways)) if ambiguous else [Tree(tree.data, list(each)) for each in product(*ways)]


class Parser:
    def __init__(self, grammar: str) -> None:
        self.lark = Lark(_spell_out(grammar), start=STARTS, lexer=_Given, ambiguity="explicit")
        self._ahead = _Lookahead(self.lark)
        self.terminals = {terminal.pattern.value: terminal.name for terminal in self.lark.terminals}

    def terminal(self, word: Word) -> str:
        """Empty for a word that the grammar lacks."""
        return self.terminals.get(word.value, "") if word.kind == "word" else word.kind

    def parse(self, words: Sequence[Word], start: str) -> list[Tree[Any]]:
        """Every way to parse them. A token's text is its word's index."""
        kinds = list(map(self.terminal, words))
        if not kinds or not kinds[0]:
            raise StuckError(0)
        self._ahead.expect(kinds[0])
        tokens: Any = self._ahead.over(kinds)
        try:
            return _each_way(self.lark.parse(tokens, start=start))
        except UnexpectedInput as error:
            stuck = str(getattr(error, "token", ""))
            raise StuckError(int(stuck) if stuck.isdigit() else len(words)) from None


@cache
def parser_for(grammar: str) -> Parser:
    return Parser(grammar)
