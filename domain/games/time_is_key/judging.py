"""What a judge's correction must keep to in Time is Key, and the countdown that it comes with."""

from domain.engine.corrections import CorrectionError
from domain.engine.game import Placing
from domain.games.time_is_key.countdown import belongs
from domain.games.time_is_key.layout import LAYOUT
from domain.table.table import Card

MARKS = {
    "deck": (),
    "hand": (),
    "waiting": ("waiting",),
    "spell": ("waiting", "lasting"),
    "battlefield": ("damage", "attacking"),
    "graveyard": (),
    "exile": (),
}


def admit(card: Card, placing: Placing) -> Placing:
    zone, marks, _ = placing
    if not belongs(card, zone.name):
        raise CorrectionError(f"A {card.face.type} never goes to the {LAYOUT.titles[zone.name]} (TK-13).")
    if zone.name == "spell" and any(other is not card for other in zone.cards):
        raise CorrectionError("That spell zone holds a spell already (TK-5). Move that one first.")
    if marks.get("attacking"):
        raise CorrectionError('"attacking" can only be cleared, with null, which takes the attack back.')
    if marks.get("lasting"):
        if "lasts" not in card.face.stats or marks.get("waiting"):
            raise CorrectionError('Only a lasting spell that is not waiting has the mark "lasting".')
        return Placing(zone, {"waiting": None, "lasting": int(marks["lasting"])})
    if "waiting" in marks:
        return Placing(zone, {"waiting": int(marks["waiting"] or 0), "lasting": None})
    if "lasting" in marks:
        raise CorrectionError('"lasting" is 1 or more. To end the spell, move it to the graveyard.')
    if zone.name in ("waiting", "spell") and zone is not card.zone:
        return Placing(zone, {"waiting": card.face.stats["wait"]})
    return placing
