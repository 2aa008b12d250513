"""Thirty-three players through six rounds and a top 8, with all that goes wrong on a day; then its audit."""

import json
import random
import subprocess
import sys
import weakref
from contextlib import ExitStack
from functools import cache
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

import msgpack
import pytest

from domain.match.match import Match, Stamp
from domain.match.proof import Signer, deck_hash
from domain.match.record import Record
from domain.tournament.tables import registered_deck, table_match
from domain.tournament.tournament import Tournament
from replay import matchfile
from replay.audit import audit
from replay.tournament.audit import audit_tournament
from replay.tournament.file import write
from tests.replay import second_tournament_verifier as second
from tests.replay.forgery import chained, opened
from tests.server.hosting import ADMIN, JUDGECALL, OwnRedis, Server, eventually
from tests.server.tournaments.organiser import Organised

SECRET = bytes(range(32))
SIGNER = Signer(SECRET)
HOUR = 3600


class Played(NamedTuple):
    data: bytes
    state: dict
    receipts: list
    match_receipts: list


class Day:
    def __init__(self, folder, redis, stack):
        self.folder, self.redis, self.stack, self.luck, self.ahead = (
            folder,
            redis,
            stack,
            random.Random(33),
            0,
        )
        self.move_on(0)
        client = self.start()
        options = {"round_time": HOUR, "extra_turns": 1, "no_show": 600}
        self.t = Organised(
            client, 33, client.judge(), best_of=3, top_cut=8, drop_no_shows=True, options=options
        )
        self.judge, self.match_receipts = self.t.tokens["judge"], []

    def start(self):
        rigged = [sys.executable, Path(__file__).with_name("rigged.py"), "serve", "--port", "0"]
        env = {"JUDGECALL_ADMIN_TOKEN": ADMIN, "JUDGECALL_SIGNING_KEY": SECRET.hex()}
        self.server = Server(
            self.folder, "--redis", self.redis.url, "--workers", "2", command=rigged, env=env
        )
        self.stack.callback(self.server.kill)
        return self.server.ready().client

    def move_on(self, seconds):
        self.ahead += seconds * 1000
        (self.folder / "draft").write_text(str(self.ahead))
        (self.folder / "draft").replace(self.folder / "ahead")

    def play(self, tables):
        for table in tables:
            match = self.t.seat(table).play(2)
            assert match.post(self.luck.choice(["p1", "p2"]), "concede").ok
            self.match_receipts += match.receipts

    def result(self, number):
        return self.t.state()["round"]["tables"][number - 1]["result"]

    def with_a_retry_and_a_whole_match(self):
        paired = self.t.post("admin", "rounds", key="first").ok
        assert self.t.post("admin", "rounds", key="first").ok == paired
        assert self.t.pair().problem == (409, "round_unfinished")
        assert (len(paired["tables"]), len(paired["byes"])) == (16, 1)
        score = self.t.seat(paired["tables"][0]).play().view("p1")["score"]
        assert self.result(1)["games"][:2] == [score["p1"], score["p2"]]
        self.play(paired["tables"][1:])

    def with_a_drop_and_a_no_show(self):
        assert self.t.about("P7", "P7", "drop").ok
        first, *rest = self.t.pair().ok["tables"]
        self.play(rest)
        self.t.seat(first, join=["p1"])
        self.move_on(601)
        assert eventually(lambda: self.result(1)) == {"outcome": "p1", "games": [2, 0, 0], "entered": False}
        out = {player["id"] for player in self.t.state()["players"] if player["status"] == "dropped"}
        assert out == {self.t.ids["P7"], first["players"][1]}

    def with_a_kill_while_it_is_created(self):
        before = len(self.redis.client.keys("judgecall:match:{*}"))
        (self.folder / "die").touch()
        with pytest.raises((OSError, HTTPException)):
            self.t.post("admin", "rounds", key="third")
        assert self.server.process.wait(60) == -9
        assert len(self.redis.client.keys("judgecall:match:{*}")) - before == 8
        (self.folder / "die").unlink()
        self.t.client = self.start()
        # Nobody asks for the tournament, so it is the sweeper that finishes the round.
        eventually(lambda: len(self.t.client.floor(round=3)["matches"]) == 15)
        paired = self.t.post("admin", "rounds", key="third").ok
        assert (paired["round"], len(paired["tables"])) == (3, 15)
        self.play(paired["tables"])

    def that_runs_out_of_time(self):
        first, *rest = self.t.pair().ok["tables"]
        self.play(rest)
        match = self.t.seat(first)
        assert match.post("p2", "concede", {"scope": "game"}).ok
        match.play(3)
        self.move_on(HOUR + 60)
        eventually(lambda: "time_called" in [event["kind"] for event in match.events("p1")])
        match.play()
        # Had it been a forfeit, the games that were not played would count too.
        score = match.view("p1")["score"]
        assert max(score.values()) == 1 or score["p1"] == 2
        assert self.result(1)["games"][:2] == [score["p1"], score["p2"]]

    def with_a_reopened_match(self):
        first, *rest = self.t.pair().ok["tables"]
        self.play(rest)
        match, (one, other) = self.t.seat(first), map(self.t.names.get, first["players"])
        assert match.post("p1", "concede").ok
        before, following = self.t.points(), self.t.pair().ok
        match.rule(self.judge, "reopen")
        assert self.t.points() == {**before, other: before[other] - 3} | self.bye_points(
            following, before, other
        )
        assert self.t.state(one)["you"]["match"] == match.id
        assert match.post("p2", "concede").ok
        assert self.t.points()[one] - 3 * (self.t.ids[one] in following["byes"]) == before[one] + 3
        assert [table["match"] for table in self.t.state()["round"]["tables"]] == [
            t["match"] for t in following["tables"]
        ]
        self.play(following["tables"])

    def bye_points(self, paired, before, loser):
        return {name: before[name] + 3 * (name != loser) for name in map(self.t.names.get, paired["byes"])}

    def the_cut(self):
        seeds = [row["player"] for row in self.t.standings() if row["status"] == "active"][:8]
        tables = self.t.pair().ok["tables"]
        assert [[seeds.index(id) + 1 for id in table["players"]] for table in tables] == [
            [1, 8],
            [4, 5],
            [2, 7],
            [3, 6],
        ]
        self.play(tables)
        self.play(self.t.pair().ok["tables"])
        [final] = self.t.pair().ok["tables"]
        match = self.t.seat(final)
        assert match.post("p1", "draw").problem == (422, "must_be_won")
        assert match.post("p1", "concede").ok
        assert self.t.pair().problem == (409, "tournament_over")
        assert [row["player"] for row in self.t.standings()[:2]] == final["players"][::-1]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    with ExitStack() as stack:
        stack.callback((redis := OwnRedis(tmp_path_factory.mktemp("redis"))).kill)
        day = Day(tmp_path_factory.mktemp("day"), redis, stack)
        day.with_a_retry_and_a_whole_match()
        day.with_a_drop_and_a_no_show()
        day.with_a_kill_while_it_is_created()
        day.that_runs_out_of_time()
        day.with_a_reopened_match()
        day.the_cut()
        played = Played(day.t.publish(), day.t.state(), day.t.receipts, day.match_receipts)
        eventually(lambda: not redis.client.exists("judgecall:{tournaments}:notes"))
        return played


def verify(folder, data, receipts):
    (folder / "open.tournament").write_bytes(data)
    (folder / "receipts").write_text("\n".join(map(json.dumps, receipts)))
    command = [
        JUDGECALL,
        "verify",
        "open.tournament",
        "--key",
        SIGNER.key,
        "--receipts",
        "receipts",
        "--json",
    ]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done.returncode, json.loads(done.stdout)[0]


def test_it_verifies(played, tmp_path):
    receipts = played.receipts + played.match_receipts
    status, report = verify(tmp_path, played.data, receipts)
    assert (status, report["verdict"], report["winner"]) == (0, "intact", played.state["winner"]), report[
        "checks"
    ]
    assert (played.state["swiss_rounds"], report["matches"]) == (6, 16 + 16 + 4 * 15 + 7)
    assert [row["player"] for row in report["standings"]] == [
        row["player"] for row in played.state["standings"]
    ]
    assert [each["kind"] for each in report["by_hand"]] == ["dropped", "reopen"]
    assert set(report) == {
        *("file", "verdict", "summary", "checks", "signer", "events", "first_bad_event"),
        *("tournament", "over", "matches", "winner", "standings", "by_hand", "failures"),
    }
    assert {
        "name": "receipts",
        "result": "ok",
        "text": f"The logs agree with {len(receipts)} receipts.",
    } in report["checks"]


def test_a_verifier_that_has_only_the_manual_agrees(played):
    assert second.verify(played.data, SIGNER.key, played.receipts) == played.state["winner"]["name"]


class Forgery:
    """The file in the hands of its operator, who has the key."""

    def __init__(self, data):
        parts = list(second.parts(data))
        self.records = [Record.read(*msgpack.unpackb(part)) for tag, part in parts if tag == b"E"]
        self.events, self.matches = opened(self), [part for tag, part in parts if tag == b"M"]
        tournament = Tournament.opened_by(self.records[0])
        for record in self.records[1:]:
            tournament.apply(record)
        self.state, self.tables = tournament.state, list(tournament.state.tables.values())

    def bodies(self, kind):
        return [event["body"] for event in self.events if event["kind"] == kind]

    def play_again(self, match, deck_of=lambda id: id):
        """Another final with the same loser, which is sound as a match."""
        now = Stamp(self.tables[-1].paired_at)
        for seat, id in zip(("p1", "p2"), self.tables[-1].players, strict=True):
            match.join(
                seat,
                self.state.players[id].name,
                registered_deck(self.state, self.state.players[deck_of(id)]),
                "",
                now,
            )
        match.concede("p1", now)
        match.rule("organiser", "Organiser", "disclose", "Published.", now)
        self.matches[-1] = matchfile.write(match.records, None, True, SIGNER)
        return match

    def cite(self, match):
        self.bodies("reported")[-1].update(version=match.version, head=match.head)

    def signed(self):
        return b"".join(write(chained(self.events), self.matches, SIGNER))


def deleted_final(forgery):
    del forgery.matches[-1]


def added_match(forgery):
    final = forgery.matches[-1]
    forgery.play_again(Match.create("0" * 20, "kaijudo", bytes(32), Stamp(0), {"disclose": "by_judge"}))
    forgery.matches.append(final)


def match_twice(forgery):
    forgery.matches.append(forgery.matches[0])


def swapped_final(forgery):
    forgery.play_again(table_match(forgery.state, forgery.tables[-1]))


def swapped_final_with_a_picked_seed(forgery):
    forgery.state.seed = bytes(32)
    forgery.cite(forgery.play_again(table_match(forgery.state, forgery.tables[-1])))


def deck_changed_for_the_final(forgery):
    players = forgery.state.players

    def another(id):
        return next(other for other in players if players[other].deck != players[id].deck)

    forgery.cite(forgery.play_again(table_match(forgery.state, forgery.tables[-1]), another))


def deck_changed_in_the_register(forgery):
    *_, last = (
        body for body in forgery.bodies("signed_up") if body["deck"] != forgery.bodies("signed_up")[1]["deck"]
    )
    last["deck"] = forgery.bodies("signed_up")[1]["deck"]
    last["deck_hash"] = deck_hash(last["deck_salt"], map(tuple, last["deck"]))


def result_of_the_final_changed(forgery):
    forgery.bodies("reported")[-1]["result"] = ["p1", [2, 0, 0]]
    [published] = forgery.bodies("published")
    published["standings"][:2] = published["standings"][1::-1]
    published["winner"] = published["standings"][0][0]


def winner_changed(forgery):
    [published] = forgery.bodies("published")
    published["winner"] = published["standings"][1][0]


def opponents_exchanged(round):
    def forge(forgery):
        first, second, *_ = forgery.bodies("paired")[round - 1]["pairings"]
        first[1], second[1] = second[1], first[1]

    return forge


def log_cut_short(forgery):
    del forgery.events[-1]


_audits = {}
verify_once = cache(second.verify_match)


def audit_once(match, *given, **more):
    """Most forgeries leave most matches as they were."""
    if match.packed_seal not in _audits:
        _audits[match.packed_seal] = audit(match, *given, **more)
    return _audits[match.packed_seal]


FORGERIES = [
    (deleted_final, "tables", "round 9, table 1 ", "is missing"),
    (added_match, "tables", "Match 00000000000000000000", "was added"),
    (match_twice, "tables", "was added", "twice"),
    (swapped_final, "tables", "round 9, table 1 ", "was swapped"),
    (swapped_final_with_a_picked_seed, "tables", "was swapped", "its seed"),
    (deck_changed_for_the_final, "decks", "round 9, table 1 ", "another deck"),
    (deck_changed_in_the_register, "decks", "P3", "another deck"),
    (result_of_the_final_changed, "results", "round 9, table 1 ", "the match's log has"),
    (winner_changed, "standings", "not the standings", "the winner"),
    (opponents_exchanged(1), "pairings", "Round 1 is not paired by the rules", "the seed's lot"),
    (opponents_exchanged(7), "cut", "Round 7", "not the round, seeds and pairings"),
    (log_cut_short, "chain", "The log stops", "published"),
]


@pytest.mark.parametrize(("forge", "check", "what", "why"), FORGERIES)
def test_a_forgery_fails_by_name_although_it_is_signed_again(
    played, tmp_path, monkeypatch, forge, check, what, why
):
    monkeypatch.setattr("replay.tournament.audit.audit", audit_once)
    monkeypatch.setattr(second, "verify_match", verify_once)
    forge(forgery := Forgery(played.data))
    (file := tmp_path / "forged.tournament").write_bytes(forgery.signed())
    report = audit_tournament(file, [SIGNER.key])
    failed = [each for each in report.checks if each.result == "failed"]
    assert report.verdict in ("altered", "rules_differ")
    assert failed[0].name == check and what in failed[0].text and why in failed[0].text, failed
    with pytest.raises(ValueError, match=f"^{check}$"):
        second.verify(file.read_bytes(), SIGNER.key)


def test_the_audit_holds_one_match_at_a_time(played, tmp_path, monkeypatch):
    seen, most = [], 0

    def counting(match, *given, **more):
        nonlocal most
        seen.append(weakref.ref(match))
        most = max(most, sum(each() is not None for each in seen))
        return audit_once(match, *given, **more)

    monkeypatch.setattr("replay.tournament.audit.audit", counting)
    (file := tmp_path / "open.tournament").write_bytes(played.data)
    assert (audit_tournament(file, [SIGNER.key]).verdict, len(seen), most) == ("intact", 99, 1)


def test_a_forgery_that_changes_nothing_is_the_same_file(played):
    assert Forgery(played.data).signed() == played.data


def test_a_receipt_proves_a_rewritten_register(played, tmp_path):
    forgery = Forgery(played.data)
    body = forgery.bodies("signed_up")[4]
    body["deck_hash"] = deck_hash(salt := "00" * 16, map(tuple, body["deck"]))
    body["deck_salt"] = salt
    status, report = verify(tmp_path, forgery.signed(), played.receipts[4:5])
    [failed] = [check for check in report["checks"] if check["result"] == "failed"]
    assert (status, failed["name"]) == (1, "receipts") and "is genuine, and gives deck_" in failed["text"]


@pytest.mark.parametrize(
    "damage", [lambda d: d[:-1], lambda d: d[:60], lambda d: b"", lambda d: d[:999] + b"?" + d[1000:]]
)
def test_a_damaged_file_is_unreadable(played, tmp_path, damage):
    (file := tmp_path / "damaged.tournament").write_bytes(damage(played.data))
    assert audit_tournament(file).verdict == "unreadable"


def test_no_nonsense_in_a_signed_log_makes_the_audit_raise(played, tmp_path):
    forgery, file = Forgery(played.data), tmp_path / "nonsense.tournament"
    forgery.matches = []
    for kind in ("created", "signed_up", "paired", "reported", "dropped"):
        at = next(n for n, event in enumerate(forgery.events) if event["kind"] == kind)
        body = forgery.events[at]["body"]
        for name, value in list(body.items()):
            for body[name] in (None, [[]], "?"):
                file.write_bytes(b"".join(write(chained(forgery.events[: at + 2]), [], SIGNER)))
                assert audit_tournament(file).verdict != "signer_unchecked"
            body[name] = value
