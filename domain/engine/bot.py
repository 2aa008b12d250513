"""A player for self-play and demos. It reads only what its seat may: public cards and its own hand."""

from typing import ClassVar, Generic, TypeVar

from domain.engine.decision import Option
from domain.engine.game import Game
from domain.table.seats import READER
from domain.table.table import Card

G = TypeVar("G", bound=Game)
_MASK = 2**64 - 1


class Bot(Generic[G]):
    """Scores each option, and takes the best ones: as many as it must, and more while they score above 0."""

    PLAYS: ClassVar[tuple[str, ...]] = ("play", "summon", "cast")
    """The verbs of the options that play a card. The balance report counts them."""

    def __init__(self, game: G, luck: int) -> None:
        assert game.decision is not None
        self.game = game
        self.decision = game.decision
        self.me = game.decision.player
        self._luck = luck

    def answer(self) -> list[int]:
        decision = self.decision
        if decision.least == len(decision.options):
            return list(range(decision.least))
        scores = list(map(self.score, decision.options))
        count = decision.most
        if decision.least < count:
            count = max(decision.least, min(count, len([score for score in scores if score > 0])))
        ranked = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
        if 0 < count < len(scores) and scores[ranked[count - 1]] - scores[ranked[count]] < 0.02:
            # A whim of up to 0.01 settles a close call.
            ranked = sorted(range(len(scores)), key=lambda index: -scores[index] - self.roll() / 100)
        return sorted(ranked[:count])

    def roll(self) -> float:
        """From 0 up to 1. A bot's whims need to be repeatable, not secret."""
        self._luck = (self._luck * 6364136223846793005 + 1442695040888963407) & _MASK
        mixed = (self._luck ^ self._luck >> 32) * 0x9E3779B97F4A7C15 & _MASK
        return (mixed >> 11) / 2**53

    def worth(self, card: Card) -> float:
        """Above 0. A game's bot says what makes a card good."""
        return 1

    def score(self, option: Option) -> float:
        """The questions that card text asks. A game's bot adds those of its rules."""
        card = option.card
        if option.verb == "choose" and card is not None:
            worth = self.worth(card) if card.readers & READER[self.me.seat] else 1
            mine = self.game.controller(card) is self.me
            if mine and self.decision.harmful:
                # Often the price of something better, so a cheap card is sometimes worth it.
                return self.roll() * 2 - worth / 2
            return worth if mine or self.decision.harmful or self.decision.prompt.verb == "choose" else -worth
        if option.verb == "number" and self.decision.prompt.verb == "how_many":
            return option.detail if option.detail < len(self.me.deck) - 3 else -1
        if option.verb == "yes":
            return 1 if len(self.me.deck) > 4 or self.decision.prompt.detail not in ("draw", "move") else -1
        return 1 if option.verb == "go_first" else 0
