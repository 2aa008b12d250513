"""A program written against a release's HTTP API works with today's server."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.promises import interface
from tests.promises.installation import TODAY


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with TODAY.serve(tmp_path_factory.mktemp("server")) as api:
        yield api


def test_every_route_takes_and_gives_what_it_did(release, api):
    today, broken = interface.routes(api.call("/v1/openapi.json")), []
    for route, old in release.read("routes").items():
        if (new := today.get(route)) is None:
            broken.append(f"{route} is gone")
            continue
        for verb in ("accepts", "gives"):
            broken += [f"{route} no longer {verb} {field}" for field in set(old[verb]) - set(new[verb])]
        for field in set(new["requires"]) - set(old["requires"]):
            # A field that is required inside a new, optional object is no concern of an old program.
            holder = field.rpartition(".")[0]
            if not holder or f"{holder}: object" in old["accepts"]:
                broken.append(f"{route} now requires {field}")
    assert not broken, "\n".join(broken)


def test_the_manuals_client_plays_a_match(release, api, tmp_path):
    client = tmp_path / "client.py"
    client.write_text(re.search(r"```python\n(.*?)```", release.read("pages")["http.md"], re.DOTALL)[1])
    match = api.call("/v1/matches", api.admin, {"game": "kaijudo"})

    def play(seat):
        return TODAY.run_python(client, api.address, match["id"], match["tokens"][seat])

    with ThreadPoolExecutor() as pool:
        receipts = [json.loads(line) for line in "".join(pool.map(play, ("p1", "p2"))).splitlines()]
    view = api.call(f"/v1/matches/{match['id']}", match["tokens"]["spectator"])
    assert view["status"] == "finished"
    assert sorted(receipt["seq"] for receipt in receipts) == list(range(2, view["version"] + 1))
