"""Turns the text of a grammar into plain rules. shared.lark explains the notation."""

import re
from itertools import product
from typing import Any

from lark.grammar import NonTerminal, Rule, Terminal
from lark.load_grammar import load_grammar

from domain.cards.compiler.words import stem

STARTS = ["ability", "sentence"]
WORD = '"'
"""A terminal that is spelt out is named by this and its stem."""


class _Word(Terminal):
    """Each symbol is made once, so it can be compared by identity. Comparing is most of what parsing does."""

    __eq__, __hash__ = object.__eq__, object.__hash__


class _Phrase(NonTerminal):
    __eq__, __hash__ = object.__eq__, object.__hash__


def rules_of(grammar: str) -> list[Rule]:
    """lark reads only the frame, with one symbol for each run of words. Those would take it seconds."""
    names: dict[str, str] = {}

    def named(found: re.Match[str]) -> str:
        name = names.setdefault(found[1], f"_WORDS{len(names)}")
        return f"({name}?)" if all(word.endswith("?") for word in found[1].split()) else name

    frame = re.sub(r'"([^"\n]+)"', named, re.sub(r"(?m)^\s*//.*\n", "", grammar))
    frame += f"\n%declare {' '.join(names.values())}\n"
    loaded, _ = load_grammar(frame, "<grammar>", [], False)  # type: ignore[no-untyped-call]
    _, framed, _ = loaded.compile(STARTS, set())
    runs = {name: words for words, name in names.items()}
    # lark makes a symbol of its own for the start, which must equal ours.
    symbols: dict[str, Any] = {start: NonTerminal(start) for start in STARTS}
    rules: list[Rule] = []

    def symbol(name: str, is_terminal: bool) -> Any:
        if name in symbols:
            return symbols[name]
        if name not in runs:
            symbols[name] = _Word(name, name.startswith(WORD)) if is_terminal else _Phrase(name)
            return symbols[name]
        ways = [[symbol(WORD + word, True) for word in way] for way in _spellings(runs[name])]
        if len(ways) == len(ways[0]) == 1:
            return symbols.setdefault(name, ways[0][0])
        rules.extend(Rule(symbol(name.lower(), False), way, order) for order, way in enumerate(ways))
        return symbols.setdefault(name, symbols[name.lower()])

    for rule in framed:
        expansion = [symbol(each.name, each.is_term) for each in rule.expansion]
        rules.append(Rule(symbol(rule.origin.name, False), expansion, rule.order, rule.alias, rule.options))
    return list(dict.fromkeys(rules))


def _spellings(words: str) -> list[tuple[str, ...]]:
    """Each way to say a run of words, but for saying nothing."""
    choices = [
        [*map(stem, word.rstrip("?").split("|")), *[None] * word.endswith("?")] for word in words.split()
    ]
    ways = (tuple(word for word in way if word is not None) for way in product(*choices))
    return [way for way in dict.fromkeys(ways) if way]
