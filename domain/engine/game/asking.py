"""Puts questions to the players."""

from collections.abc import Callable, Sequence

from domain.engine.decision import Decision, Option, Play, Player
from domain.engine.game.display import Display
from domain.engine.game.reading import Reader
from domain.table.facts import build
from domain.table.table import Card


class Asker(Reader):
    _display: Display
    _must_check = False
    """A judge has just corrected the table."""

    def check_correction(self) -> Play[None]:
        raise NotImplementedError

    def ask(
        self,
        player: Player,
        prompt: Option,
        options: Callable[[], Sequence[Option]],
        least: int = 1,
        most: int = 1,
        *,
        harmful: bool = False,
    ) -> Play[list[Option]]:
        """Always asks, even with no options. They come from a function so that they can be listed
        again after a judge has corrected the table."""
        self._end_look_at_hand(player)
        while True:
            self.show_stats()
            listed = options()
            count = len(listed)
            fewest, limit, source = min(least, count), min(most, count), self.cause.source
            indexes = yield build(Decision, (player, prompt, listed, fewest, limit, source, harmful, options))
            if indexes is not None:
                return [listed[index] for index in indexes]
            if self._must_check:
                self._must_check = False
                yield from self.check_correction()
                self._end_look_at_hand(player)

    def _end_look_at_hand(self, player: Player) -> None:
        """Or the opponent would see which card is chosen."""
        hand = player.zones["hand"]
        for card in hand.cards:
            if card.readers != hand.readers:
                self.hide(hand)
                break

    def choose(
        self,
        player: Player,
        prompt: Option,
        cards: Callable[[], Sequence[Card]],
        least: int = 1,
        most: int = 1,
        *,
        always: bool = False,
        harmful: bool = False,
        verb: str = "choose",
    ) -> Play[list[Card]]:
        """Asks for cards, unless there is only one answer. Pass `always` if that hangs on a secret."""
        if not most:
            return []
        if not always and len(found := cards()) <= least:
            return list(found)
        chosen = yield from self.ask(
            player, prompt, lambda: [Option(verb, card) for card in cards()], least, most, harmful=harmful
        )
        return [option.card for option in chosen if option.card is not None]

    def which(self, player: Player, prompt: str, options: Sequence[Option]) -> Play[int]:
        """The index of one of these public options. Those that are alike are offered once."""
        distinct = list(dict.fromkeys(options))
        if len(distinct) == 1:
            return 0
        chosen = yield from self.ask(player, Option(prompt), lambda: distinct)
        return options.index(chosen[0])

    def show_stats(self, *also: Card) -> None:
        """Puts on the table the sums and keywords that effects have changed, or have ceased to."""
        self._display.update(also)
