"""An event's rounds, each on a stream of its own.

Nothing is atomic across matches. So "paired" is the one write that decides a round, and whoever finds
it without its "opened" creates the matches that are missing: the same request sent again, or the sweeper.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgpack
from eventsourcing.persistence import IntegrityError, StoredEvent

from domain.match.match import Match, Stamp
from domain.match.record import pack
from domain.match.refusal import IllegalError, StaleError
from domain.table.seats import SEATS
from domain.views.to_json import Json
from server.diagnostics.logs import log
from server.organising.names import same_name
from server.organising.pairings import Pairings
from server.organising.seating import require_free
from server.redis.client import RedisClient
from server.store.floor import Filter
from server.store.keys import derived_id
from server.store.matches import BusyError, Fingerprint, Matches, new_match
from server.store.recorder import StreamRecorder


class Rounds:
    def __init__(self, store: RedisClient, matches: Matches, store_id: bytes) -> None:
        self._store, self._matches, self._store_id = store, matches, store_id
        self._recorder = StreamRecorder(store, "round")

    def pair(
        self, event: str, number: int, terms: Json, pairings: Pairings, fingerprint: Fingerprint
    ) -> Json:
        """`terms` are each match's game, options, best_of and clock."""
        id = self._id(event, number)
        if first := self._first_try(id, fingerprint):
            return first
        version, earlier = self._latest(id)
        # "paired" always has an odd version, and its "opened" the even one after it.
        version += 1 + version % 2
        tables = [
            {
                "table": table,
                "id": derived_id(self._store_id, "table", pack((id, version, table))),
                "players": dict(zip(SEATS, players, strict=True)),
            }
            for table, *players in pairings.tables
        ]
        now = self._matches.clock.now()
        paired = {"event": event, "round": number, "time": now, "tables": tables, "byes": pairings.byes}
        paired["request"] = fingerprint and fingerprint[0]
        # A match that could not be created is refused here, before anything is written.
        paired["terms"] = _settled(_table_match({**paired, "terms": terms}, tables[0]))
        is_new = earlier is None or self._replaces(paired, self.open(id) or earlier)
        if is_new:
            # Another worker may be creating this very round, and its matches are not in the way.
            own = {table["id"] for table in tables}
            others = [row for row in self.rows(event, number) if row["id"] not in own]
            players = [name for _, *names in pairings.tables for name in names]
            require_free(others, [table for table, *_ in pairings.tables], players)
        self._claim(fingerprint)
        reminder = self._matches.floor.remind("round", id, now)
        if is_new:
            try:
                self._recorder.insert_events([StoredEvent(id, version, "paired", pack(paired))])
            except IntegrityError:
                self._matches.floor.forget(reminder)
                return self.pair(event, number, terms, pairings, fingerprint)
        if (opened := self.open(id)) is None:
            raise BusyError
        self._matches.floor.forget(reminder)
        return opened

    def find(self, event: str, number: int) -> Json | None:
        return self.open(self._id(event, number))

    def rows(self, event: str, number: int) -> list[Json]:
        """The floor's rows of a round: its pairings' matches, and any that were added one by one."""
        return self._matches.floor.all(Filter(event, number))

    def open(self, id: str) -> Json | None:
        """The round, once all its matches exist. They come onto the floor in one step."""
        version, paired = self._latest(id)
        if paired is None or version % 2 == 0:
            return paired
        matches = self._matches
        for table in paired["tables"]:
            matches.add_unlisted(_table_match(paired, table))
        matches.floor.post([matches.posting(table["id"]) for table in paired["tables"]], matches.clock.now())
        with suppress(IntegrityError):
            self._recorder.insert_events([StoredEvent(id, version + 1, "opened", pack({}))])
            log.info("round %d of %s: %d tables", paired["round"], paired["event"], len(paired["tables"]))
        return paired

    def ids(self) -> Iterator[str]:
        return self._recorder.ids()

    def _id(self, event: str, number: int) -> str:
        return derived_id(self._store_id, "round", pack((same_name(event), number)))

    def _latest(self, id: str) -> tuple[int, Json | None]:
        """The stream's version, which is odd until the round is open, and its last pairings."""
        events = self._recorder.select_events(id, desc=True, limit=2)
        paired = next((msgpack.unpackb(event.state) for event in events if event.topic == "paired"), None)
        return (events[0].originator_version if events else 0), paired

    def _first_try(self, id: str, fingerprint: Fingerprint) -> Json | None:
        """What this request has paired, even if the round or the server's cards have changed since."""
        if fingerprint is None:
            return None
        for event in self._recorder.select_events(id):
            paired: Json = msgpack.unpackb(event.state)
            if paired.get("request") == fingerprint[0]:
                self._claim(fingerprint)
                self.open(id)
                return paired
        return None

    def _replaces(self, paired: Json, earlier: Json) -> bool:
        """Whether the round is paired anew, which it can be only once all of its matches are void."""
        same = _asked(earlier) == _asked(paired)
        for table in earlier["tables"]:
            with self._matches.read(table["id"]) as match:
                if match.state.void:
                    continue
            if same:
                return False
            raise StaleError(
                "round_exists",
                f"Round {earlier['round']} of that event already has other pairings or terms. "
                "To pair it again, a judge must first void each of its matches.",
            )
        # A late retry of the request that made the void matches must not pair the round again.
        return not (same and paired["request"] and paired["request"] == earlier.get("request"))

    def _claim(self, fingerprint: Fingerprint) -> None:
        """A round is known by its event and number, so a key is kept only to refuse its use for another."""
        if fingerprint is not None:
            key = f"{self._recorder.channel}-request:{{{fingerprint[0].hex()}}}"
            if self._store.ask("SET", key, fingerprint[1], "NX", "GET") not in (None, fingerprint[1]):
                raise IllegalError(
                    "idempotency_key_reused", "That Idempotency-Key was used for another round."
                )


def _table_match(paired: Json, table: Json) -> Match:
    event = {"name": paired["event"], "round": paired["round"], **table}
    return new_match(table["id"], stamp=Stamp(paired["time"]), event=event, **paired["terms"])


def _settled(match: Match) -> Json:
    """With every default filled in, so that equivalent requests compare equal."""
    created = msgpack.unpackb(match.records[0].packed_body)
    return {name: created[name] for name in ("game", "options", "best_of", "clock")}


def _asked(paired: Json) -> tuple[Any, ...]:
    tables = [(table["table"], table["players"]) for table in paired["tables"]]
    # Settled again, since the round may have been stored before an option existed.
    return _settled(_table_match(paired, paired["tables"][0])), tables, sorted(paired["byes"])
