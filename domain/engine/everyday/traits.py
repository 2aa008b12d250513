"""The traits that the everyday mechanics look for, and how each reads back."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from domain.engine.effects.english.abilities import say_prices
from domain.engine.effects.english.actions import for_each
from domain.engine.effects.english.speaker import Speaker
from domain.engine.effects.language import Language
from domain.table.face import Node
from domain.table.traits import Amount

TAUNT, STUNNED = "Taunt", "Stunned"
MEANINGS = {
    TAUNT: "An attacker that can attack a card with Taunt must attack one.",
    STUNNED: "It can't attack until its player's next turn is over.",
}
"""For the guide of each game that has these."""
ATTACK, EFFECT = "attack", "effect"
REDIRECTED, UNREDUCED = "redirected", "unreduced"
FREE = -99
"""The change of cost that leaves nothing to pay."""
HEALTH_LEFT, FULL_HEALTH = "health left", "full health"
Say = Callable[[Any], str]


class Takes(NamedTuple):
    """A change to the damage that its holder takes."""

    kind: Literal["takes"]
    change: Node
    """("plus", amount), ("down_to", amount, least), ("scaled", numerator, denominator), ("capped", most),
    ("absorbed", in all), or ("redirected", whoever takes it instead)."""
    by: str | None = None
    """`ATTACK` or `EFFECT`, if only such damage is changed."""
    sources: Node | None = None
    period: str | None = None
    """If given, only the first hit of each such period is changed."""


class Deals(NamedTuple):
    """A change to the damage that its holder deals. A player's is for those cards that `sources` names."""

    kind: Literal["deals"]
    change: Node
    by: str | None = None
    victims: Node | None = None
    sources: Node | None = None


class Costs(NamedTuple):
    """A change to what a card costs. A player's is for their cards that `cards` describes."""

    kind: Literal["costs"]
    change: Amount
    cards: Node | None = None
    period: str | None = None
    """If given, only the first such card of each period is changed."""


class Proof(NamedTuple):
    """The effects of the cards that `sources` describes cannot do that to its holder."""

    kind: Literal["proof"]
    against: str
    """"targeted", "affected", "destroyed", "exiled", "moved", "countered", "rotated" or "stunned"."""
    sources: Node | None = None


class ExtraCost(NamedTuple):
    """The trait of a card that costs something more, or can be played only at times."""

    kind: Literal["extra_cost"]
    prices: tuple[Node, ...]


PERIODS = {"turn": "each turn", "round": "each round", "game": "in the game", "stay": "while it is in play"}


def more_or_less(say: Speaker, amount: Amount, what: str = "") -> str:
    """ "1 less damage for each enemy", if `what` is " damage"."""
    match amount:
        case int() if amount <= FREE:
            return f"nothing{what}" if what in ("", " to play") else f"no{what}"
        case int():
            return f"{abs(amount)} {'more' if amount > 0 else 'less'}{what}"
        case ("down_to", change, least):
            return f"{more_or_less(say, change, what)} (to a minimum of {least})"
        case ("times", int() as each, count):
            return f"{more_or_less(say, each, what)} {for_each(say, count)}"
    return f"more{what} by {say(amount)}"


def _say_change(say: Speaker, change: Node) -> str:
    match change:
        case ("plus", amount):
            return more_or_less(say, amount, " damage")
        case ("down_to", *_):
            return more_or_less(say, change, " damage")
        case ("scaled", numerator, denominator):
            return f"{'no' if not numerator else 'half' if denominator > 1 else 'double'} damage"
        case ("unreduced",):
            return "damage that can't be reduced"
        case ("capped", most):
            return f"at most {most} damage at a time"
    return f"none of the next {say(change[1])} damage"


def _say_takes(say: Speaker, change: Node, by: str | None, sources: Node | None, period: str | None) -> str:
    origin = " of ".join(filter(None, (by and f"{by}s", say(sources))))
    first = {None: "", "stay": ", the first time only"}.get(period, f", the first time each {period}")
    if change[0] == REDIRECTED:
        return f"passes damage{origin and f' from {origin}'} on to {say(change[1])}{first}"
    return f"takes {_say_change(say, change)}{origin and f' from {origin}'}{first}"


def _say_deals(say: Speaker, change: Node, by: str | None, victims: Node | None, sources: Node | None) -> str:
    means = " of ".join(filter(None, (by and f"{by}s", say(sources))))
    return (
        f"deals {_say_change(say, change)}{f' to {say(victims)}' * bool(victims)}{means and f' with {means}'}"
    )


def _say_costs(say: Speaker, change: Amount, cards: Node | None, period: str | None) -> str:
    if cards is None:
        return f"costs {more_or_less(say, change, ' to play')}"
    first = {None: "", "stay": ", the next time only"}.get(period, f", the first time each {period}")
    return f"pays {more_or_less(say, change)} to play {say(cards)}{first}"


def _say_proof(say: Speaker, against: str, sources: Node | None) -> str:
    by = say(sources) if sources else "effects" * (against == "destroyed")
    return f"can't be {against}{by and f' by {by}'}"


def _say_extra_cost(say: Speaker, prices: Sequence[Node]) -> str:
    if paid := say_prices(say, [price for price in prices if price[0] != "only_if"]):
        return f"to play this card, you must also {paid}"
    return f"this card can be played {say(prices[0])}"


TRAITS = Language()
TRAITS.wording(
    takes=_say_takes,
    deals=_say_deals,
    costs=_say_costs,
    proof=_say_proof,
    extra_cost=_say_extra_cost,
    extra_attacks=lambda say, count: f"can attack {'twice' if count == 1 else f'{count + 1} times'} a turn",
    healed_more="heals {0} more whenever it is healed",
    must_attack="must attack each turn if able",
    silenced="has no printed abilities",
    called="counts as having {0}",
    skips="skips the {0}",
    cant_play="can't play {0}",
    cant_draw="can't draw",
    cant_gain="can't gain {0}",
    on_destroys="{0} destroys {1}",
    on_fought="{0} has battled{1: %s}",
    on_has_attacked="{0} has attacked{1: %s}",
    on_gains="{0} gains",
    on_loses="{0} loses",
    on_runs_out="{0} loses the game",
    on_battle_ends="the battle ends",
)
# No card keeps these words, but a sentence that has two readings is read back before they are settled.
TRAITS.wording(
    the="the {0}",
    same="the same cards",
    itself="itself",
    x="X",
    bare="{0}",
    for_each_of="for {0}, {1}",
    limit="only if {0}",
    struck=lambda say, event, card, by_it, means: (
        f"that {say(card)} {event}" if by_it else f"that {event} {say(card)}"
    ),
    their_choice="of their choice",
    your_choice="of your choice",
    different="different",
    played_by="played by {0}",
    attack_hits="the attack deals damage",
    or_as_usual="{0}",
    has_died="{0} has been destroyed",
    attacks_again="can attack again",
    evolves_from="is an evolution",
    cant_attack_with="can't attack with {0}",
)
