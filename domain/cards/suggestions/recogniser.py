"""Tells quickly how far the grammar can follow a card's text. It guides the search, and decides nothing."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from domain.cards.compiler.dialect import dialect_of
from domain.cards.compiler.grammar import grammar_text
from domain.cards.compiler.lines import MODE, Aside, rules_lines
from domain.cards.compiler.meaning.parts import SenselessError
from domain.cards.compiler.parser import parser_for
from domain.cards.compiler.proofreading.proofreader import Proofreader
from domain.cards.compiler.words import HELD, Word, stem
from domain.cards.printed import Compiled, Printed
from domain.cards.suggestions.automaton import State, automaton_for
from domain.cards.suggestions.english import STOPS, Token, tokens_of
from domain.cards.suggestions.fault import Fault

_QUOTED_ABILITY = re.compile(r'"[A-Z]\w* [a-z][^"]* [^"]*?(\.?)"')
_NAMED = re.compile(
    r"(?<=named )\"?[A-Z][\w'-]*(?: (?:of |the )*[A-Z][\w'-]*)*|\"[^\"]+\"(?= in (?:its|their) )"
)


class Gap(NamedTuple):
    """A sentence that the grammar cannot follow to its end."""

    words: tuple[str, ...]
    terminals: tuple[str, ...]
    stuck: int
    """The index of the first word that cannot follow those before it."""

    @property
    def unread(self) -> int:
        """How many words are left, with the full stop."""
        return len(self.words) - self.stuck + 1


class Recogniser:
    """For the rewordings of one card. It remembers every sentence that it has seen."""

    def __init__(
        self, proofreader: Proofreader, card: Printed, names: Sequence[str], obeyed: Mapping[Aside, str]
    ) -> None:
        """`obeyed` are the labels and brackets that are read as rules."""
        self._card, self._vocabulary = card, proofreader.rules.vocabulary
        self._lexicon = lexicon = proofreader.compiler.lexicon
        self._parser = parser_for(grammar_text(proofreader.rules))
        terminals = self._parser.terminals
        spelt = spellings_of(grammar_text(proofreader.rules))
        self._spellings = [(word, terminals[stem(word)]) for word in spelt if stem(word) in terminals]
        self._start = cache(automaton_for(self._parser).start)
        spoken_of = (name for name in names if name in card.text or name == card.name)
        self._names = sorted((name for name in spoken_of if not lexicon.reads_as_rules(name)), key=len)[::-1]
        self._obeyed = {aside[:2]: words for aside, words in obeyed.items()}
        self._held: dict[str, Word] = {}
        self._in_line, self._in_sentence = cache(self._line_gaps), cache(self._sentence_gap)
        self.terminals, self._parsed = cache(self._terminals), cache(self._parses)

    def gaps(self, text: str) -> list[Gap]:
        keywords, dashed = self._vocabulary.keywords, self._vocabulary.dashed
        lines = rules_lines(text, keywords, dashed, lambda aside: self._obeyed.get(aside[:2], ""))
        return [gap for line in lines for gap in self._in_line(line.removeprefix(MODE))]

    def fault_at(self, text: str, gap: Gap) -> Fault:
        tokens = tokens_of(text)
        places = _located(gap.words, tokens) or [0]
        at = places[min(gap.stuck, len(places) - 1)]
        fault = self._around(text, tokens, at, at)
        read = list(zip(places, gap.terminals, strict=False))
        is_located = all(fault.first <= place < fault.last for place in places)
        return fault._replace(stuck=at + (gap.stuck >= len(places)), read=read if is_located else ())

    def fault_in(self, text: str, refused: Compiled) -> Fault:
        """For a text that the grammar can follow."""
        tokens = tokens_of(text)
        places = _located([token.key for token in tokens_of(refused.unread.rstrip("."))], tokens)
        first, last = (places[0], places[-1]) if places else (0, len(tokens) - 1)
        return self._around(text, tokens, first, last)._replace(why=refused.why)

    def start(self) -> State:
        """Before a sentence's first word."""
        return self._start(("ability", "sentence"))

    def expected(self, state: State) -> list[str]:
        """The words that could come next, in the order in which the grammar first spells them."""
        return [word for word, terminal in self._spellings if state.takes(terminal)]

    def _terminals(self, phrase: str) -> tuple[str, ...]:
        words, _ = self._lexicon.as_typed(phrase.replace(HELD, "?"))
        return tuple(map(self._parser.terminal, words))

    def _around(self, text: str, tokens: Sequence[Token], first: int, last: int) -> Fault:
        stops = [at for at, token in enumerate(tokens) if token.key in STOPS]
        start = max((at + 1 for at in stops if at < first), default=0)
        end = min((at for at in stops if at >= last), default=len(tokens))
        return Fault(text, tokens, start, end, None, self._is_known, self._parsed)

    def _is_known(self, word: str) -> bool:
        return all(self.terminals(word))

    def _parses(self, phrase: str, rules: tuple[str, ...]) -> bool:
        phrase = "this card" if phrase == self._card.name else phrase
        words, strange = self._lexicon.as_typed(phrase.replace(HELD, "?"))
        state = self._start(rules).after(map(self._parser.terminal, words))
        return bool(state and state.whole and not strange)

    def _lift(self, words: str, kind: str = "NAME") -> str:
        mark = next(
            (mark for mark, word in self._held.items() if word.raw == words), f"{HELD}{len(self._held)}"
        )
        self._held[mark] = Word(kind, words, words)
        return mark

    def _line_gaps(self, line: str) -> list[Gap]:
        line = _QUOTED_ABILITY.sub(
            lambda found: self._lift(found[0], "ABILITY") + found[1], line.replace(HELD, " ")
        )
        line = _NAMED.sub(lambda found: self._lift(found[0]), line)
        try:
            line = dialect_of(self._vocabulary).reworded(line, self._card, self._names, self._lift)
        except SenselessError:
            # It is refused before the grammar sees it, and the compiler will say why.
            return []
        sentences = (each.strip(" ,") for each in re.split("[.;]", line.replace('"', "")))
        return [gap for sentence in sentences if sentence and (gap := self._in_sentence(sentence))]

    def _sentence_gap(self, sentence: str) -> Gap | None:
        words: list[Word] = []
        for piece in filter(str.strip, re.split(rf"({HELD}\d+)", sentence)):
            if piece in self._held:
                words.append(self._held[piece])
            else:
                # After a comma, a capital letter is a name's and not the sentence's.
                words += self._lexicon.as_typed(f", {piece}" if words else piece)[0][bool(words) :]
        state, stuck, terminals = self.start(), 0, tuple(map(self._parser.terminal, words))
        for terminal in terminals:
            if (following := state.after([terminal])) is None:
                break
            state, stuck = following, stuck + 1
        is_read = state.whole and stuck == len(words)
        return None if is_read else Gap(tuple(word.raw for word in words), terminals, stuck)


def _located(words: Sequence[str], tokens: Sequence[Token]) -> list[int]:
    """For each word of a sentence as the compiler has it, the index of its token in the card's text."""
    keys = [(tokens_of(word) or [Token("", 0, 0, False)])[0].key for word in words]
    typed = [token.key for token in tokens]
    blocks = SequenceMatcher(None, keys, typed, autojunk=False).get_matching_blocks()[:-1]
    found = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    places: list[int] = []
    for at in range(len(words)):
        later = min((found[each] for each in found if each > at), default=len(typed))
        # A word that the compiler has put for others takes their tokens, or else shares the one before.
        guess = max(min(places[-1] + 1, later - 1), places[-1]) if places else max(later - 1, 0)
        places.append(min(found.get(at, guess), len(typed) - 1))
    return places


@cache
def spellings_of(grammar: str) -> list[str]:
    spelt = " ".join(re.findall(r'"([^"\n]+)"', re.sub(r"(?m)^\s*//.*\n", "", grammar)))
    return list(dict.fromkeys(re.findall(r"[a-z]{3,}", spelt)))
