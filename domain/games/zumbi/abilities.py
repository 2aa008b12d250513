"""Who has which ability in Zumbi: in the backline, and through an item."""

from domain.engine.continuous.effects import ContinuousEffects, Grants
from domain.engine.effects.context import Entity
from domain.games.zumbi.board import BACKLINE
from domain.table.face import Face
from domain.table.table import Card
from domain.table.traits import Static

ATTACHED_UNIT = ("attached_unit",)
WORKS_BEHIND = ("works_behind",)
_AN_ITEMS_OWN = ("static", "when", "instead", "activated", "attaches", "costs", "extra_cost")


def needs_frontline(face: Face) -> bool:
    return face.stats.get("role") == "Defensive" and bool(face.abilities) and not _works_behind(face)


def _works_behind(face: Face) -> bool:
    """Of a unit, or of the item that it wears."""
    return any(ability == WORKS_BEHIND for _, ability in face.abilities)


class Abilities(ContinuousEffects):
    _working_out = False

    def read_cards(self) -> None:
        super().read_cards()
        self._defenders = {card for card in self.printed if needs_frontline(card.face)}
        for card, grants in self.printed.items():
            if card.face.type == "item":
                # ZU-16: a keyword that stands alone on an item is its unit's.
                lent = [
                    grant._replace(trait=Static("static", None, ATTACHED_UNIT, (grant.trait,)))
                    for listed in grants.values()
                    for grant in listed
                    if grant.trait.kind not in _AN_ITEMS_OWN
                ]
                self.statics[card] = [*grants.get("static", ()), *lent]
        self._max_hp: dict[Card, int] = {}

    def silenced(self, holder: Entity) -> bool:
        if isinstance(holder, Card) and holder in self._defenders and holder.marks.get("slot") in BACKLINE:
            return not any(
                each.face.type == "item" and _works_behind(each.face) for each in self.game.beneath(holder)
            )
        return False

    def of(self, holder: Entity) -> Grants:
        """ZU-10: a Defensive unit in the backline has only what other cards give it."""
        grants = super().of(holder)
        if holder not in self._defenders or not self.silenced(holder):
            return grants
        given = {key: [grant for grant in listed if grant.origin] for key, listed in grants.items()}
        return {key: listed for key, listed in given.items() if listed}

    def max_hp(self, card: Card) -> int:
        """Cached, since every unit's is read after every action."""
        if self.stale:
            self.work_out()
        if (found := self._max_hp.get(card)) is None:
            found = card.face.stats.get("hp", 0)
            if "boost" in self.of(card) and self.game.in_play(card):
                found += sum([amount for amount, _ in self.game.bonuses(card, "hp")])
            if not self._working_out:
                self._max_hp[card] = found
        return found

    def work_out(self) -> None:
        self._max_hp, self._working_out = {}, True
        super().work_out()
        self._working_out = False
