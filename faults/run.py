"""One run on one store: plays, injects the faults one by one, lets the matches end, and checks them."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from random import Random
from threading import Event

from redis import RedisError

from faults.check import STATUSES, check_floor, check_logs, check_match, verify
from faults.clients.http import Client, RefusedError
from faults.kinds import KINDS, in_order
from faults.ledger import Finding, Json, Ledger
from faults.rig.embedded import Embedded
from faults.rig.stores import Cluster, SentinelGroup, Single, Store
from faults.stage import Stage, staged
from faults.tournament_check import check_tournament
from faults.waiting import StuckError

_TOPOLOGIES: dict[str, Callable[[Path], Store]] = {
    "embedded": Embedded,
    "single": Single,
    "sentinel": SentinelGroup,
    "cluster": Cluster,
}
_SNAPSHOTS_ONLY = {"appendonly": "no"}
CROWD = 20
_TRIES = 30
"""Of a fault that does not strike."""
_FLOOR_LAG = 20
"""Seconds that the floor may take to list what a killed worker left unlisted."""


@dataclass
class Tally:
    """Of one kind of fault."""

    faults: int = 0
    missed: int = 0
    """Tries that did not strike, and count for nothing."""
    setbacks: Counter[str] = field(default_factory=Counter)
    longest: float = 0
    """Seconds from taking aim until the store was whole and every table had moved."""


@dataclass
class Outcome:
    store: str
    seed: int
    tallies: dict[str, Tally]
    checked: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)
    seconds: float = 0


def run(
    store: str,
    kinds: list[str],
    faults: int,
    seed: int,
    folder: Path,
    turns: int,
    *,
    crowd: int = CROWD,
    pace: float = 0,
    minutes: float = 60,
    control: bool = False,
    say: Callable[[str], None] = lambda line: None,
) -> Outcome:
    """A `control` must lose moves: no replica is waited for, and one Redis keeps only an early snapshot.

    `pace` is the seconds between moves at the crowded table. At 0 it takes all the CPU that there is.
    """
    began, ledger = time.monotonic(), Ledger()
    outcome = Outcome(store, seed, {kind: Tally() for kind in kinds})
    folder.mkdir(parents=True)
    forgets = control and store == "single"
    topology = Single(folder, settings=_SNAPSHOTS_ONLY) if forgets else _TOPOLOGIES[store](folder)
    doing = "At the start"

    @contextmanager
    def unless_stuck() -> Iterator[None]:
        try:
            yield
        except (StuckError, RefusedError, RedisError) as error:
            ledger.findings.append(Finding("stuck", None, f"{doing}: {error}"))

    flags = ["--accept-data-loss"] if control else []
    with unless_stuck(), staged(topology, folder, ledger, *flags) as stage:
        stage.play.begin(seed, turns, crowd, pace)
        if forgets:
            topology.nodes[0].ask("SAVE")
            stage.play.await_moves()
        # Play that is stuck is checked all the same, since lost events may be what stopped it.
        with unless_stuck():
            for number, kind in enumerate(islice(in_order(kinds, seed), faults), 1):
                doing = f"At fault {number}, {kind}"
                say(f"{time.strftime('%X')} {store} {number}/{faults} {kind}")
                _inject(stage, kind, Random(f"{seed} {number}"), outcome.tallies[kind])
                if time.monotonic() - began > 60 * minutes:
                    break
            doing = "At the end"
            say(f"{time.strftime('%X')} {store}: playing the last matches out")
            stage.play.finish()
        doing = "At the check"
        say(f"{time.strftime('%X')} {store}: checking {len(ledger.matches)} matches")
        _check(stage, folder, outcome)
    outcome.findings += ledger.findings + check_logs(folder)
    outcome.seconds = time.monotonic() - began
    return outcome


def _inject(stage: Stage, kind: str, luck: Random, tally: Tally) -> None:
    for _ in range(_TRIES):
        began, before = time.monotonic(), stage.ledger.setbacks()
        struck = KINDS[kind].inject(stage, luck)
        stage.store.settle()
        stage.play.await_moves()
        if struck:
            tally.faults += 1
            tally.setbacks += stage.ledger.setbacks() - before
            tally.longest = max(tally.longest, time.monotonic() - began)
            return
        tally.missed += 1
    raise StuckError(f"It did not strike in {_TRIES} tries.")


def _check(stage: Stage, folder: Path, outcome: Outcome) -> None:
    # What is checked must come from the store, and not from a worker's cache.
    for server in stage.servers:
        server.kill()
    stage.play.halt()
    stage.servers[0].spawn()
    stage.servers[0].await_workers()
    client = Client([stage.servers[0].port], stage.ledger, Random(), Event())
    judge, matches = stage.play.venue.judge["token"], stage.ledger.matches
    exports, views = {}, {}
    for played in matches:
        export = _export(client, played.path, judge)
        found, view = check_match(played, export)
        outcome.findings += found
        if export and view:
            exports[played.id], views[played.id] = export, view
        outcome.checked.update(
            matches=1,
            whole=bool(view) and all(sent.kind != "conceded" for sent in played.sent),
            events=view["version"] if view else 0,
            acknowledged=sum(bool(sent.receipts) for sent in played.sent),
            receipts=sum(len(sent.receipts) for sent in played.sent),
            rewinds=sum(sent.body.get("kind") == "rewind" for sent in played.sent),
            archivings=played.moves,
            views=len(played.views),
            streamed=sum(map(len, played.streams.values())),
        )
    key, tournaments, files = client.get("/v1/key")["key"], stage.ledger.tournaments, {}
    if exports:
        outcome.findings += verify(folder / "matches", key, exports, matches)
    for organised in tournaments:
        # One that was not published has a finding already, which says why.
        if organised.standings and (export := _export(client, organised.path, "")):
            files[organised.id] = export
            outcome.findings += check_tournament(organised, export, views)
            outcome.checked.update(tournaments=1, acknowledged=len(organised.sent))
        elif organised.standings:
            outcome.findings.append(
                Finding("lost", organised.id, "The tournament was published, and is gone.")
            )
    if files:
        outcome.findings += verify(folder / "tournaments", key, files, tournaments, ".tournament")
    deadline = time.monotonic() + _FLOOR_LAG
    while True:
        found = check_floor({status: _floor(client, judge, status) for status in (None, *STATUSES)}, views)
        if not found or outcome.findings or time.monotonic() > deadline:
            outcome.findings += found
            return
        time.sleep(0.5)


def _export(client: Client, path: str, token: str) -> bytes | None:
    try:
        return client.fetch(f"{path}/export", token)
    except RefusedError as error:
        if error.status != 404:
            raise
        return None


def _floor(client: Client, judge: str, status: str | None) -> list[Json]:
    lines, after = [], ""
    while after is not None:
        page = client.get(f"/v1/matches?after={after}" + (f"&status={status}" if status else ""), judge)
        lines += page["matches"]
        after = page["next"]
    return lines
