"""Who has which ability in Zumbi: in the backline, through an item, on evolving, and until when."""

from domain.cards.sentences import parts
from domain.engine.effects.run import Thing
from domain.engine.lasting import Grants, Lasting
from domain.games.zumbi.board import BACKLINE
from domain.table.face import Face, Node
from domain.table.facts import Fact
from domain.table.table import Card

ATTACHED_UNIT = ("attached_unit",)
_AN_ITEMS_OWN = ("static", "when", "instead", "activated")
_OF_PLACE = {
    *("self", "attached_unit", "cards", "you", "opponent", "count", "times"),
    *("is", "other", "whose", "in", "under", "row", "shielded", "next_to", "behind", "in_front_of"),
}
"""The words that read nothing but where cards lie and what is printed on them."""


def needs_frontline(face: Face) -> bool:
    return face.stats.get("role") == "Defensive" and bool(face.abilities)


def _goes_by_place(words: Node | None) -> bool:
    return all(part[0] in _OF_PLACE for part in parts(words) if part and isinstance(part[0], str))


def _is_fickle(static: Node) -> bool:
    """Whether it can come and go, or change its amount, while no card moves."""
    _, condition, who, traits = static
    amounts = tuple(trait[2] for trait in traits if trait[0] in ("boost", "keyword"))
    tested = condition[1:] if condition and condition[0] == "fit" else condition
    return not _goes_by_place((tested, who, amounts))


class Abilities(Lasting):
    _by_place_alone = _working_out = False

    def read_cards(self) -> None:
        super().read_cards()
        self._defenders = {card for card in self._printed if needs_frontline(card.face)}
        for card, grants in self._printed.items():
            if card.face.type == "item":
                # ZU-16: a keyword that stands alone on an item is its unit's.
                lent = [
                    grant._replace(trait=("static", None, ATTACHED_UNIT, (grant.trait,)))
                    for listed in grants.values()
                    for grant in listed
                    if grant.trait[0] not in _AN_ITEMS_OWN
                ]
                self._statics[card] = [*grants.get("static", ()), *lent]
        self._fickle = {card for card, own in self._statics.items() if any(_is_fickle(g.trait) for g in own)}
        self._max_hp: dict[Card, int] = {}

    def silenced(self, holder: Thing) -> bool:
        return isinstance(holder, Card) and holder in self._defenders and holder.marks.get("slot") in BACKLINE

    def of(self, holder: Thing) -> Grants:
        """ZU-10: a Defensive unit in the backline has only what other cards give it."""
        grants = super().of(holder)
        if holder not in self._defenders or not self.silenced(holder):
            return grants
        given = {key: [grant for grant in listed if grant.origin] for key, listed in grants.items()}
        return {key: listed for key, listed in given.items() if listed}

    def max_hp(self, card: Card) -> int:
        """Kept, since every unit's is read after every action."""
        if self._as_of != self._game.table.facts:
            self._work_out()
        if (found := self._max_hp.get(card)) is None:
            found = card.face.stats.get("hp", 0)
            if "boost" in self.of(card) and self._game.in_play(card):
                found += sum([amount for amount, _ in self._game.bonuses(card, "hp")])
            if not self._working_out:
                self._max_hp[card] = found
        return found

    def notice(self, fact: Fact) -> None:
        """Most facts move no card, and so change nothing that most abilities go by."""
        still = fact[0] in ("note", "count") or (fact[0] == "mark" and fact[3] not in ("slot", "under"))
        if still and self._by_place_alone and self._as_of == self._game.table.facts - 1:
            self._as_of += 1

    def _work_out(self) -> None:
        self._max_hp, self._working_out = {}, True
        super()._work_out()
        self._working_out = False
        self._by_place_alone = self._fickle.isdisjoint(self._game.working()) and all(
            _goes_by_place(effect.group) for effect in self._effects
        )

    def hand_on(self, base: Card, moves: int, unit: Card) -> None:
        """ZU-11: what was given to the base, when it had made so many moves, is now the evolved unit's."""
        self._effects = [
            effect._replace(holders=[*effect.holders, (unit, unit.moves)])
            if (base, moves) in effect.holders
            else effect
            for effect in self._effects
        ]
        self._as_of = -1
