"""Moving beings: by their own move, by Retreat, and as a mounted pair."""

from domain.engine.decision import Option, Play, Player
from domain.games.zeitgeist import board
from domain.games.zeitgeist.state import ZeitgeistState
from domain.table.table import Card


def is_carried(card: Card) -> bool:
    """Of a mounted pair, it is the one without Mount."""
    return "under" in card.marks


def party(game: ZeitgeistState, card: Card) -> list[Card]:
    """A being, and the one that it is mounted with."""
    return [
        card,
        *(each for each in game.controller(card)["field"] if each.marks.get("under") == card.handle),
    ]


def _is_held(game: ZeitgeistState, card: Card) -> bool:
    return "manipulated" in card.marks or game.cannot(card, "cant_move")


def _steps(game: ZeitgeistState, card: Card) -> int:
    movers = party(game, card)
    if is_carried(card) or any(_is_held(game, each) for each in movers):
        return 0
    return sum(max(0, game.stat(each, "move")) for each in movers)


def _has_a_move(game: ZeitgeistState, card: Card) -> bool:
    taken = game.taken()
    return any(slot not in taken for slot in board.ADJACENT[card.marks["slot"]]) and _steps(game, card) > 0


def walk(game: ZeitgeistState, card: Card, by: Player, steps: int | None = None) -> Play[bool]:
    """ZG-3. By the being's own move, unless an effect gives `steps` and lets it stay where it is.

    ZG-11 asks for no check: the slot that a pair has just come through is empty, so it can dismount.
    """

    def slots() -> list[str]:
        if not game.in_play(card) or is_carried(card):
            return []
        start = card.marks["slot"]
        if steps is None:
            return board.reachable(start, _steps(game, card), game.taken())
        held = any(_is_held(game, each) for each in party(game, card))
        return sorted([start, *board.reachable(start, 0 if held else steps, game.taken())])

    slot = yield from game.choose_slot(by, "move", card, slots)
    if slot is None or slot == card.marks["slot"]:
        return False
    with game.because(game.cause.source):
        game.note("moves", card, slot=slot)
        movers = party(game, card)
        game.mark(movers, "slot", slot)
        for each in movers:
            game.triggers.happen("moves", each)
    return True


def moves(game: ZeitgeistState, player: Player) -> list[Option]:
    return [
        Option("dismount" if is_carried(card) else "move", card)
        for card in player["field"]
        if (
            any(slot not in game.taken() for slot in board.ADJACENT[card.marks["slot"]])
            if is_carried(card)
            else "rotated" not in card.marks and _has_a_move(game, card)
        )
    ]


def move(game: ZeitgeistState, player: Player, card: Card) -> Play[None]:
    with game.chosen("ZG-3"):
        if (yield from walk(game, card, player)):
            game.mark([each for each in party(game, card) if "rotated" not in each.marks], "rotated", 45)


def offer_retreats(game: ZeitgeistState, player: Player) -> Play[None]:
    """ZG-10, as the opponent's turn begins."""
    gone: list[Card] = []

    def able() -> list[Card]:
        keen = [card for card in player["field"] if card not in gone and game.having(card, "Retreat")]
        return [card for card in keen if _has_a_move(game, card)]

    with game.chosen("Retreat"):
        while chosen := (yield from game.choose(player, Option("retreat"), able, 0, 1, verb="retreat")):
            gone += chosen
            yield from walk(game, chosen[0], player)
            yield from game.settle()


def offer_mounts(game: ZeitgeistState, player: Player) -> Play[None]:
    """ZG-11 and ZG-21."""

    def pairs() -> list[Option]:
        single = [card for card in player["field"] if not is_carried(card)]
        return [
            Option("mount", card, other)
            for card in single
            if game.having(card, "Mount") and len(party(game, card)) == 1
            for other in single
            if other.marks["slot"] in board.ADJACENT[card.marks["slot"]]
            and not game.having(other, "Mount")
            and not _is_held(game, other)
        ]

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
            game.mark(card, "under", None)
            game.mark(card, "slot", slot)
            game.mark(card, "dismounted", True)


def stranded(game: ZeitgeistState) -> list[Card]:
    """The carried beings whose being with Mount has left the field."""
    return [
        card
        for player in game.players.values()
        for card in player["field"]
        if is_carried(card) and all(host.handle != card.marks["under"] for host in player["field"])
    ]
