"""How often whoever starts wins, between bots: python -m tests.domain.first_player zumbi 2000"""

import sys

from tests.domain.playing import starter_pair, steps


def first_players_wins(game, count):
    """The games that the first player won, and those that were drawn."""
    won = drawn = 0
    for seed in range(count):
        played = list(steps(game, seed, starter_pair(game, seed)))
        first, (winner, _) = next(step.first for step in played if step.first), played[-1].ended
        won, drawn = won + (winner == first), drawn + (winner is None)
    return won, drawn


if __name__ == "__main__":
    games = int(sys.argv[2])
    won, drawn = first_players_wins(sys.argv[1], games)
    print(f"{sys.argv[1]}: the first player won {won} of {games} ({won / games:.1%}), and {drawn} were drawn")
