"""Everyday actions: setting and swapping numbers, rolling a die, repeating, and taking a card over."""

from collections.abc import Callable

from domain.engine import health
from domain.engine.decision import Play
from domain.engine.effects import actions
from domain.engine.effects.choosing import among_the_able, choose
from domain.engine.effects.context import EffectContext
from domain.engine.effects.english.abilities import say_until
from domain.engine.effects.english.speaker import Speaker
from domain.engine.effects.language import Language
from domain.engine.everyday.game import everyday
from domain.engine.everyday.traits import EFFECT
from domain.engine.health import choose_once
from domain.table.face import Node
from domain.table.table import Card
from domain.table.traits import Amount, Boost, description, read_trait


def _its(cards: Node) -> str:
    """The template for a stat {1} of the cards {0}."""
    return "the {1} of {0}" if cards[0] in ("cards", "only", "both") else "{0:'s} {1}"


def _lasting(until: str | None) -> str:
    return f" {say_until(until)}" if until else ""


ACTIONS = Language()
word = ACTIONS.word


def _say_destroy(say: Speaker, cards: Node) -> str:
    match cards:
        case ("cards", noun, count, (*filters, ("whose", ("actor",)), ("mortal",))):
            own = [test for test in filters if test != ("whose", ("their",))]
            own[:0] = [("whose", ("actor",))] * (count is None)
            return f"sacrifice {say(('cards', noun, count, tuple(own)))}"
        case ("only", card, (("whose", ("actor",)), ("mortal",))):
            return f"sacrifice {say(card)}"
    return f"destroy {say(cards)}"


@word("destroy", _say_destroy)
def destroy(context: EffectContext, cards: Node) -> Play[bool]:
    """It also records which card did it, unless it is a sacrifice."""
    game, described = context.game, description(cards)
    if ("mortal",) in (described.filters if described else cards[-1] if cards[0] == "only" else ()):
        return (yield from actions.destroy(context, cards))
    chosen = yield from choose(context, cards, "choose_to_destroy", harmful=True)
    game.triggers.slayers.update(
        {card: (context.card, EFFECT) for card in chosen if card is not context.card}
    )
    context.memory["destroyed"] = gone = yield from game.destroy(chosen)
    for card in chosen:
        game.triggers.slayers.pop(card, None)
    context.hold(chosen)
    return bool(gone)


@word("throw_away", "discard {0}")
def throw_away(context: EffectContext, cards: Node) -> Play[bool]:
    """To discard cards that need not be in a hand."""
    game = context.game
    chosen = yield from choose(context, cards, "choose_to_discard", harmful=True)
    standing = list(filter(game.in_play, chosen))
    others = [
        card for card in chosen if card not in standing and card.zone.name not in ("hand", game.DISCARD)
    ]
    gone = (yield from game.discard(chosen, context)) + (yield from game.destroy(standing))
    context.memory["discarded"] = gone = gone + (yield from game.send(others, game.DISCARD))
    context.hold(chosen)
    return bool(gone)


@word("draw_these", "draw {0:#card}")
def draw_these(context: EffectContext, amount: Amount) -> Play[bool]:
    """The text goes on to speak of the cards drawn."""
    context.game.conventions.end_search(context)
    drawn = yield from context.game.draw(context.actor, context.quantity(amount))
    context.mention(drawn)
    context.lay_out(drawn)
    return bool(drawn)


@word("stun", lambda say, cards, until: f"stun {say(cards)} {say_until(until)}")
def stun(context: EffectContext, cards: Node, until: str) -> Play[bool]:
    game = everyday(context)
    chosen = list(filter(game.in_play, (yield from choose(context, cards, "choose_to_stun", harmful=True))))
    for trait in game.STUN:
        game.continuous.add(chosen, read_trait(trait), 1, until, context.fork())
    return bool(chosen)


@word("suffer", "{0} takes {1} damage")
def suffer(context: EffectContext, cards: Node, amount: Amount) -> Play[bool]:
    size = context.quantity(amount)
    chosen = yield from choose_once(context, cards, "choose_to_damage", harmful=True)
    return sum([everyday(context).damage(card, size) for card in chosen]) > 0


@word("set_health", "leave {0} with {1} health")
def set_health(context: EffectContext, cards: Node, amount: Amount) -> Play[bool]:
    """By its damage alone, so this is no healing, and never goes past the card's full health."""
    game, left = everyday(context), context.amount(amount)
    chosen = list(filter(game.in_play, (yield from choose_once(context, cards, "choose_to_affect"))))
    for card in chosen:
        full = game.health(card) + card.marks.get("damage", 0)
        game.mark(card, "damage", max(0, full - left) or None)
        game.triggers.slayers.pop(card, None)
    return bool(chosen)


@word("overheal", "heal {0} by {1}, even beyond full health")
def overheal(context: EffectContext, cards: Node, amount: Amount) -> Play[bool]:
    """What is left over once the damage is gone becomes a boost."""
    game, size = everyday(context), context.quantity(amount)
    chosen = yield from choose_once(context, cards, "choose_to_heal")
    able = [card for card in chosen if game.in_play(card) and not game.having(card, "cant_be_healed")]
    for card in able:
        if spare := size - game.heal(card, size):
            game.continuous.add([card], Boost("boost", game.HEALTH, spare), spare, None, context.fork())
    context.memory["dealt"] = size * len(able)
    return bool(able)


@word("redirect", "make {0} the attack's target")
def redirect(context: EffectContext, cards: Node) -> Play[bool]:
    """The attack is the one that set the ability off."""
    game, parties = everyday(context), [*context.memory.get("subject", ()), *context.memory.get("other", ())]
    fights = [fight for fight in game.fights() if all(party in fight for party in parties)]
    chosen = (yield from choose_once(context, cards, "choose_to_affect")) if fights else []
    for attacker, _ in fights[:1]:
        for target in [card for card in chosen if card is not attacker and game.in_play(card)][:1]:
            game.note("redirected", attacker, target)
            game.retarget(attacker, target)
            return True
    return False


@word("enter_at", "put {0} into play {1}")
def enter_at(context: EffectContext, cards: Node, where: Node) -> Play[bool]:
    """A card that has no room in those slots stays where it is."""
    game, slots = context.game, context.value(where)
    able = among_the_able(cards, ("can_enter",))
    chosen, moved = (yield from choose(context, able, "choose_to_move", detail=game.FIELD)), []
    for card in chosen:
        game.triggers.bound_for[card] = slots
        moved += yield from game.send([card], game.FIELD, by=context.actor)
        game.triggers.bound_for.pop(card, None)
    context.hold(chosen)
    return bool(moved)


def _restat(
    context: EffectContext, cards: Node, until: str | None, wanted: Callable[[Card], dict[str, int]]
) -> Play[bool]:
    """A number is set by a boost of the difference, so later boosts still count."""
    game = everyday(context)
    chosen = list(filter(game.in_play, (yield from choose_once(context, cards, "choose_to_affect"))))
    changes = [
        (card, stat, n - _now(context, card, stat)) for card in chosen for stat, n in wanted(card).items()
    ]
    for card, stat, change in changes:
        if stat == game.HEALTH and change > 0 and until is None:
            # Its damage goes first, so that its full health grows only if it must.
            healed = min(change, hurt := card.marks.get("damage", 0))
            game.mark(card, "damage", hurt - healed or None)
            change -= healed
        game.continuous.add([card], Boost("boost", stat, change), change, until, context.fork())
    return bool(chosen)


def _now(context: EffectContext, card: Card, stat: str) -> int:
    game = everyday(context)
    return game.health(card) if stat == game.HEALTH else game.stat(card, stat)


@word(
    "set_stat",
    lambda say, cards, stat, amount, until: say.fill(
        f"set {_its(cards)} to {{2}}{_lasting(until)}", cards, stat, amount
    ),
)
def set_stat(context: EffectContext, cards: Node, stat: str, amount: Amount, until: str | None) -> Play[bool]:
    value = context.amount(amount)
    return _restat(context, cards, until, lambda card: {stat: value})


@word(
    "scale_stat",
    lambda say, cards, stat, up, down, until: say.fill(
        f"{'double' if up > down else 'halve'} {_its(cards)}{', rounded down' * (up < 2)}{_lasting(until)}",
        cards,
        stat,
    ),
)
def scale_stat(
    context: EffectContext, cards: Node, stat: str, numerator: int, denominator: int, until: str | None
) -> Play[bool]:
    return _restat(
        context, cards, until, lambda card: {stat: _now(context, card, stat) * numerator // denominator}
    )


@word(
    "swap_stats",
    lambda say, cards, one, other, until: say.fill(
        f"swap {_its(cards).replace('{1}', '{1} and {2}')}{_lasting(until)}", cards, one, other
    ),
)
def swap_stats(context: EffectContext, cards: Node, one: str, other: str, until: str | None) -> Play[bool]:
    return _restat(
        context, cards, until, lambda card: {one: _now(context, card, other), other: _now(context, card, one)}
    )


@word(
    "swap_between",
    lambda say, cards, stat, until: say.fill(f"swap the {{1}} of {{0}}{_lasting(until)}", cards, stat),
)
def swap_between(context: EffectContext, cards: Node, stat: str, until: str | None) -> Play[bool]:
    pair = list(filter(context.game.in_play, (yield from choose_once(context, cards, "choose_to_affect"))))
    if len(pair) != 2:
        return False
    wanted = {card: {stat: _now(context, other, stat)} for card, other in (pair, pair[::-1])}
    context.mention(pair)
    return (yield from _restat(context, ("it",), until, wanted.__getitem__))


@word("exchange", "swap {0} with {1}")
def exchange(context: EffectContext, standing: Node, outside: Node) -> Play[bool]:
    """A card in play changes places with one of its player's from elsewhere, slot and countdown included."""
    game = context.game
    leaving = list(filter(game.in_play, (yield from choose(context, standing, "choose", harmful=True))))
    if not leaving:
        return False
    able = among_the_able(outside, ("can_enter",))
    if not (coming := (yield from choose(context, able, "choose_to_move", detail=game.FIELD))):
        return False
    old, new = leaving[0], coming[0]
    slot, wait = old.marks.get("slot"), new.marks.get("waiting")
    if not (yield from game.send([old], new.zone.name)):
        return False
    if wait is not None and old.zone is new.zone:
        game.mark(old, "waiting", wait)
    if slot:
        game.triggers.bound_for[new] = [slot]
    yield from game.send([new], game.FIELD, by=context.actor)
    game.triggers.bound_for.pop(new, None)
    context.hold([old, new])
    return True


def _say_counters(say: Speaker, cards: Node, amount: Amount | None, name: str, template: str) -> str:
    counters = f"all {name} counters" if amount is None else f"{{1:#{name} counter}}"
    return say.fill(template.replace("%s", counters), cards, amount)


@word("add_counters", lambda say, cards, n, name: _say_counters(say, cards, n, name, "put %s on {0}"))
def add_counters(context: EffectContext, cards: Node, amount: Amount, name: str) -> Play[bool]:
    """Counters of a designer's own kind are a mark, and do only what text says of them."""
    count, mark = context.quantity(amount), f"{name} counters"
    chosen = yield from choose_once(context, cards, "choose_to_affect")
    for card in (bearers := [card for card in chosen if not card.zone.concealed]):
        context.game.mark(card, mark, card.marks.get(mark, 0) + count or None)
    return bool(bearers)


@word("remove_counters", lambda say, cards, n, name: _say_counters(say, cards, n, name, "remove %s from {0}"))
def remove_counters(context: EffectContext, cards: Node, amount: Amount | None, name: str) -> Play[bool]:
    """It counts as done only if there were that many."""
    mark, count = f"{name} counters", None if amount is None else context.quantity(amount)
    chosen = yield from choose_once(context, cards, "choose_to_affect")
    held = [card.marks.get(mark, 0) for card in chosen]
    for card, before in zip(chosen, held, strict=True):
        context.game.mark(card, mark, None if count is None or count >= before else before - count)
    context.memory["dealt"] = sum(before if count is None else min(before, count) for before in held)
    return any(before >= (count or 1) for before in held)


@word("set_counter", "set {0:'s} {1} to {2}")
def set_counter(context: EffectContext, who: Node, counter: str, amount: Amount) -> Play[bool]:
    game, value = everyday(context), context.amount(amount)
    for player in context.players(who):
        game.adjust(player, counter, value - game.counter(counter, player))
    yield from ()
    return True


@word("swap_counters", "swap the players' {0}")
def swap_counters(context: EffectContext, counter: str) -> Play[bool]:
    game, player = everyday(context), context.player
    gap = game.counter(counter, player.opponent) - game.counter(counter, player)
    game.adjust(player, counter, gap)
    game.adjust(player.opponent, counter, -gap)
    yield from ()
    return True


@word("lose")
def lose(context: EffectContext, amount: Amount, counter: str) -> Play[bool]:
    before = context.game.counter(counter, context.actor)
    yield from health.lose(context, amount, counter)
    context.memory["dealt"] = before - context.game.counter(counter, context.actor)
    return True


@word("unnoticed", lambda say, action: f"{say(action)} (which sets off no ability)")
def unnoticed(context: EffectContext, action: Node) -> Play[bool]:
    """For a gain or a loss that answers another, and would otherwise answer itself."""
    game = everyday(context)
    game.announces_counters = False
    did = yield from context.perform(action)
    game.announces_counters = True
    return did


@word("roll", lambda say, sides: "flip a coin (1 is heads)" if sides == 2 else f"roll a die of {sides} sides")
def roll(context: EffectContext, sides: int) -> Play[bool]:
    context.number = context.memory["rolled"] = result = 1 + context.game.chance.below(sides)
    context.memory.pop("dealt", None)
    if sides == 2:
        context.game.note("flips_coin", target=context.actor, detail=("heads", "tails")[result - 1])
    else:
        context.game.note("rolls", target=context.actor, detail=result)
    yield from ()
    return True


@word("each_of", "for {0}, one by one: {1}")
def each_of(context: EffectContext, cards: Node, action: Node) -> Play[bool]:
    """So that "its" in the action is each card's own."""
    chosen, done = (yield from choose_once(context, cards, "choose_to_affect", harmful=True)), []
    with context.game.at_once():
        for card in chosen:
            context.mention([card])
            context.memory["each"] = [card]
            done.append((yield from context.perform(action)))
    context.mention(chosen)
    return any(done)


@word("take_over", "gain control of {0}")
def take_over(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose_to_affect", harmful=True)
    return _change_sides(context, [card for card in chosen if card.zone.owner != context.actor.seat])


@word("give_back", "give {0} back")
def give_back(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose_to_affect")
    return _change_sides(context, [card for card in chosen if card.zone.owner == context.actor.seat])


def _change_sides(context: EffectContext, cards: list[Card]) -> bool:
    """A card keeps its slot, its damage and the effects on it. It neither leaves play nor enters it."""
    game = context.game
    cards = [card for card in cards if game.in_play(card) and "under" not in card.marks]
    for card in cards:
        kept = {mark: value for mark, value in card.marks.items() if mark in ("slot", "damage")}
        moves = card.moves
        game.move(card, game.controller(card).opponent.zones[game.FIELD], marks=kept)
        game.continuous.hand_on(card, moves, card)
    context.hold(cards)
    return bool(cards)
