"""Tells a label or a bracket that could limit an ability from one that only names or explains it."""

import re
from collections.abc import Container

from domain.cards.compiler.lines import Aside
from domain.cards.compiler.words import stem
from domain.cards.printed import NO_EFFECT
from domain.engine.ruleset import Ruleset

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_SAYS_WHEN = re.compile(r"(?:when|whenever|while|if|at|as long as|once|each time|during)\b", re.IGNORECASE)
_BINDING_LABEL = re.compile(
    r"(?:on|upon|when|whenever|while|if|unless|until|during|after|before|once|twice|only|each|every|per"
    r"|start of|end of|next to|adjacent to|pay|discard|sacrifice) |(?:.* )?\d+(?:-\d+)?(?: |$)|.* only$",
    re.IGNORECASE,
)
_BORROWED_LABELS = re.compile(
    r"battle ?cry|death ?rattle|last (?:words|gasp|breath|stand)|fanfare|enraged?|wounded|bloodied|berserk"
    r"|combo|landfall|threshold|overkill|revenge|ambush|entry|arrival|deploy|death|exhaust|tap|alone|upkeep"
    r"|etb|even|odd|success|failure|otherwise",
    re.IGNORECASE,
)
"""Other games' names for a trigger, a condition or a price."""
_BORROWED_TRIGGERS = re.compile(
    r"battle ?cry|death ?rattle|last (?:words|gasp|breath)|fanfare|entry|arrival|deploy|death|etb|upkeep",
    re.IGNORECASE,
)
_ONLY_A_CONDITION = re.compile(
    r"(?:while|as long as|during|if)\b"
    r"(?! (?:this|it|(?-i:[A-Z]))[\w ]*\b(?:dies|enters|is (?:destroyed|played|summoned|sent))\b)",
    re.IGNORECASE,
)
"""After such a label, these words do not restate its trigger."""
_SPENDING = "(?i:rotate|tap|exhaust|exile|banish|destroy|trash)"
_PAYING = ("pay", "discard", "sacrifice")
_SMALL = frozenset(("a", "the", "of", "in", "from", "at", "to", "your", "this"))
_LIMITS = frozenset(
    (
        *("only", "not", "once", "twice", "per", "unless", "except", "until", "max", "maximum", "most"),
        *("least", "first", "but", "half", "also", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"),
    )
)
_SAME = {
    "can't": "not", "cannot": "not", "doesn't": "not", "isn't": "not", "never": "not", "no": "not",
    "two": "2", "three": "3",
}  # fmt: skip
_FRAGMENT = re.compile(r"(?:if|while|when|whenever|during|as long as|in|from|against)\b[^,]*$", re.IGNORECASE)
_CARRIES_ON = re.compile(
    r"(?:until|this turn|for (?:this|the|each|\d)|if|while|as long as|unless|in|with|without|that|except"
    r"|other than|rounded|during|at random|once|twice|only"
    r"|(?:to a )?(?:min|max)(?:imum)?|\d+(?= ?[a-z]* ?[/,] ?\d))\b",
    re.IGNORECASE,
)
_A_TOKEN = re.compile(r"\b(?:tokens?|(?:summon|create|spawn)s? \w+(?: [A-Z][\w-]*)+)$", re.IGNORECASE)
_TOKENS_NUMBERS = re.compile(r"\d ?/ ?\d|\d (?:HP|Health)|(?:HP|Health):? \d", re.IGNORECASE)
_A_LIMIT_BY_ITSELF = re.compile(
    r"(?:only |limit |max\.? )?(?:once|twice|\d+ times?)\b|.* only$", re.IGNORECASE
)


def _words(text: str) -> list[str]:
    return [_SAME.get(word.lower()) or stem(word) for word in _WORD.findall(text)]


class Asides:
    def __init__(self, rules: Ruleset, known: Container[str], kinds: Container[str]) -> None:
        """`known` are the stems that the grammar spells out, and `kinds` those that cards are called by."""
        vocabulary = rules.vocabulary
        self._known, self._kinds = known, kinds
        self._reminders = vocabulary.reminders
        meanings = {name.lower(): meaning for name, meaning in rules.layout.guide.keywords.items()}
        names = (name.removesuffix(" N").lower() for name in (*vocabulary.keywords, *vocabulary.dashed))
        self._keywords = dict.fromkeys(names, "") | meanings
        terms = (*vocabulary.types, *vocabulary.stats, *vocabulary.synonyms, *rules.layout.labels.values())
        self._everyday = set(_words(" ".join(terms)))

    def binds(self, label: Aside, name: str) -> bool:
        """Whether a label can hardly be a mere name. `name` is the card's."""
        words = _words(label.words)
        if re.fullmatch(
            rf"{_SPENDING} (?:{re.escape(name)}|{re.escape(name.partition(', ')[0])})", label.words
        ):
            return True
        if _BORROWED_LABELS.fullmatch(label.words):
            return not _SAYS_WHEN.match(label.line)
        if len(words) == 1 and (words[0] in self._known or words[0] in self._kinds):
            return words[0] not in _words(label.line)
        # "Pay Dirt: When played, ..." names nothing that could be paid.
        is_a_pun = (
            words[0] in _PAYING
            and not any(word in self._known or word in self._kinds or word.isdigit() for word in words[1:])
            and _SAYS_WHEN.match(label.line)
        )
        return bool(_BINDING_LABEL.match(label.words)) and not is_a_pun

    def could_limit(self, aside: Aside, name: str) -> bool:
        if aside.kind == "bracket":
            return bool(_WORD.search(aside.words)) and not self._reminds(aside)
        if _BORROWED_TRIGGERS.fullmatch(aside.words) and _ONLY_A_CONDITION.match(aside.line):
            return True
        words = _words(aside.words)
        # "From the Trash" says where. "Shield Saver" has a word that is no rule's, so it is a name.
        of_the_rules = len(words) > 1 and all(word in self._known or word in _SMALL for word in words)
        sounds_so = of_the_rules or (len(words) > 1 and words[0] in _PAYING)
        return self.binds(aside, name) or (sounds_so and not _BORROWED_LABELS.fullmatch(aside.words))

    def _reminds(self, bracket: Aside) -> bool:
        """Whether it tells of a rule that holds anyway, or explains a keyword and adds no limit."""
        if any(re.search(rule, bracket.words, re.IGNORECASE) for rule in self._reminders):
            return True
        line = bracket.line.lower()
        meanings = [meaning for name, meaning in self._keywords.items() if re.search(rf"\b{name}\b", line)]
        words = _words(bracket.words)
        if not meanings or len(words) < 3 or _FRAGMENT.match(bracket.words):
            return False
        expected = {*_words(" ".join((*meanings, bracket.line))), *self._everyday}
        if "not" in expected and len(words) > 4:
            expected.add("only")
        proper = _words(" ".join(re.findall(r"(?<=[a-z,] )[A-Z]\w+", bracket.words)))
        return expected.issuperset(word for word in words if word in _LIMITS or word in proper)


def as_rules(aside: Aside) -> list[str]:
    """The ways to write its words into the text, for the grammar to obey if it can.

    A whole sentence in brackets has none: if it only restated the ability, that would then happen twice.
    """
    words = aside.words.strip(" .")
    if aside.kind != "bracket":
        return [f"{words}: "]
    ways = []
    if _TOKENS_NUMBERS.search(words) and _A_TOKEN.search(aside.line):
        ways.append(f" with {words}")
    if _CARRIES_ON.match(words):
        ways.append(f" {words[0].lower()}{words[1:]}")
        ways += [ways[0].removesuffix(" only")] if words.endswith(" only") else []
    # After "target unit", "Frontline only" might be said of the target or of this card.
    if _A_LIMIT_BY_ITSELF.match(words) and not (words.endswith(" only") and " target " in aside.line.lower()):
        ways.append(f". {words[0].upper()}{words[1:]}")
    return ways


def warning(aside: Aside) -> str:
    said = " ".join(aside.words.split())
    said = said if len(said) <= 80 else said[:77] + "..."
    said, what = (f"({said})", "in brackets") if aside.kind == "bracket" else (said, "a label")
    return f'"{said}" {NO_EFFECT} {what}. If it is a rule, write it into the sentence'
