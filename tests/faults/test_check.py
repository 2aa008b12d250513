"""The check can fail: a true record of a match passes, and each way of doctoring it is found."""

import json

import pytest

from domain.cards.pool import load_pools
from domain.match.match import Match, Stamp
from domain.match.proof import Signer
from domain.views.cache import events_for, perspective_of
from faults.check import STATUSES, check_floor, check_logs, check_match, verify
from faults.ledger import Played, Sent, Streamed, Viewed, digest
from replay.export import export
from server.store.floor import row_of

ID = "a" * 20
SIGNER = Signer(bytes(32))
NOTE = {"kind": "note", "reason": "Once."}


def over_http(value):
    return json.loads(json.dumps(value))


class Story:
    """A short match, and what honest clients would have recorded of it. Each event is at `time`."""

    def __init__(self, moves=4, notes=1, time=1):
        self.match = match = Match.create(ID, "kaijudo", bytes(32), Stamp(1))
        self.played = Played(ID)
        deck = next(iter(load_pools([])["kaijudo"].starter_decks.values()))
        for seat in ("p1", "p2"):
            self.keep({"name": seat, "entropy": "e"}, match.join(seat, seat, deck, "e", Stamp(1)))
        for number in range(moves):
            seat, decision, choose = match.bot_choice(number)
            self.keep({"decision": decision, "choose": choose}, match.act(seat, decision, choose, Stamp(1)))
        for _ in range(notes):
            self.keep(NOTE, match.rule("j", "Jo", "note", NOTE["reason"], Stamp(time)))
        self.keep({"scope": "match"}, match.concede("p1", Stamp(time)))
        for viewer in ("p1", "p2", "spectator"):
            events = events_for(match, match.viewer(viewer), 0, 100)
            self.played.streams[viewer] = [Streamed(e["seq"], digest(over_http(e))) for e in events]
        self.export = export(match, "judge", SIGNER)

    def keep(self, body, record):
        actor, seq = record.header.actor, record.header.seq
        receipt = SIGNER.receipt(record, self.match.state)
        self.played.sent.append(
            Sent(ID, actor, record.header.kind, body, f"k{seq}", [receipt, dict(receipt)])
        )
        view = over_http(perspective_of(self.match, self.match.viewer(actor)).view())
        self.played.views.append(Viewed(actor, seq, digest(view), seq))

    def found(self, log=None):
        return kinds(check_match(self.played, (log or self).export)[0])


def kinds(findings):
    return {finding.kind for finding in findings}


@pytest.fixture
def story():
    return Story()


def test_a_true_record_has_no_finding(story, tmp_path):
    assert story.found() == set()
    assert verify(tmp_path / "matches", SIGNER.key, {ID: story.export}, [story.played]) == []


def test_an_acknowledged_move_that_the_log_lacks_is_lost(story):
    findings, _ = check_match(story.played, Story(moves=3).export)
    [lost] = [finding.text for finding in findings if finding.kind == "lost"]
    assert "acknowledged as event 7" in lost


def test_a_match_that_is_gone_is_lost(story):
    assert kinds(check_match(story.played, None)[0]) == {"lost"}


def test_a_move_that_was_never_acknowledged_may_be_in_the_log_or_not(story):
    story.played.sent[3].receipts.clear()
    story.played.sent.append(Sent(ID, "p1", "acted", {"decision": "d99", "choose": []}, "k99"))
    assert story.found() == set()


def test_a_ruling_sent_once_and_logged_twice_is_doubled():
    story = Story(notes=2)
    del story.played.sent[-2]
    assert story.found() == {"doubled"}


def test_a_move_that_no_client_sent_is_found(story):
    del story.played.sent[3]
    assert story.found() == {"never_sent"}


def test_a_move_logged_with_another_choice_is_both_lost_and_never_sent(story):
    story.played.sent[3].body["choose"] = ["o99"]
    assert story.found() == {"lost", "never_sent"}


def test_a_retry_with_another_receipt_is_found(story):
    story.played.sent[3].receipts[1]["head"] = "0" * 64
    assert story.found() == {"retry_differs"}


def test_a_move_that_was_shown_and_then_made_afresh_contradicts_receipts_and_streams(story):
    assert story.found(Story(time=2)) == {"receipt_contradicted", "event_contradicted"}


@pytest.mark.parametrize(
    ("doctored", "kind"),
    [
        ({"version": 99}, "view_contradicted"),
        ({"version": 6}, "view_contradicted"),
        ({"actor": "spectator"}, "view_contradicted"),
        ({"acknowledged": 6}, "stale_view"),
    ],
)
def test_a_view_must_be_the_logs_and_no_older_than_a_receipt(story, doctored, kind):
    story.played.views[3] = story.played.views[3]._replace(**doctored)
    assert story.found() == {kind}


@pytest.mark.parametrize(
    ("doctor", "kind"),
    [
        (lambda heard: heard.pop(0), "stream_gap"),
        (lambda heard: heard.pop(4), "stream_gap"),
        (lambda heard: heard.pop(), "stream_gap"),
        (lambda heard: heard.clear(), "stream_gap"),
        (lambda heard: heard.insert(4, heard[3]), "stream_repeat"),
        (lambda heard: heard.append(Streamed(len(heard) + 1, "")), "event_contradicted"),
        (lambda heard: heard.append(heard.pop()._replace(digest="")), "event_contradicted"),
    ],
)
def test_a_stream_must_be_the_log_from_end_to_end(story, doctor, kind):
    doctor(story.played.streams["spectator"])
    assert story.found() == {kind}


def test_an_export_that_is_damaged_or_not_whole_is_not_verified(story):
    for file in (story.export[:-1], export(story.match.until(5), "judge", SIGNER)):
        assert kinds(check_match(story.played, file)[0]) == {"unverified"}


def test_verify_is_given_the_key_and_the_receipts(story, tmp_path):
    exports, other = {ID: story.export}, Signer(b"x" * 32).key
    assert kinds(verify(tmp_path / "key", other, exports, [story.played])) == {"unverified"}
    story.played.sent[3].receipts[1]["signature"] = story.played.sent[4].receipts[0]["signature"]
    assert kinds(verify(tmp_path / "receipt", SIGNER.key, exports, [story.played])) == {"unverified"}


@pytest.mark.parametrize(
    "doctor",
    [
        lambda lists: lists[None].clear(),
        lambda lists: lists["finished"].clear(),
        lambda lists: lists[None].append(lists[None][0]),
        lambda lists: lists[None].append({**lists[None][0], "id": "b" * 20}),
        lambda lists: lists["playing"].append(lists[None][0]),
        lambda lists: lists[None][0].update(result=None),
    ],
)
def test_the_floor_must_list_each_match_once_and_as_its_log_has_it(story, doctor):
    views = {ID: check_match(story.played, story.export)[1]}
    lists = {status: [] for status in STATUSES}
    lists |= {status: [over_http(row_of(story.match))] for status in (None, "finished")}
    assert check_floor(lists, views) == []
    doctor(lists)
    assert kinds(check_floor(lists, views)) == {"floor"}


def test_what_a_server_logs_of_a_loss_or_an_exception_is_a_finding(tmp_path):
    lines = ["ERROR [1] redis_full: Redis is at its maxmemory.", "ERROR [1] events_lost: match a: event 4"]
    (tmp_path / "server-1.log").write_text("\n".join([*lines, "ERROR [1] it failed (KeyError at app.py:7)"]))
    assert [finding.text[10:19] for finding in check_logs(tmp_path)] == ["events_lo", "it failed"]
