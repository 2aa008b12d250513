"""A judge's hand on the table. It changes what it is told to, and no ability triggers on that change."""

import re
from collections.abc import Mapping
from typing import Any

from domain.engine.game import Game, Placing
from domain.engine.ruleset import Ruleset
from domain.table.table import Card, Zone

LARGEST = 1_000_000
MOST_MARKS = 8
_MARK = re.compile(r"[a-z][a-z_ ]{0,23}").fullmatch


class CorrectionError(Exception):
    """Raised before anything has changed."""


def find(game: Game, handle: str, *, looked: bool) -> Card:
    """A hidden card and one that does not exist get the same words."""
    card = game.table.cards.get(int(handle[1:])) if re.fullmatch(r"c[1-9][0-9]{0,8}", handle) else None
    if card is None or (card.zone.concealed and not looked):
        raise CorrectionError("No card that you can see has that handle.")
    return card


def open_zones(game: Game) -> list[str]:
    """Those that a judge may put a card in."""
    return [name for name in game.MARKS or game.ZONES if name != game.BENEATH]


def settable_counters(game: Game) -> list[str]:
    own = [key for key, held in game.table.counters.items() if "." in key and type(held) is int]
    return [key for key in own if key.partition(".")[2] not in game.TALLIES]


def move_card(
    game: Game, rules: Ruleset, card: Card, to: str, *, bottom: bool, marks: Mapping[str, Any], looked: bool
) -> None:
    """`to` is a zone of the card's owner, or any zone as "p2.battle". What lies under the card goes along."""
    zone = game.table.zones.get(to) or game.owner(card).zones.get(to)
    names = open_zones(game)
    if zone is None or zone.name not in names:
        raise CorrectionError(f"A card can be moved to: {', '.join(names)}.")
    if zone.concealed and (marks or zone.owner != card.owner):
        raise CorrectionError(f"The {zone.name} takes only its owner's cards, with no marks.")
    if zone.name == game.FIELD and not (looked or card.readers == zone.readers):
        raise CorrectionError("Look first: only some cards can be in play.")
    if zone.name == game.FIELD and card.face.type in rules.vocabulary.spells:
        raise CorrectionError(f"A {card.face.type} cannot be in play.")
    if len(marks) > MOST_MARKS:
        raise CorrectionError(f"A card takes at most {MOST_MARKS} marks.")
    for name, value in marks.items():
        if name != "slot":
            _check_mark(game, zone, name, value)
    placing = game.admit(card, Placing(zone, {name: value or None for name, value in marks.items()}))
    _check_slot(game, rules, card, placing.zone, placing.marks.get("slot"))
    with game.chosen("ruling"):
        _put(game, card, placing, bottom=bottom)


def _put(game: Game, card: Card, placing: Placing, *, bottom: bool = False) -> None:
    zone, marks, face_down = placing
    sharing = [each for each in card.zone.cards if each.marks.get("under") == card.handle]
    if zone is card.zone and not zone.concealed and face_down is None:
        for name, value in marks.items():
            game.mark([card, *sharing] if name == "slot" else card, name, value)
        return
    under, borne = game.beneath(card), {name: value for name, value in marks.items() if value is not None}
    game.move(card, zone, bottom=bottom, face_down=bool(face_down), marks=borne)
    game.mark(sharing, "under", None)
    for each in under:
        if zone.name == game.FIELD and game.BENEATH is not None:
            game.move(each, game.players[zone.owner].zones[game.BENEATH], marks={"under": card.handle})
        else:
            game.move(each, game.follows(each, zone.name), bottom=bottom)


def _check_slot(game: Game, rules: Ruleset, card: Card, zone: Zone, slot: object) -> None:
    grid = rules.layout.grid
    if grid is None or zone.name not in grid.zones:
        if slot is not None:
            raise CorrectionError(f"A card in the {zone.name} has no slot.")
        return
    if not any(slot in row for row in grid.slots):
        raise CorrectionError(
            f'A card in the {zone.name} needs the mark "slot", such as "{grid.slots[0][0]}".'
        )
    if zone is card.zone and slot == card.marks.get("slot"):
        return
    zones = [each for each in game.table.zones.values() if each.name in grid.zones]
    others = (other for each in zones if grid.shared or each.owner == zone.owner for other in each.cards)
    if any(other is not card and other.marks.get("slot") == slot for other in others):
        raise CorrectionError(f"Slot {slot} is taken.")


def _check_mark(game: Game, zone: Zone, name: object, value: object) -> None:
    if not isinstance(name, str) or not _MARK(name) or name in ("under", "slot"):
        raise CorrectionError(
            'A mark is named in lower-case letters, as the view has it: "tapped", "damage".'
        )
    if value is not None and not (isinstance(value, int) and 0 <= value <= LARGEST):
        raise CorrectionError(f"A mark is true, null, or a whole number from 0 to {LARGEST:,}.")
    if zone.concealed:
        raise CorrectionError(f"A card in the {zone.name} bears no marks.")
    if name in game.SHOWN:
        raise CorrectionError(f"A card's {name} is worked out from the effects on it, and cannot be set.")
    if game.MARKS is not None and name not in (known := game.MARKS.get(zone.name, ())):
        raise CorrectionError(f"The marks that can be set there are: {', '.join(known) or 'none'}.")


def set_counter(game: Game, card: Card | None, name: str, value: int | None) -> None:
    """A player's counter, such as "p1.time", or a mark on a card, such as "damage"."""
    with game.chosen("ruling"):
        if card is not None:
            _check_mark(game, card.zone, name, value)
            _put(game, card, game.admit(card, Placing(card.zone, {name: value or None})))
            return
        own = settable_counters(game)
        if name not in own:
            names = ", ".join(dict.fromkeys(key.partition(".")[2] for key in own))
            raise CorrectionError(f"The counters that can be set, for either player, are: {names or 'none'}.")
        if type(value) is not int or not 0 <= value <= LARGEST:
            raise CorrectionError(f"A counter is a whole number from 0 to {LARGEST:,}.")
        game.count(name, value)
