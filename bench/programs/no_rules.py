"""The `judgecall` command without Kaijudo's rules. HTTP, the chain, receipts, views and streams stay."""

from dataclasses import replace

from domain.engine.decision import Option, Play, Player
from domain.games import kaijudo
from domain.games.kaijudo.duel import Duel
from server.cli import main

_TURNS, _MOVES = 25, 4
"""A match is then about as long as one between the benchmark's players."""


class NoRules(Duel):
    """The cards are dealt, and then each move is a choice of one option that changes nothing."""

    def take_turn(self, player: Player) -> Play[None]:
        for _ in range(_MOVES):
            yield from self.ask(player, Option("main"), lambda: [Option("pass")])
        if self.turn >= _TURNS:
            self.win(player, "the last turn")


if __name__ == "__main__":
    kaijudo.RULESET = replace(kaijudo.RULESET, game=NoRules)
    main()
