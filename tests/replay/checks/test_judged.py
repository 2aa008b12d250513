"""`verify` on matches that a judge has had a hand in, honest and forged."""

import json
import random
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.engine.settings import FORMAT
from domain.games import GAMES, ruleset
from domain.match.match import Match, Stamp
from domain.views.cache import perspective_of
from replay import selfplay
from replay.audit import audit, first_disagreement
from replay.checks import cpu_budget
from replay.matchfile import read, write
from replay.selfplay import next_stamp
from tests.replay import second_verifier
from tests.replay.checks.test_audit import garble
from tests.replay.forgery import chained, facts_of, opened, signed_again
from tests.replay.judged import judged, rule
from tests.replay.samples import (
    GAME,
    SIGNER,
    file_of,
    finished,
    pool,
    receipts_of,
    run,
    save,
    save_receipts,
    short,
    verified,
)

KEY = ("--key", SIGNER.key)


def copy_of(match, version=None):
    again = Match.opened_by(match.records[0])
    for record in match.records[1:version]:
        again.apply(record)
    return again


@pytest.mark.slow
@pytest.mark.parametrize("order", ["keep", "reshuffle"])
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=4)
@given(share=st.floats(0, 1), viewer=st.sampled_from(["p1", "p2", "public"]))
def test_after_a_rewind_to_any_decision_the_match_plays_to_its_end_and_verifies(game, order, share, viewer):
    match = copy_of(finished(game, "by_judge"))
    to = 3 + int(share * (match.version - 4))
    rule(match, "rewind", to=to, order=order)
    tables = [perspective_of(match, "public", at).view()["table"] for at in (to, match.version)]
    if order == "reshuffle":
        for card in (card for table in tables for zone in table["zones"] for card in zone["cards"]):
            if "name" not in card:
                del card["handle"]
    assert tables[0] == tables[1]
    selfplay.play_on(match)
    whole, own = read(file_of(match)), read(file_of(match, viewer))
    assert [audit(file, [SIGNER.key]).verdict for file in (whole, own)] == ["intact", "partial"]
    assert first_disagreement(own, whole) is None
    assert second_verifier.verify(file_of(match), SIGNER.key)[0] == match.version


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("viewer", "verdict"), [("judge", "intact"), ("p2", "partial")])
def test_all_that_was_not_ordinary_play_is_listed_and_every_receipt_holds(tmp_path, game, viewer, verdict):
    match, at = judged(game)
    receipts = [receipt for actor in ("p1", "p2", "judge:ines") for receipt in receipts_of(match, actor)]
    path = save(tmp_path, file_of(match, viewer))
    status, report = verified(path, *KEY, "--receipts", save_receipts(tmp_path, receipts))
    assert (status, report["verdict"]) == (0, verdict)
    assert f"agrees with {len(receipts)} receipts" in report["checks"][-1]["text"]
    assert second_verifier.verify(path.read_bytes(), SIGNER.key, receipts)[0] == match.version
    listed = {each["event"]: each for each in report["interventions"]}
    assert {name: listed[seq]["kind"] for name, seq in at.items() if name != "fork"} == {
        **dict.fromkeys(["look", "warning", "resume"], "ruling"),
        **dict.fromkeys(["keep", "reshuffle"], "rewind"),
        **dict.fromkeys(["outage", "add_time"], "time"),
        "call": "call",
        "correction": "correction",
        "timeout": "timeout",
        "reopen": "reopening",
    }
    assert (listed[at["warning"]]["superseded_by"], listed[at["timeout"]]["abandoned"]) == (
        at["resume"],
        True,
    )
    assert "goes from Player 1's deck to" in listed[at["correction"]]["text"]
    assert ("I was shown a card" in json.dumps(report)) == (viewer == "judge")
    printed = run("verify", path, *KEY).stdout
    assert all(each["text"] in printed for each in listed.values())
    assert f"Not all of it was ordinary play. See the notes on: rewind ({at['keep']})," in printed


def body(**changes):
    return lambda event: event["body"].update(changes)


def back_to(seq):
    return lambda event: event["body"]["then"]["back"].__setitem__(0, seq)


def fact(event):
    return event["body"]["then"]["facts"][0]


FORGERIES = {
    "a rewind that lands elsewhere": ("keep", back_to(4)),
    "a rewind to the future": ("keep", back_to(10**9)),
    "a rewind that wins a game": ("keep", lambda e: e["body"]["then"]["back"][3].append(["p1", "a gift"])),
    "a rewind by a player": ("keep", lambda e: e.update(actor="p1")),
    "a rewind passed off as a note": ("keep", body(ruling="note")),
    "a reshuffle passed off as none": ("reshuffle", body(order="keep")),
    "a reshuffle left out": ("keep", body(order="reshuffle")),
    "a stacked reshuffle": ("reshuffle", lambda e: fact(e)[5].reverse()),
    "a reshuffle of other places": ("reshuffle", lambda e: fact(e)[3].reverse()),
    "a correction that does something else": ("correction", body(zone="hand")),
    "a correction that does more": (
        "correction",
        lambda e: e["body"]["then"]["facts"].append(["count", ["ruling", None], "turn", 9]),
    ),
    "a correction passed off as play": ("correction", lambda e: fact(e).__setitem__(1, ["turn", None])),
    "a flag that falls early": ("timeout", lambda e: e.update(time=e["time"] - 1)),
    "a flag called by a player": ("timeout", lambda e: e.update(actor="p2")),
    "a flag with another result": ("timeout", lambda e: e["body"]["then"].update(result=[None, "time"])),
    "more time given back than passed": ("outage", body(lost=92_000)),
    "a reopening that goes further back": ("reopen", back_to(4)),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_that_is_chained_and_signed_gives_exit_3_and_names_the_event(tmp_path, name):
    (match, at), (where, change) = judged(), FORGERIES[name]
    events = opened(match)
    change(events[at[where] - 1])
    status, report = verified(save(tmp_path, signed_again(events)), *KEY)
    assert (status, report["verdict"], report["first_bad_event"]) == (3, "rules_differ", at[where])


def test_a_move_after_the_flag_should_have_fallen_is_named():
    events = opened(judged()[0])
    for event in events[4:]:
        event["time"] += 4_000_000
    report = audit(read(signed_again(events)))
    assert (report.verdict, report.first_bad_event) == ("rules_differ", 5)


@pytest.mark.parametrize(
    "terms",
    [
        {"clock": {"seconds": 0, "increment": 0}},
        {"clock": {"seconds": 3_000, "increment": -2}},
        {"clock": {"seconds": 3_000, "increment": 2, "odds": 5}},
        {"event": {"name": " ", "round": 1, "table": 1, "players": None}},
        {"event": {"name": "Open", "round": 0, "table": 1, "players": None}},
    ],
)
def test_terms_that_no_server_accepts_are_named(terms):
    events = opened(judged()[0])
    events[0]["body"].update(terms)
    report = audit(read(signed_again(events)))
    assert (report.verdict, report.first_bad_event) == ("rules_differ", 1)


@pytest.mark.parametrize("kind", ["reshuffle", "shuffle"])
def test_a_stacked_order_in_or_after_a_reshuffle_is_found_without_the_rules_too(kind):
    events = opened(judged()[0])
    seq, found = list(facts_of(events, kind))[-1]
    found[-1].reverse()
    checks = {check.name: check.text for check in audit(read(signed_again(events))).checks}
    assert f"at event {seq} is not the one that the seed gives" in checks["shuffles"]
    with pytest.raises(ValueError, match=f"^{kind}"):
        second_verifier.verify(signed_again(events), SIGNER.key)


def test_a_file_from_before_a_reopening_is_contradicted_by_nothing_later(tmp_path):
    match, at = judged()
    earlier = save(tmp_path, file_of(copy_of(match, at["timeout"])), "earlier.match")
    receipts = save_receipts(tmp_path, receipts_of(match, "p2"))
    status, report = verified(earlier, save(tmp_path, file_of(match)), *KEY, "--receipts", receipts)
    assert (status, report["verdict"]) == (0, "intact")
    assert "must show a judge reopening the match" in json.dumps(report)


def test_only_a_call_can_come_straight_after_an_undisclosed_end(tmp_path):
    ended, called, played = (copy_of(short("by_judge"), version) for version in (None, None, 9))
    called.call("p1", "That was a misclick", next_stamp(called))
    selfplay.play_on(played, 2)
    for later, expected in ((called, (0, None)), (played, (1, 11))):
        receipts = [SIGNER.receipt(later.records[n], ended.state) for n in (1, 10)]
        path = save(tmp_path, file_of(ended))
        status, report = verified(path, *KEY, "--receipts", save_receipts(tmp_path, receipts))
        assert (status, report["first_bad_event"]) == expected
    assert first_disagreement(read(file_of(ended)), read(file_of(called))) is None


def test_a_no_show_a_forfeited_game_and_a_void_verify_and_replay(tmp_path):
    terms = {"options": {"no_show": 60}, "best_of": 3, "event": {"name": "Open"}}
    match = Match.create("late", GAME, bytes(32), Stamp(selfplay.START), **terms)
    deck = next(iter(pool().starter_decks.values()))
    match.join("p1", "Early", deck, "", next_stamp(match))
    match.keep_time(match.state.deadline)
    assert "Player 2 did not join" in audit(read(file_of(match))).summary
    rule(match, "reopen")
    rule(match, "game_loss", seat="p2")
    match.join("p2", "Late", deck, "", next_stamp(match))
    selfplay.play_on(match, 4)
    rule(match, "void")
    path = save(tmp_path, file_of(match))
    status, report = verified(path, *KEY)
    assert (status, report["summary"].endswith("so it has no result.")) == (0, True)
    assert "A judge has voided the match, so it has no result." in run("replay", path).stdout
    assert second_verifier.verify(file_of(match), SIGNER.key)[0] == match.version


def test_cards_are_found_under_another_spelling_and_among_other_games(tmp_path):
    path, folder = save(tmp_path, file_of(short())), tmp_path / "cards"
    folder.mkdir()
    for game in GAMES:
        text = (ruleset(game).folder / "starter" / "cards.toml").read_text(encoding="utf-8")
        for name in short().records[1].body()["cards"] if game == GAME else ():
            text = text.replace(f'["{name}"]', f'["{name.upper()}"]')
        (folder / f"{game}.toml").write_text(text, encoding="utf-8")
    result = run("verify", path, *KEY, "--cards", folder)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "are those that you gave" in result.stdout


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_fault_in_a_games_own_code_is_not_blamed_on_the_file(tmp_path, monkeypatch, command):
    path = save(tmp_path, file_of(short()))

    def faulty(name):
        raise TypeError("our own fault")

    monkeypatch.setattr(import_module("domain.games"), "_imported", faulty)
    with pytest.raises(TypeError, match="our own fault"):
        run(command, path)


def test_a_pinned_effect_that_never_ends_is_stopped_at_the_limit(monkeypatch):
    monkeypatch.setattr(cpu_budget, "EVENT_SECONDS", 0.3)
    events = opened(finished("kaijudo"))
    on_entering = ["when", [["on", "enters", ["self"], None, None]], ["effect", ["draw", 10**15]]]
    for card in (card for join in events[1:3] for card in join["body"]["cards"].values()):
        card["abilities"] = [each for each in card["abilities"] if each[1][0] != "when"] + [[0, on_entering]]
    report = audit(read(signed_again(events)))
    assert report.verdict == "unreadable"
    assert "more than the limit of 0.3 seconds of processor time to execute event" in report.checks[-1].text


def test_a_redacted_file_with_a_later_kind_of_ruling_is_newer():
    match, at = judged()
    events = opened(read(file_of(match, "p1")))
    events[at["look"] - 1]["body"]["ruling"] = "later"
    assert audit(read(write(chained(events), "p1", True, SIGNER))).verdict == "newer"


@pytest.mark.slow
@pytest.mark.parametrize("viewer", [None, "p1"])
def test_nonsense_in_a_ruling_never_gives_a_traceback(tmp_path, viewer):
    luck, (match, at) = random.Random(6), judged()
    source = read(file_of(match, viewer or "judge"))
    for _ in range(25):
        events = opened(source)
        garble(events[luck.choice(list(at.values())) - 1]["body"], luck)
        path = save(tmp_path, write(chained(events), viewer, True, SIGNER, FORMAT))
        assert verified(path)[0] in (0, 1, 2, 3)
        assert run("replay", path, *luck.choice([[], ["--since", 5]])).exit_code in (0, 2)
