"""Playing units, items and spells; evolving; overcasting; and discarding."""

from collections.abc import Iterator
from functools import partial

from domain.engine.decision import Option, Play, Player
from domain.engine.everyday import prices
from domain.engine.obstacles import Obstacle
from domain.games.zumbi.abilities import needs_frontline
from domain.games.zumbi.board import BACKLINE, ROWS, SLOTS, ZUMBI_ZONE, by_slot, slot_of
from domain.games.zumbi.combat import BURNS
from domain.games.zumbi.deck_limits import category, rung
from domain.games.zumbi.state import BrawlState
from domain.table.face import Face
from domain.table.table import Card

MOST_LEGENDARIES = 5
OVERCAST_CP = 2
_LIMITED = ("Legendary", "Mythical")
_KEPT_ON_EVOLVING = ("slot", "damage", *BURNS)
_NO_WEARER = Obstacle("item", "there is no friendly unit to attach it to")
_NO_GAP = Obstacle("unit", "every slot is taken")
_ZUMBI_ZONE_ONLY = Obstacle("unit", "a Mythical stands only at F4 or B4, and neither is open to it")
_NO_OVERCAST = Obstacle("ZU-5", "only a second Mythical is overcast")
_NEEDS_OVERCAST = Obstacle("ZU-5", "a second Mythical must be overcast, for 2 CP more")
_NEW_BASE = Obstacle("ZU-3", "that unit was played this turn")


def plays(brawl: BrawlState, player: Player) -> list[Option]:
    """The cards in hand that can be paid for and have somewhere to go. The detail is the price."""
    cp, options = brawl.counter("cp", player), []
    for card in player.hand:
        for verb in ("play", "overcast") if is_mythical(card) else ("play",):
            cost = brawl.cost(card) + (_penalty(brawl, card) if verb == "overcast" else 0)
            if obstacle := (
                Obstacle("CP", "it costs {0} CP, and {1:has} {2}", cost, player, cp)
                if cost > cp
                else _lack_of_place(brawl, card, overcast=verb == "overcast")
                or prices.play_obstacle(brawl, card, verb)
            ):
                brawl.rule_out(obstacle, verb, card)
            else:
                options.append(Option(verb, card, detail=cost))
    return options


def _penalty(brawl: BrawlState, card: Card) -> int:
    waived = brawl.having(card, "no_penalty") or brawl.having(brawl.owner(card), "no_penalty")
    return 0 if waived else OVERCAST_CP


def token_slots(player: Player, face: Face) -> list[str]:
    """ZU-13: a copy is bound by the arena's limits."""
    rarity, taken = category(face), by_slot(player["arena"])
    alike = sum(category(unit.face) == rarity for unit in player["arena"])
    if alike >= {"Legendary": MOST_LEGENDARIES, "Mythical": 1}.get(rarity, len(SLOTS)):
        return []
    return [slot for slot in (ZUMBI_ZONE if rarity == "Mythical" else SLOTS) if slot not in taken]


def is_mythical(card: Card) -> bool:
    return category(card.face) == "Mythical"


def mythicals(player: Player) -> list[Card]:
    return [unit for unit in player["arena"] if is_mythical(unit)]


def places(brawl: BrawlState, card: Card, *, overcast: bool = False) -> Iterator[Option]:
    """Where a card may go: either only by an overcast, or only without one."""
    return (spot for spot in _tried(brawl, card, overcast) if isinstance(spot, Option))


def _lack_of_place(brawl: BrawlState, card: Card, *, overcast: bool) -> Obstacle | None:
    """The first obstacle met, unless there is a place."""
    first = None
    for spot in _tried(brawl, card, overcast):
        if isinstance(spot, Option):
            return None
        first = first or spot
    return first


def _tried(brawl: BrawlState, card: Card, overcast: bool) -> Iterator[Option | Obstacle]:
    """Each place for a unit or an item, or what bars it. Last comes what to say if none was tried."""
    player = brawl.owner(card)
    if card.face.type == "item":
        fitting = (unit for unit in player["arena"] if suits(brawl, card, unit))
        yield from (Option("attach", card, unit, slot_of(unit)) for unit in fitting)
        yield _NO_WEARER
    elif card.face.type == "unit":
        sacrificed = mythicals(player) if overcast and brawl.options["overcast"] == "sacrifice" else []
        for unit in sacrificed:
            if grants := brawl.having(unit, "cant_leave"):
                yield brawl.imposed(grants[0], unit, "{0} would be sacrificed, and can't leave", unit)
                return
        evolves, rarity = card.face.stats["stage"] > 1, category(card.face)
        barred = False
        for spot in _bases(brawl, player, card) if evolves else _gaps(player, card, sacrificed):
            if spot.slot not in brawl.triggers.bound_for.get(card, SLOTS):
                continue
            if (bound := _row_obstacle(brawl, card, spot.slot)) is not None:
                yield bound
            elif rarity == "Mythical" and spot.slot not in ZUMBI_ZONE:
                barred = True
            else:
                yield (_beyond_limits(player, card, spot, overcast) if rarity in _LIMITED else None) or spot
        yield _ZUMBI_ZONE_ONLY if barred else _no_base(card) if evolves else _NO_GAP


def suits(brawl: BrawlState, item: Card, unit: Card) -> bool:
    grants = brawl.continuous.printed[item].get("attaches", ())
    return not brawl.having(unit, "wears_nothing") and all(
        grant.context(brawl, item).fits(grant.arguments[0], unit) for grant in grants
    )


def _row_obstacle(brawl: BrawlState, card: Card, slot: str | None) -> Obstacle | None:
    for grant in brawl.continuous.printed[card].get("stands_in", ()):
        if slot not in ROWS[grant.arguments[0]]:
            return brawl.imposed(grant, card, "it stands only in the {0}", grant.arguments[0])
    return None


def _gaps(player: Player, card: Card, sacrificed: list[Card]) -> Iterator[Option]:
    taken = by_slot([unit for unit in player["arena"] if unit not in sacrificed])
    back = "stand_silent" if needs_frontline(card.face) else "stand"
    return (
        Option(back if slot in BACKLINE else "stand", card, slot=slot) for slot in SLOTS if slot not in taken
    )


def _bases(brawl: BrawlState, player: Player, card: Card) -> Iterator[Option]:
    """ZU-3."""
    line, stage = rung(card.face)
    for unit in player["arena"]:
        if unit.face.stats["stage"] != stage - 1 or rung(unit.face)[0] != line:
            if brawl.inquiry and card.zone.name == "casting":
                brawl.rule_out(_no_base(card), "evolve", card, unit)
        elif "new" in unit.marks and not brawl.having(unit, "evolves_at_once"):
            brawl.rule_out(_NEW_BASE, "evolve", card, unit)
        else:
            silent = needs_frontline(card.face) and slot_of(unit) in BACKLINE
            yield Option("evolve_silent" if silent else "evolve", card, unit, slot_of(unit))


def _no_base(card: Card) -> Obstacle:
    words = "it goes on a Stage {0} unit of the line {1} that was not played this turn"
    return Obstacle("ZU-3", words, card.face.stats["stage"] - 1, card.face.stats["line"])


def _beyond_limits(player: Player, card: Card, spot: Option, overcast: bool) -> Obstacle | None:
    rarity = category(card.face)
    alike = sum(category(unit.face) == rarity for unit in player["arena"] if unit is not spot.target)
    if rarity == "Legendary":
        words = "{0:has} {1} Legendary units, which is the limit"
        return None if alike < MOST_LEGENDARIES else Obstacle("limits", words, player, alike)
    return None if overcast == (alike > 0) else _NO_OVERCAST if overcast else _NEEDS_OVERCAST


def pay_and_play(brawl: BrawlState, chosen: Option) -> Play[None]:
    card, overcast = chosen.card, chosen.verb == "overcast"
    assert card is not None
    player = brawl.owner(card)
    with brawl.chosen("ZU-5" if overcast else card.face.type):
        brawl.use_discounts(card)
        # In the open before anything is asked about it (ALL-3).
        brawl.move(card, "casting")
        brawl.note("overcasts" if overcast else "plays", card, detail=chosen.detail)
        brawl.adjust(player, "cp", -chosen.detail)
        yield from prices.pay_extra_costs(brawl, card)
        if card.face.type == "spell":
            brawl.triggers.happen("plays", player, card)
            yield from brawl.cast(card, player)
        else:
            if overcast and brawl.options["overcast"] == "sacrifice":
                yield from _give_up(brawl, mythicals(player))
                overcast = False
            if (yield from brawl.send([card], "arena", "overcast" if overcast else None)):
                brawl.triggers.happen("plays", player, card)
        if card.zone.name == "casting":
            # A unit or an item is still here only if its place has been taken away meanwhile.
            yield from brawl.send([card], "trash" if card.face.type == "spell" else "hand")


def enter(brawl: BrawlState, card: Card, *, overcast: bool) -> Play[bool]:
    """Puts a unit or an item where its owner chooses. False if it has nowhere to go (ZU-13)."""
    if not any(places(brawl, card, overcast=overcast)):
        return False
    source = card.zone
    if source.concealed:
        brawl.move(card, "casting")
    moves = card.moves
    spot = yield from brawl.pick(
        brawl.owner(card),
        Option("place", card),
        lambda: list(places(brawl, card, overcast=overcast)) if card.moves == moves else [],
    )
    if spot is None:
        if card.moves == moves and card.zone is not source:
            brawl.move(card, source)
        return False
    if not isinstance(spot.target, Card):
        brawl.move(card, "arena", marks={"slot": spot.slot, "new": True})
    elif spot.verb == "attach":
        brawl.move(card, "beneath", marks={"under": spot.target.handle})
    else:
        _evolve(brawl, spot.target, card)
    if brawl.continuous.silenced(card):
        with brawl.because("ZU-10"):
            brawl.note("silenced", card)
    return True


def _evolve(brawl: BrawlState, base: Card, card: Card) -> None:
    with brawl.because("ZU-3"):
        brawl.note("evolves", base, card)
        under, moves = brawl.beneath(base), base.moves
        kept = {mark: base.marks[mark] for mark in _KEPT_ON_EVOLVING if mark in base.marks}
        brawl.move(card, "arena", marks={**kept, "new": True})
        brawl.move(base, "beneath", marks={"under": card.handle})
        brawl.mark(under, "under", card.handle)
        # ZU-11: what was given to the base is now the evolved unit's.
        brawl.continuous.hand_on(base, moves, card)
        brawl.triggers.happen("evolves", card)


def spare(brawl: BrawlState, player: Player) -> list[Card]:
    """ZU-6: what the player could discard."""
    return player.hand + brawl.allowed("discard", player["arena"], partial(_held_in_play, brawl))


def _held_in_play(brawl: BrawlState, unit: Card) -> Obstacle | None:
    grants = brawl.having(unit, "cant_leave")
    return brawl.imposed(grants[0], unit, "it can't leave the arena") if grants else None


def discard_one(brawl: BrawlState, player: Player) -> Play[None]:
    with brawl.chosen("ZU-6"):
        chosen = yield from brawl.choose(
            player, Option("discard"), lambda: spare(brawl, player), verb="discard"
        )
        if any(map(brawl.in_play, chosen)):
            yield from _give_up(brawl, chosen)
        else:
            yield from brawl.discard(chosen)


def _give_up(brawl: BrawlState, units: list[Card]) -> Play[None]:
    """ZU-12: they count as destroyed, but what would save them from that does not."""
    yield from brawl.send(units, "trash", event="destroyed")
