"""The steps of compiling at which a game's cards can be read more freely than the shared grammar does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.cards.printed import Printed
from domain.engine.ruleset import Vocabulary
from domain.table.face import Face, Node

Lift = Callable[[str], str]
"""Takes a name out of a sentence, so that its words are not read as rules. It returns what stands for it."""


class Dialect:
    """This one changes nothing."""

    synonyms: Sequence[Mapping[str, str]] = ()
    """Applied one table after another, after the vocabulary's own."""
    assumptions: Mapping[str, str] = {}
    """For the aliases that supply what the text leaves out, the warning that says so."""
    reads_bare_effects = False
    """Whether an effect with no trigger goes to `finished` as ("bare", effect), instead of being refused."""

    plays_off_the_field = False
    """Whether a card has yet to reach the field when a trigger for its being played resolves."""
    trusts_small_words = False
    """Whether a word such as "of" is taken as typed, even where "or" would make the sentence readable."""

    def retyped(self, card: Printed) -> Printed:
        """The card, with the type that its text gives it."""
        return card

    def reworded(self, line: str, card: Printed, names: Sequence[str], lift: Lift) -> str:
        """`names` are those of the cards that the line could not mean anything else by."""
        return line

    def reading(self, read: Any) -> Any:
        """One reading of a sentence, as it is to be kept. Raises SenselessError."""
        return read

    def sense(self, read: Any) -> Any:
        """Equal for two readings that play alike."""
        return read

    def begins_ability(self, sentence: str, read: Node) -> bool:
        """Whether a sentence that could carry on the ability before it is rather one of its own."""
        return False

    def opening(self, sentence: str, before: str, ability: Node, card: Printed) -> str:
        """A sentence that begins an ability, in words that need nothing from the one before.

        `before` is the last sentence of `ability`. Raises SenselessError.
        """
        return sentence

    def check_sentence(self, sentence: str, abilities: Sequence[Node]) -> None:
        """Raises SenselessError if the sentence's endings, which the grammar lacks, belie its reading."""

    def is_about_playing(self, sentence: Node) -> bool:
        """Whether a spell's sentence tells how the card is played, and not what it then does."""
        return False

    def on_a_spell(self, ability: Node) -> list[Node]:
        """What an ability comes to on a card that does not stay in play."""
        return [ability]

    def joined(self, ability: Node) -> Node:
        """An ability whose sentences have all been read, before it is checked for what they point back to."""
        return ability

    def finished(self, face: Face, spell: bool, warnings: list[str]) -> Face:
        """The card, once all its text is read. It may add to `warnings`. Raises SenselessError."""
        return face


@dataclass(frozen=True)
class DialectVocabulary(Vocabulary):
    dialect: Dialect = field(default_factory=Dialect)


def dialect_of(vocabulary: Vocabulary) -> Dialect:
    return vocabulary.dialect if isinstance(vocabulary, DialectVocabulary) else Dialect()
