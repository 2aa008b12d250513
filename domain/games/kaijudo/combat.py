"""Attacking, blocking, battles and broken shields."""

from collections.abc import Sequence

from domain.engine.continuous.effects import Grant, Grants
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import EffectContext, Entity
from domain.engine.obstacles import Obstacle
from domain.engine.triggers import Waiting
from domain.games.kaijudo import summoning
from domain.games.kaijudo.state import DuelState
from domain.games.kaijudo.traits import AttackRule, Ignores
from domain.table.facts import Cause
from domain.table.table import Card

_BANISH_IT = ("destroy", ("it",))
_TAPPED = Obstacle("attack", "it is tapped")
_NEW = Obstacle("new creature", "it arrived this turn, and has no Fast Attack")
_UNTAPPED_TARGET = Obstacle("attack", "only a tapped creature can be attacked")
_LIMITS = {"Guard": "it has Guard", "Skirmisher": "it has Skirmisher, and attacks only creatures"}
_NO_BLOCKER = Obstacle("block", "it does not have Blocker")


def _limit(duel: DuelState, attacker: Card, has: Grants, keyword: str) -> Obstacle | None:
    if keyword not in has or any(grant.as_a(Ignores).keyword == keyword for grant in has.get("ignores", ())):
        return None
    return duel.imposed(has[keyword][0], attacker, _LIMITS[keyword])


def _reaching(duel: DuelState, attacker: Card, key: str, target: Entity) -> Grant | None:
    """The attacker's trait of this kind that speaks of that target, if it has one."""
    for grant in duel.having(attacker, key):
        if grant.context(duel, attacker).fits(grant.as_a(AttackRule).targets, target):
            return grant
    return None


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
        if (ready and exposed) or (eager and _reaching(duel, attacker, "can_attack_when_new", enemy)):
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
        with duel.because("KJ-3"):
            count = _breaks(duel, attacker)
            shields = yield from duel.choose(
                duel.active,
                Option("break", attacker),
                lambda: defender["shields"],
                count,
                count,
                verb="break",
            )
        yield from break_shields(duel, attacker, shields)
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


def _breaks(duel: DuelState, attacker: Card) -> int:
    has = duel.continuous.of(attacker)
    return (3 if "Triple Breaker" in has else 2 if "Double Breaker" in has else 1) + duel.amount(
        attacker, "extra_break"
    )


def battle(duel: DuelState, first: Card, second: Card) -> Play[None]:
    pair = (first, second)
    with duel.because("battle"):
        duel.mark(pair, "battling", True)
        queued = len(duel.triggers.waiting)
        duel.triggers.happen("battles", first, second)
        duel.triggers.happen("battles", second, first)
        yield from duel.between_actions()
        yield from duel.triggers.resolve(queued)
        if all("battling" in card.marks for card in pair):
            yield from _fight(duel, first, second)
        for stance in ("battling", "beaten"):
            duel.mark(pair, stance, None)


def _fight(duel: DuelState, first: Card, second: Card) -> Play[None]:
    duel.show_stats(first, second)
    duel.note("battles", first, second, detail=(duel.stat(first, "power"), duel.stat(second, "power")))
    might = {card: _might(duel, card) for card in (first, second)}
    losers = [card for card, rival in ((first, second), (second, first)) if might[card] <= might[rival]]
    queued = len(duel.triggers.waiting)
    for card, rival in ((first, second), (second, first)):
        if card not in losers:
            continue
        sides = {"loser": [card], "winner": [] if rival in losers else [rival]}
        duel.triggers.happen("loses", card, rival, **sides)
        if rival not in losers:
            duel.triggers.happen("wins", rival, card, **sides)
        if duel.having(card, "Slayer"):
            context = EffectContext(duel, card, duel.controller(card), "Slayer")
            context.mention([rival])
            duel.triggers.waiting.append(Waiting(context, _BANISH_IT, duel.cause.parent))
    duel.mark(losers, "beaten", True)
    watchers = duel.triggers.waiting[queued:]
    yield from duel.destroy(losers)
    for waiting in watchers:
        # "The losing creature" is still that card once it has been banished.
        waiting.context.hold([card for card in losers if card.zone.name == "discard"])
    # KJ-14. Where the rival is gone too, Slayer should not be one more ability to put in order.
    duel.triggers.waiting[:] = [
        each
        for each in duel.triggers.waiting
        if each.action is not _BANISH_IT or duel.in_play(each.context.find(("it",))[0])
    ]


def _might(duel: DuelState, card: Card) -> tuple[int, int]:
    """KJ-11: to win or lose its battles counts before power does."""
    fate = bool(duel.having(card, "wins_battles")) - bool(duel.having(card, "loses_battles"))
    return fate, duel.stat(card, "power")


def break_shields(duel: DuelState, breaker: Card, shields: Sequence[Card]) -> Play[bool]:
    broken = []
    for shield in shields:
        if not (yield from duel.triggers.replaced("broken", shield)):
            broken.append(shield)
    broken = [shield for shield in broken if shield.zone.name == "shields"]
    for player in dict.fromkeys(map(duel.controller, broken)):
        with duel.because("break"):
            yield from _break(
                duel, breaker, player, [card for card in broken if card.zone.owner == player.seat]
            )
    return bool(broken)


def _blast_obstacle(duel: DuelState, player: Player, shield: Card) -> Obstacle | None:
    duel.withhold(player, "blast", shield)
    if not duel.continuous.latent(shield, "Shield Blast"):
        return Obstacle("Shield Blast", "it does not have Shield Blast")
    if bans := duel.having(player, "cant_blast"):
        return duel.imposed(bans[0], player)
    return summoning.play_obstacle(duel, player, shield)


def _break(duel: DuelState, breaker: Card, player: Player, shields: Sequence[Card]) -> Play[None]:
    duel.note("breaks", breaker, player, detail=len(shields))
    for shield in shields:
        duel.triggers.happen("breaks", breaker, shield)
        duel.triggers.happen("broken", shield, breaker)
    duel.show(shields, player)

    def standing() -> list[Card]:
        return [shield for shield in shields if shield.zone.name == "shields"]

    def blasts() -> list[Card]:
        return duel.allowed("blast", standing(), lambda shield: _blast_obstacle(duel, player, shield))

    with duel.because("KJ-4"):
        chosen = yield from duel.choose(
            player, Option("blast"), blasts, 0, len(shields), always=True, verb="blast"
        )
    with duel.because("Shield Blast"):
        for card in chosen:
            duel.move(card, "casting")
    yield from duel.send(standing(), "hand")

    def waiting() -> list[Card]:
        return [card for card in chosen if card.zone.name == "casting"]

    with duel.because("Shield Blast"):
        while waiting():
            for card in (yield from duel.choose(player, Option("next_blast"), waiting, verb="blast")):
                chosen.remove(card)
                # KJ-13: an earlier blast may have taken its base away, or forbidden it.
                queued = len(duel.triggers.waiting)
                if summoning.may_play(duel, player, card):
                    yield from summoning.play(duel, player, card)
                if card.zone.name == "casting":
                    yield from duel.send([card], "hand")
                yield from duel.settle(queued)
