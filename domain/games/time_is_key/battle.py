"""The battle phase (TK-6): declare every attack, resolve the battle abilities, deal all damage at once."""

from collections.abc import Sequence

from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import Entity
from domain.engine.obstacles import Obstacle
from domain.games.time_is_key import countdown
from domain.games.time_is_key.state import Attack, RaceState
from domain.table.table import Card

_DECLARED = Obstacle("TK-12", "its attack has been declared already")
_NO_TARGET = Obstacle("TK-6", "there is nothing that it can attack")


def fight(race: RaceState, player: Player) -> Play[None]:
    while (yield from _declare(race, player)):
        pass
    if race.attacks:
        yield from _enter_battle(race)
        yield from _deal_damage(race)
    race.attacks = []
    with race.because("TK-6"):
        race.mark(player["battlefield"], "attacking", None)
    yield from race.settle()


def targets(race: RaceState, attacker: Card) -> list[Entity]:
    enemy = race.controller(attacker).opponent
    found: list[Entity] = [enemy, *enemy["battlefield"]]
    for attack in race.attacks:
        if attack.target is enemy and attack.stands():
            taken = Obstacle("TK-6", "only one unit may attack a player, and {0} does", attack.attacker)
            race.rule_out(taken, "attack", attacker, found.pop(0))
            break
    return race.attackable(attacker, found)


def ready(race: RaceState, player: Player) -> list[Card]:
    """The units that could be declared as attackers."""

    def obstacle(unit: Card) -> Obstacle | None:
        if unit.zone.name == "waiting":
            return countdown.still_waiting(unit)
        if "attacking" in unit.marks:
            return _DECLARED
        return None if targets(race, unit) else _NO_TARGET

    return race.allowed("attack", player["battlefield"] + player["waiting"], obstacle)


def _declare(race: RaceState, player: Player) -> Play[bool]:
    """One attacker, and then its target. False once the player has no more to declare."""

    def attackers() -> list[Option]:
        listed = [Option("attacker", unit, detail=_told_apart(race, unit)) for unit in ready(race, player)]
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
    pairs: list[tuple[Entity, Card]] = []
    for attacker, target, _ in filter(Attack.stands, race.attacks):
        pairs.append((target, attacker))
        if isinstance(target, Card):
            pairs.append((attacker, target))
    # Every Atk is read first, since a hit may change it.
    blows = [
        (victim, source, race.stat(source, "atk"), race.terms(source, "atk")) for victim, source in pairs
    ]
    with race.chosen("TK-6"):
        race.show_stats()
        for victim, source, amount, terms in blows:
            race.damage(victim, amount, source, terms=terms)
        yield from race.between_actions()
