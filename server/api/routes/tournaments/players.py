"""The routes about one player: signing up, their deck, their link, leaving, and their penalties."""

from collections.abc import Callable
from functools import partial

from domain.match.match import Stamp
from domain.match.record import Record
from domain.match.refusal import RefusedError
from domain.table.face import Deck
from domain.tournament import events
from domain.tournament.conduct import penalties_in, place_of
from domain.tournament.events.players import require_signup_open
from domain.tournament.state import Player
from domain.tournament.tournament import Tournament
from server.api.access import A_JUDGE, ANYONE, THE_STAFF
from server.api.problems import ProblemError
from server.api.route import Json, Request, Routes
from server.api.routes.playing import legal_deck
from server.api.routes.practice import checked_deck
from server.api.routes.tournaments import access, view
from server.api.routes.tournaments.access import A_NEWCOMER, AN_ENTRANT, THEM_OR_THE_ADMIN, THEM_OR_THE_STAFF
from server.api.schemas import bodies, game_replies
from server.api.schemas import tournament_bodies as takes
from server.api.schemas import tournament_replies as gives

route = Routes()
_PLAYER = "/v1/tournaments/{id}/players/{player}"


@route("POST /v1/tournaments/{id}/players", A_NEWCOMER, gives.SignedUp, status=201, errors=(409,))
def sign_up(request: Request, body: takes.SignUp) -> Json:
    """Sign up, with a name that nobody else has and a legal deck. Keep the token and the receipt."""
    actor = access.actor_of(request)
    with access.reading(request) as tournament:
        if tournament.repeated(actor, request.fingerprint) is None:
            require_signup_open(tournament.state, actor)
    deck, warnings = _deck(request, tournament, body)
    tournament, record = access.run(
        request, lambda held, stamp: held.sign_up(actor, body.name, deck(), stamp, body.key)
    )
    id = record.body()["player"]
    token = access.player_token(request.service, tournament.id, id, 0)
    return access.logged(request, tournament, record, id=id, token=token, warnings=warnings)


@route("POST /v1/tournaments/{id}/deck-check", AN_ENTRANT, game_replies.DeckCheck)
def check_tournament_deck(request: Request, body: bodies.DeckToCheck) -> Json:
    """Whether a deck is legal in this tournament, with its problems by line. Nothing is recorded."""
    with access.reading(request) as tournament:
        terms = tournament.state.terms
    return checked_deck(request, terms["game"], terms["options"], body)


@route(f"POST {_PLAYER}/deck", THEM_OR_THE_ADMIN, gives.RegisteredDeck, errors=(409,))
def change_deck(request: Request, body: takes.ChosenDeck) -> Json:
    """Register another deck, until round 1 is paired."""
    with access.reading(request) as tournament:
        player = access.player_in_path(tournament).id
    deck, warnings = _deck(request, tournament, body)
    done = access.run(
        request, lambda held, stamp: held.change_deck(access.actor_of(request), player, deck(), stamp)
    )
    return access.logged(request, *done, warnings=warnings)


def _deck(
    request: Request, tournament: Tournament, body: takes.ChosenDeck
) -> tuple[Callable[[], Deck], list[str]]:
    """What gives the deck or refuses it, and any warnings about its list.

    A refusal waits for the command, which a retry never runs: so a retry gets its first reply even if the
    server's cards have changed since.
    """
    terms = tournament.state.terms
    try:
        deck, warnings = legal_deck(request, terms["game"], terms["options"], body.starter_deck, body.deck)
    except RefusedError as refusal:
        return partial(_refuse, refusal), []
    return lambda: deck, warnings


def _refuse(refusal: RefusedError) -> Deck:
    raise refusal


@route(f"GET {_PLAYER}/deck", ANYONE, gives.PlayerDeck, errors=(401, 403, 429, 503))
def registered_deck(request: Request) -> Json:
    """A player's deck: for that player, and for anyone once the tournament is published."""
    request = access.identified(request)
    with access.reading(request) as tournament:
        player = access.player_in_path(tournament)
        if not tournament.state.published and access.player_of(request.caller) != player.id:
            text = (
                "Until the tournament is published, a deck is shown to its player, and to a judge by a look."
            )
            raise ProblemError(403, "wrong_role", text)
        return view.deck(tournament, player)


def _log(
    request: Request, reason: str | None, event: Callable[[Player], events.TournamentEvent]
) -> tuple[Tournament, Record]:
    def command(tournament: Tournament, stamp: Stamp) -> Record:
        about = access.signed(request, event(access.player_in_path(tournament)), reason)
        return tournament.seal(access.actor_of(request), about, stamp)

    return access.run(request, command)


@route(f"POST {_PLAYER}/look", A_JUDGE, gives.LookedAtDeck, errors=(409,))
def look_at_deck(request: Request, body: takes.WithReason) -> Json:
    """See a player's deck before it is published. The look is logged, and an audit lists it."""
    tournament, record = _log(request, body.reason, lambda player: events.Looked(player=player.id))
    # As it was at the look: otherwise a retry would show a deck that was registered since, unlogged.
    seen = view.deck(tournament, access.player_in_path(tournament), record.header.seq)
    return access.logged(request, tournament, record, **seen)


@route(f"POST {_PLAYER}/check-in", THEM_OR_THE_STAFF, gives.Logged, errors=(409,))
def check_in(request: Request, body: bodies.Nothing) -> Json:
    """Check in. Under the setting `check_in`, only those who have are paired."""
    return access.logged(request, *_log(request, None, lambda player: events.CheckedIn(player=player.id)))


@route(f"POST {_PLAYER}/drop", THEM_OR_THE_STAFF, gives.Logged, errors=(409,))
def drop_player(request: Request, body: takes.PerhapsWithReason) -> Json:
    """Drop: the player stays in the standings, and is not paired again. A match that they are in goes on."""
    return access.logged(
        request, *_log(request, body.reason, lambda player: events.Dropped(player=player.id))
    )


@route(f"POST {_PLAYER}/reinstate", THE_STAFF, gives.Logged, errors=(409,))
def reinstate_player(request: Request, body: takes.PerhapsWithReason) -> Json:
    """Undo a drop. A judge can also undo a disqualification."""
    return access.logged(
        request, *_log(request, body.reason, lambda player: events.Reinstated(player=player.id))
    )


@route(f"POST {_PLAYER}/disqualify", A_JUDGE, gives.Logged, errors=(409,))
def disqualify_player(request: Request, body: takes.WithReason) -> Json:
    """Disqualify a player, who loses any unfinished match and is ranked last. Earlier results stand."""
    done = _log(request, body.reason, lambda player: events.Disqualified(player=player.id))
    return access.logged(request, *done)


@route(f"POST {_PLAYER}/link", THE_STAFF, gives.PlayerLink, errors=(409,))
def replace_link(request: Request, body: takes.PerhapsWithReason) -> Json:
    """Give a player a new token. The old one stops working, as do the seats' tokens that it gave out."""

    def replaced(player: Player) -> events.LinkReplaced:
        return events.LinkReplaced(player=player.id, generation=player.links_replaced + 1)

    tournament, record = _log(request, body.reason, replaced)
    said = record.body()
    token = access.player_token(request.service, tournament.id, said["player"], said["generation"])
    return access.logged(request, tournament, record, token=token)


@route(f"GET {_PLAYER}/penalties", THE_STAFF, gives.PlayerPenalties)
def player_penalties(request: Request) -> Json:
    """The penalties that stand against a player in this tournament, oldest first."""
    with access.reading(request) as tournament:
        player = access.player_in_path(tournament)
        tables = tournament.state.tables_of(player.id)
    penalties = []
    for table in tables:
        with request.service.matches.read(table.match) as match:
            seat = table.seat_of(player.id)
            penalties += [{**place_of(table), **each} for each in penalties_in(match) if each["seat"] == seat]
    return {"player": player.id, "name": player.name, "penalties": penalties}
