from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder beside the checkout that holds other people's card and deck files."""
    if not (SHARED / "kaijudo").is_dir():
        pytest.skip("needs the community's Kaijudo files in ../shared, which are not ours to ship")
    return SHARED
