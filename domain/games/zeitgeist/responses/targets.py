"""ZG-15: an effect's targets are declared as it is played, so that the opponent knows what to respond to.

Declaring gives the same effect with each choice narrowed to what was declared. Resolving then asks nothing
again, and finds only the targets that are still there and still fit.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from domain.cards.compiler.sentences import parts
from domain.engine.decision import Option, Play
from domain.engine.effects.choosing import choose
from domain.engine.effects.context import EffectContext, source_name
from domain.engine.game import Game
from domain.engine.obstacles import Obstacle
from domain.table.face import Node
from domain.table.facts import CardLine, Cause, Source
from domain.table.table import Card
from domain.table.traits import Boost, Cards, description, read_trait

TARGET_OF = "target of"

_PROMPTS = {
    "give": "choose_to_affect",
    "negate": "choose_to_negate",
    **{verb: f"choose_to_{verb}" for verb in ("damage", "destroy", "heal", "rotate", "shift", "unrotate")},
}
_HARMFUL = (
    "damage",
    "destroy",
    "move",
    "negate",
    "rotate",
    "shuffle_in",
    "each_of",
    "push",
    "suffer",
    "take_over",
    "stun",
    "wound",
)
_GROWING = ("damage", "give", "heal", "suffer", "wound")
"""The actions that "for each" makes larger. Any other gets more targets."""
_OF_THE_CHOICE = ("target", "random", "total")
_YET_TO_COME = ("it", "that", "recalled", "rest", "pile", "that_number", "that_many", "that_player", "owner")
_UNCERTAIN = ("may", "if", "unless", "modes", "one_of", "by", "later", "repeat")
_A_PLAYER = ("choose_player",)


def lies_open(cards: Node) -> bool:
    """Whether a description can be tried without reading a hand or a deck."""
    _, noun, _, filters = cards
    zones = [test[1] if test[0] == "in" else "deck" for test in filters if test[0] in ("in", "among")]
    return not {"hand", "deck"}.intersection(zones) and bool(zones or noun != "card")


def _target(node: Any) -> Cards | None:
    """The description, if it is of a target that can be told before the effect has begun."""
    cards = description(node) if isinstance(node, tuple) and len(node) == len(Cards._fields) else None
    if cards is None or cards.how_many is None or not lies_open(cards):
        return None
    # What is to be negated is always a target, since it would be gone by the time of a later choice.
    aimed = ("target",) in cards.filters or ("in", "pending", None) in cards.filters
    return cards if aimed and not any(part[0] in _YET_TO_COME for part in parts(cards) if part) else None


@lru_cache(maxsize=4096)
def _has_targets(effect: Node) -> bool:
    return any(_target(part) or part in (_A_PLAYER, ("any_player",)) for part in parts(effect))


@lru_cache(maxsize=4096)
def required(effect: Node) -> tuple[Cards, ...]:
    """The targets that an effect cannot be played without."""
    if cards := _target(effect):
        return () if cards.how_many and cards.how_many[0] == 0 else (cards,)
    if not effect or effect[0] in _UNCERTAIN:
        return ()
    inner = effect[1:2] if effect[0] == "give" else effect
    return tuple(cards for part in inner if isinstance(part, tuple) for cards in required(part))


def lacking(context: EffectContext, effect: Node) -> Obstacle | None:
    for cards in required(effect):
        if not any(context.game.can_target(card, context) for card in context.find(cards)):
            return context.obstacle("it needs a target, and no card is one that its text allows")
    return None


def declare(context: EffectContext, effect: Node) -> Play[Node]:
    """Asks for the targets. What follows in the same block has the last of them as its cause."""
    if not _has_targets(effect):
        return effect
    game = context.game
    with game.because(context.source):
        declared = yield from _declared(context.fork(), effect, effect)
        last = game.cause.parent
    game.cause = Cause(game.cause.source, last)
    return declared


def _declared(context: EffectContext, node: Any, action: Node) -> Play[Node]:
    """`action` is the innermost one that `node` is part of."""
    if not isinstance(node, tuple) or not _has_targets(node):
        return node  # type: ignore[no-any-return]
    if cards := _target(node):
        return (yield from _choose_cards(context, cards, action))
    match node:
        case ("by" | "later" | "cards" | "repeat" | "cue", *_):
            return node
        case ("choose_player",):
            return (yield from _choose_player(context))
        case ("damage", *how, ("any_player",)):
            return ("effect", (yield from _choose_player(context)), ("damage", *how, ("that_player",)))
        case ("give", who, timed):
            return ("give", (yield from _declared(context, who, node)), timed)
        case ("modes", *_):
            return (yield from _choose_modes(context, *node[1:]))
        case ("for_each", amount, each):
            outer, context.times = context.times, context.quantity(amount)
            each = yield from _declared(context, each, each)
            context.times = outer
            return ("for_each", amount, each)
    declared = []
    for part in node:
        declared.append((yield from _declared(context, part, action if node[0] == "both" else node)))
    return tuple(declared)


def _choose_cards(context: EffectContext, cards: Cards, action: Node) -> Play[Node]:
    verb, times = action[0], context.times
    if verb in _GROWING:
        context.times = 1
    prompt, zone = (
        ("choose_to_move", action[2][0]) if verb == "move" else (_PROMPTS.get(verb, "choose"), None)
    )
    chosen = yield from choose(context, cards, prompt, harmful=_is_harmful(context, action), detail=zone)
    context.times = times
    filters = tuple(test for test in cards.filters if test[0] not in _OF_THE_CHOICE)
    among = ("among", ("declared", tuple((card, card.moves) for card in chosen)))
    return cards._replace(how_many=(len(chosen), len(chosen)), filters=(among, *filters))


def _is_harmful(context: EffectContext, action: Node) -> bool:
    """Only bots go by it."""
    if action[0] != "give":
        return action[0] in _HARMFUL
    return any(
        trait.kind in context.game.HINDRANCES
        or (isinstance(trait, Boost) and context.amount(trait.amount) < 0)
        for trait in (read_trait(node) for node, _ in action[2])
    )


def _choose_player(context: EffectContext) -> Play[Node]:
    yield from context.perform(_A_PLAYER)
    assert context.that_player is not None
    context.game.note("player_targeted", target=context.that_player)
    return ("declared_player", context.that_player.seat)


def _choose_modes(
    context: EffectContext, count: int, modes: tuple[tuple[int, Node], ...], or_more: bool = False
) -> Play[Node]:
    """The modes come first, since only the chosen ones have targets."""
    game, name = context.game, source_name(context.source)
    offered = {Option("mode", detail=CardLine(name, line)): action for line, action in modes}
    most = len(modes) if or_more else count
    chosen = []
    for option in (yield from game.ask(context.actor, Option("mode"), lambda: list(offered), count, most)):
        game.cause = Cause(option.detail, game.cause.parent)
        game.note("mode_chosen", detail=option.detail)
        action = offered[option]
        chosen.append(("declared_mode", option.detail, (yield from _declared(context, action, action))))
    return ("effect", *chosen)


@contextmanager
def marked(game: Game, source: Source, effect: Node) -> Iterator[None]:
    """Shows on the table what a declared effect is aimed at, for as long as it can be responded to."""
    name = source_name(source)
    aimed: dict[Card, int] = dict(
        each for part in parts(effect) if part[:1] == ("declared",) for each in part[1]
    )
    before = {card: card.marks.get(TARGET_OF) for card, moves in aimed.items() if card.moves == moves}
    with game.because("shown"):
        for card, others in before.items():
            game.mark(card, TARGET_OF, f"{others}, {name}" if others else name)
    yield
    with game.because("shown"):
        for card, others in before.items():
            if card.moves == aimed[card]:
                game.mark(card, TARGET_OF, others)
