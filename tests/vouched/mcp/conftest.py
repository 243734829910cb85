import pytest

from tests.assistant import serving


@pytest.fixture
def assistant(folder):
    with serving(folder) as connected:
        yield connected
