"""The verdicts of `verify`, above all on logs that were rewritten by somebody who holds the server's key."""

import json
import random
import subprocess
import sys
from dataclasses import replace
from importlib import import_module

import pytest

from domain.engine.settings import FORMAT
from domain.games import GAMES, ruleset
from domain.match.match import Match
from domain.match.proof import deck_hash
from domain.match.record import pack
from domain.views.cache import perspective_of
from replay import selfplay
from replay.audit import audit
from replay.matchfile import read, write
from replay.selfplay import next_stamp
from tests.replay.forgery import chained, facts_of, opened, signed_again
from tests.replay.samples import (
    GAME,
    SIGNER,
    STRANGER,
    file_of,
    finished,
    pool,
    run,
    save,
    seated,
    short,
    verified,
)

KEY = ("--key", SIGNER.key)


def texts(report, name):
    return " ".join(check["text"] for check in report["checks"] if check["name"] == name)


def forged(tmp_path, events, **seal):
    status, report = verified(save(tmp_path, signed_again(events, **seal)), *KEY)
    return status, report["verdict"], report["first_bad_event"]


@pytest.mark.parametrize("game", GAMES)
def test_an_honest_match_is_intact_with_each_check_on_a_line(tmp_path, game):
    result = run("verify", save(tmp_path, file_of(finished(game))), *KEY)
    assert result.exit_code == 0
    checks = [line.split()[:2] for line in result.stdout.splitlines()[2:-1]]
    names = ["chain", "signature", "seed", "decks", "rules", "shuffles"]
    assert checks == [["ok", name] for name in names] + [["note", "entropy"], *[["note", "moves"]] * 2]
    assert "Verdict: intact." in result.stdout


def test_the_verdict_on_a_signer(tmp_path):
    path = save(tmp_path, file_of(short()))
    for keys, expected in [
        ((), (0, "signer_unchecked")),
        (("--key", STRANGER.key), (1, "altered")),
        (("--key", STRANGER.key, "--key", f" {SIGNER.key.upper()}\n"), (0, "intact")),
    ]:
        status, report = verified(path, *keys)
        assert (status, report["verdict"]) == expected
    assert "The signer is unchecked" in run("verify", path).stdout
    wrong = run("verify", path, "--key", "abc")
    assert (wrong.exit_code, "64 hexadecimal digits" in wrong.stderr) == (2, True)


@pytest.mark.parametrize("game", GAMES)
def test_an_impossible_outcome_gives_exit_3_and_both_outcomes(tmp_path, game):
    events = opened(finished(game))
    seq, fact = [(seq, fact) for seq, fact in facts_of(events, "count") if fact[2] == "turn"][2]
    fact[3] = 9
    path = save(tmp_path, signed_again(events))
    status, report = verified(path, *KEY)
    assert (status, report["verdict"], report["first_bad_event"]) == (3, "rules_differ", seq)
    assert (report["outcomes"]["logged"][0], report["outcomes"]["rules"][0]) == ("Turn: 9.", "Turn: 3.")
    assert ["Turn:", "9.", "|", "Turn:", "3."] in map(str.split, run("verify", path).stdout.splitlines())


@pytest.mark.parametrize(
    ("seq", "change"),
    [
        (1, lambda event: event["body"].update(then={"result": ["p1", "a gift"]})),
        (1, lambda event: event["body"].update(best_of=2)),
        (1, lambda event: event["body"].update(revision=0)),
        (1, lambda event: event["body"]["options"].update(max_turns=-1)),
        (1, lambda event: event.update(actor="p1")),
        (5, lambda event: event.update(actor={"p1": "p2", "p2": "p1"}[event["actor"]])),
        (5, lambda event: event.update(kind="created")),
        (5, lambda event: event["body"].update(choose=["o999"])),
        (5, lambda event: event["body"].update(decision="d1")),
        (5, lambda event: event["body"]["then"]["ask"][4].append(["win", None, None, None, None])),
        (10, lambda event: event["body"]["then"].update(result=["p2", "p2 conceded"])),
        (10, lambda event: event.update(kind="draw_agreed")),
    ],
)
def test_what_the_rules_do_not_allow_is_named(tmp_path, seq, change):
    events = opened(short())
    change(events[seq - 1])
    assert forged(tmp_path, events) == (3, "rules_differ", seq)


def test_a_rigged_shuffle_is_found_without_the_rules_too(tmp_path):
    events = opened(short())
    seq, (*_, order) = next(facts_of(events, "shuffle"))
    order[0], order[-1] = order[-1], order[0]
    status, report = verified(save(tmp_path, signed_again(events)), *KEY)
    assert (status, report["first_bad_event"]) == (3, seq)
    assert "is not the one that the seed gives" in texts(report, "shuffles")


@pytest.mark.parametrize(
    ("seq", "change"),
    [
        (1, lambda body: body.update(seed=bytes(32))),
        (1, lambda body: body.update(commitment="0" * 64)),
        (4, lambda body: body.update(salt=bytes(16))),
        (2, lambda body: body.update(deck_hash="0" * 64)),
        (2, lambda body: body.update(deck_salt="00", deck_hash=deck_hash("00", body["deck"]))),
    ],
)
def test_a_broken_commitment_is_an_alteration(tmp_path, seq, change):
    events = opened(short())
    change(events[seq - 1]["body"])
    assert forged(tmp_path, events) == (1, "altered", seq)


def test_a_card_listed_twice_cannot_slip_past_the_limits(tmp_path):
    events = opened(short())
    body = events[1]["body"]
    del body["cards"][body["deck"][1][0]]
    body["deck"][1][0] = body["deck"][0][0]
    body.update(deck_hash=deck_hash(body["deck_salt"], body["deck"]))
    _, report = verified(save(tmp_path, signed_again(events)))
    assert report["first_bad_event"] == 2
    assert "does not list each of its pinned cards once" in texts(report, "decks")


@pytest.mark.parametrize("over", [True, False])
def test_a_whole_log_cut_short_and_signed_again_is_altered(tmp_path, over):
    assert forged(tmp_path, opened(short())[:7], over=over) == (1, "altered", 8)


def test_a_log_whose_time_runs_backwards_is_altered(tmp_path):
    events = opened(short())
    events[5]["time"] = 0
    assert forged(tmp_path, events) == (1, "altered", 6)


@pytest.mark.parametrize(
    "change",
    [
        lambda events: events[0]["body"].update(format=FORMAT + 1),
        lambda events: events[0]["body"].update(game="a later game"),
        lambda events: events[0]["body"].update(revision=ruleset(GAME).revision + 1),
        lambda events: events[0]["body"]["options"].update(a_later_option=True),
        lambda events: events[9].update(kind="a later kind"),
        lambda events: (
            events[9].update(kind="ruled", actor="judge:a") or events[9]["body"].update(ruling="later")
        ),
    ],
)
def test_what_a_later_version_wrote_is_newer(tmp_path, change):
    events = opened(short())
    change(events)
    assert forged(tmp_path, events) == (2, "newer", None)


@pytest.mark.parametrize(
    ("entropy", "says"), [(("", ""), "No player gave entropy"), (("", "x"), "Only p2 gave entropy")]
)
@pytest.mark.parametrize("viewer", ["judge", "public"])
def test_it_says_who_gave_no_entropy(tmp_path, entropy, says, viewer):
    match = Match.opened_by(short("by_judge").records[0])
    for seat, given in zip(("p1", "p2"), entropy, strict=True):
        match.join(seat, seat, next(iter(pool().starter_decks.values())), given, next_stamp(match))
    match.concede("p1", next_stamp(match))
    assert says in run("verify", save(tmp_path, file_of(match, viewer))).stdout


def test_a_best_of_three_with_rulings_verifies_and_lists_them(tmp_path):
    match = seated(best_of=3, disclose="by_judge")
    for _ in range(2):
        selfplay.play_on(match, 4)
        match.rule("j", "Ines", "note", "Slow play", next_stamp(match))
        match.draw("p1", next_stamp(match), "game")
        match.draw("p2", next_stamp(match), "game")
    selfplay.play_on(match, 4)
    match.rule("j", "Ines", "award", "p1 left", next_stamp(match), winner="p2")
    status, report = verified(save(tmp_path, file_of(match)), *KEY)
    assert (status, report["verdict"], match.state.game_number) == (0, "intact", 3)
    assert texts(report, "ruling").count("note, by Ines. Reason: Slow play") == 2
    assert f"Event {match.version}: award (Bot with wildfire), by Ines. Reason: p1 left" in texts(
        report, "ruling"
    )


def test_a_crash_is_never_passed_off_as_play(tmp_path, monkeypatch):
    match = seated()
    with monkeypatch.context() as broken:
        broken.setattr(ruleset(GAME).game, "answer", lambda game, indexes: 1 / 0)
        match.act(*match.bot_choice(1), next_stamp(match))
        match.rule("j", "Ines", "award", "The rules failed", next_stamp(match), winner=None)
        path = save(tmp_path, file_of(match))
        assert "crashes these rules too" in texts(verified(path)[1], "crash")
    status, report = verified(path, *KEY)
    assert (status, report["verdict"]) == (0, "intact")
    assert "does not crash these rules" in texts(report, "crash")
    assert "Event 4: the server says that its rules failed" in texts(report, "crash")
    assert "CRASH: " in run("replay", path).stdout
    events = opened(match)
    events[3]["body"]["decision"] = "d1"
    assert forged(tmp_path, events) == (3, "rules_differ", 4)


def test_earlier_files_verify_and_replay_after_a_rule_gets_a_new_revision(tmp_path, monkeypatch):
    old = ruleset(GAME)
    path = save(tmp_path, file_of(short()))
    transcript = run("replay", path).stdout

    def revise(since):
        class Revised(old.game):
            def play(self):
                if self.revision >= since:
                    self.count("handicap", 1)
                yield from super().play()

        revised = replace(old, revision=old.revision + 1, game=Revised)
        monkeypatch.setattr(import_module(GAMES[GAME]), "RULESET", revised)

    revise(since=old.revision + 1)
    assert "handicap" in perspective_of(seated(), "public").table.counters
    assert verified(path, *KEY)[1]["verdict"] == "intact"
    assert run("replay", path).stdout == transcript
    revise(since=1)
    assert verified(path, *KEY)[1]["verdict"] == "rules_differ"
    assert run("replay", path).stdout == transcript


def test_earlier_files_verify_and_replay_after_a_cards_text_is_changed(tmp_path, monkeypatch):
    path = save(tmp_path, file_of(short()))
    transcript = run("replay", path).stdout
    name = next(name for name, card in short().records[1].body()["cards"].items() if card["text"])
    errata = tmp_path / "errata.toml"
    errata.write_text(f'game = "{GAME}"\n[{json.dumps(name)}]\ntext = ""\n')
    assert verified(path, *KEY, "--cards", ruleset(GAME).folder / "starter" / "cards.toml")[0] == 0
    status, report = verified(path, *KEY, "--cards", errata)
    assert (status, report["first_bad_event"]) == (3, 2)
    assert f'"{name}", of event 2, differs from the card that you gave in its text' in texts(report, "cards")
    # The cards that ship with the game are now the changed ones, and the file does not look at them.
    (tmp_path / "starter").mkdir()
    errata.rename(tmp_path / "starter" / "cards.toml")
    monkeypatch.setattr(import_module(GAMES[GAME]), "RULESET", replace(ruleset(GAME), folder=tmp_path))
    assert verified(path, *KEY)[1]["verdict"] == "intact"
    assert run("replay", path).stdout == transcript


def test_a_redacted_file_is_held_against_the_whole_one(tmp_path):
    match = short("by_judge")
    whole, own = (
        save(tmp_path, file_of(match), "whole.match"),
        save(tmp_path, file_of(match, "p1"), "p1.match"),
    )
    status, report = verified(own, whole, *KEY)
    assert (status, report["verdict"]) == (0, "partial")
    assert "Up to event 10, it is just what" in texts(report, "other file")

    records = list(read(own.read_bytes()).records)
    share = records[2].body()
    records[2] = replace(records[2], packed_body=pack({**share, "name": "Somebody else"}))
    save(tmp_path, write(records, "p1", True, SIGNER), "p1.match")
    assert verified(own, *KEY)[0] == 0
    status, report = verified(own, whole, *KEY)
    assert (status, report["verdict"], report["first_bad_event"]) == (1, "altered", 3)


def test_an_export_made_in_mid_match_exposes_a_later_rewrite(tmp_path):
    match = seated(disclose="at_end")
    selfplay.play_on(match, 3)
    own = save(tmp_path, file_of(match, "p2"), "p2.match")
    events = opened(short())
    status, report = verified(own, save(tmp_path, signed_again(events)), *KEY)
    assert (status, texts(report, "other file")[:13]) == (0, "Up to event 6")
    events[4]["time"] += 1
    status, report = verified(save(tmp_path, signed_again(events)), own, *KEY)
    assert (status, report["verdict"], report["first_bad_event"]) == (1, "altered", 5)


def test_a_folder_is_searched_and_the_gravest_verdict_sets_the_status(tmp_path):
    assert "holds no .match files" in run("verify", tmp_path).stderr
    (tmp_path / "round 1").mkdir()
    save(tmp_path / "round 1", file_of(short()), "a.MATCH")
    save(tmp_path, b"", "._b.match")
    save(tmp_path, b"pairings", "notes.txt")
    assert run("verify", tmp_path, *KEY).exit_code == 0
    save(tmp_path, b"junk", "b.match")
    assert run("verify", tmp_path, *KEY).exit_code == 2
    save(tmp_path, file_of(short(), signer=STRANGER), "c.match")
    result = run("verify", tmp_path, *KEY)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (
        1,
        "3 files: 1 altered, 1 unreadable, 1 intact.",
    )
    assert verified(tmp_path / "missing.match")[1]["verdict"] == "unreadable"


def test_verify_loads_nothing_heavy(tmp_path):
    code = "import sys, server.cli; server.cli.app(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", code, "verify", save(tmp_path, file_of(short()))]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "replay.checks.rerun" in loaded
    assert not loaded & {"flask", "httpx", "lark", "redis", "rich"}


NONSENSE = [None, True, -1, 2**40, 1.5, float("nan"), "", "p1", "{card:>99999999999}", b"\xff", [], [[]], {}]


def garble(value, luck):
    """Puts nonsense in one place, at any depth."""
    key = luck.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and luck.random() < 0.85:
        garble(value[key], luck)
    elif luck.random() < 0.2:
        del value[key]
    else:
        value[key] = luck.choice(NONSENSE)


@pytest.mark.slow
@pytest.mark.parametrize("viewer", [None, "p1"])
def test_signed_nonsense_never_gives_a_traceback(tmp_path, viewer):
    luck, verdicts = random.Random(5), set()
    source = read(file_of(short("by_judge"), viewer or "judge"))
    for _ in range(120):
        events = opened(source)
        body = luck.choice(events)["body"]
        garble(body["then"] if body["then"] and luck.random() < 0.6 else body, luck)
        path = save(tmp_path, write(chained(events), viewer, True, SIGNER, FORMAT))
        report = audit(path, [SIGNER.key])
        json.dumps(report.json())
        verdicts.add(report.verdict)
        for arguments in (
            ["--at", 10],
            luck.choice([["--json"], ["--since", 2], ["--why", "3.9", "--json"]]),
        ):
            assert run("replay", path, *arguments).exit_code in (0, 2)
    assert verdicts >= ({"unreadable", "partial"} if viewer else {"unreadable", "rules_differ"})


def test_a_deck_of_a_billion_cards_is_not_dealt(tmp_path):
    events = opened(short())
    next(facts_of(events, "deal"))[1][5][0][1] = 10**9
    result = run("replay", save(tmp_path, signed_again(events)), "--json")
    assert (result.exit_code, "limit of 100,000 cards" in result.stderr) == (2, True)
