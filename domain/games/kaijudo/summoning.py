"""Paying for cards, casting spells, and putting creatures into the battle zone."""

from domain.engine.continuous.effects import Grant
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import EffectContext
from domain.games.kaijudo.state import DuelState
from domain.games.kaijudo.traits import Discount, Evolution, SummonFrom
from domain.table.seats import EVERYONE
from domain.table.table import Card
from domain.table.traits import Restriction


def is_spell(card: Card) -> bool:
    return card.face.type == "spell"


def plays(duel: DuelState, player: Player) -> list[Option]:
    """What the player can pay for now."""
    if not (cards := player.hand + _summonable_from_elsewhere(duel, player)):
        return []
    untapped, unlocked = len(_untapped_mana(player)), unlocked_by(player["mana"])
    possible, options = duel.continuous.possible, []
    for card in cards:
        stats = card.face.stats
        payable = unlocked.issuperset(stats["civilizations"]) and (
            (cost(duel, player, card) if "discount" in possible else stats["level"]) <= untapped
        )
        if (payable or ("summon_free" in possible and _is_free(duel, card))) and may_play(duel, player, card):
            verb = "cast" if is_spell(card) else "summon" if card.zone.name == "hand" else "summon_from"
            options.append(Option(verb, card))
    return options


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


def may_play(duel: DuelState, player: Player, card: Card) -> bool:
    """Whether it could be summoned or cast, cost aside."""
    for grant in duel.having(player, "cant_play"):
        context = grant.context(duel, player)
        context.peek = card
        if context.fits(grant.as_a(Restriction).against, card):
            return False
    return is_spell(card) or can_enter(duel, card, player)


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
    return max(0, level)


def _discount(grant: Grant, context: EffectContext, card: Card) -> int:
    discount = grant.as_a(Discount)
    return context.amount(discount.amount) if context.fits(discount.cards, card) else 0


def pay_and_play(duel: DuelState, player: Player, card: Card) -> Play[None]:
    due = 0 if _is_free(duel, card) else cost(duel, player, card)
    with duel.chosen("KJ-6"):
        if duel.options["pay"] == "ask":
            duel.show([card])
            mana = yield from duel.choose(
                player, Option("pay", card), lambda: _untapped_mana(player), due, due, verb="tap"
            )
        else:
            # A creature summoned from the mana zone pays for itself first, since it is leaving anyway.
            mana = _untapped_mana(player)
            if card in mana:
                mana.sort(key=lambda each: each is not card)
            del mana[due:]
        duel.tap(mana)
    with duel.chosen("cast" if is_spell(card) else "summon"):
        yield from play(duel, player, card)


def play(duel: DuelState, player: Player, card: Card) -> Play[bool]:
    """Casts or summons a card that has been paid for, or is free."""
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
        if card.zone.name == "casting" and (yield from duel.send([card], "discard")):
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


def can_enter(duel: DuelState, card: Card, player: Player) -> bool:
    if "evolution" not in duel.continuous.printed[card]:
        return not is_spell(card)
    count, bases = _bases(duel, card, player)
    return not is_spell(card) and len(bases) >= count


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
    with duel.because("evolution"):
        bases = yield from duel.choose(
            player, Option("evolve", card), lambda: _bases(duel, card, player)[1], count, count, verb="evolve"
        )
        if len(bases) < count or card.moves != moves:
            return False
        tapped = tapped or (count == 1 and "tapped" in bases[0].marks)
        piled = [each for base in bases for each in duel.beneath(base)]
        _arrive(duel, card, player, tapped)
        duel.mark(piled, "under", card.handle)
        for base in bases:
            duel.move(base, player.zones["beneath"], marks={"under": card.handle})
    return True
