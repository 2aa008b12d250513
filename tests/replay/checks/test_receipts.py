"""One receipt exposes a rewritten log, and receipts are read however they were saved."""

import json

import pytest

from domain.match.match import Match
from replay import selfplay
from replay.checks.receipts import MOST_BYTES, ReceiptsError, read_receipts
from replay.selfplay import next_stamp
from tests.replay.forgery import opened, signed_again
from tests.replay.samples import (
    SIGNER,
    STRANGER,
    file_of,
    receipts_of,
    run,
    save,
    save_receipts,
    seated,
    short,
    verified,
)


def held(tmp_path, data, receipts, keys=(SIGNER,)):
    trusted = [part for signer in keys for part in ("--key", signer.key)]
    status, report = verified(save(tmp_path, data), *trusted, "--receipts", save_receipts(tmp_path, receipts))
    said = " ".join(check["text"] for check in report["checks"] if check["name"] == "receipts")
    return (status, report["verdict"], report["first_bad_event"]), said


def rewound(match, to):
    again = Match.opened_by(match.records[0])
    for record in match.records[1:to]:
        again.apply(record)
    return again


@pytest.mark.parametrize(
    ("viewer", "verdict"), [("judge", "intact"), ("p1", "partial"), ("public", "partial")]
)
def test_true_receipts_agree_with_a_true_log(tmp_path, viewer, verdict):
    match = short("by_judge")
    found, said = held(tmp_path, file_of(match, viewer), receipts_of(match, "p1") + receipts_of(match, "p2"))
    assert found == (0, verdict, None)
    assert said == "The log agrees with 9 receipts, up to event 10."


def test_a_lawful_move_put_in_place_of_the_players_own_is_exposed_by_one_receipt(tmp_path):
    match = short()
    record = next(
        r for r in match.records[3:9] if len(match.records[r.header.seq - 2].body()["then"]["ask"][4]) > 1
    )
    seq, seat, sent = record.header.seq, record.header.actor, record.body()
    other = rewound(match, seq - 1)
    other.act(seat, sent["decision"], ["o2" if sent["choose"] == ("o1",) else "o1"], next_stamp(other))
    selfplay.play_on(other, 12)
    other.concede("p1", next_stamp(other))
    assert verified(save(tmp_path, file_of(other)), "--key", SIGNER.key)[1]["verdict"] == "intact"

    found, said = held(tmp_path, file_of(other), [SIGNER.receipt(record, match.state)])
    assert found == (1, "altered", seq)
    assert f"is genuine, and gives choose as {list(sent['choose'])}" in said
    assert held(tmp_path, file_of(other), receipts_of(match, "p2")[-1:])[0] == (1, "altered", 10)


def test_any_later_receipt_exposes_a_change_to_an_earlier_event(tmp_path):
    events = opened(short())
    events[1]["body"]["name"] = "Somebody else"
    found, said = held(tmp_path, signed_again(events), receipts_of(short(), "p2")[-1:])
    assert found == (1, "altered", 10)
    assert "rewritten at that event or before" in said


def test_a_log_that_was_given_an_earlier_end_is_exposed(tmp_path):
    other = rewound(short(), 5)
    other.concede("p1", next_stamp(other))
    found, said = held(tmp_path, file_of(other), receipts_of(short(), "p2")[-1:])
    assert found == (1, "altered", 7)
    assert "this log ends before it" in said


def test_receipts_later_than_an_export_in_mid_match_contradict_nothing(tmp_path):
    found, said = held(tmp_path, file_of(rewound(short(), 5), "p2"), receipts_of(short(), "p2"))
    assert found == (0, "partial", None)
    assert "came after this file was made" in said


@pytest.mark.parametrize("field", ["match", "seq", "head", "name", "entropy", "signature", "key_id", "extra"])
def test_a_false_receipt_is_called_false_and_blames_no_event(tmp_path, field):
    receipt = {**receipts_of(short(), "p1")[0], field: 3 if field == "seq" else "AAAA"}
    found, said = held(tmp_path, file_of(short()), [receipt])
    assert found == (1, "altered", None)
    assert ("has another signer" if field == "key_id" else "is false") in said


def test_receipts_from_before_a_change_of_key_need_the_old_key(tmp_path):
    data, receipts = file_of(short(), signer=STRANGER), receipts_of(short(), "p1")
    assert held(tmp_path, data, receipts, [STRANGER, SIGNER])[0] == (0, "intact", None)
    found, said = held(tmp_path, data, receipts, [STRANGER])
    assert found == (1, "altered", None)
    assert "give the old and the new with --key" in said


def test_it_lists_the_moves_for_which_a_player_has_no_receipt(tmp_path):
    *kept, last = receipts_of(short(), "p2")
    assert held(tmp_path, file_of(short()), kept)[1].endswith(
        f"for 1 of Bot with wildfire's events: {last['seq']}"
    )


def test_receipts_of_other_matches_are_passed_over_but_cannot_be_all(tmp_path):
    others = receipts_of(seated(seed=2), "p1")
    assert held(tmp_path, file_of(short()), others + receipts_of(short(), "p1"))[0] == (0, "intact", None)
    result = run("verify", tmp_path / "sample.match", "--receipts", save_receipts(tmp_path, others))
    assert (result.exit_code, "no receipt could be checked" in result.stderr) == (2, True)


RECEIPTS = [{"match": "m", "seq": 2, "name": "Zoë\u2028"}, {"match": "m", "seq": 4}]
LINES = [json.dumps(receipt, ensure_ascii=False) for receipt in RECEIPTS]


@pytest.mark.parametrize(
    "data",
    [
        "\n".join(LINES).encode(),
        "\r\n\r\n".join(["", *LINES, ""]).encode("utf-8-sig"),
        "\r".join(LINES).encode(),
        "".join(f"{line},\n" for line in LINES).replace(": 4", ": 4.0").encode(),
        "\r\n".join(LINES).encode("utf-16"),
        b"".join(line.encode("utf-8-sig") for line in LINES),
        json.dumps(RECEIPTS, indent=2).encode(),
        "".join(json.dumps({"receipt": receipt, "view": {}}, indent=1) for receipt in RECEIPTS).encode(),
    ],
)
def test_receipts_are_read_however_they_were_saved(data):
    assert [receipt.says for receipt in read_receipts(data)] == RECEIPTS


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b" \n", "mine holds no receipts"),
        (b"\x80\x81", "mine is not text"),
        (f"{LINES[1]}\n\n{LINES[1][:-3]}".encode(), "mine, line 3: this is not whole JSON"),
        (f'{LINES[1]}\r\n{{"status": 409}}'.encode(), "mine, line 2: this is not a receipt"),
        (b"[" * 100_000, "mine, line 1: this is not whole JSON"),
        (None, "mine is larger than the limit of 16 MiB"),
    ],
    ids=range(6),
)
def test_a_bad_receipts_file_is_refused_with_its_line(data, says):
    with pytest.raises(ReceiptsError, match=says):
        read_receipts(data or bytes(MOST_BYTES + 1), "mine")
