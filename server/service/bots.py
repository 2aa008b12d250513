"""Plays the seats that were given to a game's bot."""

import secrets
from collections.abc import Collection
from contextlib import suppress

import gevent
from redis import RedisError

from domain.match.match import Match, Stamp
from domain.match.record import Record
from domain.match.refusal import StaleError
from domain.table.face import Deck
from server.diagnostics.logs import log
from server.service.service import Service
from server.store.matches import BusyError, Fingerprint, NoSuchMatchError

_SEATS = "judgecall:bots"
"""A hash from "MATCH SEAT" to the bot's pace in seconds."""
_POLL = 0.25
"""Seconds between looks for newly given seats."""
_PAUSE = 60


def seat_bot(
    service: Service, id: str, seat: str, name: str, deck: Deck, fingerprint: Fingerprint = None
) -> str:
    """Gives the name that it plays under, which for a retry is that of the first try."""

    def join(match: Match, stamp: Stamp) -> Record:
        return match.join(seat, f"Bot ({name})", deck, secrets.token_hex(16), stamp, bot=True)

    with service.matches.command(id, seat, fingerprint, join) as (match, _):
        return match.state.names[seat]


def keep_playing(service: Service, id: str, seat: str, pace: float) -> None:
    """Stored, so that the bot plays on after a restart, whichever worker was asked."""
    service.store.ask("HSET", _SEATS, f"{id} {seat}", str(pace))


def run_bots(service: Service) -> None:
    """For as long as the worker lives. Two servers may both do this: only one of their moves is taken."""
    playing: dict[bytes, gevent.Greenlet] = {}
    while True:
        with suppress(RedisError):
            given = service.store.ask("HGETALL", _SEATS)
            playing = {
                key: playing.get(key) or gevent.spawn(_play_given, service, key.decode(), float(pace))
                for key, pace in zip(given[::2], given[1::2], strict=True)
            }
        gevent.sleep(_POLL)


def _play_given(service: Service, key: str, pace: float) -> None:
    id, seat = key.split()
    try:
        play(service, id, [seat], pace)
    except NoSuchMatchError:
        pass
    except Exception:
        log.exception("match %s: the bot has failed, and will try again in a minute", id)
        gevent.sleep(_PAUSE)
        return
    with suppress(RedisError):
        service.store.ask("HDEL", _SEATS, key)


def play(service: Service, id: str, seats: Collection[str], pace: float) -> None:
    """Answers for the seats, each time after `pace` seconds, until no judge can reopen the match."""

    def due(match: Match) -> bool:
        return match.state.status == "playing" and match.state.decider in seats

    def move(match: Match, stamp: Stamp) -> Record:
        if not due(match):
            raise StaleError("decision_closed", "The match has moved on.")
        return match.act(*match.bot_choice(secrets.randbits(32)), stamp)

    with service.feed.watch(id) as watch:
        while True:
            try:
                with service.matches.read(id) as match:
                    if match.state.disclosed:
                        return
                    seat = match.state.decider if due(match) else None
                if seat is None:
                    watch.wait(_PAUSE)
                    continue
                gevent.sleep(pace)
                with suppress(StaleError), service.matches.command(id, seat, None, move):
                    pass
            except (RedisError, BusyError):
                gevent.sleep(1)
