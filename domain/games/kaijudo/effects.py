"""The words of the effect language that are Kaijudo's own."""

from typing import cast

from domain.engine.decision import Option, Play
from domain.engine.effects.actions import Place
from domain.engine.effects.choosing import among_the_able, choose, within
from domain.engine.effects.context import EffectContext
from domain.engine.effects.english.actions import say_place
from domain.engine.effects.english.speaker import Quantity, Speaker
from domain.engine.effects.language import Language
from domain.engine.effects.shared import SHARED
from domain.engine.game import Game
from domain.games.kaijudo import battles, shields, summoning
from domain.games.kaijudo.state import DuelState
from domain.games.kaijudo.traits import ClashLevel
from domain.games.kaijudo.vocabulary import CIVILIZATIONS
from domain.table.face import Node
from domain.table.table import Card

LANGUAGE = Language(SHARED)
word = LANGUAGE.word


def _duel(context: EffectContext) -> DuelState:
    return cast(DuelState, context.game)


def _turnable(card: Card) -> bool:
    return card.zone.name in ("battle", "mana")


@word("tap", "tap {0}")
def tap(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose_to_tap", harmful=True)
    context.memory["tapped"] = turned = _duel(context).tap(list(filter(_turnable, chosen)))
    return bool(turned)


@word("untap", "untap {0}")
def untap(context: EffectContext, cards: Node) -> Play[bool]:
    chosen = yield from choose(context, cards, "choose_to_untap")
    tapped = [card for card in chosen if "tapped" in card.marks]
    context.game.mark(tapped, "tapped", None)
    return bool(tapped)


@word("battle", "{0} battles {1}")
def battle(context: EffectContext, ours: Node, theirs: Node) -> Play[bool]:
    fighters = list(filter(context.game.in_play, (yield from choose(context, ours, "choose_to_battle"))))
    rivals = (yield from choose(context, theirs, "choose_to_battle", harmful=True)) if fighters else []
    fought = False
    for fighter in fighters:
        for rival in rivals:
            if fighter is not rival and context.game.in_play(fighter) and context.game.in_play(rival):
                yield from battles.battle(_duel(context), fighter, rival)
                fought = True
    return fought


@word("break", "{0} breaks {1}")
def break_shields(context: EffectContext, breaker: Node, cards: Node) -> Play[bool]:
    """The breaker need not be in the battle zone still: the ability does the breaking."""
    by = next(iter(context.find(breaker)), context.card)
    if shields.is_held_back(_duel(context), by):
        return False
    chosen = yield from choose(context, cards, "choose_to_break", harmful=True)
    return (yield from shields.break_shields(_duel(context), by, chosen))


def _say_play_free(say: Speaker, cards: Node, place: Place | None = None) -> str:
    afterwards = f" (a spell then goes {say_place(say, place)})" if place else ""
    return f"cast or summon {say(cards)} for free{afterwards}"


@word("play_free", _say_play_free)
def play_free(context: EffectContext, cards: Node, place: Place = summoning.SPENT) -> Play[bool]:
    duel, played = _duel(context), False
    cards = cards if context.pile else within(cards, "hand", ("actor",))
    for card in (yield from choose(context, among_the_able(cards, ("playable",)), "choose_to_play")):
        if summoning.may_play(duel, context.actor, card):
            played = (yield from summoning.play(duel, context.actor, card, place)) or played
        context.hold([card])
    return played


@word("playable", "that can be played")
def playable(context: EffectContext, card: Card) -> bool:
    return not context.readable(card) or summoning.may_play(_duel(context), context.actor, card)


def _clash_level(duel: Game, card: Card) -> int:
    for grant in duel.continuous.printed[card].get("clash_level", ()):
        return grant.as_a(ClashLevel).level
    level: int = card.face.stats["level"]
    return level


@word("clash", "clash{0:, and before your card goes to the bottom: [%s]}")
def clash(context: EffectContext, rider: Node | None = None) -> Play[bool]:
    duel = context.game
    if not (context.actor.deck and context.actor.opponent.deck):
        return False
    duel.conventions.end_search(context)
    tops = [player.deck[-1] for player in (context.actor, context.actor.opponent)]
    duel.show(tops)
    ours, theirs = (_clash_level(duel, card) for card in tops)
    context.memory["won_clash"] = won = ours >= theirs
    winner = context.actor if won else context.actor.opponent
    with duel.because("clash"):
        duel.note("wins_clash", target=winner, detail=(max(ours, theirs), min(ours, theirs)))
        for player in (context.actor, context.actor.opponent):
            duel.triggers.happen("clashes", player)
        duel.triggers.happen("wins_clash", winner)
        for card in tops if rider is None else tops[1:]:
            duel.move(card, "deck", bottom=True)
    if rider is not None:
        context.mention(tops[:1])
        yield from context.perform(rider)
        if tops[0].zone.name == "deck":
            with duel.because("clash"):
                duel.move(tops[0], "deck", bottom=True)
    return True


@word("won_clash", "you won the clash")
def won_clash(context: EffectContext) -> bool:
    return context.memory.get("won_clash") is True


@word("lost_clash", "you lost the clash")
def lost_clash(context: EffectContext) -> bool:
    return context.memory.get("won_clash") is False


@word("unleash", "you may unleash it, discarding a card from under it. If you do, {0}")
def unleash(context: EffectContext, effect: Node) -> Play[bool]:
    duel = context.game

    def fuel() -> list[Card]:
        return duel.beneath(context.card) if context.holds(context.card) else []

    context.memory["unleashed"] = used = yield from duel.choose(
        context.player, Option("unleash"), fuel, 0, 1, verb="unleash"
    )
    if not used:
        return False
    yield from duel.send(used, "discard")
    duel.triggers.happen("unleashes", context.card)
    duel.triggers.happen("player_unleashes", context.player, context.card)
    return (yield from context.perform(effect))


@word("battling", "battling {0}")
def battling(context: EffectContext, card: Card, rival: Node) -> bool:
    others = (other for other in context.game.working() if other is not card and "battling" in other.marks)
    return "battling" in card.marks and any(context.fits(rival, other) for other in others)


@word("tuck", "put {0} under {1}")
def tuck(context: EffectContext, cards: Node, under: Node) -> Play[bool]:
    duel = context.game
    hosts = yield from choose(context, under, "choose")
    if not hosts:
        return False
    chosen = yield from choose(context, cards, "choose_to_move", harmful=True, detail="beneath")
    host = next((card for card in hosts if duel.in_play(card) and card not in chosen), None)
    if host is None:
        return False
    chosen = [card for card in chosen if card.owner == host.zone.owner]
    tucked = yield from duel.send(chosen, "beneath", by=duel.controller(host))
    duel.mark(
        [card for card in duel.controller(host)["beneath"] if "under" not in card.marks], "under", host.handle
    )
    context.hold(chosen)
    return bool(tucked)


@word("attacking", "attacking {0}")
def attacking(context: EffectContext, card: Card, target: Node) -> bool:
    """What it is attacking now, which a block changes."""
    if "attacking" not in card.marks:
        return False
    engaged = (
        each for each in context.game.working() if "attacked" in each.marks or "blocking" in each.marks
    )
    attacks = context.game.triggers.past("attacks")
    _, declared = attacks[-1] if attacks else (None, None)
    return context.fits(target, next(engaged, declared))


@word("choose_civilization", "choose a civilization")
def choose_civilization(context: EffectContext) -> Play[bool]:
    options = [Option("name", detail=name) for name in CIVILIZATIONS]
    context.memory["civilization"] = name = (yield from context.pick("choose", options)).detail
    context.game.note("named", target=context.actor, detail=name)
    return True


@word("of_that_civilization", "of that civilization")
def of_that_civilization(context: EffectContext, card: Card) -> bool:
    return context.readable(card) and context.memory.get("civilization") in card.face.stats["civilizations"]


@word("shares", lambda say, kind, others: f"that shares a {kind.removesuffix('s')} with {say(others)}")
def shares(context: EffectContext, card: Card, kind: str, others: Node) -> bool:
    theirs = [word for other in context.find(others) for word in other.face.stats.get(kind, ())]
    return context.readable(card) and any(word in theirs for word in card.face.stats.get(kind, ()))


@word("several_civilizations", "with more than one civilization")
def several_civilizations(context: EffectContext, card: Card) -> bool:
    return context.readable(card) and len(card.face.stats["civilizations"]) > 1


@word("civilizations", lambda say, cards: Quantity(f"the number of civilizations among {say.all(cards)}"))
def civilizations(context: EffectContext, cards: Node) -> int:
    readable = filter(context.readable, context.find(cards))
    return len({civilization for card in readable for civilization in card.face.stats["civilizations"]})


@word("second_summon", "that would be the second one summoned this turn")
def second_summon(context: EffectContext, card: Card) -> bool:
    return _duel(context).summoned == 1 and not summoning.is_spell(card)


@word("extra_draw", "it is not the first card of their own turn")
def extra_draw(context: EffectContext) -> bool:
    return context.nth > 1 or context.that_player is not context.game.active


def _say_discount(say: Speaker, amount: int | Node, cards: Node) -> str:
    dearer = isinstance(amount, int) and amount < 0
    size, way = (-cast(int, amount), "more") if dearer else (amount, "less")
    template = f"costs {{0}} {way}" if cards == ("self",) else f"pays {{0}} {way} mana for {{1}}"
    return say.fill(template, size, cards)


LANGUAGE.wording(
    destroy="banish {0}",
    evolution=lambda say, count, bases: f"is put on {say((*bases[:2], (count, count), bases[3]))}",
    on_destroyed="{0} is banished",
    on_blocks="{0} blocks{1: %s}",
    on_blocked="{0} is blocked{1: by %s}",
    on_unblocked="{0} attacks{1: %s} and is not blocked",
    on_battles="{0} battles{1: %s}",
    on_wins="{0} wins a battle{1: against %s}",
    on_loses="{0} loses a battle{1: against %s}",
    on_tapped="{0} becomes tapped",
    on_breaks=lambda say, by, shields: say.clause(say(by), f"breaks {say(shields) or 'a shield'}"),
    on_broken="{0} is broken",
    on_wins_clash="{0} wins a clash",
    on_clashes="{0} clashes",
    on_unleashes="{0} is unleashed",
    on_player_unleashes="{0} unleashes {1}",
    on_attack_ends="an attack ends",
    must_attack="must attack{0: %s} each turn if able",
    lured="must attack {0} if able, when it attacks",
    can_attack="can attack {0}",
    can_attack_when_new="can attack {0} on the turn it enters",
    as_if_tapped="can attack {0} as though they were tapped",
    ignores=lambda say, *keywords: f"attacks as though it had no {' or '.join(keywords)}",
    clash_level="is level {0} in a clash",
    least_cost="pays at least {0} mana for {1}",
    cant_break="can't break shields",
    extra_break="breaks one more shield",
    enters_tapped="enters tapped",
    stays_tapped="does not untap at the start of its turn",
    wins_battles="wins its battles",
    loses_battles="loses its battles",
    also=lambda say, race: f"is also {say.any(('cards', race, None, (('is', race),)))}",
    any_base="can be any evolution's base",
    discount=_say_discount,
    summon_from="can be summoned from the {0:zone}",
    summon_free="can be summoned for free",
    cant_block="can't block{0: %s}",
    cant_blast="can't use Shield Blast",
    cant_be_blocked="can't be blocked{0: by %s}",
    cant_be_destroyed="can't be banished",
    cant_play="can't summon or cast {0}",
)
