"""Everyday words for choices: those that each player makes, those of a search, and shares of damage."""

from domain.engine.decision import Option, Play
from domain.engine.effects import flow
from domain.engine.effects.choosing import choose
from domain.engine.effects.context import EffectContext
from domain.engine.effects.language import Language
from domain.table.face import Node
from domain.table.table import Card
from domain.table.traits import Amount, description

MOST_REPEATS = 50
MOST_SPLIT = 1000
"""Of damage that is divided."""

CHOICES = Language()
word = CHOICES.word


@word("by")
def by(context: EffectContext, who: Node, action: Node) -> Play[bool]:
    """Each player starts from the same "it". Afterwards, "the chosen cards" are those of both."""
    players = context.players(who)
    if len(players) < 2 or context.game.revision == 1:
        return (yield from flow.by(context, who, action))
    actor, named, before, did = context.actor, context.actor_named, context.mentions, False
    spoken: list[tuple[str, list[Card]]] = []
    recalled: dict[str, list[Card]] = {"chosen": [], "destroyed": [], "discarded": []}
    earlier = {how: context.memory.get(how, ()) for how in recalled}
    context.actor_named = True
    with context.game.at_once():
        for context.actor in players:
            context.mentions = list(before)
            context.memory.update(earlier)
            did = (yield from context.perform(action)) or did
            spoken += [(noun, list(cards)) for noun, cards in context.mentions[len(before) :][-1:]]
            for how, cards in recalled.items():
                cards += () if context.memory[how] is earlier[how] else context.memory[how]
    context.actor, context.actor_named = actor, named
    context.memory.update({how: cards for how, cards in recalled.items() if cards})
    if spoken:
        context.mention(list(dict.fromkeys(card for _, cards in spoken for card in cards)), spoken[-1][0])
    return did


@word("choose_found", "choose {0}")
def choose_found(context: EffectContext, cards: Node) -> Play[bool]:
    """Unlike "choose", it leaves "the chosen card" as it was."""
    return bool((yield from choose(context, cards, "choose")))


def is_split(action: Node) -> bool:
    """Whether repeating it divides damage among cards."""
    victims = description(action[4]) if action[0] == "damage" and action[2] == 1 else None
    return victims is not None and victims.how_many == (1, 1)


@word("repeat", "do this {0} times: {1}")
def repeat(context: EffectContext, amount: Amount, action: Node) -> Play[bool]:
    """Unlike "for each", it chooses afresh each time. Afterwards, "they" are all the cards that it chose."""
    left = min(context.quantity(amount), MOST_SPLIT if is_split(action) else MOST_REPEATS)
    in_shares = left > MOST_REPEATS and ("random",) not in action[4][3]
    done, before, dealt = [], len(context.mentions), 0
    times, context.times = context.times, 1
    hurt: list[Card] = []
    while left:
        size, step = (yield from _share(context, action, left)) if in_shares else (1, action)
        left -= size
        done.append((yield from context.perform(step)))
        if action[0] == "damage":
            hurt, dealt = [*hurt, *context.memory["damaged"]], dealt + context.memory["dealt"]
        yield from context.game.between_actions()
    if action[0] == "damage":
        context.memory.update(dealt=dealt, damaged=list(dict.fromkeys(hurt)))
    if spoken := context.mentions[before:]:
        # Not by `mention`, which would take hold of a card that has died meanwhile.
        context.mentions.append((spoken[-1][0], list(dict.fromkeys(c for _, cards in spoken for c in cards))))
    context.times = times
    return any(done)


def _share(context: EffectContext, action: Node, left: int) -> Play[tuple[int, Node]]:
    """A large amount is divided by a card and a number at a time, and not point by point."""
    _, source, _, kind, victims = action
    if (yield from choose(context, victims, "choose_to_damage", harmful=True)):
        options = [Option("number", detail=number) for number in range(left, 0, -1)]
        left = (yield from context.pick("how_many", options)).detail
    return left, ("damage", source, left, kind, ("it",))
