"""The words of the effect language that are Time is Key's own, and the seal on exile."""

from collections.abc import Callable
from typing import Any

from domain.engine.decision import Play
from domain.engine.effects.choosing import choose
from domain.engine.effects.context import EffectContext
from domain.engine.effects.english.abilities import when_played
from domain.engine.effects.english.cards import WORDINGS as CARD_WORDINGS
from domain.engine.effects.english.speaker import Quantity, Speaker
from domain.engine.effects.language import Language
from domain.engine.everyday import EVERYDAY, tokens
from domain.engine.everyday.game import everyday
from domain.engine.everyday.traits import more_or_less
from domain.engine.health import choose_once
from domain.games.time_is_key import countdown
from domain.table.face import Node
from domain.table.table import Card

LANGUAGE = Language(EVERYDAY)
word = LANGUAGE.word


@word("waiting_cards", "those that are waiting")
def waiting_cards(context: EffectContext) -> list[Card]:
    return [
        card
        for player in context.players(None)
        for card in countdown.counting(player)
        if "waiting" in card.marks
    ]


@word("same_kind", "of the same kind as {0}")
def same_kind(context: EffectContext, card: Card, others: Node) -> bool:
    def kinds(each: Card) -> set[str]:
        return {kind.lower() for kind in each.face.stats["kinds"]} if context.readable(each) else set()

    return any(kinds(card) & kinds(other) for other in context.find(others))


@word("in_phase", "it is the {0} phase")
def in_phase(context: EffectContext, phase: str) -> bool:
    return bool(context.game.counter("phase") == phase)


def _shift(context: EffectContext, cards: Node, change: int, verb: str, purpose: str) -> Play[bool]:
    chosen = yield from choose_once(context, cards, purpose, harmful=change > 0)
    for card in chosen if change else ():
        with context.game.because(context.source):
            context.game.note(verb, card, detail=abs(change))
            countdown.shift(context.game, card, change)
    return bool(chosen and change)


@word("delay", "delay {0} by {1}")
def delay(context: EffectContext, cards: Node, amount: int | Node) -> Play[bool]:
    return (yield from _shift(context, cards, context.quantity(amount), "delayed", "choose_to_delay"))


@word("hasten", "hasten {0} by {1}")
def hasten(context: EffectContext, cards: Node, amount: int | Node) -> Play[bool]:
    return (yield from _shift(context, cards, -context.quantity(amount), "hastened", "choose_to_hasten"))


@word("hasten_down_to", "hasten {0} by {1} (to a minimum of {2})")
def hasten_down_to(context: EffectContext, cards: Node, amount: int | Node, least: int) -> Play[bool]:
    size, did = context.quantity(amount), False
    for card in (chosen := (yield from choose_once(context, cards, "choose_to_hasten"))):
        context.mention([card])
        spare = max(0, card.marks.get("waiting", 0) - least)
        did = (yield from _shift(context, ("it",), -min(size, spare), "hastened", "choose_to_hasten")) or did
    context.mention(chosen)
    return did


def _say_set_wait(say: Speaker, cards: Node, amount: int | Node | None) -> str:
    clock = "the time left of {0}" if cards[0] in ("cards", "only") else "{0:'s} time left"
    return say.fill(f"set {clock} to {'its wait' if amount is None else '{1}'}", cards, amount)


@word("set_wait", _say_set_wait)
def set_wait(context: EffectContext, cards: Node, amount: int | Node | None) -> Play[bool]:
    """With no amount, each starts its printed wait afresh."""
    chosen = yield from choose_once(context, cards, "choose_to_affect", harmful=amount is None)
    for card in chosen:
        context.game.mark(
            card, "waiting", card.face.stats["wait"] if amount is None else context.quantity(amount)
        )
    return bool(chosen)


@word("swap_waits", "swap the time left of {0}")
def swap_waits(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose_once(context, cards, "choose_to_affect")
    waits = [card.marks["waiting"] for card in chosen if "waiting" in card.marks]
    if swaps := len(chosen) == len(waits) == 2:
        for card, wait in zip(chosen, reversed(waits), strict=True):
            context.game.mark(card, "waiting", wait)
    return swaps


def _remove(context: EffectContext, cards: Node, zone: str, verb: str, purpose: str) -> Play[bool]:
    chosen = yield from choose(context, cards, purpose, harmful=True)
    gone = yield from context.game.send(chosen, zone)
    for card in gone:
        with context.game.because(context.source):
            context.game.note(verb, card)
            context.game.triggers.happen_if_awaited(verb, card)
    context.memory[verb] = [*context.memory.get(verb, ()), *gone]
    context.hold(chosen)
    return bool(gone)


@word("counter_spell", "counter {0}")
def counter_spell(context: EffectContext, spells: Node) -> Play[bool]:
    return (yield from _remove(context, spells, "graveyard", "countered", "choose_to_counter"))


@word("exile", "exile {0}")
def exile(context: EffectContext, cards: Node) -> Play[bool]:
    return (yield from _remove(context, cards, "exile", "exiled", "choose_to_exile"))


@word("exiled_count", lambda say, cards: Quantity(f"the number of {say.all(cards)} exiled this way"))
def exiled_count(context: EffectContext, cards: Node) -> int:
    return sum(context.fits(cards, card) for card in context.memory.get("exiled", ()))


@word("clash", "{0} and {1} deal damage to each other equal to their Atk")
def clash(context: EffectContext, one: Node, other: Node) -> Play[bool]:
    """It is no battle, so no ability that waits for one is set off."""
    game, pair = everyday(context), []
    for cards in (one, other):
        pair += (yield from choose_once(context, cards, "choose_to_affect", harmful=cards is other))[:1]
    if able := len(set(pair)) == 2 and all(map(game.in_play, pair)):
        for unit, victim, atk in [
            (unit, victim, game.stat(unit, "atk")) for unit, victim in (pair, pair[::-1])
        ]:
            game.damage(victim, atk, unit)
    return able


@word(
    "create_waiting",
    lambda say, model, count, wait: say.fill(
        f"create {'a {0}' if count == 1 else '{1} {0}s'} in the waiting zone with {{2}} time left",
        model,
        count,
        wait,
    ),
)
def create_waiting(context: EffectContext, model: Node, amount: int | Node, wait: int | Node) -> Play[bool]:
    game, player, made = everyday(context), context.actor, []
    face, marks = tokens.token_face(context, model[1]), {"waiting": max(0, context.amount(wait))}
    for _ in range(min(context.quantity(amount), tokens.MOST_IN_PLAY)):
        if tokens.has_room(game, player, "waiting"):
            made.append(tokens.bring_forth(game, player, face, "waiting", marks))
            game.triggers.happen_if_awaited("starts_waiting", made[-1])
    context.mention(made)
    yield from ()
    return bool(made)


# TK-8. The grammar has no name for the zone, so only a word that remembers a card could reach into it.


def _short_of_exile(find: Callable[..., list[Card]]) -> Callable[..., list[Card]]:
    def found(context: EffectContext, *arguments: Any) -> list[Card]:
        return [card for card in find(context, *arguments) if card.zone.name != "exile"]

    return found


LANGUAGE.does.update(
    (name, _short_of_exile(EVERYDAY.does[name]))
    for name in ("self", "it", "that", "recalled", "rest", "pile", "cards")
)


def _say_costs(say: Speaker, change: Node, cards: Node | None, period: str | None) -> str:
    if cards is None:
        return f"waits {more_or_less(say, change)}"
    first = {None: "", "stay": ", the next time only"}.get(period, f", the first time each {period}")
    return f"places {say(cards)} with {more_or_less(say, change, ' time')} to wait{first}"


def _say_cards(say: Speaker, noun: str, count: Node | None, filters: Node) -> str:
    """That a card in the waiting zone is waiting goes without saying."""
    if any(test[:2] == ("in", "waiting") for test in filters):
        filters = tuple(test for test in filters if test != ("among", ("waiting_cards",)))
    return CARD_WORDINGS["cards"](say, noun, count, filters)  # type: ignore[operator]


LANGUAGE.wording(
    costs=_say_costs,
    cards=_say_cards,
    spell=when_played("when this card takes effect"),
    on_enters="{0} enters the battlefield",
    on_leaves="{0} leaves the battlefield",
    on_plays="{0} places {1}",
    on_enters_battle="{0} enters battle",
    on_takes_effect="{0} takes effect",
    on_ends="{0} ends",
    on_battle_starts="the battle phase{0: of %s} starts",
    on_starts_waiting="{0} enters the waiting zone",
    on_countered="{0} is countered",
    on_gains="{0} gains time",
    on_loses="{0} loses time",
    strikes_first="deals its battle damage first",
    joins_in="can attack a player even if another unit does",
    frozen=lambda say, cards=None: (
        f"does not count down {say.all(cards)}" if cards else "has waiting cards that do not count down"
    ),
    more_strikers=lambda say, count: f"can attack the opponent with {count + 1} units",
    timeless="loses no time as a turn ends",
)
