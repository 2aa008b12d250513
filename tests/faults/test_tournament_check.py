"""The check of a tournament can fail: a true record passes, and each way of doctoring it is found."""

from copy import deepcopy
from random import Random

import pytest

from faults.clients.organiser import Organiser
from faults.clients.play import Play
from faults.clients.venue import Venue
from faults.ledger import Ledger
from faults.tournament_check import check_tournament
from tests.server.hosting import Server


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    server, ledger = Server(tmp_path_factory.mktemp("server")), Ledger()
    try:
        client = server.ready().client
        play = Play([server.port], ledger, client.admin)
        judge = play.client(Random()).post("/v1/officials", client.admin, {"name": "Jo"}, "judge")
        venue = Venue(ledger, play.client, play._spawn, client.admin, judge, turns=2)
        venue.closing.set()
        Organiser(venue, client.get("/v1/games").ok["games"][0], "Open", lambda sent: None).host()
        play.stop()
        [organised] = ledger.tournaments
        views = {each.id: client.get(each.path, judge["token"]).ok for each in ledger.matches}
        return organised, client.get(f"{organised.path}/export").data, views
    finally:
        server.kill()


@pytest.mark.parametrize(
    ("doctor", "found"),
    [
        (lambda told: None, set()),
        (lambda told: told.sent.pop(0), {"doubled"}),
        (lambda told: told.sent.append(told.sent[0]), {"lost"}),
        (lambda told: told.rounds[-1]["tables"][0].update(match="another"), {"lost"}),
        (lambda told: told.sent[0].receipts[1].update(head="0"), {"retry_differs", "receipt_contradicted"}),
        (lambda told: told.standings[0].update(points=99), {"standings"}),
    ],
)
def test_a_tournaments_file_must_be_what_its_clients_were_told(record, doctor, found):
    organised, export, views = deepcopy(record)
    doctor(organised)
    assert {finding.kind for finding in check_tournament(organised, export, views)} == found
