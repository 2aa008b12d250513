"""Keeps matches, a tournament and the archive going, each in threads, and tells whether play moves."""

import time
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from random import Random
from threading import Event, Thread

from faults.clients.archivist import keep_archiving
from faults.clients.http import Client, RefusedError, StoppedError
from faults.clients.organiser import Organiser
from faults.clients.table import Style, Table
from faults.clients.venue import Venue
from faults.ledger import Finding, Json, Ledger
from faults.waiting import RESUMES_WITHIN, StuckError, until

_WHOLE = Style(most=1_000)
"""A seat concedes in the end, since a turn played at random need not end."""
_BRIEF = Style(most=2)
"""Its matches begin and end so often that faults meet the floor's writes too."""
_TOURNAMENT = "tournament"

Host = Callable[[Venue, Json, str, Callable[[float], None]], None]
"""Plays one match or tournament of that game, under that name."""


def _table(style: Style) -> Host:
    return lambda venue, game, name, moved: Table(venue, game, name, style, moved).host()


def _tournament(venue: Venue, game: Json, name: str, moved: Callable[[float], None]) -> None:
    Organiser(venue, game, name, moved).host()


class Play:
    def __init__(self, ports: Sequence[int], ledger: Ledger, admin: str) -> None:
        self._ports, self._ledger, self._admin = ports, ledger, admin
        self._stopped = Event()
        self._hosts: list[Thread] = []
        self._threads: list[Thread] = []
        self._moved: dict[str, float] = {}

    def begin(self, seed: int, turns: int, crowd: int, pace: float) -> None:
        client = self.client(Random(seed))
        judge = client.post("/v1/officials", self._admin, {"name": "Jo"}, "judge")
        self.venue = Venue(self._ledger, self.client, self._spawn, self._admin, judge, turns)
        games = client.get("/v1/games")["games"]
        tables = {game["id"]: ([game], _table(_WHOLE)) for game in games} | {
            "brief": (games, _table(_BRIEF)),
            "crowded": (games, _table(Style(most=60, pace=pace, crowd=crowd))),
            _TOURNAMENT: (games, _tournament),
        }
        self._moved = dict.fromkeys(tables, -1)
        self._hosts = [self._spawn(partial(self._host, seed, name, *how)) for name, how in tables.items()]
        self._hosts.append(self._spawn(partial(keep_archiving, self.venue, seed)))
        self.await_moves()

    def await_moves(self) -> None:
        """Until, at each table, a move sent from now on is acknowledged and has come on all its streams.

        A tournament is not waited for, since it has no move between its rounds. It must end, as all must.
        """
        since = time.monotonic()

        def idle() -> list[str]:
            return [table for table, sent in self._moved.items() if sent < since and table != _TOURNAMENT]

        try:
            until(lambda: not idle(), "play", RESUMES_WITHIN)
        except StuckError:
            raise StuckError(f"No move for {RESUMES_WITHIN} s at the table of {', '.join(idle())}.") from None

    def finish(self) -> None:
        self.venue.closing.set()
        until(lambda: not any(host.is_alive() for host in self._hosts), "the last matches to end")

    def stop(self) -> None:
        self._stopped.set()

    def halt(self) -> None:
        """Stops every client, and waits until none can add to the ledger. The servers must be down."""
        self.stop()
        until(lambda: not any(thread.is_alive() for thread in self._threads), "the clients to stop")

    def client(self, luck: Random) -> Client:
        return Client(self._ports, self._ledger, luck, self._stopped)

    def _host(self, seed: int, table: str, games: list[Json], host: Host) -> None:
        moved = partial(self._moved.__setitem__, table)
        for number, game in enumerate(cycle(games)):
            if self.venue.closing.is_set() or self._stopped.wait(0.05):
                return
            self._guarded(partial(host, self.venue, game, f"{seed}-{table}-{number}", moved))

    def _spawn(self, work: Callable[[], None]) -> Thread:
        thread = Thread(target=self._guarded, args=(work,), daemon=True)
        thread.start()
        self._threads.append(thread)
        return thread

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except StoppedError:
            pass
        except RefusedError as error:
            self._ledger.findings.append(Finding("refused", None, str(error)))
        except StuckError as error:
            self._ledger.findings.append(Finding("stuck", None, str(error)))
        except Exception:
            # A client that died unnoticed would leave less to check, and the run would pass.
            self._ledger.findings.append(Finding("client_failed", None, traceback.format_exc()))
