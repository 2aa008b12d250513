"""Why not, from a match file: in one command, and at the stepper's prompt."""

import json

from domain.views.cache import perspective_of
from replay.matchfile import read
from replay.terminal.transcript import why_not_lines
from replay.why_not import reasons, why_not
from tests.replay.judged import judged
from tests.replay.samples import as_json, file_of, run, save, short
from tests.replay.terminal.test_stepper import stepping


def held(match, seat, at):
    return f"c{perspective_of(match, seat, at).table.zones[f'{seat}.hand'].cards[0].handle}"


def test_the_command_and_the_stepper_give_what_the_live_match_gave(tmp_path):
    match, at = short(), 6
    card, path = held(match, "p1", at), save(tmp_path, file_of(match))
    live = reasons(match.until(at), perspective_of(match, "p1", at), card)
    flags = ("replay", path, "--as", "p1", "--at", at, "--why-not", card)
    assert live["reasons"] and json.loads(run(*flags, "--json").stdout) == as_json(live)
    assert run(*flags).stdout.splitlines() == list(why_not_lines(live, match.state.seat_names()))
    do = stepping(match, at=at)
    do("as p1")
    for command in ("why not", "why-not", "wn"):
        assert (
            do(f"{command} {card}").split() == " ".join(why_not_lines(live, match.state.seat_names())).split()
        )


def test_what_cannot_be_answered_is_refused_with_the_cause(tmp_path):
    whole = save(tmp_path, file_of(short()))
    redacted = save(tmp_path, file_of(short("by_judge"), "p1"), "own.match")
    hidden = held(short(), "p2", 6)
    for flags, words in (
        ((redacted, "--at", 6, "--why-not", held(short(), "p1", 6)), "redacted"),
        ((whole, "--why-not", hidden), "No decision of a game was open"),
        ((whole, "--as", "p1", "--at", 6, "--why-not", hidden), "No card that you can see"),
        ((whole, "--as", "p1", "--at", 6, "--why-not", "c9999"), "No card that you can see"),
        ((whole, "--at", 999, "--why-not", hidden), "events run from"),
        ((whole, "--why-not", hidden, "--why", "3.0"), "only one of"),
    ):
        done = run("replay", *flags)
        assert (done.exit_code, words in done.output) == (2, True), done.output


def test_a_decision_that_a_rewind_abandoned_or_asked_again_can_be_asked_about():
    match, at = judged()
    file = read(file_of(match))
    card = held(match, "p1", at["fork"])
    first, again = (why_not(file, "p1", card, seq) for seq in (at["fork"], at["keep"]))
    assert first["reasons"] == again["reasons"] != []
    assert first["decision"]["id"] != again["decision"]["id"]
    abandoned = at["fork"] + 1
    assert why_not(file, "p1", held(match, "p1", abandoned), abandoned)["reasons"]
