"""A battle between two creatures: who wins, who is banished, and what Slayer and Trapper do."""

from domain.engine.decision import Play
from domain.engine.effects.context import EffectContext
from domain.engine.triggers import Waiting
from domain.games.kaijudo import revision_1
from domain.games.kaijudo.state import DuelState
from domain.table.facts import Cause
from domain.table.table import Card

_REVENGE = {"Slayer": ("destroy", ("it",)), "Trapper": ("move", ("it",), ("mana", None))}
"""What each of these keywords does to the other creature."""


def battle(duel: DuelState, first: Card, second: Card) -> Play[None]:
    pair = (first, second)
    with duel.because("battle"):
        duel.mark(pair, "battling", True)
        queued = len(duel.triggers.waiting)
        duel.triggers.happen("battles", first, second)
        duel.triggers.happen("battles", second, first)
        yield from duel.between_actions()
        yield from duel.triggers.resolve(queued)
        if all("battling" in card.marks for card in pair):
            yield from _fight(duel, first, second)
        for stance in ("battling", "beaten"):
            duel.mark(pair, stance, None)


def _fight(duel: DuelState, first: Card, second: Card) -> Play[None]:
    duel.show_stats(first, second)
    duel.note("battles", first, second, detail=(duel.stat(first, "power"), duel.stat(second, "power")))
    losers = (_losers if duel.revision > 1 else revision_1.losers)(duel, first, second)
    queued = len(duel.triggers.waiting)
    for card, rival in ((first, second), (second, first)):
        if card in losers:
            _lose(duel, card, rival, tie=rival in losers)
        elif not losers:
            duel.triggers.happen("wins", card, rival, loser=[], winner=[card])
    duel.mark(losers, "beaten", True)
    watchers = duel.triggers.waiting[queued:]
    yield from duel.destroy(losers)
    for waiting in watchers:
        # "The losing creature" is still that card once it has been banished.
        waiting.context.hold([card for card in losers if card.zone.name == "discard"])
    # KJ-14. Where the rival is gone too, Slayer should not be one more ability to put in order.
    duel.triggers.waiting[:] = [
        each
        for each in duel.triggers.waiting
        if each.context.source not in _REVENGE or duel.in_play(each.context.find(("it",))[0])
    ]


def _losers(duel: DuelState, first: Card, second: Card) -> list[Card]:
    """KJ-11: to win or lose its battles counts before power does, and can hold for both."""
    ours, theirs = (
        bool(duel.having(card, "wins_battles")) - bool(duel.having(card, "loses_battles"))
        for card in (first, second)
    )
    for card, fate in ((first, ours), (second, theirs)):
        if fate:
            # Not in a block of its own: what becomes of the two is this note's doing.
            duel.cause = Cause("KJ-11", duel.cause.parent)
            grant = duel.having(card, "wins_battles" if fate > 0 else "loses_battles")[0]
            duel.note("fated", card, detail=grant.source)
    if ours == theirs == 1:
        return []
    if ours == theirs == 0:
        ours, theirs = duel.stat(first, "power"), duel.stat(second, "power")
    return [first, second] if ours == theirs else [first if ours < theirs else second]


def _lose(duel: DuelState, card: Card, rival: Card, *, tie: bool) -> None:
    sides = {"loser": [card], "winner": [] if tie else [rival]}
    duel.triggers.happen("loses", card, rival, **sides)
    if not tie:
        duel.triggers.happen("wins", rival, card, **sides)
    for keyword in ("Slayer",) if tie else _REVENGE:
        if duel.having(card, keyword):
            context = EffectContext(duel, card, duel.controller(card), keyword)
            context.mention([rival])
            duel.triggers.waiting.append(Waiting(context, _REVENGE[keyword], duel.cause.parent))
