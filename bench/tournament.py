"""What a large tournament costs: pairing and seating a round, moves meanwhile, and the audit of it all."""

import asyncio
import itertools
import json
import os
import subprocess
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

import httpx
import rustworkx

from bench.harness.failure import BenchError
from bench.harness.processes import JUDGECALL, scratch
from bench.harness.servers import Server, serving
from bench.harness.table import GAME, SEATS, Table, Tally, starter_decks
from bench.harness.usage import MB
from bench.harness.window import percentile
from bench.harness.wire import HOST, Connection, Json, together
from bench.report import Check, Figures, Section, progress
from domain.tournament.settings import MOST_PLAYERS
from replay import matchfile
from replay.tournament.file import TournamentFile

_LABELS = {
    "matches": "Matches",
    "round_s": "The slowest round, paired and seated, s",
    "complete_s": "`rustworkx` on a complete graph, s",
    "moves": "Moves in another match meanwhile, in the round with the fewest",
    "move_p99_ms": "Those moves, p99, ms",
    "move_worst_ms": "The slowest of them, ms",
    "refusal_ms": "Refusing one player too many, ms",
    "publish_s": "Publishing, s",
    "export_s": "Exporting, s",
    "file_mb": "The file, MB",
    "audit_s": "`verify` on the file, CPU, s",
    "matches_s": "`verify` on its matches alone, CPU, s",
    "audit_mb": "`verify` on the file, peak memory beyond that for one match, MB",
    "unpacked_mb": "Its matches unpacked, MB",
}
_AT_ONCE = 16
_LONGEST = 1_800
"""Seconds that publishing or exporting may take."""

Item = TypeVar("Item")


class _Event(NamedTuple):
    server: Server
    path: str
    tokens: dict[str, str]
    """By player."""


def measure(
    *, players: int = MOST_PLAYERS, rounds: int = 10, moves: int = 4, workers: int | None = None
) -> Section:
    """Each match is conceded after `moves`. So short a match is the hardest case for the audit's ratio."""
    section = Section("A tournament", _LABELS)
    with scratch() as folder:
        file = folder / "bench.tournament"
        with serving(workers) as server:
            progress(f"tournament: {players:,} players, {rounds} rounds")
            path, figures = asyncio.run(_run(server, players, rounds, moves))
            figures["complete_s"] = _complete_graph(players, rounds)
            progress("tournament: publishing and exporting")
            key, exported = _publish(server, path, file)
        progress("tournament: verifying")
        figures |= exported | _audit(file, key)
    section.add(f"{players:,} players, {rounds} rounds", figures)
    section.checks = [
        Check(
            "The slowest round over the complete graph",
            figures["round_s"] / figures["complete_s"],
            "under",
            3,
        ),
        Check("Moves meanwhile, in each round", figures["moves"], "at least", 2),
        Check(
            "The audit over verifying its matches", figures["audit_s"] / figures["matches_s"], "at most", 1.5
        ),
        Check(
            "The audit's memory over its matches unpacked",
            figures["audit_mb"] / figures["unpacked_mb"],
            "under",
            1,
        ),
    ]
    return section


async def _each(
    server: Server, items: Iterable[Item], work: Callable[[Connection, Item], Awaitable[None]]
) -> None:
    async def client(queue: Iterator[Item]) -> None:
        with closing(Connection(server.port)) as connection:
            for item in queue:
                await work(connection, item)

    shared = iter(items)
    await together(client(shared) for _ in range(_AT_ONCE))


async def _post(server: Server, path: str, body: Json) -> Any:
    with closing(Connection(server.port)) as connection:
        return json.loads(await connection.post(path, server.token, body))


async def _run(server: Server, players: int, rounds: int, moves: int) -> tuple[str, Figures]:
    decks, luck = await starter_decks(server), Random(1)
    cap = {"cap": players} if players < MOST_PLAYERS else {}
    made = await _post(server, "/v1/tournaments", {"name": "Bench", "game": GAME, "rounds": rounds, **cap})
    event = _Event(server, f"/v1/tournaments/{made['id']}", {})

    async def sign_up(connection: Connection, n: int) -> None:
        body = {"name": f"Player {n}", "starter_deck": decks[n % len(decks)]}
        entered = json.loads(await connection.post(f"{event.path}/players", made["tokens"]["signup"], body))
        event.tokens[entered["id"]] = entered["token"]

    await _each(server, range(players), sign_up)
    refusal = await _refused(sign_up, server, players)
    seconds, meanwhile = [], []

    async def pair() -> list[Json]:
        began = time.perf_counter()
        tables: list[Json] = (await _post(server, f"{event.path}/rounds", {}))["tables"]
        seconds.append(time.perf_counter() - began)
        return tables

    with closing(Table(server, decks, Tally(), 1)) as other:
        for _ in range(rounds):
            await other.replace()
            pairing = asyncio.create_task(pair())
            latencies = []
            while not pairing.done():
                latencies.append(await other.act())
            meanwhile.append(latencies)
            await other.end()
            other.hang_up()
            await _play_round(event, pairing.result(), moves, luck)
    waits = sorted(itertools.chain(*meanwhile))
    return event.path, {
        "round_s": max(seconds),
        "moves": min(map(len, meanwhile)),
        "move_p99_ms": percentile(waits, 0.99) * 1000,
        "move_worst_ms": waits[-1] * 1000,
        "refusal_ms": refusal * 1000,
    }


async def _refused(sign_up: Callable[[Connection, int], Awaitable[None]], server: Server, n: int) -> float:
    began = time.perf_counter()
    try:
        with closing(Connection(server.port)) as connection:
            await sign_up(connection, n)
    except BenchError as error:
        if "tournament_full" in str(error):
            return time.perf_counter() - began
        raise
    raise BenchError(f"Player {n + 1:,} was not refused.")


async def _play_round(event: _Event, tables: list[Json], moves: int, luck: Random) -> None:
    seats: dict[str, str] = {}

    async def find_seat(connection: Connection, player: str) -> None:
        state = json.loads(await connection.get(f"{event.path}?brief=true", event.tokens[player]))
        seats[player] = state["you"]["token"]

    async def play(connection: Connection, table: Json) -> None:
        path = f"/v1/matches/{table['match']}"
        tokens = {seat: seats[player] for seat, player in zip(SEATS, table["players"], strict=True)}
        for seat in SEATS:
            view = json.loads(await connection.post(f"{path}/join", tokens[seat], {}))["view"]
        for _ in range(moves):
            token = tokens[view["decision"]["seat"]]
            if "options" not in (asked := view["decision"]):
                asked = json.loads(await connection.get(path, token))["decision"]
            chosen = [option["id"] for option in luck.sample(asked["options"], asked["max"])]
            reply = await connection.post(
                f"{path}/actions", token, {"decision": asked["id"], "choose": chosen}
            )
            view = json.loads(reply)["view"]
        await connection.post(f"{path}/concede", tokens[luck.choice(SEATS)], {})

    await _each(event.server, event.tokens, find_seat)
    await _each(event.server, tables, play)


def _complete_graph(players: int, rounds: int) -> float:
    """Only the matching is timed. The weights are those of a last round: by points, with ties broken."""
    luck, graph = Random(2), rustworkx.PyGraph[int, int]()
    wins = [luck.getrandbits(rounds - 1).bit_count() for _ in range(players)]
    graph.add_nodes_from(wins)
    pairs = itertools.combinations(range(players), 2)
    graph.add_edges_from(
        [(a, b, (rounds**2 - (wins[a] - wins[b]) ** 2) * 10**6 + luck.randrange(1000)) for a, b in pairs]
    )
    began = time.perf_counter()
    rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return time.perf_counter() - began


def _publish(server: Server, path: str, file: Path) -> tuple[str, Figures]:
    """Gives the server's key too."""
    headers = {"Authorization": f"Bearer {server.token}"}
    try:
        with httpx.Client(
            base_url=f"http://{HOST}:{server.port}", headers=headers, timeout=_LONGEST, trust_env=False
        ) as client:
            began = time.perf_counter()
            client.post(f"{path}/publish").raise_for_status()
            published = time.perf_counter()
            with client.stream("GET", f"{path}/export") as reply, file.open("wb") as opened:
                opened.writelines(reply.raise_for_status().iter_bytes())
            figures = {"publish_s": published - began, "export_s": time.perf_counter() - published}
            return client.get("/v1/key").json()["key"], {**figures, "file_mb": file.stat().st_size / MB}
    except httpx.HTTPError as error:
        raise BenchError(f"The tournament could not be published and exported: {error}") from None


def _audit(file: Path, key: str) -> Figures:
    (folder := file.with_name("matches")).mkdir()
    unpacked = count = 0
    with file.open("rb") as opened:
        read = TournamentFile(opened)
        for _ in read.records():
            pass
        for count, data in enumerate(read.matches(), 1):
            (folder / f"{count}{matchfile.SUFFIX}").write_bytes(data)
            unpacked += sum(len(each.packed_body) for each in matchfile.read(data).records)
    (audit, memory), (alone, _) = _verify(file, key), _verify(folder, key)
    _, least = _verify(folder / f"1{matchfile.SUFFIX}", key)
    return {
        "matches": count,
        "audit_s": audit,
        "matches_s": alone,
        "audit_mb": (memory - least) / MB,
        "unpacked_mb": unpacked / MB,
    }


def _verify(path: Path, key: str) -> tuple[float, int]:
    """The command's processor time, and its peak memory in bytes."""
    command = [str(JUDGECALL), "verify", str(path), "--key", key]
    # Linux counts a parent's memory in a child's `ru_maxrss`, so the peak is read while it runs.
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        peak = 0
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            peak = max([peak, *(int(line.split()[1]) * 1024 for line in lines if line.startswith("VmHWM"))])
            time.sleep(0.01)
    _, status, usage = ended
    if status:
        raise BenchError(f"`judgecall verify {path.name}` did not find it intact.")
    return usage.ru_utime + usage.ru_stime, peak
