"""Paying for cards, casting spells, and putting creatures into the battle zone."""

from functools import partial

from domain.engine.continuous.effects import Grant
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.actions import Place
from domain.engine.effects.context import EffectContext
from domain.engine.obstacles import Obstacle
from domain.games.kaijudo.state import DuelState
from domain.games.kaijudo.traits import Discount, Evolution, LeastCost, SummonFrom
from domain.table.seats import EVERYONE
from domain.table.table import Card
from domain.table.traits import Restriction

SPENT: Place = ("discard", None)
_AFTER_ATTACKING = Obstacle("KJ-1", "summoning and casting come before the turn's first attack")


def is_spell(card: Card) -> bool:
    return card.face.type == "spell"


def plays(duel: DuelState, player: Player) -> list[Option]:
    """What the player can summon or cast now."""
    attacked = duel.has_attacked and player is duel.active
    if attacked and duel.inquiry is None:
        return []
    if not (cards := player.hand + _summonable_from_elsewhere(duel, player)):
        return []
    untapped, unlocked = len(_untapped_mana(player)), unlocked_by(player["mana"])
    options = []
    for card in cards:
        verb = "cast" if is_spell(card) else "summon" if card.zone.name == "hand" else "summon_from"
        if obstacle := (
            (_AFTER_ATTACKING if attacked else None)
            or _unpaid(duel, player, card, untapped, unlocked)
            or play_obstacle(duel, player, card)
        ):
            duel.rule_out(obstacle, verb, card)
        else:
            options.append(Option(verb, card))
    return options


def _unpaid(
    duel: DuelState, player: Player, card: Card, untapped: int, unlocked: set[str]
) -> Obstacle | None:
    possible, stats = duel.continuous.possible, card.face.stats
    if "summon_free" in possible and _is_free(duel, card):
        return None
    if (due := cost(duel, player, card) if "discount" in possible else stats["level"]) > untapped:
        return Obstacle("KJ-6", "it needs {0} mana, and {1:has} {2} untapped", due, player, untapped)
    for civilization in stats["civilizations"]:
        if civilization not in unlocked:
            return Obstacle("KJ-5", "it needs a {0} card in {1}", civilization, player.zones["mana"])
    return None


def unlocked_by(mana: list[Card]) -> set[str]:
    return {civilization for card in mana for civilization in card.face.stats["civilizations"]}


def _summonable_from_elsewhere(duel: DuelState, player: Player) -> list[Card]:
    if "summon_from" not in duel.continuous.possible:
        return []
    return [
        card
        for zone in ("mana", "discard")
        for card in player[zone]
        if (grants := _own(duel, card, "summon_from"))
        and any(grant.as_a(SummonFrom).zone == zone for grant in grants)
    ]


def play_obstacle(duel: DuelState, player: Player, card: Card) -> Obstacle | None:
    """What keeps it from being summoned or cast, cost aside."""
    for grant in duel.having(player, "cant_play"):
        context = grant.context(duel, player)
        context.peek = card
        if context.fits(grant.as_a(Restriction).against, card):
            return duel.imposed(grant, player)
    return None if is_spell(card) else _lack_of_bases(duel, card, player)


def may_play(duel: DuelState, player: Player, card: Card) -> bool:
    return play_obstacle(duel, player, card) is None


def _spent(mana: Card) -> Obstacle | None:
    return Obstacle("KJ-6", "it is tapped") if "tapped" in mana.marks else None


def _untapped_mana(player: Player) -> list[Card]:
    return [card for card in player["mana"] if "tapped" not in card.marks]


def _own(duel: DuelState, card: Card, key: str) -> list[Grant]:
    """What a card says of its own summoning. Most say nothing, and are passed over quickly."""
    continuous, own = duel.continuous, duel.continuous.printed[card]
    return (
        continuous.latent(card, key) if key in own or ("static" in own and key in continuous.possible) else []
    )


def _is_free(duel: DuelState, card: Card) -> bool:
    return bool(_own(duel, card, "summon_free"))


def cost(duel: DuelState, player: Player, card: Card) -> int:
    """KJ-10."""
    level: int = card.face.stats["level"]
    for grant in duel.having(player, "discount"):
        level -= _discount(grant, grant.context(duel, player), card)
    for grant in _own(duel, card, "discount"):
        level -= _discount(grant, grant.context(duel, card), card)
    least = 0
    for grant in duel.having(player, "least_cost"):
        floor = grant.as_a(LeastCost)
        if grant.context(duel, player).fits(floor.cards, card):
            least = max(least, min(floor.amount, card.face.stats["level"]))
    return max(least, level)


def _discount(grant: Grant, context: EffectContext, card: Card) -> int:
    discount = grant.as_a(Discount)
    return context.amount(discount.amount) if context.fits(discount.cards, card) else 0


def pay_and_play(duel: DuelState, player: Player, card: Card) -> Play[None]:
    due = 0 if _is_free(duel, card) else cost(duel, player, card)
    with duel.chosen("KJ-6"):
        if duel.options["pay"] == "ask":
            duel.show([card])
            untapped = partial(duel.allowed, "tap", player["mana"], _spent)
            mana = yield from duel.choose(player, Option("pay", card), untapped, due, due, verb="tap")
        else:
            # A creature summoned from the mana zone pays for itself first, since it is leaving anyway.
            mana = _untapped_mana(player)
            if card in mana:
                mana.sort(key=lambda each: each is not card)
            del mana[due:]
        duel.tap(mana)
    with duel.chosen("cast" if is_spell(card) else "summon"):
        yield from play(duel, player, card)


def play(duel: DuelState, player: Player, card: Card, afterwards: Place = SPENT) -> Play[bool]:
    """Casts or summons a card that has been paid for, or is free. A spell goes to `afterwards`."""
    origin = {"from": card.zone.name}
    if not is_spell(card):
        entered = yield from duel.send([card], "battle", by=player)
        if entered:
            duel.summoned += player is duel.active
            duel.triggers.happen("plays", player, card, **origin)
        return bool(entered)
    if card.zone.name != "casting":
        duel.move(card, player.zones["casting"])
    with duel.because(duel.cause.source):
        duel.note("casts", card)
        queued = len(duel.triggers.waiting)
        duel.triggers.happen("plays", player, card, **origin)
        watchers = duel.triggers.waiting[queued:]
        yield from duel.cast(card, player)
        if card.zone.name == "casting" and (yield from duel.send([card], *afterwards)):
            for waiting in watchers:
                # It is still "that spell" in the discard pile.
                waiting.context.hold([card])
    return True


def _bases(duel: DuelState, card: Card, player: Player) -> tuple[int, list[Card]]:
    """How many creatures it must be put on, and those that would do."""
    for grant in duel.continuous.printed[card].get("evolution", ()):
        evolution = grant.as_a(Evolution)
        context = EffectContext(duel, card, player, grant.source)
        return evolution.how_many, [
            base
            for base in player["battle"]
            if context.fits(evolution.bases, base) or duel.having(base, "any_base")
        ]
    return 0, []


def _lack_of_bases(duel: DuelState, card: Card, player: Player) -> Obstacle | None:
    if not (grants := duel.continuous.printed[card].get("evolution")):
        return None
    count, bases = _bases(duel, card, player)
    if len(bases) >= count:
        return None
    words = "it needs {0} to be put on, and {1:has} {2} that would do"
    needed = "a creature" if count == 1 else f"{count} creatures"
    return Obstacle(grants[0].source, words, needed, player, len(bases) or "none", owner=player)


def can_enter(duel: DuelState, card: Card, player: Player) -> bool:
    return not is_spell(card) and _lack_of_bases(duel, card, player) is None


def enter(duel: DuelState, card: Card, player: Player, *, tapped: bool) -> Play[bool]:
    if not can_enter(duel, card, player):
        return False
    count, _ = _bases(duel, card, player)
    if not count:
        _arrive(duel, card, player, tapped)
    elif not (yield from _evolve(duel, card, player, count, tapped)):
        return False
    if duel.having(card, "enters_tapped"):
        duel.mark(card, "tapped", True)
    return True


def _arrive(duel: DuelState, card: Card, player: Player, tapped: bool) -> None:
    duel.move(card, player.zones["battle"], marks={"new": True, "tapped": True} if tapped else {"new": True})


def _evolve(duel: DuelState, card: Card, player: Player, count: int, tapped: bool) -> Play[bool]:
    if card.readers != EVERYONE:
        duel.show([card])
    moves = card.moves

    def fitting() -> list[Card]:
        found = _bases(duel, card, player)[1]
        unfit = Obstacle("evolution", "it is not of the kind that {0} is put on", card)
        return duel.allowed("evolve", player["battle"], lambda base: None if base in found else unfit)

    with duel.because("evolution"):
        bases = yield from duel.choose(player, Option("evolve", card), fitting, count, count, verb="evolve")
        if len(bases) < count or card.moves != moves:
            return False
        tapped = tapped or (count == 1 and "tapped" in bases[0].marks)
        piled = [each for base in bases for each in duel.beneath(base)]
        _arrive(duel, card, player, tapped)
        duel.mark(piled, "under", card.handle)
        for base in bases:
            duel.move(base, player.zones["beneath"], marks={"under": card.handle})
    return True
