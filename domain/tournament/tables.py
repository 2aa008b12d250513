"""A table's match: how it follows from the tournament, and the deck that each seat brings to it."""

from typing import Any

from domain.match.match import Match, Stamp
from domain.match.refusal import IllegalError, StaleError
from domain.match.state import MatchState
from domain.table.face import Deck, Face
from domain.table.seats import SEATS
from domain.tournament.state import CUT, DeckList, Player, RoundTable, TournamentState


def match_terms(state: TournamentState, table: RoundTable) -> dict[str, Any]:
    """What the match's first event must say."""
    event = {
        "name": state.name,
        "round": table.round,
        "table": table.number,
        "players": dict(zip(SEATS, state.names_at(table), strict=True)),
        "tournament": state.id,
        "player_ids": dict(zip(SEATS, table.players, strict=True)),
    }
    must_win = {"must_win": True} if table.stage == CUT else {}
    return {**state.terms, "options": {**state.terms["options"], **must_win}, "event": event}


def table_match(state: TournamentState, table: RoundTable) -> Match:
    """The very same match whichever worker creates it, and with a seed that nobody could pick."""
    seed, stamp = match_seed(state, table), Stamp(table.paired_at)
    return Match.create(table.match, seed=seed, stamp=stamp, **match_terms(state, table))


def deck_list(deck: Deck) -> DeckList:
    return tuple(sorted((face.name, copies) for face, copies in deck.items()))


def tournament_of(match: MatchState) -> str | None:
    """The id of the tournament that has the match at one of its tables."""
    return (match.organised_event or {}).get("tournament")


def require_winnable(match: MatchState) -> None:
    """Call it before a whole match is drawn by agreement or by a judge."""
    if tournament_of(match) and match.options["must_win"]:
        raise IllegalError("must_be_won", "This match must be won, so it cannot be drawn.")


def require_disclosable(match: MatchState) -> None:
    if tournament_of(match) and not match.disclosed:
        raise StaleError("not_published", "It would show both decks. Publishing the tournament discloses it.")


def match_seed(state: TournamentState, table: RoundTable) -> bytes:
    return state.secret("match", table.match)


def player_at(state: TournamentState, match: str, seat: str) -> Player:
    return state.players[state.tables[match].players[SEATS.index(seat)]]


def registered_deck(state: TournamentState, player: Player, offered: Deck | None = None) -> Deck:
    """With its cards as they were pinned. A deck that is `offered` on joining must be the same list."""
    if offered is not None and deck_list(offered) != player.deck:
        raise IllegalError(
            "deck_registered", "That is not the deck that you registered. Join without a deck."
        )
    return {Face.read(name, state.cards[name]): copies for name, copies in player.deck}


def registered_key(player: Player, offered: str | None) -> str | None:
    """A player who registered none may bring one to each match."""
    if player.key and offered not in (None, player.key):
        text = "You signed up with another device's key. Play there, or ask the organiser for a new link."
        raise IllegalError("key_registered", text)
    return player.key or offered
