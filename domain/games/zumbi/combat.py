"""Attacks, the shielding of the backline, and the five named abilities (ZU-4, ZU-8)."""

from domain.engine.decision import Option, Play, Player
from domain.games.zumbi.board import BEHIND, BESIDE, NEIGHBOURS, by_slot, slot_of
from domain.games.zumbi.state import BrawlState
from domain.table.table import Card

BURNS = ("burning", "burning later")
"""The marks that hold the acid due at the start of a unit's next turn, and of the one after."""


def shielded(brawl: BrawlState, player: Player) -> list[Card]:
    covered: list[str] = []
    for unit in player["arena"]:
        if behind := BEHIND.get(slot_of(unit)):
            covered += (behind, *BESIDE[behind]) if brawl.having(unit, "Gutter Wall") else (behind,)
    return [unit for unit in player["arena"] if slot_of(unit) in covered]


def attacks(brawl: BrawlState, player: Player) -> list[Option]:
    ready = [unit for unit in player["arena"] if _is_ready(unit)]
    safe = shielded(brawl, player.opponent) if ready else []
    return [Option("attack_with", unit) for unit in ready if targets(brawl, unit, safe)]


def _is_ready(unit: Card) -> bool:
    return unit.zone.name == "arena" and "new" not in unit.marks and "attacked" not in unit.marks


def targets(brawl: BrawlState, attacker: Card, safe: list[Card]) -> list[Card]:
    """`safe` are the enemy's shielded units."""
    player, pierces = brawl.controller(attacker), brawl.having(attacker, "Neon Pierce")
    reached = [unit for unit in player.opponent["arena"] if pierces or unit not in safe]
    return brawl.attackable(attacker, reached)


def attack(brawl: BrawlState, attacker: Card) -> Play[None]:
    player = brawl.controller(attacker)

    def options() -> list[Option]:
        safe = shielded(brawl, player.opponent)
        return [
            Option("pierce" if unit in safe else "attack", attacker, unit, slot_of(unit))
            for unit in (targets(brawl, attacker, safe) if _is_ready(attacker) else ())
        ]

    with brawl.chosen("ZU-4"):
        chosen = yield from brawl.pick(player, Option("target", attacker), options)
        if chosen is None or not isinstance(target := chosen.target, Card):
            return
        brawl.note("pierces" if chosen.verb == "pierce" else "attacks", attacker, target)
        brawl.mark(attacker, "attacked", True)
        moves = (attacker.moves, target.moves)
        brawl.triggers.happen("attacks", attacker, target)
        yield from brawl.announce("attacked", target, attacker)
        if moves == (attacker.moves, target.moves):
            brawl.damage(target, brawl.stat(attacker, "atk"), attacker)


def after_damage(brawl: BrawlState, source: Card, victim: Card, dealt: int) -> None:
    """ZU-15."""
    if (acid := brawl.amount(source, "Acid Burn")) > 0:
        with brawl.because("Acid Burn"):
            for mark in BURNS:
                brawl.mark(victim, mark, victim.marks.get(mark, 0) + acid)
    if brawl.having(source, "Lifesteal"):
        with brawl.because("Lifesteal"):
            brawl.heal(source, dealt)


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
