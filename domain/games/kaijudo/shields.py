"""Breaking shields, and Shield Blast."""

from collections.abc import Sequence

from domain.engine.decision import Option, Play, Player
from domain.engine.obstacles import Obstacle
from domain.games.kaijudo import revision_1, summoning
from domain.games.kaijudo.state import DuelState
from domain.table.table import Card


def break_by_attack(duel: DuelState, attacker: Card, defender: Player) -> Play[None]:
    if is_held_back(duel, attacker):
        return
    with duel.because("KJ-3"):
        count = _breaks(duel, attacker, defender)
        shields = yield from duel.choose(
            duel.active, Option("break", attacker), lambda: defender["shields"], count, count, verb="break"
        )
    yield from break_shields(duel, attacker, shields)


def is_held_back(duel: DuelState, breaker: Card) -> bool:
    """Whether it can't break shields. No question is left to explain that, so the log says so."""
    if obstacle := duel.in_play(breaker) and duel.forbidden(breaker, "cant_break"):
        with duel.because(obstacle.because):
            duel.note("breaks_none", breaker)
    return bool(obstacle)


def _breaks(duel: DuelState, attacker: Card, defender: Player) -> int:
    has = duel.continuous.of(attacker)
    if "World Breaker" in has:
        return len(defender["shields"])
    largest = 3 if "Triple Breaker" in has else 2 if "Double Breaker" in has else 1
    return largest + duel.amount(attacker, "extra_break")


def break_shields(duel: DuelState, breaker: Card, shields: Sequence[Card]) -> Play[bool]:
    broken = []
    for shield in shields:
        if not (yield from duel.triggers.replaced("broken", shield)):
            broken.append(shield)
    broken = [shield for shield in broken if shield.zone.name == "shields"]
    for player in dict.fromkeys(map(duel.controller, broken)):
        with duel.because("break"):
            yield from _break(
                duel, breaker, player, [card for card in broken if card.zone.owner == player.seat]
            )
    return bool(broken)


def _blast_obstacle(duel: DuelState, player: Player, shield: Card) -> Obstacle | None:
    duel.withhold(player, "blast", shield)
    if not duel.continuous.latent(shield, "Shield Blast"):
        return Obstacle("Shield Blast", "it does not have Shield Blast")
    if bans := duel.having(player, "cant_blast"):
        return duel.imposed(bans[0], player)
    return summoning.play_obstacle(duel, player, shield)


def _break(duel: DuelState, breaker: Card, player: Player, shields: Sequence[Card]) -> Play[None]:
    duel.note("breaks", breaker, player, detail=len(shields))
    for shield in shields:
        duel.triggers.happen("breaks", breaker, shield)
        duel.triggers.happen("broken", shield, breaker)
    duel.show(shields, player)

    def standing() -> list[Card]:
        return [shield for shield in shields if shield.zone.name == "shields"]

    def blasts() -> list[Card]:
        return duel.allowed("blast", standing(), lambda shield: _blast_obstacle(duel, player, shield))

    with duel.because("KJ-4"):
        chosen = yield from duel.choose(
            player, Option("blast"), blasts, 0, len(shields), always=True, verb="blast"
        )
    with duel.because("Shield Blast"):
        for card in chosen:
            duel.move(card, "casting")
    yield from duel.send(standing(), "hand")

    def waiting() -> list[Card]:
        return [card for card in chosen if card.zone.name == "casting"]

    with duel.because("Shield Blast"):
        while waiting():
            for card in (yield from duel.choose(player, Option("next_blast"), waiting, verb="blast")):
                chosen.remove(card)
                # KJ-13: an earlier blast may have taken its base away, or forbidden it.
                queued = len(duel.triggers.waiting)
                if summoning.may_play(duel, player, card):
                    yield from summoning.play(duel, player, card)
                if card.zone.name == "casting":
                    yield from duel.send([card], "hand")
                yield from (_after_blast if duel.revision > 1 else revision_1.after_blast)(duel, queued)


def _after_blast(duel: DuelState, queued: int) -> Play[None]:
    """KJ-13: what a blast triggers resolves now, even in the middle of the ability that broke the shield."""
    yield from duel.between_actions()
    yield from duel.triggers.resolve(queued)
