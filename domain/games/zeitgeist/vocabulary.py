"""What a Zeitgeist card is made of, and what the phrases of words.lark mean."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from domain.cards.compiler.grant_checks import wasted_grant
from domain.cards.compiler.meaning.abilities import static
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import SELF, YOU, Group, SenselessError, all_hold, event, flat
from domain.cards.compiler.sentences import parts
from domain.cards.files.fields import quoted
from domain.engine.ruleset import Stat, Vocabulary
from domain.games.zeitgeist.arms import INEVITABLE, RANGES, read_attack, read_defence
from domain.table import traits
from domain.table.face import Face, Node

COLOURS = ("Wind", "Earth", "Fire", "Water", "Dark")
MOST_ZEAL = 6
FACE_DOWN = "face down"
ATTACK_BONUS, DEFENCE_BONUS = "attack bonus", "defence bonus"
BOOSTED = ("hp", "move", ATTACK_BONUS, DEFENCE_BONUS)

_BOND = ("zealbond",)
_UNROTATED = ("not", ("marked", "rotated"))
_OTHERS = Group("being", (("is", "being"), ("other",)))
_ALONE = ("compare", ("count", _OTHERS.cards(None, ("whose", YOU))), "exactly", 0)
_IN_COMPANY = ("compare", ("count", _OTHERS.cards(None, ("whose", YOU), ("near", SELF, 1))), "at least", 1)
_OF_PLAYING = (("keyword", "Trick"), ("keyword", "Back-up"))
_OF_PLAYERS = ("armour", "cant_attack", "cant_be_attacked", "cant_be_damaged", "cant_defend", "cant_move")
_OF_BEINGS = ("attacks", "attacked", "damaged", "defends", "destroyed", "enters", "healed", "leaves", "moves")


class ExtraCost(NamedTuple):
    """The trait of a card that costs something besides Zeal."""

    kind: Literal["extra_cost"]
    prices: tuple[Node, ...]


def _is_keyword(trait: traits.Trait, name: str) -> bool:
    return isinstance(trait, traits.Keyword) and trait.name == name


# Abilities under a condition


def _only_while(condition: Node, abilities: Any) -> list[Node]:
    return [_conditioned(condition, traits.read_trait(ability)) for ability in flat([abilities])]


def _conditioned(condition: Node, ability: traits.Trait) -> traits.Trait:
    """The same ability, with a condition put before any of its own."""

    def guarded(pattern: traits.EventPattern) -> traits.EventPattern:
        return pattern._replace(condition=all_hold(condition, pattern.condition))

    if is_zealbond(ability):
        raise SenselessError("Zealbond must begin its line")
    if ability.kind == "extra_cost":
        raise SenselessError("the way that a card is played cannot depend on that")
    match ability:
        case traits.Static():
            return ability._replace(condition=all_hold(condition, ability.condition))
        case traits.When():
            return ability._replace(patterns=tuple(map(guarded, ability.patterns)))
        case traits.Instead():
            return ability._replace(pattern=guarded(ability.pattern))
        case traits.Activated() | traits.Repeatable():
            return ability._replace(prices=(("only_if", condition), *ability.prices))
    return (
        ability if _is_keyword(ability, "Meditate") else traits.Static("static", condition, SELF, (ability,))
    )


def is_zealbond(ability: traits.Trait) -> bool:
    if isinstance(ability, traits.Static):
        condition = ability.condition
    elif isinstance(ability, traits.When):
        condition = ability.patterns[0].condition
    elif isinstance(ability, traits.Instead):
        condition = ability.pattern.condition
    else:
        return isinstance(ability, (traits.Activated, traits.Repeatable)) and ability.prices[:1] == (
            ("only_if", _BOND),
        )
    return condition is not None and (condition == _BOND or condition[:2] == ("and", _BOND))


@lru_cache(maxsize=4096)
def zealbonds(face: Face) -> tuple[traits.Trait, ...]:
    return tuple(ability for _, ability in face.typed_abilities if is_zealbond(ability))


def _zealbond(abilities: Any) -> list[Node]:
    for ability in map(traits.read_trait, flat([abilities])):
        patterns = ability.patterns if isinstance(ability, traits.When) else ()
        own_events = {pattern.event for pattern in patterns if pattern.subject == SELF}
        if _is_keyword(ability, "Meditate") or own_events.intersection(_OF_BEINGS):
            raise SenselessError("a Zeal is no being, so that would never happen to it")
    return _only_while(_BOND, abilities)


def _when(name: str, subject: Node, effect: Node, condition: Node | None = None) -> Node:
    return ("when", (event(name, subject, None, condition),), effect)


def _kin(group: Group) -> Node:
    return ("count", group.cards(None, *(t for t in (("other",), ("whose", YOU)) if t not in group.filters)))


def _kinship(group: Group, grant: Node) -> Any:
    _, who, given = grant
    if not all(isinstance(traits.read_trait(trait), traits.Boost) for trait, _ in given):
        raise SenselessError('only a number can be had "for each"')
    boosts = [(traits.Boost(*trait), until) for trait, until in given]
    grown = tuple(
        (each._replace(amount=("times", each.amount, _kin(group))), until) for each, until in boosts
    )
    return static(None, ("give", who, grown))


# Prices


def _prices(prices: Sequence[Node]) -> tuple[Node, ...]:
    """Each price is checked by itself before any is paid, so no two may draw on the same cards."""
    kinds = [price[0] for price in prices]
    if len(set(kinds)) < len(kinds):
        raise SenselessError("it names one kind of cost twice; join them into one")
    rotated = next((price[1] for price in prices if price[0] == "rotate"), ("nothing", None))
    if "pay_zeal" in kinds and rotated[:2] == ("cards", "zeal"):
        raise SenselessError("it both pays and rotates Zeal; join them into one")
    itself = rotated[:2] == ("only", SELF)
    ordered = sorted(prices, key=lambda price: (price[0] != "rotate", price[0] != "pay_zeal"))
    return tuple((*price[:3], itself) if price[0] == "pay_zeal" else price for price in ordered)


def _extra_cost(prices: Sequence[Node]) -> Node:
    if any(p[0] == "pay_zeal" or (p[0] == "rotate" and p[1][:2] == ("cards", "zeal")) for p in prices):
        raise SenselessError("Zeal belongs in the card's cost")
    # The card is still in the hand when it is asked whether the hand can pay.
    apart = [("discard", narrowed(p[1], ("other",))) if p[0] == "discard" else p for p in prices]
    return ExtraCost("extra_cost", _prices(apart))


def _among(word: str, allowed: Sequence[str], what: str) -> str:
    if word.capitalize() not in allowed:
        raise SenselessError(f'"{word}" is no {what}; they are {", ".join(allowed)}')
    return word.capitalize()


def _zeal_price(*shares: tuple[int, str | None]) -> Node:
    total = sum(count for count, _ in shares)
    if total > MOST_ZEAL:
        raise SenselessError(f"nobody has more than {MOST_ZEAL} Zeal")
    symbols = tuple(_among(colour, COLOURS, "colour") for n, colour in shares if colour for _ in range(n))
    return ("pay_zeal", total, symbols, False)


def _typed(word: str) -> str:
    return _among(word, tuple(RANGES), "type of attack")


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "unrotated": lambda: _UNROTATED,
    "face_down": lambda: ("marked", FACE_DOWN),
    "next_to_this": lambda: ("near", SELF, 1),
    "next_to": lambda cards: ("near", cards, 1),
    "within_slots": lambda steps, cards: ("near", cards, steps),
    "manipulate_ability": lambda effect: _when("turn_starts", YOU, ("manipulate", effect)),
    "gravengeance": lambda effect: _when("destroyed", SELF, effect),
    "meditate": lambda effect: [
        ("keyword", "Meditate", None),
        _when("turn_starts", YOU, effect, ("fit", SELF, (("marked", "meditating"),))),
    ],
    "summons": lambda player, cards: [event("enters", narrowed(cards, ("whose", player)))],
    "monomyth": lambda effect: _when("attacks", SELF, effect),
    "bond_of_unity": lambda turns, effect: _when("turn_starts", turns or YOU, effect, _IN_COMPANY),
    "heal_ability": lambda amount, prices: (
        "activated",
        _prices(prices),
        ("effect", ("heal", _OTHERS.cards((1, 1), ("target",)), amount)),
    ),
    "zealbond": _zealbond,
    "solitude": lambda abilities: _only_while(_ALONE, abilities),
    "kinship": _kinship,
    "kinship_when": lambda events, group, effect: ("when", tuple(events), ("for_each", _kin(group), effect)),
    "activated": lambda prices, effect: ("activated", _prices(prices), effect),
    "repeatable": lambda times, prices, effect: ("activated", _prices(prices), effect, times),
    "extra_cost": _extra_cost,
    "rotate_price": lambda cards: ("rotate", narrowed(cards, _UNROTATED, ("whose", YOU))),
    "zeal_price": _zeal_price,
    "some_zeal": lambda count, colour: (count, colour),
    "negate": lambda cards: ("negate", narrowed(cards, ("in", "pending", None), ("other",))),
    "typed": _typed,
    "inevitable_typed": lambda word: f"{INEVITABLE} {_typed(word)}",
    "attack_bonus": lambda amount: ("boost", ATTACK_BONUS, amount),
    "defence_bonus": lambda amount: ("boost", DEFENCE_BONUS, amount),
    "cant_move_or_attack": lambda: [("cant_move",), ("cant_attack", None)],
}

# Fields


def _check(type: str, stats: Mapping[str, Any]) -> list[str]:
    faults = []
    cost, symbols = stats["cost"], stats["symbols"]
    if cost > MOST_ZEAL:
        faults.append(f"cost is {cost}, and nobody has more than {MOST_ZEAL} Zeal")
    if len(symbols) > cost:
        faults.append(f"cost is {cost}, less than its symbols ({', '.join(symbols)}), which it counts too")
    if type == "being":
        if not stats["hp"]:
            faults.append("hp is 0, so it would die at once")
        faults += _check_three("attacks", stats["attacks"], read_attack)
        faults += _check_three("defences", stats["defences"], read_defence)
    return faults


def _check_three(field: str, written: Sequence[str], read: Callable[[str], Sequence[Any]]) -> list[str]:
    if len(written) != 3:
        return [f"{field} must be a list of exactly 3, each in its own quotes, not of {len(written)}"]
    faults = []
    for each in written:
        try:
            if read(each)[0] > MOST_ZEAL:
                faults.append(f"{field} has {quoted(each)}, and nobody has more than {MOST_ZEAL} Zeal")
        except ValueError as wanted:
            faults.append(f"{field} has {quoted(each)}, not {wanted}")
    return faults


def _check_text(face: Face) -> str | None:
    for _, ability in face.typed_abilities:
        if any(part[:2] in _OF_PLAYING for part in parts(ability) if part != ability):
            return "Trick and Back-up say how a card is played, so they must be printed on it by themselves"
        at_home = (
            ability.kind in ("spell", "extra_cost") or _is_keyword(ability, "Trick") or is_zealbond(ability)
        )
        if face.type != "being" and not at_home:
            return f"a {face.type} never stands on the field, so only Trick and Zealbond are for it to have"
    return wasted_grant(face, field="field", stats=BOOSTED, for_players=_OF_PLAYERS)


VOCABULARY = Vocabulary(
    types=("being", "zeitgeist", "hazard"),
    spells=("zeitgeist", "hazard"),
    stats={
        "colour": Stat(str, among=COLOURS),
        "cost": Stat(int),
        "symbols": Stat(tuple, default=(), among=COLOURS),
        "subtypes": Stat(tuple, on=("being",), default=()),
        "move": Stat(int, on=("being",)),
        "hp": Stat(int, on=("being",)),
        "attacks": Stat(tuple, on=("being",), describes=False),
        "defences": Stat(tuple, on=("being",), describes=False),
        "weakness": Stat(tuple, on=("being",), default=(), among=tuple(RANGES), describes=False),
        "resistance": Stat(tuple, on=("being",), default=(), among=tuple(RANGES), describes=False),
    },
    keywords=("Back-up", "Mount", "Retreat", "Trick", "Zeitguard"),
    synonyms={
        "creature": "being",
        "defense": "defence",
        "movement": "move",
        "board": "field",
        "life point": "life",
        "zeal card": "zeal",
    },
    dashed=(
        "Bond of unity",
        "Gravengeance",
        "Heal N",
        "Kinship",
        "Manipulate",
        "Meditate",
        "Monomyth",
        "Solitude",
        "Zealbond",
    ),
    out_of_play=("Zealbond",),
    meanings=MEANINGS,
    borrows=("health",),
    check=_check,
    check_text=_check_text,
)
