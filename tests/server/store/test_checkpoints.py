"""A checkpoint changes what a long match costs, and never what is served."""

import pytest

from domain.games import ruleset
from domain.match.match import BrokenChainError
from domain.views.perspective import Perspective
from server.offload.processes import Offload
from server.store.checkpoints import is_whole
from server.store.loading import opened
from tests.domain.games.zumbi.arena import unit
from tests.server.within import asker, begun, concede, dawdle, do, kinds, move, service_on

SPACING = 8


def rule(matches, id, kind, **details):
    return do(matches, id, lambda match, stamp: match.rule("j", "Jo", kind, "So.", stamp, **details))


@pytest.fixture
def service(store, tmp_path, monkeypatch):
    """Its checkpoints are close, and written in this process."""
    for module in ("checkpoints", "checkpointing", "loading"):
        monkeypatch.setattr(f"server.store.{module}.SPACING", SPACING)
    for module in ("checkpoints", "checkpointing"):
        monkeypatch.setattr(f"server.store.{module}.FIRST", 2 * SPACING)
    monkeypatch.setattr("domain.views.cache.NEAR", 2)
    monkeypatch.setattr(Offload, "run", lambda _, function, *arguments, **how: function(*arguments))
    return service_on(store, tmp_path)


@pytest.fixture
def long_match(service):
    """Of 61 events, with a rewind across checkpoints."""
    id = begun(service, {"disclose": "by_judge"})
    for seq in range(4, 62):
        if seq == 43:
            rule(service.matches, id, "rewind", to=21, order="reshuffle")
        else:
            dawdle(service.matches, id)
    service.matches._writer._writer.join()
    return service, id


def served(store, id, *more):
    """By a worker that has just started."""
    opened.cache_clear()
    ask = asker(service_on(store), id)
    rests = [
        "",
        "/cards",
        "/events?after=50",
        "/events",
        "/export",
        *(f"?at={n}" for n in range(1, 62, 3)),
        *more,
    ]
    replies = {(who, rest): ask(rest, who) for who in ("p1", "p2", "spectator") for rest in rests}
    assert all(reply.status_code == 200 for reply in replies.values())
    return {key: reply.data for key, reply in replies.items()}


def test_all_is_served_alike_with_checkpoints_and_without(long_match, store, monkeypatch):
    service, id = long_match
    events = asker(service, id)("/events").json["events"]
    whys = [f"/why?event={each['seq']}&fact={each['facts'][-1]['n']}" for each in events if each["facts"]]
    with_them = served(store, id, *whys)
    assert store.client.delete(service.matches.checkpoints.key(id))
    monkeypatch.setattr("server.store.checkpointing.FIRST", 1_000)
    assert served(store, id, *whys) == with_them


@pytest.mark.parametrize("rest", ["", "?at=35", "/events?after=58"])
def test_a_first_look_folds_and_fetches_only_what_follows_a_checkpoint(rest, long_match, store, monkeypatch):
    folded, witness, fresh = [], Perspective.witness, service_on(store)
    monkeypatch.setattr(
        Perspective, "witness", lambda seen, record: folded.append(record) or witness(seen, record)
    )
    assert asker(fresh, long_match[1])(rest, "p1").status_code == 200
    assert 0 < len(folded) < SPACING
    with fresh.matches.read(long_match[1]) as match:
        assert sum(record is not None for record in match.records._records) <= 2 * SPACING


def test_a_match_from_a_checkpoint_plays_on_is_rewound_and_passes_the_archives_audit(
    long_match, store, tmp_path
):
    (_, id), fresh = long_match, service_on(store, tmp_path)
    dawdle(fresh.matches, id)
    with fresh.matches.read(id) as match:
        assert not is_whole(match)
    rule(fresh.matches, id, "rewind", to=10, order="keep")
    dawdle(fresh.matches, id)
    concede(fresh.matches, id)
    fresh.matches.archive(id, fresh.config.signer)
    assert len(kinds(fresh.matches, id)) == 65 and not store.client.exists(fresh.matches.checkpoints.key(id))


def test_tokens_are_served_alike_from_a_checkpoint_and_play_on(service, store, tmp_path, monkeypatch):
    maker = unit("Maker", "When played, summon a 1/1 Rat. When this attacks, summon a copy of the target.")
    monkeypatch.setattr(type(ruleset("zumbi")), "deck_problems", lambda *_: [])
    id = begun(service, game="zumbi", deck=("Makers", {maker: 24}))
    for _ in range(4, 36):
        move(service.matches, id)
    service.matches._writer._writer.join()

    def views():
        opened.cache_clear()
        ask = asker(service_on(store), id)
        return [ask(rest, who).json for who in ("p1", "spectator") for rest in ("", "/cards", "?at=25")]

    fresh = service_on(store, tmp_path)
    for _ in range(3):
        move(fresh.matches, id)
    with fresh.matches.read(id) as match:
        assert not is_whole(match) and match.state.status == "playing"
    with_them = views()
    assert all("1/1 Rat token" in str(each) for each in with_them)
    assert store.client.delete(service.matches.checkpoints.key(id))
    monkeypatch.setattr("server.store.checkpointing.FIRST", 1_000)
    assert views() == with_them


@pytest.mark.parametrize("harm", ["changed", "of another viewer"])
def test_an_unsound_checkpoint_is_passed_over(harm, long_match, store):
    service, id = long_match
    key, before = service.matches.checkpoints.key(id), served(store, id)
    stored = store.client.hgetall(key)
    for field, value in stored.items():
        swapped = stored[b"judge " + field.split()[-1]] if b" " in field else stored[b"judge 16"]
        store.client.hset(key, field, value[:-1] if harm == "changed" else swapped)
    assert served(store, id) == before


def test_an_edited_event_behind_a_checkpoint_is_not_served(long_match, store):
    service, id = long_match
    key = service.matches.recorder.key(id)
    entries = store.client.xrange(key)
    store.client.delete(key)
    for entry, fields in entries:
        state = fields[b"state"]
        store.client.xadd(
            key, {**fields, b"state": state.replace(b"d3", b"d9") if entry == b"4-1" else state}, entry
        )
    with pytest.raises(BrokenChainError):
        kinds(service_on(store).matches, id)


def test_missing_checkpoints_are_written_again_once_the_match_is_read(long_match, store):
    service, id = long_match
    fields = set(store.client.hkeys(key := service.matches.checkpoints.key(id)))
    store.client.delete(key)
    kinds((fresh := service_on(store)).matches, id)
    fresh.matches._writer._writer.join()
    assert set(store.client.hkeys(key)) == fields and len(fields) == 1 + 5 * 7


def test_an_earlier_checkpoint_serves_while_the_latest_are_yet_to_be_written(long_match, store):
    service, id = long_match
    store.client.hdel(service.matches.checkpoints.key(id), "p1 56", "p1 48", "p1 40")
    with service.matches.read(id) as match:
        assert service.matches.checkpoints.perspective(match.records, "p1", 61).version == 24
