"""Archived matches are out of Redis, served all the same, and never lost on the way."""

import os
from itertools import product

import pytest

from domain.match.refusal import StaleError
from server.offload.processes import Offload
from server.runtime.sweeper import index_archive, rebuild, sweep
from server.store.archive import ArchiveError
from server.store.floor import Filter
from server.store.matches import BusyError
from tests.server.within import begun, concede, do, kinds, service_on

KEPT = {"disclose": "by_judge"}


def keys(store, id):
    return {key.decode().partition("}")[2] for key in store.client.keys(f"*{id}*")}


def test_an_archived_match_is_served_as_before_by_every_worker_and_can_be_restored(
    client, twin, store, event
):
    match, judge = client.begin(event={"name": event}).play(6), client.judge()
    match.rule(judge, "warning", seat="p1")
    match.post("p1", "calls/withdraw")
    assert match.post("admin", "archive").problem == (409, "match_not_finished")
    conceded = match.post("p1", "concede", key="k").ok
    match.post("p1", "calls")
    assert match.post("admin", "archive").problem == (409, "call_open")
    match.rule(judge, "answer")

    def served(hosted=match):
        rests = ("", "?at=5", "/events", "/export", "/cards", "/why?event=3&fact=0")
        results = [client.get(f"/v1/{name}?event={event}", judge).ok for name in ("results", "penalties")]
        return [*(hosted.get("p2", rest).data for rest in rests), hosted.get(judge, "/evidence").ok, results]

    before = served(other := match.through(twin))
    assert match.post("admin", "archive").ok == match.post("admin", "archive").ok
    assert other.post("p2", "calls").problem == match.post("p2", "calls").problem == (409, "match_archived")
    assert keys(store, match.id) == {":archived"} and served() == served(other) == before
    assert client.floor(event=event)["matches"][0]["archived"]
    assert match.post("p1", "concede", key="k").ok["receipt"] == conceded["receipt"]
    assert match.post("admin", "restore").status == 200
    assert keys(store, match.id) == {"", ":evidence:p1"} and served() == before
    assert other.rule(judge, "reopen")["status"] == "playing"
    assert not client.floor(event=event, status="playing")["matches"][0]["archived"]


@pytest.fixture
def finished(own_redis, tmp_path, monkeypatch):
    # The file is written in this process, where a test can plant a fault.
    monkeypatch.setattr(Offload, "run", lambda _, function, *arguments, **how: function(*arguments))
    redis = own_redis()
    service = service_on(redis, tmp_path / "archive")
    concede(service.matches, id := begun(service, KEPT))
    return redis, service, id


def archive(service, id):
    return service.config.archive / service.matches.archive(id, service.config.signer)


def test_the_file_is_private_and_synced_with_its_folder_while_redis_still_has_the_match(
    finished, monkeypatch
):
    (redis, service, id), synced = finished, {}
    monkeypatch.setattr(os, "fsync", lambda handle: synced.update({os.fstat(handle).st_ino: keys(redis, id)}))
    file = archive(service, id)
    assert synced[file.stat().st_ino] == synced[file.parent.stat().st_ino] == {""}
    assert file.stat().st_mode & 0o077 == 0
    redis.client.delete(*redis.client.keys("judgecall:{floor}:*"))
    rebuild(service_on(redis, file.parent))
    assert [(row["id"], row["archived"]) for row in service.matches.floor.all(Filter())] == [(id, True)]


@pytest.mark.parametrize("fault", ["no folder named", "a file in its place", "a bad disk", "other rules"])
def test_a_match_whose_file_is_not_sound_stays_in_redis(finished, fault, monkeypatch):
    redis, service, id = finished
    if fault == "no folder named":
        service = service_on(redis)
    elif fault == "a file in its place":
        service.config.archive.touch()
    elif fault == "a bad disk":
        monkeypatch.setattr(os, "fsync", lambda handle: os.path.isfile(handle) and os.ftruncate(handle, 9))
    else:
        monkeypatch.setattr("domain.match.results.OPPONENT", {"p1": "p1"})
    with pytest.raises((ArchiveError, StaleError)):
        service.matches.archive(id, service.config.signer)
    assert keys(redis, id) == {""}


def test_a_ruling_that_lands_while_the_file_is_written_is_kept(finished, monkeypatch):
    redis, service, id = finished
    late = [lambda m, stamp: m.rule("j", "Jo", "note", "Late.", stamp)]
    monkeypatch.setattr(os, "fsync", lambda _: late and do(service_on(redis).matches, id, late.pop()))
    with pytest.raises(BusyError):
        archive(service, id)
    archive(service, id)
    assert kinds(service_on(redis, service.config.archive).matches, id)[-1] == "ruled"


def test_a_missing_or_swapped_file_is_an_error_and_not_an_unknown_match(finished):
    redis, service, id = finished
    concede(service.matches, other := begun(service, KEPT))
    file = archive(service, id)
    for harm in (lambda: file.write_bytes(archive(service, other).read_bytes()), file.unlink):
        harm()
        with pytest.raises(ArchiveError, match=file.name):
            kinds(service_on(redis, file.parent).matches, id)


def floor_keys(redis):
    return {key.decode().rpartition(":")[2] for key in redis.client.keys("judgecall:{floor}:*")}


def listed(floor, wanted, most):
    rows, after = [], ""
    while after is not None:
        page, after, _ = floor.page(wanted, after, most)
        rows += page
    return rows


def test_the_floor_lists_the_same_once_the_archives_rows_have_left_redis(own_redis, tmp_path):
    service = service_on(redis := own_redis(), tmp_path)
    matches, floor = service.matches, service.matches.floor
    places = [None, *({"name": name, "round": n, "table": 1} for name in ("Open", "Cup") for n in (1, 2, 2))]
    ids = [begun(service, KEPT, event=place) for place in places]
    filters = [Filter(*each) for each in product((None, " open"), (None, 2), (None, "finished", "playing"))]

    def everything():
        pages = [
            listed(floor, wanted, most) for wanted in [*filters, Filter(call=True)] for most in (1, 3, 99)
        ]
        return pages, floor.page(Filter(), "", 1).version, floor.changes(0, 99), floor.changes(0, 2)

    for some in (ids[::2], ids[1::2]):
        for id in some:
            concede(matches, id)
            archive(service, id)
        before = everything()
        index_archive(service)
        assert everything() == before and len(before[0][0]) == len(ids)
    assert floor_keys(redis) == {"index", "sifted"}

    matches.restore(ids[1])
    do(matches, ids[1], lambda m, stamp: m.rule("j", "Jo", "reopen", "Again.", stamp))
    assert [row["id"] for row in listed(floor, Filter(status="playing"), 1)] == [ids[1]]
    assert {row["id"] for row in listed(floor, Filter(status="finished"), 1)} == set(ids) - {ids[1]}
    assert [row["archived"] for row in floor.all(Filter()) if row["id"] == ids[1]] == [False]
    assert [row["id"] for _, row in floor.changes(before[1], 99)] == [ids[1]]


def test_a_posting_that_comes_after_its_row_has_left_is_put_right(finished):
    _, service, id = finished
    floor, late = service.matches.floor, service.matches.posting(id)
    archive(service, id)
    index_archive(service)
    floor.mark_built()
    floor.post([late], service.matches.clock.now())
    sweep(service)
    assert [row["archived"] for row in floor.all(Filter())] == [True]


@pytest.mark.parametrize("archived", [True, False])
def test_a_posting_that_archiving_or_restoring_has_overtaken_is_put_right(finished, archived):
    _, service, id = finished
    matches, floor = service.matches, service.matches.floor
    floor.mark_built()
    steps = [lambda: archive(service, id), lambda: matches.restore(id), lambda: archive(service, id)]
    *earlier, last = steps if archived else steps[:2]
    for step in earlier:
        step()
    late = matches.posting(id)
    last()
    # Two sweepers may each have read the match.
    floor.post([late, late], matches.clock.now())
    sweep(service)
    assert [row["archived"] for row in floor.all(Filter())] == [archived]


def test_rows_that_the_first_release_kept_leave_redis_too(finished):
    redis, service, id = finished
    archive(service, id)
    redis.client.delete("judgecall:{floor}:leaving")
    index_archive(service)
    assert floor_keys(redis) == {"index", "sifted"}


@pytest.mark.parametrize("harm", ["deleted", "damaged", "older"])
def test_an_unusable_index_gives_no_partial_results_and_can_be_built_again(finished, harm):
    redis, service, first = finished
    floor = service.matches.floor
    archive(service, first)
    index_archive(service)
    [file] = service.config.archive.glob("*.sqlite")
    older = file.read_bytes()
    concede(service.matches, second := begun(service, KEPT))
    archive(service, second)
    index_archive(service)
    file.unlink() if harm == "deleted" else file.write_bytes(older if harm == "older" else b"x" * 999)
    playing = begun(service)
    assert [row["id"] for row in listed(floor, Filter(), 9)] == [playing]
    for whole in (lambda: floor.all(Filter()), lambda: index_archive(service)):
        with pytest.raises(ArchiveError, match=file.name) as raised:
            whole()
    assert "judgecall:{floor}:*" in raised.value.failure.remedy
    redis.client.delete(*redis.client.keys("judgecall:{floor}:*"))
    sweep(service)
    index_archive(service)
    assert [row["id"] for row in floor.all(Filter())] == [playing, second, first]


def test_a_full_redis_can_make_room_by_archiving(finished):
    redis, service, id = finished
    index_archive(service)
    redis.client.config_set("maxmemory", 1)
    archive(service_on(redis, service.config.archive), id)
    index_archive(service)
    assert not redis.client.exists("judgecall:{floor}:lines")
    assert keys(redis, id) == {":archived"}
    assert [row["archived"] for row in service.matches.floor.all(Filter())] == [True]
