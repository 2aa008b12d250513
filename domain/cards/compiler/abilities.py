"""Compiles a card's printed text into effects: all of it, or not at all."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from domain.cards.compiler.dialect import dialect_of
from domain.cards.compiler.grammar import grammar_text
from domain.cards.compiler.lines import MODE, as_in_rules, rules_lines
from domain.cards.compiler.meaning import looseness, meaning, plain
from domain.cards.compiler.meaning.parts import IT, SELF, SenselessError, flat
from domain.cards.compiler.parser import StuckError, parser_for
from domain.cards.compiler.readback import speaker
from domain.cards.compiler.sentences import (
    check_whole,
    continued,
    is_open,
    names_cards,
    parts,
    uses,
    with_keywords_named,
    with_mode,
)
from domain.cards.compiler.words import HELD, Lexicon, Word
from domain.cards.printed import Compiled, Printed
from domain.engine.ruleset import Ruleset, Stat
from domain.table.face import Face, Node
from domain.table.traits import Boost, Spell, When, description, read_trait

LONGEST_SENTENCE = 80
"""In words. Parsing time grows faster than length, and the longest real sentence has about 50."""

_QUOTED_ABILITY = re.compile(
    r'"((?:When|Whenever|At|If|Each|While|This) (?:[^"]|"[A-Z][\w +]*?[.,]?"(?=[ "]))+)(?:"|$)'
)
_QUOTED_NAME = re.compile(r'"([^"]+)"(?=(?: or "[^"]+")* in (?:its|their) \w+)|(?<=named )"([^".,]+)[.,]?"')
_PROPER_NAME = re.compile(r"[A-Z][\w'!-]*(?:,? (?:(?:of|the|o') )*[A-Z0-9][\w'!-]*(?:\.\d+)?)*")
_FALSE_STOP = re.compile(r'\."?(?=,| (?:and|or|until)\b)|\."(?= [a-z])')
_PLURAL = re.compile(r"\b(?:them|they)\b", re.IGNORECASE)
_BEGINS_ABILITY = re.compile(r"While\b|When(?:ever)?\b(?![^,]* this turn,)", re.IGNORECASE)
_GIVE_A_NUMBER = (
    *("roll", "choose_number", "choose_stat", "remember", "compare"),
    *("damages", "damaged", "healed", "gains", "loses"),
)
"""The words and the events that leave a number behind."""


class CardTextError(Exception):
    """`words` cannot be compiled. Of several failures, the one with the most `progress` is reported."""

    def __init__(self, words: str, why: str, progress: int = 0) -> None:
        self.words, self.why, self.progress = words, why, progress


class Compiler:
    def __init__(self, rules: Ruleset, cards: Sequence[Printed]) -> None:
        """The cards tell it which races and names there are."""
        self._vocabulary = vocabulary = rules.vocabulary
        self._say = speaker(rules)
        self._parser = parser_for(grammar_text(rules))
        descriptors = _descriptors(vocabulary.stats, cards)
        naming = {name: stat for name, stat in vocabulary.stats.items() if stat.describes}
        self._no_kinds = {("is", word) for word in descriptors - _descriptors(naming, cards)}
        self.lexicon = Lexicon(self._parser.terminals, vocabulary, descriptors)
        self._names = sorted({card.name for card in cards}, key=lambda name: (-len(name), name))
        self._as_typed = {as_in_rules(name): name for name in self._names}
        self._by_name = {card.name: card for card in cards}
        self._dialect = dialect_of(vocabulary)
        self._callable = [name for name in self._names if not self.lexicon.reads_as_rules(name)]
        self._card = Printed("", "", {}, "")
        """The one that is being compiled."""
        self._before = ""
        """The sentence of it that was read last."""
        self._read: dict[tuple[Any, ...], Any] = {}

    def compile(self, card: Printed, *, with_models: bool = True) -> Compiled:
        card = self._dialect.retyped(card)
        lines = rules_lines(card.text, self._vocabulary.keywords, self._vocabulary.dashed)
        warnings: list[str] = []
        self._card, spell = card, card.type in self._vocabulary.spells
        try:
            abilities = self._abilities(lines, spell, warnings)
            face = Face(card.name, card.type, dict(card.stats), tuple(lines), tuple(abilities))
            face = replace(face, tokens=self._models(face) if with_models else ())
            face = self._dialect.finished(face, spell, warnings)
        except CardTextError as error:
            return Compiled(None, error.words, error.why)
        except SenselessError as error:
            return Compiled(None, " ".join(lines), str(error))
        if why := self._matches_nothing(face) or _lacks_its_number(face) or self._vocabulary.check_text(face):
            return Compiled(None, " ".join(lines), why)
        return Compiled(face, warnings=tuple(dict.fromkeys(warnings)))

    def _models(self, face: Face) -> tuple[Face, ...]:
        """The cards that it makes tokens of. One that makes tokens itself is left out, so this ends."""
        names = {part[1] for part in parts(face.abilities) if part[:1] == ("card_token",)}
        models = (
            self.compile(self._by_name[n], with_models=False).face for n in names & self._by_name.keys()
        )
        return tuple(model for model in models if model and not model.tokens)

    def _matches_nothing(self, face: Face) -> str | None:
        said = (part for _, ability in face.abilities for part in parts(ability) if part[:1] == ("is",))
        word = next((part[1] for part in said if part in self._no_kinds), None)
        return word and f'no card is of the kind "{word}", so that would match nothing'

    def _abilities(self, lines: Sequence[str], spell: bool, warnings: list[str]) -> list[tuple[int, Node]]:
        abilities: list[tuple[int, Node]] = []
        number = 0
        try:
            for number, line in enumerate(lines):
                if line.startswith(MODE) or (
                    abilities and _awaits_modes(abilities[-1][1], line, lines[number - 1])
                ):
                    mode = self._mode(line.removeprefix(MODE), warnings)
                    if not abilities or (chosen := with_mode(abilities[-1][1], number, mode)) is None:
                        raise SenselessError('a mode follows no "choose one:"')
                    abilities[-1] = (abilities[-1][0], chosen)
                else:
                    self._add_line(abilities, number, line, spell, warnings)
            for at, (number, ability) in enumerate(abilities):
                check_whole(ability := self._dialect.joined(ability))
                abilities[at] = (number, with_keywords_named(ability, abilities[at - 1][1] if at else None))
        except SenselessError as error:
            raise CardTextError(lines[number], str(error)) from None
        return abilities

    def _mode(self, line: str, warnings: list[str]) -> Node:
        mode: Node = ("effect",)
        sentences, held = self._cut(line, warnings)
        for sentence in sentences:
            mode = continued(mode, self._parse(sentence, held, ("sentence",), warnings)[1])
        return mode

    def _add_line(
        self, abilities: list[tuple[int, Node]], number: int, line: str, spell: bool, warnings: list[str]
    ) -> None:
        sentences, held = self._cut(line, warnings)
        for place, sentence in enumerate(sentences):
            carries_on = bool(abilities) and is_open(abilities[-1][1])
            if spell and not place:
                carries_on = carries_on and isinstance(read_trait(abilities[-1][1]), Spell)
            if spell or (carries_on and place and not _BEGINS_ABILITY.match(sentence)):
                starts: tuple[str, ...] = ("sentence", "ability")
            else:
                starts = ("ability", "sentence") if carries_on and not place else ("ability",)
            start, read = self._parse_or_bare(sentence, held, starts, warnings)
            if start == "sentence" and not spell and uses(read, "struck"):
                if place and uses(abilities[-1][1], "damage") and _is_by_any_damage(read):
                    raise SenselessError(
                        'it has two readings: "by this" is by this effect, or by all that this card does.'
                        ' Write "this way", or give it a line of its own'
                    )
                # "Cards damaged by this are destroyed" carries its own trigger.
                start, read = "ability", ("bare", continued(("effect",), read))
            if start == "sentence" and self._is_an_ability(sentence, read, spell):
                anew = ("ability", "sentence") if self._dialect.reads_bare_effects else ("ability",)
                start, read = self._parse(sentence, held, anew, warnings)
                if start == "sentence" and not (place or spell):
                    # A rule on a line of its own is no part of the trigger above it.
                    start, read = "ability", ("bare", continued(("effect",), read))
            if start == "ability" and abilities and (not spell or abilities[-1][1][0] == "spell"):
                whole = self._dialect.opening(sentence, self._before, abilities[-1][1], self._card)
                if whole != sentence:
                    start, read = self._parse_or_bare(whole, held, ("ability",), warnings)
                    sentence = whole
            self._before = sentence
            if start == "ability":
                lasts = any(sentence.lower().startswith(w.lower()) for w in self._vocabulary.out_of_play)
                found = flat([read])
                self._dialect.check_sentence(sentence, found)
                if spell and not lasts:
                    found = flat(map(self._dialect.on_a_spell, found))
                if spell and not lasts and any(isinstance(read_trait(each), When | Boost) for each in found):
                    raise SenselessError("a spell is not in play long enough for that")
                abilities += [(number, ability) for ability in found]
            elif carries_on and (
                place or not spell or read[0] in ("otherwise", "if_instead") or _points_back(read)
            ):
                abilities[-1] = (abilities[-1][0], continued(abilities[-1][1], read))
            else:
                abilities.append((number, continued(Spell("spell", ("effect",)), read)))
            so_far = tuple(ability for _, ability in abilities[0 if spell else -1 :])
            if _PLURAL.search(sentence) and IT in parts(so_far) and not names_cards(so_far):
                raise SenselessError('"them" follows no cards: say which')

    def _is_an_ability(self, sentence: str, read: Node, spell: bool) -> bool:
        """Whether what reads as a further sentence of an effect is rather an ability of its own."""
        if spell:
            return self._dialect.is_about_playing(read)
        if "this way" in sentence:
            return False
        return _stands_alone(read) or self._dialect.begins_ability(sentence, read)

    def _parse_or_bare(
        self, sentence: str, held: list[Word], starts: tuple[str, ...], warnings: list[str]
    ) -> tuple[str, Any]:
        try:
            return self._parse(sentence, held, starts, warnings)
        except CardTextError as error:
            if "sentence" in starts or not self._dialect.reads_bare_effects or "two readings" in error.why:
                raise
            try:
                _, read = self._parse(sentence, held, ("sentence",), warnings)
            except CardTextError as also:
                raise max(error, also, key=lambda each: each.progress) from None
            return "ability", ("bare", continued(("effect",), read))

    def _cut(self, line: str, warnings: list[str]) -> tuple[list[str], list[Word]]:
        """The line's sentences, with names and quoted abilities lifted out, since those hold full stops."""
        held: list[Word] = []

        def lift(kind: str, value: Any, raw: str) -> str:
            held.append(Word(kind, value, raw))
            return f"{HELD}{len(held) - 1}"

        def ability(found: re.Match[str]) -> str:
            inner = [trait for _, trait in self._abilities([found[1].rstrip(",")], False, warnings)]
            ends = found[1].endswith(".") and not found.string[found.end() :].lstrip()[:1].islower()
            return lift("ABILITY", inner, found[0]) + "." * ends

        line = _QUOTED_ABILITY.sub(ability, line.replace(HELD, " "))
        line = _QUOTED_NAME.sub(lambda found: lift("NAME", found[1] or found[2], found[0]), line)
        names = [self._card.name] * (not self.lexicon.reads_as_rules(self._card.name)) + self._callable
        line = self._dialect.reworded(line, self._card, names, lambda name: lift("NAME", name, name))
        first, *others = line.split("named ")
        for rest in others:
            proper = _PROPER_NAME.match(rest)
            name = next(
                (n for n in self._as_typed if rest.startswith(n) and not rest[len(n) :][:1].isalnum()), ""
            )
            if proper and len(name) < len(proper[0].split(", ")[0]):
                name = proper[0]
                warnings.append(f'none of these cards is named "{name}"')
            printed = self._as_typed.get(name, name)
            first += "named " + (lift("NAME", printed, printed) if name else "") + rest[len(name) :]
        line = re.sub(_FALSE_STOP, "", first).replace('"', "")
        return [part.strip(" ,") for part in re.split("[.;]", line) if part.strip(" ,")], held

    def _parse(
        self, sentence: str, held: list[Word], starts: tuple[str, ...], warnings: list[str]
    ) -> tuple[str, Any]:
        key = (sentence, starts, repr(held) if HELD in sentence else "")
        if key not in self._read:
            try:
                self._read[key] = self._read_one_way(sentence, held, starts)
            except CardTextError as error:
                self._read[key] = error
        if isinstance(read := self._read[key], CardTextError):
            raise read
        start, meant, mendings = read
        warnings += mendings
        return start, meant

    def _read_one_way(
        self, sentence: str, held: list[Word], starts: tuple[str, ...]
    ) -> tuple[str, Any, Sequence[str]]:
        printed = re.sub(rf"{HELD}(\d+)", lambda found: held[int(found[1])].raw, sentence)
        if len(sentence.replace(",", " , ").split()) > LONGEST_SENTENCE:
            raise CardTextError(printed, f"a sentence has at most {LONGEST_SENTENCE} words")
        failure = CardTextError(printed, "it cannot be read", -1)
        sense = self._dialect.sense
        for readings in self.lexicon.readings(sentence, held):
            for start in starts:
                found: list[tuple[str, Any, Sequence[str]]] = []
                assumptions: list[str] = []
                for words, warnings in readings:
                    try:
                        for read, assumed in self._meanings(words, start):
                            if all(sense(read) != sense(other) for _, other, _ in found):
                                found.append((start, read, warnings))
                                assumptions += assumed
                    except StuckError as stuck:
                        if stuck.at > failure.progress and not any(w.startswith("read") for w in warnings):
                            failure = CardTextError(printed, _why_stuck(words, stuck.at), stuck.at)
                    except SenselessError as error:
                        failure = CardTextError(printed, str(error), len(words) + 1)
                if len(found) > 1:
                    raise CardTextError(printed, self._why_unclear(found))
                if found:
                    return start, found[0][1], (*found[0][2], *assumptions)
        raise failure

    def _meanings(self, words: Sequence[Word], start: str) -> list[tuple[Any, list[str]]]:
        """The strictest readings that make sense, each with what it has to assume."""
        values, found = [word.value for word in words], []
        senseless, assumptions = None, self._dialect.assumptions
        trees = sorted(self._parser.parse(words, start), key=looseness)
        for _, equally_loose in groupby(trees, looseness):
            fault = None
            for tree in equally_loose:
                try:
                    read = self._dialect.reading(meaning(tree, values, self._vocabulary.meanings))
                except SenselessError as error:
                    fault = error
                else:
                    aliases = map(plain, tree.iter_subtrees()) if assumptions else ()
                    found.append((read, [assumptions[alias] for alias in aliases if alias in assumptions]))
            if found:
                return found
            senseless = senseless or fault
        raise senseless or SenselessError()

    def _why_unclear(self, readings: Sequence[tuple[str, Any, Sequence[str]]]) -> str:
        """Two readings are refused, because a wrong guess would show only in the middle of a match."""
        (_, first, mended), (_, second, otherwise) = readings[:2]
        if mended != otherwise:
            return f"a misspelt word has two readings: {', '.join(mended)}, or {', '.join(otherwise)}"
        both = [tuple(flat([read])) for read in (first, second)]
        alike = self._say(both[0]) == self._say(both[1])
        first, second = map(replace(self._say, brackets=alike), both)
        return f'it has two readings: "{first}", or "{second}"'


def _descriptors(stats: Mapping[str, Stat], cards: Sequence[Printed]) -> set[str]:
    """The words that these fields allow, and those that the cards have in them."""
    found = {word.lower() for stat in stats.values() for word in stat.among}
    for card in cards:
        found |= Face(card.name, card.type, {k: v for k, v in card.stats.items() if k in stats}).descriptors
    return found


def _why_stuck(words: Sequence[Word], at: int) -> str:
    if at >= len(words):
        return "the sentence stops before it is whole"
    # A word that stands for several is there once for each, and the dialect puts "he or she" for "they".
    typed = " ".join(raw for raw, _ in groupby(word.raw for word in words[at:])).replace("he or she", "they")
    return f'the grammar has no reading from "{" ".join(typed.split()[:4])}" on'


def _awaits_modes(ability: Node, line: str, line_before: str) -> bool:
    """Modes typed with no bullet: each line from "choose one:" on that is not a keyword's."""
    return (
        with_mode(ability, 0, ()) is not None
        and not line_before.startswith(MODE)
        and line.endswith((".", '."'))
    )


def _stands_alone(sentence: Node) -> bool:
    """A restriction with no duration, after a trigger on the same line, has lost its line break."""
    if len(sentence) != 2 or sentence[1][0] != "give":
        return False
    _, who, given = sentence[1]
    lasts = all(until is None and not isinstance(read_trait(trait), Boost) for trait, until in given)
    return lasts and (who == SELF or ((cards := description(who)) is not None and cards.how_many is None))


def _is_by_any_damage(sentence: Node) -> bool:
    return any(part[:1] == ("struck",) and part[3:] == (True, None) for part in parts(sentence))


def _points_back(sentence: Node) -> bool:
    return len(sentence) > 1 and sentence[1][0] == "if"


def _lacks_its_number(face: Face) -> str | None:
    said = [part for _, ability in face.abilities for part in parts(ability) if part]
    words = {part[1] if part[0] == "on" else part[0] for part in said if isinstance(part[0], str)}
    if "that_number" in words and words.isdisjoint(_GIVE_A_NUMBER):
        return 'nothing gives the number that "that much" or "that number" means'
    if not words.isdisjoint(("rolled", "rolled_parity")) and "roll" not in words:
        return "that reads as the result of a die or a coin, and nothing is rolled or flipped"
    return None
