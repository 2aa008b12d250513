"""What Redis acknowledged is remembered outside it, and a loss is told from a store that only moved on."""

import os

from server.redis.heads import Head, Heads
from tests.server.within import begun, concede, move, service_on


def test_the_streams_written_last_are_kept_and_pass_to_the_next_worker(tmp_path, monkeypatch):
    monkeypatch.setattr("server.redis.heads.MOST_STREAMS", 2)
    first, living, heir = Heads(), Heads(), Heads()
    first.keep_in(tmp_path)
    for key, version in (("a", 1), ("b", 1), ("a", 2), ("c", 7)):
        first.note(key, version, b"12345678 and more")
    living.keep_in(tmp_path)
    assert living.all() == []
    os.close(first._file)
    heir.keep_in(tmp_path)
    assert sorted(heir.all()) == [Head("a", 2, b"12345678"), Head("c", 7, b"12345678")]
    assert len(list(tmp_path.iterdir())) == 2


def test_a_lost_event_is_found_even_if_play_has_gone_past_it(own_redis, caplog):
    service = service_on(redis := own_redis())
    matches, heads = service.matches, service.store.heads
    whole, id = begun(service), begun(service)
    for each in (whole, id):
        move(matches, each)
    key = matches.recorder.key(id)
    # As an older backup would have it.
    kept = redis.client.xrange(key, max="3-1")
    redis.client.delete(key)
    for entry, fields in kept:
        redis.client.xadd(key, fields, entry)
    concede(matches, id)
    service.losses.search(heads.all())
    assert service.losses.failures() == []
    service.losses.search(heads.overwritten)
    [failure] = service.losses.failures()
    assert failure.detail == f"The store has lost acknowledged events of match {id}."
    assert "event 4 was acknowledged, and another has its number" in caplog.text


def test_a_loss_is_reported_once_and_again_if_a_backup_brings_back_only_a_part(own_redis, tmp_path, caplog):
    first = service_on(redis := own_redis())
    first.store.heads.keep_in(tmp_path)
    move(first.matches, id := begun(first))
    backup = redis.client.xrange(key := first.matches.recorder.key(id), max="3-1")
    redis.client.delete(key)
    for _ in range(2):
        first.losses.search(first.store.heads.all())
    os.close(first.store.heads._file)
    (restarted := service_on(redis)).store.heads.keep_in(tmp_path)
    restarted.losses.search(restarted.store.heads.all())
    for entry, fields in backup:
        redis.client.xadd(key, fields, entry)
    restarted.losses.search(restarted.store.heads.all())
    said = [message.rpartition(", and ")[2] for message in caplog.messages if "events_lost" in message]
    assert said == ["all are gone", "it ends at 3"]
