"""Words that arrange other actions: in a row, by choice, on a condition, by someone else, or later."""

from collections.abc import Sequence

from domain.engine.decision import Option, Play
from domain.engine.effects.choosing import DeclinedError, choose, is_choice, within
from domain.engine.effects.context import PLAYERS, EffectContext, Entity, source_name
from domain.engine.effects.language import Language
from domain.table.face import Node
from domain.table.facts import CardLine
from domain.table.table import Card
from domain.table.traits import EventPattern, Static, Trait, description, read_trait

FLOW = Language()
word = FLOW.word

YES, NO = Option("yes"), Option("no")
_REFERENCES = ("self", "it", "that", "recalled", "only")
_CHARACTERISTICS = (
    "keyword",
    "boost",
    "when",
    "loses",
    "silenced",
    "takes",
    "deals",
    "extra_attacks",
    "proof",
)


@word("effect")
def effect(context: EffectContext, *actions: Node) -> Play[bool]:
    done = []
    for action in actions:
        done.append((yield from context.perform(action)))
        yield from context.game.between_actions()
    return done[0] if len(done) == 1 else context.game.conventions.outcome(actions, done)


def _first(action: Node) -> Node:
    match action:
        case ("effect", first, *_):
            return _first(first)
    return action


def _subject(action: Node) -> Node | None:
    """The words for what an action is done to, if it starts with any."""
    match action:
        case (_, tuple() as subject, *_):
            return subject
    return None


@word("may")
def may(context: EffectContext, action: Node) -> Play[bool]:
    action = context.game.conventions.within_reach(action)
    first = _first(action)
    subject = _subject(first) or ("nothing",)
    try:
        if is_choice(subject) and not context.secret:
            context.optional = True
        elif subject[0] in _REFERENCES and not any(map(context.holds, context.find(subject))):
            return False
        elif (
            yield from _ask_whether(context, action, (YES, NO) if _affordable(context, first) else (NO,))
        ) is NO:
            raise DeclinedError
        return (yield from context.perform(action))
    except DeclinedError:
        # What follows may speak of the card that was not chosen, and must then find none.
        match first:
            case ("by", _, theirs):
                subject = _subject(_first(theirs)) or subject
        match subject:
            case ("cards", noun, *_):
                context.mention([], noun)
            case ("top" | "top_up_to" | "both", *_):
                context.mention([])
        return False
    finally:
        context.optional = context.secret = False


def _affordable(context: EffectContext, action: Node) -> bool:
    """ "You may discard 2 cards" is not open to a player who holds one."""
    match action:
        case ("pay", amount, counter):
            return bool(context.game.counter(counter, context.actor) >= context.quantity(amount))
        case (verb, ("cards", _, (fewest, _), _) as cards, *_):
            cards = within(cards, "hand", ("actor",)) if verb == "discard" else cards
            return len(context.find(cards)) >= context.quantity(fewest)
    return True


def _ask_whether(context: EffectContext, action: Node, answers: Sequence[Option]) -> Play[Option]:
    return (yield from context.pick("may", answers, _first(action)[0].replace("_", " ")))


@word("if")
def if_so(context: EffectContext, condition: Node, then: Node, otherwise: Node | None = None) -> Play[bool]:
    context.secret = False
    if context.value(condition):
        return (yield from context.perform(then))
    match _first(then) if context.secret else None:
        case ("may", offered):
            # ALL-3: the question is put even though the hidden card allows only one answer.
            yield from _ask_whether(context, offered, (NO,))
    context.secret = False
    return otherwise is not None and (yield from context.perform(otherwise))


@word("cases")
def cases(context: EffectContext, *tests: Node) -> Play[bool]:
    """Several "if"s about one card, of which more than one may hold. The last can have an "otherwise"."""
    spoken, did = list(context.mentions), False
    holding = [test for test in tests if context.value(test[1])]
    for test in holding or tests[-1:]:
        # "It" is the card again, whatever the case before has spoken of.
        context.mentions = list(spoken)
        did = (yield from context.perform(test)) or did
    return did


@word("unless")
def unless(context: EffectContext, price: Node, action: Node) -> Play[bool]:
    spoken = len(context.mentions)
    paid = yield from context.perform(price)
    del context.mentions[spoken:]
    return not paid and (yield from context.perform(action))


@word("by")
def by(context: EffectContext, who: Node, action: Node) -> Play[bool]:
    actor, players, did = context.actor, context.players(who), False
    if who == ("that_player",) and len(players) == 1:
        context.that_player = players[0]
    before, named, context.actor_named = len(context.mentions), context.actor_named, True
    spoken: list[Card] = []
    with context.game.at_once():
        for context.actor in players:
            did = (yield from context.perform(action)) or did
            spoken += context.mentions[-1][1] if len(context.mentions) > before else ()
    context.actor, context.actor_named = actor, named
    if len(players) > 1 and spoken:
        context.mention(spoken, context.mentions[-1][0])
    return did


@word("for_each")
def for_each(context: EffectContext, amount: int | Node, action: Node) -> Play[bool]:
    """One larger action, so that what it chooses is all different; but a "may" is asked each time."""
    times, did = context.amount(amount), False
    if _first(action)[0] == "may":
        for _ in range(times):
            if not (yield from context.perform(action)):
                break
            did = True
        return did
    outer, context.times = context.times, context.times * times
    did = yield from context.perform(action)
    context.times = outer
    return did and times > 0


@word("modes")
def modes(
    context: EffectContext, count: int, choices: Sequence[tuple[int, Node]], or_more: bool = False
) -> Play[bool]:
    options = [Option("mode", detail=CardLine(source_name(context.source), line)) for line, _ in choices]
    chosen = yield from context.game.ask(
        context.actor, Option("mode"), lambda: options, count, len(options) if or_more else count
    )
    for option in chosen:
        context.source = option.detail
        with context.game.because(context.source):
            yield from context.perform(choices[options.index(option)][1])
    return True


@word("one_of")
def one_of(context: EffectContext, *actions: Node) -> Play[bool]:
    verbs = [_first(action)[0].replace("_", " ") for action in actions]
    if verbs[0] == verbs[1]:
        verbs = ["do the first", "do the second"]
    options = [Option("do", detail=verb) for verb in verbs]
    chosen = yield from context.pick("mode", options)
    return (yield from context.perform(actions[options.index(chosen)]))


@word("later")
def later(context: EffectContext, event: Node, action: Node) -> Play[bool]:
    context.game.triggers.delay(EventPattern(*event), action, context.fork())
    yield from ()
    return True


def _is_characteristic(trait: Trait) -> bool:
    return (
        any(map(_is_characteristic, trait.traits))
        if isinstance(trait, Static)
        else trait.kind in _CHARACTERISTICS
    )


@word("give")
def give(context: EffectContext, who: Node, timed: Sequence[tuple[Node, str | None]]) -> Play[bool]:
    """A change to cards reaches those there now. A rule about a group also binds later arrivals."""
    traits = [read_trait(trait) for trait, _ in timed]
    amounts = [context.amount_of(trait) * context.times for trait in traits]
    origin, group = context.fork(), description(who)
    origin.stamp = context.game.table.facts
    holders: Sequence[Entity] | Node
    if who[0] in PLAYERS:
        holders = list(context.players(who))
    elif group and group.how_many is None and not any(map(_is_characteristic, traits)):
        holders = who
    else:
        harmful = min(amounts) < 0 or any(trait.kind in context.game.HINDRANCES for trait in traits)
        times, context.times = context.times, 1
        chosen = yield from choose(context, who, "choose_to_affect", harmful=harmful)
        context.times = times
        holders = [card for card in chosen if context.game.in_play(card)]
    for trait, amount, (_, until) in zip(traits, amounts, timed, strict=True):
        context.game.continuous.add(holders, trait, amount, until, origin)
    return bool(holders)


FLOW.wording(
    loses="loses {0}",
    on_enters="{0} enters play",
    on_leaves="{0} leaves play",
    on_destroyed="{0} is destroyed{1: by %s}",
    on_arrives="{0} moves to another zone",
    on_targeted="{0} is targeted{1: by %s}",
    on_draws="{0} draws a card",
    on_discards="{0} discards {1}",
    on_plays="{0} plays {1}",
    on_attacks="{0} attacks{1: %s}",
    on_attacked="{0} is attacked{1: by %s}",
    cant_be_targeted="can't be targeted by {0}",
    cant_be_destroyed="can't be destroyed",
    on_made_to_discard="an opponent's card makes you discard {0}",
    cant_be_made_to_discard="can't be made to discard by the opponent's cards",
    cant_leave="can't leave play",
    cant_attack="can't attack{0: %s}",
    cant_be_attacked="can't be attacked{0: by %s}",
)
