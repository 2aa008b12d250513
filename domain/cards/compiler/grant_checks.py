"""Finds a grant that could have no effect on the card or player that gets it."""

from collections.abc import Container, Iterator

from domain.cards.compiler.sentences import parts
from domain.engine.effects.context import PLAYERS
from domain.table.face import Face, Node
from domain.table.traits import SELF, Boost, Instead, Static, Trait, When, description, read_trait

_OF_A_SPELL = tuple(("proof", deed) for deed in ("countered", "delayed", "hastened"))
_OF_PLAYERS_ALONE = ("skips", "cant_play", "cant_draw", "cant_gain", "frozen", "timeless", "extra_zeal")
_OF_ANY_PLAYER = ("takes", "deals", "costs", *_OF_PLAYERS_ALONE)


def suits_a_spell(ability: Trait) -> bool:
    """Whether it is what a spell does, or is about the playing of it."""
    if isinstance(ability, Static):
        return ability.who == SELF and all(map(suits_a_spell, ability.traits))
    return ability.kind in ("spell", "extra_cost", "costs") or ability[:2] in _OF_A_SPELL


def wasted_grant(
    face: Face, *, field: str, stats: tuple[str, ...], for_players: Container[str]
) -> str | None:
    """`stats` are those that a boost can change, and `for_players` the traits that a player can have."""
    for _, ability in face.abilities:
        for boost in (Boost(*part) for part in parts(ability) if part[:1] == ("boost",)):
            if boost.stat not in stats:
                return f"{boost.stat} cannot be changed; these can: {', '.join(stats)}"
        for who, trait in _grants(ability):
            suits = trait.kind in for_players or trait.kind in _OF_ANY_PLAYER
            if who[0] in PLAYERS and not suits and not isinstance(trait, When | Instead):
                return "only a card can have that, and not a player"
            if who[0] not in PLAYERS and trait.kind in _OF_PLAYERS_ALONE:
                return "only a player can have that, and not a card"
            filters = cards.filters if (cards := description(who)) else ()
            if isinstance(trait, Boost) and any(test[0] == "in" and test[1] != field for test in filters):
                return f"a card's numbers can be changed only in the {field}"
    return None


def _grants(ability: Node) -> Iterator[tuple[Node, Trait]]:
    if ability[0] in _OF_PLAYERS_ALONE:
        yield SELF, read_trait(ability)
    for part in parts(ability):
        match part:
            case ("static", _, who, traits):
                yield from ((who, read_trait(trait)) for trait in traits)
            case ("give", who, given):
                yield from ((who, read_trait(trait)) for trait, _ in given)
