"""Parses a sentence's words with lark's Earley parser."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, product
from math import prod
from typing import Any

from lark import Token, Tree, UnexpectedInput
from lark.common import LexerConf, ParserConf
from lark.grammar import NonTerminal, Rule
from lark.parse_tree_builder import ParseTreeBuilder
from lark.parsers import earley

from domain.cards.compiler.meaning.parts import SenselessError
from domain.cards.compiler.notation import WORD, rules_of
from domain.cards.compiler.words import Word

_MOST_WAYS = 256


class StuckError(Exception):
    def __init__(self, at: int) -> None:
        self.at = at
        """The index of the first word that cannot follow those before it."""


class _Earley(earley.Parser):
    """It predicts only the rules that the next word could begin.

    lark would analyse the whole grammar first, and then predict every rule at every word. That makes
    compiling a pool many times slower.
    """

    def __init__(self, rules: list[Rule]) -> None:
        words = LexerConf([], re)
        words.lexer_type = "basic"
        super().__init__(words, ParserConf([], {}, []), lambda term, token: term.name == token.type, False)
        builder: Any = ParseTreeBuilder
        self.callbacks = builder(rules, Tree, ambiguous=True, maybe_placeholders=True).create_callback()
        symbols = {symbol for rule in rules for symbol in rule.expansion}
        self.TERMINALS = {symbol for symbol in symbols if symbol.is_term}
        self.NON_TERMINALS = symbols - self.TERMINALS
        self._empty = _able_to_be_empty(rules)
        self._begun_by: dict[str, list[Rule]] = {}
        empty = {rule.origin.name for rule in self._empty}
        for rule in rules:
            for symbol in rule.expansion:
                self._begun_by.setdefault(symbol.name, []).append(rule)
                if symbol.name not in empty:
                    break
        self._narrowed: dict[str, dict[NonTerminal, list[Rule]]] = {}
        self._kinds: Sequence[str] = ()

    def trees(self, kinds: Sequence[str], start: str) -> Any:
        self._kinds = kinds
        self._expect(kinds[0])
        return self.parse(self, start)  # type: ignore[no-untyped-call]

    def lex(self, _: object) -> Iterator[Token]:
        """lark asks for each word just before it predicts."""
        for at, kind in enumerate(self._kinds):
            if not kind:
                # Only now, since the sentence may have gone wrong before its first unknown word.
                raise StuckError(at)
            self._expect(kind)
            yield Token(kind, str(at))
        self._expect("")

    def _expect(self, kind: str) -> None:
        if kind not in self._narrowed:
            able, begun = dict.fromkeys(self._empty), [kind]
            for name in begun:
                rules = self._begun_by.get(name, ())
                able.update(dict.fromkeys(rules))
                begun += [each for each in dict.fromkeys(r.origin.name for r in rules) if each not in begun]
            self._narrowed[kind] = defaultdict(list)
            for rule in able:
                self._narrowed[kind][rule.origin].append(rule)
        self.predictions = self._narrowed[kind]


def _able_to_be_empty(rules: Sequence[Rule]) -> list[Rule]:
    found: list[Rule] = []
    while True:
        empty = {rule.origin.name for rule in found}
        more = [rule for rule in rules if all(symbol.name in empty for symbol in rule.expansion)]
        if len(more) == len(found):
            return found
        found = more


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
        self.rules = rules_of(grammar)
        self._earley = _Earley(self.rules)
        names = sorted(symbol.name for symbol in self._earley.TERMINALS)
        self.terminals = {name.removeprefix(WORD): name for name in names if name.startswith(WORD)}

    def terminal(self, word: Word) -> str:
        """Empty for a word that the grammar lacks."""
        return self.terminals.get(word.value, "") if word.kind == "word" else word.kind

    def parse(self, words: Sequence[Word], start: str) -> list[Tree[Any]]:
        """Every way to parse them. A token's text is its word's index."""
        kinds = list(map(self.terminal, words))
        if not kinds or not kinds[0]:
            raise StuckError(0)
        try:
            return _each_way(self._earley.trees(kinds, start))
        except UnexpectedInput as error:
            stuck = str(getattr(error, "token", ""))
            raise StuckError(int(stuck) if stuck.isdigit() else len(words)) from None


@cache
def parser_for(grammar: str) -> Parser:
    return Parser(grammar)
