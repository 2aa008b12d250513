"""Who is calling, and whether they may."""

import re
from typing import NamedTuple

from domain.match.match import Match
from domain.table.seats import SEATS
from server.api.problems import DeadTokenError, ProblemError
from server.service.service import Service
from server.service.tokens import ADMIN, FIRST_GENERATION, JUDGE, SPECTATOR, Caller
from server.store.keys import ID_DIGITS
from server.store.matches import NoSuchMatchError

ID = f"[0-9a-f]{{{ID_DIGITS}}}"
is_id = re.compile(ID).fullmatch


class Audience(NamedTuple):
    roles: tuple[str, ...]
    words: str


ANYONE = Audience((), "anyone")
THE_ADMIN = Audience((ADMIN,), "the admin")
A_SEAT = Audience(SEATS, "a seat of the match")
A_SEAT_OR_JUDGE = Audience((*SEATS, JUDGE), "a seat of the match, or a judge")
A_JUDGE = Audience((JUDGE,), "a judge")
THE_STAFF = Audience((ADMIN, JUDGE), "the admin or a judge")
A_VIEWER = Audience((*SEATS, SPECTATOR, JUDGE), "a seat or spectator of the match, or a judge")


def require_current(caller: Caller, match: Match) -> None:
    """Only the match knows whether a seat's token has been replaced, so call this under its lock."""
    if caller.generation != FIRST_GENERATION + match.state.generations.get(caller.role, 0):
        raise DeadTokenError(
            "bad_token", "That token has been replaced. A judge or the organiser has the new one."
        )


def admit(service: Service, authorization: str, audience: Audience, match: str | None) -> tuple[Caller, str]:
    """The caller, and their name if they are a judge. A seat must also pass `require_current`."""
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise ProblemError(401, "no_token", "Send a token, as the header `Authorization: Bearer TOKEN`.")
    caller = service.config.tokens.bearer(token.strip())
    if caller:
        # After the token's check, so that forged ones fill no table, and before any round trip to Redis.
        service.rate.spend(caller)
    name = service.officials.name(caller.subject) if caller and caller.role == JUDGE else ""
    if caller is None:
        raise ProblemError(401, "bad_token", "This server does not know that link or token.")
    if name is None:
        raise ProblemError(401, "bad_token", "The organiser has revoked this link.")
    if match is not None and not is_id(match):
        raise NoSuchMatchError
    foreign = match is not None and caller.role not in (ADMIN, JUDGE) and caller.subject != match
    if caller.role in audience.roles and not foreign:
        if caller.role == ADMIN:
            service.keep_store_id()
        return caller, name
    if match is not None and not service.matches.exists(match):
        raise NoSuchMatchError
    if foreign:
        raise ProblemError(403, "wrong_match", "That token belongs to another match.")
    whose = "a seat" if caller.role in SEATS else f"the {caller.role}"
    raise ProblemError(403, "wrong_role", f"This route is for {audience.words}. That token is {whose}'s.")
