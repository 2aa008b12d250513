"""The words of the effect language that are Kaijudo's own."""

from typing import TYPE_CHECKING, cast

from domain.engine.decision import Option, Play
from domain.engine.effects.choosing import among_the_able, choose, within
from domain.engine.effects.language import Language
from domain.engine.effects.run import Run
from domain.engine.effects.shared import SHARED
from domain.games.kaijudo import combat, summoning
from domain.games.kaijudo.vocabulary import CIVILIZATIONS
from domain.table.face import Node
from domain.table.table import Card

if TYPE_CHECKING:
    from domain.games.kaijudo.duel import Duel

LANGUAGE = Language(SHARED)
word = LANGUAGE.word


def _duel(run: Run) -> "Duel":
    return cast("Duel", run.game)


def _turnable(card: Card) -> bool:
    return card.zone.name in ("battle", "mana")


@word("tap", "tap {0}")
def tap(run: Run, cards: Node) -> Play[bool]:
    chosen = yield from choose(run, cards, "choose_to_tap", harmful=True)
    run.memory["tapped"] = turned = _duel(run).tap(list(filter(_turnable, chosen)))
    return bool(turned)


@word("untap", "untap {0}")
def untap(run: Run, cards: Node) -> Play[bool]:
    chosen = yield from choose(run, cards, "choose_to_untap")
    tapped = [card for card in chosen if "tapped" in card.marks]
    run.game.mark(tapped, "tapped", None)
    return bool(tapped)


@word("battle", "{0} battles {1}")
def battle(run: Run, ours: Node, theirs: Node) -> Play[bool]:
    fighters = list(filter(run.game.in_play, (yield from choose(run, ours, "choose_to_battle"))))
    rivals = (yield from choose(run, theirs, "choose_to_battle", harmful=True)) if fighters else []
    fought = False
    for fighter in fighters:
        for rival in rivals:
            if fighter is not rival and run.game.in_play(fighter) and run.game.in_play(rival):
                yield from combat.battle(_duel(run), fighter, rival)
                fought = True
    return fought


@word("break", "{0} breaks {1}")
def break_shields(run: Run, breaker: Node, shields: Node) -> Play[bool]:
    """The breaker need not be in the battle zone still: the ability does the breaking."""
    by = next(iter(run.find(breaker)), run.card)
    chosen = yield from choose(run, shields, "choose_to_break", harmful=True)
    return (yield from combat.break_shields(_duel(run), by, chosen))


@word("play_free", "cast or summon {0} for free")
def play_free(run: Run, cards: Node) -> Play[bool]:
    duel, played = _duel(run), False
    cards = cards if run.pile else within(cards, "hand", ("actor",))
    for card in (yield from choose(run, among_the_able(cards, ("playable",)), "choose_to_play")):
        if summoning.may_play(duel, run.actor, card):
            played = (yield from summoning.play(duel, run.actor, card)) or played
        run.hold([card])
    return played


@word("playable", "that can be played")
def playable(run: Run, card: Card) -> bool:
    return not run.readable(card) or summoning.may_play(_duel(run), run.actor, card)


@word("clash", "clash")
def clash(run: Run) -> Play[bool]:
    duel = run.game
    tops = [player.deck[-1] for player in (run.actor, run.actor.opponent)]
    duel.show(tops)
    ours, theirs = (card.face.stats["level"] for card in tops)
    run.memory["won_clash"] = won = ours >= theirs
    winner = run.actor if won else run.actor.opponent
    with duel.because("clash"):
        duel.note("wins_clash", target=winner, detail=(max(ours, theirs), min(ours, theirs)))
        for player in (run.actor, run.actor.opponent):
            duel.triggers.happen("clashes", player)
        duel.triggers.happen("wins_clash", winner)
        for card in tops:
            duel.move(card, "deck", bottom=True)
    yield from ()
    return True


@word("won_clash", "you won the clash")
def won_clash(run: Run) -> bool:
    return run.memory.get("won_clash") is True


@word("lost_clash", "you lost the clash")
def lost_clash(run: Run) -> bool:
    return run.memory.get("won_clash") is False


@word("unleash", "may discard a card from under this one to: [{0}]")
def unleash(run: Run, effect: Node) -> Play[bool]:
    duel = run.game

    def fuel() -> list[Card]:
        return duel.beneath(run.card) if run.holds(run.card) else []

    run.memory["unleashed"] = used = yield from duel.choose(
        run.player, Option("unleash"), fuel, 0, 1, verb="unleash"
    )
    if not used:
        return False
    yield from duel.send(used, "discard")
    duel.triggers.happen("unleashes", run.card)
    duel.triggers.happen("player_unleashes", run.player, run.card)
    return (yield from run.perform(effect))


@word("battling", "battling {0}")
def battling(run: Run, card: Card, rival: Node) -> bool:
    others = (other for other in run.game.working() if other is not card and "battling" in other.marks)
    return "battling" in card.marks and any(run.fits(rival, other) for other in others)


@word("tuck", "put {0} under {1}")
def tuck(run: Run, cards: Node, under: Node) -> Play[bool]:
    duel = run.game
    hosts = yield from choose(run, under, "choose")
    chosen = (
        (yield from choose(run, cards, "choose_to_move", harmful=True, detail="beneath")) if hosts else []
    )
    host = next((card for card in hosts if duel.in_play(card) and card not in chosen), None)
    chosen = [card for card in chosen if host is not None and card.owner == host.zone.owner]
    if host is None:
        return False
    tucked = yield from duel.send(chosen, "beneath", by=duel.controller(host))
    duel.mark(
        [card for card in duel.controller(host)["beneath"] if "under" not in card.marks], "under", host.handle
    )
    run.hold(chosen)
    return bool(tucked)


@word("attacking", "attacking {0}")
def attacking(run: Run, card: Card, target: Node) -> bool:
    """What it is attacking now, which a block changes."""
    if "attacking" not in card.marks:
        return False
    engaged = (each for each in run.game.working() if "attacked" in each.marks or "blocking" in each.marks)
    _, declared = run.game.triggers.past("attacks")[-1] if run.game.triggers.past("attacks") else (None, None)
    return run.fits(target, next(engaged, declared))


@word("choose_civilization", "choose a civilization")
def choose_civilization(run: Run) -> Play[bool]:
    options = [Option("name", detail=name) for name in CIVILIZATIONS]
    run.memory["civilization"] = name = (yield from run.pick("choose", options)).detail
    run.game.note("named", target=run.actor, detail=name)
    return True


@word("of_that_civilization", "of that civilization")
def of_that_civilization(run: Run, card: Card) -> bool:
    return run.readable(card) and run.memory.get("civilization") in card.face.stats["civilizations"]


@word("shares", "sharing one of its {0} with {1}")
def shares(run: Run, card: Card, kind: str, others: Node) -> bool:
    theirs = [word for other in run.find(others) for word in other.face.stats.get(kind, ())]
    return run.readable(card) and any(word in theirs for word in card.face.stats.get(kind, ()))


@word("several_civilizations", "of several civilizations")
def several_civilizations(run: Run, card: Card) -> bool:
    return run.readable(card) and len(card.face.stats["civilizations"]) > 1


@word("civilizations", "the number of civilizations among {0}")
def civilizations(run: Run, cards: Node) -> int:
    readable = filter(run.readable, run.find(cards))
    return len({civilization for card in readable for civilization in card.face.stats["civilizations"]})


@word("second_summon", "the second creature summoned this turn")
def second_summon(run: Run, card: Card) -> bool:
    return _duel(run).summoned == 1 and not summoning.is_spell(card)


@word("extra_draw", "it is not the first card of their own turn")
def extra_draw(run: Run) -> bool:
    return run.nth > 1 or run.that_player is not run.game.active


LANGUAGE.wording(
    destroy="banish {0}",
    evolution="is put on {0} of: {1}",
    on_destroyed="{0} is banished",
    on_blocks="{0} blocks{1: %s}",
    on_blocked="{0} is blocked{1: by %s}",
    on_unblocked="{0} attacks{1: %s} and is not blocked",
    on_battles="{0} battles{1: %s}",
    on_wins="{0} wins a battle{1: against %s}",
    on_loses="{0} loses a battle{1: against %s}",
    on_tapped="{0} becomes tapped",
    on_breaks="{0} breaks {1}",
    on_broken="{0} is broken",
    on_wins_clash="{0} wins a clash",
    on_clashes="{0} clashes",
    on_unleashes="{0} is unleashed",
    on_player_unleashes="{0} unleashes {1}",
    on_attack_ends="an attack ends",
    must_attack="attacks{0: %s} each turn if able",
    lured="attacks {0} if able, when it attacks",
    can_attack="can attack {0}",
    can_attack_when_new="can attack {0} on the turn it enters",
    ignores="attacks as though it had no {0}",
    extra_break="breaks one more shield",
    enters_tapped="enters tapped",
    stays_tapped="does not untap at the start of its turn",
    wins_battles="wins its battles",
    loses_battles="loses its battles",
    also="is also {0}",
    any_base="can be any evolution's base",
    discount="pay {0} less for {1}",
    summon_from="can be summoned from the {0} zone",
    summon_free="can be summoned for free",
    cant_block="can't block{0: %s}",
    cant_blast="can't use Shield Blast",
    cant_be_blocked="can't be blocked{0: by %s}",
    cant_be_destroyed="can't be banished",
    cant_play="can't summon or cast {0}",
)
