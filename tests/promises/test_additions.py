"""Tournaments, signed moves, spreadsheets and bots: all that releases after the first also promise.

Besides each such release, these run on a rehearsal, which is a recording of today's code. It can show no
broken promise, but it keeps the recorder and these tests working until the next release needs them.
"""

import io
import json
import re
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from PIL import Image

from tests.promises import checks
from tests.promises.installation import TODAY
from tests.promises.recording import additions, sheets
from tests.promises.recording.tournaments import seated
from tests.promises.release import FIRST, Release, releases

LATER = {release.commit: release.additions for release in releases() if release.commit != FIRST}


@pytest.fixture(scope="module", params=[*LATER, "rehearsal"])
def recording(request, tmp_path_factory):
    if request.param in LATER:
        return LATER[request.param]
    rehearsal = Release(tmp_path_factory.mktemp("rehearsal") / "additions")
    source, work = Path(__file__).parents[2], tmp_path_factory.mktemp("work")
    additions.record(rehearsal, TODAY, source, work, games=[sheets.GAME])
    return rehearsal


@pytest.fixture(scope="module")
def stored(recording):
    return recording.read("data")


@pytest.fixture(scope="module")
def files(recording, tmp_path_factory):
    return recording.unpack("files", tmp_path_factory.mktemp("files"))


@pytest.fixture(scope="module")
def server(recording, stored, files):
    """The tests share one, to save its start-up time. So it is questioned before any of them plays on."""
    recording.unpack("data", files.parent)
    with TODAY.serve(files.parent, "--cards", files / sheets.SERVED) as api:
        answers, retries = checks.changed_answers(api, stored), checks.changed_retries(api, stored)
        yield SimpleNamespace(api=api, changed_answers=answers, changed_retries=retries)


@pytest.fixture
def api(server):
    return server.api


def test_every_token_is_told_what_the_release_told_it(server):
    assert not server.changed_answers, "\n".join(server.changed_answers)


def test_a_retry_gets_its_first_reply(server):
    assert not server.changed_retries, "\n".join(server.changed_retries)


def test_the_signed_match_and_each_tournament_go_on_to_their_end_and_verify(api, stored, files):
    def finish(match):
        """Some signed moves, and then a judge's award, since whole matches would take long."""
        path = f"/v1/matches/{match['id']}"
        for _, (seat, action) in zip(range(3), api.moves(match), strict=False):
            api.call(f"{path}/actions", match["tokens"][seat], action)
        api.call(f"{path}/rulings", stored["judge"], {"kind": "award", "winner": "p1", "reason": "Time."})

    signed = stored["matches"]["live-clock"]
    finish(signed)
    exports = {"signed.match": api.download(f"/v1/matches/{signed['id']}/export", signed["tokens"]["p1"])}

    finish(stored["matches"]["running"])
    for name, tournament in stored["tournaments"].items():
        path = tournament["path"]
        while (status := api.call(path)["status"]) in ("signup", "running"):
            api.call(f"{path}/rounds", api.admin, {})
            for match in seated(api, path, tournament["players"]):
                for seat in ("p1", "p2"):
                    api.call(f"/v1/matches/{match['id']}/join", match["tokens"][seat], {})
                finish(match)
        if status != "published":
            api.call(f"{path}/publish", api.admin, {})
        exports[f"{name}.tournament"] = api.download(f"{path}/export")

    commands = []
    for name, content in exports.items():
        (files / name).write_bytes(content)
        receipts = "matches/live-clock.jsonl" if name == "signed.match" else f"{Path(name).stem}.jsonl"
        commands.append(["verify", name, "--key", stored["key"], "--receipts", receipts, "--json"])
    done = dict(zip(exports, TODAY.commands(commands, files), strict=True))
    found = {name: (each["status"], json.loads(each["output"])[0]["verdict"]) for name, each in done.items()}
    assert found == dict.fromkeys(exports, (0, "intact"))


def test_a_spreadsheets_card_has_its_picture_and_flavour_text(api):
    art = api.call("/v1/art?" + urlencode({"game": sheets.GAME, "card": sheets.CARD}))
    assert art["flavour"] == sheets.FLAVOUR
    picture = Image.open(io.BytesIO(api.download(art["picture"])))
    assert picture.format == "WEBP"
    assert picture.convert("RGB").getpixel((0, 0)) == pytest.approx(sheets.COLOUR, abs=8)


def test_the_manuals_signing_client_plays_a_match(recording, api, tmp_path):
    client = tmp_path / "signer.py"
    client.write_text(re.search(r"```python\n(.*?)```", recording.read("pages")["signing.md"], re.DOTALL)[1])
    match = api.call("/v1/matches", api.admin, {"game": "time-is-key", "options": {"max_turns": 3}})
    path, token = f"/v1/matches/{match['id']}", match["tokens"]["p1"]
    api.call(f"{path}/bots", api.admin, {"seat": "p2", "pace": 0})
    key = TODAY.run_python(client, api.address, match["id"], token, tmp_path / "my.key").split()[1]
    view = api.call(path, token)
    assert (view["status"], view["keys"]["p1"]) == ("finished", key)


def test_files_are_read_as_the_release_read_them(recording, files):
    changed = checks.changed_readings(recording.read("files"), files)
    assert not changed, "\n".join(changed)


def test_every_name_in_the_manuals_prose_is_there_and_takes_the_same_arguments(recording):
    broken = checks.changed_signatures(recording.read("python"))
    assert not broken, "\n".join(broken)


def test_a_program_that_plays_a_position_prints_the_same(recording, files):
    assert TODAY.run_python("program.py", cwd=files) == recording.read("program")
