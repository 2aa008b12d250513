"""Figures and the targets that they are held to, as Markdown and as JSON."""

import operator
import statistics
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Figures = dict[str, float]
_COMPARE = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}


def progress(text: str) -> None:
    print(f"bench: {text}", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Check:
    what: str
    measured: float
    must_be: Literal["at least", "at most", "under"]
    bound: float

    @property
    def holds(self) -> bool:
        return bool(_COMPARE[self.must_be](self.measured, self.bound))


@dataclass
class Section:
    title: str
    labels: Mapping[str, str]
    """The words for each figure that the table shows."""
    runs: dict[str, list[Figures]] = field(default_factory=dict)
    """By column."""
    checks: list[Check] = field(default_factory=list)
    partial: bool = False
    """A target was left out, with the peer."""

    def add(self, column: str, figures: Figures) -> None:
        self.runs.setdefault(column, []).append(figures)

    def medians(self, column: str) -> Figures:
        runs = self.runs[column]
        names = dict.fromkeys(name for run in runs for name in run)
        return {name: statistics.median(run[name] for run in runs if name in run) for name in names}

    def ratio(self, name: str, column: str, to: str) -> float:
        return self.medians(column)[name] / self.medians(to)[name]

    def growth(self, bounds: Mapping[str, float]) -> list[Check]:
        """Holds the second column to so many times the first, by the median of each run's own ratio."""
        small, large = self.runs.values()
        return [
            Check(
                f"{self.labels[name].removesuffix(', ms')}: larger over smaller",
                statistics.median(b[name] / a[name] for a, b in zip(small, large, strict=True)),
                "at most",
                bound,
            )
            for name, bound in bounds.items()
        ]

    def markdown(self) -> str:
        columns = [self.medians(column) for column in self.runs]
        rows = [
            [label, *(_number(column[name]) if name in column else "" for column in columns)]
            for name, label in self.labels.items()
            if any(name in column for column in columns)
        ]
        parts = [f"### {self.title}", _table(["", *self.runs], rows)]
        if self.checks:
            verdicts = [
                [
                    c.what,
                    _number(c.measured, exact=True),
                    f"{c.must_be} {c.bound:,g}",
                    "holds" if c.holds else "**misses**",
                ]
                for c in self.checks
            ]
            parts.append(_table(["Target", "Measured", "Must be", "Verdict"], verdicts))
        return "\n\n".join(parts)

    def json(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "checks": [{**asdict(check), "holds": check.holds} for check in self.checks],
            "medians": {column: self.medians(column) for column in self.runs},
            "runs": self.runs,
        }


def holds(sections: Sequence[Section]) -> bool | None:
    """None if nothing missed, but not all was measured."""
    if not all(check.holds for section in sections for check in section.checks):
        return False
    return None if any(section.partial for section in sections) else True


def _number(value: float, *, exact: bool = False) -> str:
    """`exact` is for a figure beside its bound, which rounding could seem to put on the wrong side."""
    digits = 0 if abs(value) >= 100 or value == int(value) else 1 if abs(value) >= 10 else 2
    return f"{value:,.{digits + exact}f}"


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---|" + "--:|" * (len(head) - 1), *lines[1:]])
