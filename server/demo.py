"""Keeps a match between two bots going, for people to watch."""

import secrets
from itertools import cycle

import gevent
from redis import RedisError

from domain.match.event import Record
from domain.match.match import Match, Stamp
from domain.match.refusal import StaleError
from domain.table.face import Deck
from domain.table.seats import SEATS
from server.logs import log
from server.service import Service
from server.store.matches import BusyError
from server.tokens import SPECTATOR

_PACE = 1.0
"""Seconds between moves."""


def run_demo(service: Service, address: str) -> None:
    """Plays each game in turn, for as long as the worker lives."""
    for game in cycle(service.setup.pools):
        try:
            _play(service, _begin(service, game, address))
        except Exception:
            log.exception("the demo match is given up")
        gevent.sleep(5 * _PACE)


def _begin(service: Service, game: str, address: str) -> str:
    id = service.new_id("match", None)
    service.matches.create(id, game, {}, 1, None)
    for seat in SEATS:
        name, deck = secrets.choice(list(service.setup.pools[game].starter_decks.items()))
        _seat(service, id, seat, f"Bot ({name})", deck)
    # Not a secret: this token shows the public side of a match between bots.
    token = service.match_tokens(id)[SPECTATOR]
    print(
        f"Watch two bots play {game}:\n  curl -N -H 'Accept: text/event-stream' "
        f"-H 'Authorization: Bearer {token}' {address}/v1/matches/{id}/events",
        flush=True,
    )
    return id


def _seat(service: Service, id: str, seat: str, name: str, deck: Deck) -> None:
    def join(match: Match, stamp: Stamp) -> Record:
        return match.join(seat, name, deck, secrets.token_hex(16), stamp)

    with service.matches.command(id, seat, None, join):
        pass


def _move(match: Match, stamp: Stamp) -> Record:
    if match.standing.status != "playing":
        raise StaleError("match_paused", "A judge has stopped the match.")
    return match.act(*match.bot_choice(secrets.randbits(32)), stamp)


def _play(service: Service, id: str) -> None:
    """Until the match is over or paused."""
    while True:
        gevent.sleep(_PACE)
        try:
            with service.matches.command(id, "bot", None, _move):
                pass
        except (RedisError, BusyError):
            continue
        except StaleError:
            return
