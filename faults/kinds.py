"""The kinds of fault, the stores that each applies to, and the seeded order of a run."""

from collections.abc import Callable, Collection, Iterator
from random import Random
from typing import NamedTuple

from faults import server_faults, store_faults
from faults.stage import Stage

STORES = ("embedded", "single", "sentinel", "cluster")
_REPLICATED = STORES[2:]


class Kind(NamedTuple):
    inject: Callable[[Stage, Random], bool]
    stores: tuple[str, ...] = STORES


KINDS = {
    "kill-worker": Kind(server_faults.kill_worker),
    "kill-server": Kind(server_faults.kill_server),
    "kill-offload": Kind(server_faults.kill_offload),
    "kill-redis": Kind(store_faults.kill_redis),
    "cut-reply": Kind(server_faults.cut_reply),
    "cut-append": Kind(store_faults.cut_append, STORES[1:]),
    "fill-memory": Kind(store_faults.fill_memory),
    "kill-replica": Kind(store_faults.kill_replica, _REPLICATED),
    "fail-over": Kind(store_faults.fail_over, _REPLICATED),
    "kill-primary": Kind(store_faults.kill_primary, _REPLICATED),
    "freeze-primary": Kind(store_faults.freeze_primary, _REPLICATED),
    "cut-replicas": Kind(store_faults.cut_replicas, _REPLICATED),
    "freeze-replicas": Kind(store_faults.freeze_replicas, _REPLICATED),
    "kill-sentinel": Kind(store_faults.kill_sentinel, ("sentinel",)),
    "migrate-slot": Kind(store_faults.migrate_slot, ("cluster",)),
}


def kinds_for(store: str, only: Collection[str] = ()) -> list[str]:
    return [name for name, kind in KINDS.items() if store in kind.stores and (not only or name in only)]


def in_order(kinds: list[str], seed: int) -> Iterator[str]:
    """Each once in every round, so that a short run misses none."""
    luck = Random(seed)
    while kinds:
        yield from luck.sample(kinds, len(kinds))
