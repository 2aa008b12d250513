"""Attacking and blocking."""

from collections.abc import Sequence

from domain.engine.continuous.effects import Grant, Grants
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import Entity
from domain.engine.obstacles import Obstacle
from domain.games.kaijudo.battles import battle
from domain.games.kaijudo.shields import break_by_attack
from domain.games.kaijudo.state import DuelState
from domain.games.kaijudo.traits import AttackRule, Ignores
from domain.table.facts import Cause
from domain.table.table import Card
from domain.table.traits import SELF, description

_TAPPED = Obstacle("attack", "it is tapped")
_NEW = Obstacle("new creature", "it arrived this turn, and has no Fast Attack")
_UNTAPPED_TARGET = Obstacle("attack", "only a tapped creature can be attacked")
_LIMITS = {"Guard": "it has Guard", "Skirmisher": "it has Skirmisher, and attacks only creatures"}
_NO_BLOCKER = Obstacle("block", "it does not have Blocker")


def _limit(duel: DuelState, attacker: Card, has: Grants, keyword: str) -> Obstacle | None:
    if keyword not in has or any(keyword in Ignores(each.trait).keywords for each in has.get("ignores", ())):
        return None
    return duel.imposed(has[keyword][0], attacker, _LIMITS[keyword])


def _reaching(duel: DuelState, attacker: Card, key: str, target: Entity) -> Grant | None:
    """The attacker's trait of this kind that speaks of that target, if it has one."""
    for grant in duel.having(attacker, key):
        if grant.context(duel, attacker).fits(grant.as_a(AttackRule).targets, target):
            return grant
    return None


def _reaches_when_new(duel: DuelState, attacker: Card, enemy: Card) -> bool:
    if _reaching(duel, attacker, "can_attack_when_new", enemy):
        return True
    if not _reaching(duel, attacker, "as_if_tapped", enemy):
        return False
    for grant in duel.having(attacker, "can_attack_when_new"):
        if cards := description(grant.as_a(AttackRule).targets or SELF):
            others = [test for test in cards.filters if test != ("marked", "tapped")]
            if grant.context(duel, attacker).passes(enemy, others):
                return True
    return False


def attacks(duel: DuelState, player: Player) -> tuple[list[Option], list[Card]]:
    """The attacks that the player can make now, and the creatures that have to make one."""
    options, obliged = [], []
    for attacker in player["battle"]:
        found, must = targets(duel, attacker)
        for target in found:
            options.append(Option("attack", attacker, target))
        if must:
            obliged.append(attacker)
    return options, obliged


def targets(duel: DuelState, attacker: Card) -> tuple[list[Entity], bool]:
    """What the creature can attack now, and whether it has to."""
    if "tapped" in attacker.marks:
        duel.rule_out(_TAPPED, "attack", attacker)
        return [], False
    has, new = duel.continuous.of(attacker), "new" in attacker.marks
    ready = not new or "Fast Attack" in has or "evolution" in has
    eager = new and "can_attack_when_new" in has
    if obstacle := _limit(duel, attacker, has, "Guard") or (None if ready or eager else _NEW):
        duel.rule_out(obstacle, "attack", attacker)
        return [], False
    opponent = duel.controller(attacker).opponent
    found: list[Entity] = []
    if obstacle := _limit(duel, attacker, has, "Skirmisher") if ready else _NEW:
        duel.rule_out(obstacle, "attack", attacker, opponent)
    else:
        found.append(opponent)
    for enemy in opponent["battle"]:
        exposed = "tapped" in enemy.marks or (
            "can_attack" in has and _reaching(duel, attacker, "can_attack", enemy)
        )
        if (ready and exposed) or (eager and _reaches_when_new(duel, attacker, enemy)):
            found.append(enemy)
        else:
            duel.rule_out(_UNTAPPED_TARGET if ready else _NEW, "attack", attacker, enemy)
    found = duel.attackable(attacker, found)
    if "lured" in has:
        found = _narrowed(duel, attacker, "lured", found) or found
    if "must_attack" in has and not duel.triggers.times("attacks", attacker):
        owed = _narrowed(duel, attacker, "must_attack", found)
        return owed or found, bool(owed)
    return found, False


def _narrowed(duel: DuelState, attacker: Card, key: str, found: list[Entity]) -> list[Entity]:
    """The targets that the creature has to prefer. If there are any, the others are ruled out."""
    preferred = {target: grant for target in found if (grant := _reaching(duel, attacker, key, target))}
    for first, grant in list(preferred.items())[:1]:
        obstacle = duel.imposed(grant, attacker, "it must attack {0} if it can", first)
        for other in found:
            if other not in preferred:
                duel.rule_out(obstacle, "attack", attacker, other)
    return list(preferred)


def attack(duel: DuelState, attacker: Card, target: Entity) -> Play[None]:
    with duel.chosen("attack"):
        duel.note("attacks", attacker, target)
        duel.mark(attacker, "attacking", True)
        if isinstance(target, Card):
            duel.mark(target, "attacked", True)
        duel.tap([attacker])
        duel.triggers.happen("attacks", attacker, target)
        yield from duel.announce("attacked", target, attacker)
        yield from _land(duel, attacker, target)
        yield from duel.settle()
        for stance in ("attacking", "attacked", "blocking"):
            duel.mark(duel.working(), stance, None)
        yield from duel.announce("attack_ends", attacker)


def _stands(attacker: Card, target: Entity) -> bool:
    """KJ-8, KJ-12. A card that leaves the battle zone loses its marks, even if it comes back."""
    return "attacking" in attacker.marks and (isinstance(target, Player) or "attacked" in target.marks)


def _land(duel: DuelState, attacker: Card, target: Entity) -> Play[None]:
    defender = duel.active.opponent
    blocked = False
    if _defences(duel, attacker, target):
        chosen = yield from duel.ask(
            defender, Option("block", attacker, target), lambda: _defences(duel, attacker, target), 0, 1
        )
        if chosen and chosen[0].card is not None:
            yield from _step_in(duel, chosen[0].verb, chosen[0].card, attacker, target)
            target, blocked = chosen[0].card, chosen[0].verb == "block"
    if _stands(attacker, target) and not blocked:
        yield from duel.announce("unblocked", attacker, target)
    if not _stands(attacker, target):
        return
    if isinstance(target, Card):
        yield from battle(duel, attacker, target)
    elif target["shields"]:
        yield from break_by_attack(duel, attacker, target)
    else:
        with duel.because("final blow"):
            duel.win(duel.active, "an unblocked attack with no shields left")


def _defences(duel: DuelState, attacker: Card, target: Entity) -> list[Option]:
    if "attacking" not in attacker.marks:
        return []
    return defences(duel, duel.active.opponent, attacker, target)


def defences(duel: DuelState, defender: Player, attacker: Card | None, target: Entity | None) -> list[Option]:
    """With no attacker or no target, only what does not depend on them is checked."""
    options = []
    for creature in defender["battle"]:
        has = duel.continuous.of(creature)
        if "Blocker" not in has:
            duel.rule_out(_NO_BLOCKER, "block", creature)
        elif obstacle := _busy(creature, target, "block"):
            duel.rule_out(obstacle, "block", creature)
        elif attacker and (obstacle := _ban_on_blocking(duel, creature, attacker)):
            duel.rule_out(obstacle, "block", creature, attacker)
        else:
            options.append(Option("block", creature))
        if "Protector" in has:
            if obstacle := _busy(creature, target, "protect") or _nothing_to_protect(target):
                duel.rule_out(obstacle, "protect", creature)
            else:
                options.append(Option("protect", creature))
    return options


def possible_defences(duel: DuelState, defender: Player) -> list[Option]:
    """Against the attack under way, or else against each enemy creature.

    A player with no defence is never asked, so this is all that can tell them why they were not.
    """
    enemies = defender.opponent["battle"]
    attackers: Sequence[Card | None] = [c for c in enemies if "attacking" in c.marks] or enemies or [None]
    return [option for each in attackers for option in defences(duel, defender, each, None)]


def _ban_on_blocking(duel: DuelState, creature: Card, attacker: Card) -> Obstacle | None:
    return (
        duel.forbidden(creature, "cant_block", attacker)
        or duel.forbidden(duel.controller(creature), "cant_block", attacker)
        or duel.forbidden(attacker, "cant_be_blocked", creature)
    )


def _busy(creature: Card, target: Entity | None, rule: str) -> Obstacle | None:
    if creature is target:
        return Obstacle(rule, "it is the one being attacked")
    return Obstacle(rule, "it is tapped") if "tapped" in creature.marks else None


def _nothing_to_protect(target: Entity | None) -> Obstacle | None:
    if target is None or (isinstance(target, Card) and "attacked" in target.marks):
        return None
    return Obstacle("protect", "no creature is being attacked")


def _step_in(duel: DuelState, how: str, creature: Card, attacker: Card, target: Entity) -> Play[None]:
    # Not in a block of its own: the battle that follows is this note's doing.
    duel.cause = Cause(how, duel.cause.parent)
    duel.note(f"{how}s", creature, attacker)
    if isinstance(target, Card):
        duel.mark(target, "attacked", None)
    duel.mark(creature, "attacked", True)
    if how == "block":
        duel.mark(creature, "blocking", True)
    duel.tap([creature])
    if how == "block":
        duel.triggers.happen("blocks", creature, attacker)
        duel.triggers.happen("blocked", attacker, creature)
    yield from duel.settle()
