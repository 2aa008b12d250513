"""Plays a match on for as many events as a measurement needs."""

import json
from contextlib import closing
from typing import Any

from bench.harness.failure import BenchError
from bench.harness.table import SEATS, Table
from bench.harness.wire import Connection

_MOST_DRAWS = 40
"""Each seat may offer twenty."""


class Endless:
    """A match that must be won, whose players agree to draw each game before one of them can win it."""

    def __init__(self, table: Table, judge: str | None = None) -> None:
        """Once the seats may offer no more draws, `judge` takes the last game back to its start instead."""
        self.table, self._judge = table, judge
        self._draws = self._drawn_at = 0

    def _fewest(self, name: str) -> int:
        return int(min(zone["count"] for zone in self.table.view["table"]["zones"] if zone["name"] == name))

    async def _draw_if_begun(self) -> None:
        if self.table.view["decision"]["kind"] == "who_starts":
            return
        if self._draws == _MOST_DRAWS and self._judge:
            await self.table.rule(self._judge, "rewind", to=self._drawn_at + 1, order="reshuffle")
            return
        self._draws += 1
        for seat in SEATS[:: -1 if self._draws % 2 else 1]:
            await self.table.send(seat, "draw", {"scope": "game"})
        self._drawn_at = self.table.version

    async def act(self) -> float:
        if not self.table.playing:
            raise BenchError(f"{self.table.path} ended at event {self.table.version}, too soon to measure.")
        if self._fewest("shields") == 0 or self._fewest("deck") < 6:
            await self._draw_if_begun()
        return await self.table.act(shun="attack" if self._fewest("shields") < 3 else None)

    async def grow(self, events: int, game: int, **terms: Any) -> None:
        """Stops one game short. A late turn costs more than an early one, so all games are as long."""
        await self.table.begin(**{"options": {"must_win": True}, **terms})
        for end in range(game - 1, events - game, game):
            while self.table.version < end - len(SEATS):
                await self.act()
            await self._draw_if_begun()

    async def whys(self, after: int, count: int) -> list[str]:
        """The `/why` of the last fact of some events that follow that one."""
        with closing(Connection(self.table.port)) as connection:
            page = await connection.get(
                f"{self.table.path}/events?after={after}&limit=40", self.table.tokens["p1"]
            )
        events = [event for event in json.loads(page)["events"] if event["facts"]][:count]
        return [f"/why?event={event['seq']}&fact={event['facts'][-1]['n']}" for event in events]
