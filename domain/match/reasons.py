"""The match's own reasons for a result. The log holds a key, which is put into English when it is read."""

from domain.table.seats import OPPONENT

Reason = tuple[str, *tuple[int, ...]]
"""A key of `_ENGLISH`, and then any numbers that its sentence takes."""

GAMES_WON = "games_won"
CONCEDED = "conceded"
AGREED = "agreed"
OUT_OF_TIME = "out_of_time"
INACTIVE = "inactive"
NO_SHOW = "no_show"
NEITHER_JOINED = "neither_joined"
GAME_LOSS = "game_loss"
MATCH_LOSS = "match_loss"
AWARDED = "awarded"
VOIDED = "voided"

_ENGLISH = {
    GAMES_WON: "games won: {0} to {1}",
    CONCEDED: "{loser} conceded",
    AGREED: "agreed by both players",
    OUT_OF_TIME: "{loser} ran out of time",
    INACTIVE: "{loser} was inactive for too long",
    NO_SHOW: "{loser} did not join",
    NEITHER_JOINED: "neither player joined",
    GAME_LOSS: "a game loss for {loser}",
    MATCH_LOSS: "a match loss for {loser}",
    AWARDED: "awarded by a judge",
    VOIDED: "voided by a judge",
}


def in_english(reason: Reason, winner: str | None) -> str:
    key, *numbers = reason
    return _ENGLISH[key].format(*numbers, loser=OPPONENT.get(winner or ""))
