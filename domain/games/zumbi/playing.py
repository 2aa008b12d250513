"""Playing units, items and spells; evolving; overcasting; and discarding."""

from collections.abc import Iterator

from domain.engine.decision import Option, Play, Player
from domain.games.zumbi.abilities import needs_frontline
from domain.games.zumbi.board import BACKLINE, SLOTS, ZUMBI_ZONE, by_slot, slot_of
from domain.games.zumbi.combat import BURNS
from domain.games.zumbi.deck_limits import category, rung
from domain.games.zumbi.state import BrawlState
from domain.table.table import Card

MOST_LEGENDARIES = 5
OVERCAST_CP = 2
_LIMITED = ("Legendary", "Mythical")
_KEPT_ON_EVOLVING = ("slot", "damage", *BURNS)


def plays(brawl: BrawlState, player: Player) -> list[Option]:
    """The cards in hand that can be paid for and have somewhere to go. The detail is the price."""
    cp, options = brawl.counter("cp", player), []
    for card in player.hand:
        cost = card.face.stats["cost"]
        if cost > cp:
            continue
        if card.face.type == "spell" or any(places(brawl, card)):
            options.append(Option("play", card, detail=cost))
        if cost + OVERCAST_CP <= cp and is_mythical(card) and any(places(brawl, card, overcast=True)):
            options.append(Option("overcast", card, detail=cost + OVERCAST_CP))
    return options


def is_mythical(card: Card) -> bool:
    return category(card.face) == "Mythical"


def mythicals(player: Player) -> list[Card]:
    return [unit for unit in player["arena"] if is_mythical(unit)]


def places(brawl: BrawlState, card: Card, *, overcast: bool = False) -> Iterator[Option]:
    """Where a card may go: either only by an overcast, or only without one."""
    player = brawl.owner(card)
    if card.face.type == "item":
        yield from (Option("attach", card, unit, slot_of(unit)) for unit in player["arena"])
    elif card.face.type == "unit":
        sacrificed = mythicals(player) if overcast and brawl.options["overcast"] == "sacrifice" else []
        if not any(brawl.having(unit, "cant_leave") for unit in sacrificed):
            spots = _bases(player, card) if card.face.stats["stage"] > 1 else _gaps(player, card, sacrificed)
            if category(card.face) in _LIMITED:
                spots = (spot for spot in spots if _within_limits(player, card, spot, overcast))
            yield from spots


def _gaps(player: Player, card: Card, sacrificed: list[Card]) -> Iterator[Option]:
    taken = by_slot([unit for unit in player["arena"] if unit not in sacrificed])
    back = "stand_silent" if needs_frontline(card.face) else "stand"
    return (
        Option(back if slot in BACKLINE else "stand", card, slot=slot) for slot in SLOTS if slot not in taken
    )


def _bases(player: Player, card: Card) -> Iterator[Option]:
    """ZU-3."""
    line, stage = rung(card.face)
    for unit in player["arena"]:
        if "new" not in unit.marks and unit.face.stats["stage"] == stage - 1 and rung(unit.face)[0] == line:
            silent = needs_frontline(card.face) and slot_of(unit) in BACKLINE
            yield Option("evolve_silent" if silent else "evolve", card, unit, slot_of(unit))


def _within_limits(player: Player, card: Card, spot: Option, overcast: bool) -> bool:
    rarity = category(card.face)
    alike = sum(category(unit.face) == rarity for unit in player["arena"] if unit is not spot.target)
    if rarity == "Legendary":
        return alike < MOST_LEGENDARIES
    return spot.slot in ZUMBI_ZONE and overcast == (alike > 0)


def pay_and_play(brawl: BrawlState, chosen: Option) -> Play[None]:
    card, overcast = chosen.card, chosen.verb == "overcast"
    assert card is not None
    player = brawl.owner(card)
    with brawl.chosen("ZU-5" if overcast else card.face.type):
        # In the open before anything is asked about it (ALL-3).
        brawl.move(card, "casting")
        brawl.note("overcasts" if overcast else "plays", card, detail=chosen.detail)
        brawl.adjust(player, "cp", -chosen.detail)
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
    return player.hand + [unit for unit in player["arena"] if not brawl.having(unit, "cant_leave")]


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
