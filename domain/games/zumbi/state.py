"""What Zumbi's rules share: each unit's HP and place, and the score."""

from collections.abc import Callable, Sequence

from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import source_name
from domain.engine.everyday.game import EverydayGame, Fight
from domain.engine.game import Setup
from domain.games.zumbi.abilities import Abilities
from domain.games.zumbi.board import slot_of
from domain.table.table import Card


class BrawlState(EverydayGame):
    CONTINUOUS = Abilities

    continuous: Abilities

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._last_slot: dict[Card, str] = {}
        self._last_unit: dict[Card, Card | None] = {}
        self.fight: Fight | None = None

    def fights(self) -> list[Fight]:
        return [self.fight] if self.fight else []

    def pick(
        self, player: Player, prompt: Option, options: Callable[[], list[Option]]
    ) -> Play[Option | None]:
        """One of some public options, with no question unless there are several."""
        listed = options()
        if len(listed) > 1:
            listed = yield from self.ask(player, prompt, options)
        return listed[0] if listed else None

    def stat(self, card: Card, name: str) -> int:
        """ZU-17: to a card's text, HP is what is left. The table shows the maximum, and the damage."""
        return self.health(card) if name == "hp" else super().stat(card, name)

    def health(self, card: Card) -> int:
        damage: int = card.marks.get("damage", 0)
        return self.continuous.max_hp(card) - damage

    def score(self, player: Player) -> int:
        possible = self.continuous.possible
        if "scores" not in possible and "scores_more" not in possible:
            return sum([left for left in map(self.health, player["arena"]) if left > 0])
        living = [unit for unit in player["arena"] if self.health(unit) > 0]
        bonus: int = sum(grant.arguments[0] for unit in living for grant in self.having(unit, "scores_more"))
        return sum(self.health(unit) * self._worth(unit) for unit in living) + bonus

    def _worth(self, unit: Card) -> int:
        """How many points each of its HP scores."""
        return min((grant.arguments[0] for grant in self.having(unit, "scores")), default=1)

    def wearer(self, item: Card) -> Card | None:
        """The unit that an item is attached to, or was when it left."""
        unit = (
            self.table.cards.get(item.marks["under"]) if "under" in item.marks else self._last_unit.get(item)
        )
        return None if unit is None or unit.zone.concealed else unit

    def stands_at(self, card: Card) -> str:
        """The slot of a unit or of an item's unit, or the one that it last had."""
        unit = card if card.face.type == "unit" else self.wearer(card) or card
        return slot_of(unit) or self._last_slot.get(unit, "")

    def send(
        self,
        cards: Sequence[Card],
        zone: str,
        how: str | None = None,
        *,
        by: Player | None = None,
        event: str = "",
    ) -> Play[list[Card]]:
        # An ability that resolves after its card has gone may still speak of where it was.
        for card in filter(self.in_play, cards):
            self._last_slot[card] = slot_of(card)
            for item in self.beneath(card) if card.face.type == "unit" else [card]:
                self._last_unit[item] = self.wearer(item) if item.face.type == "item" else None
        # Items first, or one that goes together with its unit would be moved twice.
        cards = sorted(cards, key=lambda card: card.zone.name != "beneath")
        silenced, queued = list(filter(self.continuous.silenced, cards)), len(self.triggers.waiting)
        moved = yield from super().send(cards, zone, how, by=by, event=event)
        # ZU-10: its text is back once it has left, but that is too late to see it leave.
        self.triggers.waiting[queued:] = [
            each
            for each in self.triggers.waiting[queued:]
            if each.context.card not in silenced or source_name(each.context.source) != each.context.card.name
        ]
        return moved
