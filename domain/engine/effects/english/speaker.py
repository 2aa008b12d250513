"""Says a node of the effect language, and makes the words of a template agree with each other."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import Formatter
from typing import Any, Literal

from domain.engine.effects.english.inflection import agreeing, with_article, with_s
from domain.engine.effects.language import Language
from domain.table.face import Node

YOU: Node = ("you",)
_TRIGGER_EVENT = "on_"


class Plural(str):
    """A noun phrase that takes the verb of "they", as "you" also does."""


class Clause(str):
    """An action that names its own subject. Any other is in the imperative."""


class Quantity(str):
    """A number that is worked out, or the template of one. In a template it stands as X."""


@dataclass(frozen=True)
class Speaker:
    """What a wording that is a function gets as `say`."""

    language: Language
    zones: Mapping[str, str] = field(default_factory=dict)
    stats: Mapping[str, str] = field(default_factory=dict)
    """How a stat or a counter is printed, if not by its name."""
    nouns: Sequence[str] = ()
    """What the game calls its cards, the usual one first: "creature", "spell", "shield"."""
    in_play: str = ""
    """The zone that a card enters on the side of whoever puts it there."""
    actor: Node = YOU
    """The player who is told to act."""
    group: Literal["each", "any", "all"] = "each"
    """How every card that fits is spoken of: "each creature", "a creature" or "creatures"."""
    brackets: bool = False
    """Whether to show where each description of cards ends, for two readings that differ only in that."""

    def __call__(self, node: Any) -> str:
        if not isinstance(node, tuple):
            return "" if node is None else self.stats.get(node, node) if isinstance(node, str) else str(node)
        if not node or not isinstance(node[0], str):
            return ", ".join(map(self, node))
        wording = self.language.says[node[0]]
        if callable(wording):
            said = wording(self, *node[1:])
            return type(said)(f"[{said}]") if self.brackets and node[0] == "cards" else said
        return self.fill(wording, *node[1:], unnamed="a card" if node[0].startswith(_TRIGGER_EVENT) else "")

    @property
    def any(self) -> "Speaker":
        return replace(self, group="any")

    @property
    def all(self) -> "Speaker":
        return replace(self, group="all")

    @property
    def each(self) -> "Speaker":
        return replace(self, group="each")

    def fill(self, template: str, *arguments: Any, unnamed: str = "") -> str:
        """See `Wording`. `unnamed` stands for an argument that is None and cannot be left out."""
        said, unknowns, subject = "", list[str](), None
        for literal, index, spec, _ in Formatter().parse(template):
            if isinstance(subject, Plural) and re.match(r" [a-z]+s\b", literal):
                literal = " " + agreeing(literal[1:], True)
            said, subject = said + literal, None
            if index is None:
                continue
            argument = arguments[int(index)] if int(index) < len(arguments) else None
            words = self._formed(argument, spec or "")
            if isinstance(words, Quantity) and not isinstance(template, Quantity):
                unknowns.append(f"{(letter := 'XYZ'[len(unknowns) % 3])} is {words}")
                words = letter
            if spec and "%s" in spec:
                words = words and spec.replace("%s", words)
            elif spec and spec.startswith("#"):
                words = (
                    with_article(spec[1:])
                    if argument == 1
                    else f"{words.replace('that much', 'that many')} {with_s(spec[1:])}"
                )
            elif not said and not spec:
                subject = words
                words = "they" if words == "them" else words
            said += words if spec else words or unnamed
        said += f", where {' and '.join(unknowns)}" if unknowns else ""
        if isinstance(template, Quantity | Plural):
            return type(template)(said)
        return Clause(said) if template.startswith("{") else said

    def _formed(self, argument: Any, spec: str) -> str:
        if spec == "zone":
            return self.zone(argument)
        return self.whose(argument) if spec == "'s" else self(argument)

    def zone(self, name: str) -> str:
        return self.zones.get(name, name).lower()

    def whose(self, owner: Node | None) -> str:
        """The possessive: "your", "its", "your opponent's". Nobody's is "the"."""
        if owner in (("actor",), ("their",)) and self.actor != YOU:
            return "their"
        said = self(owner)
        regular = said + ("'" if isinstance(said, Plural) else "'s")
        return {"": "the", "you": "your", "it": "its", "them": "their"}.get(said, regular)

    def clause(self, subject: str, predicate: str) -> Clause:
        verb_phrase = agreeing(predicate, isinstance(subject, Plural))
        return Clause(f"{'they' if subject == 'them' else subject} {verb_phrase}")
