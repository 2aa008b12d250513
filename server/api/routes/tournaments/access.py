"""Who may do what in a tournament, and the tokens that say so."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import flask

from domain.match.record import Record
from domain.table.seats import SEATS
from domain.tournament.events import TournamentEvent
from domain.tournament.events.base import PLAYER, SIGNUP
from domain.tournament.state import Player
from domain.tournament.tournament import Tournament
from server.api.access import Audience, admit, is_id
from server.api.problems import DeadTokenError, NotFoundError, ProblemError
from server.api.route import Json, Request
from server.service.service import Service
from server.service.tokens import ADMIN, FIRST_GENERATION, JUDGE, SPECTATOR, Caller
from server.store.keys import ID_DIGITS
from server.store.tournaments import NoSuchTournamentError
from server.tournaments.director import Command

A_NEWCOMER = Audience((SIGNUP, ADMIN), "whoever has the sign-up token, or the admin")
AN_ENTRANT = Audience((SIGNUP, PLAYER, ADMIN), "whoever has the sign-up token, a player, or the admin")
THEM_OR_THE_ADMIN = Audience((PLAYER, ADMIN), "that player, or the admin")
THEM_OR_THE_STAFF = Audience((PLAYER, ADMIN, JUDGE), "that player, the admin or a judge")
_ANY_TOKEN = Audience((SIGNUP, PLAYER, ADMIN, JUDGE, SPECTATOR, *SEATS), "anyone")


def signup_tokens(service: Service, id: str, replaced: int) -> dict[str, str]:
    return {"signup": service.config.tokens.issue(Caller(SIGNUP, id, FIRST_GENERATION + replaced))}


def player_token(service: Service, id: str, player: str, replaced: int) -> str:
    return service.config.tokens.issue(Caller(PLAYER, id + player, FIRST_GENERATION + replaced))


def player_of(caller: Caller) -> str | None:
    return caller.subject[ID_DIGITS:] if caller.role == PLAYER else None


def identified(request: Request) -> Request:
    """For a route that is open to anyone. With no token, the caller shares the limits of a crowd."""
    if authorization := request.environ.get("HTTP_AUTHORIZATION"):
        caller, name = admit(request.service, authorization, _ANY_TOKEN, None)
        return request._replace(caller=caller, judge_name=name)
    request.service.rate.spend(crowd := Caller(SPECTATOR, tournament_id(request)))
    return request._replace(caller=crowd)


def tournament_id(request: Request) -> str:
    if not is_id(request.path_id):
        raise NoSuchTournamentError
    return request.path_id


def require_current(caller: Caller, tournament: Tournament) -> None:
    if caller.role not in (SIGNUP, PLAYER):
        return
    if caller.subject[:ID_DIGITS] != tournament.id:
        raise ProblemError(403, "wrong_tournament", "That token belongs to another tournament.")
    state, player = tournament.state, player_of(caller)
    holder = state if player is None else state.players.get(player)
    if holder is None or caller.generation != FIRST_GENERATION + holder.links_replaced:
        raise DeadTokenError("bad_token", "This link has been replaced. Ask the organiser for the new one.")


def player_in_path(tournament: Tournament) -> Player:
    id = (flask.request.view_args or {})["player"]
    if (player := tournament.state.players.get(id)) is None:
        raise NotFoundError("no_such_player", "No player of this tournament has that id.")
    return player


def _admit(caller: Caller, tournament: Tournament) -> None:
    require_current(caller, tournament)
    if "player" in (flask.request.view_args or {}) and player_of(caller) not in (
        None,
        player_in_path(tournament).id,
    ):
        raise ProblemError(403, "wrong_player", "That token is another player's.")


@contextmanager
def reading(request: Request, version: int | None = None) -> Iterator[Tournament]:
    with request.service.tournaments.read(tournament_id(request), version) as tournament:
        require_current(request.caller, tournament)
        yield tournament


def actor_of(request: Request) -> str:
    player = player_of(request.caller)
    return f"{PLAYER}:{player}" if player else request.caller.actor


def run(request: Request, command: Command) -> tuple[Tournament, Record]:
    """The tournament is no longer held, so go by the event, and by what a later one cannot undo."""
    id, admit = tournament_id(request), partial(_admit, request.caller)
    with request.service.tournaments.command(
        id, actor_of(request), request.fingerprint, command, admit
    ) as done:
        return done


def signed(request: Request, event: TournamentEvent, reason: str | None) -> TournamentEvent:
    """With the judge's name and the reason, if there are any."""
    said = {"by": request.judge_name, "reason": (reason or "").strip() and reason}
    event.stored.update({name: text for name, text in said.items() if text})
    return event


def logged(request: Request, tournament: Tournament, record: Record, **beside: object) -> Json:
    return {**beside, "receipt": tournament.receipt(record, request.service.config.signer)}
