"""A failure as the operator is told of it, in the log and by /readyz."""

from typing import NamedTuple


class Failure(NamedTuple):
    """Anyone may read /readyz, so its words hold no secret, no card and no player's name."""

    cause: str
    """Stable, for alerts. docs/monitoring.md lists them all."""
    detail: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.cause}: {self.detail} {self.remedy}"
