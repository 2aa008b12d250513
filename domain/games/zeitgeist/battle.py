"""The battle phase: the attack step, the defence step, and the damage."""

from collections.abc import Sequence
from functools import partial

from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import Entity
from domain.engine.obstacles import Obstacle
from domain.games.zeitgeist import board, playing, zeal
from domain.games.zeitgeist.arms import (
    INEVITABLE,
    NEUTRAL,
    Attack,
    Defence,
    cheapest_attacks,
    read_attacks,
    read_defence,
)
from domain.games.zeitgeist.moving import is_carried
from domain.games.zeitgeist.state import CARRIED, MANIPULATED, Battle, ZeitgeistState
from domain.games.zeitgeist.vocabulary import ATTACK_BONUS, DEFENCE_BONUS
from domain.table.facts import Term
from domain.table.table import Card

USED = "defences used"
_ORDINALS = ("1st", "2nd", "3rd")

_SPENT = Obstacle("attack", "it has attacked or been rotated")
_DISMOUNTED = Obstacle("Mount", "it was carried this turn")
_NO_TARGET = Obstacle("Mount", "a being that is carried is no target")
_OUT_OF_RANGE = {
    frozenset(reaches): Obstacle("ZG-4", f"its attacks reach only {words}")
    for reaches, words in (
        ([board.SHORT], "the four adjacent slots"),
        ([board.LONG], "exactly 2 slots in a straight line"),
        ([board.SHORT, board.LONG], "1 or 2 slots in a straight line"),
    )
}
_NOT_ATTACKED = Obstacle("defend", "it is not being attacked")
_INEVITABLE = Obstacle("ZG-19", "the attack's damage is inevitable")
_DEFENDED = Obstacle("defend", "it has defended this turn, and the format is MonoShield")


def attacks_of(card: Card) -> tuple[Attack, ...]:
    return read_attacks(card.face.stats["attacks"])


def defences_of(card: Card) -> list[Defence]:
    return [read_defence(written) for written in card.face.stats["defences"]]


def slot_of(entity: Entity) -> str:
    return entity.marks["slot"] if isinstance(entity, Card) else board.PARAMOUNT[entity.seat]


def attacks(game: ZeitgeistState, player: Player) -> list[Option]:
    """Every attack that could be declared and paid for."""
    options: list[Option] = []
    spare, enemies = zeal.unrotated(player), dict(sorted(enemies_of(player).items()))
    for attacker in game.allowed("attack", player["field"], _attacker_obstacle):
        reaches, reached = board.REACHES[attacker.marks["slot"]], []
        cheapest = cheapest_attacks(attacker.face.stats["attacks"])
        for slot, target in enemies.items():
            if (cost := cheapest.get(reaches.get(slot, 0))) is None:
                game.rule_out(_OUT_OF_RANGE[frozenset(cheapest)], "attack", attacker, target)
            elif short := zeal.shortfall(player, spare, cost):
                game.rule_out(short, "attack", attacker, target)
            else:
                reached.append(target)
        for carried in filter(is_carried, player.opponent["field"]) if game.inquiry else ():
            game.rule_out(_NO_TARGET, "attack", attacker, carried)
        reached = game.attackable(attacker, reached)
        for attack in attacks_of(attacker) if reached else ():
            if attack.cost > len(spare):
                game.rule_out(_too_dear(attack.words, attack.cost, player), "use_attack", attacker)
                continue
            for target in reached:
                if reaches[slot_of(target)] == attack.reach:
                    verb = "attack" if isinstance(target, Card) else "attack_paramount"
                    options.append(
                        Option(verb, attacker, target, slot_of(target), (attack.words, attack.cost))
                    )
    return options


def _attacker_obstacle(card: Card) -> Obstacle | None:
    marks = card.marks
    if "under" in marks:
        return CARRIED
    if marks.get("rotated", 0) > 45:
        return _SPENT
    return MANIPULATED if "manipulated" in marks else _DISMOUNTED if "dismounted" in marks else None


def _too_dear(what: str, cost: int, player: Player) -> Obstacle:
    spare = len(zeal.unrotated(player))
    return Obstacle("cost", "its {0} needs {1} Zeal, and {2:has} {3} to rotate", what, cost, player, spare)


def enemies_of(player: Player) -> dict[str, Entity]:
    """What the player's beings could attack, by slot."""
    enemy = player.opponent
    beings = {card.marks["slot"]: card for card in enemy["field"] if not is_carried(card)}
    return {board.PARAMOUNT[enemy.seat]: enemy, **beings}


def declared(option: Option) -> Attack:
    assert option.card is not None
    return next(each for each in attacks_of(option.card) if (each.words, each.cost) == option.detail)


def attack(game: ZeitgeistState, player: Player, option: Option) -> Play[None]:
    _, attacker, target, _, detail = option
    assert attacker is not None and target is not None
    game.battle = battle = Battle(attacker, target, declared(option), (attacker.moves, target.moves))
    with game.chosen("attack"):
        game.note("attacks", attacker, target, detail=detail[0])
        game.mark(attacker, "rotated", 90)
        game.mark(attacker, "attacking", True)
        if isinstance(target, Card):
            game.mark(target, "attacked", True)
        yield from zeal.pay(game, player, battle.attack.cost)
        game.triggers.happen("attacks", attacker, target)
        yield from game.announce("attacked", target, attacker)
        # ZG-5: a Paramount has no defence step, in which the attacker would have been asked.
        asked = [player.opponent] if isinstance(target, Card) else [player.opponent, player]
        yield from _window(game, battle, "respond_attack", asked)
        defence = None
        if isinstance(target, Card) and _stands(game, battle):
            defence = yield from _defend(game, battle, target)
            yield from _window(game, battle, "respond_defence", [player, player.opponent])
        if _stands(game, battle):
            _deal_damage(game, battle, defence)
        else:
            with game.because("ZG-7"):
                game.note("misses")
        game.battle = None
        game.mark(player["field"], "attacking", None)
        game.mark(player.opponent["field"], "attacked", None)


def _stands(game: ZeitgeistState, battle: Battle) -> bool:
    attacker, target, attack, moves = battle
    return (
        (attacker.moves, target.moves) == moves
        and slot_of(target) in board.IN_RANGE[attack.reach][slot_of(attacker)]
        and not is_carried(attacker)
    )


def _window(game: ZeitgeistState, battle: Battle, verb: str, players: Sequence[Player]) -> Play[None]:
    prompt = Option(verb, battle.attacker, battle.target, detail=battle.attack.words)
    return playing.exchange(game, players, prompt, partial(_stands, game, battle))


def has_manner(game: ZeitgeistState, attacker: Card, attack: Attack, manner: str) -> bool:
    key = f"{manner}_damage"
    return manner in attack.manner or (key in game.continuous.possible and bool(game.having(attacker, key)))


def defences(game: ZeitgeistState, player: Player) -> list[Option]:
    """Those of the being that is attacked. With no battle under way, those that each being would have."""
    options, spare = [], len(zeal.unrotated(player))
    for card in game.allowed("defend", player["field"], partial(_defender_obstacle, game)):
        own, refused = [], []
        for ordinal, defence in zip(_ORDINALS, defences_of(card), strict=True):
            if ordinal in card.marks.get(USED, ""):
                refused.append(Obstacle("defend", "its {0} defence has been used this turn", ordinal))
            elif defence.cost > spare:
                refused.append(_too_dear(f"{ordinal} defence", defence.cost, player))
            else:
                own.append(Option("defend", card, detail=(ordinal, *defence)))
        for obstacle in refused:
            game.rule_out(obstacle, "use_defence" if own else "defend", card)
        options += own
    return options


def _defender_obstacle(game: ZeitgeistState, card: Card) -> Obstacle | None:
    if battle := game.battle:
        if card is not battle.target or not _stands(game, battle):
            return _NOT_ATTACKED
        if has_manner(game, battle.attacker, battle.attack, INEVITABLE):
            return _INEVITABLE
    if game.options["format"] == "monoshield" and card.marks.get("rotated") == 135:
        return _DEFENDED
    return game.ban_on(card, "cant_defend")


def _defend(game: ZeitgeistState, battle: Battle, card: Card) -> Play[Defence | None]:
    player = game.controller(card)
    if not defences(game, player):
        return None
    with game.chosen("defend"):
        prompt = Option("defend", battle.attacker, card, detail=battle.attack.words)
        chosen = yield from game.ask(player, prompt, partial(defences, game, player), 0, 1)
        if not chosen:
            return None
        ordinal, cost, blocks = chosen[0].detail
        game.note("defends", card, detail=blocks)
        game.mark(card, "rotated", 135)
        if game.options["format"] == "polishield":
            game.mark(card, USED, f"{card.marks.get(USED, '')} {ordinal}".strip())
        yield from zeal.pay(game, player, cost)
        yield from game.announce("defends", card, battle.attacker)
    return Defence(cost, blocks)


def affinity(target: Entity, type: str) -> tuple[int, int]:
    """The resistance and the weakness to a type of attack. A Paramount has neither (ZG-5)."""
    if isinstance(target, Player):
        return 0, 0
    return int(type in target.face.stats["resistance"]), int(type in target.face.stats["weakness"])


def affinity_terms(target: Entity, type: str) -> list[Term]:
    resistance, weakness = affinity(target, type)
    return [Term(-1, "resistance", type)] * resistance + [Term(1, "weakness", type)] * weakness


def terms(
    game: ZeitgeistState, attacker: Card, target: Entity, attack: Attack, defence: Defence | None = None
) -> tuple[int, int, int, int]:
    """Attack, defence, resistance and weakness."""
    blocked = 0
    if defence and isinstance(target, Card) and not has_manner(game, attacker, attack, INEVITABLE):
        blocked = max(0, defence.blocks + game.stat(target, DEFENCE_BONUS))
    neutral = has_manner(game, attacker, attack, NEUTRAL)
    resistance, weakness = (0, 0) if neutral else affinity(target, attack.type)
    return max(0, attack.damage + game.stat(attacker, ATTACK_BONUS)), blocked, resistance, weakness


def total(strength: int, blocked: int, resistance: int, weakness: int) -> int:
    return max(0, strength - blocked - resistance + weakness)


def _reckoning(game: ZeitgeistState, battle: Battle, defence: Defence | None) -> list[Term]:
    """The same sum as `terms`, with the line that gave each bonus."""
    attacker, target, attack, _ = battle
    strength, blocked, resistance, weakness = parts = terms(game, attacker, target, attack, defence)
    told = _floored([Term(attack.damage, "printed"), *game.boosts(attacker, ATTACK_BONUS)], strength)
    if defence and isinstance(target, Card) and not has_manner(game, attacker, attack, INEVITABLE):
        shield = [Term(defence.blocks, "defence"), *game.boosts(target, DEFENCE_BONUS)]
        told += [term._replace(amount=-term.amount) for term in _floored(shield, blocked) if term.amount]
    if resistance or weakness:
        told += affinity_terms(target, attack.type)
    return _floored(told, total(*parts))


def _floored(told: list[Term], amount: int) -> list[Term]:
    rest = amount - sum(term.amount for term in told)
    return [*told, Term(rest, "floor")] if rest else told


def _deal_damage(game: ZeitgeistState, battle: Battle, defence: Defence | None) -> None:
    attacker, target, attack, _ = battle
    parts = terms(game, attacker, target, attack, defence)
    with game.because("damage"):
        if isinstance(target, Card):
            game.note("calculated", attacker, target, detail=(*parts, total(*parts)))
        kind = INEVITABLE if has_manner(game, attacker, attack, INEVITABLE) else None
        game.damage(target, total(*parts), attacker, kind, terms=_reckoning(game, battle, defence))
