"""The `eventsourcing` recorder: one Redis stream for each aggregate, appended to by one script."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from eventsourcing.persistence import AggregateRecorder, IntegrityError, ProgrammingError, StoredEvent

from server.redis.client import RedisClient
from server.redis.feed import channel_of

# KEYS: the stream. ARGV: the channel, the hint, the id and the hash of the entry to follow, and then
# id, topic, state and hash of each event. A script does not roll back, so it checks first and writes last.
_APPEND = """
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local follows = ARGV[4] == ''
if last then follows = last[1] == ARGV[3] and last[2][6] == ARGV[4] end
if not follows then
  -- A client that lost the reply sends the script again, which then meets its own first try.
  local id, hash = ARGV[#ARGV - 3], ARGV[#ARGV]
  local twin = redis.call('XRANGE', KEYS[1], id, id)[1]
  return (twin and hash ~= '' and twin[2][6] == hash) and 1 or 0
end
for i = 5, #ARGV, 4 do
  redis.call('XADD', KEYS[1], ARGV[i], 'topic', ARGV[i + 1], 'state', ARGV[i + 2], 'hash', ARGV[i + 3])
end
redis.pcall('PUBLISH', ARGV[1], ARGV[2])
return 1
"""


@dataclass(frozen=True)
class ChainedEvent(StoredEvent):
    """Is appended only after the event with that hash: a failover can give its version to another event."""

    previous: bytes
    """Empty for the first event."""
    hash: bytes


class StreamRecorder(AggregateRecorder):
    def __init__(self, store: RedisClient, kind: str) -> None:
        self.channel = f"judgecall:{kind}"
        """Where the first release sends its hints. Each key begins with it too."""
        self._store = store
        self._append = store.script(_APPEND)

    def key(self, originator_id: UUID | str) -> str:
        """The braces keep all the keys of one aggregate in one slot of a cluster."""
        return f"{self.channel}:{{{originator_id}}}"

    def ids(self, suffix: str = "") -> Iterator[str]:
        """Of every aggregate, or of those that have a key with that suffix. It scans the whole store."""
        for key in self._store.scan(self.key("*") + suffix):
            yield key.partition("{")[2].partition("}")[0]

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        if not stored_events:
            return
        first, last = stored_events[0], stored_events[-1]
        arguments: list[str | bytes] = [
            channel_of(str(first.originator_id)),
            f"{first.originator_id} {last.originator_version}",
            entry_id(first.originator_version - 1),
            first.previous if isinstance(first, ChainedEvent) else b"",
        ]
        for version, event in enumerate(stored_events, first.originator_version):
            if event.originator_id != first.originator_id:
                raise ProgrammingError("nothing is atomic across aggregates: save one at a time")
            if event.originator_version != version:
                raise IntegrityError(f"the events of {event.originator_id} are not numbered in a row")
            hash = event.hash if isinstance(event, ChainedEvent) else b""
            arguments += (entry_id(version), event.topic, event.state, hash)
        key = self.key(first.originator_id)
        if not self._append([key], arguments):
            raise IntegrityError(f"event {first.originator_version} is not next for {first.originator_id}")
        self._store.heads.note(key, version, hash)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[StoredEvent]:
        key = self.key(originator_id)
        low, high = "-" if gt is None else entry_id(gt + 1), "+" if lte is None else entry_id(lte)
        ask, count = self._store.ask, () if limit is None else ("COUNT", limit)
        entries = ask("XREVRANGE", key, high, low, *count) if desc else ask("XRANGE", key, low, high, *count)
        return [
            StoredEvent(originator_id, int(entry[:-2]), topic.decode(), state)
            for entry, (_, topic, _, state, *_) in entries
        ]


def entry_id(version: int) -> str:
    """Not "-0", since Redis has no entry 0-0 and a sequence may begin at version 0."""
    return f"{version}-1"
