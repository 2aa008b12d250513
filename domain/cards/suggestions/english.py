"""The little English that it takes to change a sentence and leave it fluent: its words, and their classes."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from domain.engine.effects.english.inflection import agreeing, base, capitalised, with_article

_TOKEN = re.compile(
    r"\([+-]?\d+\)|[+-]?\d+(?:,\d{3})*|and/or|(?:it|that|there)'s\b|[^\W\d_]+(?:'(?!s\b)[a-z]+)?"
    r"|'s\b|(?<=s)'|\n|(?<= )-+(?= )|[^\s'-]",
    re.IGNORECASE,
)
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u2212\u2013", "''\"\"--")
_KEYS = {"cannot": "can't", "an": "a", "'": "'s", "-": "\u2014", "--": "\u2014", "!": "."}
_PLAIN_WORDS = {
    "move",
    "attack",
    "damage",
    "opposing",
    "attached",
    "equipped",
    "adjacent",
    "cost",
    "opponent",
    "up",
    "activate",
}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def word_class(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOPS = frozenset(".;\n")
MARKS = STOPS | frozenset(',:()"\u2014\u2022')
CONJUNCTIONS = word_class("and or but then so plus")
SUBORDINATORS = word_class(
    "if when whenever while unless until after before once as because even except where instead regardless"
    " provided though although rather"
)
PREPOSITIONS = word_class(
    "in on at to into onto from of for with without by during per among between through toward towards under"
    " over above below behind beside within against across than outside around along upon like"
)
RELATIVES = word_class("that which who whose")
DETERMINERS = word_class(
    "a the each every all any another both either no your their its his my this that these those target 's"
)
PRONOUNS = word_class("it them they itself themselves this one ones you yours him her he she those")
MODALS = word_class("can can't may must will won't would don't doesn't didn't isn't aren't")
VERBS = word_class(
    "are have do get gain lose take deal draw discard destroy put return give heal recover pay choose look"
    " reveal search shuffle summon create exile sacrifice become enter leave die go make block count ignore"
    " reduce increase remove add send negate rotate unrotate push pull swap prevent stun restore keep stay"
    " survive grant banish tap untap skip regain steal drain defend evolve spend"
)
"""In their plain form. Those that are as often nouns, such as "attack", are left out."""
NOUNS = word_class(
    "card unit being creature undead enemy ally spell item token hazard zeitgeist zeal attacker defender"
    " target minion monster copy neighbour neighbor holder"
)
AUXILIARIES = word_class("is are was were be been being get gets got it's")
FILLERS = word_class(
    "was were been it's would will also already still directly 's one point points total current"
)
WEIGHTY = word_class(
    "not can't no may other another enemy opponent your friendly unless only less more if when whenever while"
    " random damage until once instead first next half double twice turn round you player last behind beside"
    " adjacent front opposite without except every"
)
"""Words whose loss changes most."""
OPENERS = (CONJUNCTIONS | SUBORDINATORS | PREPOSITIONS | RELATIVES | {",", "("}) - {"than"}
AFTER_A_NOUN = word_class("you your they adjacent orthogonal orthogonally opposite directly left straight")
"""They begin a phrase that tells which cards are meant."""
SAYS_IF = re.compile(
    r"\b(?:only )?(?:if|while|when|whenever|as long as|unless|after|for each) ", re.IGNORECASE
)
_INDEFINITE = word_class(
    "everything everyone anything anyone someone something nothing nobody whoever whatever"
)
_VITAL = word_class("may no not non none neither nor never nobody nothing unless")
_UNFINISHED = (
    (DETERMINERS - {"this", "target", "'s", "each"})
    | (PREPOSITIONS | CONJUNCTIONS | MODALS | MARKS | RELATIVES | SUBORDINATORS) - {"instead", ")"}
    | word_class(
        "equal next adjacent orthogonal not is are be up only also other more less have has get gets"
    )
)


class Token(NamedTuple):
    key: str
    """In lower case, and spelt one way."""
    start: int
    end: int
    capital: bool


def tokens_of(text: str) -> list[Token]:
    return [
        Token(
            _KEYS.get(key := found[0].lower(), key.strip("()") or key), *found.span(), found[0][0].isupper()
        )
        for found in _TOKEN.finditer(text.translate(_PLAIN))
    ]


def number(key: str) -> str | None:
    """In digits, with its sign if it has one."""
    if key in _NUMBERS:
        return str(_NUMBERS.index(key))
    return key if key[-1].isdigit() else None


@cache
def root(word: str) -> str:
    """The same for all the regular forms of a word."""
    found = re.sub(r"(?<=...)(?:ing|ed|(?<![su])s)$", "", re.sub(r"(?<=..)ie[sd]$", "y", word))
    found = "die" if word in ("died", "dying") else found
    return re.sub(r"(.)\1$", r"\1", found.removesuffix("e"))


def is_vital(key: str) -> bool:
    """A number, a negation or a choice, which is never lost among other changes."""
    return key in _VITAL or key.endswith("n't") or bool(number(key) and key != "one")


def is_verb(key: str) -> bool:
    return key in MODALS or base(key) in VERBS


def is_participle(key: str) -> bool:
    return key.endswith("ed") or key in ("dealt", "hit", "sent", "put", "chosen", "struck", "taken", "slain")


def is_noun(token: Token) -> bool:
    """Whether it could be what a phrase about cards is centred on."""
    named = token.capital and not (token.key in DETERMINERS or is_verb(token.key))
    return named or base(token.key) in NOUNS or token.key in PRONOUNS | _INDEFINITE


def can_end(key: str) -> bool:
    """Whether a phrase can stop after this word."""
    return key not in _UNFINISHED


def can_stop(tokens: Sequence[Token], end: int) -> bool:
    """Whether a phrase can stop before this token. One can after "or less", though not after "less"."""
    keys = [token.key for token in tokens[max(end - 2, 0) : end]]
    return bool(keys) and (can_end(keys[-1]) or keys in (["or", "less"], ["or", "more"]))


def begins_sentence(tokens: Sequence[Token], at: int) -> bool:
    """Or follows a label."""
    return not at or tokens[at - 1].key in STOPS | {":", "\u2014"}


def begins_clause(tokens: Sequence[Token], at: int) -> bool:
    before = tokens[at - 1].key if at else "."
    return before in MARKS or before in CONJUNCTIONS


def ends_clause(tokens: Sequence[Token], at: int) -> bool:
    return at >= len(tokens) or tokens[at].key in MARKS | CONJUNCTIONS | SUBORDINATORS


def begins_phrase(tokens: Sequence[Token], at: int) -> bool:
    """Whether the words from here on only add to a clause that could have ended."""
    if ends_clause(tokens, at):
        return True
    key, following = tokens[at].key, [token.key for token in tokens[at + 1 : at + 2]]
    if key in ("this", "that", "each", "every", "next") and following in (["turn"], ["round"], ["battle"]):
        return True
    if key in ("equal", "next", "adjacent", "up") and following == ["to"]:
        return True
    return (key in PREPOSITIONS and key not in ("of", "than")) or key in ("back", "away", "again", "first")


def is_plural(subject: str) -> bool:
    """Whether a verb after these words has its plain form, as it also does with no subject at all."""
    keys = [token.key for token in tokens_of(subject)]
    if not keys or keys[-1] in MODALS or keys[-1] == "to":
        return True
    if "'s" not in keys and keys[0] in ("a", "each", "every", "this", "that", "another", "one", "it"):
        return keys[0] in ("this", "it") and "and" in keys
    ends = (
        at
        for at, key in enumerate(keys)
        if at and keys[at - 1] not in DETERMINERS and key in PREPOSITIONS | AFTER_A_NOUN | {"that", "next"}
    )
    head = keys[next(ends, len(keys)) - 1] if keys[0] not in ("all", "up") else "they"
    many = head == "undead" and keys[0] not in ("the", "any", "target", "attached", "equipped")
    return many or head in ("you", "they", "them") or (base(head) != head and head != "this")


def subject_before(text: str) -> str:
    """The subject of the clause in which the text breaks off. After "and", it is the one before."""
    clause = re.split(
        r"[,.:;\n\u2014]|\b(?:[Ii]f|[Ww]hen(?:ever)?|[Ww]hile)\b",
        re.sub(r", (?=(?:and|but) *$)", " ", text),
    )[-1]
    tokens = tokens_of(clause)
    verb = next((token for token in tokens if is_verb(token.key) or token.key == "attacks"), None)
    if verb and tokens[-1].key in CONJUNCTIONS:
        return "it" if base(verb.key) != verb.key else clause[: verb.start]
    return re.split(r"\b(?:and|but|then)\b", clause, flags=re.IGNORECASE)[-1]


def agreed(words: str, before: str) -> str:
    """With each verb that is marked by a star in the form that follows the text before."""

    def verb(found: re.Match[str]) -> str:
        return agreeing(found[1], is_plural(subject_before(f"{before} {found.string[: found.start()]}")))

    return re.sub(r"(\w+)\*", verb, words)


def is_subject(words: str) -> bool:
    last = words.rpartition(" ")[2].lower()
    return last in NOUNS | {"it", "you", "opponent", "owner"}


def singular(phrase: str) -> str:
    """Of one that ends in its noun."""
    before, space, noun = phrase.rpartition(" ")
    return before + space + base(noun)


def one_of(cards: str) -> str:
    """Any one of the cards that a phrase speaks of: "all enemy units" gives "an enemy unit"."""
    cards = re.sub(r"^(?:(?:all|each|every|any) (?:of )?(?:the )?|the (?=\w+s\b))", "", cards)
    tokens = tokens_of(cards)
    if not tokens or tokens[0].key in PRONOUNS | {"a", "another", "that", "the"}:
        return cards
    if tokens[0].key in ("your", "their"):
        return f"one of {cards}" if is_plural(cards) else cards
    plurals = (
        token for token in tokens if (is_noun(token) or len(tokens) == 1) and base(token.key) != token.key
    )
    if noun := next(plurals, None):
        cards = cards[: noun.start] + base(cards[noun.start : noun.end]) + cards[noun.end :]
    return with_article(cards)


def side_first(cards: str) -> str:
    """So that an apostrophe can follow: "a being you control" is "a friendly being"."""
    for side, whose in (("friendly", " you control"), ("enemy", " your opponent controls")):
        if cards.endswith(whose):
            return re.sub(
                r"^((?:(?:an?|each|all|target|another|other) )*)", rf"\1{side} ", cards[: -len(whose)]
            )
    return cards


def lowered(words: str) -> str:
    """Without a capital that was only there for beginning a sentence."""
    first = re.split(r"\W", words)[0].lower()
    closed = (
        DETERMINERS
        | SUBORDINATORS
        | PREPOSITIONS
        | PRONOUNS
        | {*_NUMBERS, *_INDEFINITE, "an", "other", "friendly", "only"}
    )
    plain = first in closed or is_verb(first) or base(first) in NOUNS - {"undead"} | _PLAIN_WORDS
    return words[:1].lower() + words[1:] if plain else words


def spliced(text: str, start: int, end: int, words: str) -> str:
    """The text with these words in place of a part, and its spaces, commas and capitals put right there."""
    left, right = text[:start], text[end:]
    begins = not left.strip() or bool(re.search(r"[.\n] *$", left))
    labelled = bool(re.search(r"[:\u2014\u2022-] *$", left)) and not text[start:end][:1].islower()
    words = re.sub(r"(?<=\. )[a-z]", lambda found: found[0].upper(), words)
    if not words and (begins or labelled):
        right = right.lstrip(" ,.;" if left.strip() and left[-1] != "\n" else " ,.;\n")
        return (left + capitalised(right)).strip()
    if words.endswith("."):
        right = right.lstrip(" ,.")
        right = " " * bool(right.strip(" ") and right[0] != "\n") + capitalised(right)
    joined = _joined(_joined(left, capitalised(words) if begins or labelled else words), right)
    return re.sub(r" +\n", "\n", joined).strip()


def _joined(left: str, right: str) -> str:
    left, right = left.rstrip(" "), right.lstrip(" ")
    if not left or not right:
        return left + right
    if right[0] in ",.;:":
        left = left.rstrip(",;")
    if article := re.search(r"\b([Aa])n?$", left):
        vowel = re.match(r"[aeio]|u(?!ni[tq])|8|HP", right, re.IGNORECASE)
        left = left[: article.start()] + article[1] + "n" * bool(vowel)
    tight = re.search(r"(?:[\n(]|\w-)$", left) or right[0] in ",.;:)'\u2019\n"
    return left + " " * (not tight) + right
