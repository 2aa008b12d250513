"""A tournament as JSON. What everyone is shown is worked out once for each of its versions."""

from collections import OrderedDict
from functools import cached_property

from domain.match.record import Record
from domain.match.refusal import RefusedError
from domain.tournament import events
from domain.tournament.events.base import SIGNUP
from domain.tournament.events.players import require_signup_open
from domain.tournament.events.rounds import match_id
from domain.tournament.standings import standings, winner
from domain.tournament.state import ACTIVE, CUT, Player, Round, RoundTable, TournamentState
from domain.tournament.tournament import Tournament
from domain.views.to_json import iso
from server.api import wire
from server.api.route import Json, Request
from server.api.routes.tournaments import access
from server.service.service import Service
from server.service.tokens import ADMIN, SPECTATOR, Caller

_MOST_SHARED = 32


class PublicView:
    """Of one version. Ask for its parts only while the tournament is at that version."""

    def __init__(self, service: Service, tournament: Tournament) -> None:
        self._service, self._state, self.head = service, tournament.state, tournament.head
        self._version = tournament.version
        cut = self._state.stage(CUT)
        self.seeds = {id: n for n, id in enumerate(cut[0].seeds, 1)} if cut else {}
        self._ranked = standings(self._state)
        self.places = {each.player: each for each in self._ranked}

    @cached_property
    def brief(self) -> Json:
        state = self._state
        won, starts = winner(state, self._ranked), state.next_round_at
        return {
            "id": state.id,
            "name": state.name,
            "game": state.terms["game"],
            "version": self._version,
            "head": self.head.hex(),
            "commitment": state.commitment,
            "status": state.status,
            "settings": settings(state),
            "swiss_rounds": state.swiss_rounds,
            "signup_open": _is_signup_open(state),
            "player_count": sum(player.status == ACTIVE for player in state.players.values()),
            "next": state.next_stage,
            "unfinished": sum(1 for _ in state.unfinished()),
            "next_round_at": starts and iso(starts),
            "winner": won and {"player": won, "name": state.players[won].name},
            "round": _round(state, state.rounds[-1]) if state.rounds else None,
        }

    @cached_property
    def whole(self) -> Json:
        state = self._state
        return {
            **self.brief,
            "round": self.round(state.rounds[-1]) if state.rounds else None,
            "bracket": [self.round(round) for round in state.stage(CUT)],
            "players": [self.player(player) for player in state.players.values()],
            "standings": self.standings,
        }

    @cached_property
    def encoded(self) -> bytes:
        return wire.as_json(self.whole)

    @cached_property
    def standings(self) -> list[Json]:
        players = self._state.players
        return [
            {
                "rank": each.rank,
                "player": each.player,
                "name": players[each.player].name,
                "points": each.points,
                "omw": float(each.omw),
                "gw": float(each.gw),
                "ogw": float(each.ogw),
                "wins": each.record.wins,
                "losses": each.record.losses,
                "draws": each.record.draws,
                "status": players[each.player].status,
            }
            for each in self._ranked
        ]

    @cached_property
    def seated(self) -> dict[str, RoundTable]:
        """Each player's table in this round, unless an earlier one of theirs has been reopened."""
        state = self._state
        tables = [*(state.rounds[-1].tables if state.rounds else ()), *reversed(list(state.unfinished()))]
        return {player: table for table in tables for player in table.players}

    def player(self, player: Player) -> Json:
        return {
            "id": player.id,
            "name": player.name,
            "status": player.status,
            "checked_in": player.checked_in,
            "deck_hash": player.deck_hash,
            "seed": self.seeds.get(player.id),
        }

    def round(self, round: Round) -> Json:
        issue = self._service.config.tokens.issue
        tables = [
            {
                "table": table.number,
                "players": table.players,
                "names": self._state.names_at(table),
                "match": table.match,
                "watch": issue(Caller(SPECTATOR, table.match)),
                "result": _result(table),
            }
            for table in round.tables
        ]
        slots = {"slots": round.pairings} if round.stage == CUT else {}
        return {**_round(self._state, round), "tables": tables, "byes": round.byes, **slots}


_shared: OrderedDict[TournamentState, PublicView] = OrderedDict()


def public(service: Service, tournament: Tournament) -> PublicView:
    view = _shared.pop(tournament.state, None)
    if view is None or view.head != tournament.head:
        view = PublicView(service, tournament)
    _shared[tournament.state] = view
    if len(_shared) > _MOST_SHARED:
        _shared.popitem(last=False)
    return view


def state(request: Request, tournament: Tournament, *, brief: bool) -> Json:
    shared = public(request.service, tournament)
    return {**(shared.brief if brief else shared.whole), **own_part(request, tournament)}


def own_part(request: Request, tournament: Tournament, seat_tokens: dict[str, str] | None = None) -> Json:
    """What only this caller is shown. `seat_tokens` remembers, by match, what it would have to read."""
    service, state = request.service, tournament.state
    own: Json = {"now": iso(service.matches.clock.now())}
    if request.caller.role == ADMIN:
        own["tokens"] = access.signup_tokens(service, state.id, state.links_replaced)
    if id := access.player_of(request.caller):
        own["you"] = _you(service, tournament, state.players[id], {} if seat_tokens is None else seat_tokens)
    return own


def _you(service: Service, tournament: Tournament, player: Player, seat_tokens: dict[str, str]) -> Json:
    state, shared = tournament.state, public(service, tournament)
    place = shared.places[player.id]
    you = {
        **shared.player(player),
        "deck_locked": bool(state.rounds),
        "rank": place.rank,
        "points": place.points,
        "receipt": tournament.receipt(
            tournament.records[player.registrations[-1] - 1], service.config.signer
        ),
        **dict.fromkeys(("match", "token", "seat", "round", "table", "opponent", "result")),
        "bye": bool(state.rounds) and (player.id, None) in state.rounds[-1].pairings,
    }
    if (table := shared.seated.get(player.id)) is None:
        return you
    seat, (first, second) = table.seat_of(player.id), table.players
    you.update(match=table.match, seat=seat, round=table.round, table=table.number, result=_result(table))
    you["opponent"] = state.players[second if first == player.id else first].name
    if table.match not in seat_tokens:
        with service.matches.read(table.match) as match:
            seat_tokens[match.id] = service.match_tokens(match.id, match.state.generations)[seat]
    return {**you, "token": seat_tokens[table.match]}


def settings(state: TournamentState) -> Json:
    terms = {name: state.terms[name] for name in ("best_of", "clock", "options")}
    return {**terms, "check_in": state.check_in, **state.settings._asdict()}


def paired(tournament: Tournament, record: Record, *, created: bool) -> Json:
    """From the event, since by the time of a retry its round may have been paired again."""
    event = events.Paired.read(record.body())
    tables = [
        {"table": n, "players": players, "match": match_id(record.header, n) if created else None}
        for n, players in enumerate(event.tables, 1)
    ]
    byes = [first for first, second in event.pairings if first and not second]
    listed = {"tables": tables, "byes": byes, "pairings": [pair for pair in event.pairings if pair[0]]}
    return {"round": event.round, "stage": event.stage, **listed, "notes": event.notes}


def deck(tournament: Tournament, player: Player, before: int | None = None) -> Json:
    """The one that is registered, or that was before that event."""
    seq = max(seq for seq in player.registrations if before is None or seq < before)
    registered = events.DeckChanged.read(tournament.records[seq - 1].body())
    return {
        "player": player.id,
        "name": player.name,
        "deck": [{"name": name, "copies": copies} for name, copies in registered.deck],
        "deck_hash": registered.deck_hash,
        "deck_salt": registered.deck_salt,
    }


def _round(state: TournamentState, round: Round) -> Json:
    limit = state.terms["options"].get("round_time")
    return {
        "round": round.number,
        "stage": round.stage,
        "started": iso(round.time),
        "ends_at": iso(round.time + limit * 1000) if limit else None,
        "by_hand": round.by_hand,
        "notes": round.notes,
    }


def _result(table: RoundTable) -> Json | None:
    return table.result and {**table.result._asdict(), "entered": table.entered_at is not None}


def _is_signup_open(state: TournamentState) -> bool:
    try:
        require_signup_open(state, SIGNUP)
    except RefusedError:
        return False
    return True
