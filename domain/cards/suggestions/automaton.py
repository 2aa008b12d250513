"""Runs the grammar a word at a time, so that a search can try many ways to go on from one beginning.

It is Earley's recogniser, with equal item sets made one object and each step kept. lark's own parser can
only start again from the first word, which is far too slow for the thousands of tries of a search.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import product

from domain.cards.compiler.parser import Parser

Item = tuple["_Node", "State"]


class _Node:
    """A place in the rules of one nonterminal. Rules that begin alike share their places."""

    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.next: dict[str, _Node] = {}
        self.ends = False


class Automaton:
    def __init__(self, parser: Parser) -> None:
        rules = [(str(r.origin.name), [str(s.name) for s in r.expansion]) for r in parser.rules]
        empty = {origin for origin, symbols in rules if not symbols}
        self._roots = {origin: _Node(origin) for origin, _ in rules}
        for origin, symbols in rules:
            for way in product(*([(symbol,), ()] if symbol in empty else [(symbol,)] for symbol in symbols)):
                node = self._roots[origin]
                for [symbol] in filter(None, way):
                    node = node.next.setdefault(symbol, _Node(origin))
                node.ends = node is not self._roots[origin]
        self._predicted: dict[frozenset[str], dict[str, list[_Node]]] = {}

    def start(self, symbols: Sequence[str]) -> "State":
        """The state before the first word. All that follows from it is freed with it."""
        whole = _Node("")
        for symbol in symbols:
            whole.next[symbol] = _Node("")
            whole.next[symbol].ends = True
        state = State(self, {}, frozenset(), False)
        state.items = frozenset({(whole, state)})
        return state

    def predicted(self, awaited: Iterable[str]) -> dict[str, list[_Node]]:
        """For each symbol that could begin one of these, the places that it leads to."""
        key = frozenset(symbol for symbol in awaited if symbol in self._roots)
        if key not in self._predicted:
            found: dict[str, list[_Node]] = {}
            for origin in (origins := list(key)):
                for symbol, node in self._roots[origin].next.items():
                    if symbol in self._roots and symbol not in found and symbol not in key:
                        origins.append(symbol)
                    found.setdefault(symbol, []).append(node)
            self._predicted[key] = found
        return self._predicted[key]


class State:
    """All that the grammar needs to know of the words so far."""

    def __init__(
        self, automaton: Automaton, known: dict[object, "State"], items: frozenset[Item], whole: bool
    ) -> None:
        self._automaton, self._known, self.items = automaton, known, items
        self.whole = whole
        """Whether the words are a sentence."""
        self._completed: dict[str, tuple[frozenset[Item], bool]] = {}
        self._after: dict[str, State] = {}

    @cached_property
    def _waiting(self) -> dict[str, list[Item]]:
        waiting: dict[str, list[Item]] = {}
        for node, origin in self.items:
            for symbol, following in node.next.items():
                waiting.setdefault(symbol, []).append((following, origin))
        return waiting

    @cached_property
    def _predicted(self) -> dict[str, list[_Node]]:
        return self._automaton.predicted(self._waiting)

    def takes(self, terminal: str) -> bool:
        return terminal in self._waiting or terminal in self._predicted

    def after(self, terminals: Iterable[str]) -> "State | None":
        state = self
        for terminal in terminals:
            if terminal not in state._after:
                if not state.takes(terminal):
                    return None
                key = state._complete(terminal)
                if key not in self._known:
                    self._known[key] = State(self._automaton, self._known, *key)
                state._after[terminal] = self._known[key]
            state = state._after[terminal]
        return state

    def _complete(self, first: str) -> tuple[frozenset[Item], bool]:
        """The items that are left open once a symbol that began here has ended, and if the sentence has."""
        if first in self._completed:
            return self._completed[first]
        items: set[Item] = set()
        whole = False
        for symbol in (symbols := [first]):
            begun = [(node, self) for node in self._predicted.get(symbol, ())]
            for node, origin in (*self._waiting.get(symbol, ()), *begun):
                if node.next:
                    items.add((node, origin))
                if not node.ends:
                    continue
                if not node.origin:
                    whole = True
                elif origin is not self:
                    earlier, ended = origin._complete(node.origin)
                    items |= earlier
                    whole = whole or ended
                elif node.origin not in symbols:
                    symbols.append(node.origin)
        self._completed[first] = (frozenset(items), whole)
        return self._completed[first]


@cache
def automaton_for(parser: Parser) -> Automaton:
    return Automaton(parser)
