"""The routes that the pages brought: layouts, decks, the bot, and the pages' own files. No browser needed."""

import base64
import os
import pty
import re
import subprocess

import pytest

from domain.games import GAMES, ruleset
from server.api.routes.pages import FOLDER, PAGES
from tests.server.hosting import JUDGECALL, environment, eventually


def as_list(cards):
    return "".join(f"{copies} {name}\n" for name, copies in cards.items())


@pytest.mark.parametrize("game", GAMES)
def test_a_layout_names_only_what_its_game_has_and_its_starter_decks_are_legal(game, client):
    layout = next(each["layout"] for each in client.get("/v1/games").ok["games"] if each["id"] == game)
    card, stats = layout["card"], ruleset(game).vocabulary.stats
    assert {card["cost"], card["colour"], *card["kinds"], *card["lines"]} <= set(stats)
    assert card["health"] in (None, *layout["stats"]) and set(layout["small"]) <= set(layout["titles"])
    assert set(stats[card["colour"]].among) <= set(card["colours"])
    match = client.begin(game).play(1)
    assert f"p1.{layout['score']}" in match.view()["table"]["counters"] or layout["score"] in layout["titles"]
    listed = client.get(f"/v1/decks?game={game}").ok
    assert [deck["name"] for deck in listed["decks"]] == client.starter_decks(game)
    for deck in listed["decks"]:
        checked = match.post("p1", "deck-check", {"deck": as_list(deck["cards"])}).ok
        assert (checked["legal"], checked["cards"]) == (True, deck["cards"])
        assert checked["faces"] == {name: listed["faces"][name] for name in deck["cards"]}


def test_a_deck_check_goes_by_line_by_the_files_encoding_and_by_the_matchs_bans(client):
    cards = client.get("/v1/decks?game=kaijudo").ok["decks"][0]["cards"]
    banned = next(iter(cards))
    match = client.create(options={"banned": [banned]})
    text = f"# Mine\n\n2 Nonesuch\n{as_list(cards)}"
    file = base64.b64encode(text.replace("\n", "\r\n").encode("utf-16")).decode()
    checked = match.post("p1", "deck-check", {"file": file}).ok
    assert checked == match.post("p1", "deck-check", {"deck": text}).ok
    first, second = checked["problems"]
    assert (checked["legal"], checked["text"], first["line"], second["line"]) == (False, text, 3, None)
    assert first["text"].startswith('no card named "Nonesuch"') and "banned" in second["text"]
    picture = match.post("p1", "deck-check", {"file": base64.b64encode(b"%PDF-1.7").decode()}).ok
    assert "PDF" in picture["problems"][0]["text"] and picture["text"] == ""
    assert match.post("p1", "deck-check", {"file": "é"}).problem == (400, "malformed")
    assert match.view()["version"] == 1


def test_a_bot_takes_only_a_free_seat_and_a_retry_seats_no_other(client):
    match = client.create()
    assert (
        match.post("admin", "bots", {"seat": "p2", "starter_deck": "?"}).problem[1] == "unknown_starter_deck"
    )
    first = match.post("admin", "bots", {"seat": "p2"}, key="k").ok
    assert [match.post("admin", "bots", {"seat": "p2"}, key="k").ok for _ in range(4)] == [first] * 4
    assert match.post("admin", "bots", {"seat": "p2"}).problem == (409, "already_joined")
    assert match.view()["players"] == {"p1": None, "p2": first["name"]}


def test_bots_wait_out_a_pause_and_play_on_after_a_crash_on_several_workers(serve):
    first = serve("--workers", "2").ready()
    match, judge = first.client.create("time-is-key"), first.client.judge()
    match.rule(judge, "pause")
    for seat in ("p1", "p2"):
        assert match.post("admin", "bots", {"seat": seat, "pace": 0}).status == 201
    assert match.view()["version"] == 4
    first.kill()
    second = serve("--workers", "2").ready()
    match = match.through(second.client)
    match.rule(judge, "resume")
    assert eventually(lambda: match.view()["result"])
    assert "ERROR" not in first.output + second.output


def test_a_replay_offers_only_the_viewpoints_that_the_callers_export_holds(client):
    match, judge = client.begin().play(6), client.judge()

    def offered(who):
        return match.get(who, "/replay").ok["viewers"]

    assert [offered(who) for who in ("p1", "spectator", judge)] == [["p1", "public"], ["public"], ["public"]]
    for who, viewer in (("p1", "p2"), ("p1", "judge"), ("spectator", "p1"), (judge, "judge")):
        assert match.get(who, f"/replay?as={viewer}").problem == (403, "wrong_role")
    assert match.get("p1", "/replay?as=public").ok["frames"] == match.get("spectator", "/replay").ok["frames"]
    match.rule(judge, "look")
    assert offered(judge) == ["judge", "p1", "p2", "public"]
    match.post("p1", "concede")
    assert offered("spectator") == offered(judge)


def test_a_delayed_spectators_replay_is_delayed(client):
    match = client.begin(options={"spectator_delay": 600})
    assert [len(match.get(who, "/replay").ok["frames"]) for who in ("p1", "spectator")] == [3, 1]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_has_a_strict_policy_and_no_inline_script(path, client):
    reply = client.get(path)
    policy, page = reply.headers["Content-Security-Policy"], reply.data.decode()
    assert policy.startswith("default-src 'none'; script-src 'self';") and "unsafe" not in policy
    assert re.findall(r"<script[^>]*>(.*?)</script>", page) == [""]
    for address in re.findall(r'(?:src|href)="([^"]*)"', page):
        assert client.get(address).status == 200


def test_no_page_names_a_game_or_makes_markup_of_text():
    names = [name.lower() for game in GAMES for name in (game, ruleset(game).title)]
    for file in filter(os.path.isfile, FOLDER.rglob("*")):
        text = file.read_text(encoding="utf-8").lower()
        assert not [word for word in (*names, "innerhtml", "adjacenthtml", "outerhtml") if word in text], file


def test_only_a_terminal_is_shown_the_link_with_the_admin_token(server, store):
    assert f'echo "{server.address}/#admin=$JUDGECALL_ADMIN_TOKEN"' in server.output
    screen, terminal = pty.openpty()
    command = [JUDGECALL, "serve", "--port", "0", "--data", server.data, "--redis", store.url]
    with subprocess.Popen(command, stdout=terminal, env=environment()) as process, open(screen) as lines:
        os.close(terminal)
        try:
            link = next(line for line in lines if "#admin=" in line)
        finally:
            process.terminate()
    assert link.strip().endswith("/#admin=" + (server.data / "admin-token").read_text().strip())
