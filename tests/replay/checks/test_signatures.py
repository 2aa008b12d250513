"""A seat with a key takes only what that key signed, and a file shows who signed what."""

import pytest
from nacl.exceptions import BadSignatureError

from domain.match.match import Match, Stamp
from domain.match.record import pack
from domain.match.refusal import IllegalError, MalformedError, StaleError
from domain.table.seats import OPPONENT, SEATS
from domain.views.cache import events_for
from replay.audit import audit
from replay.matchfile import read
from replay.selfplay import START, next_stamp, play_on, player_for
from tests.domain.match.moves import refused, view
from tests.replay import second_verifier
from tests.replay.forgery import opened, signed_again
from tests.replay.judged import rule
from tests.replay.samples import GAME, SIGNER, file_of, pool, run, save, verified

PLAYERS = {seat: player_for(1, seat) for seat in SEATS}
THIEF = player_for(2, "p1")


def joined(id="m", players=PLAYERS, revision=None):
    options = {"disclose": "by_judge"}
    match = Match.create(id, GAME, bytes(32), Stamp(START), options, 3, revision=revision)
    for seat in SEATS:
        key = players[seat].key if seat in players else None
        match.join(seat, seat, next(iter(pool().starter_decks.values())), seat, next_stamp(match), key=key)
    play_on(match, 6, players)
    return match


def move(match, signer=None):
    """The bot's move, signed as a client does it: from the view and the manual alone."""
    seat, decision, choose = match.bot_choice(1)
    words = ["judgecall move", match.id, seat, view(match, seat)["decision"]["anchor"], decision, *choose]
    return seat, decision, choose, (signer or PLAYERS[seat]).sign(" ".join(words).encode())


def request(match, verb, seat, scope="match"):
    anchor = view(match, seat)["anchor"]
    return PLAYERS[seat].sign(f"judgecall {verb} {match.id} {seat} {anchor} {scope}".encode())


def act(match, seat, decision, choose, signature):
    return match.act(seat, decision, choose, next_stamp(match), signature)


def ended(match):
    rule(match, "award", winner="p1")
    return match


def said(report, name):
    return [(check.result, check.text) for check in report.checks if check.name == name]


def test_the_seats_token_alone_can_neither_move_nor_concede_nor_draw():
    match = joined()
    seat, decision, choose, _ = move(match)
    with refused(match, IllegalError, "signature_needed"):
        act(match, seat, decision, choose, None)
    for forger in (THIEF, PLAYERS[OPPONENT[seat]]):
        with refused(match, IllegalError, "bad_signature"):
            act(match, *move(match, forger))
    for command in (match.concede, match.draw):
        with refused(match, IllegalError, "signature_needed"):
            command(seat, next_stamp(match))
    assert act(match, *move(match)).header.kind == "acted"


def test_a_true_signature_fits_no_other_choice_decision_or_match_and_not_after_a_rewind():
    match, twin = joined(), joined("another")
    while len(match.state.asked.options) < 2 or match.state.asked.most != 1:
        play_on(match, 1, PLAYERS)
    fork = match.version
    seat, decision, choose, signature = move(match)
    with refused(match, IllegalError, "bad_signature"):
        act(match, seat, decision, ["o2" if choose == ["o1"] else "o1"], signature)
    while twin.state.decider != seat:
        play_on(twin, 1, PLAYERS)
    with refused(twin, IllegalError, "bad_signature"):
        act(twin, *twin.bot_choice(1), signature)
    act(match, seat, decision, choose, signature)
    while match.state.decider != seat:
        play_on(match, 1, PLAYERS)
    with refused(match, IllegalError, "bad_signature"):
        act(match, *match.bot_choice(1), signature)
    rule(match, "rewind", to=fork, order="keep")
    with refused(match, StaleError, "decision_closed"):
        act(match, seat, decision, choose, signature)
    with refused(match, IllegalError, "bad_signature"):
        act(match, seat, match.state.decision_id, choose, signature)


def test_a_concession_outlasts_the_opponents_move_but_serves_only_once():
    match = joined()
    waiting = OPPONENT[match.state.decider]
    signature = request(match, "concede", waiting)
    act(match, *move(match))
    for command, scope in ((match.draw, "match"), (match.concede, "game")):
        with refused(match, IllegalError, "bad_signature"):
            command(waiting, next_stamp(match), scope, signature)
    match.concede(waiting, next_stamp(match), "match", signature)
    rule(match, "reopen")
    with refused(match, IllegalError, "bad_signature"):
        match.concede(waiting, next_stamp(match), "match", signature)


def test_a_declined_offer_cannot_be_made_again_and_both_sign_a_draw():
    match = joined()
    seat = match.state.decider
    offer = request(match, "draw", other := OPPONENT[seat])
    match.draw(other, next_stamp(match), "match", offer)
    act(match, *move(match))
    with refused(match, IllegalError, "bad_signature"):
        match.draw(other, next_stamp(match), "match", offer)
    for each in (other, seat):
        match.draw(each, next_stamp(match), "match", request(match, "draw", each))
    assert match.state.result.reason == "agreed by both players"
    assert second_verifier.verify(file_of(match), SIGNER.key, player_keys=[PLAYERS[seat].key])


def test_no_signature_reaches_a_viewer_who_may_not_know_its_choice():
    match = joined()
    seat, *_, signature = sent = move(match)
    act(match, *sent)

    def holds_it(viewer):
        shown = pack([view(match, viewer), events_for(match, viewer, 0, 99)])
        return signature in b"".join([shown, *(r.packed_body for r in read(file_of(match, viewer)).records)])

    viewers = (seat, OPPONENT[seat], "public", "official", "judge")
    assert [viewer for viewer in viewers if holds_it(viewer)] == [seat, "judge"]


def test_verify_says_for_each_seat_whether_it_signed_and_with_which_key(tmp_path):
    match, key = ended(joined(players={"p1": PLAYERS["p1"]})), PLAYERS["p1"].key
    path = save(tmp_path, file_of(match))
    status, report = verified(path, "--player-key", f" {key.upper()}\n")
    signing = [(each["keys"], each["all_signed"]) for each in report["signing"].values()]
    assert (status, signing) == (0, [([key], True), ([None], False)])
    text = run("verify", path).stdout
    assert "{p1} signed every move (".format(**report["players"]) in text and key in text
    assert (
        "{p2} played unsigned".format(**report["players"]) in text
        and len(set(report["players"].values())) == 2
    )
    assert verified(path, "--player-key", THIEF.key)[1]["verdict"] == "altered"
    assert run("verify", path, "--player-key", "c0ffee").exit_code == 2
    for viewer, known in (("p1", True), ("p2", None)):
        assert audit(read(file_of(match, viewer))).signing["p1"].all_signed is known


@pytest.mark.parametrize("signer", [None, THIEF])
@pytest.mark.parametrize("viewer", ["judge", "own"])
def test_a_move_that_the_operator_writes_into_the_log_fails(monkeypatch, signer, viewer):
    match = joined()
    seat, decision, choose, signature = move(match, THIEF)
    with monkeypatch.context() as operator:
        operator.setattr("domain.match.signing.require_signature", lambda *_: None)
        seq = act(match, seat, decision, choose, signer and signature).header.seq
    data = file_of(ended(match), seat if viewer == "own" else viewer)
    report = audit(read(data), [SIGNER.key], player_keys=[PLAYERS[seat].key])
    assert (report.verdict, report.first_bad_event, report.signing[seat].all_signed) == (
        "altered",
        seq,
        False,
    )
    with pytest.raises(BadSignatureError):
        second_verifier.verify(data, SIGNER.key)


@pytest.mark.parametrize("players", [{"p1": THIEF}, {}])
def test_an_operator_who_swaps_or_drops_the_key_on_joining_fails_given_the_players_own(players):
    data = file_of(ended(joined(players=players)))
    assert audit(read(data), [SIGNER.key]).verdict == "intact"
    assert audit(read(data), [SIGNER.key], player_keys=[PLAYERS["p1"].key]).verdict == "altered"
    with pytest.raises(ValueError, match="player key"):
        second_verifier.verify(data, SIGNER.key, player_keys=[PLAYERS["p1"].key])


def test_signatures_fix_the_log_before_them():
    events = opened(ended(joined()))
    events[1]["body"]["name"] = "Somebody else"
    assert audit(read(signed_again(events)), [SIGNER.key]).verdict == "altered"


def test_a_lost_device_is_a_ruling_and_shows_as_a_change_of_key():
    match = joined()
    seat, old = match.state.decider, PLAYERS[match.state.decider].key
    at = rule(match, "new_key", seat=seat, key=THIEF.key)
    with refused(match, IllegalError, "bad_signature"):
        act(match, *move(match))
    act(match, *move(match, THIEF))
    assert view(match)["keys"][seat] == THIEF.key
    data = file_of(ended(match))
    report = audit(read(data), [SIGNER.key])
    assert (report.verdict, report.signing[seat].keys) == ("intact", [old, THIEF.key])
    assert (at, "key") in [(each.event, each.kind) for each in report.interventions]
    assert any(f"{seat}'s key changed" in text for _, text in said(report, "moves"))
    assert audit(read(data), player_keys=[old]).first_bad_event == at + 1
    assert said(audit(read(data), player_keys=[old, THIEF.key]), "player key")[0][0] == "ok"
    assert second_verifier.verify(data, SIGNER.key, player_keys=[old, THIEF.key])


def test_a_seat_without_a_key_plays_unsigned_and_sends_no_signature():
    match = joined()
    seat, decision, choose, signature = move(match)
    rule(match, "new_key", seat=seat, key=None)
    with refused(match, IllegalError, "no_key"):
        act(match, seat, decision, choose, signature)
    act(match, seat, decision, choose, None)
    assert audit(read(file_of(ended(match)))).signing[seat].all_signed is False


@pytest.mark.parametrize("key", ["00" * 32, "ab", PLAYERS["p1"].key.upper(), 7])
def test_what_is_no_key_is_refused(key):
    match = Match.create("m", GAME, bytes(32), Stamp(START))
    with refused(match, MalformedError, "malformed"):
        match.join("p1", "A", next(iter(pool().starter_decks.values())), "", next_stamp(match), key=key)


def test_format_1_refuses_keys():
    with pytest.raises(IllegalError, match="format 1, which has no signed moves"):
        joined(revision=1)
    match = joined(players={}, revision=1)
    with refused(match, IllegalError, "old_format"):
        rule(match, "new_key", seat="p1", key=THIEF.key)
