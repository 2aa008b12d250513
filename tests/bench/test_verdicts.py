"""Each target holds on one side of its bound, and misses on the other."""

import pytest

from bench import crowd, heavy, live, rules, spectators
from bench.report import Check, Section, holds


def section(**columns):
    return Section("A title", {"cost_ms": "A cost, ms"}, columns)


def missed(checks):
    return [check.what for check in checks if not check.holds]


@pytest.mark.parametrize(
    ("rate", "p99", "verdicts"),
    [(750, 133, [True, True, True]), (749, 133, [False, False, True]), (750, 134, [True, True, False])],
)
def test_live_goes_by_the_medians(rate, p99, verdicts):
    ours = [{"actions_per_s": rate * luck, "p99_ms": p99 * luck} for luck in (9, 1, 0.5)]
    peers = {live.FILES: [{"actions_per_s": 500, "p99_ms": 200}], live.MEMORY: [{"actions_per_s": 1000}]}
    measured = section(**{live.OURS: ours}, **peers)
    assert [check.holds for check in live.checks(measured)] == verdicts


@pytest.mark.parametrize(
    ("column", "change", "misses"),
    [
        ("kaijudo", {}, []),
        ("kaijudo", {"selfplay_per_s": 5999}, ["`selfplay` of kaijudo over the reducer"]),
        ("kaijudo", {"verify_per_s": 5999}, ["`verify` of kaijudo over the reducer"]),
        ("kaijudo", {"verify_one_ms": 300}, ["`verify` on one match over importing Flask"]),
        ("zumbi", {"selfplay_per_s": 1999}, ["`selfplay` of kaijudo over zumbi"]),
        ("zumbi", {"verify_per_s": 1999}, ["`verify` of kaijudo over zumbi"]),
    ],
)
def test_rules(column, change, misses):
    columns = {
        rules.PEER: {"selfplay_per_s": 4000},
        "kaijudo": {
            "selfplay_per_s": 6000,
            "verify_per_s": 6000,
            "verify_one_ms": 299,
            "import_flask_ms": 100,
        },
        "zumbi": {"selfplay_per_s": 2000, "verify_per_s": 2000},
    }
    columns[column] |= change
    assert missed(rules.checks(section(**{name: [run] for name, run in columns.items()}))) == misses


@pytest.mark.parametrize(("larger", "verdict"), [(1.5, True), (1.6, False)])
def test_growth_takes_each_ratio_within_its_run(larger, verdict):
    small = [{"cost_ms": cost} for cost in (1, 2, 4)]
    large = [{"cost_ms": cost} for cost in (9, 2 * larger, 4)]
    [check] = section(small=small, large=large).growth({"cost_ms": 1.5})
    assert (check.measured, check.holds) == (larger, verdict)


@pytest.mark.parametrize(
    ("change", "misses"),
    [
        ({}, []),
        ({"peak_mb": 1025}, ["Peak memory with Redis, MB"]),
        ({"events_streamed": 99_999}, ["Events streamed over those due"]),
        ({"actions_per_s": 190}, ["Actions taken over those due"]),
    ],
)
def test_crowd(change, misses):
    fits = {
        "matches": 1000,
        "actions_per_s": 200,
        "peak_mb": 1024,
        "events": 50_000,
        "events_streamed": 100_000,
    }
    assert missed(crowd.checks(fits | change, 5)) == misses


@pytest.mark.parametrize(
    "change", [{}, {"p99_ms": 51}, {"refused": 1}, {"missed": 1}, {"worst_charged_ms": 501}]
)
def test_spectators(change):
    ours = {"p99_ms": 50, "refused": 0, "missed": 0, "worst_charged_ms": 500} | change
    measured = section(**{spectators.OURS: [ours], spectators.FIRST: [{"p99_ms": 1000}]})
    assert len(missed(spectators.checks(measured))) == len(change)


@pytest.mark.parametrize(("p99", "verdict"), [(50, True), (51, False)])
def test_heavy(p99, verdict):
    [check] = heavy.checks(section(**{heavy.ALONE: [{"p99_ms": 10}], heavy.BURDENED: [{"p99_ms": p99}]}))
    assert check.holds == verdict


def test_a_part_holds_only_if_all_was_measured_and_nothing_missed():
    good = Section("", {}, checks=[Check("", 1, "at most", 1)])
    bad = Section("", {}, checks=[Check("", 1, "under", 1)])
    unjudged = Section("", {}, partial=True)
    assert [holds(each) for each in ([good], [good, bad], [good, unjudged], [bad, unjudged])] == [
        True,
        False,
        None,
        False,
    ]


def test_the_table_shows_medians_and_a_miss():
    measured = section(small=[{"cost_ms": cost} for cost in (1, 2.5, 90)], large=[{"cost_ms": 1234.5}] * 3)
    measured.checks = [Check("A ratio", 1.201, "at most", 1.2)]
    assert measured.markdown().splitlines()[2:] == [
        "|  | small | large |",
        "|---|--:|--:|",
        "| A cost, ms | 2.50 | 1,234 |",
        "",
        "| Target | Measured | Must be | Verdict |",
        "|---|--:|--:|--:|",
        "| A ratio | 1.201 | at most 1.2 | **misses** |",
    ]
