"""What a judge's correction must keep to on a Zeitgeist board."""

from domain.engine.corrections import CorrectionError
from domain.engine.game import Placing
from domain.games.zeitgeist import board
from domain.games.zeitgeist.battle import USED
from domain.games.zeitgeist.board import FACE_DOWN
from domain.games.zeitgeist.zeal import JUST_SET
from domain.table.table import Card

MARKS = {
    "deck": (),
    "hand": (),
    "field": ("damage", "rotated", "manipulated", "dismounted", "meditating", USED),
    "zeal": ("rotated", FACE_DOWN, JUST_SET),
    "graveyard": (),
}
_ANGLES = {"field": (45, 90, 135), "zeal": (90,)}


def admit(card: Card, placing: Placing) -> Placing:
    zone, marks, _ = placing
    if zone.name not in _ANGLES:
        return placing
    if marks.get("rotated") not in (None, *_ANGLES[zone.name]):
        angles = ", ".join(map(str, _ANGLES[zone.name]))
        raise CorrectionError(f'In the {zone.name}, "rotated" is {angles} or null.')
    return _as_being(card, placing) if zone.name == "field" else _as_zeal(card, placing)


def _as_being(card: Card, placing: Placing) -> Placing:
    zone, marks, _ = placing
    slot = marks.get("slot", card.marks.get("slot"))
    if slot in board.PARAMOUNT.values():
        raise CorrectionError(f"Slot {slot} is a Paramount, which no being enters (ZG-3).")
    if marks.get(USED):
        raise CorrectionError(f'"{USED}" can only be cleared, with null.')
    # A carried being that is put somewhere else has left its pair.
    return placing if slot == card.marks.get("slot") else Placing(zone, {**marks, "under": None})


def _as_zeal(card: Card, placing: Placing) -> Placing:
    zone, marks, _ = placing
    had = card.marks if zone is card.zone else {}
    marks, slots = {**had, **marks}, board.ZEAL[zone.owner]
    if marks.get("slot") not in slots:
        raise CorrectionError(f'A Zeal of that player needs the mark "slot": one of {", ".join(slots)}.')
    face_down = bool(marks.get(FACE_DOWN))
    if face_down == (FACE_DOWN in had):
        return placing
    if face_down and (card.face.type != "hazard" or card.owner != zone.owner):
        raise CorrectionError("Only a Hazard lies face down, and only in its owner's Zeal Zone.")
    return Placing(zone, marks, face_down)
