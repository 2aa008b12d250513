"""What the phrases of grants.lark for changes to damage, and for protection, mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.meaning.grants import give, only_while, times
from domain.cards.compiler.everyday.terms import ANY_UNIT, HOLDER, SPELL
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    YOU,
    SenselessError,
    Timed,
    Until,
    every,
)
from domain.cards.compiler.sentences import parts
from domain.engine.everyday.traits import ATTACK, EFFECT, REDIRECTED, UNREDUCED, Deals, Proof, Takes
from domain.table.face import Node
from domain.table.traits import description

NO_DAMAGE, HALF, DOUBLE = ("scaled", 0, 1), ("scaled", 1, 2), ("scaled", 2, 1)

_SPELLS = every("card", ("is", SPELL))


class Harm(NamedTuple):
    """What some damage, or some other effect, comes from."""

    by: str | None = None
    sources: Node | None = None


class Hurt(NamedTuple):
    """Damage, by who takes it. With no victim it is all that the harm's sources deal."""

    victim: Node | None
    harm: Harm


class Change(NamedTuple):
    change: Node
    by: str | None


def _with(harm: Harm | None, by: str | None) -> Harm:
    return (harm or Harm())._replace(by=by or (harm and harm.by))


def _takes(change: Change, harm: Harm | None = None, period: str | None = None) -> Node:
    by, sources = _with(harm, change.by)
    match change.change:
        case ("plus", int() as size) if size < 0 and not (by or sources or period):
            return ("armour", -size)
    if change.change == NO_DAMAGE and not (by or sources or period):
        return ("cant_be_damaged",)
    return Takes("takes", change.change, by, sources, period)


def _hurt(hurt: Hurt, change: Node, period: str | None = None) -> Node:
    victim, harm = hurt
    if victim is not None:
        return give(victim, _takes(Change(change, None), harm, period))
    if period or change[0] == "absorbed":
        raise SenselessError("it does not say whose damage is prevented")
    return give(harm.sources or ANY_UNIT, Deals("deals", change, harm.by))


def _hurt_anyone(by: str | None, sources: Node | None) -> Hurt:
    if not sources and by != ATTACK:
        raise SenselessError("it does not say whose damage that is")
    return Hurt(None, Harm(by, sources))


def _effects(*side: Any) -> Node:
    return every("card", ("whose", OPPONENT)) if side else every("card")


def _by_sources(sources: Node) -> Harm:
    """Bare "effects" are whatever is no attack. A kind of card is that card, by attack or by effect."""
    filters = cards.filters if (cards := description(sources)) else ()
    if cards and cards.noun == "card" and isinstance(sources, _Effects):
        return Harm(EFFECT, sources if filters else None)
    return Harm(None, sources)


class _Effects(tuple[Any, ...]):
    """Cards that were called "effects" or "abilities"."""


def _cant_be(passives: Sequence[str], harm: Harm | None) -> list[Node]:
    by, sources = harm or Harm()
    found: list[Node] = []
    for what in passives:
        if what == "attacked" or (what == "targeted" and by == ATTACK):
            found.append(("cant_be_attacked", sources))
        elif what == "damaged":
            found.append(_takes(Change(NO_DAMAGE, None), harm))
        elif what in ("healed", "destroyed") and harm is None:
            found.append((f"cant_be_{what}",))
        elif by == ATTACK:
            raise SenselessError(
                f'a card is not {what} by an attack itself; say "takes no damage from attacks"'
            )
        else:
            found.append(Proof("proof", what, sources))
            found += [("cant_be_attacked", None)] if what == "targeted" and harm is None else []
    return found


def _whichever(victim: Node) -> Node:
    """In "if an ally would take damage", that is each ally."""
    described = description(victim)
    return described._replace(how_many=None) if described and ("target",) not in described.filters else victim


def _deals(change: Change, victims: Node | None, by: str | None) -> Node:
    if any(
        part[0] in terms.POSITIONS and part[1] in (IT, terms.TARGET)
        for part in parts(victims)
        if len(part) > 1
    ):
        raise SenselessError("that is further damage, to cards that the attack itself does not hit")
    return Deals("deals", change.change, by or change.by, victims)


def _redirected(bearer: Node) -> Node:
    if bearer[0] not in ("self", "attached_unit", "you", "opponent"):
        raise SenselessError('damage can be redirected only to "this card" or to a player')
    return (REDIRECTED, bearer)


def _hurt_redirected(hurt: Hurt, bearer: Node, period: str | None = None) -> Node:
    if hurt.victim is None:
        raise SenselessError("it does not say whose damage is redirected")
    return _hurt(hurt, _redirected(bearer), period)


def _of_attacks(harm: Harm) -> Harm:
    if harm.by != ATTACK:
        raise SenselessError("only a loss from attacks can be prevented")
    return harm


def _attacks_on_deal(victim: Node, change: Change) -> Node:
    if description(victim) and not any(t == ("whose", YOU) or t[0] in terms.POSITIONS for t in victim[3]):
        raise SenselessError("it does not say whose attacks those are")
    return give(victim, _takes(change, Harm(ATTACK)))


def _next_hit(victim: Node, harm: Harm | None, until: Until | None, change: Change) -> Node:
    if (described := description(victim)) and ("target",) not in described.filters:
        raise SenselessError('it has two readings: once in all, or once for each card. Write "target"')
    return give(victim, Timed(_takes(change, harm, "stay"), until and until.when))


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "less_damage": lambda amount, by: Change(("plus", -amount), by),
    "more_damage": lambda amount, by: Change(("plus", amount), by),
    "no_damage": lambda by: Change(NO_DAMAGE, by),
    "half_damage": lambda by: Change(HALF, by),
    "double_damage": lambda by: Change(DOUBLE, by),
    "capped_damage": lambda most: Change(("capped", most), None),
    "capped_attack_damage": lambda most: Change(("capped", most), ATTACK),
    "takes": _takes,
    "takes_first": lambda change, period: _takes(change, None, period),
    "takes_none": lambda harm=None: _takes(Change(NO_DAMAGE, None), harm),
    "takes_none_by": lambda by: _takes(Change(NO_DAMAGE, by)),
    "takes_no_attacks": lambda: _takes(Change(NO_DAMAGE, ATTACK)),
    "takes_no_spell_damage": lambda: _takes(Change(NO_DAMAGE, None), Harm(None, _SPELLS)),
    "takes_at_most": lambda most: _takes(Change(("capped", most), None)),
    "takes_at_most_from_attacks": lambda most: _takes(Change(("capped", most), ATTACK)),
    "absorbs": lambda amount: _takes(Change(("absorbed", amount), None)),
    "divine_shield": lambda: _takes(Change(NO_DAMAGE, None), None, "stay"),
    "deals": _deals,
    "deals_each": lambda change, amount: times(Deals("deals", change.change, change.by), amount),
    "deals_none": lambda: Deals("deals", NO_DAMAGE),
    "would_be_hurt": lambda victim, harm, change: give(_whichever(victim), _takes(change, harm)),
    "next_hit_for": _next_hit,
    "lessened_by": lambda amount: Change(("plus", -amount), None),
    "prevented": lambda: Change(NO_DAMAGE, None),
    "by_attacks": lambda: Harm(ATTACK),
    "by_anything": Harm,
    "by_attacks_of": lambda cards: Harm(ATTACK, cards),
    "by_sources": _by_sources,
    "any_effects": lambda *side: _Effects(_effects(*side)),
    "spells": lambda: _SPELLS,
    "hurt_to": lambda by, victim, harm: Hurt(victim, _with(harm, by)),
    "hurt_holder": lambda by, harm: Hurt(HOLDER, _with(harm, by)),
    "hurt_anyone": _hurt_anyone,
    "attack_on": lambda victim: Hurt(victim, Harm(ATTACK)),
    "attack_on_holder": lambda: Hurt(HOLDER, Harm(ATTACK)),
    "hurt_prevented": lambda hurt: _hurt(hurt, NO_DAMAGE),
    "hurt_halved": lambda hurt: _hurt(hurt, HALF),
    "hurt_less": lambda hurt, amount: _hurt(hurt, ("plus", -amount)),
    "hurt_less_first": lambda amount, hurt: _hurt(hurt, ("plus", -amount)),
    "hurt_capped": lambda hurt, most: _hurt(hurt, ("capped", most)),
    "hurt_absorbed": lambda amount, hurt: _hurt(hurt, ("absorbed", amount)),
    "first_hurt_absorbed": lambda amount, hurt, period: _hurt(
        # The first of each attack's damage is so much less every time.
        hurt,
        ("plus", -amount) if hurt.harm.by == ATTACK and not period else ("absorbed", amount),
        period,
    ),
    "next_hurt_prevented": lambda hurt: _hurt(hurt, NO_DAMAGE, "stay"),
    "first_hurt_prevented": lambda hurt, period: _hurt(hurt, NO_DAMAGE, period or "stay"),
    "cant_be": _cant_be,
    "cant_be_aimed_at": lambda harm: _cant_be(["targeted"], harm),
    "unaffected": lambda sources: Proof("proof", "affected", _by_sources(sources).sources),
    "stunproof": lambda: Proof("proof", "stunned"),
    "hexproof": lambda: Proof("proof", "targeted", _effects("enemy")),
    "redirected_to": lambda bearer: Change(_redirected(bearer), None),
    "hurt_redirected": _hurt_redirected,
    "first_hurt_redirected": lambda hurt, period, bearer: _hurt_redirected(hurt, bearer, period),
    "takes_hurt_instead": lambda bearer, hurt: _hurt_redirected(hurt, bearer),
    "takes_when_attacking": lambda change: only_while(_takes(change, Harm(ATTACK)), ("attacking_now", None)),
    "would_lose_by": lambda player, _, harm, change: give(player, _takes(change, _of_attacks(harm))),
    "loss_from": lambda _, player, harm: Hurt(player, _of_attacks(harm)),
    "cant_lose_by": lambda _, harm: _takes(Change(NO_DAMAGE, None), _of_attacks(harm)),
    "that_damage": lambda: Hurt(None, Harm(ATTACK, terms.ATTACKER)),
    "attacks_on_deal": _attacks_on_deal,
    "loses_less": lambda less, _, harm: _takes(Change(("plus", -less), None), _of_attacks(harm)),
    "unreduced": lambda: Deals("deals", (UNREDUCED,)),
}
