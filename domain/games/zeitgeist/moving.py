"""Moving beings: by their own move, by Retreat, and as a mounted pair."""

from collections.abc import Container
from functools import partial

from domain.engine.decision import Option, Play, Player
from domain.engine.obstacles import Obstacle
from domain.games.zeitgeist import board
from domain.games.zeitgeist.state import CARRIED, MANIPULATED, ZeitgeistState
from domain.table.table import Card

_ROTATED = {
    45: Obstacle("ZG-3", "it has moved this turn"),
    90: Obstacle("ZG-3", "it has attacked or been rotated"),
    135: Obstacle("ZG-3", "it has defended, and is still rotated"),
}
_BOXED_IN = Obstacle("ZG-3", "no adjacent slot is empty")
_NO_STEPS = Obstacle("ZG-3", "its move is 0")
_RETREATED = Obstacle("Retreat", "it has retreated already")


def is_carried(card: Card) -> bool:
    """Of a mounted pair, it is the one without Mount."""
    return "under" in card.marks


def party(game: ZeitgeistState, card: Card) -> list[Card]:
    """A being, and the one that it is mounted with."""
    return [
        card,
        *(each for each in game.controller(card)["field"] if each.marks.get("under") == card.handle),
    ]


def _hold_on(game: ZeitgeistState, card: Card) -> Obstacle | None:
    return MANIPULATED if "manipulated" in card.marks else game.ban_on(card, "cant_move")


def _steps(game: ZeitgeistState, card: Card) -> int:
    movers = party(game, card)
    if is_carried(card) or any(_hold_on(game, each) for each in movers):
        return 0
    return sum(max(0, game.stat(each, "move")) for each in movers)


def _room_obstacle(game: ZeitgeistState, card: Card) -> Obstacle | None:
    taken = game.taken()
    return _BOXED_IN if all(slot in taken for slot in board.ADJACENT[card.marks["slot"]]) else None


def _within(game: ZeitgeistState, card: Card, steps: int) -> list[str]:
    """The slots that it can get to in so many steps."""
    taken, start = game.taken(), card.marks["slot"]
    next_to = board.AROUND if game.having(card, "moves_diagonally") else board.ADJACENT
    if not (grants := game.having(card, "passes_through")):
        return board.reachable(start, steps, taken, next_to)

    def lets_pass(there: Card) -> bool:
        return game.in_play(there) and any(
            not grant.arguments or grant.context(game, card).fits(grant.arguments[0], there)
            for grant in grants
        )

    walls = [slot for slot, there in taken.items() if isinstance(there, Player) or not lets_pass(there)]
    return [slot for slot in board.reachable(start, steps, walls, next_to) if slot not in taken]


def _walk_obstacle(game: ZeitgeistState, card: Card) -> Obstacle | None:
    if is_carried(card):
        return CARRIED
    if steps := _steps(game, card):
        boxed_in = _room_obstacle(game, card)
        return boxed_in if boxed_in and not _within(game, card, steps) else None
    return next(filter(None, (_hold_on(game, each) for each in party(game, card))), _NO_STEPS)


def walk(game: ZeitgeistState, card: Card, by: Player, steps: int | None = None, way: str = "") -> Play[bool]:
    """ZG-3. By the being's own move, unless an effect gives `steps`, and perhaps a `way`, and lets it stay.

    ZG-11 asks for no check: the slot that a pair has just come through is empty, so it can dismount.
    """

    def slots() -> list[str]:
        if not game.in_play(card) or is_carried(card):
            return []
        start = card.marks["slot"]
        if steps is None:
            return _within(game, card, _steps(game, card))
        held = any(_hold_on(game, each) for each in party(game, card))
        if way and not held:
            return sorted(
                [start, *board.straight(start, steps, game.taken(), way, game.controller(card).seat)]
            )
        return sorted([start, *_within(game, card, 0 if held else steps)])

    slot = yield from game.choose_slot(by, "move", card, slots)
    if slot is None or slot == card.marks["slot"]:
        return False
    put(game, card, slot)
    return True


def put(game: ZeitgeistState, card: Card, slot: str) -> None:
    with game.because(game.cause.source):
        game.note("moves", card, slot=slot)
        movers = party(game, card)
        game.mark(movers, "slot", slot)
        for each in movers:
            game.triggers.happen("moves", each)


def can_be_put(game: ZeitgeistState, card: Card) -> bool:
    """Whether an effect can set it down elsewhere (ZG-22)."""
    return game.in_play(card) and not (is_carried(card) or any(_hold_on(game, e) for e in party(game, card)))


def _rotation_obstacle(game: ZeitgeistState, card: Card) -> Obstacle | None:
    """A being that can move after attacking does so once, whether or not it moved before."""
    degrees, times = card.marks.get("rotated", 0), game.triggers.times
    if degrees == 90 and game.having(card, "moves_after_attacking") and times("attacks", card):
        return _ROTATED[45] if times("moves on", card) else None
    return _ROTATED.get(degrees)


def moves(game: ZeitgeistState, player: Player) -> list[Option]:
    options = []
    for card in player["field"]:
        if obstacle := _rotation_obstacle(game, card) or _walk_obstacle(game, card):
            game.rule_out(obstacle, "move", card)
        else:
            options.append(Option("move", card))
        if is_carried(card) and game.allowed("dismount", [card], partial(_room_obstacle, game)):
            options.append(Option("dismount", card))
    return options


def move(game: ZeitgeistState, player: Player, card: Card) -> Play[None]:
    with game.chosen("ZG-3"):
        if (yield from walk(game, card, player)):
            if "rotated" in card.marks:
                game.triggers.happen("moves on", card)
            game.mark([each for each in party(game, card) if "rotated" not in each.marks], "rotated", 45)


def retreats(game: ZeitgeistState, player: Player, gone: Container[Card] = ()) -> list[Option]:
    keen = [card for card in player["field"] if game.having(card, "Retreat")]
    able = game.allowed(
        "retreat", keen, lambda card: _RETREATED if card in gone else _walk_obstacle(game, card)
    )
    return [Option("retreat", card) for card in able]


def offer_retreats(game: ZeitgeistState, player: Player) -> Play[None]:
    """ZG-10, as the opponent's turn begins."""
    gone: list[Card] = []
    able = partial(retreats, game, player, gone)
    with game.chosen("Retreat"):
        while able() and (chosen := (yield from game.ask(player, Option("retreat"), able, 0, 1))):
            assert chosen[0].card is not None
            gone.append(chosen[0].card)
            yield from walk(game, gone[-1], player)
            yield from game.settle()


def mounts(game: ZeitgeistState, player: Player) -> list[Option]:
    options = []
    for card in [card for card in player["field"] if not is_carried(card) and game.having(card, "Mount")]:
        others = [other for other in player["field"] if other is not card]
        if not others:
            game.rule_out(Obstacle("Mount", "{0:has} no other being", player), "mount", card)
        for other in others:
            if obstacle := _mount_obstacle(game, card, other):
                game.rule_out(obstacle, "mount", card, other)
            else:
                options.append(Option("mount", card, other))
    return options


def _mount_obstacle(game: ZeitgeistState, card: Card, other: Card) -> Obstacle | None:
    if len(party(game, card)) > 1 or is_carried(other):
        return Obstacle("ZG-11", "one of them is in a pair already")
    if other.marks["slot"] not in board.ADJACENT[card.marks["slot"]]:
        return Obstacle("Mount", "they are not adjacent")
    if game.having(other, "Mount"):
        return Obstacle("Mount", "both have Mount")
    return (
        Obstacle("ZG-21", "{0} can't move, and so is not carried", other) if _hold_on(game, other) else None
    )


def offer_mounts(game: ZeitgeistState, player: Player) -> Play[None]:
    """ZG-11 and ZG-21."""
    pairs = partial(mounts, game, player)
    while pairs():
        with game.chosen("Mount"):
            chosen = yield from game.ask(player, Option("mount"), pairs, 0, 1)
            if not chosen:
                return
            _, card, other, _, _ = chosen[0]
            assert card is not None and isinstance(other, Card)
            game.note("mounts", card, other)
            game.mark(other, "slot", card.marks["slot"])
            game.mark(other, "under", card.handle)
            game.triggers.happen_if_awaited("mounts", card, other)


def dismount(game: ZeitgeistState, card: Card) -> Play[None]:
    """Into an adjacent slot, or failing that the nearest one: the pair's own, if the other is gone."""
    with game.because("ZG-11"):
        slot = yield from game.choose_slot(
            game.controller(card),
            "dismount",
            card,
            lambda: board.nearest_empty(card.marks["slot"], game.taken()) if is_carried(card) else [],
        )
        if slot is not None:
            game.note("dismounts", card, slot=slot)
            host = game.table.cards.get(card.marks["under"])
            game.mark(card, "under", None)
            game.mark(card, "slot", slot)
            game.mark(card, "dismounted", True)
            for each, other in (
                ((host, card), (card, host)) if host and game.in_play(host) else ((card, None),)
            ):
                game.triggers.happen_if_awaited("dismounts", each, other)


def stranded(game: ZeitgeistState) -> list[Card]:
    """The carried beings whose being with Mount has left the field."""
    return [
        card
        for player in game.players.values()
        for card in player["field"]
        if is_carried(card) and all(host.handle != card.marks["under"] for host in player["field"])
    ]
