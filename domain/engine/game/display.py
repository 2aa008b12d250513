"""Puts on the table the sums and abilities that effects have changed, so that a view needs no rules."""

from collections.abc import Sequence

from domain.engine.continuous.effects import Grant
from domain.engine.effects.context import source_name
from domain.engine.game.reading import Reader
from domain.table.table import Card
from domain.table.traits import Keyword, Loses

Terms = tuple[tuple[int, str], ...]


class Display:
    def __init__(self, game: Reader) -> None:
        self._game = game
        self._shown: dict[Card, dict[str, Terms]] = {}
        """The cards that show anything other than what is printed, with the terms of each sum."""
        self._version = -1

    def update(self, also: Sequence[Card]) -> None:
        """`also` are cards whose sums a rule, and no effect, may have changed."""
        game = self._game
        version = game.continuous.version()
        if version == self._version and not also:
            return
        self._version, given = version, game.continuous.given()
        if not (given or self._shown or also):
            return
        before, self._shown = self._shown, {}
        with game.because("shown"):
            for player in game.players.values():
                for card in player[game.FIELD]:
                    if card in given or card in before or card in also:
                        self._update(card, before.get(card, {}))

    def _update(self, card: Card, before: dict[str, Terms]) -> None:
        game, sums = self._game, {}
        for name in game.SHOWN:
            if bonuses := game.bonuses(card, name):
                sums[name] = terms = ((card.face.stats.get(name, 0), "printed"), *bonuses)
                # The same total from other terms is shown too, since a judge may ask how it came about.
                game.mark(card, name, sum(n for n, _ in terms), terms, anew=terms != before.get(name))
            elif name in card.marks:
                game.mark(card, name, None)
        own = game.continuous.printed[card]
        has = game.continuous.of(card).items()
        gained = [
            _gain(key, grant) for key, grants in has if key not in own and key != "boost" for grant in grants
        ]
        game.mark(card, "gains", ", ".join(dict.fromkeys(gained)) or None)
        if sums or gained:
            self._shown[card] = sums


def _gain(key: str, grant: Grant) -> str:
    """A keyword is shown by name. For anything else, a player is told which card to read."""
    if isinstance(grant.trait, Loses):
        return f"no {grant.trait.keyword}"
    return key if isinstance(grant.trait, Keyword) else f"an effect of {source_name(grant.source)}"
