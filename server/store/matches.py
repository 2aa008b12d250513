"""The `eventsourcing` application: matches, cached, held by one request at a time, and saved."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import IntegrityError
from eventsourcing.utils import Environment, EnvType
from redis import RedisError
from redis.exceptions import OutOfMemoryError

from domain.match.match import Match, MatchEvent, Stamp
from domain.match.proof import Signer
from domain.match.record import Record, unpack
from domain.match.referee import RulesCrashError
from domain.match.refusal import RefusedError, StaleError
from server.diagnostics.logs import log
from server.offload.processes import QUICK, STAFF, Offload
from server.offload.turnstile import paced
from server.redis.client import RedisClient
from server.redis.clock import RefusesWritesError, StoreClock
from server.redis.feed import channel_of
from server.store.archive import MARKER, Archive, marker_of
from server.store.cache import Entry, MatchCache
from server.store.checkpointing import CheckpointWriter
from server.store.checkpoints import is_whole
from server.store.evidence import Evidence
from server.store.factory import MatchMapper, RedisFactory
from server.store.floor import TOPIC, Floor, Posting, Reminder
from server.store.loading import BusyError, MatchLoader, MatchReference, Source, folded, opened
from server.store.recorder import StreamRecorder

__all__ = ["BusyError", "Command", "Fingerprint", "Matches", "NoSuchMatchError", "new_match"]

_TRIES = 8
_LONGEST_ARCHIVING = 300
"""Seconds. It includes an audit, which has its own limit."""
_SHORT = 300
"""Events. The worker itself reads the archived file of a match that has no more."""

Fingerprint = tuple[bytes, bytes] | None
"""Short hashes of an Idempotency-Key and of the request that it came with."""
Command = Callable[[Match, Stamp], Record]
Admit = Callable[[Match], None]
"""A check of the caller that needs the match itself, such as whether their token has been replaced."""


class NoSuchMatchError(Exception):
    pass


class Matches(Application[str]):
    """The library's own cache is off: it either copies a match for each command or keeps a failed move."""

    recorder: StreamRecorder  # type: ignore[assignment]
    mapper: MatchMapper

    def __init__(
        self,
        store: RedisClient,
        most_cached: float = inf,
        archive: Path | None = None,
        offload: Offload | None = None,
        *,
        most_bytes: float = inf,
        secret: bytes | None = None,
    ) -> None:
        """`secret` is for the checkpoints. Only workers that have the same can share them."""
        self._store = store
        self.source = Source(store.url, archive, secret or secrets.token_bytes(32))
        self._offload = offload or Offload()
        self.cache = MatchCache(most_cached, most_bytes)
        super().__init__()
        self._loader = MatchLoader(store, self.recorder, self.source.secret)
        self.checkpoints = self._loader.checkpoints
        self._writer = CheckpointWriter(self.source, self._offload)
        self.before_saving: list[Callable[[Match, int], None]] = []
        """Each is called with a match that is about to save more than a plain move, and with the time."""
        self.clock = StoreClock(store)
        self.floor = Floor(store, channel_of(TOPIC), archive)
        self.evidence = Evidence(store, self.recorder, self.clock)
        self._archive = Archive(store, archive)

    def __len__(self) -> int:
        """How many are cached."""
        return len(self.cache)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Empty, so that no stray variable of the process changes how matches are stored."""
        return Environment(name, {})

    def construct_factory(self, env: Environment) -> RedisFactory:
        return RedisFactory(env, self._store)

    def construct_mapper(self) -> MatchMapper:
        return MatchMapper(self.construct_transcoder())

    def construct_recorder(self) -> Any:
        return self.factory.aggregate_recorder("match")

    def save(self, match: Match) -> None:  # type: ignore[override]
        """The library's `save` also looks for snapshots and notifications, which costs more than the rest."""
        self.events.put(match.collect_events())

    def exists(self, id: str) -> bool:
        key = self.recorder.key(id)
        return bool(self._store.ask("EXISTS", key, key + MARKER))

    def create(
        self,
        id: str,
        game: str,
        options: Mapping[str, Any],
        best_of: int,
        fingerprint: Fingerprint,
        **terms: Any,
    ) -> None:
        """`terms` are `clock` and `event`. A retry comes with the same id, and finds its match there."""
        with self.cache.held(id) as entry:
            if fingerprint is None or not self.exists(id):
                stamp = Stamp(self.clock.now(), fingerprint)
                if self._saved(entry, new_match(id, game, stamp, options=options, best_of=best_of, **terms)):
                    return
            if fingerprint is None or self._catch_up(entry, id).repeated("admin", fingerprint) is None:
                raise BusyError

    def add_unlisted(self, match: Match) -> None:
        """Stores a new match unless its id is taken. Showing it on the floor is left to the caller."""
        with self.cache.held(match.id) as entry:
            if not self.exists(match.id):
                self._saved(entry, match, posted=False)

    def cached(self, id: str, version: int) -> Match | None:
        """The match, if it is cached that far and unlocked. It is valid until this greenlet next waits."""
        entry = self.cache.get(id)
        if entry is None or entry.match is None or entry.lock.locked() or entry.match.version < version:
            return None
        return entry.match

    def reference(self, match: Match) -> MatchReference:
        """Take it while the match is held, and give it to a job of heavy work once it is not."""
        return MatchReference(self.source, match.id, match.version, match.head)

    @contextmanager
    def read(self, id: str, *, version: int | None = None) -> Iterator[Match]:
        """The match as it is now, or at least as far as `version`. It is locked: wait for no client."""
        with self.cache.held(id) as entry:
            yield self._current(entry, id, version)

    @contextmanager
    def read_delayed(
        self, id: str, *, version: int | None = None, asked_at: float = inf
    ) -> Iterator[tuple[Match, float | None]]:
        """The match as spectators may have it, and the seconds until they may have its next event.

        `asked_at` is by `time.perf_counter`. All who asked before a look at the store share that look.
        """
        with self.cache.held(id, spectator=True) as entry:
            match = self._current(entry, id, 1 if entry.confirmed_at > asked_at else version)
            if not (delay := match.state.options["spectator_delay"]):
                yield match, None
                return
            now, delayed = self.clock.now(), entry.delayed
            if (
                delayed is None
                or match.records[delayed.version - 1 : delayed.version] != delayed.records[-1:]
            ):
                delayed = entry.delayed = Match.opened_by(match.records[0])
            for index in paced(range(delayed.version, match.delayed(now)), first=True):
                delayed.apply(match.records[index])
            coming = match.records[delayed.version : delayed.version + 1]
            yield delayed, delay - (now - coming[0].header.time) / 1000 if coming else None

    @contextmanager
    def command(
        self,
        id: str,
        actor: str,
        fingerprint: Fingerprint,
        command: Command,
        admit: Admit = lambda match: None,
    ) -> Iterator[tuple[Match, Record]]:
        """Runs the command, and gives the match and the saved event. A retry gets its first try's event."""
        arrived = self.clock.now()
        with self.cache.held(id) as entry:
            yield self._run_command(entry, id, actor, fingerprint, command, admit, arrived)

    def posting(self, id: str) -> Posting:
        """The match's update for the floor, after recording any time limit that has been reached."""
        with self.cache.held(id) as entry:
            return self.floor.posting(self._current(entry, id), self.clock.now(), archived=entry.archived)

    def evidence_of(self, id: str) -> list[list[bytes]]:
        with self.cache.held(id) as entry:
            match = self._catch_up(entry, id)
            return self._archive.books(match) if entry.archived else self.evidence.books(id)

    def archive(self, id: str, signer: Signer) -> str:
        """Moves a finished match out of Redis, and gives the name of its file."""
        with self.cache.held(id) as entry:
            match = self._current(entry, id)
            if match.state.result is None:
                raise StaleError("match_not_finished", "Only a finished match can be archived.")
            if match.state.calls:
                raise StaleError("call_open", "A call is open. A judge must answer it first.")
            written, is_out = self.reference(match), entry.archived
        if not is_out:
            job = (_write_archive, written, self.evidence.books(id), signer)
            self._offload.run(*job, lane=STAFF, seconds=_LONGEST_ARCHIVING)

        def move_out(match: Match) -> bool:
            keys = self.recorder.key(id), [*self.evidence.keys(id), self.checkpoints.key(id)]
            return not is_out and match.head == written.head and self._archive.remove(match, *keys)

        return self._archive.file(id, self._move(id, move_out, archived=True)).name

    def restore(self, id: str) -> None:
        def move_in(match: Match) -> bool:
            events = (self.mapper.to_stored_event(MatchEvent(record)) for record in paced(match.records))
            return self._archive.put_back(match, events, self.recorder.key(id), self.evidence.keys(id))

        self._move(id, move_in, archived=False)

    def _move(self, id: str, move: Callable[[Match], bool], *, archived: bool) -> int:
        with self.cache.held(id) as entry:
            match = self._current(entry, id)
            reminder = None
            # To archive is how room is made, so a full Redis must not stand in its way.
            with suppress(OutOfMemoryError):
                reminder = self.floor.remind("match", id, self.clock.now())
            if entry.archived != archived:
                if not move(match):
                    raise BusyError
                log.info("match %s: %s", id, "archived" if archived else "restored")
            entry.archived = archived
            if not is_whole(match):
                entry.match = None
            self._post(match, reminder, archived=archived)
            return match.version

    def _run_command(
        self,
        entry: Entry,
        id: str,
        actor: str,
        fingerprint: Fingerprint,
        command: Command,
        admit: Admit,
        arrived: int,
    ) -> tuple[Match, Record]:
        # The first try trusts the cache, which makes an action one round trip: the append refuses an event
        # made from a stale match. Any other answer from a match that may be stale is asked for again.
        for attempt in range(_TRIES):
            cached = None if attempt else entry.match
            match = cached or self._catch_up(entry, id)
            if not match.referee.has_game and match.state.in_game:
                # The command would play the game again in one go. It also reports a crash of the rules.
                with suppress(RulesCrashError):
                    match.referee.game(partial(paced, first=True))
            if (now := self._keep_time(entry, match, arrived)) is None:
                continue
            before = _floor_summary(match)
            try:
                admit(match)
                if fingerprint and (first := match.repeated(actor, fingerprint)):
                    if cached:
                        continue
                    return match, first
                if entry.archived:
                    raise StaleError("match_archived", "The match is archived. The admin can restore it.")
                record = command(match, Stamp(now, fingerprint))
            except RefusedError:
                if cached:
                    continue
                raise
            plain = record.header.kind == "acted" and before == _floor_summary(match)
            if self._saved(entry, match, posted=not plain):
                return match, record
        raise BusyError

    def _current(self, entry: Entry, id: str, version: int | None = None) -> Match:
        for _ in range(_TRIES):
            match = entry.match
            if match is None or version is None or match.version < version:
                match = self._catch_up(entry, id)
            try:
                if match.state.deadline is None or self._keep_time(entry, match) is not None:
                    return match
            except (OutOfMemoryError, RefusesWritesError):
                # A full Redis can still be read. No flag falls meanwhile, and the time is given back.
                return self._catch_up(entry, id)
        raise BusyError

    def _keep_time(self, entry: Entry, match: Match, arrived: int | None = None) -> int | None:
        """Refunds outages, lets any flag fall, and gives the time. None if another worker wrote first.

        `arrived` is when the command came that is about to be run.
        """
        now = self.clock.now()
        if (deadline := match.state.deadline) is None:
            return now
        if now >= deadline or self.clock.may_have_missed_an_outage():
            # No flag falls on a guess: Redis may have been out of reach since the last heartbeat.
            now = self.clock.beat()
        match.keep_time(now, self.clock.lost(match.records[-1].header.time, arrived))
        return None if match.pending_events and not self._saved(entry, match) else now

    def _saved(self, entry: Entry, match: Match, *, posted: bool = True) -> bool:
        """Appends the new events, and if `posted` updates the floor. False if another worker wrote first."""
        entry.match, saved = None, match.version - len(match.pending_events)
        reminder = self.floor.remind("match", match.id, self.clock.now()) if posted else None
        for tell in self.before_saving if posted else ():
            tell(match, self.clock.now())
        try:
            self.save(match)
        except IntegrityError:
            return False
        entry.match = match
        _log_last_event(match)
        self._writer.note(match, saved)
        if reminder:
            self._post(match, reminder)
        return True

    def _post(self, match: Match, reminder: Reminder | None, *, archived: bool = False) -> None:
        # The event is saved, so the request must not fail here. The reminder will bring the sweeper.
        with suppress(RedisError):
            now = self.clock.now()
            self.floor.post([self.floor.posting(match, now, archived=archived)], now, reminder)

    def _catch_up(self, entry: Entry, id: str) -> Match:
        asked_at = perf_counter()
        entry.match = match = self._caught_up(entry, id)
        entry.confirmed_at = asked_at
        return match

    def _caught_up(self, entry: Entry, id: str) -> Match:
        entry.archived = False
        if (match := entry.match) is not None:
            if self._loader.catch_up(match):
                return match
            if (marker := self._archive.marker(self.recorder.key(id))) == marker_of(match) and is_whole(
                match
            ):
                entry.archived = True
                return match
            if marker is None:
                log.warning("match %s: the store no longer has event %d as it was", id, match.version)
            entry.match = None
        if (loaded := self._loader.load(id)) is None:
            if (marker := self._archive.marker(self.recorder.key(id))) is None:
                # It may have been restored between the two questions.
                raise (BusyError if self.exists(id) else NoSuchMatchError)
            loaded, entry.archived = self._read_archived(id, marker), True
        elif is_whole(loaded):
            self._writer.note(loaded, 0)
        return loaded

    def _read_archived(self, id: str, marker: bytes) -> Match:
        version, head = unpack(marker)
        if version <= _SHORT:
            return self._archive.read(id, marker)
        # The lock is held, but it keeps no move waiting, since an archived match takes none.
        packed = self._offload.run(
            _packed_records, MatchReference(self.source, id, version, head), lane=QUICK
        )
        match = folded(Record.read(*each) for each in paced(packed, first=True))
        assert match is not None
        return match


def new_match(id: str, game: str, stamp: Stamp, **terms: Any) -> Match:
    return Match.create(id, game, secrets.token_bytes(32), stamp, **terms)


def _write_archive(match: MatchReference, books: list[list[bytes]], signer: Signer) -> None:
    opened(match.source).archive.write(match.load(), books, signer)


def _packed_records(match: MatchReference) -> list[tuple[bytes, bytes]]:
    return [(record.packed_header, record.packed_body) for record in match.load().records]


def _floor_summary(match: Match) -> tuple[int, ...]:
    """What an action can change in the match's row. If this is unchanged, the floor needs no update."""
    state = match.state
    return state.game_number, len(state.games), len(state.calls)


def _log_last_event(match: Match) -> None:
    """Only what a spectator may know. Plain actions are too many to be of note."""
    record, state = match.records[-1], match.state
    seq, actor, kind = record.header.seq, record.header.actor, record.header.kind
    if kind == "created":
        log.info("match %s: created, %s", match.id, state.game)
    elif kind != "acted":
        what = f"ruled {record.body()['ruling']}" if kind == "ruled" else kind.replace("_", " ")
        log.info("match %s, event %d: %s %s", match.id, seq, actor, what)
    if state.calls and (call := state.calls[-1]).seq == seq and call.by == "server":
        log.warning("match %s, event %d: a judge is needed: %s", match.id, seq, call.message)
    if state.result is not None and "result" in record.body()["then"]:
        winner, reason = state.result.winner, state.result.reason
        outcome = f"{winner} wins" if winner else "void" if state.void else "drawn"
        log.info("match %s, event %d: %s: %s", match.id, seq, outcome, reason)
