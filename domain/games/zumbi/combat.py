"""Attacks, the shielding of the backline, and the five named abilities (ZU-4, ZU-8)."""

from collections.abc import Mapping
from functools import partial

from domain.engine.decision import Option, Play, Player
from domain.engine.everyday.traits import ATTACK
from domain.engine.obstacles import Obstacle
from domain.games.zumbi.board import BEHIND, BESIDE, NEIGHBOURS, by_slot, slot_of
from domain.games.zumbi.state import BrawlState
from domain.table.table import Card

BURNS = ("burning", "burning later")
"""The marks that hold the acid due at the start of a unit's next turn, and of the one after."""
_NEW = Obstacle("ZU-4", "it was played this turn")
_SPENT = Obstacle("ZU-4", "it has attacked this turn")
_NO_TARGET = Obstacle("ZU-4", "there is no enemy unit that it can attack")


def shielded(brawl: BrawlState, player: Player) -> dict[Card, Card]:
    """The player's shielded units, each with a unit that shields it."""
    covered: dict[str, Card] = {}
    for unit in player["arena"]:
        if behind := BEHIND.get(slot_of(unit)):
            covered[behind] = unit
            for beside in BESIDE[behind] if brawl.having(unit, "Gutter Wall") else ():
                covered.setdefault(beside, unit)
    return {unit: covered[slot] for unit in player["arena"] if (slot := slot_of(unit)) in covered}


def attacks(brawl: BrawlState, player: Player) -> list[Option]:
    ready = brawl.allowed("attack", player["arena"], partial(_unready, brawl))
    safe = shielded(brawl, player.opponent) if ready else {}
    able = brawl.allowed("attack", ready, lambda unit: None if targets(brawl, unit, safe) else _NO_TARGET)
    return [Option("attack_with", unit) for unit in able]


def _unready(brawl: BrawlState, unit: Card) -> Obstacle | None:
    if "new" in unit.marks and not brawl.having(unit, "haste"):
        return _NEW
    return _SPENT if "attacked" in unit.marks and not brawl.may_attack_again(unit) else None


def _is_ready(brawl: BrawlState, unit: Card) -> bool:
    return unit.zone.name == "arena" and _unready(brawl, unit) is None


def targets(brawl: BrawlState, attacker: Card, safe: Mapping[Card, Card]) -> list[Card]:
    """`safe` are the enemy's shielded units."""
    reached = list(brawl.controller(attacker).opponent["arena"])
    for unit, wall in safe.items() if safe and not brawl.having(attacker, "Neon Pierce") else ():
        if brawl.having(attacker, "ignores_walls") and BEHIND[slot_of(wall)] != slot_of(unit):
            continue
        reached.remove(unit)
        if brawl.inquiry:
            how = "" if BEHIND[slot_of(wall)] == slot_of(unit) else ", which has Gutter Wall"
            brawl.rule_out(
                Obstacle("ZU-4", "that unit is shielded by {0}{1}", wall, how), "attack", attacker, unit
            )
    return brawl.attackable(attacker, reached)


def attack(brawl: BrawlState, attacker: Card) -> Play[None]:
    player = brawl.controller(attacker)

    def options() -> list[Option]:
        safe = shielded(brawl, player.opponent)
        return [
            Option("pierce" if unit in safe else "attack", attacker, unit, slot_of(unit))
            for unit in (targets(brawl, attacker, safe) if _is_ready(brawl, attacker) else ())
        ]

    with brawl.chosen("ZU-4"):
        chosen = yield from brawl.pick(player, Option("target", attacker), options)
        if chosen is None or not isinstance(target := chosen.target, Card):
            return
        brawl.fight = (attacker, target)
        brawl.note("pierces" if chosen.verb == "pierce" else "attacks", attacker, target)
        brawl.mark(attacker, "attacked", True)
        moves = (attacker.moves, target.moves)
        brawl.triggers.happen("attacks", attacker, target)
        yield from brawl.announce("attacked", target, attacker)
        if (turned_on := brawl.fight[1]) is not target and isinstance(turned_on, Card):
            target, moves = turned_on, (moves[0], turned_on.moves if brawl.in_play(turned_on) else -1)
        if moves == (attacker.moves, target.moves):
            strength, terms = brawl.stat(attacker, "atk"), brawl.terms(attacker, "atk")
            brawl.damage(target, strength, attacker, terms=terms, by=ATTACK)
            brawl.announce_fought(brawl.fights())
        brawl.fight = None
        brawl.end_battle([(attacker, target)])


def after_damage(brawl: BrawlState, source: Card, victim: Card, dealt: int) -> None:
    """ZU-15."""
    if (acid := brawl.amount(source, "Acid Burn")) > 0:
        with brawl.because("Acid Burn"):
            splash(brawl, victim, acid)
    if brawl.having(source, "Lifesteal"):
        with brawl.because("Lifesteal"):
            brawl.heal(source, dealt)


def splash(brawl: BrawlState, unit: Card, acid: int) -> None:
    for mark in () if brawl.having(unit, "acidproof") else BURNS:
        brawl.mark(unit, mark, unit.marks.get(mark, 0) + acid)


def burn(brawl: BrawlState, player: Player) -> None:
    now, later = BURNS
    for unit in player["arena"]:
        if now in unit.marks or later in unit.marks:
            with brawl.because("Acid Burn"):
                brawl.note("burns", unit)
                brawl.damage(unit, unit.marks.get(now, 0))
                brawl.mark(unit, now, unit.marks.get(later))
                brawl.mark(unit, later, None)


def glow(brawl: BrawlState, player: Player) -> None:
    standing = by_slot(player["arena"])
    for unit in player["arena"]:
        if (amount := brawl.amount(unit, "Neon Glow")) > 0:
            near = [standing[slot] for slot in NEIGHBOURS.get(slot_of(unit), ()) if slot in standing]
            if hurt := [each for each in near if "damage" in each.marks]:
                with brawl.because("Neon Glow"):
                    brawl.note("glows", unit)
                    for each in hurt:
                        brawl.heal(each, amount)
