"""Who has which ability in Zumbi: in the backline, through an item, on evolving, and until when."""

from domain.engine.continuous.effects import ContinuousEffects, Grants
from domain.engine.effects.context import Entity
from domain.games.zumbi.board import BACKLINE
from domain.table.face import Face
from domain.table.table import Card

ATTACHED_UNIT = ("attached_unit",)
_AN_ITEMS_OWN = ("static", "when", "instead", "activated")


def needs_frontline(face: Face) -> bool:
    return face.stats.get("role") == "Defensive" and bool(face.abilities)


class Abilities(ContinuousEffects):
    _working_out = False

    def read_cards(self) -> None:
        super().read_cards()
        self._defenders = {card for card in self.printed if needs_frontline(card.face)}
        for card, grants in self.printed.items():
            if card.face.type == "item":
                # ZU-16: a keyword that stands alone on an item is its unit's.
                lent = [
                    grant._replace(trait=("static", None, ATTACHED_UNIT, (grant.trait,)))
                    for listed in grants.values()
                    for grant in listed
                    if grant.trait[0] not in _AN_ITEMS_OWN
                ]
                self._statics[card] = [*grants.get("static", ()), *lent]
        self._max_hp: dict[Card, int] = {}

    def silenced(self, holder: Entity) -> bool:
        return isinstance(holder, Card) and holder in self._defenders and holder.marks.get("slot") in BACKLINE

    def of(self, holder: Entity) -> Grants:
        """ZU-10: a Defensive unit in the backline has only what other cards give it."""
        grants = super().of(holder)
        if holder not in self._defenders or not self.silenced(holder):
            return grants
        given = {key: [grant for grant in listed if grant.origin] for key, listed in grants.items()}
        return {key: listed for key, listed in given.items() if listed}

    def max_hp(self, card: Card) -> int:
        """Kept, since every unit's is read after every action."""
        if self._stale:
            self._work_out()
        if (found := self._max_hp.get(card)) is None:
            found = card.face.stats.get("hp", 0)
            if "boost" in self.of(card) and self._game.in_play(card):
                found += sum([amount for amount, _ in self._game.bonuses(card, "hp")])
            if not self._working_out:
                self._max_hp[card] = found
        return found

    def _work_out(self) -> None:
        self._max_hp, self._working_out = {}, True
        super()._work_out()
        self._working_out = False

    def hand_on(self, base: Card, moves: int, unit: Card) -> None:
        """ZU-11: what was given to the base, when it had made so many moves, is now the evolved unit's."""
        self._effects = [
            effect._replace(holders=[*effect.holders, (unit, unit.moves)])
            if (base, moves) in effect.holders
            else effect
            for effect in self._effects
        ]
        self._stale = True
