"""On real Sentinels and a real Cluster: nobody learns of an event that a failover could undo."""

import time
import uuid

import gevent
import pytest
from redis import Connection, RedisError

from domain.tournament.events import Closed
from faults.rig.stores import Cluster, SentinelGroup
from replay.tournament.audit import audit_tournament
from server.diagnostics.start_errors import StartError, UsageError
from server.organising.pairings import read_pairings
from server.redis.batched_connection import BatchedConnection, UnconfirmedError
from server.redis.client import RedisClient, topology_of
from server.redis.inspection import inspect
from server.runtime.sweeper import rebuild
from server.store.evidence import entries
from server.store.floor import Filter
from server.tournaments.director import RoundRequest
from tests.server.hosting import eventually, free_port
from tests.server.within import begun, concede, kinds, move, service_on


@pytest.fixture(scope="module")
def _sentinel_group(tmp_path_factory):
    with SentinelGroup(tmp_path_factory.mktemp("sentinel_group"), password="p@ss,word") as store:
        yield store


@pytest.fixture(scope="module")
def _cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), password="p@ss,word") as store:
        yield store


@pytest.fixture
def sentinel_group(_sentinel_group):
    _sentinel_group.settle()
    return _sentinel_group


@pytest.fixture
def cluster(_cluster):
    _cluster.settle()
    return _cluster


@pytest.fixture(params=["sentinel_group", "cluster"])
def replicated(request):
    return request.getfixturevalue(request.param)


def at_last(work):
    def attempt():
        try:
            return [work()]
        except RedisError:
            return None

    return eventually(attempt)[0]


def test_an_event_that_no_replica_has_is_neither_acknowledged_nor_shown(replicated, monkeypatch):
    service, other = service_on(replicated), service_on(replicated)
    id = begun(service)
    key = service.matches.recorder.key(id)
    primary = replicated.primary_of(key)
    replicas = replicated.replicas_of(primary)
    move(service.matches, id)
    monkeypatch.setattr("server.redis.batched_connection._REPLICAS_TIMEOUT", 0)
    monkeypatch.setattr("server.redis.clock._HEARTBEAT_VALID", 3_600)
    for replica in replicas:
        replica.freeze()
    try:
        with pytest.raises(UnconfirmedError, match=f"0 of the {len(replicas)} replicas"):
            move(service.matches, id)
        assert primary.ask("XLEN", key) == 5
        # Long enough for the replicas to be declared down, which must not let the primary go on alone.
        for _ in range(3):
            for reader in (service, other):
                with pytest.raises(UnconfirmedError):
                    kinds(reader.matches, id)
    finally:
        for replica in replicas:
            replica.thaw()
    assert len(at_last(lambda: kinds(other.matches, id))) == 5


def test_play_and_streams_go_on_after_a_primary_is_killed(replicated, serve):
    one = serve("--redis", replicated.url).ready()
    match = one.client.begin().play(3)
    primary = replicated.primary_of(f"{{{match.id}}}")
    with match.stream("spectator", "?after=6") as events:
        primary.kill()
        try:
            eventually(lambda: match.post("p1", "concede", key="once").status == 200)
            assert next(events)["kind"] == "conceded"
        finally:
            primary.start()
    assert [event["seq"] for event in eventually(lambda: match.get("p1", "/events").json.get("events"))] == [
        *range(1, 8)
    ]
    assert "p@ss" not in one.output and "p%40ss" not in one.output


def test_play_goes_on_without_one_of_two_replicas_or_without_the_sentinels(sentinel_group):
    service = service_on(sentinel_group)
    id = begun(service)
    for nodes in (sentinel_group.replicas_of(sentinel_group.primaries()[0])[:1], sentinel_group.sentinels):
        sentinel_group.settle()
        for node in nodes:
            node.kill()
        try:
            # The count of replicas is then a new one.
            service.store.__exit__()
            at_last(lambda: move(service.matches, id))
        finally:
            for node in nodes:
                node.start()


def test_a_batch_is_answered_though_the_network_splits_it(sentinel_group, monkeypatch):
    store, send = RedisClient(sentinel_group.url), Connection.send_packed_command
    replica = sentinel_group.replicas_of(sentinel_group.primaries()[0])[0]
    store.ask("SET", "split", "whole")

    def in_two(connection, parts, *more, **options):
        data = b"".join(parts)
        # Frozen, so that the second piece comes while a wait is under way.
        replica.freeze()
        for piece in (data[:-5], data[-5:]):
            send(connection, [piece])
            time.sleep(0.02)
        replica.thaw()

    monkeypatch.setattr(Connection, "send_packed_command", in_two)
    assert store.ask("GET", "split") == b"whole"


def awaited(url):
    """A function that counts the replicas as a worker would, with that worker's memory."""
    topology = topology_of(url)

    def count():
        primary = topology.primary("")
        return topology.awaited(primary, topology.location.dial(primary, 5))

    return count


def test_a_replica_that_the_sentinels_miss_cannot_confirm_for_one_that_they_could_promote(sentinel_group):
    primary, count = sentinel_group.primaries()[0], awaited(sentinel_group.url)
    missed, cut_off = sentinel_group.replicas_of(primary)
    assert count() == 2
    try:
        missed.ask("ACL", "SETUSER", "default", "-ping")
        cut_off.ask("CONFIG", "SET", "masterauth", "wrong")
        cut_off.ask("CLIENT", "KILL", "TYPE", "master")
        for sentinel in sentinel_group.sentinels:
            eventually(lambda s=sentinel: "s_down" in str(s.ask("SENTINEL", "REPLICAS", sentinel_group.NAME)))
        assert primary.ask("INFO", "replication")["connected_slaves"] == 1
        assert count() == 2
    finally:
        missed.ask("ACL", "SETUSER", "default", "+ping")
        cut_off.ask("CONFIG", "SET", "masterauth", "p@ss,word")


def test_sentinels_that_forget_the_dead_replicas_or_hang_leave_the_count_as_it_was(tmp_path, monkeypatch):
    with SentinelGroup(tmp_path, replicas=1) as store:
        count = awaited(store.url)
        assert count() == 1
        store.replicas_of(store.primaries()[0])[0].kill()
        for sentinel in store.sentinels:
            sentinel.kill()
            sentinel.start()
        assert count() == 1 and awaited(store.url)() == 0
        for sentinel in store.sentinels:
            sentinel.freeze()
        monkeypatch.setattr("server.redis.topology._FRESH", 0)
        monkeypatch.setattr("server.redis.sentinel.gevent.spawn", (put_off := []).append)
        assert (count(), len(put_off), count(), len(put_off)) == (1, 0, 1, 1)


def test_a_plain_redis_that_takes_no_write_alone_shows_none_alone(own_redis):
    redis = own_redis()
    assert awaited(redis.url)() == 0
    redis.client.config_set("min-replicas-to-write", 1)
    assert awaited(redis.url)() == 1


def test_a_node_that_has_left_the_cluster_is_not_believed(cluster, own_redis):
    left = own_redis(
        **{"cluster-enabled": "yes", "cluster-port": str(free_port()), "requirepass": "p@ss,word"}
    )
    topology = topology_of(cluster.url.replace("@127", f"@127.0.0.1:{left.port},127", 1))
    assert [port for _, port in topology.primaries()] == sorted(node.port for node in cluster.primaries())


def test_evidence_that_is_sent_twice_is_kept_once(service, monkeypatch):
    id, evidence = begun(service), service.matches.evidence
    note = evidence._note
    monkeypatch.setattr(evidence, "_note", lambda *sent: [note(*sent), note(*sent)])
    monkeypatch.setattr(service.matches.clock, "now", lambda: 5)
    for _ in range(2):
        evidence.note(id, "p1", "connected")
    assert entries(evidence.books(id)) == [{"time": 5, "seat": "p1", "kind": "connected"}] * 2


def test_a_match_is_followed_while_its_slot_moves_and_is_found_by_a_scan(cluster):
    service = service_on(cluster)
    ids = [begun(service) for _ in range(6)]
    id, matches = ids[0], service.matches
    key = matches.recorder.key(id)
    target = next(node for node in cluster.primaries() if node is not cluster.primary_of(key))
    assert cluster.migrate(key, target, midway=lambda: move(matches, id)) >= 1
    moved = move(matches, id).header.seq
    assert moved >= 5 and target.ask("XLEN", key) == moved
    assert set(ids) <= set(matches.recorder.ids())


def test_a_round_its_judge_the_archive_and_the_indexes_work_across_shards(cluster, tmp_path, event):
    service = service_on(cluster, tmp_path)
    matches, terms = service.matches, {"game": "kaijudo", "options": {}, "best_of": 1, "clock": None}
    pairings = read_pairings("".join(f"A{n},B{n}\n" for n in range(20)), 1)
    ids = [table["id"] for table in service.rounds.pair(event, 1, terms, pairings, (b"k", b"r"))["tables"]]
    assert len({cluster.primary_of(matches.recorder.key(id)) for id in ids}) > 1
    service.officials.appoint("a1", "Jo", None)
    concede(matches, finished := begun(service))
    matches.evidence.note(finished, "p1", "connected")
    matches.archive(finished, service.config.signer)
    before = matches.floor.all(Filter(event))
    for key in [*service.store.scan("judgecall:{floor}:*"), "judgecall:{officials}"]:
        service.store.ask("DEL", key)
    rebuild(service)
    assert matches.floor.all(Filter(event)) == before and [row["id"] for row in before] == ids
    assert [judge["name"] for judge in service.officials.all()] == ["Jo"]
    matches.restore(finished)
    assert service.store.ask("XLEN", matches.recorder.key(finished)) == 4
    assert len(entries(matches.evidence.books(finished))) == 1


def test_one_full_shard_stops_the_heartbeat(cluster):
    clock = service_on(cluster).matches.clock
    full = next(node for node in cluster.primaries() if node is not cluster.primary_of("{time}"))
    began = clock.beat()
    full.ask("CONFIG", "SET", "maxmemory", 1)
    try:
        with pytest.raises(RedisError, match="takes no writes"):
            clock.beat()
    finally:
        full.ask("CONFIG", "SET", "maxmemory", 0)
    assert clock.beat() >= began


def test_the_settings_of_every_replica_are_checked(replicated):
    replica = replicated.replicas_of(replicated.primaries()[-1])[0]
    replica.ask("CONFIG", "SET", "appendfsync", "everysec")
    try:
        with pytest.raises(StartError, match=f"at 127.0.0.1:{replica.port}, appendfsync is everysec"):
            inspect(replicated.url, accept_loss=False)
    finally:
        replica.ask("CONFIG", "SET", "appendfsync", "always")
    assert inspect(replicated.url, accept_loss=False) == replicated.url


def test_a_plain_url_of_a_cluster_is_taken_for_one(cluster):
    first = cluster.url.partition(",")[0]
    assert inspect(first.replace("+cluster", ""), accept_loss=False) == first


def test_a_plain_url_waits_for_replicas_too_and_must_name_a_primary(sentinel_group, monkeypatch):
    primary = sentinel_group.primaries()[0]
    replica = sentinel_group.replicas_of(primary)[0]
    plain = "redis://:p%40ss%2Cword@127.0.0.1:{}".format
    with pytest.raises(UsageError, match="That is a Sentinel"):
        inspect(f"redis://127.0.0.1:{sentinel_group.sentinels[0].port}", accept_loss=False)
    with pytest.raises(RedisError, match="a replica, not a primary"):
        RedisClient(plain(replica.port)).ask("GET", "any")
    monkeypatch.setattr("server.redis.batched_connection._REPLICAS_TIMEOUT", 0)
    replica.freeze()
    try:
        with pytest.raises(UnconfirmedError, match="1 of the 2"):
            RedisClient(plain(primary.port)).ask("GET", "any")
        assert RedisClient(plain(primary.port), waits=False).ask("GET", "any") is None
    finally:
        replica.thaw()


def test_commands_that_come_together_share_a_batch_and_each_gets_its_own_reply(store, monkeypatch):
    redis, key, batches = RedisClient(store.url), uuid.uuid4().hex, []
    pipeline = BatchedConnection._pipeline
    monkeypatch.setattr(
        BatchedConnection, "_pipeline", lambda self, batch: batches.append(batch) or pipeline(self, batch)
    )

    def ask(*command):
        try:
            return redis.ask(*command)
        except RedisError as error:
            return str(error).split()[0]

    commands = [("INCR", key), ("LLEN", key), ("INCRBY", key, 5)]
    asked = gevent.joinall([gevent.spawn(ask, *command) for command in commands])
    assert [each.value for each in asked] == [1, "WRONGTYPE", 6] and len(batches) == 1


def test_a_tournament_is_run_by_two_workers_and_exported(replicated, tmp_path):
    one, other, id = service_on(replicated), service_on(replicated), uuid.uuid4().hex[:20]
    deck = next(iter(one.config.pools["kaijudo"].starter_decks.values()))
    one.tournaments.create(id, None, "Open", {"game": "kaijudo"}, {"rounds": 1}, check_in=False)
    for name in "ABCDEFGH":
        with one.tournaments.command(
            id, "signup", None, lambda t, now, n=name: t.sign_up("signup", n, deck, now)
        ):
            pass
    try:
        tournament, _ = other.tournaments.pair(id, "admin", None, RoundRequest())
        for match in tournament.state.tables:
            concede(one.matches, match)
        other.tournaments.publish(id, None, Closed(early=False))
        (file := tmp_path / "open.tournament").write_bytes(
            b"".join(other.match_reader.file(tournament, other.config.signer))
        )
    finally:
        other.offload.close()
    one.tournaments.sweep(id)
    report = audit_tournament(file, [one.config.signer.key])
    assert (report.verdict, report.matches, one.tournaments.store.notes(id)) == ("intact", 4, [])
