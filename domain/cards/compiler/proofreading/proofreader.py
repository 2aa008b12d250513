"""Compiles a card with its labels and brackets obeyed or warned of, and warns of effects that do nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.cards.compiler.abilities import Compiler
from domain.cards.compiler.grammar import grammar_text
from domain.cards.compiler.lines import Aside, rules_lines
from domain.cards.compiler.parser import parser_for
from domain.cards.compiler.proofreading.asides import Asides, as_rules, warning
from domain.cards.compiler.proofreading.idle import idle_effects
from domain.cards.compiler.words import stem
from domain.cards.printed import Compiled, Printed
from domain.engine.ruleset import Ruleset
from domain.table.face import Face

_MOST_TRIED = 6
"""Of one card's labels and brackets, since each try compiles it again. Any more are only warned of."""


class Proofreader:
    def __init__(self, rules: Ruleset, cards: Sequence[Printed]) -> None:
        self.rules = rules
        self.compiler = Compiler(rules, cards)
        kinds = {word for card in cards for word in Face(card.name, card.type, card.stats).descriptors}
        kinds.update(word for stat in rules.vocabulary.stats.values() for word in stat.among)
        self._asides = Asides(rules, parser_for(grammar_text(rules)).terminals, set(map(stem, kinds)))

    def compile(self, card: Printed) -> Compiled:
        done, _, passed_over = self.read(card)
        idle = idle_effects(done.face, self.rules) if done.face else []
        warnings = (*done.warnings, *map(warning, passed_over), *idle)
        return replace(done, warnings=tuple(dict.fromkeys(warnings)))

    def read(self, card: Printed) -> tuple[Compiled, dict[Aside, str], list[Aside]]:
        """The card, how its asides were written into the text, and those that could limit it and were not."""
        asides: list[Aside] = []
        self.lines(card.text, {}, asides)
        limiting = [aside for aside in dict.fromkeys(asides) if self._asides.could_limit(aside, card.name)]
        # What stands before a colon may be a price, so it is refused sooner than passed over.
        kept = {a: as_rules(a)[0] for a in limiting if a.kind == "colon" and self._asides.binds(a, card.name)}
        has_colon_label = any(aside.kind == "colon" for aside in asides)
        done = self._compile(card, kept) if has_colon_label else self.compiler.compile(card)
        for aside in [aside for aside in limiting if aside not in kept][:_MOST_TRIED]:
            for way in as_rules(aside):
                if _gets_further(trial := self._compile(card, kept | {aside: way}), done, aside):
                    done, kept[aside] = trial, way
                    break
        return done, kept, [aside for aside in limiting if aside not in kept]

    def lines(self, text: str, kept: Mapping[Aside, str], found: list[Aside] | None = None) -> list[str]:
        def written_in(aside: Aside) -> str:
            if found is not None:
                found.append(aside)
            return kept.get(aside, "")

        vocabulary = self.rules.vocabulary
        return rules_lines(text, vocabulary.keywords, vocabulary.dashed, written_in)

    def _compile(self, card: Printed, kept: Mapping[Aside, str]) -> Compiled:
        return self.compiler.compile(replace(card, text="\n".join(self.lines(card.text, kept))))


def _gets_further(trial: Compiled, before: Compiled, aside: Aside) -> bool:
    """Whether the grammar has read the aside's words as they stand, though it may yet fail on others."""
    if trial.face:
        return not before.face or set(trial.warnings) <= set(before.warnings)
    words = aside.words.strip(" .").removesuffix(" only").lower()
    return not before.face and trial.unread != before.unread and words not in trial.unread.lower()
