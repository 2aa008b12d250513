import pytest

from bench import balance


@pytest.mark.slow
def test_the_report_is_timed_against_the_same_games():
    section = balance.measure(runs=1, count=1, games=["time-is-key"])
    figures, [check] = section.medians("time-is-key"), section.checks
    assert (check.measured, check.bound) == (figures["report_s"] / figures["plain_s"], 1.3)
