"""What the audit of a large tournament costs, beside verifying its matches alone."""

import os
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from bench.harness.failure import BenchError
from bench.harness.processes import JUDGECALL, scratch
from bench.harness.table import GAME, SEATS
from bench.harness.usage import MB
from bench.report import Check, Section, progress
from domain.cards.pool import load_pool
from domain.games import ruleset
from domain.match.match import Match, Stamp
from domain.match.proof import Signer
from domain.tournament import events
from domain.tournament.pairing import pair
from domain.tournament.planning import plan
from domain.tournament.settings import MOST_PLAYERS
from domain.tournament.tables import registered_deck, table_match
from domain.tournament.tournament import Tournament
from replay import matchfile
from replay.tournament.file import write

_LABELS = {
    "matches": "Matches",
    "audit_s": "`verify` on the file, CPU, s",
    "matches_s": "`verify` on its matches alone, CPU, s",
    "audit_mb": "`verify` on the file, peak memory beyond that for one match, MB",
    "unpacked_mb": "Its matches unpacked, MB",
}
_SIGNER = Signer(bytes(32))
_NOW = Stamp(0)


def measure(*, players: int = MOST_PLAYERS, rounds: int = 10, moves: int = 4) -> Section:
    """Each match is conceded after `moves`. So short a match is the hardest case for the ratio."""
    section = Section("A tournament's audit", _LABELS)
    progress("tournament: playing the matches to audit")
    tournament = Tournament.create("0" * 20, bytes(32), _NOW, "Bench", {"game": GAME}, {"rounds": rounds})
    with scratch() as folder:
        (alone := folder / "matches").mkdir()
        files, unpacked = [], 0
        for match in _play(tournament, players, moves):
            files.append(alone / f"{match.id}{matchfile.SUFFIX}")
            files[-1].write_bytes(matchfile.write(match.records, None, True, _SIGNER))
            unpacked += sum(len(record.packed_body) for record in match.records)
        with (whole := folder / "bench.tournament").open("wb") as opened:
            opened.writelines(write(tournament.records, map(Path.read_bytes, files), _SIGNER))
        progress("tournament: verifying")
        # Side by side, so that both meet the same machine.
        with ThreadPoolExecutor(2) as threads:
            (audit, memory), (matches, _), (_, least) = threads.map(_verify, (whole, alone, files[0]))
    figures = {"audit_s": audit, "matches_s": matches, "audit_mb": (memory - least) / MB}
    section.add(
        f"{players:,} players, {rounds} rounds",
        {"matches": len(files), **figures, "unpacked_mb": unpacked / MB},
    )
    section.checks = [
        Check("The audit over verifying its matches", audit / matches, "at most", 1.5),
        Check("The audit's memory over its matches unpacked", (memory - least) / unpacked, "under", 1),
    ]
    return section


def _play(tournament: Tournament, players: int, moves: int) -> Iterator[Match]:
    """From sign-up to publishing, with no server, which would take several times as long."""
    state, luck = tournament.state, Random(1)
    decks = list(load_pool(ruleset(GAME)).starter_decks.values())
    for n in range(players):
        tournament.apply(tournament.sign_up("signup", f"Player {n}", decks[n % len(decks)], _NOW))
    while state.next_stage:
        tournament.apply(tournament.pair("admin", plan(state, None, pair), _NOW))
        for table in state.rounds[-1].tables:
            match = table_match(state, table)
            for seat, player in zip(SEATS, map(state.player, table.players), strict=True):
                match.join(seat, player.name, registered_deck(state, player), "", _NOW)
            for _ in range(moves):
                match.act(*match.bot_choice(luck.getrandbits(32)), _NOW)
            match.concede(luck.choice(SEATS), _NOW)
            if reported := tournament.report(match, _NOW):
                tournament.apply(reported)
            match.rule("organiser", "Organiser", "disclose", "The tournament is published.", _NOW)
            yield match
    tournament.apply(tournament.seal("admin", events.Closed(early=False), _NOW))
    tournament.apply(tournament.seal("server", events.Published.of(state), _NOW))


def _verify(path: Path) -> tuple[float, int]:
    """The command's processor time, and its peak memory in bytes."""
    command = [str(JUDGECALL), "verify", str(path), "--key", _SIGNER.key]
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
