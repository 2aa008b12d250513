"""What `eventsourcing` builds the store from: the msgpack transcoder, the mapper and the factory."""

import zlib
from typing import Any, NoReturn

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import (
    InfrastructureFactory,
    Mapper,
    NotSupportedError,
    StoredEvent,
    Transcoder,
)
from eventsourcing.utils import Environment

from domain.match.match import BrokenChainError, MatchEvent
from domain.match.record import NO_EVENT, Record, pack, unpack
from server.redis.client import RedisClient
from server.store.recorder import ChainedEvent, StreamRecorder


class MsgpackTranscoder(Transcoder):
    def encode(self, obj: Any) -> bytes:
        return pack(obj)

    def decode(self, data: bytes) -> Any:
        return unpack(data)


_LARGE = 2_000
"""Bytes. An event this large holds a deck's cards, and deflates to a third. A small one hardly shrinks."""
_DEFLATED = b"\x78"
"""How zlib's output begins, and a msgpack array never does."""


class MatchMapper(Mapper[str]):
    """Stores the bytes that were hashed, under the event's kind rather than the path of a class."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> ChainedEvent:
        assert isinstance(domain_event, MatchEvent)
        record, header = domain_event.record, domain_event.record.header
        state = self.transcoder.encode((record.packed_header, record.packed_body))
        if len(state) > _LARGE:
            state = zlib.compress(state)
        previous = b"" if header.previous == NO_EVENT else header.previous
        return ChainedEvent(header.match, header.seq, header.kind, state, previous, record.hash)

    def to_domain_event(self, stored_event: StoredEvent) -> MatchEvent:
        state = stored_event.state
        try:
            state = zlib.decompress(state) if state.startswith(_DEFLATED) else state
            return MatchEvent(Record.read(*self.transcoder.decode(state)))
        except (ValueError, TypeError, OverflowError, zlib.error) as error:
            place = f"event {stored_event.originator_version} of match {stored_event.originator_id}"
            raise BrokenChainError(f"{place} cannot be read") from error


class RedisFactory(InfrastructureFactory):
    def __init__(self, env: Environment, store: RedisClient) -> None:
        super().__init__(env)
        self._store = store

    def transcoder(self) -> Transcoder:
        return MsgpackTranscoder()

    def aggregate_recorder(self, purpose: str = "match") -> StreamRecorder:
        return StreamRecorder(self._store, purpose)

    def application_recorder(self, *_: Any, **__: Any) -> NoReturn:
        raise NotSupportedError("there is no sequence across matches, so that they can be sharded")

    process_recorder = tracking_recorder = application_recorder
