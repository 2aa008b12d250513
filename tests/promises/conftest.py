import pytest

from tests.promises.release import releases


@pytest.fixture(scope="module", params=releases(), ids=lambda release: release.commit)
def release(request):
    return request.param
