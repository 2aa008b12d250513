"""The battle phase (TK-6): declare every attack, resolve the battle abilities, deal all damage at once."""

from collections.abc import Sequence

from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import Entity
from domain.engine.everyday.game import Fight
from domain.engine.everyday.traits import ATTACK
from domain.engine.obstacles import Obstacle
from domain.games.time_is_key import countdown
from domain.games.time_is_key.state import Attack, RaceState
from domain.table.table import Card

_DECLARED = Obstacle("TK-12", "its attack has been declared already")
_NO_FURTHER = Obstacle("TK-19", "this battle is only for units with a further attack")
_NO_TARGET = Obstacle("TK-6", "there is nothing that it can attack")


def fight(race: RaceState, player: Player) -> Play[None]:
    """TK-19: a further battle follows for as long as a unit has a further attack, and makes it."""
    race.triggers.happen_if_awaited("battle_starts", player)
    if race.triggers.waiting:
        yield from race.settle()
    while (yield from _battle(race, player)) and any(map(race.may_attack_again, player["battlefield"])):
        race.fought = True
    race.fought, race.striker = False, None


def _battle(race: RaceState, player: Player) -> Play[bool]:
    while (yield from _declare(race, player)):
        pass
    declared = [(attack.attacker, attack.target) for attack in race.attacks]
    if declared:
        race.striker = next(
            (unit for unit, target in race.fights() if target is player.opponent), race.striker
        )
        yield from _enter_battle(race)
        yield from _deal_damage(race)
        race.end_battle(declared)
    race.attacks = []
    with race.because("TK-6"):
        race.mark(player["battlefield"], "attacking", None)
    yield from race.settle()
    return bool(declared)


def targets(race: RaceState, attacker: Card) -> list[Entity]:
    enemy = race.controller(attacker).opponent
    found: list[Entity] = [enemy, *enemy["battlefield"]]
    strikers = [attack.attacker for attack in race.attacks if attack.target is enemy and attack.stands()]
    strikers = [
        striker
        for striker in dict.fromkeys([*strikers, race.striker])
        if striker
        and striker is not attacker
        and not any(race.having(each, "joins_in") for each in (striker, attacker))
    ]
    further = (
        sum(grant.arguments[0] for grant in race.having(enemy.opponent, "more_strikers")) if strikers else 0
    )
    if len(strikers) > further:
        words = (
            "no further unit may attack the player, as {0} does"
            if further
            else "only one unit may attack a player, and {0} does"
        )
        race.rule_out(Obstacle("TK-6", words, strikers[0]), "attack", attacker, found.pop(0))
    return race.attackable(attacker, found)


def ready(race: RaceState, player: Player) -> list[Card]:
    """The units that could be declared as attackers."""

    def obstacle(unit: Card) -> Obstacle | None:
        if unit.zone.name == "waiting":
            return countdown.still_waiting(unit)
        if "attacking" in unit.marks:
            return _DECLARED
        if race.fought and not race.may_attack_again(unit):
            return _NO_FURTHER
        return None if targets(race, unit) else _NO_TARGET

    return race.allowed("attack", player["battlefield"] + player["waiting"], obstacle)


def _declare(race: RaceState, player: Player) -> Play[bool]:
    """One attacker, and then its target. False once the player has no more to declare."""

    def attackers() -> list[Option]:
        units = ready(race, player)
        listed = [Option("attacker", unit, detail=_told_apart(race, unit)) for unit in units]
        if not race.fought and any(race.having(unit, "must_attack") for unit in units):
            return listed
        return [*listed, Option("fight" if race.attacks else "no_attack")]

    if not ready(race, player):
        return False
    with race.chosen("TK-6"):
        (chosen,) = yield from race.ask(player, Option("attacker"), attackers)
        if (attacker := chosen.card) is None:
            return False
        if (target := (yield from _aim(race, player, attacker))) is not None:
            # One that a judge took back would otherwise stand again, now that the unit is attacking.
            race.attacks = [attack for attack in race.attacks if attack.attacker is not attacker]
            race.attacks.append(Attack(attacker, target, (attacker.moves, target.moves)))
            race.note("attacks", attacker, target)
            race.mark(attacker, "attacking", target.name if isinstance(target, Card) else target.seat)
    return True


def _aim(race: RaceState, player: Player, attacker: Card) -> Play[Entity | None]:
    def options() -> Sequence[Option]:
        return [
            Option("attack_unit", attacker, target, detail=_told_apart(race, target))
            if isinstance(target, Card)
            else Option("attack_player", attacker, target)
            for target in (targets(race, attacker) if attacker in player["battlefield"] else ())
        ]

    if len(chosen := options()) > 1:
        chosen = yield from race.ask(player, Option("target", attacker), options)
    return chosen[0].target if chosen else None


def _told_apart(race: RaceState, unit: Card) -> str:
    """Its Atk and the health that it has left, and which of several of one name it is."""
    numbers = f"{race.stat(unit, 'atk')}/{race.health(unit)}"
    namesakes = [other for other in unit.zone.cards if other.name == unit.name]
    return numbers if len(namesakes) == 1 else f"{numbers}, no. {namesakes.index(unit) + 1}"


def _enter_battle(race: RaceState) -> Play[None]:
    attacks = [attack for attack in race.attacks if attack.stands()]
    with race.chosen("TK-6"):
        race.note("battle")
        for attacker, target, _ in attacks:
            race.triggers.happen("attacks", attacker, target)
            race.triggers.happen("attacked", target, attacker)
        for unit in dict.fromkeys(each for attack in attacks for each in attack[:2]):
            if isinstance(unit, Card):
                race.triggers.happen("enters_battle", unit)
        yield from race.settle()


def _deal_damage(race: RaceState) -> Play[None]:
    """TK-20: the units that strike first do so together, and what they destroy deals nothing."""
    fights = race.fights()
    quick = {each for fight in fights for each in fight if race.having(each, "strikes_first")}
    with race.chosen("TK-6"):
        if quick:
            _strike(race, [(victim, unit) for victim, unit in _blows(fights) if unit in quick])
        rest = [(victim, unit) for victim, unit in _blows(fights) if unit not in quick]
        _strike(race, [(victim, unit) for victim, unit in rest if not quick or race.health(unit) > 0])
        race.announce_fought(fights)
        yield from race.between_actions()


def _blows(fights: Sequence[Fight]) -> list[tuple[Entity, Card]]:
    """Each victim, with the unit that hits it."""
    pairs: list[tuple[Entity, Card]] = []
    for attacker, target in fights:
        pairs.append((target, attacker))
        if isinstance(target, Card):
            pairs.append((attacker, target))
    return pairs


def _strike(race: RaceState, pairs: Sequence[tuple[Entity, Card]]) -> None:
    # Every Atk is read first, since a hit may change it.
    blows = [(victim, unit, race.stat(unit, "atk"), race.terms(unit, "atk")) for victim, unit in pairs]
    race.show_stats()
    for victim, source, amount, terms in blows:
        race.damage(victim, amount, source, terms=terms, by=ATTACK)
