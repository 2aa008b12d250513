"""What the keywords that lead an ability mean, and the prices of abilities."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from domain.cards.compiler.everyday import shaping, terms
from domain.cards.compiler.everyday.meaning import abilities as everyday
from domain.cards.compiler.everyday.meaning.grants import times
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import SELF, YOU, Group, SenselessError, all_hold, event, flat
from domain.cards.compiler.sentences import parts, uses
from domain.table import traits
from domain.table.face import Face, Node

COLOUR_NAMES = {"pink": "Wind", "green": "Earth", "red": "Fire", "blue": "Water", "black": "Dark"}
COLOURS = tuple(COLOUR_NAMES.values())
MOST_ZEAL = 6

_BOND = ("zealbond",)
_UNROTATED = ("not", ("marked", "rotated"))
_OTHERS = Group("being", (("is", "being"), ("other",)))
_ALONE = ("compare", ("count", _OTHERS.cards(None, ("whose", YOU))), "exactly", 0)
_IN_COMPANY = ("compare", ("count", _OTHERS.cards(None, ("whose", YOU), ("near", SELF, 1))), "at least", 1)
_OF_BEINGS = ("attacks", "attacked", "damaged", "defends", "destroyed", "enters", "healed", "leaves", "moves")


def is_keyword(trait: traits.Trait, name: str) -> bool:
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
        ability if is_keyword(ability, "Meditate") else traits.Static("static", condition, SELF, (ability,))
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
        if is_keyword(ability, "Meditate") or own_events.intersection(_OF_BEINGS):
            raise SenselessError("a Zeal is no being, so that would never happen to it")
    return _only_while(_BOND, abilities)


def _when(name: str, subject: Node, effect: Node, condition: Node | None = None) -> Node:
    return ("when", (event(name, subject, None, condition),), effect)


def _kin(group: Group) -> Node:
    return ("count", group.cards(None, *(t for t in (("other",), ("whose", YOU)) if t not in group.filters)))


def _kinship(group: Group, grant: Node) -> Any:
    if grant[0] != "give":
        raise SenselessError("nothing says when it happens")
    _, who, given = grant
    grown = tuple((times(trait, _kin(group))[0], until) for trait, until in given)
    return everyday.static(None, ("give", who, grown))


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


def extra_cost(prices: Sequence[Node]) -> Node:
    if any(p[0] == "pay_zeal" or (p[0] == "rotate" and p[1][:2] == ("cards", "zeal")) for p in prices):
        raise SenselessError("Zeal belongs in the card's cost")
    return everyday.extra_cost(_prices(prices))


def among(word: str, allowed: Sequence[str], what: str) -> str:
    if word.capitalize() not in allowed:
        raise SenselessError(f'"{word}" is no {what}; they are {", ".join(allowed)}')
    return word.capitalize()


def _zeal_price(*shares: tuple[int, str | None]) -> Node:
    total = sum(count for count, _ in shares)
    if total > MOST_ZEAL:
        raise SenselessError(f"nobody has more than {MOST_ZEAL} Zeal")
    symbols = tuple(among(colour, COLOURS, "colour") for n, colour in shares if colour for _ in range(n))
    return ("pay_zeal", total, symbols, False)


def with_prices_in_order(ability: Node) -> Node:
    conditions = tuple(price for price in ability[1] if price[0] == "only_if")
    return ("activated", (*conditions, *_prices([p for p in ability[1] if p[0] != "only_if"])), *ability[2:])


def _restated(name: str, events: Any, effect: Node) -> Node:
    """A card may spell out its keyword's trigger, and narrow it."""
    if events is None:
        return _when(name, SELF, effect)
    if any(
        each[2] != SELF or {"leaves": "destroyed"}.get(each[1], each[1]) != name for each in flat([events])
    ):
        raise SenselessError("the keyword has a trigger of its own, and this is another")
    return everyday.when(events, effect)


def _not_for_good(effect: Node, *, growing: bool = False) -> Node:
    """What is given anew every turn must say how long it lasts. HP need not, nor a boost if `growing`."""
    for part in (part for part in parts(effect) if part[:1] == ("give",)):
        for trait, until in part[2]:
            grows = trait[0] == "boost" and (growing or trait[1] in ("hp", terms.HEALTH))
            if until is None and not grows and trait[0] not in ("attacks_again", "costs", "when"):
                raise SenselessError('it has two readings: add "until end of turn", or "permanently"')
    return effect


def _meditate(turns: Node | None, effect: Node) -> list[Node]:
    if turns not in (None, YOU):
        raise SenselessError("Meditate happens as your own turn begins")
    musing = ("fit", SELF, (("marked", "meditating"),))
    return [
        ("keyword", "Meditate", None),
        _when("turn_starts", YOU, _not_for_good(effect, growing=True), musing),
    ]


def _heals_another(ability: Any, *said: Any) -> Any:
    """Heal does not heal its own card."""

    def change(part: Any) -> Any:
        match part:
            case ("heal", ("cards", *_) as cards, *rest) if ("other",) not in cards[3]:
                return ("heal", narrowed(cards, ("other",)), *rest)
        return part

    if not uses(tuple(flat([ability])), "heal"):
        raise SenselessError('Heal needs what is healed, as in "target being recovers 2 HP"')
    everyday.check_number("Heal", said[0] if isinstance(said[0], int) else None, ability)
    return terms.rewritten(ability, change)


def _heals_for(*said: Any) -> Any:
    *_, prices, effect = said
    if effect[1][0] in ("rotate", "discard", "pay_zeal", "pay"):
        raise SenselessError("that is a part of the price")
    return _heals_another(("activated", _prices(prices), effect), *said)


def _kinship_of(kind: str | None, abilities: Any) -> Any:
    """Either the ability does its own counting, or the keyword names the kind to count."""
    if uses(tuple(flat([abilities])), "count"):
        return abilities
    if kind is None or any(each[0] != "boost" for each in flat([abilities])):
        raise SenselessError('Kinship needs "for each", and the kind of being that counts')
    return ("static", None, SELF, tuple(times(abilities, _kin(Group("being", (("is", kind),))))))


def _zealbond_effect(effect: Node) -> list[Node]:
    return _zealbond(shaping.priced(everyday.usable(effect)))


def turned(cards: Node, degrees: int) -> Node:
    if degrees != 90:
        raise SenselessError("text rotates a card only by 90 degrees")
    return cards


def _rotate_price(cards: Node = SELF, degrees: int = 90) -> Node:
    return ("rotate", narrowed(turned(cards, degrees), _UNROTATED, ("whose", YOU)))


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "unrotated": lambda: _UNROTATED,
    "manipulate_ability": lambda effect: _when("turn_starts", YOU, ("manipulate", effect)),
    "gravengeance": lambda events, effect: _restated("destroyed", events, effect),
    "meditate": _meditate,
    "monomyth": lambda events, effect: _restated("attacks", events, effect),
    "bond_of_unity": lambda turns, effect: _when(
        "turn_starts", turns or YOU, _not_for_good(effect), _IN_COMPANY
    ),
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
    "extra_cost": lambda *said: extra_cost(said[-1]),
    "rotate_price": _rotate_price,
    "zeal_price": _zeal_price,
    "some_zeal": lambda count, colour: (count, colour),
    "heals_for": _heals_for,
    "heals_when": lambda *said: _heals_another(said[-1], *said),
    "heals_freely": lambda *said: _heals_another(("activated", (), said[-1]), *said),
    "zealbond_priced": lambda prices, effect: _zealbond(("activated", _prices(prices), effect)),
    "zealbond_effect": _zealbond_effect,
    "kinship_of": _kinship_of,
    "rotate_itself": _rotate_price,
    "last_extra_cost": lambda *said: extra_cost(said[-1]),
}
