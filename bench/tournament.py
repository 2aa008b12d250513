"""What a large tournament costs: pairing and seating a round with moves meanwhile, and publishing."""

import asyncio
import itertools
import json
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import httpx
import rustworkx

from bench.harness.failure import BenchError
from bench.harness.processes import scratch
from bench.harness.servers import Server, serving
from bench.harness.table import GAME, Table, Tally, starter_decks
from bench.harness.window import percentile
from bench.harness.wire import HOST, Connection, Json, together
from bench.report import Check, Figures, Section, progress
from domain.tournament.settings import MOST_PLAYERS
from replay.matchfile import UnreadableError
from replay.tournament.file import TournamentFile

_LABELS = {
    "round_s": "The slowest round, paired and seated, s",
    "complete_s": "`rustworkx` on a complete graph, s",
    "moves": "Moves in another match meanwhile, in the round with the fewest",
    "move_p99_ms": "Those moves, p99, ms",
    "move_worst_ms": "The slowest of them, ms",
    "refusal_ms": "Refusing one player too many, ms",
    "publish_s": "Publishing, s",
    "export_s": "Exporting, s",
}
_GAMES = [(2, 0, 0), (2, 1, 0), (1, 2, 0), (0, 2, 0)] * 4 + [(1, 1, 1)]
_AT_ONCE = 16
_LONGEST = 1_800
"""Seconds that publishing or exporting may take."""

Item = TypeVar("Item")


def measure(*, players: int = MOST_PLAYERS, rounds: int = 10, workers: int | None = None) -> Section:
    section = Section("A tournament's rounds", _LABELS)
    with scratch() as folder, serving(workers) as server:
        progress(f"tournament: {players:,} players, {rounds} rounds")
        path, figures = asyncio.run(_run(server, players, rounds))
        figures["complete_s"] = _complete_graph(players, rounds)
        progress("tournament: publishing and exporting")
        figures |= _publish(server, path, folder / "bench.tournament")
    section.add(f"{players:,} players, {rounds} rounds", figures)
    section.checks = [
        Check(
            "The slowest round over the complete graph",
            figures["round_s"] / figures["complete_s"],
            "under",
            3,
        ),
        Check("Moves meanwhile, in each round", figures["moves"], "at least", 2),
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


async def _run(server: Server, players: int, rounds: int) -> tuple[str, Figures]:
    decks, luck = await starter_decks(server), Random(1)
    cap = {"cap": players} if players < MOST_PLAYERS else {}
    made = await _post(server, "/v1/tournaments", {"name": "Bench", "game": GAME, "rounds": rounds, **cap})
    path, judge = f"/v1/tournaments/{made['id']}", await _post(server, "/v1/officials", {"name": "Jo"})

    async def sign_up(connection: Connection, n: int) -> None:
        body = {"name": f"Player {n}", "starter_deck": decks[n % len(decks)]}
        await connection.post(f"{path}/players", made["tokens"]["signup"], body)

    await _each(server, range(players), sign_up)
    refusal = await _refused(sign_up, server, players)
    seconds, meanwhile = [], []

    async def pair() -> Json:
        began = time.perf_counter()
        paired: Json = await _post(server, f"{path}/rounds", {})
        seconds.append(time.perf_counter() - began)
        return paired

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
            await _enter_results(server, path, judge["token"], pairing.result(), luck)
    waits = sorted(itertools.chain(*meanwhile))
    return path, {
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


async def _enter_results(server: Server, path: str, judge: str, paired: Json, luck: Random) -> None:
    async def enter(connection: Connection, table: Json) -> None:
        place = {"round": paired["round"], "table": table["table"]}
        await connection.post(
            f"{path}/results", judge, {**place, "games": luck.choice(_GAMES), "reason": "So."}
        )

    await _each(server, paired["tables"], enter)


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


def _publish(server: Server, path: str, file: Path) -> Figures:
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
            exported = time.perf_counter()
        with file.open("rb") as written:
            TournamentFile(written)
        return {"publish_s": published - began, "export_s": exported - published}
    except (httpx.HTTPError, UnreadableError) as error:
        raise BenchError(f"The tournament could not be published and exported: {error}") from None
