from functools import partial

import pytest

from replay.tournament.audit import audit_tournament
from tests.server.tournaments.organiser import Organised


@pytest.fixture(scope="session")
def head_judge(client):
    return client.judge("Head of the tournaments")


@pytest.fixture
def organise(client, head_judge):
    return partial(Organised, client, judge=head_judge)


@pytest.fixture
def audited(client, tmp_path):
    """Publishes a tournament, and gives the report on its file, which must be intact."""

    def audit(tournament, **body):
        (file := tmp_path / "open.tournament").write_bytes(tournament.publish(**body))
        report = audit_tournament(file, [client.get("/v1/key").ok["key"]])
        assert report.verdict == "intact", report.checks
        return report

    return audit
