"""Playing cards, activating Hazards and effects, and the responses that come before they resolve."""

from collections.abc import Callable, Sequence
from functools import partial

from domain.engine import activation
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import EffectContext
from domain.engine.everyday import prices
from domain.games.zeitgeist import board, revision_1, zeal
from domain.games.zeitgeist.board import FACE_DOWN
from domain.games.zeitgeist.responses import offers, targets, windows
from domain.games.zeitgeist.state import ZeitgeistState
from domain.table.face import Node
from domain.table.facts import Source
from domain.table.table import Card
from domain.table.traits import Spell

RESPONSES = ("respond_card", "respond_effect", "respond_attack", "respond_defence")
"""The prompts of the windows in which any response may be given. In "trick", only a Trick may."""

# Responses


def exchange(
    game: ZeitgeistState, players: Sequence[Player], prompt: Option, stands: Callable[[], bool] = lambda: True
) -> Play[None]:
    """ZG-7. These players are asked in turn. Once one has responded, it goes on until both have passed."""
    if revision_1.applies(game):
        return (yield from revision_1.exchange(players, prompt, stands, partial(_respond, game, prompt)))
    waiting = list(players)
    while waiting and stands():
        player = waiting.pop(0)
        if (yield from _respond(game, prompt, player)):
            waiting = [player, player.opponent]


def _respond(game: ZeitgeistState, prompt: Option, player: Player) -> Play[bool]:
    """A response opens an exchange of its own before it resolves, so the last one resolves first."""

    def options() -> list[Option]:
        return offers.from_hand(game, player, tricks=True) + offers.from_table(game, player)

    if not (windows.might_respond(game, player) or options()):
        return False
    with game.chosen("ZG-7"):
        chosen = yield from game.ask(player, prompt, options, 0, 1)
    for option in chosen:
        yield from take(game, player, option, "Trick")
    return bool(chosen)


def offer_tricks(game: ZeitgeistState, player: Player, phase: str) -> Play[None]:
    """ZG-9 and ZG-23, in the opponent's turn."""

    def tricks() -> list[Option]:
        return offers.from_hand(game, player, tricks=True) + offers.sprung(game, player)

    while windows.might_play_a_trick(game, player) or windows.might_spring(game, player):
        with game.chosen("ZG-9"):
            chosen = yield from game.ask(player, Option("trick", detail=phase), tricks, 0, 1)
        if not chosen:
            return
        yield from take(game, player, chosen[0], "Trick")


# Playing it


def take(game: ZeitgeistState, player: Player, option: Option, rule: str) -> Play[None]:
    """Pays for one of the `offers`, lets the opponent respond, and resolves it. `rule` is what lets a card
    be played from the hand just now."""
    assert option.card is not None
    if option.verb == "activate":
        yield from _activate(game, player, option)
    elif option.verb == "flip":
        yield from _flip(game, player, option.card)
    else:
        yield from _play(game, player, option.card, rule)
    yield from game.settle()


def _activate(game: ZeitgeistState, player: Player, option: Option) -> Play[None]:
    with game.chosen("ZG-12"):
        context, effect = yield from activation.pay_for(game, option)
        effect = yield from _declare(game, context, effect)
        with targets.marked(game, context.source, effect):
            yield from game.settle()
            card = None if context.card.zone.concealed else context.card
            yield from exchange(game, [player.opponent], Option("respond_effect", card, detail=option.detail))
        yield from game.resolve(context, effect)


def _flip(game: ZeitgeistState, player: Player, card: Card) -> Play[None]:
    with game.chosen("ZG-8"):
        # Shown before it is paid for, or the questions about its colours would hang on a secret.
        game.show([card])
        game.mark(card, FACE_DOWN, None)
        game.note("flips", card)
        lines = yield from _announce(game, player, card, game.use_discounts(card))
        # Only a judge can have turned it down again, and that takes the activation back.
        if FACE_DOWN not in card.marks:
            yield from _resolve(game, player, card, lines)


def _play(game: ZeitgeistState, player: Player, card: Card, rule: str) -> Play[None]:
    with game.chosen(rule):
        cost = game.use_discounts(card)
        game.move(card, "pending")
        game.note("plays", card)
        lines = yield from _announce(game, player, card, cost)
        if card.zone.name != "pending":
            return
        with game.because("resolve"):
            if card.face.type == "being":
                yield from game.send([card], "field")
            else:
                yield from _resolve(game, player, card, lines)
        if card.zone.name == "pending":
            with game.because("ZG-15" if card.face.type == "being" else "resolve"):
                yield from game.send([card], "hand" if card.face.type == "being" else "graveyard")


def _announce(game: ZeitgeistState, player: Player, card: Card, cost: int) -> Play[list[tuple[Source, Node]]]:
    """From paying for a card up to its resolving. Returns each line's effect, with its targets declared."""
    yield from zeal.pay(game, player, cost, card.face.stats["symbols"][:cost], card)
    yield from prices.pay_extra_costs(game, card)
    lines: list[tuple[Source, Node]] = []
    for grant in offers.spell_lines(game, card):
        context = EffectContext(game, card, player, grant.source)
        lines.append((grant.source, (yield from _declare(game, context, grant.as_a(Spell).action))))
    with targets.marked(game, card.face.name, tuple(effect for _, effect in lines)):
        yield from game.announce("plays", player, card)
        moves = card.moves
        if not card.zone.concealed:
            prompt = Option("respond_card", card)
            yield from exchange(game, [player.opponent], prompt, lambda: card.moves == moves)
    return lines


def _declare(game: ZeitgeistState, context: EffectContext, effect: Node) -> Play[Node]:
    return effect if revision_1.applies(game) else (yield from targets.declare(context, effect))


def _resolve(
    game: ZeitgeistState, player: Player, card: Card, lines: Sequence[tuple[Source, Node]]
) -> Play[None]:
    context = EffectContext(game, card, player, game.cause.source)
    for context.source, effect in lines:
        yield from game.resolve(context, effect)


def enter(game: ZeitgeistState, card: Card) -> Play[bool]:
    """Puts a being on the field, however it comes there."""
    player = game.owner(card)
    if card.face.type != "being":
        return False
    slot = yield from game.choose_slot(
        player, "summon", card, partial(offers.summoning_slots, game, player, card)
    )
    if slot is None:
        return False
    usual = slot in board.SUMMONING[player.seat] or "Back-up" not in game.continuous.printed[card]
    with game.because(game.cause.source if usual else "Back-up"):
        game.move(card, "field", marks={"slot": slot})
    return True
