"""The staff's routes: creating a tournament, its rounds and results, its conduct report, and publishing."""

from contextlib import suppress
from itertools import islice

from flask import Response

from domain.match.match import Stamp
from domain.match.record import Record
from domain.match.refusal import IllegalError
from domain.tournament import events
from domain.tournament.events.base import ADMIN
from domain.tournament.tournament import Tournament
from server.api import wire
from server.api.access import A_JUDGE, THE_ADMIN, THE_STAFF
from server.api.route import Json, Request, Routes
from server.api.routes.tournaments import access, view
from server.api.schemas import bodies
from server.api.schemas import tournament_bodies as takes
from server.api.schemas import tournament_replies as gives
from server.store.tournaments import NoSuchTournamentError
from server.tournaments.director import RoundRequest

route = Routes()


@route("POST /v1/tournaments", THE_ADMIN, gives.CreatedTournament, status=201)
def create_tournament(request: Request, body: takes.NewTournament) -> Json:
    """Create a tournament: Swiss rounds, and perhaps a cut. Share its sign-up token with the players."""
    service, terms = request.service, body.model_dump(include=set(bodies.Terms.model_fields))
    id = service.new_id("tournament", request.fingerprint)
    created = {"id": id, "tokens": access.signup_tokens(service, id, 0)}
    # Before the ban list is checked, since the server's cards may have changed since the first try.
    with suppress(NoSuchTournamentError), service.tournaments.read(id) as tournament:
        if tournament.repeated(ADMIN, request.fingerprint):
            return created
    if pool := service.config.pools.get(body.game):
        banned = (body.options or {}).get("banned")
        names = [name for name in banned if isinstance(name, str)] if isinstance(banned, list) else []
        if unknown := list(islice((name for name in names if pool.find(name) is None), 10)):
            problems = [pool.no_such_card(name) for name in unknown]
            raise IllegalError("illegal_options", "The ban list has " + " ".join(problems), problems)
        if names == banned:
            # Under each card's own name, since a list may spell it in ways that a ban would not reach.
            terms["options"]["banned"] = [card.name for card in filter(None, map(pool.find, names))]
        terms["options"] = pool.pinned_options(terms["options"])
    service.tournaments.create(
        id, request.fingerprint, body.name, terms, body.given(), check_in=body.check_in
    )
    return created


@route("GET /v1/tournaments", THE_STAFF, gives.Tournaments)
def list_tournaments(request: Request, query: takes.TournamentPage) -> Json:
    """A page of tournaments, newest first."""
    rows, following = request.service.tournaments.store.page(query.after, query.limit)
    return {"tournaments": rows, "next": following}


@route("POST /v1/tournaments/{id}/settings", THE_ADMIN, gives.ChangedSettings, errors=(409,))
def change_settings(request: Request, body: takes.TournamentSettings) -> Json:
    """Change the settings that are given. After round 1, an audit lists the change."""
    changed = events.SettingsChanged(settings=body.given())
    tournament, record = access.run(request, lambda held, stamp: held.seal(ADMIN, changed, stamp))
    return access.logged(request, tournament, record, settings=view.settings(tournament.state))


@route("POST /v1/tournaments/{id}/signup-link", THE_ADMIN, gives.NewSignupLink, errors=(409,))
def replace_signup_link(request: Request, body: bodies.Nothing) -> Json:
    """Give a new sign-up token. The old one stops working, and the players' own go on."""
    tournament, record = access.run(
        request, lambda held, stamp: held.seal(ADMIN, events.SignupLinkReplaced(), stamp)
    )
    # Counted up to this event, so that a retry gets the same token, and never a later one.
    replaced = sum(each.header.kind == record.header.kind for each in tournament.records[: record.header.seq])
    tokens = access.signup_tokens(request.service, tournament.id, replaced)
    return access.logged(request, tournament, record, tokens=tokens)


@route("POST /v1/tournaments/{id}/rounds", THE_ADMIN, gives.PairedRound, status=201, errors=(409,))
def pair_round(request: Request, body: takes.NextRound) -> Json | Response:
    """Pair the next round, of the Swiss and then of the cut, and create its matches.

    It is refused while a table is unfinished. Given pairings are taken as they are, rematches too.
    """
    id, director = access.tournament_id(request), request.service.tournaments
    given = None if body.pairings is None else [(first, second) for first, second in body.pairings]
    asked = RoundRequest(given, body.replace, body.round, (body.reason or "").strip())
    if body.preview:
        reply = wire.reply(request.environ, view.paired(*director.preview(id, asked), created=False), 200)
        return Response(reply.data, content_type=reply.media)
    tournament, record = director.pair(id, ADMIN, request.fingerprint, asked)
    return access.logged(request, tournament, record, **view.paired(tournament, record, created=True))


@route("POST /v1/tournaments/{id}/results", A_JUDGE, gives.Logged, errors=(409,))
def enter_result(request: Request, body: takes.EnteredResult) -> Json:
    """Enter the result of a match that was played elsewhere, or correct one that was entered.

    The table's match here is awarded. One that was played to its end here must first be reopened.
    """
    won, lost, drawn = body.games

    def command(tournament: Tournament, stamp: Stamp) -> Record:
        with request.service.matches.read(tournament.state.table(body.round, body.table).match) as match:
            judge = request.caller.actor, request.judge_name
            return tournament.enter_result(*judge, match, (won, lost, drawn), body.reason, stamp)

    return access.logged(request, *access.run(request, command))


@route("GET /v1/tournaments/{id}/conduct", THE_STAFF, gives.Conduct)
def conduct_report(request: Request) -> Json:
    """Penalties by player, early concessions, agreed draws, slow play, and rewinds by judge.

    These are facts from the logs. None of them is by itself a sign of wrongdoing.
    """
    with access.reading(request) as tournament:
        ids = list(tournament.state.tables)
    return request.service.match_reader.conduct(tournament, ids)


@route("POST /v1/tournaments/{id}/publish", THE_ADMIN, gives.TournamentView, errors=(409,))
def publish_tournament(request: Request, body: takes.Publication) -> Json:
    """Disclose every match, and open the deck lists and the export to anyone. It cannot be undone."""
    closing = events.Closed(early=body.early)
    access.signed(request, closing, body.reason)
    request.service.tournaments.publish(access.tournament_id(request), request.fingerprint, closing)
    with access.reading(request) as tournament:
        return view.state(request, tournament, brief=False)
