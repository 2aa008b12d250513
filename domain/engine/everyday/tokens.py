"""Tokens: cards that an effect makes. Once made, a token is a card like any other."""

from collections.abc import Mapping
from typing import Any

from domain.engine.decision import Option, Play, Player
from domain.engine.effects import nouns
from domain.engine.effects.choosing import choose
from domain.engine.effects.context import EffectContext
from domain.engine.effects.english.speaker import Speaker
from domain.engine.effects.language import Language
from domain.engine.everyday.game import EverydayGame, everyday
from domain.table.face import Face, Node
from domain.table.seats import EVERYONE
from domain.table.table import Card
from domain.table.traits import Amount

MOST_IN_PLAY = 30
"""A player with so many cards in play gets no token."""
MOST_CARDS = 500
"""Nor does anyone, once a game has so many cards."""

TOKENS = Language()
word = TOKENS.word


@word("is_token", "that is a token")
def is_token(context: EffectContext, card: Card) -> bool:
    return context.readable(card) and card in context.game.triggers.created


@word("named")
def named(context: EffectContext, card: Card, name: str | None) -> bool:
    """A token of a card goes by that card's name."""
    return nouns.named(context, card, name) or (
        card in context.game.triggers.created and nouns.named(context, card, f"{name or context.name} token")
    )


def _say_create(say: Speaker, model: Node, amount: Amount, where: Node | None) -> str:
    if amount == MOST_IN_PLAY:
        return say.fill("create as many {0}s as fit{1: %s}", model, where)
    if model[0] != "token":
        return say.fill("create {0:#copy} of {1}{2: %s}", amount, model, where)
    return say.fill("create a {1}{2: %s}" if amount == 1 else "create {0} {1}s{2: %s}", amount, model, where)


@word("create", _say_create)
def create(context: EffectContext, model: Node, amount: Amount, where: Node | None) -> Play[bool]:
    """`model` is ("token", name), or the words for a card to copy. `where` narrows the slots."""
    game, count = everyday(context), context.quantity(amount)
    if model[0] == "token":
        faces = [token_face(context, model[1])]
    else:
        times, context.times = context.times, 1
        faces = [card.face for card in (yield from choose(context, model, "choose")) if _can_copy(game, card)]
        context.times = times
    made: list[Card] = []
    for face in faces:
        for _ in range(min(count, MOST_IN_PLAY)):
            made += yield from _make(context, context.actor, face, where)
    for card in made:
        game.triggers.happen("enters", card)
    context.mention(made)
    return bool(made)


def token_face(context: EffectContext, name: str) -> Face:
    """The ability may have been given to its card by another."""
    makers = (card.face for card in (context.card, *context.game.table.cards.values()))
    return next(token for face in makers for token in face.tokens if token.name == name)


def _can_copy(game: EverydayGame, card: Card) -> bool:
    return card.readers == EVERYONE and game.HEALTH in card.face.stats


def _make(context: EffectContext, player: Player, face: Face, where: Node | None) -> Play[list[Card]]:
    game, marks = everyday(context), {}
    if not has_room(game, player, game.FIELD):
        return []

    def options() -> list[Option]:
        slots = game.token_slots(player, face, where and context.value(where)) or ()
        return [Option("slot", slot=slot) for slot in slots]

    if game.token_slots(player, face, None) is not None:
        if len(chosen := options()) > 1:
            chosen = yield from game.ask(player, Option("token_slot", detail=face.name), options)
        if not chosen:
            return []
        marks["slot"] = chosen[0].slot
    return [bring_forth(game, player, face, game.FIELD, {**marks, **game.entry_marks()})]


def has_room(game: EverydayGame, player: Player, zone: str) -> bool:
    return len(player[zone]) < MOST_IN_PLAY and len(game.table.cards) < MOST_CARDS


def bring_forth(game: EverydayGame, player: Player, face: Face, zone: str, marks: Mapping[str, Any]) -> Card:
    with game.because(game.cause.source):
        game.note("creates", target=player, detail=face.name)
        card = game.create(face, player.zones[zone])
        game.continuous.read_cards()
        for name, value in marks.items():
            game.mark(card, name, value)
    game.triggers.created.add(card)
    return card


TOKENS.wording(token="{0}")
