"""Rounds from a pairings file: the preview, tables added by hand, void rounds, bans and judges' names."""

import json
from concurrent.futures import ThreadPoolExecutor

from typer.testing import CliRunner

from server.cli import app
from tests.server.hosting import eventually

PAIRINGS = "Table,Player 1,Player 2\n1,Ann,Bo\n2,Cy,Di\n,Ed,BYE\n"


def run(server, token, *words):
    return CliRunner().invoke(app, [*map(str, words), "--server", server.address, "--token", token])


def add(client, event, table, p1, p2, key=None):
    place = {"name": event, "round": 1, "table": table, "players": {"p1": p1, "p2": p2}}
    return client.post("/v1/matches", client.admin, {"game": "kaijudo", "event": place}, key=key)


def results(client, event):
    rows = client.get(f"/v1/results?event={event}", client.admin).ok["results"]
    return sorted((row["p1"], row["outcome"], row["winner"] or "") for row in rows)


def test_a_preview_shows_the_round_and_creates_nothing(server, client, event, tmp_path):
    (file := tmp_path / "round.csv").write_text(PAIRINGS)
    create = ("round", "create", file, "--event", event, "--round", 1, "--game", "kaijudo", "--preview")
    shown = run(server, client.admin, *create).stdout.splitlines()
    assert shown[:3] == ["Table 1: Ann against Bo", "Table 2: Cy against Di", "Bye: Ed"]
    assert "best of 1, 3 or 5" in run(server, client.admin, *create, "--best-of", 2).stderr
    assert client.floor(event=event)["matches"] == []


def test_an_added_table_repeats_no_table_and_no_player_and_takes_a_bye_away(client, event):
    first = client.seat(client.pair(event, 1, PAIRINGS).ok["tables"][0])
    assert add(client, event, 2, "Flo", "Gus").problem == (409, "table_taken")
    assert add(client, event, 3, "Flo", " ANN").problem == (409, "player_paired")
    assert add(client, event, 3, "Flo", "flo").problem == (409, "player_paired")
    late = add(client, event, 3, "Ed", "Flo", key=event).ok["id"]
    assert add(client, event, 3, "Ed", "Flo", key=event).ok["id"] == late
    first.rule(client.judge(), "void")
    mended = add(client, event, 1, "Bo", "Ann").ok["id"]
    shown = client.get(f"/v1/rounds?event={event}&round=1", client.admin).ok
    assert ([table["id"] for table in shown["tables"]][::2], shown["byes"]) == ([mended, late], [])
    assert [row for row in results(client, event) if row[0] == "Ed"] == [("Ed", "unfinished", "")]


def test_a_round_repeats_no_player_of_a_table_that_was_added_before_it(client, event):
    add(client, event, 9, "Di", "Flo")
    assert client.pair(event, 1, PAIRINGS).problem == (409, "player_paired")


def test_a_void_rounds_bye_is_void_and_the_same_pairings_give_new_matches(client, event):
    first = client.pair(event, 1, PAIRINGS, key=event).ok
    for table in first["tables"]:
        assert ("Ed", "bye", "Ed") in results(client, event)
        client.seat(table).rule(client.judge(), "void")
    assert results(client, event) == [("Ann", "void", ""), ("Cy", "void", ""), ("Ed", "void", "")]
    assert client.pair(event, 1, PAIRINGS, key=event).ok == first, "a late retry pairs nothing"
    again = client.pair(event, 1, PAIRINGS).ok
    assert [client.seat(table).view()["status"] for table in again["tables"]] == ["waiting"] * 2
    assert client.pair(event, 1, PAIRINGS).ok == again and ("Ed", "bye", "Ed") in results(client, event)


def test_a_misspelt_ban_is_warned_of(server, client, event, tmp_path):
    warning = 'A ban has no effect: there is no card named "Reef Sentri". Did you mean "Reef Sentry"?'
    options = {"banned": ["reef sentry", "Reef Sentri"]}
    made = client.post("/v1/matches", client.admin, {"game": "kaijudo", "options": options})
    assert made.ok["warnings"] == [warning]
    (file := tmp_path / "round.csv").write_text(PAIRINGS)
    create = ("round", "create", file, "--event", event, "--round", 1, "--game", "kaijudo")
    assert run(server, client.admin, *create, "--option", 'banned=["Reef Sentri"]').stderr == f"{warning}\n"


def test_a_lost_archive_file_is_named_and_the_other_matches_are_exported(server, client, event, tmp_path):
    lost, kept = map(client.seat, client.pair(event, 1, PAIRINGS).ok["tables"])
    for match in (lost, kept):
        match.rule(client.judge(), "award", winner="p1")
    (server.data / "archive" / lost.post("admin", "archive").ok["file"]).unlink()
    done = run(server, client.judge(), "export", "--event", event, "--out", tmp_path, "--json")
    assert done.exit_code == 1 and f"match {lost.id} was not saved" in done.stderr
    assert [left["id"] for left in json.loads(done.stdout)["left"]] == [lost.id]
    assert [file.stem for file in tmp_path.iterdir()] == [kept.id]


def test_judges_of_one_name_are_told_apart(client, event):
    def appoint(name, key=None):
        return client.post("/v1/officials", client.admin, {"name": name}, key=key).ok

    first, second = appoint(event), appoint(event.upper(), key=event)
    assert [first["name"], second["name"]] == [event, f"{event.upper()} (2)"]
    assert appoint(event.upper(), key=event) == second
    view = client.create().rule(second["token"], "warning", seat="p1")
    assert view["penalties"][0]["judge"] == second["name"]
    client.post(f"/v1/officials/{first['id']}/revoke", client.admin)
    assert appoint(event)["name"] == event, "a lost link is replaced under the same name"
    with ThreadPoolExecutor(4) as threads:
        names = {judge["name"] for judge in threads.map(appoint, [event.ljust(64, "x")] * 4)}
    assert len(names) == 4 and max(map(len, names)) == 64


def test_a_round_ends_with_no_request_and_an_extension_holds_for_one_table(client, event):
    paired = client.pair(event, 1, "Ann,Bo\nCy,Di", options={"round_time": 1}).ok
    extended, other = map(client.seat, paired["tables"])
    eventually(lambda: len(client.floor(event=event, status="finished")["matches"]) == 2)
    for kind, details in (("reopen", {}), ("extend", {"seconds": 600}), ("resume", {})):
        clock = extended.rule(client.judge(), kind, **details)["clocks"]["round"]
    assert 590 < clock["left"] <= 600 and other.view()["clocks"]["round"]["left"] == 0
    playing = client.begin(options={"round_time": 600})
    assert playing.play(2).view()["clocks"]["round"]["ends_at"]


def test_verify_and_the_transcript_go_by_the_paired_name(client, event, tmp_path):
    match = client.begin(event={"name": event, "players": {"p1": "Tom", "p2": "Vi"}})
    match.post("p2", "concede")
    match.rule(client.judge(), "disclose")
    (file := tmp_path / "one.match").write_bytes(match.get("p1", "/export").data)
    assert "Tom against Vi" in CliRunner().invoke(app, ["verify", str(file)]).stdout
    transcript = CliRunner().invoke(app, ["replay", str(file)]).stdout
    assert 'Tom joins, under the name "Player p1".' in transcript
