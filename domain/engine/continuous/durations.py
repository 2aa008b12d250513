"""When a continuous effect begins and ends. Turn N starts at moment 2N, and ends at 2N + 1."""

import re
from typing import NamedTuple

ITS_NEXT_TURN = "during its next turn"
ITS_OPPONENTS_NEXT_TURN = "during its opponent's next turn"
THROUGH_ITS_NEXT_TURN = "end of its next turn"
BY_HOLDER = (ITS_NEXT_TURN, ITS_OPPONENTS_NEXT_TURN, THROUGH_ITS_NEXT_TURN)
"""These go by whose card or player is affected, and the others by who brought the effect about."""
END_OF_BATTLE = "end of battle"
END_OF_NEXT_ATTACK = "end of its next attack"
END_OF_NEXT_ATTACK_THIS_TURN = "end of its next attack this turn"
BY_A_BATTLE = (END_OF_BATTLE, END_OF_NEXT_ATTACK, END_OF_NEXT_ATTACK_THIS_TURN)
SOURCE_LEAVES = "this card leaves play"
FOR_GOOD = "end of game"


class Span(NamedTuple):
    starts: int
    ends: int | None


def span(until: str | None, turn: int, *, active: bool) -> Span:
    """`active` says whether it is now the turn of the player by whom the duration goes."""
    own, theirs = 2 * (turn + 1 + active), 2 * (turn + 2 - active)
    round_ends = 2 * (turn + turn % 2) + 1
    if until and (turns := re.fullmatch(r"for (\d+) turns?", until)):
        # Each player gets that many turns within it, whoever's turn it began in.
        return Span(0, 2 * (turn + 2 * int(turns[1]) + (not active)))
    return {
        None: Span(0, None),
        FOR_GOOD: Span(0, None),
        SOURCE_LEAVES: Span(0, None),
        END_OF_NEXT_ATTACK: Span(0, None),
        END_OF_BATTLE: Span(0, 2 * turn + 1),
        END_OF_NEXT_ATTACK_THIS_TURN: Span(0, 2 * turn + 1),
        "end of turn": Span(0, 2 * turn + 1),
        "end of round": Span(0, round_ends),
        "end of next round": Span(0, round_ends + 4),
        "during the next round": Span(round_ends + 1, round_ends + 4),
        "your next turn": Span(0, own),
        "end of your next turn": Span(0, own + 1),
        "during your next turn": Span(own, own + 1),
        "end of the opponent's next turn": Span(0, theirs + 1),
        THROUGH_ITS_NEXT_TURN: Span(0, own + 1),
        ITS_NEXT_TURN: Span(own, own + 1),
        ITS_OPPONENTS_NEXT_TURN: Span(theirs, theirs + 1),
    }[until]
