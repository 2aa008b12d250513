"""The main ways through the pages, in a second browser. The other side of each is played over HTTP."""

import json
import os
import shutil

import pytest

from tests.replay.samples import run, save
from tests.server.hosting import eventually
from tests.server.pages.browsing import link
from tests.server.pages.conftest import lacking
from tests.server.pages.firefox import FirefoxVisitor
from tests.server.playthrough import judgecall

READY = ".prompt[aria-busy=false]:is([data-status=finished], :not([data-decision='']))"
# What a player would press next, if they did all that they could.
NEXT = """const [ready, ...kinds] = arguments;
if (!document.querySelector(ready)) return null;
if (document.querySelector(ready).dataset.status === "finished") return "finished";
return kinds.map((kind) => [...document.querySelectorAll(kind)].at(-1)).find(Boolean);
"""
KINDS = [
    ".prompt > .answers .primary:enabled",
    "[data-light=aim]",
    "[data-light=able]",
    ".prompt > .answers button",
]


@pytest.fixture(scope="module")
def _firefox(tmp_path_factory):
    program = (
        shutil.which("firefox-esr") or shutil.which("firefox") or lacking("firefox-esr or firefox on PATH")
    )
    geckodriver = shutil.which("geckodriver") or lacking("geckodriver on PATH, which conda-forge has")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        patch.setenv("no_proxy", "*")
        visitor = FirefoxVisitor(os.path.realpath(program), geckodriver, tmp_path_factory.mktemp("firefox"))
        yield visitor
        visitor.driver.quit()


@pytest.fixture
def firefox(_firefox):
    yield _firefox
    _firefox.driver.get("about:blank")
    assert _firefox.complaints() == []


def click_something(firefox):
    """False if the match is over."""

    def click():
        found = firefox.driver.execute_script(NEXT, READY, *KINDS)
        return found if found in (None, "finished") else found.click() or "clicked"

    return firefox.until(click, "A decision") == "clicked"


def test_a_practice_game_is_played_to_its_end_with_signed_moves_and_a_reload(firefox, server, client):
    match = client.create(options={"max_turns": 4})
    assert match.post("admin", "bots", {"seat": "p2", "pace": 0}).ok

    def moves():
        return [each["seq"] for each in match.events() if (each["kind"], each["actor"]) == ("acted", "p1")]

    firefox.open(link(server, "play", match=match.id, token=match.tokens["p1"])).press("Join the match")
    while not moves():
        assert click_something(firefox)
    firefox.driver.refresh()
    eventually(lambda: not click_something(firefox), 180)
    firefox.sees("the server kept its shuffle seed")
    file = firefox.download("Download the match file", ".match")
    receipts = firefox.download("Download your receipts", ".jsonl")
    _, *acted = map(json.loads, receipts.read_text().splitlines())
    assert [receipt["seq"] for receipt in acted] == moves() and len(acted) > 1
    [report] = judgecall("verify", file, "--key", client.get("/v1/key").ok["key"], "--receipts", receipts)
    assert (report["verdict"], report["signing"]["p1"]["all_signed"]) == ("intact", True)


def test_a_call_reaches_the_desk_and_is_ruled_on(firefox, server, client, event):
    match = client.begin(event={"name": event, "table": 7}).play(2)
    firefox.open(link(server, "play", match=match.id, token=match.tokens["p1"])).press("Call a judge")
    firefox.fill("What happened", f"A misclick at {event}.")
    firefox.press("Call a judge")
    firefox.sees("You have called a judge.")
    firefox.open(link(server, "desk", token=client.judge())).sees(f"A misclick at {event}.")
    firefox.press(f".*{event}.*", ".calls a")
    firefox.sees("Paused", ".question")
    firefox.press("Answer.*")
    firefox.fill("Reason", "Play on.")
    firefox.press("Answer.*")
    firefox.until(lambda: match.view()["status"] == "playing", "The ruling")
    assert [(each["ruling"], each["reason"]) for each in match.events() if "ruling" in each] == [
        ("answer", "Play on.")
    ]
    firefox.sees("Play on.", ".log")


@pytest.mark.parametrize("where", ["served", "offline"])
def test_a_replay_steps_and_tells_why(where, firefox, server, client, tmp_path):
    match = client.begin().play(10)
    assert match.post("p2", "concede").ok
    address = link(server, "replay", match=match.id, token=match.tokens["p1"], at=3)
    if where == "offline":
        file, page = save(tmp_path, match.get("p1", "/export").data), tmp_path / "replay.html"
        assert run("replay", file, "--html", page, "--at", 3).exit_code == 0
        address = page.as_uri()
    firefox.open(address).sees("Event 3 of 14")
    firefox.press("Next event")
    firefox.sees("Event 4 of 14")
    firefox.use(".log button", "Turn:? 2", lambda line: line.click())
    firefox.sees("The players take turns.", ".why")


def test_a_tournament_goes_from_sign_up_to_a_first_table(firefox, server, client, event):
    made = client.post("/v1/tournaments", client.admin, {"name": event, "game": "kaijudo"}).ok
    path = f"/v1/tournaments/{made['id']}"
    assert client.post(f"{path}/players", client.admin, {"name": "Bo", "starter_deck": "wildfire"}).ok
    firefox.open(link(server, "signup", id=made["id"], token=made["tokens"]["signup"]))
    firefox.fill("Your name", "Zoë")
    firefox.check("Wildfire")
    firefox.press("Sign up")
    firefox.sees("You are signed up.")
    own = firefox.driver.current_url
    firefox.open(f"{server.address}/#admin={client.admin}").sees("New tournament")
    firefox.open(link(server, "organise", id=made["id"])).press("Next round")
    firefox.press("Start round 1")
    firefox.sees("Zoë", ".pairings")
    firefox.open(own).press("Sit down and play")
    firefox.sees("Bo", ".stage")
    [table] = client.get(path).ok["round"]["tables"]
    view = client.get(f"/v1/matches/{table['match']}", client.judge()).ok
    [seat] = [seat for seat, name in view["players"].items() if name == "Zoë"]
    assert view["keys"][seat]


def test_an_error_in_a_page_is_noticed(firefox, tmp_path):
    (page := tmp_path / "broken.html").write_text("<script type=module>nonesuch()</script>")
    [complaint] = firefox.open(page.as_uri()).until(firefox.complaints, "A complaint")
    assert "nonesuch" in complaint
