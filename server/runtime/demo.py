"""Keeps a match between two bots going, for people to watch."""

import secrets
from itertools import cycle

import gevent

from domain.table.seats import SEATS
from server.diagnostics.logs import log
from server.service.bots import play, seat_bot
from server.service.service import Service
from server.service.tokens import SPECTATOR

_PACE = 1.0
"""Seconds between moves."""


def run_demo(service: Service, address: str) -> None:
    """Plays each game in turn, for as long as the worker lives."""
    for game in cycle(service.config.pools):
        try:
            play(service, _begin(service, game, address), SEATS, _PACE)
        except Exception:
            log.exception("the demo match is given up")
        gevent.sleep(5 * _PACE)


def _begin(service: Service, game: str, address: str) -> str:
    id = service.new_id("match", None)
    service.matches.create(id, game, service.config.pools[game].pinned_options(), 1, None)
    for seat in SEATS:
        seat_bot(service, id, seat, *secrets.choice(list(service.config.pools[game].starter_decks.items())))
    # Not a secret: this token shows the public side of a match between bots.
    token = service.match_tokens(id)[SPECTATOR]
    print(
        f"Watch two bots play {game}:\n  {address}/play#match={id}&token={token}\n"
        "  curl -N -H 'Accept: text/event-stream' "
        f"-H 'Authorization: Bearer {token}' {address}/v1/matches/{id}/events",
        flush=True,
    )
    return id
