"""The battle phase: the attack step, the defence step, and the damage."""

from collections.abc import Sequence

from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import Entity
from domain.games.zeitgeist import board, playing, zeal
from domain.games.zeitgeist.arms import INEVITABLE, NEUTRAL, Attack, Defence, read_attacks, read_defence
from domain.games.zeitgeist.moving import is_carried
from domain.games.zeitgeist.state import Battle, ZeitgeistState
from domain.games.zeitgeist.vocabulary import ATTACK_BONUS, DEFENCE_BONUS
from domain.table.table import Card

USED = "defences used"
_ORDINALS = ("1st", "2nd", "3rd")


def attacks_of(card: Card) -> tuple[Attack, ...]:
    return read_attacks(card.face.stats["attacks"])


def defences_of(card: Card) -> list[Defence]:
    return [read_defence(written) for written in card.face.stats["defences"]]


def slot_of(entity: Entity) -> str:
    return entity.marks["slot"] if isinstance(entity, Card) else board.PARAMOUNT[entity.seat]


def attacks(game: ZeitgeistState, player: Player) -> list[Option]:
    """Every attack that could be declared and paid for."""
    options: list[Option] = []
    spare, enemies = len(zeal.unrotated(player)), enemies_of(player)
    for attacker in player["field"]:
        marks = attacker.marks
        if (
            marks.get("rotated", 0) > 45
            or "manipulated" in marks
            or "dismounted" in marks
            or "under" in marks
        ):
            continue
        reached = {
            reach: game.attackable(
                attacker, [enemies[slot] for slot in slots[marks["slot"]] if slot in enemies]
            )
            for reach, slots in board.IN_RANGE.items()
        }
        for attack in attacks_of(attacker):
            for target in reached[attack.reach] if attack.cost <= spare else ():
                verb = "attack" if isinstance(target, Card) else "attack_paramount"
                options.append(Option(verb, attacker, target, slot_of(target), (attack.words, attack.cost)))
    return options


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
        yield from _window(game, battle, "respond_attack", [player.opponent])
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
    for player in players:
        if _stands(game, battle):
            prompt = Option(verb, battle.attacker, battle.target, detail=battle.attack.words)
            yield from playing.respond(game, player, prompt)


def has_manner(game: ZeitgeistState, attacker: Card, attack: Attack, manner: str) -> bool:
    key = f"{manner}_damage"
    return manner in attack.manner or (key in game.continuous.possible and bool(game.having(attacker, key)))


def _defences(game: ZeitgeistState, battle: Battle, card: Card) -> list[Option]:
    if not _stands(game, battle) or has_manner(game, battle.attacker, battle.attack, INEVITABLE):
        return []
    once = game.options["format"] == "monoshield"
    if game.cannot(card, "cant_defend") or (once and card.marks.get("rotated") == 135):
        return []
    spare = len(zeal.unrotated(game.controller(card)))
    return [
        Option("defend", card, detail=(ordinal, *defence))
        for ordinal, defence in zip(_ORDINALS, defences_of(card), strict=True)
        if defence.cost <= spare and ordinal not in card.marks.get(USED, "")
    ]


def _defend(game: ZeitgeistState, battle: Battle, card: Card) -> Play[Defence | None]:
    if not _defences(game, battle, card):
        return None
    player = game.controller(card)
    with game.chosen("defend"):
        prompt = Option("defend", battle.attacker, card, detail=battle.attack.words)
        chosen = yield from game.ask(player, prompt, lambda: _defences(game, battle, card), 0, 1)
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


def _deal_damage(game: ZeitgeistState, battle: Battle, defence: Defence | None) -> None:
    attacker, target, attack, _ = battle
    parts = terms(game, attacker, target, attack, defence)
    with game.because("damage"):
        if isinstance(target, Card):
            game.note("calculated", attacker, target, detail=(*parts, total(*parts)))
        inevitable = has_manner(game, attacker, attack, INEVITABLE)
        game.damage(target, total(*parts), attacker, INEVITABLE if inevitable else None)
