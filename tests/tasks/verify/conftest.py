import pytest

from tests.tasks.verify.pair import sources_in


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    return sources_in(tmp_path_factory.mktemp("pair"))
