"""The battle phase: the attack step, the defence step, and the damage."""

from collections.abc import Sequence
from functools import partial

from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import Entity
from domain.engine.everyday.traits import ATTACK
from domain.engine.obstacles import Obstacle
from domain.games.zeitgeist import board, playing, zeal
from domain.games.zeitgeist.arms import (
    ATTACK_BONUS,
    DEFENCE_BONUS,
    INEVITABLE,
    NEUTRAL,
    ORDINALS,
    Attack,
    Defence,
    cheapest_attacks,
    read_attack,
    read_attacks,
    read_defence,
)
from domain.games.zeitgeist.moving import is_carried
from domain.games.zeitgeist.state import CARRIED, MANIPULATED, Battle, ZeitgeistState
from domain.table.facts import Term
from domain.table.table import Card

USED = "defences used"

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


def _surcharge(game: ZeitgeistState, card: Card, arms: str, called: Sequence[str] = ()) -> int:
    """What effects add to the cost of its defences, or of an attack that text could call so."""
    changes = (grant.arguments for grant in game.having(card, "arms_cost"))
    return sum(
        more for which, more, *types in changes if which == arms and (not types or set(called) & set(types))
    )


def names_of(card: Card, attack: Attack) -> list[str]:
    """Its type, and its place among the being's three."""
    printed = map(read_attack, card.face.stats["attacks"])
    return [
        attack.type,
        *(nth for nth, each in zip(ORDINALS, printed, strict=False) if each.words == attack.words),
    ]


def _priced(game: ZeitgeistState, card: Card) -> Sequence[Attack]:
    if not game.having(card, "arms_cost"):
        return attacks_of(card)
    costs = (
        (each, each.cost + _surcharge(game, card, "attack", names_of(card, each)))
        for each in attacks_of(card)
    )
    return list(dict.fromkeys(each._replace(cost=max(0, cost)) for each, cost in costs))


def _type_obstacle(game: ZeitgeistState, target: Entity, attack: Attack) -> Obstacle | None:
    ward = next((each for each in game.having(target, "out_of_reach") if attack.type in each.arguments), None)
    return ward and game.imposed(ward, target, "a {0} attack can't be made on that being", attack.type)


def _ban_on_type(game: ZeitgeistState, attacker: Card, attack: Attack) -> Obstacle | None:
    for holder in (attacker, game.controller(attacker)) if "cant_use" in game.continuous.possible else ():
        for ban in game.having(holder, "cant_use"):
            if attack.type in ban.arguments:
                return game.imposed(ban, holder, "it can't make a {0} attack", attack.type)
    return None


def slot_of(entity: Entity) -> str:
    return entity.marks["slot"] if isinstance(entity, Card) else board.PARAMOUNT[entity.seat]


def attacks(game: ZeitgeistState, player: Player) -> list[Option]:
    """Every attack that could be declared and paid for."""
    options: list[Option] = []
    spare, enemies = zeal.unrotated(player), dict(sorted(enemies_of(player).items()))
    for attacker in game.allowed("attack", player["field"], partial(_attacker_obstacle, game)):
        reaches, reached = board.REACHES[attacker.marks["slot"]], []
        cheapest = cheapest_attacks(attacker.face.stats["attacks"])
        if game.having(attacker, "arms_cost"):
            cheapest = {each.reach: each.cost for each in sorted(_priced(game, attacker), reverse=True)}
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
        for attack in _priced(game, attacker) if reached else ():
            if attack.cost > len(spare):
                game.rule_out(_too_dear(attack.words, attack.cost, player), "use_attack", attacker)
                continue
            if ban := _ban_on_type(game, attacker, attack):
                game.rule_out(ban, "use_attack", attacker)
                continue
            for target in reached:
                if ward := _type_obstacle(game, target, attack):
                    game.rule_out(ward, "attack", attacker, target)
                elif reaches[slot_of(target)] == attack.reach:
                    verb = "attack" if isinstance(target, Card) else "attack_paramount"
                    options.append(
                        Option(verb, attacker, target, slot_of(target), (attack.words, attack.cost))
                    )
    return options


def _attacker_obstacle(game: ZeitgeistState, card: Card) -> Obstacle | None:
    marks = card.marks
    if "under" in marks:
        return CARRIED
    if marks.get("rotated", 0) > 45 and not game.may_attack_again(card):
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
    words, cost = option.detail
    return next(each._replace(cost=cost) for each in attacks_of(option.card) if each.words == words)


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
        defence, battle, target = None, game.battle, game.battle.target
        if isinstance(target, Card) and _stands(game, battle):
            defence = yield from _defend(game, battle, target)
            yield from _window(game, battle, "respond_defence", [player, player.opponent])
        if _stands(game, battle):
            # A defence is of no use to a being on which the attack has since been turned.
            _deal_damage(game, game.battle, defence if game.battle.target is target else None)
            game.announce_fought(game.fights())
        elif not game.battle.negated:
            with game.because("ZG-7"):
                game.note("misses")
        game.battle = None
        game.end_battle([(attacker, target)])
        game.mark(player["field"], "attacking", None)
        game.mark(player.opponent["field"], "attacked", None)


def _stands(game: ZeitgeistState, battle: Battle) -> bool:
    attacker, target, attack, moves, negated, redirected = game.battle or battle
    return (
        not negated
        and (attacker.moves, target.moves) == moves
        and (redirected or slot_of(target) in board.IN_RANGE[attack.reach][slot_of(attacker)])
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
        for ordinal, printed in zip(ORDINALS, defences_of(card), strict=True):
            defence = Defence(max(0, printed.cost + _surcharge(game, card, "defence")), printed.blocks)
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
        if unblockable := game.having(battle.attacker, "cant_be_defended"):
            return game.imposed(unblockable[0], battle.attacker, "that attack can't be defended")
    if game.options["format"] == "monoshield" and card.marks.get("rotated") == 135:
        further = sum(grant.arguments[0] for grant in game.having(card, "extra_defences"))
        if not 0 < game.triggers.times("defends", card) <= further:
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


def affinity(game: ZeitgeistState, target: Entity, type: str) -> tuple[int, int]:
    """The resistance and the weakness to a type of attack. A Paramount has neither (ZG-5)."""
    if isinstance(target, Player):
        return 0, 0
    felt = {name: type in target.face.stats[name] for name in ("resistance", "weakness")}
    for name, has, *types in sorted((g.arguments for g in game.having(target, "affinity")), key=_is_loss):
        felt[name] = has if type in types else felt[name]
    return int(felt["resistance"]), int(felt["weakness"])


def _is_loss(affinity: Sequence[object]) -> bool:
    """ALL-1: a loss prevails over a gain."""
    return not affinity[1]


def affinity_terms(game: ZeitgeistState, target: Entity, type: str) -> list[Term]:
    resistance, weakness = affinity(game, target, type)
    return [Term(-1, "resistance", type)] * resistance + [Term(1, "weakness", type)] * weakness


def terms(
    game: ZeitgeistState, attacker: Card, target: Entity, attack: Attack, defence: Defence | None = None
) -> tuple[int, int, int, int]:
    """Attack, defence, resistance and weakness."""
    blocked = 0
    if defence and isinstance(target, Card) and not has_manner(game, attacker, attack, INEVITABLE):
        blocked = (
            0
            if game.having(target, "blocks_nothing")
            else max(0, defence.blocks + game.stat(target, DEFENCE_BONUS))
        )
    neutral = has_manner(game, attacker, attack, NEUTRAL)
    resistance, weakness = (0, 0) if neutral else affinity(game, target, attack.type)
    resistance *= not game.having(attacker, "ignores_resistance")
    return max(0, attack.damage + game.stat(attacker, ATTACK_BONUS)), blocked, resistance, weakness


def total(strength: int, blocked: int, resistance: int, weakness: int) -> int:
    return max(0, strength - blocked - resistance + weakness)


def _reckoning(game: ZeitgeistState, battle: Battle, defence: Defence | None) -> list[Term]:
    """The same sum as `terms`, with the line that gave each bonus."""
    attacker, target, attack, *_ = battle
    strength, blocked, resistance, weakness = parts = terms(game, attacker, target, attack, defence)
    told = _floored([Term(attack.damage, "printed"), *game.boosts(attacker, ATTACK_BONUS)], strength)
    if defence and isinstance(target, Card) and not has_manner(game, attacker, attack, INEVITABLE):
        shield = [Term(defence.blocks, "defence"), *game.boosts(target, DEFENCE_BONUS)]
        told += [term._replace(amount=-term.amount) for term in _floored(shield, blocked) if term.amount]
    if resistance or weakness:
        told += [term for term in affinity_terms(game, target, attack.type) if resistance or term.amount > 0]
    return _floored(told, total(*parts))


def _floored(told: list[Term], amount: int) -> list[Term]:
    rest = amount - sum(term.amount for term in told)
    return [*told, Term(rest, "floor")] if rest else told


def _deal_damage(game: ZeitgeistState, battle: Battle, defence: Defence | None) -> None:
    attacker, target, attack, *_ = battle
    parts = terms(game, attacker, target, attack, defence)
    with game.because("damage"):
        if isinstance(target, Card):
            game.note("calculated", attacker, target, detail=(*parts, total(*parts)))
        kind = INEVITABLE if has_manner(game, attacker, attack, INEVITABLE) else None
        game.damage(target, total(*parts), attacker, kind, terms=_reckoning(game, battle, defence), by=ATTACK)
