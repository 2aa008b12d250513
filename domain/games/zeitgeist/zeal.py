"""Putting cards into the Zeal Zone, and paying with them."""

from collections.abc import Sequence

from domain.cards.compiler.sentences import parts
from domain.engine.decision import Option, Play, Player
from domain.engine.obstacles import Obstacle
from domain.games.zeitgeist import board
from domain.games.zeitgeist.board import FACE_DOWN
from domain.games.zeitgeist.keywords import COLOURS, zealbonds
from domain.games.zeitgeist.state import ZeitgeistState
from domain.table.seats import EVERYONE
from domain.table.table import Card

PLACED = "zeal placed"
JUST_SET = "just set"

_ONE_A_TURN = Obstacle("zeal", "a card has been put there this turn already")
_SPENT = Obstacle("cost", "it is rotated already")
_NO_ROOM = Obstacle("zeal", "none of its six slots is empty")


def is_face_down(card: Card) -> bool:
    return FACE_DOWN in card.marks or card.readers != EVERYONE


def colour(card: Card) -> str | None:
    return None if is_face_down(card) else card.face.stats["colour"]


def unrotated(player: Player) -> list[Card]:
    return [card for card in player["zeal"] if "rotated" not in card.marks]


def empty_slots(game: ZeitgeistState, player: Player) -> list[str]:
    taken = game.taken()
    return [slot for slot in board.ZEAL[player.seat] if slot not in taken]


def placings(game: ZeitgeistState, player: Player) -> list[Option]:
    allowed = 1 + sum(grant.arguments[0] for grant in game.having(player, "extra_zeal"))
    placed = player is game.active and game.counter(PLACED) >= allowed
    obstacle = _ONE_A_TURN if placed else None if empty_slots(game, player) else _NO_ROOM
    hazards = [card for card in player.hand if card.face.type == "hazard"]
    return [
        Option(verb, card)
        for verb, cards in (("zeal", player.hand), ("set", hazards))
        for card in game.allowed(verb, cards, lambda _: obstacle)
    ]


def put(game: ZeitgeistState, player: Player, card: Card, *, face_down: bool) -> Play[None]:
    """The one Zeal of the turn."""
    with game.chosen("zeal"):
        if not face_down:
            yield from game.send([card], "zeal")
        # ZG-16: it does not go through `send`, where abilities would get to read it.
        elif slot := (yield from choose_slot(game, player, card)):
            game.move(card, "zeal", face_down=True, marks={"slot": slot, FACE_DOWN: True, JUST_SET: True})
        if card.zone.name != "hand":
            game.count(PLACED, game.counter(PLACED) + 1)


def choose_slot(game: ZeitgeistState, player: Player, card: Card) -> Play[str | None]:
    return game.choose_slot(player, "zeal_slot", card, lambda: empty_slots(game, player))


def shortfall(
    player: Player, spare: Sequence[Card], cost: int, symbols: Sequence[str] = ()
) -> Obstacle | None:
    """What keeps these Zeal of the player's from paying a cost."""
    if len(spare) < cost:
        return Obstacle("cost", "it needs {0} Zeal, and {1:has} {2} to rotate", cost, player, len(spare))
    colours = [colour(card) for card in spare] if symbols else []
    for symbol in symbols:
        if (held := colours.count(symbol)) < (due := symbols.count(symbol)):
            return Obstacle(
                "cost", "it needs {0} {1} Zeal, and {2:has} {3} to rotate", due, symbol, player, held
            )
    return None


def pay(
    game: ZeitgeistState, player: Player, cost: int, symbols: Sequence[str] = (), flipped: Card | None = None
) -> Play[None]:
    """ZG-13. `flipped` is a Hazard that helps to pay for itself, and so gives no colour (ZG-8)."""
    with game.because("ZG-13"):
        if cost >= len(unrotated(player)):
            game.mark(unrotated(player), "rotated", 90)
            return
        for wanted in COLOURS if symbols else ():
            yield from _rotate(game, player, symbols.count(wanted), wanted, flipped)
        yield from _rotate(game, player, cost - len(symbols), None, flipped)


def _rotate(
    game: ZeitgeistState, player: Player, count: int, wanted: str | None, flipped: Card | None
) -> Play[None]:
    def obstacle(card: Card) -> Obstacle | None:
        if "rotated" in card.marks:
            return _SPENT
        if wanted is None or (colour(card) == wanted and card is not flipped):
            return None
        return Obstacle("ZG-13", "{0} Zeal is being paid, which it does not give", wanted)

    def able() -> list[Card]:
        return game.allowed("rotate", player["zeal"], obstacle)

    if not count:
        return
    if len({_likeness(card) for card in able()}) == 1:
        chosen = able()[:count]
    else:
        prompt = Option("pay", detail=f"{count} {wanted} Zeal" if wanted else f"{count} Zeal")
        chosen = yield from game.choose(player, prompt, able, count, count, verb="rotate")
    game.mark(chosen, "rotated", 90)


def _likeness(card: Card) -> object:
    """Equal for two Zeal if, for all that anyone can see, it makes no difference which is rotated."""
    if is_face_down(card):
        return card
    return card if ("marked", "rotated") in parts(zealbonds(card.face)) else colour(card)
