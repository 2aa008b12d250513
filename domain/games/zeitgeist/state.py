"""What Zeitgeist's rules share: who stands where, and the battle under way."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import Entity
from domain.engine.everyday.game import EverydayGame, Fight
from domain.engine.game import Setup
from domain.engine.obstacles import Obstacle
from domain.games.zeitgeist import board
from domain.games.zeitgeist.arms import Attack
from domain.table.seats import EVERYONE, READER
from domain.table.table import Card

CARRIED = Obstacle("Mount", "it is being carried")
MANIPULATED = Obstacle("Manipulate", "it is manipulated this turn")


class Battle(NamedTuple):
    attacker: Card
    target: Entity
    attack: Attack
    moves: tuple[int, int]
    """Of both, since a being that has left and come back is not the one that was fighting."""
    negated: bool = False
    redirected: bool = False


class ZeitgeistState(EverydayGame):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.battle: Battle | None = None
        self.stood: dict[Card, str] = {}
        """Where each card was when it last left the board."""
        # One attribute and not two: a 30th makes CPython 3.11 read all of them slowly, and costs a tenth.
        self._taken: tuple[int, dict[str, Entity]] = (-1, {})

    def fights(self) -> list[Fight]:
        return [(self.battle.attacker, self.battle.target)] if self.battle else []

    def retarget(self, attacker: Card, target: Card) -> None:
        assert self.battle is not None
        self.mark([card for card in [self.battle.target] if isinstance(card, Card)], "attacked", None)
        self.mark(target, "attacked", True)
        moves = (self.battle.moves[0], target.moves)
        self.battle = self.battle._replace(target=target, moves=moves, redirected=True)

    def taken(self) -> Mapping[str, Entity]:
        """What stands in each slot that is not empty. A player stands for their Paramount."""
        as_of, found = self._taken
        if as_of != self.table.facts:
            found = {}
            for player in self.players.values():
                found[board.PARAMOUNT[player.seat]] = player
                for card in player["zeal"] + player["field"]:
                    if "under" not in card.marks:
                        found[card.marks["slot"]] = card
            self._taken = (self.table.facts, found)
        return found

    def choose_slot(
        self, player: Player, prompt: str, card: Card, slots: Callable[[], Sequence[str]]
    ) -> Play[str | None]:
        """Where a card is to go. None if there is no room, or if it has gone elsewhere meanwhile."""
        moves, found = card.moves, slots()
        if len(found) > 1:
            seen = card if card.readers & READER[player.seat] else None
            chosen = yield from self.ask(
                player,
                Option(prompt, card if card.readers == EVERYONE else None),
                lambda: [Option("slot", seen, slot=slot) for slot in slots()] if card.moves == moves else [],
            )
            return chosen[0].slot if chosen else None
        return found[0] if found else None

    def ban_on(self, being: Card, ban: str) -> Obstacle | None:
        """What a player can't do, none of their beings can."""
        return self.forbidden(being, ban) or self.forbidden(self.controller(being), ban)
