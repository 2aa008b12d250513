"""A tournament's routes, one behaviour at a time. Each that reaches the end is audited too."""

import csv
import hashlib
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.games import GAMES
from domain.match.proof import Signer
from replay.tournament.audit import audit_tournament
from server.api.routes import tournaments
from tests.server.hosting import eventually


def deck_text(client, number=0):
    cards = client.get("/v1/decks?game=kaijudo").ok["decks"][number]["cards"]
    return cards, "\n".join(f"{copies} {name}" for name, copies in cards.items())


def texts(report):
    return [each.text.partition(": ")[2] for each in report.by_hand]


@pytest.mark.parametrize("game", GAMES)
def test_any_game_can_be_played_to_a_winner(organise, audited, game):
    tournament = organise(2, game=game)
    [table] = tournament.pair().ok["tables"]
    assert tournament.seat(table).play(4).post("p1", "concede").ok
    winner = tournament.state()["winner"]
    assert winner["player"] == table["players"][1] and audited(tournament).winner == winner


@pytest.mark.parametrize(
    ("settings", "status", "says"),
    [
        ({"cap": 1025}, 400, "1024"),
        ({"rounds": 0}, 400, "rounds"),
        ({"top_cut": 1}, 422, "top_cut"),
        ({"best_of": 2}, 422, "best of"),
        ({"game": "chess"}, 422, "chess"),
        ({"options": {"disclose": "at_end"}}, 422, "secret"),
        ({"options": {"banned": ["Nonesuch"]}}, 422, 'no card named "Nonesuch"'),
        ({"options": {"banned": [3]}}, 422, "banned"),
    ],
)
def test_bad_settings_are_refused_by_name(client, settings, status, says):
    reply = client.post("/v1/tournaments", client.admin, {"name": "Open", "game": "kaijudo", **settings})
    assert reply.problem[0] == status and says in reply.json["detail"]


def test_a_retry_on_another_worker_gets_the_first_reply(client, twin, organise):
    body = {"name": "Retried", "game": "kaijudo"}
    first, again = (
        each.post("/v1/tournaments", client.admin, body, key="open").ok for each in (client, twin)
    )
    listed = client.get("/v1/tournaments?limit=200", client.admin).ok["tournaments"]
    assert first == again and [row["id"] for row in listed if row["name"] == "Retried"] == [first["id"]]
    tournament = organise(1)
    ann = {"name": "Ann", "starter_deck": tournament.decks[0]}
    for who, route, body in [
        ("signup", "players", ann),
        ("admin", "rounds", {}),
        ("admin", "signup-link", {}),
    ]:
        tournament.client = client
        first = tournament.post(who, route, body, key=route).ok
        tournament.client = twin
        assert tournament.post(who, route, body, key=route).ok == first
    assert tournament.post("admin", "publish", key="rounds").problem == (422, "idempotency_key_reused")
    assert tournament.post("signup", "players", {**ann, "name": "Bo"}).problem == (401, "bad_token")


def test_two_workers_at_once_give_a_name_a_place_and_a_round_only_once(client, twin, organise, audited):
    tournament = organise(cap=8, rounds=1)

    def at_once(who, route, bodies):
        def send(n):
            return (client, twin)[n % 2].post(f"{tournament.path}/{route}", tournament.tokens[who], bodies[n])

        with ThreadPoolExecutor(8) as threads:
            return [reply.status for reply in threads.map(send, range(len(bodies)))]

    entries = [{"name": f"N{n // 2}", "starter_deck": tournament.decks[0]} for n in range(24)]
    assert sorted(at_once("signup", "players", entries)) == [201] * 8 + [409] * 16
    assert sorted(at_once("admin", "rounds", [{}] * 4)) == [201, 409, 409, 409]
    results = [{"round": 1, "table": n + 1, "games": [1, 0, 0], "reason": "So."} for n in range(4)]
    assert at_once("judge", "results", results) == [200] * 4
    assert len({row["name"] for row in audited(tournament).standings}) == 8


@pytest.mark.parametrize("name", ["ann lee", " Ann  Lee ", "Ann\u200b Lee", "\uff21nn Lee"])
def test_two_players_never_share_a_name(organise, name):
    (tournament := organise()).sign_up("Ann Lee")
    reply = tournament.post("signup", "players", {"name": name, "starter_deck": tournament.decks[0]})
    assert reply.problem == (409, "name_taken") and "Ann Lee has already signed up" in reply.json["detail"]


def test_a_deck_is_checked_at_once_against_the_game_and_the_bans(client, organise):
    cards, text = deck_text(client)
    tournament = organise(options={"banned": [(banned := next(iter(cards))).upper()]})
    for deck, says in [
        ({"deck": "3 Nonesuch"}, "Nonesuch"),
        ({"deck": text}, banned),
        ({"starter_deck": tournament.decks[0]}, banned),
    ]:
        reply = tournament.post("signup", "players", {"name": "Ann", **deck})
        assert reply.problem == (422, "illegal_deck") and says in reply.json["detail"]
    assert not tournament.post("signup", "deck-check", {"deck": text}).ok["legal"]
    assert tournament.state()["players"] == []


def test_a_deck_changes_until_round_one_and_is_secret_until_published(client, organise, audited):
    tournament, (cards, text) = organise(2), deck_text(client, 1)
    receipt = tournament.about("P1", "P1", "deck", {"deck": text}).ok["receipt"]
    listed = json.dumps(sorted(cards.items()), separators=(",", ":")).encode()
    assert receipt["deck_hash"] == hashlib.sha256(bytes.fromhex(receipt["deck_salt"]) + listed).hexdigest()
    assert tournament.state("P1")["you"]["receipt"] == receipt
    [table] = tournament.pair(("P1", "P2")).ok["tables"]
    assert tournament.about("P1", "P1", "deck", {"deck": text}).problem == (409, "deck_locked")
    match = tournament.seat(table, join=[])
    assert match.post("p1", "join", {"starter_deck": tournament.decks[0]}).problem == (422, "deck_registered")
    assert match.post(client.admin, "bots", {"seat": "p2"}).problem == (409, "seat_registered")
    assert match.post("p1", "join", {"name": "Someone else", "deck": text}).ok["receipt"]["name"] == "P1"
    assert match.post("p2", "concede").ok
    disclose = {"kind": "disclose", "reason": "So."}
    assert match.post(tournament.tokens["judge"], "rulings", disclose).problem == (409, "not_published")
    paths = [
        r.path.format(id=tournament.id, player=tournament.ids["P1"])
        for r in tournaments.route
        if r.method == "GET"
    ]

    def shown_to(who):
        served = "".join(
            client.get(path, tournament.tokens.get(who)).data.decode("latin-1") for path in paths
        )
        return any(secret in served for secret in (*cards, receipt["deck_salt"]))

    assert [who for who in (None, "signup", "P1", "P2", "judge", "admin") if shown_to(who)] == ["P1"]
    looked = tournament.about("P1", "judge", "look", {"reason": "A deck check."}).ok
    assert {entry["name"]: entry["copies"] for entry in looked["deck"]} == cards
    assert texts(audited(tournament))[1].endswith("looked at the deck of P1. Reason: A deck check.")
    assert tournament.get("/decks").ok["decks"][0]["deck"] == looked["deck"]


def test_check_in_a_cap_and_late_entry(organise, audited):
    tournament = organise(4, check_in=True, cap=4, late_entry=False, rounds=2)
    late = {"name": "Late", "starter_deck": tournament.decks[0]}
    assert tournament.post("signup", "players", late).problem == (409, "tournament_full")
    assert tournament.pair().problem == (409, "too_few_players")
    for name, route in [("P1", "check-in"), ("P2", "check-in"), ("P4", "drop")]:
        assert tournament.about(name, name, route).ok
    assert tournament.on_paper()["notes"] == ["Not checked in, and so not paired: P3."]
    assert tournament.post("signup", "players", late).problem == (409, "signup_closed")
    assert tournament.about("P3", "P3", "check-in").problem == (409, "signup_closed")
    tournament.sign_up("Late", "admin")
    assert tournament.about("P4", "admin", "reinstate").problem == (409, "tournament_full")
    assert tournament.about("P3", "judge", "check-in").ok
    assert len(tournament.on_paper()["tables"]) == 2
    assert tournament.post("admin", "players", {**late, "name": "Later"}).problem == (409, "signup_closed")
    assert "The organiser entered Late late, in round 1." in texts(audited(tournament))


def test_a_replaced_link_dies_with_its_seats_and_its_stream(organise, client, audited):
    tournament = organise(2, rounds=2)
    earlier = tournament.seat(tournament.pair(("P1", "P2")).ok["tables"][0])
    assert earlier.post("p1", "concede").ok
    assert earlier.post(client.admin, "archive").ok
    [table] = tournament.pair(("P1", "P2")).ok["tables"]
    current, old = tournament.seat(table), tournament.tokens["P1"]
    with client.stream(tournament.path, old) as stream:
        assert next(stream)["you"]["token"] == current.tokens["p1"]
        tournament.tokens["P1"] = tournament.about("P1", "admin", "link").ok["token"]
        assert list(stream) == []
    for dead in (tournament.get("", old), current.get("p1"), earlier.get("p1")):
        assert dead.problem == (401, "bad_token")
    assert current.get("p2").ok and tournament.seat(table, join=[]).post("p1", "concede").ok
    assert audited(tournament).matches == 2
    assert (
        earlier.post(tournament.tokens["judge"], "rulings", {"kind": "note", "reason": "So."}).problem[1]
        == "match_archived"
    )


def test_a_preview_changes_nothing_and_is_the_round_that_comes(organise):
    tournament = organise(7)
    reply, version = tournament.pair(preview=True), tournament.state()["version"]
    paired = tournament.pair(round=1).ok
    assert (reply.status, version, reply.ok["byes"]) == (200, 8, paired["byes"])
    assert reply.ok["tables"] == [{**table, "match": None} for table in paired["tables"]]
    assert tournament.pair(round=1).problem == (409, "wrong_round")


def test_a_round_is_paired_again_only_until_it_begins(organise, audited):
    tournament = organise(4, rounds=1)
    assert tournament.pair(replace=True).problem == (409, "no_round")
    first = tournament.seat(tournament.pair().ok["tables"][0])
    assert tournament.about("P4", "P4", "drop").ok
    again = tournament.pair(replace=True, reason="P4 left.").ok
    assert (again["round"], len(again["tables"]), len(again["byes"])) == (1, 1, 1)
    assert first.view("p1")["void"]
    match = tournament.seat(again["tables"][0]).play(1)
    assert tournament.pair(replace=True).problem == (409, "round_begun")
    assert match.post("p1", "concede").ok
    report = audited(tournament)
    assert (report.matches, texts(report)[0]) == (3, "The organiser paired round 1 again. Reason: P4 left.")


def test_pairings_by_hand_are_taken_as_they_are(organise, audited):
    tournament = organise(5)
    for _ in range(4):
        paired = tournament.on_paper(("P2", "P1"), ("P3", None), ("P4", None))
    assert paired["notes"] == ["A rematch: P2 and P1.", "A second bye: P3; P4.", "Sitting out: P5."]
    assert tournament.points() == {"P1": 0, "P2": 12, "P3": 12, "P4": 12, "P5": 0}
    assert sum("by hand" in text for text in texts(audited(tournament))) == 4


def test_bad_pairings_and_results_name_their_cause_and_lose_nothing(organise):
    tournament = organise(4)
    assert tournament.about("P4", "admin", "drop").ok
    one, before = tournament.ids["P1"], tournament.state()["head"]
    for reply, code, says in [
        (tournament.pair(("P1", "P2"), ("P3", "P1")), "paired_twice", "P1"),
        (tournament.pair(("P1", "P1")), "paired_twice", "P1"),
        (tournament.pair(("P1", "P4")), "player_out", "dropped"),
        (tournament.pair(pairings=[[one, "nobody"]]), "no_such_player", "nobody"),
        (tournament.pair(pairings=[[None, one]]), "illegal_pairings", "first player"),
        (tournament.pair(pairings=[]), "illegal_pairings", "at least one"),
        (tournament.enter(1, 1), "no_such_table", "Round 1 has not been paired"),
    ]:
        assert reply.problem == (422, code) and says in reply.json["detail"]
    assert tournament.state()["head"] == before and tournament.pair().ok
    assert tournament.enter(1, 2).problem == (422, "no_such_table")
    assert tournament.enter(1, 1, [2, -1, 0]).problem == (400, "malformed")
    assert tournament.post("admin", "publish").problem == (409, "round_unfinished")
    assert tournament.post("admin", "players/nobody/drop").problem == (404, "no_such_player")
    assert tournament.client.get(f"/v1/tournaments/{'0' * 20}").problem == (404, "no_such_tournament")


def test_an_entry_can_be_corrected_and_lapses_when_its_match_is_reopened(organise, audited):
    tournament = organise(2, best_of=3)
    match, judge = tournament.seat(tournament.pair(("P1", "P2")).ok["tables"][0]), tournament.tokens["judge"]
    assert tournament.enter(1, 1, [2, 1, 0]).ok and match.view("p1")["result"]["winner"] == "p1"
    assert tournament.enter(1, 1, [0, 0, 3]).ok and tournament.points() == {"P1": 1, "P2": 1}
    match.rule(judge, "reopen")
    assert tournament.state()["unfinished"] == 1
    assert match.post("p2", "concede", {"scope": "game"}).ok and match.post("p1", "concede").ok
    assert tournament.state()["round"]["tables"][0]["result"] == {
        "outcome": "p2",
        "games": [1, 2, 0],
        "entered": False,
    }
    assert tournament.enter(1, 1).problem == (409, "match_played")
    match.rule(judge, "reopen")
    match.rule(judge, "void")
    assert [(row["points"], row["losses"], row["omw"]) for row in tournament.standings()] == [(0, 0, 0)] * 2
    assert tournament.enter(1, 1).ok and audited(tournament).winner["name"] == "P1"


def test_no_shows_both_lose(organise, audited):
    tournament = organise(2, options={"no_show": 1})
    assert tournament.pair().ok
    eventually(lambda: tournament.state()["status"] == "finished")
    assert [(row["points"], row["losses"], row["status"]) for row in tournament.standings()] == [
        (0, 1, "active")
    ] * 2
    audited(tournament)


def test_a_disqualified_player_loses_their_match_and_is_ranked_last(organise, audited):
    tournament = organise(3, rounds=2)
    tournament.on_paper(("P1", "P2"))
    assert tournament.pair(("P1", "P3")).ok
    assert tournament.about("P1", "judge", "disqualify", {"reason": "Outside help."}).ok
    assert [(row["name"], row["points"]) for row in tournament.standings()] == [
        ("P3", 3),
        ("P2", 0),
        ("P1", 3),
    ]
    assert tournament.about("P1", "admin", "reinstate").problem == (422, "player_disqualified")
    assert audited(tournament).winner["name"] == "P3"


def test_a_cut_larger_than_the_field_gives_byes_and_a_drop_in_it_gives_another(organise, audited):
    tournament = organise(5, rounds=1, top_cut=8)
    tournament.on_paper()
    seeds = [row["player"] for row in tournament.standings()]
    assert tournament.post("admin", "publish").problem == (409, "rounds_remain")
    paired = tournament.pair().ok
    assert (paired["byes"], paired["tables"][0]["players"]) == (seeds[:3], seeds[3:])
    assert "The cut is for 8 players, and 5 remain" in paired["notes"][0]
    assert tournament.enter(2, 1, [1, 1, 0]).problem == (422, "must_be_won")
    assert tournament.post("admin", "settings", {"top_cut": 4}).problem == (409, "cut_begun")
    assert (
        tournament.enter(2, 1, [0, 2, 0]).ok
        and tournament.about(tournament.names[seeds[0]], "admin", "drop").ok
    )
    assert tournament.on_paper()["byes"] == [seeds[4]]
    assert tournament.on_paper()["tables"][0]["players"] == [seeds[1], seeds[4]]
    assert [seeds.index(row["player"]) + 1 for row in audited(tournament).standings] == [2, 5, 3, 1, 4]


def test_rounds_start_by_themselves_and_a_stream_tells_of_it(organise, client, twin, audited):
    tournament = organise(2, rounds=2, auto_rounds=0)
    match = tournament.seat(tournament.pair(("P1", "P2")).ok["tables"][0])
    with (
        twin.stream(f"{tournament.path}?brief=true", tournament.tokens["P1"]) as own,
        twin.stream(tournament.path, None) as public,
    ):
        assert next(own)["you"]["match"] == match.id and "you" not in next(public)
        assert match.post("p1", "concede").ok
        you = next(state["you"] for state in own if state["you"]["round"] == 2)
        assert twin.post(f"/v1/matches/{you['match']}/concede", you["token"]).ok
        assert next(state for state in public if state["winner"])["winner"]["name"] == "P2"
        audited(tournament)
        assert list(public)[-1]["status"] == "published"


def test_anyone_watches_behind_a_delay(organise, client):
    tournament = organise(2)
    match = tournament.seat(tournament.pair().ok["tables"][0])
    watch = tournament.state()["round"]["tables"][0]["watch"]
    assert (match.view(watch)["version"], match.view("p1")["version"]) == (1, 3)


def test_a_spreadsheet_gets_the_shares_rounded(organise):
    tournament = organise(2)
    tournament.pair()
    assert tournament.enter(1, 1, (2, 1, 0)).ok
    text = tournament.get("/standings", Accept="text/csv").data.decode("utf-8-sig")
    assert [row["gw"] for row in csv.DictReader(io.StringIO(text))] == ["0.6667", "0.3333"]


def test_no_name_becomes_a_formula(organise):
    tournament = organise()
    for name in ("=1+1", "@A1", 'Zo\u00eb, "Z"'):
        tournament.sign_up(name)
    data = tournament.get("/standings", Accept="text/csv").data
    assert {row["name"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))} == {
        "'=1+1",
        "'@A1",
        'Zo\u00eb, "Z"',
    }


def test_penalties_and_the_conduct_report(organise):
    tournament = organise(6, rounds=2, top_cut=2)
    judge = tournament.tokens["judge"]
    first, second, _ = tournament.pair(("P1", "P3"), ("P2", "P4"), ("P5", "P6")).ok["tables"]
    match = tournament.seat(first).play(2)
    match.rule(judge, "warning", seat="p2")
    match.rule(judge, "rewind", to=3, order="keep")
    assert match.post("p2", "concede").ok and tournament.seat(second).play(20).post("p2", "concede").ok
    assert tournament.enter(1, 3, [1, 1, 0]).ok
    drawn, _ = tournament.pair(("P1", "P2"), ("P5", "P3")).ok["tables"]
    match = tournament.seat(drawn)
    assert (
        match.post("p1", "draw").ok and match.post("p2", "draw").ok and tournament.enter(2, 2, [2, 1, 0]).ok
    )
    [penalty] = tournament.get(f"/players/{tournament.ids['P3']}/penalties", "judge").ok["penalties"]
    assert (penalty["round"], penalty["table"], penalty["kind"]) == (1, 1, "warning")
    report = tournament.get("/conduct", "judge").ok
    assert [(row["name"], row["penalties"]) for row in report["penalties"]] == [("P3", [penalty])]
    assert [(row["name"], row["opponent"], row["moves"]) for row in report["early_concessions"]] == [
        ("P3", "P1", 2)
    ]
    [draw] = report["agreed_draws"]
    assert [(p["name"], p["made_cut"], p["gained"], p["rank_if_lost"]) for p in draw["players"]] == [
        ("P1", True, True, 3),
        ("P2", True, True, 3),
    ]
    assert [(row["judge"], len(row["rewinds"])) for row in report["rewinds"]] == [
        ("Head of the tournaments", 1)
    ]


def test_a_lost_index_loses_no_result(organise, store, service):
    tournament = organise(2)
    match = tournament.seat(tournament.pair().ok["tables"][0])
    service.matches.before_saving.clear()
    with service.matches.command(match.id, "p1", None, lambda held, stamp: held.concede("p1", stamp)):
        assert tournament.state()["unfinished"] == 1
    store.client.delete("judgecall:{tournaments}:listed")
    service.tournaments.rebuild(tournament.id)
    assert tournament.state()["status"] == "finished"
    assert (
        tournament.client.get("/v1/tournaments", tournament.tokens["admin"]).ok["tournaments"][0]["id"]
        == tournament.id
    )


def test_every_reply_fits_its_schema(organise, client):
    tournament = organise(3, rounds=1, top_cut=2)
    tournament.on_paper()
    tournament.on_paper()
    tournament.publish()
    for route in tournaments.route:
        if route.method == "GET" and route.gives:
            for who in ("admin",) if route.audience.roles else ("admin", "P1"):
                found = client.get(
                    route.path.format(id=tournament.id, player=tournament.ids["P1"]), tournament.tokens[who]
                ).ok
                assert route.gives.model_validate(found, strict=True).model_dump(exclude_unset=True) == found


def test_a_key_given_at_sign_up_holds_for_every_seat_until_the_link_is_replaced(organise, tmp_path):
    key, other = (Signer(bytes([n]) * 32).key for n in (1, 2))
    (tournament := organise(1, rounds=2)).sign_up("Ann", key=key)
    first = tournament.seat(tournament.pair(("Ann", "P1")).ok["tables"][0], join=["p2"])
    assert first.post("p1", "join", {"key": other}).problem == (422, "key_registered")
    assert first.post("p1", "join").ok["receipt"]["key"] == key
    assert first.post("p1", "concede").status != 200 and first.post("p2", "concede").ok
    [table] = tournament.pair(("Ann", "P1")).ok["tables"]
    tournament.seat(table)
    tournament.tokens["Ann"] = tournament.about("Ann", "admin", "link").ok["token"]
    assert tournament.seat(table, join=[]).post("p1", "concede").ok
    (file := tmp_path / "signed.tournament").write_bytes(tournament.publish())

    def failures(**given):
        return [check.text for check in audit_tournament(file, **given).checks if check.result == "failed"]

    assert failures(commitment=tournament.state()["commitment"]) == []
    assert ["round 2, table 1" in text for text in failures(player_keys=[key])] == [True]
    assert len(failures(player_keys=[other], commitment=other)) == 2


def test_a_lost_archive_file_stops_publishing_and_nothing_else(organise, server, store, serve):
    tournament = organise(2, rounds=1)
    [table] = tournament.on_paper()["tables"]
    archived = server.client.post(f"/v1/matches/{table['match']}/archive", server.client.admin).ok
    (file := server.data / "archive" / archived["file"]).rename(away := file.with_suffix(".away"))
    # A match that is cached needs no file, and the sweeper of any running server may have cached it.
    flags = ("--redis", store.url, "--archive", server.data / "archive")
    tournament.client = serve(*flags, data=server.data).ready().client
    assert tournament.about("P1", "admin", "link").ok and tournament.state()["status"] == "finished"
    assert tournament.post("admin", "publish").problem == (500, "archive_unusable")
    away.rename(file)
    assert tournament.publish()
