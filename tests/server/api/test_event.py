"""A whole event over HTTP: 32 players, five rounds and a top 8, one organiser and two judges."""

import csv
import io
import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from domain.match.events import state_at
from replay.matchfile import load
from server.redis.clock import SILENCE
from tests.server.client import SEATS
from tests.server.hosting import eventually
from tests.server.playthrough import judgecall

EVENT = "Spring Open"
PLAYERS = [*(f"Player {n}" for n in range(29)), "Zoë", "O'Neil, Bo", "李"]
TERMS = {"clock": {"seconds": 3_600, "increment": 5}, "options": {"max_turns": 3, "no_show": 3_600}}


class Event:
    def __init__(self, serve):
        self.serve, self.server = serve, serve("--workers", "2").ready()
        self.client = self.server.client
        self.jo, self.kim = self.client.judge("Jo"), self.client.judge("Kim")
        self.matches, self.met = [], set()

    def rows(self, name="results"):
        reply = self.client.get(f"/v1/{name}?event=Spring+Open", self.client.admin, Accept="text/csv")
        return list(csv.DictReader(io.StringIO(reply.data.decode("utf-8-sig"))))

    def swiss(self):
        """By the exported results, as an organiser's spreadsheet would."""
        wins = Counter(row["winner"] for row in self.rows()) if self.matches else Counter()
        left = sorted(PLAYERS, key=lambda player: -wins[player])
        while left:
            one = left.pop(0)
            other = next((each for each in left if frozenset((one, each)) not in self.met), left[0])
            left.remove(other)
            yield one, other

    def pair(self, round, pairs, **terms):
        pairs, text = list(pairs), io.StringIO()
        self.met.update(map(frozenset, pairs))
        csv.writer(text).writerows(
            [("Table", "Player 1", "Player 2"), *((n, *p) for n, p in enumerate(pairs, 1))]
        )
        paired = self.client.pair(EVENT, round, text.getvalue(), **{**TERMS, **terms}).ok
        tables = [self.client.seat(table) for table in paired["tables"]]
        self.matches += tables
        return tables

    def join(self, tables, seats=SEATS):
        deck = self.client.starter_decks()[0]
        for match in tables:
            for seat in seats:
                match.receipts.append(
                    match.post(seat, "join", {"name": seat, "starter_deck": deck}).ok["receipt"]
                )
        return tables

    def play(self, tables):
        """All at once. Games of three turns are drawn, so at most tables somebody concedes first."""

        def table(numbered):
            n, match = numbered
            match.play(None if n % 8 == 7 else 3 + n % 3)
            if match.view()["status"] == "playing":
                match.receipts.append(match.post(SEATS[n % 2], "concede").ok["receipt"])

        with ThreadPoolExecutor(16) as threads:
            list(threads.map(table, enumerate(tables)))
        assert self.client.floor(event=EVENT, status="playing")["matches"] == []


def a_call_and_a_rewind(event):
    tables = event.join(event.pair(1, event.swiss()))
    match, before = tables[4].play(2), tables[4].view("p1")["table"]
    match.play(2).post("p1", "calls", {"message": "I clicked the wrong card."})
    # Their numbers are not fixed, since on a busy machine an outage may come between any two events.
    kept, *undone = (receipt["seq"] for receipt in match.receipts[-3:])
    [row] = event.client.floor(event.jo, event=EVENT, call="true")["matches"]
    assert (row["id"], row["status"]) == (match.id, "paused")
    assert match.get(event.jo, f"/rewind?to={kept}").ok["undone"] == undone
    match.rule(event.jo, "rewind", to=kept, order="keep")
    match.rule(event.jo, "resume")
    assert match.view("p1")["table"] == before
    other = tables[5].play(3)
    other.rule(event.kim, "rewind", to=other.receipts[-3]["seq"], order="reshuffle")
    event.play(tables)


def a_correction_and_a_warning(event):
    tables = event.join(event.pair(2, event.swiss()))
    match = tables[0].play(2)
    zones = match.rule(event.kim, "look")["table"]["zones"]
    hand = next(zone["cards"] for zone in zones if (zone["owner"], zone["name"]) == ("p2", "hand"))
    match.rule(event.kim, "move_card", card=hand[0]["handle"], zone="deck", bottom=True)
    match.rule(event.kim, "warning", seat="p2")
    event.play(tables)


def a_restart(event):
    tables = [match.play(1) for match in event.join(event.pair(3, event.swiss()))]
    event.server.kill()
    time.sleep(SILENCE / 1000)
    event.server = event.serve("--workers", "2", port=event.server.port).ready()
    event.play(tables)
    assert all(any(each.get("lost", 0) > SILENCE for each in match.events()) for match in tables)


def a_timeout_and_a_no_show(event):
    """Their two tables are made singly, with limits so short that they are reached."""
    *pairs, slow_pair, absent_pair = event.swiss()
    others = event.join(event.pair(4, pairs))
    for table, pair, terms in (
        (15, slow_pair, {"clock": {"seconds": 1}}),
        (16, absent_pair, {"options": {"no_show": 3}}),
    ):
        place = {"name": EVENT, "round": 4, "table": table, "players": dict(zip(SEATS, pair, strict=True))}
        event.matches.append(event.client.create(event=place, **terms))
        event.join(event.matches[-1:], SEATS if table == 15 else ["p2"])
    eventually(lambda: len(event.client.floor(event=EVENT, round=4, status="finished")["matches"]) == 2)
    event.play(others)
    slow, absent = event.rows()[-2:]
    loser = slow["p2" if slow["outcome"] == "p1" else "p1"]
    assert (slow["reason"], absent["reason"]) == (f"{loser} ran out of time", f"{absent['p1']} did not join")
    for_programs = event.client.get("/v1/results?event=Spring+Open", event.client.admin).ok["results"]
    assert for_programs[-1]["reason"] == "p1 did not join"


def a_reopened_match(event):
    tables = event.join(event.pair(5, event.swiss()))
    event.play(tables)
    match = tables[0]
    assert match.view()["result"]["winner"] == "p2"
    match.post("p1", "calls", {"message": "I meant to offer a draw."})
    match.rule(event.jo, "reopen")
    match.rule(event.jo, "resume")
    match.play(1).post("p2", "concede")
    assert next(row for row in event.rows() if row["match"] == match.id)["outcome"] == "p1"


def the_top_8(event):
    left = [player for pair in list(event.swiss())[:4] for player in pair]
    for round in (6, 7, 8):
        half = len(left) // 2
        event.play(event.join(event.pair(round, zip(left[:half], left[::-1], strict=False), options={})))
        left = [row["winner"] for row in event.rows() if row["round"] == str(round)]
    assert left[0] in PLAYERS and len(left) == 1


def test_all_87_matches_verify_and_the_results_agree_with_their_logs(serve, tmp_path):
    event = Event(serve)
    for round in (
        a_call_and_a_rewind,
        a_correction_and_a_warning,
        a_restart,
        a_timeout_and_a_no_show,
        a_reopened_match,
        the_top_8,
    ):
        round(event)
    for match in event.matches:
        match.rule(event.kim, "disclose")
    for match in event.matches[::8]:
        assert match.post("admin", "archive").ok["archived"]
    folder, receipts = tmp_path / "matches", tmp_path / "receipts.jsonl"
    judgecall(
        "export", "--event", EVENT, "--out", folder, "--server", event.server.address, "--token", event.jo
    )
    receipts.write_text(
        "".join(json.dumps(each) + "\n" for match in event.matches for each in match.receipts)
    )
    reports = judgecall(
        "verify", folder, "--key", event.client.get("/v1/key").ok["key"], "--receipts", receipts
    )
    assert [report["verdict"] for report in reports] == ["intact"] * 87

    rows, penalties = event.rows(), []
    assert [row["match"] for row in rows] == [match.id for match in event.matches]
    for row in rows:
        records = load(folder / f"{row['match']}.match").records
        logged = state_at(records, len(records))
        winner, reason, place = logged.result.winner, logged.result.reason, logged.organised_event
        assert row == {
            "event": EVENT,
            "round": str(place["round"]),
            "table": str(place["table"]),
            **place["players"],
            "outcome": winner or "draw",
            "winner": place["players"].get(winner, ""),
            "reason": reason.replace("p1", place["players"]["p1"]).replace("p2", place["players"]["p2"]),
            **{f"{seat}_games": str(wins) for seat, wins in logged.score.items()},
            "drawn_games": str(len(logged.games) - sum(logged.score.values())),
            "match": logged.id,
        }
        penalties += [(place["players"][each.seat], each.kind, each.judge) for each in logged.penalties]
    assert {row["outcome"] for row in rows} == {"p1", "p2", "draw"}
    assert (
        [(row["player"], row["penalty"], row["judge"]) for row in event.rows("penalties")] == penalties != []
    )
