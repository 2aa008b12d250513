"""The judges, each on a stream of their own."""

from contextlib import suppress
from typing import Any

from eventsourcing.persistence import IntegrityError, StoredEvent

from domain.match.record import pack, unpack
from domain.match.refusal import IllegalError
from domain.match.terms import LONGEST
from server.diagnostics.logs import log
from server.organising.names import same_name
from server.redis.client import RedisClient
from server.store.matches import Fingerprint
from server.store.recorder import StreamRecorder

_ALL = "judgecall:{officials}"


class Officials:
    def __init__(self, store: RedisClient) -> None:
        self._store = store
        self._recorder = StreamRecorder(store, "official")
        self.channel = self._recorder.channel

    def appoint(self, id: str, name: str, fingerprint: Fingerprint) -> str:
        """Gives the judge's name. A retry comes with the same id, and finds its judge there."""
        # Listed first: an id with no stream is passed over, but a judge must never go unlisted.
        self._store.ask("SADD", _ALL, id)
        if self._find(id) is None:
            appointed = {"name": self._own_name(id, name), "request": fingerprint}
            with suppress(IntegrityError):
                self._recorder.insert_events([StoredEvent(id, 1, "appointed", pack(appointed))])
                log.info("judge %s: appointed, %s", id, appointed["name"])
        stored = unpack(self._recorder.select_events(id, limit=1)[0].state)
        if stored["request"] != fingerprint:
            raise IllegalError("idempotency_key_reused", "That Idempotency-Key was used for another judge.")
        return str(stored["name"])

    def _own_name(self, id: str, wanted: str) -> str:
        """A second Jo is "Jo (2)", so that rulings tell them apart. A revoked judge's name is free again."""
        taken = {same_name(judge["name"]) for judge in self.all() if not judge["revoked"]}
        name, number = wanted, 1
        while same_name(name) in taken or not self._reserve(id, name):
            number += 1
            name = f"{wanted[: LONGEST['name'] - len(str(number)) - 3].rstrip()} ({number})"
        return name

    def _reserve(self, id: str, name: str) -> bool:
        """For a few seconds, against another worker that is appointing a namesake."""
        holder = self._store.ask("SET", f"{_ALL}:name:{same_name(name)}", id, "NX", "GET", "EX", 10)
        return holder in (None, id.encode()) or (self._find(holder.decode()) or {}).get("revoked", False)

    def name(self, id: str) -> str | None:
        """None if the judge is unknown or revoked."""
        judge = self._find(id)
        return None if judge is None or judge["revoked"] else str(judge["name"])

    def revoke(self, id: str) -> dict[str, Any] | None:
        """It cannot be undone. None if there never was such a judge."""
        if (judge := self._find(id)) is None:
            return None
        with suppress(IntegrityError):
            self._recorder.insert_events([StoredEvent(id, 2, "revoked", pack({}))])
            log.info("judge %s: revoked", id)
        return {**judge, "revoked": True}

    def all(self) -> list[dict[str, Any]]:
        ids = self._store.ask("SMEMBERS", _ALL)
        found = filter(None, (self._find(id.decode()) for id in ids))
        return sorted(found, key=lambda judge: (judge["name"].casefold(), judge["id"]))

    def list_again(self) -> None:
        for id in self._recorder.ids():
            self._store.ask("SADD", _ALL, id)

    def _find(self, id: str) -> dict[str, Any] | None:
        if not (events := self._recorder.select_events(id)):
            return None
        return {"id": id, "name": unpack(events[0].state)["name"], "revoked": events[-1].topic == "revoked"}
