"""The recorder, against the library's own contract and against a log that has forked."""

import uuid

import pytest
from eventsourcing.persistence import IntegrityError, ProgrammingError
from eventsourcing.tests import persistence
from redis.crc import key_slot

from server.redis.client import RedisClient
from server.store.recorder import ChainedEvent, StreamRecorder


class TestTheLibrarysContract(persistence.AggregateRecorderTestCase):
    @pytest.fixture(autouse=True)
    def _connect(self, store):
        self.redis = RedisClient(store.url)

    def create_recorder(self):
        return StreamRecorder(self.redis, "test")


@pytest.fixture
def recorder(store):
    return StreamRecorder(RedisClient(store.url), "test")


@pytest.fixture
def id():
    return uuid.uuid4().hex


def link(id, version, previous, hash):
    return ChainedEvent(id, version, "acted", hash, previous, hash)


def states(recorder, id):
    return [event.state for event in recorder.select_events(id)]


def test_the_right_version_after_the_wrong_head_is_refused(recorder, id):
    recorder.insert_events([link(id, 1, b"", b"a"), link(id, 2, b"a", b"b")])
    with pytest.raises(IntegrityError):
        recorder.insert_events([link(id, 3, b"another b", b"c")])
    recorder.insert_events([link(id, 3, b"b", b"c")])
    assert states(recorder, id) == [b"a", b"b", b"c"]


def test_a_stream_that_is_gone_is_not_begun_again_in_the_middle(recorder, id):
    with pytest.raises(IntegrityError):
        recorder.insert_events([link(id, 7, b"f", b"g")])
    assert states(recorder, id) == []


def test_an_append_that_meets_its_own_first_try_succeeds_and_adds_nothing(recorder, id):
    events = [link(id, 1, b"", b"a"), link(id, 2, b"a", b"b"), link(id, 3, b"b", b"c")]
    for event in (*events, *events):
        recorder.insert_events([event])
    with pytest.raises(IntegrityError):
        recorder.insert_events([link(id, 2, b"a", b"a rival of b")])
    assert states(recorder, id) == [b"a", b"b", b"c"]


def test_two_aggregates_cannot_be_saved_at_once(recorder, id):
    with pytest.raises(ProgrammingError):
        recorder.insert_events([link(id, 1, b"", b"a"), link("other", 2, b"a", b"b")])
    assert states(recorder, id) == []


def test_the_cluster_slot_of_a_stream_is_that_of_its_id(recorder, id):
    assert key_slot(recorder.key(id).encode()) == key_slot(id.encode())
