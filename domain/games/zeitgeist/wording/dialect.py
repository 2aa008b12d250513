"""What the everyday words are in Zeitgeist."""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

from domain.cards.compiler.dialect import Lift
from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.dialect import Everyday
from domain.cards.compiler.everyday.roles import OTHER
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    SELF,
    SenselessError,
    event,
)
from domain.cards.compiler.sentences import parts, uses
from domain.cards.printed import Printed
from domain.engine.everyday.traits import ExtraCost
from domain.games.zeitgeist import keywords
from domain.games.zeitgeist.arms import ATTACK_BONUS, DEFENCE_BONUS
from domain.games.zeitgeist.board import FACE_DOWN
from domain.table.face import Face, Node
from domain.table.traits import description, read_trait

_PLAIN = r"(?:Trick|Back-up|Retreat|Zeitguard|Mount)"
_LEADING = r"(?:Bond of [Uu]nity|Gravengeance|Heal|Kinship|Manipulate|Meditate|Monomyth|Solitude|Zealbond)"
_IN_THE_ZEAL_ZONE = r"(?:if|while) this (?:card )?is in (?:your|the) zeal zone, "
_IN_ANSWER = re.compile(
    r"(?:^|\. |Trick\W+)(?:(?:You (?:may|can) (?:only )?)?(?:activate|play|flip)(?: this(?: \w+)?)?"
    r"|This(?: \w+)? (?:can|may) (?:only )?be (?:activated|played)) (?:only )?(?:when|at|in response)",
    re.IGNORECASE,
)
_FURTHER_FOR_NO_TIME = re.compile(
    r"\bWhen(?:ever)? [^.]*, (?:(?!\bturn\b)[^.])*"
    r"\b(?:may|can) move \w+ (?:more|additional|extra) slots?(?:\.|$)"
)
_WHERE_IT_WAS = re.compile(
    r"\b(?:slot|space|square|tile|row|column) (?:where |that )?(?:it|this|that|the)(?: (?!is|not)\w+){0,2} "
    r"(?:was|occupied|stood)\b(?! (?:attacked|damaged|healed|summoned|played|not)\b)"
    r"|\bits (?:last|former) (?:slot|space|square|tile)",
    re.IGNORECASE,
)
_COSTS_AND_DEALS = re.compile(r"\b(?!Its|Your|All|Enemy)[A-Z]\w+ attacks cost [^.,]*,? (?:and|but) deal\b")
_COST_IN_THE_ZEAL_ZONE = re.compile(r"\bHazard[\w ]* (?:in|from) [\w' ]*Zeal Zones? costs? \d", re.IGNORECASE)
_MOVES = ("moves", "shift", "shift_straight", "relocate", "swap_places", "push", "push_up_to", "push_back")
_GOES = ("destroy", "destroyed", "destroys", "leaves", "has_died", "move", "exile", "shuffle_in")
_READS_A_NUMBER = (
    "stat",
    "stat_of",
    "stat_parity",
    "extreme",
    "total",
    "set_stat",
    "scale_stat",
    "swap_stats",
)
_REWORDINGS = {
    # Steps, lines and neighbours are orthogonal anyway. Said of a being or a slot, the word is "adjacent".
    r"(?i)\borthogonal (?=adjacent|direction|line|neighbo|step)|(?<=adjacent )orthogonal ": "",
    r"(?i)(\b(?:moves?|within|push|pull)\b[^.,]*\b(?:\d|one|two|three|four) )orthogonal (?=slot|space)": (
        r"\1"
    ),
    r"(?i)(\b(?:each|all|every) (?:\w+ )?(?:beings?|enemy|enemies|ally|allies)) orthogonally(?=[.,]|$)": (
        r"\1 in an adjacent slot"
    ),
    r"(Unrotate [^.]*\. (?:They|It)) (?:may|can) move and attack again this turn,? but (?:they |it )?"
    r"(can't [^.]*)": r"\1 \2 this turn",
    r"(Unrotate [^.]*)\. (?:They|It) (?:may|can) move and attack again this turn": r"\1",
    rf"\b({_PLAIN})(?::| \u2014) ": r"\1. ",
    rf"\b({_PLAIN}), (?={_LEADING}\b)": r"\1. ",
    rf"(?i)(?:zealbond(?::| \u2014) |^){_IN_THE_ZEAL_ZONE}": "Zealbond: ",
    r"(?i)(manipulate(?::| \u2014) )(?:at the \w+ of (?:your )?turn, )?"
    r"(?:you may )?choose [\w ]*unrotated being you control[.,;] (?:if you do, )?": r"\1",
    r"(?i)(manipulate.*)\. that being (?:can't|cannot|is not able to) move or attack this turn": r"\1",
    r"\b(Heal(?: \d+)?(?::| \u2014) (?:Pay|Rotate|Discard|Sacrifice)"
    r"(?:(?!recover|heal)[^.:;])*)[.;] (?:If you do, )?": r"\1: ",
    r"(?<=\. )If (?:it|its target|the \w+(?: being)?) is (?:now |then )?"
    r"(?:out of|no longer (?:with)?in) range, "
    r"(?:the|that) attack (?:fails|misses|ends|is cancell?ed|is negated)\.?": "",
    r"(?<=\. )(?:If it survives, t|Otherwise, t|T)he attack (?:continues|goes ahead)(?: as normal)?\.?": "",
    r"(?<=Zeal Zone\. )This (?:doesn't|does not) count (?:as|towards?|against) [^.]*(?:turn|limit)\.?": "",
    r"(?i)(solitude(?::| \u2014) )(?:if|while|as long as) "
    r"this is the only being you control, (?=at |when)": r"\1",
}


def _as_bonus(part: Any) -> Any:
    """More damage from an attack is counted before the defence is taken off."""
    match part:
        case ("deals", ("plus", amount), ("attack" | None), victims, None):
            bonus = ("boost", ATTACK_BONUS, amount)
            fixed = victims is None and isinstance(amount, int)
            return (
                bonus if fixed else ("static", ("fit", SELF, (("attacking_now", victims),)), SELF, (bonus,))
            )
        case ("on", "plays", _, ("self",), condition):
            return event("enters", SELF, None, condition)
        case ("on", "plays", player, ("cards", "being", *_) as beings, condition) if player is None:
            return event("enters", beings, None, condition)
        case ("on", "dismounts", ("cards", "being", _, tests) as beings, *rest) if all(
            test == ("is", "being") or test[0] in ("whose", "other") for test in tests
        ):
            # A dismount happens to both beings of the pair, and is to count once.
            return ("on", "dismounts", narrowed(beings, ("not", ("has", "Mount"))), *rest)
        case (word, *said) if word in _READS_A_NUMBER and ({ATTACK_BONUS, DEFENCE_BONUS} & set(said)):
            raise SenselessError(
                "a being has three attacks and three defences, and text can add to them but not read them"
            )
        case ("cards", "hazard", count, filters) if ("marked", FACE_DOWN) in filters:
            # Nobody can tell more of a face-down card than that it is a Zeal, and only a Hazard lies so.
            return (
                "cards",
                "zeal",
                count,
                tuple(("is", "zeal") if t == ("is", "hazard") else t for t in filters),
            )
    return part


class Words(Everyday):
    terms = {  # noqa: RUF012
        terms.UNIT: "being",
        terms.ATTACK_STAT: ATTACK_BONUS,
        terms.HEALTH: "hp",
        terms.COST: "cost",
        terms.FIELD: "field",
        terms.GRAVE: "graveyard",
        terms.SPELL: "zeitgeist",
    }
    plays_off_the_field = True
    never_in_play = ("spell", "zeal", "hazard", "zeitgeist")
    own_synonyms = {  # noqa: RUF012
        **{colour: zeal.lower() for colour, zeal in keywords.COLOUR_NAMES.items()},
        "orthogonal": "adjacent",
        "orthogonally": "",
        **dict.fromkeys(("orthogonal to", "orthogonally to"), "adjacent to"),
        **dict.fromkeys(("square", "space", "tile"), "slot"),
        **dict.fromkeys(("open slot", "free slot", "unoccupied slot"), "empty slot"),
        **dict.fromkeys(("health", "hit point"), "hp"),
        **dict.fromkeys(("unit", "being card"), "being"),
        **dict.fromkeys(("lp", "life total"), "life"),
        "battlefield": "field",
        "discard pile": "graveyard",
        "hazard card": "hazard",
        "zeitgeist card": "zeitgeist",
        "attack directly": "attack your opponent",
        "atk": "attack",
        "tap": "rotate",
        "untap": "unrotate",
        "this material": "this card",
        "backup": "back up",
    }
    assumptions = {  # noqa: RUF012
        **Everyday.assumptions,
        "shift_so_far": 'a move of so many slots is read as "up to" so many',
    }

    def reworded(self, line: str, card: Printed, names: Sequence[str], lift: Lift) -> str:
        if _FURTHER_FOR_NO_TIME.search(line):
            raise SenselessError('it does not say for how long it moves further. Write "this turn"')
        if _COSTS_AND_DEALS.search(line):
            raise SenselessError(
                "the damage would be read as for every attack. Give it a sentence of its own"
            )
        for pattern, meant in _REWORDINGS.items():
            line = re.sub(pattern, meant, line)
        return super().reworded(line, card, names, lift)

    def token(self, name: str, kinds: Sequence[str], numbers: Mapping[str, int]) -> Face:
        """ZG-25."""
        if extra := set(numbers) - {"hp", "move", ATTACK_BONUS}:
            raise SenselessError(f"a token is given its attack, its HP and its move, and no {min(extra)}")
        move = numbers.get("move", 1)
        stats = {
            "colour": next((kind for kind in kinds if kind in keywords.COLOURS), ""),
            "cost": 0,
            "symbols": (),
            "subtypes": tuple(kind for kind in kinds if kind not in keywords.COLOURS),
            "move": move,
            "hp": numbers["hp"],
            "weakness": (),
            "resistance": (),
            "attacks": (f"0/{min(99, numbers.get(ATTACK_BONUS, 0))} Punch",) * 3,
            "defences": ("0/0",) * 3,
        }
        return Face(name if move == 1 else f"{name} with move {move}", "being", stats)

    def on_a_spell(self, ability: Node) -> list[Node]:
        """ZG-23: a trigger on a Hazard says what it can be activated in answer to."""
        match super().on_a_spell(ability):
            case [("when", patterns, ("effect", *steps))] if not keywords.is_zealbond(read_trait(ability)):
                if all(SELF not in pattern[2:4] for pattern in patterns):
                    patterns = [_answerable(pattern, steps) for pattern in patterns]
                    only_then = ExtraCost("extra_cost", (("only_if", ("cued", *patterns)),))
                    return [only_then, ("spell", ("effect", ("cue", *patterns), *steps))]
            case [("extra_cost", prices), spell]:
                return [keywords.extra_cost(ability[1]), spell] if prices else [spell]
            case [("spell", _)] as found:
                return found
        return [ability]

    def finished(self, face: Face, spell: bool, warnings: list[str]) -> Face:
        """On a being with Trick, "activate when" may say when it is played."""
        tricks = any(each[:2] == ("keyword", "Trick") for _, each in face.abilities)
        for line, ability in () if spell else face.abilities:
            said = _IN_ANSWER.search(face.text[line]) if ability[0] == "when" else None
            limits = any(at == line and each[0] == "extra_cost" for at, each in face.abilities)
            if said and not limits and (tricks or "activate" not in said[0].lower()):
                raise SenselessError(
                    "it has two readings: when this being can be played, or a trigger on the field."
                    ' Write "whenever", or "when this being is summoned"'
                )
        for line, ability in face.abilities:
            if _WHERE_IT_WAS.search(face.text[line]) and _only_moves(ability):
                raise SenselessError("a card that has moved does not remember the slot that it came from")
        done = super().finished(face, spell, warnings)
        warnings += _undone_affinities(done)
        if any(map(_COST_IN_THE_ZEAL_ZONE.search, face.text)):
            warnings.append("the change of cost is read as for a Hazard that is played from the hand, too")
        return done

    def adapted(self, face: Face, ability: Node) -> list[Node]:
        if uses(ability, "exchange") and uses(ability, "zealbond"):
            raise SenselessError("only a being on the field is swapped with a card from elsewhere")
        if any(map(_fields_a_spell, parts(ability))):
            raise SenselessError(
                "an effect can put a being into play, but cannot play a Hazard or a Zeitgeist"
            )
        if any(part[:2] == ("on", "targeted") for part in parts(ability)):
            # What is negated is the card that does the targeting, and not its target.
            ability = terms.replaced(ability, _negation(IT), _negation(OTHER))
        if ability[0] == "activated":
            ability = keywords.with_prices_in_order(ability)
        return [
            terms.rewritten(ability, _as_bonus)
            if face.type == "being" or ability[0] != "extra_cost"
            else ability
        ]


def _fields_a_spell(part: Node) -> bool:
    match part:
        case ("move", ("cards", "hazard" | "zeitgeist", *_), ("field", _)):
            return True
    return False


def _negation(card: Node) -> Node:
    return ("negate", ("only", card, (("in", "pending", None),)))


def _undone_affinities(face: Face) -> list[str]:
    """ALL-1: a loss prevails over a gain, whichever the text says last."""
    holders = [tuple(each for _, each in face.abilities)]
    for part in parts(face.abilities):
        if part[:1] in (("give",), ("static",)):
            holders.append(part[3] if part[0] == "static" else tuple(trait for trait, _ in part[2]))
    return [
        f"a loss prevails over a gain, so it will have no {gain[1]} to {gain[3]} either"
        for traits in holders
        for gain, loss in permutations((trait for trait in traits if trait[0] == "affinity"), 2)
        if gain[1] == loss[1] and gain[2] and not loss[2] and gain[3] in loss[3:]
    ]


def _only_moves(ability: Node) -> bool:
    """ZG-22: only a card that has left the board counts from where it stood."""
    words = [part[1] if part[0] == "on" else part[0] for part in parts(ability) if part]
    return any(word in _MOVES for word in words) and not any(word in _GOES for word in words)


def _answerable(pattern: Node, steps: Sequence[Node]) -> Node:
    """A being can be negated only while it is being played, and not once it has been summoned."""
    if pattern[1] == "enters" and any(step[0] == "negate" for step in steps) and description(pattern[2]):
        return event("plays", None, pattern[2], pattern[4])
    return pattern
