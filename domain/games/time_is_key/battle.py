"""The battle phase (TK-6): declare every attack, resolve the battle abilities, deal all damage at once."""

from collections.abc import Sequence

from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import Entity
from domain.games.time_is_key.state import Attack, RaceState
from domain.table.table import Card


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
    taken = any(attack.target is enemy and attack.stands() for attack in race.attacks)
    found: list[Entity] = [*enemy["battlefield"]] if taken else [enemy, *enemy["battlefield"]]
    return race.attackable(attacker, found)


def _declare(race: RaceState, player: Player) -> Play[bool]:
    """One attacker, and then its target. False once the player has no more to declare."""

    def ready() -> list[Card]:
        return [
            unit for unit in player["battlefield"] if "attacking" not in unit.marks and targets(race, unit)
        ]

    def attackers() -> list[Option]:
        listed = [Option("attacker", unit, detail=_told_apart(race, unit)) for unit in ready()]
        return [*listed, Option("fight" if race.attacks else "no_attack")]

    if not ready():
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
    blows: list[tuple[Entity, int, Card]] = []
    for attacker, target, _ in filter(Attack.stands, race.attacks):
        blows.append((target, race.stat(attacker, "atk"), attacker))
        if isinstance(target, Card):
            blows.append((attacker, race.stat(target, "atk"), target))
    with race.chosen("TK-6"):
        race.show_stats()
        for victim, amount, source in blows:
            race.damage(victim, amount, source)
        yield from race.between_actions()
