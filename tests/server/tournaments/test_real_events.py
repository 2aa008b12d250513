"""Real Swiss events, entered through the API, give the figures and the ranks that were published."""

import json

import pytest

from tests.server.hosting import ROOT

EVENTS = sorted((ROOT.parent / "shared" / "tournaments").glob("*.json"))


@pytest.mark.skipif(not EVENTS, reason="the real events are not beside this checkout")
@pytest.mark.parametrize("file", EVENTS, ids=lambda file: file.stem)
def test_a_real_event_gives_its_published_standings(file, organise):
    event, tournament = json.loads(file.read_text()), organise(best_of=3)
    for number, rows in enumerate(event["rounds"], 1):
        for name in (name for row in rows for name in row[:2] if name and name not in tournament.ids):
            tournament.sign_up(name)
        tables = tournament.pair(*(row[:2] for row in rows)).ok["tables"]
        for table, row in zip(tables, (row for row in rows if row[1]), strict=True):
            assert tournament.enter(number, table["table"], row[2:]).ok
    published = {name: figures for name, *figures in event["standings"]}
    found = tournament.standings()
    assert [row["rank"] for row in found] == list(range(1, len(published) + 1))
    for row, (_, *at_that_rank) in zip(found, event["standings"], strict=True):
        figures = pytest.approx([row[name] for name in ("points", "omw", "gw", "ogw")], abs=1e-6)
        assert published[row["name"]] == figures and at_that_rank == figures
