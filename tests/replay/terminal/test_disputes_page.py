"""docs/disputes.md shows what its commands really print."""

import pytest

from replay.checks.report import EXIT_STATUS
from replay.terminal.stepper import HELP
from tests.replay.disputes_page import PAGE, with_output

TEXT = PAGE.read_text(encoding="utf-8")


@pytest.mark.slow
def test_its_commands_print_what_it_shows(tmp_path):
    assert with_output(TEXT, tmp_path) == TEXT, "if that is meant: python -m tests.replay.disputes_page"
    for shown in ("Verdict: intact.", "It began with #", "No receipt was given", "is false", "derived again"):
        assert shown in TEXT


def test_it_lists_the_steppers_commands_and_every_verdict():
    assert HELP in TEXT
    for verdict, status in EXIT_STATUS.items():
        assert f"| `{verdict}` | {status} |" in TEXT
