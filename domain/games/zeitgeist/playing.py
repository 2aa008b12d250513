"""Playing cards, activating Hazards and effects, and the responses that come before they resolve."""

from collections.abc import Sequence

from domain.engine import activation
from domain.engine.continuous.effects import Grant
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import EffectContext
from domain.games.zeitgeist import board, zeal
from domain.games.zeitgeist.state import ZeitgeistState
from domain.games.zeitgeist.vocabulary import FACE_DOWN, ExtraCost
from domain.table.face import Node
from domain.table.table import Card

# What may be played


def summoning_slots(game: ZeitgeistState, player: Player, card: Card) -> list[str]:
    slots = list(board.SUMMONING[player.seat])
    if "Back-up" in game.continuous.printed[card]:
        slots += [slot for being in player["field"] for slot in board.ADJACENT[being.marks["slot"]]]
    taken = game.taken()
    return sorted({slot for slot in slots if slot not in taken})


def can_pay(context: EffectContext, price: Node) -> bool:
    match price:
        case ("only_if", condition):
            return bool(context.value(condition))
        case ("pay_zeal", cost, symbols, rotates_itself):
            spare = [
                card
                for card in zeal.unrotated(context.actor)
                if not (rotates_itself and card is context.card)
            ]
            return zeal.covers(spare, cost, symbols)
    return activation.can_pay(context, price)


def _extra_costs(game: ZeitgeistState, card: Card) -> Sequence[Grant]:
    return game.continuous.printed[card].get("extra_cost", ())


def _playable(game: ZeitgeistState, player: Player, cards: Sequence[Card]) -> list[Card]:
    spare = zeal.unrotated(player)
    return [
        card
        for card in cards
        if zeal.covers(spare, card.face.stats["cost"], card.face.stats["symbols"])
        and all(
            can_pay(g.context(game, card), price)
            for g in _extra_costs(game, card)
            for price in g.as_a(ExtraCost).prices
        )
        and (card.face.type != "being" or summoning_slots(game, player, card))
    ]


def from_hand(game: ZeitgeistState, player: Player, *, tricks_only: bool) -> list[Option]:
    printed = game.continuous.printed
    cards = [card for card in player.hand if "Trick" in printed[card]] if tricks_only else player.hand
    playable = _playable(game, player, cards) if cards else ()
    return [Option("summon" if card.face.type == "being" else "play", card) for card in playable]


def _lying_in_wait(player: Player) -> list[Card]:
    return [card for card in player["zeal"] if zeal.is_face_down(card) and zeal.JUST_SET not in card.marks]


def from_table(game: ZeitgeistState, player: Player) -> list[Option]:
    """Face-down Hazards, and effects."""
    hazards = [card for card in _lying_in_wait(player) if card.face.type == "hazard"]
    flips = [Option("flip", card) for card in _playable(game, player, hazards)] if hazards else []
    return flips + activation.activations(game, player, can_pay)


def holds_secrets(player: Player) -> bool:
    """ZG-14: whether, for all that the opponent knows, the player has a card to play."""
    return bool(player.hand or _lying_in_wait(player))


# Responses


def respond(game: ZeitgeistState, player: Player, prompt: Option) -> Play[None]:
    """ZG-7. A response opens a window of its own before it resolves, so the last one resolves first."""

    def options() -> list[Option]:
        return from_hand(game, player, tricks_only=True) + from_table(game, player)

    if holds_secrets(player) or options():
        with game.chosen("ZG-7"):
            chosen = yield from game.ask(player, prompt, options, 0, 1)
        for option in chosen:
            yield from take(game, player, option, "Trick")


def offer_tricks(game: ZeitgeistState, player: Player, phase: str) -> Play[None]:
    """ZG-9, in the opponent's beginning and ending phases."""
    while player.hand:
        with game.chosen("ZG-9"):
            chosen = yield from game.ask(
                player, Option("trick", detail=phase), lambda: from_hand(game, player, tricks_only=True), 0, 1
            )
        if not chosen:
            return
        yield from take(game, player, chosen[0], "Trick")


# Playing it


def take(game: ZeitgeistState, player: Player, option: Option, rule: str) -> Play[None]:
    """Pays for an option of this module, lets the opponent respond, and resolves it. `rule` is what
    lets a card be played from the hand just now."""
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
        yield from game.settle()
        card = None if context.card.zone.concealed else context.card
        yield from respond(game, player.opponent, Option("respond_effect", card, detail=option.detail))
        yield from game.resolve(context, effect)


def _flip(game: ZeitgeistState, player: Player, card: Card) -> Play[None]:
    with game.chosen("ZG-8"):
        # Shown before it is paid for, or the questions about its colours would hang on a secret.
        game.show([card])
        game.mark(card, FACE_DOWN, None)
        game.note("flips", card)
        yield from _announce(game, player, card)
        # Only a judge can have turned it down again, and that takes the activation back.
        if FACE_DOWN not in card.marks:
            yield from game.cast(card, player)


def _play(game: ZeitgeistState, player: Player, card: Card, rule: str) -> Play[None]:
    with game.chosen(rule):
        game.move(card, "pending")
        game.note("plays", card)
        yield from _announce(game, player, card)
        if card.zone.name != "pending":
            return
        with game.because("resolve"):
            if card.face.type == "being":
                yield from game.send([card], "field")
            else:
                yield from game.cast(card, player)
        if card.zone.name == "pending":
            with game.because("ZG-15" if card.face.type == "being" else "resolve"):
                yield from game.send([card], "hand" if card.face.type == "being" else "graveyard")


def _announce(game: ZeitgeistState, player: Player, card: Card) -> Play[None]:
    """From paying for a card up to its resolving."""
    yield from zeal.pay(game, player, card.face.stats["cost"], card.face.stats["symbols"], card)
    for grant in _extra_costs(game, card):
        with game.because(grant.source):
            for price in grant.as_a(ExtraCost).prices:
                yield from grant.context(game, card).perform(price)
    yield from game.announce("plays", player, card)
    if not card.zone.concealed:
        yield from respond(game, player.opponent, Option("respond_card", card))


def enter(game: ZeitgeistState, card: Card) -> Play[bool]:
    """Puts a being on the field, however it comes there."""
    player = game.owner(card)
    if card.face.type != "being":
        return False
    slot = yield from game.choose_slot(player, "summon", card, lambda: summoning_slots(game, player, card))
    if slot is None:
        return False
    with game.because(game.cause.source if slot in board.SUMMONING[player.seat] else "Back-up"):
        game.move(card, "field", marks={"slot": slot})
    return True
