"""A worker's background jobs: its heartbeat, its watchdog, and a sweep for clocks and unfinished writes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain

import gevent
from redis import RedisError

from server.diagnostics.logs import log
from server.offload.processes import OffloadError
from server.redis.clock import BEAT
from server.runtime.watchdog import Watchdog
from server.service.service import Service
from server.store.archive import MARKER, ArchiveError
from server.store.floor import Reminder
from server.store.matches import BusyError, NoSuchMatchError

_SWEEP = 0.5
"""Seconds between sweeps."""
_WATCH = 1
_GIVEN_UP = 60_000
"""Milliseconds after which the request that left a reminder can no longer be about to write."""


def keep_beating(service: Service) -> None:
    _repeat(service, service.readiness.beat, BEAT)


def keep_watching(service: Service, watchdog: Watchdog) -> None:
    _repeat(service, watchdog.look, _WATCH)


def keep_sweeping(service: Service) -> None:
    _repeat(service, lambda: sweep(service), _SWEEP)


def keep_directing(service: Service) -> None:
    """Each tournament apart, since pairing or publishing one can take a while."""
    sweeps: dict[str, gevent.Greenlet] = {}

    def sweep_one(id: str) -> None:
        with suppress(RedisError), _logged(service, f"tournament {id}"), suppress(BusyError, OffloadError):
            service.tournaments.sweep(id)

    def look() -> None:
        for id in {note.tournament for note in service.tournaments.store.notes()} - sweeps.keys():
            sweeps[id] = gevent.spawn(sweep_one, id)
            sweeps[id].link(lambda _, id=id: sweeps.pop(id))

    _repeat(service, look, _SWEEP)


def keep_indexing(service: Service) -> None:
    """Apart from the sweep, so that a slow archive folder keeps no flag from falling."""
    _repeat(service, lambda: index_archive(service), _WATCH)


def index_archive(service: Service) -> None:
    floor = service.matches.floor
    floor.check_index()
    while floor.move_archived_rows() or floor.find_archived_rows():
        pass


def _repeat(service: Service, work: Callable[[], object], pause: float) -> None:
    while True:
        # The heartbeat names an outage of Redis, and the watchdog any other error.
        with suppress(RedisError), _logged(service, "the sweep"):
            work()
        gevent.sleep(pause)


def sweep(service: Service) -> None:
    floor, clock = service.matches.floor, service.matches.clock
    if not floor.is_built():
        rebuild(service)
    began = clock.now()
    while claimed := floor.claim_due(began):
        for due in claimed:
            kind, id = (due.kind, due.id) if isinstance(due, Reminder) else ("match", due)
            with _logged(service, f"{kind} {id}"):
                found = service.rounds.open(id) if kind == "round" else _catch_up(service, id)
                # A reminder is left before a write, so it is kept until that write can no longer come.
                done = began - due.time > _GIVEN_UP if isinstance(due, Reminder) else not found
                if done:
                    floor.forget(due)


def rebuild(service: Service) -> None:
    """Lists every judge, round, match and tournament again. It is safe while others play, or do the same."""
    service.officials.list_again()
    for id in service.rounds.ids():
        with _logged(service, f"round {id}"):
            service.rounds.open(id)
    recorder = service.matches.recorder
    for id in chain(recorder.ids(), recorder.ids(MARKER)):
        with _logged(service, f"match {id}"):
            _catch_up(service, id)
    for id in service.tournaments.store.ids():
        with _logged(service, f"tournament {id}"):
            service.tournaments.rebuild(id)
    service.matches.floor.mark_built()


def _catch_up(service: Service, id: str) -> bool:
    """Lets the match's flag fall if it is due, and updates its row. False if there is no such match."""
    matches = service.matches
    try:
        matches.floor.post([matches.posting(id)], matches.clock.now())
    except NoSuchMatchError:
        return False
    except BusyError:
        matches.floor.remind("match", id, matches.clock.now())
    return True


@contextmanager
def _logged(service: Service, what: str) -> Iterator[None]:
    """One damaged match must not keep the flags of the others from falling."""
    try:
        yield
    except RedisError:
        raise
    except ArchiveError as error:
        service.readiness.warn(error.failure)
    except Exception:
        log.exception("%s could not be brought up to date", what)
