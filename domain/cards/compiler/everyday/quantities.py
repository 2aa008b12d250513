"""Refuses a number, an "each" or a plural that the compiled card would not obey."""

import re
from collections.abc import Sequence
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.meaning.parts import SenselessError
from domain.cards.compiler.sentences import parts, uses
from domain.table.face import Node

EACH_PLAYER = ("each_player",)

_DONE_TO = (
    r"\b(?:destroy|exile|heal|stun|silence|return|put|give|rotate|unrotate|discard|sacrifice|damage to)"
)
_SUCH = r"(?:(?:enemy|friendly|allied|adjacent|other|damaged|rotated|waiting|frontline|backline) )"
_ONE = r"(?:card|unit|creature|being|spell|item|enemy|ally)"
_MANY = r"(?:cards|units|creatures|beings|spells|items|enemies|allies)"
_ENDS = r"(?=[.,]|$| (?:from|in(?! front)|on|to|for|by|with|that|and|you|next|adjacent to)\b)"
_DO = r"(?:draw|gain|lose|deal|destroy|heal|discard|exile|return|stun|give|put|sacrifice)"
_ONE_OR_EACH = 'it has two readings: one such card, or each of them. Write "a", "the" or "each"'
_BARE_SUBJECT = re.compile(
    rf"(?:^|[.,:\u2014] )({_SUCH}+{_ONE}) (?:recovers|heals|gets|gains|takes|loses)\b", re.IGNORECASE
)
_STEP = rf"(?:{_DO}|send|place|move|create|summon|revive|rotate|unrotate|push|pull|swap|restore|mill)"
_DOUBTFUL = {
    rf"(?:^|[.,:] |\bmay ){_STEP} [^.,:]*, {_STEP} [^.,:]*, or {_STEP} ": (
        'it has two readings: a choice of three, or one and then a choice. Write "choose one:" or "then"'
    ),
    r"\bif (?:you|they|your opponent) (?:(?:do|did|does|can) ?(?:not|n't)|can't|do|did) "
    rf"(?:{_DO}|place|reveal|summon|pay) (?![^.,]*\bth(?:is|at) turn)[^.,]*,": (
        'it is not clear which step that asks about. After "you may", write "if you do" or "if you don\'t"'
    ),
    rf"{_DONE_TO} {_SUCH}*{_ONE}{_ENDS}"
    r"|\b(?:destroy|exile|return|damage to) (?!Undead|Paramount)(?-i:[A-Z][a-z]+(?<!s))(?=[.,]|$| from )": (
        _ONE_OR_EACH
    ),
    rf"{_DONE_TO} (?:any|target|random) {_SUCH}*{_MANY}\b(?!')": (
        'it does not say how many. Write "each", "any number of", or a number'
    ),
    r"\b(?:destroy|exile) any (?!number)(?:\w+ ){1,3}(?:with|that|whose)\b": (
        'it has two readings: "any" is one of your choice, or each one. Write "a" or "each"'
    ),
    rf"\bthe {_SUCH}*{_MANY} with the (?:highest|lowest|most|least|greatest)\b": (
        'it does not say how many. Write "each" for all that are tied, or name one card'
    ),
    r"\b(?:when|whenever|after) (?:all|both) (?:(?!\b(?:are|is)\b)[^.,])*"
    r"\b(?:are (?:destroyed|dead)|die|attack|enter|leave)\b": (
        "a trigger waits for one card at a time, and not for all of them"
    ),
    r"\b(?:if|while|as long as) [\w ]*\b(?:have|has|control|controls) (?:one|1) "
    rf"{_SUCH}*(?:{_ONE}|undead|time|life|CP)\b(?! (?:\w+ )?or\b)": (
        'it has two readings: "exactly 1", or "1 or more"'
    ),
    r"\b(?:create|summon|spawn|put) (?:an?|one) [^.,]*? (?:in|into) "
    r"(?!(?:one|each|all|every|any)\b)(?:(?!of )\w+ ){0,3}slots\b": (
        'it has two readings: in one of those slots, or in each. Write "an empty slot" or "each empty slot"'
    ),
    rf"\b(?:an?|one|target) {_SUCH}*(?:{_ONE}|undead) on (?:each|both) sides? of\b": (
        'one card is chosen in all, and not one on each side. Write "each" card beside it'
    ),
    r"^(?!.*\bwait).*\bthey (?:lose|gain) \S+ time\b": (
        'nothing says who "they" are. Write "your opponent" or "its owner"'
    ),
    r"\bthe top cards\b|\b(?:put|remove) (?!all|those|these)\S+ counters\b": "it does not say how many",
    r"(?:^|[.,:] |\bmay )play (?![^.]*\b(?:free|without paying|no cost)\b)(?:an?|one|up to|another) "
    r"[^.,]* from (?:your|the) ": 'it has two readings: its cost is paid, or not. Write "put" it "into play"',
    r"^(?:(?!\b(?:look|reveal|search)).)*\b(?:put|add|place) (?:an?|one|two|three|\d+) "
    r"(?!(?:\d+ ?/ ?\d+|\S+ tokens?) [^.,]*\bwaiting zone)"
    r"(?:(?!(?:from|of|in|on|you|your|target|enemy|friendly|allied|other|adjacent|time|destroyed|dead|fallen)\b)"
    r"[^\s.,]+ ){1,3}(?:in|into|to) your (?:hand|waiting zone)\b(?! (?:from|onto|into)\b)": (
        'it does not say where from, as in "from your graveyard". For a card in play, write "return"'
    ),
    r"\w (?<!long )(?<!many )(?<!much )(?:as|when|whenever|after|each time) they "
    r"(?:enter|attack|take|deal|die|leave|move|destroy|defend|arrive|evolve|are (?!able))"
    r"|(?:^|[.:] )(?:each|every|any|an?) (?!time|turn|round)[^.,]* (?<!long )(?:as|when|whenever|after) it\b"
    r"|(?:^|[.:] )(?:all |each )?(?:enemy|enemies|your(?! opponent)|friendly|allies|other)\b"
    r"[^.,]* \+?\d+ (?:damage|HP|Health|Atk) "
    r"(?:when (?:played|summoned|placed|destroyed)|(?:on|upon|after) (?:entering|attacking))": (
        'the trigger would be read as this card\'s own. Begin with it: "whenever an enemy attacks, ..."'
    ),
    r"\bfrom (?:a|any|either|each|both|all) (?:player'?s'? )?(?:trash|graveyard|discard pile|deck|hand)e?s?\b"
    r"(?:(?!\b(?:and|then|from)\b)[^.,])* (?:under your control|(?:in|into|to|on|onto|of) your "
    r"(?!opponent|own turn|turn|choice|next))": (
        'a card can go only to its owner\'s zones. Write "from your", or "to its owner\'s"'
    ),
    r"\b(?:the next time this [^.,]*|when(?:ever)? this [^.,]* this turn), "
    r"(?:you may )?(?:\w+ (?:\d+ damage to )?)?(?:them|those)\b": (
        'the trigger is about this card alone, so nothing says which cards "them" means. Name them again'
    ),
    rf"\b(?:exactly|only) (?:one|1) {_SUCH}*{_ONE}, (?:give it|it (?:gets|gains|has))\b": (
        'it has two readings: "it" is this card, or the one that is counted. Name it again'
    ),
    r'\band "(?:you|your|other|all|enemy|enemies|allies|friendly|adjacent) [^"]*\b(?:get|have|gain|can)': (
        'an ability in quotes has to begin with "Each", "This", "When", "At", "If" or "While"'
    ),
    r"^(?:(?!\b(?:look|reveal|search)).)*"
    r"\b(?:summon|create|spawn|destroy|exile|stun|return|revive|sacrifice) "
    r"(?:one|two|three|four|\d) instead\b|\bsearch [^.,]* for (?:one|two|three)(?=[.,]| and)": (
        "it does not say of what. Name the cards again after the number"
    ),
    r"(?:^|[.:] )(?:your|enemy|all|other) (?:\w+ ){1,3}cost \d+ (?!or )(?:\w+ )?(?:less|more)(?: \w+)?,? "
    r"(?:and|but) (?:deal|have|get|take|can)\b": "a change of cost needs a sentence of its own",
    r"\b(?:whatever|wherever)\b": 'it does not say which card. Write "whenever", and then "that card"',
    r"\brow,? on both sides\b": 'a row is on one side. Write "in the Frontline" or "in the Backline"',
}
"""The grammar sees neither endings nor the difference between "all" and "each", so these are told here."""
_UNCOUNTED_TOKENS = re.compile(
    r"(?i:\b(?:create|summon|spawn|put|place)s?) "
    r"(?:(?:\d+ ?/ ?\d+ )?(?:[A-Z][\w-]* )*(?:creature )?[Tt]okens"
    r"|\d+ ?/ ?\d+ (?:[A-Z][\w-]* )*[A-Z]\w*[^su\W]s(?! [A-Z]| token\b))"
    r"\b(?![^.]*\b(?:each|every|all|equal)\b)"
)
_ONE_AT_A_TIME = (
    *("on", "cant_play", "cant_attack", "cant_be_attacked", "takes", "deals", "proof"),
    *terms.RELATIONS,
)
"""Words that test a card against a description, and so cannot heed a number in it."""


def check_wording(line: str) -> None:
    for pattern, why in _DOUBTFUL.items():
        if re.search(pattern, line, re.IGNORECASE):
            raise SenselessError(why)


def bare_singulars(line: str, abilities: Sequence[Node]) -> list[str]:
    """Warnings for "enemy unit gets -1". A standing rule chooses nothing, so there it has to be each."""
    subjects = _BARE_SUBJECT.findall(line)
    if subjects and uses(tuple(abilities), "effect"):
        raise SenselessError(_ONE_OR_EACH)
    return [f'"{subject}" is read as "each {subject.lower()}"' for subject in subjects]


def check_tokens(line: str) -> None:
    """`line` still has its tokens' names, whose plurals tell."""
    if _UNCOUNTED_TOKENS.search(line):
        raise SenselessError('it does not say how many tokens. Write "a", or a number')


def check_counts(ability: Node) -> None:
    for part in parts(ability):
        match part:
            case ("cards", _, None, filters) if ("random",) in filters:
                raise SenselessError('it does not say how many are picked at random; write "a random"')
            case ("cards", _, count, filters) if any(
                test[0] in ("in", "whose") and test[-1] == EACH_PLAYER for test in filters
            ) and (count not in (None, (0, None)) or any(test[0] == "extreme" for test in filters)):
                raise SenselessError(
                    'cards are chosen once in all, and not once for each side. Begin with "each player",'
                    " or write a sentence for each side"
                )
            case ("cards", _, (int(), int() as most), filters) if most > 1 and any(
                test[0] == "extreme" for test in filters
            ):
                raise SenselessError(
                    '"the highest" and "the lowest" are only those that are tied for it, and no ranking.'
                    ' Name one card, or write "each"'
                )
            case ("not" | "any_of" | "fit" | "only" | "on", *_) if _tests_an_extreme(part):
                raise SenselessError(
                    '"the highest" and "the lowest" pick cards, and cannot be asked of one.'
                    ' Write "the enemy with the highest ...", or compare it with a number'
                )
            case (str() as word, *said) if word in _ONE_AT_A_TIME and any(map(_is_several, said)):
                raise SenselessError("that is about one card at a time, so it cannot count them")
            case (str() as word, *said) if word in (*terms.RELATIONS, "slots_by") and any(
                map(is_chosen, said)
            ):
                raise SenselessError('the card that it goes by has to be chosen first; begin with "choose"')
            case ("compare", amount, *_) if any(map(_is_of_both_players, parts(amount))):
                raise SenselessError('a condition is about one player; write "you" or "your opponent"')


def check_aim(cards: Node) -> None:
    """An effect on "all items attached to an enemy" would reach those of every enemy."""
    for test in cards[3] if cards[0] == "cards" and cards[2] is None else ():
        if test[0] in terms.RELATIONS and test[0] != "near" and test[1][0] == "cards" and test[1][2]:
            raise SenselessError(
                'it has two readings: one card of your choice, or any such card. Write "target" or "each"'
            )


def is_chosen(cards: Any) -> bool:
    described = isinstance(cards, tuple) and cards[:1] == ("cards",)
    return described and any(test[0] in ("target", "random", "your_choice") for test in cards[3])


def _tests_an_extreme(part: Node) -> bool:
    """The engine heeds it only among the tests by which it looks for cards."""
    match part:
        case ("not", test):
            tests = [test]
        case ("any_of", *ways):
            tests = [test for way in ways for test in way]
        case ("on", _, *parties, _):
            tests = [test for each in parties if each and each[0] == "cards" for test in each[3]]
        case _:
            tests = part[2]
    return any(test[0] == "extreme" for test in tests)


def _is_of_both_players(part: Node) -> bool:
    """The engine would add their numbers up."""
    match part:
        case ("whose", player) | ("counter", player, _) | ("in", _, player):
            return player in (EACH_PLAYER, ("any_player",))
    return False


def _is_several(part: Any) -> bool:
    return isinstance(part, tuple) and part[:1] == ("cards",) and part[2] not in (None, (1, 1))
